#include "system/threads.h"

#include <process.h>
#include <windows.h>

static unsigned __stdcall enter(void *argument) {
    const ty_thread *thread = argument;
    thread->run(thread->argument);
    return 0;
}

bool ty_thread_start(ty_thread *thread) {
    thread->handle = _beginthreadex(NULL, 0, enter, thread, 0, NULL);
    return thread->handle != 0;
}

void ty_thread_join(ty_thread thread) {
    WaitForSingleObject((HANDLE)thread.handle, INFINITE);
    ty_thread_detach(thread);
}

void ty_thread_detach(ty_thread thread) { CloseHandle((HANDLE)thread.handle); }
