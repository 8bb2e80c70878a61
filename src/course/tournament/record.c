#include "course/tournament/record.h"

#include <inttypes.h>

static int side_count(const ty_ticket *ticket) { return ticket->bots[1] ? 2 : 1; }

/* Only what JSON can carry, so that a game is stored alike whether or not it crossed a network. */
static void keep_as_text(const ty_text *bytes, ty_text *out) {
    const char *cursor = ty_text_string(bytes), *end = cursor + bytes->length;
    while (cursor < end) {
        const uint32_t character = ty_utf8_next(&cursor, end);
        ty_text_add_codepoint(out, character ? character : '?');
    }
}

bool ty_record_play(ty_record *record, ty_contest *contest, ty_error *error) {
    ty_match *match = ty_referee(contest, error);
    if (match) {
        record->steps = ty_match_length(match);
        record->cost = ty_is_solo(contest->level->game) ? ty_match_cost(match) : 0;
        ty_replay_write(match, &record->replay);
        for (int team = 0; team < contest->count; team++) {
            const ty_conduct *conduct = &contest->participants[team].conduct;
            ty_team_result *side = &record->sides[team];
            *side = (ty_team_result){.outcome = ty_result_points(ty_match_result(match), team),
                                     .faults = conduct->faults,
                                     .forfeited = conduct->forfeited,
                                     .trouble = conduct->trouble};
            keep_as_text(&conduct->fault_lines, &side->fault_lines);
            keep_as_text(&conduct->log, &side->log);
        }
    }
    const bool played = match != NULL;
    ty_match_free(match);
    ty_contest_free(contest);
    return played && (!record->replay.failed || ty_out_of_memory(error));
}

void ty_record_free(ty_record *record) {
    for (int team = 0; team < 2; team++) {
        ty_text_free(&record->sides[team].fault_lines);
        ty_text_free(&record->sides[team].log);
    }
    ty_text_free(&record->replay);
}

int64_t ty_games_left(ty_database *store) {
    const int64_t planned = ty_sql(store, "SELECT count(*) FROM planned", "");
    const int64_t total = (int64_t)ty_database_number(store, "games");
    const int64_t unspent =
        total ? total - ty_sql(store, "SELECT count(*) FROM results WHERE team = 0 AND round = ?",
                               "l", (int64_t)ty_database_number(store, "round"))
              : 0;
    return planned > unspent ? planned : unspent;
}

bool ty_record_store(ty_database *store, const ty_record *record, bool *added, ty_error *error) {
    const ty_ticket *ticket = &record->ticket;
    ty_sql(store, "BEGIN IMMEDIATE", "");
    const int64_t game =
        ty_sql(store, "INSERT OR IGNORE INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?) RETURNING id",
               "llliil", ticket->board, ticket->bots[0], ticket->bots[1], record->steps,
               record->cost, (int64_t)ty_database_number(store, "round"));
    ty_sql(store, "DELETE FROM planned WHERE board = ? AND first = ? AND second = ?", "lll",
           ticket->board, ticket->bots[0], ticket->bots[1]);
    for (int team = 0; game && team < side_count(ticket); team++) {
        const ty_team_result *side = &record->sides[team];
        ty_sql(store, "INSERT INTO sides VALUES (?, ?, ?, ?, ?, ?, ?)", "liliiis", game, team,
               ticket->bots[team], side->outcome, side->faults, side->forfeited,
               ty_trouble_name(side->trouble));
        if (side->fault_lines.length || side->log.length)
            ty_sql(store, "INSERT INTO logs VALUES (?, ?, pack(?), pack(?))", "litt", game, team,
                   &side->fault_lines, &side->log);
    }
    if (game)
        ty_sql(store, "INSERT INTO replays VALUES (?, pack(?))", "lt", game, &record->replay);
    ty_sql(store, "COMMIT", "");
    *added = game != 0;
    return ty_database_check(store, error);
}

void ty_ticket_write(const ty_ticket *ticket, ty_text *out) {
    ty_text text = {0};
    ty_text_printf(&text, "%s-%" PRId64 "-%" PRId64 "-%" PRId64, ticket->identity, ticket->board,
                   ticket->bots[0], ticket->bots[1]);
    ty_json_string(out, "ticket", ty_text_string(&text));
    ty_text_free(&text);
}

bool ty_ticket_read(const ty_json *object, ty_ticket *ticket) {
    const char *text = ty_json_get_string(object, "ticket");
    ty_span rest = ty_span_of(text ? text : ""), part;
    bool ok = ty_span_split(&rest, '-', &part) &&
              ty_span_copy(part, ticket->identity, sizeof ticket->identity);
    int64_t *numbers[] = {&ticket->board, &ticket->bots[0], &ticket->bots[1]};
    for (int i = 0; i < TY_COUNT(numbers); i++)
        ok = ok && ty_span_split(&rest, '-', &part) && ty_span_to_int(part, numbers[i]);
    return ok;
}

ty_json *ty_distributed_parse(ty_span line, const char *type, ty_error *error) {
    ty_error syntax = {0};
    ty_json *object = ty_json_parse(line.data, line.length, &syntax);
    const char *found = ty_json_get_string(object, "type");
    int format;
    if (!object)
        ty_reject(error, 0, "this is not a line of JSON: %s", syntax.message);
    else if (!found || strcmp(found, type) != 0)
        ty_reject(error, 0, "each line must be an object with \"type\":\"%s\"", type);
    else if (!ty_json_get_int(object, "format", 1, TY_DISTRIBUTED_FORMAT, &format))
        ty_reject(error, 0, "this line is from a newer Tileyard; this one reads format %d",
                  TY_DISTRIBUTED_FORMAT);
    else
        return object;
    ty_json_free(object);
    return NULL;
}

void ty_record_write(const ty_record *record, ty_text *out) {
    ty_text_add(out, "{\"type\":\"result\"");
    ty_json_int(out, "format", TY_DISTRIBUTED_FORMAT);
    ty_ticket_write(&record->ticket, out);
    ty_json_int(out, "steps", record->steps);
    ty_json_int(out, "cost", record->cost);
    ty_json_open(out, "sides", '[');
    for (int team = 0; team < side_count(&record->ticket); team++) {
        const ty_team_result *side = &record->sides[team];
        ty_json_open(out, NULL, '{');
        ty_json_int(out, "outcome", side->outcome);
        ty_json_int(out, "faults", side->faults);
        ty_json_bool(out, "forfeited", side->forfeited);
        ty_json_string(out, "trouble", ty_trouble_name(side->trouble));
        ty_json_string(out, "story", ty_text_string(&side->fault_lines));
        ty_json_string(out, "log", ty_text_string(&side->log));
        ty_json_close(out, '}');
    }
    ty_json_close(out, ']');
    ty_json_string(out, "replay", ty_text_string(&record->replay));
    ty_text_add(out, "}\n");
}

static bool read_text(const ty_json *object, const char *key, ty_text *out) {
    const char *text = ty_json_get_string(object, key);
    ty_text_add(out, text ? text : "");
    return text && !out->failed;
}

static bool read_side(const ty_json *object, ty_team_result *side) {
    const char *trouble = ty_json_get_string(object, "trouble");
    for (int kind = 0; trouble && kind < TY_TROUBLE_KINDS; kind++)
        if (strcmp(trouble, ty_trouble_name((ty_trouble)kind)) == 0)
            side->trouble = (ty_trouble)kind;
    side->forfeited = ty_json_is_true(object, "forfeited");
    return ty_json_get_int(object, "outcome", 0, 2, &side->outcome) &&
           ty_json_get_int(object, "faults", 0, INT32_MAX, &side->faults) &&
           read_text(object, "story", &side->fault_lines) && read_text(object, "log", &side->log);
}

static bool read_record(const ty_json *object, ty_record *record) {
    bool ok = ty_ticket_read(object, &record->ticket) &&
              ty_json_get_int(object, "steps", 0, INT32_MAX, &record->steps) &&
              ty_json_get_int(object, "cost", 0, INT32_MAX, &record->cost) &&
              read_text(object, "replay", &record->replay);
    const ty_json *side = ty_json_first(ty_json_get(object, "sides"));
    for (int team = 0; ok && team < side_count(&record->ticket); team++) {
        ok = side && read_side(side, &record->sides[team]);
        side = ok ? side->next : NULL;
    }
    return ok;
}

static bool belongs(ty_database *store, const ty_ticket *ticket) {
    return ty_sql(store,
                  "SELECT EXISTS (SELECT 1 FROM facts WHERE key = 'identity' AND value = ?)"
                  " AND EXISTS (SELECT 1 FROM boards WHERE id = ?)"
                  " AND (SELECT count(*) FROM bots WHERE id IN (?, ?)) = ?",
                  "sllli", ticket->identity, ticket->board, ticket->bots[0], ticket->bots[1],
                  side_count(ticket));
}

bool ty_record_accept(ty_database *store, ty_span line, bool *added, ty_error *error) {
    ty_json *object = ty_distributed_parse(line, "result", error);
    ty_record record = {0};
    const bool ok =
        object &&
        (read_record(object, &record) || ty_reject(error, 0, "this result is incomplete")) &&
        (belongs(store, &record.ticket) ||
         (ty_database_check(store, error) &&
          ty_reject(error, 0, "this result is for another tournament than %s", store->path))) &&
        ty_record_store(store, &record, added, error);
    ty_record_free(&record);
    ty_json_free(object);
    return ok;
}
