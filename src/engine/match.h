/* The inside of a match, which the replay files share. */
#ifndef TY_ENGINE_MATCH_H
#define TY_ENGINE_MATCH_H

#include "tileyard/match.h"

typedef struct ty_bot_note {
    int position, seat;
    char *json;
} ty_bot_note;

struct ty_match {
    const ty_level *level;
    ty_level *owned_level;
    uint64_t seed;
    ty_state *state;

    /* Every order in a row; step i has those from ends[i - 1] up to ends[i]. */
    ty_order *orders;
    int *ends;
    int length, order_room, end_room;

    /* The states at every TY_SNAPSHOT_STEPS-th position. */
    char *snapshots;
    int snapshot_room;

    ty_bot_note *notes; /* by rising position */
    int note_count, note_room;
    ty_sheet tags;
    char players[TY_MAX_SEATS][TY_NAME_SIZE];
    ty_result verdict;
    char verdict_reason[256];
};

enum { TY_SNAPSHOT_STEPS = 256, TY_MAX_TAGS = 256 };

/* The index of the first note at or after a position. */
int ty_match_first_note(const ty_match *match, int position);

#endif
