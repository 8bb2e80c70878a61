#include "runner/players.h"

#include <math.h>
#include <stdlib.h>

#include "runner/timed_bot.h"
#include "system/clock.h"

enum { TICKS_A_STEP = 5, SHORTEST_TICK_MS = 2, LONGEST_TICK_MS = 20, CALM_STEPS = 50 };
static const double quick_ms = 0.1;

struct ty_players {
    ty_contest *contest;
    ty_bot *built_in[TY_MAX_SEATS]; /* by participant: each has one or the other */
    ty_timed_bot *timed[TY_MAX_SEATS];
    int outside_count;
    ty_timed_bot outside[TY_MAX_SEATS];
    ty_loop loop;
    int tick_ms; /* how often the clocks and limits are checked */
    double next_tick_at;
    int calm_steps; /* before it is worth looking for quick answers again */
    ty_text pieces;
};

static bool anyone(const ty_players *players, bool (*test)(const ty_timed_bot *bot)) {
    for (int i = 0; i < players->outside_count; i++)
        if (test(&players->outside[i]))
            return true;
    return false;
}

static void listen_to_all(ty_players *players) {
    for (int i = 0; i < players->outside_count; i++)
        ty_timed_bot_listen(&players->outside[i]);
}

static void listen_for(ty_players *players, int timeout_ms) {
    ty_loop_run(&players->loop, timeout_ms);
    listen_to_all(players);
}

static void tick(ty_players *players) {
    for (int i = 0; i < players->outside_count; i++)
        ty_timed_bot_tick(&players->outside[i], players->tick_ms);
    listen_to_all(players);
    players->next_tick_at = ty_now_ms() + players->tick_ms;
}

/* Going to sleep and being woken costs more than an instant bot's whole answer. */
static void catch_quick_answers(ty_players *players) {
    if (players->calm_steps > 0) {
        players->calm_steps--;
        return;
    }
    const double asked_at = ty_now_ms();
    while (anyone(players, ty_timed_bot_is_awaited) && ty_now_ms() - asked_at < quick_ms) {
        ty_thread_yield();
        listen_for(players, 0);
    }
    if (anyone(players, ty_timed_bot_is_awaited))
        players->calm_steps = CALM_STEPS;
}

static bool await_answers(ty_players *players, ty_error *error) {
    catch_quick_answers(players);
    while (!ty_interrupted()) {
        if (ty_now_ms() >= players->next_tick_at)
            tick(players);
        if (!anyone(players, ty_timed_bot_is_awaited))
            return true;
        const int until_tick = (int)ceil(players->next_tick_at - ty_now_ms());
        listen_for(players, anyone(players, ty_timed_bot_is_unsure) ? 1 : until_tick);
    }
    return ty_fail(error, "interrupted");
}

static bool start_one(ty_players *players, int index, ty_error *error) {
    ty_contest *contest = players->contest;
    ty_participant *participant = &contest->participants[index];
    if (participant->contender->strategy) {
        /* Two teams get the seeds that ty_match_play_out gives them, and so does one alone. */
        const int team = contest->level->seats[ty_first_seat(participant->seats)].team;
        const uint64_t seed = ty_bot_seed(contest->seed, contest->count == 1 ? team : index);
        players->built_in[index] =
            ty_bot_new(contest->level, participant->contender->strategy, seed);
        return players->built_in[index] || ty_out_of_memory(error);
    }
    if (!players->loop.is_open && !ty_loop_open(&players->loop, error))
        return false;
    players->timed[index] = &players->outside[players->outside_count++];
    return ty_timed_bot_start(players->timed[index], &players->loop, contest, participant, error);
}

ty_players *ty_players_start(ty_contest *contest, ty_error *error) {
    ty_players *players = calloc(1, sizeof *players);
    if (!players) {
        ty_out_of_memory(error);
        return NULL;
    }
    players->contest = contest;
    players->tick_ms =
        ty_max(SHORTEST_TICK_MS, ty_min(contest->limits.step_ms / TICKS_A_STEP, LONGEST_TICK_MS));
    players->next_tick_at = ty_now_ms() + players->tick_ms;
    bool ok = true;
    for (int i = 0; ok && i < contest->count; i++)
        ok = start_one(players, i, error);
    if (ok && await_answers(players, error))
        return players;
    ty_players_free(players);
    return NULL;
}

static void ask_outside(ty_players *players, const ty_state *state, ty_seats acting) {
    const ty_level *level = players->contest->level;
    ty_text_clear(&players->pieces);
    for (int i = 0; i < players->outside_count; i++) {
        if (!(players->outside[i].participant->seats & acting))
            continue;
        if (players->pieces.length == 0)
            level->game->observe(level, state, &players->pieces);
        ty_timed_bot_ask(&players->outside[i], state, &players->pieces);
    }
}

static void ask_built_in(ty_players *players, const ty_state *state, ty_seats acting) {
    for (int i = 0; i < players->contest->count; i++) {
        const ty_seats seats = players->contest->participants[i].seats;
        if (!players->built_in[i] || !(seats & acting))
            continue;
        ty_bot_ask(players->built_in[i], state, seats);
        while (!ty_bot_work(players->built_in[i]))
            continue;
    }
}

static bool looks_ahead(const ty_timed_bot *bot) { return bot->participant->conduct.what_ifs > 0; }

bool ty_players_ask(ty_players *players, const ty_state *state, ty_error *error) {
    const ty_seats acting = ty_acting(players->contest->level, state);
    /* Outside bots think while built-in ones do, unless they need us free to answer what-ifs. */
    const bool outside_last = anyone(players, looks_ahead);
    if (outside_last)
        ask_built_in(players, state, acting);
    ask_outside(players, state, acting);
    if (!outside_last)
        ask_built_in(players, state, acting);
    return await_answers(players, error);
}

bool ty_players_orders(const ty_players *players, const ty_state *state, ty_turn *turn) {
    const ty_level *level = players->contest->level;
    turn->count = 0;
    for (int i = 0; i < players->contest->count; i++) {
        const ty_seats seats = players->contest->participants[i].seats & ty_acting(level, state);
        const ty_timed_bot *bot = players->timed[i];
        if (bot &&
            !ty_protocol_orders(level, state, seats, bot->answered ? &bot->talk.reply : NULL, turn))
            return false;
        for (int seat = 0; !bot && seat < level->seat_count; seat++)
            if (ty_has_seat(seats, seat))
                ty_turn_add(turn, seat, ty_bot_answer(players->built_in[i], seat));
    }
    return true;
}

const ty_text *ty_players_note(const ty_players *players, int index) {
    const ty_timed_bot *bot = players->timed[index];
    return bot && bot->answered && bot->talk.note.length > 0 ? &bot->talk.note : NULL;
}

bool ty_players_dismiss(ty_players *players, const ty_state *state, ty_result result,
                        ty_error *error) {
    for (int i = 0; i < players->outside_count; i++)
        if (!ty_timed_bot_check_machine(&players->outside[i], error))
            return false;
    for (int i = 0; i < players->outside_count; i++)
        ty_timed_bot_dismiss(&players->outside[i], state, result);
    for (int i = 0; i < players->outside_count; i++)
        ty_timed_bot_await_exit(&players->outside[i]);
    return true;
}

void ty_players_free(ty_players *players) {
    if (!players)
        return;
    for (int i = 0; i < players->outside_count; i++)
        ty_timed_bot_stop(&players->outside[i]);
    for (int i = 0; i < TY_MAX_SEATS; i++)
        ty_bot_free(players->built_in[i]);
    ty_loop_close(&players->loop);
    ty_text_free(&players->pieces);
    free(players);
}
