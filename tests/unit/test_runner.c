/* Starters, and bots that play as bot processes. */
#include <sched.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runner/bot_process.h"
#include "runner/referee.h"
#include "runner/starter.h"
#include "support/testing.h"
#include "tileyard/registry.h"

TEST(a_game_without_a_template_gets_the_generic_starter) {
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

TEST(a_bot_process_takes_more_than_a_pipe_holds_and_says_how_it_ended) {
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

enum { MACHINE_BLAMED = 10, BOT_BLAMED, NOT_SET_UP };

/* Referees a bot that needs ten processes, as a user who may have only so many. Root ignores that
 * limit, and in a user namespace it counts no processes but these. */
static int referee_with_room_for(rlim_t processes) {
    enum { NOBODY = 65534 };
    if ((geteuid() == 0 && (setgid(NOBODY) != 0 || setuid(NOBODY) != 0)) || chdir("/") != 0 ||
        unshare(CLONE_NEWUSER) != 0 ||
        setrlimit(RLIMIT_NPROC, &(struct rlimit){processes, processes}) != 0)
        return NOT_SET_UP;
    const ty_level *level = ty_shipped_load(ty_find_game("maze", NULL), NULL, NULL, NULL);
    ty_contender bot = {"hungry"};
    ty_text_add(&bot.program.command, "for n in 0 1 2 3 4 5 6 7 8 9; do sleep 30 & done; exit 1");
    ty_contest contest = ty_contest_of(level, 1, ty_usual_limits(), &bot, NULL);
    ty_error error = {0};
    if (ty_referee(&contest, &error))
        return BOT_BLAMED;
    return error.kind == TY_FAILED && strstr(error.message, "this machine") ? MACHINE_BLAMED : 0;
}

TEST(a_machine_that_is_short_of_processes_is_blamed_and_not_the_bot) {
    static const rlim_t limits[] = {1, 2, 6, 200};
    for (int i = 0; i < TY_COUNT(limits); i++) {
        int status = 0;
        const pid_t child = fork();
        if (child == 0)
            _exit(referee_with_room_for(limits[i]));
        waitpid(child, &status, 0);
        assert_int_equal(WEXITSTATUS(status), limits[i] < 200 ? MACHINE_BLAMED : BOT_BLAMED);
    }
}
