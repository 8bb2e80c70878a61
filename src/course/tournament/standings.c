#include "course/tournament/standings.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "course/tournament/record.h"
#include "tileyard/registry.h"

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
        ty_standing *row = &standings->rows[i];
        ty_text *texts[] = {&row->authors, &row->problem, &row->detail, &row->newer_problem,
                            &row->flags};
        for (int text = 0; text < TY_COUNT(texts); text++)
            ty_text_free(texts[text]);
        free(row->history);
    }
    free(standings->rows);
    free(standings->cells);
    free(standings->starter.sets);
    free(standings->rounds);
    free(standings);
}

static bool read_facts(ty_standings *standings, ty_database *store, ty_error *error) {
    char game[TY_NAME_SIZE], kind[TY_NAME_SIZE];
    ty_database_get(store, "game", game, sizeof game);
    ty_database_get(store, "kind", kind, sizeof kind);
    standings->master = ty_database_number(store, "seed");
    standings->has_marks = ty_database_number(store, "starter");
    standings->has_budget = ty_database_number(store, "budget");
    standings->games = ty_sql(store, "SELECT count(*) FROM results WHERE team = 0", "");
    standings->unplayed = ty_games_left(store);
    /* A run that stopped while it took the class in has planned no games for it yet. */
    standings->finished = standings->unplayed == 0 && !ty_database_number(store, "taking_in");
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
    const bool has_begun = ty_sql(store, "SELECT 1 FROM bots WHERE entered LIMIT 1", "");
    if (!ty_database_check(store, error))
        return false;
    if (!has_begun)
        ty_reject(error, 0, "no tournament has begun in this file; name a GAME and a DIR");
    else if (strcmp(kind, "tournament") != 0)
        ty_reject(error, 0, "these are the results of a %s %s, and of no tournament", game, kind);
    else
        standings->game = ty_find_game(game, error);
    if (!standings->game)
        ty_error_in_file(error, store->path);
    return standings->game != NULL;
}

/* It follows from the identity and a secret in the file, so it lasts through resubmissions, and
 * nobody can work out whose it is. */
static void give_alias(ty_standings *standings, ty_standing *row, uint64_t key) {
    static const char *const colours[] = {"Amber",  "Azure", "Bronze", "Coral", "Crimson", "Golden",
                                          "Indigo", "Ivory", "Lilac",  "Ochre", "Russet",  "Sable",
                                          "Silver", "Slate", "Teal",   "Umber"};
    static const char *const animals[] = {"Badger", "Beetle", "Bison", "Condor", "Gecko",  "Heron",
                                          "Ibex",   "Jackal", "Lemur", "Lynx",   "Marmot", "Newt",
                                          "Otter",  "Puffin", "Tapir", "Walrus"};
    for (bool taken = true; taken; key++) {
        ty_rng rng = ty_rng_seeded(ty_one_way_seed(key, row->identity, 0));
        const char *colour = colours[ty_rng_below(&rng, TY_COUNT(colours))];
        const char *animal = animals[ty_rng_below(&rng, TY_COUNT(animals))];
        snprintf(row->alias, sizeof row->alias, "%s %s %d", colour, animal,
                 ty_rng_between(&rng, 10, 99));
        taken = false;
        for (const ty_standing *other = standings->rows; other < row; other++)
            taken = taken || strcmp(other->alias, row->alias) == 0;
    }
}

static void read_bot(sqlite3_stmt *query, ty_standing *row) {
    int column = 0;
    row->id = sqlite3_column_int64(query, column++);
    ty_span_copy(ty_column_span(query, column++), row->identity, sizeof row->identity);
    ty_span_copy(ty_column_span(query, column++), row->name, sizeof row->name);
    ty_span_copy(ty_column_span(query, column++), row->site_id, sizeof row->site_id);
    row->fixed = sqlite3_column_int(query, column++);
    row->late = sqlite3_column_int(query, column++);
    row->is_starter = sqlite3_column_int(query, column++);
    row->weight = sqlite3_column_double(query, column++);
    ty_text *texts[] = {&row->authors, &row->problem, &row->detail, &row->newer_problem,
                        &row->flags};
    for (int i = 0; i < TY_COUNT(texts); i++)
        ty_text_add(texts[i], ty_column_text(query, column++));
}

static bool read_bots(ty_standings *standings, ty_database *store, ty_error *error) {
    const int64_t count = ty_sql(store, "SELECT count(*) FROM bots WHERE entered", "");
    standings->rows = calloc(count + 1, sizeof *standings->rows);
    if (!standings->rows)
        return ty_out_of_memory(error);
    const uint64_t key = ty_database_number(store, "alias_key");
    sqlite3_stmt *query =
        ty_query(store,
                 "SELECT id, identity, name, site_id, fixed, late, is_starter, weight, authors,"
                 " problem, detail, newer_problem, iif(fixed, NULL, flags) FROM bots"
                 " WHERE entered ORDER BY problem IS NOT NULL, identity",
                 "");
    while (ty_next_row(store, query)) {
        ty_standing *row = &standings->rows[standings->count++];
        read_bot(query, row);
        row->lot = ty_one_way_seed(standings->master, row->identity, -1);
        give_alias(standings, row, key);
        snprintf(row->shown, sizeof row->shown, "%s",
                 standings->anonymous && !row->fixed ? row->alias : row->name);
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

static bool read_marks(ty_standings *standings, ty_database *store) {
    const int64_t starter = (int64_t)ty_database_number(store, "starter");
    const int levels = (int)ty_database_number(store, "levels");
    ty_losses own = {0};
    bool ok = ty_losses_read(store, starter, levels, &standings->starter);
    for (int i = 0; ok && i < standings->ranked; i++) {
        ty_standing *row = &standings->rows[i];
        if (row->fixed)
            continue;
        ok = ty_losses_read(store, row->id, levels, &own);
        row->sets = own.count;
        row->mark = row->is_starter
                        ? (ty_mark_estimate){.known = true, .sets_wanted = ty_first_sets(levels)}
                        : ty_estimate_mark(&own, &standings->starter, levels);
        standings->finished = standings->finished && row->mark.known;
    }
    free(own.sets);
    standings->games +=
        ty_sql(store,
               "SELECT count(*) FROM sides CROSS JOIN games ON games.id = game"
               " JOIN boards ON boards.id = board JOIN bots ON bots.id = first + second - bot"
               " WHERE bot = ? AND active AND entered",
               "l", starter);
    return ok;
}

/* What the table is sorted by. Ratings are equal to within the precision of the fit. */
static long long strength(const ty_standings *standings, const ty_standing *row) {
    if (standings->has_marks)
        return row->fixed ? -1 : llround(row->mark.mark * 10);
    return llround(row->rating.elo * 1000);
}

static int by_strength(const void *first, const void *second) {
    const ty_standing *a = first, *b = second;
    if (a->strength != b->strength)
        return a->strength < b->strength ? 1 : -1;
    return strcmp(a->shown, b->shown);
}

static bool rate(ty_standings *standings, ty_database *store, ty_error *error) {
    const bool solo = ty_is_solo(standings->game);
    standings->columns = solo ? standings->level_count : standings->ranked;
    standings->cells = calloc((size_t)standings->ranked * standings->columns + 1, sizeof(ty_tally));
    if (!standings->cells || (!solo && !rate_teams(standings, store)) ||
        (standings->has_marks && !read_marks(standings, store)))
        return ty_out_of_memory(error);
    for (int i = 0; i < standings->ranked; i++) {
        read_totals(store, &standings->rows[i]);
        if (solo)
            rate_solo(&standings->rows[i]);
    }
    return true;
}

static void rank(ty_standings *standings) {
    ty_standing *rows = standings->rows;
    for (int i = 0; i < standings->count; i++)
        rows[i].strength = strength(standings, &rows[i]);
    qsort(rows, standings->ranked, sizeof *rows, by_strength);
    qsort(rows + standings->ranked, standings->count - standings->ranked, sizeof *rows,
          by_strength);
    const ty_standing *above = NULL;
    for (int i = 0, place = 1; i < standings->ranked; i++) {
        if (rows[i].fixed)
            continue;
        const bool level = above && above->strength == rows[i].strength;
        rows[i].rank = level ? above->rank : place;
        above = &rows[i];
        place++;
    }
}

static bool stands_above(const ty_standing *a, const ty_standing *b) {
    return a->rank != b->rank ? a->rank < b->rank : a->lot < b->lot;
}

static void read_bracket(ty_standings *standings, ty_database *store) {
    int count = 0;
    for (const ty_standing *last = NULL; count < TY_FINALISTS; count++) {
        const ty_standing *next = NULL;
        for (const ty_standing *row = standings->rows; row < standings->rows + standings->ranked;
             row++)
            if (row->rank && (!last || stands_above(last, row)) &&
                (!next || stands_above(row, next)))
                next = row;
        if (!next)
            break;
        standings->bracket.bots[count] = next->id;
        last = next;
    }
    ty_bracket_read(&standings->bracket, count, store);
    standings->games += standings->bracket.games;
}

static void read_history(const ty_standings *standings, ty_database *store, ty_standing *row) {
    sqlite3_stmt *query = ty_query(store,
                                   "SELECT round - 1, bot, elo IS NOT NULL, mark IS NOT NULL, rank,"
                                   " elo, score, mark FROM history"
                                   " WHERE identity = ? AND round BETWEEN 1 AND ?",
                                   "si", row->identity, standings->round_count);
    while (ty_next_row(store, query))
        row->history[sqlite3_column_int(query, 0)] =
            (ty_round_result){sqlite3_column_int64(query, 1),  sqlite3_column_int(query, 2),
                              sqlite3_column_int(query, 3),    sqlite3_column_int(query, 4),
                              sqlite3_column_double(query, 5), sqlite3_column_double(query, 6),
                              sqlite3_column_double(query, 7)};
    const bool rated = standings->finished && !row->problem.length;
    row->history[standings->round] = (ty_round_result){
        row->id,       rated,           rated && standings->has_marks && !row->fixed,
        row->rank,     row->rating.elo, row->score,
        row->mark.mark};
}

/* Rounds are numbered from 1, with no gaps. */
static bool read_season(ty_standings *standings, ty_database *store, ty_error *error) {
    const int count = (int)ty_sql(store, "SELECT count(*) FROM rounds", "");
    if (count == 0)
        return true;
    standings->round = ty_clamp((int)ty_database_number(store, "round") - 1, 0, count - 1);
    standings->rounds = calloc(count, sizeof *standings->rounds);
    if (!standings->rounds)
        return ty_out_of_memory(error);
    sqlite3_stmt *query = ty_query(store, "SELECT name FROM rounds ORDER BY id", "");
    while (ty_next_row(store, query))
        ty_span_copy(ty_column_span(query, 0), standings->rounds[standings->round_count++].text,
                     TY_ROUND_NAME_SIZE);
    for (int i = 0; i < standings->count; i++) {
        standings->rows[i].history = calloc(count, sizeof(ty_round_result));
        if (!standings->rows[i].history)
            return ty_out_of_memory(error);
        read_history(standings, store, &standings->rows[i]);
    }
    return true;
}

static bool read_standings(ty_standings *standings, ty_database *store, ty_error *error) {
    if (!read_facts(standings, store, error) || !read_bots(standings, store, error) ||
        !rate(standings, store, error))
        return false;
    rank(standings);
    read_cells(standings, store);
    if (ty_database_number(store, "final"))
        read_bracket(standings, store);
    return read_season(standings, store, error);
}

ty_standings *ty_standings_read(ty_database *store, bool anonymous, ty_error *error) {
    ty_standings *standings = calloc(1, sizeof *standings);
    if (!standings) {
        ty_out_of_memory(error);
        return NULL;
    }
    standings->anonymous = anonymous;
    /* One view of the file, though a run may be adding to it. */
    ty_sql(store, "SAVEPOINT standings", "");
    const bool ok = read_standings(standings, store, error);
    ty_sql(store, "RELEASE standings", "");
    if (ok && ty_database_check(store, error))
        return standings;
    ty_standings_free(standings);
    return NULL;
}
