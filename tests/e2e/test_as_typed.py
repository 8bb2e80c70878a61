"""Level files and scripts, however they were saved or typed, read like the clean ones."""

import re

import pytest

LEVELS = {
    "maze": "guard_reach: 0\nitems: 1,2 3,1 2,3\n"
    "map:\n#######\n#S#...#\n#.#.#.#\n#...#GE\n#######\n",
    "botmod": "power: 40\nrobot: 0,0\nbase: 2,1\npeople: 1,0 0,1\nmap:\nGRI\nIIG\n",
    "ctf": "chain_mines: on\nwalls_block_shots: off\nred_spawns: 0,0\nblue_spawns: 4,1\n"
    "red_flag: 1,0\nblue_flag: 3,1\nmap:\nr.#..\n....b\n",
    "pipes": "extended: on\nno_camping: off\nspring: S at 0,1\ncistern: C at 6,1\n"
    "pipe: sc S C capacity 3\nplumbers: C C\nsaboteurs: S S\n",
}
SCRIPTS = {
    "maze": "down\ndown\nright\n",
    "botmod": "build wheels large\nright\ndown\n",
    "ctf": "red1 right; charge gun | blue1 left\nblue1 left\nblue1 left\nred1 shoot 1,1\n",
    "pipes": "move sc\nend\n",
}


def keys(change):
    return lambda text: re.sub(r"^\w+:", lambda key: change(key[0]), text, flags=re.MULTILINE)


def reorder(text):
    heading, marker, rows = text.partition("map:\n")
    lines = heading.splitlines(keepends=True)
    return "".join(lines[-2:] + lines[:-2]) + marker + rows


def swap_terrain_case(text):
    heading, marker, rows = text.partition("map:\n")
    return heading + marker + rows.swapcase()


ANY_TEXT = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "notepad": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-be": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "latin-1": lambda text: text.encode("latin-1"),
    "no-final-newline": str.rstrip,
    "blank-lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "trailing-blanks": lambda text: text.replace("\n", " \t\n"),
    "tabs": lambda text: "\t" + text.replace(" ", "\t").replace("\n", "\n\t"),
    "spaces-after-commas": lambda text: text.replace(",", ", "),
    "comments": lambda text: "; mine\n" + text + "; the end\n",
}
LEVELS_ONLY = {
    "upper-case-keys": keys(str.upper),
    "equals": keys(lambda key: key.replace(":", " =")),
    "order": reorder,
    "terrain-case": swap_terrain_case,
    "yes-no": lambda text: text.replace(": on", ": Yes").replace(": off", ": no"),
    "true-false": lambda text: text.replace(": on", ": true").replace(": off", ": FALSE"),
}


def save(tileyard, name, text):
    (tileyard.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def level_of(game):
    return f"game: {game}\nname: Café Noël\n{LEVELS[game]}"


@pytest.mark.parametrize("game", LEVELS)
def test_a_level_reads_the_same_however_it_was_typed(tileyard, game):
    for name, retype in (ANY_TEXT | LEVELS_ONLY).items():
        done = tileyard("convert", save(tileyard, name + ".level", retype(level_of(game))))
        assert sorted(done.stdout.splitlines()) == sorted(
            ["format: 1", *level_of(game).splitlines()]
        ), name
        assert done.stdout.partition("map:")[2] == level_of(game).partition("map:")[2], name
        assert done.stderr == "", name


@pytest.mark.parametrize("game", LEVELS)
def test_a_script_plays_the_same_however_it_was_typed(tileyard, game):
    flags = (
        "run",
        game,
        "--level",
        save(tileyard, "a.level", level_of(game)),
        "--seed",
        1,
        "--json",
    )
    clean = tileyard(*flags, "--script", "-", stdin=SCRIPTS[game]).stdout
    assert len(clean.splitlines()) == 1 + SCRIPTS[game].count("\n")
    for name, retype in (ANY_TEXT | {"upper-case": str.upper}).items():
        script = save(tileyard, name + ".txt", retype(SCRIPTS[game]))
        assert tileyard(*flags, "--script", script).stdout == clean, name


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("power", "powre", r'a.level:3: .*did you mean "power"'),
        ("game: botmod", "game: botmud", r'a.level:1: .*did you mean "botmod"'),
        ("base: 2,1", "base: 2,1\nBASE = 1,1", r'a.level:6: "base" is repeated'),
        ("IIG", "II", r"a.level:9: .*row"),
    ],
)
def test_a_slip_is_an_error_with_its_line(tileyard, old, new, message):
    name = save(tileyard, "a.level", level_of("botmod").replace(old, new))
    assert re.match(message, tileyard("convert", name, code=2).stderr)
