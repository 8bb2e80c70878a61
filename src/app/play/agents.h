/* The bots in a match, built in or outside, thinking while the screen goes on. */
#ifndef TY_APP_PLAY_AGENTS_H
#define TY_APP_PLAY_AGENTS_H

#include "app/play/plan.h"
#include "engine/conversation.h"
#include "tileyard/policy.h"

enum { TY_FORFEIT_SIZE = 4096 };

/* One bot, which plays all the seats of one team that were given its name. */
typedef struct ty_agent {
    const char *name;
    ty_seats seats;
    ty_bot *built_in;
    ty_policy *policy; /* which that one follows, if it is a trained agent */
    int connection;    /* an outside bot's, with which it has `talk` */
    ty_conversation talk;
    enum { TY_AGENT_STARTING, TY_AGENT_IDLE, TY_AGENT_THINKING, TY_AGENT_ANSWERED } state;
    bool overtaken; /* a live game has moved on from the step that it is thinking about */
    int faults;
    double answered_ms;
    ty_turn orders;
} ty_agent;

/* Start it as {0}. It must stay where it is until it is stopped. */
typedef struct ty_agents {
    ty_app *app;
    ty_match *match;
    int step_ms;
    bool live; /* a late answer is then only a missed tick */
    int count;
    ty_agent items[TY_MAX_SEATS];
    int forfeiter;                /* a seat whose bot has failed for good, or -1 */
    char reason[TY_FORFEIT_SIZE]; /* it may hold several lines of the bot's own output */
} ty_agents;

/* The plan and the match must last until ty_agents_stop. `tick_ms` is 0 in a game of turns. */
bool ty_agents_start(ty_agents *agents, ty_app *app, const ty_plan *plan, ty_match *match,
                     int tick_ms, ty_error *error);
/* Tells outside bots how the game stands, and lets them go. */
void ty_agents_stop(ty_agents *agents);
bool ty_agents_started(const ty_agents *agents);
/* Call it in place of ty_agents_work until they have started. */
void ty_agents_await_start(ty_agents *agents);

/* Asks any that may act and has not been asked, and does a slice of thinking. True once they
 * have all answered. */
bool ty_agents_work(ty_agents *agents);
/* The match has moved on, so the answers are spent. */
void ty_agents_next_step(ty_agents *agents);

#endif
