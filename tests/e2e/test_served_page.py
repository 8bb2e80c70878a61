"""`--ui browser`: the app runs in the program, with its files and bots, and a tab shows it."""

import socket
from urllib.parse import urlsplit

from browser import notice, open_page, press, wait_for_start, wait_for_words
from outside_bots import lane, runner, source, write
from served_page import serving
from short_games import MAZE
from waiting import PATIENCE, wait_until

IN_BROWSER = ("--ui", "browser")


def test_an_outside_bot_plays_in_its_seat_and_the_game_outlasts_a_reload(tileyard, browser):
    bot = write(tileyard, "mon équipe/bot.py", runner())
    idle = write(tileyard, "idle.py", source())
    # A live game waits for nobody, so the runner gets ticks to spare.
    flags = [*lane(tileyard, step_ms=None), "--set", "max_ticks=600", *IN_BROWSER]
    with serving(
        tileyard, "play", "ctf", f"--seat=red={bot}", f"--seat=blue={idle}", *flags
    ) as process:
        page = open_page(browser, process.link)
        wait_for_words(page, "Red won")
        page.reload()
        wait_for_start(page)
        wait_for_words(page, "Red won")
        assert not page.errors

        stranger = open_page(browser, process.link)
        wait_until(lambda: "This link has been used" in notice(stranger))


def test_the_editor_saves_the_users_own_file(tileyard, browser):
    path = tileyard.folder / "new.level"
    with serving(tileyard, "edit", path.name, "--game", "maze", *IN_BROWSER) as process:
        page = open_page(browser, process.link)
        wait_for_words(page, "Save")
        page.keyboard.press("Control+s")
        wait_until(path.exists)
        assert "game: maze" in path.read_text()


def test_a_replay_opens_and_quitting_the_menu_ends_the_program(tileyard, browser):
    write(tileyard, "cellar.level", MAZE.level)
    tileyard("match", "maze", "random", "--level", "cellar.level", "--record", "a.replay")
    with serving(tileyard, "replay", "a.replay", *IN_BROWSER) as process:
        wait_for_words(open_page(browser, process.link), r"Step \d+ of \d+")
    with serving(tileyard, *IN_BROWSER) as process:
        page = open_page(browser, process.link)
        press(page, "Quit")
        assert process.wait(PATIENCE) == 0
        wait_until(lambda: "has stopped" in notice(page))


def status_of(link, path, **headers):
    lines = [f"GET {path} HTTP/1.1", *(f"{name}: {value}" for name, value in headers.items())]
    with socket.create_connection((link.hostname, link.port), PATIENCE) as connection:
        connection.sendall("\r\n".join([*lines, "", ""]).encode())
        return int(connection.makefile("rb").readline().split()[1])


def test_only_its_own_page_with_an_unused_key_gets_in(tileyard):
    with serving(tileyard, *IN_BROWSER) as process:
        link = urlsplit(process.link)
        own = {"Host": link.netloc, "Origin": f"http://{link.netloc}"}
        upgrade = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": 13}
        upgrade["Sec-WebSocket-Key"] = "A" * 22 + "=="
        with_key = f"{link.path}/{link.fragment}"
        renamed = f"example.test:{link.port}"
        assert len(link.fragment) == 32
        assert status_of(link, link.path, Host=link.netloc) == 200
        assert status_of(link, link.path, Host=renamed) == 403
        for path, headers in [
            (f"{link.path}/{'0' * 32}", own),
            (f"{link.path}/", own),
            (with_key[:-1], own),
            (with_key, {"Host": link.netloc}),
            (with_key, own | {"Origin": "http://example.test"}),
            (with_key, {"Host": renamed, "Origin": f"http://{renamed}"}),
        ]:
            assert status_of(link, path, **upgrade, **headers) == 403, (path, headers)
        assert status_of(link, with_key, **upgrade, **own) == 101
        assert status_of(link, with_key, **upgrade, **own) == 403
