/* The replay viewer. */
#include <math.h>
#include <stdio.h>

#include "app/pace.h"
#include "app/screens/screens.h"
#include "app/screens/viewer/cursor.h"
#include "app/ui/paint.h"

enum { PLAY = 1, STEP_BACK, STEP_ON, TIMELINE, SPEED, BACK, DOWNLOAD, SHARE, COPY };
enum { NOTE_LINES = 2, LOUD_UP_TO_SPEED = 1, LONGEST_LAG_MS = 250 };

typedef struct viewer {
    ty_screen screen;
    ty_replay_cursor cursor;
    ty_text file;
    bool playing;
    int speed;
    double stepped_ms; /* -1 for now */
} viewer;

static void set_playing(viewer *self, bool playing) {
    if (playing && ty_replay_cursor_position(&self->cursor) == self->cursor.length)
        ty_replay_cursor_seek(&self->cursor, 0);
    self->playing = playing;
    self->stepped_ms = -1;
}

static void stop_at(viewer *self, int position) {
    self->playing = false;
    ty_replay_cursor_seek(&self->cursor, position);
}

static void change_speed(viewer *self, int step) {
    self->speed = ty_clamp(self->speed + step, TY_SLOWEST, TY_FASTEST);
}

static void on_handed_over(void *context, int tag, const ty_input *input) {
    ty_app *app = ((viewer *)context)->screen.app;
    if (input->status != TY_ANSWER_OK)
        ty_toast(app, TY_TOAST_PROBLEM, "%.*s", TY_ANSWER_TEXT(input));
    else if (tag == TY_REQUEST_COPY)
        ty_toast(app, TY_TOAST_NEWS, "This step's observation is on your clipboard.");
    else if (tag == TY_REQUEST_SHARE)
        ty_toast(app, TY_TOAST_NEWS, "A link to this replay is on your clipboard.");
    else
        ty_toast(app, TY_TOAST_NEWS, "Saved to %.*s", TY_ANSWER_TEXT(input));
}

static void hand_over(viewer *self, ty_request_kind kind) {
    char name[TY_LABEL_SIZE];
    snprintf(name, sizeof name, "%s.replay", self->cursor.name);
    const ty_request request = {kind, .name = name, .data = {self->file.data, self->file.length}};
    ty_app_ask(self->screen.app, request, on_handed_over, self, (int)kind);
}

static void copy_observation(viewer *self) {
    const ty_match *match = self->cursor.match;
    ty_text text = {0};
    ty_observe(ty_match_level(match), ty_match_state(match), &text);
    self->playing = false;
    ty_app_ask(self->screen.app, (ty_request){TY_REQUEST_COPY, .data = {text.data, text.length}},
               on_handed_over, self, TY_REQUEST_COPY);
    ty_text_free(&text);
}

static bool tool(ty_ui *ui, int id, ty_box *rest, bool from_left, const char *label,
                 const char *icon) {
    const ty_button_look look = {label, .icon = icon, .icon_only = true, .quiet = true};
    const float width = ty_ui_button_width(ui, look) - (ui->cells ? 2.0F : 0.0F);
    return ty_ui_button_as(ui, id, from_left ? ty_cut_left(rest, width) : ty_cut_right(rest, width),
                           look);
}

static void draw_header(viewer *self, ty_ui *ui, ty_box bar) {
    ty_replay_cursor *cursor = &self->cursor;
    const ty_level *level = ty_match_level(cursor->match);
    if (tool(ui, BACK, &bar, !ui->cells, "Back", "back"))
        ty_screen_close(&self->screen);
    if (tool(ui, DOWNLOAD, &bar, false, ui->cells ? "Save" : "Save a copy", "download"))
        hand_over(self, TY_REQUEST_DOWNLOAD);
    if (ty_app_platform(ui->app)->in_browser &&
        tool(ui, SHARE, &bar, false, "Copy a link", "share"))
        hand_over(self, TY_REQUEST_SHARE);
    if (tool(ui, COPY, &bar, false, ui->cells ? "Copy" : "Copy the observation", "copy"))
        copy_observation(self);
    char title[TY_LABEL_SIZE];
    snprintf(title, sizeof title, "Replay: %s%s%s", ui->narrow ? "" : level->game->title,
             ui->narrow ? "" : ", ", level->name);
    ty_ui_label(ui, ty_inset(bar, ui->cells ? 1 : ui->gap, 0), TY_STYLE_STRONG, TY_ALIGN_LEFT,
                title);
}

static void mark_timeline(const viewer *self, ty_ui *ui, ty_box track) {
    const ty_replay_cursor *cursor = &self->cursor;
    const float span = track.width - (ui->cells ? 1.0F : 0.0F),
                pitch = ui->cells ? 1 : 3 * ui->scale;
    const float now =
        roundf(span * (float)ty_replay_cursor_position(cursor) / (float)ty_max(1, cursor->length));
    float last = -INFINITY;
    for (int position = 1; position <= cursor->scanned; position++) {
        const float x = cursor->notable[position]
                            ? roundf(span * (float)position / (float)cursor->length)
                            : last;
        if (!(x - last >= pitch))
            continue;
        last = x;
        if (!ui->cells)
            ty_draw_rect(ui->scene,
                         (ty_box){track.x + x - ui->scale,
                                  track.y + track.height / 2 - 13 * ui->scale, 2 * ui->scale,
                                  7 * ui->scale},
                         ui->scale, ui->theme->muted);
        else if (x != now)
            ty_cells_put(ui->scene, (int)(track.x + x), (int)track.y, U'┿', '+',
                         (ty_pen){TY_INK_YELLOW});
    }
}

static void draw_timeline(viewer *self, ty_ui *ui, ty_box box) {
    int position = ty_replay_cursor_position(&self->cursor);
    const int length = self->cursor.length;
    char text[TY_NAME_SIZE];
    snprintf(text, sizeof text, "%d / %d", length, length);
    const ty_box count =
        ty_ui_take_right(ui, &box, ty_ui_text_width(ui, TY_STYLE_BODY, text) + ui->em);
    snprintf(text, sizeof text, "%d / %d", position, length);
    ty_ui_print(ui, count, ty_ui_font(ui, TY_STYLE_MUTED, TY_ALIGN_RIGHT), (ty_pen){0}, text);
    snprintf(text, sizeof text, "Step %d of %d", position, length);
    const ty_gesture gesture =
        ty_ui_claim(ui, TIMELINE, (ty_region){box, .role = TY_ROLE_SLIDER}, text);
    const ty_box track = ty_inset(box, ui->cells ? 1 : 1.5F * ui->gap, 0);
    const ty_pen pen = ty_ui_surface(ui, TIMELINE, box, (ty_button_look){.quiet = true});
    if (!ui->cells)
        mark_timeline(self, ui, track);
    ty_ui_track(ui, track, (float)position / (float)ty_max(1, length), pen);
    if (ui->cells)
        mark_timeline(self, ui, track);
    if (ty_ui_slide(ui, gesture, track, (ty_slider_range){0, length, 1}, &position))
        stop_at(self, position);
}

static void draw_controls(viewer *self, ty_ui *ui, ty_box *rest) {
    enum { SPEED_EMS = 14 };
    const int position = ty_replay_cursor_position(&self->cursor);
    ty_box row = ty_inset(ty_cut_bottom(rest, ui->row + ui->gap), ui->gap, ui->gap / 2);
    const ty_box upper = ty_inset(ty_cut_bottom(rest, ui->narrow ? ui->row : 0), ui->gap, 0);
    if (tool(ui, STEP_BACK, &row, true, ui->cells ? "<" : "Step back", "previous"))
        stop_at(self, position - 1);
    if (tool(ui, PLAY, &row, true,
             self->playing ? "Pause"
             : ui->cells   ? "Play "
                           : "Play",
             self->playing ? "pause" : "play"))
        set_playing(self, !self->playing);
    if (tool(ui, STEP_ON, &row, true, ui->cells ? ">" : "Step forward", "next"))
        stop_at(self, position + 1);
    const ty_box speed = ty_ui_take_right(ui, &row, SPEED_EMS * ui->em);
    draw_timeline(self, ui, ui->narrow ? upper : row);
    change_speed(self, ty_ui_stepper(ui, SPEED, speed, "", ty_speed_name(self->speed)));
}

static void draw_commentary(viewer *self, ty_ui *ui, ty_box *rest) {
    ty_replay_cursor *cursor = &self->cursor;
    const float margin = ui->cells ? 1 : 2 * ui->gap;
    const bool at_end = ty_replay_cursor_position(cursor) == cursor->length &&
                        ty_match_result(cursor->match) != TY_PLAYING;
    const char *news = cursor->display->news;
    if (at_end)
        news = ty_match_verdict(cursor->match) ? ty_match_verdict(cursor->match)
                                               : ty_display_summary(cursor->display);
    if (cursor->has_notes)
        ty_ui_paragraph(ui, ty_inset(ty_cut_bottom(rest, NOTE_LINES * ui->line), margin, 0),
                        TY_STYLE_BODY, ty_text_string(&cursor->notes));
    const ty_box line = ty_inset(ty_cut_bottom(rest, ui->line + ui->gap / 2), margin, 0);
    ty_ui_label(ui, line, at_end ? TY_STYLE_ACCENT : TY_STYLE_MUTED, TY_ALIGN_LEFT, news);
}

static void draw(ty_screen *screen, ty_ui *ui) {
    viewer *self = (viewer *)screen;
    ty_box rest = ui->box;
    draw_header(self, ui, ty_inset(ty_cut_top(&rest, ui->row + ui->gap), ui->gap, ui->gap / 2));
    draw_controls(self, ui, &rest);
    draw_commentary(self, ui, &rest);
    ty_ui_place_toast(ui, (ty_box){0}, &rest);
    ty_display_draw(self->cursor.display, ui, rest);
}

static bool take_input(ty_screen *screen, const ty_input *input) {
    viewer *self = (viewer *)screen;
    const int key = input->key, direction = ty_key_direction(key),
              position = ty_replay_cursor_position(&self->cursor);
    if (input->kind != TY_INPUT_KEY_DOWN ||
        (ty_screen_focused(screen) && (direction >= 0 || ty_key_confirms(key))))
        return false;
    if (ty_key_confirms(key) || key == 'p' || key == TY_KEY_PAD_START)
        set_playing(self, !self->playing);
    else if (direction == TY_LEFT || direction == TY_RIGHT)
        stop_at(self, position + (direction == TY_LEFT ? -1 : 1));
    else if (direction == TY_UP || key == '+' || key == '=')
        change_speed(self, 1);
    else if (direction == TY_DOWN || key == '-')
        change_speed(self, -1);
    else if (key == TY_KEY_PAGE_UP || key == TY_KEY_PAD_X)
        stop_at(self, ty_replay_cursor_next_notable(&self->cursor, -1));
    else if (key == TY_KEY_PAGE_DOWN || key == TY_KEY_PAD_Y)
        stop_at(self, ty_replay_cursor_next_notable(&self->cursor, 1));
    else if (key == TY_KEY_HOME || key == TY_KEY_END)
        stop_at(self, key == TY_KEY_HOME ? 0 : self->cursor.length);
    else if (key == 'c')
        copy_observation(self);
    else if (key == 'q')
        ty_screen_close(screen);
    else if (ty_key_shortcut(&ty_app_settings(screen->app)->keys, input) == TY_SHORTCUT_HELP)
        ty_notice_open(
            screen->app, "Watching a replay",
            "Space plays and pauses. Left and Right step, and Up and Down change the speed. "
            "Page Up and Page Down go to the marked events, and Home and End to the ends. "
            "C copies the observation, which is what a bot is told at this step.");
    else
        return false;
    return true;
}

static void advance(ty_screen *screen) {
    viewer *self = (viewer *)screen;
    ty_app *app = screen->app;
    ty_replay_cursor *cursor = &self->cursor;
    if (!ty_screen_is_top(screen) || !ty_app_has_drawn(app))
        return;
    if (cursor->scanned < cursor->length) {
        if (ty_replay_cursor_scan(cursor))
            ty_app_redraw(app);
        ty_app_wake_at(app, 0);
    }
    const double now = ty_app_now(app),
                 pace_ms = ty_pace_ms(ty_match_level(cursor->match), self->speed);
    cursor->display->frame.step_ms =
        self->speed > 0 || ty_tick_ms(ty_match_level(cursor->match)) ? (float)pace_ms : 0;
    cursor->display->silent = self->playing && self->speed > LOUD_UP_TO_SPEED;
    if (!self->playing)
        return;
    /* After a stall it carries on from here, rather than leap. */
    if (self->stepped_ms < 0 || now - self->stepped_ms > pace_ms + LONGEST_LAG_MS)
        self->stepped_ms = self->stepped_ms < 0 ? now : now - pace_ms;
    for (; self->playing && now >= self->stepped_ms + pace_ms; self->stepped_ms += pace_ms) {
        ty_replay_cursor_seek(cursor, ty_replay_cursor_position(cursor) + 1);
        self->playing = ty_replay_cursor_position(cursor) < cursor->length;
        ty_app_redraw(app);
    }
    ty_app_wake_at(app, self->stepped_ms + pace_ms);
}

static void release(ty_screen *screen) {
    ty_replay_cursor_free(&((viewer *)screen)->cursor);
    ty_text_free(&((viewer *)screen)->file);
}

bool ty_viewer_open(ty_app *app, ty_span replay, ty_error *error) {
    static const ty_screen_kind kind = {.name = "viewer",
                                        .size = sizeof(viewer),
                                        .free_focus = true,
                                        .draw = draw,
                                        .input = take_input,
                                        .advance = advance,
                                        .release = release};
    ty_replay_cursor cursor = {0};
    viewer *self =
        ty_replay_cursor_open(&cursor, app, replay, error) ? ty_screen_push(app, &kind) : NULL;
    if (!self) {
        ty_replay_cursor_free(&cursor);
        return false;
    }
    self->cursor = cursor;
    self->screen.title = "Replay";
    ty_text_add_bytes(&self->file, replay.data, replay.length);
    set_playing(self, cursor.length > 0);
    return true;
}
