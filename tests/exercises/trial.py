"""Runs a solution's source on a game's cases within this process: far cheaper than a check.

The cases come from `exercise export --format gradescope`, whose zip has each stage's own fields.
"""

import json
import re
import signal
import subprocess
import tempfile
import zipfile
from pathlib import Path

SOLUTIONS = Path(__file__).parent / "solutions"
LAUNCHES, VALUES_FOR_VARIETY = 4, 40  # as in judge.h


def source_of(game):
    return (SOLUTIONS / f"{game}.py").read_text()


def load(source):
    """The `answer` function of a solution, given as text or as a syntax tree."""
    names = {"__name__": "solution"}
    exec(compile(source, "solution", "exec"), names)
    return names["answer"]


def tidy(fields):
    """A state line as a set of fields, with each list in one order."""
    parts = (word.partition("=") for word in fields.split() if ";" in word)
    return {word for word in fields.split() if ";" not in word} | {
        f"{name}={sorted(value.split(';'))}" for name, _, value in parts
    }


class Case:
    def __init__(self, stage, case, lines):
        self.stage, self.fields = stage["name"], stage["fields"]
        self.input = case["level"] + "play\n" + "".join(line["line"] + "\n" for line in lines)
        self.expected = [tidy(line["fields"]) for line in lines]
        self.allowed = set(case["allowed"].split(";")[:-1]) if "allowed" in case else None

    def judge_request(self, answer):
        states = [next(answer(self.input)).split()[1:] for _ in range(2 * LAUNCHES)]
        drawn = [[dict(w.split("=") for w in state)[f] for f in self.fields] for state in states]
        seen = [set(values) for values in zip(*drawn, strict=True)]
        varies = min(map(len, seen)) > 1 and len(set().union(*seen)) > len(seen)
        is_allowed = all(len(self.allowed & set(one)) == len(one) for one in drawn[:LAUNCHES])
        return is_allowed and (varies or len(self.allowed) < VALUES_FOR_VARIETY)

    def is_passed_by(self, answer):
        signal.signal(signal.SIGVTALRM, lambda *_: 1 / 0)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0.25)
        try:
            if self.allowed:
                return self.judge_request(answer)
            pairs = zip(self.expected, answer(self.input), strict=True)
            return all(expected <= tidy(state) for expected, state in pairs)
        except Exception:
            return False
        finally:
            signal.setitimer(signal.ITIMER_VIRTUAL, 0)


class Suite:
    """`cases` are all of a seed's. `aimed` leaves out whatever is there only by luck."""

    def __init__(self, tileyard, game, seed, *flags):
        with tempfile.TemporaryDirectory() as folder:
            command = ["exercise", "export", game, folder, "--format", "gradescope", *flags]
            subprocess.run([tileyard, *command, f"--seed={seed}"], check=True, capture_output=True)
            with zipfile.ZipFile(f"{folder}/autograder.zip") as archive:
                stages = json.loads(archive.read("tileyard-cases.json"))["stages"]
        self.stages = [stage["name"] for stage in stages]
        self.cases = [Case(s, case, case["lines"]) for s in stages for case in s["cases"]]
        self.aimed = [
            Case(stage, case, case["lines"][: case["aimed"]])
            for stage in stages
            for case in stage["cases"]
            if case["aimed"]
        ]


def first_failed(cases, answer):
    return next((case for case in cases if not case.is_passed_by(answer)), None)


def slips_of(game):
    """Each slip in slips.txt, as its stage, its description and the whole wrong program."""
    text = (SOLUTIONS.parent / "slips.txt").read_text()
    for heading, body in re.findall(rf"^\[{game} (\w+)\]\n((?:.+\n)+)", text, re.MULTILINE):
        lines = body.splitlines()
        for name, old, new in zip(lines[::3], lines[1::3], lines[2::3], strict=True):
            old, new = (line[2:].replace("\\n", "\n") for line in (old, new))
            assert source_of(game).count(old) == 1, f"{name}: {old!r} must be there once"
            yield heading, name, source_of(game).replace(old, new)
