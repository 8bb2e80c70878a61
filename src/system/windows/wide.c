#include "system/windows/wide.h"

#include <errno.h>

ty_wide ty_wide_path(const char *path) {
    ty_wide wide;
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide.text, TY_WIDE_SIZE))
        wide.text[0] = L'\0';
    for (wchar_t *slash = wide.text; (slash = wcschr(slash, L'/'));)
        *slash = L'\\';
    return wide;
}

wchar_t *ty_widen(ty_span text) {
    wchar_t *wide = calloc(text.length + 2, sizeof *wide);
    if (wide && text.length > 0)
        MultiByteToWideChar(CP_UTF8, 0, text.data, (int)text.length, wide, (int)text.length);
    return wide;
}

void ty_add_wide(ty_text *out, const wchar_t *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        uint32_t letter = text[i];
        if (i + 1 < length && IS_SURROGATE_PAIR(text[i], text[i + 1]))
            letter = 0x10000 + ((letter - HIGH_SURROGATE_START) << 10) +
                     (text[++i] - LOW_SURROGATE_START);
        ty_text_add_codepoint(out, letter);
    }
}

bool ty_with_errno(bool ok) {
    static const struct {
        DWORD theirs;
        int ours;
    } causes[] = {{ERROR_FILE_NOT_FOUND, ENOENT},   {ERROR_PATH_NOT_FOUND, ENOENT},
                  {ERROR_INVALID_NAME, ENOENT},     {ERROR_DIRECTORY, ENOTDIR},
                  {ERROR_ACCESS_DENIED, EACCES},    {ERROR_WRITE_PROTECT, EROFS},
                  {ERROR_SHARING_VIOLATION, EBUSY}, {ERROR_LOCK_VIOLATION, EAGAIN},
                  {ERROR_ALREADY_EXISTS, EEXIST},   {ERROR_FILE_EXISTS, EEXIST},
                  {ERROR_DISK_FULL, ENOSPC},        {ERROR_HANDLE_DISK_FULL, ENOSPC},
                  {ERROR_DIR_NOT_EMPTY, ENOTEMPTY}, {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG}};
    if (ok)
        return true;
    const DWORD cause = GetLastError();
    errno = EIO;
    for (int i = 0; i < TY_COUNT(causes); i++)
        if (causes[i].theirs == cause)
            errno = causes[i].ours;
    return false;
}

HANDLE ty_open_existing(const char *path, DWORD access, bool follow_link) {
    const HANDLE file = CreateFileW(
        ty_wide_path(path).text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
        NULL, OPEN_EXISTING,
        FILE_FLAG_BACKUP_SEMANTICS | (follow_link ? 0 : FILE_FLAG_OPEN_REPARSE_POINT), NULL);
    return ty_with_errno(file != INVALID_HANDLE_VALUE) ? file : NULL;
}

bool ty_file_information(const char *path, bool follow_link, BY_HANDLE_FILE_INFORMATION *facts) {
    const HANDLE file = ty_open_existing(path, FILE_READ_ATTRIBUTES, follow_link);
    if (!file)
        return false;
    const bool ok = ty_with_errno(GetFileInformationByHandle(file, facts));
    CloseHandle(file);
    return ok;
}

void ty_add_argument(ty_text *line, const char *word) {
    ty_text_add(line, line->length ? " " : "");
    if (*word && !strpbrk(word, " \t\n\"*?")) {
        ty_text_add(line, word);
        return;
    }
    ty_text_add_char(line, '"');
    for (; *word; word++) {
        const char after_backslashes = word[strspn(word, "\\")];
        if (after_backslashes == '"' || after_backslashes == '\0')
            ty_text_add_char(line, '\\');
        ty_text_add_char(line, *word);
    }
    ty_text_add_char(line, '"');
}
