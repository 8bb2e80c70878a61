#include "system/trees.h"

#include <errno.h>
#include <inttypes.h>

#include "system/clock.h"
#include "system/files.h"
#include "system/windows/wide.h"

enum { BLOCK_BYTES = 4096, MAX_DEPTH = 64, NAME_SIZE = 256 };

/* A file that OneDrive keeps is a reparse point too, but it doesn't stand for another's name. */
static bool is_link(const WIN32_FIND_DATAW *found) {
    return found->dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT &&
           IsReparseTagNameSurrogate(found->dwReserved0);
}

static bool find_one(const char *path, WIN32_FIND_DATAW *found) {
    const HANDLE search = FindFirstFileW(ty_wide_path(path).text, found);
    return search != INVALID_HANDLE_VALUE && FindClose(search);
}

bool ty_path_examine(const char *path, ty_path_facts *facts, ty_error *error) {
    BY_HANDLE_FILE_INFORMATION status;
    WIN32_FIND_DATAW found;
    if (!ty_file_information(path, false, &status))
        return ty_file_fault(error, path, "read");
    const bool is_plain = !(status.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) ||
                          (find_one(path, &found) && !is_link(&found));
    const bool is_folder = status.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    const double changed_ms = ty_filetime_ms(status.ftLastWriteTime) - TY_MS_BEFORE_1970;
    *facts = (ty_path_facts){.is_file = is_plain && !is_folder,
                             .is_folder = is_plain && is_folder,
                             .executable = ty_span_is(ty_span_of(ty_path_ending(path)), ".exe"),
                             .size = ty_join_halves(status.nFileSizeHigh, status.nFileSizeLow),
                             .changed_ns = (int64_t)(changed_ms * 1e6),
                             .age_seconds = (ty_date_ms() - changed_ms) / 1e3};
    return true;
}

bool ty_path_touch(const char *path) {
    const HANDLE file = ty_open_existing(path, FILE_WRITE_ATTRIBUTES, true);
    if (!file)
        return false;
    FILETIME now;
    GetSystemTimeAsFileTime(&now);
    SetFileTime(file, NULL, NULL, &now);
    return CloseHandle(file);
}

bool ty_path_rename(const char *from, const char *to, ty_error *error) {
    return ty_file_move(from, to) || ty_fail(error, "can't make %s: %s", to, strerror(errno));
}

/* Both the user's cache and their temporary folder are within their profile. */
bool ty_private_folder(const char *path) { return ty_folder_make(path, NULL); }

void ty_temporary_path(const char *name, ty_text *out) {
    ty_wide folder;
    ty_add_wide(out, folder.text, GetTempPathW(TY_WIDE_SIZE, folder.text));
    ty_text_add(out, name);
}

bool ty_tree_new(const char *parent, ty_text *path, ty_error *error) {
    const size_t start = path->length;
    ty_text_printf(path, "%s/draft-%" PRIx64, parent, ty_fresh_seed());
    if (path->failed)
        return ty_out_of_memory(error);
    return ty_with_errno(CreateDirectoryW(ty_wide_path(path->data + start).text, NULL)) ||
           ty_fail(error, "can't write in %s: %s", parent, strerror(errno));
}

/* Windows would take some names for a device, for another file, or for a way out of the tree. */
static bool is_usable(const char *name) {
    for (ty_span rest = ty_span_of(name), part; ty_span_split(&rest, '/', &part);) {
        char usable[NAME_SIZE];
        const bool is_hidden = part.length > 1 && part.data[0] == '.';
        if (!ty_span_copy(part, usable, sizeof usable))
            return false;
        ty_make_usable_name(usable);
        if (memcmp(usable + is_hidden, part.data + is_hidden, part.length - is_hidden) != 0)
            return false;
    }
    return true;
}

bool ty_tree_write(const char *tree, const char *name, ty_span bytes, bool executable,
                   ty_error *error) {
    (void)executable;
    if (!is_usable(name))
        return ty_reject(error, 0, "can't unpack %.200s: Windows allows no such name", name);
    ty_text path = {0};
    ty_text_printf(&path, "%s/%.*s", tree, (int)(ty_path_name(name) - name), name);
    bool ok = ty_folder_make(ty_text_string(&path), NULL);
    ty_text_add(&path, ty_path_name(name));
    ok = ok && ty_secret_file_write(ty_text_string(&path), bytes, false);
    const int cause = errno;
    ty_text_free(&path);
    if (ok)
        return true;
    if (cause == ENAMETOOLONG || cause == EISDIR || cause == ENOENT || cause == EEXIST)
        return ty_reject(error, 0, "can't unpack %.200s: %s", name, strerror(cause));
    return ty_fail(error, "can't write in %s: %s", tree, strerror(cause));
}

static void remove_one(const char *path, DWORD attributes) {
    const ty_wide wide = ty_wide_path(path);
    if (attributes & FILE_ATTRIBUTE_READONLY)
        SetFileAttributesW(wide.text, FILE_ATTRIBUTE_NORMAL);
    (attributes & FILE_ATTRIBUTE_DIRECTORY ? RemoveDirectoryW : DeleteFileW)(wide.text);
}

/* Adds up a tree, and perhaps removes it. What can't be measured counts as huge. */
static uint64_t walk(ty_text *path, const WIN32_FIND_DATAW *own, bool remove, int depth) {
    uint64_t size = ty_join_halves(own->nFileSizeHigh, own->nFileSizeLow) + BLOCK_BYTES;
    if (depth > MAX_DEPTH || path->failed)
        return UINT32_MAX;
    if (own->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY && !is_link(own)) {
        const size_t length = path->length;
        WIN32_FIND_DATAW found;
        ty_text_add(path, "/*");
        const HANDLE search = FindFirstFileW(ty_wide_path(ty_text_string(path)).text, &found);
        for (bool more = search != INVALID_HANDLE_VALUE; more;
             more = FindNextFileW(search, &found)) {
            ty_text_truncate(path, length + 1);
            ty_add_wide(path, found.cFileName, wcslen(found.cFileName));
            if (wcscmp(found.cFileName, L".") != 0 && wcscmp(found.cFileName, L"..") != 0)
                size += walk(path, &found, remove, depth + 1);
        }
        if (search != INVALID_HANDLE_VALUE)
            FindClose(search);
        ty_text_truncate(path, length);
    }
    if (remove)
        remove_one(ty_text_string(path), own->dwFileAttributes);
    return size;
}

static uint64_t walk_from(const char *top, bool remove) {
    WIN32_FIND_DATAW found;
    ty_text path = {0};
    ty_text_add(&path, top);
    const uint64_t size =
        !strpbrk(top, "*?") && find_one(top, &found) ? walk(&path, &found, remove, 0) : 0;
    ty_text_free(&path);
    return size;
}

void ty_tree_remove(const char *path) { walk_from(path, true); }

uint64_t ty_tree_size(const char *path) { return walk_from(path, false); }

uint64_t ty_free_space(const char *path) {
    ULARGE_INTEGER ours;
    return GetDiskFreeSpaceExW(ty_wide_path(path).text, &ours, NULL, NULL) ? ours.QuadPart
                                                                           : UINT64_MAX;
}
