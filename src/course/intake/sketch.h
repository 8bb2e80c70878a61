/* A program's source, boiled down for comparing. Every run of a dozen tokens is hashed, with the
 * comments gone and all names made alike, and the smallest hashes are kept as a fair sample. */
#ifndef TY_COURSE_INTAKE_SKETCH_H
#define TY_COURSE_INTAKE_SKETCH_H

#include "runner/bundle.h"

enum { TY_SKETCH_SIZE = 512 };

/* Start it as {0}. */
typedef struct ty_sketch {
    uint32_t hashes[TY_SKETCH_SIZE]; /* rising */
    int count;
    uint32_t limit; /* larger hashes were not kept */
} ty_sketch;

/* Hashes that say nothing about who wrote a program. Start it as {0}. */
typedef struct ty_common_code {
    uint32_t *hashes;
    int count, room;
} ty_common_code;

/* False if memory ran out. */
bool ty_common_code_add(ty_common_code *common, const ty_bundle_file *file);
/* Sketches a project's own sources, less what is `common`. Gives how many runs that left out. */
int ty_sketch_make(ty_sketch *sketch, const ty_bundle *bundle, const ty_common_code *common);
/* Takes out of them all what more than `most` of them have. False if memory ran out. */
bool ty_sketches_drop_shared(ty_sketch *sketches, int count, int most);
void ty_common_code_free(ty_common_code *common);

/* The percentage of the larger program that the other has too, or 0 if it is below `least`, or if
 * there is too little to go by. */
int ty_sketch_overlap(const ty_sketch *a, const ty_sketch *b, int least);

#endif
