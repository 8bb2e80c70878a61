/* tileyard render: a picture or a film of a level or a replay, with no display. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "cli/cli.h"
#include "formats/replay_file.h"
#include "platform/picture/film.h"
#include "platform/picture/picture.h"
#include "system/clock.h"
#include "system/files.h"
#include "tileyard/view.h"

enum {
    SMALLEST_SIDE = 64,
    LARGEST_SIDE = 8192,
    TURN_MS = 280,    /* a step of a game that has no clock of its own */
    ENDING_MS = 1600, /* the last position stays, and its effects play out */
    USUAL_LONGEST_MS = 60000,
    FASTEST = 10000
};

typedef struct renderer {
    ty_level *own_level; /* unless the match owns its level */
    ty_match *match;
    const ty_view *view;
    int width, height, scale;
    int first, last; /* positions in the match */
    double step_ms;
    int frame_count;
    ty_picture *picture;
    ty_scene scene;
    ty_frame frame;
    ty_state *before;
    ty_events events;
    ty_progress progress;
} renderer;

static bool load_level(renderer *s, const ty_arguments *arguments, const ty_game *game,
                       ty_error *error) {
    if (game)
        s->own_level = ty_cli_level(arguments, game, NULL, error);
    else if (ty_cli_game_flag(arguments, &game, error))
        s->own_level = ty_cli_level_named(arguments, game, arguments->operands[0], NULL, error);
    uint64_t seed = 0;
    if (!s->own_level || !ty_cli_seed(arguments, &seed, error))
        return false;
    s->match = ty_match_new(s->own_level, seed);
    return s->match || ty_out_of_memory(error);
}

/* The operand is a replay, a level file or a game's name. */
static bool load(renderer *s, const ty_arguments *arguments, ty_error *error) {
    const char *name = arguments->operands[0];
    const ty_game *game = ty_find_game(name, NULL);
    if (game && (!ty_path_exists(name) || ty_is_folder(name)))
        return load_level(s, arguments, game, error);
    ty_text bytes = {0};
    bool ok = ty_load_replay_text(name, ty_flag_value(arguments, "--encoding"), &bytes, error);
    if (ok && ty_is_replay(bytes.data, bytes.length)) {
        s->match = ty_replay_read(ty_find_game, bytes.data, bytes.length, NULL, error);
        ok = s->match || ty_error_in_file(error, name);
    } else if (ok) {
        ok = load_level(s, arguments, NULL, error);
    }
    ty_text_free(&bytes);
    return ok;
}

static bool read_side(ty_span text, int *side) {
    int64_t value = 0;
    if (!ty_span_to_int(text, &value) || value < SMALLEST_SIDE || value > LARGEST_SIDE)
        return false;
    *side = (int)value;
    return true;
}

static bool read_size(renderer *s, const ty_arguments *arguments, ty_error *error) {
    s->width = s->view->fills_window ? 600 : 800;
    s->height = 600;
    const char *given = ty_flag_value(arguments, "--size");
    if (!given)
        return true;
    ty_span rest = ty_span_of(given), width = {0};
    ty_span_split(&rest, 'x', &width);
    if (read_side(width, &s->width) && rest.length > 0 && read_side(rest, &s->height))
        return true;
    return ty_reject(error, 0, "--size takes WIDTHxHEIGHT, each from %d to %d, such as 1920x1080",
                     SMALLEST_SIDE, LARGEST_SIDE);
}

static bool set_up(renderer *s, const ty_arguments *arguments, ty_error *error) {
    const ty_level *level = ty_match_level(s->match);
    s->view = ty_view_of(level->game);
    s->scale = 1;
    s->last = ty_match_length(s->match);
    if (!read_size(s, arguments, error) ||
        !ty_flag_int(arguments, "--scale", 1, 4, &s->scale, error) ||
        !ty_flag_int(arguments, "--step", 0, s->last, &s->last, error) ||
        !ty_flag_int(arguments, "--from", 0, s->last, &s->first, error))
        return false;
    s->picture = ty_picture_new(s->width, s->height, error);
    if (!s->picture)
        return false;
    s->scene.measure = ty_picture_measure;
    s->scene.measure_context = s->picture;
    s->frame.level = level;
    s->frame.theme = ty_theme_for(ty_flag_given(arguments, "--high-contrast"));
    for (int seat = 0; !s->own_level && seat < level->seat_count; seat++)
        s->frame.players[seat] = ty_match_player(s->match, seat);
    s->before = ty_state_new(level, 0);
    return s->before || ty_out_of_memory(error);
}

static void paint(renderer *s) {
    const ty_box whole = {0, 0, (float)s->width / s->scale, (float)s->height / s->scale};
    s->frame.state = ty_match_state(s->match);
    ty_scene_begin(&s->scene, whole.width, whole.height);
    ty_draw_rect(&s->scene, whole, 0, s->frame.theme->backdrop);
    s->view->draw(&s->frame, &s->scene, whole);
    ty_picture_paint(s->picture, &s->scene);
}

static bool write_picture(renderer *s, const char *path, ty_error *error) {
    ty_match_seek(s->match, s->last, NULL);
    paint(s);
    return s->scene.failed ? ty_out_of_memory(error) : ty_picture_save(s->picture, path, error);
}

/* The film shows the first position for the length of a step, and then animates each step. */
static const uint32_t *film_frame(void *context, int index, bool sampling) {
    renderer *s = context;
    const double now_ms = (double)index * TY_FILM_FRAME_MS;
    const int steps = (int)fmin(now_ms / s->step_ms, s->last - s->first);
    const int position = s->first + steps;
    if (steps == 0) {
        ty_match_seek(s->match, position, NULL);
    } else if (!s->frame.before || ty_match_state(s->match)->step != position) {
        ty_match_seek(s->match, position - 1, NULL);
        ty_state_copy(s->frame.level, s->before, ty_match_state(s->match));
        ty_match_seek(s->match, position, &s->events);
    }
    s->frame.before = steps > 0 ? s->before : NULL;
    s->frame.events = steps > 0 ? &s->events : NULL;
    s->frame.since_step_ms = (float)(now_ms - steps * s->step_ms);
    s->frame.step_ms = (float)s->step_ms;
    s->frame.clock_ms = now_ms;
    paint(s);
    if (!sampling)
        ty_progress_show(&s->progress, index + 1, s->frame_count);
    return ty_interrupted() || s->scene.failed ? NULL : ty_picture_pixels(s->picture);
}

static bool write_film(renderer *s, const ty_arguments *arguments, const char *path, bool gif,
                       ty_error *error) {
    const char *tick = s->view->tick_option;
    const double usual_ms = tick ? ty_level_option(s->frame.level, tick, TURN_MS) : TURN_MS;
    const int steps = s->last - s->first;
    int speed = (int)fmax(ceil(steps * usual_ms / USUAL_LONGEST_MS), 1);
    if (speed > 1 && !ty_flag_given(arguments, "--speed"))
        fprintf(stderr, "Filming at --speed %d, to keep within a minute.\n", speed);
    if (!ty_flag_int(arguments, "--speed", 1, FASTEST, &speed, error))
        return false;
    s->step_ms = usual_ms / speed;
    s->frame_count = (int)((steps * s->step_ms + ENDING_MS) / TY_FILM_FRAME_MS);
    s->progress.label = "Filming";
    ty_catch_interrupts();
    const ty_film film = {path, gif, s->width, s->height, s->frame_count, film_frame, s};
    const bool ok = ty_film_write(&film, error);
    ty_progress_end(&s->progress);
    return ok;
}

static bool render(renderer *s, const ty_arguments *arguments, ty_error *error) {
    enum { PNG, GIF, MP4 };
    static const char *const endings[] = {[PNG] = ".png", [GIF] = ".gif", [MP4] = ".mp4", NULL};
    const char *path = ty_flag_value(arguments, "-o");
    const int format = path ? ty_span_find(ty_span_of(ty_path_ending(path)), endings) : -1;
    if (format < 0)
        return ty_reject(error, 0, "render needs -o with a file that ends in .png, .gif or .mp4");
    const ty_file_kind *const kinds[] = {
        [PNG] = &ty_png_file, [GIF] = &ty_gif_file, [MP4] = &ty_mp4_file};
    if (!ty_cli_check_output(arguments, "-o", kinds[format], error) || !load(s, arguments, error) ||
        !set_up(s, arguments, error))
        return false;
    return format == PNG ? write_picture(s, path, error)
                         : write_film(s, arguments, path, format == GIF, error);
}

static bool run(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    result->if_interrupted = "";
    renderer s = {0};
    const bool ok = render(&s, arguments, error);
    ty_scene_free(&s.scene);
    ty_picture_free(s.picture);
    free(s.before);
    ty_match_free(s.match);
    ty_level_free(s.own_level);
    return ok;
}

static const ty_flag flags[] = {
    {"-o", "FILE", "the file to write: .png for a picture, .gif or .mp4 for a film"},
    {"--step", "N", "the step to picture, or at which a film ends (default: the last)"},
    {"--from", "N", "the step at which a film starts (default: 0)"},
    {"--speed", "N", "film N times as fast (default: enough to keep within a minute)"},
    {"--size", "WxH", "in pixels (default: 800x600, or 600x600 for a square game)"},
    {"--scale", "N", "pixels a point, from 1 to 4, as on a HiDPI screen"},
    {"--high-contrast", NULL, "use the high-contrast theme"},
    {"--game", "GAME", "the game, for a level file that doesn't name one"},
    {0}};

const ty_command ty_command_render = {
    .name = "render",
    .operands = "FILE",
    .min_operands = 1,
    .max_operands = 1,
    .summary = "make a picture or a film of a level or a replay",
    .details = "FILE is a replay, a level file, or a game's name, which --level may follow. No "
               "display is needed. Films need ffmpeg.",
    .example = "tileyard render maze --seed 7 -o maze.png\n"
               "tileyard render final.replay -o final.gif --from 100 --step 160",
    .starts_game = true,
    .flags = flags,
    .run = run};
