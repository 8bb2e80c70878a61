#include "tileyard/bot.h"

enum { MOST_STRATEGIES = 16 };

struct ty_bot {
    const ty_strategy *strategy;
    void *memory;
    ty_rng rng;
    ty_state *state;
    ty_question question;
    bool ready;
    ty_action answers[TY_MAX_SEATS];
};

static bool think_at_random(void *memory, const ty_question *question, ty_action *answers) {
    (void)memory;
    for (int seat = 0; seat < question->level->seat_count; seat++)
        if (ty_has_seat(question->seats, seat))
            answers[seat] = ty_random_action(question->level, question->state, seat, question->rng);
    return true;
}

static const ty_strategy random_strategy = {.name = "random",
                                            .summary = "any legal action",
                                            .think = think_at_random,
                                            .is_stateless = true};

const ty_strategy *ty_strategy_at(const ty_game *game, int index) {
    if (index == 0)
        return &random_strategy;
    for (int i = 0; game->bots && game->bots[i]; i++)
        if (i + 1 == index)
            return game->bots[i];
    return NULL;
}

const ty_strategy *ty_strategy_find(const ty_game *game, const char *name, ty_error *error) {
    const char *names[MOST_STRATEGIES + 1] = {0};
    for (int i = 0; i < MOST_STRATEGIES && ty_strategy_at(game, i); i++)
        names[i] = ty_strategy_at(game, i)->name;
    const int index = ty_span_find(ty_span_of(name), names);
    if (index < 0)
        ty_reject_unknown(error, 0, "built-in bot", ty_span_of(name), names);
    return ty_strategy_at(game, index);
}

const ty_strategy *ty_strategy_strongest(const ty_game *game) {
    int last = 0;
    while (ty_strategy_at(game, last + 1))
        last++;
    return ty_strategy_at(game, last);
}

const ty_strategy *ty_strategy_master(const ty_game *game) {
    const ty_strategy *master = ty_strategy_find(game, "master", NULL);
    return master ? master : ty_strategy_strongest(game);
}

ty_bot *ty_bot_new(const ty_level *level, const ty_strategy *strategy, uint64_t seed) {
    ty_bot *bot = calloc(1, sizeof *bot);
    if (!bot)
        return NULL;
    bot->strategy = strategy;
    bot->rng = ty_rng_seeded(seed);
    bot->state = malloc(level->state_size);
    bot->memory = strategy->create ? strategy->create(level) : NULL;
    bot->question =
        (ty_question){.level = level, .state = bot->state, .rng = &bot->rng, .strategy = strategy};
    bot->ready = true;
    if (!bot->state || (strategy->create && !bot->memory)) {
        ty_bot_free(bot);
        return NULL;
    }
    return bot;
}

void ty_bot_free(ty_bot *bot) {
    if (!bot)
        return;
    if (bot->memory && bot->strategy->destroy)
        bot->strategy->destroy(bot->memory);
    free(bot->state);
    free(bot);
}

void ty_bot_reseed(ty_bot *bot, uint64_t seed) { bot->rng = ty_rng_seeded(seed); }

void ty_bot_ask(ty_bot *bot, const ty_state *state, ty_seats seats) {
    const ty_level *level = bot->question.level;
    bot->question.seats = seats & ty_acting(level, state);
    bot->question.slice = 0;
    bot->ready = bot->question.seats == 0;
    memset(bot->answers, 0, sizeof bot->answers);
    if (bot->ready)
        return;
    ty_state_copy(level, bot->state, state);
    ty_state_redact(bot->state, ty_rng_next(&bot->rng));
}

bool ty_bot_work(ty_bot *bot) {
    if (!bot->ready) {
        bot->ready = bot->strategy->think(bot->memory, &bot->question, bot->answers);
        bot->question.slice++;
    }
    return bot->ready;
}

ty_action ty_bot_answer(const ty_bot *bot, int seat) { return bot->answers[seat]; }

void ty_bot_decide(ty_bot *bot, const ty_state *state, ty_seats seats, ty_turn *turn) {
    ty_bot_ask(bot, state, seats);
    while (!ty_bot_work(bot))
        continue;
    for (int seat = 0; seat < bot->question.level->seat_count; seat++)
        if (ty_has_seat(bot->question.seats, seat))
            ty_turn_add(turn, seat, bot->answers[seat]);
}

/* Only 31 bits, so that it can't be run backwards to a match's seed. */
uint64_t ty_bot_seed(uint64_t match_seed, int team) {
    return ty_seed_for(match_seed, "bot", team) >> 33;
}

ty_rng ty_ranking_rng(uint64_t match_seed) {
    return ty_rng_seeded(ty_seed_for(match_seed, "ranking", 0));
}

static bool play_with(ty_match *match, ty_bot *const *bots, int team_count, ty_error *error) {
    const ty_level *level = ty_match_level(match);
    const ty_state *state = ty_match_state(match);
    ty_rng ranking = ty_ranking_rng(ty_match_seed(match));
    while (state->result == TY_PLAYING && state->step < ty_step_limit(level)) {
        ty_turn turn;
        turn.count = 0;
        for (int team = 0; team < team_count; team++)
            ty_bot_decide(bots[team], state, ty_level_team_seats(level, team), &turn);
        ty_turn_shuffle(&turn, &ranking);
        if (!ty_match_play(match, &turn, NULL, error))
            return false;
    }
    if (state->result == TY_PLAYING)
        ty_match_set_verdict(match, TY_LOST, "out of steps");
    return true;
}

bool ty_match_play_out(ty_match *match, const ty_strategy *const strategies[2], ty_error *error) {
    const ty_level *level = ty_match_level(match);
    const int team_count = ty_is_solo(level->game) ? 1 : 2;
    ty_bot *bots[2] = {NULL, NULL};
    for (int team = 0; team < team_count; team++)
        bots[team] = ty_bot_new(level, strategies[team], ty_bot_seed(ty_match_seed(match), team));
    for (int seat = 0; seat < level->seat_count; seat++)
        ty_match_set_player(match, seat, strategies[level->seats[seat].team]->name);
    const bool ok = bots[0] && bots[team_count - 1] ? play_with(match, bots, team_count, error)
                                                    : ty_out_of_memory(error);
    ty_bot_free(bots[0]);
    ty_bot_free(bots[1]);
    return ok;
}
