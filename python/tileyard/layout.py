"""What the numbers in observations and actions mean, and their Gymnasium spaces."""

from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias, TypeVar

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from . import _native

Bytes: TypeAlias = NDArray[np.int8]
Flags: TypeAlias = NDArray[np.bool_]
_Number = TypeVar("_Number", bound=np.generic)


class Field(NamedTuple):
    offset: int
    shape: tuple[int, ...]
    low: int
    high: int

    @property
    def span(self) -> slice:
        return slice(self.offset, self.offset + int(np.prod(self.shape)))


class Slots(spaces.MultiDiscrete):
    """A MultiDiscrete whose `sample` also takes a flat mask, as the environments give it."""

    def sample(self, mask: Any = None, probability: Any = None) -> NDArray[Any]:
        if isinstance(mask, np.ndarray):
            mask = tuple(np.split(mask.astype(np.int8), np.cumsum(self.nvec)[:-1]))
        return super().sample(mask, probability)


def _fields(rows: list[tuple[str, int, int, int, int, int]]) -> dict[str, Field]:
    return {
        name: Field(offset, (height, width) if height > 1 else (width,), low, high)
        for name, offset, height, width, low, high in rows
    }


class _Fields:
    """The named parts of a flat array."""

    fields: dict[str, Field]

    @property
    def size(self) -> int:
        """The length of one agent's observation, or of one state."""
        return max(int(field.span.stop) for field in self.fields.values())

    def split(self, observations: NDArray[_Number]) -> dict[str, NDArray[_Number]]:
        """Name the parts of observations with any leading axes, without copying them."""
        if observations.shape[-1:] != (self.size,):
            raise ValueError(f"the last axis of {observations.shape} should be {self.size} long")
        lead = observations.shape[:-1]
        return {
            name: observations[..., field.span].reshape(*lead, *field.shape)
            for name, field in self.fields.items()
        }

    def observation_space(self, lead: tuple[int, ...] = ()) -> spaces.Space[Any]:
        low, high = np.zeros((2, *lead, self.size), np.int8)
        for field in self.fields.values():
            low[..., field.span], high[..., field.span] = field.low, field.high
        return spaces.Box(low, high, dtype=np.int8)


@dataclass(frozen=True)
class StateLayout(_Fields):
    """The whole of a team game, for a central critic."""

    fields: dict[str, Field]

    @classmethod
    def of(cls, batch: _native.Batch) -> "StateLayout":
        return cls(_fields(batch.describe_overview()))


@dataclass(frozen=True)
class Layout(_Fields):
    view: int
    agents: int
    """How many seats the caller steers at once, in one game."""
    picks: tuple[int, ...]
    """The number of choices in each slot of one agent's action."""
    fields: dict[str, Field]
    bytes_per_game: int

    @classmethod
    def of(cls, batch: _native.Batch) -> "Layout":
        view, agents, picks, rows, footprint = batch.describe()
        return cls(view, agents, tuple(picks), _fields(rows), footprint)

    def action_space(self, agents: int = 1) -> spaces.Space[Any]:
        picks = self.picks * agents
        return spaces.Discrete(picks[0]) if len(picks) == 1 else Slots(list(picks))
