#include "course/report/pages.h"

#include <inttypes.h>

#include "tileyard/registry.h"

/* The stored replay has real names, and both teams' notes. */
static bool rewrite(const ty_shown_replay *replay, const ty_match *stored, ty_text *out,
                    ty_error *error) {
    const ty_level *level = ty_match_level(stored);
    ty_match *match = ty_match_new(level, ty_match_seed(stored));
    if (!match)
        return ty_out_of_memory(error);
    for (int seat = 0; seat < level->seat_count; seat++)
        ty_match_set_player(match, seat, replay->names[level->seats[seat].team]);
    bool ok = true;
    for (int step = 0; ok && step < ty_match_length(stored); step++) {
        for (int seat = 0; replay->bundle && seat < level->seat_count; seat++)
            if (level->seats[seat].team == replay->team && ty_match_note(stored, step, seat))
                ty_match_add_note(match, seat, ty_match_note(stored, step, seat));
        ty_turn turn;
        ty_match_turn(stored, step, &turn);
        ok = ty_match_play(match, &turn, NULL, error);
    }
    if (ok && ty_match_verdict(stored))
        ty_match_set_verdict(match, ty_match_result(stored), ty_match_verdict(stored));
    ty_replay_write(match, out);
    ty_match_free(match);
    return ok && (!out->failed || ty_out_of_memory(error));
}

static ty_match *read_stored(ty_database *store, int64_t game, ty_error *error) {
    ty_match *stored = NULL;
    bool found = false;
    sqlite3_stmt *query =
        ty_query(store, "SELECT unpack(gzip) FROM replays WHERE game = ?", "l", game);
    for (; ty_next_row(store, query); found = true) {
        const ty_span text = ty_column_span(query, 0);
        stored = ty_replay_read(ty_find_game, text.data, text.length, NULL, error);
    }
    if (!found && ty_database_check(store, error))
        ty_fail(error, "%s lacks the replay of game %" PRId64, store->path, game);
    return stored;
}

bool ty_replay_write_anonymous(ty_database *store, int64_t game, ty_text *out, ty_error *error) {
    ty_standings *standings = ty_standings_read(store, true, error);
    ty_shown_replay replay = {game, {"Anonymous", "Anonymous"}};
    ty_text identity = {0};
    for (int team = 0; standings && team < TY_COUNT(replay.names); team++) {
        ty_text_clear(&identity);
        ty_sql_text(
            store, &identity,
            "SELECT identity FROM sides JOIN bots ON bots.id = bot WHERE game = ? AND team = ?",
            "li", game, team);
        for (const ty_standing *row = standings->rows; row < standings->rows + standings->count;
             row++)
            if (strcmp(row->identity, ty_text_string(&identity)) == 0)
                replay.names[team] = row->shown;
    }
    ty_text_free(&identity);
    ty_match *stored = standings ? read_stored(store, game, error) : NULL;
    const bool ok = stored && rewrite(&replay, stored, out, error);
    ty_match_free(stored);
    ty_standings_free(standings);
    return ok;
}

static ty_path place_in_report(const ty_shown_replay *replay, const ty_path *name) {
    return replay->bundle ? ty_path_join(replay->bundle, name->text) : *name;
}

bool ty_replay_publish(const ty_site *site, const ty_shown_replay *replay, ty_text *text,
                       ty_path *name, ty_error *error) {
    snprintf(name->text, sizeof name->text, "replays/%" PRId64 ".replay", replay->game);
    for (int copy = 2; ty_report_folder_is_taken(site->folder, place_in_report(replay, name).text);
         copy++)
        snprintf(name->text, sizeof name->text, "replays/%" PRId64 "-%d.replay", replay->game,
                 copy);
    ty_match *stored = read_stored(site->store, replay->game, error);
    const bool ok = stored && rewrite(replay, stored, text, error) &&
                    ty_report_folder_write(site->folder, place_in_report(replay, name).text,
                                           (ty_span){text->data, text->length}, error);
    ty_match_free(stored);
    return ok;
}
