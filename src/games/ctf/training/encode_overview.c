/* The whole game as red sees it, for a central critic. */
#include "games/ctf/training/encode.h"

enum { MAP, PLAYERS, FLAGS, TIME }; /* the fields */

void ty_ctf_describe_overview(const ty_level *const *levels, int count, ty_layout *layout) {
    int width = 0, height = 0;
    for (int i = 0; i < count; i++) {
        width = ty_max(width, levels[i]->map.width);
        height = ty_max(height, levels[i]->map.height);
    }
    ty_layout_add(layout, "map", height, width, 0, INT8_MAX);
    ty_layout_add(layout, "players", levels[0]->seat_count, TY_WORD, 0, INT8_MAX);
    ty_layout_add(layout, "flags", CTF_TEAMS, 2, 0, INT8_MAX);
    ty_layout_add(layout, "time", 1, 3, 0, INT8_MAX);
}

void ty_ctf_show_overview(const ty_env *env, const ty_layout *layout, int8_t *out) {
    const ctf_tables *tables = ctf_tables_of(env);
    const ctf_level *level = ctf_level_of(tables->base.level);
    const ctf_state *state = ctf_state_of(env->state);
    const ty_field *fields = layout->fields;
    memset(out, CTF_CELL_WALL, (size_t)fields[MAP].rows * (size_t)fields[MAP].columns);
    for (int y = 0; y < level->base.map.height; y++)
        for (int x = 0; x < level->base.map.width; x++)
            out[y * fields[MAP].columns + x] = ctf_cell_at(env, CTF_RED, ty_at(x, y));
    for (int seat = 0; seat < level->base.seat_count; seat++)
        ctf_write_player(level, state, seat, out + fields[PLAYERS].offset + seat * TY_WORD);
    for (int team = 0; team < CTF_TEAMS; team++) {
        out[fields[FLAGS].offset + 2 * team] = (int8_t)state->flags[team].at.x;
        out[fields[FLAGS].offset + 2 * team + 1] = (int8_t)state->flags[team].at.y;
    }
    const ty_point time = ctf_time_left(tables, state);
    int8_t *times = out + fields[TIME].offset;
    times[0] = (int8_t)time.x;
    times[1] = (int8_t)time.y;
    times[2] = ty_saturate(state->food_age);
}
