#include "tileyard/league.h"

#include "tileyard/batch.h"

typedef struct league_game {
    const ty_level *level;
    ty_state *state;
    ty_rng rng;
    int team, steps, progress; /* the learner's */
    void *memory;              /* for its features */
    const ty_strategy *opponent;
    ty_bot *bot;
    int first_row, row_count;
} league_game;

struct ty_league {
    const ty_features *features;
    int pick_count;
    ty_league_settings settings;
    const ty_level **levels;
    int level_count;
    league_game *games;
    bool plays_once;
    ty_move *moves; /* by row and pick: what the picks mean now */
};

static void leave_level(const ty_league *league, league_game *game) {
    if (game->memory)
        league->features->destroy(game->memory);
    free(game->state);
    ty_bot_free(game->bot);
    game->memory = game->state = NULL;
    game->bot = NULL;
}

void ty_league_free(ty_league *league) {
    if (!league)
        return;
    for (int i = 0; league->games && i < league->settings.games; i++)
        leave_level(league, &league->games[i]);
    free(league->games);
    free(league->levels);
    free(league->moves);
    free(league);
}

static bool check_levels(const ty_level *const *levels, int count, ty_error *error) {
    if (count < 1)
        return ty_reject(error, 0, "a league needs at least one level");
    const ty_game *game = levels[0]->game;
    for (int i = 1; i < count; i++)
        if (levels[i]->game != game)
            return ty_reject(error, 0, "a league can't mix levels of %s and %s", game->name,
                             levels[i]->game->name);
    return true;
}

static bool lay_out_rows(ty_league *league) {
    int rows = 0;
    for (int i = 0; i < league->settings.games; i++) {
        const ty_level *level = league->levels[i % league->level_count];
        league->games[i] =
            (league_game){.level = level,
                          .rng = ty_rng_seeded(ty_seed_for(league->settings.seed, "league", i)),
                          .opponent = ty_strategy_at(level->game, 0),
                          .first_row = rows,
                          .row_count = level->game->simultaneous ? level->seat_count / 2 : 1};
        rows += league->games[i].row_count;
    }
    league->games[league->settings.games].first_row = rows;
    league->pick_count = ty_pick_count(league->features);
    league->moves = calloc((size_t)rows * (size_t)league->pick_count + 1, sizeof(ty_move));
    return league->moves != NULL;
}

ty_league *ty_league_new(const ty_level *const *levels, int level_count,
                         ty_league_settings settings, ty_error *error) {
    if (!check_levels(levels, level_count, error))
        return NULL;
    const ty_game *game = levels[0]->game;
    if (!game->features) {
        ty_reject(error, 0, "%s has no features to train on", game->name);
        return NULL;
    }
    if (settings.games < 1 || settings.games > TY_MAX_BATCH || settings.step_limit < 0) {
        ty_reject(error, 0, "a league holds 1 to %d games, and its step limit can't be negative",
                  TY_MAX_BATCH);
        return NULL;
    }
    ty_league *league = malloc(sizeof *league);
    if (league)
        *league = (ty_league){.features = game->features,
                              .settings = settings,
                              .levels = calloc((size_t)level_count, sizeof(ty_level *)),
                              .level_count = level_count,
                              .games = calloc((size_t)settings.games + 1, sizeof(league_game))};
    if (league && league->levels && league->games) {
        memcpy(league->levels, levels, (size_t)level_count * sizeof(ty_level *));
        if (lay_out_rows(league))
            return league;
    }
    ty_league_free(league);
    ty_out_of_memory(error);
    return NULL;
}

int ty_league_first_row(const ty_league *league, int game) { return league->games[game].first_row; }

static bool seat_opponent(league_game *game) {
    ty_bot_free(game->bot);
    game->bot = ty_bot_new(game->level, game->opponent, ty_rng_next(&game->rng));
    return game->bot != NULL;
}

bool ty_league_set_opponent(ty_league *league, int game, const ty_strategy *opponent) {
    league->games[game].opponent = opponent;
    return !league->games[game].bot || seat_opponent(&league->games[game]);
}

static ty_seats acting_in_team(const league_game *game, int team) {
    return ty_acting(game->level, game->state) & ty_level_team_seats(game->level, team);
}

/* Adds the opponent's orders to the learner's, and plays them. */
static void play_turn(league_game *game, ty_turn *turn) {
    if (game->bot)
        ty_bot_decide(game->bot, game->state, acting_in_team(game, !game->team), turn);
    ty_turn_shuffle(turn, &game->rng);
    ty_step(game->level, game->state, turn, NULL);
}

static void wait_for_learners_turn(league_game *game) {
    while (game->state->result == TY_PLAYING && !acting_in_team(game, game->team)) {
        ty_turn turn;
        turn.count = 0;
        play_turn(game, &turn);
    }
}

static bool enter_level(const ty_league *league, league_game *game, const ty_level *level) {
    const ty_features *features = league->features;
    leave_level(league, game);
    game->level = level;
    game->state = malloc(level->state_size);
    game->memory = features->create ? features->create(level) : NULL;
    return game->state && (game->memory || !features->create) &&
           (ty_is_solo(level->game) || seat_opponent(game));
}

static void start_episode(const ty_league *league, league_game *game) {
    game->team = ty_is_solo(game->level->game) ? 0 : ty_rng_below(&game->rng, 2);
    game->steps = 0;
    ty_state_start(game->level, game->state, ty_rng_next(&game->rng));
    wait_for_learners_turn(game);
    game->progress = league->features->progress(game->memory, game->level, game->state, game->team);
}

/* A level is kept for a while, since both teams' memories hold what they worked out about it. */
static bool start_next_episode(const ty_league *league, league_game *game) {
    enum { EPISODES_A_LEVEL = 16 };
    const ty_level *level = league->levels[ty_rng_below(&game->rng, league->level_count)];
    const bool moves_on = level->seat_count == game->level->seat_count &&
                          ty_rng_below(&game->rng, EPISODES_A_LEVEL) == 0;
    if (moves_on && !enter_level(league, game, level))
        return false;
    start_episode(league, game);
    return true;
}

/* A simultaneous game's teams are of one size, and the first has the first seats. */
static int seat_of_row(const league_game *game, int row) {
    return game->level->game->simultaneous ? game->team * game->row_count + row - game->first_row
                                           : ty_first_seat(acting_in_team(game, game->team));
}

static void show(const ty_league *league, const league_game *game, const ty_league_rows *rows) {
    const size_t feature_count = (size_t)league->features->count;
    for (int row = game->first_row; row < game->first_row + game->row_count; row++) {
        const size_t first_pick = (size_t)row * (size_t)league->pick_count;
        ty_situation situation;
        ty_situation_clear(&situation, league->features);
        league->features->describe(game->memory, game->level, game->state, seat_of_row(game, row),
                                   &situation);
        memcpy(rows->features + (size_t)row * feature_count, situation.features, feature_count);
        for (int pick = 0; pick < league->pick_count; pick++) {
            league->moves[first_pick + pick] = situation.moves[pick];
            rows->masks[first_pick + pick] = situation.moves[pick] != TY_NO_MOVE;
        }
    }
}

bool ty_league_start(ty_league *league, bool once, const ty_league_rows *rows) {
    league->plays_once = once;
    for (int i = 0; i < league->settings.games; i++) {
        if (!enter_level(league, &league->games[i], league->games[i].level))
            return false;
        start_episode(league, &league->games[i]);
        show(league, &league->games[i], rows);
    }
    return true;
}

static ty_move move_for(const ty_move *moves, int count, int64_t pick) {
    if (pick >= 0 && pick < count && moves[pick] != TY_NO_MOVE)
        return moves[pick];
    while (*moves == TY_NO_MOVE)
        moves++;
    return *moves;
}

static void give_orders(const ty_league *league, const league_game *game, const int64_t *picks,
                        ty_turn *turn) {
    const ty_features *features = league->features;
    const ty_seats acting = ty_acting(game->level, game->state);
    for (int row = game->first_row; row < game->first_row + game->row_count; row++) {
        const int seat = seat_of_row(game, row);
        if (!ty_has_seat(acting, seat))
            continue;
        const ty_move *moves = league->moves + (size_t)row * (size_t)league->pick_count;
        const int64_t *pick = picks + (size_t)row * (size_t)ty_picked_slot_count(features);
        ty_action action = {{0}};
        for (int slot = 0; slot < TY_MAX_SLOTS; moves += features->picks[slot++])
            if (features->picks[slot] > 0)
                action.slots[slot] = move_for(moves, features->picks[slot], *pick++);
        if (features->complete)
            features->complete(game->level, game->state, seat, &action);
        ty_turn_add(turn, seat, action);
    }
}

static bool has_ended(const ty_league *league, const league_game *game) {
    const int limit = league->settings.step_limit;
    return game->state->result != TY_PLAYING ||
           game->steps >= (limit ? limit : ty_step_limit(game->level));
}

static void report(const ty_league *league, league_game *game, const ty_league_rows *rows) {
    const ty_result result = game->state->result;
    const int before = game->progress;
    game->progress = league->features->progress(game->memory, game->level, game->state, game->team);
    for (int row = game->first_row; row < game->first_row + game->row_count; row++) {
        rows->rewards[row] = (float)(game->progress - before) / TY_PROGRESS_ONE;
        rows->ended[row] = has_ended(league, game);
        rows->outcomes[row] =
            (int8_t)(result == TY_PLAYING ? 0 : ty_result_points(result, game->team) - 1);
    }
}

bool ty_league_step(ty_league *league, const int64_t *picks, const ty_league_rows *rows) {
    for (league_game *game = league->games; game < league->games + league->settings.games; game++) {
        if (!has_ended(league, game)) {
            ty_turn turn;
            turn.count = 0;
            give_orders(league, game, picks, &turn);
            play_turn(game, &turn);
            wait_for_learners_turn(game);
            game->steps++;
        }
        report(league, game, rows);
        if (has_ended(league, game) && league->plays_once)
            continue;
        if (has_ended(league, game) && !start_next_episode(league, game))
            return false;
        show(league, game, rows);
    }
    return true;
}
