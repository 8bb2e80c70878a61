#include "engine/match.h"

#include "base/array.h"
#include "base/untrusted.h"

enum { STEPS_A_SQUARE = 50 };

static char *snapshot(const ty_match *match, int index) {
    return match->snapshots + (size_t)index * match->level->state_size;
}

static bool reserve_snapshot(ty_match *match, int position) {
    return ty_array_reserve(&match->snapshots, &match->snapshot_room,
                            position / TY_SNAPSHOT_STEPS + 1, match->level->state_size);
}

static void keep_snapshot_if_due(ty_match *match) {
    if (match->state->step % TY_SNAPSHOT_STEPS == 0)
        memcpy(snapshot(match, match->state->step / TY_SNAPSHOT_STEPS), match->state,
               match->level->state_size);
}

ty_match *ty_match_new(const ty_level *level, uint64_t seed) {
    ty_match *match = calloc(1, sizeof *match);
    if (!match)
        return NULL;
    match->level = level;
    match->seed = seed;
    match->state = ty_state_new(level, seed);
    if (!match->state || !reserve_snapshot(match, 0)) {
        ty_match_free(match);
        return NULL;
    }
    keep_snapshot_if_due(match);
    return match;
}

static void drop_notes_from(ty_match *match, int position) {
    while (match->note_count > 0 && match->notes[match->note_count - 1].position >= position)
        free(match->notes[--match->note_count].json);
}

void ty_match_free(ty_match *match) {
    if (!match)
        return;
    drop_notes_from(match, 0);
    free(match->notes);
    free(match->snapshots);
    free(match->orders);
    free(match->ends);
    free(match->state);
    ty_sheet_free(&match->tags);
    ty_level_free(match->owned_level);
    free(match);
}

const ty_level *ty_match_level(const ty_match *match) { return match->level; }
uint64_t ty_match_seed(const ty_match *match) { return match->seed; }
const ty_state *ty_match_state(const ty_match *match) { return match->state; }
int ty_match_length(const ty_match *match) { return match->length; }

static int first_order(const ty_match *match, int index) {
    return index > 0 ? match->ends[index - 1] : 0;
}

void ty_match_turn(const ty_match *match, int index, ty_turn *turn) {
    turn->count = 0;
    if (index < 0 || index >= match->length)
        return;
    for (int i = first_order(match, index); i < match->ends[index]; i++)
        turn->orders[turn->count++] = match->orders[i];
}

static bool reserve_step(ty_match *match, int position, int order_count) {
    return TY_RESERVE(match->orders, match->order_room,
                      first_order(match, position) + order_count) &&
           TY_RESERVE(match->ends, match->end_room, position + 1) &&
           reserve_snapshot(match, position + 1);
}

bool ty_match_play(ty_match *match, const ty_turn *turn, ty_events *events, ty_error *error) {
    const int position = match->state->step;
    if (match->verdict != TY_PLAYING && position == match->length)
        return ty_reject(error, 0, "the game is over: %s", match->verdict_reason);
    if (!ty_turn_check(match->level, match->state, turn, error))
        return false;
    if (!reserve_step(match, position, turn->count))
        return ty_out_of_memory(error);

    const int first = first_order(match, position);
    memcpy(match->orders + first, turn->orders, (size_t)turn->count * sizeof *turn->orders);
    match->ends[position] = first + turn->count;
    match->length = position + 1;
    match->verdict = TY_PLAYING;
    drop_notes_from(match, position + 1);
    ty_step(match->level, match->state, turn, events);
    keep_snapshot_if_due(match);
    return true;
}

void ty_match_seek(ty_match *match, int position, ty_events *events) {
    position = ty_clamp(position, 0, match->length);
    if (events)
        events->count = 0;
    /* Start before the position, so that its step is played again for the events. */
    const int nearest = ty_max(0, position - 1) / TY_SNAPSHOT_STEPS;
    if (match->state->step >= position || match->state->step < nearest * TY_SNAPSHOT_STEPS)
        memcpy(match->state, snapshot(match, nearest), match->level->state_size);
    while (match->state->step < position) {
        ty_turn turn;
        ty_match_turn(match, match->state->step, &turn);
        ty_step(match->level, match->state, &turn,
                match->state->step == position - 1 ? events : NULL);
    }
}

void ty_match_set_player(ty_match *match, int seat, const char *name) {
    ty_copy_printable(name, match->players[seat], sizeof match->players[seat]);
}

const char *ty_match_player(const ty_match *match, int seat) {
    return match->players[seat][0] ? match->players[seat] : "human";
}

void ty_match_set_verdict(ty_match *match, ty_result result, const char *reason) {
    if (match->state->result != TY_PLAYING || !ty_result_name(match->level->game, result))
        return;
    match->length = match->state->step;
    drop_notes_from(match, match->length + 1);
    match->verdict = result;
    ty_copy_printable(reason, match->verdict_reason, sizeof match->verdict_reason);
}

ty_result ty_match_result(const ty_match *match) {
    const bool judged = match->verdict != TY_PLAYING && match->state->step == match->length;
    return judged ? match->verdict : match->state->result;
}

const char *ty_match_verdict(const ty_match *match) {
    return match->verdict == TY_PLAYING ? NULL : match->verdict_reason;
}

int ty_match_first_note(const ty_match *match, int position) {
    int low = 0, high = match->note_count;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (match->notes[middle].position < position)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static ty_bot_note *find_note(const ty_match *match, int position, int seat) {
    for (int i = ty_match_first_note(match, position);
         i < match->note_count && match->notes[i].position == position; i++)
        if (match->notes[i].seat == seat)
            return &match->notes[i];
    return NULL;
}

bool ty_match_add_note(ty_match *match, int seat, const char *json) {
    const int position = match->state->step;
    drop_notes_from(match, position + 1);
    if (!TY_RESERVE(match->notes, match->note_room, match->note_count + 1))
        return false;
    char *copy = strpbrk(json, "\r\n") ? NULL : ty_span_duplicate(ty_span_of(json));
    if (!copy)
        return false;
    ty_bot_note *note = find_note(match, position, seat);
    if (note)
        free(note->json);
    else
        note = &match->notes[match->note_count++];
    *note = (ty_bot_note){position, seat, copy};
    return true;
}

const char *ty_match_note(const ty_match *match, int position, int seat) {
    const ty_bot_note *note = find_note(match, position, seat);
    return note ? note->json : NULL;
}

bool ty_match_set_tag(ty_match *match, const char *key, const char *value) {
    const bool fits_a_line = key[0] && !strpbrk(key, " \t\r\n") && !strpbrk(value, "\r\n");
    return fits_a_line && match->tags.count < TY_MAX_TAGS && ty_sheet_set(&match->tags, key, value);
}

const char *ty_match_tag(const ty_match *match, const char *key) {
    const ty_entry *tag = ty_sheet_find(&match->tags, key);
    return tag ? tag->value : NULL;
}

int ty_step_limit(const ty_level *level) {
    const int area = ty_grid_area(&level->map);
    return ty_is_solo(level->game) && area > 0 ? STEPS_A_SQUARE * area : INT32_MAX;
}
