#include "app/screens/open.h"

#include <stdio.h>

#include "app/play/launch.h"
#include "app/screens/screens.h"
#include "app/store/store.h"

/* Where the platform has no file dialog, this lies unseen under a prompt for the path. */
typedef struct chooser {
    ty_screen screen;
    char name[TY_FILE_NAME_SIZE]; /* as a request's */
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
        char why[TY_FILE_NAME_SIZE] = "There is no such file.";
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

static void draw_nothing(ty_screen *screen, ty_ui *ui) { (void)screen, (void)ui; }

static const ty_screen_kind kind = {.name = "file chooser",
                                    .size = sizeof(chooser),
                                    .overlay = true,
                                    .draw = draw_nothing,
                                    .chosen = chosen};

void ty_choose_file(ty_app *app) {
    const ty_app_config *platform = ty_app_platform(app);
    if (platform->in_browser) {
        ty_app_tell(app, (ty_request){TY_REQUEST_PICK_FILE});
        return;
    }
    chooser *self = ty_screen_push(app, &kind);
    if (self)
        prompt(self, platform->in_cells ? "Enter its path."
                                        : "Enter its path, or drop the file on this window.");
}

/* A level that doesn't name its game needs the same help as a foreign grid. */
static bool needs_importing(ty_span bytes) {
    if (ty_is_foreign(bytes))
        return true;
    ty_sheet sheet = {0};
    const bool nameless = bytes.length > 0 &&
                          ty_sheet_parse(&sheet, bytes.data, bytes.length, NULL) &&
                          !ty_sheet_find(&sheet, "game");
    ty_sheet_free(&sheet);
    return nameless;
}

static bool play_level(ty_app *app, ty_plan *plan, const char *title, ty_span bytes,
                       ty_error *error) {
    if (bytes.length == 0)
        return ty_reject(error, 0, "the file is empty");
    ty_level *level = ty_plan_read_level(plan, bytes, error);
    if (!level)
        return false;
    plan->game = level->game;
    ty_name_untitled(level, title);
    return ty_launch_level(app, plan, level, error);
}

void ty_open_file(ty_app *app, const char *name, ty_span bytes) {
    /* What was on the way to another file is done with. */
    ty_screen_close_kind(app, &kind);
    ty_import_close(app);
    const ty_leaf leaf = ty_file_leaf(ty_span_of(name));
    ty_plan plan = {.seed = ty_app_fresh_seed(app)};
    ty_plan_watch(&plan, ty_is_on_disk(name) ? name : NULL);
    if (!bytes.data)
        bytes = ty_span_of("");
    const bool is_replay = ty_is_replay(bytes.data, bytes.length);
    if (!is_replay && needs_importing(bytes)) {
        ty_import_open(app, &plan, leaf.text, bytes);
        return;
    }
    ty_error error = {0};
    if (ty_screen_offer(app, &(ty_input){TY_INPUT_OPEN, .name = name, .data = bytes}) ||
        (is_replay ? ty_viewer_open(app, bytes, &error)
                   : play_level(app, &plan, leaf.text, bytes, &error)))
        return;
    ty_error_in_file(&error, leaf.text);
    ty_error_notice_open(app, "That file can't be opened", &error);
}
