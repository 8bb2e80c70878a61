"""Tileyard's environments beside MiniGrid and a do-nothing one, timed in the same run.

    pip install . minigrid
    python bench/environments.py

Every figure includes observations, masks, rewards and resets. Drawing the actions is not timed, for
anyone. Times are the thread's CPU time, except in the pairs that compare one thread with two, which
are by the wall clock and need an idle machine. The contestants take turns in short rounds, and each
keeps its best round, so that a disturbance doesn't tilt the ratios.
"""

import argparse
import time
from collections.abc import Callable
from typing import Any

import gymnasium as gym
import minigrid
import numpy as np
import tileyard
from tileyard.registry import IDS

MINIGRID = "MiniGrid-DoorKey-16x16-v0"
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
    games.reset(seed=0)
    games.action_space.seed(0)
    for _ in range(300):  # Leave the openings behind.
        games.step(games.random_actions())

    def run(seconds: float) -> float:
        played, spent = 0, 0.0
        while spent < seconds:
            actions = games.random_actions()
            started = clock()
            games.step(actions)
            spent += clock() - started
            played += games.num_envs * games.layout.agents
        return played / spent

    return run


def vector(game: str, count: int, threads: int = 1) -> Any:
    return gym.make_vec(IDS[game], num_envs=count, copy=False, threads=threads)


def self_play(game: str, count: int, threads: int = 1) -> Any:
    return tileyard.SelfPlay(game, count, copy=False, threads=threads)


def line_up(count: int) -> dict[str, tuple[Contestant, str]]:
    """Each contestant, with the one that it is compared to."""
    gym.register_envs(minigrid)
    gym.register("DoNothing-v0", entry_point=f"{__name__}:DoNothing")
    table = {
        "MiniGrid": (single(gym.make(MINIGRID), 200), "MiniGrid"),
        "do-nothing": (single(gym.make("DoNothing-v0"), 5000), "do-nothing"),
    }
    for game in IDS:
        table[f"{game} single"] = single(gym.make(IDS[game]), 2000), "do-nothing"
        table[f"{game} vector"] = batched(vector(game, count)), "MiniGrid"
        make = vector
        if tileyard.GAMES[game].teams:
            make = self_play
            table[f"{game} self-play"] = batched(make(game, count)), "MiniGrid"
        alone = f"{game} x{4 * count}, one thread"
        for name, threads in ((alone, 1), (f"{game} x{4 * count}, two threads", 2)):
            table[name] = batched(make(game, 4 * count, threads), time.perf_counter), alone
    return table


def main() -> None:
    parser = argparse.ArgumentParser(description="Time Tileyard beside MiniGrid.")
    parser.add_argument("--num-envs", type=int, default=1024, help="in a batch (default 1024)")
    parser.add_argument("--rounds", type=int, default=20, help="default 20")
    parser.add_argument("--seconds", type=float, default=0.02, help="of a round (default 0.02)")
    arguments = parser.parse_args()
    table = line_up(arguments.num_envs)
    best = dict.fromkeys(table, 0.0)
    for _ in range(arguments.rounds):
        for name, (run, _baseline) in table.items():
            best[name] = max(best[name], run(arguments.seconds))
    print(f"{'':34}{'steps a second':>15}{'ns a step':>11}{'ratio':>11}")
    for name, (_run, baseline) in table.items():
        ratio = f"{best[name] / best[baseline]:11,.2f} of {baseline}" if name != baseline else ""
        print(f"{name:34}{best[name]:15,.0f}{1e9 / best[name]:11,.1f}{ratio}")


if __name__ == "__main__":
    main()
