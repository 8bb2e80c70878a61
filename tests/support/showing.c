#include "support/showing.h"

#include "support/testing.h"
#include "tileyard/registry.h"

ty_showing *ty_showing_new(const ty_game *game, const char *text, const char *override) {
    ty_error error = {0};
    ty_showing *showing = calloc(1, sizeof *showing);
    ty_level *level =
        ty_level_parse(game, text, strlen(text), (const char *const[]){override, NULL}, &error);
    if (!showing || !level) {
        fail_msg("line %d: %s", error.line, error.message);
        abort();
    }
    showing->level = level;
    showing->state = ty_state_new(level, 1);
    showing->before = ty_state_new(level, 1);
    showing->view = ty_view_of(game);
    showing->frame = (ty_frame){
        .level = level, .state = showing->state, .people = ty_seat_bit(level->seat_count) - 1};
    return showing;
}

void ty_showing_free(ty_showing *showing) {
    ty_scene_free(&showing->scene);
    free(showing->state);
    free(showing->before);
    ty_level_free(showing->level);
    free(showing);
}

void ty_showing_step(ty_showing *showing, const ty_turn *turn) {
    ty_error error = {0};
    if (!ty_turn_check(showing->level, showing->state, turn, &error))
        fail_msg("step %d: %s", showing->state->step + 1, error.message);
    ty_state_copy(showing->level, showing->before, showing->state);
    ty_step(showing->level, showing->state, turn, &showing->events);
    showing->frame.before = showing->before;
    showing->frame.events = &showing->events;
    showing->frame.since_step_ms = 1e6F;
}

void ty_showing_play(ty_showing *showing, const char *line) {
    ty_error error = {0};
    ty_turn turn = {0};
    if (!ty_turn_parse(showing->level, showing->state, ty_span_of(line), &turn, &error))
        fail_msg("%s: %s", line, error.message);
    ty_showing_step(showing, &turn);
}

ty_motion ty_showing_draw(ty_showing *showing, float width, float height) {
    ty_scene_begin(&showing->scene, width, height);
    return showing->view->draw(&showing->frame, &showing->scene, (ty_box){0, 0, width, height});
}

void ty_showing_print(ty_showing *showing, int columns, int rows) {
    ty_scene *scene = &showing->scene;
    ty_scene_begin_cells(scene, columns, rows, true);
    showing->view->print(&showing->frame, scene, (ty_box){0, 0, scene->width, scene->height});
}

bool ty_showing_says(const ty_showing *showing, const char *text) {
    const ty_scene *scene = &showing->scene;
    ty_text cells = {0};
    ty_cells_write(scene, &cells);
    bool found = strstr(ty_text_string(&cells), text) != NULL;
    ty_text_free(&cells);
    for (int i = 0; i < scene->shape_count; i++)
        found |= scene->shapes[i].kind == TY_SHAPE_TEXT &&
                 strcmp(ty_scene_string(scene, scene->shapes[i].text), text) == 0;
    return found;
}

int ty_showing_count_sprites(const ty_showing *showing, const char *file) {
    int count = 0;
    for (int i = 0; i < showing->scene.shape_count; i++) {
        const ty_shape *shape = &showing->scene.shapes[i];
        count += shape->kind == TY_SHAPE_SPRITE && strcmp(ty_sprite_name(shape->sprite), file) == 0;
    }
    return count;
}

static void write_map(ty_text *out, int side, char (*tile)(int x, int y)) {
    ty_text_add(out, "map:\n");
    for (int y = 0; y < side; y++) {
        for (int x = 0; x < side; x++)
            ty_text_add_char(out, tile(x, y));
        ty_text_add_char(out, '\n');
    }
}

static char maze_tile(int x, int y) {
    return x == 500 && y == 500 ? 'S' : x == 1022 && y == 1022 ? 'G' : x % 2 && y % 2 ? '#' : '.';
}

static char botmod_tile(int x, int y) { return "GRI"[(x / 2 + y * y) % 3]; }

static char ctf_tile(int x, int y) {
    return y == 60 && x < 8               ? 'r'
           : y == 63 && x < 8             ? 'b'
           : x > 9 && x % 3 && y % 4 == 1 ? '#'
                                          : '.';
}

static void write_row_of_squares(ty_text *out, const char *key, int count, int y) {
    ty_text_printf(out, "%s:", key);
    for (int x = 0; x < count; x++)
        ty_text_printf(out, " %d,%d", x, y);
    ty_text_add_char(out, '\n');
}

/* An eight by eight lattice with long names, whose rows lie on each other in pairs. */
static void write_network(ty_text *out) {
    const char *stem = "a-name-as-long-as-any-that-a-level-may-have-";
    for (int i = 0; i < 64; i++)
        ty_text_printf(out, "%s: %s%d at %d,%d ports 8\n",
                       i % 8 == 0   ? "spring"
                       : i % 8 == 7 ? "cistern"
                                    : "pump",
                       stem, i, i % 8 * 1400, i / 16 * 3000);
    for (int i = 0; i < 64; i++) {
        ty_text_printf(out, "pipe: across%d %s%d %s%d\n", i, stem, i, stem,
                       i % 8 < 7 ? i + 1 : i - 1);
        ty_text_printf(out, "pipe: down%d %s%d %s%d\n", i, stem, i, stem, (i + 8) % 64);
    }
    for (int team = 0; team < 2; team++)
        ty_text_printf(out, "%s: %s9 %s9 %s9 %s9\n", team ? "saboteurs" : "plumbers", stem, stem,
                       stem, stem);
}

void ty_write_largest_level(const ty_game *game, ty_text *out) {
    ty_text_printf(out, "game: %s\n", game->name);
    if (strcmp(game->name, "maze") == 0) {
        write_map(out, game->max_side, maze_tile);
    } else if (strcmp(game->name, "botmod") == 0) {
        ty_text_add(out, "power: 100000\nrobot: 3,64\nbase: 4,64\n");
        write_row_of_squares(out, "people", 32, 63);
        write_map(out, game->max_side, botmod_tile);
    } else if (strcmp(game->name, "ctf") == 0) {
        ty_text_add(out, "red_flag: 3,61\nblue_flag: 4,62\nlives: 9\nmine_charge: 1\n");
        write_row_of_squares(out, "red_spawns", 8, 60);
        write_row_of_squares(out, "blue_spawns", 8, 63);
        write_map(out, game->max_side, ctf_tile);
    } else if (strcmp(game->name, "pipes") == 0) {
        write_network(out);
    } else {
        /* A game that this file doesn't know makes do with its default level. */
        ty_shipped_level level = {.text = ""};
        ty_shipped_at(game, 0, &level);
        ty_text_clear(out);
        ty_text_add(out, level.text);
    }
}
