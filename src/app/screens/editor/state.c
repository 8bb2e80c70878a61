/* Keeping the editor in step with its draft. */
#include "app/screens/editor/editor.h"

enum { UNTIL_CHECK_MS = 30 };

void ty_editor_changed(ty_editor *editor, const char *refusal) {
    if (refusal)
        ty_toast(editor->screen.app, TY_TOAST_REFUSAL, "%s", refusal);
    const ty_point size = editor_grid(editor)->size(editor_draft(editor));
    editor->cursor =
        ty_at(ty_min(editor->cursor.x, size.x - 1), ty_min(editor->cursor.y, size.y - 1));
    editor->anchored &= editor->anchor.x < size.x && editor->anchor.y < size.y;
    editor->unchecked = true;
    ty_app_wake_at(editor->screen.app, ty_app_now(editor->screen.app) + UNTIL_CHECK_MS);
    ty_app_redraw(editor->screen.app);
}

void ty_editor_commit(ty_editor *editor) {
    editor->stroking = editor->erasing = false;
    if (ty_document_commit(&editor->document))
        ty_editor_changed(editor, NULL);
}

void ty_editor_check(ty_editor *editor) {
    if (editor->unchecked)
        ty_verdict_start(&editor->verdict, editor_draft(editor));
    editor->unchecked = false;
}

static bool paints(const ty_editor *editor) {
    return editor->document.draft.editing->tools[0].kind == TY_TOOL_PAINT;
}

bool ty_editor_offers(const ty_editor *editor, editor_command command) {
    const ty_generator *generator = editor->document.draft.game->generator;
    switch (command) {
    case EDITOR_SHAPE:
        return paints(editor);
    case EDITOR_RESIZE:
        return editor_grid(editor)->resize != NULL;
    case EDITOR_GENERATE:
        return generator && generator->attempt;
    case EDITOR_DOWNLOAD:
    case EDITOR_SHARE:
        return ty_app_platform(editor->screen.app)->in_browser;
    default:
        return true;
    }
}

ty_button_look ty_editor_look(const ty_editor *editor, editor_command command) {
    static const char *const shapes[EDITOR_SHAPES] = {"Paint: pencil", "Paint: box", "Paint: fill"};
    static const ty_button_look looks[EDITOR_COMMANDS] = {
        [EDITOR_TEST] = {"Test", "T", "play"},
        [EDITOR_SAVE] = {"Save", "S", "check"},
        [EDITOR_UNDO] = {"Undo", "U", "undo"},
        [EDITOR_REDO] = {"Redo", "Y", "redo"},
        [EDITOR_SHAPE] = {NULL, "P", "edit"},
        [EDITOR_OPTIONS] = {"Options", "O", "settings"},
        [EDITOR_RESIZE] = {"Resize", "R", "grid"},
        [EDITOR_MIRROR] = {"Mirror", "M", "mirror"},
        [EDITOR_GENERATE] = {"Generate", "G", "endless"},
        [EDITOR_SAVE_COPY] = {"Save a copy", "", "folder"},
        [EDITOR_DOWNLOAD] = {"Download", "", "download"},
        [EDITOR_SHARE] = {"Copy a link", "", "share"},
        [EDITOR_KEYS] = {"Keys", "?", "help"},
        [EDITOR_LEAVE] = {"Leave", "Q", "back"},
        [EDITOR_MENU] = {"Menu", "Esc", "menu"},
        [EDITOR_DETAILS] = {"Details"},
    };
    const ty_document *document = &editor->document;
    ty_button_look look = looks[command];
    if (ty_app_platform(editor->screen.app)->touch)
        look.detail = "";
    if (command == EDITOR_SHAPE)
        look.label = shapes[editor->shape];
    look.disabled = (command == EDITOR_UNDO && document->current == 0 && !editor->stroking) ||
                    (command == EDITOR_REDO && document->current + 1 == document->count);
    return look;
}

void ty_editor_rename(ty_editor *editor, const char *name) {
    ty_draft *draft = editor_draft(editor);
    const ty_entry *game = ty_sheet_find(&draft->sheet, "game");
    const bool ok =
        ty_sheet_find(&draft->sheet, "name")
            ? ty_sheet_set(&draft->sheet, "name", name)
            : ty_draft_insert(draft, (int)(game - draft->sheet.entries) + 1, "name", name);
    ty_editor_changed(editor, ok ? NULL : ty_no_memory);
}
