/* BotMod's rules table, with its small entries. */
#include "games/botmod/rules.h"

#include "tileyard/batch.h"
#include "tileyard/bot.h"
#include "tileyard/generate.h"
#include "tileyard/import.h"
#include "tileyard/solve.h"

extern const ty_strategy *const ty_botmod_bots[];
extern const ty_solver ty_botmod_solver;
extern const ty_generator ty_botmod_generator;
extern const ty_importer ty_botmod_importer;
extern const ty_encoder ty_botmod_encoder;
extern const struct ty_exercise ty_botmod_exercise;
extern const struct ty_features ty_botmod_features;

enum { MOST_POWER = 10000000, HIGHEST_PRICE = 99 };

static const ty_option options[] = {
    {"power", 150, 1, MOST_POWER, "the robot's power at the start"},
    {"wheels_grass", 1, 1, HIGHEST_PRICE, "the price of grass on wheels"},
    {"wheels_rocks", 2, 1, HIGHEST_PRICE, "the price of rocks on wheels"},
    {"wheels_ice", 3, 1, HIGHEST_PRICE, "the price of ice on wheels"},
    {"tracks_grass", 3, 1, HIGHEST_PRICE, "the price of grass on tracks"},
    {"tracks_rocks", 3, 1, HIGHEST_PRICE, "the price of rocks on tracks"},
    {"tracks_ice", 3, 1, HIGHEST_PRICE, "the price of ice on tracks"},
    {"skis_grass", 3, 1, HIGHEST_PRICE, "the price of grass on skis"},
    {"skis_rocks", 3, 1, HIGHEST_PRICE, "the price of rocks on skis"},
    {"skis_ice", 1, 1, HIGHEST_PRICE, "the price of ice on skis"},
    {"small_bay", 0, 0, HIGHEST_PRICE, "the small bay's price per move"},
    {"medium_bay", 1, 0, HIGHEST_PRICE, "the medium bay's price per move"},
    {"large_bay", 2, 0, HIGHEST_PRICE, "the large bay's price per move"},
    {0},
};

static const ty_key keys[] = {
    {"robot", "where the robot starts; 0,0 if not given"},
    {"base", "the base camp's square"},
    {"people", "the squares of 1 to 32 stranded people"},
    {0},
};

static int list_choices(const ty_level *level, const ty_state *state, int seat, int slot,
                        ty_move *moves) {
    int count = 0;
    for (ty_move move = 0; move < BOTMOD_MOVES; move++)
        if (!ty_botmod_refusal(level, state, seat, slot, move))
            moves[count++] = move;
    return count;
}

static uint64_t hash_state(const ty_level *level, const ty_state *any_state, uint64_t hash) {
    const botmod_state *state = botmod_state_of(any_state);
    int64_t waiting = 0; /* a binary digit for each person */
    for (int person = botmod_level_of(level)->people_count - 1; person >= 0; person--)
        waiting = 2 * waiting + state->waiting[person];
    const int64_t fields[] = {state->robot.x, state->robot.y,    state->power,
                              waiting,        state->built,      state->traction,
                              state->bay,     state->passengers, state->rescued};
    return ty_hash_values(hash, fields, TY_COUNT(fields));
}

static const char *audit(const ty_level *level, const ty_state *any_state, const ty_state *before) {
    const botmod_state *state = botmod_state_of(any_state);
    const int people = botmod_level_of(level)->people_count;
    int waiting = 0;
    for (int person = 0; person < people; person++)
        waiting += state->waiting[person];
    if (waiting + state->passengers + state->rescued != people)
        return "someone is missing";
    if (state->passengers > (state->built ? botmod_seats(state->bay) : 0))
        return "there are more passengers than seats";
    if (any_state->result == TY_PLAYING && (state->power <= 0 || state->rescued == people))
        return "the game should be over";
    if (before && state->power > botmod_state_of(before)->power)
        return "the power rose";
    return NULL;
}

static int score(const ty_level *level, const ty_state *state, int team) {
    (void)level, (void)team;
    return botmod_state_of(state)->rescued;
}

const ty_game ty_botmod_game = {
    .name = "botmod",
    .title = "BotMod",
    .summary = "Fit out a robot and rescue everyone before its power runs out.",
    .rules_version = 1,
    .slot_count = 1,
    .options = options,
    .keys = keys,
    .tiles = "GRI",
    .tiles_help = "G grass, R rocks and I ice",
    .max_side = BOTMOD_MAX_SIDE,
    .level_size = sizeof(botmod_level),
    .state_size = sizeof(botmod_state),
    .read = ty_botmod_read,
    .write = ty_botmod_write,
    .start = ty_botmod_start,
    .choices = list_choices,
    .refusal = ty_botmod_refusal,
    .step = ty_botmod_step,
    .hash = hash_state,
    .parse = ty_botmod_parse,
    .format = ty_botmod_format,
    .observe = ty_botmod_observe,
    .score = score,
    .score_unit = "people rescued",
    .recall_level = ty_botmod_level_from_json,
    .recall_state = ty_botmod_state_from_json,
    .audit = audit,
    .bots = ty_botmod_bots,
    .solver = &ty_botmod_solver,
    .generator = &ty_botmod_generator,
    .importer = &ty_botmod_importer,
    .encoder = &ty_botmod_encoder,
    .exercise = &ty_botmod_exercise,
    .features = &ty_botmod_features,
};
