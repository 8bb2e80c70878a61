"""Files of format 1, which every later version must open. They are never made again."""

import json

import pytest
from conftest import GAMES, ROOT

FIXTURES = ROOT / "tests/fixtures/format1"


@pytest.mark.parametrize("game", GAMES)
def test_a_level_opens_whole(tileyard, game):
    path = FIXTURES / f"{game}.level"
    assert tileyard("convert", path).stdout == path.read_text()


@pytest.mark.parametrize("name", [*GAMES, "pipes-extended"])
def test_a_replay_verifies(tileyard, name):
    tileyard("replay", FIXTURES / f"{name}.replay", "--verify")


def test_the_stored_maze_still_places_its_items_in_the_same_squares(tileyard):
    level = FIXTURES / "maze.level"
    seen = tileyard("run", "maze", "--level", level, "--seed", 1, "--script", "-", "--json").stdout
    assert json.loads(seen)["items"] == {"needle": [1, 11], "tube": [9, 5], "ether": [9, 6]}
