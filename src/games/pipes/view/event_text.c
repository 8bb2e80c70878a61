/* Pipes' events and positions in words and sounds. */
#include <inttypes.h>

#include "games/pipes/view/view.h"

const char *const ty_pipes_team_titles[2] = {"Plumbers", "Saboteurs"};

static int place_acted_on(const ty_event *event) {
    const int verb = pipes_verb_of(event->amount), first = pipes_first_of(event->amount);
    if (verb == PIPES_DETACH || verb == PIPES_GRAB)
        return pipes_place_of(first);
    return verb == PIPES_MOVE ? first : event->subject;
}

static void tell_action(const ty_frame *frame, const ty_event *event, ty_event_text *event_text) {
    static const struct {
        const char *deed;
        ty_sound sound;
        bool notable;
    } deeds[PIPES_VERBS] = {[PIPES_END] = {"ends the turn on", TY_SOUND_NONE},
                            [PIPES_MOVE] = {"walks to", TY_SOUND_STEP},
                            [PIPES_DIRECT] = {"turns", TY_SOUND_MOTOR, true},
                            [PIPES_PUNCTURE] = {"punctures", TY_SOUND_HISS, true},
                            [PIPES_REPAIR] = {"repairs", TY_SOUND_TOOL, true},
                            [PIPES_DETACH] = {"detaches", TY_SOUND_PICK_UP},
                            [PIPES_GRAB] = {"grabs the end of", TY_SOUND_PICK_UP},
                            [PIPES_ATTACH] = {"attaches a pipe to", TY_SOUND_TOOL, true},
                            [PIPES_DROP] = {"drops a pipe at", TY_SOUND_PUT_DOWN},
                            [PIPES_TAKE] = {"takes a pump from", TY_SOUND_PICK_UP},
                            [PIPES_INSERT] = {"inserts a pump into", TY_SOUND_TOOL, true},
                            [PIPES_GREASE] = {"greases", TY_SOUND_SPLASH},
                            [PIPES_GLUE] = {"glues", TY_SOUND_SPLASH}};
    const int verb = pipes_verb_of(event->amount), place = place_acted_on(event);
    ty_set_event_text(event_text, deeds[verb].sound, deeds[verb].notable, "%s %s %s.",
                      ty_title_of_seat(frame->level, event->seat).text, deeds[verb].deed,
                      pipes_name_of(frame, place));
}

bool ty_pipes_can_show(const ty_frame *frame, const ty_event *event) {
    const pipes_state *state = pipes_state_of(frame->state);
    const bool is_water = event->amount >= 0 && event->amount <= PIPES_MAX_VOLUME;
    if (!pipes_exists(state, event->subject))
        return false;
    switch (event->kind) {
    case PIPES_ACTED:
        return event->seat >= 0 && pipes_verb_of(event->amount) < PIPES_VERBS &&
               pipes_exists(state, place_acted_on(event));
    case PIPES_SLID:
        return pipes_exists(state, event->amount);
    case PIPES_SPILLED:
        return is_water;
    case PIPES_DELIVERED:
        return is_water && pipes_is_pipe(event->subject) &&
               !pipes_has_free_end(&pipes_in(state)[pipes_pipe_at(event->subject)]);
    case PIPES_TURN_BEGAN:
        return event->seat >= 0;
    default:
        return true;
    }
}

void ty_pipes_tell(const ty_frame *frame, const ty_event *event, ty_event_text *event_text) {
    const ty_seat_title title = ty_title_of_seat(frame->level, ty_max(0, event->seat));
    const char *who = title.text;
    const char *place = pipes_name_of(frame, event->subject);
    switch (event->kind) {
    case PIPES_ACTED:
        tell_action(frame, event, event_text);
        break;
    case PIPES_SLID:
        ty_set_event_text(event_text, TY_SOUND_HISS, false, "%s slides along %s to %s.", who, place,
                          pipes_name_of(frame, event->amount));
        break;
    case PIPES_GOT_STUCK:
        ty_set_event_text(event_text, TY_SOUND_HURT, true, "%s is stuck in the glue on %s.", who,
                          place);
        break;
    case PIPES_SPILLED:
        event_text->sound = TY_SOUND_SPLASH;
        break;
    case PIPES_BROKE:
        ty_set_event_text(event_text, TY_SOUND_BLAST, true, "%s breaks down.", place);
        break;
    case PIPES_PIPE_MADE:
        ty_set_event_text(event_text, TY_SOUND_PUT_DOWN, false, "A cistern has made %s.", place);
        break;
    case PIPES_PUMP_MADE:
        ty_set_event_text(event_text, TY_SOUND_PUT_DOWN, false, "%s has a new pump.", place);
        break;
    case PIPES_TURN_BEGAN:
        event_text->sound =
            ty_has_seat(frame->people, event->seat) ? TY_SOUND_CHIME : TY_SOUND_NONE;
        break;
    default:
        break;
    }
}

void ty_pipes_summarise(const ty_frame *frame, ty_text *out) {
    const pipes_state *state = pipes_state_of(frame->state);
    ty_text_printf(out, "%" PRId64 " units reached the city and %" PRId64 " spilled in the desert.",
                   state->delivered, state->spilled);
    if (state->base.result == TY_PLAYING)
        ty_text_printf(out, " Round %d of %d: %s is on %s, with %d action%s left.", state->round,
                       frame->level->options[PIPES_ROUNDS],
                       ty_title_of_seat(frame->level, state->seat).text,
                       pipes_name_of(frame, state->players[state->seat].place), state->actions_left,
                       state->actions_left == 1 ? "" : "s");
}
