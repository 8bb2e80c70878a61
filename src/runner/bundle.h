/* A project's files in memory. */
#ifndef TY_RUNNER_BUNDLE_H
#define TY_RUNNER_BUNDLE_H

#include "base/sha256.h"
#include "runner/paths.h"

enum { TY_MAX_BUNDLE_MB = 256, TY_MAX_BUNDLE_FILES = 10000 };

typedef struct ty_bundle_file {
    char *path; /* relative, with no ".." in it */
    ty_text bytes;
    bool executable;
    int order; /* in which it was added */
} ty_bundle_file;

/* Start it as {0}, and free it whether or not it could be read. */
typedef struct ty_bundle {
    ty_bundle_file *files;
    int count, room;
    uint64_t size;
    bool is_too_big;
    ty_path origin; /* the folder where these very files lie, or "" if they came from an archive */
} ty_bundle;

/* Adds an empty file for the caller to fill with `size` bytes; NULL past the limits. */
ty_bundle_file *ty_bundle_add(ty_bundle *bundle, const char *path, uint64_t size, ty_error *error);
/* Counts further bytes against the limit. */
bool ty_bundle_count_bytes(ty_bundle *bundle, uint64_t size, ty_error *error);
/* Sorts the files by path. Of two with one path, the later stays. */
void ty_bundle_sort(ty_bundle *bundle);
void ty_bundle_free(ty_bundle *bundle);

/* The file with this path in a sorted bundle, or NULL. */
ty_bundle_file *ty_bundle_find(const ty_bundle *bundle, const char *path);
/* The project's bot.conf, or NULL. It may be in a folder, with only a report or the like outside.
 */
const ty_bundle_file *ty_bundle_manifest(const ty_bundle *bundle);

/* Gives a file another name in the same folder. This and the next are false if memory ran out. */
bool ty_bundle_rename(ty_bundle_file *file, const char *name);
/* Moves every file into a folder. */
bool ty_bundle_wrap(ty_bundle *bundle, const char *folder);
/* Keeps only what is in a folder, which is given with its last slash, and makes that the top. */
void ty_bundle_narrow(ty_bundle *bundle, ty_span folder);

/* A hash of the names and contents, whatever their dates and packing. */
void ty_bundle_hash(const ty_bundle *bundle, char digest[TY_DIGEST_SIZE]);
/* Writes the files into a new draft in the cache. */
bool ty_bundle_draft(const ty_bundle *bundle, ty_path *draft, ty_error *error);
/* A folder in the cache that holds the files as they are now. */
bool ty_bundle_snapshot(const ty_bundle *bundle, ty_path *folder, ty_error *error);

/* Reads a file, a folder or an archive into a sorted bundle (project/read.c). It leaves out litter,
 * links and Python environments, takes off wrapping folders, and opens an archive that stands for
 * the whole project. */
bool ty_bundle_read(ty_bundle *bundle, const char *path, ty_error *error);

#endif
