"""The games, their levels, and states rebuilt from observations."""

import codecs
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from . import _native
from ._native import Level, State

Options: TypeAlias = Mapping[str, int | str | Sequence[int] | Sequence[Sequence[int]]] | None
LevelSource: TypeAlias = str | os.PathLike[str] | Level

# Far more than the largest level needs; it keeps a wrong file from being read whole.
_MAX_LEVEL_BYTES = 16 << 20


class Option(NamedTuple):
    default: int
    low: int
    high: int
    help: str
    is_switch: bool


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    teams: tuple[str, ...]
    """Empty in a solo game."""
    simultaneous: bool
    bots: tuple[str, ...]
    levels: dict[str, bytes] = field(repr=False)
    """The shipped level files by name, the default first."""
    options: dict[str, Option] = field(repr=False)


GAMES = {
    name: Game(
        name,
        title,
        teams,
        simultaneous,
        tuple(bots),
        dict(levels),
        {option[0]: Option(*option[1:]) for option in options},
    )
    for name, title, teams, simultaneous, bots, levels, options in _native.games()
}


def find_game(name: str) -> Game:
    if name not in GAMES:
        raise ValueError(f"there is no game {name!r}; use {', '.join(GAMES)}")
    return GAMES[name]


def _as_written(value: Any) -> str:
    """As a level file has it: a switch, a number, a square or several."""
    if isinstance(value, bool | np.bool_):
        return "on" if value else "off"
    if isinstance(value, tuple | list | np.ndarray) and np.ndim(value) > 0:
        return (" " if np.ndim(value) > 1 else ",").join(map(_as_written, value))
    return str(value)


def _overrides(options: Options) -> tuple[str, ...]:
    if options is None:
        return ()
    if not isinstance(options, Mapping):
        raise TypeError(f"options must be a dict, not {options!r}")
    return tuple(f"{key}={_as_written(value)}" for key, value in options.items())


def parse_level(game: str, text: str | bytes, options: Options = None) -> Level:
    """Make a level of the text of a level file. `options` override the file's."""
    data = text.encode() if isinstance(text, str) else text
    return _native.parse_level(game, data, _overrides(options))


def load_level(game: str, level: LevelSource | None = None, options: Options = None) -> Level:
    """A shipped level by name, a level file, or the game's default; with `options` changed."""
    shipped = find_game(game).levels
    if isinstance(level, Level):
        if level.game != game:
            raise ValueError(f"{level!r} is not a level of {game}")
        return parse_level(game, level.text, options) if options else level
    if level is None:
        level = next(iter(shipped))
    if not isinstance(level, str | os.PathLike):
        raise TypeError(f"a level is a name, a path or a Level, not {level!r}")
    if isinstance(level, str) and level in shipped:
        return parse_level(game, shipped[level], options)
    path = Path(level)
    if not path.exists():
        raise FileNotFoundError(
            f"{str(path)!r} is neither a file nor one of {game}'s levels: {', '.join(shipped)}"
        )
    with path.open("rb") as file:
        data = file.read(_MAX_LEVEL_BYTES + 1)
    if len(data) > _MAX_LEVEL_BYTES:
        raise ValueError(f"{path} is too large to be a level")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        data = data.decode("utf-16").encode()
    name = os.fsencode(path).decode(errors="replace")
    return _native.parse_level(game, data, _overrides(options), name)


def generate_level(
    game: str,
    seed: int,
    size: tuple[int, int] | None = None,
    difficulty: int | None = None,
    options: Options = None,
) -> Level:
    """The level that `tileyard generate` prints for the same seed, size and difficulty."""
    if size is not None and (not isinstance(size, tuple | list) or len(size) != 2):
        raise TypeError(f"size must be (width, height), not {size!r}")
    width, height = size or (0, 0)
    level = _native.generate_level(game, seed, width, height, difficulty or 0)
    return load_level(game, level, options)


def state_from_observation(
    observation: Mapping[str, Any] | str, options: Options = None, seed: int = 0
) -> State:
    """Rebuild a state from what a bot is sent, with the `options` of its start message.

    An observation doesn't tell the future, so `seed` decides the random draws to come.
    """
    fields = json.loads(observation) if isinstance(observation, str) else observation
    if not isinstance(fields, Mapping) or not isinstance(fields.get("game"), str):
        raise ValueError('an observation is an object with a "game"')
    text = json.dumps(dict(fields))
    values = {key: _as_written(value) for key, value in (options or {}).items()}
    level = _native.recall_level(fields["game"], json.dumps(values), text)
    return _native.recall_state(level, text, seed)
