import copy
import json
import pickle
import random

import pytest
import tileyard
from tileyard import State, load_level

every_game = pytest.mark.parametrize("game", tileyard.GAMES)


def random_step(state, chance):
    legal = state.observation()["legal"]
    return {seat: "; ".join(map(chance.choice, slots)) for seat, slots in legal.items()}


@every_game
def test_copies_and_pickles_play_on_identically_and_apart(game):
    state, chance = State(load_level(game), seed=1), random.Random(1)
    state.step(random_step(state, chance))
    start = state.copy()
    twins = [state.copy(), copy.deepcopy(state), pickle.loads(pickle.dumps(state))]
    while state.result is None and state.steps < 100:
        actions = random_step(state, chance)
        for each in (state, *twins):
            each.step(actions)
    assert {twin.key for twin in twins} == {state.key} != {start.key}
    assert start.steps == 1


@pytest.mark.parametrize("game", ["maze", "botmod", "ctf", "pipes"])  # a new game need not offer it
def test_a_state_is_rebuilt_from_its_observation(game):
    state, chance = State(load_level(game), seed=2), random.Random(2)
    while state.result is None and state.steps < 60:
        seen = state.observation()
        rebuilt = tileyard.state_from_observation(seen, state.level.options)
        assert rebuilt.observation() == seen
        assert pickle.loads(pickle.dumps(rebuilt)).key == rebuilt.key
        actions = random_step(state, chance)
        rebuilt.step(actions)
        state.step(actions)


@every_game
def test_moves_are_the_legal_actions_as_numbers(game):
    state = State(load_level(game))
    seat = state.acting[0]
    slots = state.observation()["legal"][seat]
    assert [state.legal(seat, slot) for slot in range(len(slots))] == slots
    by_text, by_number = state.copy(), state.copy()
    by_text.step({seat: "; ".join(slot[-1] for slot in slots)})
    by_number.step({seat: tuple(state.moves(seat, slot)[-1] for slot in range(len(slots)))})
    assert by_text.key == by_number.key != state.key


def test_breadth_first_search_finds_the_solvers_shortest_way_out(program):
    frontier, seen = [State(load_level("maze"), seed=3)], set()
    for state in frontier:
        if state.result == "won":
            break
        for move in state.moves():
            after = state.copy()
            after.step(move)
            facts = after.observation()
            where = (*facts["player"], facts["asleep"], *sorted(facts["holding"]))
            if where not in seen:
                seen.add(where)
                frontier.append(after)
    assert state.steps == json.loads(program("solve", "maze", "--seed", 3, "--json"))["cost"]


def test_a_built_in_bots_advice_wins():
    state = State(load_level("botmod"))
    while state.result is None:
        state.step(state.advice("master"))
    assert state.result == "won"


@pytest.mark.parametrize(
    "game, action, kind",
    [("maze", action, ValueError) for action in ("fly", 99, -1, {}, {"nobody": "up"})]
    + [("maze", action, TypeError) for action in (None, 1.5, [1], (1, 2), {1: 1})]
    + [("botmod", "up", ValueError), ("pipes", {"saboteur1": "end"}, ValueError)]
    + [("ctf", {"red1": (2**31 - 1,) * 4}, ValueError), ("ctf", 1, TypeError)],
)
def test_an_illegal_step_raises_and_changes_nothing(game, action, kind):
    state = State(load_level(game))
    before = state.key
    with pytest.raises(kind):
        state.step(action)
    assert state.key == before


def test_a_broken_level_file_is_refused_with_its_line(tmp_path):
    (tmp_path / "bad.level").write_text("game: maze\nmap:\n#S?#\n")
    with pytest.raises(ValueError, match=r"bad\.level:3: "):
        load_level("maze", tmp_path / "bad.level")


def test_nonsense_is_not_taken_for_an_observation_or_a_state():
    seen = State(load_level("ctf")).observation()
    for nonsense in ({}, "[]", {"game": "chess"}, seen | {"map": []}, seen | {"players": 3}):
        with pytest.raises(ValueError):
            tileyard.state_from_observation(nonsense)
    with pytest.raises(ValueError, match="afresh"):
        State(tileyard.state_from_observation(seen).level)
    restore, (version, level, raw, checksum) = State(load_level("ctf")).__reduce__()
    with pytest.raises(ValueError, match="damaged"):
        restore(version, level, raw[::-1], checksum)


def test_a_state_describes_itself():
    state = State(load_level("botmod"))
    state.step("build skis small")
    assert repr(state) == '<state of <botmod level "Classic"> at step 1: playing>'
