/* What every system's process code must do. It is built with linux.c, and again with posix.c. */
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "runner/process.h"
#include "runner/referee.h"
#include "runner/run.h"
#include "support/testing.h"
#include "tileyard/registry.h"

enum { AMPLE_MS = 60000, AMPLE_BYTES = 1 << 22, SHORT_MS = 100 };

static ty_run run_with(const char *command, ty_run run) {
    ty_error error = {0};
    if (!ty_run_program(&(ty_launch){.command = command}, &run, &error))
        fail_msg("%s", error.message);
    return run;
}

static void expect(const char *command, int limit_ms, ty_run_outcome outcome, const char *words) {
    ty_run run = run_with(command, (ty_run){.limit_ms = limit_ms, .output_limit = AMPLE_BYTES});
    assert_int_equal(run.outcome, outcome);
    assert_string_equal(ty_text_string(&run.problem), words);
    ty_run_free(&run);
}

TEST(input_goes_in_whole_and_the_two_outputs_stay_apart) {
    static char input[1000000];
    for (size_t i = 0; i < sizeof input; i++)
        input[i] = (char)(i % 251);
    const ty_run asked = {{input, sizeof input}, AMPLE_MS, AMPLE_BYTES};
    ty_run run = run_with("cat; echo aside >&2", asked);
    assert_int_equal(run.outcome, TY_RUN_OK);
    assert_int_equal(run.output.length, sizeof input);
    assert_memory_equal(run.output.data, input, sizeof input);
    assert_string_equal(run.errors.data, "aside\n");
    ty_run_free(&run);

    run = run_with("echo unread", asked);
    assert_int_equal(run.outcome, TY_RUN_OK);
    assert_string_equal(run.output.data, "unread\n");
    ty_run_free(&run);
}

TEST(each_way_to_fail_is_named) {
    expect("exit 3", AMPLE_MS, TY_RUN_CRASHED, "it crashed (exit code 3)");
    expect("kill -9 $$", AMPLE_MS, TY_RUN_CRASHED, "it crashed (Killed, signal 9)");
    expect("no-such-tool", AMPLE_MS, TY_RUN_CRASHED, "a command that it needs was not found");
    expect("sleep 90", SHORT_MS, TY_RUN_TOO_SLOW, "it took more than 0.1 seconds");
    expect("while :; do :; done", SHORT_MS, TY_RUN_TOO_SLOW, "it took more than 0.1 seconds");
    expect("yes", AMPLE_MS, TY_RUN_OVER_LIMIT, "it printed more than 4096 KB");
}

TEST(a_kill_is_the_machines_fault_if_it_was_killing_for_memory) {
    ty_loop loop = {0};
    ty_process process;
    ty_error error = {0};
    assert_true(ty_loop_open(&loop, &error));
    assert_true(ty_process_start(&process, &loop, &(ty_launch){"kill -9 $$"}, &error));
    while (!ty_process_has_ended(&process))
        ty_loop_run(&loop, SHORT_MS);
    process.memory_kills--; /* as if the machine's count had risen since */
    assert_false(ty_process_check_machine(&process, &error));
    assert_non_null(strstr(error.message, "this machine ran out of memory"));
    ty_process_stop(&process);
    ty_loop_close(&loop);
}

TEST(a_launch_that_fails_is_the_machines_fault) {
    ty_error error = {0};
    ty_run run = {.limit_ms = AMPLE_MS, .output_limit = AMPLE_BYTES};
    assert_false(ty_run_program(&(ty_launch){"true", "/no/such/folder"}, &run, &error));
    assert_int_equal(error.kind, TY_FAILED);
    assert_non_null(strstr(error.message, "can't enter the program's folder"));
    ty_run_free(&run);
}

static void expect_memory_cap(const char *command) {
    ty_run run = {.limit_ms = AMPLE_MS, .output_limit = AMPLE_BYTES};
    assert_true(ty_run_program(&(ty_launch){command, .memory_mb = 32}, &run, NULL));
    assert_non_null(strstr(ty_text_string(&run.problem), "32 MB of memory"));
    ty_run_free(&run);
}

#define GREEDY "python3 -c 'import time; a = b\"x\" * 2**26; time.sleep(90)'"

TEST(memory_is_capped_in_any_process) {
    expect_memory_cap("exec " GREEDY);
    expect_memory_cap("setsid " GREEDY " & wait");
}

TEST(children_count_towards_the_time) {
    const char *const ways[] = {"", "setsid "};
    for (int i = 0; i < TY_COUNT(ways); i++) {
        char command[256];
        snprintf(command, sizeof command,
                 "%spython3 -c 'import time\nwhile time.process_time() < 0.2: pass' & wait",
                 ways[i]);
        ty_run run = run_with(command, (ty_run){.limit_ms = AMPLE_MS, .output_limit = AMPLE_BYTES});
        assert_int_equal(run.outcome, TY_RUN_OK);
        assert_true(run.spent_ms >= 150);
        ty_run_free(&run);
    }
}

/* The child holds a named pipe open, whose reader sees its end only when the child is gone. */
static void expect_no_survivor(const char *then, int limit_ms) {
    char folder[] = "/tmp/tileyard-test-XXXXXX", command[256];
    assert_non_null(mkdtemp(folder));
    snprintf(command, sizeof command, "cd %s && mkfifo pipe && exec cat pipe", folder);
    FILE *reader = popen(command, "r"); /* NOLINT(cert-env33-c) */
    snprintf(command, sizeof command,
             "cd %s; until [ -p pipe ]; do sleep 0.01; done; exec 4>pipe; "
             "(sleep 30; echo survived >&4) & %s",
             folder, then);
    ty_run run = run_with(command, (ty_run){.limit_ms = limit_ms, .output_limit = AMPLE_BYTES});
    assert_int_equal(fgetc(reader), EOF);
    assert_int_equal(pclose(reader), 0);
    ty_run_free(&run);
    ty_tree_remove(folder);
}

TEST(no_child_outlives_the_program_or_its_supervisor) {
    expect_no_survivor("exit", AMPLE_MS);
    expect_no_survivor("yes", AMPLE_MS);
    expect_no_survivor("setsid sh -c 'touch left; sleep 30; echo survived >&4' & "
                       "until [ -e left ]; do sleep 0.01; done; yes",
                       AMPLE_MS);
    expect_no_survivor("kill -9 $PPID; sleep 30", AMPLE_MS);
    expect_no_survivor("kill -STOP $PPID; yes", AMPLE_MS);
}

TEST(a_whole_game_is_refereed) {
    static const char waiter[] =
        "read start; echo '{\"type\":\"ready\"}'; step=0; "
        "while read line; do echo \"{\\\"step\\\":$step,\\\"actions\\\":{}}\"; step=$((step+1)); "
        "done";
    const ty_game *game = ty_find_game("ctf", NULL);
    ty_level *level = ty_shipped_load(game, NULL, (const char *[]){"max_ticks=20", NULL}, NULL);
    ty_contender bot;
    assert_true(ty_contender_open(&bot, game, waiter, NULL, NULL));
    ty_limits limits = ty_usual_limits();
    limits.step_ms = AMPLE_MS;
    ty_contest contest = ty_contest_of(level, 1, limits, &bot, &bot);
    ty_match *match = ty_referee(&contest, NULL);
    assert_int_equal(ty_match_length(match), 20);
    assert_int_equal(contest.participants[1].conduct.answers, 20);
    assert_int_equal(contest.participants[1].conduct.faults, 0);
    ty_match_free(match);
    ty_contest_free(&contest);
    ty_program_free(&bot.program);
    ty_level_free(level);
}
