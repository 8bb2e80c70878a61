"""Tileyard's environments beside MiniGrid and a do-nothing one, timed in the same run.

    pip install . minigrid
    python bench/environments.py

Every figure includes observations, masks, rewards and resets, and is for the default arguments
unless its row names others. Drawing the actions is not timed, for anyone. Times are the thread's
CPU time, except in the pairs that compare one thread with two, which are by the wall clock and need
an idle machine. The contestants take turns in short rounds, and each keeps its best round, so that
a disturbance doesn't tilt the ratios.
"""

import argparse
import time
from collections.abc import Callable
from importlib.metadata import version
from typing import Any, NamedTuple

import gymnasium as gym
import minigrid
import numpy as np
import tileyard
from tileyard.registry import IDS

MINIGRID = f"MiniGrid {version('minigrid')}"
# Plays for about so many seconds, and returns the steps a second.
Contestant = Callable[[float], float]


class DoNothing(gym.Env[Any, Any]):
    observation_space = gym.spaces.Box(0, 1, (49,), np.int8)
    action_space = gym.spaces.Discrete(4)
    observation = np.zeros(49, np.int8)

    def reset(self, *, seed: int | None = None, options: Any = None) -> tuple[Any, dict[str, Any]]:
        super().reset(seed=seed)
        return self.observation.copy(), {}

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        # Gymnasium's checker insists on a new array.
        return self.observation.copy(), 0.0, False, False, {}


def single(env: gym.Env[Any, Any], steps: int) -> Contestant:
    """Draws a stretch of legal play once, and times playing it again."""
    env.reset(seed=0)
    env.action_space.seed(0)
    draw = getattr(env.unwrapped, "random_action", env.action_space.sample)
    actions = []
    for _ in range(steps):
        actions.append(draw())
        if any(env.step(actions[-1])[2:4]):
            env.reset()

    def run(seconds: float) -> float:
        played, spent = 0, 0.0
        while spent < seconds:
            env.reset(seed=0)
            started = time.thread_time()
            for action in actions:
                _, _, terminated, truncated, _ = env.step(action)
                if terminated or truncated:
                    env.reset()
            played, spent = played + steps, spent + time.thread_time() - started
        return played / spent

    return run


def batched(games: Any, clock: Callable[[], float] = time.thread_time) -> Contestant:
    """Counts a step for each agent that the caller steers."""
    core = getattr(games, "unwrapped", games)
    games.reset(seed=0)
    core.action_space.seed(0)
    for _ in range(200):  # Leave the openings behind.
        games.step(core.random_actions())

    def run(seconds: float) -> float:
        played, spent = 0, 0.0
        while spent < seconds:
            actions = core.random_actions()
            started = clock()
            _held = games.step(actions)  # A learner still has one step's arrays during the next.
            spent += clock() - started
            played += core.num_envs * core.layout.agents
        return played / spent

    return run


class Row(NamedTuple):
    name: str
    run: Contestant
    baseline: str
    goal: float | None = None
    """The least ratio to the baseline that the project aims for."""


def views_and_pools(count: int) -> list[Row]:
    def vector(game: str, **settings: Any) -> Contestant:
        return batched(gym.make_vec(IDS[game], num_envs=count, **settings))

    def self_play(game: str, **settings: Any) -> Contestant:
        return batched(tileyard.SelfPlay(game, count, **settings))

    maze, ctf = "maze, view 7", "ctf self-play, view 11"
    wrapped = gym.wrappers.vector.RecordEpisodeStatistics(gym.make_vec(IDS["maze"], num_envs=count))
    return [
        Row(maze, vector("maze"), MINIGRID),
        *(Row(f"maze, view {view}", vector("maze", view=view), maze, 0.7) for view in (5, 9, 11)),
        Row("maze, pool of 1,000", vector("maze", pool=1000), maze, 0.7),
        Row("maze, episode_statistics", vector("maze", episode_statistics=True), maze),
        Row("maze, RecordEpisodeStatistics", batched(wrapped), maze),
        Row("botmod, view 7", vector("botmod"), MINIGRID),
        Row("botmod, view 11", vector("botmod", view=11), MINIGRID, 2000),
        Row(ctf, self_play("ctf"), MINIGRID, 1500),
        Row("ctf self-play, view 7", self_play("ctf", view=7), ctf, 1),
        Row("ctf self-play, view 15", self_play("ctf", view=15), ctf, 0.6),
        Row("ctf against random", vector("ctf"), MINIGRID),
        Row("pipes self-play", self_play("pipes"), MINIGRID),
        Row("pipes against random", vector("pipes"), MINIGRID),
    ]


def single_games() -> list[Row]:
    gym.register("DoNothing-v0", entry_point=f"{__name__}:DoNothing")
    idle = Row("do-nothing", single(gym.make("DoNothing-v0"), 5000), "do-nothing")
    games = [Row(f"{game}, one game", single(gym.make(IDS[game]), 2000), idle.name) for game in IDS]
    return [idle, *games]


def two_threads(count: int) -> list[Row]:
    rows = []
    for game in IDS:
        make = tileyard.SelfPlay if tileyard.GAMES[game].teams else tileyard.GameVectorEnv
        alone = f"{game} x{count}, one thread"
        for name, threads in ((alone, 1), (f"{game} x{count}, two threads", 2)):
            rows.append(
                Row(name, batched(make(game, count, threads=threads), time.perf_counter), alone)
            )
    return rows


def comparison(row: Row, best: dict[str, float]) -> str:
    if row.name == row.baseline:
        return ""
    ratio = best[row.name] / best[row.baseline]
    text = f"{ratio:11,.2f} of {row.baseline}"
    if row.goal is None:
        return text
    return f"{text} (goal {row.goal:,}: {'met' if ratio >= row.goal else 'MISSED'})"


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Tileyard beside MiniGrid.")
    parser.add_argument("--num-envs", type=int, default=1024, help="in a batch (default 1024)")
    parser.add_argument("--rounds", type=int, default=40, help="default 40")
    parser.add_argument("--seconds", type=float, default=0.01, help="of a round (default 0.01)")
    arguments = parser.parse_args()
    gym.register_envs(minigrid)
    rows = [Row(MINIGRID, single(gym.make("MiniGrid-DoorKey-16x16-v0"), 200), MINIGRID)]
    rows += (
        views_and_pools(arguments.num_envs) + single_games() + two_threads(4 * arguments.num_envs)
    )
    best = {row.name: 0.0 for row in rows}
    for _ in range(arguments.rounds):
        for row in rows:
            best[row.name] = max(best[row.name], row.run(arguments.seconds))
    print(f"{'':32}{'steps a second':>15}{'ns a step':>11}{'ratio':>11}")
    for row in rows:
        speed = best[row.name]
        print(f"{row.name:32}{speed:15,.0f}{1e9 / speed:11,.1f}{comparison(row, best)}")


if __name__ == "__main__":
    main()
