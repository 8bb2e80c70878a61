/* A game being played at this screen. session.c changes it, clock.c moves it on by itself, and
 * screen.c, pause.c and result.c show it. */
#ifndef TY_APP_PLAY_PLAY_H
#define TY_APP_PLAY_PLAY_H

#include "app/play/adviser.h"
#include "app/play/agents.h"
#include "app/play/launch.h"
#include "app/stage.h"

typedef struct ty_play {
    ty_screen screen;
    ty_plan plan;

    /* The rest is zeroed between one match and the next. */
    ty_level *own_level; /* NULL where the match owns it */
    const ty_level *level;
    const ty_view *view;
    ty_match *match;
    ty_stage *stage;
    ty_seats people;
    int first_step; /* undo goes no further back: a workshop's choice stays made */

    ty_agents agents;
    int tick_ms;       /* 0 in a game of turns */
    int speed;         /* of bots that are being watched; see pace.h */
    double stepped_ms; /* when the last step was played, or a pause ended; -1 for now */
    bool counting_down;
    int count_shown;
    double arrived_ms[TY_MAX_SEATS]; /* when each person first gave an order this tick */
    ty_rng ranking;

    ty_adviser adviser;
    bool hinting, showing, shown; /* `shown` stays: such a win earns one star */
    bool warned;
    int hints;
    int lesson;

    bool finished, result_opened;
    ty_par par;
    int spent, stars, earlier_best;
} ty_play;

/* session.c */
/* Starts on a level, or on a match that is under way, and takes it. On failure the play is only
 * fit to be closed. */
bool ty_play_begin(ty_play *play, ty_level *level, ty_match *match, ty_error *error);
void ty_play_end(ty_play *play);
void ty_play_step(ty_play *play, const ty_turn *turn);
/* Ends the game by the referee's decision, against a seat. */
void ty_play_rule_against(ty_play *play, int seat, const char *reason);
/* Starts again, with the plan's seed or a fresh one. */
void ty_play_restart(ty_play *play, bool fresh_seed);
/* Listens to the watch on the level's file. */
void ty_play_on_change(void *context, int tag, const ty_input *input);
/* Whether a shortcut has any use in this game, and whether it has one just now. */
bool ty_play_offers(const ty_play *play, ty_shortcut shortcut);
bool ty_play_allows(const ty_play *play, ty_shortcut shortcut);
void ty_play_do(ty_play *play, ty_shortcut shortcut);
/* Whether a person's side has won. */
bool ty_play_is_won(const ty_play *play);
/* Whether a win counts towards the level's score. */
bool ty_play_is_scored(const ty_play *play);
/* The lesson to show, or NULL. */
const ty_lesson *ty_play_lesson(const ty_play *play);
/* Goes back to whatever started the game, or to the main menu. */
void ty_play_leave(ty_play *play);

/* clock.c */
void ty_play_advance(ty_screen *screen);
/* Restarts the clocks, after a pause or at the start. */
void ty_play_wind_up(ty_play *play);
void ty_play_on_move(void *context, int seat, int slot, ty_move move);

/* pause.c and result.c */
void ty_pause_open(ty_play *play);
void ty_result_open(ty_play *play);
/* Shows and copies the challenge code. */
void ty_play_share(ty_play *play);
const char *ty_play_leave_label(const ty_play *play);

#endif
