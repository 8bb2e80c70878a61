#!/bin/sh
# Ranks one example class's bots at Capture the Flag, marks another's own versions of BotMod, and
# writes both reports.
# Usage: scripts/demo.sh [PROGRAM [FOLDER [TOURNAMENT FLAG...]]]
set -eu
root=$(cd "$(dirname "$0")/.." && pwd)
tileyard=${1:-$root/build/tileyard}
out=${2:-$root/build/demo}
shift $(($# < 2 ? $# : 2))

mkdir -p "$out"
rm -rf "$out/class" "$out/results.sqlite"* "$out/exercise/class" "$out/exercise/results.sqlite"*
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

mkdir -p "$out/exercise"
cp -R "$root/examples/exercise-class" "$out/exercise/class"
"$tileyard" exercise new c botmod "$out/exercise/class/c starter" >/dev/null
cp "$out/class/unfinished.c" "$out/exercise/class/"
echo
"$tileyard" exercise mark botmod "$out/exercise/class" --db "$out/exercise/results.sqlite" \
  --report "$out/exercise/report" --csv "$out/exercise/marks.csv" $sandbox

echo
echo "Open the report:       $out/report/index.html"
echo "The organiser's page:  $out/report/private/index.html"
echo "The exercise's marks:  $out/exercise/report/private/index.html"
