"""The numbers that shape a training run, and the levels that it is played on."""

import random
from dataclasses import dataclass

from .._native import Level
from ..games import GAMES, generate_level, load_level


@dataclass(frozen=True)
class Settings:
    minutes: float = 10
    hidden: tuple[int, ...] = (128, 128)
    """The widths of the network's inner layers."""
    games: int = 512
    horizon: int = 32
    """The steps that every game plays between two rounds of learning."""
    minibatch: int = 4096
    muon_rate: float = 0.05
    """The learning rate of the inner layers' weights; Adam learns the rest."""
    adam_rate: float = 3e-3
    discount: float = 0.99
    trace_decay: float = 0.75
    clip: float = 0.2
    value_weight: float = 8
    entropy_weight: float = 0.04
    step_limit: int = 0
    """The learner's steps in one episode; 0 for as many as the referee allows."""


DEFAULTS = {
    "maze": Settings(1, (64, 64), 1024, 16, 2048, 0.02, 4e-3, discount=0.97, step_limit=400),
    "botmod": Settings(3, (64, 64), 1024, 16, 2048, 0.02, 3e-3),
    "ctf": Settings(5, discount=0.995),
    "pipes": Settings(3, games=1024, discount=0.97),
}

_GENERATED, _SHIPPED, _UNSEEN = 600, 300, 200
_FIRST_UNSEEN_SEED = 500_000


def training_levels(game: str) -> list[Level]:
    """Generated levels of every difficulty, with the shipped ones a third of the time."""
    shipped = [load_level(game, name) for name in GAMES[game].levels]
    levels = [generate_level(game, seed, difficulty=1 + seed % 5) for seed in range(_GENERATED)]
    levels += shipped * (_SHIPPED // len(shipped))
    random.Random(0).shuffle(levels)
    return levels


def unseen_levels(game: str) -> list[Level]:
    """Generated levels from seeds that training never uses."""
    return [generate_level(game, _FIRST_UNSEEN_SEED + number) for number in range(_UNSEEN)]
