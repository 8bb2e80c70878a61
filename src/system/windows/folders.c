#include "system/files.h"

#include <ctype.h>
#include <errno.h>

#include "base/array.h"
#include "system/windows/wide.h"

/* These are devices in every folder, whatever ending they have. */
static bool names_device(const char *name) {
    static const char *const plain[] = {"con", "prn", "aux", "nul", NULL};
    static const char *const numbered[] = {"com", "lpt", NULL};
    const ty_span stem = ty_span_trim((ty_span){name, strcspn(name, ".")});
    return ty_span_find(stem, plain) >= 0 || (stem.length == 4 && isdigit((unsigned char)name[3]) &&
                                              ty_span_find((ty_span){name, 3}, numbered) >= 0);
}

void ty_make_usable_name(char *name) {
    if (names_device(name) || name[0] == '.')
        name[0] = '_';
    for (char *c = name; *c; c++)
        if (strchr("<>:\"/\\|?*", *c) || (unsigned char)*c < ' ' || (!c[1] && strchr(". ", *c)))
            *c = '_';
}

static DWORD attributes_of(const char *path) {
    const DWORD attributes = GetFileAttributesW(ty_wide_path(path).text);
    ty_with_errno(attributes != INVALID_FILE_ATTRIBUTES);
    return attributes;
}

bool ty_path_exists(const char *path) { return attributes_of(path) != INVALID_FILE_ATTRIBUTES; }

bool ty_path_is_missing(const char *path) {
    return !ty_path_exists(path) && (errno == ENOENT || errno == ENOTDIR);
}

bool ty_is_folder(const char *path) {
    const DWORD attributes = attributes_of(path);
    return attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_DIRECTORY;
}

bool ty_is_plain_file(const char *path) {
    return !ty_is_stream(path) && ty_path_exists(path) && !ty_is_folder(path);
}

bool ty_is_program(const char *path) {
    ty_text name = {0};
    ty_text_add(&name, path);
    ty_text_add(&name, ty_span_is(ty_span_of(ty_path_ending(path)), ".exe") ? "" : ".exe");
    const bool found = ty_is_plain_file(ty_text_string(&name));
    ty_text_free(&name);
    return found;
}

bool ty_is_stream(const char *path) {
    static const char *const standard[] = {"-", "nul", "con", NULL};
    return ty_span_find(ty_span_of(path), standard) >= 0 || strncmp(path, "\\\\.\\", 4) == 0;
}

static void add_with_slashes(ty_text *out, const wchar_t *path) {
    const size_t start = out->length;
    if (wcsncmp(path, L"\\\\?\\UNC\\", 8) == 0) {
        ty_text_add_char(out, '/');
        path += 7;
    } else if (wcsncmp(path, L"\\\\?\\", 4) == 0) {
        path += 4;
    }
    ty_add_wide(out, path, wcslen(path));
    for (size_t i = start; i < out->length; i++)
        out->data[i] = out->data[i] == '\\' ? '/' : out->data[i];
}

/* Appends a path that exists as the disk spells it, through any links. */
static bool add_final_path(const char *path, ty_text *out) {
    ty_wide final;
    const HANDLE file = ty_open_existing(path, FILE_READ_ATTRIBUTES, true);
    if (!file)
        return false;
    const DWORD length = GetFinalPathNameByHandleW(file, final.text, TY_WIDE_SIZE, 0);
    CloseHandle(file);
    if (length == 0 || length >= TY_WIDE_SIZE)
        return false;
    add_with_slashes(out, final.text);
    return true;
}

void ty_path_resolve(const char *path, ty_text *out) {
    ty_wide wide = {L""};
    ty_text full = {0}, known = {0};
    GetFullPathNameW(ty_wide_path(path[0] ? path : ".").text, TY_WIDE_SIZE, wide.text, NULL);
    add_with_slashes(&full, wide.text);
    if (full.length > strlen("C:/") && full.data[full.length - 1] == '/')
        ty_text_truncate(&full, full.length - 1);
    ty_text_add(&known, ty_text_string(&full));
    /* A drive alone would mean its current folder. */
    while (known.length > strlen("C:") && !add_final_path(known.data, out)) {
        const char *slash = strrchr(known.data, '/');
        ty_text_truncate(&known, slash ? (size_t)(slash - known.data) : 0);
    }
    ty_text_add(out, ty_text_string(&full) + (known.length > strlen("C:") ? known.length : 0));
    ty_text_free(&full);
    ty_text_free(&known);
}

static bool is_one_file(const char *a, const char *b) {
    BY_HANDLE_FILE_INFORMATION one, other;
    return ty_file_information(a, true, &one) && ty_file_information(b, true, &other) &&
           one.dwVolumeSerialNumber == other.dwVolumeSerialNumber &&
           one.nFileIndexHigh == other.nFileIndexHigh && one.nFileIndexLow == other.nFileIndexLow &&
           (one.nFileIndexHigh || one.nFileIndexLow); /* some network disks number every file 0 */
}

bool ty_same_file(const char *a, const char *b) {
    ty_text first = {0}, second = {0};
    ty_path_resolve(a, &first);
    ty_path_resolve(b, &second);
    const int order = CompareStringOrdinal(ty_wide_path(ty_text_string(&first)).text, -1,
                                           ty_wide_path(ty_text_string(&second)).text, -1, TRUE);
    ty_text_free(&first);
    ty_text_free(&second);
    return order == CSTR_EQUAL || is_one_file(a, b);
}

bool ty_check_writable(const char *path, ty_error *error) {
    ty_text folder = {0};
    ty_path_resolve(path, &folder);
    ty_text_truncate(&folder,
                     (size_t)(ty_path_name(ty_text_string(&folder)) - ty_text_string(&folder)));
    const HANDLE file = ty_is_plain_file(path)
                            ? ty_open_existing(path, FILE_WRITE_DATA, true)
                            : ty_open_existing(ty_text_string(&folder), FILE_ADD_FILE, true);
    const bool ok = file ? CloseHandle(file) : ty_file_fault(error, path, "write");
    ty_text_free(&folder);
    return ok;
}

bool ty_folder_make(const char *path, ty_error *error) {
    ty_text part = {0};
    /* The first parts may be a drive or a server, so only the last one's failure counts. */
    for (const char *c = path; *c && !ty_is_folder(path);) {
        do
            ty_text_add_char(&part, *c++);
        while (*c && !ty_separates_folders(*c));
        if (ty_is_plain_file(ty_text_string(&part))) {
            errno = EEXIST;
            break;
        }
        ty_with_errno(CreateDirectoryW(ty_wide_path(ty_text_string(&part)).text, NULL));
    }
    const int cause = errno;
    ty_text_free(&part);
    if (!path[0] || ty_is_folder(path))
        return true;
    errno = cause;
    return ty_file_fault(error, path, "make a folder of");
}

void ty_folder_remove_if_empty(const char *path) { RemoveDirectoryW(ty_wide_path(path).text); }

bool ty_folder_close_to_others(const char *path) { return ty_is_folder(path); }

static int by_name(const void *a, const void *b) {
    return strcmp(ty_text_string(a), ty_text_string(b));
}

bool ty_folder_list(const char *path, ty_text *out, ty_error *error) {
    ty_text pattern = {0}, *names = NULL;
    ty_text_printf(&pattern, "%s/*", path);
    WIN32_FIND_DATAW found;
    const HANDLE search = FindFirstFileW(ty_wide_path(ty_text_string(&pattern)).text, &found);
    const bool opened = ty_with_errno(search != INVALID_HANDLE_VALUE);
    ty_text_free(&pattern);
    if (!opened)
        return ty_file_fault(error, path, "list");
    int count = 0, room = 0;
    do {
        const bool grown = TY_RESERVE(names, room, count + 1);
        out->failed |= !grown;
        if (grown && found.cFileName[0] != L'.' &&
            !(found.dwFileAttributes & FILE_ATTRIBUTE_HIDDEN)) {
            names[count] = (ty_text){0};
            ty_add_wide(&names[count++], found.cFileName, wcslen(found.cFileName));
        }
    } while (FindNextFileW(search, &found));
    FindClose(search);
    qsort(names, count, sizeof *names, by_name);
    for (int i = 0; i < count; i++) {
        ty_text_printf(out, "%s\n", ty_text_string(&names[i]));
        ty_text_free(&names[i]);
    }
    free(names);
    return true;
}

const char *ty_home_folder(void) {
    const char *home = getenv("USERPROFILE");
    return home && home[0] ? home : ".";
}

void ty_user_path(ty_user_folder folder, ty_text *out) {
    static const struct {
        const char *chosen, *usual, *within;
    } places[] = {
        [TY_CONFIG_HOME] = {"XDG_CONFIG_HOME", "APPDATA", "Tileyard"},
        [TY_DATA_HOME] = {"XDG_DATA_HOME", "APPDATA", "Tileyard"},
        [TY_STATE_HOME] = {"XDG_STATE_HOME", "LOCALAPPDATA", "Tileyard"},
        [TY_CACHE_HOME] = {"XDG_CACHE_HOME", "LOCALAPPDATA", "Tileyard\\Cache"},
    };
    const char *chosen = getenv(places[folder].chosen), *usual = getenv(places[folder].usual);
    if (chosen && ty_path_is_absolute(chosen))
        ty_text_printf(out, "%s/tileyard", chosen);
    else
        ty_text_printf(out, "%s\\%s", usual ? usual : ty_home_folder(), places[folder].within);
}
