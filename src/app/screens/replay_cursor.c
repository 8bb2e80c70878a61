#include "app/screens/replay_cursor.h"

#include "app/store/saves.h"
#include "tileyard/registry.h"

enum { STEPS_A_SLICE = 1000 };

static const ty_level *level_of(const ty_reel *reel) { return ty_match_level(reel->match); }

int ty_reel_position(const ty_reel *reel) { return ty_match_state(reel->match)->step; }

static void add_note(ty_reel *reel, int seat, const char *json) {
    ty_json *root = ty_json_parse(json, strlen(json), NULL);
    const char *note = ty_json_get_string(root, "note");
    if (note && *note) {
        ty_text_printf(&reel->notes, "%s%s: ", reel->notes.length ? "\n" : "",
                       level_of(reel)->seats[seat].name);
        ty_text_add_printable(&reel->notes, note);
    }
    TY_JSON_EACH (mark, ty_json_get(root, "marks")) {
        ty_json_copy(&reel->marks_text, NULL, mark);
    }
    ty_json_free(root);
}

static void read_notes(ty_reel *reel) {
    ty_json_free(reel->marks);
    ty_text_clear(&reel->notes);
    ty_text_clear(&reel->marks_text);
    ty_json_open(&reel->marks_text, NULL, '[');
    for (int seat = 0; seat < level_of(reel)->seat_count; seat++) {
        const char *json = ty_match_note(reel->match, ty_reel_position(reel), seat);
        if (json)
            add_note(reel, seat, json);
    }
    ty_json_close(&reel->marks_text, ']');
    reel->marks = ty_json_parse(ty_text_string(&reel->marks_text), reel->marks_text.length, NULL);
    reel->stage->frame.marks = reel->marks;
    reel->has_notes |= reel->notes.length > 0;
}

bool ty_reel_open(ty_reel *reel, ty_app *app, ty_span replay, ty_error *error) {
    reel->match = ty_replay_read(ty_find_game, replay.data, replay.length, NULL, error);
    if (!reel->match)
        return false;
    const ty_level *level = level_of(reel);
    reel->length = ty_match_length(reel->match);
    ty_replay_name(reel->match, reel->name);
    ty_match_seek(reel->match, 0, NULL);
    reel->stage = ty_stage_new(app, level, ty_match_state(reel->match));
    reel->notable = calloc((size_t)reel->length + 1, sizeof *reel->notable);
    reel->scan_state = ty_state_new(level, ty_match_seed(reel->match));
    reel->scan_before = malloc(level->state_size);
    if (!reel->stage || !reel->notable || !reel->scan_state || !reel->scan_before)
        return ty_out_of_memory(error);
    for (int seat = 0; seat < level->seat_count; seat++)
        reel->stage->frame.players[seat] = ty_match_player(reel->match, seat);
    read_notes(reel);
    return true;
}

void ty_reel_free(ty_reel *reel) {
    ty_stage_free(reel->stage);
    ty_match_free(reel->match);
    ty_json_free(reel->marks);
    ty_text_free(&reel->notes);
    ty_text_free(&reel->marks_text);
    free(reel->notable);
    free(reel->scan_state);
    free(reel->scan_before);
}

void ty_reel_seek(ty_reel *reel, int position) {
    const int before = ty_reel_position(reel);
    position = ty_clamp(position, 0, reel->length);
    if (position == before)
        return;
    ty_events events;
    ty_match_seek(reel->match, position, &events);
    ty_stage_show(reel->stage, ty_match_state(reel->match),
                  position == before + 1 ? &events : NULL);
    if (position != before + 1 && position > 0)
        ty_stage_recall(reel->stage, &events);
    read_notes(reel);
}

bool ty_reel_scan(ty_reel *reel) {
    const ty_level *level = level_of(reel);
    const ty_view *view = reel->stage->view;
    ty_events events;
    const ty_frame frame = {level, reel->scan_state, reel->scan_before, &events};
    for (int i = 0; i < STEPS_A_SLICE && reel->scanned < reel->length; i++) {
        ty_turn turn;
        for (int seat = 0; seat < level->seat_count && !reel->has_notes; seat++)
            reel->has_notes = ty_match_note(reel->match, reel->scanned, seat) != NULL;
        ty_match_turn(reel->match, reel->scanned++, &turn);
        ty_state_copy(level, reel->scan_before, reel->scan_state);
        ty_step(level, reel->scan_state, &turn, &events);
        for (int j = 0; j < events.count && view->tell; j++) {
            ty_telling telling = {0};
            view->tell(&frame, &events.items[j], &telling);
            reel->notable[reel->scanned] |= telling.notable;
        }
    }
    return reel->scanned == reel->length;
}

int ty_reel_next_notable(const ty_reel *reel, int direction) {
    int position = ty_reel_position(reel) + direction;
    while (position > 0 && position < reel->length && !reel->notable[position])
        position += direction;
    return ty_clamp(position, 0, reel->length);
}
