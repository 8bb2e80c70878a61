"""Many games behind Gymnasium's `VectorEnv`, stepped in one call to the engine."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium import Space
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from .common import ManyGames
from .core import ANY_LEVEL, Core, Settings
from .layout import Bytes, Flags
from .opponents import Opponents
from .render import FRAMES_PER_SECOND, MODES, Renderer

if TYPE_CHECKING:
    from typing_extensions import Unpack


class GameVectorEnv(ManyGames, VectorEnv[Bytes, Any, NDArray[Any]]):
    """Environment i behaves exactly as a `GameEnv` that was reset with `seed + i`.

    With `copy=False` every step overwrites the arrays that the last one returned.
    """

    metadata = {  # noqa: RUF012
        "render_modes": list(MODES),
        "render_fps": FRAMES_PER_SECOND,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        *,
        opponent: Opponents = None,
        team: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        threads: int = 1,
        copy: bool = True,
        episode_statistics: bool = False,
        render_mode: str | None = None,
        **settings: "Unpack[Settings]",
    ) -> None:
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self._needs_resets = self.autoreset_mode is AutoresetMode.DISABLED
        self._restarts_at_once = self.autoreset_mode is AutoresetMode.SAME_STEP
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        self.render_mode = render_mode
        self._renderer = Renderer(render_mode)
        self.core = Core.against_bot(
            game, settings, opponent, team=team, count=num_envs, threads=threads, copy=copy
        )
        self.layout = self.core.layout
        self.num_envs = num_envs
        self.copy = copy
        self._has_statistics = episode_statistics
        self.single_observation_space = self.layout.observation_space(self.core.team_shape)
        self.single_action_space = self.layout.action_space(self.layout.agents)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._everyone = np.ones(num_envs, np.bool_)
        self._unreset = np.zeros(num_envs, np.bool_)  # only without autoreset

    @cached_property
    def observation_space(self) -> Space[Any]:  # type: ignore[override]
        """Made only on demand, since its bounds take more memory than the games do."""
        return batch_space(self.single_observation_space, self.num_envs)

    def _info(self, masks: Bytes, seats: Bytes) -> dict[str, Any]:
        everyone = self._everyone.copy() if self.copy else self._everyone
        info = {"action_mask": masks, "_action_mask": everyone}
        if self.core.opponents:
            info["seat"], info["_seat"] = seats, everyone
            if self.core.draws_opponent:
                info["opponent"], info["_opponent"] = self.core.batch.opponents(), everyone
        return info

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Bytes, dict[str, Any]]:
        """`options` may hold a "reset_mask", and the pool's "level" for all or for each."""
        super().reset(seed=seed if isinstance(seed, int) else None)
        self.core.reset(seed, options, self.np_random)
        chosen = (options or {}).get("reset_mask")
        self._unreset[slice(None) if chosen is None else chosen] = False
        observations, masks, seats = self.core.batch.observe()
        if self.render_mode == "human":
            self.render()
        return observations, self._info(masks, seats)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Bytes, NDArray[np.float32], Flags, Flags, dict[str, Any]]:
        if self._needs_resets and self._unreset.any():
            raise ResetNeeded(f"environments {np.flatnonzero(self._unreset)} need a reset")
        observations, masks, seats, rewards, won_or_lost, cut_short, outcomes = (
            self.core.batch.step(actions)
        )
        over = won_or_lost | cut_short
        info = self._info(masks, seats)
        info["outcome"], info["_outcome"] = outcomes, over
        episodes = self._has_statistics and self.core.finished_episodes(outcomes)
        if self._needs_resets:
            self._unreset |= over
        elif self._restarts_at_once and over.any():
            observations, info = self._restart(observations, info, over)
        if episodes:
            info["episode"], info["_episode"] = episodes, over
        if self.render_mode == "human":
            self.render()
        return observations, rewards, won_or_lost, cut_short, info

    def _restart(
        self, observations: Bytes, info: dict[str, Any], over: Flags
    ) -> tuple[Bytes, dict[str, Any]]:
        last = np.full(self.num_envs, None, object)
        last_info = {key: (over if key[0] == "_" else info[key]).copy() for key in info}
        for index in np.flatnonzero(over).tolist():
            last[index] = observations[index].copy()
            self.core.batch.start(index, None, ANY_LEVEL)
        observations, masks, seats = self.core.batch.observe()
        finals = {"final_obs": last, "_final_obs": over, "final_info": last_info}
        return observations, info | self._info(masks, seats) | finals | {"_final_info": over}

    def action_masks(self) -> Flags:
        """The latest `info["action_mask"]`, as booleans."""
        return self.core.batch.observe()[1].view(np.bool_)

    def render(self) -> tuple[Any, ...] | None:
        """A frame of each environment; a window shows the first."""
        if self.render_mode in (None, "human"):
            self._renderer.render(self.game_state(0))
            return None
        return tuple(self._renderer.render(self.game_state(i)) for i in range(self.num_envs))

    def close_extras(self, **kwargs: Any) -> None:
        self._renderer.close()
