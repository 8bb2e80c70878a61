#include "support/testing.h"

#include <stdlib.h>

enum { MOST_TESTS = 256 };

static struct CMUnitTest tests[MOST_TESTS];
static int lines[MOST_TESTS], count;

void ty_add_test(struct CMUnitTest test, int line) {
    if (count == MOST_TESTS)
        abort();
    int place = count++;
    for (; place > 0 && lines[place - 1] > line; place--) {
        tests[place] = tests[place - 1];
        lines[place] = lines[place - 1];
    }
    tests[place] = test;
    lines[place] = line;
}

int ty_run_tests(CMFixtureFunction set_up, CMFixtureFunction tear_down) {
    return count == 0 || _cmocka_run_group_tests("tests", tests, (size_t)count, set_up, tear_down);
}
