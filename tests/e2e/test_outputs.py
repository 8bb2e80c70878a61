"""An output replaces only a file of its own kind, and never another of the command's files."""

import os
import subprocess

import pytest

WRITERS = {
    "run.replay": ["run", "maze", "--seed", 1, "--script", "-", "--record"],
    "match.replay": ["match", "maze", "rookie", "--seed", 1, "--record"],
    "made.level": ["generate", "maze", "--size", "9x7", "--seed", 1, "-o"],
    "clean.level": ["convert", "cellar", "--game", "maze", "-o"],
    "map.tmx": ["convert", "cellar", "--game", "maze", "-o"],
    "map.tmj": ["convert", "cellar", "--game", "maze", "-o"],
    "board.png": ["render", "maze", "--seed", 1, "--size", "64x64", "-o"],
}
ESSAY = "print('a term of work')\n"


@pytest.mark.parametrize("name", WRITERS)
def test_an_output_replaces_its_own_kind_and_no_other(tileyard, name):
    output = tileyard.folder / name
    output.write_text(ESSAY)
    done = tileyard(*WRITERS[name], name, code=2)
    assert done.stderr.startswith(f"{name}: this file is not ") and done.stdout == ""
    assert output.read_text() == ESSAY

    output.write_text("")
    tileyard(*WRITERS[name], name)
    first = output.read_bytes()
    tileyard(*WRITERS[name], name)
    assert output.read_bytes() == first != b""


def test_a_level_and_a_replay_are_different_kinds(tileyard):
    tileyard(*WRITERS["made.level"], "a")
    tileyard(*WRITERS["match.replay"], "b")
    assert "is not a replay" in tileyard(*WRITERS["match.replay"], "a", code=2).stderr
    assert "is not a level" in tileyard(*WRITERS["made.level"], "b", code=2).stderr


@pytest.mark.parametrize("spelling", ["./a.level", "home/../a.level", "soft.level", "hard.level"])
def test_an_output_never_replaces_an_input_however_it_is_spelt(tileyard, spelling):
    level = tileyard.folder / "a.level"
    level.write_text("game: maze\n; my notes\nmap:\n#####\n#S.E#\n#####\n")
    before = level.read_text()
    os.symlink("a.level", tileyard.folder / "soft.level")
    os.link(level, tileyard.folder / "hard.level")
    assert "the command reads" in tileyard("convert", "a.level", "-o", spelling, code=2).stderr
    assert level.read_text() == before


def test_an_empty_script_is_not_taken_for_a_spare_file(tileyard):
    (tileyard.folder / "s").write_text("")
    done = tileyard("run", "maze", "--script", "s", "--record", "./s", code=2)
    assert "given to --script" in done.stderr


def test_an_output_never_replaces_the_file_that_takes_standard_output(tileyard):
    with open(tileyard.folder / "out", "w") as out:
        command = [tileyard.path, "match", "maze", "rookie", "--record", "out"]
        done = subprocess.run(command, stdout=out, stderr=subprocess.PIPE, cwd=tileyard.folder)
    assert done.returncode == 2 and b"standard output" in done.stderr


@pytest.mark.parametrize("path", ["absent/a.replay", "home"])
def test_a_path_that_cannot_be_written_is_refused_before_any_game(tileyard, path):
    done = tileyard(*WRITERS["run.replay"], path, code=2)
    assert done.stdout == "" and done.stderr.startswith(f"{path}: ")


def test_a_word_that_is_no_file_may_be_an_outputs_name(tileyard):
    for _ in range(2):
        tileyard("generate", "maze", "--size", "9x7", "--seed", 1, "-o", "maze")
    tileyard("match", "maze", "rookie", "--record", "rookie")
    assert "replay: tileyard" in tileyard(*WRITERS["match.replay"], "/dev/stdout").stdout


@pytest.mark.parametrize("display", [{}, {"WAYLAND_DISPLAY": "absent"}])
def test_no_library_complains_where_there_is_no_display(tileyard, display):
    assert tileyard(*WRITERS["map.tmx"], "a.tmx", env=display).stderr == ""
    tileyard(*WRITERS["match.replay"], "a.replay")
    assert tileyard("replay", "a.replay", env=display).stderr == ""


def test_a_replay_is_read_however_long_it_is(tileyard):
    tileyard(*WRITERS["match.replay"], "a.replay")
    replay = tileyard.folder / "a.replay"
    expected = tileyard("replay", "a.replay", "--verify").stdout
    os.truncate(replay, 257 << 20)  # zeros, as a power cut leaves them, cost no disk
    assert tileyard("replay", "a.replay", "--verify").stdout == expected


def test_a_level_that_was_found_by_name_is_an_input_too(tileyard):
    level = tileyard.home / ".local/share/tileyard/levels/maze/pit.level"
    level.parent.mkdir(parents=True)
    tileyard(*WRITERS["made.level"], level)
    done = tileyard("convert", "pit", "--game", "maze", "-o", level, code=2)
    assert "the command reads" in done.stderr


def test_the_editor_does_not_open_a_replay_to_save_over(tileyard):
    tileyard(*WRITERS["match.replay"], "a.replay")
    assert "this is a replay" in tileyard("edit", "a.replay", code=2).stderr
