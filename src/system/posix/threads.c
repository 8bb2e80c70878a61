#include "system/threads.h"

#include <pthread.h>
#include <signal.h>

static void *enter(void *argument) {
    const ty_thread *thread = argument;
    thread->run(thread->argument);
    return NULL;
}

bool ty_thread_start(ty_thread *thread) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    pthread_t handle;
    const bool started = pthread_create(&handle, NULL, enter, thread) == 0;
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    thread->handle = started ? (uintptr_t)handle : 0;
    return started;
}

void ty_thread_join(ty_thread thread) { pthread_join((pthread_t)thread.handle, NULL); }
void ty_thread_detach(ty_thread thread) { pthread_detach((pthread_t)thread.handle); }
