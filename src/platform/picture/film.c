#include "platform/picture/film.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "system/clock.h"
#include "system/files.h"
#include "system/piped_program.h"

enum { PALETTE_SAMPLES = 12, MOST_ARGUMENTS = 40 };

/* Starts ffmpeg reading raw frames. `rest` is its NULL-ended options. */
static bool start_ffmpeg(const ty_film *film, const char *const *rest, ty_piped_program *ffmpeg,
                         ty_error *error) {
    char size[32], rate[16];
    snprintf(size, sizeof size, "%dx%d", film->width, film->height);
    snprintf(rate, sizeof rate, "1000/%d", TY_FILM_FRAME_MS);
    const char *pixels = *(const char *)&(uint32_t){1} ? "bgr0" : "0rgb"; /* by byte order */
    const char *words[MOST_ARGUMENTS] = {
        "ffmpeg", "-v",          "error", "-y",         "-f", "rawvideo", "-pixel_format",
        pixels,   "-video_size", size,    "-framerate", rate, "-i",       "pipe:0"};
    for (int i = 0; i < MOST_ARGUMENTS - 1 && *rest; i++)
        if (!words[i])
            words[i] = *rest++;

    if (ty_piped_program_start(ffmpeg, words))
        return true;
    if (errno == ENOENT)
        return ty_fail(error,
                       "films need ffmpeg on the PATH; `tileyard doctor` says how to get it, "
                       "or you can render a .png");
    return ty_fail(error, "can't start ffmpeg: %s", strerror(errno));
}

static bool encode(const ty_film *film, bool sampling, const char *const *options,
                   ty_error *error) {
    ty_piped_program ffmpeg;
    if (!start_ffmpeg(film, options, &ffmpeg, error))
        return false;
    const int count =
        sampling && film->frame_count > PALETTE_SAMPLES ? PALETTE_SAMPLES : film->frame_count;
    const size_t area = (size_t)film->width * (size_t)film->height;
    bool sent = true, wanted = true;
    for (int i = 0; sent && wanted && i < count; i++) {
        const int index = (int)((int64_t)i * film->frame_count / count);
        const uint32_t *pixels = film->frame(film->context, index, sampling);
        wanted = pixels != NULL;
        sent = !wanted || fwrite(pixels, sizeof *pixels, area, ffmpeg.input) == area;
    }
    const bool made = ty_piped_program_finish(&ffmpeg);
    if (!wanted)
        return ty_fail(error, "the film was not finished");
    return (sent && made) || ty_fail(error, "ffmpeg could not make the film");
}

/* `file` and `palette` are in ffmpeg's "file:" form, so that no name can pass for an option. */
static bool encode_gif(const ty_film *film, const char *file, const char *palette,
                       ty_error *error) {
    /* In a single pass ffmpeg would hold every frame until it had chosen the colours. */
    const char *choose[] = {"-vf", "palettegen", "-f", "image2pipe", "-c:v", "png", palette, NULL};
    const char *use[] = {
        "-f", "png_pipe", "-i", palette, "-lavfi", "paletteuse=dither=none:diff_mode=rectangle",
        "-f", "gif",      file, NULL};
    return encode(film, true, choose, error) && encode(film, false, use, error);
}

static bool encode_mp4(const ty_film *film, const char *file, ty_error *error) {
    /* Players expect yuv420p, which needs even sides. */
    const char *options[] = {"-vf",       "pad=ceil(iw/2)*2:ceil(ih/2)*2",
                             "-pix_fmt",  "yuv420p",
                             "-movflags", "+faststart",
                             "-f",        "mp4",
                             file,        NULL};
    return encode(film, false, options, error);
}

bool ty_film_write(const ty_film *film, ty_error *error) {
    if (!ty_check_writable(film->path, error))
        return false;
    const size_t scheme = strlen("file:");
    ty_text draft = {0}, palette = {0};
    ty_text_printf(&draft, "file:%s.%" PRIx32 ".part", film->path, (uint32_t)ty_fresh_seed());
    ty_text_printf(&palette, "%s.palette", ty_text_string(&draft));
    bool ok = false;
    if (draft.failed || palette.failed) {
        ty_out_of_memory(error);
    } else {
        ok = film->gif ? encode_gif(film, draft.data, palette.data, error)
                       : encode_mp4(film, draft.data, error);
        if (ok && !ty_file_move(draft.data + scheme, film->path))
            ok = ty_fail(error, "can't be written: %s", strerror(errno));
        ty_file_remove(draft.data + scheme, NULL);
        ty_file_remove(palette.data + scheme, NULL);
    }
    ty_text_free(&draft);
    ty_text_free(&palette);
    return ok || ty_error_in_file(error, film->path);
}
