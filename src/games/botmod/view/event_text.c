/* BotMod in words and sounds. */
#include "games/botmod/view/view.h"

const char *const ty_botmod_terrain_titles[BOTMOD_TERRAINS] = {"Grass", "Rocks", "Ice"};
const char *const ty_botmod_traction_titles[BOTMOD_TRACTIONS] = {"Wheels", "Tracks", "Skis"};
const char *const ty_botmod_bay_titles[BOTMOD_BAYS] = {"Small", "Medium", "Large"};

static const char *people(int count) { return count == 1 ? "person" : "people"; }

void ty_botmod_tell(const ty_frame *frame, const ty_event *event, ty_event_text *event_text) {
    const botmod_state *state = botmod_state_of(frame->state);
    switch ((enum botmod_event)event->kind) {
    case BOTMOD_BUILT:
        ty_set_event_text(event_text, TY_SOUND_TOOL, false, "Built with %s and the %s bay.",
                          ty_botmod_traction_names[botmod_traction_of(event->subject)],
                          ty_botmod_bay_names[botmod_bay_of(event->subject)]);
        break;
    case BOTMOD_MOVED:
        event_text->sound = TY_SOUND_MOTOR;
        break;
    case BOTMOD_PICKED_UP:
        ty_set_event_text(event_text, TY_SOUND_PICK_UP, true, "Picked someone up: %d on board.",
                          state->passengers);
        break;
    case BOTMOD_NO_SEAT:
        ty_set_event_text(event_text, TY_SOUND_REFUSE, false,
                          "No seat is free. Unload at the camp first.");
        break;
    case BOTMOD_UNLOADED:
        ty_set_event_text(event_text, TY_SOUND_CHIME, true, "%d %s safe at the camp.",
                          event->amount, people(event->amount));
        break;
    case BOTMOD_DRAINED:
        ty_set_event_text(event_text, TY_SOUND_HISS, true, "The power has run out.");
        break;
    }
}

void ty_botmod_summarise(const ty_frame *frame, ty_text *out) {
    const botmod_state *state = botmod_state_of(frame->state);
    const int total = botmod_level_of(frame->level)->people_count, left = total - state->rescued;
    if (state->base.result == TY_WON)
        ty_text_printf(out, "Everyone is safe at base camp, with %d power to spare.", state->power);
    else if (state->base.result == TY_LOST)
        ty_text_printf(out, "The robot %s with %d %s still to rescue.",
                       state->power == 0 ? "ran out of power" : "stopped", left, people(left));
    else if (state->base.step == 0)
        ty_text_printf(out, "Rescue %d %s with %d power.", total, people(total), state->power);
    else
        ty_text_printf(
            out, "The robot is at %d,%d with %d power and %d on board. %d of %d rescued.",
            state->robot.x, state->robot.y, state->power, state->passengers, state->rescued, total);
}
