/* What surrounds the canvas: the top bar, the tools, and the verdict. */
#include <math.h>
#include <stdio.h>

#include "app/screens/editor/editor.h"
#include "app/ui/paint.h"

enum { COMMAND_IDS = 1, TOOL_IDS = 50, PAN_IDS = 100, ZOOM_IDS = 110 };
enum { SIDEBAR_EMS = 23, SIDEBAR_CELLS = 20, TOOL_COLUMNS = 4, HELP_LINES = 3 };
enum { VERDICT_LINES = 2, OPENING_COLUMNS = 3, OPENING_ROWS = 3 };

static const ty_tool eraser = {"Eraser",
                               "Takes away what is on a square. So does the right button.",
                               .sprite = "icons/eraser", .token = {"  ", "  "}};

static const ty_tool *tool_number(const ty_editor *editor, int index) {
    return index < editor->tool_count ? &editor->document.draft.editing->tools[index] : &eraser;
}

static void command_button(ty_editor *editor, ty_ui *ui, ty_box box, editor_command command,
                           ty_button_look look) {
    if (ty_ui_button_as(ui, COMMAND_IDS + (int)command, box, look))
        ty_editor_run(editor, command);
}

static void bar_button(ty_editor *editor, ty_ui *ui, ty_box *bar, editor_command command,
                       bool worded) {
    ty_button_look look = ty_editor_look(editor, command);
    look.detail = NULL;
    look.icon_only = !worded || ui->narrow;
    look.primary = command == EDITOR_TEST;
    const float width = ty_ui_button_width(ui, look);
    const bool left = command == EDITOR_LEAVE;
    command_button(editor, ui, (left ? ty_ui_take_left : ty_ui_take_right)(ui, bar, width), command,
                   look);
}

static void draw_bar(ty_editor *editor, ty_ui *ui, ty_box bar) {
    if (!ui->cells && !ui->narrow)
        bar_button(editor, ui, &bar, EDITOR_LEAVE, false);
    bar_button(editor, ui, &bar, EDITOR_MENU, false);
    bar_button(editor, ui, &bar, EDITOR_TEST, true);
    bar_button(editor, ui, &bar, EDITOR_SAVE, true);
    if (!ui->narrow)
        bar_button(editor, ui, &bar, EDITOR_REDO, false);
    if (!ui->narrow || !ui->cells)
        bar_button(editor, ui, &bar, EDITOR_UNDO, false);
    const char *name = ty_document_name(&editor->document);
    ty_text title = {0};
    ty_text_add(&title, ty_document_is_saved(&editor->document) && !editor->stroking ? "" : "* ");
    ty_text_add_printable(&title, name[0] ? name : "Untitled");
    ty_ui_label(ui, ty_inset(bar, ui->gap / 2, 0), ui->narrow ? TY_STYLE_STRONG : TY_STYLE_HEADING,
                TY_ALIGN_LEFT, ty_text_string(&title));
    ty_text_free(&title);
}

/* The key that picks a tool, or a space. */
static char key_of_tool(const ty_editor *editor, int index) {
    static const char digits[] = "1234567890";
    return index == editor->tool_count ? 'E' : index < (int)strlen(digits) ? digits[index] : ' ';
}

static void draw_sample(const ty_editor *editor, ty_ui *ui, const ty_tool *tool, ty_box box) {
    const ty_editing *editing = editor->document.draft.editing;
    if (tool->sprite) {
        ty_draw_sprite(ui->scene, tool->sprite, box);
        return;
    }
    char tile = tool->tile;
    const ty_grid square = {1, 1, &tile};
    const ty_board board = ty_board_fit(box, &square, 1, (ty_spot){0});
    editing->draw_map(ui->scene, ui->theme, &board, &square);
}

static void tool_button(ty_editor *editor, ty_ui *ui, int index, ty_box box) {
    const ty_tool *tool = tool_number(editor, index);
    const int id = TOOL_IDS + index;
    const char key[] = {key_of_tool(editor, index), '\0'};
    const bool selected = index == editor->tool;
    const ty_pen pen = ty_ui_surface(ui, id, box, (ty_button_look){.selected = selected});
    if (ty_ui_claim(ui, id, (ty_region){box, .selected = selected}, tool->name).kind ==
        TY_GESTURE_PRESS) {
        ty_editor_pick(editor, index);
        ty_screen_focus(&editor->screen, 0);
    }
    if (!ty_ui_shows(ui, box))
        return;
    if (!ui->cells) {
        draw_sample(editor, ui, tool, ty_ui_centre(box, box.height * 0.66F, box.height * 0.66F));
        if (!ty_app_platform(ui->app)->touch)
            ty_draw_badge(ui->scene,
                          (ty_spot){box.x + box.width - ui->gap, box.y + box.height - ui->gap},
                          ui->gap * 1.9F, ui->theme->backdrop, ui->theme->text, key);
        return;
    }
    const ty_token token =
        tool->sprite ? tool->token : editor_draft(editor)->editing->tile_token(tool->tile);
    char label[TY_NAME_SIZE];
    snprintf(label, sizeof label, "%c%s     %s", selected ? '>' : ' ', key, tool->name);
    ty_cells_print(ui->scene, (int)box.x, (int)box.y, (int)box.width, pen, label);
    ty_cells_print(ui->scene, (int)box.x + 3, (int)box.y, 3, token.pen,
                   ui->scene->ascii ? token.ascii : token.unicode);
}

static void draw_sidebar(ty_editor *editor, ty_ui *ui, ty_box box) {
    const int columns = ui->cells ? 1 : TOOL_COLUMNS;
    ty_ui_list_begin(ui, &editor->screen.list, box);
    for (int first = 0; first <= editor->tool_count; first += columns) {
        const ty_box row = ty_ui_next(ui, ui->cells ? 1 : ty_ui_column(ui, box, 0, columns).width);
        for (int i = first; i < first + columns && i <= editor->tool_count; i++)
            tool_button(editor, ui, i, ty_ui_column(ui, row, i - first, columns));
    }
    const ty_tool *tool = tool_number(editor, editor->tool);
    ty_box words = ty_ui_next(ui, ui->cells ? 1 : ui->line * (1 + HELP_LINES) - ui->gap);
    if (!ui->cells) {
        ty_ui_label(ui, ty_cut_top(&words, ui->line), TY_STYLE_STRONG, TY_ALIGN_LEFT, tool->name);
        ty_ui_paragraph(ui, words, TY_STYLE_SMALL, tool->help);
    }
    for (editor_command command = EDITOR_SHAPE; command <= EDITOR_GENERATE; command++)
        if (ty_editor_offers(editor, command))
            command_button(editor, ui, ty_ui_next(ui, ui->row), command,
                           ty_editor_look(editor, command));
    ty_ui_list_end(ui);
}

/* On a narrow screen the tools lie below the canvas, and the commands are in the menu. */
static void draw_tool_strip(ty_editor *editor, ty_ui *ui, ty_box *rest) {
    const int count = editor->tool_count + 1;
    if (ui->cells) {
        const int step = ty_ui_stepper(ui, TOOL_IDS, ty_ui_take_bottom(ui, rest, 1), "Tool",
                                       tool_number(editor, editor->tool)->name);
        if (step)
            ty_editor_pick(editor, editor->tool + step);
        return;
    }
    const float pitch = ui->row + ui->gap;
    const int fitting = ty_max(1, (int)((rest->width + ui->gap) / pitch));
    const int rows = (count + fitting - 1) / fitting, columns = (count + rows - 1) / rows;
    const ty_box strip = ty_ui_take_bottom(ui, rest, ty_ui_rows(ui, rows));
    for (int i = 0; i < count; i++)
        tool_button(
            editor, ui, i,
            ty_ui_column(ui, ty_ui_band(ui, strip, i / columns, rows), i % columns, columns));
}

/* Those that can't win are in brackets, so that colour is not the only sign. */
static void write_opening(const ty_opening *opening, char label[TY_NAME_SIZE]) {
    snprintf(label, TY_NAME_SIZE, opening->outlook == TY_WINNABLE ? "%s %d" : "(%s %d)",
             opening->name, opening->cost);
}

/* The columns share the width by their longest labels, so that a phone cuts off no cost. */
static void draw_openings(const ty_solution *solution, ty_ui *ui, ty_box box, int columns) {
    char label[TY_NAME_SIZE];
    float widest[OPENING_COLUMNS] = {0}, total = 0;
    for (int i = 0; i < solution->opening_count; i++) {
        write_opening(&solution->openings[i], label);
        widest[i % columns] =
            fmaxf(widest[i % columns], ty_ui_text_width(ui, TY_STYLE_GOOD, label));
    }
    for (int column = 0; column < columns; column++)
        total += widest[column];
    const float scale = (box.width - (float)(columns - 1) * ui->gap) / total;
    ty_box line = {0};
    for (int i = 0; i < solution->opening_count; i++) {
        const ty_opening *opening = &solution->openings[i];
        const int row = i / columns;
        if (i % columns == 0)
            line = (ty_box){box.x, box.y + (float)row * ui->line, box.width, ui->line};
        write_opening(opening, label);
        if (line.y + line.height <= box.y + box.height + ui->gap)
            ty_ui_label(ui, ty_cut_left(&line, floorf(widest[i % columns] * scale)),
                        opening->outlook == TY_WINNABLE ? TY_STYLE_GOOD : TY_STYLE_MUTED,
                        TY_ALIGN_LEFT, label);
        ty_cut_left(&line, ui->gap);
    }
}

/* Its size never changes, or the canvas would jump under a stroke. */
static ty_box take_verdict_box(const ty_editor *editor, const ty_ui *ui, ty_box *rest,
                               bool beside) {
    const ty_solver *solver = editor->document.draft.game->solver;
    const int rows = solver && solver->openings_key ? OPENING_ROWS : 0;
    if (!beside) {
        const int lines = ty_max(1 + rows, VERDICT_LINES) + ui->narrow;
        return ty_ui_take_bottom(ui, rest, (float)lines * ui->line + 2 * ui->gap);
    }
    ty_box column = ty_ui_take_right(ui, rest, SIDEBAR_EMS * ui->em);
    const int lines = ty_max(VERDICT_LINES + 1 + rows * OPENING_COLUMNS, 3 * VERDICT_LINES);
    return ty_ui_take_top(ui, &column, (float)lines * ui->line + 3 * ui->gap);
}

static void draw_verdict(const ty_editor *editor, ty_ui *ui, ty_box *rest) {
    const bool beside =
        !ui->cells && rest->width > 1.5F * rest->height && rest->width > 3 * SIDEBAR_EMS * ui->em;
    ty_box box = take_verdict_box(editor, ui, rest, beside);
    if (!ui->cells)
        ty_draw_rect(ui->scene, box, ty_ui_radius(ui), ui->theme->panel);
    box = ty_inset(box, 1.5F * ui->gap, ui->gap);
    ty_text words = {0};
    ty_text_add(&words, editor->generating ? "Generating..." : "");
    const bool good = editor->generating || ty_verdict_write(&editor->verdict, &words);
    const ty_solution *solution = editor->generating ? NULL : ty_verdict_solution(&editor->verdict);
    const ty_style style = good ? TY_STYLE_GOOD : TY_STYLE_DANGER;
    const float height = ty_ui_paragraph_height(ui, box.width, style, ty_text_string(&words));
    const bool has_openings = solution && solution->opening_count > 0;
    if (!ui->cells && !beside && !has_openings)
        box = ty_ui_centre(box, box.width, height);
    ty_ui_paragraph(ui, ty_cut_top(&box, fmaxf(height, ui->line) + (beside ? ui->gap : 0)), style,
                    ty_text_string(&words));
    if (has_openings)
        draw_openings(solution, ui, box, beside ? 1 : OPENING_COLUMNS);
    ty_text_free(&words);
}

static void draw_view_buttons(ty_editor *editor, ty_ui *ui, ty_box *line) {
    static const char *const icons[TY_DIRECTIONS] = {"up", "down", "left", "right"};
    const ty_board *board = &editor->board;
    char label[TY_NAME_SIZE];
    for (int step = 1; step >= -1; step -= 2) {
        const ty_button_look look = {step > 0 ? "Zoom in" : "Zoom out",
                                     .icon = step > 0 ? "plus" : "minus", .icon_only = true,
                                     .quiet = true, .disabled = step < 0 && !board->scrolls};
        if (ty_ui_button_as(ui, ZOOM_IDS + 1 + step, ty_ui_take_right(ui, line, line->height),
                            look))
            ty_editor_zoom(editor, step);
    }
    for (int direction = TY_DIRECTIONS - 1; board->scrolls && direction >= 0; direction--) {
        snprintf(label, sizeof label, "Scroll %s", icons[direction]);
        const ty_button_look look = {label, .icon = icons[direction], .icon_only = true,
                                     .quiet = true};
        const ty_point way = ty_beside(ty_at(0, 0), direction);
        if (ty_ui_button_as(ui, PAN_IDS + direction, ty_ui_take_right(ui, line, line->height),
                            look))
            ty_editor_pan(editor, (float)(way.x * (board->right - board->left)) / 2,
                          (float)(way.y * (board->bottom - board->top)) / 2);
    }
}

static void draw_position(ty_editor *editor, ty_ui *ui, ty_box line) {
    if (!ui->cells)
        draw_view_buttons(editor, ui, &line);
    ty_text what = {0}, words = {0};
    editor_grid(editor)->describe(editor_draft(editor), editor->cursor, &what);
    ty_text_printf(&words, "%d,%d  ", editor->cursor.x, editor->cursor.y);
    ty_text_add_printable(&words, ty_text_string(&what));
    ty_text_add(&words, editor->anchored ? "  (now choose the other end)" : "");
    ty_ui_label(ui, line, TY_STYLE_MUTED, TY_ALIGN_LEFT, ty_text_string(&words));
    ty_text_free(&words);
    ty_text_free(&what);
}

void ty_editor_draw(ty_screen *screen, ty_ui *ui) {
    ty_editor *editor = (ty_editor *)screen;
    ty_box rest =
        ui->cells ? ty_inset(ui->box, 1, 0) : ty_inset(ui->box, 1.5F * ui->gap, 1.5F * ui->gap);
    draw_bar(editor, ui, ty_ui_take_rows(ui, &rest, 1));
    ty_ui_take_top(ui, &rest, ui->cells ? 1 : 0);
    if (ui->cells)
        ty_ui_label(ui, ty_ui_take_bottom(ui, &rest, 1), TY_STYLE_MUTED, TY_ALIGN_LEFT,
                    ui->narrow
                        ? "? keys  Esc menu"
                        : "Arrows move  Space uses the tool  X erases  T tests  S saves  ? keys");
    if (!ui->narrow)
        draw_sidebar(editor, ui,
                     ty_ui_take_left(ui, &rest, ui->cells ? SIDEBAR_CELLS : SIDEBAR_EMS * ui->em));
    draw_verdict(editor, ui, &rest);
    if (ui->narrow)
        draw_tool_strip(editor, ui, &rest);
    const ty_box line = ty_ui_take_bottom(ui, &rest, ui->cells ? 1 : roundf(ui->row * 0.75F));
    ty_editor_draw_canvas(editor, ui, rest);
    draw_position(editor, ui, line);
}
