"""The terminal front end, by real key presses in tmux."""

import os
import re
import signal
from pathlib import Path

import pytest
from conftest import ROOT
from short_games import MAZE, SHORT_GAMES, recorded_by
from tmux import Terminal
from waiting import wait_until

COLOUR = re.compile(r"\x1b\[(\d+;)*[349][0-8][;m]")


@pytest.mark.parametrize("game", SHORT_GAMES, ids=lambda game: f"{game.name}-{game.ending}")
def test_each_game_is_played_to_its_end(tileyard, game):
    with Terminal(tileyard, *game.arguments(tileyard), size=(80, 24)) as terminal:
        terminal.wait_for("Esc Menu")
        game.play(terminal.press, lambda: recorded_by(tileyard))
        terminal.wait_for(game.ending)
        terminal.press("C-q")
        assert terminal.exit_code() == 0, terminal.errors
        assert terminal.is_restored()


def test_a_weights_file_is_opened_as_bytes_and_kept(tileyard):
    weights = (ROOT / "weights/ctf.weights").read_bytes()
    (tileyard.folder / "mine.weights").write_bytes(weights)
    with Terminal(tileyard) as terminal:
        terminal.click_on("Open file")
        terminal.wait_for("Enter its path")
        terminal.type("mine.weights")
        terminal.press("Enter")
        terminal.wait_for("Blue 1.*trained agent")
    assert [kept.read_bytes() for kept in tileyard.home.rglob("ctf.weights")] == [weights]


def test_keys_that_arrive_together_all_count(tileyard):
    with Terminal(tileyard, *MAZE.arguments(tileyard)) as terminal:
        terminal.wait_for("Items 0/3")
        terminal.tmux("send-keys", "Right", "Right", "Right", "C-z", "Left", "Left", *["Right"] * 7)
        terminal.wait_for("took 11 moves")


@pytest.mark.parametrize("how", ["C-c", signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_an_interruption_restores_the_terminal_and_keeps_the_game(tileyard, how):
    with Terminal(tileyard, *MAZE.arguments(tileyard)) as terminal:
        terminal.wait_for("Items 0/3")
        terminal.press("Right")
        terminal.wait_for("Items 1/3")
        if how == "C-c":
            terminal.press(how)
        else:
            os.kill(terminal.pid, how)
        assert terminal.exit_code() == 130, terminal.errors
        assert terminal.is_restored()
    assert "step: right" in recorded_by(tileyard)


def test_the_program_ends_when_its_terminal_goes(tileyard):
    def is_running(pid):
        try:
            return ") Z " not in Path(f"/proc/{pid}/stat").read_text()
        except (FileNotFoundError, ProcessLookupError):
            return False

    with Terminal(tileyard, env={"ASAN_OPTIONS": "detect_leaks=0"}) as terminal:
        terminal.wait_for("Settings")
        pid = terminal.pid
        assert is_running(pid)
        terminal.hang_up()
        wait_until(lambda: not is_running(pid))


def test_the_real_size_wins_over_what_ncurses_was_told(tileyard):
    stale = {"LINES": "50", "COLUMNS": "120"}
    with Terminal(tileyard, *MAZE.arguments(tileyard), size=(20, 5), env=stale) as terminal:
        terminal.wait_for("Too small")


def test_a_resize_is_followed_and_a_tiny_terminal_asks_for_room(tileyard):
    with Terminal(tileyard, *MAZE.arguments(tileyard), size=(20, 5)) as terminal:
        terminal.wait_for("Too small")
        terminal.resize(1, 1)
        terminal.wait_for(r"\A.?\n\Z")
        terminal.resize(120, 50)
        terminal.wait_for(r"\A(.*\n){49} ?Esc Menu")
        terminal.press("Right")
        terminal.wait_for("Items 1/3")


@pytest.mark.parametrize("kind", ["xterm-256color", "screen"])  # their terminfo differs
def test_every_quick_click_counts(tileyard, kind):
    with Terminal(tileyard, env={"TERM": kind}) as terminal:
        for _ in range(6):
            terminal.wait_for("BotMod")
            terminal.click_on("Settings")
            terminal.click_on("Back")
        above = terminal.wait_for("BotMod").string.partition("BotMod")[0]
        cell = chr(33 + 4) + chr(33 + above.count("\n"))
        terminal.type(f"\x1b[M {cell}\x1b[M#{cell}")  # as older terminals report it
        terminal.wait_for("Modify the robot")


@pytest.mark.parametrize(
    ("env", "coloured", "ascii_only"),
    [
        ({}, True, False),
        ({"NO_COLOR": "1"}, False, False),
        ({"LC_ALL": "C"}, True, True),
        ({"TERM": "vt100"}, False, False),
    ],
)
def test_colour_and_unicode_are_used_only_where_wanted(tileyard, env, coloured, ascii_only):
    with Terminal(tileyard, *MAZE.arguments(tileyard), env=env) as terminal:
        terminal.wait_for("Esc Menu")
        assert bool(COLOUR.search(terminal.screen(colours=True))) == coloured
        assert terminal.screen().isascii() == ascii_only


def test_an_unknown_terminal_is_named(tileyard):
    env = {"TERM": "no-such-kind", "ASAN_OPTIONS": "detect_leaks=0"}  # ncurses leaks as it fails
    with Terminal(tileyard, "play", "maze", env=env) as terminal:
        assert terminal.exit_code() == 1
        assert "no-such-kind" in terminal.errors


def test_an_outside_bot_takes_a_seat(tileyard):
    tileyard("bot", "new", "python", "maze", "mine")
    with Terminal(tileyard, *MAZE.arguments(tileyard), "--seat", "player=mine") as terminal:
        terminal.wait_for("The bot won")


def test_a_level_reloads_when_its_tiled_map_is_saved(tileyard):
    def save_map(level):
        (tileyard.folder / "a.level").write_text(level)
        tileyard("convert", "a.level", "-o", "a.tmj")

    save_map(MAZE.level)
    with Terminal(tileyard, "play", "maze", "--level", "a.tmj") as terminal:
        terminal.wait_for("Corridor")
        save_map(MAZE.level.replace("Corridor", "Gallery"))
        terminal.wait_for("Gallery")
