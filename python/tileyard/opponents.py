"""What can play the other team: a built-in bot, a policy, or a pool of them."""

import inspect
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeAlias

from numpy.typing import ArrayLike

from .layout import Bytes

Policy: TypeAlias = Callable[[Bytes, Bytes], ArrayLike]


class Model(Protocol):
    """A Stable-Baselines3 or sb3-contrib model, or its policy."""

    def predict(self, observation: Any, /) -> Any: ...


Opponent: TypeAlias = str | Policy | Model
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


def pool_of(opponent: Any) -> tuple[str | Policy, ...]:
    """The `opponent` keyword as the engine takes it."""
    if opponent is None:
        return ()
    pool = tuple(map(as_function, opponent if is_pool(opponent) else [opponent]))
    if not pool:
        raise ValueError("a pool of opponents needs at least one")
    for member in pool:
        if not isinstance(member, str) and not callable(member):
            raise TypeError(
                "opponent must be a built-in bot's name, a function, a model with predict(),"
                f" or a list of those, not {member!r}"
            )
    return pool
