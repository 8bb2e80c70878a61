/* What posix.c shares with macos.c. */
#ifndef TY_SYSTEM_PROCESSES_POSIX_H
#define TY_SYSTEM_PROCESSES_POSIX_H

#include "system/processes/unix.h"

struct ty_tracker {
    double cpu_ms, moved_at; /* the clock's last reading, and when it was seen to change */
    bool has_cap;
};

#endif
