/* Immediate-mode layout and widgets, which draw themselves as shapes or as cells.
 *
 * Measure in `row`, `line`, `gap` and `em`, and one layout serves both. A widget's `id` is any
 * number from 1 to TY_MAX_WIDGET that is its own within the screen. A widget returns true, or a
 * step, once for each input that it takes. Tab follows the order of drawing, and the arrows go by
 * place. */
#ifndef TY_APP_UI_UI_H
#define TY_APP_UI_UI_H

#include "app/screen.h"

enum { TY_MAX_WIDGET = 0xbfff };

/* What the user has just done to one region. */
typedef struct ty_gesture {
    enum {
        TY_GESTURE_NONE,
        TY_GESTURE_PRESS,
        TY_GESTURE_ADJUST, /* `amount` is -1 or 1, or more once the key has been held a while */
        TY_GESTURE_DRAG,
        TY_GESTURE_KEY,
        TY_GESTURE_TEXT
    } kind;
    int region;
    bool by_pointer, by_pad;
    float x;
    int amount;
    const ty_input *input;
} ty_gesture;

struct ty_ui {
    ty_app *app;
    ty_screen *screen;
    ty_scene *scene;
    const ty_theme *theme;
    bool cells;
    bool narrow; /* a phone or a slim terminal: stack what would stand side by side */
    ty_box box;  /* the whole scene */
    float scale; /* 1 in cells */
    float row;   /* a widget's height */
    float line;  /* a line of text's */
    float gap;   /* between rows; 0 in cells */
    float em;    /* about one character's width */

    /* The widgets' own. */
    ty_gesture gesture;
    int focus, hover, pressed;
    int statuses;
    ty_list *list;
    float list_y;
};

/* Layout. The `take` functions cut a piece, and a gap, off `rest`. */
ty_box ty_ui_take_top(const ty_ui *ui, ty_box *rest, float height);
ty_box ty_ui_take_bottom(const ty_ui *ui, ty_box *rest, float height);
ty_box ty_ui_take_left(const ty_ui *ui, ty_box *rest, float width);
ty_box ty_ui_take_right(const ty_ui *ui, ty_box *rest, float width);
ty_box ty_ui_take_rows(const ty_ui *ui, ty_box *rest, int rows);
/* The height of so many widgets with the gaps between them. */
float ty_ui_rows(const ty_ui *ui, int rows);
/* One of `count` equal parts, side by side or one above another. */
ty_box ty_ui_column(const ty_ui *ui, ty_box box, int index, int count);
ty_box ty_ui_band(const ty_ui *ui, ty_box box, int index, int count);
/* A box of at most this size in the middle of another, on whole points or cells. */
ty_box ty_ui_centre(ty_box box, float width, float height);

/* Widths for pages and panels, in ems. */
enum { TY_PANEL_SLIM = 36, TY_PANEL_WIDE = 56, TY_PAGE_NARROW = 68, TY_PAGE_WIDE = 120 };

/* A whole screen's frame, with its title and a Back button. Returns the room that is left. */
ty_box ty_ui_page(ty_ui *ui, const char *title, int ems);
/* An overlay's frame, around contents of the given height if they fit. Returns their box. */
ty_box ty_ui_panel(ty_ui *ui, const char *title, int ems, float height);
/* The width that a panel's contents will get. */
float ty_ui_panel_width(const ty_ui *ui, int ems);
/* A plain background for a group. Returns the box less its padding. */
ty_box ty_ui_card(ty_ui *ui, ty_box box);

/* Between these two, ty_ui_next gives each row's box. The wheel, dragging, Page Up and Page Down
 * and the focus all scroll the list. Lists don't nest. */
void ty_ui_list_begin(ty_ui *ui, ty_list *list, ty_box box);
ty_box ty_ui_next(ty_ui *ui, float height);
/* Leaves out the gap before the next row, as between lines of a table. */
void ty_ui_next_closer(ty_ui *ui);
void ty_ui_list_end(ty_ui *ui);
/* Whether any of a box is within the open list's view. */
bool ty_ui_shows(const ty_ui *ui, ty_box box);

typedef enum ty_style {
    TY_STYLE_BODY,
    TY_STYLE_STRONG,
    TY_STYLE_MUTED,
    TY_STYLE_SMALL,
    TY_STYLE_ACCENT,
    TY_STYLE_GOOD,
    TY_STYLE_WARNING,
    TY_STYLE_DANGER,
    TY_STYLE_HEADING,
    TY_STYLE_TITLE
} ty_style;

/* Text, which screen readers get too. A label is one line, cut to fit; a paragraph wraps. */
void ty_ui_label(ty_ui *ui, ty_box box, ty_style style, ty_align align, const char *text);
void ty_ui_paragraph(ty_ui *ui, ty_box box, ty_style style, const char *text);
float ty_ui_paragraph_height(const ty_ui *ui, float width, ty_style style, const char *text);
float ty_ui_text_width(const ty_ui *ui, ty_style style, const char *text);
/* A phrase of help about what is pointed at, as a small sentence. */
void ty_ui_explain(ty_ui *ui, ty_box box, const char *phrase);
/* A paragraph, or a section's heading, as the open list's next row. */
void ty_ui_next_paragraph(ty_ui *ui, ty_style style, const char *text);
void ty_ui_next_heading(ty_ui *ui, const char *text);
/* Words for a screen reader alone. */
void ty_ui_status(ty_ui *ui, ty_box box, const char *text);
/* A sprite from assets/sprites/icons, centred in the box; nothing in cells. */
void ty_ui_icon(ty_ui *ui, ty_box box, const char *icon, ty_colour colour);

typedef struct ty_button_look {
    const char *label;
    const char *detail; /* at the right, muted; the label then stands at the left */
    const char *icon;
    bool icon_only; /* cells show the label all the same */
    bool primary, selected, disabled;
    bool quiet;         /* no background until it is pointed at */
    const char *spoken; /* for a screen reader, where the label says too little */
} ty_button_look;

bool ty_ui_button(ty_ui *ui, int id, ty_box box, const char *label);
bool ty_ui_button_as(ty_ui *ui, int id, ty_box box, ty_button_look look);
/* The width that a button needs. */
float ty_ui_button_width(const ty_ui *ui, ty_button_look look);
/* A button that the caller draws itself. */
bool ty_ui_area(ty_ui *ui, int id, ty_box box, const char *label);
bool ty_ui_has_focus(const ty_ui *ui, int id);
bool ty_ui_is_hovered(const ty_ui *ui, int id);

/* Each of these is a row with a label at the left, and returns true if the value changed. */
bool ty_ui_switch(ty_ui *ui, int id, ty_box box, const char *label, bool *value);
bool ty_ui_choice(ty_ui *ui, int id, ty_box box, const char *label, const char *const *names,
                  int count, int *index);
/* Digits may be typed into it as well. */
bool ty_ui_number(ty_ui *ui, int id, ty_box box, const char *label, int low, int high, int *value);
bool ty_ui_slider(ty_ui *ui, int id, ty_box box, const char *label, int low, int high, int *value);
/* A game's option, as a switch or a number. */
bool ty_ui_option(ty_ui *ui, int id, ty_box box, const ty_game *game, const ty_option *option,
                  int *value);
/* A choice whose values the caller keeps: returns how far to step, or 0. */
int ty_ui_stepper(ty_ui *ui, int id, ty_box box, const char *label, const char *value);

typedef enum ty_field_news { TY_FIELD_SAME, TY_FIELD_CHANGED, TY_FIELD_ENTERED } ty_field_news;

/* Edits `text`, which must last as long as the screen. `label` may be empty. */
ty_field_news ty_ui_field(ty_ui *ui, int id, ty_box box, const char *label, char *text,
                          size_t size);

/* What screens call one of a game's options. */
const char *ty_option_title(const ty_game *game, const ty_option *option);

/* Makes passing messages show in `box`, where they hide nothing that matters. One that is too long
 * for it gets a strip off the top of `rest`. */
void ty_ui_place_toast(ty_ui *ui, ty_box box, ty_box *rest);

/* Asks for more frames while something that was just drawn moves. */
void ty_ui_animate(ty_ui *ui, ty_motion motion);
/* The region of a game's view (an id below TY_APP_IDS) that was just pressed, or NULL. Ask after
 * the view has drawn. */
const ty_region *ty_ui_view_pressed(const ty_ui *ui);
/* A frame with the theme, the settings, the clock, the focus and the pointer filled in. */
ty_frame ty_ui_frame(const ty_ui *ui, const ty_level *level, const ty_state *state);

#endif
