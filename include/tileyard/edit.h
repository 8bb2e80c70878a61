/* What the level editor needs from a game. The editor changes a sheet and not a level, since a
 * level is seldom playable while it is being drawn. A game on a grid only lists its tools and
 * takes ty_grid_drafting; any other brings its own grid table. */
#ifndef TILEYARD_EDIT_H
#define TILEYARD_EDIT_H

#include "tileyard/board.h"

typedef enum ty_tool_kind {
    TY_TOOL_PAINT,  /* terrain, in strokes, boxes and fills */
    TY_TOOL_PLACE,  /* an object on one square */
    TY_TOOL_LINK,   /* from one square to another */
    TY_TOOL_INSPECT /* opens the details of what is on a square */
} ty_tool_kind;

/* A game's first tool on a grid is its plain ground. */
typedef struct ty_tool {
    const char *name, *help;
    ty_tool_kind kind;
    char tile;       /* its letter in the map */
    const char *key; /* or the level's key that lists it */
    const char *sprite;
    ty_token token; /* an object in a terminal */

    /* For ty_grid_drafting. */
    int most;                   /* objects at once; one more takes the place of the oldest */
    bool required;              /* a level needs at least one */
    bool solid;                 /* terrain that no object stands on */
    char under;                 /* the terrain that an object brings with it, or 0 */
    const char *implied;        /* the key's value when the level has none, or NULL */
    const char *twin;           /* the tool that it becomes in a mirrored half, if not itself */
    const char *const *sprites; /* optional: `most` different ones, in the key's order */
} ty_tool;

typedef enum ty_mirror {
    TY_FLIP_ACROSS,
    TY_FLIP_DOWN,
    TY_COPY_ACROSS, /* the left half onto the right */
    TY_COPY_DOWN,
    TY_COPY_TURNED, /* the top half onto the bottom, turned half way round */
    TY_MIRRORS
} ty_mirror;

/* A level being edited. */
typedef struct ty_draft {
    const ty_game *game;
    const struct ty_editing *editing;
    ty_sheet sheet;
} ty_draft;

enum { TY_MAX_TOOLS = 16, TY_MAX_DETAILS = 16 };

typedef struct ty_detail {
    char label[TY_NAME_SIZE], value[TY_NAME_SIZE];
} ty_detail;

/* Every function takes any sheet, however wrong. Those that change one return NULL, or in a few
 * words why they didn't. Squares are always within `size`. */
typedef struct ty_editor_grid {
    /* Brings a sheet into the form that the others expect; it runs after every change. */
    const char *(*tidy)(ty_draft *draft);
    ty_point (*size)(const ty_draft *draft);
    /* `from` and `to` are the same square unless the tool links. A link to its own square changes
     * nothing, and so asks whether one may start there. */
    const char *(*use)(ty_draft *draft, const ty_tool *tool, ty_point from, ty_point to);
    const char *(*erase)(ty_draft *draft, ty_point at);
    const char *(*mirror)(ty_draft *draft, ty_mirror how);
    int mirror_count; /* how many of ty_mirror it offers */
    /* Optional. */
    const char *(*resize)(ty_draft *draft, ty_point size);
    /* Optional: a required tool that hasn't been used, or NULL. */
    const ty_tool *(*missing)(const ty_draft *draft);

    /* In shapes or cells, as the scene is. The editor clips. */
    void (*draw)(const ty_draft *draft, ty_scene *scene, const ty_theme *theme,
                 const ty_board *board);
    /* What is on a square, in a few words. */
    void (*describe)(const ty_draft *draft, ty_point at, ty_text *out);
    /* For TY_TOOL_INSPECT: lists the settings of what is on a square, and steps one of them. */
    int (*details)(const ty_draft *draft, ty_point at, ty_detail details[TY_MAX_DETAILS]);
    const char *(*adjust)(ty_draft *draft, ty_point at, int detail, int step);
} ty_editor_grid;

typedef struct ty_editing {
    const char *blank;    /* the text of a new level, which is playable */
    const ty_tool *tools; /* ends with a NULL name */
    const ty_editor_grid *grid;
    int cell_width; /* of a square in a terminal */
    /* On a grid: the terrain alone, in shapes and in cells. */
    void (*draw_map)(ty_scene *scene, const ty_theme *theme, const ty_board *board,
                     const ty_grid *map);
    ty_token (*tile_token)(char tile);
} ty_editing;

extern const ty_editor_grid ty_grid_drafting;
extern const char ty_no_memory[];

/* The level's value for an option, or else its default. */
int ty_draft_option(const ty_draft *draft, int option);
/* Adds an entry at a place among the others. False if memory ran out. */
bool ty_draft_insert(ty_draft *draft, int index, const char *key, const char *value);

#endif
