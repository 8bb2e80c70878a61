"""The program plays each game as a naive model of its rule sheet does, step by step.

The rules in models/ are those of the exercises' solutions, which share nothing with the program.
Each model makes up a small level, picks random legal actions, and adopts the program's random
draws after checking that the rules allow them.
For a longer search, set TILEYARD_MODEL_GAMES to the number of levels to try for each game.
"""

import json
import os
import random
import subprocess
from collections import Counter

import pytest
from models import botmod, ctf, maze, pipes

MODELS = {"maze": maze, "botmod": botmod, "ctf": ctf, "pipes": pipes}
LEVELS = {"maze": 40, "botmod": 20, "ctf": 30, "pipes": 24}
# An unfinished game is given an illegal line after one of these numbers of steps.
LENGTHS = [0, 3, 10, 30, 300, 300, 300, 300, 300, 300]


def assert_same(shown, expected, where):
    """The program may add fields to an object; a set in the model is a list in any order."""
    if isinstance(expected, dict):
        if where.rpartition(".")[2] in ("items", "elements", "pipes", "players", "legal"):
            assert shown.keys() == expected.keys(), where
        for key, value in expected.items():
            assert_same(shown[key], value, f"{where}.{key}")
    elif isinstance(expected, set):
        members = [tuple(member) if isinstance(member, list) else member for member in shown]
        assert sorted(members) == sorted(expected), where
    elif isinstance(expected, list | tuple):
        assert len(shown) == len(expected), where
        for part, expected_part in zip(shown, expected, strict=True):
            assert_same(part, expected_part, where)
    else:
        assert shown == expected and type(shown) is type(expected), where


def assert_agrees(shown, name, game, step):
    slots_of = {} if game.outcome else game.legal()
    legal = {seat: [set(slot) for slot in slots] for seat, slots in slots_of.items()}
    common = {"game": name, "step": step, "result": game.outcome, "legal": legal}
    assert_same(shown, game.observation() | common, f"step {step}")


def write_level(path, name, game, rng):
    """Put most options in the file, and return the flags that give the others."""
    lines, flags = [f"game: {name}", "name: Random"], []
    for key, value in game.options.items():
        if rng.random() < 0.8:
            lines.append(f"{key}: {value}")
        else:
            flags += ["--set", f"{key}={value}"]
    path.write_text("\n".join([*lines, *game.level]) + "\n")
    return flags


def send(program, script, line):
    script.append(line)
    program.stdin.write(line + "\n")
    program.stdin.flush()


def receive(program):
    line = program.stdout.readline()
    assert line, program.stderr.read()
    return json.loads(line)


def assert_refused(program, reason):
    output, errors = program.communicate(timeout=120)
    assert (program.returncode, output) == (2, ""), errors
    assert reason in errors


def play(program, name, game, rng, script):
    shown = receive(program)
    game.start(shown)
    assert_agrees(shown, name, game, 0)
    length = rng.choice(LENGTHS)
    while not game.outcome and len(script) < length:
        send(program, script, game.choose(rng))
        shown = receive(program)
        game.step(script[-1], shown)
        assert_agrees(shown, name, game, len(script))
    game.seen[game.outcome] += 1
    game.seen["steps"] += len(script)
    if game.outcome and rng.random() < 0.7:
        _, errors = program.communicate(timeout=120)
        assert program.returncode == 0, errors
        return
    game.seen["line after the result" if game.outcome else "illegal line"] += 1
    send(program, script, script[-1] if game.outcome else rng.choice(game.illegal_lines()))
    assert_refused(program, f":{len(script)}: ")


def try_level(tileyard, name, seed):
    """Play one random level, and count the rules that came up."""
    rng = random.Random(f"{name} {seed}")
    game = MODELS[name].Game(rng)
    while not game.is_valid() and rng.random() < 0.95:
        game = MODELS[name].Game(rng)
    level = tileyard.folder / "random.level"
    flags = write_level(level, name, game, rng)
    command = ["run", name, "--level", level.name, "--seed", str(seed), *flags, "--json"]
    script = []
    with tileyard.start(*command, "--script", "-", stdin=subprocess.PIPE) as program:
        try:
            if game.is_valid():
                play(program, name, game, rng, script)
            else:
                assert_refused(program, level.name)
                game.seen["level refused"] += 1
        except Exception:
            print(" ".join(command), level.read_text(), *script, sep="\n")
            raise
    return game.seen


@pytest.mark.parametrize("name", MODELS)
def test_program_agrees_with_a_model_of_the_rule_sheet(tileyard, name):
    levels = int(os.environ.get("TILEYARD_MODEL_GAMES", LEVELS[name]))
    seen = sum((try_level(tileyard, name, seed) for seed in range(levels)), Counter())
    print(dict(seen))
    wanted = [*MODELS[name].RARE, "illegal line", "line after the result"]
    assert [rule for rule in wanted if not seen[rule]] == [], "these rules never came up"
