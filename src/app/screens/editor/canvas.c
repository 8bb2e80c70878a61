/* The draft on the screen, with the cursor and the offending square. */
#include <math.h>

#include "app/screens/editor/editor.h"

enum { SMALLEST_SIDE = 4, USUAL_LEAST_SIDE = 14, LARGEST_SIDE = 96, LINED_SIDE = 10 };

static const ty_colour GRID_LINE = 0x00000024;
static const float ZOOM_STEP = 1.5F;

void ty_editor_zoom(ty_editor *editor, int step) {
    const float side = editor->board.side * (step > 0 ? ZOOM_STEP : 1 / ZOOM_STEP);
    editor->least_side = fminf(LARGEST_SIDE, fmaxf(SMALLEST_SIDE, side));
    editor->middle = ty_spot_of(editor->cursor);
}

void ty_editor_pan(ty_editor *editor, float across, float down) {
    const ty_board *board = &editor->board;
    const ty_point size = editor_grid(editor)->size(editor_draft(editor));
    /* Counted from what shows, since the wanted middle may lie past where scrolling stops. */
    const float x = (float)(board->left + board->right - 1) / 2 + across;
    const float y = (float)(board->top + board->bottom - 1) / 2 + down;
    if (across != 0)
        editor->middle.x = fmaxf(0, fminf(x, size.x - 1));
    if (down != 0)
        editor->middle.y = fmaxf(0, fminf(y, size.y - 1));
}

static ty_box span_box(const ty_board *board, ty_point a, ty_point b, float row_height) {
    return (ty_box){board->origin.x + (float)ty_min(a.x, b.x) * board->side,
                    board->origin.y + (float)ty_min(a.y, b.y) * row_height,
                    (float)(abs(a.x - b.x) + 1) * board->side,
                    (float)(abs(a.y - b.y) + 1) * row_height};
}

static bool draws_link(const ty_editor *editor) {
    return editor->anchored && editor_tool(editor) && editor_tool(editor)->kind == TY_TOOL_LINK;
}

static const ty_point *offending_square(const ty_editor *editor) {
    const ty_verdict *verdict = &editor->verdict;
    return !verdict->level && verdict->problem.has_square ? &verdict->problem.square : NULL;
}

/* A dark edge keeps a frame visible on any terrain. */
static void draw_frame(ty_ui *ui, ty_box box, ty_colour colour) {
    const float stroke = roundf(2 * ui->scale), edge = roundf(1.5F * ui->scale);
    ty_draw_outline(ui->scene, ty_inset(box, -edge, -edge), 2 * stroke + edge, stroke + 2 * edge,
                    TY_OUTLINE);
    ty_draw_outline(ui->scene, box, 2 * stroke, stroke, colour);
}

static void draw_marks(const ty_editor *editor, ty_ui *ui) {
    const ty_board *board = &editor->board;
    const ty_theme *theme = ui->theme;
    const ty_point *offending = offending_square(editor);
    if (board->side >= LINED_SIDE)
        ty_board_grid_lines(ui->scene, board, GRID_LINE);
    if (draws_link(editor)) {
        const ty_spot from = ty_board_centre(board, editor->anchor),
                      to = ty_board_centre(board, editor->cursor);
        ty_draw_stroke(ui->scene, from, to, board->side / 5, TY_OUTLINE);
        ty_draw_stroke(ui->scene, from, to, board->side / 10, theme->accent);
        draw_frame(ui, ty_board_square(board, editor->anchor), theme->accent);
    } else if (editor->anchored) {
        const ty_box box = span_box(board, editor->anchor, editor->cursor, board->side);
        ty_draw_rect(ui->scene, box, 0, ty_fade(theme->accent, 0.3F));
        draw_frame(ui, box, theme->accent);
    }
    draw_frame(ui, ty_board_square(board, editor->cursor),
               editor->screen.focus ? theme->muted : TY_WHITE);
    if (offending) {
        const ty_box square = ty_board_square(board, *offending);
        ty_draw_rect(ui->scene, square, 0, ty_fade(theme->danger, 0.35F));
        draw_frame(ui, ty_inset(square, -2 * ui->scale, -2 * ui->scale), theme->danger);
        ty_draw_badge(ui->scene, (ty_spot){square.x, square.y}, 18 * ui->scale, theme->danger,
                      TY_OUTLINE, "!");
    }
}

static void tint_cells(ty_ui *ui, const ty_board *board, ty_point a, ty_point b, ty_ink paper) {
    const ty_box box = ty_overlap(ty_overlap(span_box(board, a, b, 1), board->box), ui->box);
    for (int y = (int)box.y; y < (int)(box.y + box.height); y++)
        for (int x = (int)box.x; x < (int)(box.x + box.width); x++) {
            ty_cell *cell = &ui->scene->cells[y * (int)ui->scene->width + x];
            /* A full block would hide its paper. */
            cell->glyph = cell->glyph == U'█' ? U'▒' : cell->glyph;
            cell->pen = (ty_pen){.ink = paper, .reverse = true};
        }
}

static void print_marks(const ty_editor *editor, ty_ui *ui) {
    const ty_board *board = &editor->board;
    const ty_point *offending = offending_square(editor);
    if (offending)
        tint_cells(ui, board, *offending, *offending, TY_INK_RED);
    if (editor->anchored)
        tint_cells(ui, board, editor->anchor, draws_link(editor) ? editor->anchor : editor->cursor,
                   TY_INK_CYAN);
    tint_cells(ui, board, editor->cursor, editor->cursor, TY_INK_YELLOW);
}

void ty_editor_draw_canvas(ty_editor *editor, ty_ui *ui, ty_box box) {
    const ty_draft *draft = editor_draft(editor);
    const ty_point size = editor_grid(editor)->size(draft);
    const ty_grid extent = {size.x, size.y};
    if (ui->cells) {
        const int width = draft->editing->cell_width;
        box = ty_ui_centre(box, (float)(size.x * width + 2), (float)(size.y + 2));
        editor->board = ty_board_fit_cells(ui->scene, box, &extent, width,
                                           ty_at((int)editor->middle.x, (int)editor->middle.y));
        editor_grid(editor)->draw(draft, ui->scene, ui->theme, &editor->board);
        print_marks(editor, ui);
        return;
    }
    const float least = editor->least_side > 0 ? editor->least_side : USUAL_LEAST_SIDE * ui->scale;
    editor->board = ty_board_fit(ty_inset(box, ui->gap, 0), &extent, least, editor->middle);
    /* What stands at the edge of a whole map may reach a little past it. */
    const float overhang = editor->board.scrolls ? 0 : 1.5F * ui->gap;
    const ty_box outer =
        ty_narrow_clip(ui->scene, ty_inset(editor->board.box, -overhang, -overhang));
    editor_grid(editor)->draw(draft, ui->scene, ui->theme, &editor->board);
    draw_marks(editor, ui);
    ty_draw_clip(ui->scene, outer);
}
