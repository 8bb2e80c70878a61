/* Finding out whether the sandbox works here, by using it just as a submission will. */
#include <stdlib.h>
#include <uv.h>

#include "runner/cache.h"
#include "runner/run.h"
#include "system/files.h"

#define APPARMOR_SETTING "/proc/sys/kernel/apparmor_restrict_unprivileged_userns"

enum { PROBE_MS = 60000, PROBE_OUTPUT = 1 << 16 };

/* It builds a program in the cache and runs it, and enters each runtime. */
static bool try_out(const ty_sandbox *sandbox, const char *folder, ty_error *error) {
    ty_text command = {0};
    ty_text_add(&command, "echo '#!/bin/sh' >probe && chmod +x probe && ./probe");
    for (int i = 0; i < sandbox->runtime_count; i++) {
        ty_text_add(&command, " && cd");
        ty_shell_word(&command, sandbox->runtimes[i].text);
    }
    const ty_launch launch = {ty_text_string(&command), folder, sandbox, TY_USUAL_MEMORY_MB,
                              .is_build = true};
    ty_run run = {.limit_ms = PROBE_MS, .output_limit = PROBE_OUTPUT};
    bool ok = ty_run_program(&launch, &run, error);
    const ty_span said = ty_span_trim(ty_span_of(ty_text_string(&run.errors)));
    if (ok && run.outcome != TY_RUN_OK)
        ok = ty_fail(error,
                     "a trial program failed in it (%.*s); check that the disk of %s has room and "
                     "allows programs, and that everyone may read the runtimes",
                     (int)said.length, said.data, ty_path_parent(folder).text);
    ty_run_free(&run);
    ty_text_free(&command);
    return ok;
}

/* Ubuntu lets a program make a user namespace, and then denies it the use of it. */
static bool is_apparmors_doing(const char *message) {
    if (strstr(message, "uid map: Permission denied") ||
        strstr(message, "RTM_NEWADDR: Operation not permitted"))
        return true;
    ty_text setting = {0};
    const bool restricts = ty_file_read(APPARMOR_SETTING, PROBE_OUTPUT, &setting, NULL) &&
                           ty_text_string(&setting)[0] == '1';
    ty_text_free(&setting);
    return restricts && (strstr(message, "ermission denied") || strstr(message, "not permitted"));
}

static bool probe(ty_sandbox *sandbox, const char *folder, ty_error *error) {
    ty_error cause = {0};
    sandbox->forbids_namespaces = true;
    if (try_out(sandbox, folder, &cause))
        return true;
    sandbox->forbids_namespaces = false; /* it came with bubblewrap 0.8 */
    if (try_out(sandbox, folder, &cause))
        return true;
    if (!is_apparmors_doing(cause.message))
        return ty_fail(error, "%s", cause.message);
    return ty_fail(error,
                   "%.200s. AppArmor restricts user namespaces, as it does from Ubuntu 24.04 on: "
                   "give bwrap a profile that allows them, or run \"sudo sysctl -w "
                   "kernel.apparmor_restrict_unprivileged_userns=0\"",
                   cause.message);
}

static bool probe_in_cache(ty_sandbox *sandbox, ty_error *error) {
    ty_path cache;
    if (!ty_cache_folder(&cache, error))
        return false;
    uv_fs_t made;
    const int status =
        uv_fs_mkdtemp(NULL, &made, ty_path_join(cache.text, "probe-XXXXXX").text, NULL);
    const bool ok = status == 0
                        ? probe(sandbox, made.path, error)
                        : ty_fail(error, "can't write in %s: %s", cache.text, uv_strerror(status));
    if (status == 0)
        ty_tree_remove(made.path);
    uv_fs_req_cleanup(&made);
    return ok;
}

bool ty_sandbox_open(ty_sandbox *sandbox, ty_error *error) {
    const bool ok = ty_path_search(getenv("PATH"), "bwrap", &sandbox->bwrap)
                        ? probe_in_cache(sandbox, error)
                        : ty_fail(error, "bubblewrap (the program bwrap) is not installed");
    if (!ok)
        sandbox->bwrap.text[0] = '\0';
    return ok;
}
