/* Windows takes its text as UTF-16, and reports its errors outside errno. */
#ifndef TY_SYSTEM_WINDOWS_WIDE_H
#define TY_SYSTEM_WINDOWS_WIDE_H

#include <windows.h>

#include "tileyard/text.h"

enum { TY_WIDE_SIZE = 4096 };

typedef struct ty_wide {
    wchar_t text[TY_WIDE_SIZE];
} ty_wide;

/* With Windows' own slashes. One that is too long comes out empty, so that using it fails. */
ty_wide ty_wide_path(const char *path);
/* A copy that ends in two NULs, to release with free(); NULL if memory ran out. */
wchar_t *ty_widen(ty_span text);
/* Appends it as UTF-8. */
void ty_add_wide(ty_text *out, const wchar_t *text, size_t length);
/* Adds a word to a command line, as the C library of the new program will take it apart again. */
void ty_add_argument(ty_text *line, const char *word);

/* Returns `ok`. If that is false, errno then says what GetLastError does. */
bool ty_with_errno(bool ok);
/* Opens a file or a folder that exists, in nobody's way. NULL with errno set if it can't. */
HANDLE ty_open_existing(const char *path, DWORD access, bool follow_link);
/* False with errno set. */
bool ty_file_information(const char *path, bool follow_link, BY_HANDLE_FILE_INFORMATION *facts);

static inline uint64_t ty_join_halves(DWORD high, DWORD low) { return (uint64_t)high << 32 | low; }

/* Windows counts time in tenths of a microsecond, and dates from 1601. */
static inline double ty_filetime_ms(FILETIME time) {
    return (double)ty_join_halves(time.dwHighDateTime, time.dwLowDateTime) / 1e4;
}
#define TY_MS_BEFORE_1970 11644473600000.0

#endif
