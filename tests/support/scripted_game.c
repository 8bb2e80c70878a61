#include "support/scripted_game.h"

static ty_level *level;
static ty_match *match;
static ty_events events;
static ty_text answer;

static ty_level *load(const char *game_name, const char *text, const char *settings,
                      ty_error *error) {
    enum { MOST = 16, LONGEST = 200 };
    char words[MOST][LONGEST];
    const char *overrides[MOST + 1] = {0};
    ty_span rest = ty_span_of(settings);
    for (int i = 0; i < MOST && rest.length > 0; i++) {
        ty_span_copy(ty_span_word(&rest), words[i], LONGEST);
        for (char *plus; (plus = strchr(words[i], '+'));)
            *plus = ' ';
        overrides[i] = words[i];
    }
    const ty_game *game = ty_find_game(game_name, NULL);
    return strchr(text, '\n') ? ty_level_parse(game, text, strlen(text), overrides, error)
                              : ty_shipped_load(game, text, overrides, error);
}

int end_game(void **unused) {
    (void)unused;
    ty_match_free(match);
    ty_level_free(level);
    ty_text_free(&answer);
    match = NULL;
    level = NULL;
    return 0;
}

void restart_with_seed(uint64_t seed) {
    ty_match_free(match);
    match = ty_match_new(level, seed);
    assert_non_null(match);
}

void start_game(const char *game, const char *text, const char *settings) {
    ty_error error = {0};
    end_game(NULL);
    level = load(game, text, settings, &error);
    if (!level)
        fail_msg("line %d: %s", error.line, error.message);
    restart_with_seed(1);
}

const ty_level *game_level(void) { return level; }
const ty_state *game_state(void) { return ty_match_state(match); }

static bool try_line(ty_span line, ty_error *error) {
    ty_turn turn;
    return ty_turn_parse(level, game_state(), line, &turn, error) &&
           ty_match_play(match, &turn, &events, error);
}

void play(const char *lines) {
    ty_span rest = ty_span_of(lines), line;
    while (ty_span_split(&rest, '\n', &line)) {
        ty_error error = {0};
        if (!try_line(line, &error))
            fail_msg("%.*s: %s", TY_SPAN(line), error.message);
        const char *fault = level->game->audit(level, game_state(), NULL);
        if (fault)
            fail_msg("after %.*s: %s", TY_SPAN(line), fault);
    }
}

void play_times(int times, const char *lines) {
    for (int i = 0; i < times; i++)
        play(lines);
}

static void assert_blames(const ty_error *error, const char *reason) {
    if (!strstr(error->message, reason))
        fail_msg("\"%s\" doesn't say \"%s\"", error->message, reason);
    assert_int_equal(error->kind, TY_BAD_INPUT);
}

void assert_refused(const char *line, const char *reason) {
    const uint64_t before = ty_state_hash(level, game_state());
    ty_error error = {0};
    if (try_line(ty_span_of(line), &error))
        fail_msg("\"%s\" was allowed", line);
    assert_blames(&error, reason);
    assert_int_equal(ty_state_hash(level, game_state()), before);
}

const char *seen(const char *path) {
    ty_text text = {0};
    ty_observe(level, game_state(), &text);
    ty_json *root = ty_json_parse(text.data, text.length, NULL);
    const ty_json *value = root;
    ty_span rest = ty_span_of(path), part;
    while (ty_span_split(&rest, '.', &part)) {
        char key[TY_NAME_SIZE];
        ty_span_copy(part, key, sizeof key);
        value = ty_json_get(value, key);
    }
    ty_text_clear(&answer);
    const ty_span source = value ? value->source : ty_span_of("missing");
    for (size_t i = 0; i < source.length; i++)
        ty_text_add_char(&answer, source.data[i] == '"' ? '\'' : source.data[i]);
    ty_json_free(root);
    ty_text_free(&text);
    return ty_text_string(&answer);
}

int events_of(int kind) {
    int count = 0;
    for (int i = 0; i < events.count; i++)
        count += events.items[i].kind == kind;
    return count;
}

void assert_bad_level(const char *game, const char *text, const char *settings, int line,
                      const char *reason) {
    ty_error error = {0};
    ty_level *accepted = load(game, text, settings, &error);
    ty_level_free(accepted);
    if (accepted)
        fail_msg("accepted, though it should say \"%s\"", reason);
    assert_blames(&error, reason);
    assert_int_equal(error.line, line);
}
