#include "runner/player.h"

#include <math.h>
#include <stdio.h>

enum {
    OVERTIME_MS = 1000,
    SLEEP_BACKSTOP_STEPS = 20, /* how long a bot may sleep on a clock that only counts CPU */
    SLEEP_BACKSTOP_MS = 2000,
    WALL_BACKSTOP_STEPS = 100, /* how long anything may take, on the busiest machine */
    WALL_BACKSTOP_MS = 60000,
    FAREWELL_MS = 300,
    LONG_FAREWELL_MS = 1500,
    FAREWELL_PERIOD_MS = 10,
    TICKS_A_SURVEY = 4,
    MAX_TOLD_FAULTS = 20
};

const char *ty_trouble_name(ty_trouble trouble) {
    static const char *const names[TY_TROUBLE_KINDS] = {[TY_NO_TROUBLE] = "",
                                                        [TY_DIDNT_START] = "didn't start",
                                                        [TY_CRASHED] = "crashed",
                                                        [TY_TOO_SLOW] = "too slow",
                                                        [TY_DIDNT_FLUSH] = "forgot to flush",
                                                        [TY_MALFORMED] = "malformed answer",
                                                        [TY_ILLEGAL] = "illegal action",
                                                        [TY_OVER_LIMIT] = "over a limit"};
    return names[trouble];
}

static ty_trouble commonest(const ty_player *player, ty_trouble latest) {
    for (int kind = 0; kind < TY_TROUBLE_KINDS; kind++)
        if (player->troubles[kind] > player->troubles[latest])
            latest = (ty_trouble)kind;
    return latest;
}

/* Counts a fault, which ends the wait for this answer. One before the first step is fatal. */
TY_PRINTF(3, 4) static void fault(ty_player *player, ty_trouble trouble, const char *format, ...) {
    ty_conduct *conduct = &player->lineup->conduct;
    const bool fatal = !conduct->started || trouble == TY_CRASHED || trouble == TY_OVER_LIMIT;
    player->troubles[trouble]++;
    conduct->trouble = fatal ? trouble : commonest(player, trouble);
    conduct->forfeited = ++conduct->faults >= player->bout->limits.max_faults || fatal;
    player->phase = TY_RESTING;
    if (conduct->faults > MAX_TOLD_FAULTS && !fatal)
        return;
    if (player->state)
        ty_text_printf(&conduct->story, "step %d: ", (int)player->state->step);
    ty_text_printf(&conduct->story, "%s: ", ty_trouble_name(trouble));
    va_list arguments;
    va_start(arguments, format);
    ty_text_vprintf(&conduct->story, format, arguments);
    va_end(arguments);
    ty_text_add_char(&conduct->story, '\n');
}

static void send_message(ty_player *player) {
    ty_text_add_char(&player->message, '\n');
    ty_process_send(&player->process,
                    (ty_span){ty_text_string(&player->message), player->message.length});
    ty_text_clear(&player->message);
}

static void pass_on_log(void *context, ty_span text) {
    const ty_player *player = context;
    player->bout->listener(player->lineup->contender, text);
}

bool ty_player_start(ty_player *player, const ty_bout *bout, ty_lineup *lineup, ty_error *error) {
    *player = (ty_player){.bout = bout, .lineup = lineup, .phase = TY_STARTING};
    ty_launch launch = ty_program_launch(&lineup->contender->program);
    launch.memory_mb = bout->limits.memory_mb;
    launch.keeps_terminal = bout->limits.debug;
    if (!ty_process_start(&player->process, &launch, error))
        return false;
    player->process.listener = bout->listener ? pass_on_log : NULL;
    player->process.context = player;
    player->watch =
        (ty_stopwatch){.family = &player->process.family, .free_ms = bout->limits.start_ms};
    ty_stopwatch_start(&player->watch);
    ty_protocol_start(bout->level, lineup->seats, bout->limits.step_ms,
                      ty_protocol_bot_seed(bout->seed, ty_first_seat(lineup->seats)),
                      &player->message);
    send_message(player);
    return true;
}

static void add_members(ty_text *message, const ty_text *members) {
    if (members->length == 0)
        return;
    ty_text_add_char(message, ',');
    ty_text_add_bytes(message, members->data, members->length);
}

void ty_player_ask(ty_player *player, const ty_state *state, const ty_common_view *common) {
    ty_text_add(&player->message, "{\"type\":\"step\"");
    ty_observe_head(player->bout->level, state, player->lineup->seats, &player->message);
    if (player->wants_map || !player->has_map)
        add_members(&player->message, &common->map);
    add_members(&player->message, &common->pieces);
    ty_text_add_char(&player->message, '}');
    player->state = state;
    player->has_map = true;
    player->answered = false;
    player->stray[0] = '\0';
    player->phase = TY_THINKING;
    player->process.output_bytes = ty_process_unfinished(&player->process).length;
    ty_stopwatch_start(&player->watch);
    send_message(player);
    ty_player_listen(player);
}

static bool is_charged_for_sleep(const ty_player *player) {
    return !player->bout->limits.cpu_only || player->behind || player->phase == TY_STARTING;
}

static double charged_ms(const ty_player *player) {
    return player->watch.cpu_ms + (is_charged_for_sleep(player) ? player->watch.asleep_ms : 0);
}

static void take_answer(ty_player *player) {
    const ty_limits *limits = &player->bout->limits;
    ty_conduct *conduct = &player->lineup->conduct;
    ty_stopwatch_read(&player->watch);
    const double spent = charged_ms(player);
    conduct->answers++;
    conduct->total_ms += spent;
    conduct->slowest_ms = spent > conduct->slowest_ms ? spent : conduct->slowest_ms;
    player->answered = limits->debug || (player->phase == TY_THINKING && spent <= limits->step_ms);
    player->behind = false;
    player->phase = TY_RESTING;
    if (!player->answered)
        fault(player, TY_TOO_SLOW, "the answer took %.0f ms%s, and the limit is %d ms", ceil(spent),
              limits->cpu_only ? " of CPU time" : "", limits->step_ms);
    else if (player->reply.kind != TY_REPLY_ACTIONS)
        fault(player, player->reply.kind == TY_REPLY_ILLEGAL ? TY_ILLEGAL : TY_MALFORMED, "%s",
              player->reply.reason);
}

static void take_ready(ty_player *player) {
    ty_family_survey(&player->process.family);
    ty_stopwatch_read(&player->watch);
    player->lineup->conduct.started = true;
    player->lineup->conduct.start_ms = charged_ms(player);
    player->wants_map = player->reply.wants_map;
    player->phase = TY_RESTING;
}

static void take_line(ty_player *player, ty_span line) {
    ty_text_clear(&player->note);
    ty_protocol_read(player->bout->level, player->state, player->lineup->seats, line,
                     &player->reply, &player->note);
    const ty_reply_kind kind = player->reply.kind;
    if (kind == TY_REPLY_LOG) {
        ty_process_log_line(&player->process, line);
        if (ty_span_trim(line).length > 0)
            ty_span_copy(ty_span_trim(line), player->stray, sizeof player->stray);
    } else if (player->phase == TY_STARTING) {
        if (kind == TY_REPLY_READY)
            take_ready(player);
        else
            fault(player, TY_MALFORMED, "%s", player->reply.reason);
    } else if (kind == TY_REPLY_STALE) {
        snprintf(player->stray, sizeof player->stray, "%.*s", TY_SPAN(line));
    } else if (kind != TY_REPLY_READY) {
        take_answer(player);
    }
}

static void take_end(ty_player *player) {
    const bool starting = player->phase == TY_STARTING;
    ty_text how = {0};
    ty_process_describe_end(&player->process,
                            starting ? " before it said it was ready" : " in mid-game", &how);
    fault(player, starting ? TY_DIDNT_START : TY_CRASHED, "%s", ty_text_string(&how));
    ty_text_free(&how);
}

static void announce(ty_player *player) {
    char line[80];
    snprintf(line, sizeof line, "(process %d; the clocks are stopped)\n", player->process.pid);
    pass_on_log(player, ty_span_of(line));
    player->announced = true;
}

/* What a resting bot says or suffers waits for its next question, so that the game doesn't depend
 * on when the referee happened to notice. */
void ty_player_listen(ty_player *player) {
    ty_process *process = &player->process;
    if (player->bout->limits.debug && process->listener && process->pid && !player->announced)
        announce(player);
    for (ty_span line; ty_player_is_awaited(player) && ty_process_line(process, &line);)
        take_line(player, line);
    if (player->lineup->conduct.forfeited)
        return;
    if (process->output_bytes >> 20 >= TY_MAX_OUTPUT_MB)
        fault(player, TY_OVER_LIMIT, "it flooded its output with %d MB in one step",
              TY_MAX_OUTPUT_MB);
    else if (ty_process_unsent(process) >> 20 >= TY_MAX_UNREAD_MB)
        fault(player, TY_OVER_LIMIT, "it left %d MB of its input unread", TY_MAX_UNREAD_MB);
    else if (process->ended && ty_player_is_awaited(player))
        take_end(player);
}

static bool is_waiting_for_input(const ty_player *player) {
    return ty_process_has_read_all(&player->process) &&
           ty_family_is_asleep(&player->process.family);
}

/* Says why no answer came. A bot that has read everything and gone idle believes that it gave one,
 * and what it printed last shows its mistake. */
static void give_up_waiting(ty_player *player) {
    const bool starting = player->phase == TY_STARTING, idle = is_waiting_for_input(player);
    const char *wanted = starting ? "{\"type\":\"ready\"}" : "{\"step\":N,\"actions\":{...}}";
    const ty_span unfinished = ty_process_unfinished(&player->process);
    const bool tried = strstr(player->stray, starting ? "ready" : "actions") ||
                       (player->behind && player->stray[0]);
    if (idle && memchr(unfinished.data, '{', unfinished.length))
        fault(player, TY_DIDNT_FLUSH, "its answer has no line end; print \"\\n\" and then flush");
    else if (idle && tried)
        fault(player, TY_MALFORMED,
              "it printed `%s`, but an answer is one line of JSON with double quotes%s: %s",
              player->stray, starting ? "" : " and the number of this step", wanted);
    else if (starting)
        fault(player, TY_DIDNT_START, "it didn't print %s within %d ms", wanted,
              player->bout->limits.start_ms);
    else
        fault(player, TY_TOO_SLOW, "no answer came, and the limit is %d ms",
              player->bout->limits.step_ms);
    player->behind = true;
}

static void check_clock(ty_player *player) {
    const ty_limits *limits = &player->bout->limits;
    const bool starting = player->phase == TY_STARTING;
    const double budget = starting ? limits->start_ms : limits->step_ms;
    const double spent = charged_ms(player);
    const bool stuck =
        player->watch.waited_ms > fmax(WALL_BACKSTOP_MS, WALL_BACKSTOP_STEPS * budget) ||
        player->watch.asleep_ms > fmax(SLEEP_BACKSTOP_MS, SLEEP_BACKSTOP_STEPS * budget);
    if (stuck || spent > budget + (starting || player->behind ? 0 : OVERTIME_MS))
        give_up_waiting(player);
    else if (spent > budget)
        player->phase = TY_OVERTIME;
}

void ty_player_tick(ty_player *player, int period_ms) {
    ty_family *family = &player->process.family;
    const ty_limits *limits = &player->bout->limits;
    if (player->lineup->conduct.forfeited || player->process.ended)
        return;
    /* A survey reads /proc, so a bot that answers between one tick and the next gets fewer. */
    const bool dwells = ty_player_is_awaited(player) && player->watch.waited_ms > 0;
    if (dwells || ++player->ticks % TICKS_A_SURVEY == 0)
        ty_family_survey(family);
    if (limits->memory_mb && family->memory_mb > limits->memory_mb) {
        fault(player, TY_OVER_LIMIT, "it used more than %d MB of memory", limits->memory_mb);
    } else if (family->crowded) {
        fault(player, TY_OVER_LIMIT, "it started more than %d processes", TY_MAX_TASKS);
    } else if (ty_player_is_awaited(player)) {
        /* A bot that was asleep because it had answered is not charged for that sleep. */
        const double asleep_before = player->watch.asleep_ms;
        ty_stopwatch_sample(&player->watch, period_ms);
        const double asleep = player->watch.asleep_ms;
        player->watch.asleep_ms = asleep_before;
        ty_process_serve_all(&player->process);
        ty_player_listen(player);
        player->watch.asleep_ms = asleep;
        if (ty_player_is_awaited(player) && !limits->debug)
            check_clock(player);
    }
}

void ty_player_dismiss(ty_player *player, const ty_state *state, ty_result result) {
    if (player->lineup->conduct.started && !player->behind && result != TY_PLAYING) {
        ty_protocol_end(player->bout->level, state, result, player->wants_map || !player->has_map,
                        &player->message);
        send_message(player);
    }
}

/* Keeps what it still prints, and counts the lines that were meant for the referee. */
static int read_last_lines(ty_player *player) {
    int answers = 0;
    for (ty_span line; ty_process_line(&player->process, &line);) {
        ty_protocol_read(player->bout->level, NULL, player->lineup->seats, line, &player->reply,
                         NULL);
        if (player->reply.kind == TY_REPLY_LOG)
            ty_process_log_line(&player->process, line);
        else
            answers++;
    }
    return answers;
}

static int await_exit(ty_player *player, int patience_ms) {
    ty_stopwatch *watch = &player->watch;
    int answers = read_last_lines(player);
    ty_stopwatch_start(watch);
    while (!player->process.ended && watch->cpu_ms + watch->asleep_ms < patience_ms &&
           watch->waited_ms < WALL_BACKSTOP_MS) {
        if (player->behind || !ty_process_unsent(&player->process))
            ty_process_close_input(&player->process);
        ty_process_wait(&player->process, FAREWELL_PERIOD_MS);
        answers += read_last_lines(player);
        ty_stopwatch_sample(watch, FAREWELL_PERIOD_MS);
    }
    return answers;
}

/* A bot's buffers empty when it exits, so answers that appear then had been sitting in one. */
static void look_for_unflushed(ty_player *player) {
    ty_conduct *conduct = &player->lineup->conduct;
    const bool silent = conduct->trouble == TY_TOO_SLOW || conduct->trouble == TY_DIDNT_START;
    if (!silent || !is_waiting_for_input(player))
        return;
    read_last_lines(player);
    if (await_exit(player, LONG_FAREWELL_MS) == 0 || !player->process.ended)
        return;
    conduct->trouble = TY_DIDNT_FLUSH;
    ty_text_clear(&conduct->story);
    ty_text_printf(&conduct->story, "%s: what it printed stayed in a buffer until it exited\n",
                   ty_trouble_name(TY_DIDNT_FLUSH));
}

void ty_player_finish(ty_player *player) {
    ty_conduct *conduct = &player->lineup->conduct;
    if (player->behind)
        look_for_unflushed(player);
    else if (conduct->started && conduct->trouble != TY_OVER_LIMIT)
        await_exit(player, player->bout->limits.cpu_only ? FAREWELL_MS : LONG_FAREWELL_MS);
    conduct->log = player->process.log;
    player->process.log = (ty_text){0};
    ty_process_stop(&player->process);
    ty_text_free(&player->message);
    ty_text_free(&player->note);
}
