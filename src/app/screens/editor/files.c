/* Saving, and everything else that could lose someone's work. */
#include "app/screens/editor/editor.h"
#include "app/store/library.h"
#include "app/store/progress.h"
#include "tileyard/registry.h"

enum { SAVE_FIRST, DISCARD };

static void set_text(ty_text *text, ty_span value) {
    ty_text_clear(text);
    ty_text_add_bytes(text, value.data, value.length);
}

static bool open_dropped(ty_editor *editor) {
    const char *name = ty_text_string(&editor->dropped_name);
    ty_error error = {0};
    if (ty_go(editor->screen.app)
            ->to_editor(editor->screen.app, NULL, ty_is_on_disk(name) ? name : NULL,
                        ty_span_of_text(&editor->dropped), &error))
        return true;
    ty_error_in_file(&error, ty_last_name_in_path(ty_span_of(name)).text);
    ty_error_notice_open(editor->screen.app, "That file can't be edited", &error);
    return false;
}

static void do_next_action(ty_editor *editor) {
    ty_app *app = editor->screen.app;
    const editor_next_action next_action = editor->next_action;
    editor->next_action = EDITOR_STAY;
    if (next_action == EDITOR_QUIT)
        ty_app_quit(app);
    else if (next_action == EDITOR_CLOSE ||
             (next_action == EDITOR_OPEN_DROPPED && open_dropped(editor)))
        ty_screen_close(&editor->screen);
}

bool ty_editor_leave(ty_editor *editor, editor_next_action next_action) {
    ty_editor_commit(editor);
    editor->next_action = next_action;
    if (ty_document_is_saved(&editor->document)) {
        do_next_action(editor);
        return true;
    }
    ty_dialog_open(&editor->screen, ASK_UNSAVED, "Unsaved changes",
                   "This level has changed since it was last saved.",
                   (const char *const[]){"Save", "Discard", "Cancel", NULL});
    return false;
}

/* What was won on a level says nothing about it once it has changed. */
static void start_new_score(ty_editor *editor) {
    ty_app *app = editor->screen.app;
    const ty_short_text file = ty_last_name_in_path(ty_span_of_text(&editor->path));
    ty_score score = {editor_draft(editor)->game, .level_date = ty_app_date(app)};
    ty_shipped_level shipped;
    ty_span_copy((ty_span){file.text, strlen(file.text) - strlen(".level")}, score.level,
                 sizeof score.level);
    if (!ty_shipped_find(score.game, score.level, &shipped))
        ty_score_record(app, &score);
}

static void on_written(void *context, int tag, const ty_input *input) {
    ty_editor *editor = context;
    ty_app *app = editor->screen.app;
    (void)tag;
    if (input->status != TY_ANSWER_OK) {
        editor->next_action = EDITOR_STAY;
        ty_toast(app, TY_TOAST_PROBLEM, "Not saved: %.*s", TY_ANSWER_TEXT(input));
        return;
    }
    const bool is_new =
        !ty_document_is_saved(&editor->document) ||
        !ty_span_equals(ty_span_of_text(&editor->path), ty_text_string(&editor->new_path));
    set_text(&editor->path, ty_span_of_text(&editor->new_path));
    ty_document_mark_saved(&editor->document, ty_span_of_text(&editor->writing));
    const bool in_library = strncmp(ty_text_string(&editor->path), "data:", strlen("data:")) == 0;
    ty_toast(app, TY_TOAST_NEWS, "Saved%s%s", in_library ? " among your levels" : "",
             editor->verdict.level ? "" : ", though it can't be played yet");
    if (in_library && is_new)
        start_new_score(editor);
    ty_editor_keep_work(editor);
    ty_library_refresh(app);
    ty_editor_watch(editor);
    do_next_action(editor);
}

static void write_file(ty_editor *editor) {
    set_text(&editor->writing, ty_document_text(&editor->document));
    ty_app_ask(editor->screen.app,
               (ty_request){TY_REQUEST_WRITE, .name = ty_text_string(&editor->new_path),
                            .data = ty_span_of_text(&editor->writing)},
               on_written, editor, 0);
}

void ty_editor_save(ty_editor *editor, bool as_copy) {
    if (as_copy || editor->path.length == 0) {
        ty_prompt_open(&editor->screen, ASK_NAME, "Save among your levels", "What is it called?",
                       ty_document_name(&editor->document));
        return;
    }
    set_text(&editor->new_path, ty_span_of_text(&editor->path));
    write_file(editor);
}

static void on_looked_for(void *context, int in_library, const ty_input *input) {
    ty_editor *editor = context;
    const bool is_own =
        ty_span_equals(ty_span_of_text(&editor->path), ty_text_string(&editor->new_path));
    if (is_own || (input->status == TY_ANSWER_MISSING && !in_library))
        write_file(editor);
    else
        ty_dialog_open(&editor->screen, ASK_REPLACE, "That name is taken",
                       "This level would take the place of the one of that name.",
                       (const char *const[]){"Choose another", "Replace", NULL});
}

static void save_named(ty_editor *editor, const char *title) {
    ty_app *app = editor->screen.app;
    ty_draft *draft = editor_draft(editor);
    char name[TY_NAME_SIZE];
    ty_listed_level own;
    ty_span_copy(ty_span_trim(ty_span_of(title)), name, sizeof name);
    ty_editor_rename(editor, name);
    ty_editor_commit(editor);
    ty_name_own_level(draft->game, name, &own);
    set_text(&editor->new_path, ty_span_of(own.path));
    ty_app_ask(app, (ty_request){TY_REQUEST_READ, .name = ty_text_string(&editor->new_path)},
               on_looked_for, editor, ty_library_find(app, draft->game, own.name) >= 0);
}

static void on_handed_over(void *context, int how, const ty_input *input) {
    ty_app *app = ((ty_editor *)context)->screen.app;
    if (input->status != TY_ANSWER_OK)
        ty_toast(app, TY_TOAST_PROBLEM, "%.*s", TY_ANSWER_TEXT(input));
    else
        ty_toast(app, TY_TOAST_NEWS, "%s", how == TY_REQUEST_SHARE ? "Link copied" : "Downloaded");
}

void ty_editor_hand_over(ty_editor *editor, ty_request_kind how) {
    ty_text name = {0};
    ty_add_file_name(&name, ty_document_name(&editor->document));
    ty_text_add(&name, ".level");
    ty_app_ask(editor->screen.app,
               (ty_request){how, .name = ty_text_string(&name),
                            .data = ty_document_text(&editor->document)},
               on_handed_over, editor, (int)how);
    ty_text_free(&name);
}

static void take_outside_version(ty_editor *editor) {
    ty_error error = {0};
    if (ty_document_load(&editor->document, editor_draft(editor)->game,
                         ty_span_of_text(&editor->outside), &error)) {
        ty_editor_commit(editor);
        ty_document_mark_saved(&editor->document, ty_document_text(&editor->document));
        ty_toast(editor->screen.app, TY_TOAST_NEWS, "The file changed, and was loaded again");
    } else {
        ty_toast_error(editor->screen.app, &error);
    }
    ty_text_clear(&editor->outside);
}

void ty_editor_catch_up(ty_editor *editor) {
    if (editor->outside.length == 0 || !ty_screen_is_top(&editor->screen))
        return;
    ty_editor_commit(editor);
    if (ty_document_is_saved(&editor->document))
        take_outside_version(editor);
    else if (!editor->asking_about_outside)
        ty_dialog_open(&editor->screen, ASK_RELOAD, "The file has changed",
                       "Another window or program changed it while you were editing. Loading it "
                       "can be undone.",
                       (const char *const[]){"Load it", "Keep mine", NULL});
    editor->asking_about_outside = editor->outside.length > 0;
}

static void on_changed(void *context, int tag, const ty_input *input) {
    ty_editor *editor = context;
    (void)tag;
    if (input->kind != TY_INPUT_CHANGED ||
        ty_span_equals(input->data, ty_text_string(&editor->writing)))
        return;
    ty_text_clear(&editor->writing);
    set_text(&editor->outside, input->data);
    ty_editor_catch_up(editor);
}

static void on_checked(void *context, int tag, const ty_input *input) {
    ty_editor *editor = context;
    ty_document *stored = input->status == TY_ANSWER_OK ? calloc(1, sizeof *stored) : NULL;
    if (!stored)
        return;
    /* Compared in the editor's own form, which is how it keeps the version that was saved. */
    const bool is_same =
        ty_document_load(stored, editor_draft(editor)->game, input->data, NULL) &&
        ty_document_commit(stored) &&
        ty_span_equals(ty_document_text(stored), ty_text_string(&editor->document.saved));
    ty_document_free(stored);
    free(stored);
    if (!is_same)
        on_changed(editor, tag, &(ty_input){TY_INPUT_CHANGED, .data = input->data});
}

void ty_editor_check_file(ty_editor *editor) {
    if (editor->path.length > 0)
        ty_app_ask(editor->screen.app, (ty_request){TY_REQUEST_READ, .name = editor->path.data},
                   on_checked, editor, 0);
}

void ty_editor_watch(ty_editor *editor) {
    if (editor->path.length > 0)
        ty_app_ask(editor->screen.app, (ty_request){TY_REQUEST_WATCH, .name = editor->path.data},
                   on_changed, editor, 0);
}

void ty_editor_chosen(ty_screen *screen, int tag, int button, const char *text) {
    ty_editor *editor = (ty_editor *)screen;
    if (tag == ASK_RESTORE) {
        ty_editor_answer_offer(editor, button);
    } else if (tag == ASK_RELOAD) {
        editor->asking_about_outside = false;
        if (button == 0)
            take_outside_version(editor);
        ty_text_clear(&editor->outside);
    } else if (tag == ASK_UNSAVED && button == DISCARD) {
        ty_editor_drop_work(editor);
        do_next_action(editor);
    } else if ((tag == ASK_UNSAVED && button == SAVE_FIRST) ||
               (tag == ASK_REPLACE && button == 0)) {
        ty_editor_save(editor, tag == ASK_REPLACE);
    } else if (tag == ASK_REPLACE && button == 1) {
        write_file(editor);
    } else if (tag == ASK_NAME && button == 0) {
        save_named(editor, text);
    } else {
        editor->next_action = EDITOR_STAY;
    }
}
