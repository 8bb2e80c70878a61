/* Pipes a rule at a time, from both sides. Each rule gets a small network of its own. */
#include "games/pipes/view/view.h"

/* Every level lists its elements and its pipes in this order, as far as it has them. */
enum { SPRING, NORTH, CITY, SOUTH };
enum { PIPE_A, PIPE_B, PIPE_C, PIPE_D };
enum { PLUMBER, SABOTEUR };

static const pipes_state *now(const ty_frame *frame) { return pipes_state_of(frame->state); }

/* Whether the person has just done this. */
static bool did(const ty_frame *frame, int verb) {
    const ty_event *event = ty_find_event(frame, PIPES_ACTED, ty_first_seat(frame->people));
    return event && pipes_verb_of(event->amount) == verb;
}

static bool is_at_north(const ty_frame *frame) {
    return now(frame)->players[PLUMBER].place == NORTH;
}
static bool has_punctured(const ty_frame *frame) { return did(frame, PIPES_PUNCTURE); }
static bool has_walked(const ty_frame *frame) { return did(frame, PIPES_MOVE); }
static bool has_repaired(const ty_frame *frame) { return did(frame, PIPES_REPAIR); }
static bool has_a_pump(const ty_frame *frame) { return did(frame, PIPES_TAKE); }
static bool has_inserted(const ty_frame *frame) { return did(frame, PIPES_INSERT); }
static bool has_won(const ty_frame *frame) {
    return frame->state->result == ty_win_for(PIPES_PLUMBERS);
}

static bool water_has_arrived(const ty_frame *frame) {
    return now(frame)->delivered > 0 && ty_find_event(frame, PIPES_TURN_BEGAN, PLUMBER);
}

static bool north_spills(const ty_frame *frame) {
    return now(frame)->elements[NORTH].in == PIPE_A && now(frame)->elements[NORTH].out == PIPE_C;
}

static bool d_joins_city_and_south(const ty_frame *frame) {
    const pipes_pipe *pipe = &pipes_in(now(frame))[PIPE_D];
    return pipes_joins(pipe, CITY) && pipes_joins(pipe, SOUTH);
}

static bool south_delivers(const ty_frame *frame) {
    return now(frame)->elements[SOUTH].in == PIPE_C && now(frame)->elements[SOUTH].out == PIPE_D;
}

static bool is_at_spring(const ty_frame *frame) {
    return now(frame)->players[PLUMBER].place == SPRING;
}

static bool went_round_the_saboteur(const ty_frame *frame) {
    return is_at_spring(frame) && pipes_in(now(frame))[PIPE_A].walker == SABOTEUR;
}

static bool c_joins_north_and_south(const ty_frame *frame) {
    const pipes_pipe *pipe = &pipes_in(now(frame))[PIPE_C];
    return pipes_joins(pipe, NORTH) && pipes_joins(pipe, SOUTH);
}

static bool plumber_slid(const ty_frame *frame) {
    return ty_find_event(frame, PIPES_SLID, PLUMBER);
}
static bool saboteur_stuck(const ty_frame *frame) {
    return ty_find_event(frame, PIPES_GOT_STUCK, SABOTEUR);
}

static bool b_joins_north_and_city(const ty_frame *frame) {
    const pipes_pipe *pipe = &pipes_in(now(frame))[PIPE_B];
    return pipes_joins(pipe, NORTH) && pipes_joins(pipe, CITY);
}

static bool d_joins_city_and_north(const ty_frame *frame) {
    const pipes_pipe *pipe = &pipes_in(now(frame))[PIPE_D];
    return pipes_joins(pipe, CITY) && pipes_joins(pipe, NORTH);
}

/* The first saboteur makes one hole, in the first pipe that is free, and goes home. */
static ty_action make_one_hole(const ty_level *level, const ty_state *state, int seat) {
    const ty_move wishes[] = {PIPES_PUNCTURE, pipes_move(PIPES_MOVE, SPRING, 0),
                              pipes_move(PIPES_MOVE, pipes_place_of(PIPE_A), 0)};
    const bool has_spilled =
        pipes_state_of(state)->spilled > 0 || pipes_in(pipes_state_of(state))[PIPE_A].leaking;
    for (int i = 0; seat == SABOTEUR && i < TY_COUNT(wishes); i++) {
        const bool goes_home = pipes_first_of(wishes[i]) == SPRING && wishes[i] != PIPES_PUNCTURE;
        if (goes_home == has_spilled && !ty_refusal(level, state, seat, (ty_action){{wishes[i]}}))
            return (ty_action){{wishes[i]}};
    }
    return ty_idle_action(level, state, seat);
}

static ty_action step_onto_a(const ty_level *level, const ty_state *state, int seat) {
    const ty_action step = {{pipes_move(PIPES_MOVE, pipes_place_of(PIPE_A), 0)}};
    return seat <= SABOTEUR && !ty_refusal(level, state, seat, step)
               ? step
               : ty_idle_action(level, state, seat);
}

static ty_action step_onto_a_coat(const ty_level *level, const ty_state *state, int seat) {
    const pipes_pipe *pipe = &pipes_in(pipes_state_of(state))[PIPE_A];
    return pipe->greased || pipe->glued ? step_onto_a(level, state, seat)
                                        : ty_idle_action(level, state, seat);
}

#define ONE_LINE                                                                                   \
    "game: pipes\n"                                                                                \
    "pipe_every: 0\n"                                                                              \
    "spring: Spring at 0,2\n"                                                                      \
    "pump: North at 3,0 in a out b\n"                                                              \
    "cistern: City at 6,2\n"                                                                       \
    "pipe: a Spring North\n"                                                                       \
    "pipe: b North City\n"
#define CALM "rounds: 99\nbreak_percent: 0\npump_every: 0\n"
#define AT_HOME "plumbers: City City\nsaboteurs: Spring Spring\n"

static const char FIRST_DAY[] = ONE_LINE CALM AT_HOME "name: First day\nactions: 4\n";
static const char OTHER_SIDE[] = ONE_LINE CALM AT_HOME "name: The other side\n";
static const char WRONG_WAY[] = ONE_LINE CALM
    "name: The wrong way\npipe: c North -\nplumbers: City City\nsaboteurs: North Spring\n";
static const char LEAK[] = ONE_LINE CALM AT_HOME "name: A leak\nactions: 4\n";
static const char IN_THE_WAY[] = ONE_LINE CALM "name: In the way\n"
                                               "actions: 4\n"
                                               "pump: South at 3,4\n"
                                               "pipe: c Spring South\n"
                                               "pipe: d North South\n"
                                               "plumbers: North City\n"
                                               "saboteurs: Spring Spring\n";
static const char BREAKDOWN[] =
    ONE_LINE "name: A breakdown\nrounds: 99\nbreak_percent: 100\npump_every: 0\nplumbers: North "
             "City\nsaboteurs: Spring Spring\n";
static const char SECOND_LINE[] = ONE_LINE CALM AT_HOME "name: A second line\n"
                                                        "actions: 8\n"
                                                        "pump: South at 3,4 in c\n"
                                                        "pipe: c Spring South\n"
                                                        "pipe: d City -\n"
                                                        "pipe: e North South\n";
static const char DEAD_END[] = CALM "game: pipes\n"
                                    "name: A dead end\n"
                                    "actions: 8\n"
                                    "pipe_every: 0\n"
                                    "spring: Spring at 0,2\n"
                                    "pump: North at 3,0 in a out b\n"
                                    "cistern: City at 6,2\n"
                                    "pump: South at 3,4\n"
                                    "pipe: a Spring North\n"
                                    "pipe: b North South\n"
                                    "pipe: c North -\n"
                                    "pipe: d South City\n"
                                    "plumbers: North City\n"
                                    "saboteurs: Spring Spring\n";
static const char NO_ROOM[] = ONE_LINE CALM "name: No room\n"
                                            "actions: 9\n"
                                            "ports: 3\n"
                                            "pump: South at 3,4\n"
                                            "pipe: c Spring South\n"
                                            "pipe: d City -\n"
                                            "pipe: e North South\n"
                                            "plumbers: North City\n"
                                            "saboteurs: Spring Spring\n";
static const char NEW_PUMP[] =
    ONE_LINE AT_HOME "name: A new pump\nrounds: 99\nactions: 3\nbreak_percent: 0\npump_every: 1\n";
static const char GREASE_AND_GLUE[] = ONE_LINE CALM "name: Grease and glue\n"
                                                    "extended: on\n"
                                                    "actions: 3\n"
                                                    "plumbers: North City\n"
                                                    "saboteurs: Spring Spring\n";
static const char SHORT_GAME[] =
    ONE_LINE "name: A short game\nrounds: 3\nactions: 4\nbreak_percent: 0\npump_every: "
             "0\nplumbers: North City\nsaboteurs: Spring Spring\n";

static const ty_lesson LESSONS[] = {
    {"You are the plumber in the ring. Walk to the pump North{touch:: tap it, then Confirm}{keys:: "
     "pick each step with {up} and {down}, and press {a}}{mouse:. Or click the pump}.",
     is_at_north},
    {"Water moves after every turn. End your turn, and watch: the plumbers score each unit that "
     "reaches the City.",
     water_has_arrived},
    {"Now be a saboteur. Walk onto the pipe a, and puncture it.", has_punctured,
     .level = OTHER_SIDE, .seat = SABOTEUR},
    {"Saboteurs score each unit that spills. Nobody may stay on a pipe for a second turn, so walk "
     "off it.",
     has_walked},
    {"Anyone may turn a pump. Send North's water out by the loose pipe c{touch:: tap the pump, "
     "then the cross on c}{mouse:: click the cross on c}.",
     north_spills, .level = WRONG_WAY, .seat = SABOTEUR},
    {"You are a plumber again. End your turn and see what the saboteur does. Then walk onto the "
     "leak and repair it.",
     has_repaired, .level = LEAK, .other_move = make_one_hole},
    {"End your turn, and a saboteur steps onto a. A pipe holds only one person, so find another "
     "way to the Spring.",
     went_round_the_saboteur, is_at_spring, IN_THE_WAY, .other_move = step_onto_a},
    {"Pumps break down now and then, and stop the water. End your turn. This one will break: "
     "repair it.",
     has_repaired, .level = BREAKDOWN},
    {"Cisterns make new pipes. Carry the loose end of d to the pump South, and attach it{touch:: "
     "drag it there}{mouse:: drag it there}.",
     d_joins_city_and_south, .level = SECOND_LINE},
    {"A pump fills only its output, and bars close its other pipes. Turn South, so that water "
     "comes in by c and goes out by d.",
     south_delivers},
    {"You may not cut the network in two, so b can't be moved yet. First give South a second link: "
     "attach the loose end of c there.",
     c_joins_north_and_south, .level = DEAD_END},
    {"Now b may be detached. Move its end from South to the City.", b_joins_north_and_city},
    {"North has room for only three pipes. Move the end of e from there to the City, and then "
     "attach the loose end of d to North.",
     d_joins_city_and_north, .level = NO_ROOM},
    {"Cisterns also make pumps. End your turn, and then take the City's new one.", has_a_pump,
     .level = NEW_PUMP},
    {"Walk onto a pipe and insert your pump. It cuts the pipe in two, and more pipes can join it "
     "there.",
     has_inserted},
    {"Some levels add grease and glue. Walk onto a, grease it and walk off. The plumber will slide "
     "to a random end.",
     plumber_slid, .level = GREASE_AND_GLUE, .seat = SABOTEUR, .other_move = step_onto_a_coat},
    {"Now be the plumber, and glue a in the same way. The saboteur will be stuck there for a "
     "while.",
     saboteur_stuck, .level = GREASE_AND_GLUE, .other_move = step_onto_a_coat},
    {"After the last round, the higher score wins. This game has three rounds: end your turn, mend "
     "the leak, and win.",
     has_won, .level = SHORT_GAME, .other_move = make_one_hole},
    {0}};

const ty_tutorial ty_pipes_tutorial = {FIRST_DAY, LESSONS};
