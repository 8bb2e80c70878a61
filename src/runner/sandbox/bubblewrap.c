/* The command line that runs a program under bubblewrap. */
#include <errno.h>
#include <ftw.h>
#include <glob.h>
#include <inttypes.h>
#include <unistd.h>

#include "runner/launch_plan.h"
#include "runner/sandbox/enter.h"
#include "system/trees.h"

#define BOT_FOLDER "/bot"
#define ORIGINAL_FOLDER "/original"

/* Thread stacks and a JIT's code count as data, though they are hardly ever resident. */
enum { DATA_MARGIN_MB = 192, MAX_OPEN_FILES = 256, OPEN_FOLDERS = 16 };

static const char *const system_folders[] = {"/usr",
                                             "/etc/alternatives",
                                             "/etc/ld.so.cache",
                                             "/etc/java*",
                                             "/etc/python3*",
                                             "/bin",
                                             "/sbin",
                                             "/lib*",
                                             NULL};

/* Appends words that blanks divide. */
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

static void add_system_folders(ty_text *words) {
    for (const char *const *pattern = system_folders; *pattern; pattern++) {
        glob_t found;
        if (glob(*pattern, 0, NULL, &found) != 0)
            continue;
        for (size_t i = 0; i < found.gl_pathc; i++) {
            ty_path target = {0};
            const char *path = found.gl_pathv[i];
            const bool is_link = readlink(path, target.text, sizeof target.text - 1) > 0;
            ty_list_add(words, is_link ? "--symlink" : "--ro-bind");
            ty_list_add(words, is_link ? target.text : path);
            ty_list_add(words, path);
        }
        globfree(&found);
    }
}

static void add_mount(ty_launch_plan *plan, const char *how, const char *from, const char *to) {
    ty_list_add(&plan->wrapper, how);
    if (geteuid() == 0) {
        add_words(&plan->wrapper, TY_STAGE "/%c", 'a' + plan->staged_count);
        plan->staged[plan->staged_count++] = from;
    } else {
        ty_list_add(&plan->wrapper, from);
    }
    ty_list_add(&plan->wrapper, to);
}

/* Outer folders go first, so that a runtime can lie in a hidden folder and the other way round. */
static void add_runtimes(ty_launch_plan *plan, const ty_sandbox *sandbox) {
    size_t longest = 0;
    for (size_t length = 1; length <= longest + 1; length++) {
        for (int i = 0; i < sandbox->runtime_count + sandbox->hidden_count; i++) {
            const bool is_runtime = i < sandbox->runtime_count;
            const char *path = is_runtime ? sandbox->runtimes[i].text
                                          : sandbox->hidden[i - sandbox->runtime_count].text;
            longest = strlen(path) > longest ? strlen(path) : longest;
            if (strlen(path) == length && is_runtime) {
                add_mount(plan, "--ro-bind", path, path);
            } else if (strlen(path) == length) {
                add_words(&plan->wrapper, "--size 4096 --tmpfs");
                ty_list_add(&plan->wrapper, path);
            }
        }
    }
}

static void add_own_folder(ty_launch_plan *plan, const ty_launch *launch) {
    if (launch->runs_in_copy) {
        add_mount(plan, "--ro-bind", launch->folder, ORIGINAL_FOLDER);
        add_words(&plan->wrapper, "--size %" PRIu64 " --tmpfs " BOT_FOLDER,
                  ty_tree_size(launch->folder) + (TY_SCRATCH_MB << 20));
    } else {
        add_mount(plan, launch->is_build ? "--bind" : "--ro-bind", launch->folder, BOT_FOLDER);
    }
    add_words(&plan->wrapper, "--chdir " BOT_FOLDER);
}

static void add_arguments(ty_launch_plan *plan, const ty_launch *launch) {
    ty_text *words = &plan->wrapper;
    ty_list_add(words, launch->sandbox->bwrap.text);
    add_words(words, "--unshare-all --unshare-user --die-with-parent --new-session --hostname bot");
    if (launch->sandbox->forbids_namespaces)
        ty_list_add(words, "--disable-userns");
    add_system_folders(words);
    const int file_mb = launch->is_build ? TY_MAX_BUILD_MB : TY_SCRATCH_MB;
    add_words(words, "--proc /proc --dev /dev --size %d --tmpfs /tmp", file_mb << 20);
    add_words(words, "--size %d --tmpfs /dev/shm", 1 << 20); /* for semaphores */
    add_runtimes(plan, launch->sandbox);
    if (launch->folder)
        add_own_folder(plan, launch);
    add_words(words, "--remount-ro /dev --remount-ro /");
    if (launch->folder && launch->runs_in_copy) { /* before the limit on a file's size applies */
        add_words(words, "/bin/sh -c");
        ty_list_add(words, "/bin/cp -R " ORIGINAL_FOLDER "/. . && exec \"$0\" \"$@\"");
    }
    /* Set inside the user namespace, the limit on processes counts this bot's alone. */
    add_words(words, "/usr/bin/prlimit --core=0 --nproc=%d --nofile=%d --fsize=%d", TY_MAX_TASKS,
              MAX_OPEN_FILES, file_mb << 20);
    if (launch->memory_mb)
        add_words(words, "--data=%lld", (long long)(launch->memory_mb + DATA_MARGIN_MB) << 20);
}

static int give_to_nobody(const char *path, const struct stat *status, int kind, struct FTW *at) {
    (void)status, (void)kind, (void)at;
    return lchown(path, TY_NOBODY, TY_NOBODY);
}

bool ty_confine(ty_launch_plan *plan, const ty_launch *launch, ty_error *error) {
    if (launch->is_build && geteuid() == 0 &&
        nftw(launch->folder, give_to_nobody, OPEN_FOLDERS, FTW_PHYS) != 0)
        return ty_fail(error, "can't hand %s to the user nobody: %s", launch->folder,
                       strerror(errno));
    add_arguments(plan, launch);
    add_words(&plan->variables, "HOME=/tmp TMPDIR=/tmp LANG=C.UTF-8 USER=bot MALLOC_ARENA_MAX=2 "
                                "OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 MKL_NUM_THREADS=1");
    plan->spawn.folder = "/";
    plan->spawn.prepare = ty_sandbox_enter;
    plan->spawn.context = plan;
    return true;
}
