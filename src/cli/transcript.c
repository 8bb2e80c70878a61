/* A match told in plain text, for when there is no screen to watch it on. */
#include "cli/cli.h"

#include <stdlib.h>

#include "tileyard/view.h"

enum { MOST_HIGHLIGHTS = 8, PRINT_AT_BYTES = 1 << 16 };

static void write_heading(const ty_match *match, ty_text *out) {
    const ty_level *level = ty_match_level(match);
    ty_text_printf(out, "%s: %s, seed %llu\n", level->game->title,
                   ty_printable_of(level->name).text, (unsigned long long)ty_match_seed(match));
    for (int seat = 0; seat < level->seat_count; seat++) {
        ty_text_printf(out, "%s%s: ", seat > 0 ? ", " : "", level->seats[seat].name);
        ty_text_add_printable(out, ty_match_player(match, seat));
    }
    ty_text_add(out, "\n\n");
}

/* Adds a line for each event of a step, `most` at most, and returns how many. */
static int tell_events(const ty_view *view, const ty_frame *frame, bool brief, int most,
                       ty_text *out) {
    int told = 0;
    for (int i = 0; view->tell && i < frame->events->count && told < most; i++) {
        ty_event_text event_text = {0};
        view->tell(frame, &frame->events->items[i], &event_text);
        if (!event_text.text[0] || (brief && !event_text.notable))
            continue;
        if (brief)
            ty_text_printf(out, "%5d  ", frame->state->step);
        else
            ty_text_add(out, "         ");
        ty_text_add_printable(out, event_text.text);
        ty_text_add_char(out, '\n');
        told++;
    }
    return told;
}

static void write_ending(const ty_match *match, const ty_view *view, ty_text *out) {
    const ty_frame frame = {.level = ty_match_level(match), .state = ty_match_state(match)};
    ty_text ending = {0};
    if (ty_match_verdict(match))
        ty_text_add(&ending, ty_match_verdict(match));
    else
        view->summarise(&frame, &ending);
    ty_text_add_char(out, '\n');
    ty_view_write(view, frame.level, frame.state, out);
    ty_text_add_char(out, '\n');
    ty_text_add_printable(out, ty_text_string(&ending));
    const char *result = ty_result_name(frame.level->game, ty_match_result(match));
    ty_text_printf(out, "\nResult after %d steps: %s\n", frame.state->step,
                   result ? result : "unfinished");
    ty_text_free(&ending);
}

bool ty_cli_print_transcript(ty_match *match, bool brief, ty_error *error) {
    const ty_level *level = ty_match_level(match);
    const ty_view *view = ty_view_of(level->game);
    ty_state *before = ty_state_new(level, 0);
    if (!before)
        return ty_out_of_memory(error);
    ty_text out = {0};
    ty_events events;
    write_heading(match, &out);
    ty_match_seek(match, 0, NULL);
    bool ok = true;
    for (int step = 1, highlights = 0; ok && step <= ty_match_length(match); step++) {
        ty_state_copy(level, before, ty_match_state(match));
        ty_match_seek(match, step, &events);
        const ty_frame frame = {level, ty_match_state(match), before, &events};
        if (!brief) {
            ty_turn turn;
            ty_match_turn(match, step - 1, &turn);
            ty_text_printf(&out, "%5d  ", step);
            ty_turn_format(level, &turn, &out);
            ty_text_add_char(&out, '\n');
        }
        highlights += tell_events(view, &frame, brief,
                                  brief ? MOST_HIGHLIGHTS - highlights : TY_MAX_EVENTS, &out);
        if (out.length > PRINT_AT_BYTES)
            ok = ty_cli_print(&out, error);
    }
    write_ending(match, view, &out);
    ok = ok && ty_cli_print(&out, error);
    ty_text_free(&out);
    free(before);
    return ok;
}
