"""The editor with real keys and clicks, in a terminal, a window and a browser."""

import json

from browser import PAGE, PHONE, chromium, open_page, wait_for_words
from tmux import Terminal
from waiting import wait_until
from xvfb import Window

PIT = """; drawn by Ada
format: 1
game: maze
name: Pit
items: 1,2 3,1 2,3
map:
#######
#S#...#
#.#.#.#
#...#GE
#######
; the end
"""


def pit_file(tileyard):
    path = tileyard.folder / "pit.level"
    path.write_text(PIT)
    return path


def test_keys_in_a_terminal_draw_check_test_and_save(tileyard):
    path = pit_file(tileyard)
    with Terminal(tileyard, "edit", path, "--ui", "terminal", size=(80, 24)) as terminal:
        terminal.wait_for("Par is 11 moves")
        terminal.press("Down", "Right", "Right", "Right", "Right", "Space")
        terminal.wait_for("Nothing can reach the guard at 5,3")
        terminal.press("u", "1", "S-Left", "S-Left")
        terminal.wait_for(r"(?s)\* Pit.*Par is 11 moves")
        terminal.press("t")
        terminal.wait_for("(?i)needle")
        terminal.press("Escape")
        terminal.click_on("Editor")
        terminal.wait_for("Paint: pencil")
        terminal.press("q")
        terminal.wait_for("Unsaved changes")
        assert path.read_text() == PIT
        terminal.press("Enter")
        assert terminal.exit_code() == 0
    assert path.read_text() == PIT.replace("#S#...#", "#S....#")


def test_a_new_file_can_start_from_a_generated_level(tileyard):
    path = tileyard.folder / "new.level"
    with Terminal(tileyard, "edit", path, "--ui", "terminal") as terminal:
        terminal.wait_for("which game")
        terminal.click_on("BotMod")
        terminal.wait_for("builds can win")
        terminal.press("g")
        terminal.wait_for("Difficulty")
        terminal.press("Enter")
        terminal.wait_for(r"\* Generated")
        terminal.press("s")
        wait_until(path.exists)
        par = json.loads(tileyard("solve", "botmod", "--level", path, "--json").stdout)["cost"]
        terminal.wait_for(f"Par is {par} power")
    assert "name: Generated" in path.read_text()


def test_a_change_from_a_text_editor_is_loaded(tileyard):
    path = pit_file(tileyard)
    with Terminal(tileyard, "edit", path, "--ui", "terminal") as terminal:
        terminal.wait_for("Par is 11 moves")
        path.write_text(PIT.replace("#...#GE", "#...#G#"))
        terminal.wait_for("Par is 10 moves")


def test_a_level_saved_under_a_name_can_be_played_by_that_name(tileyard):
    path = pit_file(tileyard)
    with Terminal(tileyard, "edit", path, "--ui", "terminal") as terminal:
        terminal.wait_for("Par is")
        terminal.press("Escape")
        terminal.click_on("Save a copy")
        terminal.wait_for("What is it called")
        terminal.type(" Two")
        terminal.press("Enter")
        wait_until((tileyard.home / ".local/share/tileyard/levels/maze/pit-two.level").exists)
    assert "name: Pit Two" in tileyard("convert", "pit-two", "--game", "maze").stdout
    assert path.read_text() == PIT


def test_a_broken_file_is_refused_with_its_line(tileyard):
    path = pit_file(tileyard)
    path.write_text(PIT.replace("#.#.#.#", "#.#"))
    with Terminal(tileyard, "edit", "pit.level", "--ui", "terminal") as terminal:
        assert terminal.exit_code() == 2
        assert terminal.errors.startswith("pit.level:9: ")


def test_a_drag_in_the_window_paints_a_stroke(tileyard):
    path = tileyard.folder / "field.level"
    with Window(tileyard, "edit", path, "--game", "ctf", size=(800, 600)) as window:
        window.wait_for_title("Level editor")
        window.wait_for_picture()
        for x, action in [(420, "mousedown"), (600, "mouseup")]:
            window.xdotool("mousemove", "--window", window.id, x, 140, action, 1)
        window.press("ctrl+s")
        wait_until(path.exists)
    walls = [row for row in path.read_text().splitlines() if "#" in row]
    assert len(walls) == 1
    assert "####" in walls[0]


def test_a_tiled_map_is_edited_as_a_new_level(tileyard):
    tileyard("convert", pit_file(tileyard), "-o", "pit.tmx")
    before = (tileyard.folder / "pit.tmx").read_text()
    with Terminal(tileyard, "edit", "pit.tmx", "--ui", "terminal") as terminal:
        terminal.wait_for("Par is 11 moves")
        terminal.press("s")
        terminal.wait_for("What is it called")
        terminal.press("Enter")
        wait_until((tileyard.home / ".local/share/tileyard/levels/maze/pit.level").exists)
    assert (tileyard.folder / "pit.tmx").read_text() == before


def test_a_level_drawn_on_a_phone_can_be_downloaded(tileyard):
    with chromium() as browser:
        page = open_page(browser, PAGE.as_uri(), PHONE)

        def tap(name):
            wait_for_words(page, name)
            box = page.get_by_role("button", name=name).first.bounding_box()
            page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

        tap("Capture the Flag")
        tap("Level editor")
        tap("New level")
        tap("Food")
        page.touchscreen.tap(195, 250)
        square = wait_for_words(page, r"(\d+,\d+) +Food")[1]
        tap("Menu")
        with page.expect_download() as download:
            tap("Download")
        assert f"food: {square}\n" in tileyard("convert", download.value.path()).stdout
        assert page.errors == []
