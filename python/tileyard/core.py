"""What every kind of environment is made of: a batch in the engine, and its settings."""

import os
from collections.abc import Mapping, Sequence
from numbers import Integral, Real
from pathlib import Path
from typing import Any, TypedDict

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._native import Level
from .games import LevelSource, Options, find_game, generate_level, load_level
from .layout import Layout, StateLayout
from .opponents import Opponents, is_pool, pool_of

ANY_LEVEL = -1
_EITHER_TEAM = -1


class Settings(TypedDict, total=False):
    """The keywords that every environment takes; docs/trainers/environments.md explains them."""

    level: LevelSource | Sequence[LevelSource] | None
    options: Options
    pool: int | None
    pool_seed: int
    size: tuple[int, int] | None
    difficulty: int | None
    view: int | None
    shaping: float
    max_episode_steps: int | None
    record: bool
    portable: bool


# The engine refuses other types too, but can't say which keyword had one.
_TYPES: dict[str, tuple[type, str]] = {
    **dict.fromkeys(
        ("num_envs", "threads", "pool", "pool_seed", "difficulty", "view", "max_episode_steps"),
        (Integral, "a whole number"),
    ),
    "shaping": (Real, "a number"),
}


def _check_keywords(settings: Settings, **others: object) -> None:
    for name in settings.keys() - Settings.__annotations__.keys():
        known = ", ".join(Settings.__annotations__)
        raise TypeError(f"there is no setting {name!r} here; the common ones are {known}")
    for name, value in (others | settings).items():
        kind, description = _TYPES.get(name, (object, "anything"))
        if value is not None and not isinstance(value, kind):
            raise TypeError(f"{name} must be {description}, not {value!r}")


def _levels(game: str, settings: Settings) -> tuple[Level, ...]:
    level, pool, options = settings.get("level"), settings.get("pool"), settings.get("options")
    size, difficulty = settings.get("size"), settings.get("difficulty")
    if pool is None:
        if size is not None or difficulty is not None or "pool_seed" in settings:
            raise ValueError("size, difficulty and pool_seed are for generated levels: give pool=N")
        if isinstance(level, Sequence) and not isinstance(level, str | bytes):
            return tuple(load_level(game, source, options) for source in level)
        return (load_level(game, level, options),)
    if level is not None:
        raise ValueError("give either level or pool, not both")
    first = settings.get("pool_seed", 0)
    return tuple(generate_level(game, first + i, size, difficulty, options) for i in range(pool))


def _team_number(game: str, team: str | None) -> int:
    teams = find_game(game).teams
    if team is None:
        return 0
    if not teams:
        raise ValueError(f"{game} has no teams")
    if team == "either":
        return _EITHER_TEAM
    if team not in teams:
        raise ValueError(f"there is no team {team!r}; use {', '.join(teams)} or either")
    return teams.index(team)


class Core:
    """A native batch that can be copied and pickled."""

    def __init__(
        self,
        game: str,
        settings: Settings,
        *,
        count: int = 1,
        opponent: Opponents = None,
        team: str | None = None,
        threads: int = 1,
        copy: bool = True,
    ) -> None:
        _check_keywords(settings, num_envs=count, threads=threads)
        self.game = find_game(game)
        self.opponents = pool_of(opponent)
        self.draws_opponent = is_pool(opponent)
        self.levels = _levels(game, settings)
        self._arguments: dict[str, Any] = {
            "count": count,
            "view": settings.get("view") or 0,
            "step_limit": settings.get("max_episode_steps") or 0,
            "shaping": settings.get("shaping", 0),
            "opponents": self.opponents,
            "team": _team_number(game, team),
            "record": settings.get("record", False),
            "portable": settings.get("portable", False),
            "threads": threads,
            "copy": copy,
        }
        self.batch = _native.Batch(self.levels, **self._arguments)
        self.layout = Layout.of(self.batch)
        self.state_layout = StateLayout.of(self.batch)
        self.count = count
        self.records = bool(self._arguments["record"])

    @classmethod
    def against_bot(
        cls, game: str, settings: Settings, opponent: Opponents, **arguments: Any
    ) -> "Core":
        """For one learner: alone, or as a whole team against an opponent."""
        if opponent is None and find_game(game).teams:
            opponent = "random"
        return cls(game, settings, opponent=opponent, **arguments)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"batch": self.batch.save()}

    def __setstate__(self, fields: dict[str, Any]) -> None:
        if "opponents" not in fields:
            raise ValueError(
                "the pickle is from an older Tileyard; replays last, but pickles don't"
            )
        self.__dict__.update(fields)
        self.batch = _native.Batch(self.levels, **self._arguments)
        if fields["batch"] is not None:
            self.batch.load(fields["batch"])

    @property
    def team_shape(self) -> tuple[int, ...]:
        """The axes of one game's observation, before an agent's own."""
        return (self.layout.agents,) if self.game.simultaneous else ()

    def reset(
        self,
        seed: int | Sequence[int | None] | None,
        options: dict[str, Any] | None = None,
        random: np.random.Generator | None = None,
    ) -> None:
        """Start game i with `seed + i`, or with the next seed of its own series."""
        if options is not None and not isinstance(options, Mapping):
            raise TypeError(f"options must be a dict, not {options!r}")
        options = options or {}
        seeds, levels = self._seeds(seed), self._level_numbers(options.get("level"))
        chosen = options.get("reset_mask")
        if chosen is not None:
            chosen = np.asarray(chosen)
            if chosen.shape != (self.count,) or chosen.dtype != np.bool_:
                raise ValueError(f"reset_mask must be {self.count} booleans")
            if not self.batch.started:
                raise ValueError("the first reset must be of every environment")
        if not self.batch.started and None in seeds:
            fresh = (random or np.random.default_rng()).integers(1 << 53, size=self.count).tolist()
            seeds = [new if old is None else old for old, new in zip(seeds, fresh, strict=True)]
        for index in range(self.count) if chosen is None else np.flatnonzero(chosen).tolist():
            self.batch.start(index, seeds[index], levels[index])

    def _level_numbers(self, level: Any) -> list[int]:
        if level is None:
            return [ANY_LEVEL] * self.count
        numbers, pool = np.asarray(level), len(self.levels)
        if numbers.dtype.kind not in "iu":
            raise TypeError(f"reset takes a level by its number in the pool, not as {level!r}")
        if numbers.shape not in ((), (1,), (self.count,)):
            raise ValueError(f"give one level, or {self.count}, not the shape {numbers.shape}")
        for number in numbers[(numbers < ANY_LEVEL) | (numbers >= pool)]:
            raise ValueError(f"there is no level {number} in a pool of {pool}")
        chosen: list[int] = np.broadcast_to(numbers, self.count).tolist()
        return chosen

    def _seeds(self, seed: int | Sequence[int | None] | None) -> list[int | None]:
        if seed is None:
            return [None] * self.count
        if isinstance(seed, int | np.integer):
            return list(range(int(seed), int(seed) + self.count))
        if isinstance(seed, str) or not isinstance(seed, Sequence | np.ndarray):
            raise TypeError(f"a seed is a whole number, not {seed!r}")
        if len(seed) != self.count:
            raise ValueError(f"give one seed, or {self.count}, not {len(seed)}")
        for each in seed:
            if not isinstance(each, int | np.integer | None):
                raise TypeError(f"a seed is a whole number, not {each!r}")
        return list(seed)

    def finished_episodes(self, outcomes: ArrayLike) -> dict[str, NDArray[Any]] | None:
        """The statistics of the episodes that the last step ended, if there are any."""
        episodes = self.batch.episodes()
        if episodes:
            episodes["outcome"] = np.array(outcomes)
        return episodes

    def random_actions(self, random: np.random.Generator) -> NDArray[np.int64]:
        return self.batch.sample(random.bit_generator.random_raw())

    def save_replay(self, path: str | os.PathLike[str], index: int) -> None:
        if not self.records:
            raise ValueError("make the environment with record=True to save replays")
        if not self.batch.started:
            raise ValueError("there is no episode yet: call reset()")
        Path(path).write_bytes(self.batch.replay(index).encode())
