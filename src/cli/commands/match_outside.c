
#include <stdlib.h>

#include "cli/commands/bot_options.h"
#include "cli/commands/match.h"

#ifdef TY_HAVE_RUNNER

typedef struct ty_outsiders {
    ty_bot_options options;
    ty_contender teams[2], seated[TY_MAX_SEATS];
} ty_outsiders;

bool ty_outsiders_check(const ty_arguments *arguments, ty_error *error) {
    return ty_limits_read(&(ty_limits){0}, arguments, error);
}

bool ty_outsiders_open(ty_series *series, const ty_arguments *arguments, ty_error *error) {
    const ty_game *game = series->level->game;
    ty_outsiders *all = series->outsiders = calloc(1, sizeof *all);
    if (!all)
        return ty_out_of_memory(error);
    bool ok = ty_bot_options_read(&all->options, arguments, TY_FRIENDLY, error);
    for (int i = 0; ok && i < (ty_is_solo(game) ? 1 : 2); i++)
        ok = ty_cli_contender(&all->teams[i], game, series->bots[i], &all->options, error);
    for (int seat = 0; ok && seat < series->level->seat_count; seat++)
        if (series->seated[seat])
            ok = ty_cli_contender(&all->seated[seat], game, series->seated[seat], &all->options,
                                  error);
    return ok;
}

void ty_outsiders_close(ty_series *series) {
    ty_outsiders *all = series->outsiders;
    if (!all)
        return;
    for (int i = 0; i < 2; i++)
        ty_program_free(&all->teams[i].program);
    for (int seat = 0; seat < TY_MAX_SEATS; seat++)
        ty_program_free(&all->seated[seat].program);
    ty_bot_options_free(&all->options);
    free(all);
}

/* Takes the seats that --seat gave away off their teams, and drops a team's bot that has none. */
static void split_seats(const ty_series *series, ty_contest *contest) {
    const ty_contest whole = *contest;
    ty_seats given = 0;
    for (int seat = 0; seat < series->level->seat_count; seat++)
        given |= series->seated[seat] ? ty_seat_bit(seat) : 0;
    contest->count = 0;
    for (int team = 0; team < whole.count; team++)
        if (whole.participants[team].seats & ~given)
            contest->participants[contest->count++] = (ty_participant){
                whole.participants[team].contender, whole.participants[team].seats & ~given};
    for (int seat = 0; seat < series->level->seat_count; seat++)
        if (series->seated[seat])
            contest->participants[contest->count++] =
                (ty_participant){&series->outsiders->seated[seat], ty_seat_bit(seat)};
}

static void tell_faults(const ty_participant *participant) {
    const ty_conduct *conduct = &participant->conduct;
    ty_text text = {0};
    ty_text_add_printable(&text, participant->contender->name);
    ty_text_printf(&text,
                   conduct->forfeited ? " forfeited, with %d fault%s:\n" : " had %d fault%s:\n",
                   conduct->faults, conduct->faults == 1 ? "" : "s");
    ty_cli_quote("  ", ty_span_of_text(&conduct->fault_lines), &text);
    ty_cli_tell(&text);
}

ty_match *ty_outsiders_play(ty_series *series, uint64_t seed, int first_team, ty_error *error) {
    const ty_outsiders *all = series->outsiders;
    ty_contest contest = ty_contest_of(series->level, seed, all->options.limits,
                                       &all->teams[first_team], &all->teams[!first_team]);
    contest.listener = all->options.shows_log ? ty_cli_show_log : NULL;
    split_seats(series, &contest);
    ty_match *match = ty_referee(&contest, error);
    for (const ty_participant *participant = contest.participants;
         match && participant < contest.participants + contest.count; participant++) {
        const int team = series->level->seats[ty_first_seat(participant->seats)].team;
        series->faults[team != first_team] += participant->conduct.faults;
        if (participant->conduct.faults)
            tell_faults(participant);
    }
    ty_contest_free(&contest);
    return match;
}

#else

bool ty_outsiders_check(const ty_arguments *arguments, ty_error *error) {
    (void)arguments, (void)error;
    return true;
}

bool ty_outsiders_open(ty_series *series, const ty_arguments *arguments, ty_error *error) {
    (void)arguments;
    ty_error unknown = {0};
    for (int i = 0; i < 2; i++)
        ty_strategy_find(series->level->game, series->bots[i], &unknown);
    return ty_reject(error, 0,
                     "%s%soutside bots and --seat need a build with libuv, SQLite and zlib",
                     unknown.message, unknown.message[0] ? "; " : "");
}

ty_match *ty_outsiders_play(ty_series *series, uint64_t seed, int first_team, ty_error *error) {
    (void)seed, (void)first_team;
    ty_outsiders_open(series, NULL, error);
    return NULL;
}

void ty_outsiders_close(ty_series *series) { (void)series; }

#endif
