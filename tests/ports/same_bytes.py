"""What must be the same bytes on every system."""

import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
NATIVE = [ROOT / "build/sanitize/tileyard"]
PLAYERS = {"maze": ["rookie"], "botmod": ["rookie"], "ctf": ["rookie", "random"]}
PLAYERS["pipes"] = PLAYERS["ctf"]


def files_made_by(command, game, folder):
    """A generated level, a game on it, and an exercise with its cases, by their names."""
    folder.mkdir()
    seed = ["--seed", str(2**53 - 1)]
    for arguments in [
        ["generate", game, *seed, "-o", "a.level"],
        ["match", game, *PLAYERS[game], "--level", "a.level", *seed, "--record", "a.replay"],
        ["exercise", "new", "python", game, "exercise"],
        ["exercise", "export", game, "cases", *seed],
    ]:
        subprocess.run([*command, *arguments], cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return {f.relative_to(folder): f.read_bytes() for f in folder.rglob("*") if f.is_file()}


def check_against_native(command, game, folder):
    expected = files_made_by(NATIVE, game, folder / "native")
    made = files_made_by(command, game, folder / "other")
    assert made.keys() == expected.keys()
    assert [name for name in made if made[name] != expected[name]] == []
