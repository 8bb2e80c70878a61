/* The workshop: the view draws it, and each of its regions is a whole new choice. */
#include <stdio.h>

#include "app/play/adviser.h"
#include "app/screens/screens.h"
#include "app/store/progress.h"
#include "app/ui/ui.h"
#include "tileyard/registry.h"
#include "tileyard/solve.h"

enum { DONE = 1, DONE_EMS = 16 };

typedef struct workshop {
    ty_screen screen;
    const ty_level *level;
    ty_state *start;
    ty_move wanted;    /* the choice that is pointed at, or else the kept one */
    ty_proposal route; /* the best moves after the choice `route.to`, once `search` is over */
    void *search;
} workshop;

static void start_search(workshop *self) {
    ty_state *chosen = ty_state_new(self->level, 0);
    ty_turn turn;
    ty_search_drop(self->level, &self->search);
    self->route = (ty_proposal){.to = self->wanted};
    ty_turn_of(&turn, 0, self->wanted);
    if (chosen && ty_turn_check(self->level, chosen, &turn, NULL)) {
        ty_step(self->level, chosen, &turn, NULL);
        self->search = self->level->game->solver->create(self->level, chosen);
    }
    free(chosen);
}

static void advance(ty_screen *screen) {
    workshop *self = (workshop *)screen;
    const ty_solver *solver = self->level->game->solver;
    if (solver && self->route.to != self->wanted)
        start_search(self);
    if (!solver || !self->search)
        return;
    const int progress = solver->work(self->search);
    const ty_solution *best = solver->solution(self->search);
    if (progress >= 0 && progress < TY_SOLVED) {
        ty_app_wake_at(screen->app, 0);
        return;
    }
    if (progress == TY_SOLVED && best->length > 0) {
        self->route.count = ty_min(best->length, TY_LONGEST_PROPOSAL);
        memcpy(self->route.moves, best->moves, (size_t)self->route.count * sizeof(ty_move));
        self->route.harmful = best->outlook != TY_WINNABLE;
        snprintf(self->route.price, sizeof self->route.price, "%d %s", best->cost, solver->unit);
    }
    ty_search_drop(self->level, &self->search);
    ty_app_redraw(screen->app);
}

static void draw(ty_screen *screen, ty_ui *ui) {
    workshop *self = (workshop *)screen;
    const ty_workshop *shop = ty_view_of(self->level->game)->workshop;
    ty_box rest = ty_ui_page(ui, shop->title, TY_PAGE_WIDE);
    ty_box footer = ty_ui_take_bottom(ui, &rest, ui->row);
    ty_frame frame = ty_ui_frame(ui, self->level, self->start);
    frame.people = ty_seat_bit(0);
    frame.proposal = self->route.count > 0 ? &self->route : NULL;
    const ty_move kept = ty_kept_choice(ui->app, self->level, self->start);
    ty_ui_animate(ui, shop->draw(&frame, kept, ui->scene, rest));
    const ty_region *pointed = frame.hover ? ty_region_with(ui->scene, frame.hover) : NULL;
    self->wanted = pointed && pointed->has_move ? pointed->move : kept;
    if (self->wanted != self->route.to && self->level->game->solver)
        ty_app_wake_at(ui->app, 0);
    const ty_region *pressed = ty_ui_view_pressed(ui);
    if (pressed && pressed->has_move) {
        ty_keep_choice(ui->app, self->level, pressed->move);
        ty_app_sound(ui->app, TY_SOUND_TOOL);
    }
    const ty_box button = ui->narrow ? footer : ty_ui_take_right(ui, &footer, DONE_EMS * ui->em);
    if (!ui->narrow)
        ty_ui_label(ui, footer, TY_STYLE_MUTED, TY_ALIGN_LEFT,
                    "Your choice is kept between games.");
    if (ty_ui_button_as(ui, DONE, button,
                        (ty_button_look){"Done", .icon = "check", .primary = true}))
        ty_screen_close(screen);
}

static void release(ty_screen *screen) {
    workshop *self = (workshop *)screen;
    ty_search_drop(self->level, &self->search);
    free(self->start);
}

void ty_workshop_open(ty_screen *owner, const ty_level *level) {
    static const ty_screen_kind kind = {.name = "workshop",
                                        .size = sizeof(workshop),
                                        .draw = draw,
                                        .advance = advance,
                                        .release = release};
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
    self->route.to = -1;
    self->wanted = ty_kept_choice(owner->app, level, start);
}
