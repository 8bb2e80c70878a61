import copy
import gc
import os
import sys
import threading

import gymnasium as gym
import numpy as np
import pytest
import tileyard
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode, SyncVectorEnv
from tileyard.registry import IDS

every_game = pytest.mark.parametrize("game", IDS)


def make(game, count=4, **settings):
    envs = gym.make_vec(IDS[game], num_envs=count, **settings)
    envs.reset(seed=9)
    envs.action_space.seed(9)
    return envs


@every_game
@pytest.mark.parametrize("mode", AutoresetMode)
def test_the_native_batch_equals_gymnasiums_own_in_each_autoreset_mode(game, mode):
    settings = {"max_episode_steps": 45, "shaping": 0.5}
    ours = make(game, autoreset_mode=mode, **settings)
    assert isinstance(ours, tileyard.GameVectorEnv) and ours.metadata["autoreset_mode"] is mode
    theirs = SyncVectorEnv([lambda: tileyard.GameEnv(game, **settings)] * 4, autoreset_mode=mode)
    assert ours.observation_space == theirs.observation_space
    assert ours.action_space == theirs.action_space
    assert np.array_equal(ours.reset(seed=9)[0], theirs.reset(seed=9)[0])
    episodes = 0
    for _ in range(150):
        actions = ours.random_actions()
        assert actions in ours.action_space
        *arrays, info = ours.step(actions)
        *expected, expected_info = theirs.step(actions)
        assert all(map(np.array_equal, arrays, expected))
        assert np.array_equal(info["action_mask"], expected_info["action_mask"])
        over = arrays[2] | arrays[3]
        episodes += over.sum()
        if over.any() and mode is AutoresetMode.SAME_STEP:
            assert data_equivalence(info["final_obs"], expected_info["final_obs"])
            assert np.array_equal(info["_final_obs"], over)
        if over.any() and mode is AutoresetMode.DISABLED:
            with pytest.raises(ResetNeeded):
                ours.step(actions)
            both = [envs.reset(options={"reset_mask": over})[0] for envs in (ours, theirs)]
            assert np.array_equal(*both)
    assert episodes >= 8


def test_arrays_are_copies_unless_the_caller_opts_out():
    for copies in (True, False):
        envs = make("botmod", **({} if copies else {"copy": False}))
        first, second = (envs.step(envs.random_actions()) for _ in range(2))
        pairs = [*zip(first[:4], second[:4], strict=True)]
        pairs.append((first[4]["action_mask"], second[4]["action_mask"]))
        assert all(np.shares_memory(a, b) != copies for a, b in pairs)


def test_shared_arrays_outlive_the_batch_and_cannot_mislead_it():
    envs, reference = make("maze", copy=False), make("maze")
    for _ in range(50):
        observations, *_, info = envs.step([0] * 4)
        assert np.array_equal(observations, reference.step([0] * 4)[0])
        info["action_mask"][:] = 1
    with pytest.raises(ValueError, match="resize"):
        observations.resize(1, refcheck=False)
    kept = observations.copy()
    del envs
    gc.collect()
    assert np.array_equal(observations, kept)


@every_game
def test_threads_and_the_portable_path_change_nothing(game):
    one, three = make(game, 50), make(game, 50, threads=3, portable=True)
    for _ in range(60):
        actions = one.random_actions()
        assert np.array_equal(actions, three.random_actions())
        assert data_equivalence(one.step(actions), three.step(actions), exact=True)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_forked_child_can_step_without_its_parents_threads():
    envs = make("maze", threads=2)
    child = os.fork()
    if child == 0:
        status = 1
        try:
            envs.step([0] * 4)
            del envs
            status = 0
        finally:
            os._exit(status)
    assert os.waitpid(child, 0)[1] == 0


def test_other_python_threads_run_during_a_step_and_may_not_touch_the_batch():
    envs = make("ctf", 2000, copy=False)
    actions, refusals, stop = envs.random_actions(), [], threading.Event()

    def meddle():
        while not refusals and not stop.is_set():
            try:
                envs.game_state(0)
            except RuntimeError as error:
                refusals.append(str(error))

    thread = threading.Thread(target=meddle)
    thread.start()
    for _ in range(2000):
        if not refusals:
            envs.step(actions)
    stop.set()
    thread.join()
    assert refusals == ["another thread is stepping this environment"]


@every_game
def test_a_deep_copy_plays_on_exactly(game):
    envs = make(game, threads=2, copy=False)
    envs.step(envs.random_actions())
    twin = copy.deepcopy(envs)
    for _ in range(80):
        assert data_equivalence(envs.step(envs.random_actions()), twin.step(twin.random_actions()))


def test_actions_may_be_of_any_integer_type_and_order():
    actions = make("ctf").random_actions()
    expected = make("ctf").step(actions)[0]
    for same in (
        actions.astype(np.uint8),
        actions.astype(">i8"),
        np.asfortranarray(actions),
        actions.reshape(4, 3, 4),
        actions.tolist(),
    ):
        assert np.array_equal(make("ctf").step(same)[0], expected)


@pytest.mark.parametrize(
    "actions, kind, words",
    [
        ([0] * 29, ValueError, r"shape \(30,\), not \(29,\)"),
        (np.zeros((30, 1), int), ValueError, "shape"),
        (0, ValueError, "shape"),
        (np.zeros(30), TypeError, "float64"),
        ([1] * 5 + [4] + [1] * 24, ValueError, "position 5"),
        ([1] * 29 + [-(2**63)], ValueError, "position 29"),
    ],
)
def test_wrong_actions_raise_before_any_game_moves(actions, kind, words):
    envs = make("maze", 30)
    with pytest.raises(kind, match=words):
        envs.step(actions)
    assert all(envs.game_state(index).steps == 0 for index in range(30))


def test_sizes_out_of_range_are_refused():
    for settings in ({"num_envs": 0}, {"num_envs": 10**9}, {"threads": 0}):
        with pytest.raises(ValueError, match="1 to"):
            tileyard.GameVectorEnv("maze", **settings)
    with pytest.raises(IndexError):
        make("maze").game_state(4)
    with pytest.raises(ValueError, match="differ"):
        ranges = [tileyard.load_level("ctf", options={"gun_range": n}) for n in (2, 3)]
        make("ctf", level=ranges)


def test_a_batch_saves_replays_when_asked_to_record(program, tmp_path):
    with pytest.raises(ValueError, match="record=True"):
        make("ctf").save_replay(tmp_path / "game.replay", 2)
    envs = make("ctf", record=True)
    for _ in range(30):
        envs.step(envs.random_actions())
    envs.save_replay(tmp_path / "game.replay", 2)
    program("replay", "game.replay", "--verify")


def test_gymnasiums_vector_wrappers_work_on_it():
    envs = gym.wrappers.vector.RecordEpisodeStatistics(make("maze", max_episode_steps=2))
    envs.reset(seed=0)
    envs.step(envs.action_space.sample())
    assert envs.step(envs.action_space.sample())[4]["episode"]["l"].tolist() == [2] * 4


def test_stepping_leaks_no_objects():
    envs, env = make("ctf"), gym.make(IDS["botmod"])
    env.reset(seed=0)

    def blocks_after(steps):
        for _ in range(steps):
            envs.step(envs.random_actions())
            envs.game_state(0).copy().legal()
            if env.step(env.random_action())[2]:
                env.reset()
        return sys.getallocatedblocks()

    before = blocks_after(200)
    assert blocks_after(2000) - before < 200


@pytest.mark.parametrize(
    "arguments, kind, words",
    [
        ({"seed": [1, 2, 3, "4"]}, TypeError, "a seed is a whole number"),
        ({"options": {"level": [0, 0, 0, 1]}}, ValueError, "no level 1 in a pool of 1"),
        ({"options": {"level": [0, 0]}}, ValueError, "one level, or 4"),
        ({"options": {"level": "cellar"}}, TypeError, "its number in the pool"),
        ({"options": ["level"]}, TypeError, "must be a dict"),
    ],
)
def test_a_wrong_reset_raises_before_any_game_restarts(arguments, kind, words):
    envs = make("maze")
    envs.reset(seed=0)
    envs.step(envs.random_actions())
    with pytest.raises(kind, match=words):
        envs.reset(**arguments)
    assert [envs.game_state(index).steps for index in range(4)] == [1] * 4


def test_memory_is_used_again_only_when_nothing_refers_to_it():
    envs = gym.make_vec(IDS["ctf"], num_envs=4)
    envs.reset(seed=0)
    kept, copies = [], []
    for step in range(30):
        observations, _, _, _, info = envs.step(envs.random_actions())
        if step % 3:
            kept += [observations[1:, 0], memoryview(info["action_mask"])]
            copies += [np.array(part) for part in kept[-2:]]
    np.testing.assert_equal([np.array(part) for part in kept], copies)
