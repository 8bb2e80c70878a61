/* Walking distances for the bots, worked out when first needed and then kept. */
#ifndef TY_GAMES_CTF_BOTS_DISTANCES_H
#define TY_GAMES_CTF_BOTS_DISTANCES_H

#include "games/ctf/ctf.h"

enum { CTF_NO_ROUTE = CTF_MAX_SIDE * CTF_MAX_SIDE };

/* A field holds every square's distance to one target, for one team. */
typedef struct ctf_distances {
    const ctf_level *level;
    int width, area;
    int offsets[TY_DIRECTIONS];              /* from a square's index to its neighbours' */
    bool (*exits[CTF_TEAMS])[TY_DIRECTIONS]; /* by square: the directions that the team may take */
    uint16_t *home[CTF_TEAMS];               /* the field for the team's whole base */

    /* A large map has room for only some fields, and the oldest gives way. */
    int room, oldest;
    uint16_t *fields;
    int16_t *slot_of;       /* by key, or -1 */
    int32_t *key_of;        /* by slot, or -1 */
    int32_t *steps, *queue; /* for the flood */
    /* Set while looking ahead: if not all fields fit, the missing ones are not worked out. */
    bool looking_ahead;
} ctf_distances;

/* False if memory ran out. Free it either way. */
bool ty_ctf_distances_init(ctf_distances *distances, const ctf_level *level);
void ty_ctf_distances_free(ctf_distances *distances);
/* The same two for distances that are all of a bot's memory. */
void *ty_ctf_create_distances(const ty_level *level);
void ty_ctf_destroy_distances(void *memory);
/* The slow half of ctf_field. */
const uint16_t *ty_ctf_new_field(ctf_distances *distances, int team, int target);

static inline int ctf_index(const ctf_distances *distances, ty_point at) {
    return at.y * distances->width + at.x;
}

/* The field for a target, good until the next call; NULL only when `looking_ahead`. A target in the
 * enemy's base draws the team to the nearest edge of that base. */
static inline const uint16_t *ctf_field(ctf_distances *distances, int team, ty_point target) {
    const int square = ctf_index(distances, target);
    const int slot = distances->slot_of[square * CTF_TEAMS + team];
    return slot >= 0 ? distances->fields + slot * distances->area
                     : ty_ctf_new_field(distances, team, square);
}

/* The steps from one square to another, or CTF_NO_ROUTE. Without a field, walls are ignored. */
static inline int ctf_steps(ctf_distances *distances, int team, ty_point from, ty_point to) {
    const uint16_t *field = ctf_field(distances, team, to);
    return field ? field[ctf_index(distances, from)] : ty_distance(from, to);
}

static inline int ctf_steps_home(const ctf_distances *distances, int team, ty_point from) {
    return distances->home[team][ctf_index(distances, from)];
}

static inline bool ctf_has_exit(const ctf_distances *distances, int team, int square,
                                int direction) {
    return distances->exits[team][square][direction];
}

#endif
