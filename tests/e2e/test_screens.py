"""Walks through every screen of the real program, and what it keeps through kills and damage."""

import json
import os
import signal
from pathlib import Path

import pytest
from rooms import Server
from tmux import Terminal
from waiting import wait_until
from xvfb import Window

CORRIDOR = "game: maze\nname: Corridor\nitems: 2,1 3,1 4,1\nmap:\n#########\n#S.....GE\n#########\n"
IN_TERMINAL = ("--ui", "terminal")


@pytest.fixture
def data(tileyard):
    """The user's data folder, in which a corridor replaces the last maze of the campaign."""
    folder = tileyard.home / ".local/share/tileyard"
    (folder / "levels/maze").mkdir(parents=True)
    last = (Path(__file__).parents[2] / "levels/maze/order.txt").read_text().split()[-1]
    (folder / f"levels/maze/{last}.level").write_text(CORRIDOR)
    (tileyard.folder / "corridor.level").write_text(CORRIDOR)
    return folder


def saved_steps(tileyard, data):
    """The number of steps to the right in the one save, which must verify."""
    [save] = (data / "saves").glob("*.replay")
    tileyard("replay", save, "--verify")
    return save.read_text().count("right")


class Walk:
    """Uses the keyboard alone, and checks that it leads to the named screen with a new picture."""

    def __init__(self, window):
        self.window = window

    def press(self, *keys, to):
        before = self.window.screenshot().tobytes()
        self.window.press(*keys)
        wait_until(
            lambda: self.window.title.startswith(to),
            lambda: f"{keys} led to {self.window.title}, not {to}\n{self.window.errors}",
        )
        self.window.wait_for_picture(lambda image: image.tobytes() != before)

    def choose(self, label, to):
        self.window.focus(label)
        self.press("Return", to=to)

    def back(self, to):
        self.press("Escape", to=to)


@pytest.fixture
def still(tileyard):
    """Still pictures keep the painting, and so the test, cheap."""
    config = tileyard.home / ".config/tileyard"
    config.mkdir(parents=True)
    (config / "settings.json").write_text('{"format":1,"reduced_motion":true}')


def test_the_keyboard_walks_through_the_menus_and_games_in_the_window(tileyard, data, still):
    with Window(tileyard) as window:
        walk = Walk(window)
        walk.choose("MacGyver", to="Start menu - MacGyver")
        walk.choose("Tutorial", to="MacGyver")
        walk.back(to="Paused")
        walk.press("F1", to="Help")
        walk.choose("Change keys", to="Keys")
        walk.press("Escape", "Escape", "Escape", to="Paused")
        walk.choose("Menu", to="Start menu")
        for label, title in [("Set up", "Set up a game"), ("Level editor", "Choose a level")]:
            walk.choose(label, to=title)
            walk.back(to="Start menu")
        walk.choose("Levels", to="Levels")
        walk.choose(".*Corridor", to="MacGyver")
        wait_until(lambda: window.size[0] == window.size[1])
        walk.press(*["Right"] * 7, to="You won!")
        walk.choose("Watch replay", to="Replay")
        walk.back(to="You won!")
        walk.choose("Challenge", to="No code for this level")
        walk.back(to="You won!")
        walk.choose("Finish the campaign", to="Campaign complete")
        walk.choose("Done", to="Start menu")
        walk.back(to="Tileyard")
        walk.choose("BotMod", to="Start menu - BotMod")
        walk.choose("Modify", to="Workshop")
        walk.press("Escape", "Escape", to="Tileyard")
        for label, title in [("Settings",) * 2, ("Open file", "Open a level"), ("Challenge",) * 2]:
            walk.choose(label, to=title)
            walk.back(to="Tileyard")
        walk.choose("Replays", to="Replays")
        walk.choose(".*Corridor", to="Replay -")
        walk.press("Escape", "Escape", to="Tileyard")
        window.choose("Quit")
        assert window.exit_code() == 0, window.errors
    assert [path.name for path in (data / "replays").iterdir()] == [
        "000001_maze_Corridor_won.replay"
    ]


def test_the_keyboard_walks_through_an_import_and_the_editor_in_the_window(tileyard, data, still):
    rows = ["mmmmmmm", "m0m000m", "m0m0m0m", "m000m0m", "m0mmm0m", "m0000am", "mmmmmmm"]
    (tileyard.home / "theirs.json").write_text(json.dumps({"name": "Theirs", "rows": rows}))
    with Window(tileyard) as window:
        walk = Walk(window)
        walk.choose("Open file", to="Open a level")
        window.type("~/theirs.json")
        walk.press("Return", to="Import")
        window.choose("Try the guess")
        walk.choose("Open", to="MacGyver")
        walk.back(to="Paused")
        walk.choose("Menu", to="Tileyard")
        walk.choose("MacGyver", to="Start menu - MacGyver")
        walk.choose("Level editor", to="Choose a level to edit")
        walk.choose("New level", to="Level editor")
        walk.back(to="Menu")
        for title, key in [("Options", "o"), ("Resize", "r"), ("Mirror", "m"), ("Generate", "g")]:
            walk.press("Escape", key, to=title)
        walk.press("Escape", "F1", to="Keys")
        walk.press("Escape", "t", to="MacGyver")
        walk.back(to="Paused")
        walk.choose("Editor", to="Level editor")
        walk.press(*["Down", "Right"] * 3, "space", "q", to="Unsaved changes")  # paints square 3,3
        walk.choose("Save", to="Save among your levels")
        window.type("Mine")
        walk.press("Return", to="Choose a level to edit")
    assert "#..#....." in (data / "levels/maze/mine.level").read_text()


def test_the_keyboard_walks_through_a_room_in_the_window(tileyard, still):
    with Server(tileyard) as server, Window(tileyard) as window:
        walk = Walk(window)
        walk.choose("Online", to="Play together")
        window.type(server.url)
        window.press("Return")
        wait_until(lambda: window.control("Capture the Flag")["focused"])
        walk.choose("Pipes", to="Room")  # which waits for our turn
        walk.choose("Game and level", to="Game and level")
        walk.back(to="Room")
        walk.choose("Start", to="Pipes in the Desert")
        walk.press("F1", to="Help")
        walk.press("Escape", "Escape", to="Room")
        walk.choose("Stop the game", to="Stop the game?")
        walk.press("Escape", "Escape", to="Leave the room?")
        walk.choose("Leave", to="Play together")
        window.press("ctrl+q")
        assert window.exit_code() == 0, window.errors


def test_the_mouse_walks_through_the_screens_in_the_terminal(tileyard, data):
    with Terminal(tileyard, size=(80, 24)) as terminal:
        for label, expected in [
            ("Settings", "Reduced motion"),
            ("Keys", "Set 2"),
            ("Back", "Reduced motion"),
            ("Back", "Replays"),
            ("Pipes in the Desert", "How to play"),
            ("Set up a game", "Who plays"),
            ("Start", "End the turn"),
            ("H Hint", "Hint: "),
            ("? Help", "Change keys"),
            ("Close", "Esc Menu"),
            ("Esc Menu", "Paused"),
        ]:
            terminal.click_on(label)
            terminal.wait_for(expected)
        terminal.click_on("Quit")
        assert terminal.exit_code() == 0


def test_after_a_kill_the_menu_offers_to_continue(tileyard, data):
    with Terminal(tileyard, "play", "maze", "--level", "corridor.level", *IN_TERMINAL) as terminal:
        terminal.wait_for("Corridor")
        terminal.press(*["Right"] * 4)
        terminal.wait_for("Moves 4")
        os.kill(terminal.pid, signal.SIGKILL)
        terminal.exit_code()
    assert saved_steps(tileyard, data) == 4
    with Terminal(tileyard) as terminal:
        terminal.wait_for(">Continue")
        terminal.press("Enter")
        terminal.wait_for("Moves 4")
        terminal.press(*["Right"] * 3)
        terminal.wait_for("You won!")
    assert not list((data / "saves").iterdir())


def test_a_damaged_save_is_set_aside_with_a_message(tileyard, data):
    save = data / "saves/maze.replay"
    save.parent.mkdir()
    save.write_bytes(b"\0\xff half a file")
    with Terminal(tileyard, "play", "maze", "--level", "corridor.level", *IN_TERMINAL) as terminal:
        terminal.wait_for("saved game is damaged")
        terminal.press("Right", "Right")
        terminal.wait_for("Moves 2")
    assert saved_steps(tileyard, data) == 2
    others = [path.read_bytes() for path in save.parent.iterdir() if path.suffix != ".replay"]
    assert others == [b"\0\xff half a file"]


def test_a_home_that_cannot_be_written_is_reported_and_play_goes_on(tileyard, data):
    (data / "saves").write_text("a file where the folder should be")
    with Terminal(tileyard, "play", "maze", "--level", "corridor.level", *IN_TERMINAL) as terminal:
        terminal.wait_for("Corridor")
        terminal.press("Right")
        terminal.wait_for(r"Can't save[\s\S]*exists")
        terminal.press(*["Right"] * 6)
        terminal.wait_for("You won!")


def test_a_level_changed_in_a_text_editor_reloads_in_play(tileyard, data):
    with Terminal(tileyard, "play", "maze", "--level", "corridor.level", *IN_TERMINAL) as terminal:
        terminal.wait_for("Corridor")
        (tileyard.folder / "corridor.level").write_text(CORRIDOR.replace("Corridor", "Passage"))
        terminal.wait_for("Passage")
