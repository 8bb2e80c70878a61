"""The example game gets everything else from the engine. Its conformance test is a unit test."""

import json

from tmux import Terminal
from waiting import wait_until
from xvfb import Window


def test_it_has_bots_replays_and_pictures(gems):
    played = gems("match", "gems", "rookie", "random", "--games", 10, "--seed", 1, "--json")
    assert json.loads(played.stdout.splitlines()[-1])["wins"] == [10, 0]
    gems("match", "gems", "rookie", "random", "--record", "a.replay")
    gems("replay", "a.replay", "--verify")
    gems("render", "a.replay", "-o", "a.png")
    assert (gems.folder / "a.png").read_bytes().startswith(b"\x89PNG")


def test_it_has_an_exercise(gems):
    gems("exercise", "new", "python", "gems", "mine")
    assert "## Stage 2: gems" in (gems.folder / "mine/HANDOUT.md").read_text()
    done = gems("exercise", "check", "gems", "mine", "--stage", 1, "--json", code=1)
    failure = json.loads(done.stdout.splitlines()[-1])["stages"][0]["failure"]
    assert (failure["field"], failure["got"]) == ("red1.at", "?")


def test_it_has_tournaments(gems):
    for name in ("first", "second"):
        gems("bot", "new", "python", "gems", f"class/{name}")
    done = gems("tournament", "gems", "class", "--db", "a.db", "--games", 2, "--json")
    assert [row["games"] for row in json.loads(done.stdout.splitlines()[-1])["standings"]] == [2, 2]


def test_it_plays_in_the_terminal_with_undo(gems):
    with Terminal(gems, "play", "gems", "--seat", "red=human", "--seat", "blue=human") as terminal:
        terminal.wait_for("Red 0, blue 0")
        terminal.press("Up", "Up", "Up", "Up", "Up")
        terminal.wait_for("Red 1, blue 0")
        terminal.press("u")
        terminal.wait_for("Red 0, blue 0")


def test_it_plays_in_the_window(gems):
    with Window(gems, "play", "gems", "--set", "rounds=1") as window:
        window.wait_for_title("Gem Rush")
        window.press("Up")
        wait_until(lambda: list(gems.home.rglob("replays/*.replay")), lambda: "no finished game")
