/* Starters, and bots that play as guests. */
#include <poll.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "runner/guest.h"
#include "runner/starter.h"

static void a_game_without_a_template_gets_the_generic_starter(void **unused) {
    (void)unused;
    static const char *const languages[] = {"python", "js", "C", "java"};
    for (int i = 0; i < TY_COUNT(languages); i++) {
        ty_text source = {0};
        const char *file;
        assert_true(
            ty_starter_write(languages[i], &(ty_game){.name = "fifth"}, &source, &file, NULL));
        assert_non_null(strstr(source.data, "Any one pick"));
        assert_null(strstr(source.data, "@include"));
        ty_text_free(&source);
    }
}

static ty_guest_news await_news(ty_guest *guest, ty_span *text) {
    ty_guest_news news;
    while ((news = ty_guest_poll(guest, text)) == TY_GUEST_QUIET)
        assert_int_equal(poll(&(struct pollfd){ty_guest_fd(guest), POLLIN, 0}, 1, 60000), 1);
    return news;
}

static void a_guest_takes_more_than_a_pipe_holds_and_says_how_it_ended(void **unused) {
    (void)unused;
    static char long_line[300000];
    memset(long_line, 'x', sizeof long_line);
    ty_guest *guest = ty_guest_start("head -n 1; echo oops >&2; exit 3", NULL);
    assert_non_null(guest);
    ty_guest_send(guest, (ty_span){long_line, sizeof long_line});
    ty_span text;
    assert_int_equal(await_news(guest, &text), TY_GUEST_LINE);
    assert_int_equal(text.length, sizeof long_line);
    assert_int_equal(await_news(guest, &text), TY_GUEST_ENDED);
    assert_true(ty_span_equals(text, "it crashed (exit code 3). The end of its stderr:\noops"));
    ty_guest_send(guest, ty_span_of("nobody reads this"));
    ty_guest_stop(guest);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_without_a_template_gets_the_generic_starter),
        cmocka_unit_test(a_guest_takes_more_than_a_pipe_holds_and_says_how_it_ended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
