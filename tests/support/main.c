/* The linker takes this only for a test program that has no `main` of its own. */
#include "support/testing.h"

int main(void) { return ty_run_tests(NULL, NULL); }
