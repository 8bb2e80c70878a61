"""What can play the other team: a built-in bot, a weights file, a policy, or a pool of them."""

import inspect
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TypeAlias

from numpy.typing import ArrayLike

from .layout import Bytes

Policy: TypeAlias = Callable[[Bytes, Bytes], ArrayLike]


class Model(Protocol):
    """A Stable-Baselines3 or sb3-contrib model, or its policy."""

    def predict(self, observation: Any, /) -> Any: ...


Bot: TypeAlias = str | os.PathLike[str]
Opponent: TypeAlias = Bot | Policy | Model
Opponents: TypeAlias = Opponent | Sequence[Opponent] | None


@dataclass
class Predictor:
    """A model's policy, as a plain function."""

    policy: Any

    def __call__(self, observation: Bytes, mask: Bytes) -> Any:
        takes_masks = "action_masks" in inspect.signature(self.policy.predict).parameters
        masks = {"action_masks": mask.astype(bool)} if takes_masks else {}
        return self.policy.predict(observation, **masks)[0]


def as_function(policy: Any) -> Any:
    """Wraps a model, and leaves anything else as it is."""
    return Predictor(getattr(policy, "policy", policy)) if hasattr(policy, "predict") else policy


def is_pool(opponent: Opponents) -> bool:
    return isinstance(opponent, list | tuple)


def read_bot(bot: Bot) -> str | tuple[str, bytes]:
    """A built-in bot's name, which has no dot or slash, or else a weights file's name and bytes."""
    if not isinstance(bot, str | os.PathLike):
        raise TypeError(f"a bot is a built-in one's name or a weights file, not {bot!r}")
    if isinstance(bot, str) and not set(bot) & set("./\\"):
        return bot
    return os.fspath(bot), Path(bot).expanduser().read_bytes()


def _read_opponent(opponent: Any) -> str | tuple[str, bytes] | Policy:
    if isinstance(opponent, str | os.PathLike):
        return read_bot(opponent)
    policy: Policy = as_function(opponent)
    if not callable(policy):
        raise TypeError(
            "opponent must be a built-in bot's name, a weights file, a function, a model with"
            f" predict(), or a list of those, not {opponent!r}"
        )
    return policy


def pool_of(opponent: Any) -> tuple[str | tuple[str, bytes] | Policy, ...]:
    """The `opponent` keyword as the engine takes it."""
    if not is_pool(opponent):
        return () if opponent is None else (_read_opponent(opponent),)
    if not opponent:
        raise ValueError("a pool of opponents needs at least one")
    return tuple(map(_read_opponent, opponent))
