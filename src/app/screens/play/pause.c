/* The pause menu, through which a mouse or a gamepad reaches all that the shortcuts do. */
#include <stdio.h>

#include "app/screens/play/session.h"

enum { RESUME = 1, SETTINGS, SHARE, LEAVE, QUIT, FIRST_SHORTCUT };
enum { PANEL_EMS = 46, LONGEST_HEADING = 20 };

static const struct {
    ty_shortcut shortcut;
    const char *icon;
} pairs[][2] = {{{TY_SHORTCUT_UNDO, "undo"}, {TY_SHORTCUT_REDO, "redo"}},
                {{TY_SHORTCUT_HINT, "hint"}, {TY_SHORTCUT_SHOW, "show"}},
                {{TY_SHORTCUT_RESTART, "restart"}, {TY_SHORTCUT_HELP, "help"}}};

void ty_session_share(ty_session *play) {
    ty_app *app = play->screen.app;
    char code[TY_CODE_SIZE];
    if (!ty_challenge_write(&play->plan, play->level, code)) {
        ty_notice_open(app, "No code for this level",
                       "Codes are for the levels that come with Tileyard and for generated ones. "
                       "Send your friend the level's file instead.");
        return;
    }
    const bool is_short = strlen(code) <= LONGEST_HEADING;
    ty_text text = {0};
    ty_text_printf(&text,
                   "%s%sA friend who enters this code under \"Challenge\" in the menu gets the "
                   "very same game.%s",
                   is_short ? "" : code, is_short ? "" : "\n\n",
                   ty_app_platform(app)->in_cells ? "" : " It is on your clipboard.");
    ty_app_tell(app, (ty_request){TY_REQUEST_COPY, .data = ty_span_of(code)});
    ty_notice_open(app, is_short ? code : "Challenge code", ty_text_string(&text));
    ty_text_free(&text);
}

static void draw_pair(ty_session *play, ty_ui *ui, int pair) {
    const ty_box row = ty_ui_next(ui, ui->row);
    for (int side = 0; side < 2; side++) {
        const ty_shortcut shortcut = pairs[pair][side].shortcut;
        const ty_key_name key = ty_shortcut_key(ui->app, shortcut);
        const ty_button_look look = {ty_shortcut_label(shortcut), key.text, pairs[pair][side].icon,
                                     .disabled = !ty_session_allows(play, shortcut)};
        if (ty_ui_button_as(ui, FIRST_SHORTCUT + shortcut, ty_ui_column(ui, row, side, 2), look)) {
            ty_screen_close(ui->screen);
            ty_session_do(play, shortcut);
        }
    }
}

static bool half(ty_ui *ui, int id, ty_box row, int side, const char *label, const char *icon) {
    return ty_ui_button_as(ui, id, ty_ui_column(ui, row, side, 2),
                           (ty_button_look){label, "", icon});
}

static void draw(ty_screen *screen, ty_ui *ui) {
    ty_session *play = (ty_session *)screen->owner;
    const bool can_quit = !ty_app_platform(ui->app)->in_browser;
    int rows = 2 + can_quit;
    for (int pair = 0; pair < TY_COUNT(pairs); pair++)
        rows += ty_session_offers(play, pairs[pair][0].shortcut);
    const ty_box box =
        ty_ui_panel(ui, screen->title, PANEL_EMS, ty_ui_rows(ui, rows) + ui->gap + ui->line);
    ty_ui_list_begin(ui, &screen->list, box);
    char where[TY_NAME_SIZE * 2];
    snprintf(where, sizeof where, "%s, game number %llu", play->level->name,
             (unsigned long long)play->plan.seed);
    ty_ui_label(ui, ty_ui_next(ui, ui->line), TY_STYLE_MUTED, TY_ALIGN_LEFT, where);
    /* Without Quit, the way out stands beside Resume, so that all fits a phone on its side. */
    const ty_box top = ty_ui_next(ui, ui->row);
    if (ty_ui_button_as(ui, RESUME, can_quit ? top : ty_ui_column(ui, top, 0, 2),
                        (ty_button_look){"Resume", .icon = "play", .primary = true}))
        ty_screen_close(screen);
    for (int pair = 0; pair < TY_COUNT(pairs) && !screen->closed; pair++)
        if (ty_session_offers(play, pairs[pair][0].shortcut))
            draw_pair(play, ui, pair);
    ty_box row = ty_ui_next(ui, ui->row);
    if (half(ui, SETTINGS, row, 0, "Settings", "settings"))
        ty_go(ui->app)->to_settings(ui->app);
    if (half(ui, SHARE, row, 1, "Challenge", "code"))
        ty_session_share(play);
    row = can_quit ? ty_ui_next(ui, ui->row) : top;
    if (!screen->closed && half(ui, LEAVE, row, !can_quit, ty_session_leave_label(play), "back"))
        ty_session_leave(play);
    if (can_quit && ty_ui_button_as(ui, QUIT, ty_ui_column(ui, row, 1, 2),
                                    (ty_button_look){"Quit", ui->cells ? "Q" : "", "quit"}))
        ty_app_try_to_quit(ui->app);
    ty_ui_list_end(ui);
}

static bool take_input(ty_screen *screen, const ty_input *input) {
    ty_session *play = (ty_session *)screen->owner;
    const ty_shortcut shortcut = ty_key_shortcut(&ty_app_settings(screen->app)->keys, input);
    if (input->kind == TY_INPUT_KEY_DOWN && input->key == 'q' && shortcut == TY_NO_SHORTCUT &&
        ty_app_platform(screen->app)->in_cells) {
        ty_app_try_to_quit(screen->app);
        return true;
    }
    if (input->kind != TY_INPUT_KEY_DOWN || ty_key_confirms(input->key) ||
        ty_key_direction(input->key) >= 0 || !ty_session_allows(play, shortcut))
        return false;
    ty_screen_close(screen);
    if (shortcut != TY_SHORTCUT_PAUSE)
        ty_session_do(play, shortcut);
    return true;
}

void ty_pause_open(ty_session *play) {
    static const ty_screen_kind kind = {.name = "pause",
                                        .size = sizeof(ty_screen),
                                        .overlay = true,
                                        .draw = draw,
                                        .input = take_input};
    ty_screen *screen = ty_screen_push(play->screen.app, &kind);
    if (screen) {
        screen->owner = &play->screen;
        screen->title = "Paused";
    }
}
