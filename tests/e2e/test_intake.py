"""Taking in a class: each course site's download, and faults of the organiser's machine."""

import os
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest
from archives import tarred, zipped, zipped_on_windows
from outside_bots import lane, last_json, source, write

BOT = source()
BROKEN = "raise SystemExit('the wrong file was run')\ninput()"
WITH_HELPER = "import helper\nopen('map-1.txt')\n" + BOT


def command(tileyard, download, *flags):
    games = [*lane(tileyard), "--games", 2, "--gauntlet", "random"]
    return ["tournament", "ctf", download, "--db", "r.sqlite", *games, *flags]


def take_in(tileyard, files, *flags):
    write(tileyard, "download.zip", files if isinstance(files, bytes) else zipped(files))
    return last_json(tileyard(*command(tileyard, "download.zip", "--json", *flags)))


def students(result, key="id"):
    assert result["broken"] == []
    return {row["name"]: row.get(key) for row in result["standings"] if not row["fixed"]}


def set_aside(result):
    return {item["file"] for item in result["set_aside"]}


def test_canvas_files_are_put_together_under_their_own_names(tileyard):
    download = {
        "silvaana_101_9001_bot-1.py": WITH_HELPER,
        "silvaana_101_9002_helper-2.py": "",
        "silvaana_101_9003_map-1.txt": "",
        "silvaana_101_9004_report.pdf": "%PDF",
        "wuben_LATE_102_9005_my_bot_2.zip": zipped({"bot.py": BOT}),
        "wuben_103_9006_bot.py": BROKEN,
        "wuben_103_9010_bot-1.py": BOT,
        "oneilcal_104_9007_essay.pdf": "%PDF",
        "parkdee_105_text.html": "<p>sorry",
    }
    result = take_in(tileyard, download, "--report", "site")
    assert students(result) == {"silvaana": "101", "wuben (102)": "102", "wuben (103)": "103"}
    assert [name for name, late in students(result, "late").items() if late] == ["wuben (102)"]
    assert set_aside(result) == {
        "silvaana_101_9004_report.pdf",
        "wuben_103_9006_bot.py",
        "oneilcal_104_9007_essay.pdf",
        "parkdee_105_text.html",
    }
    assert "oneilcal" in (tileyard.folder / "site/private/index.html").read_text()
    assert "oneilcal" not in (tileyard.folder / "site/index.html").read_text()
    assert not list(tileyard.home.rglob("draft-*"))


def test_a_canvas_resubmission_is_the_same_person_with_the_same_alias(tileyard):
    first = take_in(tileyard, {"ana_101_9001_bot.py": BOT, "ben_7_9002_a.py": BOT}, "--anonymous")
    again = {"ana_LATE_101_9100_bot-1.py": source("pass"), "ben_7_9101_a-1.py": BOT}
    second = take_in(tileyard, again, "--anonymous")
    assert (second["played"], second["cached"]) == (2, 2)
    assert students(second).keys() == students(first).keys() and "set_aside" not in second


def test_canvas_with_anonymous_grading_and_one_student(tileyard):
    assert students(take_in(tileyard, {"LATE_anon_Ab3dE_9001_bot.py": BOT})) == {
        "anon_Ab3dE": "anon_Ab3dE"
    }


def test_plain_names_with_a_date_are_not_taken_for_canvas(tileyard):
    result = take_in(tileyard, {"ana_2026_10_bot.py": BOT, "ben_2026_10_bot.py": BOT})
    assert students(result) == {"ana_2026_10_bot": None, "ben_2026_10_bot": None}


def test_moodle_folders_and_flat_files(tileyard):
    download = {
        "Ana Silva_5501_assignsubmission_file/bot.zip": zipped({"bot.py": BOT}),
        "Ana Silva_5501_assignsubmission_onlinetext/onlinetext.html": "hello",
        "Győző Kis_5502_assignsubmission_file_/bot.py": BOT,
        "Ben Wu_5503_assignsubmission_file_bot.py": WITH_HELPER,
        "Ben Wu_5503_assignsubmission_file_helper.py": "",
        "Ben Wu_5503_assignsubmission_file_map-1.txt": "",
        "Cal Roy_5504_assignsubmission_file/essay.docx": "PK",
        "sent by mail.py": BOT,
    }
    result = take_in(tileyard, download)
    expected = {"Ana Silva": "5501", "Győző Kis": "5502", "Ben Wu": "5503", "sent by mail": None}
    assert students(result) == expected
    assert set_aside(result) == {
        "Ana Silva_5501_assignsubmission_onlinetext",
        "Cal Roy_5504_assignsubmission_file",
    }


def test_moodles_new_numbers_for_a_new_assignment_are_the_same_students(tileyard):
    def download(first):
        bots = {f"Ana_{first}": BOT, f"Ben_{first + 1}": source("pass")}
        return {f"{name}_assignsubmission_file/bot.py": text for name, text in bots.items()}

    take_in(tileyard, download(10))
    again = take_in(tileyard, download(20))
    assert (again["played"], students(again)) == (0, {"Ana": "20", "Ben": "21"})


def test_games_stored_under_a_folders_name_are_carried_on(tileyard):
    folder = "Ana Silva_5501_assignsubmission_file"
    take_in(tileyard, {f"{folder}/bot.py": BOT})
    with closing(sqlite3.connect(tileyard.folder / "r.sqlite")) as results, results:
        as_in_format_1 = "UPDATE bots SET identity = ?1, name = ?1, site_id = NULL WHERE NOT fixed"
        results.execute(as_in_format_1, [folder])
    again = take_in(tileyard, {f"{folder}/bot.py": BOT})
    assert (again["played"], students(again)) == (0, {"Ana Silva": "5501"})


def test_older_moodles_copies_for_a_groups_members_are_one_entrant(tileyard):
    names = ["Owls-Ana Silva_1", "Owls-Ben Wu_2", "Foxes-Cal Roy_3", "Foxes-Dee Park_4"]
    result = take_in(tileyard, {f"{name}_assignsubmission_file_/bot.py": BOT for name in names})
    assert students(result) == {"Owls": "1+2", "Foxes": "3+4"}


def test_blackboard_takes_the_last_attempt_with_a_program(tileyard):
    ana, ben = "Lab_2_a_silva_attempt_2026-10-0", "Lab_2_bwu_attempt_2026-10-0"
    renamed = f"{ana}2-09-00-00_h657270.py"
    receipt = "Name: Ana Silva (a_silva)\r\nAssignment: Lab_2\r\n\r\nFiles:\r\n"
    download = {
        f"{ana}1-09-00-00.txt": receipt,
        f"{ana}1-09-00-00_bot.py": BROKEN,
        f"{ana}2-09-00-00.txt": f"{receipt}\tOriginal filename: hé.py\r\n\tFilename: {renamed}\r\n",
        f"{ana}2-09-00-00_main.py": "import hé\n" + BOT,
        renamed: "",
        f"{ben}1-10-00-00_bot.tar.gz": tarred({"bot.py": BOT}),
        f"{ben}3-10-00-00_report.pdf": "%PDF",
    }
    result = take_in(tileyard, download)
    assert students(result) == {"Ana Silva": "a_silva", "bwu": "bwu"}
    assert f"{ana}1-09-00-00_bot.py" in set_aside(result)


GRADESCOPE = """---
submission_{0}:
  :submitters:
  - :name: "Ben \\u00C5berg"
    :sid: '0202'
    :email: ben@example.edu
  - :name: Ana Silva
    :sid: '0101'
    :email: ana@example.edu
  :created_at: 2026-10-01 09:00:00.000000000 Z
  :results:
    output: |
      :name: not a student
  :history:
  - :submitters:
    - :name: A Former Member
submission_7:
  :submitters:
  - :name: 'Cal O''Neil'
    :sid:
    :email: cal@example.edu
"""


def gradescope_export(number):
    return {
        "assignment_9_export/submission_metadata.yml": GRADESCOPE.format(number),
        f"assignment_9_export/submission_{number}/bot.py": BOT,
        "assignment_9_export/submission_7/src/bot.py": source("pass"),
    }


def test_gradescope_teams_are_known_by_their_members(tileyard):
    expected = {"Ana Silva & Ben Åberg": "0101+0202", "Cal O'Neil": "cal@example.edu"}
    assert students(take_in(tileyard, gradescope_export(5))) == expected
    assert take_in(tileyard, gradescope_export(88))["played"] == 0
    write(tileyard, "bad.zip", zipped({"submission_metadata.yml": "a:\n  b: 'never closed"}))
    assert "submission_metadata.yml:2" in tileyard(*command(tileyard, "bad.zip"), code=2).stderr


def late_students(tileyard, download, due):
    tileyard.env["TZ"] = "EST5EDT,M3.2.0,M11.1.0"  # four hours behind UTC in October
    result = take_in(tileyard, download, "--due", due)
    return [name for name, late in students(result, "late").items() if late]


def test_blackboard_is_late_if_the_attempt_that_counts_came_after_the_deadline(tileyard):
    download = {
        "Lab_ana_attempt_2026-10-01-23-59-59_bot.py": BOT,
        "Lab_ana_attempt_2026-10-03-10-00-00_report.pdf": "%PDF",
        "Lab_ben_attempt_2026-10-01-10-00-00_bot.py": BOT,
        "Lab_ben_attempt_2026-10-02-00-00-00_bot.py": BOT,
    }
    assert late_students(tileyard, download, "2026-10-01") == ["ben"]
    assert late_students(tileyard, download, "2026-10-02 0:00") == []


@pytest.mark.parametrize(
    ("in_time", "too_late"),
    [
        ("2026-10-01 05:00", "2026-10-01 04:59"),
        ("2026-10-01T14:30:00+05:30", "2026-10-01 01:59-07:00"),
    ],
)
def test_gradescopes_times_are_in_utc_and_a_deadline_is_local(tileyard, in_time, too_late):
    assert late_students(tileyard, gradescope_export(5), in_time) == []
    assert late_students(tileyard, gradescope_export(5), too_late) == ["Ana Silva & Ben Åberg"]


def test_a_deadline_that_cannot_be_applied_is_refused(tileyard):
    write(tileyard, "class/ana.py", BOT)
    for due in ["1/10/2026", "2026-02-29", "2026-10-01 24:00", "2026-10-01 11:59 pm"]:
        assert "such as" in tileyard(*command(tileyard, "class", "--due", due), code=2).stderr
    for words in (command(tileyard, "class"), ["exercise", "mark", "maze", "class", "--db", "e"]):
        assert "doesn't say when" in tileyard(*words, "--due", "2028-02-29", code=2).stderr


def test_no_students_clutter_drops_them_or_stops_the_class(tileyard):
    download = {
        "clones/bots-ana/.git/objects/ab/cdef": "",
        "clones/bots-ana/pyvenv.cfg": "",
        "clones/bots-ana/bin/python": BROKEN,
        "clones/bots-ana/bot.py": BOT,
        "clones/bots-ben/bot.py": BOT,
        **{f"clones/bots-ben/node_modules/p/{i}.js": "" for i in range(10001)},
        "clones/bots-cal/README.md": "to do",
        "clones/../escaped.py": BOT,
        "marks.xlsx": "PK",
    }
    result = take_in(tileyard, download)
    assert students(result).keys() == {"bots-ana", "bots-ben"}
    assert set_aside(result) == {"bots-cal", "clones/../escaped.py", "marks.xlsx"}


@pytest.mark.parametrize(
    ("unicode_fields", "flags", "name"),
    [(False, [], r"Gy\x8bz\x8b"), (False, ["--encoding", "CP852"], "Győző"), (True, [], "Győző")],
)
def test_a_name_in_a_code_page_is_never_guessed(tileyard, unicode_fields, flags, name):
    packed = zipped_on_windows({"Győző.py": BOT, "Ana Silva.py": BOT}, "cp852", unicode_fields)
    assert students(take_in(tileyard, packed, *flags)).keys() == {name, "Ana Silva"}


def test_a_download_that_was_cut_short_is_refused(tileyard):
    write(tileyard, "cut.zip", zipped({"ana.py": BOT, "ben.py": BOT})[:-40])
    said = tileyard(*command(tileyard, "cut.zip"), code=2).stderr
    assert "cut.zip" in said and "damaged" in said


def test_a_full_build_cache_stops_the_run_and_counts_against_nobody(tileyard):
    tileyard("bot", "new", "c", "ctf", "class/ana")
    cache = tileyard.folder / "cache"
    cache.mkdir()
    arguments = [
        tileyard.path,
        *map(str, command(tileyard, "class", "--no-sandbox", "--csv", "m.csv")),
    ]
    for kilobytes in [4, 32]:  # too small for the source, and then for what is built from it
        small_disk = ["bwrap", "--dev-bind", "/", "/", "--size", f"{kilobytes << 10}", "--tmpfs"]
        done = subprocess.run(
            [*small_disk, cache, *arguments],
            cwd=tileyard.folder,
            env=tileyard.env | {"XDG_CACHE_HOME": str(cache)},
            capture_output=True,
            text=True,
        )
        assert done.returncode == 1 and "XDG_CACHE_HOME" in done.stderr, done.stderr
        assert not (tileyard.folder / "m.csv").exists()
    assert students(last_json(tileyard(*command(tileyard, "class", "--json")))) == {"ana": None}


def test_a_build_that_only_claims_a_full_disk_is_its_students_fault(tileyard):
    liar = "build: echo Disk quota exceeded; false\nrun: true"
    result = take_in(tileyard, {"ana.py": BOT, "ben/bot.conf": liar})
    assert [row["problem"] for row in result["broken"]] == ["didn't build"]


@pytest.mark.parametrize(("name", "tool"), [("ana.js", "node"), ("ana.c", "cc")])
def test_a_missing_language_is_the_organisers_fault(tileyard, name, tool):
    write(tileyard, f"class/{name}", "int main(void) {}")
    arguments = command(tileyard, "class", "--no-sandbox")
    (tileyard.folder / "bin").mkdir()
    os.symlink(shutil.which("sh"), tileyard.folder / "bin/sh")
    said = tileyard(*arguments, env={"PATH": str(tileyard.folder / "bin")}, code=1).stderr
    assert f"ana: it needs {tool}" in said
