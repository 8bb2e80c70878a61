/* How the game ended, how well it was played, and where to go next. */
#include <stdio.h>

#include "app/play/parts.h"
#include "app/screens/play/session.h"
#include "app/store/progress.h"

typedef enum way {
    NEXT_LEVEL = 1,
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

enum { PANEL_EMS = 48, SETTLING_MS = 400 };

typedef struct result {
    ty_screen screen;
    char headline[TY_NAME_SIZE];
    double opened_ms;
    ty_list list;
} result;

typedef struct ways {
    int count;
    way items[WAY_COUNT];
} ways;

static void offer(ways *offered, way item, bool condition) {
    if (condition)
        offered->items[offered->count++] = item;
}

static bool is_taught(const ty_session *play) {
    return play->plan.mode == TY_PLAY_TUTORIAL &&
           (ty_session_is_won(play) || !ty_session_lesson(play));
}

/* The first is the one that Enter takes. */
static ways ways_on(const ty_session *play) {
    const ty_plan *plan = &play->plan;
    const bool won = ty_session_is_won(play) || is_taught(play),
               kept = plan->mode <= TY_PLAY_ENDLESS;
    const int index = plan->mode == TY_PLAY_CAMPAIGN && won && !ty_match_verdict(play->match)
                          ? ty_library_find(play->screen.app, plan->game, plan->level_name)
                          : -1;
    const int last = ty_campaign_length(plan->game) - 1;
    const bool returns = play->view->workshop && play->people && plan->mode != TY_PLAY_TUTORIAL;
    const bool undoes = !won && ty_session_allows(play, TY_SHORTCUT_UNDO);
    ways offered = {0};
    offer(&offered, REAL_GAME, is_taught(play));
    offer(&offered, NEXT_ROUND, plan->mode == TY_PLAY_ENDLESS && won);
    offer(&offered, SUMMARY, index >= 0 && index == last);
    offer(&offered, NEXT_LEVEL, index >= 0 && index < last && !returns);
    offer(&offered, START_MENU, returns && offered.count == 0);
    offer(&offered, won || !play->people ? AGAIN : RETRY, true);
    offer(&offered, NEW_RUN, plan->mode == TY_PLAY_ENDLESS && !won);
    offer(&offered, UNDO, undoes);
    offer(&offered, WATCH, plan->mode != TY_PLAY_TUTORIAL && ty_match_length(play->match) > 0);
    offer(&offered, SHARE, kept && play->people && !undoes);
    offer(&offered, LEAVE, offered.items[0] != START_MENU);
    return offered;
}

static void watch(const ty_session *play) {
    ty_text replay = {0};
    ty_error error = {0};
    ty_replay_write(play->match, &replay);
    if (!ty_go(play->screen.app)
             ->to_viewer(play->screen.app, (ty_span){ty_text_string(&replay), replay.length},
                         &error))
        ty_toast_error(play->screen.app, &error);
    ty_text_free(&replay);
}

/* Leaves the game for another, keeping the seats. A start menu for just this level goes too. */
static void move_on(ty_session *play, ty_plan next) {
    ty_screen *menu = ty_start_menu_below(&play->screen);
    if (next.mode == TY_PLAY_CAMPAIGN && play->plan.mode == TY_PLAY_CAMPAIGN &&
        play->people != ty_seat_bit(0))
        memcpy(next.players, play->plan.players, sizeof next.players);
    if (menu && play->view->workshop && play->plan.mode == TY_PLAY_ENDLESS &&
        menu->purpose == TY_SCREEN_LEVEL_MENU)
        ty_screen_close(menu);
    ty_session_leave(play);
    ty_launch(play->screen.app, &next);
}

static void to_start_menu(ty_session *play) {
    ty_screen_close(&play->screen);
    if (!ty_start_menu_below(&play->screen))
        ty_go(play->screen.app)->to_start_menu(play->screen.app, play->plan.game, NULL);
}

static void go(ty_screen *screen, way chosen) {
    ty_session *play = (ty_session *)screen->owner;
    ty_app *app = screen->app;
    const ty_game *game = play->plan.game;
    if (chosen == NEXT_LEVEL || (chosen == REAL_GAME && !play->view->workshop)) {
        move_on(play, ty_plan_campaign(app, game));
    } else if (chosen == NEXT_ROUND || chosen == NEW_RUN) {
        move_on(play, ty_plan_endless(app, game, chosen == NEW_RUN ? 1 : play->plan.round + 1));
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
        else
            ty_session_restart(play, chosen == AGAIN && play->plan.mode != TY_PLAY_TUTORIAL);
    }
}

static void write_headline(const ty_session *play, char text[TY_NAME_SIZE]) {
    const ty_result outcome = ty_match_result(play->match);
    const char *name = ty_result_name(play->plan.game, outcome);
    const bool one_side = !(play->people & ty_level_team_seats(play->level, 0)) ||
                          !(play->people & ty_level_team_seats(play->level, 1));
    if (is_taught(play))
        snprintf(text, TY_NAME_SIZE, "Tutorial complete");
    else if (outcome == TY_DRAW)
        snprintf(text, TY_NAME_SIZE, "A draw");
    else if (play->people && one_side)
        snprintf(text, TY_NAME_SIZE, "%s", ty_session_is_won(play) ? "You won!" : "You lost");
    else if (ty_is_solo(play->plan.game))
        snprintf(text, TY_NAME_SIZE, "The bot %s", name);
    else
        snprintf(text, TY_NAME_SIZE, "%s won", name);
    ty_capitalise(text);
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
    if (play->shown)
        ty_text_add(out, " With \"Show me\", a win earns one star.");
    else if (play->earlier_best > play->spent)
        ty_text_printf(out, " That beats your best of %d.", play->earlier_best);
    if (play->hints > 0)
        ty_text_printf(out, " Hints taken: %d.", play->hints);
}

static void write_details(const ty_session *play, ty_text *out) {
    if (play->plan.game->solver && ty_match_result(play->match) == TY_WON &&
        play->plan.mode != TY_PLAY_TUTORIAL)
        write_score(play, out);
    if (play->plan.mode == TY_PLAY_ENDLESS)
        ty_text_printf(out, "%sRound %d. Your longest run is %d.", out->length ? "\n" : "",
                       play->plan.round,
                       ty_progress_of(play->screen.app, play->plan.game)->endless_best);
}

static void draw_ways(ty_screen *screen, ty_ui *ui, ty_box box, ways offered) {
    static const ty_look looks[WAY_COUNT] = {
        [NEXT_LEVEL] = {"Next level", .icon = "play"},
        [NEXT_ROUND] = {"Next round", .icon = "play"},
        [NEW_RUN] = {"New run", .icon = "endless"},
        [SUMMARY] = {"Finish the campaign", .icon = "star"},
        [START_MENU] = {"Back to the start menu", .icon = "back"},
        [REAL_GAME] = {"Play the game", .icon = "play"},
        [UNDO] = {"Undo", .icon = "undo"},
        [RETRY] = {"Try again", .icon = "restart"},
        [AGAIN] = {"Play again", .icon = "restart"},
        [WATCH] = {"Replay", .icon = "film"},
        [SHARE] = {"Challenge", .icon = "code"},
        [LEAVE] = {"", .icon = "back"}};
    const int rows = offered.count / 2 + 1;
    for (int i = 0; i < offered.count && !screen->closed; i++) {
        ty_look look = looks[offered.items[i]];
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

static void draw(ty_screen *screen, ty_ui *ui) {
    ty_session *play = (ty_session *)screen->owner;
    ty_text details = {0};
    write_details(play, &details);
    const char *story =
        play->agents.reason[0] ? play->agents.reason : ty_match_verdict(play->match);
    if (!story)
        story = is_taught(play) ? "You know all that you need." : ty_display_summary(play->display);
    const ways offered = ways_on(play);
    const bool starred = play->stars > 0 && play->plan.mode != TY_PLAY_TUTORIAL;
    const float width = ty_ui_panel_width(ui, PANEL_EMS),
                buttons = ty_ui_rows(ui, offered.count / 2 + 1);
    const float words = ty_ui_paragraph_height(ui, width, TY_STYLE_BODY, story) + ui->gap +
                        ty_ui_paragraph_height(ui, width, TY_STYLE_MUTED, ty_text_string(&details));
    const float stars = starred ? ui->row * (ui->cells ? 1 : 1.25F) : 0;
    ty_box rest = ty_ui_panel(ui, screen->title, PANEL_EMS,
                              stars + words + buttons + (ui->cells ? 1 : 3 * ui->gap));
    const ty_box below = ty_ui_take_bottom(ui, &rest, buttons);
    ty_ui_list_begin(ui, &((result *)screen)->list, rest);
    if (starred)
        ty_draw_stars(ui, ty_ui_next(ui, stars), play->rated ? play->stars : 0, TY_ALIGN_CENTRE);
    ty_ui_next_paragraph(ui, TY_STYLE_BODY, story);
    ty_ui_next_paragraph(ui, TY_STYLE_MUTED, ty_text_string(&details));
    ty_ui_list_end(ui);
    ty_text_free(&details);
    draw_ways(screen, ui, below, offered);
}

static bool take_input(ty_screen *screen, const ty_input *input) {
    ty_session *play = (ty_session *)screen->owner;
    const ty_shortcut shortcut = ty_key_shortcut(&ty_app_settings(screen->app)->keys, input);
    const bool goes_back = shortcut == TY_SHORTCUT_UNDO || shortcut == TY_SHORTCUT_RESTART;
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
    write_headline(play, self->headline);
    self->opened_ms = ty_app_now(play->screen.app);
    self->screen.title = self->headline;
    self->screen.owner = &play->screen;
}
