#include "cli/commands/tournament_distributed.h"

#include <stdio.h>

#include "cli/commands/bot_options.h"
#include "course/tournament/distributed.h"

/* A longer line is cut short, and so is refused as broken JSON. */
static bool read_line(ty_text *line) {
    ty_text_clear(line);
    int c;
    while ((c = getchar()) != EOF && c != '\n' && line->length < TY_MAX_REPLAY_BYTES)
        ty_text_add_char(line, (char)c);
    return c != EOF || line->length > 0;
}

bool ty_tournament_work(const ty_arguments *arguments, ty_error *error) {
    ty_bot_options options;
    const char *bundles = ty_flag_value(arguments, "--worker");
    const bool ok =
        ty_bot_options_read(&options, arguments, TY_OFFICIAL, error) &&
        ty_sandbox_hide(options.sandbox, bundles, error) &&
        ty_worker_run(&(ty_worker){bundles, options.sandbox, options.jobs, read_line, ty_cli_print},
                      error);
    ty_bot_options_free(&options);
    return ok;
}

bool ty_tournament_store(ty_database *store, ty_error *error) {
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
    ty_text_clear(&line);
    ty_text_printf(&line, "{\"stored\":%d,\"duplicates\":%d}\n", stored, duplicates);
    ok = ok && ty_cli_print(&line, error);
    ty_text_free(&line);
    return ok;
}

bool ty_tournament_print_replay(const ty_arguments *arguments, ty_database *store,
                                ty_error *error) {
    int game = 0;
    if (!ty_flag_int(arguments, "--replay", 1, INT32_MAX, &game, error))
        return false;
    ty_text replay = {0};
    sqlite3_stmt *query =
        ty_query(store, "SELECT unpack(gzip) FROM replays WHERE game = ?", "i", game);
    while (ty_next_row(store, query))
        ty_text_add(&replay, ty_column_text(query, 0));
    const bool ok =
        ty_database_check(store, error) &&
        (replay.length || ty_reject(error, 0, "%s has no game %d", store->path, game)) &&
        ty_cli_print(&replay, error);
    ty_text_free(&replay);
    return ok;
}
