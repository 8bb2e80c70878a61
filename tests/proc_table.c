/* Answers from Linux's /proc what macos.c answers from libproc, so that posix.c can be tested. */
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "system/processes/table.h"
#include "tileyard/text.h"

/* The fields of /proc/PID/stat, numbered as in proc(5). */
enum { STATE = 3, PARENT, GROUP, FIRST_TIME = 14, LAST_TIME = 17, STARTED = 22, PAGES = 24 };

static bool read_fields(int64_t id, int64_t fields[PAGES + 1]) {
    char path[64], line[1024] = "";
    snprintf(path, sizeof path, "/proc/%d/stat", (int)id);
    const int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return false;
    const char *name_end = read(file, line, sizeof line - 1) > 0 ? strrchr(line, ')') : NULL;
    close(file);
    if (!name_end)
        return false;
    ty_span rest = ty_span_of(name_end + 1);
    fields[STATE] = ty_span_equals(ty_span_word(&rest), "R");
    for (int field = PARENT; field <= PAGES; field++)
        if (!ty_span_to_int(ty_span_word(&rest), &fields[field]))
            fields[field] = 0;
    return true;
}

bool ty_inspect_process(pid_t id, ty_process_facts *facts) {
    int64_t fields[PAGES + 1], ticks = 0;
    if (!read_fields(id, fields))
        return false;
    for (int field = FIRST_TIME; field <= LAST_TIME; field++)
        ticks += fields[field];
    *facts = (ty_process_facts){(uint64_t)fields[STARTED],
                                1e3 * (double)ticks / (double)sysconf(_SC_CLK_TCK),
                                (uint64_t)(fields[PAGES] * sysconf(_SC_PAGESIZE)), fields[STATE]};
    return true;
}

/* It allocates, which is safe here because these tests fork from a single thread. */
static int list_where(int field, pid_t value, pid_t *ids, int most) {
    DIR *folder = opendir("/proc");
    int count = 0;
    for (const struct dirent *entry; folder && count < most && (entry = readdir(folder));) {
        int64_t id, fields[PAGES + 1];
        if (ty_span_to_int(ty_span_of(entry->d_name), &id) && read_fields(id, fields) &&
            fields[field] == value)
            ids[count++] = (pid_t)id;
    }
    if (folder)
        closedir(folder);
    return count;
}

int ty_list_children(pid_t parent, pid_t *ids, int most) {
    return list_where(PARENT, parent, ids, most);
}

int ty_list_group(pid_t group, pid_t *ids, int most) { return list_where(GROUP, group, ids, most); }
