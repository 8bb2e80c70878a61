#include "app/room/protocol.h"

#include "tileyard/registry.h"
#include "tileyard/view.h"

const char *const ty_room_phase_names[] = {"lobby", "playing", "over", NULL};

bool ty_is_token(const char *text) {
    return text && strlen(text) == TY_TOKEN_LENGTH &&
           strspn(text, TY_TOKEN_ALPHABET) == TY_TOKEN_LENGTH;
}

bool ty_rooms_can_host(const ty_game *game) { return !ty_is_solo(game) && game->recall_state; }

int ty_room_tick_ms(const ty_level *level) {
    const char *option = ty_view_of(level->game)->tick_option;
    return option ? ty_level_option(level, option, 0) : 0;
}

ty_action ty_order_added(ty_action earlier, ty_action later) {
    for (int slot = 0; slot < TY_MAX_SLOTS; slot++)
        if (later.slots[slot] != 0)
            earlier.slots[slot] = later.slots[slot];
    return earlier;
}

ty_text ty_message(const char *type) {
    ty_text message = {0};
    ty_json_open(&message, NULL, '{');
    ty_json_string(&message, "type", type);
    return message;
}

enum { KIND, SEAT, FROM_X, FROM_Y, TO_X, TO_Y, SUBJECT, AMOUNT, EVENT_FIELDS };

void ty_events_write(const ty_events *events, const char *key, ty_text *out) {
    ty_json_open(out, key, '[');
    for (int i = 0; events && i < events->count; i++) {
        const ty_event *event = &events->items[i];
        const int32_t fields[EVENT_FIELDS] = {event->kind,    event->seat,  event->from.x,
                                              event->from.y,  event->to.x,  event->to.y,
                                              event->subject, event->amount};
        ty_json_open(out, NULL, '[');
        for (int field = 0; field < EVENT_FIELDS; field++)
            ty_json_int(out, NULL, fields[field]);
        ty_json_close(out, ']');
    }
    ty_json_close(out, ']');
}

static bool read_fields(const ty_json *array, int32_t fields[EVENT_FIELDS]) {
    int count = 0;
    TY_JSON_EACH (field, array) {
        const int64_t limit = count < SUBJECT ? INT16_MAX : INT32_MAX;
        if (count == EVENT_FIELDS || !field->is_integer || field->integer > limit ||
            field->integer < -limit)
            return false;
        fields[count++] = (int32_t)field->integer;
    }
    return count == EVENT_FIELDS;
}

void ty_events_read(const ty_level *level, const ty_state *state, const ty_json *array,
                    ty_events *events) {
    const ty_view *view = ty_view_of(level->game);
    const ty_frame frame = {.level = level, .state = state};
    events->count = 0;
    TY_JSON_EACH (item, array) {
        int32_t fields[EVENT_FIELDS];
        if (!read_fields(item, fields) || fields[SEAT] < -1 || fields[SEAT] >= level->seat_count)
            continue;
        const ty_event event = {.kind = (int16_t)fields[KIND],
                                .seat = (int16_t)fields[SEAT],
                                .from = ty_at(fields[FROM_X], fields[FROM_Y]),
                                .to = ty_at(fields[TO_X], fields[TO_Y]),
                                .subject = fields[SUBJECT],
                                .amount = fields[AMOUNT]};
        if (view->can_show && view->can_show(&frame, &event))
            ty_report(events, event);
    }
}
