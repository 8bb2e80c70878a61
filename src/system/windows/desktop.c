#include "system/desktop.h"

#include <stdlib.h>
#include <windows.h>

#include <shellapi.h>

ty_system ty_this_system(void) { return TY_WINDOWS; }

bool ty_has_desktop(void) { return !getenv("SSH_CONNECTION"); }

void ty_open_link(const char *url) { ShellExecuteA(NULL, "open", url, NULL, NULL, SW_SHOWNORMAL); }
