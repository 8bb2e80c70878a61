/* A view's terminal picture as plain text. */
#include "tileyard/view.h"

void ty_view_write(const ty_view *view, const ty_level *level, const ty_state *state,
                   ty_text *out) {
    if (!view->print) {
        ty_observe(level, state, out);
        ty_text_add_char(out, '\n');
        return;
    }
    const ty_frame frame = {.level = level, .state = state, .reduced_motion = true};
    const ty_point size = view->print_size(&frame);
    ty_scene scene = {0};
    ty_scene_begin_cells(&scene, size.x, size.y, true);
    view->print(&frame, &scene, (ty_box){0, 0, scene.width, scene.height});
    const size_t start = out->length;
    ty_cells_write(&scene, out);
    while (out->length > start + 1 && out->data[out->length - 2] == '\n')
        ty_text_truncate(out, out->length - 1);
    out->failed |= scene.failed;
    ty_scene_free(&scene);
}
