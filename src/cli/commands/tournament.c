#include "cli/commands/tournament.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "course/report/report.h"
#include "course/tournament/distributed.h"
#include "platform/page.h"
#include "system/clock.h"
#include "system/files.h"

enum { USUAL_GAMES = 4, USUAL_REPLAYS = 20, MOST_GAMES = 100000 };

typedef struct session {
    const ty_arguments *arguments;
    ty_database store;
    ty_progress progress;
    int replays;
    int64_t played;
} session;

static void show_progress(void *context, const char *task, double done, double total) {
    ty_progress *progress = &((session *)context)->progress;
    if (progress->label != task) {
        ty_progress_end(progress);
        *progress = (ty_progress){.label = task};
    }
    ty_progress_show(progress, done, total);
}

static void end_progress(session *run) {
    ty_progress_end(&run->progress);
    run->progress = (ty_progress){0};
}

/* --gauntlet repeats, and also takes a list with commas. The names are kept in `text`. */
static bool read_fixed(const ty_arguments *arguments, ty_text *text, const char **fixed,
                       ty_error *error) {
    const char **values = ty_flag_values(arguments, "--gauntlet");
    for (int i = 0; values && values[i]; i++) {
        const char separator = ty_path_exists(values[i]) ? '\n' : ',';
        for (ty_span rest = ty_span_of(values[i]), name; ty_span_split(&rest, separator, &name);) {
            ty_text_add_bytes(text, name.data, name.length);
            ty_text_add_char(text, '\0');
        }
    }
    free(values);
    int count = 0;
    for (size_t at = 0; at < text->length; at += strlen(text->data + at) + 1) {
        if (count == TY_MAX_FIXED_BOTS)
            return ty_reject(error, 0, "a gauntlet has at most %d fixed bots", TY_MAX_FIXED_BOTS);
        fixed[count++] = text->data + at;
    }
    return true;
}

static bool read_seeds(const ty_arguments *arguments, const ty_game *game, int *seeds,
                       ty_error *error) {
    int games = USUAL_GAMES;
    if (!ty_flag_int(arguments, "--games", 1, MOST_GAMES, &games, error))
        return false;
    *seeds = ty_is_solo(game) ? games : (games + 1) / 2;
    if (!ty_is_solo(game) && games % 2)
        fprintf(stderr, "Each seed is played from both sides, so a pairing has %d games.\n",
                games + 1);
    return true;
}

static bool hide_secrets(const ty_arguments *arguments, ty_sandbox *sandbox, ty_error *error) {
    const char *submissions = arguments->operands[1];
    return !ty_is_confined(sandbox) ||
           (ty_sandbox_hide(sandbox, ty_path_parent(ty_flag_value(arguments, "--db")).text,
                            error) &&
            ty_sandbox_hide(
                sandbox, ty_is_folder(submissions) ? submissions : ty_path_parent(submissions).text,
                error) &&
            ty_sandbox_hide(sandbox, ty_flag_value(arguments, "--report"), error));
}

static bool hold(session *run, const ty_tournament_setup *setup, ty_error *error) {
    ty_tournament tournament;
    bool ok = ty_tournament_open(&tournament, setup, &run->store, error);
    end_progress(run);
    if (ok && !setup->master)
        fprintf(stderr, "seed: %" PRIu64 "\n", tournament.master);
    else if (ok && tournament.master <= UINT32_MAX)
        fputs("A bot could guess so small a seed; for marking, leave out --seed.\n", stderr);
    if (ok && ty_flag_given(run->arguments, "--plan"))
        ok = ty_plan_print(&tournament, ty_cli_print, error);
    else if (ok)
        ok = ty_tournament_play(&tournament, error);
    run->played = tournament.played;
    ty_tournament_close(&tournament);
    return ok;
}

static bool set_up_and_hold(session *run, ty_error *error) {
    const ty_arguments *arguments = run->arguments;
    const char *fixed[TY_MAX_FIXED_BOTS + 1] = {0};
    ty_text fixed_names = {0};
    ty_level_set set = {0};
    ty_bot_options options = {0};
    uint64_t master;
    ty_tournament_setup setup = {.submissions = arguments->operands[1],
                                 .levels = (const ty_level *const *)set.levels,
                                 .master = ty_flag_given(arguments, "--seed") ? &master : NULL,
                                 .fixed = fixed,
                                 .progress = show_progress,
                                 .context = run};
    const ty_game *game = ty_find_game(arguments->operands[0], error);
    bool ok =
        game &&
        (ty_path_exists(setup.submissions) ||
         ty_reject(error, 0, "there is no folder of submissions called %s", setup.submissions)) &&
        ty_level_set_load(&set, arguments, game, error) &&
        read_seeds(arguments, game, &setup.seeds, error) &&
        read_fixed(arguments, &fixed_names, fixed, error) &&
        (!setup.master || ty_cli_seed(arguments, &master, error)) &&
        ty_bot_options_read(&options, arguments, TY_OFFICIAL, error) &&
        ty_database_open(&run->store, ty_flag_value(arguments, "--db"), true, error) &&
        hide_secrets(arguments, options.sandbox, error);
    setup.level_count = set.count;
    setup.limits = options.limits;
    setup.sandbox = options.sandbox;
    setup.jobs = options.jobs;
    ok = ok && hold(run, &setup, error);
    ty_bot_options_free(&options);
    ty_level_set_free(&set);
    ty_text_free(&fixed_names);
    return ok;
}

static bool print_standings(const session *run, const ty_standings *standings, ty_error *error) {
    const int64_t cached = standings->games - run->played;
    const int64_t unplayed = standings->planned - standings->games;
    ty_text out = {0};
    if (ty_flag_given(run->arguments, "--json")) {
        ty_text_printf(&out, "{\"played\":%" PRId64 ",\"cached\":%" PRId64, run->played, cached);
        ty_standings_write_json(standings, &out);
        ty_json_int(&out, "unplayed", unplayed);
        ty_text_add(&out, "}\n");
    } else {
        ty_standings_write_table(standings, &out);
        ty_text_printf(&out, "\nGames: %" PRId64 " played now, %" PRId64 " stored earlier",
                       run->played, cached);
        ty_text_printf(&out, unplayed ? ", %" PRId64 " still to play.\n" : ".\n", unplayed);
    }
    const bool ok = ty_cli_print(&out, error);
    ty_text_free(&out);
    return ok;
}

static bool write_csv(const char *path, const ty_standings *standings, ty_error *error) {
    ty_text csv = {0};
    ty_standings_write_csv(standings, &csv);
    const bool ok = csv.failed ? ty_out_of_memory(error)
                               : ty_folder_make(ty_path_parent(path).text, error) &&
                                     ty_file_write(path, csv.data, csv.length, error);
    ty_text_free(&csv);
    return ok;
}

static bool write_report(session *run, const char *folder, const ty_standings *standings,
                         ty_error *error) {
    const ty_site site = {.folder = folder,
                          .store = &run->store,
                          .standings = standings,
                          .replays = run->replays,
                          .player = ty_web_page(),
                          .progress = show_progress,
                          .context = run};
    const bool ok = ty_site_write(&site, error);
    end_progress(run);
    if (ok)
        fprintf(stderr, "The report is %s/index.html; publish all of it but private/.\n", folder);
    if (ok && site.player.length == 0)
        fputs("This build has no web page, so the report's replays are only files.\n", stderr);
    return ok;
}

static bool announce(session *run, ty_error *error) {
    const char *csv = ty_flag_value(run->arguments, "--csv");
    const char *report = ty_flag_value(run->arguments, "--report");
    end_progress(run);
    ty_standings *standings =
        ty_standings_read(&run->store, ty_flag_given(run->arguments, "--anonymous"), error);
    const bool ok = standings && print_standings(run, standings, error) &&
                    (!csv || write_csv(csv, standings, error)) &&
                    (!report || write_report(run, report, standings, error));
    ty_standings_free(standings);
    return ok;
}

static bool is_same_file(const char *a, const char *b) {
    ty_path first, second;
    return strcmp(a, b) == 0 || (realpath(a, first.text) && realpath(b, second.text) &&
                                 !strcmp(first.text, second.text));
}

static bool check_usage(session *run, ty_error *error) {
    static const char *const bare[] = {"--worker", "--store", "--replay"};
    const ty_arguments *arguments = run->arguments;
    const char *db = ty_flag_value(arguments, "--db"), *csv = ty_flag_value(arguments, "--csv");
    const char *report = ty_flag_value(arguments, "--report");
    for (int i = 0; i < TY_COUNT(bare); i++)
        if (arguments->count > 0 && ty_flag_given(arguments, bare[i]))
            return ty_reject(error, 0, "%s takes no GAME or DIR", bare[i]);
    if (ty_flag_given(arguments, "--worker"))
        return true;
    if (!db || arguments->count == 1 ||
        (arguments->count == 0 && ty_flag_given(arguments, "--plan")))
        return ty_reject(
            error, 0,
            "write \"tileyard tournament GAME DIR --db FILE\", where DIR holds the bots "
            "and FILE is to keep the results");
    if (csv && is_same_file(csv, db))
        return ty_reject(error, 0, "--csv would overwrite the results; name another file");
    return ty_flag_int(arguments, "--replays", 0, MOST_GAMES, &run->replays, error) &&
           (!report || ty_site_check(report, error));
}

static bool carry_out(session *run, ty_error *error) {
    const ty_arguments *arguments = run->arguments;
    if (ty_flag_given(arguments, "--worker"))
        return ty_tournament_work(arguments, error);
    if (arguments->count > 0) {
        ty_catch_interrupts();
        return set_up_and_hold(run, error) &&
               (ty_flag_given(arguments, "--plan") || announce(run, error));
    }
    if (!ty_database_open(&run->store, ty_flag_value(arguments, "--db"), false, error))
        return false;
    if (ty_flag_given(arguments, "--store"))
        return ty_tournament_store(&run->store, error);
    if (ty_flag_given(arguments, "--replay"))
        return ty_tournament_print_replay(arguments, &run->store, error);
    return announce(run, error);
}

static int run_tournament(const ty_arguments *arguments) {
    ty_error error = {0};
    session run = {.arguments = arguments, .replays = USUAL_REPLAYS};
    const bool ok = check_usage(&run, &error) && carry_out(&run, &error);
    end_progress(&run);
    ty_database_close(&run.store);
    return ok ? 0 : ty_cli_stop(&error, "interrupted; the same command carries on from here");
}

const ty_command ty_command_tournament = {
    .name = "tournament",
    .operands = "GAME DIR --db FILE",
    .max_operands = 2,
    .summary = "rank a folder of bots",
    .details =
        "Every file, folder or zip in DIR is a bot, which is built and run in a sandbox. Each "
        "game is stored as it ends, so the same command resumes a run, and after a "
        "resubmission plays only that bot's games. Without GAME and DIR it plays nothing, and "
        "reports on the games in FILE.",
    .example = "tileyard tournament ctf submissions --db results.sqlite --report report\n"
               "tileyard tournament ctf submissions --db marks.sqlite --gauntlet rookie,veteran\n"
               "tileyard tournament --db results.sqlite --csv marks.csv",
    .starts_game = true,
    .flags =
        (const ty_flag[]){
            {"--db", "FILE", "the results, in SQLite; made if need be"},
            {"--games", "N", "games on each level for each pairing or solo bot (default 4)"},
            {"--levels", "LIST", "names, files or folders with commas, or all (a solo default)"},
            {"--gauntlet", "BOT", "play only these fixed bots, and not one another", true},
            TY_JOBS_FLAG,
            {"--report", "DIR", "write a static site, with a private bundle for each student"},
            {"--replays", "N", "how many of each bot's replays the report holds (default 20)"},
            {"--csv", "FILE", "write a gradebook"},
            {"--json", NULL, "print the standings as JSON"},
            {"--anonymous", NULL, "show aliases in the standings and the report's public pages"},
            {"--no-sandbox", NULL, "run the submissions with all of your own rights"},
            TY_LIMIT_FLAGS,
            {"--replay", "N", "print the replay of the stored game with this number"},
            {"--plan", NULL, "print the unplayed games as JSON lines, for workers"},
            {"--worker", "DIR", "play such lines from standard input, with the bots in DIR"},
            {"--store", NULL, "store a worker's results from standard input"},
            {0}},
    .run = run_tournament,
};
