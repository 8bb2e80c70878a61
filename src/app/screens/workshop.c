/* The workshop: the view draws it, and each of its regions is a whole new choice. */
#include "app/screens/screens.h"
#include "app/store/progress.h"
#include "app/ui/ui.h"
#include "tileyard/registry.h"

enum { DONE = 1, DONE_EMS = 16 };

typedef struct workshop {
    ty_screen screen;
    const ty_level *level;
    ty_state *start;
} workshop;

static void draw(ty_screen *screen, ty_ui *ui) {
    workshop *self = (workshop *)screen;
    const ty_workshop *shop = ty_view_of(self->level->game)->workshop;
    ty_box rest = ty_ui_page(ui, shop->title, TY_PAGE_WIDE);
    ty_box footer = ty_ui_take_bottom(ui, &rest, ui->row);
    ty_frame frame = ty_ui_frame(ui, self->level, self->start);
    frame.people = ty_seat_bit(0);
    ty_ui_animate(
        ui, shop->draw(&frame, ty_kept_choice(ui->app, self->level, self->start), ui->scene, rest));
    const ty_region *pressed = ty_ui_view_pressed(ui);
    if (pressed && pressed->has_move) {
        ty_keep_choice(ui->app, self->level, pressed->move);
        ty_app_sound(ui->app, TY_SOUND_TOOL);
    }
    const ty_box button = ui->narrow ? footer : ty_ui_take_right(ui, &footer, DONE_EMS * ui->em);
    if (!ui->narrow)
        ty_ui_label(ui, footer, TY_STYLE_MUTED, TY_ALIGN_LEFT,
                    "Your choice is kept between games.");
    if (ty_ui_button_as(ui, DONE, button, (ty_look){"Done", .icon = "check", .primary = true}))
        ty_screen_close(screen);
}

static void release(ty_screen *screen) { free(((workshop *)screen)->start); }

void ty_workshop_open(ty_screen *owner, const ty_level *level) {
    static const ty_screen_kind kind = {
        .name = "workshop", .size = sizeof(workshop), .draw = draw, .release = release};
    ty_state *start = ty_state_new(level, 0);
    workshop *self = start ? ty_screen_push(owner->app, &kind) : NULL;
    if (!self) {
        free(start);
        return;
    }
    self->screen.owner = owner;
    self->screen.title = ty_view_of(level->game)->workshop->title;
    self->level = level;
    self->start = start;
}
