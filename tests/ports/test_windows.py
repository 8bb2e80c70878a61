"""The Windows program under Wine, with a real Python for Windows. See `make test-windows`."""

import contextlib
import os
import pty
import re
import subprocess
import uuid

import pytest
from archives import tarred, zipped
from browser import chromium, open_page, press, wait_for_words
from conftest import GAMES, ROOT
from outside_bots import PATIENT, lane, last_json, processes_with, runner, source, write
from PIL import Image, ImageChops, ImageStat
from rooms import Server, Visitor, write_bot
from same_bytes import NATIVE, check_against_native
from served_page import serving
from short_games import MAZE
from solutions import source_of
from test_join import port, test_a_room_works_behind_nginx_with_tls  # noqa: F401
from waiting import PATIENCE, wait_until
from wine import ODD, SLOW_START, on_windows, play, windows_home  # noqa: F401


def test_it_needs_only_what_comes_with_windows():
    command = ["x86_64-w64-mingw32-objdump", "-p", ROOT / "build/windows/tileyard.exe"]
    needed = re.findall(r"DLL Name: (\w+)", subprocess.check_output(command, text=True))
    own = (
        "advapi32 bcrypt crypt32 dbghelp iphlpapi kernel32 msvcrt ntdll ole32 psapi shell32 user32"
    )
    own += " userenv winhttp ws2_32"
    assert needed and {name.lower() for name in needed} <= set(own.split())


def test_the_engine_has_the_same_digest():
    digest = subprocess.check_output(["wine", ROOT / "build/windows/digest.exe"], text=True)
    assert int(digest) == int(subprocess.check_output([ROOT / "build/sanitize/digest"])) != 0


@pytest.mark.parametrize("game", GAMES)
def test_levels_replays_and_cases_are_the_same_bytes(tileyard, game):
    check_against_native([tileyard.path], game, tileyard.folder)


def test_doctor_finds_python_and_the_usual_folders(tileyard):
    tileyard.env = {k: v for k, v in tileyard.env.items() if not k.startswith("XDG_")}
    said = tileyard("doctor").stdout
    assert re.search(r"Python +Python 3", said) and "winget install" in said and "wsl" in said
    assert re.search(r"Saves +C:.*\\AppData\\Roaming\\Tileyard", said)
    assert "this build lacks" not in said


@pytest.mark.parametrize("game", ["maze", "ctf"])
def test_it_renders_the_picture_that_linux_does(tileyard, game):
    tileyard("render", game, "--seed", 1, "-o", "é.png")
    command = [*NATIVE, "render", game, "--seed", "1", "-o", "linux.png"]
    subprocess.run(command, cwd=tileyard.folder, check=True)
    ours, linux = (
        Image.open(tileyard.folder / name).convert("RGB") for name in ["é.png", "linux.png"]
    )
    assert max(ImageStat.Stat(ImageChops.difference(ours, linux)).mean) < 1  # of 255


def test_a_console_shows_whole_characters_from_both_streams(tileyard):
    def shown(*arguments):
        screen, console = pty.openpty()
        how = {"stdin": console, "stdout": console, "stderr": console, "start_new_session": True}
        command = [tileyard.path, *arguments]
        text = b""
        with subprocess.Popen(command, cwd=tileyard.folder, env=tileyard.env, **how):
            os.close(console)
            with contextlib.suppress(OSError):  # which is how a terminal ends
                while more := os.read(screen, 4096):
                    text += more
        os.close(screen)
        return re.sub(r"\x1b\[[?0-9;]*.", "", text.decode())

    assert "Zoë课" in shown("bot", "new", "python", "ctf", "Zoë课")
    assert "Zoë课.level" in shown("solve", "Zoë课.level")


def test_a_students_first_commands_work_in_an_odd_folder(tileyard):
    assert ODD.split("'")[1] in tileyard("bot", "new", "python", "ctf", ODD).stdout
    assert "OK:" in tileyard("bot", "check", "ctf", f".\\{ODD}\\", *PATIENT, *SLOW_START).stdout
    played = play(tileyard, f"{ODD}\\bot.py", "--record", f"{ODD}\\é.replay", "--json")
    assert played.returncode == 0, played.stderr
    tileyard("replay", on_windows(tileyard.folder / ODD / "É.REPLAY"), "--verify")


@pytest.mark.parametrize(
    "bot", ["pkg", "a.zip", "a.tar.xz", "a.tar.zst", 'python "my dir\\b.py"', "told"]
)
def test_a_bot_may_be_a_package_an_archive_or_a_command(tileyard, bot):
    text = runner(start="print('ça va ☃', file=sys.stderr)").replace("\n", "\r\n")
    package = {"é/mybot/__init__.py": "", "é/mybot/aid.py": ""}
    package["é/mybot/main.py"] = "from . import aid\r\n" + text
    for name, content in package.items():
        write(tileyard, f"pkg/{name}", content)
    write(tileyard, "a.zip", zipped(package))
    write(tileyard, "a.tar.xz", tarred(package, "xz"))
    pack = ["cmake", "-E", "tar", "cf", "../a.tar.zst", "--zstd", "é"]
    subprocess.run(pack, cwd=tileyard.folder / "pkg", check=True)
    write(tileyard, "my dir/b.py", text)
    write(tileyard, "told/b c.py", text)
    write(tileyard, "told/bot.conf", "build: echo a > made && echo b\nrun: python3 'b c.py'\n")
    done = play(tileyard, bot, "--log")
    assert done.returncode == 0 and "red" in done.stdout, done.stdout + done.stderr
    assert "ça va ☃" in done.stderr and "forfeit" not in done.stdout


@pytest.mark.parametrize(
    ("step", "flags", "complaint"),
    [
        ("sys.exit(3)", [], "exit code 3"),
        ("import ctypes; ctypes.windll.kernel32.ExitProcess(0xC0000005)", [], "access violation"),
        ("x = b'x' * (300 << 20); time.sleep(9)", ["--memory", 100], "100 MB"),
    ],
)
def test_a_bot_that_crashes_or_takes_too_much_memory_is_named(tileyard, step, flags, complaint):
    done = play(tileyard, write(tileyard, "a.py", source(step)).name, *flags)
    assert complaint in done.stdout + done.stderr


@pytest.mark.parametrize("step", ["burn(9)", "time.sleep(9)"])
def test_the_clock_stops_a_slow_bot(tileyard, step):
    done = play(tileyard, write(tileyard, "a.py", source(step)).name, step_ms=50)
    assert "too slow" in done.stdout + done.stderr


def spawning(tileyard, mark, then=""):
    """A bot with a child that would outlive it, for a while."""
    child = f"[sys.executable, '-c', 'import time; time.sleep(100) # {mark}']"
    start = f"import subprocess; subprocess.Popen({child}, creationflags=8)"
    return write(tileyard, "a.py", source(then, start)).name


def test_no_process_outlives_a_match(tileyard):
    mark = uuid.uuid4().hex
    assert "forfeit" not in play(tileyard, spawning(tileyard, mark)).stdout
    wait_until(lambda: not processes_with(mark), timeout=20)


def test_no_process_outlives_a_killed_tileyard(tileyard):
    mark = uuid.uuid4().hex
    bot = spawning(tileyard, mark, "time.sleep(100)")
    command = [tileyard.path, "match", "ctf", bot, "random", *map(str, PATIENT + SLOW_START)]
    with subprocess.Popen(command, cwd=tileyard.folder, env=tileyard.env) as process:
        wait_until(lambda: processes_with(mark))
        process.kill()
    wait_until(lambda: not processes_with(mark), timeout=20)


def test_an_exercise_is_checked_though_python_ends_its_lines_as_windows_does(tileyard):
    write(tileyard, f"{ODD}/game.py", source_of("botmod"))
    flags = ["--seed", 1, "--stage", 1, "--case-ms", 60000, "--json"]
    stage = last_json(tileyard("exercise", "check", "botmod", ODD, *flags))["stages"][0]
    assert stage["passed"] == stage["cases"] > 0


def test_a_tournament_needs_no_sandbox_said_and_writes_its_report(tileyard):
    files = {"Zoë.py": runner(), "李.py": source(), "bad/aux.py": source(), "bad/b.py": ""}
    write(tileyard, "class.zip", zipped(files))
    command = ["tournament", "ctf", "class.zip", "--db", "é\\r.sqlite", "--games", 2]
    command += [*lane(tileyard), *SLOW_START, "--report", "site", "--csv", "m.csv", "--json"]
    refusal = tileyard(*command, code=2).stderr
    assert "needs Linux" in refusal and "--no-sandbox" in refusal
    for _ in range(2):
        result = last_json(tileyard(*command, "--no-sandbox"))
    assert [row["name"] for row in result["standings"]] == ["Zoë", "李"]
    assert "bad/aux.py" in [each["file"] for each in result["set_aside"]]
    assert (tileyard.folder / "site/private/students/Zoë/index.html").exists()


@pytest.mark.parametrize("encoding", ["windows-1250", "utf-16", "utf-32"])
def test_text_in_other_encodings_is_read(tileyard, encoding):
    write(tileyard, "a.level", re.sub("name: .*", "name: Žluťoučký", MAZE.level).encode(encoding))
    flags = ["--encoding", encoding] if encoding.startswith("windows") else []
    assert "name: Žluťoučký\n" in tileyard("convert", "a.level", "-o", "-", *flags).stdout
    if flags:
        assert "a.level:2:" in tileyard("convert", "a.level", "-o", "-", code=2).stderr


def test_an_output_may_not_replace_an_input_however_it_is_spelt(tileyard):
    write(tileyard, "d/a.level", MAZE.level)
    tileyard("match", "maze", "random", "--level", "d/a.level", "--record", "D\\A.LEVEL", code=2)
    assert (tileyard.folder / "d/a.level").read_text() == MAZE.level


def test_it_hosts_a_room_and_seats_a_bot_there(tileyard):
    with Server(tileyard) as server:
        host = server.create({"game": "pipes", "bot_pause_ms": 0, "options": {"rounds": 2}})
        flags = ["--bot", write_bot(tileyard), "--seat", "saboteurs", "--games", 1]
        with Visitor(tileyard, server.link(host), *flags) as visitor:
            host.wait_for_seat("saboteur2")
            host.send("start")
            assert visitor.exit_code() == 0
    assert (tileyard.folder / "heard").read_text().split()[-1] == "end"


def test_having_no_window_it_shows_a_bots_game_in_the_browser(tileyard):
    tileyard.env["SSH_CONNECTION"] = "so that Wine opens no browser of its own"
    bot = write(tileyard, f"{ODD}/bot.py", runner()).relative_to(tileyard.folder)
    flags = [*lane(tileyard), "--watch", "--ui", "browser"]
    with chromium() as browser:
        with serving(tileyard, "match", "ctf", bot, "random", *flags) as process:
            wait_for_words(open_page(browser, process.link), r"Step \d+ of \d+")
        with serving(tileyard, "--ui", "terminal") as process:
            press(open_page(browser, process.link), "Quit")
            assert process.wait(PATIENCE) == 0
