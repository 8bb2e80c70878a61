"""Which lines and columns of a text or a table are the grid."""

import random

import pytest
from converting import LARGE, OBJECTS, SMALL, convert, rows_of, text_of
from foreign_mazes import FORMS, make_maze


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


def test_a_tall_maze_of_wide_cells_keeps_its_width(tileyard):
    rows = [*SMALL[:4], *["#.#.#.#"] * 8, *SMALL[4:]]
    assert rows_of(convert(tileyard, FORMS["doubled"](rows))) == rows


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
