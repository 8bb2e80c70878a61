#include "support/scratch_home.h"

#include <stdlib.h>
#include <uv.h>

#include "system/trees.h"

#ifdef _WIN32
/* The tests expect Linux's layout, which these variables choose. */
static int make_home(const char *folder) {
    static const char *const places[][2] = {{"USERPROFILE", ""},
                                            {"XDG_CONFIG_HOME", "/.config"},
                                            {"XDG_DATA_HOME", "/.local/share"},
                                            {"XDG_STATE_HOME", "/.local/state"},
                                            {"XDG_CACHE_HOME", "/.cache"}};
    int result = 0;
    for (int i = 0; i < TY_COUNT(places); i++) {
        ty_text path = {0};
        ty_text_printf(&path, "%s%s", folder, places[i][1]);
        result |= _putenv_s(places[i][0], ty_text_string(&path));
        ty_text_free(&path);
    }
    return result;
}
#else
static int make_home(const char *folder) {
    return setenv("HOME", folder, 1) | unsetenv("XDG_CONFIG_HOME") | unsetenv("XDG_DATA_HOME") |
           unsetenv("XDG_STATE_HOME") | unsetenv("XDG_CACHE_HOME");
}
#endif

int ty_enter_scratch_home(void **state) {
    ty_text parent = {0}, folder = {0};
    ty_temporary_path("tileyard-tests", &parent);
    const bool made = ty_private_folder(parent.data) && ty_tree_new(parent.data, &folder, NULL);
    ty_text_free(&parent);
    *state = folder.data;
    return made ? make_home(folder.data) | uv_chdir(folder.data) : -1;
}

int ty_leave_scratch_home(void **state) {
    const int result = uv_chdir("/");
    ty_tree_remove(*state);
    free(*state);
    return result;
}
