#include "support/test_server.h"

#include <stdio.h>

#include "support/testing.h"

static uint64_t draw(void *context) { return ty_rng_next(&((ty_test_server *)context)->rng); }

ty_text *ty_test_journal(ty_test_server *test, const char *room) {
    for (int i = 0; i < TEST_HUB_JOURNALS; i++)
        if (strcmp(test->journals[i].room, room) == 0)
            return &test->journals[i].bytes;
    return NULL;
}

static bool store(void *context, const char *room, ty_journal_edit edit, ty_span bytes) {
    ty_test_server *test = context;
    const char *wanted = ty_test_journal(test, room) ? room : "";
    int slot = 0;
    while (slot < TEST_HUB_JOURNALS && strcmp(test->journals[slot].room, wanted) != 0)
        slot++;
    if (test->disk_full || slot == TEST_HUB_JOURNALS)
        return false;
    snprintf(test->journals[slot].room, TY_TOKEN_SIZE, "%s", edit == TY_JOURNAL_REMOVE ? "" : room);
    if (edit != TY_JOURNAL_APPEND)
        ty_text_clear(&test->journals[slot].bytes);
    ty_text_add_bytes(&test->journals[slot].bytes, bytes.data, bytes.length);
    return true;
}

static void wake(void *context, void *socket) {
    (void)context;
    ((ty_caller *)socket)->woken = true;
}

void ty_test_server_restart(ty_test_server *test) {
    ty_rooms_free(test->rooms);
    for (int i = 0; i < test->caller_count; i++)
        test->callers[i].peer = NULL;
    test->rooms =
        ty_rooms_new(&(ty_rooms_platform){test, draw, store, wake}, &test->limits, test->now_ms);
    for (int i = 0; i < TEST_HUB_JOURNALS; i++) {
        if (!test->journals[i].room[0])
            continue;
        ty_text copy = {0};
        ty_error error;
        ty_text_add(&copy, ty_text_string(&test->journals[i].bytes));
        if (!ty_rooms_restore(test->rooms, test->journals[i].room,
                              (ty_span){copy.data, copy.length}, &error))
            fail_msg("%s", error.message);
        ty_text_free(&copy);
    }
}

int ty_test_server_start(void **state) {
    ty_test_server *test = calloc(1, sizeof *test);
    if (!test)
        return -1;
    test->limits = ty_usual_limits;
    test->now_ms = 1000;
    ty_test_server_restart(test);
    *state = test;
    return 0;
}

int ty_test_server_end(void **state) {
    ty_test_server *test = *state;
    ty_rooms_free(test->rooms);
    for (int i = 0; i < TEST_HUB_JOURNALS; i++)
        ty_text_free(&test->journals[i].bytes);
    for (int i = 0; i < test->caller_count; i++)
        ty_text_free(&test->callers[i].heard);
    for (int i = 0; i < TEST_HUB_KEPT; i++)
        ty_json_free(test->kept[i]);
    free(test);
    return 0;
}

/* Only those who were woken read, so that a missed wake-up fails a test. */
static void deliver(ty_test_server *test) {
    ty_text message = {0};
    for (ty_caller *caller = test->callers; caller < test->callers + test->caller_count; caller++) {
        if (!caller->peer || caller->deaf || !caller->woken)
            continue;
        caller->woken = false;
        while (ty_peer_output(caller->peer, &message, test->now_ms))
            ty_text_printf(&caller->heard, "%s\n", ty_text_string(&message));
    }
    ty_text_free(&message);
}

void ty_pass(ty_test_server *test, double ms) {
    const double end_ms = test->now_ms + ms;
    deliver(test);
    while (ty_rooms_wake_time(test->rooms) <= end_ms) {
        if (ty_rooms_wake_time(test->rooms) > test->now_ms)
            test->now_ms = ty_rooms_wake_time(test->rooms);
        ty_rooms_advance(test->rooms, test->now_ms);
        deliver(test);
    }
    test->now_ms = end_ms;
}

ty_caller *ty_call_from(ty_test_server *test, const char *address) {
    assert_true(test->caller_count < TEST_HUB_CALLERS);
    ty_caller *caller = &test->callers[test->caller_count++];
    caller->peer = ty_rooms_connect(test->rooms, caller, address, test->now_ms);
    deliver(test);
    return caller;
}

void ty_hang_up(ty_test_server *test, ty_caller *caller) {
    ty_rooms_disconnect(test->rooms, caller->peer, test->now_ms);
    caller->peer = NULL;
    deliver(test);
}

void ty_say(ty_test_server *test, ty_caller *caller, const char *format, ...) {
    ty_text message = {0};
    va_list arguments;
    va_start(arguments, format);
    ty_text_vprintf(&message, format, arguments);
    va_end(arguments);
    for (size_t i = 0; i < message.length; i++)
        if (message.data[i] == '\'')
            message.data[i] = '"';
    ty_rooms_receive(test->rooms, caller->peer, ty_span_of(ty_text_string(&message)), test->now_ms);
    ty_text_free(&message);
    deliver(test);
    if (caller->id == 0 && ty_count_heard(caller, "welcome") > 0) {
        caller->id = ty_last_number(test, caller, "welcome", "you");
        snprintf(caller->room, TY_TOKEN_SIZE, "%s", ty_last_text(test, caller, "welcome", "room"));
        snprintf(caller->token, TY_TOKEN_SIZE, "%s",
                 ty_last_text(test, caller, "welcome", "token"));
    }
}

ty_caller *ty_make_room(ty_test_server *test, const char *setup) {
    ty_caller *caller = ty_call_from(test, "home");
    ty_say(test, caller, "{'type':'create','protocol':1,'name':'Host',%s}", setup);
    return caller;
}

ty_caller *ty_join_room(ty_test_server *test, const ty_caller *host, const char *seat) {
    ty_caller *caller = ty_call_from(test, "home");
    ty_say(test, caller, "{'type':'join','protocol':1,'room':'%s'}", host->room);
    if (seat)
        ty_say(test, caller, "{'type':'sit','seats':['%s']}", seat);
    return caller;
}

ty_caller *ty_come_back(ty_test_server *test, const ty_caller *before) {
    ty_caller *caller = ty_call_from(test, "home");
    ty_say(test, caller, "{'type':'join','protocol':1,'room':'%s','token':'%s'}", before->room,
           before->token);
    return caller;
}

/* Counts the messages of a type, and finds the last. */
static int find_messages(const ty_caller *caller, const char *type, ty_span *last) {
    char start[TY_NAME_SIZE];
    const size_t length = (size_t)snprintf(start, sizeof start, "{\"type\":\"%s\"", type);
    ty_span rest = {ty_text_string(&caller->heard), caller->heard.length}, line;
    int count = 0;
    while (ty_span_split(&rest, '\n', &line)) {
        if (line.length >= length && memcmp(line.data, start, length) == 0) {
            *last = line;
            count++;
        }
    }
    return count;
}

int ty_count_heard(const ty_caller *caller, const char *type) {
    return find_messages(caller, type, &(ty_span){0});
}

const ty_json *ty_last(ty_test_server *test, const ty_caller *caller, const char *type,
                       const char *path) {
    ty_span line, rest = ty_span_of(path), part;
    if (find_messages(caller, type, &line) == 0)
        return NULL;
    ty_json **kept = &test->kept[test->next_kept++ % TEST_HUB_KEPT];
    ty_json_free(*kept);
    const ty_json *value = *kept = ty_json_parse(line.data, line.length, NULL);
    assert_non_null(value);
    while (value && ty_span_split(&rest, '.', &part)) {
        char key[TY_NAME_SIZE];
        int64_t index;
        ty_span_copy(part, key, sizeof key);
        if (!ty_span_to_int(part, &index))
            value = ty_json_get(value, key);
        else
            for (value = ty_json_first(value); value && index > 0; index--)
                value = value->next;
    }
    return value;
}

const char *ty_last_text(ty_test_server *test, const ty_caller *caller, const char *type,
                         const char *path) {
    const ty_json *value = ty_last(test, caller, type, path);
    return value && value->text ? value->text : "";
}

int ty_last_number(ty_test_server *test, const ty_caller *caller, const char *type,
                   const char *path) {
    const ty_json *value = ty_last(test, caller, type, path);
    return value && (value->is_integer || value->type == TY_JSON_BOOL) ? (int)value->integer : -1;
}
