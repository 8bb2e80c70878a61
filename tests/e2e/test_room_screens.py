"""People in a room: in browsers, in a terminal and in a window."""

import re
import signal
from functools import partial

import pytest
from browser import PAGE, PHONE, chromium, open_page, press, wait_for_start, wait_for_words
from rooms import ENDLESS, Server, Visitor, write_bot
from tmux import Terminal
from waiting import wait_until
from xvfb import Window

LINK = r"http://127\.0\.0\.1:\d+/rooms/\w{20}"
# Red's three seats stand in a row with space below them, and blue's flag lies below red3.
OWN_LEVEL = """\
game: ctf
name: My <b>own</b> yard
tick_ms: 100
max_ticks: 10000
red_spawns: 0,0 1,0 2,0
blue_spawns: 0,7 1,7 2,7
red_flag: 6,1
blue_flag: 2,1
map:
rrr.....
........
........
........
........
........
........
bbb.....
"""
PAGE_BOT = """
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const { type, step, seats, legal } = JSON.parse(line);
  if (seats) console.log(JSON.stringify({ type: "ready" }));
  if (type !== "step") return;
  const actions = Object.fromEntries(Object.keys(legal).map((seat) => [seat, "charge mine"]));
  console.log(JSON.stringify({ step, actions }));
});
"""


@pytest.fixture
def server(tileyard):
    with Server(tileyard, "--page", PAGE) as running:
        yield running


def watch(caller, terminal, condition):
    """Wait until the game meets a condition, and the terminal has caught up with that."""
    step = caller.wait_for("step", lambda m: condition(m["observation"]))["observation"]["step"]
    wait_until(lambda: int(terminal.wait_for(r"Tick (\d+)")[1]) >= step)


def enter(page, name, button):
    wait_for_words(page, "Your name")
    page.keyboard.type(name)
    wait_for_words(page, re.escape(name))
    press(page, button)


def test_two_browsers_a_terminal_and_a_bot_play_a_room_to_the_end(tileyard, server):
    (tileyard.folder / "own.level").write_text(OWN_LEVEL)
    with chromium() as browser:
        host = open_page(browser, f"http://127.0.0.1:{server.port}/")
        enter(host, "Ann", "Capture the Flag")
        link = wait_for_words(host, LINK)[0]
        press(host, "Game and level")
        with host.expect_file_chooser() as chooser:
            press(host, "level file of your own")
        chooser.value.set_files(tileyard.folder / "own.level")
        wait_for_words(host, "Level: My <b>own</b> yard")
        press(host, "Use these")
        wait_for_words(host, "A move every 0.1 seconds")

        guest = open_page(browser, link, PHONE)
        enter(guest, "<img src=x>", "Join the room")
        press(guest, "Red 2: .* bot")
        wait_for_words(host, "Red 2: <img src=x>")
        assert host.locator("#regions img, #regions b").count() == 0

        host.reload()
        wait_for_start(host)
        wait_for_words(host, "Red 1: Ann, stand up")

        with (
            Terminal(tileyard, "join", link, "--ui", "terminal") as terminal,
            Visitor(
                tileyard, link, "--bot", write_bot(tileyard), "--seat", "blue", "--games", 1
            ) as bot,
        ):
            terminal.wait_for("Your name")
            terminal.type("Cy")
            terminal.press("Enter")
            terminal.click_on("Red 3")
            wait_for_words(host, r"Red 3: Cy[\s\S]*Blue 3: mybot\.py \(bot\)")
            press(host, "Start")
            for page, seat in ((host, "Red 1"), (guest, "Red 2")):
                wait_for_words(page, f"You are {seat}")
                page.keyboard.press("ArrowDown")
            terminal.wait_for("You are Red 3")
            terminal.press("Down")
            watcher = server.call().enter("join", room=link.rsplit("/")[-1])
            steps = [
                ("q", lambda o: all(o["players"][f"red{n}"]["at"][1] for n in (1, 2, 3))),
                ("Up", lambda o: o["flags"]["blue"]["carrier"] == "red3"),
                ("q", lambda o: o["flags"]["blue"]["at"] == [2, 0]),
            ]
            watch(watcher, terminal, lambda o: o["players"]["blue1"]["at"] != [0, 7])
            for key, condition in steps:
                watch(watcher, terminal, condition)
                terminal.press(key)

            result = wait_for_words(host, "Game over. A win for red")[0]
            wait_for_words(guest, result)
            terminal.wait_for(result)
            assert bot.exit_code() == 0 and result.split(". ")[1] in bot.output

            with guest.expect_download() as download:
                guest.get_by_role("button", name="Save replay").tap(force=True)
            replay = download.value.path()
            tileyard("replay", replay, "--verify")
            for order in ("red1 down", "red2 down", "red3 down", "blue1 "):
                assert order in replay.read_text()

            for page in host, guest:
                wait_for_words(page, r"You \d–\d \w+, first to 3")
                names = "Object.keys(localStorage).filter((name) => name.includes('replays/'))"
                assert len(wait_until(partial(page.evaluate, names))) == 1
            host.get_by_role("button", name="Next game").click(force=True)
            terminal.wait_for("You are Red 3")
        assert host.errors == guest.errors == []


def test_outside_a_room_the_servers_page_can_try_a_bot(server):
    with chromium() as browser:
        page = open_page(browser, server.url)
        page.locator("#open-bot").click()
        assert page.locator("#bot-run").is_visible()


def test_a_page_seats_its_own_bot_and_outlives_the_server(server):
    host = server.create(ENDLESS).sit("red1", "red2", "red3")
    with chromium() as browser:
        page = open_page(browser, server.link(host))
        enter(page, "Bea", "Join the room")
        page.locator("#open-bot").click()
        wait_until(lambda: page.locator("#bot-source").input_value())
        page.locator("#bot-source").fill(PAGE_BOT)
        assert not page.locator("#bot-run").is_visible()
        page.locator("#bot-close").click()
        press(page, "Seat your own bot")
        wait_for_words(page, "Play yourself")
        host.wait_for_seat("blue1")
        host.send("start")
        host.wait_for("step", lambda m: m["observation"]["players"]["blue1"]["mine"] > 0)

        server.stop(signal.SIGKILL)
        wait_for_words(page, "Reconnecting")
        server.start()
        wait_for_words(page, "Your bot is Blue 1")
        assert page.errors == []


def test_a_terminal_makes_a_room_sets_a_turn_clock_and_finds_its_seat_again(tileyard, server):
    with Terminal(tileyard, "join", server.url, "--ui", "terminal", size=(80, 24)) as terminal:
        terminal.wait_for("Your name")
        terminal.type("Dee")
        terminal.click_on("Pipes in the Desert")
        link = terminal.wait_for(LINK)[0]
        terminal.click_on("Game and level")
        terminal.click_on("Turn clock")
        terminal.press("Left")
        terminal.wait_for("5 minutes")
        terminal.click_on("Use these")
        terminal.wait_for("300 seconds a turn")
        terminal.click_on("Start")
        terminal.wait_for(r"Your turn, \d+ s left")
        watcher = server.call().enter("join", room=link.rsplit("/")[-1])
        terminal.press("C-c")
        assert terminal.exit_code() == 130
    watcher.room_where(lambda room: not room["members"][0]["here"])

    with Terminal(tileyard, "join", link, "--ui", "terminal", size=(80, 24)) as terminal:
        terminal.wait_for("You are Plumber 1")
        terminal.press("Escape")
        terminal.wait_for("Plumber 1: Dee")
        terminal.press("Escape")
        terminal.wait_for("Leave the room")
        terminal.choose("Leave")
        watcher.room_where(lambda room: room["seats"]["plumber1"]["member"] == 0)


def test_a_link_to_no_room_is_explained_on_the_screen(tileyard, server):
    with Terminal(tileyard, "join", f"{server.url}/{'0' * 20}", "--ui", "terminal") as terminal:
        terminal.wait_for("Join the room")
        terminal.press("Enter")
        terminal.wait_for("no such room")
        terminal.click_on("Make a new room")
        terminal.wait_for("Capture the Flag")


def test_a_window_joins_and_shows_a_bot_at_play(tileyard, server):
    host = server.create(ENDLESS)
    with Window(tileyard, "join", server.link(host), "--ui", "window", "--bot", "random"):
        host.wait_for_seat("red1")
        host.send("start")
        spawn = host.wait_for_step(0)["players"]["red1"]["at"]
        host.wait_for("step", lambda m: m["observation"]["players"]["red1"]["at"] != spawn)
        assert not host.last["room"]["seats"]["red1"]["covered"]
