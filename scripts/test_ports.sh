#!/bin/sh
# Builds the program for Arm and macOS, and tries those and the wheels in build/wheels.
set -eu
cd "$(dirname "$0")/.."
. scripts/wine.sh
export PATH="$cache/ziglang:$PATH:/usr/sbin"

sh scripts/standalone.sh linux-arm64 digest
# These are only linked, never run.
TILEYARD_OPTIMISE=-O0 sh scripts/standalone.sh macos-arm64
TILEYARD_OPTIMISE=-O0 sh scripts/standalone.sh macos-x86_64

export BARE_DEBIAN="$cache/bare-debian"
if [ ! -x "$BARE_DEBIAN/usr/bin/python3" ]; then
    # shellcheck disable=SC2016 # apt fills it in
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
    debootstrap --variant=minbase --include=python3 bookworm "$BARE_DEBIAN" "$mirror" >/dev/null
fi
start_wine
trap 'wineserver --kill' EXIT
build/venv/bin/python -m pytest -q tests/ports/test_others.py
TILEYARD=tests/ports/tileyard-in-wine build/venv/bin/python -m pytest -q tests/ports/test_windows_tools.py
# What the libraries inside the Linux wheel's program do differently from Debian's would show here.
TILEYARD=build/native/tileyard build/venv/bin/python -m pytest -q tests/e2e/test_join.py \
    tests/e2e/test_render.py -k "not with_no_screen" # it has no window to miss
