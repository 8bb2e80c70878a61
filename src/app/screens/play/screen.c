/* The playing screen: the board and its toolbar. */
#include <math.h>
#include <stdio.h>

#include "app/pace.h"
#include "app/play/game_widgets.h"
#include "app/screens/play/lesson.h"
#include "app/screens/screens.h"
#include "app/store/progress.h"
#include "app/ui/paint.h"
#include "tileyard/easel.h"

enum { SPEED = 1, FIRST_TOOL };

/* From the right of the toolbar. */
static const struct {
    ty_shortcut shortcut;
    const char *icon;
    bool on_phones;
} tools[] = {{TY_SHORTCUT_PAUSE, "menu", true},       {TY_SHORTCUT_HELP, "help", false},
             {TY_SHORTCUT_SHOW, "show", false},       {TY_SHORTCUT_HINT, "hint", true},
             {TY_SHORTCUT_RESTART, "restart", false}, {TY_SHORTCUT_REDO, "redo", false},
             {TY_SHORTCUT_UNDO, "undo", true}};

typedef struct remark {
    ty_style style;
    char text[TY_LABEL_SIZE];
} remark;

static remark remark_of(ty_style style, const char *first, const char *second) {
    remark made = {style};
    snprintf(made.text, sizeof made.text, "%s%s", first, second);
    return made;
}

static remark hint_remark(const ty_session *play) {
    ty_text text = {0};
    ty_display_describe(play->display, play->adviser.advice.orders[0].action, &text);
    const remark made = remark_of(TY_STYLE_ACCENT, "Hint: ", ty_text_string(&text));
    ty_text_free(&text);
    return made;
}

static remark countdown_of(const ty_session *play, ty_style style) {
    remark count = {style};
    snprintf(count.text, sizeof count.text, "Get ready: %d", ty_max(1, play->count_shown));
    return count;
}

/* The one thing most worth saying now. */
static remark latest_remark(const ty_session *play, const ty_ui *ui) {
    for (int i = 0; i < TY_COUNT(tools) && !ui->cells; i++) {
        if (ty_ui_is_hovered(ui, FIRST_TOOL + i)) {
            remark tip = {TY_STYLE_BODY};
            snprintf(tip.text, sizeof tip.text, "%s (%s)", ty_shortcut_label(tools[i].shortcut),
                     ty_shortcut_key(ui->app, tools[i].shortcut).text);
            return tip;
        }
    }
    if (!ty_agents_started(&play->agents))
        return remark_of(TY_STYLE_ACCENT, "Starting the bots…", "");
    if (play->counting_down) /* not over the board, which is what one gets ready by looking at */
        return countdown_of(play, ui->cells ? TY_STYLE_ACCENT : TY_STYLE_HEADING);
    if (play->showing)
        return remark_of(TY_STYLE_ACCENT, "Showing you. Make a move to take over.", "");
    if (play->hinting && (play->people & ty_acting(play->level, ty_match_state(play->match))))
        return play->display->frame.hint ? hint_remark(play)
                                         : remark_of(TY_STYLE_MUTED, "Thinking…", "");
    if (play->warned && !play->finished)
        return remark_of(TY_STYLE_DANGER, "This game can no longer be won.", "");
    return remark_of(TY_STYLE_MUTED, play->display->news, "");
}

static remark title_of(const ty_session *play, const ty_ui *ui) {
    remark title = {TY_STYLE_STRONG};
    if (play->plan.mode == TY_PLAY_ENDLESS)
        snprintf(title.text, sizeof title.text, "Endless, round %d", play->plan.round);
    else if (ui->cells && !ui->narrow)
        snprintf(title.text, sizeof title.text, "%s: %s", play->plan.game->title,
                 play->level->name);
    else
        snprintf(title.text, sizeof title.text, "%s", play->level->name);
    const ty_series_score series = ty_session_series(play);
    if (series.first_to > 1) {
        ty_text words = {0};
        if (!ui->narrow)
            ty_text_printf(&words, "%s: ", play->level->name);
        ty_write_series(play->plan.game, series, ty_session_side(play), &words);
        title = remark_of(TY_STYLE_STRONG, ty_text_string(&words), "");
        ty_text_free(&words);
    }
    return title;
}

static void use_shortcut(ty_session *play, ty_shortcut shortcut) {
    if (shortcut == TY_SHORTCUT_PAUSE)
        ty_pause_open(play);
    else
        ty_session_do(play, shortcut);
}

static void draw_tool(ty_session *play, ty_ui *ui, int index, ty_box *rest) {
    const ty_shortcut shortcut = tools[index].shortcut;
    const char *name = shortcut == TY_SHORTCUT_PAUSE ? "Menu" : ty_shortcut_label(shortcut);
    char label[TY_NAME_SIZE];
    snprintf(label, sizeof label, "%s %s",
             shortcut == TY_SHORTCUT_PAUSE ? "Esc" : ty_shortcut_key(ui->app, shortcut).text, name);
    const ty_button_look look = {.label = ui->cells ? label : name,
                                 .icon = tools[index].icon,
                                 .icon_only = true,
                                 .quiet = true,
                                 .disabled = !ty_session_allows(play, shortcut),
                                 .selected = (shortcut == TY_SHORTCUT_HINT && play->hinting) ||
                                             (shortcut == TY_SHORTCUT_SHOW && play->showing)};
    const float width = ty_ui_button_width(ui, look) - (ui->cells ? 2.0F : 0.0F);
    if (width > rest->width)
        return;
    if (ty_ui_button_as(ui, FIRST_TOOL + index,
                        ui->cells ? ty_cut_left(rest, width) : ty_cut_right(rest, width), look))
        use_shortcut(play, shortcut);
}

static void change_speed(ty_session *play, int step) {
    play->speed = ty_clamp(play->speed + step, TY_SLOWEST, TY_FASTEST);
}

static void draw_tools(ty_session *play, ty_ui *ui, ty_box *rest) {
    enum { SPEED_EMS = 14 };
    for (int i = 0; i < TY_COUNT(tools) && !play->screen.closed; i++)
        if (ty_session_offers(play, tools[i].shortcut) && (tools[i].on_phones || !ui->narrow))
            draw_tool(play, ui, i, rest);
    if (!play->people) {
        const ty_box box = ty_ui_take_right(ui, rest, SPEED_EMS * ui->em);
        change_speed(play, ty_ui_stepper(ui, SPEED, box, "", ty_speed_name(play->speed)));
    }
}

static void draw_words(const ty_session *play, ty_ui *ui, ty_box line, ty_box second_line) {
    const remark title = title_of(play, ui), latest = latest_remark(play, ui);
    const float most = second_line.height > 0 ? line.width : line.width / 2;
    const float width = fminf(most, ty_ui_text_width(ui, title.style, title.text) + ui->em);
    ty_ui_label(ui, ty_ui_take_left(ui, &line, width), title.style, TY_ALIGN_LEFT, title.text);
    ty_ui_label(ui, second_line.height > 0 ? second_line : line, latest.style,
                ui->cells ? TY_ALIGN_RIGHT : TY_ALIGN_LEFT, latest.text);
}

/* Starts a new line rather than part a key from its label. */
static void add_key(const ty_ui *ui, float width, const char *key, ty_span label, ty_text *text) {
    const size_t start = text->length;
    ty_text_printf(text, "[%s] %.*s", key, TY_SPAN(label));
    const char *all = ty_text_string(text), *line = strrchr(all, '\n');
    if (start > 0 && !text->failed &&
        ty_ui_text_width(ui, TY_STYLE_MUTED, line ? line + 1 : all) > width)
        text->data[start - 1] = '\n';
    ty_text_add(text, "  ");
}

/* A view in cells has no buttons to carry the keys' names, so they go below it if there is room. */
static void draw_action_keys(const ty_session *play, ty_ui *ui, ty_box *rest) {
    ty_text text = {0};
    const ty_seats seats = play->tick_ms ? play->people : play->people & -play->people;
    for (int seat = 0; seat < play->level->seat_count; seat++) {
        const size_t start = text.length;
        for (int button = TY_BUTTON_A; button < TY_BUTTON_COUNT && ty_has_seat(seats, seat);
             button++) {
            const char *label = play->view->button_labels[button];
            if (label && text.length == start && seats != ty_seat_bit(seat))
                ty_text_printf(&text, "%s%s: ", start ? "\n" : "",
                               ty_title_of_seat(play->level, seat).text);
            if (label)
                add_key(ui, rest->width - 2,
                        ty_display_key(play->display, seat, (ty_button)button).text,
                        ty_short_label(label), &text);
        }
    }
    const float height =
        ty_ui_paragraph_height(ui, rest->width - 2, TY_STYLE_MUTED, ty_text_string(&text));
    if (rest->height - height >= (float)play->view->print_size(&play->display->frame).y)
        ty_ui_paragraph(ui, ty_inset(ty_cut_bottom(rest, height), 1, 0), TY_STYLE_MUTED,
                        ty_text_string(&text));
    ty_text_free(&text);
}

/* The board has the whole window, and a menu button in its corner. */
static void draw_bare(ty_session *play, ty_ui *ui) {
    ty_box rest = ui->box,
           top_edge = {ui->gap, ui->gap / 2, rest.width - ui->row - 3 * ui->gap, ui->row};
    ty_ui_place_toast(ui, top_edge, &rest);
    ty_display_draw(play->display, ui, rest);
    const float margin = ui->gap / 2;
    const ty_box corner = {ui->box.width - ui->row - margin, margin, ui->row, ui->row - margin};
    if (ty_ui_button_as(ui, FIRST_TOOL, corner,
                        (ty_button_look){"Menu", .icon = "menu", .icon_only = true}))
        ty_pause_open(play);
}

static void draw(ty_screen *screen, ty_ui *ui) {
    ty_session *play = (ty_session *)screen;
    if (screen->square && !ui->cells && fabsf(ui->box.width - ui->box.height) < 2 * ui->row) {
        draw_bare(play, ui);
        return;
    }
    ty_box rest = ui->box;
    ty_box bar = ty_inset(ty_cut_top(&rest, ui->row + ui->gap), ui->gap, ui->gap / 2);
    ty_box keys = ty_cut_bottom(&rest, ui->cells ? 1 : 0);
    const ty_box second_line = ty_cut_top(&rest, ui->narrow && !ui->cells ? 2 * ui->line : 0);
    ty_box beside_tools = bar;
    ty_cut_right(&beside_tools, ui->cells ? 0 : (TY_COUNT(tools) + 1) * ui->row);
    ty_ui_place_toast(ui, second_line.height > 0 ? ty_inset(second_line, ui->gap, 0) : beside_tools,
                      &rest);
    if (play->plan.mode == TY_PLAY_TUTORIAL)
        ty_lesson_draw(play, ui, &rest);
    if (ui->cells)
        draw_action_keys(play, ui, &rest);
    ty_display_draw(play->display, ui, rest);
    draw_tools(play, ui, ui->cells ? &keys : &bar);
    if (!screen->closed)
        draw_words(play, ui, ty_inset(bar, ui->cells ? 1 : ui->gap, 0),
                   ty_inset(second_line, 2 * ui->gap, 0));
}

static bool take_input(ty_screen *screen, const ty_input *input) {
    ty_session *play = (ty_session *)screen;
    if (input->kind == TY_INPUT_BLUR && play->tick_ms && play->people && !play->finished &&
        !play->counting_down && play->plan.mode != TY_PLAY_TUTORIAL)
        ty_pause_open(play);
    if (!play->finished && ty_display_input(play->display, input))
        return true;
    if (input->kind != TY_INPUT_KEY_DOWN)
        return false;
    const int key = input->key;
    const ty_shortcut shortcut = ty_key_shortcut(&ty_app_settings(screen->app)->keys, input);
    const int direction = play->people ? -1 : ty_key_direction(key);
    if (ty_session_offers(play, shortcut)) {
        use_shortcut(play, shortcut);
    } else if (key == 'q' && !input->control) {
        ty_pause_open(play);
    } else if (key == '+' || key == '=' || direction == TY_UP || direction == TY_RIGHT) {
        change_speed(play, 1);
    } else if (key == '-' || direction == TY_DOWN || direction == TY_LEFT) {
        change_speed(play, -1);
    } else if (play->finished && !play->tick_ms && ty_key_confirms(key) &&
               !ty_screen_focused(screen)) {
        ty_result_open(play);
    } else {
        /* A last step too many mustn't wander into the toolbar. */
        return ty_key_direction(key) >= 0;
    }
    return true;
}

static void back(ty_screen *screen) {
    ty_session *play = (ty_session *)screen;
    if (play->finished)
        ty_result_open(play);
    else
        ty_pause_open(play);
}

/* Whatever covered the game may have watched another file meanwhile. */
static void resume(ty_screen *screen) {
    ty_session *play = (ty_session *)screen;
    ty_session_restart_clock(play);
    if (play->plan.path[0])
        ty_app_ask(screen->app, (ty_request){TY_REQUEST_WATCH, .name = play->plan.path},
                   ty_session_on_change, play, 0);
}

static void chosen(ty_screen *screen, int tag, int button, const char *text) {
    (void)tag, (void)text;
    if (button == 0)
        ty_session_restart((ty_session *)screen, false);
}

static void leave(ty_screen *screen) { ty_session_leave((ty_session *)screen); }

static void release(ty_screen *screen) {
    ty_session *play = (ty_session *)screen;
    ty_app_forget(screen->app, &play->save);
    ty_session_end(play);
}

/* A square window has no room for a line of keys, so a newcomer is told once. */
static void greet(const ty_session *play) {
    ty_app *app = play->screen.app;
    const ty_app_config *platform = ty_app_platform(app);
    if (play->screen.square && play->people && !platform->in_cells && !platform->touch &&
        play->plan.mode == TY_PLAY_CAMPAIGN &&
        ty_library_find(app, play->plan.game, play->plan.level_name) == 0)
        ty_toast(app, TY_TOAST_TIP, "Arrow keys move. %s is help, and Esc the menu.",
                 ty_shortcut_key(app, TY_SHORTCUT_HELP).text);
}

static bool open_play(ty_app *app, const ty_plan *plan, ty_level *level, ty_match *match,
                      ty_error *error) {
    static const ty_screen_kind kind = {.name = "play",
                                        .size = sizeof(ty_session),
                                        .free_focus = true,
                                        .draw = draw,
                                        .input = take_input,
                                        .back = back,
                                        .leave = leave,
                                        .advance = ty_session_advance,
                                        .resume = resume,
                                        .chosen = chosen,
                                        .release = release};
    ty_session *play = ty_screen_push(app, &kind);
    if (!play) {
        ty_level_free(level);
        ty_match_free(match);
        return ty_out_of_memory(error);
    }
    play->plan = *plan;
    play->save = (ty_save){app, .replaces = plan->continues};
    if (!ty_session_begin(play, level, match, error)) {
        ty_screen_close(&play->screen);
        return false;
    }
    play->screen.square = play->view->fills_window && plan->mode < TY_PLAY_TUTORIAL;
    play->screen.title = plan->game->title;
    resume(&play->screen);
    greet(play);
    return true;
}

bool ty_session_open(ty_app *app, const ty_plan *plan, ty_level *level, ty_error *error) {
    return open_play(app, plan, level, NULL, error);
}

bool ty_session_resume(ty_app *app, const ty_plan *plan, ty_match *match, ty_error *error) {
    return open_play(app, plan, NULL, match, error);
}
