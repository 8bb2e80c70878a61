"""What the package's tests share. They run against the installed package."""

import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("TILEYARD", ROOT / "build/sanitize/tileyard")).resolve()

os.environ["SDL_VIDEODRIVER"] = "dummy"


def pytest_configure(config):
    config.addinivalue_line("filterwarnings", "error")
    # Importing PettingZoo's tests loads one of its own games in a way that it has deprecated.
    config.addinivalue_line("filterwarnings", "ignore:The old environment creation API")


@pytest.fixture
def root():
    return ROOT


@pytest.fixture
def program(tmp_path, monkeypatch):
    """Runs the tileyard program in a scratch folder, and returns what it prints."""
    for name in ("XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"):
        monkeypatch.setenv(name, str(tmp_path / name.lower()))

    def run(*arguments, stdin=""):
        command = [PROGRAM, *map(str, arguments)]
        done = subprocess.run(
            command, input=stdin, capture_output=True, text=True, cwd=tmp_path, timeout=300
        )
        assert done.returncode == 0, done.stdout[-2000:] + done.stderr[-4000:]
        return done.stdout

    run.path = PROGRAM
    return run
