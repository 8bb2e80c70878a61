"""Policies and pools as opponents, a central critic's state, and episode statistics."""

import copy
import gc
import pickle
import weakref

import gymnasium as gym
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode
from pettingzoo.test import state_test
from pettingzoo.utils import parallel_to_aec
from tileyard import (
    GameEnv,
    GameVectorEnv,
    ParallelGame,
    SelfPlay,
    TurnBasedGame,
    _native,
    generate_level,
    load_level,
)
from tileyard.registry import IDS
from tileyard.train.weights import weights_file

SHORT = {"ctf": {"max_ticks": 12}, "pipes": {"rounds": 2}}


def by_checksum(observations, masks):
    """Legal picks that depend on every byte of the observation."""
    sizes = [15, 3, 5, 3] * 3 if observations.ndim == 3 else [masks.shape[1]]
    sums = observations.reshape(len(masks), -1).sum(1, dtype=int)[:, None]
    scores = masks * (1 + (sums + 3) * np.arange(1, masks.shape[1] + 1) % 101)
    picks = [part.argmax(1) for part in np.split(scores, np.cumsum(sizes)[:-1], axis=1)]
    return np.stack(picks, 1) if len(sizes) > 1 else picks[0]


def waiting(observations, masks):
    return np.zeros_like(by_checksum(observations, masks))


def self_play(game, seed):
    games = SelfPlay(game, options=SHORT[game])
    now = games.reset(seed=seed)
    while not games.game_state(0).result:
        if game == "ctf":
            teams = now.observations.reshape(2, 3, -1), now.masks.reshape(2, -1)
            now = games.step(by_checksum(*teams).reshape(1, 6, 4))
        else:
            now = games.step(by_checksum(now.observations, now.masks))
    return games.game_state(0).observation()


@pytest.mark.parametrize("game, team", [("ctf", "red"), ("ctf", "blue"), ("pipes", "either")])
def test_a_policy_as_the_opponent_plays_the_games_of_self_play(game, team):
    envs = gym.make_vec(IDS[game], 4, opponent=by_checksum, team=team, options=SHORT[game])
    seen, info = envs.reset(seed=10)
    ends = {}
    while len(ends) < 4:
        seen, _, terminated, _, info = envs.step(by_checksum(seen, info["action_mask"]))
        for index in np.flatnonzero(terminated):
            ends.setdefault(index, envs.game_state(index).observation())
    assert ends == {index: self_play(game, 10 + index) for index in range(4)}


@pytest.mark.parametrize("game", ["ctf", "pipes"])
def test_one_game_and_a_copy_equal_the_batch_against_a_pool(game):
    settings = {"opponent": ["rookie", by_checksum, waiting], "team": "either", "shaping": 0.5}
    settings |= {"options": SHORT[game], "max_episode_steps": 7}
    envs, env = GameVectorEnv(game, 3, **settings), GameEnv(game, **settings)
    envs.reset(seed=1)
    env.reset(seed=3)
    met, over = set(), False
    for step in range(160):
        if step == 20:
            envs = copy.deepcopy(envs)
        actions = envs.random_actions()
        seen, rewards, terminated, truncated, infos = envs.step(actions)
        if over:
            (alone, info), reward = env.reset(), 0
        else:
            alone, reward, _, _, info = env.step(actions[2])
        np.testing.assert_equal((alone, reward), (seen[2], rewards[2]))
        assert info["opponent"] == infos["opponent"][2]
        met.add(info["opponent"])
        over = terminated[2] or truncated[2]
    assert met == {0, 1, 2}


def test_a_policy_is_asked_once_a_step_about_its_own_games():
    sizes = []

    def counting(observations, masks):
        sizes.append(len(masks))
        return waiting(observations, masks)

    envs = gym.make_vec(IDS["ctf"], 16, opponent=["random", counting], threads=2)
    _, info = envs.reset(seed=0)
    envs.step(envs.random_actions())
    assert sizes == [info["opponent"].sum()]


def test_an_illegal_pick_ends_the_opponents_turn_and_the_replay_plays(program, tmp_path):
    env = GameEnv("pipes", opponent=lambda _, masks: masks.argmin(1), options=SHORT["pipes"])
    env.reset(seed=0)
    while not env.step(env.random_action())[2]:
        pass
    env.save_replay(tmp_path / "a.replay")
    assert "policy" in (tmp_path / "a.replay").read_text()
    program("replay", "a.replay", "--verify")


@pytest.mark.parametrize("game", ["ctf", "pipes"])
@pytest.mark.parametrize(
    "policy, kind, words",
    [
        (lambda seen, masks: 1 / 0, ZeroDivisionError, "zero"),
        (lambda seen, masks: None, TypeError, "the opponent's answer.*whole numbers"),
        (lambda seen, masks: masks, ValueError, "the opponent's answer.*shape"),
    ],
)
def test_an_opponents_mistake_reaches_the_caller(game, policy, kind, words):
    envs = GameVectorEnv(game, 2, opponent=policy)
    envs.reset(seed=0)
    with pytest.raises(kind, match=words):
        for _ in range(9):
            envs.step(envs.random_actions())
    with pytest.raises(ResetNeeded):
        envs.random_actions()
    envs.reset(seed=0)


def test_an_opponent_may_refer_to_its_environment_but_not_step_it():
    def make():
        env = GameEnv("ctf", opponent=lambda *_: env.reset())
        return env

    env = make()
    env.reset(seed=0)
    with pytest.raises(RuntimeError, match="middle of a step"):
        env.step(env.random_action())
    reference = weakref.ref(env)
    del env
    gc.collect()
    assert reference() is None


def random_weights(game, seed, folder):
    name, features, picks, _ = _native.League((load_level(game),), 1, 1, 0, 0).describe()
    numbers = np.random.default_rng(seed).normal(size=(sum(picks) + 1, features + 1))
    path = folder / f"{game}{seed}.weights"
    path.write_bytes(weights_file(game, name, [(numbers[:, 1:], numbers[:, 0])], 32))
    return path


def test_each_episode_draws_one_of_the_weights_files_and_a_pickle_holds_them(tmp_path):
    files = [random_weights("pipes", seed, tmp_path) for seed in range(2)]
    first, second, pool = (
        GameVectorEnv("pipes", 8, opponent=opponent, threads=2)
        for opponent in (files[0], str(files[1]), files)
    )
    drawn = [envs.reset(seed=0)[1] for envs in (first, second, pool)][2]["opponent"]
    for file in files:
        file.unlink()
    for _ in range(10):
        pool = pickle.loads(pickle.dumps(pool))
        seen = [envs.step(envs.advice("rookie"))[0] for envs in (first, second, pool)]
    assert set(drawn) == {0, 1}
    assert (seen[0] != seen[1]).any(axis=1).all()
    np.testing.assert_equal(seen[2], np.where(drawn[:, None], seen[1], seen[0]))


def test_a_weights_file_advises_as_it_is_now(tmp_path):
    games = SelfPlay("ctf", 8)
    games.reset(seed=0)
    file, other = (random_weights("ctf", seed, tmp_path) for seed in range(2))
    before, expected = games.advice(file), games.advice(other)
    other.replace(file)
    assert (before != expected).any()
    np.testing.assert_equal(games.advice(file), expected)


def test_the_wrong_weights_file_is_named(tmp_path):
    with pytest.raises(ValueError, match=r"pipes0\.weights: these weights are for pipes"):
        GameEnv("ctf", opponent=["rookie", random_weights("pipes", 0, tmp_path)])
    with pytest.raises(FileNotFoundError, match=r"missing\.weights"):
        GameEnv("ctf", opponent="missing.weights")


def test_pettingzoo_accepts_the_states():
    sizes = [generate_level("ctf", 0, size) for size in ((12, 16), (18, 10))]
    parallel = ParallelGame("ctf", level=sizes, options=SHORT["ctf"])
    state_test(parallel_to_aec(parallel), parallel, num_cycles=20)
    turns = TurnBasedGame("pipes", pool=2, view=3)
    state_test(turns, turns, num_cycles=20)


def test_the_state_of_capture_the_flag_shows_what_no_view_does():
    env = ParallelGame("ctf", level="minefield", view=3)
    env.reset(seed=0)
    for _ in range(60):
        env.step({a: env.action_space(a).sample(env.observe(a)["action_mask"]) for a in env.agents})
    parts, truth = env.state_layout.split(env.state()), env.game_state().observation()
    for bit, name in ((1, "mines"), (2, "food")):
        assert sorted(np.argwhere(parts["map"].T & bit).tolist()) == sorted(truth[name])
    assert ((parts["map"] & 16) > 0).tolist() == [[c == "#" for c in row] for row in truth["map"]]
    for seat, (row, player) in enumerate(
        zip(parts["players"], truth["players"].values(), strict=True)
    ):
        assert row[2] == player["lives"]
        if player["lives"]:
            assert row[:2].tolist() == player["at"]
            assert parts["map"][row[1], row[0]] & 12 == (4 if seat < 3 else 8)
    assert parts["flags"].tolist() == [flag["at"] for flag in truth["flags"].values()]


def test_the_state_of_pipes_is_whole_whatever_the_view():
    narrow, whole = SelfPlay("pipes", 2, view=2), SelfPlay("pipes", 2)
    narrow.reset(seed=0)
    whole.reset(seed=0)
    for _ in range(50):
        actions = whole.random_actions()
        narrow.step(actions)
        seen = whole.layout.split(whole.step(actions).observations)
    parts = narrow.state_layout.split(narrow.states())
    for name in ("elements", "pipes", "players"):
        np.testing.assert_equal(parts[name], seen[name])
    np.testing.assert_equal(parts["status"][:, :4], seen["status"][:, :4])


@pytest.mark.parametrize("game", ["ctf", "pipes"])
def test_a_state_is_the_same_whatever_the_future_holds(game):
    games = SelfPlay(game, 2)
    games.reset(seed=0)
    for _ in range(30):
        games.step(games.random_actions())
    other_future = games.game_state(0)
    other_future.reseed(99)
    games.core.batch.put(1, other_future)
    np.testing.assert_equal(*games.states())


@pytest.mark.parametrize("mode", [AutoresetMode.NEXT_STEP, AutoresetMode.SAME_STEP])
@pytest.mark.parametrize("game, opponent", [("botmod", None), ("pipes", by_checksum)])
def test_episode_statistics_are_those_of_gymnasiums_wrapper(game, opponent, mode):
    settings = {"shaping": 1, "max_episode_steps": 19, "options": SHORT.get(game)}
    envs = GameVectorEnv(
        game, 6, opponent=opponent, autoreset_mode=mode, episode_statistics=True, **settings
    )
    wrapped = gym.wrappers.vector.RecordEpisodeStatistics(envs, stats_key="wrapper")
    wrapped.reset(seed=0)
    shaped = 0
    for _ in range(90):
        info = wrapped.step(envs.random_actions())[4]
        assert ("episode" in info) == ("wrapper" in info)
        if "episode" in info:
            ours, theirs = info["episode"], info["wrapper"]
            np.testing.assert_equal(info["_episode"], info["_wrapper"])
            np.testing.assert_equal((ours["l"], ours["outcome"]), (theirs["l"], info["outcome"]))
            np.testing.assert_allclose(ours["r"], theirs["r"], atol=1e-6)
            np.testing.assert_equal(ours["t"] > 0, info["_episode"])
            shaped += np.count_nonzero(ours["r"] % 1)
    assert shaped > 0


def test_one_game_and_self_play_have_statistics_too():
    env = gym.make(IDS["ctf"], episode_statistics=True, options=SHORT["ctf"])
    games = SelfPlay("ctf", 2, episode_statistics=True, options=SHORT["ctf"], shaping=1)
    env.reset(seed=0)
    games.reset(seed=0)
    total = 0
    for _ in range(12):
        assert games.finished_episodes is None
        info = env.step(env.random_action())[4]
        total += games.step(games.random_actions()).rewards
    assert info["episode"] | {"t": 0} == {"r": 0, "l": 12, "t": 0, "outcome": 0}
    np.testing.assert_allclose(games.finished_episodes["r"], total, atol=1e-6)
    assert games.finished_episodes["l"].tolist() == [12, 12]
