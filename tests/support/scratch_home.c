#include "support/scratch_home.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int ty_enter_scratch_home(void **state) {
    char folder[] = "/tmp/tileyard-test-XXXXXX";
    if (!mkdtemp(folder))
        return -1;
    *state = strdup(folder);
    return setenv("HOME", folder, 1) | unsetenv("XDG_CONFIG_HOME") | unsetenv("XDG_DATA_HOME") |
           unsetenv("XDG_STATE_HOME") | unsetenv("XDG_CACHE_HOME") | chdir(folder);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts;
    (void)kind;
    (void)place;
    return remove(path);
}

int ty_leave_scratch_home(void **state) {
    enum { OPEN_FOLDERS = 8 };
    const int result = chdir("/") | nftw(*state, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
    free(*state);
    return result;
}
