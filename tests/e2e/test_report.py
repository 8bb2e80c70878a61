"""The tournament's report and gradebook: what they show, and to whom."""

import csv
import re

import pytest
from browser import PAGE, chromium, words
from conftest import Tileyard
from outside_bots import WANDER, lane, runner, source, write
from waiting import PATIENCE, wait_until

TRICKY = '<img src=x onerror=alert(1)> "O\'Neil"; DROP TABLE bots;-- #50% é'
FORMULA = "=1+2,x"
LOG = "<script>alert('swift log')</script>"
BOTS = {
    "swift": runner(also=f'print("{LOG}"); answer["note"] = "swift note"'),
    TRICKY: source(WANDER + "if step == 1: actions[seat] = 'tricky fault'"),
    FORMULA: source("print('formula log', file=sys.stderr)"),
    "typo\x1b[2J": "print('typo log'",
}


@pytest.fixture(scope="module")
def held(tmp_path_factory):
    tileyard = Tileyard(tmp_path_factory.mktemp("report"))
    for name, text in BOTS.items():
        write(tileyard, f"class/{name}.py", text)
    flags = ["--games", 2, "--report", "site", "--csv", "marks.csv"]
    tileyard.said = tileyard(
        "tournament", "ctf", "class", "--db", "r.sqlite", *lane(tileyard), *flags
    )
    return tileyard


def texts(folder):
    """Every page and replay of a report, by its path."""
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != "tileyard.html"]
    return {path.relative_to(folder).as_posix(): path.read_text() for path in paths}


@pytest.mark.parametrize(
    ("said", "owner"),
    [
        ("swift log", "swift"),
        ("swift note", "swift"),
        ("tricky fault", TRICKY),
        ("formula log", FORMULA),
        ("typo log", "typo?[2J"),
    ],
)
def test_a_students_words_are_only_in_their_own_bundle(held, said, owner):
    places = [path for path, text in texts(held.folder / "site").items() if said in text]
    assert places and all(path.startswith(f"private/students/{owner}/") for path in places)
    assert said not in held.said.stdout + (held.folder / "marks.csv").read_text()


def test_names_stay_text_in_the_terminal_and_the_gradebook(held):
    assert TRICKY in held.said.stdout and "\x1b" not in held.said.stdout + held.said.stderr
    with open(held.folder / "marks.csv", encoding="utf-8-sig", newline="") as file:
        rows = {row["name"]: row for row in csv.DictReader(file)}
    assert set(rows) == {"swift", TRICKY, "'" + FORMULA, "typo?[2J"}
    assert [rows["swift"][key] for key in ["rank", "games", "percent"]] == ["1", "4", "100.0"]
    assert rows[TRICKY]["faults"] == "4" and "didn't start" in rows["typo?[2J"]["problem"]


def test_an_anonymous_report_keeps_names_and_the_master_seed_private(held):
    again = ["tournament", "--db", "r.sqlite", "--report", "again"]
    held(*again)
    said = held(*again, "--anonymous").stdout
    pages = texts(held.folder / "again")
    public = said + "".join(path + text for path, text in pages.items() if "private/" not in path)
    assert not any(word in public for word in ["swift", "Neil", "1+2", "typo", str(2**40)])
    own = "".join(text for path, text in pages.items() if "/swift/" in path)
    alias = re.search("this bot is <strong>(.*?)<", own)[1]
    assert alias in pages["index.html"] and alias in pages["private/index.html"]
    assert "Neil" not in own


def test_every_replay_in_a_report_verifies(held):
    replays = [*held.folder.glob("site/replays/*"), *held.folder.glob("site/*/*/swift/replays/*")]
    assert len(replays) == 6 + 4
    for replay in replays:
        held("replay", replay, "--verify")


def test_in_a_browser_names_stay_text_and_a_replay_plays_in_the_page(held):
    site = held.folder / "site"
    assert (site / "tileyard.html").read_bytes() == PAGE.read_bytes()
    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        alerts = []
        page.on("dialog", lambda dialog: (alerts.append(dialog.message), dialog.dismiss()))
        page.goto((site / "index.html").as_uri())
        assert page.get_by_role("img").count() == 3 and page.locator("img").count() == 0
        assert page.locator(".cross tbody td").count() == 9
        page.get_by_role("link", name=TRICKY).first.click()
        assert page.locator("h1").text_content() == TRICKY
        assert "illegal action" in page.locator("main").text_content()

        page.goto((site / "private/index.html").as_uri())
        page.get_by_role("link", name=TRICKY).click()
        assert "tricky fault" in page.locator("main").text_content()
        page.go_back()
        page.get_by_role("link", name="swift").click()
        assert LOG in page.locator("pre").first.text_content()
        page.get_by_role("link", name="Watch").first.click()
        player = page.wait_for_selector("iframe").content_frame()
        # The replay plays by itself, and its end has no note.
        wait_until(lambda: page.keyboard.press("Home") or "swift note" in words(player))
        page.get_by_role("button", name="Close").click()
        page.wait_for_selector("iframe", state="detached")
        assert not alerts
