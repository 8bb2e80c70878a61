/* Pipes' rules as a student reads them, and which of them a line needs. */
#include "games/pipes/tools/exercise.h"

#include "games/pipes/pipes.h"

enum rule {
    TURNS,
    ROUNDS,
    STEPS,
    MOVES,
    ONE_ON_A_PIPE,
    WATER_WAITS,
    WATER_FLOWS,
    PUMPS_IN_ORDER,
    DIRECTS,
    SPILLS,
    BROKEN,
    PUNCTURES,
    REPAIRS,
    BREAKS,
    DETACHES,
    KEEPS_CONNECTED,
    GRABS,
    ATTACHES,
    DROPS,
    HELD_PIPE,
    MUST_LEAVE,
    NO_RETURN,
    MAY_CAMP,
    MAKES_PIPE,
    NAMES,
    MAKES_PUMP,
    TAKES,
    INSERTS,
    HALVES,
    NEW_PUMP,
    RESULT
};

const ty_exercise_rule ty_pipes_exercise_rules[] = {
    [TURNS] = {TURNS_STAGE, "turn",
               "Seats take turns, the teams alternating: `plumber1`, `saboteur1`, `plumber2`, "
               "`saboteur2` and so on, less any seats that a smaller team lacks. `end` ends the "
               "turn."},
    [ROUNDS] =
        {TURNS_STAGE, "round",
         "The first round is number 1. When every seat has had a turn, the next round begins."},
    [STEPS] = {WALK_STAGE, "turn",
               "Each legal action is one step, and a turn ends by itself after `actions` steps."},
    [MOVES] = {WALK_STAGE, "on",
               "`move NAME` goes from an element onto a pipe that is attached to it, or from a "
               "pipe onto the element at one of its ends. Any other move is illegal."},
    [ONE_ON_A_PIPE] = {WALK_STAGE, "on",
                       "A move onto a pipe that someone stands on is illegal. An element has room "
                       "for any number of players."},
    [WATER_WAITS] = {WATER_STAGE, "water delivered spilled",
                     "The water moves once at the end of every turn, and at no other time."},
    [WATER_FLOWS] = {WATER_STAGE, "water delivered",
                     "It moves in four steps, each finished everywhere before the next. First, "
                     "every pipe that is attached to a cistern empties into it, and that water is "
                     "delivered. Second, each pump draws from its input what fits in its tank, "
                     "even if it has no output. Third, each pump moves from its tank what fits in "
                     "its output. Fourth, each spring fills all of its pipes to their capacity."},
    [PUMPS_IN_ORDER] =
        {WATER_STAGE, "water",
         "Where two pumps share a pipe, the one that the level lists first goes first."},
    [DIRECTS] = {WATER_STAGE, "in out",
                 "`direct IN OUT` sets the input and the output of the pump that the player stands "
                 "on. Anyone may do it, but they must be two different pipes, both attached to "
                 "that pump. The pump's other pipes are closed."},
    [SPILLS] = {LEAKS_STAGE, "water spilled delivered",
                "Before those four steps, every pipe that leaks or has a free end loses all of its "
                "water, and that is spilled. Pumps and springs still fill such a pipe."},
    [BROKEN] = {LEAKS_STAGE, "water in out",
                "A broken pump draws nothing, pumps nothing and keeps its water. It can still be "
                "directed."},
    [PUNCTURES] = {LEAKS_STAGE, "leaking",
                   "`puncture` makes a pipe leak. It is legal only for a saboteur who stands on a "
                   "pipe that isn't leaking."},
    [REPAIRS] = {LEAKS_STAGE, "leaking broken",
                 "`repair` mends what the player stands on. It is legal only for a plumber on a "
                 "leaking pipe or a broken pump."},
    [BREAKS] = {LEAKS_STAGE, "broken turn",
                "The line `break PUMP` breaks that pump. It is nobody's action, so it is no step, "
                "and no water moves. Pumps never break in any other way."},
    [DETACHES] = {ENDS_STAGE, "end ends in out",
                  "`detach PIPE` is for a plumber who holds no end, on an element that the pipe is "
                  "attached to, and only if its other end is attached too. The end at this element "
                  "becomes free and is in their hand, even if someone stands on the pipe. The pipe "
                  "stops being this pump's input or output. The other end keeps its place, first "
                  "or second."},
    [KEEPS_CONNECTED] = {ENDS_STAGE, "end ends",
                         "With `keep_connected: on`, `detach` is illegal unless some other route "
                         "joins the pipe's two elements. A route may use any pipes that have both "
                         "ends attached, leaking or not, and any elements. With `off`, the network "
                         "may be cut."},
    [GRABS] = {ENDS_STAGE, "end",
               "`grab PIPE` takes a pipe's loose end in hand. It is for a plumber who holds no "
               "end, on the element where the pipe's other end is attached. An end that someone "
               "holds is not loose."},
    [ATTACHES] = {ENDS_STAGE, "end ends in out",
                  "`attach` fixes the end in hand, first or second, to the element that the "
                  "plumber stands on. That must hold fewer pipes than its `ports`, counting those "
                  "with a free end, and must not be the element at the pipe's other end. A pump's "
                  "input and output stay as they were."},
    [DROPS] = {ENDS_STAGE, "end",
               "`drop` is legal anywhere for a plumber who holds an end. The end then lies loose."},
    [HELD_PIPE] = {ENDS_STAGE, "on",
                   "Nobody may move onto the pipe whose end they hold. Others may."},
    [MUST_LEAVE] =
        {CAMPING_STAGE, "turn on end leaking",
         "With `no_camping: on`, whoever begins a turn on a pipe must end it elsewhere. "
         "While they are still on it, `end` is illegal, and the turn's last step must be "
         "a `move`, or the `insert` of a later stage."},
    [NO_RETURN] =
        {CAMPING_STAGE, "on",
         "Once they have left that pipe, moving back onto it in the same turn is illegal."},
    [MAY_CAMP] = {CAMPING_STAGE, "turn on",
                  "With `no_camping: off`, neither of those rules holds."},
    [MAKES_PIPE] = {SUPPLIES_STAGE, "ends water leaking",
                    "When a round whose number is a multiple of `pipe_every` is over and the water "
                    "has moved, the cisterns make pipes, in the order that the level lists them; 0 "
                    "means never. A cistern makes one if it has a free port and none of its pipes "
                    "has a free end, loose or in hand. The pipe is empty and has the level's "
                    "`capacity`. Its first end is on the cistern, and its second is loose."},
    [NAMES] =
        {SUPPLIES_STAGE, "",
         "A new pipe is named `pipe1`, `pipe2` and so on, with the lowest number that makes a "
         "name which no pipe and no element has."},
    [MAKES_PUMP] = {SUPPLIES_STAGE, "pumps",
                    "Cisterns start with no pump in stock. When a round whose number is a multiple "
                    "of `pump_every` is over, each one that has none makes one; 0 means never."},
    [TAKES] = {SUPPLIES_STAGE, "pump pumps",
               "`take` picks up the pump from a cistern's stock. It is for a plumber who stands on "
               "that cistern and holds no pump. One can hold a pump and an end together."},
    [INSERTS] =
        {INSERT_STAGE, "on pump",
         "`insert` is for a plumber who holds a pump, on a pipe with both ends attached. It "
         "cuts the pipe in half and puts the pump between the halves. The plumber then "
         "stands on the pump."},
    [HALVES] =
        {INSERT_STAGE, "ends water leaking",
         "The half at the pipe's first end is still the same pipe, with its name, its water "
         "and any leak, and its second end is now the new pump. The other half is a new "
         "pipe, named as a cistern's would be: whole, empty, and of the same capacity as the "
         "old one. It runs from the new pump to the old second end, and takes the old pipe's "
         "place as that element's input or output."},
    [NEW_PUMP] = {INSERT_STAGE, "in out broken",
                  "The new pump is named `pump1`, `pump2` and so on, by the same rule as pipes. It "
                  "is empty, has the level's `ports` and `tank`, and comes after all other pumps "
                  "when the water moves. Its input is the first half and its output the second, "
                  "unless only the second end fed the pipe; then it is the other way round. An "
                  "element feeds a pipe if it is a spring, or a pump with that pipe as its output, "
                  "even a broken one."},
    [RESULT] = {RESULT_STAGE, "result turn round pumps ends",
                "The game is over when the water has moved after the last turn of round `rounds`. "
                "The round's number then stays as it is, and the cisterns make nothing. The "
                "plumbers win if more was delivered than spilled, the saboteurs if less, and "
                "otherwise it is a draw."},
    {0},
};

static const enum rule rule_of_verb[PIPES_VERBS] = {
    [PIPES_END] = TURNS,          [PIPES_MOVE] = MOVES,      [PIPES_DIRECT] = DIRECTS,
    [PIPES_PUNCTURE] = PUNCTURES, [PIPES_REPAIR] = REPAIRS,  [PIPES_DETACH] = DETACHES,
    [PIPES_GRAB] = GRABS,         [PIPES_ATTACH] = ATTACHES, [PIPES_DROP] = DROPS,
    [PIPES_TAKE] = TAKES,         [PIPES_INSERT] = INSERTS};

static ty_rule_set camping_rules(const ty_exercise_step *step, ty_move move) {
    const pipes_state *state = pipes_state_of(step->before);
    const int place = state->players[state->seat].place, verb = pipes_verb_of(move);
    if (!step->level->options[PIPES_NO_CAMPING])
        return ty_rule_if(step->stage >= CAMPING_STAGE && pipes_is_pipe(place) && verb == PIPES_END,
                          MAY_CAMP);
    if (state->must_leave == PIPES_NONE)
        return 0;
    const int camp = pipes_place_of(state->must_leave);
    const bool would_stay = verb == PIPES_END || (state->actions_left == 1 && verb != PIPES_MOVE &&
                                                  verb != PIPES_INSERT);
    return ty_rule_if(place == camp && would_stay, MUST_LEAVE) |
           ty_rule_if(place != camp && verb == PIPES_MOVE && pipes_first_of(move) == camp,
                      NO_RETURN);
}

static ty_rule_set action_rules(const ty_exercise_step *step, ty_move move) {
    const pipes_state *state = pipes_state_of(step->before);
    const pipes_player *player = &state->players[state->seat];
    const int verb = pipes_verb_of(move), first = pipes_first_of(move);
    const bool is_legal = step->played->count > 0;
    ty_rule_set used = ty_rule_if(true, rule_of_verb[verb]) |
                       ty_rule_if(is_legal && verb != PIPES_END, STEPS) |
                       ty_rule_if(is_legal && verb == PIPES_INSERT, HALVES) |
                       ty_rule_if(is_legal && verb == PIPES_INSERT, NEW_PUMP);
    if (verb == PIPES_MOVE && pipes_is_pipe(first)) {
        const pipes_pipe *pipe = &pipes_in(state)[pipes_pipe_at(first)];
        const bool is_beside = pipes_joins(pipe, player->place);
        used |= ty_rule_if(is_beside && pipe->walker != PIPES_NONE, ONE_ON_A_PIPE) |
                ty_rule_if(is_beside && pipe->holder != PIPES_NONE, HELD_PIPE) |
                ty_rule_if(pipes_pipe_at(first) >= pipes_level_of(step->level)->pipe_count &&
                               step->stage < SUPPLIES_STAGE,
                           NAMES);
    } else if (verb == PIPES_DETACH && !is_legal) {
        const pipes_pipe *pipe = &pipes_in(state)[first];
        used |= ty_rule_if(step->level->seats[state->seat].team == PIPES_PLUMBERS &&
                               player->end == PIPES_NONE && pipes_joins(pipe, player->place) &&
                               !pipes_has_free_end(pipe),
                           KEEPS_CONNECTED);
    }
    return used;
}

static ty_rule_set water_rules(const ty_exercise_step *step) {
    const pipes_state *state = pipes_state_of(step->after);
    bool is_shared = false, is_broken = false;
    for (int i = 0; i < state->element_count; i++) {
        const pipes_element *pump = &state->elements[i];
        is_broken |= pump->broken;
        for (const pipes_element *other = state->elements; other < pump; other++)
            is_shared |= (pump->in != PIPES_NONE && pump->in == other->in) ||
                         (pump->out != PIPES_NONE && pump->out == other->out);
    }
    const bool makes_pipe = ty_step_reported(step, PIPES_PIPE_MADE);
    return ty_rule_if(true, WATER_FLOWS) | ty_rule_if(is_shared, PUMPS_IN_ORDER) |
           ty_rule_if(ty_step_reported(step, PIPES_SPILLED), SPILLS) |
           ty_rule_if(is_broken, BROKEN) | ty_rule_if(makes_pipe, MAKES_PIPE) |
           ty_rule_if(makes_pipe, NAMES);
}

ty_rule_set ty_pipes_rules_used(const ty_exercise_step *step) {
    if (!step->asked)
        return ty_rule_if(true, BREAKS);
    const pipes_state *before = pipes_state_of(step->before), *after = pipes_state_of(step->after);
    const ty_move move = step->asked->orders[0].action.slots[0];
    const bool ends_game = step->after->result != TY_PLAYING;
    const bool ends_turn = ends_game || after->seat != before->seat;
    const bool ends_round = after->round > before->round;
    const bool supplies = ends_round && step->stage >= SUPPLIES_STAGE;
    ty_rule_set used = action_rules(step, move) | camping_rules(step, move) |
                       ty_rule_if(ends_turn, TURNS) | ty_rule_if(ends_round, ROUNDS) |
                       ty_rule_if(supplies, MAKES_PUMP) | ty_rule_if(ends_game, RESULT);
    if (step->stage >= WATER_STAGE && step->played->count > 0)
        used |= ends_turn ? water_rules(step) : ty_rule_if(true, WATER_WAITS);
    return used;
}
