/* What every view draws with: timing, read-outs, effects, touch controls and bots' marks. */
#ifndef TILEYARD_EASEL_H
#define TILEYARD_EASEL_H

#include "tileyard/view.h"

/* The outline of every sprite, and plain white. */
#define TY_OUTLINE 0x1b1a2effU
#define TY_WHITE 0xffffffffU

static inline ty_spot ty_spot_of(ty_point at) { return (ty_spot){at.x, at.y}; }
static inline ty_spot ty_shifted(ty_spot at, float x, float y) {
    return (ty_spot){at.x + x, at.y + y};
}
static inline ty_spot ty_between(ty_spot a, ty_spot b, float part) {
    return (ty_spot){a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part};
}
static inline ty_spot ty_middle(ty_box box) {
    return (ty_spot){box.x + box.width / 2, box.y + box.height / 2};
}
static inline ty_box ty_around(ty_spot centre, float side) {
    return (ty_box){centre.x - side / 2, centre.y - side / 2, side, side};
}
/* A piece of a box, given in fractions of it. */
static inline ty_box ty_part(ty_box box, float x, float y, float width, float height) {
    return (ty_box){box.x + x * box.width, box.y + y * box.height, width * box.width,
                    height * box.height};
}
float ty_spot_distance(ty_spot a, ty_spot b);

/* ---- Timing. Without `before`, or with reduced motion, every animation is already over. */

/* From 0 to 1 over a stretch of time after the step. */
float ty_phase(const ty_frame *frame, float start_ms, float length_ms);
static inline bool ty_under_way(float phase) { return phase > 0 && phase < 1; }
/* Quick at first and gentle at the end; and up to 1 and back again. */
float ty_ease(float phase);
float ty_arch(float phase);
/* How long a move takes: `usual_ms`, or less if the frame asks for haste. */
float ty_pace(const ty_frame *frame, float usual_ms);
/* From 0 to 1 again and again, and from -1 to 1 and back. `offset` is in periods. */
float ty_cycle(const ty_frame *frame, float period_ms, float offset);
float ty_wave(const ty_frame *frame, float period_ms, float offset);
/* What `draw` answers if the step's animation lasts `length_ms`. */
ty_motion ty_motion_after(const ty_frame *frame, float length_ms);
/* The number of the step's events, and the first of a kind, or NULL. Seat -1 matches anyone. */
static inline int ty_event_count(const ty_frame *frame) {
    return frame->events ? frame->events->count : 0;
}
const ty_event *ty_find_event(const ty_frame *frame, int kind, int seat);
/* From 0 to 1, always the same for the same numbers: for scattering decoration. */
float ty_scatter(int x, int y, int purpose);

/* ---- Controls. */

/* Whether a person at this screen may act for the seat now. */
bool ty_person_acts(const ty_frame *frame, int seat);
/* The hint's move for a seat and slot, or -1. */
ty_move ty_hinted_move(const ty_frame *frame, int seat, int slot);
ty_intent ty_intend(int slot, ty_move move, int cursor);
ty_intent ty_refuse(const char *reason, int cursor);
/* A `press` for a game whose only moves are the four directions. Its cursor remembers which way
 * the player faces, for ty_faces_left. */
ty_intent ty_press_direction(const ty_frame *frame, int seat, ty_button button);
bool ty_faces_left(const ty_frame *frame, ty_point from, ty_point to);
void ty_set_event_text(ty_event_text *event_text, ty_sound sound, bool notable, const char *format,
                       ...) TY_PRINTF(4, 5);

/* ---- Words. */

typedef struct ty_seat_title {
    char text[TY_SEAT_NAME_SIZE + 1];
} ty_seat_title;

/* A seat as a player reads it: "Red 2" for "red2". */
ty_seat_title ty_title_of_seat(const ty_level *level, int seat);

/* ---- Drawing. */

typedef struct ty_easel {
    ty_scene *scene;
    const ty_frame *frame;
    const ty_theme *theme; /* never NULL */
    float scale;           /* of text and panels */
} ty_easel;

ty_easel ty_easel_for(const ty_frame *frame, ty_scene *scene);

typedef enum ty_text_size { TY_SMALL, TY_BODY, TY_HEADING, TY_TITLE } ty_text_size;

/* Left-aligned, and bold from TY_HEADING up. */
ty_font ty_font_of(const ty_easel *easel, ty_text_size size, ty_colour colour);
static inline ty_font ty_bold(ty_font font) {
    font.bold = true;
    return font;
}
static inline ty_font ty_aligned(ty_font font, ty_align align) {
    font.align = align;
    return font;
}

void ty_draw_disc(ty_scene *scene, ty_spot centre, float radius, ty_colour colour);
void ty_draw_ring(ty_scene *scene, ty_spot centre, float radius, float stroke, ty_colour colour);
void ty_draw_stroke(ty_scene *scene, ty_spot from, ty_spot to, float stroke, ty_colour colour);
/* An arrowhead with its tip at `tip`, pointing away from `from`. */
void ty_draw_chevron(ty_scene *scene, ty_spot from, ty_spot tip, float size, ty_colour colour);
/* A sprite multiplied by a colour, and one that may face left. */
void ty_draw_tinted(ty_scene *scene, const char *name, ty_box box, ty_colour colour);
void ty_draw_figure(ty_scene *scene, const char *name, ty_box box, bool flip, float opacity);
/* A team's sign: a disc for the first, a diamond for the second, so that colour is never needed. */
void ty_draw_emblem(const ty_easel *easel, ty_box box, int team, const char *text);

void ty_draw_panel(const ty_easel *easel, ty_box box);
/* A bar filled to `part`. */
void ty_draw_meter(const ty_easel *easel, ty_box box, float part, ty_colour colour);
/* A few words on a pill of this height; nothing if that is too low to read. */
void ty_draw_badge(ty_scene *scene, ty_spot centre, float height, ty_colour paper, ty_colour ink,
                   const char *text);
float ty_badge_width(const ty_scene *scene, float height, const char *text);
/* Adds the region and draws its plate, lit by focus, hover or `selected`. */
void ty_draw_plate(const ty_easel *easel, ty_region region, const char *label);
/* A thumb stick, as large as fits the box. */
void ty_draw_stick(const ty_easel *easel, ty_box box, int id);
/* Makes the box a background for swipes. Call it before adding the regions that lie on it. */
void ty_offer_swipes(const ty_easel *easel, ty_box box, int id);

/* ---- Proposals. */

/* The frame's proposal if it waits to be confirmed, else NULL. */
const ty_proposal *ty_chosen_proposal(const ty_frame *frame);
/* Appends to the proposal's text. */
void ty_proposal_say(ty_proposal *proposal, const char *format, ...) TY_PRINTF(2, 3);
/* For a solo game without chance: cuts the proposal short where the game would end or refuse a
 * move, and returns the state after it, to free(). NULL if memory ran out. */
ty_state *ty_proposal_outcome(const ty_frame *frame, ty_proposal *proposal);
/* Cancel, and a button that confirms the chosen proposal if it has moves to play. */
void ty_draw_confirm_buttons(const ty_easel *easel, ty_box row, const char *label);
/* A panel with the proposal's text and those buttons, or else with `advice`. */
void ty_draw_proposal_panel(const ty_easel *easel, ty_box box, const char *advice);

/* Effects, which show only while `phase` is between 0 and 1: sparks that fly out from a flash,
 * and a badge that rises and fades. */
void ty_draw_burst(ty_scene *scene, ty_spot centre, float radius, float phase, ty_colour colour);
void ty_draw_rising(ty_scene *scene, ty_spot from, float height, float phase, ty_colour colour,
                    const char *text);

/* Where the world, its read-outs and any touch controls go. */
typedef struct ty_view_layout {
    ty_box world, panel, pad;
    bool beside; /* the panel is a column beside the world, not a strip above it */
} ty_view_layout;

/* The panel's two possible sizes are in points at scale 1. A miniature is all world. */
ty_view_layout ty_lay_out(const ty_easel *easel, ty_box box, float column_width, float strip_height,
                          bool wants_pad);

/* ---- A bot's marks: [{"at": [x, y] or "NAME", "to": likewise, "text": ..., "colour": ...}]. */

enum { TY_MOST_MARKS = 256 };

/* Finds a mark's place in points, or in cells. False if it names nothing. */
typedef bool ty_locator(const void *context, const ty_json *place, ty_spot *spot);

/* Shapes or cells, as the scene is. `size` is that of a marked thing. Nothing leaves `box`. */
void ty_draw_marks(const ty_easel *easel, ty_box box, float size, ty_locator *locate,
                   const void *context);

#endif
