/* Gem Rush: two miners take turns to step, and whoever gathers more gems wins.
 * A whole game in one file. docs/contributors/new-game.md walks through it. */
#include "tileyard/board.h"
#include "tileyard/bot.h"
#include "tileyard/exercise.h"

enum { MINERS = 2, MAX_SIDE = 32, GROUND = '.', ROCK = '#', GEM = '*' };
enum { ROUNDS }; /* the options */

/* ---- The rules. */

typedef struct gems_level {
    ty_level base;
    ty_point starts[MINERS];
} gems_level;

typedef struct gems_state {
    ty_state base;
    ty_point miners[MINERS];
    int32_t scores[MINERS];
    bool taken[MAX_SIDE * MAX_SIDE];
} gems_state;

static const gems_state *state_of(const ty_state *any_state) {
    return (const gems_state *)any_state;
}

static bool has_gem(const ty_level *level, const ty_state *any_state, ty_point at) {
    return ty_grid_tile(&level->map, at) == GEM &&
           !state_of(any_state)->taken[ty_grid_index(&level->map, at)];
}

static bool is_open(const ty_level *level, ty_point at) {
    return ty_grid_holds(&level->map, at) && ty_grid_tile(&level->map, at) != ROCK;
}

static bool read_level(ty_level *base, const ty_sheet *sheet, ty_error *error) {
    gems_level *level = (gems_level *)base;
    if (ty_sheet_squares(sheet, "starts", MINERS, MINERS, level->starts, error) < 0)
        return false;
    for (int seat = 0; seat < MINERS; seat++) {
        const ty_point at = level->starts[seat];
        bool can_move = false;
        for (int direction = 0; direction < TY_DIRECTIONS; direction++)
            can_move |= is_open(base, ty_beside(at, direction));
        if (ty_grid_tile(&base->map, at) != GROUND || !can_move)
            return ty_reject_at(error, ty_sheet_key_line(sheet, "starts"), at,
                                "the start at %d,%d must be ground, with room to move", at.x, at.y);
        ty_level_add_seat(base, base->game->teams[seat], 1, seat);
    }
    return true;
}

static void write_level(const ty_level *base, ty_text *out) {
    ty_write_squares(out, "starts", ((const gems_level *)base)->starts, MINERS);
    ty_write_map(out, &base->map);
}

static void start(const ty_level *base, ty_state *any_state) {
    for (int seat = 0; seat < MINERS; seat++)
        ((gems_state *)any_state)->miners[seat] = ((const gems_level *)base)->starts[seat];
}

static ty_seats acting(const ty_level *level, const ty_state *any_state) {
    (void)level;
    return ty_seat_bit(any_state->step % MINERS);
}

static const char *refusal(const ty_level *level, const ty_state *any_state, int seat, int slot,
                           ty_move move) {
    (void)slot;
    if (move < 0 || move >= TY_DIRECTIONS)
        return "there is no such move";
    return is_open(level, ty_beside(state_of(any_state)->miners[seat], move))
               ? NULL
               : "the way is blocked";
}

static int choices(const ty_level *level, const ty_state *any_state, int seat, int slot,
                   ty_move *moves) {
    int count = 0;
    for (ty_move move = 0; move < TY_DIRECTIONS; move++)
        if (!refusal(level, any_state, seat, slot, move))
            moves[count++] = move;
    return count;
}

static void step(const ty_level *level, ty_state *any_state, const ty_turn *turn,
                 ty_events *events) {
    (void)events;
    gems_state *state = (gems_state *)any_state;
    const int seat = turn->orders[0].seat;
    const ty_point to = ty_beside(state->miners[seat], turn->orders[0].action.slots[0]);
    state->miners[seat] = to;
    state->scores[seat] += has_gem(level, any_state, to);
    state->taken[ty_grid_index(&level->map, to)] = true;

    const int lead = state->scores[0] - state->scores[1];
    if (any_state->step == MINERS * level->options[ROUNDS])
        any_state->result = lead == 0 ? TY_DRAW : ty_win_for(lead > 0 ? 0 : 1);
}

static uint64_t hash_state(const ty_level *level, const ty_state *any_state, uint64_t hash) {
    const gems_state *state = state_of(any_state);
    for (int seat = 0; seat < MINERS; seat++)
        hash = ty_hash(ty_hash_point(hash, state->miners[seat]), state->scores[seat]);
    return ty_hash_bytes(hash, state->taken, (size_t)ty_grid_area(&level->map));
}

static void observe(const ty_level *level, const ty_state *any_state, ty_text *out) {
    for (int seat = 0; seat < MINERS; seat++) {
        ty_json_open(out, level->seats[seat].name, '{');
        ty_json_point(out, "at", state_of(any_state)->miners[seat]);
        ty_json_int(out, "score", state_of(any_state)->scores[seat]);
        ty_json_close(out, '}');
    }
    ty_json_open(out, "gems", '[');
    for (int i = 0; i < ty_grid_area(&level->map); i++)
        if (has_gem(level, any_state, ty_grid_point(&level->map, i)))
            ty_json_point(out, NULL, ty_grid_point(&level->map, i));
    ty_json_close(out, ']');
}

/* ---- A bot, which heads for the nearest gem. The engine adds `random`. */

static bool think(void *memory, const ty_question *question, ty_action *answers) {
    (void)memory;
    const ty_grid *map = &question->level->map;
    const int seat = ty_first_seat(question->seats);
    const ty_point at = state_of(question->state)->miners[seat];
    int32_t steps[MAX_SIDE * MAX_SIDE], nearest_first[MAX_SIDE * MAX_SIDE];
    const int reached = ty_grid_flood(map, ".*", at, steps, nearest_first);
    for (int i = 0; i < reached; i++) {
        const ty_point goal = ty_grid_point(map, nearest_first[i]);
        if (has_gem(question->level, question->state, goal)) {
            ty_grid_flood(map, ".*", goal, steps, nearest_first);
            answers[seat].slots[0] = ty_grid_downhill(map, steps, at);
            return true;
        }
    }
    answers[seat] = ty_random_action(question->level, question->state, seat, question->rng);
    return true;
}

static const ty_strategy rookie = {"rookie", "heads for the nearest gem", .think = think};

/* ---- The exercise, in which a student writes these rules. It is optional too. */

enum { WALK_STAGE, GEMS_STAGE };
enum { TURNS, BLOCKED, TAKES, ENDS };

static const ty_aimed_case walk_cases[] = {
    {"starts: 0,0 2,1\nmap:\n.#.\n...", "right/up/left/down/down/right/up/down/left"},
    {0},
};

static const ty_aimed_case gems_cases[] = {
    {"rounds: 2\nstarts: 0,0 2,0\nmap:\n.*.", "right/left/left/right"},
    {"rounds: 1\nstarts: 0,0 2,0\nmap:\n...*", "right/right"},
    {"rounds: 1\nstarts: 0,0 3,0\nmap:\n.**.", "right/left"},
    {0},
};

static const ty_exercise_stage stages[] = {
    {"walk", "Take turns to step.", walk_cases},
    {"gems", "Gather gems, and end the game.", gems_cases},
    {0},
};

static const ty_exercise_field fields[] = {
    {WALK_STAGE, "SEAT.at", "the squares of `red1` and `blue1`"},
    {GEMS_STAGE, "SEAT.score", "how many gems each has"},
    {GEMS_STAGE, "result", "`playing`, `red`, `blue` or `draw`"},
    {0},
};

static const ty_exercise_rule rules[] = {
    [TURNS] = {WALK_STAGE, "at", "The miners step in turn, `red1` first. They may share a square."},
    [BLOCKED] = {WALK_STAGE, "at", "A step into rock or off the map is illegal, and is no turn."},
    [TAKES] = {GEMS_STAGE, "score", "The first miner to step onto a gem takes it."},
    [ENDS] = {GEMS_STAGE, "result", "After `rounds` steps each, the one with more gems wins."},
    {0},
};

static void describe(const ty_level *level, const ty_state *any_state, ty_text *out) {
    for (int seat = 0; seat < MINERS; seat++) {
        const char *name = level->seats[seat].name;
        const ty_point at = state_of(any_state)->miners[seat];
        ty_text_printf(out, " %s.at=%d,%d %s.score=%d", name, at.x, at.y, name,
                       state_of(any_state)->scores[seat]);
    }
}

static ty_rule_set rules_used(const ty_exercise_step *line) {
    if (line->played->count == 0)
        return ty_rule_if(true, BLOCKED);
    const ty_point to = state_of(line->after)->miners[line->played->orders[0].seat];
    return ty_rule_if(true, TURNS) | ty_rule_if(ty_grid_tile(&line->level->map, to) == GEM, TAKES) |
           ty_rule_if(line->after->result != TY_PLAYING, ENDS);
}

static void invent_level(int stage, ty_rng *rng, ty_text *out) {
    ty_grid map;
    ty_point starts[MINERS];
    if (!ty_invent_map(&map, 12, stage == GEMS_STAGE ? "..**#" : "....#", rng))
        return;
    ty_invent_squares(&map, MINERS, starts, rng);
    ty_write_squares(out, "starts", starts, MINERS);
    ty_write_map(out, &map);
    ty_grid_free(&map);
}

static const ty_exercise exercise = {
    .input = "In the map, `.` is ground, `#` is rock and `*` is a gem. `starts:` gives the miners' "
             "squares. Each line after `play` is `up`, `down`, `left` or `right`.",
    .stages = stages,
    .fields = fields,
    .rules = rules,
    .plain_tile = GROUND,
    .describe = describe,
    .rules_used = rules_used,
    .invent_level = invent_level,
};

const ty_game ty_gems_game = {
    .name = "gems",
    .title = "Gem Rush",
    .summary = "Take turns to step, and gather more gems than the other miner.",
    .rules_version = 1,
    .teams = {"red", "blue"},
    .slot_count = 1,
    .options = (const ty_option[]){{"rounds", 30, 1, 1000, "steps for each miner"}, {0}},
    .keys = (const ty_key[]){{"starts", "the two miners' squares"}, {0}},
    .tiles = ".#*",
    .tiles_help = ". ground, # rock and * gem",
    .max_side = MAX_SIDE,
    .level_size = sizeof(gems_level),
    .state_size = sizeof(gems_state),
    .read = read_level,
    .write = write_level,
    .start = start,
    .acting = acting,
    .choices = choices,
    .refusal = refusal,
    .step = step,
    .hash = hash_state,
    .parse = ty_parse_direction,
    .format = ty_format_direction,
    .observe = observe,
    .bots = (const ty_strategy *const[]){&rookie, NULL},
    .exercise = &exercise,
};

/* ---- The presentation. */

static void summarise(const ty_frame *frame, ty_text *out) {
    const gems_state *state = state_of(frame->state);
    ty_text_printf(out, "Red %d, blue %d; %d rounds left.", state->scores[0], state->scores[1],
                   frame->level->options[ROUNDS] - state->base.step / MINERS);
}

static ty_motion draw(const ty_frame *frame, ty_scene *scene, ty_box box) {
    enum { GLIDE_MS = 120 };
    const gems_state *state = state_of(frame->state);
    const ty_grid *map = &frame->level->map;
    const ty_easel easel = ty_easel_for(frame, scene);
    const ty_theme *theme = easel.theme;
    const ty_box world = frame->miniature ? box : ty_part(box, 0, 0.1F, 1, 0.9F);
    const ty_board board = ty_board_fit(world, map, 0, ty_spot_of(state->miners[0]));
    ty_draw_rect(scene, board.box, 0, theme->panel);
    ty_board_fill(scene, &board, map, ROCK, theme->muted);
    for (int i = 0; i < ty_grid_area(map); i++)
        if (has_gem(frame->level, frame->state, ty_grid_point(map, i)))
            ty_draw_sprite(scene, "ui/star", ty_board_square(&board, ty_grid_point(map, i)));
    for (int seat = 0; seat < MINERS; seat++) {
        const ty_point to = state->miners[seat];
        const ty_point from = frame->before ? state_of(frame->before)->miners[seat] : to;
        ty_draw_emblem(&easel, ty_board_box(&board, ty_glide(frame, from, to, GLIDE_MS)), seat, "");
        /* A click in line with the miner is a move, too. */
        if (ty_person_acts(frame, seat))
            ty_board_arms(&easel, &board, to, (ty_region){.id = 1, .seat = seat});
    }
    if (!frame->miniature) {
        ty_text score = {0};
        summarise(frame, &score);
        ty_draw_text(scene, ty_part(box, 0, 0, 1, 0.1F),
                     ty_aligned(ty_font_of(&easel, TY_HEADING, theme->text), TY_ALIGN_CENTRE),
                     ty_text_string(&score));
        ty_text_free(&score);
    }
    return ty_motion_after(frame, GLIDE_MS);
}

static ty_token token_for(char tile) {
    return tile == ROCK ? (ty_token){"██", "##"} : (ty_token){"· ", ". ", {TY_INK_GREY}};
}

static void print(const ty_frame *frame, ty_scene *scene, ty_box box) {
    static const ty_token miners[MINERS] = {{"R ", "R ", {TY_INK_RED}},
                                            {"B ", "B ", {TY_INK_BLUE}}};
    const gems_state *state = state_of(frame->state);
    const ty_grid *map = &frame->level->map;
    ty_text score = {0};
    summarise(frame, &score);
    ty_print_row(scene, &box, NULL, (ty_pen){0}, "%s", ty_text_string(&score));
    ty_text_free(&score);
    const ty_board board = ty_board_fit_cells(scene, box, map, 2, state->miners[0]);
    ty_board_print_map(scene, &board, map, token_for);
    for (int i = 0; i < ty_grid_area(map); i++)
        if (has_gem(frame->level, frame->state, ty_grid_point(map, i)))
            ty_board_print(scene, &board, ty_grid_point(map, i),
                           (ty_token){"◆ ", "* ", {TY_INK_YELLOW}});
    for (int seat = 0; seat < MINERS; seat++)
        ty_board_print(scene, &board, state->miners[seat], miners[seat]);
}

static ty_point print_size(const ty_frame *frame) {
    enum { SCORE_WIDTH = 40 };
    return ty_at(ty_max(SCORE_WIDTH, 2 * frame->level->map.width), frame->level->map.height + 1);
}

const ty_view ty_gems_view = {
    .accent = 0xf2c14effU,
    .rules = "Step onto a gem to take it. Whoever has more after the last round wins.",
    .button_labels = {"Up", "Down", "Left", "Right"},
    .draw = draw,
    .print = print,
    .print_size = print_size,
    .press = ty_press_direction,
    .summarise = summarise,
};
