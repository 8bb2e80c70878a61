"""What the tests of importing share."""

import random
import shlex

from foreign_mazes import make_maze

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


LARGE = make_maze(random.Random(1))
