/* A home folder of a test's own, as cmocka set-up and tear-down functions. */
#ifndef TY_SUPPORT_SCRATCH_HOME_H
#define TY_SUPPORT_SCRATCH_HOME_H

/* Makes an empty folder the HOME and the current folder, with no XDG settings. */
int ty_enter_scratch_home(void **state);
/* Removes it, with all that it holds. */
int ty_leave_scratch_home(void **state);

#define HOME_TEST(name) TEST_WITH(name, void *unused, ty_enter_scratch_home, ty_leave_scratch_home)

#endif
