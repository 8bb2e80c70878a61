#include "runner/guest.h"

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

struct ty_guest {
    ty_process process;
    int events;
    bool just_served;
    ty_text ending;
};

static bool open_program(ty_program *program, const char *bot, ty_error *error) {
    if (ty_program_open(program, bot, NULL, error))
        return true;
    const char *log = ty_text_string(&program->build_log);
    const char *first_error = strstr(log, "error");
    while (first_error && first_error > log && first_error[-1] != '\n')
        first_error--;
    if (first_error)
        ty_reject(error, 0, "%s didn't build: %.*s (`tileyard bot check` shows more)", bot,
                  (int)strcspn(first_error, "\n"), first_error);
    return false;
}

bool ty_guest_prepare(const char *bot, ty_error *error) {
    ty_program program = {0};
    const bool ok = open_program(&program, bot, error);
    ty_program_free(&program);
    return ok;
}

static bool watch_channels(ty_guest *guest, ty_error *error) {
    guest->events = epoll_create1(EPOLL_CLOEXEC);
    for (int channel = 0; channel < TY_CHANNELS; channel++) {
        /* Room in its input is news only when it has just been made. */
        struct epoll_event event = {.events = channel == TY_STDIN ? EPOLLOUT | EPOLLET : EPOLLIN};
        if (epoll_ctl(guest->events, EPOLL_CTL_ADD, guest->process.fds[channel], &event) != 0)
            return ty_fail(error, "can't watch a bot: %s", strerror(errno));
    }
    return true;
}

ty_guest *ty_guest_start(const char *bot, ty_error *error) {
    ty_program program = {0};
    ty_guest *guest = NULL;
    if (open_program(&program, bot, error) && !(guest = calloc(1, sizeof *guest)))
        ty_out_of_memory(error);
    if (guest) {
        const ty_launch launch = ty_program_launch(&program);
        guest->events = -1;
        if (!ty_process_start(&guest->process, &launch, error) || !watch_channels(guest, error)) {
            guest->process.ended = true;
            ty_guest_stop(guest);
            guest = NULL;
        }
    }
    ty_program_free(&program);
    return guest;
}

void ty_guest_send(ty_guest *guest, ty_span message) {
    ty_process_send(&guest->process, message);
    ty_process_send(&guest->process, ty_span_of("\n"));
}

ty_guest_news ty_guest_poll(ty_guest *guest, ty_span *text) {
    ty_process *process = &guest->process;
    /* One read between two quiet answers, so that a flood can't hold the caller for ever. */
    if (!guest->just_served) {
        struct epoll_event events[TY_CHANNELS];
        epoll_wait(guest->events, events, TY_CHANNELS, 0);
        ty_process_serve_all(process);
    }
    guest->just_served = ty_process_line(process, text);
    if (guest->just_served)
        return TY_GUEST_LINE;
    if (!process->ended)
        return TY_GUEST_QUIET;
    if (guest->ending.length == 0)
        ty_process_describe_end(process, "", &guest->ending);
    *text = (ty_span){ty_text_string(&guest->ending), guest->ending.length};
    return TY_GUEST_ENDED;
}

int ty_guest_fd(const ty_guest *guest) { return guest->events; }

/* Waiting for a core isn't counted, so that a bot hears the end on a busy machine too. */
static void await_exit(ty_process *process) {
    ty_stopwatch watch = {.family = &process->family, .free_ms = INFINITY};
    const double began_ms = ty_now_ms();
    ty_family_survey(&process->family);
    ty_stopwatch_start(&watch);
    while (!process->ended && watch.cpu_ms + watch.asleep_ms < FAREWELL_MS &&
           ty_now_ms() - began_ms < BUSY_FAREWELL_MS) {
        ty_process_wait(process, FAREWELL_PERIOD_MS);
        for (ty_span line; ty_process_line(process, &line);)
            ;
        ty_stopwatch_sample(&watch, FAREWELL_PERIOD_MS);
    }
}

void ty_guest_stop(ty_guest *guest) {
    if (!guest)
        return;
    ty_process *process = &guest->process;
    ty_process_serve(process, TY_STDIN);
    ty_process_close_input(process);
    if (!process->ended)
        await_exit(process);
    ty_process_stop(process);
    if (guest->events >= 0)
        close(guest->events);
    ty_text_free(&guest->ending);
    free(guest);
}
