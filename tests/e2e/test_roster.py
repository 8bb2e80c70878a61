"""--roster: a site's list of students is written again with the marks, and nothing is guessed."""

import codecs
import sqlite3
from contextlib import closing
from csv import DictReader
from io import StringIO

import pytest
from archives import zipped
from conftest import Tileyard
from outside_bots import lane, last_json, runner, source, write

# Against a bot that only waits, these take all of the points, half of them and none.
WINNER, DRAWER, BROKEN = runner(), source(), "def ("

DOWNLOADS = {
    "canvas": {
        "silvaana_101_9001_bot.py": WINNER,
        "wuben_102_9002_bot.py": DRAWER,
        "wuben_LATE_103_9003_bot.py": BROKEN,
        "roycal_999_9004_bot.py": DRAWER,
    },
    "moodle": {
        "Győző Kis_5501_assignsubmission_file/bot.py": WINNER,
        "Ben Wu_5502_assignsubmission_file/bot.py": DRAWER,
    },
    "groups": {
        "Owls_5503_assignsubmission_file/bot.py": WINNER,
        "Red foxes_5501_assignsubmission_file/bot.py": DRAWER,
    },
    "gradescope": {
        "submission_metadata.yml": "submission_1:\n  :submitters:\n"
        "  - {':name': Ana Silva, ':sid': '0101'}\n"
        "  - {':name': B Wu, ':email': Ben@example.edu}\n",
        "submission_1/bot.py": WINNER,
    },
    "clones": {"bots-ana-s/bot.py": WINNER, "bots-s2042/bot.py": DRAWER},
}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    """Each download is played once, and its results file then serves every roster."""
    tileyard = Tileyard(tmp_path_factory.mktemp("results"))
    write(tileyard, "waiter.py", source())
    for name, files in DOWNLOADS.items():
        write(tileyard, f"{name}.zip", zipped(files))
        games = [*lane(tileyard), "--games", 2, "--gauntlet", "waiter.py"]
        tileyard("tournament", "ctf", f"{name}.zip", "--db", f"{name}.sqlite", *games)
    return tileyard.folder


@pytest.fixture
def fill(tileyard, results):
    def run(download, roster, *flags, code=0):
        copy = tileyard.folder / f"{download}.sqlite"
        if not copy.exists():
            copy.write_bytes((results / copy.name).read_bytes())
        write(tileyard, "roster.csv", roster)
        arguments = ["--db", copy, "--roster", "roster.csv", "--csv", "marks.csv", "--json"]
        done = tileyard("tournament", *arguments, *flags, code=code)
        if code:
            return done.stderr
        return (tileyard.folder / "marks.csv").read_bytes().decode(), last_json(done)["roster"]

    return run


def names(remarks):
    return [remark["name"] for remark in remarks]


CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,Essay (71),Bots (72),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,10.00,20.00,(read only)
"Silva-Roy, Ana",101,102,asilva,A,7.50,{},75.00
"Wu, Ben",102,103,bwu,A,,{},
"Wu, Ben",103,101,bwu2,B,,{},
"Roy, Cal",104,999,croy,B,9.00,,90.00
"Student, Test",105,,x,A,,,
"""


def test_canvass_gradebook_comes_back_with_one_column_filled(fill):
    csv, remarks = fill("canvas", CANVAS.format("", "3.00", ""), "--column", "bots")
    assert csv == CANVAS.format("20.00", "10.00", "0.00")
    assert (remarks["column"], remarks["out_of"], remarks["filled"]) == ("Bots (72)", 20, 3)
    assert remarks["no_submission"] == [{"name": "Roy, Cal", "id": "104"}]
    assert names(remarks["unmatched"]) == ["roycal"]


OWN_LISTS = ["name,id,Lab 1\nAna Silva,101,7\n", "name,score\nAna Silva,7\n", "Ana Silva;101\n"]


def test_a_list_of_students_is_not_replaced_when_roster_is_forgotten(tileyard, fill):
    fill("canvas", CANVAS, "--column", "bots")
    for text in (CANVAS, MOODLE, *OWN_LISTS):
        write(tileyard, "export.csv", text)
        done = tileyard("tournament", "--db", "canvas.sqlite", "--csv", "export.csv", code=2)
        assert "--roster" in done.stderr
        assert (tileyard.folder / "export.csv").read_bytes() == text.encode()
    for _ in range(2):
        tileyard("tournament", "--db", "canvas.sqlite", "--csv", "own.csv")


def test_a_gradebook_is_not_replaced_by_that_of_another_class_or_assignment(tileyard, fill):
    for text in (CANVAS, OWN_LISTS[0], "name,id\nDee Fox,7\nEli Ng,8\n"):
        write(tileyard, "marks.csv", text)
        assert "other columns or students" in fill("canvas", "name,id\nAna Silva,101\n", code=2)
        assert (tileyard.folder / "marks.csv").read_bytes() == text.encode()


@pytest.mark.parametrize("heading", ["name,id\n", ""])
def test_a_gradebook_is_filled_again_after_the_class_has_changed(fill, heading):
    fill("canvas", heading + "Ana Silva,101\nDee Fox,7\n")
    assert "Ben Wu,102,50.00" in fill("canvas", heading + "Ana Silva,101\nBen Wu,102\n")[0]


def test_an_excused_student_stays_excused(fill):
    csv, remarks = fill("canvas", CANVAS.format("", "", "EX"), "--column", "Bots (72)")
    assert csv == CANVAS.format("20.00", "10.00", "EX") and len(remarks["unmarked"]) == 1


@pytest.mark.parametrize("flags", [[], ["--column", "Bot"]])
def test_an_unsettled_column_is_refused_with_the_choices(fill, flags):
    said = fill("canvas", CANVAS.format("", "", ""), *flags, code=2)
    assert "roster.csv:1: " in said and '--column: "Essay (71)", "Bots (72)"' in said


RESAVED = (
    "Marks, autumn;;;\r\n;;;\r\nStudent;ID;Section;Bots (72);\r\n"
    "Points\u00a0Possible;;;12,5;\r\n\r\nSilva, Ana;101;A;{};\r\n;;;\r\nWu, Ben; 102 ;A{}"
)


def test_a_spreadsheets_semicolons_commas_title_and_gaps_are_kept(fill):
    assert fill("canvas", RESAVED.format("", ""))[0] == RESAVED.format("12,50", ";6,25")


def test_full_marks_are_found_under_any_label_and_a_total_is_no_student(fill):
    sheet = "Student,ID,Bots \uff0872\uff09\nPunkte,,8\nAna,101,{}\nTotal,,\n"
    csv, remarks = fill("canvas", sheet.format(""))
    assert csv == sheet.format("8.00") and remarks["no_submission"] == []


MOODLE = (
    '\ufeffIdentifier,"Full name","Email address",Status,{group}Grade,"Maximum grade",Feedback\r\n'
    '"Participant 5501","Győző Kis",gk@example.edu,Submitted,{owls}{},50.00,"one\ntwo"\r\n'
    '"Participant 5502","Ben Wu",bw@example.edu,"Submitted - 2 hours late",{owls}{},50.00,\r\n'
    '"Participant 5503","Ben Wu",bw2@example.edu,"No submission",{foxes}{},50.00,\r\n'
)
ALONE = {"group": "", "owls": "", "foxes": ""}
GROUPS = {"group": "Group,", "owls": "Owls,", "foxes": "Red_Foxes,"}


def test_moodles_worksheet_is_matched_by_participant(fill):
    csv, remarks = fill("moodle", MOODLE.format("", "", "", **ALONE))
    assert csv == MOODLE.format("50.00", "25.00", "", **ALONE)
    assert remarks["late"] == [{"name": "Ben Wu", "id": "5502"}]


def test_a_groups_number_is_never_taken_for_a_participants(fill):
    csv, _ = fill("groups", MOODLE.format("", "", "", **GROUPS))
    assert csv == MOODLE.format("50.00", "50.00", "25.00", **GROUPS)


def test_no_mark_is_shared_with_someone_who_the_site_says_handed_in_nothing(fill):
    one_group = {"group": "Group,", "owls": "Owls,", "foxes": "Owls,"}
    sheet = MOODLE.replace("5502", "5504").replace('"Ben Wu",bw@', '"Cal Roy",cr@')
    csv, remarks = fill(
        "moodle", sheet.replace("Ben Wu", "Dee Fox").format("", "", "", **one_group)
    )
    assert [row["Grade"] for row in DictReader(StringIO(csv))] == ["50.00", "50.00", ""]
    assert names(remarks["no_submission"]) == ["Dee Fox"]
    assert remarks["shared"] == [
        {"name": "Cal Roy", "id": "5504", "reason": "from Győző Kis, in the team Owls"}
    ]


def test_a_german_worksheet_in_a_declared_encoding(fill):
    sheet = (
        "ID,Vollständiger Name,E-Mail-Adresse,Status,Bewertung,Bestwertung\n"
        'Teilnehmer/in5501,G. Kis,gk@example.edu,,{},"15,00"\n'
    )
    saved = sheet.format("").encode("cp1252")
    assert "--encoding" in fill("moodle", saved, code=2)
    assert fill("moodle", saved, "--encoding", "cp1252")[0] == "\ufeff" + sheet.format('"15,00"')


def test_blackboards_tabs_and_utf_16(fill):
    sheet = (
        "Last Name\tFirst Name\tUsername\tTotal [Total Pts: up to 8 Score] |1\t"
        'Bots [Total Pts: 8 Score] |2\n"Silva"\t"Ana"\t"ana-s"\t""\t{}\n'
    )
    saved = codecs.BOM_UTF16_LE + sheet.format('""').encode("utf-16-le")
    assert fill("clones", saved)[0] == "\ufeff" + sheet.format("8.00")


PLAIN = {
    "by name, in any order and without accents": (
        "moodle",
        'Name,Student number\n"KIS, Gyozo",77\nWu Ben,78\n',
        'Name,Student number,mark\n"KIS, Gyozo",77,10.00\nWu Ben,78,5.00\n',
    ),
    "namesakes are not guessed": (
        "moodle",
        "name\nBen Wu\nBen Wu\nGyőző Kis\n",
        "name,mark\nBen Wu,\nBen Wu,\nGyőző Kis,10.00\n",
    ),
    "two submissions of one name are not merged": (
        "canvas",
        "name,mark\nBen Wu,\nAna Silva,\n",
        "name,mark\nBen Wu,\nAna Silva,10.00\n",
    ),
    "an id and a name that disagree": (
        "moodle",
        "id,name\n5501,Ben Wu\n1,Győző Kis\n",
        "id,name,mark\n5501,Ben Wu,\n1,Győző Kis,\n",
    ),
    "no headings": ("canvas", "Silva, A.;101\nWu, B.;102", "Silva, A.;101;10,00\nWu, B.;102;5,00"),
    "a site's team, by id and by address": (
        "gradescope",
        "SID,Email,Score\n101,,\n102,ben@example.edu,\n103,,\n",
        "SID,Email,Score\n101,,10.00\n102,ben@example.edu,10.00\n103,,\n",
    ),
    "one member hands in for the team": (
        "clones",
        "login,group\nana-s,1\ns,1\ns2042,2\nx,2\ny,3\n",
        "login,group,mark\nana-s,1,10.00\ns,1,10.00\ns2042,2,5.00\nx,2,5.00\ny,3,\n",
    ),
    "a word for no team": (
        "clones",
        "login,team\nana-s,N/A\nx,N/A\ns2042,none\ny,None\n",
        "login,team,mark\nana-s,N/A,10.00\nx,N/A,\ns2042,none,5.00\ny,None,\n",
    ),
    "a tutorial group is no team": (
        "clones",
        "login,group\nana-s,Mon\ns2042,Mon\nx,Mon\n",
        "login,group,mark\nana-s,Mon,10.00\ns2042,Mon,5.00\nx,Mon,\n",
    ),
}


@pytest.mark.parametrize("case", PLAIN)
def test_a_plain_list(fill, case):
    download, roster, expected = PLAIN[case]
    assert fill(download, roster, "--out-of", 10)[0] == expected


def test_namesakes_with_one_submission_are_not_said_to_have_handed_in_nothing(fill):
    remarks = fill("moodle", "name\nBen Wu\nBen Wu\nCal Roy\n")[1]
    assert names(remarks["no_submission"]) == ["Cal Roy"]
    assert names(remarks["unmarked"]) == ["Ben Wu", "Ben Wu"]


def test_an_unfinished_tournament_fills_in_nothing(tileyard, fill):
    fill("moodle", "name\nBen Wu\n")
    with closing(sqlite3.connect(tileyard.folder / "moodle.sqlite")) as results, results:
        results.execute("INSERT INTO planned (board, first, second) VALUES (0, 0, 0)")
    csv, remarks = fill("moodle", "name\nBen Wu\n")
    assert csv == "name,mark\nBen Wu,\n" and names(remarks["unmarked"]) == ["Ben Wu"]


@pytest.mark.parametrize(
    ("roster", "message"),
    [
        (zipped({"sheet.xml": ""}), "save the list as CSV"),
        ("", "lists no students"),
        ("name,id\nAna,1.23457E+11\n", "roster.csv:2: a spreadsheet has rounded"),
        ("name,id\nAna,1\nSilva, Ana,101\n", "roster.csv:3: this row has more cells"),
        ('name,id\n"Ana,1\nBen,2\n', "roster.csv:2: a quotation mark"),
    ],
)
def test_a_bad_roster_is_refused_before_any_work(tileyard, roster, message):
    write(tileyard, "roster.csv", roster)
    write(tileyard, "class/ana.py", DRAWER)
    arguments = ["tournament", "maze", "class", "--db", "r.sqlite", "--roster", "roster.csv"]
    assert message in tileyard(*arguments, code=2).stderr
    assert not (tileyard.folder / "r.sqlite").exists()
