import copy
import pickle

import numpy as np
import pettingzoo
import pytest
import tileyard
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test
from pettingzoo.utils import parallel_to_aec

# The bases face each other across a mirror, not about the centre.
MIRRORED = """red_spawns: 0,0 0,1\nblue_spawns: 8,0 8,1\nred_flag: 2,3\nblue_flag: 6,3
food_min: 0\nmap:\nr.#...#.b\nr.......b\n...#.#...\n.........\n"""


def test_pettingzoos_parallel_tests_pass_without_a_warning():
    parallel_api_test(pettingzoo.make("parallel", "tileyard/CaptureTheFlag-v0", max_cycles=150))
    parallel_seed_test(lambda: tileyard.ParallelGame("ctf", options={"max_ticks": 150}))
    seed_test(lambda: parallel_to_aec(tileyard.ParallelGame("ctf")), num_cycles=30)


def test_pettingzoos_turn_based_tests_pass_without_a_warning():
    api_test(pettingzoo.make("aec", "tileyard/Pipes-v0", shaping=1))
    seed_test(lambda: tileyard.TurnBasedGame("pipes"))


def random_actions(env, observations):
    return {a: env.action_space(a).sample(observations[a]["action_mask"]) for a in env.agents}


def test_dead_players_stay_listed_and_may_only_wait():
    env = tileyard.ParallelGame("ctf", options={"max_ticks": 80})
    observations, _ = env.reset(seed=0)
    for seat, agent in enumerate(env.agents):
        env.action_space(agent).seed(seat)
    deaths = 0
    while env.agents:
        assert env.agents == env.possible_agents
        acting = env.game_state().acting
        for agent in env.agents:
            if agent.replace("_", "") not in acting:
                deaths += 1
                assert np.flatnonzero(observations[agent]["action_mask"]).tolist() == [
                    0,
                    15,
                    18,
                    23,
                ]
        observations, *_ = env.step(random_actions(env, observations))
    assert deaths > 0
    with pytest.raises(ResetNeeded):
        env.step({})


def test_the_last_turn_rewards_both_teams():
    env = tileyard.TurnBasedGame("pipes", options={"rounds": 4})
    env.reset(seed=0)
    totals = {}
    for agent in env.agent_iter():
        _observation, totals[agent], terminated, _, _ = env.last()
        env.step(None if terminated else 0)
    assert env.game_state().result == "plumbers"
    assert totals == {a: 1 if team == "plumbers" else -1 for a, team in env.teams.items()}


def test_pickled_team_games_play_on_exactly():
    env = tileyard.ParallelGame("ctf")
    observations, _ = env.reset(seed=4)
    twin = pickle.loads(pickle.dumps(env))
    for _ in range(40):
        actions = random_actions(env, observations)
        observations, *_ = result = env.step(actions)
        assert data_equivalence(result, twin.step(actions), exact=True)
    env = tileyard.TurnBasedGame("pipes")
    env.reset(seed=4)
    env.step(0)
    twin = copy.deepcopy(env)
    for _ in range(40):
        assert data_equivalence(env.last(), twin.last(), exact=True)
        action = env.action_space(env.agent_selection).sample(env.last()[0]["action_mask"])
        env.step(action)
        twin.step(action)


@pytest.mark.parametrize("level", ["crossroads", "classic", tileyard.parse_level("ctf", MIRRORED)])
def test_both_teams_see_the_same_for_as_long_as_they_do_the_same(level):
    games = tileyard.SelfPlay("ctf", 8, level=level, options={"food_min": 0})
    position = games.reset(seed=0)
    games.action_space.seed(0)
    size = games.layout.agents // 2
    for _ in range(40):
        assert np.array_equal(position.observations[:, :size], position.observations[:, size:])
        assert np.array_equal(position.masks[:, :size], position.masks[:, size:])
        actions = games.random_actions()
        # One walker a team, who keeps out of the middle: then the ranking never matters.
        actions[:, 1:, 2] = 0
        actions[games.layout.split(position.observations)["self"][:, 0, 0] >= 3, 0, 2] = 3
        actions[:, size:] = actions[:, :size]
        position = games.step(actions)


def test_self_play_rewards_of_a_game_of_turns_cancel_out():
    games = tileyard.SelfPlay("pipes", 6, shaping=1, options={"rounds": 3})
    games.reset(seed=0)
    games.action_space.seed(0)
    ends = 0
    for _ in range(60):
        step = games.step(games.random_actions())
        assert np.allclose(step.rewards.sum(axis=1), 0, atol=1e-6)
        assert np.array_equal(step.rewards[step.terminated, 0], step.outcomes[step.terminated])
        assert all(
            games.game_state(i).acting in ([], [list(games.seats)[seat]])
            for i, seat in enumerate(step.seats)
        )
        ends += step.terminated.sum()
    assert ends >= 6


def test_wrong_agents_and_games_are_refused():
    env = tileyard.ParallelGame("ctf")
    env.reset(seed=0)
    with pytest.raises(ValueError, match="no agent 'red1'; use red_1"):
        env.step({"red1": [0, 0, 0, 0]})
    with pytest.raises(ValueError, match="shape"):
        env.step({"red_1": 0})
    with pytest.raises(TypeError, match="whole numbers"):
        env.step({"red_1": [0.5] * 4})
    with pytest.raises(ValueError, match="TurnBasedGame"):
        tileyard.ParallelGame("pipes")
    with pytest.raises(ValueError, match="alone"):
        tileyard.SelfPlay("maze")
