#include "app/screens/viewer/cursor.h"

#include "app/store/replays.h"
#include "tileyard/easel.h"
#include "tileyard/registry.h"

enum { STEPS_A_SLICE = 1000 };

static const ty_level *level_of(const ty_replay_cursor *cursor) {
    return ty_match_level(cursor->match);
}

int ty_replay_cursor_position(const ty_replay_cursor *cursor) {
    return ty_match_state(cursor->match)->step;
}

static void add_note(ty_replay_cursor *cursor, int seat, const char *json) {
    ty_json *root = ty_json_parse(json, strlen(json), NULL);
    const char *note = ty_json_get_string(root, "note");
    if (note && *note) {
        ty_text_printf(&cursor->notes, "%s%s: ", cursor->notes.length ? "\n" : "",
                       ty_title_of_seat(level_of(cursor), seat).text);
        ty_text_add_printable(&cursor->notes, note);
    }
    TY_JSON_EACH (mark, ty_json_get(root, "marks")) {
        ty_json_copy(&cursor->marks_text, NULL, mark);
    }
    ty_json_free(root);
}

static void read_notes(ty_replay_cursor *cursor) {
    ty_json_free(cursor->marks);
    ty_text_clear(&cursor->notes);
    ty_text_clear(&cursor->marks_text);
    ty_json_open(&cursor->marks_text, NULL, '[');
    for (int seat = 0; seat < level_of(cursor)->seat_count; seat++) {
        const char *json = ty_match_note(cursor->match, ty_replay_cursor_position(cursor), seat);
        if (json)
            add_note(cursor, seat, json);
    }
    ty_json_close(&cursor->marks_text, ']');
    cursor->marks =
        ty_json_parse(ty_text_string(&cursor->marks_text), cursor->marks_text.length, NULL);
    cursor->display->frame.marks = cursor->marks;
    cursor->has_notes |= cursor->notes.length > 0;
}

bool ty_replay_cursor_open(ty_replay_cursor *cursor, ty_app *app, ty_span replay, ty_error *error) {
    cursor->match = ty_replay_read(ty_find_game, replay.data, replay.length, NULL, error);
    if (!cursor->match)
        return false;
    const ty_level *level = level_of(cursor);
    cursor->length = ty_match_length(cursor->match);
    ty_replay_name(cursor->match, cursor->name);
    ty_match_seek(cursor->match, 0, NULL);
    cursor->display = ty_display_new(app, level, ty_match_state(cursor->match));
    cursor->notable = calloc((size_t)cursor->length + 1, sizeof *cursor->notable);
    cursor->scan_state = ty_state_new(level, ty_match_seed(cursor->match));
    cursor->scan_before = malloc(level->state_size);
    if (!cursor->display || !cursor->notable || !cursor->scan_state || !cursor->scan_before)
        return ty_out_of_memory(error);
    for (int seat = 0; seat < level->seat_count; seat++)
        cursor->display->frame.players[seat] = ty_match_player(cursor->match, seat);
    read_notes(cursor);
    return true;
}

void ty_replay_cursor_free(ty_replay_cursor *cursor) {
    ty_display_free(cursor->display);
    ty_match_free(cursor->match);
    ty_json_free(cursor->marks);
    ty_text_free(&cursor->notes);
    ty_text_free(&cursor->marks_text);
    free(cursor->notable);
    free(cursor->scan_state);
    free(cursor->scan_before);
}

void ty_replay_cursor_seek(ty_replay_cursor *cursor, int position) {
    const int before = ty_replay_cursor_position(cursor);
    position = ty_clamp(position, 0, cursor->length);
    if (position == before)
        return;
    ty_events events;
    ty_match_seek(cursor->match, position, &events);
    ty_display_show(cursor->display, ty_match_state(cursor->match),
                    position == before + 1 ? &events : NULL);
    if (position != before + 1 && position > 0)
        ty_display_set_news(cursor->display, &events);
    read_notes(cursor);
}

bool ty_replay_cursor_scan(ty_replay_cursor *cursor) {
    const ty_level *level = level_of(cursor);
    const ty_view *view = cursor->display->view;
    ty_events events;
    const ty_frame frame = {level, cursor->scan_state, cursor->scan_before, &events};
    for (int i = 0; i < STEPS_A_SLICE && cursor->scanned < cursor->length; i++) {
        ty_turn turn;
        for (int seat = 0; seat < level->seat_count && !cursor->has_notes; seat++)
            cursor->has_notes = ty_match_note(cursor->match, cursor->scanned, seat) != NULL;
        ty_match_turn(cursor->match, cursor->scanned++, &turn);
        ty_state_copy(level, cursor->scan_before, cursor->scan_state);
        ty_step(level, cursor->scan_state, &turn, &events);
        for (int j = 0; j < events.count && view->tell; j++) {
            ty_event_text event_text = {0};
            view->tell(&frame, &events.items[j], &event_text);
            cursor->notable[cursor->scanned] |= event_text.notable;
        }
    }
    return cursor->scanned == cursor->length;
}

int ty_replay_cursor_next_notable(const ty_replay_cursor *cursor, int direction) {
    int position = ty_replay_cursor_position(cursor) + direction;
    while (position > 0 && position < cursor->length && !cursor->notable[position])
        position += direction;
    return ty_clamp(position, 0, cursor->length);
}
