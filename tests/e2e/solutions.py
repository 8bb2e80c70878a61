"""The exercises' right solutions and their slips, from tests/exercises/."""

import importlib
import sys

from conftest import ROOT

sys.path.append(str(ROOT / "tests"))
sys.path.insert(0, str(ROOT / "tests/exercises"))
from trial import Suite, first_failed, load, slips_of, source_of

__all__ = ["Suite", "first_failed", "load", "slips_of", "source_of"]

ONLY_MOVES = (ROOT / "examples/exercise-class/only-moves.py").read_text()


def module_of(game):
    return importlib.import_module(f"exercises.solutions.{game}")


def crashing_botmod(first=""):
    """Runs `first`, and crashes on a move off the top or the bottom, with nothing printed."""
    source = source_of("botmod").replace(
        "len(self.rows):\n            return\n", "len(self.rows):\n            os._exit(3)\n"
    )
    return source.replace("import sys", f"import os, sys\n{first}").replace(
        "in answer(sys.stdin.read())", "in list(answer(sys.stdin.read()))"
    )


def slip(game, description):
    return next(source for _, name, source in slips_of(game) if name == description)
