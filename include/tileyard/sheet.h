/* A level file as written: its `key: value` lines, comments and map rows, before any game has
 * judged them. Overrides, importers and the editor all work on a sheet. */
#ifndef TILEYARD_SHEET_H
#define TILEYARD_SHEET_H

#include "tileyard/error.h"

enum { TY_MAX_LEVEL_BYTES = 8 << 20, TY_MAX_SIDE = 1024, TY_MAX_SHEET_LINES = 4096 };

typedef struct ty_entry {
    char *key;   /* in lower case; NULL for a comment */
    char *value; /* trimmed; for a comment, the whole line */
    int line;    /* 0 if it did not come from the file */
} ty_entry;

/* Start it as {0}. */
typedef struct ty_sheet {
    ty_entry *entries;
    int count, room;
    ty_grid map;    /* 0 by 0 if there is none; the letters are as typed */
    int map_line;   /* of "map:" */
    int *row_lines; /* the file's line for each row, or NULL */
} ty_sheet;

/* Reads a file's bytes, which must be UTF-8. Free the sheet either way. */
bool ty_sheet_parse(ty_sheet *sheet, const void *bytes, size_t length, ty_error *error);
void ty_sheet_free(ty_sheet *sheet);
/* Writes the entries and comments in their order, then the map. */
void ty_sheet_write(const ty_sheet *sheet, ty_text *out);

/* The first entry with that key, or NULL. */
const ty_entry *ty_sheet_find(const ty_sheet *sheet, const char *key);
/* These return false if memory ran out. `set` replaces the first entry with that key, or
 * else adds one. Any change makes earlier entry pointers invalid. */
bool ty_sheet_add(ty_sheet *sheet, const char *key, const char *value);
bool ty_sheet_set(ty_sheet *sheet, const char *key, const char *value);
bool ty_sheet_set_map(ty_sheet *sheet, const ty_grid *map);
/* Adds a square to those listed under a key. */
bool ty_sheet_add_square(ty_sheet *sheet, const char *key, ty_point square);
void ty_sheet_remove(ty_sheet *sheet, int index);
/* Applies "KEY=VALUE", as --set does. */
bool ty_sheet_override(ty_sheet *sheet, const char *assignment, ty_error *error);

/* The file's line that holds a square of the map, or 0. */
int ty_sheet_line_of(const ty_sheet *sheet, ty_point square);

/* For a game's `read`: the squares listed under `key`, which must be distinct, on the map, and
 * from `least` to `most` in number. A missing key lists none. Returns the count, or -1. */
int ty_sheet_squares(const ty_sheet *sheet, const char *key, int least, int most, ty_point *squares,
                     ty_error *error);
/* The line of the first entry with that key, or 0. */
int ty_sheet_key_line(const ty_sheet *sheet, const char *key);
/* Rejects a level for a key that it lacks; `example` is a value that would do. */
bool ty_sheet_missing(const ty_sheet *sheet, const char *key, const char *example, ty_error *error);
/* For a game's `write`: a "key: x,y x,y" line, unless there are no squares. */
void ty_write_squares(ty_text *out, const char *key, const ty_point *squares, int count);
void ty_write_map(ty_text *out, const ty_grid *map);

#endif
