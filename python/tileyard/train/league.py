"""Many games between a learner and its opponents, seen through the features of a policy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .. import _native
from .._native import Level
from ..layout import Bytes, Flags

FEATURE_ONE = _native.FEATURE_ONE
"""The byte that stands for 1.0 in a feature."""


class Rows(NamedTuple):
    """Each array has a row for every seat that the learner steers at once, game after game."""

    features: Bytes
    masks: Flags
    rewards: NDArray[np.float32]
    ended: Flags
    """An episode ended, and the features are already those of the next."""
    outcomes: Bytes
    """Of that episode: 1 for a win, -1 for a loss, else 0."""


class League:
    """Game i starts on level i, counting round. The opponents get equal shares of the games."""

    def __init__(
        self,
        levels: Sequence[Level],
        games: int,
        opponents: Sequence[str | bytes] = ("random",),
        *,
        step_limit: int = 0,
        seed: int = 0,
    ) -> None:
        self._games = _native.League(tuple(levels), games, len(opponents), step_limit, seed)
        self.game = levels[0].game
        self.features_name, self.feature_count, self.picks, self.first_rows = self._games.describe()
        for number, opponent in enumerate(opponents):
            self.set_opponent(number, opponent)

    def set_opponent(self, number: int, opponent: str | bytes) -> None:
        """Seat a built-in bot, or the bytes of a weights file, even in games that are under way."""
        self._games.set_opponent(number, opponent)

    def start(self, *, once: bool = False) -> Rows:
        """Start every game. With `once`, a game that ends stays ended, and repeats its outcome."""
        return Rows(*self._games.start(once))

    def step(self, picks: ArrayLike) -> Rows:
        """Take a pick for each row and slot, and play on to the learner's next turn."""
        return Rows(*self._games.step(picks))
