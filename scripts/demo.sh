#!/bin/sh
# Ranks the example class at Capture the Flag and writes the report.
# Usage: scripts/demo.sh [PROGRAM [FOLDER [TOURNAMENT FLAG...]]]
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
tileyard=${1:-$root/build/tileyard}
out=${2:-$root/build/demo}
shift $(($# < 2 ? $# : 2))

mkdir -p "$out"
rm -rf "$out/class" "$out/results.sqlite" "$out/results.sqlite-wal" "$out/results.sqlite-shm"
cp -R "$root/examples/class" "$out/class"
# A real class also hands in untouched starters, and something that doesn't compile.
"$tileyard" bot new python ctf "$out/class/python starter" >/dev/null
"$tileyard" bot new c ctf "$out/class/c starter" >/dev/null
echo 'int main(void) { return the_flag; }' >"$out/class/unfinished.c"

# These bots are our own, so they may run where there is no sandbox.
sandbox=
if "$tileyard" bot check ctf random --sandbox 2>&1 | grep -q 'sandbox is unavailable'; then
  echo "bubblewrap is unavailable here, so the demo runs with --no-sandbox." >&2
  sandbox=--no-sandbox
fi

"$tileyard" tournament ctf "$out/class" --db "$out/results.sqlite" --games "${GAMES:-8}" \
  --report "$out/report" --csv "$out/marks.csv" $sandbox "$@"
echo
echo "Open the report:       $out/report/index.html"
echo "The organiser's page:  $out/report/private/index.html"
