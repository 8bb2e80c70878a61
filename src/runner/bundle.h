/* A submission's files in memory, from a file, a folder or a zip, less the litter and the wrapping
 * folders that archivers and course sites add. */
#ifndef TY_RUNNER_BUNDLE_H
#define TY_RUNNER_BUNDLE_H

#include "base/sha256.h"
#include "runner/paths.h"

enum { TY_MAX_BUNDLE_MB = 256, TY_MAX_BUNDLE_FILES = 10000, TY_MAX_BUNDLE_DEPTH = 32 };

/* Marks a Python environment. It only works where it was made, so it is not taken along. */
#define TY_VENV_MARK "pyvenv.cfg"

typedef struct ty_bundle_file {
    char *path; /* relative, with no ".." in it */
    ty_text bytes;
    bool executable;
} ty_bundle_file;

/* Start it as {0}, and free it whether or not it could be read. */
typedef struct ty_bundle {
    ty_bundle_file *files; /* sorted by path */
    int count;
    size_t size;
    ty_path origin; /* the folder where these very files lie, or "" if they came from a zip */
} ty_bundle;

/* Hidden files, links and Python environments within a folder or a zip are left out. */
bool ty_bundle_read(ty_bundle *bundle, const char *path, ty_error *error);
void ty_bundle_free(ty_bundle *bundle);

/* Adds an empty file for the caller to fill with `size` bytes; NULL past the limits. */
ty_bundle_file *ty_bundle_add(ty_bundle *bundle, const char *path, size_t size, ty_error *error);
/* Gives a file another name in the same folder. */
bool ty_bundle_rename(ty_bundle_file *file, const char *name);
/* Whether a file or folder of this name is litter, such as __MACOSX. */
bool ty_is_litter(ty_span name);

/* A hash of the names and contents, whatever their dates and packing. */
void ty_bundle_hash(const ty_bundle *bundle, char digest[TY_DIGEST_SIZE]);
/* Writes the files into a new folder, which ty_cache_publish can make into `folder`. */
bool ty_bundle_draft(const ty_bundle *bundle, const char *folder, ty_path *draft, ty_error *error);
/* A folder in the cache that holds the files as they are now. */
bool ty_bundle_snapshot(const ty_bundle *bundle, ty_path *folder, ty_error *error);

bool ty_is_zip(const char *path);
/* Adds the files of a zip archive. */
bool ty_zip_read(ty_bundle *bundle, const ty_text *archive, ty_error *error);

#endif
