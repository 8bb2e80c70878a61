/* The maze for learning agents. docs/trainers/observations.md lists what the numbers mean. */
#define ENCODER_STYLE TY_SOLO
#define ENCODER_SLOTS 1

#include "engine/batch_lanes.h"
#include "engine/batch_loop.h"
#include "engine/batch_view.h"
#include "games/maze/rules.h"

enum { FLOOR, WALL, WATCHED, GUARD, EXIT, ITEM };

/* What follows the view. */
typedef struct facts {
    int8_t items[MAZE_ITEMS][2], guard[2];
    int8_t exit[2], position[2], holding[MAZE_ITEMS], asleep;
} facts;

/* Three padded maps. The items differ from game to game, so they are drawn over each view. */
typedef struct maze_tables {
    ty_tables base;
    ty_padding padding;
    int8_t *cells[2]; /* with the guard awake, and asleep */
    uint8_t *open;    /* the directions that lead on */
    int8_t memory[];
} maze_tables;

/* Lanes for the three items' offsets and the guard's: all bits set, or none for a held item. */
typedef struct maze_memo {
    int16_t shown[MAZE_ITEMS + 1][2];
} maze_memo;

static inline const maze_tables *tables_of(const ty_env *env) {
    return (const maze_tables *)env->tables;
}

static void describe(const ty_level *level, ty_layout *layout) {
    (void)level;
    layout->picks[0] = TY_DIRECTIONS;
    ty_layout_add(layout, "view", layout->view, layout->view, 0, ITEM);
    ty_layout_add(layout, "items", MAZE_ITEMS, 2, INT8_MIN, INT8_MAX);
    ty_layout_add(layout, "guard", 1, 2, INT8_MIN, INT8_MAX);
    ty_layout_add(layout, "exit", 1, 2, INT8_MIN, INT8_MAX);
    ty_layout_add(layout, "position", 1, 2, 0, INT8_MAX);
    ty_layout_add(layout, "holding", 1, MAZE_ITEMS, 0, 1);
    ty_layout_add(layout, "asleep", 1, 1, 0, 1);
}

static int8_t cell_at(const maze_level *level, ty_point at, bool asleep) {
    if (ty_grid_tile(&level->base.map, at) != MAZE_FLOOR)
        return WALL;
    if (!asleep && maze_in_reach(level, at))
        return ty_same(at, level->guard) ? GUARD : WATCHED;
    return ty_same(at, level->exit) ? EXIT : FLOOR;
}

static ty_tables *prepare(const ty_level *level, const ty_layout *layout) {
    const ty_padding padding = ty_padding_for(&level->map, layout->view);
    maze_tables *tables = calloc(1, sizeof *tables + 3 * padding.size);
    if (!tables)
        return NULL;
    tables->base.memo_size = sizeof(maze_memo);
    tables->padding = padding;
    tables->cells[false] = tables->memory;
    tables->cells[true] = tables->memory + padding.size;
    tables->open = (uint8_t *)tables->memory + 2 * padding.size;
    memset(tables->memory, WALL, 2 * padding.size);
    for (int square = 0; square < ty_grid_area(&level->map); square++) {
        const maze_state there = {.player = ty_grid_point(&level->map, square)};
        const int index = ty_padded_index(padding, there.player);
        for (int asleep = 0; asleep < 2; asleep++)
            tables->cells[asleep][index] = cell_at(maze_level_of(level), there.player, asleep);
        tables->open[index] = ty_open_directions(level, &there.base);
    }
    return &tables->base;
}

static inline void remember(const ty_env *env) {
    maze_memo *memo = env->memo;
    memset(memo, -1, sizeof *memo);
    for (int item = 0; item < MAZE_ITEMS; item++)
        if (maze_state_of(env->state)->held[item])
            memset(memo->shown[item], 0, sizeof memo->shown[item]);
}

static inline void list_legal(const ty_env *env) {
    const maze_tables *tables = tables_of(env);
    const int index = ty_padded_index(tables->padding, maze_state_of(env->state)->player);
    ty_put_word(env->masks, ty_spread_bits(tables->open[index]));
}

static inline int seat_to_act(const ty_env *env) {
    (void)env;
    return 0;
}

static inline ty_move move_of(const ty_env *env, int seat, int slot, int pick) {
    (void)env, (void)seat, (void)slot;
    return pick;
}

/* A shortcut for most steps: onto bare floor, where nothing else happens. The rest go to rules.c.
 * tests/unit/test_batch.c holds the two equal. */
static inline void apply(const ty_env *env, const ty_turn *turn) {
    const maze_tables *tables = tables_of(env);
    maze_state *state = (maze_state *)env->state;
    const ty_point to = ty_beside(state->player, turn->orders[0].action.slots[0]);
    const ty_pairs things =
        (ty_pairs)ty_lanes_of(state->items[0], state->items[1], state->items[2], state->player);
    const ty_pairs hits = (ty_pairs)(things == (ty_pairs)ty_lanes_of(to, to, to, to)) &
                          (ty_pairs)ty_lanes_at(env->memo);
    uint64_t halves[2];
    memcpy(halves, &hits, sizeof halves);
    if (TY_RARELY(halves[0] | halves[1] |
                  (tables->cells[false][ty_padded_index(tables->padding, to)] != FLOOR))) {
        ty_maze_step(tables->base.level, env->state, turn, NULL);
        remember(env);
    } else {
        state->player = to;
    }
}

/* An item that is held or out of sight lands just past the view, where the facts then cover it. */
static inline void draw_items(int8_t *out, int view, ty_lanes offsets, ty_lanes shown) {
    typedef uint16_t coordinates __attribute__((vector_size(sizeof(ty_lanes))));
    const coordinates spots = (coordinates)(offsets + (int16_t)(view / 2));
    const ty_pairs inside = (ty_pairs)((ty_pairs)((spots < (uint16_t)view) & shown) == UINT32_MAX);
    const ty_pairs parts = (ty_pairs)(spots * (coordinates){1, view, 1, view, 1, view});
    const ty_pairs cells = ((parts >> 16) + (parts & UINT16_MAX)) & inside;
    const ty_pairs places = cells | ((uint32_t)(view * view) & ~inside);
    out[places[MAZE_NEEDLE]] = out[places[MAZE_TUBE]] = out[places[MAZE_ETHER]] = ITEM;
}

static TY_ALWAYS_INLINE void show_with(const ty_env *env, int view, int8_t *restrict out) {
    const maze_tables *tables = tables_of(env);
    const maze_level *level = maze_level_of(tables->base.level);
    const maze_state *state = maze_state_of(env->state);
    const ty_point at = state->player, origin = {0, 0};
    const ty_lanes shown = ty_lanes_at(env->memo);
    const ty_lanes offsets =
        ty_lanes_of(state->items[0], state->items[1], state->items[2], level->guard) -
        ty_lanes_of(at, at, at, at);
    const ty_lanes others =
        ty_lanes_of(level->exit, at, origin, origin) - ty_lanes_of(at, origin, origin, origin);

    ty_copy_view(out, tables->cells[state->asleep] + ty_view_corner(tables->padding, at),
                 tables->padding.stride, view);
    draw_items(out, view, offsets, shown);
    out += view * view;
    ty_put_bytes(out + offsetof(facts, items), ty_saturate_lanes(offsets & shown));
    const ty_bytes places = ty_saturate_lanes(others);
    memcpy(out + offsetof(facts, exit), &places, offsetof(facts, holding) - offsetof(facts, exit));
    _Static_assert(offsetof(maze_state, asleep) == offsetof(maze_state, held) + MAZE_ITEMS,
                   "`asleep` follows `held`, as in the facts");
    memcpy(out + offsetof(facts, holding), (const char *)state + offsetof(maze_state, held),
           MAZE_ITEMS + 1);
}

static inline void show(const ty_env *env, int seat, int count, int8_t *observations,
                        int8_t *masks) {
    (void)seat, (void)count;
    memcpy(masks, env->masks, TY_DIRECTIONS);
    /* With a constant view, the compiler does much of the arithmetic. */
    if (env->tables->view == TY_NARROW_VIEW)
        show_with(env, TY_NARROW_VIEW, observations);
    else
        show_with(env, env->tables->view, observations);
}

static float progress(const ty_env *env, int seat) {
    (void)seat;
    const maze_state *state = maze_state_of(env->state);
    return (float)(state->held_count + state->asleep) / (MAZE_ITEMS + 1);
}

const ty_encoder ty_maze_encoder = {.min_view = TY_SMALLEST_VIEW,
                                    .max_view = TY_LARGEST_VIEW,
                                    .usual_view = TY_NARROW_VIEW,
                                    .describe = describe,
                                    .prepare = prepare,
                                    .progress = progress,
                                    TY_BATCH_LOOPS};
