#!/bin/sh
# lint.sh JOBS [quick|fix]: every linter; the quick ones; or just format the code.
set -eu
cd "$(dirname "$0")/.."
jobs=$1
mode=${2:-all}
python=build/venv/bin/python

c_files() { find include src tests bench recipes examples python -name '*.[ch]' -not -path '*/build/*'; }

if [ "$mode" = fix ]; then
    c_files | xargs clang-format -i
    $python -m ruff format .
    exit
fi

echo "clang-format, ruff and the layers"
c_files | xargs -n 100 -P "$jobs" clang-format --dry-run --Werror
$python -m ruff format --check -q .
$python -m ruff check -q .
$python scripts/check_layers.py
$python scripts/check_cycles.py
[ "$mode" = all ] || exit 0

echo "mypy, ESLint, tsc and the workflows' schema"
$python -m mypy --strict --no-error-summary --cache-dir build/mypy scripts \
  src/course/exercise/gradescope
(cd web && npm run --silent lint)
$python -m check_jsonschema -q --builtin-schema vendor.github-workflows .github/workflows/*.yml

echo "clang-tidy"
$python scripts/tidy.py "$jobs"
