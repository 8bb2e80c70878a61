#include "runner/bot_process.h"

#include <math.h>
#include <stdlib.h>

#include "runner/process.h"
#include "runner/program.h"
#include "runner/stopwatch.h"
#include "system/clock.h"

enum { FAREWELL_MS = 200, FAREWELL_PERIOD_MS = 10, BUSY_FAREWELL_MS = 10000 };

struct ty_bot_process {
    ty_loop loop;
    ty_process process;
    ty_text ending;
};

static bool open_program(ty_program *program, const char *name, ty_error *error) {
    if (ty_program_open(program, name, NULL, error))
        return true;
    const char *log = ty_text_string(&program->build_log);
    const char *first_error = strstr(log, "error");
    while (first_error && first_error > log && first_error[-1] != '\n')
        first_error--;
    if (first_error)
        ty_reject(error, 0, "%s didn't build: %.*s (`tileyard bot check` shows more)", name,
                  (int)strcspn(first_error, "\n"), first_error);
    return false;
}

bool ty_bot_process_prepare(const char *name, const char *game, ty_error *error) {
    ty_program program = {0};
    const bool ok = open_program(&program, name, error) &&
                    (!game || ty_program_check_game(&program, name, game, error));
    ty_program_free(&program);
    return ok;
}

static void release(ty_bot_process *bot) {
    ty_process_stop(&bot->process);
    ty_loop_close(&bot->loop);
    ty_text_free(&bot->ending);
    free(bot);
}

ty_bot_process *ty_bot_process_start(const char *name, ty_error *error) {
    ty_program program = {0};
    ty_bot_process *bot = NULL;
    if (open_program(&program, name, error) && !(bot = calloc(1, sizeof *bot)))
        ty_out_of_memory(error);
    const ty_launch launch = ty_program_launch(&program);
    if (bot && !(ty_loop_open(&bot->loop, error) &&
                 ty_process_start(&bot->process, &bot->loop, &launch, error))) {
        release(bot);
        bot = NULL;
    }
    ty_program_free(&program);
    return bot;
}

void ty_bot_process_send(ty_bot_process *bot, ty_span message) {
    ty_process_send(&bot->process, message);
    ty_process_send(&bot->process, ty_span_of("\n"));
}

ty_bot_process_news ty_bot_process_poll(ty_bot_process *bot, int timeout_ms, ty_span *text) {
    ty_process *process = &bot->process;
    if (ty_process_line(process, text))
        return TY_BOT_PROCESS_LINE;
    if (!ty_process_has_ended(process))
        ty_loop_run(&bot->loop, timeout_ms);
    if (ty_process_line(process, text))
        return TY_BOT_PROCESS_LINE;
    if (!ty_process_has_ended(process))
        return TY_BOT_PROCESS_QUIET;
    if (bot->ending.length == 0) {
        ty_process_describe_end(process, "", &bot->ending);
        ty_process_quote_errors(process, &bot->ending);
    }
    *text = (ty_span){ty_text_string(&bot->ending), bot->ending.length};
    return TY_BOT_PROCESS_ENDED;
}

/* Waiting for a core isn't counted, so that a bot hears the end on a busy machine too. */
static void await_exit(ty_process *process) {
    ty_stopwatch watch = {.tree = process->tree, .free_ms = INFINITY};
    const double began_ms = ty_now_ms();
    ty_process_tree_survey(process->tree);
    ty_stopwatch_start(&watch);
    while (!ty_process_has_ended(process) && watch.cpu_ms + watch.asleep_ms < FAREWELL_MS &&
           ty_now_ms() - began_ms < BUSY_FAREWELL_MS) {
        ty_loop_run(process->loop, FAREWELL_PERIOD_MS);
        ty_stopwatch_sample(&watch, FAREWELL_PERIOD_MS);
    }
}

void ty_bot_process_stop(ty_bot_process *bot) {
    if (!bot)
        return;
    ty_process_end_input(&bot->process);
    await_exit(&bot->process);
    release(bot);
}
