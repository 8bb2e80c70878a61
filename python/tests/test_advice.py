"""A built-in bot's actions for a whole batch."""

import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from tileyard import GameVectorEnv, SelfPlay


def play(env, steps, choose):
    env.reset(seed=5)
    seen = []
    for _ in range(steps):
        actions = choose(env)
        seen += [actions, env.step(actions)[0]]
    return seen


@pytest.mark.parametrize("game", ["maze", "botmod", "ctf", "pipes"])
def test_following_the_veteran_wins(game):
    env = GameVectorEnv(game, 4, team="either" if game == "ctf" else None)
    env.reset(seed=0)
    outcomes = []
    while len(outcomes) < 8:
        actions = env.advice("veteran")
        assert actions in env.action_space
        info = env.step(actions)[4]
        outcomes += info["outcome"][info["_outcome"]].tolist()
    assert outcomes.count(1) >= 7


@pytest.mark.parametrize("game", ["ctf", "pipes"])
def test_advice_repeats_from_the_seed_with_any_threads(game):
    one, two = (SelfPlay(game, 5, pool=3, threads=n, max_episode_steps=20) for n in (1, 2))
    runs = [play(env, 50, lambda env: env.advice("veteran")) for env in (one, one, two)]
    assert one.advice("rookie").shape == one.random_actions().shape
    np.testing.assert_equal(runs[0], runs[1])
    np.testing.assert_equal(runs[0], runs[2])


def test_asking_leaves_the_games_alone():
    def ask_twice(env):
        env.advice("veteran")
        return env.advice("rookie")

    env = GameVectorEnv("ctf", 3, opponent="veteran")
    np.testing.assert_equal(play(env, 40, ask_twice), play(env, 40, lambda e: e.advice("rookie")))


def test_advice_needs_a_known_bot_and_a_reset():
    env = GameVectorEnv("maze", 2)
    with pytest.raises(ValueError, match="veteran"):
        env.advice("vetran")
    with pytest.raises(ResetNeeded):
        env.advice("veteran")
