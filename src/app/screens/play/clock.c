/* What moves a game on by itself: ticks, bots, "show me", and the thinking behind advice. */

#include "app/pace.h"
#include "app/screens/play/lesson.h"

enum { COUNT_MS = 700, COUNT_FROM = 3, RESULT_DELAY_MS = 1100, LESSON_BREAK_MS = 1500 };
/* Unasked, the solver waits for a lull in the typing, and gives up on a very hard position. */
enum { LULL_MS = 200, MOST_UNASKED_SLICES = 1500 };

/* Whether the time has come; if not, it books a wake-up for then. */
static bool is_due(const ty_session *play, double after_ms) {
    const bool due = ty_app_now(play->screen.app) >= play->stepped_ms + after_ms;
    if (!due)
        ty_app_wake_at(play->screen.app, play->stepped_ms + after_ms);
    return due;
}

/* A turn whose orders are kept in the order of their arrival. */
typedef struct queue {
    ty_turn turn;
    double times[TY_MAX_SEATS];
} queue;

static void join(queue *orders, ty_order order, double arrived_ms) {
    int place = orders->turn.count++;
    for (; place > 0 && orders->times[place - 1] > arrived_ms; place--) {
        orders->turn.orders[place] = orders->turn.orders[place - 1];
        orders->times[place] = orders->times[place - 1];
    }
    orders->turn.orders[place] = order;
    orders->times[place] = arrived_ms;
}

static void gather_bots(ty_session *play, queue *orders, double pace_ms) {
    enum { MOMENTS = 1000 };
    for (int i = 0; i < play->agents.count; i++) {
        const ty_agent *agent = &play->agents.items[i];
        for (int j = 0; agent->state == TY_AGENT_ANSWERED && j < agent->orders.count; j++) {
            /* A built-in bot answers at once and would win every race, so it gets a reaction time.
             */
            const double reaction = pace_ms * ty_rng_below(&play->ranking, MOMENTS) / MOMENTS;
            join(orders, agent->orders.orders[j],
                 agent->built_in ? play->stepped_ms + reaction : agent->answered_ms);
        }
    }
}

static void play_tick(ty_session *play, double pace_ms) {
    const double now = ty_app_now(play->screen.app), due = play->stepped_ms + pace_ms;
    const ty_seats acting = ty_acting(play->level, ty_match_state(play->match));
    queue orders = {0};
    gather_bots(play, &orders, pace_ms);
    for (int seat = 0; seat < play->level->seat_count; seat++) {
        if (ty_has_seat(acting & play->people, seat))
            join(&orders, (ty_order){seat, ty_display_order(play->display, seat)},
                 play->arrived_ms[seat] > 0 ? play->arrived_ms[seat] : now);
        else if (ty_has_seat(acting, seat) && play->plan.mode == TY_PLAY_TUTORIAL)
            join(&orders, (ty_order){seat, ty_lesson_action(play, seat)}, now);
    }
    ty_session_step(play, &orders.turn);
    /* Keep the beat, but after a stall don't rush to catch up. */
    if (!play->finished && now - due < pace_ms)
        play->stepped_ms = due;
}

static bool count_down(ty_session *play) {
    int count = COUNT_FROM;
    while (count > 0 && is_due(play, (COUNT_FROM - count + 1) * COUNT_MS))
        count--;
    if (count != play->count_shown) {
        play->count_shown = count;
        ty_app_sound(play->screen.app, count > 0 ? TY_SOUND_FOCUS : TY_SOUND_CHIME);
        ty_app_redraw(play->screen.app);
    }
    play->counting_down = count > 0;
    if (count == 0)
        play->stepped_ms = ty_app_now(play->screen.app);
    return count == 0;
}

static bool built_in_bots_think(const ty_agents *agents) {
    for (int i = 0; i < agents->count; i++)
        if (agents->items[i].built_in && agents->items[i].state == TY_AGENT_THINKING)
            return true;
    return false;
}

static void run_live(ty_session *play) {
    if (play->counting_down && !count_down(play))
        return;
    const double pace_ms = ty_pace_ms(play->level, play->people ? 0 : play->speed);
    play->display->frame.step_ms = (float)pace_ms;
    const bool answered = ty_agents_work(&play->agents);
    /* Watching faster than life mustn't cost a bot its thinking time. */
    const bool may_go = play->people || answered ||
                        (!built_in_bots_think(&play->agents) && is_due(play, play->tick_ms));
    if (is_due(play, pace_ms) && may_go)
        play_tick(play, pace_ms);
}

static void run_turns(ty_session *play) {
    const int seat = ty_first_seat(ty_acting(play->level, ty_match_state(play->match)));
    const double pace_ms = ty_pace_ms(play->level, play->speed);
    if (seat < 0 || ty_has_seat(play->people, seat))
        return;
    play->display->frame.step_ms = play->speed > 0 ? (float)pace_ms : 0;
    if (!ty_agents_work(&play->agents) || !is_due(play, pace_ms))
        return;
    queue orders = {0};
    gather_bots(play, &orders, 0);
    if (play->plan.mode == TY_PLAY_TUTORIAL)
        join(&orders, (ty_order){seat, ty_lesson_action(play, seat)}, 0);
    ty_session_step(play, &orders.turn);
}

static void warn(ty_session *play) {
    ty_app *app = play->screen.app;
    const bool at_start = ty_match_state(play->match)->step <= play->first_step;
    const ty_key_name undo = ty_shortcut_key(app, TY_SHORTCUT_UNDO);
    if (at_start && play->view->workshop)
        ty_toast(app, TY_TOAST_NEWS, "No route can win like this. Try \"%s\" in the start menu.",
                 play->view->workshop->label);
    else
        ty_toast(app, TY_TOAST_NEWS, "This game can no longer be won. Go back with %s.",
                 *undo.text ? undo.text : "Undo");
    ty_app_sound(app, TY_SOUND_REFUSE);
    play->warned = true;
}

static void follow_advice(ty_session *play) {
    const ty_turn advice = play->adviser.advice;
    if (!play->tick_ms) {
        if (is_due(play, ty_pace_ms(play->level, play->speed)))
            ty_session_step(play, &advice);
        return;
    }
    for (int i = 0; i < advice.count; i++) {
        play->display->frame.pending[advice.orders[i].seat] = advice.orders[i].action;
        ty_session_note_order(play, advice.orders[i].seat);
    }
}

static void advise(ty_session *play) {
    ty_app *app = play->screen.app;
    ty_adviser *adviser = &play->adviser;
    const ty_state *state = ty_match_state(play->match);
    const bool asked = play->hinting || play->showing;
    const bool keeps_watch = play->plan.game->solver && ty_app_settings(app)->warnings &&
                             play->plan.mode != TY_PLAY_TUTORIAL &&
                             adviser->slices < MOST_UNASKED_SLICES && ty_app_has_drawn(app);
    if (play->finished || !(play->people & ty_acting(play->level, state)) ||
        !(asked || (keeps_watch && (adviser->done || is_due(play, LULL_MS)))))
        return;
    if (!ty_adviser_work(adviser, state, play->people)) {
        ty_app_wake_at(app, 0);
    } else if (adviser->outlook == TY_HOPELESS) {
        if (asked || !play->warned)
            warn(play);
        play->hinting = play->showing = false;
    } else if (asked && adviser->advice.count == 0) {
        ty_toast(app, TY_TOAST_NEWS, "No way to win was found from here.");
        play->hinting = play->showing = false;
    } else if (play->showing) {
        follow_advice(play);
    } else if (play->hinting && !play->display->frame.hint) {
        play->display->frame.hint = &adviser->advice;
        ty_app_redraw(app);
    }
}

/* Par shows during play, unless it depends on a workshop's choice; a win needs it for its stars. */
static void work_out_par(ty_session *play) {
    ty_app *app = play->screen.app;
    const bool is_needed = play->finished && ty_match_result(play->match) == TY_WON && !play->rated;
    const bool is_wanted = !play->par.done && !play->view->workshop &&
                           play->par_slices < MOST_UNASKED_SLICES && ty_app_has_drawn(app);
    if (!play->plan.game->solver || !(is_needed || is_wanted))
        return;
    play->par_slices++;
    if (!ty_par_work(&play->par, play->level, play->plan.seed)) {
        ty_app_wake_at(app, 0);
        return;
    }
    play->display->frame.par = play->par.known ? play->par.cost : 0;
    if (is_needed)
        ty_session_rate(play);
    ty_app_redraw(app);
}

/* A continued game isn't lost because its bot has been moved or broken since. */
static void deal_with_failed_bot(ty_session *play) {
    if (!play->is_resumed) {
        ty_session_rule_against(play, play->agents.forfeiter, play->agents.reason);
        return;
    }
    ty_text reason = {0};
    ty_add_as_one_line(&reason, play->agents.reason);
    ty_session_leave(play);
    ty_notice_open(play->screen.app, "The game is still saved", ty_text_string(&reason));
    ty_text_free(&reason);
}

void ty_session_advance(ty_screen *screen) {
    ty_session *play = (ty_session *)screen;
    ty_agents_await_start(&play->agents);
    if (play->agents.forfeiter >= 0)
        deal_with_failed_bot(play);
    if (play->save.is_gone)
        ty_session_save(play);
    work_out_par(play);
    if (!ty_screen_is_top(screen))
        return;
    if (play->stepped_ms < 0 || !ty_agents_started(&play->agents))
        play->stepped_ms = ty_app_now(screen->app);
    if (play->finished) {
        const bool is_still =
            ty_app_platform(screen->app)->in_cells || ty_app_settings(screen->app)->reduced_motion;
        if (!play->result_opened &&
            is_due(play, is_still ? RESULT_DELAY_MS / 3.0 : RESULT_DELAY_MS))
            ty_result_open(play);
        return;
    }
    if (play->lesson_break && is_due(play, LESSON_BREAK_MS))
        ty_session_restart(play, false);
    if (screen->closed || play->lesson_break || !ty_agents_started(&play->agents))
        return;
    ty_display_advance(play->display);
    advise(play);
    if (play->finished || play->lesson_break)
        return;
    if (play->tick_ms)
        run_live(play);
    else
        run_turns(play);
}
