/* Looking up a roster's students by id, name or team, however each was spelt. */
#ifndef TY_COURSE_ROSTER_DIRECTORY_H
#define TY_COURSE_ROSTER_DIRECTORY_H

#include "course/roster/roster.h"

/* What to look in, besides one column of ids, which goes by its number. */
enum { TY_BY_NAME = -1, TY_BY_TEAM = -2, TY_BY_ANY_ID = -3 };

typedef struct ty_listing {
    char *key;
    int kind;
    int student; /* an index into the roster's `students` */
} ty_listing;

/* Start it as {0}, and free it whether or not it could be made. */
typedef struct ty_directory {
    ty_listing *listings;
    int count, room;
} ty_directory;

/* Listings that lie together, each of another student. */
typedef struct ty_listings {
    const ty_listing *first;
    int count;
} ty_listings;

/* False if memory ran out. */
bool ty_directory_make(ty_directory *directory, const ty_roster *roster);
void ty_directory_free(ty_directory *directory);
/* Letter case and an id's leading zeros make no difference. Nor, in a name, do accents, punctuation
 * or whether the family name comes first. */
ty_listings ty_directory_find(const ty_directory *directory, int kind, ty_span text);
/* The team in a row; or "" if it has none, or a word for none such as "N/A". */
const char *ty_team_of(const ty_roster *roster, int row);

#endif
