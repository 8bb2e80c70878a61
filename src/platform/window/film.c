#include "platform/window/film.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

enum { PALETTE_SAMPLES = 12, MOST_ARGUMENTS = 40 };

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

/* Starts ffmpeg reading raw frames from the returned stream. `rest` is its NULL-ended options. */
static FILE *start_ffmpeg(const ty_film *film, const char *const *rest, pid_t *pid,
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

    int ends[2];
    if (pipe(ends) != 0) {
        ty_fail(error, "can't start ffmpeg: %s", strerror(errno));
        return NULL;
    }
    fcntl(ends[1], F_SETFD, FD_CLOEXEC);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
    const int failure = posix_spawnp(pid, words[0], &actions, NULL, (char *const *)words, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[0]);
    FILE *stream = failure ? NULL : fdopen(ends[1], "wb");
    if (stream)
        return stream;
    close(ends[1]);
    if (failure == ENOENT)
        ty_fail(error, "films need ffmpeg on the PATH; install it, or render a .png");
    else
        ty_fail(error, "can't start ffmpeg: %s", strerror(failure ? failure : errno));
    return NULL;
}

static bool encode(const ty_film *film, bool sampling, const char *const *options,
                   ty_error *error) {
    pid_t pid = 0;
    FILE *stream = start_ffmpeg(film, options, &pid, error);
    if (!stream)
        return false;
    const int count =
        sampling && film->frame_count > PALETTE_SAMPLES ? PALETTE_SAMPLES : film->frame_count;
    const size_t area = (size_t)film->width * (size_t)film->height;
    bool sent = true, wanted = true;
    for (int i = 0; sent && wanted && i < count; i++) {
        const int index = (int)((int64_t)i * film->frame_count / count);
        const uint32_t *pixels = film->frame(film->context, index, sampling);
        wanted = pixels != NULL;
        sent = !wanted || fwrite(pixels, sizeof *pixels, area, stream) == area;
    }
    sent &= fclose(stream) == 0;
    int status = 0;
    while (waitpid(pid, &status, 0) < 0 && errno == EINTR)
        continue;
    if (!wanted)
        return ty_fail(error, "the film was not finished");
    return (sent && status == 0) || ty_fail(error, "ffmpeg could not make the film");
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

static bool can_create(const char *path, ty_error *error) {
    FILE *probe = fopen(path, "wb");
    return probe ? fclose(probe) == 0 : ty_fail(error, "can't be written: %s", strerror(errno));
}

bool ty_film_write(const ty_film *film, ty_error *error) {
    const size_t scheme = strlen("file:");
    ty_text draft = {0}, palette = {0};
    ty_text_printf(&draft, "file:%s.%ld.part", film->path, (long)getpid());
    ty_text_printf(&palette, "%s.palette", ty_text_string(&draft));
    bool ok = false;
    if (draft.failed || palette.failed) {
        ty_out_of_memory(error);
    } else if (can_create(draft.data + scheme, error)) {
        void (*before)(int) = signal(SIGPIPE, SIG_IGN); /* ffmpeg may stop reading */
        ok = film->gif ? encode_gif(film, draft.data, palette.data, error)
                       : encode_mp4(film, draft.data, error);
        signal(SIGPIPE, before);
        if (ok && rename(draft.data + scheme, film->path) != 0)
            ok = ty_fail(error, "can't be written: %s", strerror(errno));
        remove(draft.data + scheme);
        remove(palette.data + scheme);
    }
    ty_text_free(&draft);
    ty_text_free(&palette);
    return ok || ty_error_in_file(error, film->path);
}
