/* Capture the Flag in words and sounds. */
#include <stdio.h>

#include "games/ctf/view/view.h"

const char *const ty_ctf_team_titles[CTF_TEAMS] = {"Red", "Blue"};

bool ty_ctf_can_show(const ty_frame *frame, const ty_event *event) {
    const ty_grid *map = &frame->level->map;
    return ty_grid_holds(map, event->from) && ty_grid_holds(map, event->to) &&
           (event->seat >= 0 || event->kind == CTF_BLAST || event->kind == CTF_FOOD_GREW);
}

void ty_ctf_tell(const ty_frame *frame, const ty_event *event, ty_event_text *event_text) {
    const bool ours = event->seat >= 0 && ty_has_seat(frame->people, event->seat);
    char who[TY_NAME_SIZE];
    snprintf(who, sizeof who, "%s%s", ty_title_of_seat(frame->level, ty_max(0, event->seat)).text,
             ours && frame->people == ty_seat_bit(event->seat) ? " (you)" : "");
    const char *flag = frame->level->game->teams[event->subject & 1];
    switch ((enum ctf_event)event->kind) {
    case CTF_SHOT:
        event_text->sound = TY_SOUND_SHOT;
        break;
    case CTF_MINE_LAID:
        event_text->sound = TY_SOUND_TOOL;
        break;
    case CTF_BLAST:
        ty_set_event_text(event_text, TY_SOUND_BLAST, false, "A mine goes off.");
        break;
    case CTF_HURT:
        event_text->sound = ours ? TY_SOUND_HURT : TY_SOUND_NONE;
        break;
    case CTF_DIED:
        ty_set_event_text(event_text, TY_SOUND_HURT, true, "%s is down.", who);
        break;
    case CTF_FLAG_TAKEN:
        ty_set_event_text(event_text, TY_SOUND_CHIME, true, "%s takes the %s flag.", who, flag);
        break;
    case CTF_FLAG_DROPPED:
        ty_set_event_text(event_text, TY_SOUND_PUT_DOWN, false, "%s drops the %s flag.", who, flag);
        break;
    case CTF_CAPTURED:
        ty_set_event_text(event_text, TY_SOUND_NONE, true, "%s captures the %s flag.", who, flag);
        break;
    case CTF_MOVED:
        event_text->sound = ours ? TY_SOUND_STEP : TY_SOUND_NONE;
        break;
    case CTF_BLOCKED:
        if (ours)
            ty_set_event_text(event_text, TY_SOUND_NONE, false, "%s bumps into someone.", who);
        break;
    case CTF_ATE:
        ty_set_event_text(event_text, TY_SOUND_PICK_UP, false, "%s eats and gains a life.", who);
        break;
    case CTF_RESPAWNED:
        ty_set_event_text(event_text, ours ? TY_SOUND_CONFIRM : TY_SOUND_NONE, false, "%s is back.",
                          who);
        break;
    case CTF_FOOD_GREW:
        break;
    }
}

void ty_ctf_summarise(const ty_frame *frame, ty_text *out) {
    const ctf_state *state = ctf_state_of(frame->state);
    const char *const *teams = frame->level->game->teams;
    if (state->base.result == TY_DRAW) {
        ty_text_add(out, "Time ran out before either flag was captured.");
        return;
    }
    if (state->base.result != TY_PLAYING) {
        const int seconds = ctf_seconds_in(frame->level, state->base.step);
        const int winner = state->base.result == ty_win_for(CTF_BLUE);
        ty_text_printf(out, "%s brought the %s flag home after %d second%s.",
                       ty_ctf_team_titles[winner], teams[!winner], seconds,
                       seconds == 1 ? "" : "s");
        return;
    }
    /* No tick count: a screen reader would speak every change of it. */
    for (int team = 0; team < CTF_TEAMS; team++) {
        const ctf_flag *flag = &state->flags[team];
        ty_text_printf(out, "%sThe %s flag ", team ? " " : "", teams[team]);
        if (flag->carrier == CTF_NOBODY)
            ty_text_printf(out, "lies at %d,%d.", flag->at.x, flag->at.y);
        else
            ty_text_printf(out, "is with %s.", ty_title_of_seat(frame->level, flag->carrier).text);
    }
}
