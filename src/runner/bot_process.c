#include "runner/bot_process.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "runner/process.h"
#include "runner/program.h"
#include "runner/stopwatch.h"
#include "system/clock.h"

enum { FAREWELL_MS = 200, FAREWELL_PERIOD_MS = 10, BUSY_FAREWELL_MS = 10000 };

struct ty_bot_process {
    ty_process process;
    int events;
    bool just_served;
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

bool ty_bot_process_prepare(const char *name, ty_error *error) {
    ty_program program = {0};
    const bool ok = open_program(&program, name, error);
    ty_program_free(&program);
    return ok;
}

static bool watch_channels(ty_bot_process *bot, ty_error *error) {
    bot->events = epoll_create1(EPOLL_CLOEXEC);
    for (int channel = 0; channel < TY_CHANNELS; channel++) {
        /* Room in its input is news only when it has just been made. */
        struct epoll_event event = {.events = channel == TY_STDIN ? EPOLLOUT | EPOLLET : EPOLLIN};
        if (epoll_ctl(bot->events, EPOLL_CTL_ADD, bot->process.fds[channel], &event) != 0)
            return ty_fail(error, "can't watch a bot: %s", strerror(errno));
    }
    return true;
}

ty_bot_process *ty_bot_process_start(const char *name, ty_error *error) {
    ty_program program = {0};
    ty_bot_process *bot = NULL;
    if (open_program(&program, name, error) && !(bot = calloc(1, sizeof *bot)))
        ty_out_of_memory(error);
    if (bot) {
        const ty_launch launch = ty_program_launch(&program);
        bot->events = -1;
        if (!ty_process_start(&bot->process, &launch, error) || !watch_channels(bot, error)) {
            bot->process.ended = true;
            ty_bot_process_stop(bot);
            bot = NULL;
        }
    }
    ty_program_free(&program);
    return bot;
}

void ty_bot_process_send(ty_bot_process *bot, ty_span message) {
    ty_process_send(&bot->process, message);
    ty_process_send(&bot->process, ty_span_of("\n"));
}

ty_bot_process_news ty_bot_process_poll(ty_bot_process *bot, ty_span *text) {
    ty_process *process = &bot->process;
    /* One read between two quiet answers, so that a flood can't hold the caller for ever. */
    if (!bot->just_served) {
        struct epoll_event events[TY_CHANNELS];
        epoll_wait(bot->events, events, TY_CHANNELS, 0);
        ty_process_serve_all(process);
    }
    bot->just_served = ty_process_line(process, text);
    if (bot->just_served)
        return TY_BOT_PROCESS_LINE;
    if (!process->ended)
        return TY_BOT_PROCESS_QUIET;
    if (bot->ending.length == 0)
        ty_process_describe_end(process, "", &bot->ending);
    *text = (ty_span){ty_text_string(&bot->ending), bot->ending.length};
    return TY_BOT_PROCESS_ENDED;
}

int ty_bot_process_fd(const ty_bot_process *bot) { return bot->events; }

/* Waiting for a core isn't counted, so that a bot hears the end on a busy machine too. */
static void await_exit(ty_process *process) {
    ty_stopwatch watch = {.tree = &process->tree, .free_ms = INFINITY};
    const double began_ms = ty_now_ms();
    ty_process_tree_survey(&process->tree);
    ty_stopwatch_start(&watch);
    while (!process->ended && watch.cpu_ms + watch.asleep_ms < FAREWELL_MS &&
           ty_now_ms() - began_ms < BUSY_FAREWELL_MS) {
        ty_process_wait(process, FAREWELL_PERIOD_MS);
        for (ty_span line; ty_process_line(process, &line);)
            ;
        ty_stopwatch_sample(&watch, FAREWELL_PERIOD_MS);
    }
}

void ty_bot_process_stop(ty_bot_process *bot) {
    if (!bot)
        return;
    ty_process *process = &bot->process;
    ty_process_serve(process, TY_STDIN);
    ty_process_close_input(process);
    if (!process->ended)
        await_exit(process);
    ty_process_stop(process);
    if (bot->events >= 0)
        close(bot->events);
    ty_text_free(&bot->ending);
    free(bot);
}
