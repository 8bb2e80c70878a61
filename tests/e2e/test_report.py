"""The tournament's report and gradebook: what they show, and to whom."""

import os
import re
import unicodedata

import pytest
from browser import PAGE, chromium, words
from conftest import Tileyard
from outside_bots import WANDER, lane, last_json, runner, source, write
from tournaments import gradebook, query, texts, unpack_format_1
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
    rows = gradebook(held)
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


def test_a_report_removes_the_last_releases_pages_and_nothing_else(tileyard):
    unpack_format_1(tileyard)
    site = tileyard.folder / "site"
    os.rename(tileyard.folder / "results.sqlite", site / "private/r.sqlite")
    stale = texts(site)
    free = next(n for n in range(1, 9) if f"replays/{n}.replay" not in stale)
    mine = ["bots/ana.py", "bots/notes.html", "private/students/lost/feedback.txt", "logo.svg"]
    mine += [f"replays/{free}.replay", "replays/best.replay"]
    for name in mine:
        write(tileyard, f"site/{name}", "mine")
    for name in ["twin", "typo"]:
        (tileyard.folder / f"class/{name}.py").unlink()
    flags = ["--db", "site/private/r.sqlite", "--csv", "site/private/marks.csv", "--report", "site"]
    level = ["--level", "lane.level", "--games", 2, "--step-ms", 20000]
    for replays in [20, 0]:
        tileyard("tournament", "ctf", "class", *level, *flags, "--replays", replays, "--anonymous")
    left = texts(site)
    assert [left.pop(name) for name in mine] == ["mine"] * len(mine)
    assert set(left) == {
        ".tileyard-report",
        *["index.html", "bots/1.html", "bots/2.html"],
        *["private/index.html", "private/r.sqlite", "private/marks.csv"],
        *["private/students/swift/index.html", "private/students/lost/index.html"],
    }
    assert sorted(os.listdir(site / "private/students")) == ["lost", "swift"]


def test_a_replay_takes_another_name_where_somebodys_file_has_its_own(held):
    write(held, "shared/replays/1.replay", "mine")
    for _ in range(2):
        held("tournament", "--db", "r.sqlite", "--report", "shared")
    replays = texts(held.folder / "shared/replays")
    assert replays["1.replay"] == "mine" and len(replays) == 1 + 6
    held("replay", "shared/replays/1-2.replay", "--verify")


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--db n.sqlite --csv ./n.sqlite", "overwrite the results"),
        ("--db n.csv --csv class/../n.csv", "overwrite the results"),
        ("--db n.sqlite --csv n.sqlite-wal", "overwrite the results"),
        ("--db n.sqlite --csv r.sqlite", "r.sqlite"),
        ("--db n.sqlite --csv class/swift.py", "swift.py"),
        ("--db new/index.html --report new", "needs the name"),
        ("--db n.sqlite --csv new/private/index.html --report new", "needs the name"),
        ("--db new --report new", "needs the name"),
        ("--db n.sqlite --report class", "needs the name"),
        ("--db new/n.sqlite --report new --anonymous", "give the names away"),
        ("--db n.sqlite --csv new/private/../bots/m.csv --report new --anonymous", "names away"),
        ("--db ../n.sqlite --report . --anonymous", "give the names away"),
    ],
)
def test_outputs_that_would_destroy_or_leak_are_refused_before_any_work(held, flags, message):
    before = texts(held.folder)
    assert message in held("tournament", "ctf", "class", *flags.split(), code=2).stderr
    assert texts(held.folder) == before


def test_an_anonymous_report_is_refused_beside_a_gradebook_that_was_left_there(held):
    report = ["tournament", "--db", "r.sqlite", "--report", "left"]
    held(*report, "--csv", "left/old/marks.csv")
    assert "left/old/marks.csv" in held(*report, "--anonymous", code=2).stderr
    (held.folder / "left/old").rename(held.folder / "left/private/old")
    held(*report, "--anonymous")
    (held.folder / "left/copy.sqlite").write_bytes((held.folder / "r.sqlite").read_bytes())
    assert "left/copy.sqlite" in held(*report, "--anonymous", code=2).stderr


def test_an_anonymous_replay_has_the_aliases(held):
    aliases = {name.removeprefix("'"): row["alias"] for name, row in gradebook(held).items()}
    sides = query(held, "SELECT game, team, name FROM sides JOIN bots ON bots.id = bot")
    assert len(sides) == 12
    for game, team, name in sides:
        shown = held("tournament", "--db", "r.sqlite", "--replay", game, "--anonymous").stdout
        assert f"player: {['red', 'blue'][team]}1 {aliases[name]}\n" in shown


def test_wide_and_combining_characters_keep_the_table_in_line(tileyard):
    for name in ["山田太郎", "Zoe\u0308", "plain"]:
        write(tileyard, f"class/{name}.py", source())
    flags = ["--db", "r.sqlite", *lane(tileyard), "--games", 2]
    table = tileyard("tournament", "ctf", "class", *flags, env={"LC_ALL": "C"}).stdout
    widths = {
        sum(
            1 + (unicodedata.east_asian_width(c) == "W") - bool(unicodedata.combining(c))
            for c in line
        )
        for line in table.split("\n\n")[0].splitlines()
    }
    assert len(widths) == 1 and "山田太郎" in table


def test_submissions_kept_among_the_reports_pages_stay_and_play(tileyard):
    for name in ["ana", "ben"]:
        write(tileyard, f"site/bots/{name}.py", source() + f"# {name}")
    flags = ["--db", "r.sqlite", *lane(tileyard), "--games", 2, "--report", "site", "--json"]
    runs = [last_json(tileyard("tournament", "ctf", "site/bots", *flags)) for _ in range(2)]
    assert runs[0]["standings"] == runs[1]["standings"] and runs[1]["broken"] == []
