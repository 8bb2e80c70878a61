/* The app's requests for files, carried out on disk. */
#ifndef TY_NATIVE_STORAGE_H
#define TY_NATIVE_STORAGE_H

#include "app/app.h"
#include "system/locks.h"

/* Appends the path that a request's name stands for. */
bool ty_storage_path(const char *name, ty_text *path, ty_error *error);
/* Appends the answer's data, or what went wrong, to `reply`. */
ty_answer_status ty_storage_perform(const ty_request *request, ty_text *reply);

/* Keeps other windows from merging their changes until the lock is released. It gives up on one
 * that is stuck, and where nothing can be locked. */
void ty_storage_lock(ty_lock *lock);

/* A file that is looked at now and then for changes. Start it as {0}. */
typedef struct ty_watch {
    ty_text path;
    int id;
    uint64_t reported, seen; /* fingerprints of the file's time, size and identity */
} ty_watch;

/* `name` is as in a request; an empty one stops. */
void ty_watch_start(ty_watch *watch, const char *name, int id);
/* True, with the file's bytes, once it has changed and then stayed the same for two looks: an
 * editor that saves in place leaves it half written for a moment. */
bool ty_watch_changed(ty_watch *watch, ty_text *bytes);
void ty_watch_stop(ty_watch *watch);

#endif
