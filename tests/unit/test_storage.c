/* The app's requests for files, as the native host carries them out. */
#include "platform/native/storage.h"
#include "support/scratch_home.h"
#include "support/testing.h"
#include "system/files.h"

/* Checks the answer's status, and that its data ends with `ending`. */
static void ask(ty_request_kind kind, const char *name, const char *data, ty_answer_status status,
                const char *ending) {
    ty_text reply = {0};
    const ty_request request = {.kind = kind, .name = name, .data = ty_span_of(data)};
    assert_int_equal(ty_storage_perform(&request, &reply), status);
    assert_true(reply.length >= strlen(ending));
    assert_string_equal(ty_text_string(&reply) + reply.length - strlen(ending), ending);
    ty_text_free(&reply);
}

HOME_TEST(files_are_kept_in_the_xdg_folders) {
    ask(TY_REQUEST_READ, "state:saves/b", "", TY_ANSWER_MISSING, "");
    ask(TY_REQUEST_LIST, "state:saves", "", TY_ANSWER_MISSING, "");
    ty_text reply = {0};
    const ty_request to_existing = {TY_REQUEST_APPEND, .name = "state:saves/b",
                                    .data = ty_span_of("x"), .value = 1};
    assert_int_equal(ty_storage_perform(&to_existing, &reply), TY_ANSWER_MISSING);
    ask(TY_REQUEST_WRITE, "state:saves/b", "one\n", TY_ANSWER_OK, "");
    ask(TY_REQUEST_APPEND, "state:saves/b", "two\n", TY_ANSWER_OK, "");
    ask(TY_REQUEST_WRITE, "state:saves/a", "", TY_ANSWER_OK, "");
    ask(TY_REQUEST_READ, "file:.local/state/tileyard/saves/b", "", TY_ANSWER_OK, "one\ntwo\n");
    ask(TY_REQUEST_READ, "file:~/.local/state/tileyard/saves/b", "", TY_ANSWER_OK, "one\ntwo\n");
    ask(TY_REQUEST_LIST, "state:saves", "", TY_ANSWER_OK, "a\nb\n");
    ask(TY_REQUEST_REMOVE, "state:saves/b", "", TY_ANSWER_OK, "");
    ask(TY_REQUEST_READ, "state:saves/b", "", TY_ANSWER_MISSING, "");
}

HOME_TEST(setting_aside_and_downloading_never_overwrite) {
    ask(TY_REQUEST_WRITE, "file:save", "first", TY_ANSWER_OK, "");
    ask(TY_REQUEST_SET_ASIDE, "file:save", "", TY_ANSWER_OK, "save.damaged");
    ask(TY_REQUEST_WRITE, "file:save", "second", TY_ANSWER_OK, "");
    ask(TY_REQUEST_SET_ASIDE, "file:save", "", TY_ANSWER_OK, "save-2.damaged");
    ask(TY_REQUEST_READ, "file:save.damaged", "", TY_ANSWER_OK, "first");

    assert_true(ty_folder_make("Downloads", NULL));
    ask(TY_REQUEST_DOWNLOAD, "../a.replay", "1", TY_ANSWER_OK, "/Downloads/a.replay");
    ask(TY_REQUEST_DOWNLOAD, "a.replay", "2", TY_ANSWER_OK, "/Downloads/a-2.replay");
    ask(TY_REQUEST_READ, "file:Downloads/a.replay", "", TY_ANSWER_OK, "1");
}

HOME_TEST(a_failure_is_answered_with_its_reason) {
    ask(TY_REQUEST_WRITE, "file:.config", "a file in the folder's place", TY_ANSWER_OK, "");
    ask(TY_REQUEST_WRITE, "config:settings", "", TY_ANSWER_FAILED, "File exists");
    ask(TY_REQUEST_READ, "elsewhere:x", "", TY_ANSWER_FAILED, "names no place to keep files");
}

HOME_TEST(a_change_is_reported_once_when_it_has_settled) {
    ty_watch watch = {0};
    ty_text bytes = {0};
    assert_true(ty_file_write("a.level", "old", 3, NULL));
    ty_watch_start(&watch, "file:a.level", 1);
    assert_false(ty_watch_changed(&watch, &bytes));
    assert_true(ty_file_write("a.level", "ne", 2, NULL));
    assert_false(ty_watch_changed(&watch, &bytes));
    assert_true(ty_file_append("a.level", "w", 1, NULL));
    assert_false(ty_watch_changed(&watch, &bytes));
    assert_true(ty_watch_changed(&watch, &bytes));
    assert_string_equal(ty_text_string(&bytes), "new");
    assert_false(ty_watch_changed(&watch, &bytes));
    ty_watch_stop(&watch);
    ty_text_free(&bytes);
}

HOME_TEST(one_window_merges_at_a_time_but_none_waits_for_ever) {
    ty_lock first = {0}, second = {0};
    ty_storage_lock(&first);
    ty_storage_lock(&second);
    assert_int_equal(ty_lock_take(&second, ".local/share/tileyard", false), TY_LOCK_IS_BUSY);
    ty_lock_release(&first);
    assert_int_equal(ty_lock_take(&second, ".local/share/tileyard", false), TY_LOCKED);
    ty_lock_release(&second);
}
