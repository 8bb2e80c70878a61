/* What posix.c must ask of the system about other processes, as POSIX has no way to. macos.c
 * answers it, and for the tests on Linux, tests/proc_table.c. The supervisor asks too, so nothing
 * here may allocate. */
#ifndef TY_SYSTEM_PROCESSES_TABLE_H
#define TY_SYSTEM_PROCESSES_TABLE_H

#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

typedef struct ty_process_facts {
    uint64_t started; /* which tells it from a later process with the same id */
    double cpu_ms;    /* with that of the dead children that it has waited for */
    uint64_t memory_bytes;
    bool is_running; /* some thread has a core, or is waiting for one */
} ty_process_facts;

/* False once it is dead and has been waited for. */
bool ty_inspect_process(pid_t id, ty_process_facts *facts);
/* Each returns how many ids it gave. */
int ty_list_children(pid_t parent, pid_t *ids, int most);
int ty_list_group(pid_t group, pid_t *ids, int most);

#endif
