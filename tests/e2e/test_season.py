"""Marks, budgets, rounds and the final."""

import json
import re
import shutil

import pytest
from browser import chromium
from outside_bots import WANDER, last_json, runner, source, write
from tournaments import command, gradebook, hand_in, hold, names, query, stored_games, texts
from waiting import PATIENCE

FIVE = {f"bot {i}": runner(i / 6) for i in range(5)}
# Marks take hundreds of games, so their bots are in C.
IDLER = r"""
#include <stdio.h>
#include <string.h>
static char line[1 << 16], before[1 << 16];
int main(void) {
    if (fgets(line, sizeof line, stdin))
        puts("{\"type\":\"ready\"}");
    for (int step = 0; !fflush(stdout) && fgets(line, sizeof line, stdin); step++) {
        char *players = strstr(line, "\"players\"");
        *strstr(players, "\"flags\"") = 0;
        if (GIVES_UP)
            break;
        strcpy(before, players);
        printf("{\"step\":%d,\"actions\":{}}\n", step);
    }
}
"""


def play_plan(tileyard, *flags, db, limit=None):
    """Plans a batch, and plays it through a worker. Returns how many games it had."""
    plan = tileyard(*command(tileyard, *flags, "--no-sandbox", "--plan", db=db)).stdout.splitlines()
    games = [line for line in plan if json.loads(line)["type"] == "game"]
    for bot in map(json.loads, set(plan) - set(games)):
        shutil.copytree(bot["path"], tileyard.folder / "shipped" / bot["hash"], dirs_exist_ok=True)
    worker = ["tournament", "--worker", "shipped", "--no-sandbox"]
    results = tileyard(*worker, stdin="\n".join(games[::-1][:limit])).stdout
    tileyard("tournament", "--db", db, "--store", stdin=results)
    return len(games)


def test_marks_are_weighted_and_measured_from_the_starter(tileyard):
    # Every game is a draw, except that the judge gives up to a rival that does nothing.
    write(tileyard, "judge.c", "#define GIVES_UP step == 1 && !strcmp(players, before)" + IDLER)
    write(tileyard, "class/still.c", "#define GIVES_UP 0" + IDLER)
    write(tileyard, "class/quitter.c", "#define GIVES_UP 1" + IDLER)
    hand_in(tileyard, {"typo": "print("})
    tileyard("bot", "new", "python", "ctf", "class/untouched")
    flags = ["--marks", "judge.c=3, random=1", "--set", "max_ticks=2", "--no-sandbox"]
    outputs = ["--csv", "marks.csv", "--report", "site", "--replays", 0]
    result = hold(tileyard, *flags, *outputs, timeout=600)
    rows = {row["name"]: row for row in result["standings"]}
    assert {name: row["mark"] for name, row in rows.items()} == {
        "still": 75,
        "quitter": 0,
        "untouched": 0,
    }
    assert 70 <= rows["still"]["mark_low"] < 75 < rows["still"]["mark_high"] <= 80
    assert rows["still"]["games"] > rows["quitter"]["games"]
    marks = {name: row["mark"] for name, row in gradebook(tileyard).items()}
    assert marks == {"still": "75.0", "quitter": "0.0", "untouched": "0.0", "typo": "0.0"}
    assert "The starter takes 50%" in (tileyard.folder / "site/index.html").read_text()
    again = hold(tileyard, *flags)
    assert (again["played"], again["cached"]) == (0, result["played"])
    assert again["standings"] == result["standings"]


def test_marks_against_opponents_that_the_starter_always_beats_are_refused(tileyard):
    write(tileyard, "class/still.c", "#define GIVES_UP 0" + IDLER)
    write(tileyard, "quitter.c", "#define GIVES_UP 1" + IDLER)
    assert play_plan(tileyard, "--marks", "quitter.c", db="r.sqlite") == 2 * (10 + 20)
    said = tileyard(*command(tileyard, "--marks", "quitter.c", "--no-sandbox"), code=2).stderr
    assert "starter already takes 100%" in said
    rows = last_json(tileyard("tournament", "--db", "r.sqlite", "--json"))["standings"]
    assert [row["mark"] for row in rows] == [None]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("ctf class --marks rookie=lots", "weight above 0"),
        ("ctf class --marks rookie=0", "weight above 0"),
        ("ctf class --marks rookie=1,rookie=2", "twice"),
        ("ctf class --marks rokie=1", "rookie"),
        ("ctf class --marks rookie=1 --budget 9", "only one"),
        ("ctf class --budget 0", "--budget"),
        ("maze class --budget 9", "plays alone"),
        ("--round one", "needs a GAME"),
    ],
)
def test_a_format_that_cant_be_played_is_refused(tileyard, words, message):
    hand_in(tileyard)
    assert message in tileyard("tournament", *words.split(), "--db", "r.sqlite", code=2).stderr


def test_a_budget_gives_the_same_games_for_any_jobs_or_workers_and_after_a_stop(tileyard):
    hand_in(tileyard, FIVE)
    flags = ["--budget", 21]
    local = hold(tileyard, *flags, "--no-sandbox", "--jobs", 3)
    assert local["played"] == 21 and local["finished"]
    assert all(6 <= row["games"] <= 12 for row in local["standings"])
    assert len({seed for _, _, seed, _ in stored_games(tileyard)}) > 2

    assert play_plan(tileyard, *flags, db="other.sqlite") < 21
    play_plan(tileyard, *flags, db="other.sqlite", limit=3)
    assert not last_json(tileyard("tournament", "--db", "other.sqlite", "--json"))["finished"]
    resumed = hold(tileyard, *flags, "--no-sandbox", "--jobs", 1, db="other.sqlite")
    assert resumed["standings"] == local["standings"]
    assert stored_games(tileyard, "other.sqlite") == stored_games(tileyard)
    assert hold(tileyard, *flags, "--no-sandbox")["played"] == 0
    for round_name in ["one", "two"]:
        assert hold(tileyard, "--budget", 4, "--round", round_name, "--no-sandbox")["played"] == 4


def test_a_season_keeps_each_history_and_the_last_working_version(tileyard):
    def history(result):
        return {
            row["name"]: [one["round"] for one in row["history"]] for row in result["standings"]
        }

    hand_in(tileyard, {"ana": runner(), "ben": source(), "cy": source(WANDER)})
    first = hold(tileyard, "--round", "week <1>")
    assert "week <1>" in tileyard(*command(tileyard), code=2).stderr

    shutil.rmtree(tileyard.folder / "class")
    shutil.rmtree(tileyard.home / ".cache")
    hand_in(tileyard, {"ana": "import secret_name", "ben": runner(0.2), "dee": "print("})
    flags = ["--round", "week 2", "--report", "site", "--csv", "marks.csv"]
    second = hold(tileyard, *flags)
    assert history(second) == {"ana": ["week <1>", "week 2"], "ben": ["week <1>", "week 2"]}
    assert (second["played"], names(second, "broken")) == (2, ["dee"])
    ana = second["standings"][names(second).index("ana")]
    assert [one["elo"] for one in ana["history"]] == [first["standings"][0]["elo"], ana["elo"]]
    assert ana["wins"] > 0 and "didn't start" in ana["fallback"]
    assert "last working version" in gradebook(tileyard)["ana"]["problem"]
    pages = texts(tileyard.folder / "site")
    assert [path for path, text in pages.items() if "secret_name" in text] == [
        "private/students/ana/index.html"
    ]
    assert "last working version" in pages["private/students/ana/index.html"]
    assert 'aria-label="Elo in each round"' in pages["bots/1.html"]
    changes = re.sub("<.*?>", " ", pages["index.html"].partition("What changed since")[2])
    assert re.match(
        r" week &#60;1&#62;\s+Joined +dee +New version +ben +Back on an older version +ana", changes
    )
    assert re.search("Handed in nothing +1 entrant", changes)
    assert hold(tileyard, *flags) == second | {"played": 0, "cached": 2}

    hand_in(tileyard, {"ana": runner(0.1), "cy": "print("})
    third = hold(tileyard, "--round", "week 3")
    assert history(third)["cy"] == ["week <1>", "week 3"]
    assert [row["name"] for row in third["standings"] if "fallback" in row] == ["cy"]


def test_the_table_names_its_round_and_the_way_back_to_the_latest(tileyard):
    hand_in(tileyard, {"ana": runner(), "ben": source()})
    hold(tileyard, "--round", "w1", "--no-sandbox")
    hand_in(tileyard, {"cy": source(WANDER)})
    latest = hold(tileyard, "--round", "w2", "--no-sandbox")
    hold(tileyard, "--round", "w1", "--no-sandbox")
    earlier = tileyard("tournament", "--db", "r.sqlite").stdout
    assert "Round 1 of 2: w1" in earlier and "return to the latest round" in earlier
    again = hold(tileyard, "--round", "w2", "--no-sandbox")
    assert again["played"] == 0
    assert [row["elo"] for row in again["standings"]] == [row["elo"] for row in latest["standings"]]
    assert "latest" not in tileyard("tournament", "--db", "r.sqlite").stdout


def test_the_final_plays_one_game_after_another_in_the_page(tileyard):
    hand_in(tileyard, FIVE)
    flags = ["--budget", 10, "--no-sandbox"]
    league = hold(tileyard, *flags)
    result = hold(tileyard, *flags, "--final", "--report", "site", "--anonymous", "--replays", 0)
    assert 4 * 2 <= result["played"] <= 4 * 3
    assert [row["elo"] for row in result["standings"]] == [
        row["elo"] for row in league["standings"]
    ]
    assert hold(tileyard, *flags, "--final")["played"] == 0
    assert query(tileyard, "SELECT count(*) FROM results") == [(2 * 10,)]
    assert not re.search(r"bot \d", (tileyard.folder / "site/final.html").read_text())
    with chromium() as browser:
        page = browser.new_page()
        page.set_default_timeout(PATIENCE * 1000)
        page.goto((tileyard.folder / "site/index.html").as_uri())
        page.get_by_role("link", name="Watch the final").click()
        finalists = page.locator(".tie").last.locator("bdi")
        assert not finalists.first.is_visible() and not finalists.last.is_visible()
        page.get_by_role("button", name="Start the final").click()
        fourth, fifth = names(result)[3:]
        caption = page.get_by_role("status")
        assert caption.text_content() == f"{fourth} against {fifth}, game 1"
        caption.get_by_text("game 2").wait_for()
        page.get_by_role("button", name="Show all results").click()
        assert caption.text_content() == f"{result['champion']} wins the final!"
        assert finalists.first.is_visible()
