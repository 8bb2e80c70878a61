"""How much of a core each screen uses once it is left alone, in a real window under Xvfb.

python3 bench/idle.py [PROGRAM]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

SETTLE_SECONDS = 11
MEASURE_SECONDS = 10
SCREENS = {
    "menu": [],
    "maze": ["play", "maze"],
    "BotMod's start menu": ["play", "botmod"],
    "Pipes, waiting for a move": ["play", "pipes"],
}


def cpu_seconds(pid: int) -> float:
    """The time that all of a process's threads have spent running."""
    threads = Path(f"/proc/{pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def measure(program: str, display: str, home: str) -> None:
    env = {key: value for key, value in os.environ.items() if not key.startswith("XDG_")}
    env |= {"DISPLAY": display, "HOME": home, "SDL_AUDIODRIVER": "dummy"}
    env |= {"SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0"}
    running = {
        name: subprocess.Popen([program, *words], env=env, stderr=subprocess.DEVNULL)
        for name, words in SCREENS.items()
    }
    try:
        time.sleep(SETTLE_SECONDS)
        before = {name: cpu_seconds(process.pid) for name, process in running.items()}
        time.sleep(MEASURE_SECONDS)
        for name, process in running.items():
            if process.poll() is not None:
                sys.exit(f"{name}: the program ended with {process.returncode}")
            share = (cpu_seconds(process.pid) - before[name]) / MEASURE_SECONDS
            print(f"{name:28}{share:7.2%} of a core")
    finally:
        for process in running.values():
            process.kill()
            process.wait()


def main() -> None:
    program = sys.argv[1] if len(sys.argv) > 1 else "build/tileyard"
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x800x24"]
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server,
        tempfile.TemporaryDirectory() as home,
    ):
        try:
            assert server.stdout
            measure(program, f":{server.stdout.readline().strip()}", home)
        finally:
            server.terminate()


if __name__ == "__main__":
    main()
