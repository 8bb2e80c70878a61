/* MacGyver's Escape in words and sounds. */
#include "games/maze/view/view.h"

void ty_maze_tell(const ty_frame *frame, const ty_event *event, ty_event_text *event_text) {
    (void)frame;
    switch ((enum maze_event)event->kind) {
    case MAZE_MOVED:
        event_text->sound = TY_SOUND_STEP;
        break;
    case MAZE_COLLECTED:
        if (event->amount == MAZE_ITEMS)
            ty_set_event_text(event_text, TY_SOUND_CHIME, true,
                              "Found the %s. The syringe is ready.",
                              ty_maze_item_names[event->subject]);
        else
            ty_set_event_text(event_text, TY_SOUND_PICK_UP, true, "Found the %s: %d of %d.",
                              ty_maze_item_names[event->subject], event->amount, MAZE_ITEMS);
        break;
    case MAZE_SEDATED:
        ty_set_event_text(event_text, TY_SOUND_HISS, true, "The guard falls asleep.");
        break;
    case MAZE_CAUGHT:
        ty_set_event_text(event_text, TY_SOUND_HURT, true, "The guard catches MacGyver.");
        break;
    case MAZE_ESCAPED:
        ty_set_event_text(event_text, TY_SOUND_NONE, true, "MacGyver is free.");
        break;
    }
}

/* "the needle, the tube and the ether" */
static void add_missing(const maze_state *state, ty_text *out) {
    int left = MAZE_ITEMS - state->held_count;
    for (int item = 0; item < MAZE_ITEMS; item++) {
        if (state->held[item])
            continue;
        left--;
        ty_text_printf(out, "the %s%s", ty_maze_item_names[item],
                       left > 1    ? ", "
                       : left == 1 ? " and "
                                   : ".");
    }
}

void ty_maze_summarise(const ty_frame *frame, ty_text *out) {
    const maze_state *state = maze_state_of(frame->state);
    if (state->base.result == TY_WON) {
        ty_text_printf(out, "MacGyver put the guard to sleep and escaped in %d moves.",
                       state->base.step);
    } else if (state->base.result == TY_LOST && state->held_count < MAZE_ITEMS &&
               maze_in_reach(maze_level_of(frame->level), state->player)) {
        ty_text_add(out, "MacGyver died: he met the guard without ");
        add_missing(state, out);
    } else if (state->base.result == TY_LOST) {
        ty_text_add(out, "MacGyver never got out.");
    } else {
        ty_text_printf(out, "MacGyver is at %d,%d. ", state->player.x, state->player.y);
        ty_text_add(out, state->asleep                     ? "The guard is asleep."
                         : state->held_count == MAZE_ITEMS ? "He has the syringe."
                                                           : "He still needs ");
        add_missing(state, out);
    }
}
