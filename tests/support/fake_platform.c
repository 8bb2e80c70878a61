#include "support/fake_platform.h"

#include <stdio.h>

#include "app/app_state.h"
#include "app/screens/play/session.h"
#include "support/testing.h"
#include "tileyard/registry.h"

enum { WIDEST_TERMINAL = 200, MOST_SLICES = 100000, PATIENCE_MS = 600000, KEY_MS = 30 };

static void describe_date(double date_ms, char *out, size_t size) {
    snprintf(out, size, "second %d", (int)(date_ms / 1000));
}

ty_fake *ty_fake_new(int width, int height) {
    ty_fake *fake = calloc(1, sizeof *fake);
    assert_non_null(fake);
    fake->width = (float)width;
    fake->height = (float)height;
    fake->now_ms = 1000;
    fake->config = (ty_app_config){.seed = 1,
                                   .entropy = 1,
                                   .in_cells = width < WIDEST_TERMINAL,
                                   .reports_key_up = width >= WIDEST_TERMINAL,
                                   .describe_date = describe_date,
                                   .can_connect = true,
                                   .can_run_bots = true};
    return fake;
}

void ty_fake_free(ty_fake *fake) {
    ty_app_free(fake->app);
    for (int i = 0; i < fake->file_count; i++)
        ty_text_free(&fake->files[i].bytes);
    ty_text_free(&fake->sent);
    free(fake);
}

int ty_fake_set_up(void **state) {
    *state = ty_fake_new(800, 600);
    return 0;
}

int ty_fake_tear_down(void **state) {
    ty_fake_free(*state);
    return 0;
}

const ty_session *ty_fake_session(const ty_fake *fake) {
    const ty_screen *screen = ty_app_top(fake->app);
    while (strcmp(screen->kind->name, "play") != 0)
        screen = screen->below;
    return (const ty_session *)screen;
}

int ty_fake_step(const ty_fake *fake) { return ty_match_state(ty_fake_session(fake)->match)->step; }

static ty_fake_file *file_named(ty_fake *fake, const char *name, bool create) {
    for (int i = 0; i < fake->file_count; i++)
        if (strcmp(fake->files[i].name, name) == 0)
            return &fake->files[i];
    if (!create || fake->file_count == TY_FAKE_FILES)
        return NULL;
    ty_fake_file *file = &fake->files[fake->file_count++];
    *file = (ty_fake_file){0};
    snprintf(file->name, sizeof file->name, "%s", name);
    return file;
}

static void list_folder(const ty_fake *fake, const char *folder, ty_text *out) {
    const size_t length = strlen(folder);
    for (int i = 0; i < fake->file_count; i++) {
        const char *name = fake->files[i].name;
        if (strncmp(name, folder, length) == 0 && name[length] == '/' &&
            !strchr(name + length + 1, '/'))
            ty_text_printf(out, "%s\n", name + length + 1);
    }
}

static ty_answer_status use_disk(ty_fake *fake, const ty_request *request, ty_text *reply) {
    const bool writes = request->kind == TY_REQUEST_WRITE || request->kind == TY_REQUEST_APPEND;
    if ((writes && fake->disk_full) || (request->kind >= TY_REQUEST_WRITE && fake->read_only)) {
        ty_text_printf(reply, "/home/somebody/.local/share/tileyard/%s: can't write it: %s",
                       request->name,
                       fake->read_only ? "Read-only file system" : "No space left on device");
        return TY_ANSWER_FAILED;
    }
    if (request->kind == TY_REQUEST_LIST) {
        list_folder(fake, request->name, reply);
        return reply->length ? TY_ANSWER_OK : TY_ANSWER_MISSING;
    }
    ty_fake_file *file = file_named(fake, request->name, writes && !request->value);
    if (!file)
        return TY_ANSWER_MISSING;
    if (request->kind == TY_REQUEST_WRITE)
        ty_text_clear(&file->bytes);
    if (writes) {
        ty_text_add_bytes(&file->bytes, request->data.data, request->data.length);
    } else if (request->kind == TY_REQUEST_READ) {
        ty_text_add_bytes(reply, ty_text_string(&file->bytes), file->bytes.length);
    } else if (request->kind == TY_REQUEST_SET_ASIDE) {
        snprintf(file->name, sizeof file->name, "aside:%s", request->name);
        ty_text_add(reply, file->name);
    } else {
        ty_text_free(&file->bytes);
        fake->file_count--;
        memmove(file, file + 1, (size_t)(fake->files + fake->file_count - file) * sizeof *file);
    }
    return TY_ANSWER_OK;
}

/* False for a request that gets no answer, or gets it from the test. */
static bool use_device(ty_fake *fake, const ty_request *request) {
    const ty_request_kind kind = request->kind;
    if (kind == TY_REQUEST_WATCH) {
        snprintf(fake->watched, sizeof fake->watched, "%s", request->name);
        fake->watch_id = request->id;
    } else if (kind == TY_REQUEST_TITLE || kind == TY_REQUEST_COPY) {
        ty_span_copy(request->data, kind == TY_REQUEST_COPY ? fake->clipboard : fake->title,
                     TY_FAKE_NAME_SIZE);
    } else if (kind == TY_REQUEST_SQUARE || kind == TY_REQUEST_FULLSCREEN) {
        *(kind == TY_REQUEST_SQUARE ? &fake->square : &fake->fullscreen) = request->value;
    } else if (kind == TY_REQUEST_START_BOT || kind == TY_REQUEST_SEND) {
        fake->bot_id = request->id;
        ty_text_clear(&fake->sent);
        ty_text_add_bytes(&fake->sent, request->data.data, request->data.length);
    } else if (kind == TY_REQUEST_HANG_UP) {
        fake->bot_id = 0;
    }
    return kind == TY_REQUEST_DOWNLOAD || kind == TY_REQUEST_SHARE;
}

/* False for a request that is not for the server. */
static bool use_server(ty_fake *fake, const ty_request *request) {
    if (fake->server && request->kind == TY_REQUEST_CONNECT) {
        fake->caller = ty_call_from(fake->server, "home");
        fake->connection_id = request->id;
        fake->heard = 0;
        ty_app_input(fake->app, &(ty_input){TY_INPUT_ANSWER, .id = request->id}, fake->now_ms);
    } else if (!fake->caller || request->id != fake->connection_id) {
        return false;
    } else if (request->kind == TY_REQUEST_SEND) {
        ty_say(fake->server, fake->caller, "%s", request->data.data);
    } else {
        ty_hang_up(fake->server, fake->caller);
        fake->caller = NULL;
    }
    return true;
}

static void hear_server(ty_fake *fake) {
    while (fake->caller && fake->heard < fake->caller->heard.length) {
        const char *start = fake->caller->heard.data + fake->heard;
        const ty_span line = {start, strcspn(start, "\n")};
        fake->heard += line.length + 1;
        ty_app_input(fake->app,
                     &(ty_input){TY_INPUT_MESSAGE, .id = fake->connection_id, .data = line},
                     fake->now_ms);
    }
}

static void carry_out_requests(ty_fake *fake) {
    for (ty_request request; ty_app_next_request(fake->app, &request);) {
        ty_text reply = {0};
        ty_input answer = {TY_INPUT_ANSWER, .id = request.id};
        const bool on_disk = request.kind <= TY_REQUEST_REMOVE;
        fake->requests[request.kind]++;
        if (use_server(fake, &request))
            continue;
        if (on_disk)
            answer.status = use_disk(fake, &request, &reply);
        answer.data = (ty_span){reply.data, reply.length};
        if ((on_disk || use_device(fake, &request)) && request.id)
            ty_app_input(fake->app, &answer, fake->now_ms);
        ty_text_free(&reply);
    }
}

static void run_loop(ty_fake *fake, bool draws) {
    for (int slice = 0; slice < MOST_SLICES; slice++) {
        carry_out_requests(fake);
        ty_app_advance(fake->app, fake->now_ms);
        carry_out_requests(fake);
        hear_server(fake);
        if (draws && ty_app_needs_drawing(fake->app)) {
            fake->scene = ty_app_draw(fake->app, fake->width, fake->height, fake->now_ms);
            fake->frames++;
            assert_false(fake->scene->failed);
            assert_false(fake->scene->lacks_sprite);
        }
        if (ty_app_wake_time(fake->app) < 0 || ty_app_wake_time(fake->app) > fake->now_ms)
            return;
    }
    fail_msg("the %s screen never lets the program sleep", ty_fake_screen(fake));
}

void ty_fake_start(ty_fake *fake) {
    ty_error error = {0};
    ty_app_free(fake->app);
    fake->square = fake->fullscreen = false;
    fake->app = ty_app_new(&fake->config, &error);
    if (!fake->app)
        fail_msg("%s", error.message);
    run_loop(fake, true);
}

void ty_fake_play(ty_fake *fake, const char *game, const char *level) {
    const ty_app_config before = fake->config;
    ty_shipped_level usual;
    fake->config.mode = TY_START_PLAY;
    fake->config.game = ty_find_game(game, NULL);
    assert_true(ty_shipped_at(fake->config.game, 0, &usual));
    fake->config.text = ty_span_of(level ? level : usual.text);
    fake->config.level_name = level ? NULL : usual.name;
    fake->config.path = level ? "file:test.level" : NULL;
    fake->config.default_level = !level;
    ty_fake_start(fake);
    fake->config = before;
}

void ty_fake_input(ty_fake *fake, ty_input input) {
    ty_app_input(fake->app, &input, fake->now_ms);
    run_loop(fake, true);
}

void ty_fake_key(ty_fake *fake, int key) {
    const char letter = (char)key;
    ty_fake_input(fake, (ty_input){TY_INPUT_KEY_DOWN, key});
    if (key >= ' ' && key < TY_KEY_DELETE)
        ty_fake_input(fake, (ty_input){TY_INPUT_TEXT, .data = {&letter, 1}});
    if (fake->config.reports_key_up)
        ty_fake_input(fake, (ty_input){TY_INPUT_KEY_UP, key});
    ty_fake_wait(fake, KEY_MS);
}

void ty_fake_keys(ty_fake *fake, const char *keys) {
    static const char arrows[] = "^v<>";
    for (; *keys; keys++) {
        const char *arrow = strchr(arrows, *keys);
        ty_fake_key(fake, arrow ? TY_KEY_UP + (int)(arrow - arrows) : *keys);
    }
}

void ty_fake_type(ty_fake *fake, const char *text) {
    ty_fake_input(fake, (ty_input){TY_INPUT_TEXT, .data = ty_span_of(text)});
}

void ty_fake_drop(ty_fake *fake, const char *name, const char *text) {
    ty_fake_input(fake, (ty_input){TY_INPUT_OPEN, .name = name, .data = ty_span_of(text)});
}

static const char *label_of(const ty_fake *fake, const ty_region *region) {
    return region ? ty_scene_string(fake->scene, region->label) : "";
}

static void fail_for_want_of(const ty_fake *fake, const char *text) {
    for (int i = 0; i < fake->scene->region_count; i++)
        print_error("  %s\n", label_of(fake, &fake->scene->regions[i]));
    fail_msg("the %s screen has no \"%s\"", ty_fake_screen(fake), text);
}

static ty_region widget_named(const ty_fake *fake, const char *label) {
    for (int i = 0; i < fake->scene->region_count; i++) {
        const ty_region *region = &fake->scene->regions[i];
        if (region->role != TY_ROLE_STATUS &&
            strncmp(label_of(fake, region), label, strlen(label)) == 0)
            return *region;
    }
    fail_for_want_of(fake, label);
    return (ty_region){0};
}

void ty_fake_focus(ty_fake *fake, const char *label) {
    ty_fake_input(fake, (ty_input){TY_INPUT_FOCUS, .id = widget_named(fake, label).id});
}

void ty_fake_reach(ty_fake *fake, int key, const char *label) {
    for (int presses = 0; ty_app_focus(fake->app) != widget_named(fake, label).id; presses++) {
        assert_true(presses <= fake->scene->region_count);
        ty_fake_key(fake, key);
    }
}

void ty_fake_click(ty_fake *fake, const char *label) {
    if (widget_named(fake, label).box.height < 1)
        ty_fake_focus(fake, label);
    const ty_box box = widget_named(fake, label).box;
    ty_input input = {
        .x = box.x + box.width - 1, .y = box.y + box.height / 2, .finger = fake->config.touch};
    for (input.kind = TY_INPUT_POINTER_MOVE; input.kind <= TY_INPUT_POINTER_UP; input.kind++)
        ty_fake_input(fake, input);
}

/* Frames of animation are skipped unless `draws`, which keeps long games quick. */
static void sleep_until(ty_fake *fake, double end_ms, bool draws) {
    const double wake_ms = ty_app_wake_time(fake->app);
    const bool wakes = wake_ms >= 0 && wake_ms <= end_ms;
    fake->now_ms = !wakes ? end_ms : wake_ms > fake->now_ms ? wake_ms : fake->now_ms;
    if (wakes)
        run_loop(fake, draws);
}

void ty_fake_wait(ty_fake *fake, double ms) {
    const double end_ms = fake->now_ms + ms;
    while (fake->now_ms < end_ms)
        sleep_until(fake, end_ms, true);
}

void ty_fake_wait_for(ty_fake *fake, const char *screen) {
    const double end_ms = fake->now_ms + PATIENCE_MS;
    while (strcmp(ty_fake_screen(fake), screen) != 0 && fake->now_ms < end_ms)
        sleep_until(fake, end_ms, false);
    run_loop(fake, true);
    assert_string_equal(ty_fake_screen(fake), screen);
}

const char *ty_fake_screen(const ty_fake *fake) {
    return ty_app_top(fake->app) ? ty_app_top(fake->app)->kind->name : "";
}

const ty_region *ty_fake_find(const ty_fake *fake, const char *text) {
    for (int i = 0; i < fake->scene->region_count; i++)
        if (strstr(label_of(fake, &fake->scene->regions[i]), text))
            return &fake->scene->regions[i];
    return NULL;
}

const char *ty_fake_focused(const ty_fake *fake) {
    const ty_region *region = ty_region_with(fake->scene, ty_app_focus(fake->app));
    return label_of(fake, region);
}

void ty_fake_expect(const ty_fake *fake, const char *text) {
    if (!ty_fake_find(fake, text))
        fail_for_want_of(fake, text);
}

const char *ty_fake_read(const ty_fake *fake, const char *name) {
    for (int i = 0; i < fake->file_count; i++)
        if (strncmp(fake->files[i].name, name, strlen(name)) == 0)
            return ty_text_string(&fake->files[i].bytes);
    return NULL;
}

void ty_fake_write(ty_fake *fake, const char *name, const char *text) {
    ty_fake_file *file = file_named(fake, name, true);
    assert_non_null(file);
    ty_text copy = {0};
    ty_text_add(&copy, text);
    ty_text_free(&file->bytes);
    file->bytes = copy;
    if (fake->app && strcmp(fake->watched, name) == 0)
        ty_fake_input(fake, (ty_input){TY_INPUT_CHANGED, .id = fake->watch_id,
                                       .data = {copy.data, copy.length}});
}
