#include "runner/project/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>

#include "base/array.h"
#include "runner/project/file_names.h"
#include "system/encoding.h"
#include "system/files.h"
#include "system/letters.h"

enum { PIECE_BYTES = 1 << 16, HEADER_BYTES = 512, OWNER_MAY_RUN = 0100 };

struct ty_archive {
    ty_archive_source source;
    struct archive *reader;
    void *former_locale;
    char **environments; /* sorted: the folders, each with its slash, that hold an environment */
    int environment_count, environment_room;
    ty_text path;
    int64_t unread; /* of the present file */
    ty_error error;
    char piece[PIECE_BYTES];
};

void ty_name_recode(const char *name, const char *encoding, ty_text *out) {
    ty_text recoded = {0};
    bool ok = ty_text_recode(ty_span_of(name), "UTF-8", "UTF-8", &recoded, NULL);
    if (!ok && encoding) {
        ty_text_clear(&recoded);
        ok = ty_text_recode(ty_span_of(name), encoding, "UTF-8", &recoded, NULL);
    }
    ty_text_add(out, ok ? ty_text_string(&recoded) : name);
    ty_text_free(&recoded);
}

static bool report_damage(ty_archive *archive) {
    const char *cause = archive_error_string(archive->reader);
    /* Asked about a file of no known format, libarchive reads past the end of its own list. */
    if (archive_format(archive->reader) && archive_read_has_encrypted_entries(archive->reader) > 0)
        return ty_reject(&archive->error, 0, "the archive has a password; pack it without one");
    return ty_reject(&archive->error, 0, "the archive is damaged, or is no archive at all (%.*s)",
                     TY_SPAN(ty_span_trim(ty_span_of(cause ? cause : "it can't be read"))));
}

static bool start_reading(ty_archive *archive) {
    archive_read_free(archive->reader);
    struct archive *reader = archive->reader = archive_read_new();
    if (!reader)
        return ty_out_of_memory(&archive->error);
    /* Read from the front, a zip that was cut short would seem whole. */
    archive_read_support_format_zip_seekable(reader);
    archive_read_support_format_7zip(reader);
    archive_read_support_format_rar(reader);
    archive_read_support_format_rar5(reader);
    archive_read_support_format_tar(reader);
    archive_read_support_filter_gzip(reader);
    archive_read_support_filter_bzip2(reader);
    archive_read_support_filter_xz(reader);
    archive_read_support_filter_zstd(reader);
    const ty_archive_source *source = &archive->source;
    const int status =
        source->path ? archive_read_open_filename(reader, source->path, PIECE_BYTES)
                     : archive_read_open_memory(reader, source->bytes.data, source->bytes.length);
    return status == ARCHIVE_OK || report_damage(archive);
}

/* Makes the path relative and plain, or empty for litter. Returns its fault, if it has one. */
static const char *clean_path(ty_archive *archive, const char *stored) {
    ty_text name = {0};
    if (archive->source.encoding)
        ty_name_recode(stored, archive->source.encoding, &name);
    else
        ty_text_add(&name, stored);
    for (size_t i = 0; i < name.length; i++)
        if (name.data[i] == '\\') /* some Windows tools write their own slashes */
            name.data[i] = '/';
    const char *fault = NULL;
    bool is_litter = false;
    int depth = 0;
    for (ty_span rest = ty_span_of(ty_text_string(&name)), part;
         ty_span_split(&rest, '/', &part);) {
        if (part.length == 0 || ty_span_equals(part, "."))
            continue;
        if (ty_span_equals(part, ".."))
            fault = "its path leads out of the archive";
        else
            is_litter = is_litter || ty_is_litter(part);
        if (depth++ > 0)
            ty_text_add_char(&archive->path, '/');
        ty_text_add_bytes(&archive->path, part.data, part.length);
    }
    ty_text_free(&name);
    if (is_litter)
        ty_text_clear(&archive->path);
    return depth > TY_MAX_FOLDER_DEPTH ? "its folders are nested too deep" : fault;
}

/* The path of anything but a wanted plain file is "". */
static bool next_entry(ty_archive *archive, ty_archive_file *file) {
    struct archive_entry *entry;
    if (archive->error.kind != TY_OK)
        return false;
    const int status = archive_read_next_header(archive->reader, &entry);
    if (status == ARCHIVE_EOF)
        return false;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
        return report_damage(archive);
    const char *stored = archive_entry_pathname(entry);
    *file = (ty_archive_file){.size = (uint64_t)archive_entry_size(entry),
                              .executable = archive_entry_perm(entry) & OWNER_MAY_RUN};
    archive->unread = archive_entry_size(entry);
    ty_text_clear(&archive->path);
    if (!stored)
        file->fault = "its name is damaged";
    else if (archive_entry_filetype(entry) == AE_IFREG && !archive_entry_hardlink(entry))
        file->fault = clean_path(archive, stored);
    file->path = stored ? ty_text_string(&archive->path) : "?";
    return !archive->path.failed || ty_out_of_memory(&archive->error);
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_environment(ty_archive *archive, const char *mark) {
    if (!TY_RESERVE(archive->environments, archive->environment_room,
                    archive->environment_count + 1))
        return false;
    char *folder = ty_span_duplicate((ty_span){mark, (size_t)(ty_path_name(mark) - mark)});
    if (folder)
        archive->environments[archive->environment_count++] = folder;
    return folder != NULL;
}

/* An environment's mark may come after its files, so the names are read through once first. */
static bool survey(ty_archive *archive) {
    const uint64_t limit = (uint64_t)archive->source.max_mb << 20;
    uint64_t total = 0;
    for (ty_archive_file file = {.path = ""}; next_entry(archive, &file);) {
        total += file.size + HEADER_BYTES;
        if (file.size > limit || total > limit)
            return ty_reject(&archive->error, 0, "it is too big: it holds more than %d MB",
                             archive->source.max_mb);
        if (strcmp(ty_path_name(file.path), TY_ENVIRONMENT_MARK) == 0 &&
            !add_environment(archive, file.path))
            return ty_out_of_memory(&archive->error);
    }
    if (archive->environments)
        qsort(archive->environments, archive->environment_count, sizeof(char *), by_text);
    return archive->error.kind == TY_OK;
}

static bool is_in_environment(const ty_archive *archive, const char *path) {
    bool found = false;
    for (ty_span rest = ty_span_of(path), part;
         archive->environments && !found && ty_span_split(&rest, '/', &part);) {
        if (!ty_is_environment_part(part))
            continue;
        char *folder = ty_span_duplicate((ty_span){path, (size_t)(part.data - path)});
        found = folder && bsearch(&folder, archive->environments, archive->environment_count,
                                  sizeof(char *), by_text);
        free(folder);
    }
    return found;
}

ty_archive *ty_archive_open(const ty_archive_source *source, ty_error *error) {
    ty_archive *archive = calloc(1, sizeof *archive);
    if (!archive) {
        ty_out_of_memory(error);
        return NULL;
    }
    archive->source = *source;
    /* libarchive gives names in the thread's locale, and loses those that don't fit it. */
    archive->former_locale = ty_locale_use_utf8();
    if (start_reading(archive) && survey(archive) && start_reading(archive))
        return archive;
    ty_archive_close(archive, error);
    return NULL;
}

bool ty_archive_next(ty_archive *archive, ty_archive_file *file) {
    while (next_entry(archive, file))
        if (file->path[0] && !is_in_environment(archive, file->path))
            return true;
    return false;
}

bool ty_archive_read(ty_archive *archive, ty_span *piece) {
    const la_ssize_t length = archive_read_data(archive->reader, archive->piece, PIECE_BYTES);
    *piece = (ty_span){archive->piece, length > 0 ? (size_t)length : 0};
    archive->unread -= (int64_t)piece->length;
    return length < 0 || (length == 0 && archive->unread > 0) ? report_damage(archive) : length > 0;
}

bool ty_archive_close(ty_archive *archive, ty_error *error) {
    const bool ok = archive->error.kind == TY_OK;
    if (!ok && error)
        *error = archive->error;
    archive_read_free(archive->reader);
    ty_locale_restore(archive->former_locale);
    for (int i = 0; i < archive->environment_count; i++)
        free(archive->environments[i]);
    free(archive->environments);
    ty_text_free(&archive->path);
    free(archive);
    return ok;
}
