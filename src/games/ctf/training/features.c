/* What a policy sees of Capture the Flag: how the teams stand, the five squares that a player can
 * be on next, and the nearest players and mines.
 *
 * Directions are turned and mirrored so that the nearest enemy, or else the goal, lies to the right
 * and a little below. The network then has to learn each fight once, and not eight times. */
#include "games/ctf/training/features.h"

enum { ENEMIES_SHOWN = 3, FRIENDS_SHOWN = 2, MINES_SHOWN = 2, WAYS = TY_DIRECTIONS + 1 };
enum { TEAM_FEATURES = 8, RULE_FEATURES = 9, SELF_FEATURES = 18, SQUARE_FEATURES = 15 };
enum { PLAYER_FEATURES = 18, MINE_FEATURES = 5 };

/* The weapon's picks come first, and then one for each way to walk. */
enum {
    PICK_WAIT,
    PICK_LAY_MINE,
    FIRST_ENEMY_PICK,
    FIRST_MINE_PICK = FIRST_ENEMY_PICK + ENEMIES_SHOWN,
    FIRST_WALK_PICK = FIRST_MINE_PICK + MINES_SHOWN
};

_Static_assert(FIRST_WALK_PICK + WAYS == CTF_POLICY_PICKS, "the header counts the picks");

enum { STEPS_UNIT = 16, TICKS_UNIT = 20, NEAR = 4, CONTACT = 6, LONGEST_TRACED_SHOT = 12 };

/* One seat's point of view. */
typedef struct viewpoint {
    const ctf_position *position;
    const ctf_level *level;
    const ctf_state *state;
    int seat, team, range;
    ty_point at;
    bool heads_home;
    ty_point flags[CTF_TEAMS];           /* one's own, and then the enemy's */
    int others[CTF_TEAMS][CTF_MAX_TEAM]; /* the living friends, then enemies, nearest first */
    int counts[CTF_TEAMS];
    bool has_food;
    ty_point food;
    ty_point sign; /* -1 along an axis that is mirrored */
    bool swaps_axes;
} viewpoint;

enum { OURS, THEIRS };

static ty_point place_of(const viewpoint *view, int seat) { return view->state->players[seat].at; }

static int steps_for(const viewpoint *view, int seat, ty_point to) {
    return ctf_steps(view->position->distances, ctf_team_of(view->level, seat),
                     place_of(view, seat), to);
}

static int my_steps(const viewpoint *view, ty_point from, ty_point to) {
    return ctf_steps(view->position->distances, view->team, from, to);
}

static int steps_home(const viewpoint *view, ty_point from) {
    return ctf_steps_home(view->position->distances, view->team, from);
}

static int steps_to_goal(const viewpoint *view, ty_point from) {
    return view->heads_home ? steps_home(view, from) : my_steps(view, from, view->flags[THEIRS]);
}

static int mines_beside(const viewpoint *view, ty_point at) {
    int count = 0;
    for (int direction = 0; direction < TY_DIRECTIONS; direction++)
        count += ctf_has_mine(view->position, ty_beside(at, direction));
    return count;
}

/* How many more steps apart two squares are than a shot can go: 0 if it reaches. */
static int out_of_range(const viewpoint *view, ty_point from, ty_point to) {
    const int gap = ty_distance(from, to);
    if (gap > view->range)
        return gap - view->range;
    return view->level->base.options[CTF_WALLS_BLOCK_SHOTS] &&
           (gap > LONGEST_TRACED_SHOT || !ty_ctf_in_range(view->level, from, to));
}

static void list_others(viewpoint *view) {
    for (int other = 0; other < view->level->base.seat_count; other++) {
        if (other == view->seat || !ctf_alive(view->state, other))
            continue;
        const int side = ctf_team_of(view->level, other) != view->team;
        const int gap = ty_distance(view->at, place_of(view, other));
        int *list = view->others[side], i = view->counts[side]++;
        for (; i > 0 && ty_distance(view->at, place_of(view, list[i - 1])) > gap; i--)
            list[i] = list[i - 1];
        list[i] = other;
    }
}

static void find_food(viewpoint *view) {
    int least = CTF_NO_ROUTE;
    for (int i = 0; i < view->position->food_count; i++) {
        const ty_point food = view->position->food[i];
        const int steps = my_steps(view, view->at, food);
        if (steps < least && ctf_contents(view->position, food).has_food) {
            view->has_food = true;
            view->food = food;
            least = steps;
        }
    }
}

static void choose_directions(viewpoint *view) {
    ty_point anchor = view->heads_home ? view->level->spawns[view->seat] : view->flags[THEIRS];
    if (view->counts[THEIRS] > 0) {
        const ty_point enemy = place_of(view, view->others[THEIRS][0]);
        anchor = ty_distance(view->at, enemy) <= view->range + CONTACT ? enemy : anchor;
    }
    view->sign = ty_at(anchor.x < view->at.x ? -1 : 1, anchor.y < view->at.y ? -1 : 1);
    view->swaps_axes = abs(anchor.y - view->at.y) > abs(anchor.x - view->at.x);
}

/* The direction on the map that the policy knows as `seen`. */
static int real_direction(const viewpoint *view, int seen) {
    const bool is_across = (seen >= TY_LEFT) != view->swaps_axes;
    const bool is_forward = seen == TY_DOWN || seen == TY_RIGHT;
    if (is_across)
        return is_forward == (view->sign.x > 0) ? TY_RIGHT : TY_LEFT;
    return is_forward == (view->sign.y > 0) ? TY_DOWN : TY_UP;
}

static void add_offset(const viewpoint *view, ty_point to, ty_situation *out) {
    const int x = ty_clamp((to.x - view->at.x) * view->sign.x, -2 * NEAR, 2 * NEAR);
    const int y = ty_clamp((to.y - view->at.y) * view->sign.y, -2 * NEAR, 2 * NEAR);
    ty_add_ratio(out, view->swaps_axes ? y : x, NEAR);
    ty_add_ratio(out, view->swaps_axes ? x : y, NEAR);
}

/* Returns the ticks in which the team could win, if nobody stopped it. */
static int add_team(const viewpoint *view, int team, ty_situation *out) {
    const ctf_flag *flags = view->state->flags;
    ctf_distances *distances = view->position->distances;
    int living = 0, lives = 0, absence = 0, next_back = 0;
    int to_raid = CTF_NO_ROUTE, to_guard = CTF_NO_ROUTE;
    for (int seat = ctf_first_seat(view->level, team); seat < ctf_end_seat(view->level, team);
         seat++) {
        const ctf_player *player = &view->state->players[seat];
        const ty_point from = player->lives > 0 ? player->at : view->level->spawns[seat];
        const int wait = player->lives > 0 ? 0 : player->respawn_in;
        living += player->lives > 0;
        lives += ty_min(player->lives, TICKS_UNIT);
        absence += wait;
        next_back = wait > 0 && (next_back == 0 || wait < next_back) ? wait : next_back;
        to_raid = ty_min(to_raid, wait + ctf_steps(distances, team, from, flags[!team].at));
        to_guard = ty_min(to_guard, wait + ctf_steps(distances, team, from, flags[team].at));
    }
    const int to_carry = ctf_steps_home(distances, team, flags[!team].at);
    ty_add_ratio(out, living, 2);
    ty_add_ratio(out, lives, 6);
    ty_add_ratio(out, absence, 2 * TICKS_UNIT);
    ty_add_ratio(out, next_back, TICKS_UNIT);
    ty_add_fact(out, flags[!team].carrier != CTF_NOBODY);
    ty_add_ratio(out, to_raid, STEPS_UNIT);
    ty_add_ratio(out, to_guard, STEPS_UNIT);
    ty_add_ratio(out, to_carry, STEPS_UNIT);
    return to_raid + to_carry;
}

static void add_teams_and_rules(const viewpoint *view, ty_situation *out) {
    enum { LATE = 64 };
    const int *options = view->level->base.options;
    const int ours = add_team(view, view->team, out), theirs = add_team(view, !view->team, out);
    ty_add_ratio(out, ty_clamp(theirs - ours, -2 * NEAR, 2 * NEAR), NEAR);
    ty_add_ratio(out, view->range - 2, 2);
    ty_add_fact(out, options[CTF_GUN_CHARGE] > 1);
    ty_add_fact(out, options[CTF_WALLS_BLOCK_SHOTS]);
    ty_add_fact(out, options[CTF_CHAIN_MINES]);
    ty_add_ratio(out, options[CTF_LIVES] - 2, 2);
    ty_add_ratio(out, view->level->team_size - 3, 2);
    ty_add_ratio(out, options[CTF_RESPAWN] - TICKS_UNIT, TICKS_UNIT);
    ty_add_ratio(out, ty_max(0, LATE - options[CTF_MAX_TICKS] + view->state->base.step), LATE);
}

/* Adds seven features. */
static void add_condition(const viewpoint *view, int seat, ty_situation *out) {
    const int *options = view->level->base.options;
    const ctf_player *player = &view->state->players[seat];
    ty_add_fact(out, player->lives == 1);
    ty_add_fact(out, player->lives >= 3);
    ty_add_ratio(out, player->lives, 3);
    ty_add_fact(out, player->gun >= options[CTF_GUN_CHARGE]);
    ty_add_fact(out, player->mine >= options[CTF_MINE_CHARGE]);
    ty_add_fact(out, ctf_carries(view->level, view->state, seat));
    ty_add_fact(out, ctf_has_mine(view->position, player->at));
}

/* How many steps sooner than the others of a side this player could get to a square. */
static void add_head_start(const viewpoint *view, int side, ty_point to, ty_situation *out) {
    const int mine = my_steps(view, view->at, to);
    int head_start = NEAR;
    for (int i = 0; i < view->counts[side]; i++)
        head_start = ty_min(head_start, steps_for(view, view->others[side][i], to) - mine);
    ty_add_ratio(out, ty_max(head_start, -NEAR), NEAR);
}

static void add_self(const viewpoint *view, ty_situation *out) {
    add_condition(view, view->seat, out);
    ty_add_fact(out, view->heads_home);
    ty_add_ratio(out, steps_home(view, view->at), STEPS_UNIT);
    for (int side = OURS; side <= THEIRS; side++) {
        ty_add_ratio(out, my_steps(view, view->at, view->flags[side]), STEPS_UNIT);
        add_head_start(view, OURS, view->flags[side], out);
        add_head_start(view, THEIRS, view->flags[side], out);
    }
    if (!view->has_food) {
        ty_add_blanks(out, 3);
        return;
    }
    ty_add_ratio(out, ty_max(1, STEPS_UNIT - my_steps(view, view->at, view->food)), STEPS_UNIT / 2);
    add_head_start(view, OURS, view->food, out);
    add_head_start(view, THEIRS, view->food, out);
}

static void add_nearer(const viewpoint *view, ty_point to, ty_point target, ty_situation *out) {
    const int gain = my_steps(view, view->at, target) - my_steps(view, to, target);
    ty_add_ratio(out, ty_clamp(gain, -1, 1), 1);
}

static void add_square(const viewpoint *view, ty_point to, ty_situation *out) {
    enum { RINGS = 3, SUPPORT = 2 };
    const ctf_square square = ctf_contents(view->position, to);
    const int occupant = ctf_occupant(square);
    const bool is_taken = occupant != CTF_NOBODY && occupant != view->seat;
    ty_add_fact(out, true);
    ty_add_ratio(out, ty_clamp(steps_to_goal(view, view->at) - steps_to_goal(view, to), -1, 1), 1);
    ty_add_ratio(out, ty_clamp(steps_home(view, view->at) - steps_home(view, to), -1, 1), 1);
    add_nearer(view, to, view->flags[OURS], out);
    add_nearer(view, to, view->level->spawns[ctf_first_seat(view->level, !view->team)], out);
    if (view->has_food)
        add_nearer(view, to, view->food, out);
    else
        ty_add_blanks(out, 1);
    ty_add_fact(out, square.has_mine);
    ty_add_fact(out, mines_beside(view, to) > 0);
    ty_add_fact(out, is_taken && ctf_team_of(view->level, occupant) == view->team);
    ty_add_fact(out, is_taken && ctf_team_of(view->level, occupant) != view->team);

    int enemies[RINGS + 1] = {0}, friends = 0, nearest_friend = 2 * NEAR;
    for (int i = 0; i < view->counts[THEIRS]; i++)
        enemies[ty_min(out_of_range(view, to, place_of(view, view->others[THEIRS][i])), RINGS)]++;
    for (int i = 0; i < view->counts[OURS]; i++) {
        const int gap = ty_distance(to, place_of(view, view->others[OURS][i]));
        friends += gap <= SUPPORT;
        nearest_friend = ty_min(nearest_friend, gap);
    }
    for (int ring = 0; ring < RINGS; ring++)
        ty_add_ratio(out, enemies[ring], 1);
    ty_add_ratio(out, friends, 2);
    ty_add_ratio(out, 2 * NEAR - nearest_friend, NEAR);
}

static void add_squares(const viewpoint *view, ty_situation *out) {
    const ctf_distances *distances = view->position->distances;
    add_square(view, view->at, out);
    for (int seen = 0; seen < TY_DIRECTIONS; seen++) {
        const int direction = real_direction(view, seen);
        if (ctf_has_exit(distances, view->team, ctf_index(distances, view->at), direction)) {
            add_square(view, ty_beside(view->at, direction), out);
            out->moves[FIRST_WALK_PICK + 1 + seen] = CTF_FIRST_WALK + direction;
        } else {
            ty_add_blanks(out, SQUARE_FEATURES);
        }
    }
}

static void add_player(const viewpoint *view, int side, int seat, ty_situation *out) {
    enum { RINGS = 3 };
    const ty_point at = place_of(view, seat);
    const int margin = out_of_range(view, view->at, at);
    int foes[RINGS + 1] = {0}; /* other than the viewer, by how far out of range they are */
    for (int i = 0; i < view->counts[!side]; i++)
        foes[ty_min(out_of_range(view, at, place_of(view, view->others[!side][i])), RINGS)]++;
    ty_add_fact(out, true);
    add_offset(view, at, out);
    add_condition(view, seat, out);
    for (int ring = 0; ring < RINGS; ring++) {
        ty_add_fact(out, side == THEIRS ? margin == ring : ty_distance(view->at, at) == ring + 1);
        ty_add_ratio(out, foes[ring], 1);
    }
    ty_add_ratio(out, steps_for(view, seat, view->flags[OURS]), STEPS_UNIT);
    ty_add_ratio(out, steps_for(view, seat, view->flags[THEIRS]), STEPS_UNIT);
}

static void offer_shot(const viewpoint *view, int pick, ty_point target, ty_situation *out) {
    if (view->state->players[view->seat].gun >= view->level->base.options[CTF_GUN_CHARGE] &&
        out_of_range(view, view->at, target) == 0)
        out->moves[pick] = ctf_shot_at(target);
}

static void add_players(const viewpoint *view, int side, int room, ty_situation *out) {
    const int shown = ty_min(view->counts[side], room);
    for (int i = 0; i < shown; i++) {
        add_player(view, side, view->others[side][i], out);
        if (side == THEIRS)
            offer_shot(view, FIRST_ENEMY_PICK + i, place_of(view, view->others[side][i]), out);
    }
    ty_add_blanks(out, (room - shown) * PLAYER_FEATURES);
}

/* The lives that a blast would take from a side, the viewer included. */
static int blast_harm(const viewpoint *view, int side, ty_point mine) {
    const int team = side == OURS ? view->team : !view->team;
    int harm = 0;
    for (int seat = ctf_first_seat(view->level, team); seat < ctf_end_seat(view->level, team);
         seat++) {
        const int gap = ty_distance(place_of(view, seat), mine);
        if (ctf_alive(view->state, seat) && gap <= 1)
            harm += gap == 0 ? CTF_BLAST_ON : CTF_BLAST_BESIDE;
    }
    return harm;
}

/* The mines in range that are most worth shooting: first for their harm, and then for being in the
 * way. Returns how many. */
static int find_mines(const viewpoint *view, ty_point mines[MINES_SHOWN + 1]) {
    const int reach = ty_min(view->range, NEAR);
    int worths[MINES_SHOWN + 1], count = 0;
    for (int y = -reach; y <= reach; y++) {
        for (int x = abs(y) - reach; x <= reach - abs(y); x++) {
            const ty_point at = ty_at(view->at.x + x, view->at.y + y);
            if (!ctf_has_mine(view->position, at) || out_of_range(view, view->at, at))
                continue;
            const int harm = blast_harm(view, THEIRS, at) - blast_harm(view, OURS, at);
            const int worth = harm * STEPS_UNIT - steps_to_goal(view, at);
            int i = count;
            for (; i > 0 && worths[i - 1] < worth; i--) {
                worths[i] = worths[i - 1];
                mines[i] = mines[i - 1];
            }
            worths[i] = worth;
            mines[i] = at;
            count = ty_min(count + 1, MINES_SHOWN);
        }
    }
    return count;
}

static void add_mines(const viewpoint *view, ty_situation *out) {
    ty_point mines[MINES_SHOWN + 1];
    const int count = find_mines(view, mines);
    for (int i = 0; i < count; i++) {
        add_offset(view, mines[i], out);
        ty_add_ratio(out, blast_harm(view, OURS, mines[i]), 1);
        ty_add_ratio(out, blast_harm(view, THEIRS, mines[i]), 1);
        ty_add_ratio(out, steps_to_goal(view, view->at) - steps_to_goal(view, mines[i]), 2);
        offer_shot(view, FIRST_MINE_PICK + i, mines[i], out);
    }
    ty_add_blanks(out, (MINES_SHOWN - count) * MINE_FEATURES);
}

void ty_ctf_describe_seat(const ctf_position *position, int seat, ty_situation *out) {
    const ctf_level *level = position->level;
    const ctf_state *state = position->state;
    const int team = ctf_team_of(level, seat);
    const bool is_alive = ctf_alive(state, seat);
    viewpoint view = {.position = position,
                      .level = level,
                      .state = state,
                      .seat = seat,
                      .team = team,
                      .range = level->base.options[CTF_GUN_RANGE],
                      .at = is_alive ? state->players[seat].at : level->spawns[seat],
                      .flags = {state->flags[team].at, state->flags[!team].at}};
    view.heads_home = is_alive && ty_same(view.at, view.flags[THEIRS]);
    list_others(&view);
    find_food(&view);
    choose_directions(&view);

    add_teams_and_rules(&view, out);
    add_players(&view, THEIRS, ENEMIES_SHOWN, out);
    add_players(&view, OURS, FRIENDS_SHOWN, out);
    out->moves[PICK_WAIT] = out->moves[FIRST_WALK_PICK] = CTF_WAIT;
    if (!is_alive) {
        ty_add_blanks(out, ty_ctf_features.count - out->feature_count);
        return;
    }
    add_self(&view, out);
    add_squares(&view, out);
    add_mines(&view, out);
    if (!ty_ctf_refusal(&level->base, &state->base, seat, CTF_WEAPON, CTF_LAY_MINE))
        out->moves[PICK_LAY_MINE] = CTF_LAY_MINE;
}

static void describe(void *memory, const ty_level *level, const ty_state *state, int seat,
                     ty_situation *out) {
    const ctf_position position = ty_ctf_read_position(memory, &(ty_question){level, state});
    ty_ctf_describe_seat(&position, seat, out);
}

/* A player takes and delivers the flag whenever they can, and charges the gun before the mine. */
static void complete(const ty_level *level, const ty_state *state, int seat, ty_action *action) {
    action->slots[CTF_FLAG] = ty_ctf_flag_move(ctf_level_of(level), ctf_state_of(state), seat);
    action->slots[CTF_CHARGE] = ctf_charge_after(
        ctf_level_of(level), &ctf_state_of(state)->players[seat], action->slots[CTF_WEAPON]);
}

/* The end of a game takes back the standing that led up to it, so only the result counts in all. */
static int progress(void *memory, const ty_level *level, const ty_state *state, int team) {
    if (state->result != TY_PLAYING)
        return TY_PROGRESS_ONE * (ty_result_points(state->result, team) - 1);
    return ty_ctf_position_worth(&(ctf_position){ctf_level_of(level), ctf_state_of(state), memory},
                                 team);
}

const ty_features ty_ctf_features = {.name = "policy-1",
                                     .count = CTF_TEAMS * TEAM_FEATURES + RULE_FEATURES +
                                              (ENEMIES_SHOWN + FRIENDS_SHOWN) * PLAYER_FEATURES +
                                              SELF_FEATURES + WAYS * SQUARE_FEATURES +
                                              MINES_SHOWN * MINE_FEATURES,
                                     .picks = {[CTF_WEAPON] = FIRST_WALK_PICK, [CTF_WALK] = WAYS},
                                     .create = ty_ctf_create_distances,
                                     .destroy = ty_ctf_destroy_distances,
                                     .describe = describe,
                                     .complete = complete,
                                     .progress = progress};
