/* Actions and places in words. */
#include <inttypes.h>
#include <stdio.h>

#include "games/pipes/view/view.h"

static void add(pipes_text *words, const char *format, ...) TY_PRINTF(2, 3);

static void add(pipes_text *words, const char *format, ...) {
    const size_t used = strlen(words->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(words->text + used, sizeof words->text - used, format, arguments);
    va_end(arguments);
}

static const char *pipe_name(const ty_frame *frame, int pipe) {
    return pipes_name_of(frame, pipes_place_of(pipe));
}

/* "s1 to P1": the pipe, and where it leads from the acting seat's element. */
static void add_way(pipes_text *words, const ty_frame *frame, int pipe, const char *joiner) {
    const pipes_state *state = pipes_state_of(frame->state);
    const int far = pipes_other_end(&pipes_in(state)[pipe], state->players[state->seat].place);
    add(words, "%s", pipe_name(frame, pipe));
    if (far != PIPES_NONE)
        add(words, " (%s %s)", joiner, pipes_name_of(frame, far));
}

static void add_move(pipes_text *words, const ty_frame *frame, ty_move move) {
    static const char *const labels[PIPES_VERBS] = {
        [PIPES_END] = "End the turn",       [PIPES_MOVE] = "Walk to ",
        [PIPES_DIRECT] = "Out by ",         [PIPES_PUNCTURE] = "Puncture the pipe",
        [PIPES_REPAIR] = "Repair it",       [PIPES_DETACH] = "Detach ",
        [PIPES_GRAB] = "Grab the end of ",  [PIPES_ATTACH] = "Attach the pipe here",
        [PIPES_DROP] = "Drop the pipe",     [PIPES_TAKE] = "Take the new pump",
        [PIPES_INSERT] = "Insert the pump", [PIPES_GREASE] = "Grease the pipe",
        [PIPES_GLUE] = "Glue the pipe"};
    const int verb = pipes_verb_of(move), first = pipes_first_of(move);
    add(words, "%s", labels[verb]);
    if (verb == PIPES_MOVE && pipes_is_pipe(first))
        add_way(words, frame, pipes_pipe_at(first), "to");
    else if (verb == PIPES_MOVE)
        add(words, "%s", pipes_name_of(frame, first));
    else if (verb == PIPES_DIRECT)
        add_way(words, frame, pipes_second_of(move), "to");
    else if (verb == PIPES_DETACH || verb == PIPES_GRAB)
        add_way(words, frame, first, "to");
}

pipes_text ty_pipes_label(const ty_frame *frame, pipes_entry entry) {
    pipes_text words = {""};
    switch (entry.kind) {
    case PIPES_ENTRY_MOVE:
        add_move(&words, frame, entry.move);
        break;
    case PIPES_ENTRY_REDIRECT:
        add(&words, "Turn the pump…");
        break;
    case PIPES_ENTRY_INPUT:
        add(&words, "In by ");
        add_way(&words, frame, pipes_first_of(entry.move), "from");
        break;
    case PIPES_ENTRY_BACK:
        add(&words, "Back");
        break;
    }
    return words;
}

static void add_timer(pipes_text *words, const char *what, int turns) {
    if (turns > 0)
        add(words, ", %s for %d turn%s", what, turns, turns == 1 ? "" : "s");
}

static void describe_pipe(pipes_text *words, const pipes_pipe *pipe) {
    add(words, "%d/%d water", pipe->water, pipe->capacity);
    if (pipe->leaking)
        add(words, ", leaking");
    if (pipes_has_free_end(pipe))
        add(words, pipe->holder == PIPES_NONE ? ", loose end" : ", in hand");
    add_timer(words, "patched", pipe->patched);
    add_timer(words, "greased", pipe->greased);
    add_timer(words, "glued", pipe->glued);
}

pipes_text ty_pipes_describe(const ty_frame *frame, int place) {
    const pipes_state *state = pipes_state_of(frame->state);
    pipes_text words = {""};
    add(&words, "%s: ", pipes_name_of(frame, place));
    if (pipes_is_pipe(place)) {
        describe_pipe(&words, &pipes_in(state)[pipes_pipe_at(place)]);
        return words;
    }
    const pipes_element *element = &state->elements[place];
    add(&words, "%s%s", element->broken ? "broken " : "", ty_pipes_kind_names[element->kind]);
    if (element->kind == PIPES_PUMP)
        add(&words, ", %d/%d water, %s → %s", element->water, element->tank,
            element->in == PIPES_NONE ? "none" : pipe_name(frame, element->in),
            element->out == PIPES_NONE ? "none" : pipe_name(frame, element->out));
    add(&words, "%s, %d/%d ports", element->stocked ? " with a new pump" : "", element->pipe_count,
        element->ports);
    return words;
}

static void add_forecast(pipes_text *words, const ty_frame *frame, const ty_move *moves,
                         int count) {
    const pipes_forecast forecast = ty_pipes_forecast(frame, moves, count);
    const int64_t delivered = forecast.with.delivered - forecast.without.delivered;
    const int64_t spilled = forecast.with.spilled - forecast.without.spilled;
    if (!delivered && !spilled)
        return;
    add(words, " In %d turns:", PIPES_FORECAST_TURNS);
    if (delivered)
        add(words, " %+" PRId64 " delivered%s", delivered, spilled ? "," : ".");
    if (spilled)
        add(words, " %+" PRId64 " spilled.", spilled);
}

static void explain_walk(pipes_text *words, const ty_frame *frame, int place) {
    const pipes_pipe *pipe =
        pipes_is_pipe(place) ? &pipes_in(pipes_state_of(frame->state))[pipes_pipe_at(place)] : NULL;
    const pipes_element *element = pipe ? NULL : &pipes_state_of(frame->state)->elements[place];
    add(words, "You walk to the %s %s.", pipe ? "pipe" : ty_pipes_kind_names[element->kind],
        pipes_name_of(frame, place));
    if (pipe ? pipe->leaking : element->broken)
        add(words, pipe ? " It leaks." : " It is broken.");
    if (element && element->stocked)
        add(words, " It has a new pump.");
    if (pipe && pipe->greased)
        add(words, " You would slide to either end.");
    else if (pipe && pipe->glued)
        add(words, " You would get stuck.");
}

pipes_text ty_pipes_explain_moves(const ty_frame *frame, const ty_move *moves, int count) {
    static const char *const effects[PIPES_VERBS] = {
        [PIPES_END] = "The water moves, and the next player is up.",
        [PIPES_DIRECT] = "The pump's other pipes close.",
        [PIPES_PUNCTURE] = "The pipe spills all that enters it.",
        [PIPES_REPAIR] = "It carries water again.",
        [PIPES_DETACH] = "You hold this end. The pipe spills until it is attached.",
        [PIPES_GRAB] = "You hold its loose end, to carry elsewhere.",
        [PIPES_ATTACH] = "You attach the pipe's end.",
        [PIPES_DROP] = "The end lies loose, and spills.",
        [PIPES_TAKE] = "You carry a pump, to insert into a pipe.",
        [PIPES_INSERT] = "The pipe is cut in two, with your pump between.",
        [PIPES_GREASE] = "Whoever steps on it slides to a random end.",
        [PIPES_GLUE] = "The next to step on it gets stuck."};
    pipes_text words = {""};
    const ty_move last = moves[count - 1];
    if (pipes_verb_of(last) == PIPES_MOVE)
        explain_walk(&words, frame, pipes_first_of(last));
    else
        add(&words, "%s", effects[pipes_verb_of(last)]);
    add_forecast(&words, frame, moves, count);
    return words;
}

pipes_text ty_pipes_explain(const ty_frame *frame, pipes_entry entry) {
    if (entry.kind == PIPES_ENTRY_MOVE)
        return ty_pipes_explain_moves(frame, &entry.move, 1);
    if (entry.kind == PIPES_ENTRY_BACK)
        return (pipes_text){"Leave the pump as it is."};
    return (pipes_text){"Choose the pipe that the pump draws from, then the one that it fills."};
}

void ty_pipes_describe_action(const ty_frame *frame, ty_action action, ty_text *out) {
    const ty_move move = action.slots[0];
    if (pipes_verb_of(move) == PIPES_DIRECT)
        ty_text_printf(out, "Turn the pump: in by %s, out by %s",
                       pipe_name(frame, pipes_first_of(move)),
                       pipe_name(frame, pipes_second_of(move)));
    else
        ty_text_add(out, ty_pipes_label(frame, (pipes_entry){PIPES_ENTRY_MOVE, move}).text);
}
