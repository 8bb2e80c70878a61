"""Other people's grids for each game, the limits on them, and where levels are found."""

import json
import random

import pytest
from converting import OBJECTS, SMALL, convert, rows_of, text_of
from foreign_mazes import FORMS, disguise, make_maze


@pytest.mark.parametrize("form", FORMS)
def test_every_form_loads_with_no_flags_and_with_a_legend(tileyard, form):
    rng = random.Random(form)
    maze = disguise(rng, make_maze(rng), form)
    guessed = convert(tileyard, maze.text)
    assert rows_of(guessed) == maze.rows
    assert "assumed --legend" in guessed.stderr
    assert rows_of(convert(tileyard, maze.text, "--legend", maze.legend)) == maze.rows


def test_level_takes_a_foreign_grid_and_says_what_it_assumed(tileyard):
    (tileyard.folder / "theirs.csv").write_text(text_of([",".join(row) for row in SMALL], "10MG"))
    done = tileyard("run", "maze", "--level", "theirs.csv", "--script", "-", "--json")
    assert json.loads(done.stdout)["guard"] == [5, 5]
    assert "theirs.csv: assumed --legend 'floor=0,wall=1,start=M,guard=G'" in done.stderr


@pytest.mark.parametrize(
    "text",
    [
        "GRI\nIIG\n",
        "gri\r\niig",
        "G,R,I\nI,I,G\n",
        "Grass;Rocks;Ice\nice;ICE;grass\n",
        '\ufeffsep=,\n"grass","rock","ice",,\n"ice","ice","grass",,\n,,,,\n',
        "0\t1\t2\n2\t2\t0\n",
        "1 2 3\n3 3 1\n",
        "[[0, 1, 2], [2, 2, 0]]",
        "G\tR\tI\r\nI\tI\tG\r\n".encode("utf-16"),
    ],
)
def test_botmod_terrain_may_be_letters_words_or_digits(tileyard, text):
    done = convert(tileyard, text, *OBJECTS, game="botmod")
    assert done.stdout.endswith("base: 1,0\npeople: 0,1 2,1\nmap:\nGRI\nIIG\n")


@pytest.mark.parametrize(
    ("text", "flags", "message"),
    [
        ("GRI\nIIG\n", (), "--set base=X,Y --set 'people=X,Y X,Y'"),
        ("GRIG\nIIGG\nGXGG\n", OBJECTS, 'grid.txt:3: which of these is "X" at 1,2'),
        ("G,R,I,G\nI,I,G\nG,G,G,G\n", OBJECTS, "grid.txt:2: this row has 3 cells"),
        ("GRIG\nGRIG\nG\nGRIG\nGGGG\n", OBJECTS, "grid.txt:3: this row has 1 cells"),
        ("1,2,2\n2,1,1\n", OBJECTS, "could be 0, 1, 2 or 1, 2, 3"),
    ],
)
def test_doubtful_botmod_terrain_is_refused(tileyard, text, flags, message):
    assert message in convert(tileyard, text, *flags, game="botmod", code=2).stderr


def classic_matrix(tileyard):
    rows = rows_of(tileyard("convert", "classic", "--game", "ctf"))
    return rows, [[".rb#".index(tile) for tile in row] for row in rows]


@pytest.mark.parametrize(
    "write",
    [
        str,
        lambda matrix: "\n".join("".join(map(str, row)) for row in matrix),
        lambda matrix: "\n".join(" ".join(map(str, row)) for row in matrix),
        lambda matrix: ",\n".join(map(str, matrix)),
        lambda matrix: str(matrix).replace("],", "]\n").replace(",", ""),
        lambda matrix: "int[][] map = " + str(matrix).replace("[", "{").replace("]", "}") + ";",
    ],
)
def test_a_digit_matrix_gets_fair_spawns_and_flags(tileyard, write):
    rows, matrix = classic_matrix(tileyard)
    done = convert(tileyard, write(matrix), game=None)
    keys = dict(line.split(": ") for line in done.stdout.splitlines() if ": " in line)
    assert rows_of(done) == rows
    assert (keys["red_spawns"], keys["blue_spawns"]) == ("0,0 1,0 2,0", "11,11 10,11 9,11")
    red, blue = (json.loads(f"[{keys[key]}]") for key in ("red_flag", "blue_flag"))
    assert blue == [11 - red[0], 11 - red[1]]
    assert sum(red) < 6
    assert "assumed --game ctf" in done.stderr


def test_given_spawns_and_flags_are_kept_and_matched(tileyard):
    flags = ("--set", "red_spawns=1,1", "--set", "blue_flag=6,6")
    done = convert(tileyard, str(classic_matrix(tileyard)[1]), *flags, game="ctf")
    assert "red_spawns: 1,1\nblue_spawns: 11,11\n" in done.stdout
    assert "blue_flag: 6,6\n" in done.stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "found no grid"),
        ("Dear teacher,\nhere is my homework.\n", "found no grid"),
        ("[" * 100_000, "nested more than 32 deep"),
        ("[" + "[]," * 100_000 + "[]]", "far more than a level"),
        (json.dumps(SMALL, indent=1)[:-20], "not valid JSON"),
        ("maze = " + str([list(row) for row in SMALL])[:-20], "never closed"),
        ("maze = " + str(SMALL)[:-15], "never closed"),
        ('m = """\n' + text_of(SMALL), "never closed"),
        ('{"walls": [[0, 0], [0, 1], [1, 1], [4, 2]]}', "too few to see a maze"),
        ("#.#\n" * 1025, "more than 1024 rows"),
        ("#.#\n" * 100_000, "more than 1024 rows"),
        (("#." * 513 + "\n") * 3, "more than 1024 cells"),
        ("#" * (8 * 2**20 + 1), "8"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "text"),
    ],
    ids=lambda value: str(value)[:12],
)
def test_what_is_no_level_or_too_large_is_refused(tileyard, text, message):
    done = convert(tileyard, text, code=2)
    assert done.stderr.splitlines()[-1].startswith("grid.txt:")
    assert message in done.stderr


def test_the_largest_maze_loads(tileyard):
    rows = ["#" * 1024, "#S" + "." * 1021 + "#", *["#." * 511 + "##"] * 1020]
    rows += ["#" + "." * 1021 + "G#", "#" * 1024]
    assert rows_of(convert(tileyard, text_of(rows, "w0da"))) == rows


def test_a_failed_conversion_leaves_the_output_file_alone(tileyard):
    kept = tileyard.folder / "kept.level"
    kept.write_text("game: maze")
    convert(tileyard, text_of(SMALL, "#..."), "-o", kept, code=2)
    assert kept.read_text() == "game: maze"
    assert convert(tileyard, text_of(SMALL), "-o", kept).stdout == ""
    assert kept.read_text().endswith(text_of(SMALL))


def test_a_users_level_is_found_by_name_and_hides_a_shipped_one(tileyard):
    levels = tileyard.home / ".local/share/tileyard/levels"
    (levels / "maze").mkdir(parents=True)
    (levels / "pit.level").write_text("game: maze\nname: Pit\nmap:\n" + text_of(SMALL))
    (levels / "maze/cellar.level").write_text("game: maze\nname: Mine\nmap:\n" + text_of(SMALL))
    assert "name: Pit" in tileyard("convert", "pit", "--game", "maze").stdout
    assert "name: Mine" in tileyard("convert", "cellar", "--game", "maze").stdout
    assert "the levels are classic" in tileyard("convert", "pit", "--game", "botmod", code=2).stderr
