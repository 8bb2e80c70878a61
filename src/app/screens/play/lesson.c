#include "app/screens/play/lesson.h"

const ty_lesson *ty_session_lesson(const ty_session *play) {
    if (play->plan.mode != TY_PLAY_TUTORIAL)
        return NULL;
    const ty_lesson *lesson = &play->view->tutorial->lessons[play->lesson];
    return lesson->text ? lesson : NULL;
}

const ty_lesson *ty_lesson_opening(const ty_session *play) {
    if (play->plan.mode != TY_PLAY_TUTORIAL)
        return NULL;
    return &play->view->tutorial->lessons[play->opening_lesson];
}

const char *ty_lesson_level(const ty_session *play) {
    const char *own = ty_lesson_opening(play)->level;
    return own ? own : play->view->tutorial->level;
}

ty_action ty_lesson_action(const ty_session *play, int seat) {
    const ty_state *state = ty_match_state(play->match);
    const ty_lesson *opening = ty_lesson_opening(play);
    ty_tutor_move *move = opening->level ? opening->other_move : play->view->tutorial->other_move;
    if (move) {
        const ty_action action = move(play->level, state, seat);
        if (!ty_refusal(play->level, state, seat, action))
            return action;
    }
    return ty_idle_action(play->level, state, seat);
}

void ty_lesson_check(ty_session *play) {
    const ty_lesson *lesson = ty_session_lesson(play);
    const ty_frame *frame = &play->display->frame;
    const bool is_over = ty_match_result(play->match) != TY_PLAYING;
    if (!lesson)
        return;
    if (lesson->done && lesson->done(frame)) {
        play->lesson++;
        ty_display_cancel(play->display); /* a long walk must not carry on through the next one */
        ty_app_sound(play->screen.app, TY_SOUND_CHIME);
        if (lesson[1].level) {
            play->opening_lesson = play->lesson;
            play->lesson_break = TY_LESSON_PASSED;
        } else if (lesson[1].text && is_over) {
            play->lesson_break = TY_LESSON_FAILED;
        }
    } else if (is_over || (lesson->failed && lesson->failed(frame))) {
        play->lesson_break = TY_LESSON_FAILED;
        ty_app_sound(play->screen.app, TY_SOUND_REFUSE);
    }
    play->display->frame.refused = (ty_action){0};
}
