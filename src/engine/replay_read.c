/* Reading a replay means playing it again. docs/reference/formats.md describes the file. */
#include "engine/match.h"

#include "base/tidy.h"
#include "engine/key_value_lines.h"

enum { HASH_DIGITS = 16 };

/* A replay can be gigabytes long, so it is tidied a line at a time. */
typedef struct reader {
    ty_span rest;
    int line;
    ty_text *tidy;      /* the current line */
    ty_span key, value; /* within it */
    ty_error fault;     /* set if the line is not text */
    ty_error *error;
} reader;

/* Moves to the next line that says something. A line without a key gets an empty one. */
static bool next_line(reader *r) {
    ty_span line;
    while (ty_span_line(&r->rest, &line)) {
        r->line++;
        ty_text_clear(r->tidy);
        r->fault.kind = TY_OK;
        ty_text_tidy(r->tidy, line, &r->fault);
        line = ty_span_trim((ty_span){ty_text_string(r->tidy), r->tidy->length});
        if (r->fault.kind == TY_OK && (line.length == 0 || line.data[0] == ';'))
            continue;
        if (!ty_split_entry(line, &r->key, &r->value)) {
            r->key = ty_span_of("");
            r->value = line;
        }
        return true;
    }
    r->key = r->value = ty_span_of("");
    return false;
}

/* A tag may hold a file's name, which need not be UTF-8. */
static bool check_is_text(const reader *r) {
    if (r->fault.kind == TY_OK || ty_span_is(r->key, "tag"))
        return true;
    if (r->error) {
        *r->error = r->fault;
        r->error->line = r->line;
    }
    return false;
}

static bool expect(reader *r, const char *key, const char *example) {
    if (next_line(r) && !check_is_text(r))
        return false;
    return ty_span_is(r->key, key) ||
           ty_reject(r->error, ty_max(1, r->line), "a replay needs a line such as \"%s: %s\" here",
                     key, example);
}

/* Splits "text #hash". */
static bool take_hash(ty_span *value, uint64_t *hash) {
    if (value->length <= HASH_DIGITS || value->data[value->length - HASH_DIGITS - 1] != '#' ||
        !ty_span_to_hex((ty_span){value->data + value->length - HASH_DIGITS, HASH_DIGITS}, hash))
        return false;
    value->length -= HASH_DIGITS + 1;
    *value = ty_span_trim(*value);
    return true;
}

static bool read_hash(reader *r, uint64_t *hash) {
    return take_hash(&r->value, hash) ||
           ty_reject(r->error, r->line, "this line should end with # and a hash of %d digits",
                     HASH_DIGITS);
}

/* The file is well formed, but it isn't what happens. */
static bool diverged(const reader *r) {
    if (r->error)
        r->error->kind = TY_FAILED;
    return ty_error_on_line(r->error, r->line);
}

static bool check_hash(const reader *r, const ty_match *match, uint64_t hash) {
    if (ty_state_hash(match->level, match->state) == hash)
        return true;
    ty_fail(r->error,
            "the game differs from the recorded hash at step %d; the file was changed or damaged",
            match->state->step);
    return diverged(r);
}

static bool read_version(reader *r, const char *key, int newest) {
    int64_t version = 0;
    if (!expect(r, key, "1"))
        return false;
    if (!ty_span_to_int(r->value, &version) || version < 1 || version > newest)
        return ty_reject(
            r->error, r->line, "the replay has %s \"%.*s\", but this Tileyard reads up to %d%s",
            key, TY_SPAN(r->value), newest, version > newest ? "; a newer one is needed" : "");
    return true;
}

static const ty_game *read_heading(reader *r, ty_game_finder *find, uint64_t *seed) {
    char name[TY_NAME_SIZE];
    if (!expect(r, "replay", "tileyard") || !read_version(r, "format", TY_REPLAY_FORMAT) ||
        !expect(r, "game", "NAME"))
        return NULL;
    ty_span_copy(r->value, name, sizeof name);
    const ty_game *game = find(name, r->error);
    if (!game) {
        ty_error_on_line(r->error, r->line);
        return NULL;
    }
    bool ok = read_version(r, "rules", game->rules_version) && expect(r, "seed", "7");
    ok = ok && (ty_span_to_unsigned(r->value, seed) ||
                ty_reject(r->error, r->line, "the seed must be a whole number from 0"));
    return ok ? game : NULL;
}

/* Reads on to the "start" line. Other lines are left blank, so that errors have the right line. */
static ty_level *read_level(reader *r, const ty_game *game) {
    ty_text text = {0};
    int lines = 0;
    while (next_line(r) && !ty_span_is(r->key, "start") && text.length <= TY_MAX_LEVEL_BYTES) {
        if (!check_is_text(r)) {
            ty_text_free(&text);
            return NULL;
        }
        if (!ty_span_is(r->key, "level"))
            continue;
        for (; lines < r->line - 1; lines++)
            ty_text_add_char(&text, '\n');
        ty_text_add_bytes(&text, r->value.data, r->value.length);
    }
    ty_level *level = NULL;
    if (ty_span_is(r->key, "start") || text.length > TY_MAX_LEVEL_BYTES)
        level = ty_level_parse(game, text.data, text.length, NULL, r->error);
    else
        ty_reject(r->error, r->line, "the replay is cut short: it has no \"start\" line");
    ty_text_free(&text);
    return level;
}

static bool read_step(reader *r, ty_match *match) {
    uint64_t hash = 0;
    ty_turn turn;
    if (!read_hash(r, &hash) ||
        !ty_turn_parse(match->level, match->state, r->value, &turn, r->error))
        return false;
    return ty_match_play(match, &turn, NULL, r->error) ? check_hash(r, match, hash) : diverged(r);
}

static bool read_verdict(reader *r, ty_match *match) {
    uint64_t hash = 0;
    if (!read_hash(r, &hash) || !check_hash(r, match, hash))
        return false;
    const ty_result result = ty_result_find(match->level->game, ty_span_word(&r->value));
    if (result == TY_PLAYING || ty_match_result(match) != TY_PLAYING)
        return ty_reject(r->error, r->line,
                         "a verdict gives an unfinished game its result, and then the reason");
    char reason[sizeof match->verdict_reason];
    ty_span_copy(r->value, reason, sizeof reason);
    ty_match_set_verdict(match, result, reason);
    return true;
}

enum line_kind { PLAYER, NOTE, TAG, STEP, VERDICT };
static const char *const line_keys[] = {"player", "note", "tag", "step", "verdict", NULL};

/* A player, a note or a tag: one word, and then free text. */
static bool read_remark(reader *r, ty_match *match, enum line_kind kind) {
    const ty_span word = ty_span_word(&r->value);
    const int seat = ty_level_find_seat(match->level, word);
    if (kind != TAG && seat < 0)
        return ty_reject_seat(match->level, word, r->error);
    char key[TY_NAME_SIZE];
    ty_span_copy(word, key, sizeof key);
    char *text = ty_span_duplicate(r->value);
    if (!text)
        return ty_out_of_memory(r->error);
    if (kind == PLAYER)
        ty_match_set_player(match, seat, text);
    const bool kept = kind == PLAYER || (kind == NOTE ? ty_match_add_note(match, seat, text)
                                                      : ty_match_set_tag(match, key, text));
    free(text);
    return kept || ty_reject(r->error, r->line, "can't keep this %s", line_keys[kind]);
}

static bool read_line(reader *r, ty_match *match, bool started) {
    const int kind = ty_span_find(r->key, line_keys);
    bool ok = false;
    if (kind < 0)
        ty_reject_unknown(r->error, r->line, "kind of line", r->key.length ? r->key : r->value,
                          line_keys);
    else if (kind != STEP && kind != VERDICT)
        ok = read_remark(r, match, (enum line_kind)kind);
    else if (!started)
        ty_reject(r->error, r->line, "this line belongs after the \"start\" line");
    else
        ok = kind == STEP ? read_step(r, match) : read_verdict(r, match);
    return ok || ty_error_on_line(r->error, r->line);
}

/* A whole line ends in a line end or, if an editor took that away, in its hash. */
static bool is_torn(const reader *r) {
    ty_span value = r->value;
    uint64_t hash = 0;
    return !r->rest.data && !take_hash(&value, &hash);
}

static bool read_body(reader *r, ty_match *match, bool *torn) {
    while (next_line(r) && !ty_span_is(r->key, "start"))
        if (!ty_span_is(r->key, "level") && !read_line(r, match, false))
            return false;
    uint64_t hash = 0;
    if (!read_hash(r, &hash) || !check_hash(r, match, hash))
        return false;
    while (next_line(r)) {
        if (is_torn(r))
            *torn = true;
        else if (!check_is_text(r) || !read_line(r, match, true))
            return false;
    }
    return true;
}

static ty_match *read_match(reader r, ty_game_finder *find, bool *torn) {
    uint64_t seed = 0;
    const ty_game *game = read_heading(&r, find, &seed);
    reader ahead = r;
    ty_level *level = game ? read_level(&ahead, game) : NULL;
    if (!level)
        return NULL;
    ty_match *match = ty_match_new(level, seed);
    if (!match) {
        ty_level_free(level);
        ty_out_of_memory(r.error);
        return NULL;
    }
    match->owned_level = level;
    if (read_body(&r, match, torn))
        return match;
    ty_match_free(match);
    return NULL;
}

ty_match *ty_replay_read(ty_game_finder *find, const void *bytes, size_t length, bool *torn,
                         ty_error *error) {
    /* After a power cut, a file's last block can be zeros. */
    ty_span text = {bytes, length};
    while (text.length > 0 && text.data[text.length - 1] == '\0')
        text.length--;
    bool was_torn = text.length < length;
    ty_text line = {0};
    ty_match *match =
        read_match((reader){.rest = text, .tidy = &line, .error = error}, find, &was_torn);
    ty_text_free(&line);
    if (torn)
        *torn = was_torn;
    return match;
}

bool ty_is_replay(const void *bytes, size_t length) {
    ty_text line = {0};
    reader r = {.rest = {bytes, length}, .tidy = &line};
    const bool found = next_line(&r) && ty_span_is(r.key, "replay");
    ty_text_free(&line);
    return found;
}
