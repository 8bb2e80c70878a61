/* Defining tests for cmocka. A test adds itself to its program, so none can be forgotten. */
#ifndef TY_SUPPORT_TESTING_H
#define TY_SUPPORT_TESTING_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

/* TEST(a_rule_holds) { ... } defines a test. */
#define TEST(name) TEST_WITH(name, void *unused, NULL, NULL)

/* The same with cmocka's set-up and tear-down. The body has `parameter`, which is what the set-up
 * left as the state. NOLINTBEGIN(bugprone-macro-parentheses): it is being declared. */
#define TEST_WITH(name, parameter, set_up, tear_down)                                              \
    TEST_FUNCTION(name, parameter)                                                                 \
    ADD_TEST(name, #name, run_##name, set_up, tear_down)                                           \
    TEST_BODY(name, parameter)

/* The parts of that, for a test that is to run in several ways. */
#define TEST_BODY(name, parameter) static void name(parameter __attribute__((unused)))
#define TEST_FUNCTION(name, parameter)                                                             \
    TEST_BODY(name, parameter);                                                                    \
    static void run_##name(void **state) { name(*state); }
#define ADD_TEST(id, ...)                                                                          \
    __attribute__((constructor)) static void add_##id(void) {                                      \
        ty_add_test((struct CMUnitTest){__VA_ARGS__}, __LINE__);                                   \
    }
/* NOLINTEND(bugprone-macro-parentheses) */

void ty_add_test(struct CMUnitTest test, int line);
/* Runs the tests in the order of their lines. It is all that the usual `main` does. */
int ty_run_tests(CMFixtureFunction set_up, CMFixtureFunction tear_down);

#endif
