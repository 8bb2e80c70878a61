#include "runner/referee.h"

#include <sched.h>
#include <stdlib.h>
#include <uv.h>

#include "runner/timed_bot.h"
#include "system/clock.h"
#include "tileyard/solve.h"

enum { TICKS_A_STEP = 5, SHORTEST_TICK_MS = 2, LONGEST_TICK_MS = 20, MAX_GAME_NOTES = 2 << 20 };

enum { CALM_STEPS = 50 };
static const double quick_ms = 0.1;

/* A participant in play: a built-in bot, or else a player and the watchers of its channels. */
typedef struct seated {
    ty_participant *participant;
    ty_bot *bot;
    ty_timed_bot *player;
    uv_poll_t watchers[TY_CHANNELS];
    size_t note_bytes;
} seated;

typedef struct table {
    ty_contest *contest;
    ty_match *match;
    seated places[TY_MAX_SEATS];
    uv_loop_t loop;
    uv_timer_t timer;
    int tick_ms;
    ty_rng ranking;
    ty_common_view common;
    double polled_at;
    int calm_steps; /* before it is worth looking for quick answers again */
} table;

bool ty_contender_open(ty_contender *contender, const ty_game *game, const char *bot,
                       const ty_sandbox *sandbox, ty_error *error) {
    ty_error unknown = {0};
    *contender = (ty_contender){.name = bot, .strategy = ty_strategy_find(game, bot, &unknown)};
    if (contender->strategy)
        return true;
    if (!ty_names_a_program(bot) && !strpbrk(bot, "./"))
        return ty_reject(error, 0, "%s (nor is it a file, a folder or a command)", unknown.message);
    return ty_program_open(&contender->program, bot, sandbox, error);
}

ty_contest ty_contest_of(const ty_level *level, uint64_t seed, ty_limits limits,
                         const ty_contender *first, const ty_contender *second) {
    ty_contest contest = {.level = level, .seed = seed, .limits = limits};
    contest.participants[contest.count++] = (ty_participant){first, ty_level_team_seats(level, 0)};
    if (!ty_is_solo(level->game))
        contest.participants[contest.count++] =
            (ty_participant){second, ty_level_team_seats(level, 1)};
    return contest;
}

void ty_contest_free(ty_contest *contest) {
    for (int i = 0; i < contest->count; i++) {
        ty_text_free(&contest->participants[i].conduct.fault_lines);
        ty_text_free(&contest->participants[i].conduct.log);
    }
}

int ty_match_cost(const ty_match *match) {
    const ty_level *level = ty_match_level(match);
    const ty_solver *solver = level->game->solver;
    return solver ? solver->spent(level, ty_match_state(match)) : ty_match_state(match)->step;
}

static void on_ready(uv_poll_t *watcher, int status, int events) {
    (void)status, (void)events;
    seated *place = watcher->data;
    ty_process *process = &place->player->process;
    const ty_channel channel = (ty_channel)(watcher - place->watchers);
    ty_process_serve(process, channel);
    ty_timed_bot_listen(place->player);
    if (process->ended || (channel == TY_STDIN && !ty_process_unsent(process)))
        uv_poll_stop(watcher);
}

static void on_tick(uv_timer_t *timer) {
    table *game = timer->data;
    for (int i = 0; i < game->contest->count; i++)
        if (game->places[i].player)
            ty_timed_bot_tick(game->places[i].player, game->tick_ms);
    uv_stop(&game->loop); /* or it would go on to wait for the next event */
}

static int team_of(const table *game, const ty_participant *participant) {
    return game->contest->level->seats[ty_first_seat(participant->seats)].team;
}

static bool seat_player(table *game, seated *place, ty_error *error) {
    place->player = calloc(1, sizeof *place->player);
    if (!place->player)
        return ty_out_of_memory(error);
    if (!ty_timed_bot_start(place->player, game->contest, place->participant, error))
        return false;
    for (int channel = 0; channel < TY_CHANNELS; channel++) {
        uv_poll_t *watcher = &place->watchers[channel];
        const int status = uv_poll_init(&game->loop, watcher, place->player->process.fds[channel]);
        if (status != 0)
            return ty_fail(error, "can't watch a bot: %s", uv_strerror(status));
        watcher->data = place;
        uv_poll_start(watcher, channel == TY_STDIN ? UV_WRITABLE : UV_READABLE, on_ready);
    }
    return true;
}

static bool seat_everyone(table *game, ty_error *error) {
    ty_contest *contest = game->contest;
    for (int i = 0; i < contest->count; i++) {
        seated *place = &game->places[i];
        place->participant = &contest->participants[i];
        const ty_contender *contender = place->participant->contender;
        for (int seat = 0; seat < contest->level->seat_count; seat++)
            if (ty_has_seat(place->participant->seats, seat))
                ty_match_set_player(game->match, seat, contender->name);
        if (!contender->strategy) {
            if (!seat_player(game, place, error))
                return false;
            continue;
        }
        /* The first two participants get the seeds that ty_match_play_out gives its teams. */
        place->bot = ty_bot_new(contest->level, contender->strategy, ty_bot_seed(contest->seed, i));
        if (!place->bot)
            return ty_out_of_memory(error);
    }
    return true;
}

static bool anyone_awaited(const table *game) {
    for (int i = 0; i < game->contest->count; i++)
        if (game->places[i].player && ty_timed_bot_is_awaited(game->places[i].player))
            return true;
    return false;
}

/* A bot that has forfeited isn't left to run while the others think. */
static void stop_forfeiters(table *game) {
    for (int i = 0; i < game->contest->count; i++) {
        ty_timed_bot *player = game->places[i].player;
        if (player && player->participant->conduct.trouble == TY_OVER_LIMIT)
            ty_process_hang_up(&player->process);
    }
}

/* Going to sleep and being woken costs more than an instant bot's whole answer. The event loop
 * still gets its turn often enough to run the clocks. */
static void catch_quick_answers(table *game) {
    const double asked_at = ty_now_ms();
    if (game->calm_steps > 0 || asked_at - game->polled_at > SHORTEST_TICK_MS) {
        game->calm_steps -= game->calm_steps > 0;
        return;
    }
    while (anyone_awaited(game) && ty_now_ms() - asked_at < quick_ms) {
        for (int i = 0; i < game->contest->count; i++) {
            ty_timed_bot *player = game->places[i].player;
            if (player && ty_timed_bot_is_awaited(player)) {
                ty_process_serve(&player->process, TY_STDOUT);
                ty_timed_bot_listen(player);
            }
        }
        if (anyone_awaited(game))
            sched_yield();
    }
    if (anyone_awaited(game))
        game->calm_steps = CALM_STEPS;
}

static bool await_answers(table *game, ty_error *error) {
    catch_quick_answers(game);
    while (anyone_awaited(game) && !ty_interrupted()) {
        uv_run(&game->loop, UV_RUN_ONCE);
        stop_forfeiters(game);
        game->polled_at = ty_now_ms();
    }
    return !ty_interrupted() || ty_fail(error, "interrupted");
}

static bool await_start(table *game, ty_error *error) {
    if (!await_answers(game, error))
        return false;
    for (int i = 0; i < game->contest->count; i++) {
        const ty_timed_bot *player = game->places[i].player;
        if (player && player->process.ended && !player->process.launched)
            return ty_process_blame_machine(&player->process, error);
    }
    return true;
}

/* Which teams have forfeited, a bit for each. */
static int forfeiters(const table *game) {
    int teams = 0;
    for (int i = 0; i < game->contest->count; i++)
        if (game->contest->participants[i].conduct.forfeited)
            teams |= 1 << team_of(game, &game->contest->participants[i]);
    return teams;
}

static void ask_outsiders(table *game, const ty_state *state, ty_seats acting) {
    const ty_level *level = game->contest->level;
    ty_text_clear(&game->common.pieces);
    for (seated *place = game->places; place < game->places + game->contest->count; place++) {
        if (!place->player || !(place->participant->seats & acting))
            continue;
        if (game->common.map.length == 0 && level->game->tiles)
            ty_json_grid(&game->common.map, "map", &level->map);
        if (game->common.pieces.length == 0)
            level->game->observe(level, state, &game->common.pieces);
        ty_timed_bot_ask(place->player, state, &game->common);
        if (ty_process_unsent(&place->player->process))
            uv_poll_start(&place->watchers[TY_STDIN], UV_WRITABLE, on_ready);
    }
}

/* False if a solo bot must be asked again. */
static bool add_orders(table *game, seated *place, ty_seats seats, ty_turn *turn) {
    if (place->bot) {
        for (int seat = 0; seat < game->contest->level->seat_count; seat++)
            if (ty_has_seat(seats, seat))
                ty_turn_add(turn, seat, ty_bot_answer(place->bot, seat));
        return true;
    }
    const ty_timed_bot *player = place->player;
    if (!ty_protocol_orders(game->contest->level, player->state, seats,
                            player->answered ? &player->reply : NULL, turn))
        return false;
    if (player->answered && player->note.length && place->note_bytes < MAX_GAME_NOTES) {
        place->note_bytes += player->note.length;
        ty_match_add_note(game->match, ty_first_seat(seats), ty_text_string(&player->note));
    }
    return true;
}

static bool play_step(table *game, ty_error *error) {
    const ty_state *state = ty_match_state(game->match);
    const ty_seats acting = ty_acting(game->contest->level, state);
    seated *const first = game->places, *const end = first + game->contest->count;
    /* The outside bots are asked first, and think while the built-in ones do. */
    ask_outsiders(game, state, acting);
    for (seated *place = first; place < end; place++)
        if (place->bot && (place->participant->seats & acting))
            for (ty_bot_ask(place->bot, state, place->participant->seats);
                 !ty_bot_work(place->bot);)
                ;
    if (!await_answers(game, error))
        return false;
    if (forfeiters(game))
        return true;
    ty_turn turn;
    turn.count = 0;
    for (seated *place = first; place < end; place++)
        if ((place->participant->seats & acting) &&
            !add_orders(game, place, place->participant->seats & acting, &turn))
            return true;
    ty_turn_shuffle(&turn, &game->ranking);
    return ty_match_play(game->match, &turn, NULL, error);
}

static bool play(table *game, ty_error *error) {
    const ty_contest *contest = game->contest;
    const int limit = ty_step_limit(contest->level);
    while (ty_match_result(game->match) == TY_PLAYING && !forfeiters(game)) {
        const int step = ty_match_state(game->match)->step;
        if (contest->last_step && step >= contest->last_step)
            break;
        if (ty_is_solo(contest->level->game) && step >= limit)
            ty_match_set_verdict(game->match, TY_LOST, "out of steps");
        else if (!play_step(game, error))
            return false;
    }
    return true;
}

static ty_result final_result(const table *game) {
    const int teams = forfeiters(game);
    if (!teams)
        return ty_match_result(game->match);
    if (ty_is_solo(game->contest->level->game))
        return TY_LOST;
    return teams == 1 ? ty_win_for(1) : teams == 2 ? ty_win_for(0) : TY_DRAW;
}

/* It names teams and not bots, so that a replay can be made anonymous. */
static void give_verdict(const table *game) {
    ty_text reason = {0};
    for (int i = 0; i < game->contest->count; i++) {
        const ty_participant *participant = &game->contest->participants[i];
        if (participant->conduct.forfeited)
            ty_text_printf(&reason, "%s%s forfeited: %s", reason.length ? "; " : "",
                           ty_level_team_name(game->contest->level, team_of(game, participant)),
                           ty_trouble_name(participant->conduct.trouble));
    }
    if (reason.length)
        ty_match_set_verdict(game->match, final_result(game), ty_text_string(&reason));
    ty_text_free(&reason);
}

static void close_handle(uv_handle_t *handle, void *unused) {
    (void)unused;
    uv_close(handle, NULL);
}

static void clear_table(table *game, bool played) {
    uv_walk(&game->loop, close_handle, NULL);
    while (uv_run(&game->loop, UV_RUN_DEFAULT))
        ;
    uv_loop_close(&game->loop);
    ty_text_free(&game->common.map);
    ty_text_free(&game->common.pieces);
    for (int i = 0; played && i < game->contest->count; i++)
        if (game->places[i].player)
            ty_timed_bot_dismiss(game->places[i].player, ty_match_state(game->match),
                                 final_result(game));
    for (int i = 0; i < game->contest->count; i++) {
        if (game->places[i].player)
            ty_timed_bot_finish(game->places[i].player);
        free(game->places[i].player);
        ty_bot_free(game->places[i].bot);
    }
}

static bool lay_table(table *game, ty_error *error) {
    const int status = uv_loop_init(&game->loop);
    if (status != 0)
        return ty_fail(error, "can't start an event loop: %s", uv_strerror(status));
    const int tick_ms = game->contest->limits.step_ms / TICKS_A_STEP;
    game->tick_ms = tick_ms < SHORTEST_TICK_MS  ? SHORTEST_TICK_MS
                    : tick_ms > LONGEST_TICK_MS ? LONGEST_TICK_MS
                                                : tick_ms;
    uv_timer_init(&game->loop, &game->timer);
    game->timer.data = game;
    uv_timer_start(&game->timer, on_tick, game->tick_ms, game->tick_ms);
    return true;
}

ty_match *ty_referee(ty_contest *contest, ty_error *error) {
    table game = {.contest = contest,
                  .match = ty_match_new(contest->level, contest->seed),
                  .ranking = ty_ranking_rng(contest->seed)};
    bool ok = (game.match || ty_out_of_memory(error)) && lay_table(&game, error);
    if (ok) {
        ok = seat_everyone(&game, error) && await_start(&game, error) && play(&game, error);
        clear_table(&game, ok);
    }
    if (!ok) {
        ty_match_free(game.match);
        return NULL;
    }
    give_verdict(&game);
    return game.match;
}
