#!/bin/sh
# Usage: scripts/test_python.sh PYTHON [PYTEST-ARGUMENTS...]
# Builds the package's sdist, installs the wheel made from it into PYTHON's virtual environment,
# and runs mypy and the package's tests there. Some tests run the program: $TILEYARD, else the one
# in build/sanitize.
set -eu
[ $# -ge 1 ] || { echo "usage: $0 PYTHON [PYTEST-ARGUMENTS...]" >&2; exit 2; }
python=$("$1" -c 'import sys; print(sys.executable)')
shift
cd "$(dirname "$0")/.."

# Going by way of the sdist shows that it holds everything that the build needs. The command is left
# to tests/ports, since building it again would take longer than all the rest.
dist=build/dist
rm -rf "$dist"
mkdir -p "$dist"
if ! "$python" -m build --no-isolation --outdir "$dist" \
    --config-setting=cmake.define.TILEYARD_PROGRAM=OFF \
    --config-setting=cmake.define.TILEYARD_WERROR=ON >"$dist/log" 2>&1; then
    cat "$dist/log" >&2
    exit 1
fi
"$python" -m pip install --quiet --no-deps --force-reinstall "$dist"/tileyard-*.whl

MYPYPATH=python "$python" -m mypy python/tileyard examples/python bench/environments.py \
    bench/training.py bench/training_curves.py
"$python" -m pytest -q python/tests "$@"
