/* The editor's small panels for options, size, mirroring, generating and details.
 * What a panel changes becomes one undo step when the editor comes to the top again. */
#include "app/screens/editor/editor.h"

enum { NAME_ID = 1, WIDTH_ID, HEIGHT_ID, DIFFICULTY_ID, ACCEPT_ID, CANCEL_ID, ROW_IDS = 20 };
enum { SMALLEST_SIDE = 2, HELP_LINES = 2 };

typedef struct overlay {
    ty_screen screen;
    ty_editor *editor;
    editor_command command;
    char name[TY_NAME_SIZE];
    int width, height, difficulty;
} overlay;

/* Opens a panel with room for a scrolling list of so many rows. Returns the room for `footer`. */
static ty_box begin(overlay *self, ty_ui *ui, int ems, float height, float footer) {
    ty_box rest =
        ty_ui_panel(ui, self->screen.title, ems, height + (footer > 0 ? footer + ui->gap : 0));
    const ty_box below = footer > 0 ? ty_ui_take_bottom(ui, &rest, footer) : (ty_box){0};
    ty_ui_list_begin(ui, &self->screen.list, rest);
    return below;
}

/* Ends the list with a last row of buttons. Returns whether `accept`, if any, was pressed. */
static bool finish(overlay *self, ty_ui *ui, ty_box row, const char *accept, const char *close) {
    ty_ui_list_end(ui);
    const int count = accept ? 2 : 1;
    const bool accepted = accept && ty_ui_button_as(ui, ACCEPT_ID, ty_ui_column(ui, row, 0, count),
                                                    (ty_button_look){accept, .primary = true});
    if (ty_ui_button(ui, CANCEL_ID, ty_ui_column(ui, row, count - 1, count), close) || accepted)
        ty_screen_close(&self->screen);
    return accepted;
}

static void option_row(overlay *self, ty_ui *ui, int index) {
    ty_draft *draft = editor_draft(self->editor);
    const ty_option *option = &draft->game->options[index];
    int value = ty_draft_option(draft, index);
    if (!ty_ui_option(ui, ROW_IDS + index, ty_ui_next(ui, ui->row), draft->game, option, &value))
        return;
    ty_text text = {0};
    ty_option_format(option, value, &text);
    const bool ok = !text.failed && ty_sheet_set(&draft->sheet, option->key, text.data);
    ty_editor_changed(self->editor, ok ? NULL : ty_no_memory);
    ty_text_free(&text);
}

static void draw_options(overlay *self, ty_ui *ui) {
    const ty_game *game = editor_draft(self->editor)->game;
    const int count = ty_option_count(game);
    ty_box footer = begin(self, ui, TY_PANEL_WIDE, ty_ui_rows(ui, count + 1),
                          HELP_LINES * ui->line + ui->gap + ui->row);
    if (ty_ui_field(ui, NAME_ID, ty_ui_next(ui, ui->row), "Name", self->name, sizeof self->name) ==
        TY_FIELD_CHANGED)
        ty_editor_rename(self->editor, self->name);
    const int pointed = ty_screen_pointed(&self->screen) - ROW_IDS;
    for (int i = 0; i < count; i++)
        option_row(self, ui, i);
    finish(self, ui, ty_ui_take_bottom(ui, &footer, ui->row), NULL, "Done");
    ty_ui_explain(ui, footer,
                  pointed >= 0 && pointed < count ? game->options[pointed].help
                                                  : "these are saved with the level");
}

static void size_rows(overlay *self, ty_ui *ui, int least, int most) {
    ty_ui_number(ui, WIDTH_ID, ty_ui_next(ui, ui->row), "Width", least, most, &self->width);
    ty_ui_number(ui, HEIGHT_ID, ty_ui_next(ui, ui->row), "Height", least, most, &self->height);
}

static void draw_resize(overlay *self, ty_ui *ui) {
    ty_draft *draft = editor_draft(self->editor);
    const ty_box footer = begin(self, ui, TY_PANEL_SLIM, ty_ui_rows(ui, 2), ui->row);
    size_rows(self, ui, SMALLEST_SIDE, draft->game->max_side);
    if (finish(self, ui, footer, "Resize", "Cancel"))
        ty_editor_changed(
            self->editor,
            editor_grid(self->editor)->resize(draft, ty_at(self->width, self->height)));
}

static void draw_mirror(overlay *self, ty_ui *ui) {
    static const char *const labels[TY_MIRRORS] = {
        "Flip left and right", "Flip top and bottom", "Copy the left half across",
        "Copy the top half down", "Copy the top half, turned"};
    const ty_editor_grid *grid = editor_grid(self->editor);
    const ty_box footer =
        begin(self, ui, TY_PANEL_SLIM, ty_ui_rows(ui, grid->mirror_count), ui->row);
    for (int how = 0; how < ty_min(grid->mirror_count, TY_MIRRORS); how++)
        if (ty_ui_button(ui, ROW_IDS + how, ty_ui_next(ui, ui->row), labels[how])) {
            ty_editor_changed(self->editor,
                              grid->mirror(editor_draft(self->editor), (ty_mirror)how));
            ty_screen_close(&self->screen);
        }
    finish(self, ui, footer, NULL, "Cancel");
}

static void draw_generate(overlay *self, ty_ui *ui) {
    ty_editor *editor = self->editor;
    const ty_generator *generator = editor_draft(editor)->game->generator;
    const ty_box footer = begin(self, ui, TY_PANEL_SLIM, ty_ui_rows(ui, 3), ui->row);
    size_rows(self, ui, generator->min_side, generator->max_side);
    ty_ui_number(ui, DIFFICULTY_ID, ty_ui_next(ui, ui->row), "Difficulty", TY_EASIEST, TY_HARDEST,
                 &self->difficulty);
    if (!finish(self, ui, footer, "Generate", "Cancel"))
        return;
    editor->recipe =
        (ty_recipe){ty_app_fresh_seed(ui->app), self->width, self->height, self->difficulty};
    editor->attempt = 0;
    editor->generating = true;
}

static void draw_details(overlay *self, ty_ui *ui) {
    ty_editor *editor = self->editor;
    const ty_editor_grid *grid = editor_grid(editor);
    ty_detail details[TY_MAX_DETAILS];
    const int count = grid->details(editor_draft(editor), editor->cursor, details);
    const ty_box footer = begin(self, ui, TY_PANEL_WIDE, ty_ui_rows(ui, ty_max(count, 1)), ui->row);
    if (count == 0)
        ty_ui_next_paragraph(ui, TY_STYLE_MUTED, "There is nothing on this square.");
    for (int i = 0; i < count; i++) {
        const int step = ty_ui_stepper(ui, ROW_IDS + i, ty_ui_next(ui, ui->row), details[i].label,
                                       details[i].value);
        if (step)
            ty_editor_changed(editor, grid->adjust(editor_draft(editor), editor->cursor, i, step));
    }
    finish(self, ui, footer, NULL, "Done");
}

static void draw_keys(overlay *self, ty_ui *ui) {
    static const char *const keys[][3] = {
        {"Move", "Arrows", "Cross"},
        {"Use the tool", "Space, click", "(A)"},
        {"Draw while moving", "Shift+arrows", "Hold (A)"},
        {"Erase", "X, right click", "(X)"},
        {"Pick a tool", "1 to 0, E, [ ]", "(LB) (RB)"},
        {"Pencil, box, fill", "P", ""},
        {"Undo, redo", "U, Y", "(Back)"},
        {"Test", "T", "(Y)"},
        {"Save", "S", ""},
        {"Zoom, scroll", "+ -, wheel", ""},
        {"Go to the buttons", "Tab", ""},
        {"Menu", "Esc", "(Start)"},
    };
    const float height = (float)TY_COUNT(keys) * (ui->line + ui->gap);
    const ty_box footer = begin(self, ui, TY_PANEL_WIDE, height, ui->row);
    for (int i = 0; i < TY_COUNT(keys); i++) {
        ty_box row = ty_ui_next(ui, ui->line);
        const float width = row.width;
        ty_ui_label(ui, ty_ui_take_left(ui, &row, width * 0.4F), TY_STYLE_BODY, TY_ALIGN_LEFT,
                    keys[i][0]);
        ty_ui_label(ui, ty_ui_take_left(ui, &row, width * 0.33F), TY_STYLE_STRONG, TY_ALIGN_LEFT,
                    keys[i][1]);
        ty_ui_label(ui, row, TY_STYLE_MUTED, TY_ALIGN_LEFT, keys[i][2]);
    }
    finish(self, ui, footer, NULL, "Close");
}

static void draw(ty_screen *screen, ty_ui *ui) {
    static void (*const pages[EDITOR_COMMANDS])(overlay *, ty_ui *) = {
        [EDITOR_OPTIONS] = draw_options, [EDITOR_RESIZE] = draw_resize,
        [EDITOR_MIRROR] = draw_mirror,   [EDITOR_GENERATE] = draw_generate,
        [EDITOR_DETAILS] = draw_details, [EDITOR_KEYS] = draw_keys};
    overlay *self = (overlay *)screen;
    pages[self->command](self, ui);
}

void ty_editor_open_overlay(ty_editor *editor, editor_command command) {
    static const ty_screen_kind kind = {
        .name = "editor panel", .size = sizeof(overlay), .overlay = true, .draw = draw};
    overlay *self = ty_screen_push(editor->screen.app, &kind);
    if (!self)
        return;
    self->screen.owner = &editor->screen;
    self->screen.title = ty_editor_look(editor, command).label;
    self->editor = editor;
    self->command = command;
    ty_span_copy(ty_span_of(ty_document_name(&editor->document)), self->name, sizeof self->name);
    const ty_point size = editor_grid(editor)->size(editor_draft(editor));
    self->width = size.x;
    self->height = size.y;
    if (command != EDITOR_GENERATE)
        return;
    const ty_generator *generator = editor_draft(editor)->game->generator;
    const bool again = editor->recipe.difficulty > 0;
    self->width = again ? editor->recipe.width : generator->width;
    self->height = again ? editor->recipe.height : generator->height;
    self->difficulty = again ? editor->recipe.difficulty : TY_USUAL_DIFFICULTY;
    ty_screen_focus(&self->screen, ACCEPT_ID);
}
