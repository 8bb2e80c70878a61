"""Made-up mazes in the many ways that people write them, each with its right reading."""

import json
from dataclasses import dataclass

SIDE = 15
STEPS = [(0, 1), (1, 0), (0, -1), (-1, 0)]
WALLS_AND_FLOORS = [
    "#.",
    "# ",
    ". ",
    ".#",
    "10",
    "01",
    "m0",
    "W_",
    "x ",
    "Xo",
    "MC",
    "*-",
    "█░",
    "wn",
]
STARTS_AND_GUARDS = ["SG", "MG", "mg", "da", "SE", "DA", "PG", "sf", "23", "HG", "@G", "DF", "XE"]


def carve(rng, size, corridor_step):
    """Corridors that branch like a tree: on a lattice with step 2, or freehand with step 1."""
    floor, trail = {(0, 0)}, [(0, 0)]
    while trail:
        x, y = trail[-1]
        for dx, dy in rng.sample(STEPS, 4):
            to = (x + corridor_step * dx, y + corridor_step * dy)
            touching = sum((to[0] + a, to[1] + b) in floor for a, b in STEPS)
            inside = min(to) >= 0 and max(to) < size
            if inside and to not in floor and touching <= 2 - corridor_step:
                floor |= {to, (x + dx, y + dy)}
                trail.append(to)
                break
        else:
            trail.pop()
    return floor


def distances(floor, start):
    found, queue = {start: 0}, [start]
    for x, y in queue:
        for dx, dy in STEPS:
            to = (x + dx, y + dy)
            if to in floor and to not in found:
                found[to] = found[x, y] + 1
                queue.append(to)
    return found


def make_maze(rng):
    """Rows of # . S G, with or without a border, and with some walls knocked through."""
    border = rng.choice([0, 1])
    size = SIDE - 2 * border
    floor = carve(rng, size, rng.choice([1, 2]))
    floor |= {(rng.randrange(size), rng.randrange(size)) for _ in range(rng.choice([0, 8, 30]))}
    steps = distances(floor, (0, 0))
    guard = max(steps, key=lambda square: (sum(square), square))
    tiles = dict.fromkeys(floor, ".") | {(0, 0): "S", guard: "G"}
    span = range(-border, size + border)
    return ["".join(tiles.get((x, y), "#") for x in span) for y in span]


def joined(separator, end="\n"):
    return lambda rows: "".join(separator.join(row) + end for row in rows)


plain = joined("")


def spreadsheet(rows):
    header = "," + ",".join("ABCDEFGHIJKLMNO") + "\n"
    return header + "".join(f"{y + 1}," + ",".join(row) + "\n" for y, row in enumerate(rows))


def each_row(pattern, first=0):
    """A line for each row, from a pattern with its {number} and its {row}."""
    return lambda rows: "".join(
        pattern.format(number=number, row="".join(row)) + "\n"
        for number, row in enumerate(rows, first)
    )


def key_beside(rows):
    key = ["   # = wall", "   G: the guard"] + [""] * SIDE
    return "".join("".join(row) + aside + "\n" for row, aside in zip(rows, key, strict=False))


def sorted_keys(rows):
    numbered = {f"line{number}": row for number, row in enumerate(rows, 1)}
    return json.dumps({"size": SIDE, **numbered}, sort_keys=True)


FORMS = {
    "plain": plain,
    "crlf": joined("", "\r\n"),
    "double-spaced": joined("", "\n\n"),
    "stripped": lambda rows: "\n".join("".join(row).rstrip() for row in rows),
    "title": lambda rows: "Level 1: the cellar :(\n\n" + plain(rows),
    "underlined-title": lambda rows: "MacGyver\n========\n" + plain(rows),
    "size-line": lambda rows: "15 15\n" + plain(rows),
    "comments": lambda rows: "# my maze\n" + plain(rows) + "\n# walls block the way\nS = start\n",
    "remark": lambda rows: plain(rows).replace("\n", "  # top row\n", 1),
    "two-levels": lambda rows: plain(rows) + "\nLevel 2\n" + plain(rows[::-1]),
    "indented": lambda rows: "".join("    " + "".join(row) + "\n" for row in rows),
    "comma": joined(","),
    "comma-space": joined(", "),
    "trailing-comma": joined(",", ",\n"),
    "semicolon": joined(";", "\r\n"),
    "slash": joined("/"),
    "dash": joined("~"),
    "bar": joined("|"),
    "tab": joined("\t"),
    "space": joined(" "),
    "quoted-cells": lambda rows: joined(",")([[f'"{cell}"' for cell in row] for row in rows]),
    "quoted-rows": lambda rows: "".join('"' + "".join(row) + '",\n' for row in rows),
    "spreadsheet": spreadsheet,
    "doubled": lambda rows: plain([[cell * 2 for cell in row] for row in rows]),
    "one-line": joined("", ""),
    "one-line-rows": lambda rows: "/".join("".join(row) for row in rows),
    "numbered": each_row("{number} {row}"),
    "numbered-right": each_row("{number:>2} {row}", 1),
    "numbered-left": each_row("{number:<3}{row}", 1),
    "numbered-zeros": each_row("{number:02}:{row}"),
    "numbered-after": each_row("{row} {number}", 1),
    "numbered-comments": each_row("{row}  # {number}"),
    "settings-file": lambda rows: "[maze]\n" + each_row("row{number} = {row}")(rows),
    "key-beside": key_beside,
    "yaml": lambda rows: "rows:\n" + each_row('  - "{row}"')(rows),
    "json-sorted": sorted_keys,
    "json-row-objects": lambda rows: json.dumps([{"y": y, "cells": r} for y, r in enumerate(rows)]),
    "json-one-string": lambda rows: json.dumps({"size": SIDE, "maze": joined("", "")(rows)}),
    "python-calls": lambda rows: "maze = []\n" + each_row('maze.append("{row}")')(rows),
    "python-names": each_row("line{number} = '{row}\\n'"),
    "python-tight-string": lambda rows: 'LEVEL = """' + plain(rows)[:-1] + '"""\n',
    "json-rows": lambda rows: json.dumps(["".join(row) for row in rows], indent=1),
    "json-arrays": json.dumps,
    "json-object": lambda rows: json.dumps({"author": "me", "level": {"grid": rows}}),
    "json-numbered": lambda rows: json.dumps({str(y): "".join(r) for y, r in enumerate(rows)}),
    "json-flat": lambda rows: json.dumps({"width": SIDE, "tiles": [c for r in rows for c in r]}),
    "python-lists": lambda rows: "# (a maze)\nmap = [\n" + "".join(f" {r},\n" for r in rows) + "]",
    "python-rows": lambda rows: "LEVEL = " + repr(tuple("".join(row) for row in rows)),
    "python-string": lambda rows: 'LEVEL = """\n' + plain(rows) + '"""\n',
}


@dataclass
class Foreign:
    text: str
    legend: str
    rows: list


def disguise(rng, rows, form):
    """The maze under a random legend, in one of FORMS."""
    symbols = "...."
    while len(set(symbols)) < 4:
        symbols = rng.choice(WALLS_AND_FLOORS) + rng.choice(STARTS_AND_GUARDS)
    cells = [[symbols["#.SG".index(tile)] for tile in row] for row in rows]
    legend = "wall={},floor={},start={},guard={}".format(*symbols).replace(" ", "space")
    return Foreign(FORMS[form](cells), legend, rows)
