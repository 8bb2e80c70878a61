"""The standalone page, opened from the disk in Chromium."""

import base64
import gzip
import json
import re
from dataclasses import replace
from functools import partial

import pytest
from browser import PAGE, PHONE, notice, open_page, press, wait_for_start, wait_for_words, words
from conftest import GAMES, ROOT
from fingers import Fingers
from short_games import BOTMOD, CTF, MAZE, PIPES
from waiting import wait_until

KEY_NAMES = {key: f"Arrow{key}" for key in ("Up", "Down", "Left", "Right")}


@pytest.fixture
def visit(browser):
    """Opens the page. It must raise no error, and ask the network for nothing."""
    pages, requests = [], []

    def open_at(fragment="", *device, **options):
        pages.append(open_page(browser, PAGE.as_uri() + fragment, *device, **options))
        pages[-1].on("request", lambda request: requests.append(request.url))
        return pages[-1]

    yield open_at
    errors = [error for page in pages for error in page.errors]
    for page in pages:
        page.close()
    assert not errors
    assert not [url for url in requests if not url.startswith(("file:", "data:", "blob:"))]


def link(kind, data):
    return f"#{kind}=" + base64.urlsafe_b64encode(data).decode().rstrip("=")


def recorded_in(page):
    """The game in hand, or once it is over its replay."""
    stored = page.evaluate("({...localStorage})")
    return next((stored[name] for name in sorted(stored) if name.endswith(".replay")), "")


def wait_for_title(page, text):
    wait_until(lambda: text in page.title(), lambda: page.title() + words(page) + notice(page))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def drop(page, name, text):
    script = """([name, text]) => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], name));
        document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    page.evaluate(script, [name, text])


def flick(page, key):
    """A press too short to be held over a tick, however busy the machine is."""
    script = """(key) => ["keydown", "keyup"].forEach((type) => document.activeElement
        .dispatchEvent(new KeyboardEvent(type, { key, code: key, bubbles: true })))"""
    page.evaluate(script, key)


def native_replay(tileyard, game):
    bots = ["rookie"] * (1 if game in ("maze", "botmod") else 2)
    tileyard("match", game, *bots, "--seed", 5, "--record", "native.replay")
    return (tileyard.folder / "native.replay").read_text()


def test_the_page_is_one_small_file_that_names_no_server():
    assert PAGE.stat().st_size < 1_500_000
    assert not re.search(r'(src|href)="(?!data:)', PAGE.read_text())


YARD = "&set=tick_ms=100&set=max_ticks=5000&set=red_spawns=2,0&set=blue_spawns=11,11"
STARTS = {
    "maze": link("level", MAZE.level.encode()),
    "botmod": link("level", BOTMOD.level.encode()),
    "ctf": f"#play=ctf&level=classic&seat=all=human{YARD}&set=blue_flag=3,0",
    "pipes": "#play=pipes&seed=1&seat=all=human&set=rounds=1",
}


@pytest.mark.parametrize(
    "game",
    [MAZE, BOTMOD, CTF, replace(PIPES, actions=["step"] * 8, ending="Pipes in the Desert")],
    ids=lambda game: game.name,
)
def test_each_game_is_played_to_its_end_and_its_replay_verifies_natively(tileyard, visit, game):
    page = visit(STARTS[game.name])
    if game is BOTMOD:
        button(page, "Play").click()
    wait_for_words(page, "Hint")
    press = partial(flick, page) if game.real_time else page.keyboard.press
    game.play(lambda key: press(KEY_NAMES.get(key, key)), lambda: recorded_in(page))
    wait_for_title(page, game.ending)
    button(page, "Watch replay").click()
    with page.expect_download() as download:
        button(page, "Save a copy").click()
    verdict = tileyard("replay", download.value.path(), "--verify").stdout
    assert f"verified: {game.name}" in verdict
    assert "unfinished" not in verdict


def test_native_replays_verify_in_the_page_with_the_same_hashes(tileyard, visit):
    page = visit()
    for game in GAMES:
        replay = native_replay(tileyard, game)
        verdict = page.evaluate("(text) => tileyard.verify(text)", replay)
        expected = "{steps} steps, {result}, hash {hash}\n".format(**verdict)
        assert tileyard("replay", "native.replay", "--verify").stdout.endswith(expected)
        tampered = re.sub(r"(?m)^(step: .*#)\w+", r"\g<1>" + "0" * 16, replay, count=1)
        assert page.evaluate("(text) => tileyard.verify(text).code", tampered) == 1


def test_a_seed_gives_the_same_game_as_natively(tileyard, visit):
    seed = 2**63 + 5
    first = json.loads(tileyard("solve", "maze", "--seed", seed, "--json").stdout)["actions"][0]
    tileyard("run", "maze", "--seed", seed, "--script", "-", "--record", "a.replay", stdin=first)
    page = visit(f"#play=maze&seed={seed}")
    page.keyboard.press(KEY_NAMES[first.title()])
    last_line = (tileyard.folder / "a.replay").read_text().splitlines()[-1]
    wait_until(lambda: last_line in recorded_in(page), lambda: recorded_in(page))


def test_the_game_in_hand_survives_a_reload(visit):
    page = visit()
    drop(page, "corridor.level", MAZE.level)
    wait_for_words(page, "is at 1,1")
    page.keyboard.press("ArrowRight")
    wait_for_words(page, "is at 2,1")
    page.reload()
    page.get_by_role("button", name="Continue").click()
    wait_for_words(page, "is at 2,1")


def test_full_storage_is_reported_and_play_goes_on(visit):
    page = visit(STARTS["maze"])
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('quota'); }; }")
    page.keyboard.press("ArrowRight")
    wait_for_words(page, "storage is full")
    for _ in range(6):
        page.keyboard.press("ArrowRight")
    wait_for_title(page, "You won")


def test_a_replay_comes_in_as_a_file_and_goes_out_as_a_link(tileyard, visit):
    replay = native_replay(tileyard, "ctf")
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    with page.expect_file_chooser() as chooser:
        button(page, "Open file").click()
    chooser.value.set_files(tileyard.folder / "native.replay")
    button(page, "Copy a link").click()
    address = wait_until(lambda: page.evaluate("navigator.clipboard.readText()"))
    packed = address.partition("&replay=")[2]
    assert gzip.decompress(base64.urlsafe_b64decode(packed + "==")).decode() == replay
    wait_for_title(visit("#" + address.partition("#")[2]), "Replay")


def wait_for_notice(page, text):
    wait_until(lambda: text in notice(page), lambda: f"{notice(page)}\n{words(page)}")


def test_a_bad_link_is_explained_at_the_menu(visit):
    page = visit()
    for fragment, complaint in [
        (link("replay", gzip.compress(MAZE.level.encode())[:30]), "damaged"),
        (link("replay", gzip.compress(bytes(65 << 20), 1)), "more than 64 MB"),
        ("#play=<b>mase</b>", "<b>mase</b>"),
        ("#play=ctf&seat=blue=rokie", "rookie"),
    ]:
        page.goto(PAGE.as_uri() + fragment)
        wait_for_notice(page, complaint)
        wait_for_words(page, "Settings")


def test_another_page_on_the_disk_can_send_it_a_replay(tileyard, visit):
    host = tileyard.folder / "host.html"
    host.write_text(
        f"""<iframe src="{PAGE.as_uri()}#embedded" width="800" height="600"></iframe><script>
        const text = {json.dumps(native_replay(tileyard, "maze"))};
        onmessage = ({{ source }}) => source.postMessage({{ tileyard: "open", text }}, "*");
        </script>"""
    )
    page = visit()
    page.goto(host.as_uri())
    wait_for_start(page.frames[1])
    wait_for_words(page.frames[1], "Save a copy")


def test_a_phone_plays_by_touch(visit):
    page = visit(STARTS["maze"], PHONE)
    fingers = Fingers(page)
    wait_for_words(page, "is at 1,1")
    assert page.evaluate("[canvas.width, document.documentElement.scrollWidth]") == [780, 390]
    for _ in range(7):
        fingers.drag((100, 400), (200, 400))
    wait_for_title(page, "You won")
    button(page, "Watch replay").tap()
    wait_for_title(page, "Replay")


def test_a_phone_keyboard_types_into_a_field(visit):
    page = visit("", PHONE)
    button(page, "Challenge").tap()
    page.get_by_role("textbox").tap()
    assert page.evaluate("document.activeElement.tagName") == "INPUT"
    page.keyboard.insert_text("café")  # no key events, as on a phone
    wait_for_words(page, "café")
    page.evaluate("document.execCommand('delete')")
    wait_for_words(page, r"(?m)caf$")


def test_the_keyboard_and_a_screen_reader_reach_the_menus(visit):
    page = visit()
    wait_for_words(page, "Settings")
    reached = []
    while "Your bot" not in reached:
        assert len(reached) < 20, "Tab never leaves the app"
        page.keyboard.press("Tab")
        page.evaluate("new Promise(requestAnimationFrame)")
        reached.append(page.evaluate("document.activeElement.textContent"))
    assert reached[0].startswith("BotMod")
    assert "Settings" in reached
    button(page, "Settings").dispatch_event("click")  # as a screen reader presses it
    switch = page.get_by_role("switch", name="contrast")
    assert not switch.is_checked()
    switch.focus()
    page.keyboard.press("Space")
    wait_until(switch.is_checked)


def test_a_gamepad_moves_and_the_move_is_heard(visit):
    page = visit(STARTS["maze"])
    page.keyboard.press("Shift")  # browsers stay silent until a first key or tap
    page.mouse.click(5, 300)
    page.evaluate(
        """() => {
        AudioBufferSourceNode.prototype.start = function () { window.heard = this.buffer.length; };
        navigator.getGamepads = () => [null, { buttons: [], axes: [0.9, 0.2] }];
        dispatchEvent(new Event("gamepadconnected"));
    }"""
    )
    wait_for_title(page, "You won")  # a held stick repeats
    assert page.evaluate("window.heard") > 0


def test_the_starter_is_the_referees_own_and_plays(tileyard, visit):
    page = visit()
    button(page, "Your bot").click()
    source = page.locator("#bot-source")
    for game in GAMES:
        tileyard("bot", "new", "javascript", game, game)
        starter = (tileyard.folder / game / "bot.js").read_text()
        page.locator("#bot-game").select_option(game)
        wait_until(lambda starter=starter: source.input_value() == starter, source.input_value)
    button(page, "Run it").click()
    wait_until(
        lambda: recorded_in(page) or re.search("Round [2-9]", words(page)), lambda: words(page)
    )
    assert notice(page) == ""


READLINE_BOT = """#!/usr/bin/env node
const lines = require("node:readline").createInterface({ input: process.stdin });
(async () => {
  for await (const line of lines) {
    const { type, step } = JSON.parse(line);
    console.log("<b>got</b>", type, { step });
    if (type === "start") process.stdout.write('{"type":"ready"}\\n');
    if (type === "step") console.log(JSON.stringify({ step, actions: { player: "right" } }));
  }
})();
"""


def test_a_file_is_utf8_or_what_its_byte_order_mark_says(visit):
    def pick(data):
        file = {"name": "a.level", "mimeType": "text/plain", "buffer": data}
        page.locator("#picker").set_input_files(file)

    page = visit()
    level = "\n; Erdő és tűz\n" + MAZE.level
    pick(level.encode("cp1250"))
    wait_until(lambda: "line 2 is not UTF-8" in notice(page), lambda: notice(page))
    pick(level.encode("utf-16"))
    wait_for_words(page, "is at 1,1")


def test_a_damaged_weights_file_is_not_taken_for_a_maze(visit):
    page = visit()
    drop(page, "x.weights", "junk")
    wait_for_words(page, "not a weights file")


def test_a_weights_file_plays_and_its_game_outlasts_a_reload(tileyard, visit):
    def pick(data):
        file = {"name": "mine.weights", "mimeType": "application/octet-stream", "buffer": data}
        page.locator("#picker").set_input_files(file)

    def blue_moves():
        return len(re.findall(r"blue\d [^|\n]*(up|down|left|right)", recorded_in(page)))

    page = visit()
    weights = (ROOT / "weights/ctf.weights").read_bytes()
    pick(weights[:-9])
    wait_for_words(page, "damaged or cut short")
    pick(weights)
    wait_for_words(page, "Blue 1: trained agent")
    press(page, "^Start")
    wait_until(lambda: blue_moves() > 0)
    page.reload()
    wait_for_start(page)
    before = blue_moves()
    press(page, "^Continue")
    wait_until(lambda: blue_moves() > before, lambda: words(page))
    assert "trained agent" in recorded_in(page)
    (tileyard.folder / "game.replay").write_text(recorded_in(page))
    tileyard("replay", "game.replay", "--verify")


def test_a_dropped_bot_runs_here_and_under_the_referee(tileyard, visit):
    (tileyard.folder / "bot.js").write_text(READLINE_BOT)
    (tileyard.folder / "a.level").write_text(MAZE.level)
    assert "won" in tileyard("match", "maze", "bot.js", "--level", "a.level").stdout
    page = visit()
    drop(page, "bot.js", READLINE_BOT)
    button(page, "Close").click()
    page.goto(PAGE.as_uri() + "#play=maze&seat=player=page&set=items=2,1 3,1 1,2")
    wait_for_words(page, "is at 3,1")
    assert "<b>got</b> step { step: 1}" in page.locator("#bot-log").text_content()


def test_a_dropped_bot_outlasts_a_change_of_game_and_the_game_a_reload(visit):
    page = visit()
    drop(page, "bot.js", READLINE_BOT)
    wait_until(page.locator("#bot-source").input_value)
    page.select_option("#bot-game", "ctf")
    button(page, "Close").click()
    page.reload()
    wait_for_start(page)
    page.get_by_role("button", name="Your bot").click()
    assert page.input_value("#bot-source") == READLINE_BOT
    assert page.input_value("#bot-game") == "ctf"


def test_a_page_in_a_folder_called_rooms_can_try_its_bot(browser, tmp_path):
    (tmp_path / "rooms").mkdir()
    (tmp_path / "rooms/tileyard.html").write_bytes(PAGE.read_bytes())
    with open_page(browser, (tmp_path / "rooms/tileyard.html").as_uri()) as page:
        page.get_by_role("button", name="Your bot").click()
        assert page.locator("#bot-run").is_visible()


LOOKING_BOT = """
const say = (message) => console.log(JSON.stringify(message));
let step;
require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
  const seen = JSON.parse(line);
  if (seen.type === "start") say({ type: "ready" });
  if (seen.type === "step") step = seen.step, say({ type: "what-if", lines: ["right"] });
  if (seen.type !== "would") return;
  console.log(`from ${step} to ${seen.player}`);
  for (let n = 0; n < 500; n++) say({ step, n });
  process.stdout.write("so ");
  say({ step, actions: { player: "right" } });
});
"""


def test_the_pages_bot_may_look_ahead_and_print_what_it_likes(visit):
    page = visit()
    drop(page, "bot.js", LOOKING_BOT)
    button(page, "Close").click()
    page.goto(PAGE.as_uri() + "#play=maze&seat=player=page&set=items=2,1 3,1 1,2")
    wait_for_words(page, "is at 3,1")
    assert re.search(r"from \d+ to 3,1", page.locator("#bot-log").text_content())


def test_a_broken_bot_is_stopped_and_its_fault_shown(visit):
    ready = """console.log('{"type":"ready"}');\n"""
    page = visit()
    for source, complaint in [
        ("const a = 1;\nconst b = ;\n", "line 2: SyntaxError"),
        (ready + "\nprocess.stdin.on('data', () => missing());", "line 3: ReferenceError"),
        ("require('fs');", 'no module "fs"'),
        (ready + "process.exit(3);", "exited with code 3"),
        (ready + "for (;;) console.log('thinking');", "too slow"),
    ]:
        button(page, "Your bot").click()
        wait_until(lambda: page.locator("#bot-source").input_value())  # the starter has loaded
        page.locator("#bot-source").fill(source)
        button(page, "Run it").click()
        wait_for_notice(page, complaint)
        wait_for_words(page, "The bot lost")
        wait_until(lambda: words(page) and not page.workers)  # asking lets Playwright catch up
