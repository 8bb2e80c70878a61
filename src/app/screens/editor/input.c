/* Keys, the gamepad and the pointer on the canvas. All three move one cursor, and press. */
#include <math.h>

#include "app/keys.h"
#include "app/screens/editor/editor.h"
#include "tileyard/match.h"

enum { WHEEL_SQUARES = 2 };

void ty_editor_pick(ty_editor *editor, int tool) {
    ty_editor_commit(editor);
    editor->tool = (tool + editor->tool_count + 1) % (editor->tool_count + 1);
    editor->anchored = false;
}

static bool paints_as(const ty_editor *editor, editor_shape shape) {
    const ty_tool *tool = editor_tool(editor);
    return tool && tool->kind == TY_TOOL_PAINT && editor->shape == shape;
}

static bool needs_two_squares(const ty_editor *editor) {
    return paints_as(editor, EDITOR_BOX) ||
           (editor_tool(editor) && editor_tool(editor)->kind == TY_TOOL_LINK);
}

static const char *use_on(ty_editor *editor, ty_point at) {
    const ty_editor_grid *grid = editor_grid(editor);
    return editor->erasing ? grid->erase(editor_draft(editor), at)
                           : grid->use(editor_draft(editor), editor_tool(editor), at, at);
}

static const char *paint_box(ty_editor *editor, ty_point a, ty_point b) {
    const char *refusal = NULL;
    for (int y = ty_min(a.y, b.y); !refusal && y <= ty_max(a.y, b.y); y++)
        for (int x = ty_min(a.x, b.x); !refusal && x <= ty_max(a.x, b.x); x++)
            refusal = use_on(editor, ty_at(x, y));
    return refusal;
}

static const char *fill(ty_editor *editor, ty_point from) {
    const ty_grid *map = &editor_draft(editor)->sheet.map;
    const size_t area = (size_t)ty_grid_area(map);
    int32_t *steps = malloc(2 * area * sizeof *steps);
    if (!steps)
        return ty_no_memory;
    const char same[] = {ty_grid_tile(map, from), '\0'};
    const int count = ty_grid_flood(map, same, from, steps, steps + area);
    const char *refusal = NULL;
    for (int i = 0; !refusal && i < count; i++)
        refusal = use_on(editor, ty_grid_point(map, steps[area + (size_t)i]));
    free(steps);
    return refusal;
}

static void finish_pair(ty_editor *editor) {
    editor->anchored = false;
    ty_editor_changed(editor,
                      paints_as(editor, EDITOR_BOX)
                          ? paint_box(editor, editor->anchor, editor->cursor)
                          : editor_grid(editor)->use(editor_draft(editor), editor_tool(editor),
                                                     editor->anchor, editor->cursor));
    ty_editor_commit(editor);
}

static void press(ty_editor *editor, bool erases) {
    const ty_tool *tool = editor_tool(editor);
    ty_editor_commit(editor);
    editor->erasing = erases || !tool;
    if (editor->erasing || paints_as(editor, EDITOR_PENCIL)) {
        editor->anchored = false;
        editor->stroking = true;
        ty_editor_changed(editor, use_on(editor, editor->cursor));
    } else if (tool->kind == TY_TOOL_INSPECT) {
        ty_editor_run(editor, EDITOR_DETAILS);
    } else if (!needs_two_squares(editor)) {
        ty_editor_changed(editor,
                          (tool->kind == TY_TOOL_PAINT ? fill : use_on)(editor, editor->cursor));
        ty_editor_commit(editor);
    } else if (editor->anchored) {
        finish_pair(editor);
    } else {
        const char *refusal = tool->kind == TY_TOOL_LINK ? use_on(editor, editor->cursor) : NULL;
        if (refusal)
            ty_toast(editor->screen.app, TY_TOAST_REFUSAL, "%s", refusal);
        editor->anchor = editor->cursor;
        editor->anchored = !refusal;
    }
}

/* A stroke goes square by square with no diagonal steps, so that a quick corridor stays open. */
static void move_cursor(ty_editor *editor, ty_point to) {
    const ty_point size = editor_grid(editor)->size(editor_draft(editor)), from = editor->cursor;
    to = ty_at(ty_clamp(to.x, 0, size.x - 1), ty_clamp(to.y, 0, size.y - 1));
    const int across = abs(to.x - from.x), down = abs(to.y - from.y);
    for (int x = 0, y = 0; editor->stroking && (x < across || y < down);) {
        if ((2 * x + 1) * down < (2 * y + 1) * across)
            x++;
        else
            y++;
        use_on(editor, ty_at(from.x + (to.x < from.x ? -x : x), from.y + (to.y < from.y ? -y : y)));
    }
    editor->cursor = to;
    if (editor->stroking && !ty_same(from, to))
        ty_editor_changed(editor, NULL);
}

static void keep_cursor_in_sight(ty_editor *editor) {
    const ty_board *board = &editor->board;
    const ty_point at = editor->cursor;
    if (at.x <= board->left || at.x >= board->right - 1)
        editor->middle.x = at.x;
    if (at.y <= board->top || at.y >= board->bottom - 1)
        editor->middle.y = at.y;
}

static void steer(ty_editor *editor, int direction, bool drawing) {
    if (drawing && !editor->stroking &&
        (!editor_tool(editor) || paints_as(editor, EDITOR_PENCIL))) {
        press(editor, false);
        editor->stroke_by_shift = true;
    } else if (!drawing && editor->stroking && editor->stroke_by_shift) {
        ty_editor_commit(editor);
    }
    move_cursor(editor, ty_beside(editor->cursor, direction));
    keep_cursor_in_sight(editor);
}

static bool is_erase_key(int key) {
    return key == TY_KEY_DELETE || key == TY_KEY_BACKSPACE || key == 'x' || key == TY_KEY_PAD_X;
}

static bool use_canvas_key(ty_editor *editor, const ty_input *input) {
    ty_app *app = editor->screen.app;
    const int key = input->key;
    if (ty_key_direction(key) >= 0) {
        steer(editor, ty_key_direction(key), input->shift);
    } else if (ty_key_confirms(key) || is_erase_key(key)) {
        if (!ty_app_is_repeat(app))
            press(editor, is_erase_key(key));
        editor->stroke_by_shift = false;
        if (!ty_app_platform(app)->reports_key_up)
            ty_editor_commit(editor);
    } else {
        return false;
    }
    return true;
}

static bool use_key(ty_editor *editor, const ty_input *input) {
    const int key = input->key;
    const editor_command command = ty_editor_command_for(input);
    if (!editor->screen.focus && use_canvas_key(editor, input))
        return true;
    if (command != EDITOR_COMMANDS) {
        if (!ty_app_is_repeat(editor->screen.app) || command == EDITOR_UNDO ||
            command == EDITOR_REDO)
            ty_editor_run(editor, command);
    } else if (key >= '0' && key <= '9') {
        const int tool = key == '0' ? 9 : key - '1';
        ty_editor_pick(editor, tool < editor->tool_count ? tool : editor->tool);
    } else if (key == 'e') {
        ty_editor_pick(editor, editor->tool_count);
    } else if (key == '[' || key == ']' || key == TY_KEY_PAD_L || key == TY_KEY_PAD_R) {
        ty_editor_pick(editor, editor->tool + (key == ']' || key == TY_KEY_PAD_R ? 1 : -1));
    } else if (key == '+' || key == '=' || key == '-') {
        ty_editor_zoom(editor, key == '-' ? -1 : 1);
    } else {
        return false;
    }
    return true;
}

/* The square under the pointer, or the nearest that shows. */
static ty_point square_under(const ty_editor *editor, const ty_input *input) {
    const ty_board *board = &editor->board;
    const float height = ty_app_platform(editor->screen.app)->in_cells ? 1 : board->side;
    const float x = floorf((input->x - board->origin.x) / board->side);
    const float y = floorf((input->y - board->origin.y) / height);
    return ty_at((int)fmaxf((float)board->left, fminf(x, (float)board->right - 1)),
                 (int)fmaxf((float)board->top, fminf(y, (float)board->bottom - 1)));
}

static bool use_pointer(ty_editor *editor, const ty_input *input) {
    const bool inside = ty_box_holds(editor->board.box, input->x, input->y);
    const bool was_down = editor->pointer_down;
    if (!inside && !was_down)
        return false;
    const ty_point before = editor->cursor;
    if (input->kind == TY_INPUT_POINTER_DOWN)
        ty_editor_commit(editor);
    move_cursor(editor, square_under(editor, input));
    if (input->kind == TY_INPUT_POINTER_DOWN) {
        ty_screen_focus(&editor->screen, 0);
        press(editor, input->secondary);
        editor->pointer_down = ty_screen_is_top(&editor->screen);
    } else if (input->kind == TY_INPUT_POINTER_UP) {
        editor->pointer_down = false;
        /* Letting go on the first square keeps the anchor, so two taps do what a drag does. */
        if (was_down && editor->anchored && !ty_same(editor->anchor, editor->cursor))
            finish_pair(editor);
        ty_editor_commit(editor);
    } else if (!ty_same(before, editor->cursor)) {
        ty_app_redraw(editor->screen.app);
    }
    editor->pointer_on_canvas = inside;
    return was_down || input->kind == TY_INPUT_POINTER_DOWN;
}

static bool use_wheel(ty_editor *editor, const ty_input *input) {
    const float squares = input->y * WHEEL_SQUARES;
    if (!editor->pointer_on_canvas)
        return false;
    if (input->control)
        ty_editor_zoom(editor, input->y < 0 ? 1 : -1);
    else
        ty_editor_pan(editor, input->shift ? squares : 0, input->shift ? 0 : squares);
    return true;
}

bool ty_editor_input(ty_screen *screen, const ty_input *input) {
    ty_editor *editor = (ty_editor *)screen;
    switch (input->kind) {
    case TY_INPUT_KEY_DOWN:
        return use_key(editor, input);
    case TY_INPUT_KEY_UP:
        if (!ty_key_confirms(input->key) && !is_erase_key(input->key))
            return false;
        ty_editor_commit(editor);
        return true;
    case TY_INPUT_BLUR:
        editor->pointer_down = false;
        ty_editor_commit(editor);
        return true;
    case TY_INPUT_POINTER_MOVE:
    case TY_INPUT_POINTER_DOWN:
    case TY_INPUT_POINTER_UP:
        editor->pointer_on_canvas = false;
        return use_pointer(editor, input);
    case TY_INPUT_WHEEL:
        return use_wheel(editor, input);
    case TY_INPUT_OPEN:
        if (ty_is_replay(input->data.data, input->data.length))
            return false;
        ty_text_clear(&editor->dropped_name);
        ty_text_add(&editor->dropped_name, input->name ? input->name : "");
        ty_text_clear(&editor->dropped);
        ty_text_add_bytes(&editor->dropped, input->data.data, input->data.length);
        ty_editor_leave(editor, EDITOR_OPEN_DROPPED);
        return true;
    default:
        return false;
    }
}
