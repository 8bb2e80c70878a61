#include "platform/window/window.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "platform/picture/painter.h"
#include "platform/picture/rasterise.h"
#include "platform/window/events.h"
#include "platform/window/pads.h"
#include "platform/window/speaker.h"
#include "system/clock.h"
#include "system/desktop.h"
#include "tileyard/easel.h"
#include "tileyard/json.h"

extern const ty_embedded ty_icon_files[];

enum { SMALLEST_SIDE = 320, ICON_SIDE = 128, PAD_POLL_MS = 8, PREPARER_STACK_BYTES = 4 << 20 };

/* The window as the app wants it, or as it is. */
typedef struct window_mode {
    bool square, fullscreen;
    char title[256];
} window_mode;

struct ty_window {
    ty_app_config config;
    ty_error error; /* the preparing thread's */
    ty_painter *painter;
    ty_host *host;
    SDL_Window *window;
    SDL_Renderer *renderer;
    ty_speaker *speaker;
    ty_pads pads;
    window_mode wanted, shown;
    SDL_Point usual_size;
    bool in_software, user_sized, fully_open;
};

/* Until the window is open this runs on the preparing thread, and so only takes notes. */
static void perform(void *context, const ty_request *request) {
    ty_window *w = context;
    if (request->kind == TY_REQUEST_SOUND) {
        ty_speaker_play(w->speaker, (ty_sound)request->value, request->amount);
    } else if (request->kind == TY_REQUEST_FULLSCREEN) {
        w->wanted.fullscreen = request->value;
    } else if (request->kind == TY_REQUEST_SQUARE) {
        w->wanted.square = request->value;
    } else if (request->kind == TY_REQUEST_TITLE) {
        ty_span_copy(request->data, w->wanted.title, sizeof w->wanted.title);
    } else if (request->kind == TY_REQUEST_COPY) {
        ty_text text = {0};
        ty_text_add_bytes(&text, request->data.data, request->data.length);
        SDL_SetClipboardText(ty_text_string(&text));
        ty_text_free(&text);
    }
}

/* Loads the fonts, starts the app and draws the first frame's pictures. It runs on a thread of its
 * own while the main one waits for the display. */
static int SDLCALL prepare(void *context) {
    ty_window *w = context;
    w->painter = ty_painter_new(&w->error);
    if (!w->painter)
        return 0;
    w->config.reports_key_up = true;
    w->config.measure = ty_painter_measure;
    w->config.measure_context = w->painter;
    w->host = ty_host_new(&w->config, perform, w, &w->error);
    if (!w->host)
        return 0;
    const int width = w->wanted.square ? TY_WINDOW_HEIGHT : TY_WINDOW_WIDTH;
    ty_painter_paint(w->painter, (ty_target){0}, ty_host_draw(w->host, width, TY_WINDOW_HEIGHT), 1);
    return 0;
}

static bool is_set(const char *variable) {
    const char *value = getenv(variable);
    return value && *value;
}

/* Asking SDL when nothing names a display is slow and noisy, and could take over a text console. */
static bool display_is_named(void) { return ty_has_desktop() || is_set("SDL_VIDEODRIVER"); }

static bool start_video(bool insists) {
    static const char *const invisible[] = {"offscreen", "dummy", "evdev", NULL};
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_APP_NAME, "Tileyard");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    /* Wayland's library prints an error of its own if SDL tries it where it can't work. */
    const char *wayland = getenv("WAYLAND_DISPLAY");
    if (ty_this_system() == TY_LINUX && !is_set("XDG_RUNTIME_DIR") &&
        !(wayland && wayland[0] == '/'))
        SDL_SetHint("SDL_VIDEODRIVER", "x11");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    return ty_span_find(ty_span_of(SDL_GetCurrentVideoDriver()), invisible) < 0 ||
           (insists && is_set("SDL_VIDEODRIVER"));
}

/* Smaller on a small display; larger on a fine one that doesn't scale by itself, as under X11. */
static SDL_Point size_for_display(void) {
    SDL_Rect room = {0};
    float scale = 1;
    if (SDL_GetDisplayUsableBounds(0, &room) == 0 && !SDL_RectEmpty(&room)) {
        const float fit =
            SDL_min((float)room.w / TY_WINDOW_WIDTH, (float)room.h / TY_WINDOW_HEIGHT);
        scale = fit >= 1.8F ? fit * 0.7F : SDL_min(fit * 0.95F, 1.0F);
    }
    return (SDL_Point){(int)(TY_WINDOW_WIDTH * scale), (int)(TY_WINDOW_HEIGHT * scale)};
}

static bool create_window(ty_window *w, ty_error *error) {
    w->usual_size = size_for_display();
    w->window = SDL_CreateWindow(
        "Tileyard", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, w->usual_size.x,
        w->usual_size.y, SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    w->renderer = w->window ? SDL_CreateRenderer(w->window, -1, 0) : NULL;
    SDL_RendererInfo facts = {0};
    if (!w->renderer || SDL_GetRendererInfo(w->renderer, &facts) != 0)
        return ty_fail(error, "can't open a window: %s", SDL_GetError());
    w->in_software = facts.flags & SDL_RENDERER_SOFTWARE;
    return true;
}

static void apply_wanted_title(ty_window *w) {
    if (strcmp(w->wanted.title, w->shown.title) != 0) {
        SDL_SetWindowTitle(w->window, w->wanted.title);
        memcpy(w->shown.title, w->wanted.title, sizeof w->shown.title);
    }
}

static void apply_wanted_size(ty_window *w) {
    if (w->wanted.fullscreen != w->shown.fullscreen) {
        w->shown.fullscreen = w->wanted.fullscreen;
        SDL_SetWindowFullscreen(w->window, w->shown.fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    }
    if (w->wanted.square != w->shown.square && !w->shown.fullscreen && !w->user_sized) {
        w->shown.square = w->wanted.square;
        SDL_SetWindowSize(w->window, w->shown.square ? w->usual_size.y : w->usual_size.x,
                          w->usual_size.y);
    }
}

/* A window is only pixels to other programs. With TILEYARD_LIST_CONTROLS set, each frame's controls
 * are printed as a line of JSON, so that a script can find them by their labels. */
static void list_controls(const ty_scene *scene, int focus) {
    ty_text line = {0};
    ty_json_open(&line, NULL, '[');
    for (int i = 0; i < scene->region_count; i++) {
        const ty_region *region = &scene->regions[i];
        const ty_spot middle = ty_middle(region->box);
        if (region->role == TY_ROLE_STATUS)
            continue;
        ty_json_open(&line, NULL, '{');
        ty_json_string(&line, "label", ty_scene_string(scene, region->label));
        ty_json_point(&line, "at", ty_at((int)middle.x, (int)middle.y));
        ty_json_bool(&line, "focused", region->id == focus);
        ty_json_close(&line, '}');
    }
    ty_json_close(&line, ']');
    puts(ty_text_string(&line));
    fflush(stdout);
    ty_text_free(&line);
}

static void present(ty_window *w, const ty_scene *scene, float scale) {
    const ty_target target = {w->renderer, w->in_software ? SDL_GetWindowSurface(w->window) : NULL};
    ty_painter_paint(w->painter, target, scene, scale);
    SDL_RenderPresent(w->renderer);
    if (is_set("TILEYARD_LIST_CONTROLS"))
        list_controls(scene, ty_host_focus(w->host));
}

static void paint(ty_window *w) {
    SDL_Point points = {0}, pixels = {0};
    SDL_GetWindowSize(w->window, &points.x, &points.y);
    SDL_GetRendererOutputSize(w->renderer, &pixels.x, &pixels.y);
    const ty_scene *scene = ty_host_draw(w->host, points.x, points.y);
    if (!scene)
        return;
    if (points.x > 0 && !(SDL_GetWindowFlags(w->window) & SDL_WINDOW_MINIMIZED))
        present(w, scene, (float)pixels.x / points.x);
    apply_wanted_title(w); /* last, so that it never names a screen that isn't showing yet */
}

ty_window *ty_window_open(const ty_app_config *config, bool insists, ty_ending *ending,
                          ty_error *error) {
    *ending = TY_ENDING_UNAVAILABLE;
    ty_fail(error, "there is no display to open a window on");
    ty_window *w = display_is_named() ? calloc(1, sizeof *w) : NULL;
    if (!w)
        return NULL;
    w->config = *config;
    SDL_Thread *preparer =
        SDL_CreateThreadWithStackSize(prepare, "prepare", PREPARER_STACK_BYTES, w);
    const bool has_window = start_video(insists) && create_window(w, error);
    if (preparer)
        SDL_WaitThread(preparer, NULL);
    else
        prepare(w);
    if (!has_window || !w->host) {
        if (has_window)
            *error = w->error;
        if (has_window && w->painter)
            *ending = TY_ENDING_ERROR;
        ty_window_close(w);
        return NULL;
    }
    apply_wanted_title(w);
    apply_wanted_size(w);
    SDL_ShowWindow(w->window);
    SDL_PumpEvents(); /* learns the size that the desktop granted */
    paint(w);
    return w;
}

static void set_icon(ty_window *w) {
    const ty_embedded *file = ty_embedded_find(ty_icon_files, "icon.svg");
    SDL_Surface *icon =
        ty_rasterise_svg((ty_span){file->bytes, file->length}, ICON_SIDE, ICON_SIDE, false, 0);
    SDL_SetWindowIcon(w->window, icon);
    SDL_FreeSurface(icon);
}

/* All that the first frame need not wait for. The game is playable without any of it. */
static void finish_opening(ty_window *w) {
    if (!w->in_software)
        SDL_RenderSetVSync(w->renderer, 1);
    SDL_SetWindowMinimumSize(w->window, SMALLEST_SIDE, SMALLEST_SIDE);
    set_icon(w);
    SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER);
    w->speaker = ty_speaker_open();
    w->fully_open = true;
}

static void handle(ty_window *w, const SDL_Event *event) {
    if (event->type == SDL_WINDOWEVENT && event->window.event == SDL_WINDOWEVENT_RESIZED) {
        const SDL_Point size = {event->window.data1, event->window.data2};
        const bool ours =
            size.y == w->usual_size.y && (size.x == size.y || size.x == w->usual_size.x);
        if (!w->shown.fullscreen)
            w->user_sized = !ours;
    } else if (event->type == SDL_RENDER_DEVICE_RESET) {
        ty_painter_forget(w->painter);
        ty_host_input(w->host, (ty_input){.kind = TY_INPUT_REDRAW});
    }
    ty_pads_handle(&w->pads, event, w->host);
    ty_pass_on_event(event, w->host);
}

/* With a gamepad plugged in, SDL's own wait wakes a thousand times a second. */
static void wait_for_event(const ty_window *w) {
    const int patience_ms = ty_host_patience_ms(w->host);
    if (SDL_NumJoysticks() > 0)
        SDL_Delay((Uint32)SDL_min(patience_ms, PAD_POLL_MS));
    else if (patience_ms > 0)
        SDL_WaitEventTimeout(NULL, patience_ms);
}

bool ty_window_turn(ty_window *w) {
    if (!w->fully_open)
        finish_opening(w);
    wait_for_event(w);
    SDL_PumpEvents();
    SDL_Event event;
    while (!ty_host_is_done(w->host) &&
           SDL_PeepEvents(&event, 1, SDL_GETEVENT, SDL_FIRSTEVENT, SDL_LASTEVENT) > 0)
        handle(w, &event);
    if (ty_host_is_done(w->host))
        return false;
    ty_host_advance(w->host);
    apply_wanted_size(w);
    paint(w);
    return !ty_host_is_done(w->host);
}

void ty_window_close(ty_window *w) {
    ty_host_free(w->host);
    ty_speaker_close(w->speaker);
    ty_pads_close(&w->pads);
    ty_painter_free(w->painter);
    if (w->renderer)
        SDL_DestroyRenderer(w->renderer);
    if (w->window)
        SDL_DestroyWindow(w->window);
    SDL_Quit();
    free(w);
}

ty_ending ty_window_run(const ty_app_config *config, bool insists, ty_error *error) {
    ty_ending ending = TY_ENDING_QUIT;
    ty_window *w = ty_window_open(config, insists, &ending, error);
    if (!w)
        return ending;
    while (ty_window_turn(w))
        continue;
    ty_window_close(w);
    return ty_interrupted() ? TY_ENDING_INTERRUPTED : TY_ENDING_QUIT;
}
