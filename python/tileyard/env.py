"""One game behind Gymnasium's `Env`."""

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np

from .common import OneGame
from .core import ANY_LEVEL, Core, Settings
from .layout import Bytes, Flags
from .opponents import Opponents
from .render import FRAMES_PER_SECOND, MODES, Renderer

if TYPE_CHECKING:
    from typing_extensions import Unpack


class GameEnv(OneGame, gymnasium.Env[Bytes, Any]):
    """A solo game, or a whole team against an opponent."""

    metadata = {"render_modes": list(MODES), "render_fps": FRAMES_PER_SECOND}  # noqa: RUF012

    def __init__(
        self,
        game: str,
        *,
        opponent: Opponents = None,
        team: str | None = None,
        episode_statistics: bool = False,
        render_mode: str | None = None,
        **settings: "Unpack[Settings]",
    ) -> None:
        settings.setdefault("record", True)
        self.core = Core.against_bot(game, settings, opponent, team=team)
        self.layout = self.core.layout
        self.observation_space = self.layout.observation_space(self.core.team_shape)
        self.action_space = self.layout.action_space(self.layout.agents)
        self.render_mode = render_mode
        self._renderer = Renderer(render_mode)
        self._is_watched = render_mode == "human"
        self._has_statistics = episode_statistics
        self._has_extras = self._is_watched or episode_statistics or self.core.draws_opponent

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Bytes, dict[str, Any]]:
        """Start an episode; `options={"level": i}` picks one of the pool."""
        super().reset(seed=seed)
        batch = self.core.batch
        if seed is None and not options and batch.started:
            batch.start(0, None, ANY_LEVEL)  # Short episodes make this the common case.
        else:
            self.core.reset(seed, options, self.np_random)
        answer = batch.observe_one()
        if self._has_extras:
            self._add_extras(answer[1])
        return answer

    def step(self, action: Any) -> tuple[Bytes, float, bool, bool, dict[str, Any]]:
        answer = self.core.batch.step_one(action)
        if self._has_extras:
            self._add_extras(answer[4])
        return answer

    def _add_extras(self, info: dict[str, Any]) -> None:
        if self.core.draws_opponent:
            info["opponent"] = self.core.batch.opponents().item()
        if self._has_statistics and "outcome" in info:
            episodes = self.core.finished_episodes(info["outcome"]) or {}
            info["episode"] = {key: values.item() for key, values in episodes.items()}
        if self._is_watched:
            self.render()

    def action_masks(self) -> Flags:
        """The latest `info["action_mask"]`, under the name that sb3-contrib looks for."""
        mask: Bytes = self.core.batch.observe_one()[1]["action_mask"]
        return mask.view(np.bool_)

    def random_action(self) -> Any:
        """A legal action, drawn with the action space's generator."""
        return self.core.random_actions(self.action_space.np_random)[0]
