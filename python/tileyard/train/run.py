"""A training run: rounds of playing and learning, with its ratings, curves and checkpoints."""

import os
import random
import time
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import torch
from torch.utils.tensorboard import SummaryWriter
from tqdm import tqdm

from .._native import Level
from ..games import GAMES
from . import ladder, opponents
from .league import League
from .ppo import Experience, Learner
from .settings import Settings

CHECKPOINT_FORMAT = 1
_SECONDS_BETWEEN_CHECKPOINTS = 15
_RATINGS, _FIRST_RATING_SECONDS = 30, 15


@dataclass
class Progress:
    """What a checkpoint keeps, beside the network and its optimiser."""

    seconds: float = 0
    rounds: int = 0
    steps: int = 0
    earlier: list[bytes] = field(default_factory=list)


class Run:
    """Trains towards the weights file `out`, and keeps its other files in `folder`."""

    def __init__(
        self, levels: Sequence[Level], settings: Settings, seed: int, out: Path, folder: Path
    ) -> None:
        self.game, self.settings, self.out, self.folder = levels[0].game, settings, out, folder
        self.identity = {"game": self.game, "seed": seed, "hidden": list(settings.hidden)}
        saved = self._read_checkpoint()
        self.progress = Progress(**saved.get("progress", {}))
        # A run that resumes must not play its first games over again.
        random.seed(f"{seed} {self.progress.rounds}")
        torch.manual_seed(random.getrandbits(63))
        league = League(
            levels,
            settings.games,
            opponents.FIRST,
            step_limit=settings.step_limit,
            seed=random.getrandbits(63),
        )
        self.learner = Learner(league, settings, "cuda" if torch.cuda.is_available() else "cpu")
        self.parts = {name: getattr(self.learner, name) for name in ("policy", "muon", "adam")}
        for name in self.parts.keys() & saved.keys():
            self.parts[name].load_state_dict(saved[name])

    def _read_checkpoint(self) -> dict[str, Any]:
        path = self.folder / "checkpoint.pt"
        if not path.exists():
            return {}
        advice = "name another --out, or delete that folder to start afresh"
        try:
            saved = dict(torch.load(path, map_location="cpu", weights_only=True))
        except Exception as error:  # PyTorch raises many kinds
            raise ValueError(f"{path} is damaged, or no checkpoint; {advice}") from error
        if saved.get("format") != CHECKPOINT_FORMAT:
            raise ValueError(f"{path} is from a newer Tileyard; {advice}")
        for key, value in self.identity.items():
            if saved[key] != value:
                raise ValueError(f"{path} has the {key} {saved[key]}, not {value}; {advice}")
        return saved

    def save(self) -> None:
        """Each file is written whole and then renamed, so that a kill leaves the last good one."""
        checkpoint = self.identity | {
            "format": CHECKPOINT_FORMAT,
            "progress": asdict(self.progress),
            **{name: part.state_dict() for name, part in self.parts.items()},
        }
        draft = self.folder / "draft"
        draft.write_bytes(self.learner.policy.export())
        os.replace(draft, self.out)
        torch.save(checkpoint, draft)
        os.replace(draft, self.folder / "checkpoint.pt")

    def play_round(self) -> tuple[Experience, dict[str, float]]:
        progress = self.progress
        experience = self.learner.play()
        losses = self.learner.learn(experience, 1 - progress.seconds / (60 * self.settings.minutes))
        if GAMES[self.game].teams:
            latest = self.learner.policy.export()
            opponents.refresh(self.learner.league, progress.rounds, latest, progress.earlier)
        progress.rounds += 1
        progress.steps += len(experience.returns)
        return experience, losses

    def train(self, unseen: Sequence[Level]) -> dict[str, float]:
        """Train until the time is up, and return the last ratings."""
        progress, total = self.progress, 60 * self.settings.minutes
        started = time.monotonic() - progress.seconds
        rated_at = saved_at = progress.seconds
        form = "{percentage:3.0f}% |{bar:20}| {desc}"
        with (
            # Whatever a killed run logged after its last checkpoint is dropped.
            SummaryWriter(self.folder, purge_step=progress.steps + 1) as curves,
            tqdm(total=total, bar_format=form, mininterval=1, disable=None) as bar,
        ):
            while progress.seconds < total:
                for name, loss in self.play_round()[1].items():
                    curves.add_scalar(f"loss/{name}", loss, progress.steps)
                progress.seconds = time.monotonic() - started
                # The policy changes fastest at the start, so ratings come more often then.
                wait = min(total / _RATINGS, rated_at / 2)
                if progress.seconds - rated_at > max(wait, _FIRST_RATING_SECONDS):
                    rated_at = progress.seconds
                    self._rate(unseen, curves)
                if progress.seconds - saved_at > min(saved_at, _SECONDS_BETWEEN_CHECKPOINTS):
                    saved_at = progress.seconds
                    self.save()
                bar.set_description_str(self._status(), refresh=False)
                bar.update(min(progress.seconds, total) - bar.n)
            self.save()
            return self._rate(unseen, curves)

    def _status(self) -> str:
        minutes, seconds = divmod(round(self.progress.seconds), 60)
        return f"{minutes:3}:{seconds:02} {self.progress.steps:>13,} steps"

    def _rate(self, unseen: Sequence[Level], curves: SummaryWriter) -> dict[str, float]:
        ratings = ladder.rate(
            self.learner.policy, unseen, self.settings.step_limit, self.progress.rounds
        )
        for name, value in ratings.items():
            curves.add_scalar(f"ladder/{name}", value, self.progress.steps)
        parts = [
            f"rating {value:.2f}" if name == "rating" else f"{name} {value:.0%}"
            for name, value in ratings.items()
        ]
        tqdm.write(f"{self._status()}  {', '.join(parts)}")
        return ratings
