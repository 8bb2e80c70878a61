"""Train sb3-contrib's MaskablePPO, on the CPU, to escape from mazes that it has never seen.

pip install . sb3-contrib matplotlib
python examples/python/train_maze.py --curve maze-learning.svg
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import gymnasium as gym
import numpy as np
import tileyard
import torch
from numpy.typing import NDArray
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecEnv

SIDE = 9
# Given the usual 50 steps a square, even aimless wandering would often get out.
STEP_LIMIT = 150
TRAINING_MAZES, TEST_MAZES = 2000, 500
AROUND = np.array([(0, -1), (0, 1), (-1, 0), (1, 0)])  # up, down, left, right
CELL_KINDS = 6

Array = NDArray[Any]


class Mazes(VecEnv):
    """Tileyard's batch as a Stable-Baselines3 one, with chalk marks in place of a memory."""

    def __init__(self, levels: list[tileyard.Level], count: int) -> None:
        self.games = tileyard.GameVectorEnv(
            "maze",
            count,
            level=levels,
            view=5,
            shaping=1,
            max_episode_steps=STEP_LIMIT,
            autoreset_mode="SameStep",
        )
        self.visits = np.zeros((count, SIDE + 2, SIDE + 2), np.float32)
        size = self.features(self.games.reset()[0]).shape[1]
        space = gym.spaces.Box(-1, 1, (size,), np.float32)
        super().__init__(count, space, self.games.single_action_space)

    def features(self, observations: Array, rows: Array | None = None) -> Array:
        """Mark the square underfoot, and describe the view, the goals and the marks nearby."""
        rows = np.arange(len(observations)) if rows is None else rows
        parts = self.games.layout.split(observations)
        x, y = parts["position"].T + 1
        self.visits[rows, y, x] += 1
        marks = self.visits[rows[:, None], y[:, None] + AROUND[:, 1], x[:, None] + AROUND[:, 0]]
        columns = [
            np.eye(CELL_KINDS)[parts["view"], 1:],
            parts["items"] / SIDE,
            parts["exit"] / SIDE,
            parts["holding"].all(axis=1),
            *(marks == count for count in range(3)),
            marks / marks.max(axis=1, keepdims=True).clip(1),
        ]
        return np.hstack([part.reshape(len(rows), -1) for part in columns], dtype=np.float32)

    def reset(self, options: dict[str, Any] | None = None) -> Array:
        self.visits[:] = 0
        return self.features(self.games.reset(seed=0, options=options)[0])

    def step_async(self, actions: Array) -> None:
        self.actions = actions

    def step_wait(self) -> tuple[Array, Array, Array, list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.games.step(self.actions)
        self.outcomes = info["outcome"]
        infos: list[dict[str, Any]] = [{} for _ in rewards]
        for row in np.flatnonzero(truncated):
            last = self.features(info["final_obs"][row][None], np.array([row]))[0]
            infos[row] = {"TimeLimit.truncated": True, "terminal_observation": last}
        self.visits[terminated | truncated] = 0
        return self.features(observations), rewards, terminated | truncated, infos

    def env_method(self, method_name: str, *_: Any, **__: Any) -> Any:
        return getattr(self.games, method_name)()

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self.games, attr_name)] * self.games.num_envs

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self.games, attr_name, value)

    def env_is_wrapped(self, wrapper_class: Any, indices: Any = None) -> list[bool]:
        return [False] * self.games.num_envs

    def close(self) -> None:
        self.games.close()


def distinct_mazes(count: int) -> list[tileyard.Level]:
    """Mazes that differ in their walls, not only in where things are."""
    found: dict[tuple[str, ...], tileyard.Level] = {}
    seed = 0
    while len(found) < count:
        level = tileyard.generate_level("maze", seed, (SIDE, SIDE))
        rows = tileyard.State(level).observation()["map"]
        found.setdefault(tuple(row[1:-1] for row in rows[1:-1]), level)
        seed += 1
    levels = list(found.values())
    return [levels[i] for i in np.random.default_rng(0).permutation(count)]


def win_rate(mazes: Mazes, choose: Callable[[Array], Array]) -> float:
    """Play each of the mazes once."""
    features = mazes.reset({"level": np.arange(mazes.num_envs)})
    playing, wins = np.ones(mazes.num_envs, bool), 0
    while playing.any():
        features, _, over, _ = mazes.step(choose(features))
        wins += int((mazes.outcomes[playing] == 1).sum())
        playing &= ~over
    return wins / len(playing)


def model_win_rate(model: MaskablePPO, test: Mazes) -> float:
    def choose(features: Array) -> Array:
        masks = test.games.action_masks()
        actions: Array = model.predict(features, action_masks=masks, deterministic=True)[0]
        return actions

    return win_rate(test, choose)


def new_model(levels: list[tileyard.Level]) -> MaskablePPO:
    return MaskablePPO(
        "MlpPolicy",
        Mazes(levels, 128),
        n_steps=64,
        batch_size=1024,
        n_epochs=4,
        learning_rate=2e-3,
        gamma=0.97,
        gae_lambda=0.9,
        ent_coef=0.01,
        seed=0,
        device="cpu",
    )


def draw_curve(points: list[tuple[int, float]], baseline: float, path: str) -> None:
    from matplotlib import pyplot

    steps, wins = np.array(points).T
    pyplot.rcParams["svg.fonttype"] = "none"
    pyplot.figure(figsize=(6.4, 3.4), layout="constrained")
    pyplot.plot(steps / 1000, 100 * wins, marker=".", label="MaskablePPO")
    pyplot.axhline(100 * baseline, color="grey", linestyle=":", label="random legal moves")
    pyplot.xlabel("thousands of training steps")
    pyplot.ylabel(f"% won of {TEST_MAZES} unseen mazes")
    pyplot.ylim(-3, 100)
    pyplot.grid(alpha=0.3)
    pyplot.legend(loc="center right")
    pyplot.savefig(path)


def main() -> None:
    parser = argparse.ArgumentParser(description="Train a policy to escape from unseen mazes.")
    parser.add_argument("--rounds", type=int, default=20, help="of 49,152 steps (default 20)")
    parser.add_argument("--curve", metavar="FILE", help="draw the learning curve")
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    started = time.monotonic()

    levels = distinct_mazes(TRAINING_MAZES + TEST_MAZES)
    test = Mazes(levels[:TEST_MAZES], TEST_MAZES)
    test.games.action_space.seed(0)
    baseline = win_rate(test, lambda _: test.games.random_actions())
    print(f"random legal moves win {baseline:.1%} within {STEP_LIMIT} steps")
    model = new_model(levels[TEST_MAZES:])
    points = [(0, model_win_rate(model, test))]
    for _ in range(arguments.rounds):
        model.learn(6 * 64 * 128, reset_num_timesteps=False)
        points.append((model.num_timesteps, model_win_rate(model, test)))
        print(
            f"{model.num_timesteps:>9,} steps: {points[-1][1]:6.1%} of unseen mazes won, after "
            f"{time.monotonic() - started:.0f} s ({time.process_time():.0f} s of CPU)",
            flush=True,
        )
    if arguments.curve:
        draw_curve(points, baseline, arguments.curve)


if __name__ == "__main__":
    main()
