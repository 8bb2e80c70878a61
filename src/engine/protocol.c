#include "tileyard/protocol.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/sha256.h"
#include "base/untrusted.h"
#include "engine/bot_line.h"

enum { MAX_NOTE_TEXT = 1024, MAX_MARK_TEXT = 64, MAX_MARK_BYTES = 1024 };

uint32_t ty_protocol_bot_seed(uint64_t match_seed, int seat) {
    return (uint32_t)(ty_one_way_seed(match_seed, "bot_seed", seat) & INT32_MAX);
}

void ty_protocol_start(const ty_level *level, ty_seats seats, int step_ms, uint32_t bot_seed,
                       ty_text *out) {
    ty_text_add_char(out, '{');
    ty_json_string(out, "type", "start");
    ty_json_int(out, "protocol", TY_PROTOCOL);
    ty_json_string(out, "game", level->game->name);
    ty_json_string(out, "team", ty_level_team_name(level, level->seats[ty_first_seat(seats)].team));
    ty_json_open(out, "seats", '[');
    for (int seat = 0; seat < level->seat_count; seat++)
        if (ty_has_seat(seats, seat))
            ty_json_string(out, NULL, level->seats[seat].name);
    ty_json_close(out, ']');
    ty_level_write_options(level, "options", out);
    ty_json_int(out, "step_ms", step_ms);
    ty_json_int(out, "bot_seed", bot_seed);
    ty_json_close(out, '}');
}

void ty_protocol_step(const ty_level *level, const ty_state *state, ty_seats seats, bool with_map,
                      ty_text *out) {
    ty_text_add(out, "{\"type\":\"step\"");
    ty_observe_members(level, state, seats, with_map, out);
    ty_json_close(out, '}');
}

void ty_protocol_end(const ty_level *level, const ty_state *state, ty_result result, bool with_map,
                     ty_text *out) {
    ty_state *last = malloc(level->state_size);
    if (!last) {
        out->failed = true;
        return;
    }
    ty_state_copy(level, last, state);
    last->result = result;
    ty_text_add(out, "{\"type\":\"end\"");
    ty_observe_members(level, last, 0, with_map, out);
    ty_json_close(out, '}');
    free(last);
}

/* Keeps the first thing that is wrong with an answer. */
TY_PRINTF(3, 4) static void blame(ty_reply *reply, ty_reply_kind kind, const char *format, ...) {
    if (reply->kind != TY_REPLY_ACTIONS)
        return;
    reply->kind = kind;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(reply->reason, sizeof reply->reason, format, arguments);
    va_end(arguments);
}

static void read_action(const ty_level *level, const ty_state *state, ty_seats seats,
                        const ty_json *member, ty_reply *reply) {
    const ty_span name = ty_span_of(member->key);
    const int seat = ty_level_find_seat(level, name);
    if (seat < 0 || !ty_has_seat(seats, seat)) {
        blame(reply, TY_REPLY_ILLEGAL, "\"%.*s\" is not one of this bot's seats", TY_SPAN(name));
        return;
    }
    if (member->type != TY_JSON_STRING) {
        blame(reply, TY_REPLY_MALFORMED, "the action for %s must be a string, not %.*s",
              member->key, TY_SPAN(member->source));
        return;
    }
    const ty_span text = ty_span_trim(ty_span_of(member->text));
    if (!ty_has_seat(ty_acting(level, state), seat)) {
        if (text.length > 0 && !ty_span_is(text, "wait"))
            blame(reply, TY_REPLY_ILLEGAL, "%s may not act now: it is not in \"legal\"",
                  member->key);
        return;
    }
    ty_error error;
    ty_action action;
    const char *refusal = ty_action_parse(level, text, &action, &error)
                              ? ty_refusal(level, state, seat, action)
                              : error.message;
    if (refusal) {
        blame(reply, TY_REPLY_ILLEGAL, "%s can't \"%.*s\": %s", member->key, TY_SPAN(text),
              refusal);
        return;
    }
    reply->actions[seat] = action;
    reply->answered |= ty_seat_bit(seat);
}

static void read_actions(const ty_level *level, const ty_state *state, ty_seats seats,
                         const ty_json *actions, ty_reply *reply) {
    if (!actions || actions->type != TY_JSON_OBJECT) {
        blame(reply, TY_REPLY_MALFORMED,
              "the answer needs \"actions\": an object that gives each seat's action by its name");
        return;
    }
    TY_JSON_EACH (member, actions) {
        read_action(level, state, seats, member, reply);
    }
    const ty_seats silent = seats & ty_acting(level, state) & ~reply->answered;
    if (silent && !level->game->simultaneous)
        blame(reply, TY_REPLY_MALFORMED, "\"actions\" has nothing for %s, whose turn it is",
              level->seats[ty_first_seat(silent)].name);
}

/* Writes as much of a string as fits in `limit` bytes. */
static void write_shortened(ty_text *out, const char *key, const char *text, size_t limit) {
    char kept[MAX_NOTE_TEXT];
    ty_span_copy(ty_span_of(text), kept, limit);
    ty_json_string(out, key, kept);
}

static bool write_place(ty_text *out, const ty_json *mark, const char *key) {
    const char *name = ty_json_get_string(mark, key);
    ty_point square;
    if (name)
        write_shortened(out, key, name, MAX_MARK_TEXT);
    else if (ty_json_to_point(ty_json_get(mark, key), &square))
        ty_json_point(out, key, square);
    else
        return false;
    return true;
}

static void write_mark(ty_text *out, const ty_json *mark) {
    const size_t before = out->length;
    ty_json_open(out, NULL, '{');
    if (!write_place(out, mark, "at")) {
        ty_text_truncate(out, before);
        return;
    }
    write_place(out, mark, "to");
    if (ty_json_get_string(mark, "text"))
        write_shortened(out, "text", ty_json_get_string(mark, "text"), MAX_MARK_TEXT);
    const char *colour = ty_json_get_string(mark, ty_json_get(mark, "color") ? "color" : "colour");
    uint32_t rgb;
    if (ty_read_rgb(colour, &rgb))
        ty_json_string(out, "colour", colour);
    ty_json_close(out, '}');
}

/* Rewritten, not copied, so that viewers meet only sound marks of a bounded size. */
static void write_note(ty_text *out, const ty_json *answer) {
    const char *note = ty_json_get_string(answer, "note");
    const ty_json *marks = ty_json_get(answer, "marks");
    const bool has_note = note && note[0];
    const bool has_marks = marks && marks->type == TY_JSON_ARRAY && marks->count > 0;
    if (!has_note && !has_marks)
        return;
    const size_t full = out->length + TY_MAX_NOTE_BYTES - 2 * (size_t)MAX_MARK_BYTES;
    ty_text_add_char(out, '{');
    if (has_note)
        write_shortened(out, "note", note, MAX_NOTE_TEXT);
    if (has_marks) {
        ty_json_open(out, "marks", '[');
        for (const ty_json *mark = marks->first; mark && out->length < full; mark = mark->next)
            write_mark(out, mark);
        ty_json_close(out, ']');
    }
    ty_json_close(out, '}');
}

/* Whether these are actions for seats, and not some other thing that a bot calls "actions". */
static bool looks_like_actions(const ty_level *level, const ty_json *actions) {
    bool names_a_seat = false;
    TY_JSON_EACH (member, actions) {
        if (member->type != TY_JSON_STRING || !member->key)
            return false;
        names_a_seat |= ty_level_find_seat(level, ty_span_of(member->key)) >= 0;
    }
    return actions && actions->type == TY_JSON_OBJECT && (names_a_seat || actions->count == 0);
}

static void read_answer(const ty_level *level, const ty_state *state, ty_seats seats,
                        const ty_json *object, ty_reply *reply, ty_text *note) {
    const ty_json *step = ty_json_get(object, "step"), *actions = ty_json_get(object, "actions");
    const bool is_numbered = step && step->type == TY_JSON_NUMBER && step->is_integer;
    if (!state || !is_numbered || step->integer > state->step ||
        !looks_like_actions(level, actions))
        reply->doubt = TY_MISSHAPEN;
    reply->kind = TY_REPLY_ACTIONS;
    if (!state) {
        blame(reply, TY_REPLY_MALFORMED, "the answer to \"start\" must be {\"type\":\"ready\"}");
    } else if (!is_numbered || step->integer > state->step) {
        blame(reply, TY_REPLY_MALFORMED, "\"step\" must repeat the message's own number, %d",
              (int)state->step);
    } else if (step->integer < state->step) {
        reply->kind = TY_REPLY_STALE;
    } else {
        read_actions(level, state, seats, actions, reply);
        if (note)
            write_note(note, object);
    }
}

void ty_protocol_read(const ty_level *level, const ty_state *state, ty_seats seats, ty_span line,
                      ty_reply *reply, ty_text *note) {
    ty_bot_line found = ty_bot_line_read(line);
    const ty_json *object = found.object, *map = ty_json_get(object, "map");
    /* A bot that prints the message it was sent is logging, not answering. */
    const bool is_echo = ty_json_get(object, "game") && !ty_json_get(object, "actions");
    reply->kind = TY_REPLY_LOG;
    reply->doubt = found.is_among_prints ? TY_AMONG_PRINTS : TY_NO_DOUBT;
    reply->wants_map = !map || map->type != TY_JSON_BOOL || map->integer;
    reply->answered = 0;
    reply->reason[0] = '\0';
    if (ty_has_type(object, "ready"))
        reply->kind = TY_REPLY_READY;
    else if (ty_has_type(object, "what-if"))
        reply->kind = TY_REPLY_WHAT_IF;
    else if (!is_echo && (ty_json_get(object, "step") || ty_json_get(object, "type")))
        read_answer(level, state, seats, object, reply, note);
    ty_bot_line_free(&found);
}

static bool play_lines(const ty_level *level, ty_state *state, const ty_json *lines,
                       ty_error *error) {
    if (!lines || lines->type != TY_JSON_ARRAY)
        return ty_reject(error, 0, "a what-if needs \"lines\": an array of script lines");
    int number = 0;
    TY_JSON_EACH (line, lines) {
        ty_turn turn;
        number++;
        if (line->type != TY_JSON_STRING)
            return ty_reject(error, number, "it must be a string");
        if (!ty_turn_parse(level, state, ty_span_of(line->text), &turn, error) ||
            !ty_turn_check(level, state, &turn, error))
            return ty_error_on_line(error, number);
        ty_step(level, state, &turn, NULL);
    }
    return true;
}

void ty_protocol_would(const ty_level *level, ty_state *state, ty_span line, ty_text *out) {
    ty_bot_line found = ty_bot_line_read(line);
    ty_error error;
    const bool ok = state ? play_lines(level, state, ty_json_get(found.object, "lines"), &error)
                          : ty_reject(&error, 0, "there is no step to look ahead from yet");
    ty_text_add(out, "{\"type\":\"would\"");
    ty_json_string(out, "error", ok ? NULL : error.message);
    if (!ok && error.line)
        ty_json_int(out, "error_line", error.line);
    if (state)
        ty_observe_members(level, state, ~(ty_seats)0, false, out);
    ty_json_close(out, '}');
    ty_bot_line_free(&found);
}

bool ty_protocol_orders(const ty_level *level, const ty_state *state, ty_seats seats,
                        const ty_reply *reply, ty_turn *turn) {
    seats &= ty_acting(level, state);
    for (int seat = 0; seat < level->seat_count; seat++) {
        if (!ty_has_seat(seats, seat))
            continue;
        if (reply && ty_has_seat(reply->answered, seat))
            ty_turn_add(turn, seat, reply->actions[seat]);
        else if (ty_is_solo(level->game))
            return false;
        else
            ty_turn_add(turn, seat, ty_idle_action(level, state, seat));
    }
    return true;
}
