#include "course/tournament/season.h"

#include "course/tournament/entrants.h"
#include "course/tournament/standings.h"

bool ty_season_check(const ty_tournament *tournament, ty_error *error) {
    ty_database *store = tournament->store;
    bool ok = true;
    sqlite3_stmt *query = ty_query(store, "SELECT name FROM rounds ORDER BY id DESC LIMIT 1", "");
    while (ty_next_row(store, query))
        ok = tournament->setup.round ||
             ty_reject(error, 0,
                       "these results are a season, whose latest round is \"%s\"; give --round "
                       "with that name to carry it on, or with a new name to add a round",
                       ty_column_text(query, 0));
    return ok || ty_error_in_file(error, store->path);
}

/* The row of the version that played last, up to this round; or 0. */
static int64_t last_working_version(const ty_tournament *tournament, const ty_entrant *entrant) {
    return ty_sql(tournament->store,
                  "SELECT bot FROM history WHERE identity = ? AND problem IS NULL AND bot != ?"
                  " AND round <= coalesce((SELECT id FROM rounds WHERE name = ?), round)"
                  " ORDER BY round DESC LIMIT 1",
                  "sls", entrant->submission->identity, entrant->id, tournament->setup.round);
}

/* Writes a version's files into the build cache. */
static bool restore_files(ty_database *store, int64_t bot, ty_path *folder, ty_error *error) {
    ty_bundle bundle = {0};
    bool ok = true;
    sqlite3_stmt *query = ty_query(
        store, "SELECT path, executable, unpack(gzip) FROM files WHERE bot = ? ORDER BY path", "l",
        bot);
    while (ty_next_row(store, query)) {
        const ty_span bytes = ty_column_span(query, 2);
        ty_bundle_file *file =
            ok ? ty_bundle_add(&bundle, ty_column_text(query, 0), bytes.length, error) : NULL;
        if (file) {
            file->executable = sqlite3_column_int(query, 1);
            ty_text_add_bytes(&file->bytes, bytes.data, bytes.length);
        }
        ok = file && (!file->bytes.failed || ty_out_of_memory(error));
    }
    ok = ok && ty_database_check(store, error) && ty_bundle_snapshot(&bundle, folder, error);
    ty_bundle_free(&bundle);
    return ok;
}

/* The submission keeps the new version's `detail`, which is what its author needs to read. */
static bool fall_back(ty_tournament *tournament, ty_entrant *entrant, int64_t bot,
                      ty_error *error) {
    ty_submission *submission = entrant->submission, older = {0};
    ty_path folder;
    if (!restore_files(tournament->store, bot, &folder, error))
        return false;
    ty_text_add(&older.path, folder.text);
    const bool ok = ty_submission_build(&older, tournament->setup.intake.sandbox, error);
    if (ok && !older.problem.length) {
        const ty_submission newer = *submission;
        submission->path = older.path;
        submission->program = older.program;
        memcpy(submission->hash, older.hash, sizeof submission->hash);
        older.path = newer.path;
        older.program = newer.program;
        entrant->newer_problem = newer.problem;
        submission->problem = (ty_text){0};
        entrant->is_starter =
            tournament->setup.marks && ty_is_untouched_starter(submission, tournament->game);
        ty_entrant_bind(tournament->store, entrant, bot);
    }
    ty_submission_free(&older);
    return ok;
}

bool ty_season_fall_back(ty_tournament *tournament, ty_error *error) {
    bool any = false;
    for (int i = 0; tournament->setup.round && i < tournament->entrant_count; i++) {
        ty_entrant *entrant = &tournament->entrants[i];
        const int64_t bot = ty_can_play(entrant) ? 0 : last_working_version(tournament, entrant);
        if (bot && !fall_back(tournament, entrant, bot, error))
            return false;
        any = any || bot;
    }
    return !any || ty_entrants_try(tournament, error);
}

/* A round that was never finished has no ratings. */
static bool end_round(ty_database *store, int64_t round, ty_error *error) {
    ty_standings *standings = ty_standings_read(store, false, error);
    if (!standings)
        return false;
    for (int i = 0; standings->finished && i < standings->ranked; i++) {
        const ty_standing *row = &standings->rows[i];
        ty_sql(store,
               "UPDATE history SET rank = ?, elo = ?, score = ?, mark = iif(?, ?, NULL)"
               " WHERE identity = ? AND round = ?",
               "iddidsl", row->rank, row->rating.elo, row->score,
               standings->has_marks && !row->fixed, row->mark.mark, row->identity, round);
    }
    ty_standings_free(standings);
    return true;
}

bool ty_season_begin_round(ty_tournament *tournament, ty_error *error) {
    ty_database *store = tournament->store;
    if (!tournament->setup.round)
        return true;
    const int64_t previous = (int64_t)ty_database_number(store, "round");
    const int64_t known =
        ty_sql(store, "SELECT id FROM rounds WHERE name = ?", "s", tournament->setup.round);
    if (previous && previous != known && !end_round(store, previous, error))
        return false;
    tournament->round = known ? known
                              : ty_sql(store, "INSERT INTO rounds (name) VALUES (?) RETURNING id",
                                       "s", tournament->setup.round);
    ty_database_set_number(store, "round", (uint64_t)tournament->round);
    return ty_database_check(store, error);
}

static bool keep_files(ty_database *store, const ty_entrant *entrant, ty_error *error) {
    if (ty_sql(store, "SELECT 1 FROM files WHERE bot = ? LIMIT 1", "l", entrant->id))
        return true;
    ty_bundle bundle = {0};
    const bool ok = ty_entrant_read_files(entrant, &bundle, error);
    for (int i = 0; ok && i < bundle.count; i++)
        ty_sql(store, "INSERT INTO files VALUES (?, ?, ?, pack(?))", "lsit", entrant->id,
               bundle.files[i].path, bundle.files[i].executable, &bundle.files[i].bytes);
    ty_bundle_free(&bundle);
    return ok;
}

bool ty_season_record_entrants(const ty_tournament *tournament, ty_error *error) {
    ty_database *store = tournament->store;
    if (!tournament->round)
        return true;
    ty_sql(store, "DELETE FROM history WHERE round = ?", "l", tournament->round);
    ty_sql(store,
           "INSERT INTO history (identity, round, bot, problem)"
           " SELECT identity, ?, id, problem FROM bots WHERE entered",
           "l", tournament->round);
    for (int i = 0; i < tournament->entrant_count; i++) {
        const ty_entrant *entrant = &tournament->entrants[i];
        if (!entrant->fixed && ty_can_play(entrant) && !keep_files(store, entrant, error))
            return false;
    }
    return ty_database_check(store, error);
}
