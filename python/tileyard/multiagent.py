"""The team games behind PettingZoo's two interfaces."""

import re
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded
from numpy.typing import ArrayLike
from pettingzoo import AECEnv, ParallelEnv

from .common import OneGame
from .core import Core, Settings
from .games import find_game
from .layout import Bytes
from .render import FRAMES_PER_SECOND, MODES, Renderer

if TYPE_CHECKING:
    from typing_extensions import Unpack

Observation = dict[str, Bytes]


class _TeamGame(OneGame):
    """What the two share. Seat `red1` is agent `red_1`, as PettingZoo likes them named."""

    _simultaneous: bool

    def __init__(
        self,
        game: str,
        *,
        render_mode: str | None = None,
        max_cycles: int | None = None,
        **settings: "Unpack[Settings]",
    ) -> None:
        rules = find_game(game)
        if not rules.teams:
            raise ValueError(f"{game} is played alone: use gymnasium.make")
        if rules.simultaneous != self._simultaneous:
            other = "ParallelGame" if rules.simultaneous else "TurnBasedGame"
            raise ValueError(f"{game} is played through tileyard.{other}")
        settings.setdefault("record", True)
        settings.setdefault("max_episode_steps", max_cycles)  # PettingZoo's name for it
        self.core = Core(game, settings)
        self.layout = self.core.layout
        seats = self.core.levels[0].seats
        if any(list(level.seats) != list(seats) for level in self.core.levels):
            raise ValueError("the levels of the pool differ in their seats")
        self.teams = {re.sub(r"(\d+)$", r"_\1", seat): team for seat, team in seats.items()}
        self.possible_agents = list(self.teams)
        self.agents: list[str] = []
        self.observation_spaces = {agent: self._observation_space() for agent in self.teams}
        self.action_spaces = {agent: self.layout.action_space() for agent in self.teams}
        self.state_layout = self.core.state_layout
        self.state_space = self.state_layout.observation_space()
        self.metadata = {
            "name": f"tileyard_{game}_v0",
            "render_modes": list(MODES),
            "render_fps": FRAMES_PER_SECOND,
            "is_parallelizable": self._simultaneous,
        }
        self.render_mode = render_mode
        self._renderer = Renderer(render_mode)

    def _observation_space(self) -> spaces.Dict:
        mask = spaces.Box(0, 1, (sum(self.layout.picks),), np.int8)
        return spaces.Dict({"observation": self.layout.observation_space(), "action_mask": mask})

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def _begin(self, seed: int | None, options: dict[str, Any] | None) -> None:
        self.core.reset(seed, options)
        self.agents = list(self.possible_agents)
        self._show()

    def _check_playing(self) -> None:
        if not self.agents:
            raise ResetNeeded("there is no episode under way: call reset()")

    def _seat_of(self, agent: str) -> int:
        if agent not in self.teams:
            raise ValueError(f"there is no agent {agent!r}; use {', '.join(self.teams)}")
        return self.possible_agents.index(agent)

    def observe(self, agent: str) -> Observation:
        observation, mask = self.core.batch.observe_seat(0, self._seat_of(agent))
        return {"observation": observation, "action_mask": mask}

    def state(self) -> Bytes:
        """The whole game, for a central critic. `state_layout.split` names its parts."""
        state: Bytes = self.core.batch.overview()[0]
        return state

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()


class ParallelGame(_TeamGame, ParallelEnv):
    """A simultaneous game. A dead player stays listed, with a mask that allows only waiting."""

    _simultaneous = True

    def reset(
        self, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[dict[str, Observation], dict[str, dict[str, Any]]]:
        self._begin(seed, options)
        return {a: self.observe(a) for a in self.agents}, {a: {} for a in self.agents}

    def step(
        self, actions: dict[str, ArrayLike]
    ) -> tuple[
        dict[str, Observation],
        dict[str, float],
        dict[str, bool],
        dict[str, bool],
        dict[str, dict[str, Any]],
    ]:
        """An agent that is left out waits."""
        self._check_playing()
        if not isinstance(actions, dict):
            raise TypeError(f"actions must be a dict by agent, not {type(actions).__name__}")
        agents, slots = self.agents, len(self.layout.picks)
        picks = np.zeros((1, len(agents), slots), np.int64)
        for agent, action in actions.items():
            row = np.asarray(action)
            if row.dtype.kind not in "iu":
                raise TypeError(f"{agent}'s action must be whole numbers, not {row.dtype}")
            if row.shape != (slots,):
                raise ValueError(f"{agent}'s action must have the shape ({slots},): {row.shape}")
            picks[0, self._seat_of(agent)] = row
        observations, masks, _, rewards, terminated, truncated, _ = self.core.batch.step(picks)
        if terminated[0] or truncated[0]:
            self.agents = []
        self._show()
        return (
            {
                agent: {"observation": observation, "action_mask": mask}
                for agent, observation, mask in zip(agents, observations[0], masks[0], strict=True)
            },
            dict(zip(agents, rewards[0].tolist(), strict=True)),
            dict.fromkeys(agents, bool(terminated[0])),
            dict.fromkeys(agents, bool(truncated[0])),
            {agent: {} for agent in agents},
        )


class TurnBasedGame(_TeamGame, AECEnv):
    """A game of turns. An agent stays selected for as long as its turn lasts."""

    _simultaneous = False

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        self._begin(seed, options)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self.agent_selection: str = self.agents[self.core.batch.observe()[2][0]]
        self._skip_agent_selection = None

    def step(self, action: int | None) -> None:
        self._check_playing()
        agent = self.agent_selection
        if self.terminations[agent] or self.truncations[agent]:
            self._was_dead_step(action)
            return
        _, _, seats, rewards, terminated, truncated, _ = self.core.batch.step(np.array([action]))
        by_team = dict(zip(self.core.game.teams, rewards[0].tolist(), strict=True))
        self.rewards = {name: by_team[team] for name, team in self.teams.items()}
        self.terminations = dict.fromkeys(self.agents, bool(terminated[0]))
        self.truncations = dict.fromkeys(self.agents, bool(truncated[0]))
        self._cumulative_rewards[agent] = 0.0
        self._accumulate_rewards()
        self.agent_selection = self.agents[seats[0]]
        self._show()
