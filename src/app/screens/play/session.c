/* What changes a game in play: steps, undo, restarts, reloads, and the end. */

#include "app/pace.h"
#include "app/screens/play/lesson.h"
#include "app/store/progress.h"
#include "base/bits.h"
#include "tileyard/registry.h"

static int position_of(const ty_session *play) { return ty_match_state(play->match)->step; }

void ty_session_restart_clock(ty_session *play) {
    play->stepped_ms = -1;
    ty_app_wake_at(play->screen.app, 0);
}

void ty_session_note_order(ty_session *play, int seat) {
    if (play->arrived_ms[seat] == 0)
        play->arrived_ms[seat] = ty_app_now(play->screen.app);
}

static void on_move(void *context, int seat, int slot, ty_move move) {
    ty_session *play = context;
    play->showing = false;
    if (!play->tick_ms) {
        ty_turn turn = {1, {{seat}}};
        turn.orders[0].action.slots[slot] = move;
        ty_session_step(play, &turn);
        return;
    }
    if (play->counting_down) {
        play->counting_down = false;
        ty_session_restart_clock(play);
    }
    ty_session_note_order(play, seat);
}

static void make_first_choice(ty_session *play) {
    const bool taught = play->plan.mode == TY_PLAY_TUTORIAL;
    ty_turn turn;
    ty_turn_of(&turn, 0,
               taught ? play->view->workshop->initial
                      : ty_kept_choice(play->screen.app, play->level, ty_match_state(play->match)));
    ty_match_play(play->match, &turn, NULL, NULL);
}

static const char *shown_name(const ty_session *play, int seat) {
    static const char *const numbered[] = {"player 1", "player 2", "player 3", "player 4"};
    if (ty_app_platform(play->screen.app)->in_browser &&
        strcmp(play->plan.players[seat], TY_PAGE_BOT) == 0)
        return "your bot";
    if (!ty_has_seat(play->people, seat))
        return play->plan.mode == TY_PLAY_TUTORIAL ? NULL : ty_match_player(play->match, seat);
    const int rank = ty_bit_count(play->people & (ty_seat_bit(seat) - 1));
    if (play->people == ty_seat_bit(seat))
        return "you";
    return rank < TY_COUNT(numbered) ? numbered[rank] : "person";
}

static bool make_display(ty_session *play) {
    play->display = ty_display_new(play->screen.app, play->level, ty_match_state(play->match));
    if (!play->display)
        return false;
    play->display->on_move = on_move;
    play->display->context = play;
    play->display->unassisted = ty_lesson_opening(play) && ty_lesson_opening(play)->unassisted;
    play->display->frame.people = play->people;
    for (int seat = 0; seat < play->level->seat_count; seat++)
        play->display->frame.players[seat] = shown_name(play, seat);
    return true;
}

static void finish(ty_session *play);

bool ty_session_begin(ty_session *play, ty_level *level, ty_match *match, ty_error *error) {
    ty_plan *plan = &play->plan;
    play->own_level = level;
    play->level = level ? level : ty_match_level(match);
    play->match = match ? match : ty_match_new(level, plan->seed);
    if (!play->match)
        return ty_out_of_memory(error);
    play->view = ty_view_of(plan->game);
    ty_plan_seat_everyone(play->screen.app, plan, play->level);
    for (int seat = 0; seat < play->level->seat_count; seat++) {
        const char *name = plan->players[seat];
        ty_match_set_player(play->match, seat, ty_last_name_in_path(ty_span_of(name)).text);
    }
    const ty_lesson *lesson = ty_lesson_opening(play);
    play->lesson = play->opening_lesson;
    play->people = lesson ? ty_seat_bit(lesson->seat) : ty_plan_people(plan, play->level);
    play->tick_ms = ty_tick_ms(play->level);
    play->ranking = ty_ranking_rng(plan->seed);
    play->adviser = (ty_adviser){.level = play->level};
    play->is_resumed = match != NULL;
    play->first_step = play->view->workshop && play->people && !(lesson && lesson->unassisted);
    if (play->view->workshop && position_of(play) < play->first_step)
        make_first_choice(play);
    if (!make_display(play))
        return ty_out_of_memory(error);
    play->counting_down = play->tick_ms && play->people && plan->mode != TY_PLAY_TUTORIAL;
    ty_session_restart_clock(play);
    if (ty_match_result(play->match) == TY_PLAYING)
        return ty_agents_start(&play->agents, play->screen.app, plan, play->match, play->tick_ms,
                               error);
    /* It was saved between the games of a series or a run, or just before a crash. */
    play->counting_down = false;
    ty_agents_stop(&play->agents);
    finish(play);
    return true;
}

void ty_session_end(ty_session *play) {
    ty_agents_stop(&play->agents);
    ty_adviser_free(&play->adviser);
    ty_par_free(&play->par, play->level);
    ty_display_free(play->display);
    ty_text_free(&play->mid_walk);
    ty_match_free(play->match);
    ty_level_free(play->own_level);
    const size_t kept = offsetof(ty_session, own_level);
    memset((char *)play + kept, 0, sizeof *play - kept);
}

static void finish(ty_session *play) {
    ty_app *app = play->screen.app;
    const bool won = ty_session_is_won(play);
    play->finished = true;
    play->hinting = play->showing = false;
    play->display->frame.hint = NULL;
    play->stepped_ms = ty_app_now(app);
    if (play->people)
        ty_app_sound(app,
                     won || play->plan.mode == TY_PLAY_TUTORIAL ? TY_SOUND_WIN : TY_SOUND_LOSE);
    ty_agents_stop(&play->agents);
    ty_session_record_end(play);
    if (play->plan.mode == TY_PLAY_TUTORIAL) {
        ty_progress_of(app, play->plan.game)->tutored = true;
        ty_progress_changed(app);
    }
    ty_app_redraw(app);
    ty_app_wake_at(app, 0);
}

/* `turn` led here, or is NULL after a jump. */
static void arrive(ty_session *play, const ty_turn *turn, const ty_events *events) {
    ty_app *app = play->screen.app;
    ty_display_show(play->display, ty_match_state(play->match), events);
    ty_agents_next_step(&play->agents);
    ty_adviser_move_on(&play->adviser, turn);
    memset(play->arrived_ms, 0, sizeof play->arrived_ms);
    play->display->frame.hint = NULL;
    play->stepped_ms = ty_app_now(app);
    play->finished = play->result_opened = false;
    /* A live game changes too fast for one hint to be of use, so there they stay on. */
    play->hinting &= play->tick_ms > 0;
    play->warned &= turn != NULL;
    play->is_resumed = false;
    if (turn && ty_match_length(play->match) == position_of(play))
        ty_session_save_step(play);
    else
        ty_session_save(play);
    if (turn)
        ty_lesson_check(play);
    const bool taught = play->plan.mode == TY_PLAY_TUTORIAL && !ty_session_lesson(play);
    if (taught || (ty_match_result(play->match) != TY_PLAYING && !play->lesson_break))
        finish(play);
    ty_app_wake_at(app, 0);
}

static void note_walk(ty_session *play, size_t position) {
    ty_text *marks = &play->mid_walk;
    while (marks->length <= position && !marks->failed)
        ty_text_add_char(marks, false);
    if (!marks->failed)
        marks->data[position] = (char)ty_display_is_mid_walk(play->display);
}

void ty_session_step(ty_session *play, const ty_turn *turn) {
    ty_events events;
    ty_error error = {0};
    if (play->finished || play->lesson_break)
        return;
    if (!ty_match_play(play->match, turn, &events, &error)) {
        ty_toast_error(play->screen.app, &error);
        ty_agents_next_step(&play->agents);
        play->stepped_ms = ty_app_now(play->screen.app);
        return;
    }
    if (!play->tick_ms && play->people)
        note_walk(play, (size_t)position_of(play) - 1);
    arrive(play, turn, &events);
    if (!play->people && ty_is_solo(play->plan.game) &&
        position_of(play) >= ty_step_limit(play->level))
        ty_session_rule_against(play, 0, "It took too many steps.");
}

void ty_session_rule_against(ty_session *play, int seat, const char *reason) {
    if (play->finished)
        return;
    const int team = play->level->seats[seat].team;
    ty_text safe = {0};
    ty_add_as_one_line(&safe, reason);
    ty_match_set_verdict(play->match, ty_is_solo(play->plan.game) ? TY_LOST : ty_win_for(1 - team),
                         ty_text_string(&safe));
    ty_text_free(&safe);
    finish(play);
}

static void begin_again(ty_session *play, ty_level *level) {
    ty_error error = {0};
    const int speed = play->speed;
    ty_session_end(play);
    play->speed = speed;
    if (!ty_session_begin(play, level, NULL, &error)) {
        ty_toast_error(play->screen.app, &error);
        ty_screen_close(&play->screen);
    }
    ty_app_redraw(play->screen.app);
}

static void replay_level(ty_session *play, bool fresh_seed) {
    ty_error error = {0};
    ty_level *level =
        play->plan.mode == TY_PLAY_TUTORIAL
            ? ty_plan_read_level(&play->plan, ty_span_of(ty_lesson_level(play)), &error)
            : ty_plan_copy_level(&play->plan, play->level, &error);
    if (!level) {
        ty_toast_error(play->screen.app, &error);
        return;
    }
    /* A generated level and its code both follow from the seed. */
    if (fresh_seed && !play->plan.difficulty)
        play->plan.seed = ty_app_fresh_seed(play->screen.app);
    begin_again(play, level);
}

void ty_session_next_game(ty_session *play) {
    const ty_series_score series = ty_session_series(play);
    memcpy(play->plan.wins, series.wins, sizeof series.wins);
    replay_level(play, true);
}

void ty_session_restart(ty_session *play, bool fresh_seed) {
    ty_plan *plan = &play->plan;
    plan->wins[0] = plan->wins[1] = 0;
    if (play->finished)
        play->opening_lesson = 0;
    plan->unranked |= plan->mode == TY_PLAY_ENDLESS;
    /* Advice on a solo game still helps when that very game is tried again. */
    if (fresh_seed || !plan->game->solver || play->lesson_break == TY_LESSON_PASSED) {
        plan->hints = 0;
        plan->shown = false;
    }
    replay_level(play, fresh_seed);
}

void ty_session_on_change(void *context, int tag, const ty_input *input) {
    (void)tag;
    ty_session *play = context;
    ty_app *app = play->screen.app;
    if (input->kind != TY_INPUT_CHANGED)
        return;
    ty_level *level = ty_plan_reread_level(app, &play->plan, play->level, input->data);
    if (!level)
        return;
    ty_screen_close_owned(&play->screen);
    play->save = (ty_save){app}; /* the game so far stays saved, with the level as it was */
    begin_again(play, level);
    ty_library_refresh(app);
    ty_toast(app, TY_TOAST_NEWS, "The level's file changed, so it was reloaded.");
}

/* A walk is one decision, however many moves it takes. */
static bool person_decided_at(const ty_session *play, int position) {
    if ((size_t)position < play->mid_walk.length && play->mid_walk.data[position])
        return false;
    ty_turn turn;
    ty_match_turn(play->match, position, &turn);
    return ty_has_seat(play->people, turn.orders[0].seat);
}

/* The nearest recorded position from `position` on, going by `step`, where a person decided. If
 * there is none, the first one out of range. */
static int persons_turn(const ty_session *play, int position, int step) {
    while (position >= play->first_step && position < ty_match_length(play->match) &&
           !person_decided_at(play, position))
        position += step;
    return position;
}

static void go_to(ty_session *play, int position) {
    ty_events events;
    ty_turn turn;
    ty_error error = {0};
    if (position == position_of(play))
        return;
    if (play->finished &&
        !ty_agents_start(&play->agents, play->screen.app, &play->plan, play->match, 0, &error)) {
        ty_agents_stop(&play->agents);
        ty_toast_error(play->screen.app, &error);
        return;
    }
    const bool is_redo = position == position_of(play) + 1;
    if (is_redo)
        ty_match_turn(play->match, position - 1, &turn);
    else
        ty_app_sound(play->screen.app, TY_SOUND_FOCUS);
    ty_match_seek(play->match, position, &events);
    play->showing = false;
    arrive(play, is_redo ? &turn : NULL, is_redo ? &events : NULL);
}

bool ty_session_offers(const ty_session *play, ty_shortcut shortcut) {
    if (shortcut == TY_SHORTCUT_UNDO || shortcut == TY_SHORTCUT_REDO)
        return play->people && !play->tick_ms;
    if (shortcut == TY_SHORTCUT_HINT ||
        shortcut == TY_SHORTCUT_SHOW) /* a bot would play to win, not to pass a lesson */
        return play->people && (play->plan.mode != TY_PLAY_TUTORIAL || play->plan.game->solver);
    return shortcut != TY_NO_SHORTCUT && shortcut != TY_SHORTCUT_MUTE;
}

bool ty_session_allows(const ty_session *play, ty_shortcut shortcut) {
    if (!ty_session_offers(play, shortcut) || (play->lesson_break && shortcut < TY_SHORTCUT_HELP))
        return false;
    if (shortcut == TY_SHORTCUT_UNDO)
        return persons_turn(play, position_of(play) - 1, -1) >= play->first_step &&
               !ty_match_verdict(play->match);
    if (shortcut == TY_SHORTCUT_REDO)
        return position_of(play) < ty_match_length(play->match);
    return !play->finished || (shortcut != TY_SHORTCUT_HINT && shortcut != TY_SHORTCUT_SHOW);
}

/* At once, or leaving and continuing would forget it. */
static void save_aid(ty_session *play) {
    if (ty_match_length(play->match) > play->first_step)
        ty_session_save(play);
}

/* Where Redo can bring the game back, a restart loses nothing and needs no question. */
static void ask_to_restart(ty_session *play) {
    if (ty_session_offers(play, TY_SHORTCUT_UNDO) && play->plan.mode != TY_PLAY_TUTORIAL &&
        !ty_match_verdict(play->match))
        go_to(play, persons_turn(play, play->first_step, 1));
    else if (play->finished || !play->people || play->plan.mode == TY_PLAY_TUTORIAL)
        ty_session_restart(play, false);
    else
        ty_dialog_open(&play->screen, 0, "Restart?",
                       ty_session_series(play).first_to > 1
                           ? "The series will start again from 0–0."
                           : "This game will be lost.",
                       (const char *const[]){"Restart", "Play on", NULL});
}

void ty_session_do(ty_session *play, ty_shortcut shortcut) {
    ty_app *app = play->screen.app;
    const bool is_history = shortcut == TY_SHORTCUT_UNDO || shortcut == TY_SHORTCUT_REDO;
    if (!ty_session_allows(play, shortcut)) {
        if (is_history && !ty_app_is_repeat(app))
            ty_toast(app, TY_TOAST_REFUSAL, "nothing to %s",
                     shortcut == TY_SHORTCUT_UNDO ? "undo" : "redo");
    } else if (is_history) {
        const int step = shortcut == TY_SHORTCUT_UNDO ? -1 : 1;
        go_to(play, persons_turn(play, position_of(play) + step, step));
    } else if (shortcut == TY_SHORTCUT_RESTART) {
        ask_to_restart(play);
    } else if (shortcut == TY_SHORTCUT_HINT) {
        play->plan.hints += !play->hinting;
        save_aid(play);
        play->hinting = !play->hinting;
        play->display->frame.hint = NULL;
    } else if (shortcut == TY_SHORTCUT_SHOW) {
        play->showing = !play->showing;
        play->plan.shown = true;
        save_aid(play);
    } else if (shortcut == TY_SHORTCUT_HELP) {
        ty_go(app)->to_help(app, play->plan.game);
    }
}

const char *ty_session_leave_label(const ty_session *play) {
    if (play->view->workshop && ty_start_menu_below(&play->screen))
        return "Start menu";
    return play->plan.mode == TY_PLAY_TEST ? "Editor" : "Menu";
}

void ty_session_leave(ty_session *play) {
    /* There may be room for it by now. */
    if (play->save.is_behind && !play->finished)
        ty_session_save(play);
    ty_screen_close(&play->screen);
    if (!play->screen.below)
        ty_go(play->screen.app)->to_menu(play->screen.app);
}
