/* What the widgets share among themselves. */
#ifndef TY_APP_UI_PAINT_H
#define TY_APP_UI_PAINT_H

#include "app/ui/ui.h"

enum { TY_BACK_WIDGET = TY_MAX_WIDGET + 1, TY_FIRST_STATUS };
enum { TY_LABEL_SIZE = 320 };

void ty_ui_begin(ty_ui *ui, ty_screen *screen, ty_scene *scene);

ty_font ty_ui_font(const ty_ui *ui, ty_style style, ty_align align);
ty_pen ty_ui_pen(ty_style style);
float ty_ui_radius(const ty_ui *ui);
/* One line with no region, in whichever of the font and the pen applies. */
void ty_ui_print(ty_ui *ui, ty_box box, ty_font font, ty_pen pen, const char *text);
/* A box-drawing frame over blank cells. */
void ty_ui_border(ty_ui *ui, ty_box box, ty_pen pen);
/* A widget's background and focus ring. Returns the pen for its text. */
ty_pen ty_ui_surface(ty_ui *ui, int id, ty_box box, ty_button_look look);

/* Adds a widget's region, and returns what the user did to it. */
ty_gesture ty_ui_claim(ty_ui *ui, int id, ty_region region, const char *label);
/* Draws a row's background and label, leaving at least `ems` for its value. Returns that box. */
ty_box ty_ui_labelled_row(ty_ui *ui, int id, ty_box box, const char *label, float ems, ty_pen *pen);

typedef struct ty_slider_range {
    int low, high, step;
} ty_slider_range;

/* A slider's two halves: its bar, filled to `share`, and what a gesture does to its value. */
void ty_ui_track(ty_ui *ui, ty_box box, float share, ty_pen pen);
bool ty_ui_slide(const ty_ui *ui, ty_gesture gesture, ty_box track, ty_slider_range range,
                 int *value);

#endif
