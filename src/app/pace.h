/* How fast a game goes, and how many make a series. */
#ifndef TY_APP_PACE_H
#define TY_APP_PACE_H

#include "tileyard/view.h"

/* A speed is a power of two: 0 is the usual one. */
enum { TY_SLOWEST = -2, TY_FASTEST = 5 };

/* A live game is over in seconds, so people play a series: the first team to win so many. */
enum { TY_USUAL_SERIES = 3, TY_LONGEST_SERIES = 9 };

typedef struct ty_series_score {
    int first_to; /* 0 for a score that just runs on */
    int wins[2];  /* each team's */
} ty_series_score;

static inline bool ty_series_is_over(ty_series_score series) {
    return series.first_to > 0 && ty_max(series.wins[0], series.wins[1]) >= series.first_to;
}

/* A live game's tick, or 0 for a game of turns. */
int ty_tick_ms(const ty_level *level);
/* The time from one step to the next. */
double ty_pace_ms(const ty_level *level, int speed);
/* Such as "2x". */
const char *ty_speed_name(int speed);

#endif
