#include <inttypes.h>
#include <stdio.h>

#include "cli/commands/tournament.h"
#include "course/report/site.h"
#include "course/report/summary.h"
#include "course/tournament/distributed.h"
#include "course/tournament/tournament.h"
#include "platform/page.h"
#include "system/clock.h"

enum { USUAL_REPLAYS = 20, MOST_REPLAYS = 100000 };

/* `played` gets the number of games that it played. */
static bool hold(ty_class_run *run, const ty_tournament_setup *setup, int64_t *played,
                 ty_error *error) {
    ty_tournament tournament;
    bool ok = ty_tournament_open(&tournament, setup, &run->store, error);
    ty_progress_end(&run->progress);
    if (ok && !setup->master)
        fprintf(stderr, "seed: %" PRIu64 "\n", tournament.master);
    else if (ok && tournament.master <= UINT32_MAX)
        fputs("A bot could guess so small a seed; for marking, leave out --seed.\n", stderr);
    if (ok && ty_flag_given(run->arguments, "--plan"))
        ok = ty_plan_print(&tournament, ty_cli_print, error);
    else if (ok)
        ok = ty_tournament_play(&tournament, error);
    *played = tournament.played;
    ty_tournament_close(&tournament);
    ty_progress_end(&run->progress);
    return ok;
}

static bool set_up_and_hold(ty_class_run *run, int64_t *played, ty_error *error) {
    ty_tournament_flags flags = {0};
    ty_tournament_setup *setup = &flags.setup;
    bool ok = ty_tournament_flags_read(&flags, run->arguments, error) &&
              ty_class_run_open(run, "tournament", setup->levels[0]->game,
                                run->arguments->operands[1], &setup->intake, error);
    setup->limits = run->options.limits;
    ok = ok && hold(run, setup, played, error);
    ty_tournament_flags_free(&flags);
    return ok;
}

static bool print_standings(ty_class_run *run, const ty_standings *standings, int64_t played,
                            ty_text *out, ty_error *error) {
    const int64_t cached = standings->games - played;
    if (ty_flag_given(run->arguments, "--json")) {
        ty_text_printf(out, "{\"played\":%" PRId64 ",\"cached\":%" PRId64, played, cached);
        ty_standings_write_json(standings, out);
        ty_class_run_notes(run, out);
        ty_text_add(out, "}\n");
    } else {
        ty_standings_write_table(standings, out);
        ty_class_run_notes(run, out);
        ty_text_printf(out, "\nGames: %" PRId64 " played now, %" PRId64 " stored earlier", played,
                       cached);
        ty_text_printf(out, standings->unplayed ? ", %" PRId64 " still to play.\n" : ".\n",
                       standings->unplayed);
    }
    const bool ok = ty_cli_print(out, error);
    if (!standings->finished)
        fputs("This tournament is unfinished, so it has no marks yet. Run its command again, with "
              "GAME and DIR, to carry on.\n",
              stderr);
    return ok;
}

static bool write_report(ty_class_run *run, const char *path, const ty_standings *standings,
                         int replays, ty_error *error) {
    ty_report_folder folder;
    const ty_site site = {&folder, &run->store,   standings,        run->book,
                          replays, ty_web_page(), ty_cli_show_task, &run->progress};
    bool ok = ty_report_folder_open(&folder, path, error) && ty_site_write(&site, error) &&
              ty_database_check(&run->store, error);
    ok = ty_report_folder_close(&folder, ok, error);
    ty_progress_end(&run->progress);
    if (ok)
        fprintf(stderr, "The report is %s/index.html; publish all of it but private/%s.\n", path,
                ty_report_publishes(path, run->store.path)
                    ? " and the results file, which holds the master seed and every log"
                    : "");
    if (ok && site.player.length == 0)
        fputs("This build has no web page, so the report's replays are only files.\n", stderr);
    return ok;
}

static bool announce(ty_class_run *run, int64_t played, int replays, ty_text *out,
                     ty_error *error) {
    const char *report = ty_flag_value(run->arguments, "--report");
    ty_sql(&run->store, "BEGIN", ""); /* one view of the file, though a run may be adding to it */
    ty_standings *standings =
        ty_standings_read(&run->store, ty_flag_given(run->arguments, "--anonymous"), error);
    const bool ok =
        standings && ty_standings_fill_gradebook(standings, run->roster, &run->gradebook, error) &&
        print_standings(run, standings, played, out, error) && ty_class_run_write_csv(run, error) &&
        (!report || write_report(run, report, standings, replays, error));
    ty_sql(&run->store, "COMMIT", "");
    ty_standings_free(standings);
    return ok;
}

static bool check_usage(ty_class_run *run, int *replays, ty_error *error) {
    static const char *const without_class[] = {"--worker", "--store", "--replay"};
    static const char *const with_class[] = {"--plan",  "--marks", "--budget",
                                             "--round", "--final", "--due"};
    const ty_arguments *arguments = run->arguments;
    for (int i = 0; i < TY_COUNT(without_class); i++)
        if (arguments->count > 0 && ty_flag_given(arguments, without_class[i]))
            return ty_reject(error, 0, "%s takes no GAME or DIR", without_class[i]);
    if (ty_flag_given(arguments, "--worker"))
        return true;
    if (!ty_flag_given(arguments, "--db") || arguments->count == 1)
        return ty_reject(
            error, 0,
            "write \"tileyard tournament GAME DIR --db FILE\", where DIR holds the bots "
            "and FILE is to keep the results");
    for (int i = 0; i < TY_COUNT(with_class); i++)
        if (arguments->count == 0 && ty_flag_given(arguments, with_class[i]))
            return ty_reject(error, 0,
                             "%s needs a GAME and a DIR; without them the command only "
                             "reports on what is stored",
                             with_class[i]);
    return ty_flag_int(arguments, "--replays", 0, MOST_REPLAYS, replays, error) &&
           ty_class_run_check(run, arguments->count ? arguments->operands[1] : NULL, error);
}

static bool carry_out(ty_class_run *run, ty_text *out, ty_error *error) {
    const ty_arguments *arguments = run->arguments;
    int replays = USUAL_REPLAYS;
    int64_t played = 0;
    if (!check_usage(run, &replays, error))
        return false;
    if (ty_flag_given(arguments, "--worker"))
        return ty_tournament_work(run, error);
    if (arguments->count > 0)
        return set_up_and_hold(run, &played, error) &&
               (ty_flag_given(arguments, "--plan") || announce(run, played, replays, out, error));
    if (!ty_database_open(&run->store, ty_flag_value(arguments, "--db"), false, error))
        return false;
    if (ty_flag_given(arguments, "--store"))
        return ty_tournament_store(&run->store, out, error);
    if (ty_flag_given(arguments, "--replay"))
        return ty_tournament_write_replay(run, out, error);
    ty_catch_interrupts();
    return announce(run, 0, replays, out, error);
}

static bool run_tournament(const ty_arguments *arguments, ty_cli_result *result, ty_error *error) {
    ty_class_run run = {arguments};
    const bool ok = carry_out(&run, &result->out, error);
    ty_class_run_close(&run, result);
    return ok;
}

const ty_command ty_command_tournament = {
    .name = "tournament",
    .operands = "GAME DIR --db FILE",
    .max_operands = 2,
    .summary = "rank a folder of bots",
    .details =
        "DIR is a course site's download, or a folder with a file, folder or archive for each bot. "
        "The bots are built and run in a sandbox. Each "
        "game is stored as it ends, so the same command resumes a run, and after a "
        "resubmission plays only that bot's games. Without GAME and DIR it plays nothing, and "
        "reports on the games in FILE.",
    .example = "tileyard tournament ctf submissions --db results.sqlite --report report\n"
               "tileyard tournament ctf submissions --db marks.sqlite --marks rookie=1,veteran=2\n"
               "tileyard tournament ctf week-3.zip --db season.sqlite --round \"week 3\"\n"
               "tileyard tournament --db results.sqlite --csv marks.csv",
    .starts_game = true,
    .flags =
        (const ty_flag[]){
            {"--db", "FILE", "the results, in SQLite; made if need be"},
            {"--games", "N", "games on each level for each pairing or solo bot (default 4)"},
            {"--levels", "LIST", "names, files or folders with commas, or all (a solo default)"},
            {"--gauntlet", "BOT", "play only these fixed bots, and not one another", true},
            {"--marks", "BOT=WEIGHT", "a gauntlet that plays on until each mark is known", true},
            {"--budget", "N", "play N games where they tell the most, in place of every pair"},
            {"--round", "NAME", "add a round to a season, or carry one on"},
            {"--final", NULL, "end with a knockout of the best eight, to show from the report"},
            TY_JOBS_FLAG,
            {"--report", "DIR", "write a static site, with a private bundle for each student"},
            {"--replays", "N", "how many of each bot's replays the report holds (default 20)"},
            {"--csv", "FILE", "write a gradebook"},
            TY_CLASS_FLAGS,
            {"--json", NULL, "print the standings as JSON"},
            {"--anonymous", NULL, "show aliases in the standings and the report's public pages"},
            {"--no-sandbox", NULL, "run the submissions with all of your own rights"},
            TY_LIMIT_FLAGS,
            {"--replay", "N", "print the replay of the stored game with this number"},
            {"--plan", NULL, "print the next games as JSON lines, for workers"},
            {"--worker", "DIR", "play such lines from standard input, with the bots in DIR"},
            {"--store", NULL, "store a worker's results from standard input"},
            {0}},
    .run = run_tournament,
};
