/* Buttons to orders, with auto-aim and auto-charge. */
#include "games/ctf/view/view.h"

/* What auto-aim thinks a result is worth, for an enemy; a friend's counts double against. */
enum { LIFE_WORTH = 4, KILL_WORTH = 8, CARRIER_FACTOR = 4, FRIEND_FACTOR = -2 };

static int worth_of_harm(const ty_frame *frame, int shooter, int victim, int damage) {
    const ctf_level *level = ctf_level_of(frame->level);
    const ctf_state *state = ctf_state_of(frame->state);
    int worth = damage * LIFE_WORTH + (damage >= state->players[victim].lives) * KILL_WORTH;
    if (ctf_carries(level, state, victim))
        worth *= CARRIER_FACTOR;
    return ctf_team_of(level, victim) == ctf_team_of(level, shooter) ? worth * FRIEND_FACTOR
                                                                     : worth;
}

int ty_ctf_find_chain(const ty_frame *frame, ty_point target, ty_point mines[CTF_LONGEST_CHAIN]) {
    int count = 0;
    if (ctf_square_at(frame, target).has_mine)
        mines[count++] = target;
    for (int i = 0; i < count && frame->level->options[CTF_CHAIN_MINES]; i++)
        for (int way = 0; way < TY_DIRECTIONS && count < CTF_LONGEST_CHAIN; way++) {
            const ty_point next = ty_beside(mines[i], way);
            bool is_new =
                ty_grid_holds(&frame->level->map, next) && ctf_square_at(frame, next).has_mine;
            for (int j = 0; is_new && j < count; j++)
                is_new = !ty_same(mines[j], next);
            if (is_new)
                mines[count++] = next;
        }
    return count;
}

static int worth_of_shot(const ty_frame *frame, int shooter, ty_point target) {
    const ctf_state *state = ctf_state_of(frame->state);
    ty_point mines[CTF_LONGEST_CHAIN];
    const int mine_count = ty_ctf_find_chain(frame, target, mines);
    int worth = 0;
    for (int seat = 0; seat < frame->level->seat_count; seat++) {
        const ty_point at = state->players[seat].at;
        int damage = ty_same(at, target) && seat != shooter;
        for (int i = 0; i < mine_count; i++)
            if (ty_distance(at, mines[i]) <= 1)
                damage += ty_same(at, mines[i]) ? CTF_BLAST_ON : CTF_BLAST_BESIDE;
        if (damage > 0 && ctf_alive(state, seat))
            worth += worth_of_harm(frame, shooter, seat, damage);
    }
    return worth;
}

/* The rules trace the paths into each of the four quarters around the gun. */
void ty_ctf_find_reach(const ty_frame *frame, int seat, ctf_reach *reach) {
    const ty_grid *map = &frame->level->map;
    const ty_point from = ctf_state_of(frame->state)->players[seat].at;
    const int range = frame->level->options[CTF_GUN_RANGE];
    const bool walls_block = frame->level->options[CTF_WALLS_BLOCK_SHOTS];
    reach->left = ty_max(0, from.x - range);
    reach->top = ty_max(0, from.y - range);
    reach->right = ty_min(map->width, from.x + range + 1);
    reach->bottom = ty_min(map->height, from.y + range + 1);
    for (int corner = 0; walls_block && corner < 4; corner++) {
        const ty_point to = ty_at(corner % 2 ? reach->left : reach->right - 1,
                                  corner / 2 ? reach->top : reach->bottom - 1);
        ty_ctf_trace_paths(map, from, to, reach->squares);
    }
    for (int y = reach->top; y < reach->bottom; y++)
        for (int x = reach->left; x < reach->right; x++)
            reach->squares[y][x] =
                ty_distance(from, ty_at(x, y)) <= range &&
                (walls_block ? reach->squares[y][x] : ty_grid_tile(map, ty_at(x, y)) != CTF_WALL);
}

static bool is_target(const ty_frame *frame, const ctf_reach *reach, int seat, ty_point at) {
    return ctf_is_target(ctf_square_at(frame, at), seat) && ctf_reaches(reach, at);
}

/* A mine whose blast harms nobody is worth nothing, but still shot, to clear the way. */
bool ty_ctf_aim(const ty_frame *frame, int seat, ty_point *target) {
    const ty_point from = ctf_state_of(frame->state)->players[seat].at;
    ctf_reach reach;
    ty_ctf_find_reach(frame, seat, &reach);
    int best = -1;
    for (int y = reach.top; y < reach.bottom; y++)
        for (int x = reach.left; x < reach.right; x++) {
            const ty_point at = ty_at(x, y);
            const int worth =
                is_target(frame, &reach, seat, at) ? worth_of_shot(frame, seat, at) : -1;
            if (worth > best || (worth == best && best >= 0 &&
                                 ty_distance(from, at) < ty_distance(from, *target))) {
                best = worth;
                *target = at;
            }
        }
    return best >= 0;
}

int ty_ctf_seat_to_follow(const ty_frame *frame) {
    const ctf_state *state = ctf_state_of(frame->state);
    if (frame->people)
        return ty_first_seat(frame->people);
    for (int team = 0; team < CTF_TEAMS; team++)
        if (state->flags[team].carrier != CTF_NOBODY)
            return state->flags[team].carrier;
    return 0;
}

void ty_ctf_offer_targets(const ty_frame *frame, ty_scene *scene, const ty_board *board, int seat) {
    const float height = scene->in_cells ? 1 : board->side;
    const ctf_player *player = &ctf_state_of(frame->state)->players[seat];
    if (player->gun < frame->level->options[CTF_GUN_CHARGE])
        return;
    ctf_reach reach;
    ty_ctf_find_reach(frame, seat, &reach);
    for (int y = board->top; y < board->bottom; y++)
        for (int x = board->left; x < board->right; x++) {
            if (!is_target(frame, &reach, seat, ty_at(x, y)))
                continue;
            const ty_box square = {board->origin.x + (float)x * board->side,
                                   board->origin.y + (float)y * height, board->side, height};
            ty_add_region(scene,
                          (ty_region){.box = ty_overlap(square, board->box),
                                      .id = CTF_TARGET_IDS + ctf_shot_at(ty_at(x, y)),
                                      .role = TY_ROLE_SPOT,
                                      .has_move = true,
                                      .seat = seat,
                                      .slot = CTF_WEAPON,
                                      .move = ctf_shot_at(ty_at(x, y))},
                          "shoot");
        }
}

ty_intent ty_ctf_press(const ty_frame *frame, int seat, ty_button button) {
    const ctf_state *state = ctf_state_of(frame->state);
    const bool carries = ctf_carries(ctf_level_of(frame->level), state, seat);
    ty_point target = {0};
    switch ((int)button) {
    case CTF_SHOOT_BUTTON:
        if (!ty_ctf_aim(frame, seat, &target))
            return ty_refuse("no enemy in range", 0);
        return ty_intend(CTF_WEAPON, ctf_shot_at(target), 0);
    case CTF_MINE_BUTTON:
        return ty_intend(CTF_WEAPON, CTF_LAY_MINE, 0);
    case CTF_FLAG_BUTTON:
        return ty_intend(CTF_FLAG, carries ? CTF_DROP : CTF_TAKE, 0);
    case CTF_CHARGE_GUN_BUTTON:
        return ty_intend(CTF_CHARGE, CTF_CHARGE_GUN, 0);
    case CTF_CHARGE_MINE_BUTTON:
        return ty_intend(CTF_CHARGE, CTF_CHARGE_MINE, 0);
    default:
        return ty_intend(CTF_WALK, CTF_FIRST_WALK + (int)button, 0);
    }
}

void ty_ctf_describe_action(const ty_frame *frame, ty_action action, ty_text *out) {
    (void)frame;
    const ty_move weapon = action.slots[CTF_WEAPON], flag = action.slots[CTF_FLAG];
    const ty_move walk = action.slots[CTF_WALK], charge = action.slots[CTF_CHARGE];
    const size_t start = out->length;
    if (weapon != CTF_WAIT)
        ty_text_add(out, weapon == CTF_LAY_MINE ? "lay a mine" : "shoot");
    if (flag != CTF_WAIT)
        ty_text_printf(out, "%s%s the flag", out->length > start ? ", " : "",
                       flag == CTF_TAKE ? "take" : "drop");
    if (walk != CTF_WAIT)
        ty_text_printf(out, "%sgo %s", out->length > start ? ", " : "",
                       ty_direction_names[walk - CTF_FIRST_WALK]);
    if (out->length == start)
        ty_text_add(out, charge == CTF_WAIT         ? "wait"
                         : charge == CTF_CHARGE_GUN ? "charge the gun"
                                                    : "charge a mine");
}

/* The gun comes first, and is recharged in the very tick that fires it. */
ty_action ty_ctf_assist(const ty_frame *frame, int seat, ty_action action) {
    const ctf_player *player = &ctf_state_of(frame->state)->players[seat];
    const int *options = frame->level->options;
    if (action.slots[CTF_CHARGE] != CTF_WAIT)
        return action;
    if (action.slots[CTF_WEAPON] >= CTF_FIRST_SHOT || player->gun < options[CTF_GUN_CHARGE])
        action.slots[CTF_CHARGE] = CTF_CHARGE_GUN;
    else if (action.slots[CTF_WEAPON] == CTF_LAY_MINE || player->mine < options[CTF_MINE_CHARGE])
        action.slots[CTF_CHARGE] = CTF_CHARGE_MINE;
    return action;
}
