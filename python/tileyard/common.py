"""The methods that environments share, whichever library's interface they have."""

import os
from typing import Any

import numpy as np
from gymnasium import Space
from numpy.typing import NDArray

from ._native import State
from .core import Core
from .opponents import Bot, read_bot
from .render import Picture, Renderer


class OneGame:
    """For an environment of a single game."""

    core: Core
    _renderer: Renderer

    def game_state(self) -> State:
        """A copy of the game, to inspect or search from."""
        return self.core.batch.state(0)

    def save_replay(self, path: str | os.PathLike[str]) -> None:
        """Write the episode so far, for `tileyard replay`."""
        self.core.save_replay(path, 0)

    def render(self) -> Picture:
        return self._renderer.render(self.game_state())

    def close(self) -> None:
        self._renderer.close()


class ManyGames:
    """For a batch of games."""

    core: Core
    action_space: Space[Any]

    def random_actions(self) -> NDArray[np.int64]:
        """Legal actions for the next step, drawn with the action space's generator."""
        return self.core.random_actions(self.action_space.np_random)

    def advice(self, bot: Bot) -> NDArray[np.int64]:
        """What a built-in bot or a weights file would do in each game, as the next actions."""
        return self.core.batch.advice(read_bot(bot))

    def game_state(self, index: int) -> State:
        """A copy of one game, to inspect or search from."""
        return self.core.batch.state(index)

    def save_replay(self, path: str | os.PathLike[str], index: int) -> None:
        """Write one game's episode so far. It needs `record=True`."""
        self.core.save_replay(path, index)
