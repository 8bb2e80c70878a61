"""Marks one submission on Gradescope, where there is no Tileyard, as `exercise check` would.

It needs only Python 3.9. The cases, with their answers and limits, are in tileyard-cases.json.
"""

from __future__ import annotations

import json
import re
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from main_file import SubmissionError
from submission import Program, Run

Json = dict[str, Any]
Fields = dict[str, str]
SHOWN_LOG = 1500


@dataclass
class Failure:
    line: int
    text: str
    stopped: bool = False
    is_placed: bool = True  # False if the line is only where the answers ended


def fields_in(text: str) -> Fields:
    return dict(word.split("=", 1) for word in text.split() if "=" in word)


def key_of(name: str) -> str:
    return name.rpartition(".")[2]


class Marker:
    def __init__(self, suite: Json, program: Program) -> None:
        self.suite = suite
        self.program = program
        self.keys = {key for stage in suite["stages"] for key in stage["fields"]}
        self.stops = 0
        self.has_changed = False

    def state_lines(self, run: Run) -> list[Fields]:
        """A line with other words between "state" and its fields counts only if none is without."""
        for pattern in (r"state[ \t]+([^\s=]*=.*)", r"state[ \t](.*)"):
            found = map(fields_in, re.findall(pattern, run.output))
            states = [fields for fields in found if self.keys & set(map(key_of, fields))]
            if states:
                return states
        return []

    def launch(self, case: Json, length: int) -> Run:
        script = "".join(line["line"] + "\n" for line in case["lines"][:length])
        limits = self.suite["limit_ms"] / 1000, self.suite["output_mb"] << 20
        return self.program.run(f"{case['level']}play\n{script}", *limits)

    def sentence(self, line: Json, name: str) -> str:
        used = [self.suite["rules"][index] for index in line["rules"]]
        deciding = [rule for rule in used if key_of(name) in rule["fields"].split()]
        return str((deciding or used)[-1]["sentence"])

    def judge_count(self, run: Run, states: list[Fields], wanted: int) -> Failure | None:
        line = min(len(states), wanted - 1)
        if run.stopped:
            return Failure(line, f"The program was stopped: {run.stopped}.", True, False)
        if len(states) == wanted:
            return None
        amount = "many" if len(states) > wanted else "few"
        text = f"Too {amount} state lines came. Print one for each line after play."
        if run.code and len(states) < wanted:
            text = f"The program crashed, with exit code {run.code}."
        return Failure(line, text, is_placed=False)

    def judge_script(self, case: Json, length: int | None = None) -> Failure | None:
        lines = case["lines"][:length]
        run = self.launch(case, len(lines))
        states = self.state_lines(run)
        self.has_changed |= any(state != states[0] for state in states)
        miscount = self.judge_count(run, states, len(lines))
        if miscount:
            return miscount
        for index, line in enumerate(lines):
            for name, expected in reversed(fields_in(line["fields"]).items()):
                got = states[index].get(name, "nothing")
                if sorted(got.split(";")) != sorted(expected.split(";")):
                    text = f"After the last line, {name} should be {expected}, but is {got[:200]}."
                    return Failure(index, f"{text}\nThe rule: {self.sentence(line, name)}")
        return None

    def judge_request(self, stage: Json, case: Json) -> Failure | None:
        allowed = set(case["allowed"].split(";")[:-1])
        rules = [self.suite["rules"][index]["sentence"] for index in case["lines"][0]["rules"]]
        answers: list[list[str]] = []
        while len(answers) < self.suite["launches"] + self.suite["further_launches"]:
            if len(answers) >= self.suite["launches"]:
                time.sleep(self.suite["pause_ms"] / 1000)  # it may seed itself with the time
            run = self.launch(case, 1)
            states = self.state_lines(run)
            miscount = self.judge_count(run, states, 1)
            if miscount:
                return miscount
            values = [states[0].get(name, "nothing") for name in stage["fields"]]
            if len(allowed.intersection(values)) < len(values):
                return Failure(0, f"The answer was {' '.join(values)[:200]}.\nThe rule: {rules[0]}")
            answers.append(values)
            seen = [{answer[i] for answer in answers} for i in range(len(values))]
            varies = min(map(len, seen)) > 1 and len(set().union(*seen)) > len(values)
            may_repeat = len(allowed) < self.suite["values_for_variety"]
            if len(answers) >= self.suite["launches"] and (varies or may_repeat):
                return None
        return Failure(0, f"The answers hardly changed.\nThe rule: {rules[-1]}")

    def place(self, case: Json, failure: Failure) -> Failure:
        """A crash or a hang takes unflushed answers with it, so its line is found by halving."""
        passes, fails = 0, len(case["lines"])
        while not failure.is_placed and passes + 1 < fails:
            length = (passes + fails) // 2
            if found := self.judge_script(case, length):
                failure, fails = found, length
            else:
                passes = length
        return failure if failure.is_placed else Failure(fails - 1, failure.text, failure.stopped)

    def explain(self, case: Json, failure: Failure) -> str:
        """Give away only the start of the case, also through the program's own log."""
        failure = self.place(case, failure)
        script = "\n".join(line["line"] for line in case["lines"][: failure.line + 1])
        text = f"{failure.text}\n\nThe case:\n{case['level']}play\n{script}\n"
        if failure.stopped:
            return text
        run = self.launch(case, failure.line + 1)
        return f"{text}\nOn that, your program prints:\n{(run.output + run.errors)[-SHOWN_LOG:]}"

    def mark_stage(self, stage: Json) -> tuple[int, str]:
        if "allowed" in stage["cases"][0] and not self.has_changed:
            return 0, "Not run, because the program's state never changes in the earlier stages."
        passed = 0
        failures = []
        last_stop = min(self.stops + self.suite["stops_in_stage"], self.suite["stops_in_all"])
        for case in stage["cases"]:
            if self.stops >= last_stop:
                break
            is_request = "allowed" in case
            failure = self.judge_request(stage, case) if is_request else self.judge_script(case)
            if failure:
                failures.append((case, failure))
                self.stops += failure.stopped
            else:
                passed += 1
        text = f"{passed} of {len(stage['cases'])} cases passed."
        if passed + len(failures) < len(stage["cases"]):
            text += " Some were not run, because the program kept having to be stopped."
        if failures:
            shortest = min(failures, key=lambda pair: (pair[1].line, len(pair[0]["lines"])))
            text += "\n\n" + self.explain(*shortest)
        return passed, text

    def mark(self) -> Json:
        stages = self.suite["stages"]
        point = self.suite["points"] / sum(stage["weight"] for stage in stages)
        tests = []
        score = 0.0
        for number, stage in enumerate(stages, start=1):
            passed, text = self.mark_stage(stage)
            worth = point * stage["weight"]
            earned = worth * passed / len(stage["cases"])
            score += earned
            tests.append(
                {
                    "name": stage["name"],
                    "number": str(number),
                    "score": round(earned, 4),
                    "max_score": round(worth, 4),
                    "status": "passed" if passed == len(stage["cases"]) else "failed",
                    "output": text,
                }
            )
        output = f"The program was started from {self.program.plan.origin}."
        return {"score": round(score, 2), "output": output, "tests": tests}


def main(root: Path) -> None:
    started = time.monotonic()
    cases = root / "source/tileyard-cases.json"
    cases.chmod(0o600)  # the submission runs as another user, who must not read the answers
    suite = json.loads(cases.read_text(encoding="utf-8"))
    (root / "results").mkdir(exist_ok=True)
    (root / "results").chmod(0o755)
    with tempfile.TemporaryDirectory() as scratch:
        try:
            results = Marker(suite, Program(root / "submission", Path(scratch))).mark()
        except SubmissionError as problem:
            results = {"score": 0, "output": str(problem), "tests": []}
    results["execution_time"] = round(time.monotonic() - started)
    (root / "results/results.json").write_text(json.dumps(results, indent=1), encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
