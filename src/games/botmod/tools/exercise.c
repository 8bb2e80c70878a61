/* The exercise of writing BotMod: its stages, its fields, and its rules as a student reads them.
 * The prices never vary from case to case, so a course can make them its own. */
#include "games/botmod/tools/exercise.h"

#include "games/botmod/botmod.h"

enum stage { MOVE, POWER, RESCUE, RESULT };

static const ty_exercise_stage stages[] = {
    [MOVE] = {"move", "Read the map, and drive about on it.", ty_botmod_move_cases},
    [POWER] = {"power", "Build the robot, and make it pay for each move.", ty_botmod_power_cases},
    [RESCUE] = {"rescue", "Pick people up, and take them to the base.", ty_botmod_rescue_cases},
    [RESULT] = {"result", "Say when the game is won or lost.", ty_botmod_result_cases},
    {0},
};

static const ty_exercise_field fields[] = {
    {MOVE, "at", "the robot's square"},
    {POWER, "power", "the power that is left"},
    {RESCUE, "passengers", "how many people are on board"},
    {RESCUE, "rescued", "how many have been unloaded at the base"},
    {RESULT, "result", "`playing`, `won` or `lost`"},
    {0},
};

enum rule {
    STARTS,
    DRIVES,
    EDGE,
    BUILDS,
    PRICE,
    BUILDS_FIRST,
    BUILDS_ONCE,
    OVERSPENDS,
    PICKS_UP,
    NO_SEAT,
    PICKS_UP_ONCE,
    UNLOADS,
    GOES_ON,
    WINS,
    LOSES,
    LOSES_OVERSPENT,
    WINS_EMPTY
};

static const ty_exercise_rule rules[] = {
    [STARTS] = {MOVE, "at",
                "The robot starts on the square that `robot:` gives. The line `build` leaves it "
                "there."},
    [DRIVES] = {MOVE, "at",
                "`up` takes 1 from its y, `down` adds 1 to it, `left` takes 1 from its x, and "
                "`right` adds 1 to it. Every square of the map can be entered."},
    [EDGE] = {MOVE, "at power", "A move off the map is illegal, so nothing changes."},
    [BUILDS] =
        {POWER, "power",
         "The robot starts with the level's `power`. `build TRACTION BAY` costs nothing, "
         "and chooses `wheels`, `tracks` or `skis`, and a `small`, `medium` or `large` bay."},
    [PRICE] = {POWER, "power",
               "A move costs the traction's price for the terrain that it enters, plus the bay's "
               "price. The level gives the prices: for skis and a large bay going onto rocks, "
               "they are `skis_rocks` and `large_bay`."},
    [BUILDS_FIRST] = {POWER, "at power", "A move before the robot is built is illegal."},
    [BUILDS_ONCE] = {POWER, "power passengers",
                     "A second `build` is illegal. The robot stays as it was first built."},
    [OVERSPENDS] = {POWER, "at power",
                    "A move still happens if it costs more than is left. The power is then 0, "
                    "and never less."},
    [PICKS_UP] = {RESCUE, "passengers rescued",
                  "Entering a person's square picks them up if a seat is free. A small bay has 1 "
                  "seat, a medium one 2, and a large one 3."},
    [NO_SEAT] = {RESCUE, "passengers",
                 "If no seat is free, the person stays, and can be picked up later."},
    [PICKS_UP_ONCE] = {RESCUE, "passengers",
                       "Someone who was picked up is gone from their square."},
    [UNLOADS] = {RESCUE, "passengers rescued",
                 "Entering the base unloads every passenger. They count as rescued, and their "
                 "seats are free again."},
    [GOES_ON] = {RESULT, "result",
                 "The game goes on while there is power left, and someone is still waiting or on "
                 "board."},
    [WINS] = {RESULT, "result", "The game is won when everyone has been unloaded."},
    [LOSES] = {RESULT, "result", "The game is lost when the power reaches 0 before that."},
    [LOSES_OVERSPENT] = {RESULT, "result",
                         "A move that costs more than is left also brings the power to 0."},
    [WINS_EMPTY] = {RESULT, "result", "Running out of power on the winning move is a win."},
    {0},
};

static void describe(const ty_level *level, const ty_state *any_state, ty_text *out) {
    (void)level;
    const botmod_state *state = botmod_state_of(any_state);
    ty_text_printf(out, " at=%d,%d power=%d passengers=%d rescued=%d", state->robot.x,
                   state->robot.y, state->power, state->passengers, state->rescued);
}

static ty_rule_set rescue_rules(const ty_exercise_step *step) {
    const botmod_level *level = botmod_level_of(step->level);
    const botmod_state *before = botmod_state_of(step->before);
    const ty_point to = botmod_state_of(step->after)->robot;
    bool has_left = false;
    for (int person = 0; person < level->people_count; person++)
        has_left |= ty_same(level->people[person], to) && !before->waiting[person];
    return ty_rule_if(ty_step_reported(step, BOTMOD_PICKED_UP), PICKS_UP) |
           ty_rule_if(ty_step_reported(step, BOTMOD_NO_SEAT), NO_SEAT) |
           ty_rule_if(has_left, PICKS_UP_ONCE) | ty_rule_if(ty_same(to, level->camp), UNLOADS);
}

static ty_rule_set result_rules(const ty_exercise_step *step, bool overspent) {
    const ty_result result = step->after->result;
    return ty_rule_if(result == TY_PLAYING, GOES_ON) | ty_rule_if(result == TY_WON, WINS) |
           ty_rule_if(result == TY_LOST, overspent ? LOSES_OVERSPENT : LOSES) |
           ty_rule_if(result == TY_WON && botmod_state_of(step->after)->power == 0, WINS_EMPTY);
}

static ty_rule_set rules_used(const ty_exercise_step *step) {
    const botmod_level *level = botmod_level_of(step->level);
    const botmod_state *before = botmod_state_of(step->before),
                       *after = botmod_state_of(step->after);
    if (step->asked->orders[0].action.slots[0] >= BOTMOD_FIRST_BUILD)
        return before->built ? ty_rule_if(true, BUILDS_ONCE)
                             : ty_rule_if(true, STARTS) | ty_rule_if(step->stage >= POWER, BUILDS);
    if (step->played->count == 0)
        return ty_rule_if(true, before->built ? EDGE : BUILDS_FIRST);

    const bool overspent = after->spent - before->spent > before->power;
    /* The early stages leave someone waiting, so that a wrong ending doesn't cost them too. */
    const bool none_wait = after->passengers + after->rescued == level->people_count;
    return ty_rule_if(true, DRIVES) | ty_rule_if(step->stage >= POWER || after->power == 0, PRICE) |
           ty_rule_if(overspent, OVERSPENDS) | (step->stage >= RESCUE ? rescue_rules(step) : 0) |
           (step->stage >= RESULT || none_wait ? result_rules(step, overspent) : 0);
}

static void invent_level(int stage, ty_rng *rng, ty_text *out) {
    enum { ROBOT, CAMP, FIRST_PERSON, MOST_PEOPLE = 7 };
    const int people =
        stage == RESULT ? ty_rng_between(rng, 1, 4) : ty_rng_between(rng, 4, MOST_PEOPLE);
    const int least_area = FIRST_PERSON + people + ty_rng_below(rng, stage < RESCUE ? 30 : 6);
    ty_grid map;
    ty_point at[FIRST_PERSON + MOST_PEOPLE];
    if (!ty_invent_map(&map, least_area, "GRI", rng))
        return;
    ty_invent_squares(&map, FIRST_PERSON + people, at, rng);
    const int power =
        stage == MOVE ? ty_rng_between(rng, 1000, 2000) : ty_rng_between(rng, 20, 200);
    ty_text_printf(out, "power: %d\n", power);
    ty_write_squares(out, "robot", &at[ty_rng_percent(rng, 20) ? CAMP : ROBOT], 1);
    ty_write_squares(out, "base", &at[CAMP], 1);
    ty_write_squares(out, "people", at + FIRST_PERSON, people);
    ty_write_map(out, &map);
    ty_grid_free(&map);
}

static void invent_line(int stage, const ty_level *level, const ty_state *state, ty_rng *rng,
                        ty_text *out) {
    (void)stage;
    const bool builds = ty_rng_percent(rng, botmod_state_of(state)->built ? 3 : 80);
    const ty_move move = builds ? BOTMOD_FIRST_BUILD + ty_rng_below(rng, BOTMOD_BUILDS)
                                : ty_rng_below(rng, TY_DIRECTIONS);
    ty_move_format(level, 0, move, out);
}

const ty_exercise ty_botmod_exercise = {
    .input = "A robot must carry every stranded person to base camp before its power runs out.\n\n"
             "In the map, `G` is grass, `R` is rocks and `I` is ice. The line `robot:` gives the "
             "square where the robot starts, `base:` gives the base camp's, and `people:` gives "
             "one square for each person. No two people share a square, and none starts on the "
             "robot or the base.\n\n"
             "Each line after `play` is `build TRACTION BAY`, `up`, `down`, `left` or `right`.",
    .stages = stages,
    .fields = fields,
    .rules = rules,
    .plain_tile = 'G',
    .describe = describe,
    .rules_used = rules_used,
    .invent_level = invent_level,
    .invent_line = invent_line,
};
