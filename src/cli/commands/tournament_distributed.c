#include "cli/commands/tournament.h"

#include <stdio.h>

#include "course/report/pages.h"
#include "course/tournament/distributed.h"

/* A longer line is cut short, and so is refused as broken JSON. */
static bool read_line(ty_text *line) {
    ty_text_clear(line);
    int c;
    while ((c = getchar()) != EOF && c != '\n' && line->length < TY_MAX_REPLAY_BYTES)
        ty_text_add_char(line, (char)c);
    return c != EOF || line->length > 0;
}

bool ty_tournament_work(ty_class_run *run, ty_error *error) {
    ty_bot_options *options = &run->options;
    const char *bundles = ty_flag_value(run->arguments, "--worker");
    return ty_bot_options_read(options, run->arguments, TY_OFFICIAL, error) &&
           ty_sandbox_hide(options->sandbox, bundles, error) &&
           ty_worker_run(
               &(ty_worker){bundles, options->sandbox, options->jobs, read_line, ty_cli_print},
               error);
}

bool ty_tournament_store(ty_database *store, ty_text *out, ty_error *error) {
    ty_text line = {0};
    int stored = 0, duplicates = 0;
    bool ok = true;
    for (int number = 1; ok && read_line(&line); number++) {
        const ty_span text = ty_span_trim((ty_span){ty_text_string(&line), line.length});
        bool added = false;
        if (text.length == 0)
            continue;
        ok = ty_record_accept(store, text, &added, error);
        if (!ok && !error->file[0]) {
            error->line = number;
            ty_error_in_file(error, "standard input");
        }
        stored += added;
        duplicates += !added;
    }
    ty_text_printf(out, "{\"stored\":%d,\"duplicates\":%d}\n", stored, duplicates);

    ty_text_free(&line);
    return ok;
}

bool ty_tournament_write_replay(ty_class_run *run, ty_text *out, ty_error *error) {
    ty_database *store = &run->store;
    int game = 0;
    if (!ty_flag_int(run->arguments, "--replay", 1, INT32_MAX, &game, error))
        return false;
    ty_sql_text(store, out, "SELECT unpack(gzip) FROM replays WHERE game = ?", "i", game);
    if (!ty_database_check(store, error))
        return false;
    if (out->length == 0)
        return ty_reject(error, 0, "%s has no game %d", store->path, game);
    if (!ty_flag_given(run->arguments, "--anonymous"))
        return true;
    ty_text_clear(out);
    return ty_replay_write_anonymous(store, game, out, error);
}
