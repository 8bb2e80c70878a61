/* Unsaved work, kept as a JSON file among the saves so that a reload or a crash loses nothing. */
#include <stdio.h>

#include "app/screens/editor/editor.h"

enum { RESTORE };

static uint64_t hash_of(uint64_t start, ty_span text) {
    return ty_hash_bytes(start, text.data, text.length);
}

/* The same whenever the same level is opened. */
static uint64_t origin_of(const ty_editor *editor) {
    return hash_of(hash_of(0, ty_span_of_text(&editor->path)),
                   ty_span_of_text(&editor->document.saved));
}

static void write_work(ty_editor *editor, const char *level, ty_text *out) {
    char origin[TY_NAME_SIZE];
    snprintf(origin, sizeof origin, "%llu", (unsigned long long)origin_of(editor));
    ty_json_open(out, NULL, '{');
    ty_json_int(out, "format", TY_DRAFT_FORMAT);
    ty_json_string(out, "game", editor_draft(editor)->game->name);
    ty_json_string(out, "name", ty_document_name(&editor->document));
    ty_json_int(out, "date", ty_app_date(editor->screen.app));
    ty_json_string(out, "origin", origin);
    ty_json_string(out, "path", ty_text_string(&editor->path));
    ty_json_string(out, "saved", ty_text_string(&editor->document.saved));
    ty_json_string(out, "text", level);
    ty_json_close(out, '}');
}

void ty_editor_drop_work(ty_editor *editor) {
    ty_app *app = editor->screen.app;
    if (editor->save.file.name[0])
        ty_app_tell(app, (ty_request){TY_REQUEST_REMOVE, .name = editor->save.file.name});
    ty_save_remove(app, &editor->save.replaces);
    editor->save = (ty_save){app};
}

/* It takes the drawing as it is, since an open panel's changes are not yet an undo step. */
void ty_editor_keep_work(ty_editor *editor) {
    ty_text level = {0}, work = {0};
    ty_sheet_write(&editor_draft(editor)->sheet, &level);
    const uint64_t hash = hash_of(0, ty_span_of_text(&level));
    if (hash == hash_of(0, ty_span_of_text(&editor->document.saved))) {
        ty_editor_drop_work(editor);
    } else if (hash != editor->kept_hash && !level.failed) {
        write_work(editor, ty_text_string(&level), &work);
        if (!work.failed)
            ty_save_write(&editor->save, editor_draft(editor)->game, TY_DRAFT_ENDING,
                          ty_span_of_text(&work));
    }
    editor->kept_hash = hash;
    ty_text_free(&level);
    ty_text_free(&work);
}

ty_json *ty_editor_parse_work(ty_span bytes, ty_error *error) {
    ty_json *work = ty_json_parse(bytes.data, bytes.length, error);
    int format;
    if (ty_json_get_int(work, "format", 1, TY_DRAFT_FORMAT, &format) &&
        ty_json_get_string(work, "path") && ty_json_get_string(work, "saved") &&
        ty_json_get_string(work, "text"))
        return work;
    ty_json_free(work);
    ty_reject(error, 0, "This draft is damaged, or is from a newer Tileyard.");
    return NULL;
}

bool ty_editor_restore_work(ty_editor *editor, const ty_json *work, const ty_save_version *version,
                            ty_error *error) {
    if (!ty_document_load(&editor->document, editor_draft(editor)->game,
                          ty_span_of(ty_json_get_string(work, "text")), error))
        return false;
    ty_editor_commit(editor);
    editor->save.replaces = *version;
    editor->has_looked_for_work = true;
    return true;
}

void ty_editor_offer_work(ty_editor *editor) {
    ty_app *app = editor->screen.app;
    const ty_saved *saved;
    editor->has_looked_for_work = true;
    for (int i = 0; (saved = ty_saved_at(app, editor_draft(editor)->game, i)) != NULL; i++) {
        if (saved->is_draft && saved->origin == origin_of(editor)) {
            editor->offered = saved->version;
            ty_dialog_open(&editor->screen, ASK_RESTORE, "Unsaved work",
                           "You changed this level earlier, and didn't save it. If you start "
                           "afresh, that work stays under Saves in the main menu.",
                           (const char *const[]){"Restore it", "Start afresh", NULL});
            return;
        }
    }
}

static void on_read(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_editor *editor = context;
    ty_error error = {0};
    const ty_save_version version = ty_save_version_of(editor->offered.name, input->data);
    ty_json *work =
        input->status == TY_ANSWER_OK ? ty_editor_parse_work(input->data, &error) : NULL;
    if (input->status != TY_ANSWER_OK)
        ty_fail(&error, "That work has been continued or deleted in another window.");
    if (!work || !ty_editor_restore_work(editor, work, &version, &error))
        ty_toast_error(editor->screen.app, &error);
    ty_json_free(work);
}

void ty_editor_answer_offer(ty_editor *editor, int button) {
    if (button == RESTORE)
        ty_app_ask(editor->screen.app, (ty_request){TY_REQUEST_READ, .name = editor->offered.name},
                   on_read, editor, 0);
}
