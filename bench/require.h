/* A benchmark gives up at the first failure. */
#ifndef BENCH_REQUIRE_H
#define BENCH_REQUIRE_H

#include <stdio.h>
#include <stdlib.h>

#include "tileyard/error.h"

static ty_error error = {.message = "out of memory"};

static void require(bool ok) {
    if (!ok) {
        fprintf(stderr, "%s%s%s\n", error.file, error.file[0] ? ": " : "", error.message);
        exit(EXIT_FAILURE);
    }
}

#endif
