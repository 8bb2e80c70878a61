#!/bin/sh
# standalone.sh TARGET [CMAKE-TARGET...]: builds build/TARGET/tileyard, which needs nothing but its
# system, with the licences that must go with it. TARGET is as for libraries.sh.
set -eu
cd "$(dirname "$0")/.."
target=${1:?usage: $0 native|TOOLCHAIN [CMAKE-TARGET...]}
shift
jobs=${JOBS:-$(getconf _NPROCESSORS_ONLN 2>/dev/null || echo 2)}
folder=build/$target
[ -f build/tileyard.html ] || { echo "It carries the page and its fonts, so run \`make web\` first." >&2; exit 1; }

libraries=$(sh scripts/libraries.sh "$target")
toolchain=
[ "$target" = native ] || toolchain=$PWD/cmake/toolchains/$target.cmake
cmake -B "$folder" --log-level=WARNING ${toolchain:+--toolchain "$toolchain"} \
    -DCMAKE_C_FLAGS_RELEASE="${TILEYARD_OPTIMISE:--O2}" -DCMAKE_EXE_LINKER_FLAGS=-s -DTILEYARD_TESTS=ON \
    ${CIBUILDWHEEL:+-DTILEYARD_WERROR=OFF} \
    "-DTILEYARD_FONT_REGULAR=$PWD/build/generated/fonts/regular" \
    "-DTILEYARD_FONT_BOLD=$PWD/build/generated/fonts/bold" \
    "-DTILEYARD_LIBRARIES=$libraries" "-DTILEYARD_PAGE_FROM=$PWD/build/tileyard.html" >/dev/null
MAKEFLAGS=-s cmake --build "$folder" --parallel "$jobs" --target tileyard "$@" >&2

mkdir -p "$folder/licences"
cp LICENSE "$folder/licences/Tileyard.txt"
cp licences/* "$libraries"/licences/* "$folder/licences"
if [ "$target" = windows ]; then # its start-up code and threads are linked in
    cp /usr/share/doc/mingw-w64-common/copyright "$folder/licences/mingw-w64.txt"
fi
