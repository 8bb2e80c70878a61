/* The editor's commands, their keys and their menu. */
#include "app/screens/editor/editor.h"

enum { CANCEL_ID = 1, ROW_IDS, KEY_TEST = TY_KEY_F1 + 4 };

editor_command ty_editor_command_for(const ty_input *input) {
    static const struct {
        int key;
        editor_command command;
    } keys[] = {{'t', EDITOR_TEST},     {KEY_TEST, EDITOR_TEST},  {TY_KEY_PAD_Y, EDITOR_TEST},
                {'s', EDITOR_SAVE},     {'u', EDITOR_UNDO},       {TY_KEY_PAD_BACK, EDITOR_UNDO},
                {'z', EDITOR_UNDO},     {'y', EDITOR_REDO},       {'p', EDITOR_SHAPE},
                {'o', EDITOR_OPTIONS},  {'r', EDITOR_RESIZE},     {'m', EDITOR_MIRROR},
                {'g', EDITOR_GENERATE}, {'?', EDITOR_KEYS},       {'/', EDITOR_KEYS},
                {'q', EDITOR_LEAVE},    {TY_KEY_F1, EDITOR_KEYS}, {TY_KEY_PAD_START, EDITOR_MENU}};
    const int key = input->key;
    if (key == 'z' && input->shift)
        return EDITOR_REDO;
    for (int i = 0; i < TY_COUNT(keys); i++)
        if (keys[i].key == key && (!input->control || key == 's' || key == 'z' || key == 'y'))
            return keys[i].command;
    return EDITOR_COMMANDS;
}

static void choose(ty_screen *screen, editor_command command) {
    if (command != EDITOR_UNDO && command != EDITOR_REDO && command != EDITOR_SHAPE)
        ty_screen_close(screen);
    if (command != EDITOR_MENU)
        ty_editor_run((ty_editor *)screen->owner, command);
}

/* The keys that the menu shows work in it too. */
static bool input(ty_screen *screen, const ty_input *event) {
    if (event->kind != TY_INPUT_KEY_DOWN)
        return false;
    const editor_command command = ty_editor_command_for(event);
    if (command != EDITOR_COMMANDS)
        choose(screen, command);
    return command != EDITOR_COMMANDS;
}

static void draw_menu(ty_screen *screen, ty_ui *ui) {
    ty_editor *editor = (ty_editor *)screen->owner;
    int rows = 1;
    for (editor_command command = 0; command <= EDITOR_LEAVE; command++)
        rows += ty_editor_offers(editor, command);
    const int columns = ui->narrow || ui->cells ? 1 : 2;
    ty_ui_list_begin(ui, &screen->list,
                     ty_ui_panel(ui, screen->title, columns == 1 ? TY_PANEL_SLIM : TY_PANEL_WIDE,
                                 ty_ui_rows(ui, (rows + columns - 1) / columns)));
    ty_box row = ty_ui_next(ui, ui->row);
    if (ty_ui_button_as(
            ui, CANCEL_ID, ty_ui_column(ui, row, 0, columns),
            (ty_button_look){"Keep editing", ty_editor_look(editor, EDITOR_MENU).detail, "close"}))
        ty_screen_close(screen);
    int place = 1;
    for (editor_command command = 0; command <= EDITOR_LEAVE; command++) {
        if (!ty_editor_offers(editor, command))
            continue;
        if (place % columns == 0)
            row = ty_ui_next(ui, ui->row);
        if (ty_ui_button_as(ui, ROW_IDS + (int)command,
                            ty_ui_column(ui, row, place++ % columns, columns),
                            ty_editor_look(editor, command)))
            choose(screen, command);
    }
    ty_ui_list_end(ui);
}

static void open_menu(ty_editor *editor) {
    static const ty_screen_kind kind = {.name = "editor panel",
                                        .size = sizeof(ty_screen),
                                        .overlay = true,
                                        .draw = draw_menu,
                                        .input = input};
    ty_screen *screen = ty_screen_push(editor->screen.app, &kind);
    if (screen) {
        screen->owner = &editor->screen;
        screen->title = "Menu";
    }
}

static void test_play(ty_editor *editor) {
    ty_app *app = editor->screen.app;
    ty_error error = {0};
    ty_editor_keep_work(editor);
    ty_editor_check(editor);
    if (!editor->verdict.level) {
        if (editor->verdict.problem.has_square)
            editor->middle = ty_spot_of(editor->verdict.problem.square);
        ty_toast(app, TY_TOAST_REFUSAL, "It can't be played yet");
    } else if (!ty_play_test(app, editor_draft(editor)->game, ty_document_text(&editor->document),
                             &error)) {
        ty_toast_error(app, &error);
    }
}

static void travel(ty_editor *editor, int step) {
    if (ty_document_travel(&editor->document, step))
        ty_editor_changed(editor, NULL);
    else
        ty_toast(editor->screen.app, TY_TOAST_REFUSAL, "Nothing to %s", step < 0 ? "undo" : "redo");
}

void ty_editor_run(ty_editor *editor, editor_command command) {
    ty_editor_commit(editor);
    editor->anchored = false;
    if (!ty_editor_offers(editor, command))
        return;
    switch (command) {
    case EDITOR_TEST:
        test_play(editor);
        break;
    case EDITOR_SAVE:
    case EDITOR_SAVE_COPY:
        editor->next_action = EDITOR_STAY;
        ty_editor_save(editor, command == EDITOR_SAVE_COPY);
        break;
    case EDITOR_UNDO:
    case EDITOR_REDO:
        travel(editor, command == EDITOR_UNDO ? -1 : 1);
        break;
    case EDITOR_SHAPE:
        editor->shape = (editor_shape)((editor->shape + 1) % EDITOR_SHAPES);
        break;
    case EDITOR_DOWNLOAD:
    case EDITOR_SHARE:
        ty_editor_hand_over(editor,
                            command == EDITOR_SHARE ? TY_REQUEST_SHARE : TY_REQUEST_DOWNLOAD);
        break;
    case EDITOR_LEAVE:
        ty_editor_leave(editor, EDITOR_CLOSE);
        break;
    case EDITOR_MENU:
        open_menu(editor);
        break;
    default:
        ty_editor_open_overlay(editor, command);
        break;
    }
}
