/* Keeping two runs from working on one file or folder. A lock ends with its process. */
#ifndef TY_SYSTEM_LOCKS_H
#define TY_SYSTEM_LOCKS_H

#include <stdbool.h>
#include <stdint.h>

/* Start it as {0}. */
typedef struct ty_lock {
    bool is_open;
    intptr_t handle;
} ty_lock;

typedef enum ty_locked { TY_LOCKED, TY_LOCK_IS_BUSY, TY_LOCK_FAILED /* see errno */ } ty_locked;

/* Locks a folder or file that exists. It keeps nobody from reading or writing, and doesn't touch
 * SQLite's own locks. It may be tried again; release it whatever the outcome. */
ty_locked ty_lock_take(ty_lock *lock, const char *path, bool wait);
void ty_lock_release(ty_lock *lock);

#endif
