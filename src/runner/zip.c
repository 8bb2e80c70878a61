/* Reads zip archives (PKWARE's APPNOTE) by their central directory. */
#include <iconv.h>
#include <string.h>
#include <sys/stat.h>
#include <zlib.h>

#include "runner/bundle.h"
#include "runner/packing.h"
#include "system/files.h"

/* Each record's size, and where its fields are. */
enum { END_SIZE = 22, END_COUNT = 10, END_START = 16 };
enum { END64_SIZE = 56, END64_COUNT = 32, END64_START = 48, LOCATOR_SIZE = 20, LOCATOR_END = 8 };
enum {
    ENTRY_SIZE = 46,
    ENTRY_FLAGS = 8,
    ENTRY_METHOD = 10,
    ENTRY_CRC = 16,
    ENTRY_PACKED = 20,
    ENTRY_LENGTH = 24,
    ENTRY_NAME = 28,
    ENTRY_EXTRA = 30,
    ENTRY_COMMENT = 32,
    ENTRY_MODE = 40,
    ENTRY_HEADER = 42
};
enum { HEADER_SIZE = 30, HEADER_NAME = 26, HEADER_EXTRA = 28 };
enum { STORED = 0, DEFLATED = 8, ENCRYPTED = 1, ZIP64_EXTRA = 1, SIGNATURE_SIZE = 4 };
enum { MAX_ENVIRONMENTS = 256 }; /* since every name is compared with each */

typedef struct entry {
    ty_span name;
    unsigned flags, method, mode;
    uint64_t crc, packed, length, header;
} entry;

static bool holds(const ty_text *zip, uint64_t at, uint64_t length) {
    return at <= zip->length && length <= zip->length - at;
}

/* A little-endian number, or 0 outside the archive. */
static uint64_t number(const ty_text *zip, uint64_t at, int size) {
    uint64_t value = 0;
    if (holds(zip, at, size))
        for (int i = size - 1; i >= 0; i--)
            value = value << 8 | (uint8_t)zip->data[at + i];
    return value;
}

static bool has_record(const ty_text *zip, uint64_t at, int size, const char *signature) {
    return holds(zip, at, size) && memcmp(zip->data + at, signature, SIGNATURE_SIZE) == 0;
}

static bool damaged(ty_error *error) {
    return ty_reject(error, 0, "the zip is damaged, or is not a zip at all");
}

static bool find_directory(const ty_text *zip, uint64_t *start, uint64_t *count) {
    for (uint64_t back = END_SIZE; back <= zip->length && back <= END_SIZE + UINT16_MAX; back++) {
        const uint64_t end = zip->length - back;
        if (!has_record(zip, end, END_SIZE, "PK\5\6"))
            continue;
        *count = number(zip, end + END_COUNT, 2);
        *start = number(zip, end + END_START, 4);
        const uint64_t end64 = number(zip, end - LOCATOR_SIZE + LOCATOR_END, 8);
        if (has_record(zip, end - LOCATOR_SIZE, LOCATOR_SIZE, "PK\6\7") &&
            has_record(zip, end64, END64_SIZE, "PK\6\6")) {
            *count = number(zip, end64 + END64_COUNT, 8);
            *start = number(zip, end64 + END64_START, 8);
        }
        return true;
    }
    return false;
}

/* Archivers that stream put even small sizes into a Zip64 field. */
static void read_wide_fields(const ty_text *zip, uint64_t at, uint64_t end, entry *file) {
    for (; at + 4 <= end; at += 4 + number(zip, at + 2, 2)) {
        if (number(zip, at, 2) != ZIP64_EXTRA)
            continue;
        uint64_t *fields[] = {&file->length, &file->packed, &file->header}, next = at + 4;
        for (int i = 0; i < TY_COUNT(fields); i++)
            if (*fields[i] == UINT32_MAX) {
                *fields[i] = number(zip, next, 8);
                next += 8;
            }
    }
}

static bool read_entry(const ty_text *zip, uint64_t *at, entry *file) {
    const uint64_t name = *at + ENTRY_SIZE, name_length = number(zip, *at + ENTRY_NAME, 2);
    if (!has_record(zip, *at, ENTRY_SIZE, "PK\1\2") || !holds(zip, name, name_length))
        return false;
    *file = (entry){.name = {zip->data + name, name_length},
                    .flags = number(zip, *at + ENTRY_FLAGS, 2),
                    .method = number(zip, *at + ENTRY_METHOD, 2),
                    .mode = number(zip, *at + ENTRY_MODE, 2),
                    .crc = number(zip, *at + ENTRY_CRC, 4),
                    .packed = number(zip, *at + ENTRY_PACKED, 4),
                    .length = number(zip, *at + ENTRY_LENGTH, 4),
                    .header = number(zip, *at + ENTRY_HEADER, 4)};
    const uint64_t extra = name + name_length, comment = extra + number(zip, *at + ENTRY_EXTRA, 2);
    read_wide_fields(zip, extra, comment, file);
    *at = comment + number(zip, *at + ENTRY_COMMENT, 2);
    return true;
}

static bool convert(const char *encoding, ty_span name, ty_path *out) {
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1)
        return false;
    char *from = (char *)name.data, *to = out->text;
    size_t left = name.length, room = sizeof out->text - 1;
    const bool ok = iconv(converter, &from, &left, &to, &room) != (size_t)-1;
    *to = '\0';
    iconv_close(converter);
    return ok;
}

/* Makes `path` relative and plain, or empty for a folder or litter. */
static bool clean_name(ty_span name, ty_text *path, ty_error *error) {
    ty_path decoded;
    /* Windows still writes names in the code page of DOS, and sometimes with its own slashes. */
    if (!convert("UTF-8", name, &decoded) && !convert("CP437", name, &decoded))
        return damaged(error);
    for (char *slash = decoded.text; (slash = strchr(slash, '\\'));)
        *slash = '/';
    ty_span rest = ty_span_of(decoded.text), part = {0};
    bool wanted = true;
    for (int depth = 0; ty_span_split(&rest, '/', &part); depth++) {
        if (ty_span_equals(part, "..") || depth > TY_MAX_BUNDLE_DEPTH)
            return ty_reject(error, 0, "the zip has a path that %s: %.200s",
                             depth > TY_MAX_BUNDLE_DEPTH ? "is too deep" : "leads out of it",
                             decoded.text);
        if (part.length == 0 || ty_span_equals(part, "."))
            continue;
        wanted = wanted && !ty_is_litter(part);
        if (path->length)
            ty_text_add_char(path, '/');
        ty_text_add_bytes(path, part.data, part.length);
    }
    if (!wanted || !decoded.text[0] || decoded.text[strlen(decoded.text) - 1] == '/')
        ty_text_clear(path);
    return true;
}

static bool extract(ty_bundle *bundle, const ty_text *zip, const entry *file, const char *path,
                    ty_error *error) {
    if (file->flags & ENCRYPTED)
        return ty_reject(error, 0, "the zip has a password; pack it without one");
    if (file->method != STORED && file->method != DEFLATED)
        return ty_reject(error, 0, "the zip uses compression method %u; pack it with Deflate",
                         file->method);
    const uint64_t data = file->header + HEADER_SIZE + number(zip, file->header + HEADER_NAME, 2) +
                          number(zip, file->header + HEADER_EXTRA, 2);
    if (!has_record(zip, file->header, HEADER_SIZE, "PK\3\4") || !holds(zip, data, file->packed))
        return damaged(error);
    ty_bundle_file *added = ty_bundle_add(bundle, path, file->length, error);
    if (!added)
        return false;
    added->executable = file->mode & S_IXUSR;
    ty_text *bytes = &added->bytes;
    if (file->method == STORED)
        ty_text_add_bytes(bytes, zip->data + data, file->packed);
    else if (!ty_inflate((ty_span){zip->data + data, file->packed}, file->length, bytes))
        return damaged(error);
    if (bytes->failed)
        return ty_out_of_memory(error);
    return (bytes->length == file->length &&
            crc32_z(0, (const Bytef *)ty_text_string(bytes), bytes->length) == file->crc) ||
           damaged(error);
}

/* Lists the folders that hold a Python environment, each with its slash and then a NUL. */
static void find_environments(const ty_text *zip, uint64_t at, uint64_t count, ty_text *folders) {
    ty_text path = {0};
    entry file;
    for (int found = 0; count-- > 0 && found < MAX_ENVIRONMENTS && read_entry(zip, &at, &file);) {
        ty_text_clear(&path);
        clean_name(file.name, &path, NULL);
        const char *whole = ty_text_string(&path), *name = ty_path_name(whole);
        if (name > whole && strcmp(name, TY_VENV_MARK) == 0) {
            ty_text_add_bytes(folders, whole, (size_t)(name - whole));
            ty_text_add_char(folders, '\0');
            found++;
        }
    }
    ty_text_free(&path);
}

static bool lies_in(const ty_text *folders, const char *path) {
    for (size_t at = 0; at < folders->length; at += strlen(folders->data + at) + 1)
        if (strncmp(path, folders->data + at, strlen(folders->data + at)) == 0)
            return true;
    return false;
}

bool ty_zip_read(ty_bundle *bundle, const ty_text *archive, ty_error *error) {
    uint64_t at, count;
    if (!find_directory(archive, &at, &count))
        return damaged(error);
    ty_text path = {0}, environments = {0};
    find_environments(archive, at, count, &environments);
    bool ok = true;
    for (uint64_t i = 0; ok && i < count; i++) {
        entry file = {0};
        ty_text_clear(&path);
        ok = read_entry(archive, &at, &file) ? clean_name(file.name, &path, error) : damaged(error);
        if (ok && path.length > 0 && !S_ISLNK(file.mode) && !S_ISDIR(file.mode) &&
            !lies_in(&environments, path.data))
            ok = extract(bundle, archive, &file, ty_text_string(&path), error);
    }
    ty_text_free(&path);
    ty_text_free(&environments);
    return ok;
}
