/* The maze for learning agents. docs/trainers/observations.md lists what the numbers mean. */
#define ENCODER_PREFETCHES

#include "engine/batch_solo.h"
#include "games/maze/rules.h"

enum { FLOOR, WALL, WATCHED, GUARD, EXIT, ITEM };

/* What follows the view. */
typedef struct facts {
    int8_t items[MAZE_ITEMS][2], guard[2];
    int8_t exit[2], position[2], holding[MAZE_ITEMS], asleep;
} facts;

/* Two padded maps, with the guard awake and then asleep. The items differ from game to game, so
 * they are drawn over each view. */
typedef struct maze_tables {
    ty_tables base;
    ty_padding padding;
    int8_t cells[];
} maze_tables;

/* It has all that a step needs of the level but the cells, which keeps a large pool in the cache.
 */
typedef struct maze_memo {
    /* Lanes for the three items' offsets and the guard's: all bits set, or none for a held item. */
    int16_t shown[MAZE_ITEMS + 1][2];
    ty_point guard, exit;
    int32_t stride;
    int32_t here; /* the index in `cells` of his square */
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
    maze_tables *tables = calloc(1, sizeof *tables + 2 * padding.size);
    if (!tables)
        return NULL;
    tables->base.memo_size = sizeof(maze_memo);
    tables->padding = padding;
    memset(tables->cells, WALL, 2 * padding.size);
    for (int square = 0; square < ty_grid_area(&level->map); square++) {
        const ty_point at = ty_grid_point(&level->map, square);
        int8_t *cell = tables->cells + ty_padded_index(padding, at);
        cell[0] = cell_at(maze_level_of(level), at, false);
        cell[padding.size] = cell_at(maze_level_of(level), at, true);
    }
    return &tables->base;
}

static inline void remember(const ty_env *env) {
    const maze_level *level = maze_level_of(env->tables->level);
    const maze_state *state = maze_state_of(env->state);
    const ty_padding padding = tables_of(env)->padding;
    maze_memo *memo = env->memo;
    *memo = (maze_memo){.guard = level->guard,
                        .exit = level->exit,
                        .stride = padding.stride,
                        .here = state->asleep * (int)padding.size +
                                ty_padded_index(padding, state->player)};
    for (int thing = 0; thing <= MAZE_ITEMS; thing++)
        if (thing == MAZE_ITEMS || !state->held[thing])
            memset(memo->shown[thing], -1, sizeof memo->shown[thing]);
}

static inline const int8_t *cell_underfoot(const ty_env *env) {
    return tables_of(env)->cells + ((const maze_memo *)env->memo)->here;
}

static inline void prefetch(const ty_env *env) {
    ty_prefetch_view(cell_underfoot(env), ((const maze_memo *)env->memo)->stride, env->view);
}

static inline void list_legal(const ty_env *env) {
    const int8_t *here = cell_underfoot(env);
    const ptrdiff_t stride = ((const maze_memo *)env->memo)->stride;
    const int8_t beside[] = {[TY_UP] = here[-stride],
                             [TY_DOWN] = here[stride],
                             [TY_LEFT] = here[-1],
                             [TY_RIGHT] = here[1]};
    for (int direction = 0; direction < TY_DIRECTIONS; direction++)
        env->masks[direction] = beside[direction] != WALL;
}

/* A shortcut for most steps: onto bare floor, where nothing else happens. The rest go to rules.c.
 * tests/unit/test_batch.c holds the two equal. */
static inline void apply(const ty_env *env, const ty_turn *turn) {
    const maze_tables *tables = tables_of(env);
    maze_state *state = (maze_state *)env->state;
    maze_memo *memo = env->memo;
    const ty_point way = ty_beside(ty_at(0, 0), turn->orders[0].action.slots[0]);
    const ty_point to = ty_at(state->player.x + way.x, state->player.y + way.y);
    const int there = memo->here + way.y * memo->stride + way.x;
    const ty_pairs things =
        (ty_pairs)ty_lanes_of(state->items[0], state->items[1], state->items[2], state->player);
    const ty_pairs hits = (ty_pairs)(things == (ty_pairs)ty_lanes_of(to, to, to, to)) &
                          (ty_pairs)ty_lanes_at(env->memo);
    uint64_t halves[2];
    memcpy(halves, &hits, sizeof halves);
    if (TY_RARELY(halves[0] | halves[1] | (tables->cells[there] != FLOOR))) {
        ty_maze_step(tables->base.level, env->state, turn, NULL);
        remember(env);
    } else {
        state->player = to;
        memo->here = there;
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

static inline void show(const ty_env *env, int seat, int count, int8_t *observations,
                        int8_t *masks) {
    (void)seat, (void)count;
    const maze_memo *memo = env->memo;
    const int view = env->view;
    int8_t *out = observations;
    const maze_state *state = maze_state_of(env->state);
    const ty_point at = state->player, origin = {0, 0};
    const ty_lanes shown = ty_lanes_at(env->memo);
    const ty_lanes offsets =
        ty_lanes_of(state->items[0], state->items[1], state->items[2], memo->guard) -
        ty_lanes_of(at, at, at, at);
    const ty_lanes others =
        ty_lanes_of(memo->exit, at, origin, origin) - ty_lanes_of(at, origin, origin, origin);

    ty_copy_view(out, cell_underfoot(env), memo->stride, view);
    draw_items(out, view, offsets, shown);
    out += view * view;
    ty_put_bytes(out + offsetof(facts, items), ty_saturate_lanes(offsets & shown));
    const ty_bytes places = ty_saturate_lanes(others);
    memcpy(out + offsetof(facts, exit), &places, offsetof(facts, holding) - offsetof(facts, exit));
    _Static_assert(offsetof(maze_state, asleep) == offsetof(maze_state, held) + MAZE_ITEMS,
                   "`asleep` follows `held`, as in the facts");
    memcpy(out + offsetof(facts, holding), (const char *)state + offsetof(maze_state, held),
           MAZE_ITEMS + 1);
    memcpy(masks, env->masks, TY_DIRECTIONS);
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
