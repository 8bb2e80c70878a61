/* Asking for a file to open. */
#include "app/screens/screens.h"
#include <stdio.h>

/* Where the platform has no file dialog, this lies unseen under a prompt for the path. */
typedef struct chooser {
    ty_screen screen;
    char name[TY_STORE_NAME_SIZE]; /* as a request's */
    char typed[TY_PROMPT_SIZE];
} chooser;

static void prompt(chooser *self, const char *text) {
    ty_prompt_open(&self->screen, 0, "Open a level or replay", text, self->typed);
}

static void on_read(void *context, int tag, const ty_input *input) {
    (void)tag;
    chooser *self = context;
    if (input->status == TY_ANSWER_OK) {
        ty_open_file(self->screen.app, self->name, input->data);
    } else {
        char why[TY_STORE_NAME_SIZE] = "There is no such file.";
        if (input->status == TY_ANSWER_FAILED)
            ty_span_copy(input->data, why, sizeof why);
        prompt(self, why);
    }
}

/* A terminal puts quotes round the path of a file that is dropped on it. */
static ty_span unquoted(const char *text) {
    const ty_span path = ty_span_trim(ty_span_of(text));
    const bool quoted = path.length >= 2 && (*path.data == '\'' || *path.data == '"') &&
                        path.data[path.length - 1] == *path.data;
    return quoted ? (ty_span){path.data + 1, path.length - 2} : path;
}

static void chosen(ty_screen *screen, int tag, int button, const char *text) {
    (void)tag;
    chooser *self = (chooser *)screen;
    const ty_span path = unquoted(text);
    if (button != 0 || path.length == 0) {
        ty_screen_close(screen);
        return;
    }
    ty_span_copy(path, self->typed, sizeof self->typed);
    snprintf(self->name, sizeof self->name, "file:%s", self->typed);
    ty_app_ask(screen->app, (ty_request){TY_REQUEST_READ, .name = self->name}, on_read, self, 0);
}

static const ty_screen_kind kind = {
    .name = "file chooser", .size = sizeof(chooser), .overlay = true, .chosen = chosen};

void ty_choose_file(ty_app *app) {
    const ty_app_config *platform = ty_app_platform(app);
    if (platform->in_browser) {
        ty_app_tell(app, (ty_request){TY_REQUEST_PICK_FILE});
        return;
    }
    chooser *self = ty_screen_push(app, &kind);
    if (!self)
        return;
    self->screen.purpose = TY_SCREEN_FINDS_FILE;
    prompt(self, platform->in_cells ? "Enter its path."
                                    : "Enter its path, or drop the file on this window.");
}
