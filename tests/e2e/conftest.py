"""What every end-to-end test shares: the program, and a home folder of its own."""

import os
import signal
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("TILEYARD", ROOT / "build/sanitize/tileyard")).resolve()
GAMES = ["maze", "botmod", "ctf", "pipes"]

# A shell's background jobs ignore Ctrl-C, and would pass that on to the program.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Tileyard:
    """Runs the program in a scratch folder, with no display and an empty home."""

    def __init__(self, folder):
        self.path = str(PROGRAM)
        self.folder = folder
        self.home = folder / "home"
        self.home.mkdir()
        hidden = ("XDG_", "DISPLAY", "WAYLAND_DISPLAY", "TMUX", "NO_COLOR")
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(hidden)}
        self.env.update(HOME=str(self.home), LC_ALL="C.UTF-8", SDL_AUDIODRIVER="dummy")
        # A sanitizer's report must not pass for the exit code of an ordinary failure.
        self.env.update(ASAN_OPTIONS="exitcode=99", UBSAN_OPTIONS="exitcode=99")
        # With no bus named, SDL's D-Bus forks to find one. Unlike glibc's malloc, the sanitizer's
        # can hang in the child if another thread was allocating.
        self.env.update(DBUS_SESSION_BUS_ADDRESS="disabled:")

    def __call__(self, *arguments, stdin="", code=0, timeout=120, env=None):
        """Run to the end, and check the exit code unless `code` is None."""
        done = subprocess.run(
            [self.path, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            text=True,
            errors="replace",
            cwd=self.folder,
            env=self.env | (env or {}),
            timeout=timeout,
        )
        assert code is None or done.returncode == code, done.stdout[-2000:] + done.stderr[-4000:]
        return done

    def start(self, *arguments, **options):
        """Leave it running, with its outputs as text on pipes unless the options say otherwise."""
        command = [self.path, *map(str, arguments)]
        usual = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "env": self.env}
        return subprocess.Popen(command, cwd=self.folder, text=True, **usual | options)


@pytest.fixture
def tileyard(tmp_path):
    return Tileyard(tmp_path)


@pytest.fixture
def quick_python(tileyard):
    """The system's own Python starts faster than one with many packages."""
    tileyard.env["PATH"] = "/usr/bin:" + tileyard.env["PATH"]


@pytest.fixture
def gems(tileyard):
    """The program with the example game, whose exercise has few cases and so is quick."""
    tileyard.path = str(PROGRAM.with_name("tileyard-gems"))
    return tileyard


@pytest.fixture
def server(tileyard):
    from rooms import Server

    with Server(tileyard) as running:
        yield running


@pytest.fixture(scope="module")
def browser():
    from browser import chromium

    with chromium() as running:
        yield running
