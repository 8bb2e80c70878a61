/* Capture the Flag a rule at a time. Each rule gets a field of its own, on which it can be tried
 * again and again. */
#include "games/ctf/view/view.h"

/* The second seat is the enemy's, or in the one lesson with two a side, a team-mate's. */
enum { YOU, OTHER };
enum { MOST_SQUARES = 11 * 5, TICKS_A_SLOW_STEP = 3 };

static const ctf_player *player_in(const ty_state *state, int seat) {
    return &ctf_state_of(state)->players[seat];
}

static bool has_left_base(const ty_frame *frame) {
    return ty_grid_tile(&frame->level->map, player_in(frame->state, YOU)->at) == CTF_GROUND;
}

static bool gun_is_charged(const ty_frame *frame) {
    return player_in(frame->state, YOU)->gun >= frame->level->options[CTF_GUN_CHARGE];
}

static bool has_eaten(const ty_frame *frame) { return ty_find_event(frame, CTF_ATE, YOU); }
static bool other_is_down(const ty_frame *frame) { return ty_find_event(frame, CTF_DIED, OTHER); }
static bool has_returned(const ty_frame *frame) { return ty_find_event(frame, CTF_RESPAWNED, YOU); }
static bool is_hurt(const ty_frame *frame) { return ty_find_event(frame, CTF_HURT, YOU); }
static bool mine_went_off(const ty_frame *frame) { return ty_find_event(frame, CTF_BLAST, -1); }
static bool mine_was_wasted(const ty_frame *frame) {
    return mine_went_off(frame) && player_in(frame->state, YOU)->lives > 0;
}
static bool cleared_a_mine(const ty_frame *frame) {
    return mine_went_off(frame) && !is_hurt(frame);
}
static bool mine_hurt_other(const ty_frame *frame) {
    return mine_went_off(frame) && ty_find_event(frame, CTF_HURT, OTHER);
}
static bool has_the_flag(const ty_frame *frame) {
    return ty_find_event(frame, CTF_FLAG_TAKEN, YOU);
}
static bool has_won(const ty_frame *frame) { return frame->state->result == ty_win_for(CTF_RED); }

static bool tried_blues_base(const ty_frame *frame) {
    const int way = frame->refused.slots[CTF_WALK] - CTF_FIRST_WALK;
    return way >= 0 && ty_grid_tile(&frame->level->map, ty_beside(player_in(frame->before, YOU)->at,
                                                                  way)) == ctf_base_of(CTF_BLUE);
}

static bool tried_own_flag(const ty_frame *frame) {
    return frame->refused.slots[CTF_FLAG] == CTF_TAKE &&
           ty_same(player_in(frame->before, YOU)->at,
                   ctf_state_of(frame->before)->flags[CTF_RED].at);
}

static bool stopped_the_carrier(const ty_frame *frame) {
    return other_is_down(frame) && ctf_state_of(frame->before)->flags[CTF_RED].carrier == OTHER;
}

static ty_action walk_towards(const ty_level *level, const ty_state *state, ty_point goal) {
    int32_t steps[MOST_SQUARES], queue[MOST_SQUARES];
    ty_grid_flood(&level->map, ".rb", goal, steps, queue);
    const int direction = ty_grid_downhill(&level->map, steps, player_in(state, OTHER)->at);
    return (ty_action){.slots[CTF_WALK] = direction < 0 ? CTF_WAIT : CTF_FIRST_WALK + direction};
}

static ty_action blunder_onto_a_mine(const ty_level *level, const ty_state *state, int seat) {
    for (int i = 0; seat == OTHER && i < ty_grid_area(&level->map); i++)
        if (ctf_state_of(state)->squares[i].has_mine)
            return walk_towards(level, state, ty_grid_point(&level->map, i));
    return (ty_action){{0}};
}

/* The thief fetches the flag at once, but strolls home only when the person has set out. */
static ty_action steal_the_flag(const ty_level *level, const ty_state *state, int seat) {
    const ctf_flag *flag = &ctf_state_of(state)->flags[CTF_RED];
    const ty_move flag_move = ty_ctf_flag_move(ctf_level_of(level), ctf_state_of(state), seat);
    const bool is_chased = ty_grid_tile(&level->map, player_in(state, YOU)->at) == CTF_GROUND;
    if (flag_move != CTF_WAIT)
        return (ty_action){.slots[CTF_FLAG] = flag_move};
    if (flag->carrier != seat)
        return walk_towards(level, state, flag->at);
    if (is_chased && state->step % TICKS_A_SLOW_STEP == 0)
        return walk_towards(level, state, ctf_level_of(level)->spawns[seat]);
    return (ty_action){{0}};
}

#define NO_FOOD "game: ctf\nmax_ticks: 6000\nfood_min: 0\nfood_max: 0\n"
#define UNHURRIED NO_FOOD "respawn: 8\n"
#define WALL_WITH_A_GAP                                                                            \
    "red_spawns: 0,2\n"                                                                            \
    "blue_spawns: 10,2\n"                                                                          \
    "red_flag: 2,0\n"                                                                              \
    "blue_flag: 8,4\n"                                                                             \
    "map:\n"                                                                                       \
    ".....#.....\n"                                                                                \
    "rr...#...bb\n"                                                                                \
    "rr.......bb\n"                                                                                \
    "rr...#...bb\n"                                                                                \
    ".....#.....\n"

static const char PICNIC[] = UNHURRIED "name: First steps\n"
                                       "food: 6,3\n" WALL_WITH_A_GAP;

static const char TARGET[] = UNHURRIED "name: Target practice\n"
                                       "red_spawns: 0,1\n"
                                       "blue_spawns: 4,1\n"
                                       "red_flag: 1,0\n"
                                       "blue_flag: 5,2\n"
                                       "map:\n"
                                       ".......\n"
                                       "r...b..\n"
                                       ".......\n";

static const char MINEFIELD[] = UNHURRIED "name: A mine in the gap\n"
                                          "mines: 5,2\n" WALL_WITH_A_GAP;

static const char AMBUSH[] = UNHURRIED "name: An ambush\n"
                                       "red_spawns: 0,1\n"
                                       "blue_spawns: 8,1\n"
                                       "red_flag: 1,0\n"
                                       "blue_flag: 7,2\n"
                                       "map:\n"
                                       ".........\n"
                                       "r.......b\n"
                                       ".........\n";

static const char FRIENDS[] = UNHURRIED "name: Friendly fire\n"
                                        "red_spawns: 0,2 0,0\n"
                                        "blue_spawns: 8,0 8,2\n"
                                        "red_flag: 1,1\n"
                                        "blue_flag: 7,1\n"
                                        "map:\n"
                                        "r.......b\n"
                                        ".........\n"
                                        "r.......b\n";

static const char THEFT[] = NO_FOOD "name: Stop, thief\n"
                                    "respawn: 200\n"
                                    "red_spawns: 0,2\n"
                                    "blue_spawns: 10,2\n"
                                    "red_flag: 4,2\n"
                                    "blue_flag: 8,4\n"
                                    "map:\n"
                                    "...........\n"
                                    "rr.......bb\n"
                                    "rr.......bb\n"
                                    "rr.......bb\n"
                                    "...........\n";

static const char RAID[] = UNHURRIED "name: First raid\n" WALL_WITH_A_GAP;

static const ty_lesson LESSONS[] = {
    {"You are red. Leave your base{keys: with {up}, {down}, {left} and {right}}{touch: by holding "
     "the stick with your left thumb}.",
     has_left_base},
    {"Walk onto the apple. Food gives you one more life, and grows all through a real game.",
     has_eaten},
    {"The blue squares are the enemy's base. Walk up to it, and try to step in.", tried_blues_base},
    {"Nobody can enter the enemy's base, but shots can. Weapons start empty. Charge your gun with "
     "{keys:{d}}{touch:\"Charge gun\"}.",
     gun_is_charged, .level = TARGET, .unassisted = true},
    {"Get blue inside your outline and shoot with {a}. Each shot takes one of his two lives, and "
     "needs a new charge with {keys:{d}}{touch:\"Charge gun\"}.",
     other_is_down},
    {"From now on your weapons charge by themselves. Step on the mine: it takes two lives, but you "
     "come back at your base.",
     has_returned, mine_was_wasted, MINEFIELD},
    {"A blast also takes a life on the four squares beside it. Stop two squares from the mine, and "
     "shoot it with {a}.",
     cleared_a_mine, is_hurt, MINEFIELD},
    {"Lay a mine outside your base with {keys:{b}}{touch:\"Lay mine\"}, and walk away. Blue will "
     "come to look at it.",
     mine_hurt_other, .level = AMBUSH, .other_move = blunder_onto_a_mine},
    {"Shots and mines hurt your own side too. Lay another mine and walk away, and see what it does "
     "to your team-mate.",
     mine_hurt_other, .level = FRIENDS, .other_move = blunder_onto_a_mine},
    {"Blue is stealing your flag. Run after him and shoot{touch: with your other thumb} until he "
     "drops it. If he gets it home, you lose.",
     stopped_the_carrier, .level = THEFT, .other_move = steal_the_flag},
    {"Stand on your flag, and try to pick it up with {keys:{c}}{touch:\"Take flag\"}.",
     tried_own_flag},
    {"Your own flag stays where it falls. Only blue's can be taken: stand on it, and take it with "
     "{keys:{c}}{touch:\"Take flag\"}.",
     has_the_flag, .level = RAID},
    {"Carry it to your base, and drop it there with {keys:{c}}{touch:\"Drop flag\"}. One capture "
     "wins the game.",
     has_won},
    {0}};

const ty_tutorial ty_ctf_tutorial = {PICNIC, LESSONS};
