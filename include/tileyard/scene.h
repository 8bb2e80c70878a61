/* What a frame holds. A window, a canvas and a PNG file all paint the same list of shapes; a
 * terminal shows a grid of cells. Lengths are in points, which a HiDPI painter scales. */
#ifndef TILEYARD_SCENE_H
#define TILEYARD_SCENE_H

#include "tileyard/game.h"

/* 0xRRGGBBAA, not premultiplied. */
typedef uint32_t ty_colour;

/* A position in points, or on a board in squares. */
typedef struct ty_spot {
    float x, y;
} ty_spot;

typedef struct ty_box {
    float x, y, width, height;
} ty_box;

/* The colour with its opacity multiplied by `opacity`, and a blend from 0 (`a`) to 1 (`b`). */
ty_colour ty_fade(ty_colour colour, float opacity);
ty_colour ty_mix(ty_colour a, ty_colour b, float part);

/* Smaller by a margin on each side, but never of negative size. */
ty_box ty_inset(ty_box box, float across, float down);
ty_box ty_centred(ty_box box, float width, float height);
/* The part that two boxes share, which may be empty. */
ty_box ty_overlap(ty_box a, ty_box b);
bool ty_box_holds(ty_box box, float x, float y);
/* Each takes a strip off `rest` and returns it; the strip is thinner if too little is left. */
ty_box ty_cut_top(ty_box *rest, float height);
ty_box ty_cut_bottom(ty_box *rest, float height);
ty_box ty_cut_left(ty_box *rest, float width);
ty_box ty_cut_right(ty_box *rest, float width);

typedef enum ty_shape_kind {
    TY_SHAPE_RECT,   /* `box` with corner `radius`; filled, or outlined inside if `stroke` > 0 */
    TY_SHAPE_LINE,   /* from x,y to x+width,y+height, `stroke` wide, with round ends */
    TY_SHAPE_SPRITE, /* SVG number `sprite` stretched over `box`, multiplied by `colour` */
    TY_SHAPE_TEXT, /* one line of `size` points, aligned in `box` and centred from top to bottom */
    TY_SHAPE_CLIP  /* later shapes show only within `box`; an empty box ends that */
} ty_shape_kind;

typedef enum ty_align { TY_ALIGN_LEFT, TY_ALIGN_CENTRE, TY_ALIGN_RIGHT } ty_align;

typedef struct ty_shape {
    ty_shape_kind kind;
    ty_box box;
    ty_colour colour;
    float radius, stroke;
    int sprite;
    float angle; /* a sprite's, in degrees clockwise about its centre */
    bool flip;   /* a sprite's, left to right, before turning */
    bool bold;
    ty_align align;
    float size;
    uint32_t text; /* an offset into the scene's `strings` */
} ty_shape;

typedef enum ty_role {
    TY_ROLE_BUTTON,
    TY_ROLE_CHOICE, /* left and right change its value */
    TY_ROLE_SWITCH,
    TY_ROLE_SLIDER,
    TY_ROLE_FIELD, /* takes typed text */
    TY_ROLE_SPOT,  /* for the pointer only: not in the focus order */
    TY_ROLE_STATUS /* not clickable: words for a screen reader */
} ty_role;

/* What a finger, or the mouse, does on a region of a game's view. */
typedef enum ty_touch {
    TY_TOUCH_PRESS,  /* presses it on lifting, like any widget */
    TY_TOUCH_BUTTON, /* presses `button` on landing */
    TY_TOUCH_HOLD,   /* the same, and again in every tick for as long as it stays */
    TY_TOUCH_STICK,  /* holds the direction in which it lies from the region's middle */
    TY_TOUCH_TARGET, /* asks the view for a proposal. Of several that overlap, the nearest wins */
    TY_TOUCH_HANDLE, /* drags it to a target. A tap goes through it */
    TY_TOUCH_SWIPE,  /* a background: a stroke over it presses a direction */
    TY_TOUCH_PAN     /* a background: dragging and pinching move the frame's camera */
} ty_touch;

/* Something to click. Regions take the focus in the order added; later ones lie on top. */
typedef struct ty_region {
    ty_box box; /* in points, or in cells in a terminal */
    int id;     /* the same from frame to frame; never 0. A game's view keeps below TY_APP_IDS */
    ty_role role;
    uint32_t label; /* an offset into `strings` */
    bool disabled, selected;
    bool has_move; /* activating it asks for this move */
    int seat, slot;
    ty_move move;
    ty_touch touch;
    int button;   /* a ty_button */
    ty_box whole; /* of a picture or grid that shows only in part: where all of it would lie */
    int columns;  /* of a grid, whose squares have the ids from `id` up, row after row */
} ty_region;

enum { TY_APP_IDS = 1 << 28 };

/* The sixteen terminal colours, so that the user's own palette applies. */
typedef enum ty_ink {
    TY_INK_DEFAULT,
    TY_INK_BLACK,
    TY_INK_RED,
    TY_INK_GREEN,
    TY_INK_YELLOW,
    TY_INK_BLUE,
    TY_INK_MAGENTA,
    TY_INK_CYAN,
    TY_INK_WHITE,
    TY_INK_GREY
} ty_ink;

typedef struct ty_pen {
    uint8_t ink, paper; /* ty_ink */
    bool bold, reverse, underline;
} ty_pen;

typedef struct ty_cell {
    uint32_t glyph; /* 0 in the right half of a wide character */
    ty_pen pen;
} ty_cell;

/* The width of one line of text in points. */
typedef float ty_measure(void *context, const char *text, float size, bool bold);

/* Start it as {0}; its memory is kept from frame to frame. */
typedef struct ty_scene {
    float width, height; /* in points, or in cells */
    bool in_cells;       /* `cells` is the picture, not `shapes` */
    bool ascii;          /* the cells hold nothing past U+007E */
    bool failed;         /* memory ran out, and the frame is incomplete */
    bool lacks_sprite;   /* a sprite was asked for that doesn't exist */
    int sprite_count;
    ty_box clip;         /* the one in force */
    ty_measure *measure; /* NULL for an estimate */
    void *measure_context;
    ty_shape *shapes;
    int shape_count, shape_room;
    ty_region *regions;
    int region_count, region_room;
    ty_cell *cells; /* row after row */
    int cell_room;
    ty_text strings; /* NUL-ended strings, one after another */
} ty_scene;

/* Each empties the scene for a new frame, and keeps `measure`. */
void ty_scene_begin(ty_scene *scene, float width, float height);
void ty_scene_begin_cells(ty_scene *scene, int columns, int rows, bool ascii);
void ty_scene_free(ty_scene *scene);
const char *ty_scene_string(const ty_scene *scene, uint32_t offset);

typedef struct ty_font {
    float size;
    ty_colour colour;
    ty_align align;
    bool bold;
} ty_font;

void ty_draw_rect(ty_scene *scene, ty_box box, float radius, ty_colour colour);
void ty_draw_outline(ty_scene *scene, ty_box box, float radius, float stroke, ty_colour colour);
void ty_draw_line(ty_scene *scene, float x1, float y1, float x2, float y2, float stroke,
                  ty_colour colour);
/* `name` is a path under assets/sprites without ".svg". The caller may then set the returned
 * shape's colour, angle and flip; it is NULL if there is no such sprite or no memory. */
ty_shape *ty_draw_sprite(ty_scene *scene, const char *name, ty_box box);
void ty_draw_clip(ty_scene *scene, ty_box box);
/* Clips to the part of `box` within the clip in force. Returns that, to restore by ty_draw_clip. */
ty_box ty_narrow_clip(ty_scene *scene, ty_box box);
/* One line that never leaves its box: it shrinks a little, and is then cut with an ellipsis. */
void ty_draw_text(ty_scene *scene, ty_box box, ty_font font, const char *text);
void ty_draw_textf(ty_scene *scene, ty_box box, ty_font font, const char *format, ...)
    TY_PRINTF(4, 5);
/* Wraps at spaces and \n from the top of the box, ending in an ellipsis if the box is too low.
 * Returns the height that all of it needs. */
float ty_draw_paragraph(ty_scene *scene, ty_box box, ty_font font, const char *text);
float ty_paragraph_height(const ty_scene *scene, float width, ty_font font, const char *text);
float ty_text_width(const ty_scene *scene, ty_font font, const char *text);

void ty_add_region(ty_scene *scene, ty_region region, const char *label);
/* The topmost clickable region at a position, or the one with an id; NULL if there is none. */
const ty_region *ty_region_at(const ty_scene *scene, float x, float y);
const ty_region *ty_region_with(const ty_scene *scene, int id);
/* Of the regions of one kind at a position, the one whose middle is nearest; or NULL. */
const ty_region *ty_nearest_region(const ty_scene *scene, float x, float y, ty_touch touch);
/* The region's id or, in a grid, that of the square at the position. 0 for no region. */
int ty_region_id_at(const ty_region *region, float x, float y);

/* Cells outside the grid are ignored. `put` uses `fallback` in an ASCII scene. `print` writes at
 * most `width` cells and returns how many; `wrap` returns the rows that the text needs. */
void ty_cells_put(ty_scene *scene, int x, int y, uint32_t glyph, char fallback, ty_pen pen);
int ty_cells_print(ty_scene *scene, int x, int y, int width, ty_pen pen, const char *text);
int ty_cells_wrap(ty_scene *scene, ty_box box, ty_pen pen, const char *text);
void ty_cells_fill(ty_scene *scene, ty_box box, ty_pen pen);
/* The cells that `print` would write, given room. */
int ty_cells_width(const ty_scene *scene, const char *text);
/* The cells as plain lines, without trailing blanks. */
void ty_cells_write(const ty_scene *scene, ty_text *out);

/* The embedded SVG files, by a shape's `sprite`. A name is a file's, such as "ui/tick.svg". A
 * number that is no sprite's has an empty name and no bytes. */
int ty_sprite_count(void);
const char *ty_sprite_name(int sprite);
ty_span ty_sprite_svg(int sprite);

/* The shared palette and type scale. */
typedef struct ty_theme {
    bool high_contrast;
    ty_colour backdrop, panel, raised, edge;
    ty_colour text, muted, accent, on_accent;
    ty_colour good, warning, danger;
    ty_colour teams[2];
    float small, body, heading, title; /* at 800 by 600; multiply by ty_scene_scale */
} ty_theme;

const ty_theme *ty_theme_for(bool high_contrast);
/* How much to enlarge text and panels in a scene of this size. */
float ty_scene_scale(const ty_scene *scene);

typedef enum ty_sound {
    TY_SOUND_NONE,
    TY_SOUND_FOCUS,
    TY_SOUND_CONFIRM,
    TY_SOUND_REFUSE,
    TY_SOUND_STEP,
    TY_SOUND_MOTOR,
    TY_SOUND_PICK_UP,
    TY_SOUND_PUT_DOWN,
    TY_SOUND_CHIME,
    TY_SOUND_SHOT,
    TY_SOUND_BLAST,
    TY_SOUND_HURT,
    TY_SOUND_TOOL,
    TY_SOUND_HISS,
    TY_SOUND_SPLASH,
    TY_SOUND_WIN,
    TY_SOUND_LOSE,
    TY_SOUND_COUNT
} ty_sound;

#endif
