/* What shows while a generator needs more than one attempt. */
#include "app/screens/screens.h"
#include "app/ui/ui.h"

typedef struct generator {
    ty_screen screen;
    ty_plan plan;
    int attempt;
} generator;

static void draw(ty_screen *screen, ty_ui *ui) {
    const ty_box middle = ty_ui_centre(ui->box, TY_PANEL_SLIM * ui->em, ty_ui_rows(ui, 2));
    ty_ui_label(ui, ty_ui_band(ui, middle, 0, 2), TY_STYLE_STRONG, TY_ALIGN_CENTRE,
                "Making a level…");
    if (ty_ui_button(ui, 1, ty_ui_band(ui, middle, 1, 2), "Cancel"))
        ty_screen_close(screen);
}

static void advance(ty_screen *screen) {
    generator *self = (generator *)screen;
    if (ty_try_to_launch(screen->app, &self->plan, ++self->attempt))
        ty_screen_close(screen);
    ty_app_wake_at(screen->app, 0);
}

void ty_generator_open(ty_app *app, const ty_plan *plan) {
    static const ty_screen_kind kind = {
        .name = "generator", .size = sizeof(generator), .draw = draw, .advance = advance};
    generator *self = ty_screen_push(app, &kind);
    if (self)
        self->plan = *plan;
}
