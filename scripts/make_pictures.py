#!/usr/bin/env python3
"""Make the README's pictures in docs/pictures from seeded games between built-in bots.

Usage: scripts/make_pictures.py [PROGRAM [FOLDER]]. It needs ffmpeg.
"""

import argparse
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]


@dataclass(frozen=True)
class Shot:
    game: str
    bots: tuple[str, ...]
    seed: int
    size: str
    step: int | None = None  # None for the end of the game


PICTURES = [
    Shot("maze", ("master",), seed=4, step=30, size="540x540"),
    Shot("botmod", ("master",), seed=1, step=9, size="720x540"),
    Shot("ctf", ("veteran", "master"), seed=3, step=8, size="1000x540"),
    Shot("pipes", ("rookie", "rookie"), seed=3, step=42, size="860x540"),
]
FILM = Shot("ctf", ("master", "veteran"), seed=5, size="720x380")


def run(*command: object) -> None:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, capture_output=True, text=True, check=False)
    except OSError as error:
        sys.exit(f"can't run {words[0]}: {error.strerror}")
    if done.returncode != 0:
        sys.exit(f"{' '.join(words)} failed:\n{done.stderr}")


def render(program: Path, shot: Shot, output: Path) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        replay = Path(scratch) / "game.replay"
        run(program, "match", shot.game, *shot.bots, "--seed", shot.seed, "--record", replay)
        step = () if shot.step is None else ("--step", shot.step)
        run(program, "render", replay, *step, "--size", shot.size, "-o", output)


def save_with_palette(picture: Path, output: Path) -> None:
    """Flat art loses little with 256 colours, and takes much less space."""
    palette = "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=dither=none"
    run("ffmpeg", "-y", "-i", picture, "-vf", palette, "-compression_level", 9, output)


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the README's pictures.")
    parser.add_argument("program", nargs="?", type=Path, default=ROOT / "build/tileyard")
    parser.add_argument("folder", nargs="?", type=Path, default=ROOT / "docs/pictures")
    arguments = parser.parse_args()
    program: Path = arguments.program.resolve()
    folder: Path = arguments.folder
    folder.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        for shot in PICTURES:
            full_colour = Path(scratch) / f"{shot.game}.png"
            render(program, shot, full_colour)
            save_with_palette(full_colour, folder / full_colour.name)
    render(program, FILM, folder / f"{FILM.game}.gif")
    for path in sorted(folder.iterdir()):
        print(f"{path}: {path.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
