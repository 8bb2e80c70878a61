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
    "utf-32": lambda text: text.encode("utf-32"),
    "old-mac": lambda text: text.replace("\n", "\r"),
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


HUNGARIAN = "game: maze\nname: Erdő és tűz\n" + LEVELS["maze"]


@pytest.mark.parametrize("encoding", ["windows-1250", "iso-8859-2", "utf-16le"])
def test_another_encoding_is_refused_until_it_is_named(tileyard, encoding):
    level = save(tileyard, "a.level", HUNGARIAN.encode(encoding))
    script = save(tileyard, "a.txt", "down\n; lefelé\ndown\n".encode(encoding))
    line = 1 if encoding == "utf-16le" else 2
    refusal = tileyard("convert", level, code=2).stderr
    assert re.match(rf"a.level:{line}: .*UTF-8.*--encoding", refusal)
    assert "name: Erdő és tűz\n" in tileyard("convert", level, "--encoding", encoding).stdout

    refusal = tileyard("run", "maze", "--seed", 1, "--script", script, code=2).stderr
    assert re.match(rf"a.txt:{line}: .*UTF-8.*--encoding", refusal)
    flags = ["--level", level, "--script", script, "--encoding", encoding, "--record", "a.replay"]
    assert "step 2," in tileyard("run", "maze", *flags).stdout

    replay = (tileyard.folder / "a.replay").read_text()
    assert "Erdő és tűz" in replay
    save(tileyard, "b.replay", replay.encode(encoding))
    assert "--encoding" in tileyard("replay", "b.replay", code=2).stderr
    assert "Erdő és tűz" in tileyard("replay", "b.replay", "--encoding", encoding).stdout


def test_a_byte_order_mark_outweighs_the_flag(tileyard):
    for encoding in ["utf-8-sig", "utf-16"]:
        level = save(tileyard, "a.level", HUNGARIAN.encode(encoding))
        assert "Erdő és tűz" in tileyard("convert", level, "--encoding", "latin1").stdout


@pytest.mark.parametrize("name", ["klingon", "ascii//IGNORE"])
def test_an_unknown_encoding_is_refused(tileyard, name):
    assert "unknown encoding" in tileyard("run", "maze", "--encoding", name, code=2).stderr


def test_a_replay_reads_the_same_however_it_was_saved(tileyard):
    flags = ["--level", save(tileyard, "a.level", HUNGARIAN), "--seed", 1, "--record", "a.replay"]
    tileyard("run", "maze", *flags, "--script", "-", stdin=SCRIPTS["maze"])
    replay = (tileyard.folder / "a.replay").read_text()
    clean = tileyard("replay", "a.replay").stdout
    for name, retype in ANY_TEXT.items():
        assert tileyard("replay", save(tileyard, "b.replay", retype(replay))).stdout == clean, name
