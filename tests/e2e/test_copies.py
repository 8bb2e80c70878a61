"""Flags for copies, and no flags for what is only alike by nature."""

import shutil

from archives import zipped
from conftest import ROOT
from outside_bots import PATIENT, WANDER, lane, last_json, runner, source, write
from tournaments import hand_in

OWN = """
for seat in actions:
    moves = sorted(seen["legal"][seat][2], key=len)
    actions[seat] = moves[step % len(moves)]
"""


def hold(tileyard, *flags):
    games = [*lane(tileyard), "--games", 2, "--gauntlet", "random", "--json"]
    return last_json(tileyard("tournament", "ctf", "class", "--db", "r.sqlite", *games, *flags))


def flags_in(result):
    return {row["name"]: row["flags"] for row in result["standings"] if "flags" in row}


def test_copies_are_flagged_and_namesakes_kept_apart(tileyard):
    reworded = "# all my own work\n" + runner().replace("way", "heading")
    hand_in(tileyard, {"a": runner(), "b": reworded, "c": source(WANDER)})
    write(tileyard, "class/c.zip", zipped({"main.py": source(WANDER)}))
    write(tileyard, "class/own.py", source(OWN))
    result = hold(tileyard)
    assert {row["name"]: row.get("flags") for row in result["standings"]} == {
        "a": "plays move for move like b",
        "b": "plays move for move like a",
        "c": "has the same files as c.zip",
        "c.zip": "has the same files as c",
        "own": None,
        "random": None,
    }


def test_a_copy_of_a_built_in_bot_is_flagged(tileyard):
    (tileyard.folder / "class").mkdir()
    shutil.copy(ROOT / "examples/class/borrower.c", tileyard.folder / "class")
    # A sanitized library can't start under the sandbox's cap on memory.
    result = hold(tileyard, "--no-sandbox")
    assert [row.get("flags") for row in result["standings"] if not row["fixed"]] == [
        "plays like the built-in rookie"
    ]


def test_a_copy_with_one_change_is_flagged_by_its_moves_and_by_its_code(tileyard):
    changed = runner(also="if step == 0 and 'red1' in actions: actions['red1'] = 'wait'")
    hand_in(
        tileyard,
        {"a": runner(), "b": changed.replace("flag ", "prize ").replace("flag[", "prize[")},
    )
    flags = flags_in(hold(tileyard))
    assert flags["a"].startswith("shares 9") and flags["a"].endswith("% of its code with b")
    assert "% of its moves" in flags["b"]
    assert flags_in(hold(tileyard)) == flags  # now from the stored answers


def test_bots_that_only_wait_or_forfeit_are_not_alike(tileyard):
    ready = """input(); print('{"type":"ready"}', flush=True)\n"""
    tileyard("bot", "new", "python", "ctf", "start")
    starter = (tileyard.folder / "start/bot.py").read_text()
    first_line = '    weapons, flags, moves, _charges = seen["legal"][seat]'
    assert first_line in starter
    bots = {
        "a": ready,
        "b": ready + "input(); 1 / 0",
        "c": starter.replace(first_line, "    raise NotImplementedError"),
        "d": starter.replace(first_line, "    return 'wait'"),
        "e": source(),
    }
    hand_in(tileyard, bots)
    assert flags_in(hold(tileyard)) == {}


def test_what_two_students_kept_of_the_starter_is_not_held_against_them(tileyard):
    tileyard("bot", "new", "python", "ctf", "class/untouched")
    starter = (tileyard.folder / "class/untouched/bot.py").read_text()
    ideas = {
        "a": """if seen["step"] == 5 and len(moves) > 2 or sum(map(len, seen["food"])) > 99:
        return max((m for m in moves if m != "wait"), key=lambda m: (len(m), m[::-1]))""",
        "b": """while seen["step"] == 9 and not [p for p in seen["mines"] if p[0] + p[1] < 0]:
        return {True: moves[-1], False: moves[0]}[seat.endswith(("1", "3")) and not flags]""",
    }
    after = '    me = seen["players"][seat]\n'
    hand_in(tileyard, {n: starter.replace(after, f"{after}    {t}\n") for n, t in ideas.items()})
    assert flags_in(hold(tileyard)) == {"untouched": "is the starter, with next to no change"}


def test_a_bot_that_only_takes_advice_is_flagged_whatever_it_then_plays(tileyard):
    advised = source("if step < 0: import tileyard; actions['red1'] = state.advice('master')")
    hand_in(tileyard, {"a": advised})
    assert flags_in(hold(tileyard)) == {"a": "asks a built-in bot for moves"}


def test_two_good_solvers_are_not_flagged_for_the_best_moves(tileyard):
    for language in ["python", "javascript"]:
        tileyard("bot", "new", language, "maze", f"class/{language}")
    games = ["--db", "r.sqlite", "--level", "pantry", "--games", 1, "--json", *PATIENT]
    flags = flags_in(last_json(tileyard("tournament", "maze", "class", *games)))
    assert len(flags) == 2 and not any("move" in text or "like" in text for text in flags.values())
