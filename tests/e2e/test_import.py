"""Other people's grids: read rightly or refused with a legend to try, but never misread."""

import json
import random
import shlex
import string

import pytest
from foreign_mazes import FORMS, disguise, make_maze

SMALL = ["#######", "#S#...#", "#.#.#.#", "#...#.#", "#.###.#", "#....G#", "#######"]
OBJECTS = ("--set", "base=1,0", "--set", "people=0,1 2,1")


def text_of(rows, symbols="#.SG"):
    return "\n".join(rows).translate(str.maketrans("#.SG", symbols)) + "\n"


def convert(tileyard, text, *flags, game="maze", code=0):
    (tileyard.folder / "grid.txt").write_bytes(text if isinstance(text, bytes) else text.encode())
    return tileyard("convert", "grid.txt", *(["--game", game] if game else []), *flags, code=code)


def rows_of(done):
    return done.stdout.split("map:\n")[1].split()


def suggested_legend(done):
    return shlex.split(done.stderr[done.stderr.rindex("--legend '") :])


@pytest.mark.parametrize("form", FORMS)
def test_every_form_loads_with_no_flags_and_with_a_legend(tileyard, form):
    rng = random.Random(form)
    maze = disguise(rng, make_maze(rng), form)
    guessed = convert(tileyard, maze.text)
    assert rows_of(guessed) == maze.rows
    assert "assumed --legend" in guessed.stderr
    assert rows_of(convert(tileyard, maze.text, "--legend", maze.legend)) == maze.rows


@pytest.mark.parametrize("form", [form for form in FORMS if form.startswith("numbered")])
def test_spaces_after_a_rows_number_are_still_floor(tileyard, form):
    rows = ["S" + "." * 14, *["." + "#." * 7] * 13, "." * 14 + "G"]
    text = FORMS[form]([row.replace(".", " ") for row in rows])
    assert rows_of(convert(tileyard, text, "--legend", "wall=#")) == rows


@pytest.mark.parametrize("form", ["stripped", "remark"])
def test_a_mark_in_a_row_that_lost_its_trailing_spaces_is_no_title(tileyard, form):
    walled = ".###.##.####.##"
    rows = [
        "S#" + "." * 13,
        *[walled, "." * 14 + "#"] * 5,
        walled,
        "." * 15,
        walled,
        "G" + "." * 14,
    ]
    text = FORMS[form]([row.replace(".", " ") for row in rows])
    assert rows_of(convert(tileyard, text)) == rows


def test_a_titles_underline_is_no_row_even_in_the_floors_sign(tileyard):
    assert rows_of(convert(tileyard, "Vault\n=====\n" + text_of(SMALL, "#=SG"))) == SMALL


def test_a_comment_is_cut_from_a_row_that_looks_like_a_word(tileyard):
    rows = ["S#.....", ".#.###.", *SMALL[2:]]
    rows[2] = "..." + rows[2][3:]
    text = text_of(rows, "wniG").replace("\n", "  # top row\n", 1)
    assert rows_of(convert(tileyard, text, "--legend", "wall=w,floor=n,start=i")) == rows


@pytest.mark.parametrize("sign", string.punctuation)
def test_any_sign_can_be_the_wall_or_the_floor(tileyard, sign):
    rows = make_maze(random.Random(sign))
    for symbols in (f"{sign}0SG", f"m{sign}SG"):
        text = text_of(rows, symbols)
        guessed = convert(tileyard, text, code=None)
        assert guessed.returncode == 2 or rows_of(guessed) == rows
        legend = "wall={},floor={},start={},guard={}".format(*symbols)
        assert rows_of(convert(tileyard, text, "--legend", legend)) == rows


TWO_FLOORS_IN_ONE_WALL = """
000000000000000 0~~0m~m0000mmm0 0m~00000000~000 0mm0Sm~~m~~m~~0 0~m0mmm~m0m~m~0
00m0m~~~~0mm~m0 00~0~m~m~0m~~m0 0000000~~000000 00m0~~m~~0~m~00 00~0m~mm00~m000
00~0mm~~00mm000 00~0~m~m00~~000 0m~mm~~m00mm0m0 0mmm~m~~~~mG0m0 000000000000000"""
ODD_MARK_IN_ONE_WALL = """
S00000000000000 000000000000000 000000000000000 000000100000000 111000110000000
000000110000000 000000110000000 000000110000000 000010110000000 000010010000000
000010010111110 001111111211100 000010010001100 000011111111101 0000101111111G1"""


@pytest.mark.parametrize(
    ("rows", "doubt"),
    [(TWO_FLOORS_IN_ONE_WALL, "or the only wall"), (ODD_MARK_IN_ONE_WALL, "is walled off")],
    ids=["two floors", "odd mark"],
)
def test_a_maze_whose_walls_hang_together_is_not_read_inside_out(tileyard, rows, doubt):
    assert doubt in convert(tileyard, "\n".join(rows.split()), code=2).stderr


MARKS_IN_THE_SMALLER_PIECE = """
########### #S..#.....# ##..#.###.# #...G#....# #..##..##.# #.#...#...# ###########"""
LATTICE_WITH_JOINED_WALLS = """
S#...#... .###.#.## ...#.#... ##.#.#.## .#.#...#. .#.#####. .#.....#. .#####.#.
.#...#.#. .#.#.#.## ...#.#..G .###.#### .#.#..... .#.#.#### ...#....."""


def test_the_maze_is_where_the_marks_are_though_a_larger_piece_is_walled_off(tileyard):
    rows = MARKS_IN_THE_SMALLER_PIECE.split()
    assert rows_of(convert(tileyard, text_of(rows, "*-SG"))) == rows


def test_corridors_in_pieces_are_not_taken_for_the_walls(tileyard):
    rows = LATTICE_WITH_JOINED_WALLS.split()
    text = text_of(rows, "*-SG")
    done = convert(tileyard, text, code=2)
    assert "the floor could be" in done.stderr
    assert rows_of(convert(tileyard, text, *suggested_legend(done))) == rows


def test_signs_round_wrapped_rows_are_not_taken_for_squares(tileyard):
    rows = ["S#...", ".###.", ".#...", ".#.#.", "...#G"]
    bracketed = "\n".join(f"[{row}]" for row in text_of(rows, "|/SG").splitlines())
    assert rows_of(convert(tileyard, bracketed)) == rows
    quoted = "\n".join(f'"{row}",' for row in text_of(rows, '#"SG').splitlines())
    assert "split=1" in convert(tileyard, quoted, code=2).stderr


@pytest.mark.parametrize(
    "walls",
    [{(0, 3), (3, 4)}, {(2, 1), (4, 3), (3, 4)}],
    ids=["in the border", "between corridors"],
)
def test_ornaments_that_a_legend_leaves_out_make_no_holes(tileyard, walls):
    ornate = [
        "".join("t" if (x, y) in walls else tile for x, tile in enumerate(row))
        for y, row in enumerate(SMALL)
    ]
    assert rows_of(convert(tileyard, text_of(ornate), "--legend", "wall=#,floor=.")) == SMALL


def test_a_symbol_that_a_legend_leaves_out_is_floor_only_if_the_maze_needs_it(tileyard):
    legend = ("--legend", "wall=#,floor=.")
    on_the_way = text_of([*SMALL[:3], "#q..#.#", *SMALL[4:]])
    assert rows_of(convert(tileyard, on_the_way, *legend)) == SMALL
    short_cut = text_of([*SMALL[:3], "#...q.#", *SMALL[4:]])
    assert '"q" could be wall or floor' in convert(tileyard, short_cut, *legend, code=2).stderr


def test_a_guard_that_is_marked_twice_is_asked_about(tileyard):
    text = text_of([SMALL[0], "#S#..G#", *SMALL[2:]])
    done = convert(tileyard, text, "--legend", "guard=G", code=2)
    assert "the guard is marked 2 times" in done.stderr
    assert rows_of(convert(tileyard, text, "--legend", "guard=G,guard=@5:5")) == SMALL
    convert(tileyard, text, *suggested_legend(done))


def test_a_tall_maze_of_wide_cells_keeps_its_width(tileyard):
    rows = [*SMALL[:4], *["#.#.#.#"] * 8, *SMALL[4:]]
    assert rows_of(convert(tileyard, FORMS["doubled"](rows))) == rows


def test_an_item_near_the_guard_is_no_exit(tileyard):
    text = text_of([*SMALL[:5], "#..i.G#", SMALL[6]])
    assert rows_of(convert(tileyard, text, "--legend", "wall=#,floor=.")) == SMALL


@pytest.mark.parametrize("form", ["plain", "indented", "comma", "json-rows"])
@pytest.mark.parametrize("inside", ["#..#...#", "#......#"])
def test_a_frame_of_spaces_keeps_all_four_sides(tileyard, form, inside):
    rows = ["########", "#S.....#", *[inside] * 3, "#.....G#", "########"]
    text = FORMS[form](text_of(rows, " 0SG").splitlines())
    assert rows_of(convert(tileyard, text, "--legend", "wall=space,floor=0")) == rows


def test_a_wall_before_a_rows_number_is_no_comment_sign(tileyard):
    rows = [*SMALL[:5], "#G....#", SMALL[6]]
    text = FORMS["numbered-after"](text_of(rows, "# SG").splitlines())
    assert rows_of(convert(tileyard, text)) == rows


def test_apostrophes_between_commas_are_squares(tileyard):
    rows = ["S.#....", "....#..", "..#..##", ".......", "#......", "..###.#", ".#....G"]
    text = FORMS["comma"](text_of(rows, "#'SG").splitlines())
    assert rows_of(convert(tileyard, text)) == rows


@pytest.mark.parametrize("separator", [", ", " "])
def test_a_list_keeps_blank_cells_that_have_no_quotes(tileyard, separator):
    rows = [f"[{separator.join(row)}]" for row in text_of(SMALL, "1 SG").splitlines()]
    assert rows_of(convert(tileyard, "[" + ",\n".join(rows) + "]")) == SMALL


@pytest.mark.parametrize("symbols", ["🧱·SG", "한글SG", '\\"SG', "/'SG"])
@pytest.mark.parametrize("write", [json.dumps, repr])
def test_escapes_in_strings_are_one_square_each(tileyard, symbols, write):
    rows = text_of(SMALL, symbols).split()
    assert rows_of(convert(tileyard, write(rows))) == SMALL
    assert rows_of(convert(tileyard, write([list(row) for row in rows]))) == SMALL


@pytest.mark.parametrize(("tile", "sign"), [("#", "%"), (".", "~")])
def test_a_second_kind_of_wall_or_floor_is_told_by_its_place(tileyard, tile, sign):
    rng = random.Random(3)
    rows = make_maze(rng)
    mixed = ["".join(sign if c == tile and rng.random() < 0.2 else c for c in row) for row in rows]
    assert rows_of(convert(tileyard, text_of(mixed))) == rows


@pytest.mark.parametrize("slots", ["NTE", "iii"])
def test_a_status_bar_with_an_inventorys_slots_is_all_wall(tileyard, slots):
    rows = make_maze(random.Random(1))
    done = convert(tileyard, "v" * 12 + slots + "\n" + text_of(rows, "m0da"))
    assert rows_of(done) == ["#" * 15, *rows]


QUOTED = [f'"{row}"' for row in SMALL]
LARGE = make_maze(random.Random(1))
DIGITS = [["#.SG".index(tile) for tile in row] for row in SMALL]
COLOURS = "".join(f"{name} = (255, 0, 128)\n" for name in "ABCDEF")
PROGRAMS = {
    "joined strings": "m = " + "\n  + ".join(QUOTED) + ";",
    "comprehension": f"grid = [list(r) for r in [{', '.join(QUOTED)}]]",
    "banner": f'print("*******")\nprint("* MAZE *")\nprint("*******")\nmaze = {SMALL}',
    "help text": f'HELP = """\nw goes up\ns goes down\na goes left\nd goes right\n"""\nm = {SMALL}',
    "deep indent": json.dumps({"levels": [{"grid": DIGITS}]}, indent=4),
    "java": "int[][] m = {" + "".join(f"new int[] {{{str(r)[1:-1]}}},\n" for r in DIGITS) + "};",
    "char arrays": "char[][] m = {\n" + "".join(f"  {q}.toCharArray(),\n" for q in QUOTED) + "};",
    "split rows": "m = [\n" + "".join(f'  {row}.split(""),\n' for row in QUOTED) + "];",
    "xml": "<level>\n" + "".join(f"  <row cells={row}/>\n" for row in QUOTED) + "</level>\n",
    "last comma": "[\n" + "".join(f"{row},\n" for row in DIGITS) + "]",
    "flat list among settings": "speed = 1\n" * 50 + f"m = {[n for row in DIGITS for n in row]}",
    "docstring with a colon": f'"""Project 3: escape."""\nm = {SMALL}\n"""Move."""\n',
    "many docstrings": f"m = {SMALL}\n" + 'def f():\n    """Move."""\n' * 20,
    "long program": f"m = {SMALL}\n" + "total = total + 1\n" * 300,
    "calls on the string": COLOURS + f'm = """\n{text_of(SMALL)}""".strip().split("\\n")\n',
    "backslash after the quotes": f'm = """\\\n{text_of(SMALL)}"""\n',
    "hanging indent": 'm = """' + "\n       ".join(SMALL) + '"""\n',
    "old level in comments": "".join(f"# {row!r},\n" for row in LARGE) + f"m = {SMALL}",
    "old level in a block": f"/*\nold = {LARGE};\n*/\nm = {SMALL};",
    "old level in a docstring": f'"""\nold = {LARGE}\n"""\nm = {SMALL}',
    "old row": "m = [\n" + "".join(f"  {row},\n" for row in DIGITS) + f"  #{DIGITS[0]}\n]",
    "square in a comment": "m = [\n" + "".join(f"  {row},  # (1, 1)\n" for row in DIGITS) + "]",
    "other numbered name": "".join(f"row{i} = {q}\n" for i, q in enumerate(QUOTED, 1))
    + 'player1 = "Paul"\n',
    "printed rows twice": "".join(f"Level {n}\n" + "\n".join(QUOTED) + "\n" for n in "12"),
    "table of contents": "- [Install](#install)\n- [Usage](#usage)\n- [Map](#map)\n\n"
    + text_of(SMALL),
    "grid in a comment": "/*\n" + "".join(f" * {row}\n" for row in SMALL) + " */\n",
    "rule between levels": text_of(SMALL) + "\n-------\n\n" + text_of(SMALL),
    "long rules round it": "-" * 40 + "\n" + text_of(SMALL) + "-" * 40,
    "numbered levels": "".join(f"{n}\n{text_of(SMALL, '# SG')}" for n in "12"),
    "markdown table without a header": "\n".join(
        "|" + "|".join(map(str, row)) + "|" for row in [DIGITS[0], ["---"] * 7, *DIGITS[1:]]
    ),
    "row among arguments": "".join(f"strcpy(m[{i}], {q});\n" for i, q in enumerate(QUOTED)),
    "division like a comment": f"box = Rect(W // 2, 0)\nm = [\n{','.join(QUOTED)}]\n",
    "macro": "#define MAP {" + ", \\\n".join(QUOTED) + "}\n",
    "first name differs": "m = dict(" + ",\n".join(f"r{i}={q}" for i, q in enumerate(QUOTED)) + ")",
    "names end alike": "".join(f"row{i}_level1 = {q}\n" for i, q in enumerate(QUOTED)),
    "quotes on the next line": f'var m =\n"""\n{text_of(SMALL)}""";\n',
    "returned string": f'def f():\n    return """{text_of(SMALL)}"""\n',
    "old level in lua": "".join(f"-- {row!r},\n" for row in LARGE) + f"m = {SMALL}",
    "old level left out by c": f"#if 0\nold = {LARGE};\n#endif\nm = {SMALL};",
    "only list in a comment": "".join(f"// {row},\n" for row in QUOTED),
    "name before the first row": "map = " + "\n      ".join(SMALL) + "\n\nlives = 3\n",
    "commented out": "".join(f"# {row}\n" for row in SMALL),
    "rule over a key": text_of(SMALL) + "-------\n# is a wall\n",
    "matlab": "M = [" + ";\n".join(" ".join(map(str, row)) for row in DIGITS) + "];",
    "quoted key": text_of(SMALL) + "\n'#' is a wall\n'.' is a path\n'S' is the start\n",
    "link": text_of(SMALL) + "\nSee [the rules](rules.md).\n",
    "status line": "[##  .]\n\n" + text_of(SMALL),
    "verbatim string": 'string m = @"\n' + "\n".join(SMALL) + '";',
    "template string": "const m = `" + "\n".join(SMALL) + "`;",
    "larger level after it": text_of(SMALL) + "\nLevel 2\n" + text_of(LARGE),
    "title as wide as the first": f"Level 1\n{text_of(SMALL)}\nLevel 2\n{text_of(LARGE)}",
    "larger list after it": f"ONE = {SMALL}\nTWO = {LARGE}",
    "larger level in json": json.dumps({"levels": [{"map": SMALL}, {"map": LARGE}]}),
    "empty grid before it": json.dumps({"visited": [[0] * 7] * 7, "grid": DIGITS}),
    "markdown table": "\n".join(
        "|" + "|".join(map(str, row)) + "|" for row in ["ABCDEFG", ["---"] * 7, *DIGITS]
    ),
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_the_grid_is_told_from_whatever_else_a_file_holds(tileyard, name):
    assert rows_of(convert(tileyard, PROGRAMS[name])) == SMALL


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("m = [\n" + ",\n".join(QUOTED).replace('.#",', ".#,", 1) + "]", "grid.txt:3: the list or"),
        ("rows:\n" + "".join(f"  - {row}\n" for row in SMALL), "could be squares"),
        ("".join(f"{row})\n" for row in SMALL), "or punctuation round the rows"),
        (text_of([*SMALL, "#" * 40]), "the rows differ widely in length"),
        ("".join(f"“{row}”,\n" for row in SMALL), "could be squares"),
    ],
    ids=["lost quote", "yaml without quotes", "bracket", "long line", "curly quotes"],
)
def test_punctuation_is_never_read_as_walls(tileyard, text, message):
    assert message in convert(tileyard, text, code=2).stderr


def test_a_single_grid_is_not_said_to_be_one_of_several(tileyard):
    cells = [list(row) for row in LARGE]
    assert "several" not in convert(tileyard, json.dumps(cells)).stderr
    assert "several grids" in convert(tileyard, json.dumps([cells, cells])).stderr


def test_json_keeps_its_name_options_and_every_square(tileyard):
    inner = {"base": "1,0", "people": "0,1 2,1", "rows": ["GRI", "IIG"]}
    text = json.dumps({"name": "Hill", "options": {"power": 77}, "level": inner})
    lines = convert(tileyard, text, game="botmod").stdout.splitlines()
    assert {"name: Hill", "power: 77", "people: 0,1 2,1"} <= set(lines)
    crowded = json.dumps(inner | {"people": "0,1 " * 99})
    assert "too many squares" in convert(tileyard, crowded, game="botmod", code=2).stderr


def test_a_start_and_a_guard_on_one_square_are_refused(tileyard):
    done = convert(tileyard, text_of(SMALL), "--legend", "start=S,guard=@1:1", code=2)
    assert "the start and the guard are both at 1,1" in done.stderr


def test_a_flat_list_that_is_no_square_needs_its_width(tileyard):
    cells = [1, 1, 0, 0, 0, 0, 0, 0, 0, 0, 2, 2]
    assert '"width"' in convert(tileyard, json.dumps(cells), game="ctf", code=2).stderr
    done = convert(tileyard, json.dumps({"width": 6, "cells": cells}), game="ctf")
    assert rows_of(done) == ["rr....", "....bb"]
    done = convert(tileyard, json.dumps({"width": 5, "cells": cells}), code=2)
    assert 'make no rows of the "width", 5' in done.stderr


@pytest.mark.parametrize(
    "maze", ["".join(SMALL), {"cells": list("".join(SMALL))}], ids=["string", "further in"]
)
def test_a_windows_width_does_not_cut_up_a_grid(tileyard, maze):
    assert rows_of(convert(tileyard, json.dumps({"width": 600, "maze": maze}))) == SMALL


def test_the_first_of_two_small_levels_is_taken(tileyard):
    text = "GRIG\nIIGG\nGGRI\n\nLevel 2\nGGGG\nRRGI\nIGGG\n"
    assert rows_of(convert(tileyard, text, *OBJECTS, game="botmod")) == ["GRIG", "IIGG", "GGRI"]


def test_wide_stretches_of_spaces_are_squares_and_separate_nothing(tileyard):
    rows = ["###.S##.#", "###.,##.#", "###.#.#.#", "###.,...#", "###,##.##", "###...G##"]
    text = "\n".join(rows).replace("#", " ").replace(".", "x").replace(",", "~")
    done = convert(tileyard, text, "--legend", "wall=space,floor=x,floor=~")
    assert [row.strip("#") for row in rows_of(done)] == [
        row.strip("#").replace(",", ".") for row in rows
    ]


def test_no_random_legend_is_misread_and_few_are_refused(tileyard):
    rng = random.Random(5)
    loaded = 0
    for _ in range(60):
        maze = disguise(rng, make_maze(rng), "plain")
        done = convert(tileyard, maze.text, code=None)
        assert done.returncode == 2 or rows_of(done) == maze.rows
        loaded += done.returncode == 0
    assert loaded >= 54


def test_two_plausible_readings_are_refused_with_a_legend_that_works(tileyard):
    halves = text_of(["...S###", "....###", "....###", "...####", "...####", "...G###"], "abSG")
    done = convert(tileyard, halves, code=2)
    assert done.stdout == ""
    assert 'grid.txt:1: the floor could be "' in done.stderr
    convert(tileyard, halves, *suggested_legend(done))


def test_a_missing_start_is_asked_for_and_the_suggestion_loads(tileyard):
    text = text_of(SMALL, "#..G")
    done = convert(tileyard, text, code=2)
    assert "no start is marked" in done.stderr
    assert rows_of(convert(tileyard, text, *suggested_legend(done))) == SMALL


def test_a_third_symbol_that_could_be_either_is_not_guessed(tileyard):
    rows = ["#########", "#S......#", "#..tt...#", "#..tt...#", "#......G#", "#########"]
    done = convert(tileyard, text_of(rows), code=2)
    assert '"t" could be wall or floor' in done.stderr
    told = convert(tileyard, text_of(rows), "--legend", "floor=t,floor=.,wall=#")
    assert rows_of(told)[2] == "#.......#"


@pytest.mark.parametrize("walls", ["t##", "ttt"])
def test_ornaments_in_walls_are_not_taken_for_items(tileyard, walls):
    rows = [*SMALL[:2], "#.{}.{}.#".format(*walls), SMALL[3], f"#.#{walls[2]}#.#", *SMALL[5:]]
    assert '"t" could be wall or floor' in convert(tileyard, text_of(rows), code=2).stderr


@pytest.mark.parametrize("symbols", ["#.SG", "# SG"])
@pytest.mark.parametrize(
    "line", ["{row};", "{row},", "{row}\\n", "{row}\\n\\", "\t{row}", "{number:2} | {row}"]
)
def test_a_sign_beside_every_row_is_no_separator_and_no_square(tileyard, line, symbols):
    rows = make_maze(random.Random(2))
    typed = text_of(rows, symbols).splitlines()
    text = "".join(line.format(number=i, row=row) + "\n" for i, row in enumerate(typed))
    assert rows_of(convert(tileyard, text)) == rows


def test_a_sign_that_ends_every_row_is_a_square_if_the_legend_names_it(tileyard):
    done = convert(tileyard, text_of(SMALL).replace("\n", ";\n"), "--legend", "wall=#,wall=;")
    assert rows_of(done) == [row + "#" for row in SMALL]


@pytest.mark.parametrize("symbols", ["#.SG", "# SG"])
@pytest.mark.parametrize(
    "title", ["=== Level 1 ===", "### MY MAZE ###", "The first level\n" + "=" * 15]
)
def test_a_title_as_wide_as_the_maze_is_no_row(tileyard, title, symbols):
    level = f"{title}\n{text_of(LARGE, symbols)}"
    assert rows_of(convert(tileyard, level)) == LARGE
    assert rows_of(convert(tileyard, level + "\n" + level)) == LARGE


@pytest.mark.parametrize("remark", ["    MacGyver starts here", "   (start row)"])
def test_a_remark_takes_no_square_off_its_row(tileyard, remark):
    typed = text_of(SMALL, "# SG").splitlines()
    text = "".join(row + remark * (y % 2) + "\n" for y, row in enumerate(typed))
    assert rows_of(convert(tileyard, text)) == SMALL


@pytest.mark.parametrize("cell", ["{}   ", " {}", "  {}"])
def test_padded_cells_keep_spaces_as_floor(tileyard, cell):
    typed = text_of(SMALL, "# SG").splitlines()
    text = "".join("".join(map(cell.format, row)) + "\n" for row in typed)
    assert rows_of(convert(tileyard, text)) == SMALL


@pytest.mark.parametrize("heading", ["", "Maze", "15;15"])
@pytest.mark.parametrize("first_column", [0, 1])
def test_empty_cells_outside_a_spreadsheets_walls_are_no_squares(tileyard, heading, first_column):
    rows = ["#" * 17, *(f"#{row}#" for row in LARGE), "#" * 17]
    cells = [[""] * first_column + [tile.strip(".") for tile in row] for row in rows]
    above = heading + ";" * (len(cells[0]) - 1 - heading.count(";"))
    assert rows_of(convert(tileyard, "\n".join([above, *map(";".join, cells)]))) == rows


@pytest.mark.parametrize("title", ["Level {}\n", "{}\n", "{}.\n"])
def test_two_fields_that_would_make_a_square_are_not_stacked(tileyard, title):
    rows = ["rr" + "." * 18, *["..#." * 5] * 8, "." * 18 + "bb"]
    field = "\n".join(rows).translate(str.maketrans(".rb#", "0123")) + "\n"
    titled = title.format(1) + field + title.format(2) + field
    assert rows_of(convert(tileyard, titled, game="ctf")) == rows
    untitled = convert(tileyard, field + "\n" + field, game="ctf", code=2)
    assert "grid.txt:12: this row could start a second level" in untitled.stderr


def test_a_frames_top_is_no_underline_of_the_title(tileyard):
    framed = ["-" * 7, *(f"|{row[1:-1]}|" for row in SMALL[1:-1]), "-" * 7]
    assert rows_of(convert(tileyard, "Level 1\n" + text_of(framed, "# SG"))) == SMALL


@pytest.mark.parametrize("form", ["comma", "python-lists", "stripped"])
def test_a_row_with_only_a_wall_and_the_guard_is_no_levels_number(tileyard, form):
    rows = ["S" + "." * 13 + "#", *["." + "#." * 7] * 12, "." * 14 + "#", "#G" + "." * 13]
    text = FORMS[form]([list(row) for row in text_of(rows, "1 SG").splitlines()])
    assert rows_of(convert(tileyard, text, "--legend", "wall=1,floor=space")) == rows


def test_a_wall_with_a_corridor_along_it_is_no_comment_sign(tileyard):
    rows = ["#######", "#S#####", *["#.#####"] * 8, "#....G#", "#######"]
    assert rows_of(convert(tileyard, text_of(rows, "# SG"), "--legend", "floor=space")) == rows


def test_a_markdown_fence_is_no_row_of_a_narrow_maze(tileyard):
    rows = ["#####", "#S..#", "###.#", "#G..#", "#####"]
    assert rows_of(convert(tileyard, f"```\n{text_of(rows)}```\n")) == rows


def test_dashes_between_spaces_are_no_yaml_list(tileyard):
    rows = ["S......", *["..###.."] * 5, "......G"]
    text = "Maze:\n" + FORMS["space"](text_of(rows, "#-SG").splitlines())
    assert rows_of(convert(tileyard, text, "--legend", "wall=#")) == rows


def test_a_square_maze_with_a_first_column_of_spaces_gets_no_frame(tileyard):
    rows = [".S#....", "..#.##.", "..#..#.", "..##.#.", ".....#.", ".#####.", ".#G...."]
    text = "\n" + text_of(rows, "# SG") + "\n"
    assert rows_of(convert(tileyard, text, "--legend", "wall=#")) == rows


def test_a_list_may_hold_a_single_row(tileyard):
    flags = ("--set", "base=1,0", "--set", "people=3,0")
    assert rows_of(convert(tileyard, '["GGRRIIGG"]', *flags, game="botmod")) == ["GGRRIIGG"]


@pytest.mark.parametrize("items", ["NTE", "iii", "123"])
def test_items_marked_in_corridors_become_floor(tileyard, items):
    rows = [*SMALL[:2], "#{}#.#{}#".format(*items), f"#.{items[2]}.#.#", *SMALL[4:]]
    assert rows_of(convert(tileyard, text_of(rows))) == SMALL


def test_a_legend_can_pin_three_items(tileyard):
    rows = [*SMALL[:2], "#i#i#i#", *SMALL[3:]]
    assert "items: 1,2 3,2 5,2\n" in convert(tileyard, text_of(rows), "--legend", "item=i").stdout


def test_walls_drawn_with_several_characters_are_all_wall(tileyard):
    boxed = ["╔═╦═══╗", "║S║   ║", "║ ║ ║ ║", "║   ║ ║", "║ ══╝ ║", "║    G║", "╚═════╝"]
    ruled = ["+-----+", "|S|   |", "| | | |", "|   | |", "| --+ |", "|    G|", "+-----+"]
    assert rows_of(convert(tileyard, "\n".join(boxed))) == SMALL
    assert rows_of(convert(tileyard, "\n".join(ruled), "--legend", "wall=+-|,floor= ")) == SMALL


def test_a_status_bar_becomes_wall_so_that_squares_keep_their_places(tileyard):
    rows = make_maze(random.Random(1))
    done = convert(tileyard, "v" * 15 + "\n" + text_of(rows, "m0da"))
    assert rows_of(done) == ["#" * 15, *rows]
    assert "status bar" in done.stderr


def test_rows_of_spaces_that_an_editor_stripped_are_still_rows(tileyard):
    rows = [".......", ".#####.", ".#S..#.", ".###.#.", ".......", "#####.#", "G.....#"]
    stripped = "".join(row.rstrip() + "\n" for row in text_of(rows, "# SG").splitlines())
    assert rows_of(convert(tileyard, stripped, "--legend", "wall=#")) == rows


@pytest.mark.parametrize("has_border", [False, True])
def test_a_wall_of_spaces_that_an_editor_stripped_is_put_back(tileyard, has_border):
    rows = SMALL if has_border else [row[1:] for row in SMALL[1:6]] + ["..####"]
    stripped = "".join(row.rstrip() + "\n" for row in text_of(rows, " 0SG").splitlines())
    assert rows_of(convert(tileyard, stripped, "--legend", "wall=space,floor=0")) == rows


def test_empty_lines_that_cut_a_square_maze_into_equal_parts_are_slips(tileyard):
    rows = [row + "#" * 6 for row in LARGE] + ["#" * 21] * 6
    text = "\n".join(map(text_of, [rows[:5], rows[5:10], rows[10:]]))
    assert rows_of(convert(tileyard, text)) == rows


def test_an_empty_line_beside_a_nearly_square_grid_is_no_row(tileyard):
    rows = [row + "#" for row in SMALL]
    assert rows_of(convert(tileyard, "\n" + text_of(rows, "# SG") + "\n")) == rows


@pytest.mark.parametrize("sign", "\"')]")
def test_a_bracket_that_a_title_leaves_open_starts_no_list(tileyard, sign):
    text = "Lost again :(\n" + text_of(SMALL, f"{sign}0SG")
    assert rows_of(convert(tileyard, text)) == SMALL


@pytest.mark.parametrize(
    ("symbols", "legend"),
    [
        (",=SG", "wall=,,floor==,start=S,guard=G"),
        ("=,SG", "wall=equals,floor=comma"),
        (";/@G", "wall=;, floor=/, start=@, guard=G"),
        (" #SG", "wall=SPACE,floor=#"),
        ("#..G", "start=@1:1"),
        ("#...", "start=@1,1,guard=@5:5"),
        ("#.SE", "wall=#,floor=.,start=S,exit=E"),
        ("#.SE", "wall=#,floor=.,floor=S,start=S,guard=E,exit=E"),
    ],
)
def test_any_character_or_a_square_may_stand_in_a_legend(tileyard, symbols, legend):
    assert rows_of(convert(tileyard, text_of(SMALL, symbols), "--legend", legend)) == SMALL


def test_cells_may_be_words_or_long_numbers(tileyard):
    for cells in (["wall", "floor", "start", "guard"], ["1.0", "0.0", "8", "88"]):
        text = "".join(",".join(cells["#.SG".index(c)] for c in row) + "\n" for row in SMALL)
        assert rows_of(convert(tileyard, text)) == SMALL


@pytest.mark.parametrize(
    ("legend", "message"),
    [
        ("wal=#", 'did you mean "wall"'),
        ("wall=x", "the grid has only: # S . G"),
        ("wall=#,floor=#", "can't be both"),
        ("start=@7:0", "off the grid"),
        ("wall=@1:1", "not a square"),
        ("#", "has no role"),
    ],
)
def test_a_wrong_legend_is_explained(tileyard, legend, message):
    assert message in convert(tileyard, text_of(SMALL), "--legend", legend, code=2).stderr


def test_a_maze_that_needs_another_reach_gets_it_unless_the_user_chose(tileyard):
    text = text_of(["#######", "#...SG#", "#.#####", "#.....#", "#######"])
    flags = ("--legend", "wall=#,floor=.,start=S,guard=G")
    done = convert(tileyard, text, *flags)
    assert "guard_reach: 0" in done.stdout
    assert "set guard_reach to 0" in done.stderr
    refused = convert(tileyard, text, *flags, "--set", "guard_reach=1", code=2)
    assert "can be won with --set guard_reach=0" in refused.stderr


def test_level_takes_a_foreign_grid_and_says_what_it_assumed(tileyard):
    (tileyard.folder / "theirs.csv").write_text(text_of([",".join(row) for row in SMALL], "10MG"))
    done = tileyard("run", "maze", "--level", "theirs.csv", "--script", "-", "--json")
    assert json.loads(done.stdout)["guard"] == [5, 5]
    assert "theirs.csv: assumed --legend 'floor=0,wall=1,start=M,guard=G'" in done.stderr


def test_squares_beside_a_json_grid_are_used(tileyard):
    rows = text_of(SMALL, "#...").split()
    text = json.dumps({"name": "Pit", "start": [1, 1], "guard": {"x": 5, "y": 5}, "rows": rows})
    done = convert(tileyard, text)
    assert rows_of(done) == SMALL
    assert "name: Pit" in done.stdout


@pytest.mark.parametrize("flags", [(), ("--legend", "start=S,guard=G")])
def test_a_mark_in_the_grid_outweighs_a_square_with_its_row_first(tileyard, flags):
    rows = ["#######", "#.#..S#", *SMALL[2:5], "#..G..#", SMALL[6]]
    text = json.dumps({"start": [1, 5], "guard": [5, 3], "rows": rows})
    assert rows_of(convert(tileyard, text, *flags)) == rows


@pytest.mark.parametrize("column", ["col", "column"])
@pytest.mark.parametrize("row", ["row", "line"])
def test_a_square_may_be_a_row_and_a_column(tileyard, row, column):
    rows = ["#######", "#.#...#", *SMALL[2:]]
    text = json.dumps({"start": {row: 1, column: 3}, "rows": rows})
    assert rows_of(convert(tileyard, text))[1] == "#.#S..#"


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
