#!/bin/sh
# Usage: scripts/fuzz.sh [SECONDS] [NAME...]
# Builds the targets in tests/fuzz with clang, and runs each (or those named) for that long.
# A failing input is left in build/fuzz/findings; once fixed, move it to tests/fuzz/corpus/NAME.
set -eu
cd "$(dirname "$0")/.."

seconds=60
case "${1:-}" in
'' | *[!0-9]*) ;;
*)
    seconds=$1
    shift
    ;;
esac
if [ $# -eq 0 ]; then
    for source in tests/fuzz/fuzz_*.c; do
        name=${source##*/fuzz_}
        set -- "$@" "${name%.c}"
    done
fi
for name in "$@"; do
    if [ ! -f "tests/fuzz/fuzz_$name.c" ]; then
        echo "there is no tests/fuzz/fuzz_$name.c" >&2
        exit 2
    fi
done

sh scripts/setup.sh build check fuzz
build=build/fuzz
cmake -S . -B $build -DCMAKE_C_COMPILER=clang -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_C_FLAGS='-O1 -g -fsanitize=fuzzer-no-link' \
    -DTILEYARD_SANITIZE=ON -DTILEYARD_TESTS=ON -DTILEYARD_FUZZ=ON >/dev/null
mkdir -p $build/findings

status=0
for name in "$@"; do
    cmake --build $build --target "fuzz_$name" >$build/build.log || { cat $build/build.log && exit 1; }
    mkdir -p "$build/corpus/$name" "tests/fuzz/corpus/$name"
    log=$build/$name.log
    if "$build/fuzz_$name" -max_total_time="$seconds" -max_len=8192 -timeout=30 -rss_limit_mb=1024 \
        -print_final_stats=1 -artifact_prefix="$build/findings/$name-" \
        "$build/corpus/$name" "tests/fuzz/corpus/$name" >"$log" 2>&1; then
        echo "$name: $(sed -n 's/^stat::number_of_executed_units: *//p' "$log") inputs, no finding"
    else
        tail -n 50 "$log"
        echo "$name: FAILED; see $log"
        status=1
    fi
done
exit $status
