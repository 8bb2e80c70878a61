/* Reading other programs' grids as levels. A file becomes a table of symbols; the user's legend
 * and the game's importer say what they mean; the result is an ordinary sheet. */
#ifndef TILEYARD_IMPORT_H
#define TILEYARD_IMPORT_H

#include "tileyard/level.h"
#include "tileyard/sheet.h"

enum {
    TY_MAX_MEANINGS = 12,
    TY_MAX_LEGEND = 96,
    TY_MAX_SYMBOLS = 256,
    TY_MAX_FACTS = 10000,
    TY_SYMBOL_SIZE = 32,
    TY_BLANK = 0,   /* the symbol of a space, an empty cell and the end of a short row */
    TY_UNKNOWN = -1 /* in place of a meaning */
};

/* Something that a symbol can stand for: a role in a legend, and a tile in Tiled. The first of a
 * game's meanings is its plain ground, which lies under objects. */
typedef struct ty_meaning {
    const char *name;
    const char *aliases; /* other words for it, separated by spaces; or NULL */
    char tile;           /* its letter in the map, or 0 */
    const char *key;     /* else the level's key that lists its squares */
    bool is_object;      /* it stands on a square, so a legend may say `name=@X:Y` */
    uint32_t colour;     /* 0xRRGGBB, in an exported tileset */
    bool may_be_covered; /* by another object with a tile */
} ty_meaning;

/* The meaning with that name, alias or key, in any letter case; or TY_UNKNOWN. */
int ty_meaning_find(const ty_meaning *meanings, ty_span typed);

/* "wall=.,floor=space,start=@0:1", taken apart. */
typedef struct ty_legend {
    struct ty_legend_entry {
        ty_span role, value; /* they point into the legend's text, or at constants */
        bool is_square;
        ty_point square;
    } entries[TY_MAX_LEGEND];
    int count;
    struct ty_splitting {
        char separator; /* ' ' stands for any run of blanks */
        int characters; /* in a cell, where there is no separator */
    } splitting;        /* zero to have it worked out */
    bool is_cell[128];  /* the signs that it names, which are no separators or brackets */
} ty_legend;

/* One of the different things that cells hold, such as "#", "88" or "grass", and where it lies. An
 * object that was put on a square is a symbol too, such as "@0:1". */
typedef struct ty_symbol {
    char text[TY_SYMBOL_SIZE];
    int meaning;                    /* an index into the game's meanings, or TY_UNKNOWN */
    int count, on_border, touching; /* its squares, and the pairs of them side by side */
    ty_point first, last;
    const struct ty_symbol *covered; /* by an object that was put on its square */
} ty_symbol;

/* A foreign grid on its way to being a level. The functions that take one report to its notes and
 * its error. */
typedef struct ty_table {
    ty_legend legend;
    ty_text *notes; /* for ty_note */
    ty_error *error;
    int width, height, symbol_count;
    ty_symbol symbols[TY_MAX_SYMBOLS];
    int row_lines[TY_MAX_SIDE];   /* in the file */
    int row_lengths[TY_MAX_SIDE]; /* before short rows were filled up */
    bool by_character;            /* the rows had no separators */
    ty_sheet facts;               /* what else the file says, such as "start: 3,4" or "name: Pit" */
    uint8_t cells[TY_MAX_SIDE * TY_MAX_SIDE]; /* each square's symbol, row after row */
    const ty_game *game;
    const ty_meaning *meanings; /* the game's */
    ty_sheet sheet;             /* the level so far: the facts and the user's overrides */
} ty_table;

/* The symbols that are in the grid. NOLINTBEGIN(bugprone-macro-parentheses): it declares one. */
#define TY_EACH_SYMBOL(symbol, table)                                                              \
    for (ty_symbol *symbol = NULL; (symbol = ty_next_symbol(table, symbol)) != NULL;)
/* NOLINTEND(bugprone-macro-parentheses) */
ty_symbol *ty_next_symbol(ty_table *table, ty_symbol *previous);

static inline ty_symbol *ty_symbol_at(ty_table *table, int square) {
    return &table->symbols[table->cells[square]];
}

/* The symbol with that text, and the first with that meaning; or NULL. */
ty_symbol *ty_table_find(ty_table *table, ty_span text);
ty_symbol *ty_symbol_meaning(ty_table *table, int meaning);
/* Puts an object on a square. If it has a tile, it is then nowhere else. */
bool ty_table_put(ty_table *table, int meaning, ty_point at);
/* The first row that is shorter than the widest, or -1. */
int ty_table_short_row(const ty_table *table);
/* For an importer's `read`: sets the sheet's map, and lists the objects under their keys. A short
 * row or a symbol that is still unknown is an error. */
bool ty_table_paint(ty_table *table);

/* A symbol as a legend spells it. */
const char *ty_symbol_name(const ty_symbol *symbol);
/* What is known so far as a --legend argument, quoted for a shell. */
typedef struct ty_legend_text {
    char text[512];
} ty_legend_text;
ty_legend_text ty_table_legend(ty_table *table);
/* Adds a line to the notes, which may be NULL. */
void ty_note(ty_text *notes, const char *format, ...) TY_PRINTF(2, 3);

typedef struct ty_importer {
    const ty_meaning *meanings; /* ends with a NULL name */
    bool doubled_cells;         /* people draw its cells two characters wide */
    /* For a file whose game nobody named, and whose symbols all name meanings: whether it is this
     * game's, by the squares of each meaning and of blanks. NULL if any grid could be. */
    bool (*looks_right)(const int *squares, int blanks);
    /* Settles the unknown symbols, and gives the sheet its map and any keys that it lacks. */
    bool (*read)(ty_table *table);
} ty_importer;

/* What to read a file as. Everything is optional. */
typedef struct ty_import {
    const ty_game *game;          /* NULL to take it from the file, or else to guess */
    const char *legend;           /* as for --legend */
    const char *const *overrides; /* NULL-ended "KEY=VALUE" */
    ty_text *notes;               /* gets a line for each thing that was assumed */
    /* Fills a table from a Tiled map, which takes libraries. It is handed `path`. */
    bool (*read_tiled)(ty_table *table, ty_span text, const char *path);
    const char *path;
} ty_import;

/* Whether text is in Tileyard's own format, if perhaps with mistakes. */
bool ty_is_level_text(ty_span text);
/* A level from the bytes of a level file, or of a grid in plain text, source code or JSON. */
ty_level *ty_import_level(const ty_import *import, const void *bytes, size_t length,
                          ty_error *error);

#endif
