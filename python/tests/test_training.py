"""Training for a few seconds, and its command."""

import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest
import tileyard
import torch
from tileyard import _native
from tileyard.train import __main__ as command
from tileyard.train import ladder
from tileyard.train.league import League
from tileyard.train.policy import draw_picks
from tileyard.train.ppo import Learner
from tileyard.train.run import Run
from tileyard.train.settings import DEFAULTS
from tileyard.train.weights import ONE, weights_file


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)
    torch.set_num_threads(1)


def small(game):
    return replace(DEFAULTS[game], games=64, horizon=16, minibatch=512)


@pytest.mark.parametrize("game", DEFAULTS)
def test_the_loss_falls_and_the_export_agrees(game):
    levels = [tileyard.load_level(game, name) for name in tileyard.GAMES[game].levels]
    learner = Learner(League(levels, 64, ["rookie"]), small(game))
    experience = learner.play()
    first, *_, last = (learner.learn(experience, 0.2) for _ in range(8))
    assert last["value"] < first["value"]
    assert last["policy"] < first["policy"]
    assert learner.policy.agreement(*learner.play()[:2]) > 0.95


def test_a_few_rounds_teach_it_to_escape_from_unseen_mazes(program, tmp_path):
    mazes = [tileyard.generate_level("maze", seed, (9, 9)) for seed in range(400)]
    settings = replace(DEFAULTS["maze"], games=300)
    learner = Learner(League(mazes[:300], 300, step_limit=150), settings)
    unseen = League(mazes[300:], 100, step_limit=150)
    assert (ladder.outcomes_of(learner.policy, unseen) > 0).mean() < 0.3
    for _ in range(30):
        learner.learn(learner.play())
    assert (ladder.outcomes_of(learner.policy, unseen) > 0).mean() > 0.8

    (tmp_path / "maze.weights").write_bytes(learner.policy.export())
    (tmp_path / "small.level").write_text(mazes[-1].text)
    options = ["--level", "small.level", "--seed", 1, "--step-ms", 20000]
    assert "won" in program("match", "maze", "maze.weights", *options)


def test_integer_outputs_are_close_to_the_floats():
    random = np.random.default_rng(0)
    layers = [
        (random.normal(size=(n, m)) / 6, random.normal(size=n)) for m, n in ((37, 50), (50, 3))
    ]
    inputs = random.integers(-128, 128, (100, 37), np.int8)
    (inner, inner_bias), (last, last_bias) = layers
    exact = np.maximum(inputs / 64 @ inner.T + inner_bias, 0) @ last.T + last_bias
    rounded = _native.run_network(weights_file("maze", "test", layers, 64), inputs) / ONE
    assert np.abs(rounded - exact).max() < 0.05
    with pytest.raises(ValueError, match="not numbers"):
        weights_file("maze", "test", [([[np.nan]], [0])], 1)


def test_a_forbidden_pick_is_never_drawn():
    log_chances = torch.tensor([-1e9, 0, -1e9, 0, -1e9])[:, None].expand(5, 10_000).log_softmax(0)
    assert set(draw_picks([log_chances]).flatten().tolist()) == {1, 3}


def test_a_league_names_what_is_wrong():
    league = League([tileyard.load_level("ctf")], 2)
    with pytest.raises(RuntimeError, match="start"):
        league.step(np.zeros((6, 2), int))
    league.start()
    with pytest.raises(ValueError, match=r"\(6, 2\)"):
        league.step(np.zeros((2, 2), int))
    with pytest.raises(ValueError, match="not a weights file"):
        league.set_opponent(0, b"hello")
    with pytest.raises(ValueError, match="unknown built-in bot"):
        league.set_opponent(0, "rooky")
    with pytest.raises(ValueError, match="can't mix"):
        League([tileyard.load_level("ctf"), tileyard.load_level("maze")], 2)


def test_a_checkpoint_keeps_the_network_the_optimisers_and_the_league(tmp_path):
    def new_run(seed=1):
        return Run([tileyard.load_level("ctf")], small("ctf"), seed, tmp_path / "out", tmp_path)

    first = new_run()
    first.play_round()
    first.save()
    second = new_run()
    assert second.progress == first.progress
    assert second.progress.earlier == [second.learner.policy.export()]
    for name in ("muon", "adam"):
        torch.testing.assert_close(
            *(run.parts[name].state_dict()["state"] for run in (first, second))
        )
    with pytest.raises(ValueError, match="has the seed 1, not 2"):
        new_run(2)
    (tmp_path / "checkpoint.pt").write_bytes(b"torn")
    with pytest.raises(ValueError, match="damaged"):
        new_run()


@pytest.fixture
def train(monkeypatch, tmp_path, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["train", *arguments])
        return command.main(), "".join(capsys.readouterr())

    return run


def test_a_killed_run_carries_on_and_a_second_at_once_is_refused(train, tmp_path):
    arguments = ["botmod", "--level", "classic", "--threads", "1"]
    checkpoint = tmp_path / "botmod.weights.run/checkpoint.pt"
    with subprocess.Popen([sys.executable, "-m", "tileyard.train", *arguments]) as first:
        try:
            while not checkpoint.exists():
                assert first.poll() is None
                time.sleep(0.1)
            code, said = train(*arguments)
            assert code == 2 and "another run is writing" in said
        finally:
            first.kill()
    before = torch.load(checkpoint)["progress"]

    code, said = train(*arguments, "--minutes", str((before["seconds"] + 0.5) / 60))
    assert code == 0 and "Carrying on" in said and "agrees with the float network" in said
    assert torch.load(checkpoint)["progress"]["steps"] > before["steps"] > 0
    assert list(checkpoint.parent.glob("events.out.tfevents.*"))


def test_the_command_replaces_only_weights(train, tmp_path):
    (tmp_path / "essay.txt").write_text("mine")
    code, said = train("maze", "--out", "essay.txt")
    assert code == 2 and "not a weights file" in said
    assert (tmp_path / "essay.txt").read_text() == "mine"
    (tmp_path / "best.weights").write_bytes(weights_file("botmod", "x", [([[1]], [0])], 1))
    code, said = train("maze", "--out", "best.weights")
    assert code == 2 and "holds an agent for botmod" in said
    code, said = train("maze", "--level", "nowhere")
    assert code == 2 and "neither a file nor one of maze's levels" in said
