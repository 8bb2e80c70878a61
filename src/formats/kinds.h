/* The kinds of file that Tileyard writes. An output may replace only a file of its own kind. */
#ifndef TY_FORMATS_KINDS_H
#define TY_FORMATS_KINDS_H

#include "tileyard/error.h"

typedef struct ty_file_kind {
    const char *name; /* for a message: "a replay" */
    /* `opening` is the file's first bytes, followed by a NUL. Text is already UTF-8. */
    bool (*matches)(const char *path, ty_span opening);
    const char *signature; /* in place of `matches`: the bytes that stand at `offset` */
    size_t offset;
} ty_file_kind;

extern const ty_file_kind ty_level_file, ty_replay_file, ty_tmx_file, ty_tmj_file, ty_png_file,
    ty_gif_file, ty_mp4_file, ty_csv_file, ty_sqlite_file;

/* Refuses a path that holds a folder, or a file of another kind. Nothing is lost by writing to an
 * unused name, an empty file, a device or a pipe. */
bool ty_check_replaceable(const char *path, const ty_file_kind *kind, ty_error *error);

#endif
