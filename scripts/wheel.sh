#!/bin/sh
# wheel.sh native|windows: builds a wheel for this version of Python into build/wheels. It holds the
# Python package and the stand-alone program.
set -eu
cd "$(dirname "$0")/.."
python=build/venv/bin/python
made=build/$1-wheel
sh scripts/standalone.sh "$1"
rm -rf "$made"/*.whl
mkdir -p build/wheels

wheel() {
    TILEYARD_STANDALONE=build/$target CMAKE_BUILD_PARALLEL_LEVEL=${JOBS:-2} "$python" -m build --wheel \
        --no-isolation --outdir "$made" "-Cbuild-dir=$made/build" "$@" >"$made.log" 2>&1 ||
        { cat "$made.log" >&2; exit 1; }
}

target=$1
if [ "$target" = windows ]; then
    . scripts/wine.sh
    _PYTHON_HOST_PLATFORM=win-amd64 wheel "-Ccmake.toolchain-file=$PWD/cmake/toolchains/windows.cmake" \
        "-Ccmake.define.TILEYARD_WINDOWS_PYTHON=$WINDOWS_PYTHON"
    cp "$made"/*.whl build/wheels
else
    wheel
    PATH=$PWD/build/venv/bin:$PATH auditwheel repair -w build/wheels "$made"/*.whl 2>>"$made.log" ||
        { cat "$made.log" >&2; exit 1; }
fi
ls -l build/wheels
