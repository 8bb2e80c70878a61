/* Reading a zip, 7z, rar or tar archive file by file, with libarchive. */
#ifndef TY_RUNNER_PROJECT_ARCHIVE_H
#define TY_RUNNER_PROJECT_ARCHIVE_H

#include "tileyard/error.h"

enum { TY_MAX_FOLDER_DEPTH = 32 };

typedef struct ty_archive_source {
    const char *path;     /* NULL for an archive that is in memory, */
    ty_span bytes;        /* as these bytes */
    const char *encoding; /* of the names that aren't UTF-8; if NULL, they stay as they are */
    int max_mb;           /* of all that it holds, unpacked */
} ty_archive_source;

typedef struct ty_archive_file {
    const char *path;  /* relative, with "/" between its parts; it lasts until the next file */
    const char *fault; /* why it must not be unpacked, such as a ".." in its path; else NULL */
    uint64_t size;     /* as the archive claims */
    bool executable;
} ty_archive_file;

typedef struct ty_archive ty_archive;

/* NULL with the reason. An archive is used and closed by the thread that opened it. */
ty_archive *ty_archive_open(const ty_archive_source *source, ty_error *error);
/* Moves to the next file, past litter, links and Python environments. A path may come twice, and
 * then the later file is the right one. False at the end, or if the archive is damaged. */
bool ty_archive_next(ty_archive *archive, ty_archive_file *file);
/* The next piece of that file, which lasts until the next call. False when there is no more. */
bool ty_archive_read(ty_archive *archive, ty_span *piece);
/* Frees it. False, with the reason, if any of it could not be read. */
bool ty_archive_close(ty_archive *archive, ty_error *error);

/* Appends a file's name in UTF-8 where `encoding`, which may be NULL, allows that. */
void ty_name_recode(const char *name, const char *encoding, ty_text *out);

#endif
