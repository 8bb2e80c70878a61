"""Turning a function or a trained policy into a bot for matches and tournaments."""

import inspect
import json
import os
import pickle
import site
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol, TextIO

import cloudpickle
import gymnasium
import numpy as np
from numpy.typing import ArrayLike

from . import _native
from ._native import State
from .core import Core
from .games import state_from_observation
from .layout import Layout
from .opponents import Policy, Predictor, as_function

FORMAT = 1
_Predictor = Predictor  # Its name in the bots that 1.0.0 exported.
PLAYER_FILE = "player.pickle"
LAUNCHER = '''\
"""A bot exported by the tileyard package. Run it with `--runtime` and a Python that has that."""

import os
import sys
from pathlib import Path

# A bot's threads and memory are limited, and it thinks about one position at a time.
for name in ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS"):
    os.environ[name] = "1"

try:
    from tileyard.bots import serve_folder
except ImportError as error:
    sys.exit(f"{error}: pass --runtime with the virtual environment that has tileyard installed")

serve_folder(Path(__file__).parent)
'''


class Player(Protocol):
    def __call__(self, state: State, seats: Sequence[str]) -> dict[str, str]:
        """The action of each seat; they are of one team, and may all act."""


@dataclass
class FunctionPlayer:
    function: Callable[[State, str], str]

    def __call__(self, state: State, seats: Sequence[str]) -> dict[str, str]:
        return {seat: self.function(state.copy(), seat) for seat in seats}


@dataclass
class PolicyPlayer:
    policy: Policy
    game: str
    layout: Layout
    whole_team: bool
    """Whether the policy steers a whole team in one call, as in Gymnasium's environments."""

    def __call__(self, state: State, seats: Sequence[str]) -> dict[str, str]:
        if state.level.game != self.game:
            raise ValueError(f"this policy plays {self.game}, not {state.level.game}")
        batch = _native.Batch((state.level,), view=self.layout.view)
        layout = Layout.of(batch)
        if (layout.fields, layout.picks) != (self.layout.fields, self.layout.picks):
            raise ValueError("this level's seats or actions are not those that the policy knows")
        batch.put(0, state)
        teams = state.level.seats
        numbers = {seat: number for number, seat in enumerate(teams)}
        if self.whole_team:
            team = [seat for seat in teams if teams[seat] == teams[seats[0]]]
            seen, masks = zip(*(batch.observe_seat(0, numbers[seat]) for seat in team), strict=True)
            rows = np.reshape(self.policy(np.stack(seen), np.concatenate(masks)), (len(team), -1))
            picks: dict[str, ArrayLike] = dict(zip(team, rows, strict=True))
        else:
            picks = {seat: self.policy(*batch.observe_seat(0, numbers[seat])) for seat in seats}
        # In training an illegal pick is a step in which nothing happens. A referee has none such.
        return {
            seat: batch.action_text(0, numbers[seat], picks[seat]) or state.legal(seat)[0]
            for seat in seats
        }


def export_function(function: Callable[[State, str], str], folder: str | os.PathLike[str]) -> Path:
    """Write a bot that calls `function(state, seat)` for the text of each seat's action."""
    if not callable(function):
        raise TypeError(f"{function!r} is not a function")
    return _export(FunctionPlayer(function), Path(folder))


def _changes_what_the_policy_sees_or_does(wrapper: Any) -> bool:
    kinds = (
        *(gymnasium.ObservationWrapper, gymnasium.ActionWrapper),
        *(gymnasium.vector.VectorObservationWrapper, gymnasium.vector.VectorActionWrapper),
    )
    has_other_spaces = any(
        isinstance(space := getattr(wrapper, name, None), gymnasium.Space)
        and space != getattr(wrapper.unwrapped, name)
        for name in ("observation_space", "action_space")
    )
    is_normalising = vars(wrapper).get("norm_obs", False)  # Stable-Baselines3's VecNormalize
    return isinstance(wrapper, kinds) or has_other_spaces or is_normalising


def _check_wrappers(env: Any) -> None:
    """A bot has no wrappers, so it would play on inputs that its policy has never seen."""
    layers = [env]
    while (inner := vars(layers[-1]).get("env", vars(layers[-1]).get("venv"))) is not None:
        layers.append(inner)
    for wrapper in reversed(layers[:-1]):
        if _changes_what_the_policy_sees_or_does(wrapper):
            raise ValueError(
                f"{type(wrapper).__name__} changes the observations or actions, and a bot has no "
                "wrappers; make the same change in the policy function, and pass env.unwrapped"
            )


def export_policy(policy: Any, env: Any, folder: str | os.PathLike[str]) -> Path:
    """Write a bot of a policy that was trained in `env`.

    `policy(observation, mask)` gets what `env` gives for one game (in self-play, for one agent)
    and returns the action. A Stable-Baselines3 model will do too.
    """
    core = getattr(getattr(env, "unwrapped", env), "core", None)
    if not isinstance(core, Core):
        raise TypeError(f"{env!r} is not one of Tileyard's environments")
    _check_wrappers(env)
    policy = as_function(policy)
    if not callable(policy):
        raise TypeError(f"{policy!r} is neither a function nor a model with predict()")
    whole_team = core.game.simultaneous and bool(core.opponents)
    return _export(PolicyPlayer(policy, core.game.name, core.layout, whole_team), Path(folder))


@contextmanager
def _own_modules_by_value() -> Iterator[None]:
    """The sandbox sees only what is installed, so the user's own code goes into the pickle."""
    homes = [sys.prefix, sys.base_prefix, site.getusersitepackages(), *site.getsitepackages()]
    homes.append(str(Path(__file__).parent))
    registered = cloudpickle.list_registry_pickle_by_value()
    own = [
        module
        for name, module in list(sys.modules.items())
        if isinstance(file := getattr(module, "__dict__", {}).get("__file__"), str)
        and file.endswith(".py")
        and os.path.isabs(file)
        and inspect.ismodule(module)
        and name == module.__name__
        and name not in registered
        and not any(Path(file).is_relative_to(home) for home in homes)
    ]
    for module in own:
        cloudpickle.register_pickle_by_value(module)
    try:
        yield
    finally:
        for module in own:
            cloudpickle.unregister_pickle_by_value(module)


def _python_version() -> str:
    return f"{sys.version_info.major}.{sys.version_info.minor}"


def _export(player: Player, folder: Path) -> Path:
    if (folder / "bot.py").exists() and not (folder / PLAYER_FILE).exists():
        raise FileExistsError(f"{folder} holds a bot that was not exported; choose another folder")
    header = json.dumps({"format": FORMAT, "python": _python_version()})
    with _own_modules_by_value():
        pickled = cloudpickle.dumps(player)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / PLAYER_FILE).write_bytes(header.encode() + b"\n" + pickled)
    (folder / "bot.py").write_text(LAUNCHER)
    return folder


def load_player(folder: str | os.PathLike[str]) -> Player:
    """The player in an exported bot's folder. Like any pickle, it runs its author's code."""
    with (Path(folder) / PLAYER_FILE).open("rb") as file:
        header = json.loads(file.readline())
        if header["format"] > FORMAT:
            raise ValueError(f"{folder} was exported by a newer Tileyard")
        if header["python"] != _python_version():
            raise ValueError(f"{folder} needs Python {header['python']}, not {_python_version()}")
        player: Player = pickle.load(file)
    return player


def serve(player: Player, questions: TextIO, answers: TextIO) -> None:
    """Speak the bot protocol until the game ends. What the player prints goes to the bot's log."""
    start: dict[str, Any] = {}
    for line in questions:
        message = json.loads(line)
        if message["type"] == "start":
            start = message
            answer: dict[str, Any] = {"type": "ready"}
        elif message["type"] == "step":
            state = state_from_observation(
                {"game": start["game"]} | message,
                start["options"],
                start["bot_seed"] + message["step"],
            )
            with redirect_stdout(sys.stderr):
                answer = {"step": message["step"], "actions": player(state, list(message["legal"]))}
        elif message["type"] == "end":
            return
        else:
            continue
        print(json.dumps(answer), file=answers, flush=True)


def serve_folder(folder: str | os.PathLike[str]) -> None:
    """What an exported bot runs."""
    serve(load_player(folder), sys.stdin, sys.stdout)
