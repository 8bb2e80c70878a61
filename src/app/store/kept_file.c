/* The care that all the app's own files get: none that we couldn't read is lost. */
#include "app/store/state.h"

static void make_usable(ty_kept_file *file) {
    file->access = TY_FILE_USABLE;
    if (file->out_of_date)
        ty_kept_write(file);
}

static void on_set_aside(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_kept_file *file = context;
    if (input->status == TY_ANSWER_FAILED) {
        file->access = TY_FILE_PROTECTED;
        ty_toast(file->app, TY_TOAST_PROBLEM,
                 "Your %s is damaged (%s) and can't be set aside: %.*s. It is left as it is.",
                 file->what, file->damage, TY_ANSWER_TEXT(input));
        return;
    }
    if (input->status == TY_ANSWER_OK)
        ty_toast(file->app, TY_TOAST_PROBLEM, "Your %s is damaged (%s). It was set aside as %s",
                 file->what, file->damage, ty_file_leaf(input->data).text);
    make_usable(file);
}

void ty_kept_set_aside(ty_kept_file *file, const char *reason) {
    file->access = TY_FILE_AWAITED;
    ty_span_copy(ty_span_of(reason), file->damage, sizeof file->damage);
    ty_app_ask(file->app, (ty_request){TY_REQUEST_SET_ASIDE, .name = file->name}, on_set_aside,
               file, 0);
}

static void on_read(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_kept_file *file = context;
    ty_error error = {0};
    if (input->status == TY_ANSWER_FAILED) {
        file->access = TY_FILE_PROTECTED;
        file->app->store->unreadable++;
        /* When the whole folder is out of reach, one message says enough. */
        if (file->app->store->unreadable == 1)
            ty_toast(file->app, TY_TOAST_PROBLEM, "Can't read or save your %s: %.*s", file->what,
                     TY_ANSWER_TEXT(input));
    } else if (input->status == TY_ANSWER_OK && !file->read(file, input->data, &error)) {
        ty_kept_set_aside(file, error.message);
    } else if (file->access == TY_FILE_AWAITED && !file->held) {
        make_usable(file);
    }
}

void ty_kept_load(ty_kept_file *file) {
    ty_app_ask(file->app, (ty_request){TY_REQUEST_READ, .name = file->name}, on_read, file, 0);
}

void ty_kept_accept(ty_kept_file *file) {
    file->held = false;
    make_usable(file);
}

static void on_written(void *context, int tag, const ty_input *input) {
    ty_kept_file *file = context;
    bool *complained = &file->app->store->complained;
    if (input->status == TY_ANSWER_FAILED) {
        if (!*complained)
            ty_toast(file->app, TY_TOAST_PROBLEM, "Can't save, but you can play on. %.*s",
                     TY_ANSWER_TEXT(input));
        file->out_of_date = file->failing = *complained = true;
    } else if (tag == TY_REQUEST_WRITE && file->failing) {
        file->failing = *complained = false;
    }
}

static void send(ty_kept_file *file, ty_request_kind kind, ty_span bytes) {
    const ty_request request = {kind, .name = file->name, .data = bytes};
    file->out_of_date = !ty_app_ask(file->app, request, on_written, file, (int)kind);
}

void ty_kept_write(ty_kept_file *file) {
    file->out_of_date = true;
    if (file->access != TY_FILE_USABLE)
        return;
    ty_text text = {0};
    file->write(file, &text);
    if (!text.failed)
        send(file, text.length ? TY_REQUEST_WRITE : TY_REQUEST_REMOVE,
             (ty_span){text.data, text.length});
    ty_text_free(&text);
}

void ty_kept_append(ty_kept_file *file, ty_span bytes) {
    if (file->out_of_date || file->access != TY_FILE_USABLE)
        ty_kept_write(file);
    else
        send(file, TY_REQUEST_APPEND, bytes);
}

ty_json *ty_kept_parse(ty_kept_file *file, ty_span bytes, int format, ty_error *error) {
    ty_json *root = ty_json_parse(bytes.data, bytes.length, error);
    int found = 0;
    if (root && !ty_json_get_int(root, "format", 1, INT32_MAX, &found))
        ty_reject(error, 0, "it has no format number");
    if (found > format) {
        file->access = TY_FILE_PROTECTED;
        ty_toast(file->app, TY_TOAST_PROBLEM,
                 "Your %s is from a newer Tileyard (format %d), so it is left as it is, and "
                 "changes won't be kept.",
                 file->what, found);
    }
    if (found >= 1 && found <= format)
        return root;
    ty_json_free(root);
    return NULL;
}
