/* A thread in the background, which its starter need not wait for. */
#ifndef TY_SYSTEM_THREADS_H
#define TY_SYSTEM_THREADS_H

#include <stdbool.h>
#include <stdint.h>

typedef struct ty_thread {
    void (*run)(void *argument);
    void *argument;
    uintptr_t handle;
} ty_thread;

/* The struct must last until `run` has begun. Signals stay with the caller's thread, whose waiting
 * they are meant to interrupt. */
bool ty_thread_start(ty_thread *thread);
/* Call one of these, once. */
void ty_thread_join(ty_thread thread);
void ty_thread_detach(ty_thread thread);

#endif
