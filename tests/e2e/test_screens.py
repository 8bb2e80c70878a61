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


def saved_steps(tileyard, save):
    """The number of steps to the right in a save that verifies."""
    tileyard("replay", save, "--verify")
    return save.read_text().count("right")


class Walk:
    """Presses keys, and checks that they lead to the named screen with a new picture."""

    def __init__(self, window):
        self.window = window

    def to(self, title, *keys):
        before = self.window.screenshot().tobytes()
        self.window.press(*keys)
        wait_until(
            lambda: self.window.title.startswith(title),
            lambda: f"{keys} led to {self.window.title}, not {title}\n{self.window.errors}",
        )
        self.window.wait_for_picture(lambda image: image.tobytes() != before)


@pytest.fixture
def still(tileyard):
    """Still pictures keep the painting, and so the test, cheap."""
    config = tileyard.home / ".config/tileyard"
    config.mkdir(parents=True)
    (config / "settings.json").write_text('{"format":1,"reduced_motion":true}')


def test_the_keyboard_walks_through_the_menus_and_games_in_the_window(tileyard, data, still):
    with Window(tileyard) as window:
        walk = Walk(window)
        walk.to("Start menu - MacGyver", "Return")
        walk.to("MacGyver", "Down", "Return")  # the tutorial
        walk.to("Paused", "Escape")
        walk.to("Help", "F1")
        walk.to("Keys", "Right", "Return")
        walk.to("Paused", "Escape", "Escape", "Escape")
        walk.to("Start menu", "shift+Tab", "shift+Tab", "Return")
        walk.to("Set up a game", "Down", "Down", "Down", "Return")
        walk.to("Choose a level to edit", "Escape", "Down", "Return")
        walk.to("Levels", "Escape", "Up", "Up", "Up", "Return")
        walk.to("MacGyver", "shift+Tab", "shift+Tab", "Return")  # the last level
        wait_until(lambda: window.size[0] == window.size[1])
        walk.to("You won!", *["Right"] * 7)
        walk.to("Replay", "Tab", "Tab", "Return")
        walk.to("No code for this level", "Escape", "Tab", "Return")
        walk.to("Campaign complete", "Return", "Escape")
        walk.to("Start menu - BotMod", "Return", "Escape", "Tab", "Return")
        walk.to("Workshop", "Up", "Return")
        walk.to("Tileyard", "Escape", "Escape")
        walk.to("Settings", "Escape", "Left", "Return")
        walk.to("Open a level or replay", "Escape", "Left", "Return")
        walk.to("Replays", "Escape", "Left", "Return")
        walk.to("Replay -", "Return")
        walk.to("Challenge", "Escape", "Escape", "Left", "Return")
        window.press("Escape", "Escape", "Return")
        assert window.exit_code() == 0, window.errors
    assert [path.name for path in (data / "replays").iterdir()] == [
        "000001_maze_Corridor_won.replay"
    ]


def test_the_keyboard_walks_through_an_import_and_the_editor_in_the_window(tileyard, data, still):
    rows = ["mmmmmmm", "m0m000m", "m0m0m0m", "m000m0m", "m0mmm0m", "m0000am", "mmmmmmm"]
    (tileyard.home / "theirs.json").write_text(json.dumps({"name": "Theirs", "rows": rows}))
    with Window(tileyard) as window:
        walk = Walk(window)
        walk.to("Open a level", *["Tab"] * 7, "Return")
        window.type("~/theirs.json")
        walk.to("Import", "Return")
        walk.to("MacGyver", "Return", "Return")  # its guess at the start, and then Open
        walk.to("Tileyard", "Escape", "shift+Tab", "shift+Tab", "Return")
        walk.to("Start menu - MacGyver", *["shift+Tab"] * 7, "Return")
        walk.to("Choose a level to edit", *["Down"] * 5, "Return")
        walk.to("Level editor", "Return")
        walk.to("Menu", "Escape")
        for title, key in [("Options", "o"), ("Resize", "r"), ("Mirror", "m"), ("Generate", "g")]:
            walk.to(title, "Escape", key)
        walk.to("Keys", "Escape", "F1")
        walk.to("MacGyver", "Escape", "t")
        walk.to("Level editor", "Escape", "shift+Tab", "shift+Tab", "Return")
        walk.to("Unsaved changes", *["Down", "Right"] * 3, "space", "q")
        walk.to("Save among your levels", "Return")
        window.type("Mine")
        walk.to("Choose a level to edit", "Return")
    assert "#..#....." in (data / "levels/maze/mine.level").read_text()


def test_the_keyboard_walks_through_a_room_in_the_window(tileyard, still):
    with Server(tileyard) as server, Window(tileyard) as window:
        walk = Walk(window)
        walk.to("Play together", *["Tab"] * 4, "Return")
        window.type(server.url)
        walk.to("Room", "Return", "Tab", "Return")  # for Pipes, which waits for our turn
        walk.to("Game and level", "Tab", "Return")
        walk.to("Pipes in the Desert", "Escape", "shift+Tab", "Return")
        walk.to("Help", "F1")
        walk.to("Room", "Escape", "Escape")
        walk.to("Stop the game?", "Tab", "Return")
        walk.to("Leave the room?", "Escape", "Escape")
        walk.to("Play together", "Tab", "Return")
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
    save = data / "saves/maze.replay"
    with Terminal(tileyard, "play", "maze", "--level", "corridor.level", *IN_TERMINAL) as terminal:
        terminal.wait_for("Corridor")
        terminal.press(*["Right"] * 4)
        terminal.wait_for("Moves 4")
        os.kill(terminal.pid, signal.SIGKILL)
        terminal.exit_code()
    assert saved_steps(tileyard, save) == 4
    with Terminal(tileyard) as terminal:
        terminal.wait_for(">Continue")
        terminal.press("Enter")
        terminal.wait_for("Moves 4")
        terminal.press(*["Right"] * 3)
        terminal.wait_for("You won!")
    assert not save.exists()


def test_a_damaged_save_is_set_aside_with_a_message(tileyard, data):
    save = data / "saves/maze.replay"
    save.parent.mkdir()
    save.write_bytes(b"\0\xff half a file")
    with Terminal(tileyard, "play", "maze", "--level", "corridor.level", *IN_TERMINAL) as terminal:
        terminal.wait_for("saved game is damaged")
        terminal.press("Right", "Right")
        terminal.wait_for("Moves 2")
    assert saved_steps(tileyard, save) == 2
    others = [path.read_bytes() for path in save.parent.iterdir() if path != save]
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
