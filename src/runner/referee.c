#include "runner/referee.h"

#include "runner/players.h"
#include "tileyard/solve.h"

/* A contest while it is being played. */
typedef struct refereeing {
    ty_contest *contest;
    ty_match *match;
    ty_players *players;
    ty_rng ranking;
    size_t note_bytes[TY_MAX_SEATS]; /* by participant */
} refereeing;

enum { MAX_GAME_NOTES = 2 << 20 };

int ty_match_cost(const ty_match *match) {
    const ty_level *level = ty_match_level(match);
    const ty_solver *solver = level->game->solver;
    return solver ? solver->spent(level, ty_match_state(match)) : ty_match_state(match)->step;
}

static int team_of(const refereeing *game, const ty_participant *participant) {
    return game->contest->level->seats[ty_first_seat(participant->seats)].team;
}

/* Which teams have forfeited, a bit for each. */
static int forfeiters(const refereeing *game) {
    int teams = 0;
    for (int i = 0; i < game->contest->count; i++)
        if (game->contest->participants[i].conduct.forfeited)
            teams |= 1 << team_of(game, &game->contest->participants[i]);
    return teams;
}

static void keep_note(refereeing *game, int index, ty_seats seats) {
    const ty_text *note = ty_players_note(game->players, index);
    if (note && game->note_bytes[index] < MAX_GAME_NOTES) {
        game->note_bytes[index] += note->length;
        ty_match_add_note(game->match, ty_first_seat(seats), ty_text_string(note));
    }
}

static bool play_step(refereeing *game, ty_error *error) {
    const ty_state *state = ty_match_state(game->match);
    const ty_seats acting = ty_acting(game->contest->level, state);
    if (!ty_players_ask(game->players, state, error))
        return false;
    ty_turn turn;
    /* Without orders, a solo bot is asked again. */
    if (forfeiters(game) || !ty_players_orders(game->players, state, &turn))
        return true;
    for (int i = 0; i < game->contest->count; i++)
        if (game->contest->participants[i].seats & acting)
            keep_note(game, i, game->contest->participants[i].seats & acting);
    ty_turn_shuffle(&turn, &game->ranking);
    return ty_match_play(game->match, &turn, NULL, error);
}

static bool play(refereeing *game, ty_error *error) {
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

static ty_result final_result(const refereeing *game) {
    const int teams = forfeiters(game);
    if (!teams)
        return ty_match_result(game->match);
    if (ty_is_solo(game->contest->level->game))
        return TY_LOST;
    return teams == 1 ? ty_win_for(1) : teams == 2 ? ty_win_for(0) : TY_DRAW;
}

/* It names teams and not bots, so that a replay can be made anonymous. */
static void give_verdict(const refereeing *game) {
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

static void name_players(const refereeing *game) {
    const ty_contest *contest = game->contest;
    for (int i = 0; i < contest->count; i++)
        for (int seat = 0; seat < contest->level->seat_count; seat++)
            if (ty_has_seat(contest->participants[i].seats, seat))
                ty_match_set_player(game->match, seat, contest->participants[i].contender->name);
}

ty_match *ty_referee(ty_contest *contest, ty_error *error) {
    refereeing game = {.contest = contest,
                       .match = ty_match_new(contest->level, contest->seed),
                       .ranking = ty_ranking_rng(contest->seed)};
    const bool ok =
        (game.match || ty_out_of_memory(error)) &&
        (game.players = ty_players_start(contest, error)) && play(&game, error) &&
        ty_players_dismiss(game.players, ty_match_state(game.match), final_result(&game), error);
    ty_players_free(game.players);
    if (!ok) {
        ty_match_free(game.match);
        return NULL;
    }
    name_players(&game);
    give_verdict(&game);
    return game.match;
}
