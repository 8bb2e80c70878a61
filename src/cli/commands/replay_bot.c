/* tileyard replay --bot: asks a bot about a recorded game, and finds where it now differs. */
#include <stdio.h>

#include "cli/commands/bot_options.h"
#include "cli/commands/replay.h"

#ifdef TY_HAVE_RUNNER
#include "runner/feed.h"
#include "system/files.h"

typedef struct comparison {
    ty_match *match;
    int same;           /* the answers that agreed */
    ty_text difference; /* the first that didn't, in words */
} comparison;

static bool is_outside_bot(const ty_game *game, const char *player) {
    return strcmp(player, "human") != 0 && !ty_strategy_find(game, player, NULL);
}

/* The seats that the bot had under this name, else those of the first outside bot, else the first
 * team's. */
static ty_seats likely_seats(const ty_match *match, const char *bot) {
    const ty_level *level = ty_match_level(match);
    int named = -1, outside = -1;
    for (int seat = level->seat_count - 1; seat >= 0; seat--) {
        const char *player = ty_match_player(match, seat);
        if (strcmp(player, bot) == 0 || (ty_path_exists(player) && ty_same_file(player, bot)))
            named = seat;
        if (is_outside_bot(level->game, player))
            outside = seat;
    }
    const int first = named >= 0 ? named : outside;
    if (first < 0)
        return ty_level_team_seats(level, 0);
    ty_seats seats = 0;
    for (int seat = 0; seat < level->seat_count; seat++)
        if (strcmp(ty_match_player(match, seat), ty_match_player(match, first)) == 0)
            seats |= ty_seat_bit(seat);
    return seats & ty_level_team_seats(level, level->seats[first].team);
}

/* A seat that a turn leaves out waits. */
static ty_action action_in(const ty_turn *turn, int seat) {
    for (int i = 0; i < turn->count; i++)
        if (turn->orders[i].seat == seat)
            return turn->orders[i].action;
    return (ty_action){{0}};
}

static bool compare_orders(void *context, int step, const ty_turn *orders) {
    comparison *found = context;
    const ty_level *level = ty_match_level(found->match);
    ty_text *out = &found->difference;
    ty_turn recorded;
    ty_match_turn(found->match, step, &recorded);
    for (const ty_order *order = orders->orders; order < orders->orders + orders->count; order++) {
        const ty_action played = action_in(&recorded, order->seat);
        if (memcmp(played.slots, order->action.slots, level->game->slot_count * sizeof(ty_move)) ==
            0)
            continue;
        if (out->length == 0)
            ty_text_printf(out, "The first answer that differs is at step %d:\n", step);
        ty_text_printf(out, "  %s played \"", level->seats[order->seat].name);
        ty_action_format(level, played, out);
        ty_text_add(out, "\", and the bot now answers \"");
        ty_action_format(level, order->action, out);
        ty_text_add(out, "\"\n");
    }
    found->same += out->length == 0;
    return out->length == 0;
}

static void announce(const ty_level *level, ty_seats seats) {
    fputs("Feeding the game to the bot as", stderr);
    for (int seat = 0; seat < level->seat_count; seat++)
        if (ty_has_seat(seats, seat))
            fprintf(stderr, " %s", level->seats[seat].name);
    fputs(ty_is_solo(level->game) ? ".\n" : " (--team chooses).\n", stderr);
}

/* Returns the exit code. */
static int conclude(const comparison *found, const ty_conduct *conduct, ty_text *out) {
    if (conduct->faults > 0)
        ty_text_add(out, conduct->forfeited ? "The bot forfeits:\n" : "The bot has faults:\n");
    ty_cli_quote("  ", ty_span_of_text(&conduct->fault_lines), out);
    const bool agrees = found->difference.length == 0 && !conduct->forfeited;
    if (agrees)
        ty_text_printf(out, "All %d of its answers are the same as in the replay.\n", found->same);
    ty_text_add(out, ty_text_string(&found->difference));
    return agrees ? TY_OK : TY_FAILED;
}

bool ty_replay_feed(const ty_arguments *arguments, ty_match *match, ty_seats seats,
                    ty_cli_result *result, ty_error *error) {
    const ty_level *level = ty_match_level(match);
    const char *name = ty_flag_value(arguments, "--bot");

    ty_bot_options options;
    ty_contender bot = {0};
    comparison found = {match};
    ty_feeding feeding = {.recorded = match,
                          .participant = {&bot, seats ? seats : likely_seats(match, name)},
                          .limits = ty_usual_limits(),
                          .listener = ty_cli_show_log,
                          .answered = compare_orders,
                          .context = &found};
    feeding.limits.debug = true;
    bool ok = ty_bot_options_read(&options, arguments, TY_FRIENDLY, error) &&
              ty_cli_contender(&bot, level->game, name, &options, error);
    if (ok)
        announce(level, feeding.participant.seats);
    ok = ok && ty_feed(&feeding, error);
    result->code = conclude(&found, &feeding.participant.conduct, &result->out);
    ty_conduct_free(&feeding.participant.conduct);
    ty_text_free(&found.difference);
    ty_program_free(&bot.program);
    ty_bot_options_free(&options);
    return ok;
}

#else

bool ty_replay_feed(const ty_arguments *arguments, ty_match *match, ty_seats seats,
                    ty_cli_result *result, ty_error *error) {
    (void)arguments, (void)match, (void)seats, (void)result;

    return ty_reject(error, 0, "--bot needs a build with libuv");
}

#endif
