/* What a game leaves behind: its save, its replay, and what it adds to the user's progress. */
#include <stdio.h>

#include "app/play/saved_game.h"
#include "app/screens/play/session.h"
#include "app/store/progress.h"
#include "app/store/replays.h"

enum { STARS_WITH_HINTS = 2, STARS_WHEN_SHOWN = 1 };

bool ty_session_is_kept(const ty_session *play) { return play->plan.mode <= TY_PLAY_ENDLESS; }

bool ty_session_is_won(const ty_session *play) {
    const ty_result result = ty_match_result(play->match);
    for (int seat = 0; seat < play->level->seat_count && result != TY_DRAW; seat++)
        if (ty_has_seat(play->people, seat) &&
            ty_result_points(result, play->level->seats[seat].team))
            return true;
    return false;
}

int ty_session_side(const ty_session *play) {
    const bool first = play->people & ty_level_team_seats(play->level, 0);
    const bool second = play->people & ty_level_team_seats(play->level, 1);
    return first == second ? -1 : second;
}

ty_series_score ty_session_series(const ty_session *play) {
    const ty_plan *plan = &play->plan;
    ty_series_score series = {plan->first_to, {plan->wins[0], plan->wins[1]}};
    if (!play->tick_ms || !play->people || plan->mode > TY_PLAY_CAMPAIGN)
        series.first_to = 1;
    else if (series.first_to == 0)
        series.first_to = TY_USUAL_SERIES;
    for (int team = 0; team < 2; team++)
        series.wins[team] += ty_match_result(play->match) == ty_win_for(team);
    return series;
}

bool ty_session_series_goes_on(const ty_session *play) {
    const ty_series_score series = ty_session_series(play);
    return series.first_to > 1 && !ty_series_is_over(series) && !ty_match_verdict(play->match);
}

bool ty_session_run_goes_on(const ty_session *play) {
    return play->plan.mode == TY_PLAY_ENDLESS && ty_session_is_won(play);
}

static int level_index(const ty_session *play) {
    return ty_library_find(play->screen.app, play->plan.game, play->plan.level_name);
}

static bool has_campaign_seats(const ty_session *play) {
    const char *bot = ty_campaign_bot(play->plan.game, level_index(play));
    for (int seat = 0; seat < play->level->seat_count; seat++)
        if (!ty_has_seat(play->people, seat) && strcmp(play->plan.players[seat], bot) != 0)
            return false;
    return ty_session_side(play) >= 0;
}

bool ty_session_is_scored(const ty_session *play) {
    const ty_plan *plan = &play->plan;
    const bool is_shortened = plan->first_to > 0 && plan->first_to < TY_USUAL_SERIES;
    return ty_session_is_kept(play) && !ty_match_verdict(play->match) && plan->level_name[0] &&
           !plan->overrides[0] && !plan->is_challenge && !is_shortened &&
           has_campaign_seats(play) &&
           !ty_level_is_locked(play->screen.app, plan->game, level_index(play));
}

static void describe_standing(const ty_session *play, ty_text *out) {
    const ty_series_score series = ty_session_series(play);
    const int side = ty_max(0, ty_session_side(play));
    if (play->plan.mode == TY_PLAY_ENDLESS)
        ty_text_printf(out, "Endless, round %d", play->plan.round + ty_session_run_goes_on(play));
    else if (series.first_to > 1)
        ty_text_printf(out, "%s, %d–%d", play->level->name, series.wins[side],
                       series.wins[1 - side]);
}

void ty_session_save(ty_session *play) {
    if (!ty_session_is_kept(play) || !play->people)
        return;
    ty_text standing = {0}, text = {0};
    describe_standing(play, &standing);
    ty_saved_game_write(play->screen.app, &play->plan, play->match, ty_text_string(&standing),
                        &text);
    if (!text.failed)
        ty_save_write(&play->save, play->plan.game, TY_SAVED_GAME_ENDING, ty_span_of_text(&text));
    play->may_append =
        !text.failed && ty_match_state(play->match)->step == ty_match_length(play->match);
    ty_text_free(&standing);
    ty_text_free(&text);
}

void ty_session_save_step(ty_session *play) {
    ty_text line = {0};
    ty_replay_write_step(play->match, &line);
    if (play->may_append && !play->save.is_behind && !line.failed)
        ty_save_append(&play->save, ty_span_of_text(&line));
    else
        ty_session_save(play);
    ty_text_free(&line);
}

/* The save stays for as long as a series or a run has more to come. */
static void keep_replay(ty_session *play) {
    const ty_solver *solver = play->plan.game->solver;
    char score[TY_NAME_SIZE];
    if (solver)
        snprintf(score, sizeof score, "%d %s", play->spent, solver->unit);
    else
        ty_span_copy(ty_span_of(ty_match_verdict(play->match) ? "forfeited"
                                                              : ty_display_summary(play->display)),
                     score, sizeof score);
    const bool goes_on = ty_session_series_goes_on(play) || ty_session_run_goes_on(play);
    ty_replay_keep(play->screen.app, play->match, score, goes_on ? NULL : &play->save.file);
}

static int with_aid_counted(const ty_plan *plan, int stars) {
    return ty_min(stars, plan->shown   ? STARS_WHEN_SHOWN
                         : plan->hints ? STARS_WITH_HINTS
                                       : TY_MOST_STARS);
}

static void record_score(ty_session *play) {
    ty_app *app = play->screen.app;
    const ty_plan *plan = &play->plan;
    if (!ty_session_is_scored(play))
        return;
    ty_score score = {plan->game, .level_date = ty_level_date(app, plan->game, plan->level_name),
                      .won = true, .stars = play->stars};
    memcpy(score.level, plan->level_name, sizeof score.level);
    const bool varies = plan->game->solver && ty_start_varies(play->level);
    if (ty_plan_is_unaided(plan) && (!varies || play->par.known)) {
        score.best = play->spent;
        score.par = varies ? play->par.cost : 0;
    }
    play->is_new_best |= ty_score_record(app, &score);
}

static void record_win(ty_session *play) {
    ty_app *app = play->screen.app;
    const ty_plan *plan = &play->plan;
    ty_game_progress *progress = ty_progress_of(app, plan->game);
    /* A solo game's stars are measured against par, which may still be being worked out. */
    play->stars = plan->game->solver           ? 1
                  : ty_session_is_scored(play) ? with_aid_counted(plan, TY_MOST_STARS)
                                               : 0;
    record_score(play);
    if (plan->mode == TY_PLAY_CAMPAIGN && ty_session_is_scored(play))
        ty_campaign_move_on(app, plan->game, level_index(play));
    if (plan->mode == TY_PLAY_ENDLESS && ty_plan_is_unaided(plan) && !plan->unranked) {
        progress->endless_best = ty_max(progress->endless_best, plan->round);
        ty_progress_changed(app);
    }
}

void ty_session_record_end(ty_session *play) {
    const ty_solver *solver = play->plan.game->solver;
    const bool won = ty_session_is_won(play);
    play->spent = solver ? solver->spent(play->level, ty_match_state(play->match)) : 0;
    play->stars = 0;
    play->rated = play->is_new_best = false;
    play->plan.unranked |= play->plan.mode == TY_PLAY_ENDLESS && !won;
    if (!ty_session_is_kept(play) || ty_match_state(play->match)->step == 0)
        return;
    ty_session_save(play);
    keep_replay(play);
    if (won && !ty_match_verdict(play->match) && !ty_session_series_goes_on(play))
        record_win(play);
}

void ty_session_rate(ty_session *play) {
    play->rated = true;
    if (!play->par.known)
        return;
    play->stars = with_aid_counted(&play->plan, ty_stars_for(play->spent, play->par.cost));
    record_score(play);
}
