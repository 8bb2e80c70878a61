#!/bin/sh
# coverage.sh JOBS: the branch coverage of the rules under their unit tests. Fails under 95%.
set -eu
cd "$(dirname "$0")/.."
tests="test_maze_rules test_botmod_rules test_ctf_rules test_pipes_rules test_conformance"
cmake --preset sanitize -B build/coverage --log-level=NOTICE -DTILEYARD_SANITIZE=OFF \
    "-DCMAKE_C_FLAGS_DEBUG=-O0 --coverage" -DCMAKE_EXE_LINKER_FLAGS=-fsanitize=address >/dev/null
# shellcheck disable=SC2086 # one word a test
cmake --build build/coverage --parallel "$1" --target $tests >/dev/null
find build/coverage -name '*.gcda' -delete
for test in $tests; do "build/coverage/$test" >/dev/null 2>&1; done
gcovr --root . --branches --fail-under-branch 95 build/coverage/CMakeFiles/ty_core.dir/src/games \
    --filter 'src/games/.*/(rules|step|legal|water|level|actions)\.[ch]'
