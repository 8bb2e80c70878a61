/* Starters, and bots that play as bot processes. */
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

#include "runner/bot_process.h"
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

static ty_bot_process_news await_news(ty_bot_process *process, ty_span *text) {
    ty_bot_process_news news;
    while ((news = ty_bot_process_poll(process, 1000, text)) == TY_BOT_PROCESS_QUIET)
        continue;
    return news;
}

static void a_bot_process_takes_more_than_a_pipe_holds_and_says_how_it_ended(void **unused) {
    (void)unused;
    static char long_line[300000];
    memset(long_line, 'x', sizeof long_line);
    ty_bot_process *process = ty_bot_process_start("head -n 1; echo oops >&2; exit 3", NULL);
    assert_non_null(process);
    ty_bot_process_send(process, (ty_span){long_line, sizeof long_line});
    ty_span text;
    assert_int_equal(await_news(process, &text), TY_BOT_PROCESS_LINE);
    assert_int_equal(text.length, sizeof long_line);
    assert_int_equal(await_news(process, &text), TY_BOT_PROCESS_ENDED);
    assert_true(ty_span_equals(text, "it crashed (exit code 3). The end of its stderr:\noops"));
    ty_bot_process_send(process, ty_span_of("nobody reads this"));
    ty_bot_process_stop(process);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_game_without_a_template_gets_the_generic_starter),
        cmocka_unit_test(a_bot_process_takes_more_than_a_pipe_holds_and_says_how_it_ended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
