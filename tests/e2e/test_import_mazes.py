"""What the symbols of other people's mazes mean: guessed rightly, or asked about."""

import random
import string

import pytest
from converting import SMALL, convert, rows_of, suggested_legend, text_of
from foreign_mazes import disguise, make_maze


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


def test_an_item_near_the_guard_is_no_exit(tileyard):
    text = text_of([*SMALL[:5], "#..i.G#", SMALL[6]])
    assert rows_of(convert(tileyard, text, "--legend", "wall=#,floor=.")) == SMALL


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


def test_a_start_and_a_guard_on_one_square_are_refused(tileyard):
    done = convert(tileyard, text_of(SMALL), "--legend", "start=S,guard=@1:1", code=2)
    assert "the start and the guard are both at 1,1" in done.stderr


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
