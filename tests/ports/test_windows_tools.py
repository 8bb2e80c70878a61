"""The Windows program with other languages and tools, under Wine. See `make test-ports`."""

import os
import shutil
import subprocess

import pytest
from conftest import ROOT
from outside_bots import PATIENT, last_json, runner, write
from PIL import Image
from wine import ODD, SLOW_START, on_windows, play, windows_home  # noqa: F401

LANGUAGES = ["c", "java", "javascript"]
ONE_STAGE = ["--seed", 1, "--stage", 1, "--case-ms", 60000, "--json"]


@pytest.fixture
def languages(tileyard):
    folders = ["", "/Library/mingw-w64/bin", "/Library/lib/jvm/bin"]
    found = (on_windows(os.environ["WINDOWS_LANGUAGES"] + folder) for folder in folders)
    tileyard.env["WINEPATH"] = ";".join(found)


def stand_in(tileyard, name, source):
    """Make a program the only one on the path."""
    tools = write(tileyard, "my tools/a.c", source).parent
    command = ["x86_64-w64-mingw32-gcc", "-municode", "a.c", "-o", f"{name}.exe"]
    subprocess.run(command, cwd=tools, check=True)
    tileyard.env["WINEPATH"] = on_windows(tools)


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_starter_bot_plays_from_an_odd_folder(tileyard, languages, language):
    tileyard("bot", "new", language, "ctf", ODD)
    done = play(tileyard, ODD)
    assert done.returncode == 0 and "forfeit" not in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize("language", LANGUAGES)
def test_an_exercises_starter_reads_its_case(tileyard, languages, language):
    tileyard("exercise", "new", language, "maze", ODD)
    stage = last_json(tileyard("exercise", "check", "maze", ODD, *ONE_STAGE, code=1))["stages"][0]
    assert stage["failure"]["got"] == "?"


def test_a_right_exercise_in_java_passes(tileyard, languages):
    (tileyard.folder / ODD).mkdir()
    shutil.copy(ROOT / "tests/exercises/solutions/Botmod.java", tileyard.folder / ODD)
    stage = last_json(tileyard("exercise", "check", "botmod", ODD, *ONE_STAGE))["stages"][0]
    assert stage["passed"] == stage["cases"] > 0


def test_the_py_launcher_is_told_to_ignore_a_scripts_first_line(tileyard):
    stand_in(
        tileyard,
        "py",
        """#include <process.h>
        #include <stdlib.h>
        int wmain(int count, const wchar_t **words) {
            if (count < 2 || wcscmp(words[1], L"-3") != 0)
                return 103;
            words[1] = L"python";
            return _wspawnv(_P_WAIT, _wgetenv(L"REAL_PYTHON"), words + 1);
        }""",
    )
    tileyard.env["REAL_PYTHON"] = on_windows(os.environ["WINDOWS_PYTHON"] + "/python.exe")
    write(tileyard, f"{ODD}/bot.py", "#!/usr/local/bin/python3.9\n" + runner())
    assert "OK:" in tileyard("bot", "check", "ctf", ODD, *PATIENT, *SLOW_START).stdout


def test_a_films_frames_reach_ffmpeg_whole(tileyard):
    film = ["render", "maze", "--seed", 1, "--size", "80x64", "-o"]
    (tileyard.folder / ODD).mkdir()
    assert "need ffmpeg" in tileyard(*film, f"{ODD}/a.mp4", code=1).stderr
    stand_in(
        tileyard,
        "ffmpeg",
        """#include <fcntl.h>
        #include <stdio.h>
        int wmain(int count, wchar_t **words) {
            FILE *film = _wfopen(words[count - 1] + sizeof "file:" - 1, L"wb");
            _setmode(0, _O_BINARY);
            for (int byte; (byte = getchar()) != EOF;)
                putc(byte, film);
            return fclose(film);
        }""",
    )
    tileyard(*film, f"{ODD}/a.mp4")
    tileyard(*film, "a.png")
    (made,) = (tileyard.folder / ODD).iterdir()
    frames = made.read_bytes()
    assert made.name == "a.mp4" and len(frames) == 40 * 80 * 64 * 4
    first = Image.frombytes("RGB", (80, 64), frames, "raw", "BGRX")
    assert first.tobytes() == Image.open(tileyard.folder / "a.png").convert("RGB").tobytes()
