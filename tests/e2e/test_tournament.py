"""`tournament`: who enters, which games are played, what is stored, and the ratings."""

import json
import math
import os
import shutil
import signal
import sqlite3
import subprocess
import zipfile
from contextlib import closing

import choix
import pytest
from archives import zipped
from conftest import ROOT
from outside_bots import AMPLE_MS, PATIENT, WANDER, lane, last_json, runner, source, write
from tournaments import CLASS, command, hand_in, hold, names, query, stored_games
from waiting import wait_until


def test_a_round_robin_plays_the_same_seeds_from_both_sides_for_any_jobs(tileyard):
    hand_in(tileyard)
    result = hold(tileyard, "--jobs", 1, games=4)
    assert (result["played"], result["cached"], names(result)) == (12, 0, list(CLASS))
    assert [row["games"] for row in result["standings"]] == [8, 8, 8]
    assert sum(row["points"] for row in result["standings"]) == 12
    games = stored_games(tileyard)
    seeds = {seed for _, _, seed, _ in games}
    pairs = {(a, b, seed) for a in CLASS for b in CLASS if a != b for seed in seeds}
    assert len(seeds) == 2 and {game[:3] for game in games} == pairs
    assert hold(tileyard, "--jobs", 5, games=4, db="other.sqlite") == result
    assert stored_games(tileyard, "other.sqlite") == games


def test_a_rerun_plays_only_what_changed(tileyard):
    hand_in(tileyard)
    plain = ["tournament", "ctf", "class", "--db", "r.sqlite", *lane(tileyard)[:2], "--json"]

    def counts(*flags, games=2, step_ms=AMPLE_MS):
        result = last_json(tileyard(*plain, "--games", games, "--step-ms", step_ms, *flags))
        assert sum(row["games"] for row in result["standings"]) == 2 * (
            result["played"] + result["cached"]
        )
        return result["played"], result["cached"]

    assert counts() == (6, 0)
    os.utime(tileyard.folder / "class/swift.py", (0, 0))
    assert counts() == (0, 6)
    hand_in(tileyard, {"lost": source()})
    assert counts() == (4, 2)
    (tileyard.folder / "class/lost.py").unlink()
    assert counts() == (0, 2)
    assert counts(games=3) == (2, 2)
    assert counts(step_ms=AMPLE_MS + 1) == (2, 0)
    assert counts("--set", "lives=3") == (2, 0)
    assert counts() == (0, 2)


@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_resumes_with_no_game_lost_or_counted_twice(tileyard, ending):
    # One bot counts its games, and hangs in the sixth: the fourth after its two trial games.
    tally = write(tileyard, "tally", "")
    hang = f"""
        with open('{tally}', 'a') as tally:
            tally.write('|')
            sixth = tally.tell() == 6
        time.sleep(90 * sixth)
    """
    hand_in(tileyard, {"swift": runner(start=hang), "lost": source(WANDER)})
    flags = ["--no-sandbox", "--start-ms", 90000]
    arguments = [tileyard.path, *map(str, command(tileyard, *flags, "--jobs", 1, games=10))]
    with subprocess.Popen(arguments, cwd=tileyard.folder, env=tileyard.env) as run:
        try:
            wait_until(lambda: len(tally.read_text()) == 6)
        finally:
            run.send_signal(ending)
    assert run.returncode == {signal.SIGKILL: -9, signal.SIGINT: 130}[ending]
    resumed = hold(tileyard, *flags, games=10)
    assert (resumed["cached"], resumed["played"]) == (3, 7)
    assert resumed["standings"] == hold(tileyard, *flags, games=10, db="whole.sqlite")["standings"]
    assert stored_games(tileyard) == stored_games(tileyard, "whole.sqlite")


def test_a_course_sites_export_is_read_and_broken_submissions_stop_nothing(tileyard):
    bomb = bytearray(zipped({"bot.py": source()}))
    size = len(source()).to_bytes(8, "little")
    bomb = bomb.replace(size, (1 << 30).to_bytes(8, "little"))
    litter = {"__MACOSX/x/._bot.py": "junk", "x/.DS_Store": "junk"}
    export = {
        "Équipe un.py": runner(),
        "team.two_123_file_/my bot.zip": zipped({"x\\src\\main.py": source(WANDER), **litter}),
        "random.py": source(),
        ".DS_Store": "junk",
        "typo.c": "int main(void) { return }",
        "stillborn.py": "import numpyy",
        "essay.ipynb": "{}",
        "cut short.zip": zipped({"bot.py": source()})[:-30],
        "escape.zip": zipped({"../escaped.py": source()}),
        "bomb.zip": bytes(bomb),
        "bzip.zip": zipped({"bot.py": source()}, zipfile.ZIP_BZIP2),
    }
    for name, text in export.items():
        write(tileyard, f"class/Week 3/{name}", text)
    result = hold(tileyard)
    assert sorted(names(result)) == ["bzip", "random", "team.two_123_file_", "Équipe un"]
    reasons = {row["name"]: row["reason"] for row in result["broken"]}
    for name, reason in {
        "typo": "didn't build",
        "stillborn": "didn't start",
        "essay": "no program",
        "cut short": "damaged",
        "escape": "leads out",
        "bomb": "too big",
    }.items():
        assert reason in reasons.pop(name)
    assert not reasons and not list(tileyard.folder.rglob("escaped.py"))
    assert "on its private page" in tileyard("tournament", "--db", "r.sqlite").stdout

    write(tileyard, "export.zip", zipped({f"Week 3/{name}": text for name, text in export.items()}))
    again = hold(tileyard, folder="export.zip")
    assert (again["played"], again["standings"]) == (0, result["standings"])


def test_a_report_beside_a_zip_and_an_environment_inside_one_are_left_out(tileyard):
    environment = {"env/lib/pip/__main__.py": "raise SystemExit", "env/pyvenv.cfg": ""}
    write(tileyard, "class/ana/bot.zip", zipped({"bot.py": source()}))
    write(tileyard, "class/ana/Report.PDF", "%PDF")
    write(tileyard, "class/ben.zip", zipped({"envoy.py": runner(), **environment}))
    assert names(hold(tileyard)) == ["ben", "ana"]


def test_a_gauntlet_meets_only_the_fixed_bots(tileyard):
    hand_in(tileyard)
    write(tileyard, "marker.py", source())
    result = hold(tileyard, "--gauntlet", "random,marker.py")
    assert result["played"] == 12
    assert all((a in CLASS) != (b in CLASS) for a, b, *_ in stored_games(tileyard))
    assert {row["name"] for row in result["standings"] if row["fixed"]} == {"random", "marker"}
    assert "rookie" in tileyard(*command(tileyard, "--gauntlet", "rokie"), code=2).stderr


def test_a_lone_folder_is_one_bot_or_the_whole_class_by_what_it_holds(tileyard):
    for second, expected in [("", ["inner"]), (source(), ["ana", "ben"])]:
        hand_in(tileyard, {"inner/ana/bot": source(), "inner/ben": second})
        assert sorted(names(hold(tileyard, "--gauntlet", "random"))) == [*expected, "random"]


def test_a_lone_folder_of_zips_is_the_whole_class(tileyard):
    for name in ["ana", "ben"]:
        write(tileyard, f"class/Week 3/{name}.zip", zipped({"bot.py": source()}))
    assert sorted(names(hold(tileyard, "--gauntlet", "random"))) == ["ana", "ben", "random"]


def test_solo_bots_rank_by_their_distance_from_the_optimum(tileyard):
    for length in [6, 8]:
        write(tileyard, f"levels/{length}.level", f"game: maze\nmap:\nS{'.' * (length - 1)}G\n")
    walk = "actions['player'] = 'left' if step == {} else 'right'"
    quitter = source("sys.exit()")
    hand_in(
        tileyard, {"best": source(walk.format(-1)), "slip": source(walk.format(1)), "out": quitter}
    )
    flags = ["--db", "r.sqlite", "--levels", "levels", "--games", 1, "--json", "--report", "site"]
    result = last_json(tileyard("tournament", "maze", "class", *flags, *PATIENT))
    assert names(result) == ["best", "slip", "out"] and result["played"] == 6
    assert [row["points"] for row in result["standings"]] == [2, 6 / 8 + 8 / 10, 0]
    assert all(math.isfinite(row["elo"]) for row in result["standings"])
    assert "Scores by level" in (tileyard.folder / "site/index.html").read_text()


def test_standings_come_from_the_stored_games_and_agree_with_choix(tileyard):
    hand_in(tileyard, CLASS | {"slow": runner(0.5)})
    hold(tileyard)
    with closing(sqlite3.connect(tileyard.folder / "r.sqlite")) as connection, connection:
        # Rewrite history: swift wins everything, and the rest have wins, draws and losses.
        connection.execute("UPDATE sides SET outcome = iif(team, 2 - game % 3, game % 3)")
        swift = "(SELECT id FROM bots WHERE name = 'swift')"
        connection.execute(
            f"UPDATE sides SET outcome = 2 * (bot = {swift})"
            f" WHERE game IN (SELECT game FROM sides WHERE bot = {swift})"
        )
    standings = last_json(tileyard("tournament", "--db", "r.sqlite", "--json"))["standings"]
    index = {row["name"]: i for i, row in enumerate(standings)}
    sides = (
        "SELECT a.name, b.name, outcome FROM results"
        " JOIN bots a ON a.id = bot JOIN bots b ON b.id = rival"
    )
    # choix has no draws, so it gets each half point as a win, and a prior twice as strong.
    halves = [
        (index[a], index[b]) for a, b, outcome in query(tileyard, sides) for _ in range(outcome)
    ]
    elo = 400 / math.log(10)
    fitted = choix.opt_pairwise(len(index), halves, alpha=(elo / 1000) ** 2, tol=1e-10)
    assert [row["elo"] for row in standings] == pytest.approx(1500 + elo * fitted, abs=0.1)
    unbeaten = standings[0]
    assert (unbeaten["name"], unbeaten["losses"], unbeaten["draws"]) == ("swift", 0, 0)
    assert unbeaten["elo_low"] < unbeaten["elo"] < unbeaten["elo_high"] < 5000


def test_a_format_1_file_still_yields_its_standings_and_replays(tileyard):
    shutil.copy(ROOT / "tests/fixtures/format1/results.sqlite", tileyard.folder / "r.sqlite")
    result = last_json(tileyard("tournament", "--db", "r.sqlite", "--json", "--report", "site"))
    rows = [(row["name"], row["games"], row["points"], row["elo"]) for row in result["standings"]]
    assert rows == [
        ("swift", 4, 4.0, 2033.8),
        ("steady", 4, 2.0, 1500.0),
        ("clumsy", 4, 0.0, 966.2),
    ]
    assert (result["played"], result["cached"], names(result, "broken")) == (0, 6, ["typo"])
    write(tileyard, "1.replay", tileyard("tournament", "--db", "r.sqlite", "--replay", 1).stdout)
    tileyard("replay", "1.replay", "--verify")


def test_a_file_that_is_not_this_tournaments_is_refused_and_left_alone(tileyard):
    hand_in(tileyard)
    shutil.copy(ROOT / "tests/fixtures/format1/results.sqlite", tileyard.folder / "r.sqlite")
    assert "ctf" in tileyard("tournament", "pipes", "class", "--db", "r.sqlite", code=2).stderr
    query(tileyard, "PRAGMA user_version = 99")
    query(tileyard, "CREATE TABLE marks (name)", "theirs.sqlite")
    write(tileyard, "essay.txt", "words " * 200)
    for db, message in [("r.sqlite", "newer"), ("theirs.sqlite", "not a"), ("essay.txt", "not a")]:
        before = (tileyard.folder / db).read_bytes()
        assert message in tileyard(*command(tileyard, db=db), code=2).stderr
        assert (tileyard.folder / db).read_bytes() == before


def test_bad_usage_is_refused(tileyard):
    write(tileyard, "lonely/a.py", source())
    write(tileyard, "site/index.html", "my own page")
    for arguments, message in [
        (["tournament", "ctf", "lonely"], "--db FILE"),
        (["tournament", "--db", "missing.sqlite"], "missing.sqlite"),
        (command(tileyard, folder="nowhere"), "nowhere"),
        (command(tileyard, folder="lonely"), "only one"),
        (command(tileyard, "--csv", "r.sqlite", folder="lonely"), "overwrite"),
        (command(tileyard, "--report", "site", folder="lonely"), "folder of its own"),
    ]:
        assert message in tileyard(*arguments, code=2).stderr


def test_plan_worker_and_store_equal_a_local_run(tileyard):
    hand_in(tileyard)
    plan = tileyard(*command(tileyard, "--plan")).stdout
    lines = [json.loads(line) for line in plan.splitlines()]
    assert [line["type"] for line in lines] == ["bot"] * 3 + ["game"] * 6
    shutil.copytree(lines[0]["path"], tileyard.folder / "shipped" / lines[0]["hash"])
    for bot in lines[1:3]:
        shutil.make_archive(tileyard.folder / "shipped" / bot["hash"], "zip", bot["path"])
    results = tileyard("tournament", "--worker", "shipped", stdin=plan).stdout
    store = ["tournament", "--db", "r.sqlite", "--store"]
    assert last_json(tileyard(*store, stdin=results * 2)) == {"stored": 6, "duplicates": 6}
    assert tileyard(*command(tileyard, "--plan")).stdout == ""
    assert hold(tileyard)["standings"] == hold(tileyard, db="local.sqlite")["standings"]
    assert stored_games(tileyard) == stored_games(tileyard, "local.sqlite")

    elsewhere = tileyard("tournament", "--db", "local.sqlite", "--store", stdin=results, code=2)
    assert "another tournament" in elsewhere.stderr
    assert "standard input:1:" in tileyard(*store, stdin=results[:100], code=2).stderr
    write(tileyard, f"shipped/{lines[0]['hash']}/extra.py", "")
    assert "hash" in tileyard("tournament", "--worker", "shipped", stdin=plan, code=2).stderr


def test_a_long_run_shows_its_progress_and_the_time_left(tileyard):
    hand_in(tileyard, {"a": source(end="time.sleep(0.25)"), "b": source(WANDER)})
    said = tileyard(*command(tileyard, "--jobs", 1, games=8)).stderr
    assert "playing" in said and " left" in said


def test_the_demo_ranks_the_example_class_and_says_where_the_report_is(tileyard):
    done = subprocess.run(
        [ROOT / "scripts/demo.sh", tileyard.path, tileyard.folder / "demo", "--set", "max_ticks=9"],
        env=tileyard.env | {"GAMES": "2"},
        capture_output=True,
        text=True,
        check=True,
    )
    report = tileyard.folder / "demo/report/index.html"
    assert str(report) in done.stdout and "sprinter" in report.read_text()
    marks = tileyard.folder / "demo/exercise/report/private/index.html"
    assert str(marks) in done.stdout and "overdrawn" in marks.read_text()
