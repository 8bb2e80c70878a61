/* The editor's screen: opening it, and its background work. */

#include "app/screens/editor/editor.h"
#include "app/app_state.h"
#include "app/screens/screens.h"
#include "app/store/library.h"
#include "app/store/store.h"

/* Takes a file's bytes as the level. `imported` says if it was foreign. */
static bool take_file(ty_editor *editor, const ty_game *game, const char *path, ty_span bytes,
                      bool *imported, ty_error *error) {
    ty_text clean = {0}, notes = {0};
    const ty_import import = {game, .notes = &notes};
    *imported = ty_is_foreign(bytes);
    ty_level *level =
        *imported ? ty_read_level_file(editor->screen.app, &import, path, bytes, error) : NULL;
    if (level) {
        ty_level_write(level, false, &clean);
        bytes = ty_span_of_text(&clean);
    }
    const bool ok =
        (level || !*imported) && ty_document_load(&editor->document, game, bytes, error);
    if (ok) {
        editor->tool_count = 0;
        while (editor_draft(editor)->editing->tools[editor->tool_count].name)
            editor->tool_count++;
        ty_document_commit(&editor->document);
        ty_editor_changed(editor, NULL);
    }
    ty_replace_flags(&notes);
    if (ok && notes.length > 0)
        ty_notice_open(editor->screen.app, "Imported", notes.data);
    ty_level_free(level);
    ty_text_free(&notes);
    ty_text_free(&clean);
    return ok;
}

/* A generated level takes the place of the drawing, but the user's name and comments stay. */
static void adopt(ty_editor *editor, const ty_level *level) {
    const ty_sheet *old = &editor_draft(editor)->sheet;
    const char *name = ty_document_name(&editor->document);
    ty_text text = {0}, kept_name = {0};
    ty_text_add(&kept_name, ty_text_string(&editor->path)[0] ? name : "");
    for (int i = 0; i < old->count; i++)
        if (!old->entries[i].key)
            ty_text_printf(&text, "%s\n", old->entries[i].value);
    ty_level_write(level, false, &text);
    if (ty_document_load(&editor->document, level->game, ty_span_of_text(&text), NULL) &&
        kept_name.length > 0)
        ty_sheet_set(&editor_draft(editor)->sheet, "name", kept_name.data);
    ty_editor_commit(editor);
    ty_text_free(&kept_name);
    ty_text_free(&text);
}

static void generate(ty_editor *editor) {
    ty_level *level = NULL;
    ty_error error = {0};
    const bool ok = ty_generate_attempt(editor_draft(editor)->game, editor->recipe,
                                        editor->attempt++, &level, &error);
    if (!ok)
        ty_toast_error(editor->screen.app, &error);
    else if (level)
        adopt(editor, level);
    editor->generating = ok && !level;
    ty_level_free(level);
}

static void advance(ty_screen *screen) {
    ty_editor *editor = (ty_editor *)screen;
    const bool was_busy = editor->generating || editor->unchecked ||
                          (editor->verdict.search && !editor->verdict.solved);
    if (editor->generating)
        generate(editor);
    if (!editor->has_looked_for_work && ty_store_is_ready(screen->app) && ty_screen_is_top(screen))
        ty_editor_offer_work(editor);
    if (editor->unchecked && !editor->stroking)
        ty_editor_keep_work(editor);
    ty_editor_check(editor);
    /* Solving waits while a test game runs, which may have thinking of its own to do. */
    if (editor->generating || (ty_screen_is_top(screen) && ty_verdict_work(&editor->verdict)))
        ty_app_wake_at(screen->app, 0);
    if (was_busy)
        ty_app_redraw(screen->app);
}

static void resume(ty_screen *screen) {
    ty_editor *editor = (ty_editor *)screen;
    ty_editor_commit(editor);
    ty_editor_catch_up(editor);
    ty_app_wake_at(screen->app, 0);
}

static void back(ty_screen *screen) {
    ty_editor *editor = (ty_editor *)screen;
    if (screen->focus)
        ty_screen_focus(screen, 0);
    else if (editor->anchored || editor->generating)
        editor->anchored = editor->generating = false;
    else
        ty_editor_run(editor, EDITOR_MENU);
}

/* The draft keeps unsaved work, so there is nothing to ask unless it couldn't be stored. */
static void leave(ty_screen *screen) {
    ty_editor *editor = (ty_editor *)screen;
    if (editor->save.is_behind)
        ty_editor_leave(editor, EDITOR_CLOSE);
    else
        ty_screen_close(screen);
}

static bool may_quit(ty_screen *screen) {
    ty_editor *editor = (ty_editor *)screen;
    ty_editor_commit(editor);
    if (ty_document_is_saved(&editor->document))
        return true;
    ty_screen_close_above(screen);
    return ty_editor_leave(editor, EDITOR_QUIT);
}

static void release(ty_screen *screen) {
    ty_editor *editor = (ty_editor *)screen;
    ty_text *texts[] = {&editor->path,    &editor->new_path, &editor->writing,
                        &editor->outside, &editor->dropped,  &editor->dropped_name};
    for (int i = 0; i < TY_COUNT(texts); i++)
        ty_text_free(texts[i]);
    ty_app_forget(screen->app, &editor->save);
    ty_verdict_free(&editor->verdict);
    ty_document_free(&editor->document);
}

bool ty_editor_open(ty_app *app, const ty_game *game, const char *path, ty_span text,
                    ty_error *error) {
    static const ty_screen_kind kind = {.name = "editor",
                                        .size = sizeof(ty_editor),
                                        .free_focus = true,
                                        .draw = ty_editor_draw,
                                        .input = ty_editor_input,
                                        .back = back,
                                        .leave = leave,
                                        .advance = advance,
                                        .resume = resume,
                                        .chosen = ty_editor_chosen,
                                        .may_quit = may_quit,
                                        .release = release};
    if (!game && text.length == 0)
        return ty_editor_choose_game(app, path, error);
    ty_editor *editor = ty_screen_push(app, &kind);
    bool imported = false;
    if (!editor)
        return ty_out_of_memory(error);
    if (!take_file(editor, game, path, text, &imported, error)) {
        ty_screen_close(&editor->screen);
        return false;
    }
    if (path && !imported)
        ty_text_add(&editor->path, path);
    ty_document_mark_saved(&editor->document, ty_document_text(&editor->document));
    editor->screen.title = "Level editor";
    editor->save = (ty_save){app};
    ty_saves_refresh(app);
    editor->tool = ty_min(1, editor->tool_count);
    ty_editor_check(editor);
    ty_editor_watch(editor);
    return true;
}

bool ty_editor_open_draft(ty_app *app, const ty_save_version *version, ty_span draft,
                          ty_error *error) {
    ty_json *work = ty_editor_parse_work(draft, error);
    const char *path = ty_json_get_string(work, "path");
    bool ok = work && ty_editor_open(app, NULL, *path ? path : NULL,
                                     ty_span_of(ty_json_get_string(work, "saved")), error);
    if (ok && ty_app_top(app)->kind->draw == ty_editor_draw) {
        ty_editor *editor = (ty_editor *)ty_app_top(app);
        ok = ty_editor_restore_work(editor, work, version, error);
        ty_editor_check_file(editor);
    }
    ty_json_free(work);
    return ok;
}
