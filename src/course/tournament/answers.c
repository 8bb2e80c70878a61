#include "course/tournament/answers.h"

#include "runner/feed.h"
#include "system/clock.h"

enum { SOLO_GAMES = 3, STRAY_PERCENT = 20, CODES = 255 };

static int game_count(const ty_level *level) { return ty_is_solo(level->game) ? SOLO_GAMES : 1; }

static int team_count(const ty_level *level) { return ty_is_solo(level->game) ? 1 : 2; }

static void play_step(ty_match *match, ty_bot *const *bots, ty_rng *rng) {
    const ty_level *level = ty_match_level(match);
    const ty_state *state = ty_match_state(match);
    ty_turn turn = {0};
    for (int team = 0; team < team_count(level); team++)
        ty_bot_decide(bots[team], state, ty_level_team_seats(level, team), &turn);
    /* Some stray moves lead to positions that a good game never shows. */
    for (int i = 0; i < turn.count; i++)
        if (ty_rng_percent(rng, STRAY_PERCENT))
            turn.orders[i].action = ty_random_action(level, state, turn.orders[i].seat, rng);
    ty_match_play(match, &turn, NULL, NULL);
}

/* The game's weakest bot with a purpose plays it, since that is quick. NULL if memory ran out. */
static ty_match *record_game(ty_trial_games games, int number) {
    const ty_level *level = games.level;
    const ty_strategy *player = ty_strategy_at(level->game, ty_strategy_at(level->game, 1) != NULL);
    const uint64_t seed = ty_one_way_seed(games.seed, "trial", number);
    ty_match *match = ty_match_new(level, seed);
    ty_bot *const bots[2] = {ty_bot_new(level, player, ty_bot_seed(seed, 0)),
                             ty_bot_new(level, player, ty_bot_seed(seed, 1))};
    ty_rng rng = ty_ranking_rng(seed);
    if (!bots[0] || !bots[1]) {
        ty_match_free(match);
        match = NULL;
    }
    for (int step = 0;
         match && step < TY_TRIAL_STEPS / game_count(level) && ty_match_result(match) == TY_PLAYING;
         step++)
        play_step(match, bots, &rng);
    ty_bot_free(bots[0]);
    ty_bot_free(bots[1]);
    return match;
}

static uint8_t code_of(const ty_level *level, const ty_state *state, ty_order order) {
    ty_move moves[TY_MAX_CHOICES];
    const ty_action idle = ty_idle_action(level, state, order.seat);
    bool had_choice = false, waited = true;
    uint64_t hash = 0;
    for (int slot = 0; slot < level->game->slot_count; slot++) {
        had_choice = had_choice || ty_choices(level, state, order.seat, slot, moves) > 1;
        waited = waited && order.action.slots[slot] == idle.slots[slot];
        hash = ty_hash(hash, order.action.slots[slot]);
    }
    return had_choice && !waited ? (uint8_t)(1 + hash % CODES) : 0;
}

typedef struct sheet {
    ty_match *match;
    ty_answers *answers;
    int first_row;
} sheet;

static bool note_orders(void *context, int step, const ty_turn *turn) {
    const sheet *to = context;
    for (const ty_order *order = turn->orders; order < turn->orders + turn->count; order++)
        to->answers->codes[to->first_row + step][order->seat] =
            code_of(ty_match_level(to->match), ty_match_state(to->match), *order);
    return true;
}

static bool open_sheet(sheet *to, ty_trial_games games, int number, ty_error *error) {
    to->match = record_game(games, number);
    to->first_row = number * (TY_TRIAL_STEPS / game_count(games.level));
    return to->match || ty_out_of_memory(error);
}

bool ty_ask_bot(ty_trial_games games, const ty_contender *bot, ty_limits limits,
                ty_answers *answers, ty_conduct *conduct, ty_error *error) {
    const int teams = team_count(games.level);
    bool ok = true;
    for (int run = 0; ok && run < game_count(games.level) * teams && (run == 0 || conduct->started);
         run++) {
        sheet to = {.answers = answers};
        if (!open_sheet(&to, games, run / teams, error))
            return false;
        ty_feeding feeding = {.recorded = to.match,
                              .participant = {bot, ty_level_team_seats(games.level, run % teams)},
                              .limits = limits,
                              .answered = note_orders,
                              .context = &to};
        ok = ty_feed(&feeding, error);
        if (run == 0)
            *conduct = feeding.participant.conduct;
        else
            ty_conduct_free(&feeding.participant.conduct);
        conduct->started = conduct->started || bot->strategy;
        ty_match_free(to.match);
    }
    return ok;
}

static bool advise_step(sheet *to, const ty_strategy *strategy, int step, ty_error *error) {
    const ty_level *level = ty_match_level(to->match);
    ty_match_seek(to->match, step, NULL);
    const ty_state *state = ty_match_state(to->match);
    for (int seat = 0; seat < level->seat_count; seat++) {
        if (!ty_has_seat(ty_acting(level, state), seat))
            continue;
        ty_bot *bot = ty_bot_new(level, strategy, ty_hash(0, state->step));
        if (!bot)
            return ty_out_of_memory(error);
        ty_turn turn = {0};
        ty_bot_decide(bot, state, ty_seat_bit(seat), &turn);
        note_orders(to, step, &turn);
        ty_bot_free(bot);
    }
    return !ty_interrupted() || ty_fail(error, "interrupted");
}

bool ty_ask_for_advice(ty_trial_games games, const ty_strategy *strategy, ty_answers *answers,
                       ty_error *error) {
    bool ok = true;
    for (int number = 0; ok && number < game_count(games.level); number++) {
        sheet to = {.answers = answers};
        ok = open_sheet(&to, games, number, error);
        for (int step = 0; ok && step < ty_match_length(to.match); step++)
            ok = advise_step(&to, strategy, step, error);
        ty_match_free(to.match);
    }
    return ok;
}
