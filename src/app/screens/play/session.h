/* A game being played at this screen. session.c changes it, clock.c moves it on by itself, and
 * screen.c, pause.c and result.c show it. */
#ifndef TY_APP_SCREENS_PLAY_SESSION_H
#define TY_APP_SCREENS_PLAY_SESSION_H

#include "app/navigation/navigation.h"
#include "app/pace.h"
#include "app/play/adviser.h"
#include "app/play/agents.h"
#include "app/ui/display.h"

typedef struct ty_session {
    ty_screen screen;
    ty_plan plan;
    ty_save save;
    int opening_lesson; /* in a tutorial, the one that the level began with */

    /* The rest is zeroed between one match and the next. */
    ty_level *own_level; /* NULL where the match owns it */
    const ty_level *level;
    const ty_view *view;
    ty_match *match;
    ty_display *display;
    ty_seats people;
    bool may_append;  /* the save ends at the present position */
    bool is_resumed;  /* from a save, and no step has been played since */
    int first_step;   /* undo goes no further back: a workshop's choice stays made */
    ty_text mid_walk; /* a byte for each position: whether a confirmed walk passed through it */

    ty_agents agents;
    int tick_ms;       /* 0 in a game of turns */
    int speed;         /* of bots that are being watched; see pace.h */
    double stepped_ms; /* when the last step was played, or a pause ended; -1 for now */
    bool counting_down;
    int count_shown;
    double arrived_ms[TY_MAX_SEATS]; /* when each person first gave an order this tick */
    ty_rng ranking;

    ty_adviser adviser;
    bool hinting, showing;
    bool warned;
    int lesson;
    enum {
        TY_LESSON_GOES_ON,
        TY_LESSON_PASSED,
        TY_LESSON_FAILED
    } lesson_break; /* between levels */

    bool finished, rated, result_opened;
    ty_par par;
    int par_slices;
    int spent, stars;
    bool is_new_best;
} ty_session;

/* records.c */
/* Whether it leaves a save and a replay. */
bool ty_session_is_kept(const ty_session *play);
/* Whether a person's side has won. */
bool ty_session_is_won(const ty_session *play);
/* The team that all the people are on, or -1. */
int ty_session_side(const ty_session *play);
/* Whether a win counts towards the level's score and the campaign. */
bool ty_session_is_scored(const ty_session *play);
/* The score with this game's result in it. A single game is first to 1. */
ty_series_score ty_session_series(const ty_session *play);
/* Whether another game of a series, or another round of an endless run, follows. */
bool ty_session_series_goes_on(const ty_session *play);
bool ty_session_run_goes_on(const ty_session *play);
/* Each brings the save up to date: whole, or after a new step by one line if that is enough. */
void ty_session_save(ty_session *play);
void ty_session_save_step(ty_session *play);
void ty_session_record_end(ty_session *play);
/* Gives a solo win its stars, once par has been worked out. */
void ty_session_rate(ty_session *play);

/* session.c */
/* Starts on a level, or on a match that is under way, and takes it. On failure the play is only
 * fit to be closed. */
bool ty_session_begin(ty_session *play, ty_level *level, ty_match *match, ty_error *error);
void ty_session_end(ty_session *play);
void ty_session_step(ty_session *play, const ty_turn *turn);
/* Ends the game by the referee's decision, against a seat. */
void ty_session_rule_against(ty_session *play, int seat, const char *reason);
/* Starts the series' next game. */
void ty_session_next_game(ty_session *play);
/* Starts again, with the plan's seed or a fresh one. */
void ty_session_restart(ty_session *play, bool fresh_seed);
/* Listens to the watch on the level's file. */
void ty_session_on_change(void *context, int tag, const ty_input *input);
/* Whether a shortcut has any use in this game, and whether it has one just now. */
bool ty_session_offers(const ty_session *play, ty_shortcut shortcut);
bool ty_session_allows(const ty_session *play, ty_shortcut shortcut);
/* Any but the one that pauses. */
void ty_session_do(ty_session *play, ty_shortcut shortcut);
/* Goes back to whatever started the game, or to the main menu. */
void ty_session_leave(ty_session *play);
/* Restarts the clocks, after a pause or at the start. */
void ty_session_restart_clock(ty_session *play);
/* Marks when a person first gave an order in this tick. */
void ty_session_note_order(ty_session *play, int seat);
const char *ty_session_leave_label(const ty_session *play);

/* clock.c */
void ty_session_advance(ty_screen *screen);

/* pause.c and result.c */
void ty_pause_open(ty_session *play);
void ty_result_open(ty_session *play);
/* Shows and copies the challenge code. */
void ty_session_share(ty_session *play);

#endif
