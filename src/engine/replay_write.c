/* Writing replays. docs/reference/formats.md describes them. */
#include "engine/match.h"

#include <inttypes.h>

static void write_level(const ty_level *level, ty_text *out) {
    ty_text text = {0};
    ty_level_write(level, true, &text);
    ty_span rest = {text.data, text.length}, line;
    while (ty_span_split(&rest, '\n', &line))
        if (line.length > 0)
            ty_text_printf(out, "level: %.*s\n", (int)line.length, line.data);
    out->failed |= text.failed;
    ty_text_free(&text);
}

static void write_heading(const ty_match *match, ty_text *out) {
    const ty_level *level = match->level;
    ty_text_printf(out, "replay: tileyard\nformat: %d\ngame: %s\nrules: %d\nseed: %" PRIu64 "\n",
                   TY_REPLAY_FORMAT, level->game->name, level->game->rules_version, match->seed);
    for (int seat = 0; seat < level->seat_count; seat++)
        ty_text_printf(out, "player: %s %s\n", level->seats[seat].name,
                       ty_match_player(match, seat));
    for (int i = 0; i < match->tags.count; i++)
        ty_text_printf(out, "tag: %s %s\n", match->tags.entries[i].key,
                       match->tags.entries[i].value);
    write_level(level, out);
}

static void end_with_hash(const ty_match *match, const ty_state *state, ty_text *out) {
    ty_text_printf(out, " #%016" PRIx64 "\n", ty_state_hash(match->level, state));
}

static void write_notes(const ty_match *match, int position, ty_text *out) {
    for (int i = ty_match_first_note(match, position);
         i < match->note_count && match->notes[i].position == position; i++)
        ty_text_printf(out, "note: %s %s\n", match->level->seats[match->notes[i].seat].name,
                       match->notes[i].json);
}

/* The step that led to `state`. */
static void write_step(const ty_match *match, const ty_state *state, ty_text *out) {
    ty_turn turn;
    ty_match_turn(match, state->step - 1, &turn);
    write_notes(match, state->step - 1, out);
    ty_text_add(out, "step: ");
    ty_turn_format(match->level, &turn, out);
    end_with_hash(match, state, out);
}

void ty_replay_write_step(const ty_match *match, ty_text *out) {
    if (match->state->step > 0)
        write_step(match, match->state, out);
}

void ty_replay_write(const ty_match *match, ty_text *out) {
    ty_state *state = ty_state_new(match->level, match->seed);
    if (!state) {
        out->failed = true;
        return;
    }
    write_heading(match, out);
    ty_text_add(out, "start:");
    end_with_hash(match, state, out);
    while (state->step < match->state->step) {
        ty_turn turn;
        ty_match_turn(match, state->step, &turn);
        ty_step(match->level, state, &turn, NULL);
        write_step(match, state, out);
    }
    if (ty_match_result(match) != state->result) {
        write_notes(match, state->step, out);
        ty_text_printf(out, "verdict: %s %s", ty_result_name(match->level->game, match->verdict),
                       match->verdict_reason);
        end_with_hash(match, state, out);
    }
    free(state);
}
