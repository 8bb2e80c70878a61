#include "runner/sandbox.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "runner/process.h"
#include "system/files.h"

#define SYSTEM_PATH "/usr/local/bin:/usr/bin:/bin"
#define BOT_FOLDER "/bot"

/* Thread stacks and a JIT's code count as data, though they are hardly ever resident. */
enum { DATA_MARGIN_MB = 192, MAX_OPEN_FILES = 256, PROBE_MS = 60000 };

static const char *const system_folders[] = {"/usr",
                                             "/etc/alternatives",
                                             "/etc/ld.so.cache",
                                             "/etc/java*",
                                             "/etc/python3*",
                                             "/bin",
                                             "/sbin",
                                             "/lib*",
                                             NULL};

static bool add_runtime(ty_sandbox *sandbox, const char *folder, ty_error *error) {
    if (sandbox->runtime_count == TY_MAX_RUNTIMES)
        return ty_reject(error, 0, "there can be at most %d runtimes", TY_MAX_RUNTIMES);
    char *real = sandbox->runtimes[sandbox->runtime_count].text;
    if (!realpath(folder, real) || !ty_is_folder(real))
        return ty_reject(error, 0, "the runtime %s is not a folder", folder);
    if (strcmp(real, "/") == 0 || strcmp(real, "/tmp") == 0 || strchr(real, ':'))
        return ty_reject(error, 0, "%s can't be a runtime; name a folder of its own", real);
    sandbox->runtime_count++;
    return true;
}

bool ty_sandbox_add_runtime(ty_sandbox *sandbox, const char *folder, ty_error *error) {
    if (!add_runtime(sandbox, folder, error))
        return false;
    ty_path python;
    if (!ty_path_exists(ty_path_join(folder, "pyvenv.cfg").text) ||
        !realpath(ty_path_join(folder, "bin/python3").text, python.text))
        return true;
    const ty_path prefix = ty_path_parent(ty_path_parent(python.text).text);
    return ty_path_within(prefix.text, "/usr") ||
           ty_path_within(prefix.text, sandbox->runtimes[sandbox->runtime_count - 1].text) ||
           add_runtime(sandbox, prefix.text, error);
}

bool ty_sandbox_hide(ty_sandbox *sandbox, const char *folder, ty_error *error) {
    ty_path real;
    if (!folder || !realpath(folder, real.text))
        return true;
    bool shown = ty_path_within(real.text, "/usr") && strcmp(real.text, "/usr") != 0;
    for (int i = 0; i < sandbox->runtime_count; i++) {
        if (strcmp(real.text, sandbox->runtimes[i].text) == 0)
            return ty_reject(error, 0,
                             "the runtime %s holds what bots must not see (your home, the results "
                             "or the submissions); give it a folder of its own",
                             real.text);
        shown = shown || ty_path_within(real.text, sandbox->runtimes[i].text);
    }
    for (int i = 0; i < sandbox->hidden_count; i++)
        shown = shown && !ty_path_within(real.text, sandbox->hidden[i].text);
    if (shown && sandbox->hidden_count == TY_MAX_HIDDEN)
        return ty_fail(error, "there are too many folders to hide from the bots");
    if (shown)
        sandbox->hidden[sandbox->hidden_count++] = real;
    return true;
}

static bool try_out(const ty_sandbox *sandbox, ty_error *error) {
    const ty_launch launch = {.command = "true", .sandbox = sandbox};
    ty_text output = {0};
    const bool ok = ty_process_run(&launch, PROBE_MS, &output, error);
    ty_text_free(&output);
    return ok;
}

bool ty_sandbox_open(ty_sandbox *sandbox, ty_error *error) {
    if (!ty_path_search(getenv("PATH"), "bwrap", &sandbox->bwrap)) {
        sandbox->bwrap.text[0] = '\0';
        return ty_fail(error, "bubblewrap (the program bwrap) is not installed");
    }
    sandbox->forbids_namespaces = true;
    if (try_out(sandbox, error))
        return true;
    sandbox->forbids_namespaces = false; /* it came with bubblewrap 0.8 */
    if (try_out(sandbox, error))
        return true;
    sandbox->bwrap.text[0] = '\0';
    return false;
}

/* Lists are built as strings that each end in a NUL. */
static void add_word(ty_text *list, const char *word) {
    ty_text_add_bytes(list, word, strlen(word) + 1);
}

TY_PRINTF(2, 3) static void add_words(ty_text *list, const char *format, ...) {
    const size_t start = list->length;
    va_list arguments;
    va_start(arguments, format);
    ty_text_vprintf(list, format, arguments);
    va_end(arguments);
    ty_text_add_char(list, ' ');
    for (size_t i = start; i < list->length; i++)
        if (list->data[i] == ' ')
            list->data[i] = '\0';
}

static char **index_words(const ty_text *list) {
    size_t count = 0;
    for (size_t i = 0; i < list->length; i++)
        count += list->data[i] == '\0';
    char **words = list->failed ? NULL : calloc(count + 1, sizeof *words);
    for (size_t i = 0, at = 0; words && i < count; i++, at += strlen(list->data + at) + 1)
        words[i] = list->data + at;
    return words;
}

static void add_system_folders(ty_text *words) {
    for (const char *const *pattern = system_folders; *pattern; pattern++) {
        glob_t found;
        if (glob(*pattern, 0, NULL, &found) != 0)
            continue;
        for (size_t i = 0; i < found.gl_pathc; i++) {
            ty_path target = {0};
            const char *path = found.gl_pathv[i];
            const bool is_link = readlink(path, target.text, sizeof target.text - 1) > 0;
            add_word(words, is_link ? "--symlink" : "--ro-bind");
            add_word(words, is_link ? target.text : path);
            add_word(words, path);
        }
        globfree(&found);
    }
}

static void add_mount(ty_exec *exec, const char *how, const char *from, const char *to) {
    add_word(&exec->words, how);
    if (geteuid() == 0) {
        add_words(&exec->words, TY_STAGE "/%c", 'a' + exec->staged_count);
        exec->staged[exec->staged_count++] = from;
    } else {
        add_word(&exec->words, from);
    }
    add_word(&exec->words, to);
}

/* Outer folders go first, so that a runtime can lie in a hidden folder and the other way round. */
static void add_runtimes(ty_exec *exec, const ty_sandbox *sandbox) {
    size_t longest = 0;
    for (size_t length = 1; length <= longest + 1; length++) {
        for (int i = 0; i < sandbox->runtime_count + sandbox->hidden_count; i++) {
            const bool is_runtime = i < sandbox->runtime_count;
            const char *path = is_runtime ? sandbox->runtimes[i].text
                                          : sandbox->hidden[i - sandbox->runtime_count].text;
            longest = strlen(path) > longest ? strlen(path) : longest;
            if (strlen(path) == length && is_runtime) {
                add_mount(exec, "--ro-bind", path, path);
            } else if (strlen(path) == length) {
                add_words(&exec->words, "--size 4096 --tmpfs");
                add_word(&exec->words, path);
            }
        }
    }
}

static void add_sandbox(ty_exec *exec, const ty_launch *launch) {
    ty_text *words = &exec->words;
    add_word(words, launch->sandbox->bwrap.text);
    add_words(words, "--unshare-all --unshare-user --die-with-parent --new-session --hostname bot");
    if (launch->sandbox->forbids_namespaces)
        add_word(words, "--disable-userns");
    add_system_folders(words);
    const int file_mb = launch->is_build ? TY_MAX_BUILD_MB : TY_SCRATCH_MB;
    add_words(words, "--proc /proc --dev /dev --size %d --tmpfs /tmp", file_mb << 20);
    add_words(words, "--size %d --tmpfs /dev/shm", 1 << 20); /* for semaphores */
    add_runtimes(exec, launch->sandbox);
    if (launch->folder) {
        add_mount(exec, launch->is_build ? "--bind" : "--ro-bind", launch->folder, BOT_FOLDER);
        add_words(words, "--chdir " BOT_FOLDER);
    }
    add_words(words, "--remount-ro /dev --remount-ro /");
    /* Set inside the user namespace, the limit on processes counts this bot's alone. */
    add_words(words, "/usr/bin/prlimit --core=0 --nproc=%d --nofile=%d --fsize=%d", TY_MAX_TASKS,
              MAX_OPEN_FILES, file_mb << 20);
    if (launch->memory_mb)
        add_words(words, "--data=%lld", (long long)(launch->memory_mb + DATA_MARGIN_MB) << 20);
}

static void add_environment(ty_exec *exec, const ty_launch *launch) {
    ty_text *variables = &exec->variables;
    const char *search = exec->confined ? NULL : getenv("PATH");
    ty_text_add(variables, "PATH=");
    for (int i = 0; launch->sandbox && i < launch->sandbox->runtime_count; i++)
        ty_text_printf(variables, "%s/bin:", launch->sandbox->runtimes[i].text);
    add_word(variables, search ? search : SYSTEM_PATH);
    add_words(variables, "PYTHONHASHSEED=0 PYTHONDONTWRITEBYTECODE=1"); /* so that games repeat */
    if (launch->memory_mb)
        add_words(variables, "TILEYARD_MEMORY_MB=%d", launch->memory_mb);
    if (exec->confined) {
        add_words(variables, "HOME=/tmp TMPDIR=/tmp LANG=C.UTF-8 USER=bot MALLOC_ARENA_MAX=2 "
                             "OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MKL_NUM_THREADS=1");
        return;
    }
    /* PYTHONUNBUFFERED would hide a missing flush until the day of the tournament. */
    static const char *const replaced[] = {"PATH", "PYTHONHASHSEED", "PYTHONUNBUFFERED",
                                           "TILEYARD_MEMORY_MB", NULL};
    for (char **variable = environ; *variable; variable++)
        if (ty_span_find((ty_span){*variable, strcspn(*variable, "=")}, replaced) < 0)
            add_word(variables, *variable);
}

bool ty_exec_plan(ty_exec *exec, const ty_launch *launch, ty_error *error) {
    const bool confined = ty_is_confined(launch->sandbox);
    *exec = (ty_exec){.folder = confined ? "/" : launch->folder,
                      .keeps_terminal = launch->keeps_terminal,
                      .confined = confined};
    if (confined)
        add_sandbox(exec, launch);
    add_words(&exec->words, "/bin/sh -c");
    add_word(&exec->words, "echo; exec /bin/sh -c \"$0\"");
    add_word(&exec->words, launch->command);
    add_environment(exec, launch);
    exec->arguments = index_words(&exec->words);
    exec->environment = index_words(&exec->variables);
    return (exec->arguments && exec->environment) || ty_out_of_memory(error);
}

void ty_exec_free(ty_exec *exec) {
    free(exec->arguments);
    free(exec->environment);
    ty_text_free(&exec->words);
    ty_text_free(&exec->variables);
}
