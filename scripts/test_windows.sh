#!/bin/sh
# test_windows.sh JOBS: runs the C suites and the commands of build/windows under Wine.
set -eu
cd "$(dirname "$0")/.."
. scripts/wine.sh
start_wine
trap 'wineserver --kill' EXIT

ctest --test-dir build/windows --parallel "$1" --output-on-failure
TILEYARD=tests/ports/tileyard-in-wine build/venv/bin/python -m pytest -q -n "$1" \
    tests/ports/test_windows.py
