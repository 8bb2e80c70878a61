"""A player loses nothing: in two terminals, in two tabs, on a reload, or on an upgrade."""

import base64
import json
import re
import shutil

import pytest
from browser import PAGE, notice, wait_for_start, wait_for_words, words
from conftest import ROOT
from short_games import MAZE
from tmux import Terminal
from waiting import PATIENCE, wait_until

# Written by the program and the page at commit 963aca3.
OLD = ROOT / "tests/fixtures/format1/player"
CORRIDOR = "game: maze\nname: Corridor\nitems: 2,1 3,1 4,1\nmap:\n#########\n#S.....GE\n#.#######\n"
IN_TERMINAL = ("--ui", "terminal")


def test_two_terminals_that_continue_one_save_each_keep_their_game(tileyard):
    (tileyard.folder / "corridor.level").write_text(CORRIDOR)
    with Terminal(tileyard, "play", "maze", "--level", "corridor.level", *IN_TERMINAL) as first:
        first.wait_for("Corridor")
        first.press("Right")
        first.wait_for("Moves 1")
        with Terminal(tileyard) as second:
            second.click_on("Continue")
            second.wait_for("Moves 1")
            second.press("Left", "Down")
            second.wait_for("Moves 3")
            first.press("Right", "m")
            first.wait_for("Sound off")
            second.press("Escape")
            second.click_on("Settings")
            second.click_on("High contrast")
            second.wait_for(r"High contrast +\[on\]")
    saves = list((tileyard.home / ".local/share/tileyard/saves").iterdir())
    for save in saves:
        tileyard("replay", save, "--verify")
    moves = sorted(re.findall(r"step: (\w+)", save.read_text()) for save in saves)
    assert moves == [["right", "left", "down"], ["right", "right"]]
    settings = json.loads((tileyard.home / ".config/tileyard/settings.json").read_text())
    assert settings["muted"] and settings["high_contrast"]


def test_what_the_last_release_stored_opens_whole(tileyard):
    config, data = tileyard.home / ".config/tileyard", tileyard.home / ".local/share/tileyard"
    shutil.copytree(OLD / "config", config)
    shutil.copytree(OLD / "data", data)
    tileyard("bot", "new", "python", "pipes", ".")
    with Terminal(tileyard) as terminal:
        terminal.wait_for(r"Continue +Pipes")
        for label, expected in [
            ("Replays", r"BotMod: Classic[\s\S]*The Cellar[\s\S]*won, 53 steps"),
            ("Back", "Capture the Flag"),
            ("Capture the Flag", "Endless"),
            ("Levels", "My yard"),
            ("Back", "Endless"),
            ("Back", "Replays"),
            ("Continue", r"Run your bot\?[\s\S]*bot\.py"),
        ]:
            terminal.click_on(label)
            terminal.wait_for(expected)
        terminal.press("Enter")
        terminal.wait_for("Two Valleys[\\s\\S]*Undo")
        terminal.press("g")
        wait_until(lambda: any("step: " in s.read_text() for s in data.glob("saves/pipes-*")))
    with Terminal(tileyard) as terminal:
        terminal.click_on("Saves")
        terminal.click_on("The Pantry, step 3")
        terminal.wait_for("Moves 3")
        terminal.press("m", "g", *"+++++")
        terminal.wait_for("You won")
    old_settings, settings = (
        json.loads((f / "settings.json").read_text()) for f in (OLD / "config", config)
    )
    assert settings.items() >= (old_settings | {"muted": True}).items()
    old, new = (
        json.loads((f / "progress.json").read_text())["games"] for f in (OLD / "data", data)
    )
    assert new["botmod"].items() >= old["botmod"].items()
    assert new["maze"]["won"] == old["maze"]["won"] | {"pantry": {"stars": 1, "best": 0}}


@pytest.fixture
def tab(browser):
    """Opens the page in one more tab. They all share their storage, and must raise no error."""
    context = browser.new_context(viewport={"width": 1000, "height": 720}, reduced_motion="reduce")
    context.set_default_timeout(PATIENCE * 1000)
    errors = []

    def open_at(fragment=""):
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(PAGE.as_uri() + fragment)
        wait_for_start(page)
        return page

    yield open_at
    context.close()
    assert not errors


def link(kind, text):
    return f"#{kind}=" + base64.urlsafe_b64encode(text.encode()).decode()


def choose(page, *labels):
    for label in labels:
        # A new screen's title is set at once, but its controls only when it is drawn.
        page.evaluate("new Promise((drawn) => requestAnimationFrame(drawn))")
        page.locator("#regions").get_by_text(re.compile(f"^{label}")).and_(
            page.locator("button, [role=switch]")
        ).first.dispatch_event("click")


def stored(page, start):
    items = page.evaluate("({...localStorage})")
    return [text for name, text in sorted(items.items()) if name.startswith(f"tileyard/1/{start}")]


def wait_for_stored(page, start, text):
    wait_until(lambda: text in "".join(stored(page, start)), lambda: str(stored(page, start)))


def wait_for_title(page, start):
    wait_until(lambda: page.title().startswith(start), lambda: page.title() + words(page))


def walk(page, *directions):
    for direction in directions:
        page.keyboard.press(f"Arrow{direction}")


def test_two_tabs_that_continue_one_save_each_keep_their_game(tab):
    first = tab(link("level", CORRIDOR))
    wait_for_words(first, "is at 1,1")
    walk(first, "Right")
    second = tab()
    choose(second, "Continue")
    wait_for_words(second, "is at 2,1")
    walk(second, "Left", "Down")
    wait_for_stored(first, "data:saves", "step: down")
    walk(first, "Right")
    wait_until(lambda: len(stored(second, "data:saves")) == 2)
    saves = stored(second, "data:saves")
    assert sorted(second.evaluate("(text) => tileyard.verify(text).steps", s) for s in saves) == [
        2,
        3,
    ]


def test_an_older_tab_keeps_the_others_settings_level_build_and_bot(tab):
    older, newer = tab("#play=maze"), tab()
    choose(newer, "BotMod", "Modify", "Large", "Done", "Back", "MacGyver", "Levels", "4. ")
    newer.keyboard.press("m")
    newer.get_by_role("button", name="Your bot").click()
    wait_until(newer.locator("#bot-source").input_value)
    newer.locator("#bot-source").fill("// mine")
    wait_for_stored(older, "data:bots", "// mine")
    level = json.loads(stored(older, "data:progress")[0])["games"]["maze"]["level"]

    older.keyboard.type("g+++++")
    wait_for_words(older, "Play again")
    choose(older, "Menu")
    wait_for_title(older, "Tileyard")
    choose(older, "Settings", "High contrast")
    older.get_by_role("button", name="Your bot").click()
    older.locator("#bot-source").press("Control+End")
    older.keyboard.type(" too")
    wait_for_stored(newer, "data:bots", "// mine too")
    games = json.loads(stored(older, "data:progress")[0])["games"]
    assert "cellar" in games["maze"]["won"]
    assert (games["maze"]["level"], games["botmod"]["choice"]) == (level, "build wheels large")
    settings = json.loads(stored(older, "config:settings")[0])
    assert settings["muted"] and settings["high_contrast"]


def test_a_reload_offers_the_linked_game_and_a_restart_can_still_be_redone(tab):
    page = tab("#play=pipes&seed=1&seat=all=human")
    wait_for_words(page, "Hint")
    page.keyboard.press("g")
    wait_for_stored(page, "data:saves", "step: ")
    page.keyboard.press("r")
    wait_for_stored(page, "data:saves", "undone")
    page.reload()
    choose(page, "Continue")
    wait_for_words(page, "Redo")
    page.keyboard.press("y")
    wait_for_stored(page, "data:saves", "step: ")


def rename_in_editor(page, addition):
    wait_for_title(page, "Level editor")
    page.keyboard.press("o")
    wait_for_title(page, "Options")
    page.get_by_role("textbox").first.focus()
    page.keyboard.insert_text(addition)
    wait_for_stored(page, "data:saves", addition)
    choose(page, "Done")
    wait_for_title(page, "Level editor")


def test_unsaved_work_outlasts_back_a_reload_and_a_bots_trial(tab):
    page = tab()
    choose(page, "MacGyver", "Level editor", "1. ")
    rename_in_editor(page, " of mine")
    for title in ["Choose a level", "Start menu", "Tileyard"]:
        page.evaluate("history.back()")
        wait_for_title(page, title)
    choose(page, "Continue")
    wait_for_words(page, r"\* The Cellar of mine")
    page.reload()
    choose(page, "MacGyver", "Level editor", "1. ", "Restore it")
    wait_for_words(page, r"\* The Cellar of mine")
    page.get_by_role("button", name="Your bot").click()
    wait_until(page.locator("#bot-source").input_value)
    page.get_by_role("button", name="Run it").click()
    wait_for_title(page, "MacGyver")
    page.reload()
    choose(page, "Continue")
    wait_for_words(page, r"\* The Cellar of mine")


def test_a_level_saved_in_one_tab_is_not_written_over_by_the_other(tab):
    first = tab()
    first.evaluate(
        "(text) => localStorage['tileyard/1/data:levels/maze/mine.level'] = text", CORRIDOR
    )
    first.reload()
    second = tab()
    for page in first, second:
        choose(page, "MacGyver", "Level editor", "Corridor")
        wait_for_title(page, "Level editor")
    rename_in_editor(first, " one")
    rename_in_editor(second, " two")
    choose(first, "Save")
    wait_for_words(second, "The file has changed")


@pytest.mark.parametrize("way_out", ["history.back()", "Escape"])
def test_a_replays_link_leaves_the_address_with_the_replay(tab, way_out):
    replay = next((OLD / "data/replays").iterdir()).read_text()
    page = tab(link("replay", replay))
    wait_for_title(page, "Replay")
    page.reload()
    wait_for_title(page, "Replay")
    (page.keyboard.press if way_out == "Escape" else page.evaluate)(way_out)
    wait_for_title(page, "Tileyard")
    wait_until(lambda: page.evaluate("location.hash + history.state.depth") == "0")


def test_a_damaged_link_is_explained_in_plain_words(tab):
    for fragment in ["#replay=not*base64", "#level=H4sIAAAA"]:
        page = tab(fragment)
        assert notice(page) == "This link is damaged, perhaps cut short. Ask for it again."


def fill_storage(page):
    page.evaluate(
        """() => {
        const name = "tileyard/1/data:replays/big.replay";
        let text = "";
        for (let size = 1 << 23; size >= 1; size /= 2)
            try { text = localStorage[name] = text + "x".repeat(size); } catch {}
    }"""
    )


def test_back_asks_about_work_that_full_storage_could_not_keep(tab):
    page = tab()
    choose(page, "MacGyver", "Level editor", "1. ")
    wait_for_title(page, "Level editor")
    fill_storage(page)
    page.keyboard.press("o")
    wait_for_title(page, "Options")
    page.get_by_role("textbox").first.focus()
    page.keyboard.insert_text(" of mine")
    wait_for_words(page, "storage is full")
    choose(page, "Done")
    wait_for_title(page, "Level editor")
    page.evaluate("history.back()")
    wait_for_title(page, "Unsaved changes")


def test_full_storage_says_what_to_delete_and_that_makes_room(tab):
    page = tab(link("level", MAZE.level))
    fill_storage(page)
    wait_for_words(page, "is at 1,1")
    walk(page, "Right")
    wait_for_words(page, "storage is full. To make room, delete")
    other = tab()
    choose(other, "Replays", "Delete big", "Delete$")
    wait_until(lambda: not stored(page, "data:replays"))
    walk(page, "Right")
    wait_until(lambda: "".join(stored(page, "data:saves")).count("step: right") == 2)


def test_what_the_last_releases_page_stored_opens_whole(tab):
    old = json.loads((OLD / "page-storage.json").read_text())
    page = tab()
    page.evaluate("(items) => Object.assign(localStorage, items) && 0", old)
    page.reload()
    wait_for_words(page, r"1 of \d+ won, 3 stars")
    choose(page, "Replays")
    wait_for_words(page, "The Cellar, won")
    choose(page, "Back", "Continue")
    wait_for_words(page, "is at 13,11")
    assert page.evaluate("({...localStorage})") == old
    page.keyboard.press("m")
    wait_for_words(page, "Sound on")
    page.get_by_role("button", name="Your bot").click()
    assert page.locator("#bot-source").input_value() == "// my bot, café\n"
