/* How Pipes looks and is controlled, for its view and its editor. */
#ifndef TY_GAMES_PIPES_VIEW_VIEW_H
#define TY_GAMES_PIPES_VIEW_VIEW_H

#include "games/pipes/pipes.h"
#include "tileyard/board.h"

enum pipes_region {
    PIPES_ENTRY_IDS = 100, /* plus an index in the menu */
    PIPES_MORE_IDS = 200,  /* plus the index that it turns to */
    PIPES_DESERT_ID = 299,
    PIPES_VERB_IDS = 300,    /* plus a verb */
    PIPES_PLACE_IDS = 1000,  /* plus a place */
    PIPES_HANDLE_IDS = 2000, /* plus twice a pipe, plus one of its ends */
    PIPES_ARROW_IDS = 3000   /* see ty_pipes_arrow_id */
};

enum { PIPES_WALK_MS = 260, PIPES_EFFECT_MS = 700 };

#define PIPES_WATER_COLOUR 0x2fc1f2ffU
#define PIPES_PREVIEW_COLOUR 0x7a2fe0ffU
#define PIPES_SAND_COLOUR 0xedcb8cffU

static inline const char *pipes_name_of(const ty_frame *frame, int place) {
    return pipes_level_of(frame->level)->names[place];
}

/* The place under the pointer, or -1. */
static inline int pipes_hovered_place(const ty_frame *frame) {
    const int place = frame->hover - PIPES_PLACE_IDS;
    return pipes_exists(pipes_state_of(frame->state), place) ? place : -1;
}

/* ---- Where everything goes (diagram.c). */

enum { PIPES_ROUTE_POINTS = 4 };

/* From the pipe's first end to its second. Someone on it stands at `station`, of its length. */
typedef struct pipes_route {
    ty_spot points[PIPES_ROUTE_POINTS];
    float length, station;
} pipes_route;

typedef struct pipes_diagram {
    ty_box box;
    float radius; /* of a pump; everything else is sized from it */
    ty_spot places[PIPES_PLACES];
    pipes_route routes[PIPES_MAX_PIPES];
} pipes_diagram;

/* Fits the network into a box, with a radius of at most `most_radius`. Elements that would overlap
 * are moved apart, and pipes bend round elements and each other. */
void ty_pipes_make_diagram(pipes_diagram *diagram, const ty_frame *frame, ty_box box,
                           float most_radius);
/* Enlarges the diagram, so that its box becomes `whole`. */
void ty_pipes_enlarge(pipes_diagram *diagram, const pipes_state *state, ty_box whole);
/* The point of a box that is nearest to `at`. */
ty_spot ty_pipes_kept_in(ty_box box, ty_spot at);
pipes_route ty_pipes_straight_route(ty_spot from, ty_spot to);
/* The point at a fraction of the way along. */
ty_spot ty_pipes_along(const pipes_route *route, float part);
float ty_pipes_distance(const pipes_route *route, ty_spot at);
/* 1 if water would run from the pipe's first end to its second, -1 the other way, else 0. */
int ty_pipes_current(const pipes_state *state, int pipe);

/* ---- What the next turn's water, and each action, would do (forecast.c). */

typedef struct pipes_flow {
    int64_t delivered, spilled;
    int gains[PIPES_PLACES];    /* what each cistern gets, and each pipe spills */
    bool runs[PIPES_MAX_PIPES]; /* water leaves the pipe, in the last of the turns */
} pipes_flow;

/* The next few turns' water, with and without some moves, if nobody else acted. */
typedef struct pipes_forecast {
    pipes_flow with, without;
} pipes_forecast;

enum { PIPES_FORECAST_TURNS = 6 };

/* Room for the state of any level. */
typedef union pipes_any_state {
    pipes_state state;
    char bytes[sizeof(pipes_state) + PIPES_MAX_ELEMENTS * sizeof(pipes_element) +
               PIPES_MAX_PIPES * sizeof(pipes_pipe)];
} pipes_any_state;

/* Copies the frame's state to try moves on, without its future. */
void ty_pipes_copy_state(const ty_frame *frame, pipes_any_state *copy);
pipes_flow ty_pipes_next_flow(const ty_frame *frame);
/* The acting seat makes all the moves, which are legal, before the water moves. */
pipes_forecast ty_pipes_forecast(const ty_frame *frame, const ty_move *moves, int count);

/* ---- What pointing at the network would do (propose.c). */

/* A pump's input and output: pipes, or PIPES_NONE. */
typedef struct pipes_setting {
    int in, out;
} pipes_setting;

/* The pump that the acting seat stands on, or NULL. */
const pipes_element *ty_pipes_own_pump(const ty_frame *frame);
/* Whether the person has chosen to turn that pump; and how its arrows stand meanwhile. */
bool ty_pipes_is_turning(const ty_frame *frame);
pipes_setting ty_pipes_shown_setting(const ty_frame *frame);
/* The id of the arrow at one of that pump's ports. It holds the setting that a tap leads to. */
int ty_pipes_arrow_id(const ty_frame *frame, int port);
/* The pipe whose end the frame's proposal carries, or PIPES_NONE. */
int ty_pipes_dragged_pipe(const ty_frame *frame, int *end);
void ty_pipes_propose(const ty_frame *frame, int seat, ty_proposal *proposal);

/* ---- The acting seat's menu of legal actions (controls.c). */

typedef enum pipes_entry_kind {
    PIPES_ENTRY_MOVE,
    PIPES_ENTRY_REDIRECT, /* opens the choice of an input */
    PIPES_ENTRY_INPUT,    /* opens the choice of an output; `move` has the input */
    PIPES_ENTRY_BACK
} pipes_entry_kind;

typedef struct pipes_entry {
    pipes_entry_kind kind;
    ty_move move;
    bool hinted;
} pipes_entry;

enum { PIPES_MOST_ENTRIES = 48 };

typedef struct pipes_menu {
    int page, count;
    bool opened; /* the person has asked for the list, or moved in it, during this step */
    int chosen;  /* by the keys */
    int shown;   /* the one to preview: that under the pointer, else `chosen` */
    pipes_entry entries[PIPES_MOST_ENTRIES];
} pipes_menu;

/* The part of a menu that fits `room` rows. If there is more, the last row turns to `next`. */
typedef struct pipes_menu_part {
    int first, count, next;
} pipes_menu_part;

/* Empty unless a person acts. */
pipes_menu ty_pipes_menu(const ty_frame *frame);
pipes_menu_part ty_pipes_menu_part(const pipes_menu *menu, int room);
ty_region ty_pipes_entry_region(const ty_frame *frame, const pipes_menu *menu, int index,
                                ty_box box);
/* In a terminal, clicking a place asks to walk there. */
void ty_pipes_offer_place(const ty_frame *frame, ty_scene *scene, int place, ty_box box);
bool ty_pipes_can_walk_to(const ty_frame *frame, int place);
ty_intent ty_pipes_press(const ty_frame *frame, int seat, ty_button button);
ty_intent ty_pipes_click(const ty_frame *frame, int seat, int region);

/* ---- Words (event_text.c, action_text.c). */

typedef struct pipes_text {
    char text[256];
} pipes_text;

pipes_text ty_pipes_label(const ty_frame *frame, pipes_entry entry);
pipes_text ty_pipes_explain(const ty_frame *frame, pipes_entry entry);
/* The same as `explain`, for the last of several moves, with the forecast for them all. */
pipes_text ty_pipes_explain_moves(const ty_frame *frame, const ty_move *moves, int count);
void ty_pipes_describe_action(const ty_frame *frame, ty_action action, ty_text *out);
/* A place's water and condition. */
pipes_text ty_pipes_describe(const ty_frame *frame, int place);
bool ty_pipes_can_show(const ty_frame *frame, const ty_event *event);
void ty_pipes_tell(const ty_frame *frame, const ty_event *event, ty_event_text *event_text);
void ty_pipes_summarise(const ty_frame *frame, ty_text *out);

/* The seat's number within its team, from 1. */
static inline char pipes_digit_of(const ty_level *level, int seat) {
    const char *name = level->seats[seat].name;
    return name[strlen(name) - 1];
}

/* ---- Drawing. The first three need no level; `theme` may be NULL. */

void ty_pipes_draw_desert(ty_scene *scene, const ty_theme *theme, ty_box box);
void ty_pipes_draw_plain_pipe(ty_scene *scene, ty_spot from, ty_spot to, float radius,
                              bool directed);
void ty_pipes_draw_element(ty_scene *scene, int kind, ty_spot centre, float radius);

/* A stretch of a route, between two fractions of its length. */
void ty_pipes_draw_stretch(ty_scene *scene, const pipes_route *route, float from, float to,
                           float stroke, ty_colour colour);
void ty_pipes_draw_tube(ty_scene *scene, const pipes_route *route, float radius, ty_colour casing);
void ty_pipes_draw_dashes(ty_scene *scene, const pipes_route *route, float dash, float stroke,
                          ty_colour colour);
void ty_pipes_draw_arrow(ty_scene *scene, const pipes_route *route, float part, int current,
                         float size);

/* Where the signs are, for names to keep clear of: how far along a pipe its arrow or bar at one end
 * is; its coat or else its patch; a cistern's new pump; and a seat's figure. */
float ty_pipes_port_part(const pipes_diagram *diagram, int pipe, int end);
ty_spot ty_pipes_coat_spot(const pipes_diagram *diagram, int pipe, bool is_coat);
ty_spot ty_pipes_stock_spot(const pipes_diagram *diagram, int cistern);
ty_spot ty_pipes_stand(const ty_frame *frame, const pipes_state *state,
                       const pipes_diagram *diagram, int seat);

/* The regions that a pointer finds on the part of the network that shows in `box`. */
void ty_pipes_offer_network(const ty_easel *easel, const pipes_diagram *diagram, ty_box box);
/* Where the arrow at one of the acting seat's pump's ports stands, and how large it is. */
ty_box ty_pipes_arrow_box(const ty_easel *easel, const pipes_diagram *diagram, int port);
/* Where one end of a pipe is taken hold of. */
ty_spot ty_pipes_handle_spot(const pipes_state *state, const pipes_diagram *diagram, int pipe,
                             int end);
void ty_pipes_draw_network(const ty_easel *easel, const pipes_diagram *diagram);
/* What the proposal, or else the menu's choice, would do: in a layer under the network, and one
 * over it. */
void ty_pipes_draw_preview(const ty_easel *easel, const pipes_diagram *diagram,
                           const pipes_menu *menu, bool over);
void ty_pipes_draw_names(const ty_easel *easel, const pipes_diagram *diagram);
void ty_pipes_draw_people(const ty_easel *easel, const pipes_diagram *diagram);
void ty_pipes_draw_effects(const ty_easel *easel, const pipes_diagram *diagram);
/* `actions` is a separate place for the menu, or empty to have it within the panel. */
void ty_pipes_draw_panel(const ty_easel *easel, const ty_view_layout *layout, ty_box actions,
                         const pipes_menu *menu);
/* The list, or on a touch screen the buttons for what can be done on the spot; and their words. */
void ty_pipes_draw_actions(const ty_easel *easel, const pipes_menu *menu, ty_box box, int columns);
void ty_pipes_draw_face(const ty_easel *easel, ty_box *row, int seat);
/* A ty_locator for bots' marks, whose context is a pipes_located. */
typedef struct pipes_located {
    const ty_frame *frame;
    const pipes_diagram *diagram;
} pipes_located;
bool ty_pipes_locate(const void *context, const ty_json *place, ty_spot *spot);

void ty_pipes_print_network(const ty_frame *frame, ty_scene *scene, ty_box box,
                            const pipes_menu *menu);
/* The cells in which the network is readable. */
ty_point ty_pipes_network_size(const ty_frame *frame);
ty_token ty_pipes_seat_token(const ty_frame *frame, int seat, char name[3]);
void ty_pipes_print(const ty_frame *frame, ty_scene *scene, ty_box box);
ty_point ty_pipes_print_size(const ty_frame *frame);

extern const char *const ty_pipes_team_titles[2];
extern const char *const ty_pipes_team_sprites[2];
extern const ty_tutorial ty_pipes_tutorial;
extern const ty_view ty_pipes_view;

#endif
