#include "runner/machine.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

#include "system/files.h"

/* More than Java, Node.js or a compiler takes. */
enum { SPARE_PIPES = 16, SPARE_THREADS = 32, STACK_BYTES = 1 << 18 };

bool ty_machine_has_descriptors(ty_error *error) {
    uv_file pipes[SPARE_PIPES][2];
    int opened = 0, status = 0;
    while (opened < SPARE_PIPES && (status = uv_pipe(pipes[opened], 0, 0)) == 0)
        opened++;
    uv_fs_t request;
    for (int i = 0; i < 2 * opened; i++)
        uv_fs_close(NULL, &request, pipes[i / 2][i % 2], NULL);
    return status == 0 || ty_fail(error,
                                  "this machine can't open enough files (%s); raise its limit "
                                  "(ulimit -n), or run fewer jobs",
                                  uv_strerror(status));
}

static void wait_for(void *lock) {
    uv_mutex_lock(lock);
    uv_mutex_unlock(lock);
}

bool ty_machine_has_threads(ty_error *error) {
    const uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_BYTES};
    uv_thread_t threads[SPARE_THREADS];
    uv_mutex_t lock;
    if (uv_mutex_init(&lock) != 0)
        return ty_out_of_memory(error);
    uv_mutex_lock(&lock);
    int started = 0, status = 0;
    while (started < SPARE_THREADS &&
           (status = uv_thread_create_ex(&threads[started], &options, wait_for, &lock)) == 0)
        started++;
    uv_mutex_unlock(&lock);
    for (int i = 0; i < started; i++)
        uv_thread_join(&threads[i]);
    uv_mutex_destroy(&lock);
    return status == 0 || ty_fail(error,
                                  "this machine can't start enough processes (%s); raise its limit "
                                  "(ulimit -u), or run fewer jobs",
                                  uv_strerror(status));
}

int64_t ty_machine_memory_kills(void) {
    static const char key[] = "\noom_kill ";
    ty_text figures = {0};
    ty_file_read("/proc/vmstat", 1 << 20, &figures, NULL);
    const char *line = strstr(ty_text_string(&figures), key);
    const int64_t kills = line ? strtoll(line + strlen(key), NULL, 10) : 0;
    ty_text_free(&figures);
    return kills;
}
