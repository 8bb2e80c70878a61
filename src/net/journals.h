/* The folder in which a server keeps its rooms' journals, one ROOM.journal each. */
#ifndef TY_NET_JOURNALS_H
#define TY_NET_JOURNALS_H

#include "net/rooms.h"
#include "system/locks.h"

typedef struct ty_journals {
    ty_lock lock;
    ty_text path;
} ty_journals;

typedef void ty_warner(const ty_error *warning);

/* Makes the folder and locks it against other servers. Close the store either way. */
bool ty_journals_open(ty_journals *store, const char *path, ty_error *error);
void ty_journals_close(ty_journals *store);
/* Restores every room. A journal that can't be read is left as it is, with a warning. */
bool ty_journals_load(const ty_journals *store, ty_rooms *rooms, ty_warner *warn, ty_error *error);
/* What is written outlasts the process, but not a power cut: waiting for the disk would make the
 * ticks late. */
bool ty_journals_edit(const ty_journals *store, const char *room, ty_journal_edit edit,
                      ty_span bytes, ty_error *error);

#endif
