"""`exercise mark` and `exercise export`, as a teacher meets them."""

import csv
import fcntl
import json
import os
import re
import shutil
import signal
import sqlite3
import subprocess
import zipfile
from pathlib import Path

import pytest
from conftest import ROOT
from outside_bots import last_json
from solutions import ONLY_MOVES, crashing_botmod, load, slip, source_of
from waiting import wait_until

pytestmark = pytest.mark.usefixtures("quick_python")

# A shell script is the cheapest program to start, and most of these tests don't mind its mark.
SILENT = "read line # {}\n"


def hand_in(tileyard, files, folder="class"):
    (tileyard.folder / folder).mkdir(exist_ok=True)
    for name, text in files.items():
        (tileyard.folder / folder / name).write_text(text)


def mark(tileyard, *flags, folder="class", code=0):
    game = "gems" if tileyard.path.endswith("gems") else "botmod"
    return tileyard("exercise", "mark", game, folder, "--db", "m.sqlite", *flags, code=code)


def scores(done):
    return {row["name"]: row["score"] for row in last_json(done)["students"]}


def seed_in_report(tileyard):
    return re.search(r"--seed (\d+)", (tileyard.folder / "site/private/index.html").read_text())[1]


def test_a_class_gets_marks_a_gradebook_and_pages(tileyard):
    overdrawn = (ROOT / "examples/exercise-class/overdrawn.py").read_text()
    hand_in(tileyard, {"<b>.py": overdrawn, "=half.py": ONLY_MOVES, "broken.c": "int main( {"})
    done = mark(tileyard, "--json", "--csv", "marks.csv", "--report", "site")
    assert scores(done)["=half"] == 25 and 25 < scores(done)["<b>"] < 50
    assert [row["name"] for row in last_json(done)["broken"]] == ["broken"]

    with open(tileyard.folder / "marks.csv", encoding="utf-8-sig") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert (rows["'=half"]["score"], rows["'=half"]["move"]) == ("25.00", "100.0")
    assert rows["broken"]["score"] == "0.00" and rows["broken"]["problem"]

    site = tileyard.folder / "site"
    assert "=half" not in (site / "index.html").read_text()
    teacher = (site / "private/index.html").read_text()
    assert "<b>" not in teacher and "A move still happens if it costs more" in teacher
    own = (site / "private/students/<b>/index.html").read_text()
    assert "that move costs" in own and "=half" not in own and seed_in_report(tileyard) not in own

    again = mark(tileyard, "--json", "--weights", "move=7")
    assert last_json(again)["checked"] == 0 and scores(again)["=half"] == 70
    assert "with --weights move=7, but the last ones were with no --set" in again.stderr
    assert "the last ones" not in done.stderr + mark(tileyard, "--weights", "move=7").stderr
    (tileyard.folder / "roster.csv").write_text("name,mark\n=half,\nabsent,\n")
    mark(tileyard, "--roster", "roster.csv", "--out-of", 20, "--csv", "filled.csv")
    assert re.search(r"half\"?,5\b", (tileyard.folder / "filled.csv").read_text())


def test_one_changed_submission_brings_new_cases_for_everyone_and_classes_do_not_mix(gems):
    hand_in(gems, {"a.sh": SILENT.format("a"), "b.sh": SILENT.format("b")})
    mark(gems, "--report", "site", "--seed", 5, "--no-sandbox")
    assert seed_in_report(gems) == "5"
    hand_in(gems, {"a.sh": SILENT.format("changed")})
    done = mark(gems, "--report", "site", "--seed", 5, "--no-sandbox", "--json")
    assert last_json(done)["checked"] == 2 and seed_in_report(gems) != "5"

    hand_in(gems, {"c.sh": SILENT.format("c"), "d.sh": SILENT.format("d")}, folder="other")
    assert "another class" in mark(gems, "--no-sandbox", folder="other", code=2).stderr
    for command in (["maze", "class"], []):
        refused = gems("tournament", *command, "--db", "m.sqlite", code=2)
        assert "exercise" in refused.stderr


def test_an_interrupted_run_writes_no_marks_and_carries_on(gems):
    gate = gems.folder / "gate"
    waits = f"read line; touch {gate}.reached; until [ -e {gate} ]; do sleep 0.05; done\n"
    hand_in(gems, {"a.sh": SILENT.format("a"), "b.sh": waits})
    flags = ["--no-sandbox", "--jobs=1", "--case-ms=600000", "--csv", "marks.csv", "--json"]
    command = [gems.path, "exercise", "mark", "gems", "class", "--db", "m.sqlite", *flags]
    with subprocess.Popen(command, cwd=gems.folder, env=gems.env, stdout=-1) as running:
        wait_until(gate.with_suffix(".reached").exists, lambda: "b never ran")
        running.send_signal(signal.SIGINT)
        assert running.communicate()[0] == b"" and running.returncode == 130
    assert not (gems.folder / "marks.csv").exists()
    gate.touch()
    assert last_json(mark(gems, *flags))["checked"] == 1


def test_a_machine_without_the_language_stores_nothing_against_the_student(tileyard):
    hand_in(tileyard, {"a.py": ONLY_MOVES})
    (tileyard.folder / "bin").mkdir()
    (tileyard.folder / "bin/sh").symlink_to(shutil.which("sh"))
    command = ["exercise", "mark", "botmod", "class", "--db", "m.sqlite", "--no-sandbox"]
    assert "python3" in tileyard(*command, env={"PATH": f"{tileyard.folder}/bin"}, code=1).stderr
    with sqlite3.connect(tileyard.folder / "m.sqlite") as store:
        assert store.execute("SELECT count(*) FROM checks").fetchone() == (0,)


def test_exported_pairs_are_a_right_programs_input_and_output(tileyard):
    def exported():
        return {path.name: path.read_text() for path in (tileyard.folder / "out").iterdir()}

    assert "left out" in tileyard("exercise", "export", "maze", "out", "--seed", 1).stdout
    first = exported()
    inputs = [name for name in first if name.endswith(".in")]
    assert len(first) == 2 * len(inputs) > 80
    for name in inputs:
        answer = load(source_of("maze"))(first[name])
        assert list(answer) == first[name.replace(".in", ".out")].splitlines()

    tileyard("exercise", "export", "maze", "out", "--seed", 2, "--set", "guard_reach=3")
    assert all("guard_reach: 3" in text for name, text in exported().items() if ".in" in name)
    tileyard("exercise", "export", "maze", "out", "--seed", 1)
    assert exported() == first
    (tileyard.folder / "out" / inputs[0]).write_text("my notes")
    tileyard("exercise", "export", "maze", "out", code=2)
    assert exported() == first | {inputs[0]: "my notes"}


def test_an_interrupted_export_leaves_no_mixture_of_cases(tileyard):
    def exported(folder):
        return {path.name: path.read_text() for path in (tileyard.folder / folder).iterdir()}

    tileyard("exercise", "export", "botmod", "whole", "--seed", 1)
    with tileyard.start("exercise", "export", "botmod", "out", "--seed", 1) as export:
        while export.poll() is None and not list(tileyard.folder.glob("out/*.in")):
            pass
        export.send_signal(signal.SIGINT)
        export.communicate()
    assert exported("out") == exported("whole")


def test_of_two_exports_at_once_the_second_waits(tileyard):
    (tileyard.home / ".cache/tileyard/cases").mkdir(parents=True)
    folder = os.open(tileyard.home / ".cache/tileyard/cases", os.O_RDONLY)
    fcntl.flock(folder, fcntl.LOCK_EX)
    with tileyard.start("exercise", "export", "botmod", "out") as export:
        waiter = rf"-> FLOCK .* {export.pid} "
        wait_until(lambda: re.search(waiter, Path("/proc/locks").read_text()))
        assert not list(tileyard.folder.glob("out/*"))
        os.close(folder)
        assert "Wrote" in export.communicate()[0]


@pytest.fixture
def gradescope(tileyard):
    """Lays an autograder out as Gradescope does, and runs its two scripts on a submission."""

    def grade(game, files, *flags):
        tileyard("exercise", "export", game, "out", "--format=gradescope", "--seed=1", *flags)
        root = tileyard.folder / "autograder"
        zipfile.ZipFile(tileyard.folder / "out/autograder.zip").extractall(root / "source")
        shutil.copy(root / "source/run_autograder", root)
        (root / "run_autograder").chmod(0o755)
        (root / "results").mkdir()
        hand_in(tileyard, files, folder="autograder/submission")
        plain = tileyard.env | {"PATH": "/usr/bin:/bin"}
        subprocess.run(["bash", "setup.sh"], cwd=root / "source", env=plain, check=True)
        subprocess.run(["./run_autograder"], cwd=root, env=plain, check=True)
        return json.loads((root / "results/results.json").read_text())

    return grade


def test_the_autograder_gives_a_right_program_full_marks(gradescope):
    files = {"my maze.py": source_of("maze"), "helper.py": "", "notes.txt": ""}
    results = gradescope("maze", files, "--out-of=30", "--weights=place=2")
    assert results["score"] == 30
    assert [(t["score"], t["max_score"]) for t in results["tests"]] == [(5, 5)] * 4 + [(10, 10)]


def test_the_autograder_marks_as_check_does(tileyard, gradescope):
    results = gradescope("botmod", {"game.py": slip("botmod", "the last drop is a loss")})
    done = tileyard(
        "exercise", "check", "botmod", "autograder/submission", "--seed=1", "--json", code=1
    )
    assert results["score"] == pytest.approx(last_json(done)["score"], abs=0.011)
    assert [test["status"] for test in results["tests"]] == ["passed"] * 3 + ["failed"]
    assert "result should be playing, but is lost" in results["tests"][3]["output"]


def test_the_autograder_finds_the_line_of_a_crash_and_keeps_no_files_between_cases(gradescope):
    results = gradescope("botmod", {"game.py": crashing_botmod("open('seen', 'x')")})
    said = results["tests"][0]["output"]
    assert results["score"] > 0 and "game.py" in results["output"]
    assert "crashed, with exit code 3" in said and re.search(r"\n(up|down)\n\nOn that", said)


def test_the_autograder_builds_and_says_when_it_cannot(gradescope):
    results = gradescope("botmod", {"game.c": "int main(void) { return oops; }"})
    assert results["score"] == 0 and "oops" in results["output"]


def test_an_export_replaces_no_other_autograder(tileyard):
    hand_in(tileyard, {"autograder.zip": "PK my own"}, folder="out")
    tileyard("exercise", "export", "botmod", "out", "--format", "gradescope", code=2)
    assert (tileyard.folder / "out/autograder.zip").read_text() == "PK my own"
