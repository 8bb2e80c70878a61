"""The results file: a mark in it is right, or plainly missing."""

import json
import resource
import shutil
import signal

import pytest
from outside_bots import WANDER, last_json, runner, source, write
from tournaments import (
    CLASS,
    command,
    gradebook,
    hand_in,
    hold,
    names,
    query,
    stored_games,
    unpack_format_1,
)
from waiting import wait_until


def test_a_changed_or_new_submission_never_meets_a_seed_that_was_in_use(tileyard):
    hand_in(tileyard)
    hold(tileyard, games=4)
    for name in ["lost", "newcomer", "lost"]:
        seen = {seed for (seed,) in query(tileyard, "SELECT seed FROM boards")}
        hand_in(tileyard, {name: source(WANDER) + f"# {len(seen)}"})
        hold(tileyard, games=4)
        met = query(
            tileyard,
            "SELECT seed FROM results JOIN boards ON boards.id = board JOIN bots ON bots.id = bot"
            f" WHERE name = '{name}'",
        )
        assert len(set(met)) == 2 and not seen & {seed for (seed,) in met}
    assert hold(tileyard, games=4)["played"] == 0


def test_an_unfinished_tournament_has_no_marks(tileyard):
    hand_in(tileyard)
    hold(tileyard)
    tileyard(*command(tileyard, "--plan", games=4))
    outputs = ["--csv", "marks.csv", "--report", "site", "--json"]
    done = tileyard("tournament", "--db", "r.sqlite", *outputs)
    assert (last_json(done)["finished"], last_json(done)["unplayed"]) == (False, 6)
    assert "unfinished" in done.stderr
    for page in ["index.html", "private/students/swift/index.html"]:
        assert "unfinished" in (tileyard.folder / "site" / page).read_text()
    for row in gradebook(tileyard).values():
        assert row["rank"] + row["elo"] + row["points"] + row["percent"] == ""
        assert "unfinished" in row["problem"]
    assert hold(tileyard, "--csv", "marks.csv", games=4)["finished"]
    assert all(row["percent"] and not row["problem"] for row in gradebook(tileyard).values())


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_run_that_stops_while_building_leaves_no_old_marks_standing(tileyard, stop):
    hand_in(tileyard)
    hold(tileyard, "--no-sandbox")
    arrived = tileyard.folder / "arrived"
    write(tileyard, "class/new/bot.conf", f"build: touch '{arrived}'; sleep 50\nrun: true\n")
    with tileyard.start(*command(tileyard, "--no-sandbox")) as run:
        try:
            wait_until(arrived.exists)
        finally:
            run.send_signal(stop)
    assert not last_json(tileyard("tournament", "--db", "r.sqlite", "--json"))["finished"]
    shutil.rmtree(tileyard.folder / "class/new")
    again = hold(tileyard, "--no-sandbox")
    assert again["finished"] and again["played"] == 0


def test_a_refused_run_leaves_the_marks_standing(tileyard):
    hand_in(tileyard)
    hold(tileyard)
    write(tileyard, "papers/essay.pdf", "%PDF")
    tileyard(*command(tileyard, folder="papers"), code=2)
    tileyard(*command(tileyard, "--gauntlet", "nobody"), code=2)
    assert last_json(tileyard("tournament", "--db", "r.sqlite", "--json"))["finished"]


def test_a_run_that_stops_before_its_first_game_leaves_no_old_marks_standing(tileyard):
    hand_in(tileyard)
    hold(tileyard, "--no-sandbox")
    arrived = tileyard.folder / "arrived"
    hand_in(tileyard, {"lost": source(start=f"open('{arrived}', 'w'); time.sleep(90)")})
    with tileyard.start(*command(tileyard, "--no-sandbox", "--start-ms", 90000)) as run:
        try:
            wait_until(arrived.exists)
        finally:
            run.send_signal(signal.SIGINT)
    tileyard("tournament", "--db", "r.sqlite", "--csv", "marks.csv")
    assert gradebook(tileyard)["lost"]["percent"] == ""


def test_another_class_is_refused_but_a_class_may_change(tileyard):
    hand_in(tileyard)
    first = hold(tileyard)
    for name in ["swift", "dee", "eve"]:
        write(tileyard, f"other/{name}.py", source() + f"# {name}")
    refusal = tileyard(*command(tileyard, folder="other"), code=2).stderr
    assert "another class" in refusal
    report = last_json(tileyard("tournament", "--db", "r.sqlite", "--json"))
    assert report["standings"] == first["standings"]
    (tileyard.folder / "class/swift.py").rename(tileyard.folder / "class/renamed.py")
    (tileyard.folder / "class/lost.py").unlink()
    hand_in(tileyard, {"dee": source()})
    assert sorted(names(hold(tileyard))) == ["dee", "renamed", "steady"]


def test_a_second_run_waits_for_the_first(tileyard):
    gate, arrived = tileyard.folder / "gate", tileyard.folder / "arrived"
    wait = f"""
        open('{arrived}', 'w')
        for _ in range(900):
            time.sleep(0 if os.path.exists('{gate}') else 0.1)
    """
    hand_in(tileyard, {"swift": runner(start=wait), "lost": source(WANDER)})
    flags = ["--no-sandbox", "--start-ms", 90000, "--json"]
    with tileyard.start(*command(tileyard, *flags)) as first:
        try:
            wait_until(arrived.exists)
            second = tileyard.start(*command(tileyard, *flags, games=4))
            assert "waiting" in second.stderr.readline()
        finally:
            gate.touch()
        results = [json.loads(run.communicate()[0]) for run in (first, second)]
    counts = [(one["played"], one["cached"], one["standings"][0]["games"]) for one in results]
    assert counts == [(2, 0, 2), (2, 2, 4)]


def test_a_changed_runtime_calls_for_new_games(tileyard):
    obey = f"exec(open('{tileyard.folder}/tools/orders.py').read())"
    hand_in(tileyard, {"swift": runner(also=obey), "lost": source()})
    write(tileyard, "tools/orders.py", "pass")
    write(tileyard, "other/orders.py", "pass")

    def run(runtime):
        result = hold(tileyard, "--no-sandbox", "--runtime", runtime)
        return result["played"], names(result)[0]

    assert run("tools") == (2, "swift")
    write(tileyard, "tools/__pycache__/orders.pyc", "")
    assert run("tools") == (0, "swift")
    assert run("other") == (2, "swift")
    write(tileyard, "tools/orders.py", "exit")
    assert run("tools")[0] == 2


def test_a_worker_that_cant_start_a_bot_stops_and_blames_nobody(tileyard):
    library = write(tileyard, "library", "")
    hand_in(tileyard, {"swift": runner(start=f"open('{library}')"), "lost": source()})
    plan = tileyard(*command(tileyard, "--plan", "--no-sandbox")).stdout
    for bot in map(json.loads, plan.splitlines()[:2]):
        shutil.copytree(bot["path"], tileyard.folder / "shipped" / bot["hash"])
    worker = ["tournament", "--worker", "shipped", "--no-sandbox"]
    assert "same --runtime" in tileyard(*worker, "--runtime", "class", stdin=plan, code=2).stderr
    library.unlink()
    done = tileyard(*worker, stdin=plan, code=1)
    assert done.stdout == "" and "not on this worker" in done.stderr


def test_a_full_disk_stops_the_run_and_loses_nothing(tileyard):
    def fill_disk():
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (400_000, 400_000))

    hand_in(tileyard)
    hold(tileyard, "--no-sandbox")
    flags = ["--no-sandbox", "--csv", "marks.csv"]
    run = tileyard.start(*command(tileyard, *flags, games=10), preexec_fn=fill_disk)
    printed, said = run.communicate()
    assert (run.returncode, printed) == (1, "") and "can't store the results" in said
    assert not (tileyard.folder / "marks.csv").exists()
    resumed = hold(tileyard, *flags, games=10)
    assert resumed["played"] > 0 and resumed["played"] + resumed["cached"] == 30
    assert [row["faults"] for row in resumed["standings"]] == [0] * len(CLASS)


def test_a_format_1_file_opens_whole_and_is_carried_on(tileyard):
    unpack_format_1(tileyard)
    db = "results.sqlite"
    old = json.loads((tileyard.folder / "standings.json").read_text())
    games = stored_games(tileyard, db)
    new = last_json(tileyard("tournament", "--db", db, "--json", "--csv", "marks.csv"))
    assert {key: new[key] for key in old} == old and new["finished"]
    assert gradebook(tileyard)["swift"]["alias"] == "Crimson Puffin 55"
    assert stored_games(tileyard, db) == games

    flags = ["--level", "lane.level", "--step-ms", 20000, "--json"]

    def counts(*more, db=db):
        result = last_json(tileyard("tournament", "ctf", "class", "--db", db, *flags, *more))
        return result["played"], result["cached"]

    assert counts("--games", 2) == (0, 6)
    assert counts("--games", 4) == (6, 6)
    hand_in(tileyard, {"lost": source()})
    assert counts("--games", 4, "--round", "one") == (8, 4)
    assert set(games) < set(stored_games(tileyard, db))
    counts("--games", 2, db="new.sqlite")
    columns = "SELECT m.name, c.name FROM sqlite_master m, pragma_table_info(m.name) c"
    assert set(query(tileyard, columns, db)) == set(query(tileyard, columns, "new.sqlite"))


def test_an_unfinished_format_1_file_has_no_marks(tileyard):
    unpack_format_1(tileyard)
    query(tileyard, "UPDATE facts SET value = 12 WHERE key = 'games'", "results.sqlite")
    done = tileyard("tournament", "--db", "results.sqlite", "--json", "--csv", "marks.csv")
    assert last_json(done)["unplayed"] == 6 and gradebook(tileyard)["swift"]["percent"] == ""
