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
    step: int
    size: str = "800x600"


PICTURES = [
    Shot("maze", ("master",), seed=4, step=30, size="600x600"),
    Shot("botmod", ("rookie",), seed=1, step=6),
    Shot("ctf", ("veteran", "master"), seed=3, step=24),
    Shot("pipes", ("veteran", "veteran"), seed=2, step=50),
]
FILM = Shot("ctf", ("veteran", "master"), seed=3, step=32, size="720x400")
FILM_FIRST_STEP = 4


def run(*command: object) -> None:
    words = [str(word) for word in command]
    try:
        done = subprocess.run(words, capture_output=True, text=True, check=False)
    except OSError as error:
        sys.exit(f"can't run {words[0]}: {error.strerror}")
    if done.returncode != 0:
        sys.exit(f"{' '.join(words)} failed:\n{done.stderr}")


def render(program: Path, shot: Shot, output: Path, *flags: object) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        replay = Path(scratch) / "game.replay"
        run(program, "match", shot.game, *shot.bots, "--seed", shot.seed, "--record", replay)
        run(
            program,
            "render",
            replay,
            "--step",
            shot.step,
            "--size",
            shot.size,
            "-o",
            output,
            *flags,
        )


def save_with_palette(picture: Path, output: Path) -> None:
    """Flat art loses little with 256 colours, and takes a third of the space."""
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
    render(program, FILM, folder / f"{FILM.game}.gif", "--from", FILM_FIRST_STEP)
    for path in sorted(folder.iterdir()):
        print(f"{path}: {path.stat().st_size // 1024} KB")


if __name__ == "__main__":
    main()
