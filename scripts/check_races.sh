#!/bin/sh
# Runs the threads that step a batch for the Python package under ThreadSanitizer.
set -eu
cd "$(dirname "$0")/.."
tree=build/races
flags="-fsanitize=thread -O1 -g1"
cmake -S . -B $tree -DTILEYARD_PROGRAM=OFF -DTILEYARD_WERROR=OFF -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_C_FLAGS="$flags" >/dev/null
cmake --build $tree --target ty_core >/dev/null
# shellcheck disable=SC2086
"${CC:-cc}" -std=c17 $flags -Iinclude python/tests/races.c python/native/workers.c \
    $tree/libtileyard.a -pthread -lm -o $tree/races
# Older sanitizers can't start where addresses are randomised widely.
if setarch -R true 2>/dev/null; then setarch -R $tree/races; else $tree/races; fi
echo "ThreadSanitizer found no races."
