"""`exercise new` and `exercise check`, as a student meets them."""

import re
import subprocess

import pytest
from conftest import GAMES
from outside_bots import last_json
from solutions import ONLY_MOVES, crashing_botmod, load, slip, source_of

pytestmark = pytest.mark.usefixtures("quick_python")


def check(tileyard, game, source, *flags, code=1, name="game.py"):
    (tileyard.folder / name).write_text(source)
    return tileyard("exercise", "check", game, name, "--seed", 1, *flags, code=code)


def first_failure(tileyard, game, source, *flags, name="game.py"):
    stages = last_json(check(tileyard, game, source, "--json", *flags, name=name))["stages"]
    return next(stage["failure"] for stage in stages if stage["failure"])


def script_of(failure):
    return failure["input"].split("\nplay\n")[1].splitlines()


def test_a_right_program_scores_100(tileyard):
    result = last_json(check(tileyard, "botmod", source_of("botmod"), "--json", code=0))
    assert result["score"] == 100
    assert [stage["name"] for stage in result["stages"]] == ["move", "power", "rescue", "result"]
    assert all(s["passed"] == s["cases"] > 0 and s["failure"] is None for s in result["stages"])


def test_a_maze_that_only_places_items_scores_nothing(tileyard):
    frozen = source_of("maze").replace("self.move(line)", "pass")
    assert last_json(check(tileyard, "maze", frozen, "--json"))["score"] == 0


def test_a_constant_line_scores_nothing(tileyard):
    line = "state at=0,0 power=150 passengers=0 rescued=0 result=playing"
    command = f"sed -n '1,/^play$/d; s/.*/{line}/p'"
    assert (
        last_json(tileyard("exercise", "check", "botmod", command, "--json", code=1))["score"] == 0
    )


@pytest.mark.parametrize(
    ("language", "game"), list(zip(["python", "javascript", "c", "java"], GAMES, strict=True))
)
def test_a_starter_reads_a_case_and_knows_no_rules(tileyard, language, game):
    said = tileyard("exercise", "new", language, game, "my game").stdout
    assert f"tileyard exercise check {game} 'my game'" in said
    handout = (tileyard.folder / "my game/HANDOUT.md").read_text()
    assert "@" not in handout and (tileyard.folder / "my game/example.in").read_text() in handout
    stage = last_json(tileyard("exercise", "check", game, "my game", "--stage=1", "--json", code=1))
    assert (stage["score"], stage["stages"][0]["failure"]["got"]) == (0, "?")


def test_new_replaces_no_work_and_passes_on_the_courses_flags(tileyard):
    flags = ["--set", "skis_ice=4", "--weights", "power=2"]
    tileyard("exercise", "new", "python", "botmod", "mine", *flags)
    handout = (tileyard.folder / "mine/HANDOUT.md").read_text()
    assert "check botmod . " + " ".join(flags) in handout and "| `skis_ice` | 4 |" in handout
    (tileyard.folder / "mine/main.py").write_text("my work")
    assert "already there" in tileyard("exercise", "new", "py", "botmod", "mine", code=2).stderr
    assert (tileyard.folder / "mine/main.py").read_text() == "my work"


def test_a_failure_is_explained_and_saved(tileyard):
    source = slip("botmod", "the power goes below 0").replace(
        "        words = line.split()\n",
        "        words = line.split()\n        print('saw', line)\n",
    )
    said = check(tileyard, "botmod", source, "--stage", "power").stdout
    assert re.search(r"Stage +2 +power +\[#+\.+\] \d+ of \d+ cases", said)
    assert re.search(r"field +power\n +expected +0\n +got +-\d", said)
    assert "The board before the last line" in said and "Power " in said
    assert "A move still happens if it costs more than is left" in said
    assert "saw build" in said and "--stage 2 --seed 1" in said
    with open(re.search(r"\n  < (.*)", said)[1]) as case:
        again = subprocess.run(["python3", "game.py"], stdin=case, cwd=tileyard.folder, stdout=-1)
    assert b"power=-" in again.stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("game", "stage", "description", "lines", "rule"),
    [
        ("maze", "guard", "two items are enough", 3, "without all three items"),
        ("botmod", "rescue", "someone is picked up twice", 4, "is gone from their square"),
        ("ctf", "mines", "a shot at a mine underfoot hits too", 2, "the mine that they stand on"),
        ("ctf", "flags", "the dead keep the flag", 3, "A carrier who dies"),
        ("ctf", "variants", "bases block shots too", 2, "With `walls_block_shots: on`"),
        ("pipes", "ends", "an end can be taken from a hand", 4, "An end that someone holds"),
    ],
)
def test_a_failure_is_shrunk_to_go_wrong_on_its_last_line(
    tileyard, game, stage, description, lines, rule
):
    failure = first_failure(tileyard, game, slip(game, description), "--stage", stage)
    assert len(script_of(failure)) <= lines and rule in failure["rule"]
    right = list(load(source_of(game))(failure["input"]))
    wrong = list(load(slip(game, description))(failure["input"]))
    assert right[:-1] == wrong[:-1]
    assert f"{failure['field']}={failure['expected']}" in right[-1].split()
    assert f"{failure['field']}={failure['got']}" in wrong[-1].split()


def test_the_level_shrinks_too_and_the_same_seed_gives_the_same_failure(tileyard):
    source = slip("maze", "walls are ignored")
    failure = first_failure(tileyard, "maze", source, "--stage=1", "--jobs=1")
    assert failure == first_failure(tileyard, "maze", source, "--stage=1", "--jobs=3")
    assert failure["input"].split("map:\n")[1].count("#") == 1


TROUBLES = {
    "a crash": "echo oops >&2; exit 3",
    "a hang": "sleep 100",
    "a flood of output": "yes",
    "no output": "exit 0",
    "a missing field": "sed '1,/^play$/d; s/.*/state position=0,0/'",
    'a misspelt "state"': "sed '1,/^play$/d; s/.*/State at=0,0/'",
    "state lines on standard error": "echo state at=0,0 >&2",
    "too many state lines": "sed 's/.*/state at=0,0/'",
    "too few state lines": "sed -n 's/^robot: /state at=/p'",
}


@pytest.mark.parametrize("problem", TROUBLES)
def test_each_trouble_has_its_own_advice(tileyard, problem):
    limit = ["--case-ms=300"] if problem == "a hang" else []
    failure = first_failure(tileyard, "botmod", TROUBLES[problem], "--stage=1", *limit, name="a.sh")
    assert failure["problem"] == problem and len(script_of(failure)) <= 2
    assert " ".join(failure["advice"].split()) in " ".join(failure["explanation"].split())
    assert ("oops" in failure["explanation"]) == (problem == "a crash")
    if problem == "too many state lines":
        assert "Your output:\n    state at=0,0\n" in failure["explanation"]


def test_in_the_sandbox_each_case_may_write_in_a_fresh_copy_of_its_folder(tileyard):
    (tileyard.folder / "mine").mkdir()
    (tileyard.folder / "mine/debug.log").write_text("old")
    logs = "open('debug.log', 'a').write('!')\nopen('scores', 'x')\n"
    logs += "assert open('debug.log').read() == 'old!'\n"
    (tileyard.folder / "mine/main.py").write_text(logs + ONLY_MOVES)
    tileyard("exercise", "check", "botmod", "mine", "--stage=1", "--sandbox")
    assert (tileyard.folder / "mine/debug.log").read_text() == "old"


def test_the_command_to_check_again_keeps_the_conditions(tileyard):
    flags = ["--sandbox", "--case-ms", "9000"]
    said = check(tileyard, "botmod", "exit 0", "--stage=1", *flags, name="a.sh").stdout
    assert f"a.sh {' '.join(flags)} --stage 1 --seed 1" in said


def test_a_square_written_with_a_space_gets_advice_on_its_form(tileyard):
    source = "sed '1,/^play$/d; s/.*/state at=(0, 0)/'"
    failure = first_failure(tileyard, "botmod", source, "--stage=1", name="a.sh")
    assert failure["got"] == "(0," and "no space or brackets" in failure["advice"]


def test_a_crash_that_loses_its_output_is_still_traced_to_its_line(tileyard):
    failure = first_failure(tileyard, "botmod", crashing_botmod(), "--stage=1")
    assert failure["problem"] == "a crash" and script_of(failure)[1:] in (["up"], ["down"])
    assert "off the map" in failure["rule"]


def test_an_untidy_program_is_still_right(tileyard):
    untidy = """\
        print("the state of play", end="\\r\\n")
        print("DEBUG state before: power=3")
        print("state at=9,9", file=sys.stderr)
        print("Move? ", state.replace(" ", " \\t "), " mood=good ", end="\\r\\n")
    print("bye", end="")
    raise EOFError
"""
    check(
        tileyard,
        "botmod",
        source_of("botmod").replace("        print(state)\n", untidy),
        "--stage=4",
        code=0,
    )
    no_last_end = ONLY_MOVES.replace(
        'print(f"state at={x},{y}")', 'print(end=f"\\nstate at={x},{y}")'
    )
    check(tileyard, "botmod", no_last_end, "--stage=1", code=0)


def test_items_must_move_between_launches_but_the_time_is_a_good_enough_seed(tileyard):
    by_the_clock = source_of("maze").replace(
        "random.sample", "random.Random(int(time.time())).sample"
    )
    check(
        tileyard,
        "maze",
        by_the_clock.replace("import sys", "import sys, time"),
        "--stage=5",
        code=0,
    )
    failure = first_failure(tileyard, "maze", slip("maze", "the seed is fixed"), "--stage=place")
    assert failure["problem"] == "the same answer at every launch"


def test_a_program_that_does_not_build_fails_with_the_compilers_words(tileyard):
    done = check(tileyard, "maze", "int main(void) { return oops; }", "--json", name="game.c")
    assert "oops" in done.stderr and last_json(done)["score"] == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chek maze a.py", 'did you mean "check"'),
        ("check maze", "exercise check GAME PROGRAM"),
        ("check maze rookie", 'no file or folder "rookie"'),
        ("check maze a.py --stage 9", "stages 1 to 5"),
        ("check maze a.py --db x", "doesn't take --db"),
        ("check maze a.py --save a.py", "would replace"),
        ("check maze a.py --weights mov=2", 'did you mean "move"'),
        ("check maze a.py --weights move", "STAGE=N"),
        ("check maze a.py --set items=1,1", "guard_reach"),
        ("check ctf a.py --set food_max=3", "always sets food_max"),
        ("export ctf out --set max_ticks=1", "no case can be made"),
        ("new cobol maze out", "python"),
    ],
)
def test_bad_usage_names_its_cause(tileyard, arguments, message):
    (tileyard.folder / "a.py").write_text(ONLY_MOVES)
    assert message in tileyard("exercise", *arguments.split(), code=2).stderr
