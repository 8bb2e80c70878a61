"""Grids in programs and in JSON, and what stands round them."""

import json

import pytest
from converting import LARGE, SMALL, convert, rows_of, text_of


def test_signs_round_wrapped_rows_are_not_taken_for_squares(tileyard):
    rows = ["S#...", ".###.", ".#...", ".#.#.", "...#G"]
    bracketed = "\n".join(f"[{row}]" for row in text_of(rows, "|/SG").splitlines())
    assert rows_of(convert(tileyard, bracketed)) == rows
    quoted = "\n".join(f'"{row}",' for row in text_of(rows, '#"SG').splitlines())
    assert "split=1" in convert(tileyard, quoted, code=2).stderr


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


QUOTED = [f'"{row}"' for row in SMALL]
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


def test_a_list_may_hold_a_single_row(tileyard):
    flags = ("--set", "base=1,0", "--set", "people=3,0")
    assert rows_of(convert(tileyard, '["GGRRIIGG"]', *flags, game="botmod")) == ["GGRRIIGG"]


@pytest.mark.parametrize("sign", "\"')]")
def test_a_bracket_that_a_title_leaves_open_starts_no_list(tileyard, sign):
    text = "Lost again :(\n" + text_of(SMALL, f"{sign}0SG")
    assert rows_of(convert(tileyard, text)) == SMALL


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
