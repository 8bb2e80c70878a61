"""Whole PPO training on one core, beside Stable-Baselines3, in the same run.

    pip install ".[train]" minigrid sb3-contrib
    python bench/training.py

Times are CPU time, and leave out imports, making the levels and testing the policies.
"""

import sys
import time
from collections.abc import Callable
from dataclasses import replace
from importlib.metadata import version
from pathlib import Path

import minigrid
import torch
from minigrid.wrappers import ImgObsWrapper
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env
from tileyard import GAMES
from tileyard.train import opponents
from tileyard.train.ladder import outcomes_of
from tileyard.train.league import League
from tileyard.train.ppo import Learner
from tileyard.train.settings import DEFAULTS, training_levels

sys.path.append(str(Path(__file__).resolve().parents[1] / "examples/python"))
import train_maze

MINIGRID = "MiniGrid-DoorKey-16x16-v0"
GOAL, PATIENCE_SECONDS = 0.95, 600


def timed(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def minigrid_pace() -> float:
    """With the example's settings, which are several times quicker than the library's defaults."""
    envs = make_vec_env(MINIGRID, 128, wrapper_class=ImgObsWrapper)
    model = PPO("MlpPolicy", envs, n_steps=64, batch_size=1024, n_epochs=4, device="cpu")
    model.learn(1)
    seconds = timed(lambda: model.learn(3 * 64 * 128))
    return float(model.num_timesteps / seconds)


def our_pace(game: str, rounds: int = 12) -> float:
    """With the default settings, and in a team game the opponents that a run has once under way."""
    settings = DEFAULTS[game]
    league = League(training_levels(game), settings.games, opponents.FIRST)
    learner = Learner(league, settings)
    for number, name in enumerate(opponents.FIRST):
        if name == "random" and GAMES[game].teams:
            league.set_opponent(number, learner.policy.export())
    learner.learn(learner.play())
    seconds = sum(timed(lambda: learner.learn(learner.play())) for _ in range(rounds))
    return rounds * settings.horizon * len(learner.rows.rewards) / seconds


def seconds_to_goal(train: Callable[[], object], win_rate: Callable[[], float]) -> float:
    seconds = 0.0
    while win_rate() < GOAL:
        seconds += timed(train)
        if seconds > PATIENCE_SECONDS:
            return float("inf")
    return seconds


def race_through_mazes() -> tuple[float, float]:
    """The example's time and ours, on the example's mazes and with its limit on steps."""
    levels = train_maze.distinct_mazes(train_maze.TRAINING_MAZES + train_maze.TEST_MAZES)
    unseen, training = levels[: train_maze.TEST_MAZES], levels[train_maze.TEST_MAZES :]

    model, test = train_maze.new_model(training), train_maze.Mazes(unseen, len(unseen))
    theirs = seconds_to_goal(
        lambda: model.learn(2 * 64 * 128, reset_num_timesteps=False),
        lambda: train_maze.model_win_rate(model, test),
    )
    torch.manual_seed(0)
    settings = replace(DEFAULTS["maze"], step_limit=train_maze.STEP_LIMIT)
    learner = Learner(League(training, settings.games, step_limit=settings.step_limit), settings)
    trial = League(unseen, len(unseen), step_limit=settings.step_limit)
    ours = seconds_to_goal(
        lambda: learner.learn(learner.play()),
        lambda: float((outcomes_of(learner.policy, trial) > 0).mean()),
    )
    return theirs, ours


def main() -> None:
    torch.set_num_threads(1)
    baseline = minigrid_pace()
    print(
        f"Stable-Baselines3 {version('stable-baselines3')} on MiniGrid {minigrid.__version__}, "
        f"with PyTorch {version('torch')}: {baseline:,.0f} steps a second\n"
    )
    print("| game | steps a second | times that |\n|---|--:|--:|")
    for game in DEFAULTS:
        pace = our_pace(game)
        print(f"| {game} | {pace:,.0f} | {pace / baseline:.1f} |", flush=True)
    theirs, ours = race_through_mazes()
    print(f"\nTo win {GOAL:.0%} of unseen mazes, the example takes {theirs:.1f} s.")
    print(f"tileyard.train takes {ours:.1f} s, which is {ours / theirs:.3f} of that.")


if __name__ == "__main__":
    main()
