import importlib
import io
import json
import sys
from pathlib import Path

import gymnasium as gym
import numpy as np
import pygame
import pytest
import tileyard
from tileyard import bots
from tileyard.registry import IDS


def runtime():
    """What the sandbox needs to see: this Python, which has the package installed."""
    return ["--runtime", sys.prefix, "--step-ms", 5000, "--start-ms", 120000]


def last_legal(picks):
    """A policy that depends on every byte of the observation."""

    def policy(observation, mask):
        slots = np.split(mask, np.cumsum(picks)[:-1])
        choice = int(np.abs(observation.astype(int).ravel() * np.arange(observation.size)).sum())
        action = [np.flatnonzero(slot)[choice % slot.sum()] for slot in slots]
        return action if len(action) > 1 else action[0]

    return policy


def test_a_wrapper_that_the_bot_would_lack_is_refused(tmp_path):
    def policy(observation, mask):
        return mask.argmax()

    env = gym.wrappers.RecordEpisodeStatistics(gym.make(IDS["maze"], max_episode_steps=5))
    for changed in (
        gym.wrappers.TransformObservation(env, lambda seen: seen / 10, None),
        gym.wrappers.TimeLimit(gym.wrappers.FrameStackObservation(env, 2), 5),
        gym.wrappers.vector.NormalizeObservation(gym.make_vec(IDS["maze"], 2)),
    ):
        with pytest.raises(ValueError, match="Observation changes the observations"):
            tileyard.export_policy(policy, changed, tmp_path / "bot")
    assert not (tmp_path / "bot").exists()
    assert tileyard.export_policy(policy, env, tmp_path / "bot").exists()


@pytest.mark.parametrize(
    "game, team", [("maze", None), ("botmod", None), ("ctf", "blue"), ("pipes", "plumbers")]
)
def test_an_exported_policy_sees_what_it_saw_in_training(game, team, tmp_path):
    env, seen = gym.make(IDS[game], team=team), []
    policy = last_legal(env.layout.picks * env.layout.agents)
    player = bots.load_player(tileyard.export_policy(policy, env, tmp_path / "bot"))
    player.policy = lambda *arrays: seen.append(arrays) or policy(*arrays)
    observation, info = env.reset(seed=1)
    env.action_space.seed(1)
    for _ in range(150):
        state = env.game_state()
        seats = [seat for seat in state.acting if team in (None, state.level.seats[seat])]
        if seats:
            rebuilt = tileyard.state_from_observation(state.observation(), state.level.options)
            state.step(player(rebuilt, seats))
            assert np.array_equal(seen[-1][0], observation)
            assert np.array_equal(seen[-1][1], info["action_mask"])
        observation, _, terminated, _, info = env.step(env.random_action())
        if terminated:
            observation, info = env.reset()
    assert len(seen) > 50


def test_exported_bots_play_a_tournament_in_the_sandbox(program, tmp_path, monkeypatch):
    (tmp_path / "my_tactics.py").write_text(
        "def choose(state, seat):\n    print('thinking')\n    return state.advice('rookie', seat)\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    tileyard.export_function(importlib.import_module("my_tactics").choose, tmp_path / "league/keen")
    games = tileyard.SelfPlay("ctf")
    tileyard.export_policy(last_legal(games.layout.picks), games, tmp_path / "league/aimless")
    flags = ["--games", 2, "--seed", 1, "--jobs", 1, "--max-faults", 1, "--json", *runtime()]
    printed = program("tournament", "ctf", "league", "--db", "league.db", *flags)
    standings = json.loads(printed.splitlines()[-1])["standings"]
    assert [(row["name"], row["points"]) for row in standings] == [("keen", 2), ("aimless", 0)]
    assert [row["faults"] for row in standings] == [0, 0]
    assert "of its code" not in printed


def test_a_bot_answers_the_protocol_and_stops_at_its_end():
    state, answers = tileyard.State(tileyard.load_level("botmod")), io.StringIO()
    messages = [
        {"type": "start", "game": "botmod", "options": {}, "bot_seed": 1},
        {"type": "step"} | state.observation(),
        {"type": "end"},
        {"type": "step"} | state.observation(),
    ]
    player = bots.FunctionPlayer(lambda state, seat: state.legal(seat)[-1])
    bots.serve(player, io.StringIO("\n".join(map(json.dumps, messages))), answers)
    assert list(map(json.loads, answers.getvalue().splitlines())) == [
        {"type": "ready"},
        {"step": 0, "actions": {"player": "build skis large"}},
    ]


def test_exporting_spares_a_hand_written_bot_and_loading_refuses_a_newer_one(tmp_path):
    (tmp_path / "bot.py").write_text("mine")
    with pytest.raises(FileExistsError):
        tileyard.export_function(print, tmp_path)
    assert (tmp_path / "bot.py").read_text() == "mine"
    file = tileyard.export_function(print, tmp_path / "new") / bots.PLAYER_FILE
    file.write_bytes(file.read_bytes().replace(b'"format": 1', b'"format": 2'))
    with pytest.raises(ValueError, match="newer"):
        bots.load_player(file.parent)


def test_the_pygame_example_plays_botmod_by_key_presses(root, monkeypatch):
    monkeypatch.syspath_prepend(Path(root, "examples/python"))
    pygame.display.init()
    keys = [pygame.K_UP, pygame.K_RIGHT, pygame.K_RIGHT, pygame.K_DOWN, pygame.K_DOWN, pygame.K_u]
    for key in [*keys, pygame.K_RIGHT, pygame.K_ESCAPE]:
        pygame.event.post(pygame.event.Event(pygame.KEYDOWN, key=key))
    seen = importlib.import_module("play_botmod").play("wheels large").observation()
    assert (seen["robot"], seen["power"], seen["passengers"]) == ([3, 1], 133, 1)
