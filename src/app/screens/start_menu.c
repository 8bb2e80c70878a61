/* A game's own menu. For a game with a workshop it is also where each game starts and ends. */
#include <math.h>
#include <stdio.h>

#include "app/play/game_widgets.h"
#include "app/screens/screens.h"
#include "app/store/progress.h"
#include "app/store/saves.h"
#include "app/store/store.h"
#include "app/ui/paint.h"
#include "tileyard/registry.h"

enum { CONTINUE = 1, MODIFY, PLAY, EXIT, TUTORIAL, LEVELS, ENDLESS, SETUP, EDITOR, HELP };

typedef struct start_menu {
    ty_screen screen;
    ty_plan plan;
    const ty_view *view;
    bool one_level; /* it is for a given level, rather than following the campaign */
    bool at_once, played;
    int edition; /* of the library that the level came from */
    ty_preview preview;
    ty_error error; /* why there is no level */
    char title[TY_NAME_SIZE];
} start_menu;

static void on_file(void *context, int tag, const ty_input *input) {
    start_menu *self = context;
    const bool has_text = input->kind == TY_INPUT_CHANGED ||
                          (tag == TY_REQUEST_READ && input->status == TY_ANSWER_OK);
    if (!has_text || !self->preview.level || !ty_screen_is_top(&self->screen))
        return;
    ty_level *level =
        ty_plan_reread_level(self->screen.app, &self->plan, self->preview.level, input->data);
    if (level)
        ty_preview_set(&self->preview, level, self->plan.seed);
}

static void watch_file(start_menu *self) {
    if (self->plan.path[0])
        ty_app_ask(self->screen.app, (ty_request){TY_REQUEST_WATCH, .name = self->plan.path},
                   on_file, self, TY_REQUEST_WATCH);
}

static void load_level(start_menu *self) {
    ty_app *app = self->screen.app;
    ty_level *level = NULL;
    memcpy(self->plan.level_name, ty_plan_campaign(app, self->plan.game).level_name, TY_NAME_SIZE);
    self->edition = ty_library_edition(app);
    self->error = (ty_error){0};
    ty_plan_make_level(app, &self->plan, 0, &level, &self->error);
    ty_preview_set(&self->preview, level, self->plan.seed);
    watch_file(self);
    ty_app_redraw(app);
}

static void play(start_menu *self) {
    ty_app *app = self->screen.app;
    ty_error error = self->error;
    /* A given level keeps its seed: that may be a friend's challenge. */
    if (self->played && !self->one_level)
        self->plan.seed = ty_app_fresh_seed(app);
    self->played = true;
    ty_level *level =
        self->preview.level ? ty_plan_copy_level(&self->plan, self->preview.level, &error) : NULL;
    if (!level || !ty_go(app)->to_new_game(app, &self->plan, level, &error))
        ty_error_notice_open(app, "That level can't be played", &error);
}

static void choose(start_menu *self, int item) {
    ty_app *app = self->screen.app;
    const ty_game *game = self->plan.game;
    if (item == CONTINUE) {
        ty_go(app)->to_save(app, ty_saved_at(app, game, 0));
    } else if (item == MODIFY) {
        ty_go(app)->to_workshop(&self->screen, self->preview.level);
    } else if (item == PLAY) {
        play(self);
    } else if (item == EXIT) {
        ty_screen_close(&self->screen);
    } else if (item == TUTORIAL) {
        ty_launch_tutorial(app, game);
    } else if (item == ENDLESS) {
        const ty_plan plan = ty_plan_endless(app, game, 1);
        ty_launch_game(app, &plan);
    } else if (item == SETUP) {
        ty_go(app)->to_setup(app, game, false);
    } else if (item == HELP) {
        ty_go(app)->to_help(app, game);
    } else {
        ty_go(app)->to_levels(app, game, item == EDITOR);
    }
}

static void item(start_menu *self, ty_ui *ui, int id, ty_button_look look) {
    look.detail = look.detail ? look.detail : "";
    if (ty_ui_button_as(ui, id, ty_ui_next(ui, ui->row), look))
        choose(self, id);
}

static void draw_more(start_menu *self, ty_ui *ui) {
    const ty_game *game = self->plan.game;
    const ty_game_progress *progress = ty_progress_of(ui->app, game);
    char won[TY_NAME_SIZE], run[TY_NAME_SIZE] = "";
    ty_describe_progress(ui->app, game, won);
    if (progress->endless_best > 0)
        snprintf(run, sizeof run, "best run %d", progress->endless_best);
    ty_ui_next(ui, ui->cells ? 1 : 0);
    if (self->view->tutorial)
        item(self, ui, TUTORIAL,
             (ty_button_look){"Tutorial",
                              progress->tutored ? "done"
                              : *won            ? ""
                                                : "new here?",
                              "learn"});
    item(self, ui, LEVELS, (ty_button_look){"Levels", won, "grid"});
    if (game->generator)
        item(self, ui, ENDLESS, (ty_button_look){"Endless", run, "endless"});
    item(self, ui, SETUP, (ty_button_look){"Set up a game", .icon = "people"});
    if (self->view->editing)
        item(self, ui, EDITOR, (ty_button_look){"Level editor", .icon = "edit"});
    item(self, ui, HELP, (ty_button_look){"How to play", .icon = "help"});
}

static void draw_items(start_menu *self, ty_ui *ui, ty_box box) {
    const ty_workshop *workshop = self->view->workshop;
    const ty_saved *saved = self->one_level ? NULL : ty_saved_at(ui->app, self->plan.game, 0);
    ty_ui_list_begin(ui, &self->screen.list, box);
    if (saved)
        item(self, ui, CONTINUE, (ty_button_look){"Continue", saved->description, "next"});
    if (workshop)
        item(self, ui, MODIFY,
             (ty_button_look){workshop->label, .icon = "tool", .disabled = !self->preview.level});
    item(self, ui, PLAY, (ty_button_look){"Play", .icon = "play", .primary = true});
    if (workshop)
        item(self, ui, EXIT, (ty_button_look){"Exit", .icon = "quit"});
    if (!self->one_level)
        draw_more(self, ui);
    if (!ui->narrow) {
        ty_ui_next(ui, ui->cells ? 1 : ui->gap);
        ty_ui_next_paragraph(ui, TY_STYLE_MUTED, self->plan.game->summary);
    }
    ty_ui_list_end(ui);
}

static void write_caption(const start_menu *self, char text[TY_LABEL_SIZE]) {
    const ty_plan *plan = &self->plan;
    const char *name = self->preview.level->name;
    const int index = ty_library_find(self->screen.app, plan->game, plan->level_name);
    const char *bot = ty_is_solo(plan->game) ? "" : ty_campaign_bot(plan->game, index);
    if (plan->mode == TY_PLAY_ENDLESS)
        snprintf(text, TY_LABEL_SIZE, "Endless, round %d", plan->round);
    else if (index >= 0 && index < ty_campaign_length(plan->game))
        snprintf(text, TY_LABEL_SIZE, "Level %d of %d: %s%s%s", index + 1,
                 ty_campaign_length(plan->game), name, *bot ? ", against " : "", bot);
    else
        snprintf(text, TY_LABEL_SIZE, "%s", name);
}

static void draw_choice(const start_menu *self, ty_ui *ui, ty_box box) {
    const ty_preview *preview = &self->preview;
    ty_frame frame = ty_ui_frame(ui, preview->level, preview->start);
    frame.miniature = true;
    self->view->workshop->draw(&frame, ty_kept_choice(ui->app, preview->level, preview->start),
                               ui->scene, ui->cells ? box : ty_ui_card(ui, box));
}

/* What the level asks bears on the choice, so it is spelt out. */
static void draw_task(const start_menu *self, ty_ui *ui, ty_box *rest) {
    ty_text text = {0};
    const ty_frame frame = ty_ui_frame(ui, self->preview.level, self->preview.start);
    self->view->summarise(&frame, &text);
    const float height =
        ty_ui_paragraph_height(ui, rest->width, TY_STYLE_MUTED, ty_text_string(&text));
    ty_ui_paragraph(ui, ty_ui_take_top(ui, rest, height), TY_STYLE_MUTED, ty_text_string(&text));
    ty_text_free(&text);
}

static void draw_level(const start_menu *self, ty_ui *ui, ty_box box) {
    enum { CHOICE_ROWS = 4 };
    if (!self->preview.level) {
        ty_ui_paragraph(ui, box, TY_STYLE_DANGER, self->error.message);
        return;
    }
    char caption[TY_LABEL_SIZE];
    write_caption(self, caption);
    ty_ui_label(ui, ty_ui_take_top(ui, &box, ui->narrow ? ui->line : ui->row), TY_STYLE_STRONG,
                TY_ALIGN_LEFT, caption);
    if (self->view->workshop && !ui->narrow)
        draw_task(self, ui, &box);
    if (self->view->workshop && ui->narrow && !ui->cells)
        draw_choice(self, ui, ty_ui_take_right(ui, &box, box.width / 2));
    else if (self->view->workshop)
        draw_choice(self, ui,
                    ty_ui_take_bottom(ui, &box, ty_ui_rows(ui, ui->cells ? 1 : CHOICE_ROWS)));
    if (box.height >= 3 * ui->row)
        ty_draw_preview(ui, box, &self->preview);
}

static void draw(ty_screen *screen, ty_ui *ui) {
    enum { ITEM_EMS = 36 };
    start_menu *self = (start_menu *)screen;
    ty_box rest = ty_ui_page(ui, self->plan.game->title, TY_PAGE_WIDE);
    if (!ui->narrow) {
        const ty_box items = ty_ui_take_left(ui, &rest, ITEM_EMS * ui->em);
        ty_ui_take_left(ui, &rest, ui->gap);
        draw_level(self, ui, rest);
        rest = items;
    } else {
        draw_level(self, ui, ty_ui_take_top(ui, &rest, ui->cells ? 1 : rest.height * 0.32F));
    }
    draw_items(self, ui, rest);
}

static void advance(ty_screen *screen) {
    start_menu *self = (start_menu *)screen;
    if (!ty_store_is_ready(screen->app) || !ty_screen_is_top(screen))
        return;
    if (!self->one_level && self->edition != ty_library_edition(screen->app))
        load_level(self);
    if (self->at_once) {
        self->at_once = false;
        play(self);
    }
}

static void resume(ty_screen *screen) {
    start_menu *self = (start_menu *)screen;
    if (!self->one_level) {
        load_level(self);
        ty_store_refresh(screen->app);
    } else if (self->plan.path[0]) {
        ty_app_ask(screen->app, (ty_request){TY_REQUEST_READ, .name = self->plan.path}, on_file,
                   self, TY_REQUEST_READ);
        watch_file(self);
    }
}

static void release(ty_screen *screen) {
    ty_preview_set(&((start_menu *)screen)->preview, NULL, 0);
}

static const ty_screen_kind kind = {.name = "start menu",
                                    .size = sizeof(start_menu),
                                    .draw = draw,
                                    .advance = advance,
                                    .resume = resume,
                                    .release = release};

static start_menu *push(ty_app *app, const ty_plan *plan) {
    start_menu *self = ty_screen_push(app, &kind);
    if (self) {
        self->screen.purpose = TY_SCREEN_GAME_MENU;
        self->plan = *plan;
        self->view = ty_view_of(plan->game);
        snprintf(self->title, sizeof self->title, "Start menu - %s", plan->game->title);
        self->screen.title = self->title;
        ty_screen_focus(&self->screen, PLAY);
    }
    return self;
}

void ty_start_menu_open(ty_app *app, const ty_game *game, const ty_plan *like) {
    const ty_plan plan = like ? *like : ty_plan_campaign(app, game);
    start_menu *self = push(app, &plan);
    if (self)
        load_level(self);
}

void ty_start_menu_open_for(ty_app *app, const ty_plan *plan, ty_level *level, bool at_once) {
    start_menu *self = push(app, plan);
    if (!self) {
        ty_level_free(level);
        return;
    }
    self->one_level = true;
    self->screen.purpose = TY_SCREEN_LEVEL_MENU;
    self->at_once = at_once;
    ty_preview_set(&self->preview, level, plan->seed);
    watch_file(self);
}
