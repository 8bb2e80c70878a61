#include "runner/timed_bot.h"

#include <math.h>
#include <stdio.h>

enum {
    OVERTIME_MS = 1000,    /* a late answer is waited for, so that one slow step is one fault */
    FREE_SLEEP_STEPS = 20, /* on the CPU clock, in a whole game */
    FREE_SLEEP_MS = 2000,
    SOLO_GAME_STEPS = 1200,    /* a solo game's whole time, unless the level has more squares */
    WALL_BACKSTOP_STEPS = 100, /* how long anything may take, on the busiest machine */
    WALL_BACKSTOP_MS = 60000,
    FAREWELL_MS = 300,
    LONG_FAREWELL_MS = 1500,
    FAREWELL_PERIOD_MS = 10,
    SILENCE_MS = 3000, /* before a user who has stopped the clocks is told of it */
    TICKS_A_SURVEY = 4,
    MAX_TOLD_FAULTS = 20
};

static ty_conduct *conduct_of(const ty_timed_bot *bot) { return &bot->participant->conduct; }

bool ty_timed_bot_is_awaited(const ty_timed_bot *bot) {
    return bot->talk.awaiting != TY_AWAITING_NOTHING && !conduct_of(bot)->forfeited;
}

bool ty_timed_bot_is_unsure(const ty_timed_bot *bot) {
    return ty_timed_bot_is_awaited(bot) && ty_conversation_holds(&bot->talk);
}

static ty_trouble commonest(const ty_timed_bot *bot, ty_trouble latest) {
    for (int kind = 0; kind < TY_TROUBLE_KINDS; kind++)
        if (bot->troubles[kind] > bot->troubles[latest])
            latest = (ty_trouble)kind;
    return latest;
}

/* Counts a fault. One before the first step is fatal. */
TY_PRINTF(3, 4) static void fault(ty_timed_bot *bot, ty_trouble trouble, const char *format, ...) {
    ty_conduct *conduct = conduct_of(bot);
    const bool fatal = !conduct->started || trouble == TY_CRASHED || trouble == TY_OVER_LIMIT;
    bot->troubles[trouble]++;
    conduct->trouble = fatal ? trouble : commonest(bot, trouble);
    conduct->forfeited = ++conduct->faults >= bot->contest->limits.max_faults || fatal;
    if (trouble == TY_OVER_LIMIT) /* it isn't left to run while the others think */
        ty_process_tree_kill(bot->process.tree);
    if (conduct->faults > MAX_TOLD_FAULTS && !fatal)
        return;
    if (bot->talk.has_asked)
        ty_text_printf(&conduct->fault_lines, "step %d: ", (int)bot->talk.asked->step);
    ty_text_printf(&conduct->fault_lines, "%s: ", ty_trouble_name(trouble));
    va_list arguments;
    va_start(arguments, format);
    ty_text_vprintf(&conduct->fault_lines, format, arguments);
    va_end(arguments);
    ty_text_add_char(&conduct->fault_lines, '\n');
}

static void send_message(ty_timed_bot *bot) {
    ty_text *message = &bot->talk.message;
    if (message->length == 0)
        return;
    ty_text_add_char(message, '\n');
    ty_process_send(&bot->process, (ty_span){message->data, message->length});
    ty_text_clear(message);
}

static void pass_on_log(void *context, ty_span text) {
    const ty_timed_bot *bot = context;
    bot->contest->listener(bot->participant->contender, text);
}

bool ty_timed_bot_start(ty_timed_bot *bot, ty_loop *loop, const ty_contest *contest,
                        ty_participant *participant, ty_error *error) {
    const ty_limits *limits = &contest->limits;
    const ty_seats seats = participant->seats;
    *bot = (ty_timed_bot){.contest = contest, .participant = participant};
    if (limits->cpu_only)
        bot->free_sleep_ms = fmax(FREE_SLEEP_MS, (double)FREE_SLEEP_STEPS * limits->step_ms);
    if (!ty_conversation_start(&bot->talk, contest->level, seats, limits->step_ms,
                               ty_protocol_bot_seed(contest->seed, ty_first_seat(seats))))
        return ty_out_of_memory(error);
    ty_launch launch = ty_program_launch(&participant->contender->program);
    launch.memory_mb = limits->memory_mb;
    launch.keeps_terminal = limits->debug;
    if (!ty_process_start(&bot->process, loop, &launch, error))
        return false;
    bot->process.listener = contest->listener ? pass_on_log : NULL;
    bot->process.context = bot;
    bot->watch = (ty_stopwatch){.tree = bot->process.tree, .free_ms = limits->start_ms};
    ty_stopwatch_start(&bot->watch);
    send_message(bot);
    return true;
}

void ty_timed_bot_stop(ty_timed_bot *bot) {
    conduct_of(bot)->log = bot->process.log;
    bot->process.log = (ty_text){0};
    ty_process_stop(&bot->process);
    ty_conversation_free(&bot->talk);
}

void ty_timed_bot_ask(ty_timed_bot *bot, const ty_state *state, const ty_text *pieces) {
    ty_conversation_ask(&bot->talk, state, pieces, 0);
    bot->answered = false;
    bot->stray[0] = '\0';
    bot->process.output_bytes = ty_process_unfinished(&bot->process).length;
    ty_stopwatch_start(&bot->watch);
    send_message(bot);
    ty_timed_bot_listen(bot);
}

static double charged_sleep_ms(const ty_timed_bot *bot) {
    const bool may_sleep = conduct_of(bot)->started && !bot->behind;
    return fmax(0, bot->watch.asleep_ms - (may_sleep ? bot->free_sleep_ms : 0));
}

static double charged_ms(const ty_timed_bot *bot) {
    return bot->watch.cpu_ms + charged_sleep_ms(bot);
}

/* A team game has so few steps that the limit on each bounds the whole. A solo game hasn't. */
static double game_limit_ms(const ty_contest *contest) {
    const ty_grid *map = &contest->level->map;
    if (contest->limits.debug || !ty_is_solo(contest->level->game))
        return INFINITY;
    return (double)contest->limits.step_ms * ty_max(SOLO_GAME_STEPS, map->width * map->height);
}

/* Only the sleep that took a step past its limit comes out of the allowance. */
static void close_step(ty_timed_bot *bot) {
    const double whole_ms = bot->watch.cpu_ms + bot->watch.asleep_ms;
    const double over_ms = fmin(bot->watch.asleep_ms, whole_ms - bot->contest->limits.step_ms);
    bot->free_sleep_ms = fmax(0, bot->free_sleep_ms - fmax(0, over_ms));
    bot->game_ms += whole_ms;
    if (bot->game_ms > game_limit_ms(bot->contest) && !conduct_of(bot)->forfeited)
        fault(bot, TY_OVER_LIMIT, "its answers took more than the %g seconds that a game may take",
              game_limit_ms(bot->contest) / 1000);
}

static void take_answer(ty_timed_bot *bot, double spent_ms) {
    const ty_limits *limits = &bot->contest->limits;
    const ty_reply *reply = &bot->talk.reply;
    ty_conduct *conduct = conduct_of(bot);
    conduct->answers++;
    conduct->total_ms += spent_ms;
    conduct->slowest_ms = fmax(spent_ms, conduct->slowest_ms);
    bot->answered = limits->debug || spent_ms <= limits->step_ms;
    const char *which_time = charged_sleep_ms(bot) > 0 ? ", sleep included" : " of CPU time";
    if (!bot->answered)
        fault(bot, TY_TOO_SLOW, "the answer took %.0f ms%s, and the limit is %d ms", ceil(spent_ms),
              limits->cpu_only ? which_time : "", limits->step_ms);
    else if (reply->kind != TY_REPLY_ACTIONS)
        fault(bot, reply->kind == TY_REPLY_ILLEGAL ? TY_ILLEGAL : TY_MALFORMED, "%s",
              reply->reason);
    close_step(bot);
    bot->behind = false;
}

/* `spent_ms` is what it had been charged when it printed the message. */
static void take_message(ty_timed_bot *bot, ty_heard heard, double spent_ms) {
    ty_conduct *conduct = conduct_of(bot);
    if (heard == TY_HEARD_WHAT_IF) {
        conduct->what_ifs++;
        send_message(bot);
    } else if (heard == TY_HEARD_READY) {
        ty_process_tree_survey(bot->process.tree);
        ty_stopwatch_read(&bot->watch);
        conduct->start_ms = charged_ms(bot);
        conduct->started = true;
    } else if (heard == TY_HEARD_ANSWER && conduct->started) {
        take_answer(bot, spent_ms);
    } else if (heard == TY_HEARD_ANSWER) {
        fault(bot, TY_MALFORMED, "%s", bot->talk.reply.reason);
    }
}

/* Our own work on a what-if is the bot's time, and a what-if is no flood. Reading this thread's
 * clock is a system call, so it is done only for a bot that has been seen to look ahead. */
static void take_line(ty_timed_bot *bot, ty_span line) {
    const bool is_timed = conduct_of(bot)->what_ifs > 0;
    const double began_ms = is_timed ? ty_thread_cpu_ms() : 0;
    ty_stopwatch_read(&bot->watch);
    const ty_heard heard = ty_conversation_hear(&bot->talk, line, charged_ms(bot));
    if (heard == TY_HEARD_LOG)
        ty_process_log_line(&bot->process, line);
    if ((heard == TY_HEARD_LOG || heard == TY_HEARD_STALE) && ty_span_trim(line).length > 0)
        ty_span_copy(ty_span_trim(line), bot->stray, sizeof bot->stray);
    if (heard == TY_HEARD_WHAT_IF && is_timed)
        bot->watch.cpu_ms += ty_thread_cpu_ms() - began_ms;
    if (heard == TY_HEARD_WHAT_IF && bot->process.output_bytes > line.length)
        bot->process.output_bytes -= line.length + 1;
    take_message(bot, heard, charged_ms(bot));
}

static void take_end(ty_timed_bot *bot) {
    const bool started = conduct_of(bot)->started;
    ty_text how = {0};
    ty_process_describe_end(&bot->process,
                            started ? " in mid-game" : " before it said it was ready", &how);
    ty_process_quote_errors(&bot->process, &how);
    fault(bot, started ? TY_CRASHED : TY_DIDNT_START, "%s", ty_text_string(&how));
    ty_text_free(&how);
}

static void announce(ty_timed_bot *bot) {
    const int id = ty_process_tree_id(bot->process.tree);
    if (!bot->contest->limits.debug || !bot->process.listener || !id || bot->announced)
        return;
    char line[80];
    snprintf(line, sizeof line, "(process %d; the clocks are stopped)\n", id);
    pass_on_log(bot, ty_span_of(line));
    bot->announced = true;
}

/* What a bot says or suffers between questions waits for the next one, so that the game doesn't
 * depend on when the referee happened to notice. */
void ty_timed_bot_listen(ty_timed_bot *bot) {
    ty_process *process = &bot->process;
    announce(bot);
    for (ty_span line; ty_timed_bot_is_awaited(bot) && ty_process_line(process, &line);)
        take_line(bot, line);
    if (ty_timed_bot_is_unsure(bot) && ty_process_has_said_all(process))
        take_message(bot, ty_conversation_accept(&bot->talk), bot->talk.held_ms);
    if (conduct_of(bot)->forfeited)
        return;
    if (process->output_bytes >> 20 >= TY_MAX_OUTPUT_MB)
        fault(bot, TY_OVER_LIMIT, "it flooded its output with %d MB in one step", TY_MAX_OUTPUT_MB);
    else if (ty_process_unsent(process) >> 20 >= TY_MAX_UNREAD_MB)
        fault(bot, TY_OVER_LIMIT, "it left %d MB of its input unread", TY_MAX_UNREAD_MB);
    else if (ty_timed_bot_is_awaited(bot) && ty_process_has_ended(process))
        take_end(bot);
}

/* Says why no answer came. A bot that has read everything and gone idle believes that it gave one,
 * and what it printed last shows its mistake. */
static void explain_silence(ty_timed_bot *bot) {
    const bool starting = !conduct_of(bot)->started, idle = ty_process_is_idle(&bot->process);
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
}

static void check_clock(ty_timed_bot *bot) {
    const ty_limits *limits = &bot->contest->limits;
    const bool starting = !conduct_of(bot)->started;
    const double limit_ms = starting ? limits->start_ms : limits->step_ms;
    const bool gets_overtime = !starting && !bot->behind && !ty_conversation_holds(&bot->talk);
    const double patience_ms = limit_ms + (gets_overtime ? OVERTIME_MS : 0);
    if (charged_ms(bot) <= patience_ms &&
        bot->watch.waited_ms <= fmax(WALL_BACKSTOP_MS, WALL_BACKSTOP_STEPS * limit_ms))
        return;
    /* A misshapen answer from a bot that is still at work was only a print. */
    const bool held_counts = ty_conversation_holds(&bot->talk) || ty_process_is_idle(&bot->process);
    const ty_heard heard = ty_conversation_give_up(&bot->talk);
    if (heard != TY_HEARD_SILENCE && held_counts) {
        take_message(bot, heard, bot->talk.held_ms);
        return;
    }
    explain_silence(bot);
    close_step(bot);
    bot->behind = true;
}

/* A bot that was asleep because it was waiting for us is not charged for that sleep. */
static void run_clock(ty_timed_bot *bot, int period_ms) {
    const int what_ifs = conduct_of(bot)->what_ifs;
    const double asleep_before = bot->watch.asleep_ms;
    ty_stopwatch_sample(&bot->watch, period_ms);
    const double asleep_after = bot->watch.asleep_ms;
    bot->watch.asleep_ms = asleep_before;
    ty_loop_run(bot->process.loop, 0);
    ty_timed_bot_listen(bot);
    if (conduct_of(bot)->what_ifs == what_ifs)
        bot->watch.asleep_ms = asleep_after;
    if (!ty_timed_bot_is_awaited(bot))
        return;
    if (!bot->contest->limits.debug)
        check_clock(bot);
    else if (bot->process.listener && asleep_before < SILENCE_MS && asleep_after >= SILENCE_MS)
        pass_on_log(bot,
                    ty_span_of("(it is asleep and hasn't answered; did it flush its output?)\n"));
}

void ty_timed_bot_tick(ty_timed_bot *bot, int period_ms) {
    const int memory_mb = bot->contest->limits.memory_mb;
    if (conduct_of(bot)->forfeited)
        return;
    /* A survey is slow, so a bot that answers between one tick and the next gets fewer. */
    const bool dwells = ty_timed_bot_is_awaited(bot) && bot->watch.waited_ms > 0;
    const ty_usage usage = dwells || ++bot->ticks % TICKS_A_SURVEY == 0
                               ? ty_process_tree_survey(bot->process.tree)
                               : (ty_usage){0};
    if (usage.memory_mb > memory_mb)
        fault(bot, TY_OVER_LIMIT, "it used more than %d MB of memory", memory_mb);
    else if (usage.crowded)
        fault(bot, TY_OVER_LIMIT, "it started more than %d processes", TY_MAX_PROCESSES);
    else if (ty_timed_bot_is_awaited(bot))
        run_clock(bot, period_ms);
}

bool ty_timed_bot_check_machine(const ty_timed_bot *bot, ty_error *error) {
    const ty_conduct *conduct = conduct_of(bot);
    if (bot->talk.message.failed)
        return ty_out_of_memory(error);
    const bool may_be_starved =
        conduct->trouble == TY_DIDNT_START || conduct->trouble == TY_CRASHED || bot->behind;
    return !may_be_starved || ty_process_check_machine(&bot->process, error);
}

void ty_timed_bot_dismiss(ty_timed_bot *bot, const ty_state *state, ty_result result) {
    if (conduct_of(bot)->started && !bot->behind && result != TY_PLAYING) {
        ty_conversation_end(&bot->talk, state, result);
        send_message(bot);
    }
}

/* Keeps what it still prints, and counts the lines that were meant for the referee. */
static int read_last_lines(ty_timed_bot *bot) {
    int messages = 0;
    for (ty_span line; ty_process_line(&bot->process, &line);) {
        if (ty_conversation_hear(&bot->talk, line, 0) == TY_HEARD_LOG)
            ty_process_log_line(&bot->process, line);
        messages += bot->talk.reply.kind != TY_REPLY_LOG && bot->talk.reply.doubt != TY_MISSHAPEN;
        ty_text_clear(&bot->talk.message);
    }
    return messages;
}

static int close_and_wait(ty_timed_bot *bot, int patience_ms) {
    ty_stopwatch *watch = &bot->watch;
    int messages = read_last_lines(bot);
    ty_process_end_input(&bot->process);
    ty_stopwatch_start(watch);
    while (!ty_process_has_ended(&bot->process) && watch->cpu_ms + watch->asleep_ms < patience_ms &&
           watch->waited_ms < WALL_BACKSTOP_MS) {
        ty_loop_run(bot->process.loop, FAREWELL_PERIOD_MS);
        messages += read_last_lines(bot);
        ty_stopwatch_sample(watch, FAREWELL_PERIOD_MS);
    }
    return messages;
}

/* A bot's buffers empty when it exits, so messages that appear then had been sitting in one. */
static void look_for_unflushed(ty_timed_bot *bot) {
    ty_conduct *conduct = conduct_of(bot);
    const bool silent = conduct->trouble == TY_TOO_SLOW || conduct->trouble == TY_DIDNT_START;
    if (!silent || !ty_process_is_idle(&bot->process))
        return;
    read_last_lines(bot);
    if (close_and_wait(bot, LONG_FAREWELL_MS) == 0 || !ty_process_has_ended(&bot->process))
        return;
    conduct->trouble = TY_DIDNT_FLUSH;
    ty_text_clear(&conduct->fault_lines);
    ty_text_printf(&conduct->fault_lines,
                   "%s: what it printed stayed in a buffer until it exited\n",
                   ty_trouble_name(TY_DIDNT_FLUSH));
}

void ty_timed_bot_await_exit(ty_timed_bot *bot) {
    const ty_conduct *conduct = conduct_of(bot);
    if (bot->behind)
        look_for_unflushed(bot);
    else if (conduct->started && conduct->trouble != TY_OVER_LIMIT)
        close_and_wait(bot, bot->contest->limits.cpu_only ? FAREWELL_MS : LONG_FAREWELL_MS);
}
