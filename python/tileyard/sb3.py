"""Many games behind Stable-Baselines3's `VecEnv`. Importing this module imports PyTorch."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import ArrayLike, NDArray
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import VecEnv
from stable_baselines3.common.vec_env.base_vec_env import VecEnvIndices

from .common import ManyGames
from .core import ANY_LEVEL
from .layout import Bytes, Flags
from .vector import GameVectorEnv


class GameVecEnv(ManyGames, VecEnv):
    """It takes `GameVectorEnv`'s keywords, and needs no `Monitor` or `ActionMasker`.

    A game that ends starts afresh within the same step, as Stable-Baselines3 expects.
    """

    def __init__(self, game: str, num_envs: int = 1, **keywords: Any) -> None:
        for name in keywords.keys() & {"copy", "autoreset_mode", "episode_statistics"}:
            raise TypeError(f"a VecEnv has no setting {name!r}: Stable-Baselines3 decides that")
        self._games = GameVectorEnv(
            game,
            num_envs,
            autoreset_mode=AutoresetMode.SAME_STEP,
            episode_statistics=True,
            **keywords,
        )
        self.core = self._games.core
        self.layout = self._games.layout
        self.render_mode = self._games.render_mode
        self._masks: Bytes | None = None
        VecEnv.__init__(
            self, num_envs, self._games.single_observation_space, self._games.single_action_space
        )

    def reset(self) -> Bytes:
        """Uses what `seed` and `set_options` were given; the one option is "level"."""
        levels = [options.get("level", ANY_LEVEL) for options in self._options]
        observations, info = self._games.reset(seed=self._seeds, options={"level": levels})
        if self._seeds[0] is not None:
            self.action_space.seed(int(self._seeds[0]))
        self._reset_seeds()
        self._reset_options()
        self._masks = info["action_mask"]
        return observations

    def step_async(self, actions: ArrayLike) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Bytes, NDArray[np.float32], Flags, list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self._games.step(self._actions)
        self._masks = info["action_mask"]
        over = terminated | truncated
        infos: list[dict[str, Any]] = [{"TimeLimit.truncated": cut} for cut in truncated.tolist()]
        for index in np.flatnonzero(over).tolist():
            episode = {key: values[index].item() for key, values in info["episode"].items()}
            infos[index] |= {
                "terminal_observation": info["final_obs"][index],
                "episode": episode,
                "outcome": episode["outcome"],
                "is_success": episode["outcome"] == 1,
            }
            if self.core.draws_opponent:
                infos[index]["opponent"] = info["final_info"]["opponent"][index].item()
        return observations, rewards, over, infos

    def action_masks(self) -> Flags:
        """A row for each game, as sb3-contrib asks for them."""
        return self._games.action_masks() if self._masks is None else self._masks.astype(np.bool_)

    def env_method(
        self, method_name: str, *arguments: Any, indices: VecEnvIndices = None, **keywords: Any
    ) -> list[Any]:
        """There are no separate environments, so this serves only the methods that they'd have."""
        chosen = self._get_indices(indices)
        if method_name in ("game_state", "save_replay"):
            return [getattr(self, method_name)(*arguments, **keywords, index=i) for i in chosen]
        if method_name not in ("action_masks", "render"):
            raise AttributeError(f"the games of a batch have no method {method_name!r}")
        answers = self.action_masks() if method_name == "action_masks" else self.get_images()
        return [answers[index] for index in chosen]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        return [getattr(self, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        raise AttributeError(
            f"can't set {attr_name!r}: a batch's settings are fixed when it's made"
        )

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: VecEnvIndices = None,
    ) -> list[bool]:
        """It does a `Monitor`'s work, which is what evaluation wants to know."""
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]

    def get_images(self) -> Sequence[Any]:
        return self._games.render() or [None] * self.num_envs

    def close(self) -> None:
        self._games.close()
