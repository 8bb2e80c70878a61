"""How long `exercise check` takes on a right program, and how short it makes a failing case.

python3 bench/exercises.py [--shrinking] [PROGRAM]

The baseline is the same number of launches of a program that does nothing, in the same language.
"""

import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

EXERCISES = Path(__file__).resolve().parents[1] / "tests/exercises"
sys.path.insert(0, str(EXERCISES))
from trial import slips_of  # noqa: E402

GAMES = ["maze", "botmod", "ctf", "pipes"]
BASELINE_LAUNCHES = 10


def cpu_seconds() -> float:
    return os.times().children_user + os.times().children_system


def check(program: str, game: str, source: Path, *flags: str) -> dict[str, Any]:
    command = [program, "exercise", "check", game, str(source), "--seed=1", "--json", *flags]
    return dict(json.loads(subprocess.run(command, capture_output=True).stdout.splitlines()[-1]))


def cpu_of_empty_launch(language: str, folder: Path) -> float:
    (folder / "E.java").write_text("class E { public static void main(String[] a) {} }")
    subprocess.run(["javac", "E.java"], cwd=folder, check=True)
    command = [sys.executable, "-c", ""] if language == "Python" else ["java", "E"]
    before = cpu_seconds()
    for _ in range(BASELINE_LAUNCHES):
        subprocess.run(command, cwd=folder, check=True)
    return (cpu_seconds() - before) / BASELINE_LAUNCHES


def time_checks(program: str, folder: Path) -> None:
    print("language  game    cases  seconds  CPU seconds  times the baseline")
    for language in ("Python", "Java"):
        empty = cpu_of_empty_launch(language, folder)
        for game in GAMES:
            name = f"{game}.py" if language == "Python" else f"{game.title()}.java"
            source = Path(shutil.copy(EXERCISES / "solutions" / name, folder))
            started, before = time.monotonic(), cpu_seconds()
            result = check(program, game, source, "--jobs=2")
            wall, cpu = time.monotonic() - started, cpu_seconds() - before
            assert result["score"] == 100, result
            cases = sum(stage["cases"] for stage in result["stages"])
            ratio = cpu / (cases * empty)
            print(
                f"{language:9} {game:7} {cases:5} {wall:8.1f} {cpu:12.1f} {ratio:19.1f}", flush=True
            )


def measure_shrinking(program: str, folder: Path) -> None:
    print("game    slips  median lines  most lines")
    for game in GAMES:
        lengths = []
        for stage, _, source in slips_of(game):
            (folder / "slip.py").write_text(source)
            failure = check(program, game, folder / "slip.py", "--stage", stage)["stages"][0][
                "failure"
            ]
            lengths.append(len(failure["input"].split("\nplay\n")[1].splitlines()))
        median = statistics.median(lengths)
        print(f"{game:7} {len(lengths):5} {median:13g} {max(lengths):11}", flush=True)


if __name__ == "__main__":
    named = [word for word in sys.argv[1:] if word != "--shrinking"]
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["XDG_CACHE_HOME"] = scratch  # so that Java's time includes compiling
        measure = measure_shrinking if "--shrinking" in sys.argv else time_checks
        measure(named[0] if named else "build/tileyard", Path(scratch))
