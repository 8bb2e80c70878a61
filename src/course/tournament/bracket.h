/* The final: a knockout among the best eight, read from the games in a results file. */
#ifndef TY_COURSE_TOURNAMENT_BRACKET_H
#define TY_COURSE_TOURNAMENT_BRACKET_H

#include "course/store/database.h"

enum { TY_FINALISTS = 8, TY_GAMES_A_TIE = 3 };

typedef struct ty_tie_game {
    int64_t number; /* of its board */
    int first;      /* which of the tie's bots has the first team */
    int64_t id;     /* 0 until it is played */
    int outcome;    /* for the tie's bot 0: 2 for a win, 1 for a draw */
} ty_tie_game;

/* Two bots play one seed from both sides, and if they are level a third game. If they are still
 * level, the one that stood higher in the table goes through. */
typedef struct ty_tie {
    int places[2]; /* in the table, from 0 and the higher first; -1 for nobody, or nobody yet */
    int game_count;
    ty_tie_game games[TY_GAMES_A_TIE];
    int winner; /* a place, or -1 until it is known */
} ty_tie;

/* The last tie is the final itself. With `size` bots, the winners of ties 2i and 2i + 1 meet in tie
 * size / 2 + i. */
typedef struct ty_bracket {
    int size;                   /* 2, 4 or 8, counting empty places; 0 if there is no final */
    int64_t bots[TY_FINALISTS]; /* by place */
    ty_tie ties[TY_FINALISTS - 1];
    int games; /* stored */
} ty_bracket;

/* Fills in the ties, as far as they are played, for the first `count` of `bracket->bots`. */
void ty_bracket_read(ty_bracket *bracket, int count, ty_database *store);

#endif
