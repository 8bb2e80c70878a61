/* Results, errors and progress. */
#include "cli/cli.h"

#include <errno.h>
#include <stdio.h>

#include "system/clock.h"
#include "system/files.h"

enum { BAR_WIDTH = 24, QUIET_MS = 500, BAR_EVERY_MS = 100, LINE_EVERY_MS = 2000 };

ty_printable ty_printable_of(const char *text) {
    ty_text safe = {0};
    ty_printable printable;
    ty_text_add_printable(&safe, text);
    ty_span_copy(ty_span_of_text(&safe), printable.text, sizeof printable.text);
    ty_text_free(&safe);
    return printable;
}

void ty_cli_tell(ty_text *text) {
    fputs(ty_text_string(text), stderr);
    ty_text_free(text);
}

void ty_cli_report(const ty_error *error) {
    ty_text text = {0};
    ty_error_write(error, &text);
    fflush(stdout);
    fprintf(stderr, "%s%s\n", error->file[0] ? "" : "tileyard: ", ty_text_string(&text));
    ty_text_free(&text);
}

bool ty_cli_print(ty_text *text, ty_error *error) {
    if (text->failed)
        return ty_out_of_memory(error);
    const bool ok = fwrite(ty_text_string(text), 1, text->length, stdout) == text->length &&
                    fflush(stdout) == 0;
    ty_text_clear(text);
    /* Whoever closed the pipe, such as `head`, wants no more and no complaint. */
    if (!ok && errno == EPIPE)
        _Exit(TY_FAILED);
    return ok || ty_fail(error, "can't write the output: %s", strerror(errno));
}

void ty_progress_show(ty_progress *progress, double done, double total) {
    const double now = ty_now_ms();
    if (progress->started_ms == 0) {
        progress->started_ms = progress->shown_ms = now;
        progress->first_done = done;
    }
    if (now - progress->started_ms < QUIET_MS || now - progress->shown_ms < BAR_EVERY_MS ||
        total <= 0)
        return;
    const bool as_bar = ty_errors_go_to_terminal();
    if (!as_bar && progress->shown && now - progress->shown_ms < LINE_EVERY_MS)
        return;
    progress->shown_ms = now;
    progress->shown = true;

    ty_text line = {0};
    ty_text_printf(&line, "%s%s ", as_bar ? "\r" : "", progress->label);
    for (int i = 0; as_bar && i < BAR_WIDTH; i++)
        ty_text_add_char(&line, i < BAR_WIDTH * done / total ? '#' : '.');
    ty_text_printf(&line, " %3d%%", (int)(100 * done / total));
    if (done > progress->first_done) {
        const double left_ms =
            (now - progress->started_ms) * (total - done) / (done - progress->first_done);
        const long seconds = (long)(left_ms / 1000) + 1;
        ty_text_printf(&line, ", %ld:%02ld left", seconds / 60, seconds % 60);
    }
    fprintf(stderr, "%s%s", ty_text_string(&line), as_bar ? "\033[K" : "\n");
    ty_text_free(&line);
}

void ty_progress_end(ty_progress *progress) {
    if (progress->shown && ty_errors_go_to_terminal())
        fputs("\r\033[K", stderr);
    progress->shown = false;
}
