#include "course/tournament/standings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "tileyard/registry.h"

enum { MAX_NAMED_TWINS = 5 };

int ty_standings_find(const ty_standings *standings, int64_t id) {
    for (int i = 0; i < standings->count; i++)
        if (standings->rows[i].id == id)
            return i;
    return -1;
}

void ty_standings_free(ty_standings *standings) {
    if (!standings)
        return;
    for (int i = 0; i < standings->count; i++) {
        ty_text_free(&standings->rows[i].problem);
        ty_text_free(&standings->rows[i].detail);
        ty_text_free(&standings->rows[i].flags);
    }
    free(standings->rows);
    free(standings->cells);
    free(standings);
}

static bool read_facts(ty_standings *standings, ty_database *store, ty_error *error) {
    char game[TY_NAME_SIZE];
    ty_database_get(store, "game", game, sizeof game);
    ty_database_get(store, "seed", standings->seed, sizeof standings->seed);
    standings->planned = ty_sql(store, "SELECT value FROM facts WHERE key = 'games'", "");
    standings->games = ty_sql(store, "SELECT count(*) FROM results WHERE team = 0", "");
    sqlite3_stmt *query = ty_query(store,
                                   "SELECT levels.id, name, conditions FROM levels JOIN boards"
                                   " ON level = levels.id WHERE active GROUP BY 1 LIMIT ?",
                                   "i", TY_MAX_TOURNAMENT_LEVELS);
    for (; ty_next_row(store, query); standings->level_count++) {
        standings->level_ids[standings->level_count] = sqlite3_column_int64(query, 0);
        ty_span_copy(ty_column_span(query, 1), standings->level_names[standings->level_count],
                     TY_NAME_SIZE);
        ty_span_copy(ty_column_span(query, 2), standings->conditions, sizeof standings->conditions);
    }
    if (!ty_database_check(store, error))
        return false;
    standings->game = game[0] ? ty_find_game(game, error) : NULL;
    if (!game[0])
        ty_reject(error, 0, "no tournament has begun in this file; name a GAME and a DIR");
    if (!standings->game)
        ty_error_in_file(error, store->path);
    return standings->game != NULL;
}

/* It follows from the name and a secret in the file, so it lasts through resubmissions, and nobody
 * can work out whose it is. */
static void give_alias(ty_standings *standings, ty_standing *row, uint64_t key) {
    static const char *const colours[] = {"Amber",  "Azure", "Bronze", "Coral", "Crimson", "Golden",
                                          "Indigo", "Ivory", "Lilac",  "Ochre", "Russet",  "Sable",
                                          "Silver", "Slate", "Teal",   "Umber"};
    static const char *const animals[] = {"Badger", "Beetle", "Bison", "Condor", "Gecko",  "Heron",
                                          "Ibex",   "Jackal", "Lemur", "Lynx",   "Marmot", "Newt",
                                          "Otter",  "Puffin", "Tapir", "Walrus"};
    for (bool taken = true; taken; key++) {
        ty_rng rng = ty_rng_seeded(ty_one_way_seed(key, row->name, 0));
        const char *colour = colours[ty_rng_below(&rng, TY_COUNT(colours))];
        const char *animal = animals[ty_rng_below(&rng, TY_COUNT(animals))];
        snprintf(row->alias, sizeof row->alias, "%s %s %d", colour, animal,
                 ty_rng_between(&rng, 10, 99));
        taken = false;
        for (const ty_standing *other = standings->rows; other < row; other++)
            taken = taken || strcmp(other->alias, row->alias) == 0;
    }
}

static void flag_twins(ty_database *store, ty_standing *row) {
    sqlite3_stmt *query =
        ty_query(store,
                 "SELECT other.name, other.hash = own.hash AS same FROM bots AS own, bots AS other"
                 " WHERE own.id = ? AND other.id != own.id AND other.entered AND own.hash != '' AND"
                 " (same OR other.trial = own.trial AND other.fingerprint = own.fingerprint)"
                 " ORDER BY same DESC, other.name",
                 "l", row->id);
    int twins = 0;
    while (ty_next_row(store, query))
        if (twins++ < MAX_NAMED_TWINS)
            ty_text_printf(&row->flags, "%s%s %s", row->flags.length ? "; " : "",
                           sqlite3_column_int(query, 1) ? "has the same files as"
                                                        : "plays move for move like",
                           ty_column_text(query, 0));
    if (twins > MAX_NAMED_TWINS)
        ty_text_printf(&row->flags, "; and %d more", twins - MAX_NAMED_TWINS);
}

static bool read_bots(ty_standings *standings, ty_database *store, ty_error *error) {
    standings->rows = calloc(TY_MAX_ENTRANTS, sizeof *standings->rows);
    if (!standings->rows)
        return ty_out_of_memory(error);
    const int64_t key = ty_sql(store, "SELECT value FROM facts WHERE key = 'alias_key'", "");
    sqlite3_stmt *query = ty_query(store,
                                   "SELECT id, name, fixed, problem, detail, resembles FROM bots"
                                   " WHERE entered ORDER BY problem IS NOT NULL, name LIMIT ?",
                                   "i", TY_MAX_ENTRANTS);
    while (ty_next_row(store, query)) {
        ty_standing *row = &standings->rows[standings->count++];
        row->id = sqlite3_column_int64(query, 0);
        ty_span_copy(ty_column_span(query, 1), row->name, sizeof row->name);
        row->fixed = sqlite3_column_int(query, 2);
        ty_text_add(&row->problem, ty_column_text(query, 3));
        ty_text_add(&row->detail, ty_column_text(query, 4));
        if (ty_column_text(query, 5)[0] && !row->fixed)
            ty_text_printf(&row->flags, "plays like the built-in %s", ty_column_text(query, 5));
        if (!row->fixed)
            flag_twins(store, row);
        give_alias(standings, row, (uint64_t)key);
        memcpy(row->shown, row->name, sizeof row->name);
        if (standings->anonymous && !row->fixed)
            memcpy(row->shown, row->alias, sizeof row->alias);
        standings->ranked += row->problem.length == 0;
        standings->gauntlet |= row->fixed && !ty_is_solo(standings->game);
    }
    return true;
}

static void read_totals(ty_database *store, ty_standing *row) {
    sqlite3_stmt *query = ty_query(store,
                                   "SELECT count(*), sum(outcome = 2), sum(outcome = 1),"
                                   " sum(faults), sum(forfeited), sum(points), sum(points * points)"
                                   " FROM results WHERE bot = ?",
                                   "l", row->id);
    while (ty_next_row(store, query)) {
        int *counts[] = {&row->games, &row->wins, &row->draws, &row->faults, &row->forfeits};
        for (int i = 0; i < TY_COUNT(counts); i++)
            *counts[i] = sqlite3_column_int(query, i);
        row->losses = row->games - row->wins - row->draws;
        /* Rounded, so that the order in which games were stored can't show in the last digit. */
        row->points = round(sqlite3_column_double(query, TY_COUNT(counts)) * 1e6) / 1e6;
        row->score = row->games ? row->points / row->games : 0;
        const double spread =
            sqlite3_column_double(query, TY_COUNT(counts) + 1) - row->points * row->score;
        row->score_margin =
            row->games > 1
                ? TY_INTERVAL_DEVIATIONS * sqrt(fmax(0, spread) / (row->games - 1) / row->games)
                : 1;
    }
}

static int column_of(const ty_standings *standings, int64_t id) {
    if (!ty_is_solo(standings->game))
        return ty_standings_find(standings, id);
    for (int i = 0; i < standings->level_count; i++)
        if (standings->level_ids[i] == id)
            return i;
    return -1;
}

/* Fills in the cross table for the rows in their present order. */
static void read_cells(ty_standings *standings, ty_database *store) {
    for (int row = 0; row < standings->ranked; row++) {
        ty_tally *cells = &standings->cells[row * standings->columns];
        memset(cells, 0, standings->columns * sizeof *cells);
        sqlite3_stmt *query = ty_query(store,
                                       "SELECT coalesce(rival, level), sum(points), count(*)"
                                       " FROM results WHERE bot = ? GROUP BY 1",
                                       "l", standings->rows[row].id);
        while (ty_next_row(store, query)) {
            const int column = column_of(standings, sqlite3_column_int64(query, 0));
            if (column >= 0 && column < standings->columns)
                cells[column] =
                    (ty_tally){sqlite3_column_double(query, 1), sqlite3_column_int(query, 2)};
        }
    }
}

static bool rate_teams(ty_standings *standings, ty_database *store) {
    const size_t count = (size_t)standings->ranked;
    double *points = calloc(count * count + 1, sizeof *points);
    ty_rating *ratings = calloc(count + 1, sizeof *ratings);
    read_cells(standings, store);
    for (size_t i = 0; points && i < count * count; i++)
        points[i] = standings->cells[i].points;
    const bool ok = points && ratings && ty_rate((int)count, points, ratings);
    for (size_t i = 0; ok && i < count; i++)
        standings->rows[i].rating = ratings[i];
    free(points);
    free(ratings);
    return ok;
}

/* The rating of someone who draws with an average opponent whenever they match the optimum. */
static double elo_against_optimum(double score) {
    const double least = 0.001; /* keeps a bot that never won finite */
    return TY_AVERAGE_ELO + ty_elo_of_score((least + (1 - least) * fmin(1, fmax(0, score))) / 2);
}

static void rate_solo(ty_standing *row) {
    row->rating = (ty_rating){elo_against_optimum(row->score),
                              elo_against_optimum(row->score - row->score_margin),
                              elo_against_optimum(row->score + row->score_margin)};
}

/* Ratings are equal to within the precision of the fit. */
static long long strength(const ty_standing *row) { return llround(row->rating.elo * 1000); }

static int by_strength(const void *first, const void *second) {
    const ty_standing *a = first, *b = second;
    return strength(a) != strength(b) ? (strength(a) < strength(b) ? 1 : -1)
                                      : strcmp(a->shown, b->shown);
}

static bool rank(ty_standings *standings, ty_database *store, ty_error *error) {
    const bool solo = ty_is_solo(standings->game);
    standings->columns = solo ? standings->level_count : standings->ranked;
    standings->cells = calloc((size_t)standings->ranked * standings->columns + 1, sizeof(ty_tally));
    if (!standings->cells || (!solo && !rate_teams(standings, store)))
        return ty_out_of_memory(error);
    for (int i = 0; i < standings->ranked; i++) {
        read_totals(store, &standings->rows[i]);
        if (solo)
            rate_solo(&standings->rows[i]);
    }
    qsort(standings->rows, standings->ranked, sizeof *standings->rows, by_strength);
    qsort(standings->rows + standings->ranked, standings->count - standings->ranked,
          sizeof *standings->rows, by_strength);
    const ty_standing *above = NULL;
    for (int i = 0, place = 1; i < standings->ranked; i++) {
        ty_standing *row = &standings->rows[i];
        if (row->fixed)
            continue;
        row->rank = above && strength(above) == strength(row) ? above->rank : place;
        above = row;
        place++;
    }
    read_cells(standings, store);
    return true;
}

ty_standings *ty_standings_read(ty_database *store, bool anonymous, ty_error *error) {
    ty_standings *standings = calloc(1, sizeof *standings);
    if (!standings) {
        ty_out_of_memory(error);
        return NULL;
    }
    standings->anonymous = anonymous;
    ty_sql(store, "BEGIN", ""); /* one view of the file, though a run may be adding to it */
    const bool ok = read_facts(standings, store, error) && read_bots(standings, store, error) &&
                    rank(standings, store, error);
    ty_sql(store, "COMMIT", "");
    if (ok && ty_database_check(store, error))
        return standings;
    ty_standings_free(standings);
    return NULL;
}
