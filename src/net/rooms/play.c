/* A room's game: its clock, its orders and its bots. */
#include <math.h>

#include "net/rooms/room.h"
#include "tileyard/view.h"

enum { COUNTDOWN_TICKS = 10, LONGEST_COUNTDOWN_MS = 3000, LONGEST_STAGGER_MS = 500 };
enum { SEED_BITS = 53 };

static uint64_t random_bits(const ty_room *room) {
    return room->rooms->platform.random(room->rooms->platform.context);
}

/* A game that nobody sees waits for them. */
static bool is_running(const ty_room *room) {
    return room->present > 0 && ty_room_phase_of(room) == TY_ROOM_PLAYING;
}

static ty_seats acting_seats(const ty_room *room) {
    return ty_acting(room->setup.level, ty_match_state(room->match));
}

static ty_seats seats_in(const ty_turn *turn) {
    ty_seats seats = 0;
    for (int i = 0; i < turn->count; i++)
        seats |= ty_seat_bit(turn->orders[i].seat);
    return seats;
}

static void dismiss_bots(ty_room *room) {
    for (int i = 0; i < TY_MAX_SERVER_BOTS; i++) {
        ty_bot_free(room->bots[i].bot);
        room->bots[i] = (ty_server_bot){0};
    }
    room->thinking = false;
}

void ty_play_stop(ty_room *room) {
    dismiss_bots(room);
    ty_match_free(room->match);
    room->match = NULL;
    room->orders.count = 0;
    ty_text_free(&room->step_message);
}

void ty_play_name_players(ty_room *room) {
    if (ty_room_phase_of(room) != TY_ROOM_PLAYING)
        return;
    const ty_level *level = room->setup.level;
    for (int seat = 0; seat < level->seat_count; seat++) {
        const ty_room_seat *place = &room->seats[seat];
        const char *bot = ty_strategy_at(level->game, place->strategy)->name;
        ty_match_set_player(room->match, seat, place->member ? place->member->name : bot);
    }
}

static void start_turn_clock(ty_room *room) {
    const int seconds = room->setup.turn_seconds;
    room->clock_ms = seconds ? room->rooms->now_ms + 1000.0 * seconds : TY_NEVER;
}

/* Games that start together, as they do after a restart, would tick together for ever and keep
 * each other waiting. Steps of the golden ratio spread any number of them evenly over a tick. */
static double stagger_ms(ty_room *room) {
    ty_rooms *rooms = room->rooms;
    const int span_ms = ty_min(room->tick_ms, LONGEST_STAGGER_MS);
    rooms->crowd = rooms->now_ms - rooms->last_start_ms < span_ms ? rooms->crowd + 1 : 0;
    rooms->last_start_ms = rooms->now_ms;
    return fmod(rooms->crowd * 0.6180339887, 1) * span_ms;
}

void ty_play_resume(ty_room *room) {
    if (ty_room_phase_of(room) != TY_ROOM_PLAYING)
        return;
    room->stepped_ms = room->rooms->now_ms;
    const int countdown_ms = ty_min(COUNTDOWN_TICKS * room->tick_ms, LONGEST_COUNTDOWN_MS);
    if (room->tick_ms)
        room->clock_ms = room->stepped_ms + ty_max(countdown_ms, room->tick_ms) + stagger_ms(room);
    else
        start_turn_clock(room);
}

static void keep_replay(ty_room *room) {
    ty_text_free(&room->last_replay);
    ty_replay_write(room->match, &room->last_replay);
    room->last_finished = room->last_replay.failed ? 0 : room->match_number;
}

static void score_game(ty_room *room) {
    for (int team = 0; team < 2; team++)
        room->wins[team] += ty_match_result(room->match) == ty_win_for(team);
}

void ty_play_adopt(ty_room *room, ty_match *match) {
    ty_play_stop(room);
    room->match = match;
    room->ranking = ty_rng_seeded(random_bits(room));
    ty_play_name_players(room);
    ty_room_describe_step(room, NULL);
    if (ty_room_phase_of(room) == TY_ROOM_OVER)
        keep_replay(room);
}

bool ty_play_start(ty_room *room, ty_error *error) {
    const uint64_t seed = random_bits(room) >> (64 - SEED_BITS);
    ty_match *match = ty_match_new(room->setup.level, seed);
    if (!match)
        return ty_out_of_memory(error);
    if (room->setup.first_to && ty_max(room->wins[0], room->wins[1]) >= room->setup.first_to)
        room->wins[0] = room->wins[1] = 0;
    room->match_number = room->match_number % INT32_MAX + 1;
    ty_play_adopt(room, match);
    ty_play_resume(room);
    ty_journal_rewrite(room);
    ty_room_announce(room, TY_NEWS_ROOM | TY_NEWS_STEP);
    return true;
}

/* The bots' seeds owe nothing to the game's, so their play can't give it away. */
static void ask(ty_room *room, ty_server_bot *player, int strategy, ty_seats seats) {
    const ty_level *level = room->setup.level;
    if (seats && !player->bot)
        player->bot = ty_bot_new(level, ty_strategy_at(level->game, strategy), random_bits(room));
    player->seats = seats;
    player->done = !seats || !player->bot;
    if (!player->done)
        ty_bot_ask(player->bot, ty_match_state(room->match), seats);
}

void ty_play_ask_bots(ty_room *room) {
    if (!is_running(room)) {
        dismiss_bots(room);
        return;
    }
    const ty_level *level = room->setup.level;
    const ty_seats wanted = acting_seats(room) & room->bot_seats;
    ty_seats seats[TY_MAX_SERVER_BOTS] = {0};
    for (int seat = 0; seat < level->seat_count; seat++)
        if (ty_has_seat(wanted, seat))
            seats[level->seats[seat].team * TY_MAX_STRATEGIES + room->seats[seat].strategy] |=
                ty_seat_bit(seat);

    room->thinking = false;
    for (int i = 0; i < TY_MAX_SERVER_BOTS; i++) {
        ty_server_bot *player = &room->bots[i];
        if (player->seats != seats[i])
            ask(room, player, i % TY_MAX_STRATEGIES, seats[i]);
        room->thinking = room->thinking || (player->seats && !player->done);
    }
}

void ty_play_think(ty_room *room) {
    /* Each has its slice in turn, so that a slow bot doesn't silence the other team. */
    for (int tried = 0; tried < TY_MAX_SERVER_BOTS; tried++) {
        room->last_bot = (room->last_bot + 1) % TY_MAX_SERVER_BOTS;
        ty_server_bot *player = &room->bots[room->last_bot];
        if (player->seats && !player->done) {
            player->done = ty_bot_work(player->bot);
            return;
        }
    }
}

const char *ty_play_order(ty_room *room, int seat, bool adds, ty_action *action) {
    const ty_level *level = room->setup.level;
    ty_turn *orders = &room->orders;
    const char *refusal = ty_refusal(level, ty_match_state(room->match), seat, *action);
    if (refusal)
        return refusal;
    if (!level->game->simultaneous && orders->count > 0)
        return "this step already has its order";

    int place = 0;
    while (place < orders->count && orders->orders[place].seat != seat)
        place++;
    if (place < orders->count) {
        const ty_action earlier = orders->orders[place].action;
        if (adds)
            *action = ty_order_added(earlier, *action);
        if (memcmp(action, &earlier, sizeof earlier) == 0)
            return NULL;
        /* A changed order goes to the back, or anyone could hold a place with a dummy. */
        orders->count--;
        memmove(&orders->orders[place], &orders->orders[place + 1],
                (size_t)(orders->count - place) * sizeof *orders->orders);
    }
    ty_turn_add(orders, seat, *action);
    return NULL;
}

double ty_play_due_ms(const ty_room *room) {
    if (!is_running(room))
        return TY_NEVER;
    if (room->tick_ms)
        return room->clock_ms;
    const ty_seats missing = acting_seats(room) & ~seats_in(&room->orders);
    if (!missing)
        return room->stepped_ms;
    if (missing & ~room->bot_seats)
        return room->clock_ms;
    return room->thinking ? TY_NEVER : room->stepped_ms + room->setup.bot_pause_ms;
}

/* Bots have no reaction time, so they rank behind the members, in a random order. */
static void add_bots_orders(ty_room *room, ty_turn *turn) {
    ty_turn answers = {0};
    const ty_seats ordered = seats_in(turn);
    for (int i = 0; i < TY_MAX_SERVER_BOTS; i++) {
        const ty_server_bot *player = &room->bots[i];
        for (int seat = 0; player->bot && player->done && seat < TY_MAX_SEATS; seat++)
            if (ty_has_seat(player->seats & ~ordered, seat))
                ty_turn_add(&answers, seat, ty_bot_answer(player->bot, seat));
    }
    ty_turn_shuffle(&answers, &room->ranking);
    for (int i = 0; i < answers.count; i++)
        ty_turn_add(turn, answers.orders[i].seat, answers.orders[i].action);
}

/* Done here and not by the client, so that help costs no message and no place in the ranking. */
static void assist_members(const ty_room *room, ty_turn *turn) {
    const ty_frame frame = {.level = room->setup.level, .state = ty_match_state(room->match)};
    const ty_view *view = ty_view_of(frame.level->game);
    for (int i = 0; view->assist && i < turn->count; i++) {
        ty_order *order = &turn->orders[i];
        const ty_member *member = room->seats[order->seat].member;
        if (member && member->peer && member->assisted)
            order->action = view->assist(&frame, order->seat, order->action);
    }
}

static void gather_turn(ty_room *room, ty_turn *turn) {
    const ty_level *level = room->setup.level;
    const ty_state *state = ty_match_state(room->match);
    *turn = room->orders;
    add_bots_orders(room, turn);
    const ty_seats silent = acting_seats(room) & ~seats_in(turn);
    for (int seat = 0; seat < level->seat_count; seat++)
        if (ty_has_seat(silent, seat))
            ty_turn_add(turn, seat, ty_idle_action(level, state, seat));
    if (!level->game->simultaneous)
        turn->count = ty_min(turn->count, 1);
    assist_members(room, turn);
}

static void advance_clock(ty_room *room, ty_seats acted) {
    const double now_ms = room->rooms->now_ms;
    room->stepped_ms = room->active_ms = now_ms;
    if (room->tick_ms) {
        /* After a stall, drop the beats that nobody could play to, but keep the stagger. */
        const double missed = floor((now_ms - room->clock_ms) / room->tick_ms + 0.5);
        room->clock_ms += (missed + 1) * room->tick_ms;
    } else if (room->setup.level->game->simultaneous || acting_seats(room) != acted) {
        start_turn_clock(room);
    }
}

void ty_play_step(ty_room *room) {
    ty_events *events = &room->rooms->events;
    const ty_seats acted = acting_seats(room);
    ty_turn turn;
    ty_error error = {0};
    gather_turn(room, &turn);
    room->orders.count = 0;
    for (int i = 0; i < TY_MAX_SERVER_BOTS; i++)
        room->bots[i].seats = 0;

    events->count = 0;
    if (!ty_match_play(room->match, &turn, events, &error))
        ty_match_set_verdict(room->match, TY_DRAW, error.message);
    else if (is_running(room) && ty_match_length(room->match) >= TY_MAX_ROOM_STEPS)
        ty_match_set_verdict(room->match, TY_DRAW,
                             "the game reached the most steps that a room allows");

    /* The last rewrite stores the verdict, and the names of those who finished the game. */
    if (is_running(room)) {
        ty_journal_step(room);
    } else {
        score_game(room);
        keep_replay(room);
        ty_journal_rewrite(room);
    }
    advance_clock(room, acted);
    ty_room_describe_step(room, events);
    ty_room_announce(room, is_running(room) ? TY_NEWS_STEP : TY_NEWS_STEP | TY_NEWS_ROOM);
}
