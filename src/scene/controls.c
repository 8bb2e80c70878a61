/* What views' controls share. */
#include <ctype.h>
#include <stdio.h>

#include "tileyard/easel.h"

bool ty_person_acts(const ty_frame *frame, int seat) {
    return !frame->miniature &&
           ty_has_seat(frame->people & ty_acting(frame->level, frame->state), seat);
}

ty_move ty_hinted_move(const ty_frame *frame, int seat, int slot) {
    for (int i = 0; frame->hint && i < frame->hint->count; i++)
        if (frame->hint->orders[i].seat == seat)
            return frame->hint->orders[i].action.slots[slot];
    return -1;
}

ty_intent ty_intend(int slot, ty_move move, int cursor) {
    return (ty_intent){.kind = TY_INTENT_MOVE, .slot = slot, .move = move, .cursor = cursor};
}

ty_intent ty_refuse(const char *reason, int cursor) {
    return (ty_intent){.kind = TY_INTENT_REFUSED, .reason = reason, .cursor = cursor};
}

ty_intent ty_press_direction(const ty_frame *frame, int seat, ty_button button) {
    if (button > TY_BUTTON_RIGHT)
        return (ty_intent){.cursor = frame->cursor[seat]};
    return ty_intend(0, (ty_move)button,
                     button >= TY_BUTTON_LEFT ? (int)button : frame->cursor[seat]);
}

bool ty_faces_left(const ty_frame *frame, ty_point from, ty_point to) {
    return to.x != from.x ? to.x < from.x : frame->cursor[0] == TY_BUTTON_LEFT;
}

const ty_proposal *ty_chosen_proposal(const ty_frame *frame) {
    return frame->proposal && frame->proposal->stage == TY_CHOSEN ? frame->proposal : NULL;
}

void ty_proposal_say(ty_proposal *proposal, const char *format, ...) {
    const size_t used = strlen(proposal->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(proposal->text + used, sizeof proposal->text - used, format, arguments);
    va_end(arguments);
}

ty_state *ty_proposal_outcome(const ty_frame *frame, ty_proposal *proposal) {
    ty_state *state = malloc(frame->level->state_size);
    int played = 0;
    if (state)
        ty_state_copy(frame->level, state, frame->state);
    for (; state && played < proposal->count; played++) {
        ty_turn turn;
        ty_turn_of(&turn, 0, proposal->moves[played]);
        if (!ty_turn_check(frame->level, state, &turn, NULL))
            break;
        ty_step(frame->level, state, &turn, NULL);
    }
    proposal->count = proposal->playable = played;
    return state;
}

ty_seat_title ty_title_of_seat(const ty_level *level, int seat) {
    const char *name = level->seats[seat].name;
    const int stem = (int)strcspn(name, "0123456789");
    ty_seat_title title;
    snprintf(title.text, sizeof title.text, "%.*s%s%s", stem, name, name[stem] ? " " : "",
             name + stem);
    title.text[0] = (char)toupper((unsigned char)title.text[0]);
    return title;
}

void ty_set_event_text(ty_event_text *event_text, ty_sound sound, bool notable, const char *format,
                       ...) {
    event_text->sound = sound;
    event_text->notable = notable;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(event_text->text, sizeof event_text->text, format, arguments);
    va_end(arguments);
}
