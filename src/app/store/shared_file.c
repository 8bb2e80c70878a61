/* The care that the store's files get: no window undoes another's change, nothing that we couldn't
 * read is overwritten, and a failure is reported. */
#include "app/store/state.h"

enum { FORMAT = 1 };

bool ty_store_note_write(ty_app *app, const ty_input *answer) {
    const bool failed = answer->status == TY_ANSWER_FAILED;
    if (failed && !app->store->complained)
        ty_toast(app, TY_TOAST_PROBLEM, "Can't save, but you can play on. %.*s",
                 TY_ANSWER_TEXT(answer));
    app->store->complained = failed;
    return answer->status == TY_ANSWER_OK;
}

void ty_store_note_damage(ty_app *app, const char *what, const char *why, const ty_input *answer) {
    if (answer->status == TY_ANSWER_FAILED)
        ty_toast(app, TY_TOAST_PROBLEM,
                 "Your %s is damaged (%s) and can't be set aside: %.*s. It is left as it is.", what,
                 why, TY_ANSWER_TEXT(answer));
    else if (answer->status == TY_ANSWER_OK)
        ty_toast(app, TY_TOAST_PROBLEM, "Your %s is damaged (%s). It was set aside as %s", what,
                 why, ty_last_name_in_path(answer->data).text);
}

ty_store_job *ty_store_job_new(ty_app *app) {
    ty_store_job *job = calloc(1, sizeof *job);
    if (job) {
        *job = (ty_store_job){app->store->jobs, app};
        app->store->jobs = job;
    }
    return job;
}

void ty_store_job_free(ty_store_job *job) {
    ty_store_job **link = &job->app->store->jobs;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    ty_text_free(&job->replay);
    free(job);
}

static void on_written(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_shared_file *file = context;
    if (ty_store_note_write(file->app, input))
        file->written(file->app);
    else
        file->changed = true;
}

static void write_changes(ty_shared_file *file) {
    file->access = TY_FILE_USABLE;
    if (!file->changed)
        return;
    ty_text text = {0};
    ty_json_open(&text, NULL, '{');
    ty_json_int(&text, "format", FORMAT);
    file->write(file->app, &text);
    ty_json_close(&text, '}');
    ty_text_add_char(&text, '\n');
    const ty_request request = {TY_REQUEST_WRITE, .name = file->name,
                                .data = ty_span_of_text(&text)};
    file->changed = text.failed || !ty_app_ask(file->app, request, on_written, file, 0);
    ty_text_free(&text);
}

static void on_set_aside(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_shared_file *file = context;
    ty_store_note_damage(file->app, file->what, file->damage, input);
    if (input->status != TY_ANSWER_FAILED)
        write_changes(file);
}

static void take_contents(ty_shared_file *file, ty_span bytes) {
    ty_error error = {0};
    ty_json *root = ty_json_parse(bytes.data, bytes.length, &error);
    int format = 0;
    if (!ty_json_get_int(root, "format", 1, INT32_MAX, &format)) {
        file->access = TY_FILE_PROTECTED;
        ty_span_copy(ty_span_of(root ? "it has no format number" : error.message), file->damage,
                     sizeof file->damage);
        ty_app_ask(file->app, (ty_request){TY_REQUEST_SET_ASIDE, .name = file->name}, on_set_aside,
                   file, 0);
    } else if (format > FORMAT) {
        file->access = TY_FILE_PROTECTED;
        ty_toast(file->app, TY_TOAST_PROBLEM,
                 "Your %s is from a newer Tileyard (format %d), so it is left as it is, and "
                 "changes won't be kept.",
                 file->what, format);
    } else {
        file->merge(file->app, root);
        write_changes(file);
    }
    ty_json_free(root);
}

static void on_read(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_shared_file *file = context;
    if (file->access == TY_FILE_PROTECTED)
        return;
    if (input->status == TY_ANSWER_OK) {
        take_contents(file, input->data);
    } else if (input->status == TY_ANSWER_MISSING) {
        write_changes(file);
    } else {
        file->access = TY_FILE_PROTECTED;
        /* When the whole folder is out of reach, one message says enough. */
        if (file->app->store->unreadable++ == 0)
            ty_toast(file->app, TY_TOAST_PROBLEM, "Can't read or save your %s: %.*s", file->what,
                     TY_ANSWER_TEXT(input));
    }
}

void ty_shared_file_sync(ty_shared_file *file) {
    const ty_request request = {TY_REQUEST_READ, .name = file->name, .value = file->changed};
    ty_app_ask(file->app, request, on_read, file, 0);
}
