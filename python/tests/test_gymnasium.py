import copy
import json
import pickle

import gymnasium as gym
import numpy as np
import pytest
import tileyard
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import check_env, data_equivalence
from tileyard.registry import IDS

every_game = pytest.mark.parametrize("name", IDS.values())
CELLAR = "items: 1,2 3,1 2,3\nmap:\n#######\n#S#...#\n#.#.#.#\n#...#GE\n#######\n"
UP, DOWN, LEFT, RIGHT = range(4)
WAY_OUT = [DOWN, DOWN, RIGHT, RIGHT, UP, UP, RIGHT, RIGHT, DOWN, DOWN, RIGHT]


def cellar(**settings):
    return gym.make(IDS["maze"], level=tileyard.parse_level("maze", CELLAR), **settings)


def play(env, steps):
    results = []
    for _ in range(steps):
        results.append(env.step(env.unwrapped.random_action()))
        if results[-1][2] or results[-1][3]:
            results.append(env.reset())
    return results


@every_game
def test_gymnasiums_checker_passes_without_a_warning(name):
    check_env(gym.make(name).unwrapped)


@every_game
def test_the_action_space_samples_legal_actions_from_the_mask(name):
    env = gym.make(name)
    observation, info = env.reset(seed=1)
    sizes = np.array(env.layout.picks * env.layout.agents)
    for _ in range(20):
        assert observation in env.observation_space
        assert np.array_equal(env.action_masks(), info["action_mask"])
        action = env.action_space.sample(info["action_mask"])
        assert info["action_mask"][np.cumsum(sizes) - sizes + action].all()
        observation, _, terminated, _, info = env.step(action)
        if terminated:
            observation, info = env.reset()


def test_a_win_is_the_only_reward_by_default():
    env = cellar()
    env.reset(seed=0)
    steps = [env.step(action) for action in WAY_OUT]
    assert [step[1] for step in steps] == [0] * 10 + [1]
    assert steps[-1][2:4] == (True, False)
    assert steps[-1][4]["outcome"] == 1


def test_shaping_rewards_each_item_and_the_guard():
    env = cellar(shaping=2)
    env.reset(seed=0)
    assert [env.step(action)[1] for action in WAY_OUT] == [0.5, 0, 0.5, 0, 0, 0.5, 0, 0, 0.5, 0, 1]


def test_the_step_limit_truncates_and_counts_illegal_steps():
    env = tileyard.GameEnv("maze", level=tileyard.parse_level("maze", CELLAR))
    first, _ = env.reset(seed=0)
    steps = [env.step(UP) for _ in range(50 * 7 * 5)]
    assert not any(step[3] for step in steps[:-1])
    assert steps[-1][1:4] == (0, False, True)
    assert np.array_equal(steps[-1][0], first)
    with pytest.raises(ResetNeeded, match="episode is over"):
        env.step(DOWN)


def test_a_seed_is_the_same_game_as_on_the_command_line(program):
    env = gym.make(IDS["maze"])
    env.reset(seed=77)
    printed = program("run", "maze", "--seed", 77, "--script", "-", "--json")
    assert env.game_state().observation() == json.loads(printed)


def test_a_pool_gives_each_episode_a_generated_level():
    env = gym.make(IDS["maze"], pool=5, pool_seed=10, size=(9, 9))
    pool = [tileyard.generate_level("maze", seed, (9, 9)).text for seed in range(10, 15)]
    env.reset(seed=0)
    seen = set()
    for _ in range(60):
        env.reset()
        seen.add(env.game_state().level.text)
    assert seen == set(pool)
    env.reset(options={"level": 3})
    assert env.game_state().level.text == pool[3]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
@pytest.mark.parametrize(
    "name, settings",
    [(name, {}) for name in IDS.values()]
    + [(IDS["maze"], {"pool": 3, "max_episode_steps": 9, "render_mode": "rgb_array"})]
    + [(IDS[game], {"opponent": "veteran", "team": "either"}) for game in ("ctf", "pipes")],
)
def test_a_copy_plays_on_exactly_as_the_original(name, settings, duplicate):
    env = gym.make(name, **settings)
    env.reset(seed=3)
    env.action_space.seed(3)
    play(env, 25)
    twin = duplicate(env)
    assert data_equivalence(play(env, 120), play(twin, 120), exact=True)
    assert env.unwrapped.game_state().key == twin.unwrapped.game_state().key


@every_game
def test_an_episode_is_saved_as_a_replay_that_verifies(name, program, tmp_path):
    env = gym.make(name)
    env.reset(seed=5)
    play(env, 40)
    env.save_replay(tmp_path / "episode.replay")
    program("replay", "episode.replay", "--verify")
    assert f"{env.game_state().key:016x}" in (tmp_path / "episode.replay").read_text()


@pytest.mark.parametrize("game, team", [("ctf", "blue"), ("pipes", "saboteurs")])
def test_the_caller_steers_only_the_chosen_team(game, team):
    env = gym.make(IDS[game], team=team, opponent="rookie")
    env.reset(seed=2)
    teams = list(env.game_state().level.seats.values())
    ends = [step for step in play(env, 700) if len(step) == 5 and step[2]]
    assert ends and all(step[1] == step[4]["outcome"] for step in ends)
    assert teams[env.reset()[1]["seat"]] == team


@pytest.mark.parametrize(
    "game, action, kind, words",
    [
        ("maze", 4, ValueError, "from 0 to 3"),
        ("maze", -1, ValueError, "from 0 to 3"),
        ("maze", 10**30, ValueError, "from 0 to 3"),
        ("maze", np.uint64(2**63), ValueError, "from 0 to 3"),
        ("maze", 1.0, TypeError, "whole numbers"),
        ("maze", True, TypeError, "whole numbers"),
        ("maze", "up", TypeError, "whole numbers"),
        ("maze", None, TypeError, "whole numbers"),
        ("maze", [1, 2], ValueError, r"shape \(\), not \(2,\)"),
        ("ctf", 0, ValueError, r"shape \(12,\)"),
        ("ctf", [0] * 11, ValueError, r"shape \(12,\)"),
        ("ctf", [0] * 11 + [3], ValueError, "position 11"),
        ("ctf", [2**32] * 12, ValueError, "out of range"),
    ],
)
def test_a_wrong_action_raises_and_changes_nothing(game, action, kind, words):
    env = gym.make(IDS[game])
    env.reset(seed=0)
    before = env.game_state().key
    with pytest.raises(kind, match=words):
        env.step(action)
    assert env.game_state().key == before


@pytest.mark.parametrize(
    "game, settings, kind, words",
    [
        ("maze", {"view": 8}, ValueError, "odd number from 3 to 63"),
        ("maze", {"view": (7, 7)}, TypeError, "view must be a whole number"),
        ("maze", {"pool": 2, "difficulty": "hard"}, TypeError, "difficulty must be a whole"),
        ("pipes", {"opponent": 7}, TypeError, "opponent must be a built-in bot's name"),
        ("maze", {"level": "attic?"}, FileNotFoundError, "neither a file nor"),
        ("maze", {"level": []}, ValueError, "pool holds"),
        ("maze", {"level": 3}, TypeError, "a name, a path"),
        ("maze", {"size": (9, 9)}, ValueError, "pool=N"),
        ("maze", {"pool": 1, "size": (1, 1)}, ValueError, "size|side"),
        ("maze", {"opponent": "rookie"}, ValueError, "alone"),
        ("maze", {"shapeing": 1}, TypeError, "no setting 'shapeing'"),
        ("maze", {"shaping": float("nan")}, ValueError, "finite"),
        ("maze", {"render_mode": "film"}, ValueError, "render_mode"),
        ("ctf", {"opponent": "rooky"}, ValueError, "rookie"),
        ("ctf", {"team": "green"}, ValueError, "red, blue"),
        ("ctf", {"options": {"lives": 0}}, ValueError, "lives"),
        ("ctf", {"level": tileyard.load_level("maze")}, ValueError, "not a level of ctf"),
    ],
)
def test_a_wrong_setting_says_what_is_wrong(game, settings, kind, words):
    with pytest.raises(kind, match=words):
        tileyard.GameEnv(game, **settings)


def test_options_take_squares_as_pairs():
    env = gym.make(IDS["botmod"], options={"base": (1, 1), "people": [(2, 2), (3, 4)]})
    env.reset(seed=0)
    seen = env.game_state().observation()
    assert (seen["base"], seen["people"]) == ([1, 1], [[2, 2], [3, 4]])


def test_stepping_needs_a_reset_first():
    with pytest.raises(ResetNeeded):
        gym.make(IDS["maze"]).step(0)


@every_game
def test_text_and_pictures_follow_the_game(name):
    for mode in ("ansi", "rgb_array"):
        env = gym.make(name, render_mode=mode)
        env.reset(seed=0)
        env.action_space.seed(0)
        first = env.render()
        play(env, 7)
        assert not np.array_equal(first, env.render())
    assert first.shape == (600, 800, 3)
    assert len(np.unique(first[::4, ::4].reshape(-1, 3), axis=0)) > 100  # sprites, not boxes
