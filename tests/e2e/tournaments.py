"""What the tests of tournaments share."""

import csv
import shutil
import sqlite3
from contextlib import closing

from conftest import ROOT
from outside_bots import WANDER, lane, last_json, runner, source, write

CLASS = {"swift": runner(), "steady": runner(0.3), "lost": source(WANDER)}


def hand_in(tileyard, bots=CLASS):
    for name, text in bots.items():
        write(tileyard, f"class/{name}.py", text)


def command(tileyard, *flags, db="r.sqlite", games=2, folder="class"):
    return ["tournament", "ctf", folder, "--db", db, *lane(tileyard), "--games", games, *flags]


def hold(tileyard, *flags, timeout=120, **more):
    return last_json(tileyard(*command(tileyard, "--json", *flags, **more), timeout=timeout))


def query(tileyard, sql, db="r.sqlite"):
    with closing(sqlite3.connect(tileyard.folder / db, timeout=60)) as connection, connection:
        return connection.execute(sql).fetchall()


def stored_games(tileyard, db="r.sqlite"):
    return query(
        tileyard,
        "SELECT a.name, b.name, seed, gzip FROM games JOIN replays ON game = games.id"
        " JOIN boards ON boards.id = board JOIN bots a ON a.id = first JOIN bots b ON b.id = second"
        " ORDER BY 1, 2, 3",
        db,
    )


def names(result, key="standings"):
    return [row["name"] for row in result[key]]


def gradebook(tileyard, name="marks.csv"):
    with open(tileyard.folder / name, encoding="utf-8-sig", newline="") as file:
        return {row["name"]: row for row in csv.DictReader(file)}


def texts(folder):
    """Every page and replay of a report, by its path."""
    paths = [path for path in folder.rglob("*") if path.is_file() and path.name != "tileyard.html"]
    return {path.relative_to(folder).as_posix(): path.read_text(errors="replace") for path in paths}


def unpack_format_1(tileyard):
    """A class, its level, and the results, standings and report that format 1 gave for it."""
    shutil.unpack_archive(ROOT / "tests/fixtures/format1/course.tar.gz", tileyard.folder)
