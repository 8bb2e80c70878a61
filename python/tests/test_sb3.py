"""The native VecEnv, against Stable-Baselines3's own."""

import subprocess
import sys

import numpy as np
import pytest
import tileyard
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3 import PPO
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize
from tileyard.sb3 import GameVecEnv

SMALL = {"n_steps": 16, "batch_size": 32, "n_epochs": 1, "policy_kwargs": {"net_arch": [8]}}


@pytest.mark.parametrize("game, limit", [("botmod", 30), ("ctf", 9)])
def test_it_equals_monitored_single_environments(game, limit):
    settings = {"max_episode_steps": limit, "shaping": 1, "pool": 2}
    ours = GameVecEnv(game, 3, **settings)
    theirs = DummyVecEnv([lambda: Monitor(tileyard.GameEnv(game, **settings))] * 3)
    for envs in (ours, theirs):
        envs.seed(4)
        envs.set_options([{"level": 1}, {}, {"level": 0}])
    np.testing.assert_equal(ours.reset(), theirs.reset())
    cut_short = 0
    for _ in range(100):
        np.testing.assert_equal(get_action_masks(ours), get_action_masks(theirs))
        actions = ours.random_actions()
        (*arrays, infos), (*expected, expected_infos) = ours.step(actions), theirs.step(actions)
        np.testing.assert_equal(arrays, expected)
        for info, other in zip(infos, expected_infos, strict=True):
            for key in ("TimeLimit.truncated", "terminal_observation", "outcome"):
                np.testing.assert_equal(info.get(key), other.get(key))
            for key in "rl" if "episode" in other else "":
                assert info["episode"][key] == pytest.approx(other["episode"][key], abs=1e-5)
            cut_short += info["TimeLimit.truncated"]
    assert cut_short > 0


def test_ppo_learns_through_a_wrapper_and_repeats_from_its_seed():
    def train():
        envs = VecNormalize(GameVecEnv("maze", 4, max_episode_steps=10), norm_obs=False)
        model = PPO("MlpPolicy", envs, seed=1, device="cpu", **SMALL).learn(128)
        assert [episode["l"] for episode in model.ep_info_buffer] == [10] * 12
        return model.policy.parameters_to_vector()

    np.testing.assert_equal(train(), train())


@pytest.mark.parametrize("game", ["ctf", "pipes"])
def test_a_masked_model_learns_and_then_is_the_opponent(game, tmp_path):
    envs = GameVecEnv(game, 2, max_episode_steps=8)
    model = MaskablePPO("MlpPolicy", envs, seed=0, device="cpu", **SMALL).learn(32)
    against = GameVecEnv(game, 2, opponent=[model, "rookie"], team="either", max_episode_steps=5)
    assert evaluate_policy(model, against, 4, return_episode_rewards=True)[1] == [5] * 4
    assert (tileyard.export_policy(model, envs, tmp_path / "bot") / "player.pickle").exists()
    tileyard.export_policy(model, VecNormalize(envs, norm_obs=False), tmp_path / "bot")
    with pytest.raises(ValueError, match="VecNormalize changes the observations"):
        tileyard.export_policy(model, VecNormalize(envs), tmp_path / "bot")


def test_importing_tileyard_leaves_pytorch_alone():
    check = "import sys, tileyard; sys.exit('torch' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check], check=False).returncode == 0
