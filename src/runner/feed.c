#include "runner/feed.h"

#include "runner/players.h"

static bool feed_steps(ty_feeding *feeding, const ty_participant *participant, ty_players *players,
                       ty_error *error) {
    ty_match *match = feeding->recorded;
    bool goes_on = true;
    int step = 0;
    while (goes_on && step < ty_match_length(match) && !participant->conduct.forfeited) {
        ty_match_seek(match, step, NULL);
        const ty_state *state = ty_match_state(match);
        if (participant->seats & ty_acting(ty_match_level(match), state)) {
            ty_turn orders;
            if (!ty_players_ask(players, state, error))
                return false;
            if (participant->conduct.forfeited || !ty_players_orders(players, state, &orders))
                continue;
            goes_on = feeding->answered(feeding->context, step, &orders);
        }
        step++;
    }
    const bool is_over = goes_on && !participant->conduct.forfeited;
    if (is_over)
        ty_match_seek(match, step, NULL);
    /* A game that was forfeited ends on the question that went wrong. */
    if (is_over && ty_match_verdict(match) &&
        !ty_players_ask(players, ty_match_state(match), error))
        return false;
    return ty_players_dismiss(players, ty_match_state(match),
                              is_over ? ty_match_result(match) : TY_PLAYING, error);
}

bool ty_feed(ty_feeding *feeding, ty_error *error) {
    ty_contest contest = {.level = ty_match_level(feeding->recorded),
                          .seed = ty_match_seed(feeding->recorded),
                          .limits = feeding->limits,
                          .count = 1,
                          .participants = {feeding->participant},
                          .listener = feeding->listener};
    ty_players *players = ty_players_start(&contest, error);
    const bool ok = players && feed_steps(feeding, &contest.participants[0], players, error);
    ty_players_free(players);
    feeding->participant = contest.participants[0];
    return ok;
}
