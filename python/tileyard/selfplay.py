"""Many team games at once, with every seat played by the caller."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .common import ManyGames
from .core import Core, Settings
from .games import find_game
from .layout import Bytes, Flags

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Position(NamedTuple):
    observations: Bytes
    masks: Bytes
    seats: Bytes
    """In a game of turns, whose turn it is."""


class Step(NamedTuple):
    observations: Bytes
    masks: Bytes
    seats: Bytes
    rewards: NDArray[np.float32]
    """For each seat of a simultaneous game; for each team in a game of turns."""
    terminated: Flags
    truncated: Flags
    outcomes: Bytes
    """For the first team: 1 for a win, -1 for a loss, else 0."""


class SelfPlay(ManyGames):
    """A batched multi-agent stepper.

    The arrays of a simultaneous game have an axis for games and then one for seats. In a game of
    turns they are for the seat whose turn it is. A game that has ended starts afresh in its next
    step, whose action is ignored. The spaces are one agent's.
    """

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        threads: int = 1,
        copy: bool = True,
        episode_statistics: bool = False,
        **settings: "Unpack[Settings]",
    ) -> None:
        if not find_game(game).teams:
            raise ValueError(f"{game} is played alone: use gymnasium.make_vec")
        self.core = Core(game, settings, count=num_envs, threads=threads, copy=copy)
        self.layout = self.core.layout
        self.num_envs = num_envs
        self.seats = self.core.levels[0].seats
        self.observation_space = self.layout.observation_space()
        self.action_space = self.layout.action_space()
        self.state_layout = self.core.state_layout
        self.state_space = self.state_layout.observation_space()
        self._has_statistics = episode_statistics
        self.finished_episodes: dict[str, NDArray[Any]] | None = None
        """With `episode_statistics`: those of the episodes that the last step ended, if any."""

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> Position:
        self.core.reset(seed, options)
        self.finished_episodes = None
        return Position(*self.core.batch.observe())

    def step(self, actions: ArrayLike) -> Step:
        step = Step(*self.core.batch.step(actions))
        if self._has_statistics:
            self.finished_episodes = self.core.finished_episodes(step.outcomes)
        return step

    def states(self) -> Bytes:
        """Each game as a whole, for a central critic. `state_layout.split` names the parts."""
        return self.core.batch.overview()
