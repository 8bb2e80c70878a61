/* Reading other programs' grids as levels. A file becomes a table (table.h); the user's legend
 * and the game's importer say what its symbols mean; the result is an ordinary sheet. */
#ifndef TILEYARD_IMPORT_H
#define TILEYARD_IMPORT_H

#include "tileyard/level.h"
#include "tileyard/table.h"

enum { TY_MAX_MEANINGS = 12, TY_MAX_LEGEND = 96, TY_UNKNOWN = -1 };

/* Something that a symbol can stand for: a role in a legend, and a tile in Tiled. The first of a
 * game's meanings is its plain ground, which lies under objects. */
typedef struct ty_meaning {
    const char *name;
    const char *aliases; /* other words for it, separated by spaces; or NULL */
    char tile;           /* its letter in the map, or 0 */
    const char *key;     /* else the level's key that lists its squares */
    bool is_object;      /* it stands on a square, so a legend may say `name=@X:Y` */
    uint32_t colour;     /* 0xRRGGBB, in an exported tileset */
} ty_meaning;

/* A table on its way to being a level. */
typedef struct ty_reading {
    const ty_game *game;
    const ty_meaning *meanings; /* the game's */
    const ty_table *table;
    bool has_legend;
    int meaning_of[TY_MAX_SYMBOLS]; /* an index into the meanings, or TY_UNKNOWN */
    bool placed[TY_MAX_MEANINGS];   /* for objects with a tile: `squares` says where it is */
    ty_point squares[TY_MAX_MEANINGS];
    ty_sheet *sheet; /* it already has the file's facts and the user's overrides */
    ty_text *notes;  /* for ty_note */
} ty_reading;

typedef enum ty_likeness { TY_UNLIKE, TY_COULD_BE, TY_LOOKS_LIKE } ty_likeness;

typedef struct ty_importer {
    const ty_meaning *meanings; /* ends with a NULL name */
    bool doubled_cells;         /* people draw its cells two characters wide */
    /* For a file whose game nobody named. */
    ty_likeness (*likeness)(const ty_table *table);
    /* Settles the unknown symbols, and gives the sheet its map and any keys that it lacks. */
    bool (*read)(ty_reading *reading, ty_error *error);
} ty_importer;

/* The meaning with that name, alias or key, in any letter case; or TY_UNKNOWN. */
int ty_meaning_find(const ty_meaning *meanings, ty_span typed);
/* Adds up the squares of each meaning. False unless every symbol is a meaning's name or alias. */
bool ty_count_meanings(const ty_meaning *meanings, const ty_table *table,
                       int counts[TY_MAX_MEANINGS]);

/* Whether a symbol is in the grid, and has no meaning yet. */
static inline bool ty_is_unknown(const ty_reading *reading, int symbol) {
    return reading->meaning_of[symbol] == TY_UNKNOWN && reading->table->symbols[symbol].count > 0;
}

static inline void ty_reading_place(ty_reading *reading, int meaning, ty_point at) {
    reading->placed[meaning] = true;
    reading->squares[meaning] = at;
}

/* For an importer's `read`: sets the sheet's map, and lists the objects under their keys. A short
 * row or a symbol that is still unknown is an error. */
bool ty_reading_paint(ty_reading *reading, ty_error *error);
/* What is known so far as a --legend argument, quoted for a shell. */
typedef struct ty_legend_text {
    char text[512];
} ty_legend_text;
ty_legend_text ty_reading_legend(const ty_reading *reading);
/* A symbol as a legend spells it. */
const char *ty_symbol_name(const ty_table *table, int symbol);

/* What a legend says about how rows are split. Zero it to have that worked out. */
typedef struct ty_splitting {
    char separator;         /* ' ' stands for any run of blanks */
    int characters;         /* in a cell, where there is no separator */
    char not_separators[8]; /* signs that are cells */
    bool has_brackets;      /* a bracket or a quote is a cell */
} ty_splitting;

/* "wall=.,floor=space,start=@0:1", taken apart. */
typedef struct ty_legend {
    struct ty_legend_entry {
        ty_span role, value; /* they point into the legend's text, or at constants */
        bool is_square;
        ty_point square;
    } entries[TY_MAX_LEGEND];
    int count;
    ty_splitting splitting;
} ty_legend;

/* A NULL text is an empty legend. */
bool ty_legend_parse(ty_legend *legend, const char *text, ty_error *error);
bool ty_legend_apply(const ty_legend *legend, ty_reading *reading, ty_error *error);

/* What to read a file as. Everything is optional. */
typedef struct ty_import {
    const ty_game *game;          /* NULL to take it from the file, or else to guess */
    const char *legend;           /* as for --legend */
    const char *const *overrides; /* NULL-ended "KEY=VALUE" */
    ty_text *notes;               /* gets a line for each thing that was assumed */
} ty_import;

/* Whether text is in Tileyard's own format, if perhaps with mistakes. */
bool ty_is_level_text(ty_span text);
/* A level from the bytes of a level file, or of a grid in plain text, source code or JSON. */
ty_level *ty_import_level(const ty_import *import, const void *bytes, size_t length,
                          ty_error *error);
/* A level from a finished table, which may be narrowed on the way. */
ty_level *ty_import_table(const ty_import *import, const ty_legend *legend, ty_table *table,
                          ty_error *error);
/* The same once the game is known. */
ty_level *ty_import_as(const ty_game *game, const ty_import *import, const ty_legend *legend,
                       ty_table *table, ty_error *error);

#endif
