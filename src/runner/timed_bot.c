#include "runner/timed_bot.h"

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

static ty_trouble commonest(const ty_timed_bot *bot, ty_trouble latest) {
    for (int kind = 0; kind < TY_TROUBLE_KINDS; kind++)
        if (bot->troubles[kind] > bot->troubles[latest])
            latest = (ty_trouble)kind;
    return latest;
}

/* Counts a fault, which ends the wait for this answer. One before the first step is fatal. */
TY_PRINTF(3, 4) static void fault(ty_timed_bot *bot, ty_trouble trouble, const char *format, ...) {
    ty_conduct *conduct = &bot->participant->conduct;
    const bool fatal = !conduct->started || trouble == TY_CRASHED || trouble == TY_OVER_LIMIT;
    bot->troubles[trouble]++;
    conduct->trouble = fatal ? trouble : commonest(bot, trouble);
    conduct->forfeited = ++conduct->faults >= bot->contest->limits.max_faults || fatal;
    bot->phase = TY_RESTING;
    if (conduct->faults > MAX_TOLD_FAULTS && !fatal)
        return;
    if (bot->state)
        ty_text_printf(&conduct->fault_lines, "step %d: ", (int)bot->state->step);
    ty_text_printf(&conduct->fault_lines, "%s: ", ty_trouble_name(trouble));
    va_list arguments;
    va_start(arguments, format);
    ty_text_vprintf(&conduct->fault_lines, format, arguments);
    va_end(arguments);
    ty_text_add_char(&conduct->fault_lines, '\n');
}

static void send_message(ty_timed_bot *bot) {
    ty_text_add_char(&bot->message, '\n');
    ty_process_send(&bot->process, (ty_span){ty_text_string(&bot->message), bot->message.length});
    ty_text_clear(&bot->message);
}

static void pass_on_log(void *context, ty_span text) {
    const ty_timed_bot *bot = context;
    bot->contest->listener(bot->participant->contender, text);
}

bool ty_timed_bot_start(ty_timed_bot *bot, const ty_contest *contest, ty_participant *participant,
                        ty_error *error) {
    *bot = (ty_timed_bot){.contest = contest, .participant = participant, .phase = TY_STARTING};
    ty_launch launch = ty_program_launch(&participant->contender->program);
    launch.memory_mb = contest->limits.memory_mb;
    launch.keeps_terminal = contest->limits.debug;
    if (!ty_process_start(&bot->process, &launch, error))
        return false;
    bot->process.listener = contest->listener ? pass_on_log : NULL;
    bot->process.context = bot;
    bot->watch = (ty_stopwatch){.tree = &bot->process.tree, .free_ms = contest->limits.start_ms};
    ty_stopwatch_start(&bot->watch);
    ty_protocol_start(contest->level, participant->seats, contest->limits.step_ms,
                      ty_protocol_bot_seed(contest->seed, ty_first_seat(participant->seats)),
                      &bot->message);
    send_message(bot);
    return true;
}

static void add_members(ty_text *message, const ty_text *members) {
    if (members->length == 0)
        return;
    ty_text_add_char(message, ',');
    ty_text_add_bytes(message, members->data, members->length);
}

void ty_timed_bot_ask(ty_timed_bot *bot, const ty_state *state, const ty_common_view *common) {
    ty_text_add(&bot->message, "{\"type\":\"step\"");
    ty_observe_head(bot->contest->level, state, bot->participant->seats, &bot->message);
    if (bot->wants_map || !bot->has_map)
        add_members(&bot->message, &common->map);
    add_members(&bot->message, &common->pieces);
    ty_text_add_char(&bot->message, '}');
    bot->state = state;
    bot->has_map = true;
    bot->answered = false;
    bot->stray[0] = '\0';
    bot->phase = TY_THINKING;
    bot->process.output_bytes = ty_process_unfinished(&bot->process).length;
    ty_stopwatch_start(&bot->watch);
    send_message(bot);
    ty_timed_bot_listen(bot);
}

static bool is_charged_for_sleep(const ty_timed_bot *bot) {
    return !bot->contest->limits.cpu_only || bot->behind || bot->phase == TY_STARTING;
}

static double charged_ms(const ty_timed_bot *bot) {
    return bot->watch.cpu_ms + (is_charged_for_sleep(bot) ? bot->watch.asleep_ms : 0);
}

static void take_answer(ty_timed_bot *bot) {
    const ty_limits *limits = &bot->contest->limits;
    ty_conduct *conduct = &bot->participant->conduct;
    ty_stopwatch_read(&bot->watch);
    const double spent = charged_ms(bot);
    conduct->answers++;
    conduct->total_ms += spent;
    conduct->slowest_ms = spent > conduct->slowest_ms ? spent : conduct->slowest_ms;
    bot->answered = limits->debug || (bot->phase == TY_THINKING && spent <= limits->step_ms);
    bot->behind = false;
    bot->phase = TY_RESTING;
    if (!bot->answered)
        fault(bot, TY_TOO_SLOW, "the answer took %.0f ms%s, and the limit is %d ms", ceil(spent),
              limits->cpu_only ? " of CPU time" : "", limits->step_ms);
    else if (bot->reply.kind != TY_REPLY_ACTIONS)
        fault(bot, bot->reply.kind == TY_REPLY_ILLEGAL ? TY_ILLEGAL : TY_MALFORMED, "%s",
              bot->reply.reason);
}

static void take_ready(ty_timed_bot *bot) {
    ty_process_tree_survey(&bot->process.tree);
    ty_stopwatch_read(&bot->watch);
    bot->participant->conduct.started = true;
    bot->participant->conduct.start_ms = charged_ms(bot);
    bot->wants_map = bot->reply.wants_map;
    bot->phase = TY_RESTING;
}

static void take_line(ty_timed_bot *bot, ty_span line) {
    ty_text_clear(&bot->note);
    ty_protocol_read(bot->contest->level, bot->state, bot->participant->seats, line, &bot->reply,
                     &bot->note);
    const ty_reply_kind kind = bot->reply.kind;
    if (kind == TY_REPLY_LOG) {
        ty_process_log_line(&bot->process, line);
        if (ty_span_trim(line).length > 0)
            ty_span_copy(ty_span_trim(line), bot->stray, sizeof bot->stray);
    } else if (bot->phase == TY_STARTING) {
        if (kind == TY_REPLY_READY)
            take_ready(bot);
        else
            fault(bot, TY_MALFORMED, "%s", bot->reply.reason);
    } else if (kind == TY_REPLY_STALE) {
        snprintf(bot->stray, sizeof bot->stray, "%.*s", TY_SPAN(line));
    } else if (kind != TY_REPLY_READY) {
        take_answer(bot);
    }
}

static void take_end(ty_timed_bot *bot) {
    const bool starting = bot->phase == TY_STARTING;
    ty_text how = {0};
    ty_process_describe_end(&bot->process,
                            starting ? " before it said it was ready" : " in mid-game", &how);
    fault(bot, starting ? TY_DIDNT_START : TY_CRASHED, "%s", ty_text_string(&how));
    ty_text_free(&how);
}

static void announce(ty_timed_bot *bot) {
    char line[80];
    snprintf(line, sizeof line, "(process %d; the clocks are stopped)\n", bot->process.pid);
    pass_on_log(bot, ty_span_of(line));
    bot->announced = true;
}

/* What a resting bot says or suffers waits for its next question, so that the game doesn't depend
 * on when the referee happened to notice. */
void ty_timed_bot_listen(ty_timed_bot *bot) {
    ty_process *process = &bot->process;
    if (bot->contest->limits.debug && process->listener && process->pid && !bot->announced)
        announce(bot);
    for (ty_span line; ty_timed_bot_is_awaited(bot) && ty_process_line(process, &line);)
        take_line(bot, line);
    if (bot->participant->conduct.forfeited)
        return;
    if (process->output_bytes >> 20 >= TY_MAX_OUTPUT_MB)
        fault(bot, TY_OVER_LIMIT, "it flooded its output with %d MB in one step", TY_MAX_OUTPUT_MB);
    else if (ty_process_unsent(process) >> 20 >= TY_MAX_UNREAD_MB)
        fault(bot, TY_OVER_LIMIT, "it left %d MB of its input unread", TY_MAX_UNREAD_MB);
    else if (process->ended && ty_timed_bot_is_awaited(bot))
        take_end(bot);
}

static bool is_waiting_for_input(const ty_timed_bot *bot) {
    return ty_process_has_read_all(&bot->process) && ty_process_tree_is_asleep(&bot->process.tree);
}

/* Says why no answer came. A bot that has read everything and gone idle believes that it gave one,
 * and what it printed last shows its mistake. */
static void give_up_waiting(ty_timed_bot *bot) {
    const bool starting = bot->phase == TY_STARTING, idle = is_waiting_for_input(bot);
    const char *wanted = starting ? "{\"type\":\"ready\"}" : "{\"step\":N,\"actions\":{...}}";
    const ty_span unfinished = ty_process_unfinished(&bot->process);
    const bool tried =
        strstr(bot->stray, starting ? "ready" : "actions") || (bot->behind && bot->stray[0]);
    if (idle && memchr(unfinished.data, '{', unfinished.length))
        fault(bot, TY_DIDNT_FLUSH, "its answer has no line end; print \"\\n\" and then flush");
    else if (idle && tried)
        fault(bot, TY_MALFORMED,
              "it printed `%s`, but an answer is one line of JSON with double quotes%s: %s",
              bot->stray, starting ? "" : " and the number of this step", wanted);
    else if (starting)
        fault(bot, TY_DIDNT_START, "it didn't print %s within %d ms", wanted,
              bot->contest->limits.start_ms);
    else
        fault(bot, TY_TOO_SLOW, "no answer came, and the limit is %d ms",
              bot->contest->limits.step_ms);
    bot->behind = true;
}

static void check_clock(ty_timed_bot *bot) {
    const ty_limits *limits = &bot->contest->limits;
    const bool starting = bot->phase == TY_STARTING;
    const double budget = starting ? limits->start_ms : limits->step_ms;
    const double spent = charged_ms(bot);
    const bool stuck =
        bot->watch.waited_ms > fmax(WALL_BACKSTOP_MS, WALL_BACKSTOP_STEPS * budget) ||
        bot->watch.asleep_ms > fmax(SLEEP_BACKSTOP_MS, SLEEP_BACKSTOP_STEPS * budget);
    if (stuck || spent > budget + (starting || bot->behind ? 0 : OVERTIME_MS))
        give_up_waiting(bot);
    else if (spent > budget)
        bot->phase = TY_OVERTIME;
}

void ty_timed_bot_tick(ty_timed_bot *bot, int period_ms) {
    ty_process_tree *tree = &bot->process.tree;
    const ty_limits *limits = &bot->contest->limits;
    if (bot->participant->conduct.forfeited || bot->process.ended)
        return;
    /* A survey reads /proc, so a bot that answers between one tick and the next gets fewer. */
    const bool dwells = ty_timed_bot_is_awaited(bot) && bot->watch.waited_ms > 0;
    if (dwells || ++bot->ticks % TICKS_A_SURVEY == 0)
        ty_process_tree_survey(tree);
    if (limits->memory_mb && tree->memory_mb > limits->memory_mb) {
        fault(bot, TY_OVER_LIMIT, "it used more than %d MB of memory", limits->memory_mb);
    } else if (tree->crowded) {
        fault(bot, TY_OVER_LIMIT, "it started more than %d processes", TY_MAX_TASKS);
    } else if (ty_timed_bot_is_awaited(bot)) {
        /* A bot that was asleep because it had answered is not charged for that sleep. */
        const double asleep_before = bot->watch.asleep_ms;
        ty_stopwatch_sample(&bot->watch, period_ms);
        const double asleep = bot->watch.asleep_ms;
        bot->watch.asleep_ms = asleep_before;
        ty_process_serve_all(&bot->process);
        ty_timed_bot_listen(bot);
        bot->watch.asleep_ms = asleep;
        if (ty_timed_bot_is_awaited(bot) && !limits->debug)
            check_clock(bot);
    }
}

void ty_timed_bot_dismiss(ty_timed_bot *bot, const ty_state *state, ty_result result) {
    if (bot->participant->conduct.started && !bot->behind && result != TY_PLAYING) {
        ty_protocol_end(bot->contest->level, state, result, bot->wants_map || !bot->has_map,
                        &bot->message);
        send_message(bot);
    }
}

/* Keeps what it still prints, and counts the lines that were meant for the referee. */
static int read_last_lines(ty_timed_bot *bot) {
    int answers = 0;
    for (ty_span line; ty_process_line(&bot->process, &line);) {
        ty_protocol_read(bot->contest->level, NULL, bot->participant->seats, line, &bot->reply,
                         NULL);
        if (bot->reply.kind == TY_REPLY_LOG)
            ty_process_log_line(&bot->process, line);
        else
            answers++;
    }
    return answers;
}

static int await_exit(ty_timed_bot *bot, int patience_ms) {
    ty_stopwatch *watch = &bot->watch;
    int answers = read_last_lines(bot);
    ty_stopwatch_start(watch);
    while (!bot->process.ended && watch->cpu_ms + watch->asleep_ms < patience_ms &&
           watch->waited_ms < WALL_BACKSTOP_MS) {
        if (bot->behind || !ty_process_unsent(&bot->process))
            ty_process_close_input(&bot->process);
        ty_process_wait(&bot->process, FAREWELL_PERIOD_MS);
        answers += read_last_lines(bot);
        ty_stopwatch_sample(watch, FAREWELL_PERIOD_MS);
    }
    return answers;
}

/* A bot's buffers empty when it exits, so answers that appear then had been sitting in one. */
static void look_for_unflushed(ty_timed_bot *bot) {
    ty_conduct *conduct = &bot->participant->conduct;
    const bool silent = conduct->trouble == TY_TOO_SLOW || conduct->trouble == TY_DIDNT_START;
    if (!silent || !is_waiting_for_input(bot))
        return;
    read_last_lines(bot);
    if (await_exit(bot, LONG_FAREWELL_MS) == 0 || !bot->process.ended)
        return;
    conduct->trouble = TY_DIDNT_FLUSH;
    ty_text_clear(&conduct->fault_lines);
    ty_text_printf(&conduct->fault_lines,
                   "%s: what it printed stayed in a buffer until it exited\n",
                   ty_trouble_name(TY_DIDNT_FLUSH));
}

void ty_timed_bot_finish(ty_timed_bot *bot) {
    ty_conduct *conduct = &bot->participant->conduct;
    if (bot->behind)
        look_for_unflushed(bot);
    else if (conduct->started && conduct->trouble != TY_OVER_LIMIT)
        await_exit(bot, bot->contest->limits.cpu_only ? FAREWELL_MS : LONG_FAREWELL_MS);
    conduct->log = bot->process.log;
    bot->process.log = (ty_text){0};
    ty_process_stop(&bot->process);
    ty_text_free(&bot->message);
    ty_text_free(&bot->note);
}
