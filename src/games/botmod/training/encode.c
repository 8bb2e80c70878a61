/* BotMod for learning agents. docs/trainers/observations.md lists what the numbers mean. */
#include "engine/batch_solo.h"
#include "games/botmod/rules.h"

/* A cell is OUTSIDE or FIRST_TERRAIN plus the terrain, with these bits added. */
enum { OUTSIDE, FIRST_TERRAIN, PERSON = 4, CAMP = 8 };
enum { POINTS_A_VECTOR = 4, PEOPLE_SHOWN = 2 * POINTS_A_VECTOR };

/* What follows the view. */
typedef struct facts {
    int8_t people[PEOPLE_SHOWN][2];
    int8_t camp[2], position[2];
    int8_t power_share, power, traction, bay, passengers, waiting;
} facts;

typedef struct botmod_tables {
    ty_tables base;
    ty_padding padding;
    uint64_t power_scale;
    uint8_t *open;  /* by padded index: the directions that stay on the map */
    int8_t cells[]; /* the padded map, with nobody on it */
} botmod_tables;

/* Each game has its own padded map, from which people are rubbed out as they are picked up. */
typedef struct botmod_memo {
    ty_point people[PEOPLE_SHOWN];  /* the first of those who wait */
    int8_t listed[PEOPLE_SHOWN][2]; /* -1 where `people` has someone, else 0 */
    int8_t waiting;
    int8_t cells[];
} botmod_memo;

static inline const botmod_tables *tables_of(const ty_env *env) {
    return (const botmod_tables *)env->tables;
}

static void describe(const ty_level *level, ty_layout *layout) {
    (void)level;
    layout->picks[0] = BOTMOD_MOVES;
    ty_layout_add(layout, "view", layout->view, layout->view, 0, CAMP + BOTMOD_TERRAINS);
    ty_layout_add(layout, "people", PEOPLE_SHOWN, 2, INT8_MIN, INT8_MAX);
    ty_layout_add(layout, "base", 1, 2, INT8_MIN, INT8_MAX);
    ty_layout_add(layout, "position", 1, 2, 0, INT8_MAX);
    ty_layout_add(layout, "power", 1, 2, 0, INT8_MAX);
    ty_layout_add(layout, "build", 1, 2, 0, BOTMOD_BAYS);
    ty_layout_add(layout, "passengers", 1, 1, 0, BOTMOD_BAYS);
    ty_layout_add(layout, "waiting", 1, 1, 0, BOTMOD_MAX_PEOPLE);
}

/* The directions that the rules allow, a bit each. */
static uint8_t open_directions(const ty_level *level, const ty_state *state) {
    uint8_t open = 0;
    for (ty_move move = 0; move < TY_DIRECTIONS; move++)
        open |= (level->game->refusal(level, state, 0, 0, move) == NULL) << move;
    return open;
}

static ty_tables *prepare(const ty_level *base, const ty_layout *layout) {
    const botmod_level *level = botmod_level_of(base);
    const ty_padding padding = ty_padding_for(&base->map, layout->view);
    botmod_tables *tables = calloc(1, sizeof *tables + 2 * padding.size);
    if (!tables)
        return NULL;
    tables->base.memo_size = sizeof(botmod_memo) + padding.size;
    tables->padding = padding;
    tables->power_scale = ty_share_scale(base->options[BOTMOD_POWER]);
    tables->open = (uint8_t *)tables->cells + padding.size;
    for (int square = 0; square < ty_grid_area(&base->map); square++) {
        const botmod_state there = {.robot = ty_grid_point(&base->map, square), .built = true};
        const int index = ty_padded_index(padding, there.robot);
        tables->cells[index] = FIRST_TERRAIN + botmod_terrain_at(level, there.robot);
        tables->open[index] = open_directions(base, &there.base);
    }
    tables->cells[ty_padded_index(padding, level->camp)] |= CAMP;
    return &tables->base;
}

static inline void list_people(const ty_env *env) {
    const botmod_level *level = botmod_level_of(env->tables->level);
    botmod_memo *memo = env->memo;
    memset(memo->listed, 0, sizeof memo->listed);
    int count = 0;
    for (int person = 0; person < level->people_count; person++) {
        if (!botmod_state_of(env->state)->waiting[person])
            continue;
        const ty_point at = level->people[person];
        memo->cells[ty_padded_index(tables_of(env)->padding, at)] |= PERSON;
        if (count < PEOPLE_SHOWN) {
            memo->people[count] = at;
            memset(memo->listed[count], -1, sizeof memo->listed[count]);
        }
        count++;
    }
    memo->waiting = (int8_t)count;
}

static inline void remember(const ty_env *env) {
    botmod_memo *memo = env->memo;
    memcpy(memo->cells, tables_of(env)->cells, tables_of(env)->padding.size);
    list_people(env);
}

static inline void list_legal(const ty_env *env) {
    enum { BUILDS = ((1 << BOTMOD_BUILDS) - 1) << BOTMOD_FIRST_BUILD };
    const botmod_tables *tables = tables_of(env);
    const botmod_state *state = botmod_state_of(env->state);
    const unsigned legal =
        state->built ? tables->open[ty_padded_index(tables->padding, state->robot)] : BUILDS;
    ty_put_word(env->masks, ty_spread_bits(legal));
    ty_put_word(env->masks + TY_WORD, ty_spread_bits(legal >> TY_WORD));
}

/* A shortcut for most steps: onto bare terrain, with power to spare. The rest go to rules.c.
 * tests/unit/test_batch.c holds the two equal. */
static inline void apply(const ty_env *env, const ty_turn *turn) {
    const botmod_level *level = botmod_level_of(env->tables->level);
    botmod_state *state = (botmod_state *)env->state;
    botmod_memo *memo = env->memo;
    if (state->built) {
        const ty_point to = ty_beside(state->robot, turn->orders[0].action.slots[0]);
        const int cell = memo->cells[ty_padded_index(tables_of(env)->padding, to)];
        const int price =
            botmod_traction_price(level, state->traction, cell % PERSON - FIRST_TERRAIN) +
            botmod_bay_price(level, state->bay);
        if (!TY_RARELY(cell >= PERSON || price >= state->power)) {
            state->robot = to;
            state->spent += price;
            state->power -= price;
            return;
        }
    }
    const int passengers = state->passengers;
    ty_botmod_step(&level->base, env->state, turn, NULL);
    if (state->passengers > passengers) {
        memo->cells[ty_padded_index(tables_of(env)->padding, state->robot)] &= ~PERSON;
        list_people(env);
    }
}

static inline void show(const ty_env *env, int seat, int count, int8_t *observations,
                        int8_t *masks) {
    (void)seat, (void)count;
    const botmod_tables *tables = tables_of(env);
    const botmod_state *state = botmod_state_of(env->state);
    const botmod_memo *memo = env->memo;
    const int view = env->view;
    const ty_point at = state->robot, origin = {0, 0};
    const ty_point camp = botmod_level_of(tables->base.level)->camp;
    ty_copy_view(observations, memo->cells + ty_padded_index(tables->padding, at),
                 tables->padding.stride, view);

    facts *out = (facts *)(observations + view * view);
    for (int first = 0; first < PEOPLE_SHOWN; first += POINTS_A_VECTOR) {
        const ty_lanes offsets = ty_lanes_at(&memo->people[first]) - ty_lanes_of(at, at, at, at);
        ty_put_bytes(out->people + first,
                     ty_saturate_lanes(offsets) & ty_bytes_at(memo->listed + first));
    }
    ty_put_bytes((int8_t *)out + offsetof(facts, camp),
                 ty_saturate_lanes(ty_lanes_of(camp, at, origin, origin) -
                                   ty_lanes_of(at, origin, origin, origin)));
    out->power_share = ty_share(state->power, tables->power_scale);
    out->power = (int8_t)ty_min(state->power, INT8_MAX);
    out->traction = (int8_t)(state->traction + state->built);
    out->bay = (int8_t)(state->bay + state->built);
    out->passengers = (int8_t)state->passengers;
    out->waiting = memo->waiting;
    /* Words that were just written are quickest to read as they were written. */
    memcpy(masks, env->masks, TY_WORD);
    memcpy(masks + TY_WORD, env->masks + TY_WORD, BOTMOD_MOVES - TY_WORD);
}

static float progress(const ty_env *env, int seat) {
    (void)seat;
    const botmod_state *state = botmod_state_of(env->state);
    const int people = botmod_level_of(env->tables->level)->people_count;
    return (float)(2 * state->rescued + state->passengers) / (float)(2 * people);
}

const ty_encoder ty_botmod_encoder = {.min_view = TY_SMALLEST_VIEW,
                                      .max_view = TY_LARGEST_VIEW,
                                      .usual_view = TY_NARROW_VIEW,
                                      .describe = describe,
                                      .prepare = prepare,
                                      .progress = progress,
                                      TY_BATCH_LOOPS};
