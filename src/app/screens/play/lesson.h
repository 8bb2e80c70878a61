/* The tutorial's part of a session. lesson.c follows the lessons, and lesson_banner.c shows them.
 */
#ifndef TY_APP_SCREENS_PLAY_LESSON_H
#define TY_APP_SCREENS_PLAY_LESSON_H

#include "app/screens/play/session.h"

/* The lesson that is being played, or NULL. */
const ty_lesson *ty_session_lesson(const ty_session *play);
/* The lesson that the present level began with, or NULL outside a tutorial. */
const ty_lesson *ty_lesson_opening(const ty_session *play);
/* The text of that lesson's level. */
const char *ty_lesson_level(const ty_session *play);
/* What a seat that is not the person's does. */
ty_action ty_lesson_action(const ty_session *play, int seat);
/* After a step: moves on by at most one lesson. It sets `lesson_break` when a level is over. */
void ty_lesson_check(ty_session *play);
/* Takes its place off the top of `rest`. */
void ty_lesson_draw(const ty_session *play, ty_ui *ui, ty_box *rest);

#endif
