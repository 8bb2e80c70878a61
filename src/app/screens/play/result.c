/* How the game ended, how well it was played, and where to go next. */
#include <math.h>
#include <stdio.h>

#include "app/play/game_widgets.h"
#include "app/screens/play/session.h"
#include "app/store/progress.h"

typedef enum way {
    NEXT_LEVEL = 1,
    NEXT_GAME,
    NEXT_ROUND,
    NEW_RUN,
    SUMMARY,
    START_MENU,
    REAL_GAME,
    UNDO,
    RETRY,
    AGAIN,
    WATCH,
    SHARE,
    LEAVE,
    WAY_COUNT
} way;

enum {
    PANEL_EMS = 48,
    WIDE_PANEL_EMS = 84,
    STAR_MS = 220,
    CONFETTI_MS = 1800,
    CONFETTI = 48,
    SETTLING_MS = 400
};

typedef struct result {
    ty_screen screen;
    char headline[TY_NAME_SIZE];
    double opened_ms;
} result;

typedef struct ways {
    int count;
    way items[WAY_COUNT];
} ways;

static void offer(ways *offered, way item, bool condition) {
    if (condition)
        offered->items[offered->count++] = item;
}

/* A tutorial only ever ends with its last lesson. */
static bool is_taught(const ty_session *play) { return play->plan.mode == TY_PLAY_TUTORIAL; }

/* The first is the one that Enter takes. */
static ways ways_on(const ty_session *play) {
    const ty_plan *plan = &play->plan;
    const bool won = ty_session_is_won(play) || is_taught(play);
    const bool in_series = ty_session_series_goes_on(play), in_run = ty_session_run_goes_on(play);
    const int index =
        plan->mode == TY_PLAY_CAMPAIGN && won && !in_series && ty_session_is_scored(play)
            ? ty_library_find(play->screen.app, plan->game, plan->level_name)
            : -1;
    const int last = ty_campaign_length(plan->game) - 1;
    const bool returns = play->view->workshop && play->people && plan->mode != TY_PLAY_TUTORIAL;
    const bool undoes = !won && ty_session_allows(play, TY_SHORTCUT_UNDO);
    ways offered = {0};
    offer(&offered, REAL_GAME, is_taught(play));
    offer(&offered, NEXT_GAME, in_series);
    offer(&offered, NEXT_ROUND, in_run);
    offer(&offered, SUMMARY, index >= 0 && index == last);
    offer(&offered, NEXT_LEVEL, index >= 0 && index < last);
    offer(&offered, START_MENU, returns && offered.count == 0);
    offer(&offered, won || !play->people ? AGAIN : RETRY, !in_series && !in_run);
    offer(&offered, NEW_RUN, plan->mode == TY_PLAY_ENDLESS && !won);
    offer(&offered, UNDO, undoes);
    offer(&offered, WATCH, plan->mode != TY_PLAY_TUTORIAL && ty_match_length(play->match) > 0);
    offer(&offered, SHARE, ty_session_is_kept(play) && play->people && !undoes && !in_series);
    offer(&offered, LEAVE, offered.items[0] != START_MENU);
    return offered;
}

static void watch(const ty_session *play) {
    ty_text replay = {0};
    ty_error error = {0};
    ty_replay_write(play->match, &replay);
    if (!ty_go(play->screen.app)->to_viewer(play->screen.app, ty_span_of_text(&replay), &error))
        ty_toast_error(play->screen.app, &error);
    ty_text_free(&replay);
}

/* Leaves the game for another. A start menu for just this level goes too. */
static void move_on(ty_session *play, ty_plan next) {
    ty_screen *menu = ty_start_menu_below(&play->screen);
    if (menu && menu->purpose == TY_SCREEN_LEVEL_MENU)
        ty_screen_close(menu);
    ty_session_leave(play);
    ty_launch_game(play->screen.app, &next);
}

static void to_start_menu(ty_session *play) {
    ty_screen_close(&play->screen);
    if (!ty_start_menu_below(&play->screen))
        ty_go(play->screen.app)->to_start_menu(play->screen.app, play->plan.game, NULL);
}

/* The people keep their seats. With a workshop, the way there is through the start menu. */
static void go_to_next_level(ty_session *play) {
    ty_app *app = play->screen.app;
    ty_plan next = ty_plan_campaign(app, play->plan.game);
    ty_listed_level listed;
    if (ty_library_at(app, next.game, ty_library_find(app, next.game, play->plan.level_name) + 1,
                      &listed))
        memcpy(next.level_name, listed.name, sizeof next.level_name);
    for (int seat = 0; seat < play->level->seat_count; seat++)
        if (ty_has_seat(play->people, seat))
            snprintf(next.players[seat], TY_PLAYER_SIZE, TY_HUMAN);
    if (play->view->workshop && strcmp(next.level_name, ty_progress_of(app, next.game)->level) == 0)
        to_start_menu(play);
    else
        move_on(play, next);
}

static void go(ty_screen *screen, way chosen) {
    ty_session *play = (ty_session *)screen->owner;
    ty_app *app = screen->app;
    const ty_game *game = play->plan.game;
    if (chosen == NEXT_LEVEL) {
        go_to_next_level(play);
    } else if (chosen == REAL_GAME && !play->view->workshop) {
        move_on(play, ty_plan_campaign(app, game));
    } else if (chosen == NEXT_ROUND) {
        ty_plan next = ty_plan_next_round(app, &play->plan);
        next.continues = play->save.file;
        move_on(play, next);
    } else if (chosen == NEW_RUN) {
        move_on(play, ty_plan_endless(app, game, 1));
    } else if (chosen == START_MENU || chosen == REAL_GAME || chosen == SUMMARY) {
        to_start_menu(play);
        if (chosen == SUMMARY)
            ty_go(app)->to_summary(app, game);
    } else if (chosen == WATCH) {
        watch(play);
    } else if (chosen == SHARE) {
        ty_session_share(play);
    } else if (chosen == LEAVE) {
        ty_session_leave(play);
    } else {
        ty_screen_close(screen);
        if (chosen == UNDO)
            ty_session_do(play, TY_SHORTCUT_UNDO);
        else if (chosen == NEXT_GAME)
            ty_session_next_game(play);
        else
            ty_session_restart(play, chosen == AGAIN && play->plan.mode != TY_PLAY_TUTORIAL);
    }
}

static void write_score(const ty_session *play, ty_text *out) {
    const ty_par *par = &play->par;
    const char *unit = play->plan.game->solver->unit;
    const char *best = par->proven ? "possible" : "known";
    if (!par->done)
        ty_text_add(out, "Working out the best possible…");
    else if (par->known && play->spent <= par->cost)
        ty_text_printf(out, "%d %s is the best %s.", play->spent, unit, best);
    else if (par->known)
        ty_text_printf(out, "That took %d %s; the best %s is %d.", play->spent, unit, best,
                       par->cost);
    if (play->is_new_best)
        ty_text_add(out, " That is your best yet.");
}

static void write_aid(const ty_plan *plan, ty_text *out) {
    const char *space = out->length ? " " : "";
    if (plan->shown)
        ty_text_printf(out, "%sWith \"Show me\", a win earns one star.", space);
    else if (plan->hints > 0)
        ty_text_printf(out, "%sHints taken: %d. With hints, a win earns up to two stars.", space,
                       plan->hints);
}

static void write_details(const ty_session *play, ty_text *out) {
    const ty_plan *plan = &play->plan;
    if (plan->game->solver && ty_match_result(play->match) == TY_WON)
        write_score(play, out);
    if (play->stars > 0)
        write_aid(plan, out);
    if (plan->mode != TY_PLAY_ENDLESS)
        return;
    ty_text_printf(out, "%sRound %d. Your longest run is %d.", out->length ? "\n" : "", plan->round,
                   ty_progress_of(play->screen.app, plan->game)->endless_best);
    if (ty_session_is_won(play) && (plan->unranked || !ty_plan_is_unaided(plan)))
        ty_text_add(out, " A run with help or a second try doesn't count for that.");
}

static void draw_ways(ty_screen *screen, ty_ui *ui, ty_box box, ways offered) {
    static const ty_button_look looks[WAY_COUNT] = {
        [NEXT_LEVEL] = {"Next level", .icon = "play"},
        [NEXT_GAME] = {"Next game", .icon = "play"},
        [NEXT_ROUND] = {"Next round", .icon = "play"},
        [NEW_RUN] = {"New run", .icon = "endless"},
        [SUMMARY] = {"Finish the campaign", .icon = "star"},
        [START_MENU] = {"Back to the start menu", .icon = "back"},
        [REAL_GAME] = {"Play the game", .icon = "play"},
        [UNDO] = {"Undo", .icon = "undo"},
        [RETRY] = {"Try again", .icon = "restart"},
        [AGAIN] = {"Play again", .icon = "restart"},
        [WATCH] = {"Watch replay", .icon = "film"},
        [SHARE] = {"Challenge", .icon = "code"},
        [LEAVE] = {"", .icon = "back"}};
    const int rows = offered.count / 2 + 1;
    for (int i = 0; i < offered.count && !screen->closed; i++) {
        ty_button_look look = looks[offered.items[i]];
        ty_box place = ty_ui_band(ui, box, (i + 1) / 2, rows);
        if (i > 0 && (i % 2 == 0 || i + 1 < offered.count))
            place = ty_ui_column(ui, place, (i + 1) % 2, 2);
        look.primary = i == 0;
        if (offered.items[i] == LEAVE)
            look.label = ty_session_leave_label((ty_session *)screen->owner);
        if (ty_ui_button_as(ui, (int)offered.items[i], place, look))
            go(screen, offered.items[i]);
    }
}

/* How long the result has been showing; for ever, where nothing is to move. */
static double age_ms(const result *self, const ty_ui *ui) {
    const bool is_still = ui->cells || ty_app_settings(ui->app)->reduced_motion;
    return is_still ? INFINITY : ty_app_now(ui->app) - self->opened_ms;
}

static void draw_confetti(const result *self, ty_ui *ui) {
    const ty_colour colours[] = {ui->theme->accent, ui->theme->good, ui->theme->teams[0],
                                 ui->theme->teams[1]};
    const float time = (float)(age_ms(self, ui) / CONFETTI_MS), side = ui->gap;
    ty_rng scatter = ty_rng_seeded(1);
    for (int i = 0; i < CONFETTI && time < 1; i++) {
        const float x = (float)ty_rng_below(&scatter, ty_max(1, (int)ui->box.width));
        const float speed = 1 + (float)ty_rng_below(&scatter, 100) / 100;
        const ty_box piece = {x + 2 * side * sinf(8 * time + (float)i),
                              ui->box.height * (speed * time * 1.1F - 0.1F), side, side * 1.6F};
        ty_draw_rect(ui->scene, piece, side / 4, colours[i % TY_COUNT(colours)]);
    }
    ty_ui_animate(ui, time < 1 ? TY_MOVING : TY_STILL);
}

/* What the result says, and the height that each part needs. */
typedef struct ending {
    const char *story;
    ty_text details;
    float headline, stars, series, words;
} ending;

static ending ending_of(ty_session *play, const ty_ui *ui, float width) {
    ending end = {play->agents.reason[0] ? play->agents.reason : ty_match_verdict(play->match)};
    if (!end.story)
        end.story =
            is_taught(play) ? "You know all that you need." : ty_display_summary(play->display);
    write_details(play, &end.details);
    end.headline = ui->cells ? 0 : ui->row;
    if (play->stars > 0)
        end.stars = ui->row * (ui->cells ? 1 : 1.25F);
    if (ty_session_series(play).first_to > 1)
        end.series = ty_series_height(ui);
    end.words = ty_ui_paragraph_height(ui, width, TY_STYLE_BODY, end.story) + ui->gap +
                ty_ui_paragraph_height(ui, width, TY_STYLE_MUTED, ty_text_string(&end.details));
    return end;
}

static void draw_ending(result *self, ty_ui *ui, ty_box box, const ending *end) {
    const ty_session *play = (ty_session *)self->screen.owner;
    ty_ui_list_begin(ui, &self->screen.list, box);
    if (end->headline > 0)
        ty_ui_label(ui, ty_ui_next(ui, end->headline), TY_STYLE_TITLE, TY_ALIGN_CENTRE,
                    self->headline);
    if (end->stars > 0)
        ty_draw_stars_coming(ui, ty_ui_next(ui, end->stars),
                             play->rated || !play->plan.game->solver ? play->stars : 0,
                             (float)fmin(TY_MOST_STARS, age_ms(self, ui) / STAR_MS));
    if (end->series > 0)
        ty_draw_series(ui, ty_ui_next(ui, end->series), play->plan.game, ty_session_series(play),
                       ty_session_side(play));
    ty_ui_next_paragraph(ui, TY_STYLE_BODY, end->story);
    ty_ui_next_paragraph(ui, TY_STYLE_MUTED, ty_text_string(&end->details));
    ty_ui_list_end(ui);
}

/* On a phone that lies on its side, the buttons stand beside the words. */
static void draw(ty_screen *screen, ty_ui *ui) {
    enum { LEAST_ROWS = 11 };
    ty_session *play = (ty_session *)screen->owner;
    const ways offered = ways_on(play);
    const bool beside = !ui->cells && !ui->narrow && ui->box.height < ty_ui_rows(ui, LEAST_ROWS);
    const int ems = beside ? WIDE_PANEL_EMS : PANEL_EMS;
    const ty_box whole = {.width = ty_ui_panel_width(ui, ems)};
    ending end =
        ending_of(play, ui, beside ? ty_ui_column(ui, whole, 0, 2).width - ui->gap : whole.width);
    const float buttons = ty_ui_rows(ui, offered.count / 2 + 1);
    const float words =
        end.headline + end.stars + end.series + end.words + (ui->cells ? 1 : 3 * ui->gap);
    if (ty_session_is_won(play) && !ty_session_series_goes_on(play) && !ui->cells)
        draw_confetti((result *)screen, ui);
    ty_box rest = ty_ui_panel(ui, ui->cells ? screen->title : "", ems,
                              beside ? fmaxf(words, buttons) : words + buttons + ui->gap);
    ty_box place = beside ? ty_ui_take_right(ui, &rest, whole.width / 2)
                          : ty_ui_take_bottom(ui, &rest, buttons);
    draw_ending((result *)screen, ui, rest, &end);
    ty_text_free(&end.details);
    place = ty_ui_centre(place, place.width, buttons);
    draw_ways(screen, ui, place, offered);
}

static bool take_input(ty_screen *screen, const ty_input *input) {
    ty_session *play = (ty_session *)screen->owner;
    const ty_shortcut shortcut = ty_key_shortcut(&ty_app_settings(screen->app)->keys, input);
    const bool has_more = ty_session_series_goes_on(play) || ty_session_run_goes_on(play);
    const bool goes_back =
        shortcut == TY_SHORTCUT_UNDO || (shortcut == TY_SHORTCUT_RESTART && !has_more);
    /* Someone may still be hammering the fire key. */
    const bool too_soon = play->tick_ms && play->people &&
                          ty_app_now(screen->app) < ((result *)screen)->opened_ms + SETTLING_MS;
    if (input->kind == TY_INPUT_KEY_DOWN && too_soon && ty_key_confirms(input->key))
        return true;
    if (input->kind != TY_INPUT_KEY_DOWN || !goes_back || !ty_session_allows(play, shortcut))
        return false;
    go(screen, shortcut == TY_SHORTCUT_UNDO ? UNDO : RETRY);
    return true;
}

static void back(ty_screen *screen) {
    const way first = ways_on((ty_session *)screen->owner).items[0];
    go(screen, first == SUMMARY || first == START_MENU ? first : LEAVE);
}

void ty_result_open(ty_session *play) {
    static const ty_screen_kind kind = {.name = "result",
                                        .size = sizeof(result),
                                        .overlay = true,
                                        .draw = draw,
                                        .input = take_input,
                                        .back = back};
    play->result_opened = true;
    result *self = ty_screen_push(play->screen.app, &kind);
    if (!self)
        return;
    if (is_taught(play))
        snprintf(self->headline, sizeof self->headline, "Tutorial complete");
    else
        ty_write_headline(play->plan.game, ty_match_result(play->match), ty_session_series(play),
                          ty_session_side(play), self->headline);
    self->opened_ms = ty_app_now(play->screen.app);
    self->screen.title = self->headline;
    self->screen.owner = &play->screen;
}
