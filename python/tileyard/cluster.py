"""A tournament on a Dask cluster. docs/teachers/cluster.md explains its use.

The `tileyard` program does the real work: here it lists the unplayed games and stores the results,
and on each worker it referees them in its sandbox. This module only carries lines between them.
"""

import argparse
import io
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import IO, Any

LINE_FORMAT = 1
# Enough to pay for starting the referee, and little to lose with a worker.
GAMES_A_TASK = 4
# Tasks that the scheduler holds at once, so that a huge league doesn't swamp it.
TASKS_IN_FLIGHT = 2000
RETRIES = 3
# The flags that say what to write once the games are played, with what each takes.
OUTPUT_FLAGS = {
    "report": "DIR",
    "replays": "N",
    "csv": "FILE",
    "roster": "FILE",
    "column": "NAME",
    "out-of": "N",
    "encoding": "NAME",
}


class ClusterError(RuntimeError):
    """The tournament could not be finished. What was played is stored, so it can be resumed."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(message)
        self.exit_code = exit_code


@dataclass(frozen=True)
class Referee:
    """How to run the program, here and on the workers."""

    program: str = "tileyard"
    runtimes: tuple[str, ...] = ()
    sandbox: bool = True

    def command(self, *arguments: str | os.PathLike[str]) -> list[str]:
        found = shutil.which(self.program)
        if found is None:
            raise ClusterError(
                f"can't find the program {self.program!r}; give its path in --program"
            )
        return [found, "tournament", *(os.fspath(word) for word in arguments)]

    def bot_flags(self) -> list[str]:
        flags = [word for runtime in self.runtimes for word in ("--runtime", runtime)]
        return flags if self.sandbox else [*flags, "--no-sandbox"]


def _pack(folder: Path) -> bytes:
    """A zip that keeps the files' modes, which are part of a submission's hash."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for path in sorted(folder.rglob("*")):
            archive.write(path, path.relative_to(folder))
    return packed.getvalue()


def _hold(bundle: bytes) -> bytes:
    """Unlike scattered data, a task's result is made again if its worker dies."""
    return bundle


def _play(referee: Referee, games: list[str], bundles: dict[str, bytes]) -> str:
    """On a worker: the result lines of some game lines."""
    from distributed import get_worker

    folder = Path(get_worker().local_directory) / "tileyard-bundles"
    folder.mkdir(exist_ok=True)
    for name, bundle in bundles.items():
        if not re.fullmatch(r"[0-9a-f]+", name):
            raise ClusterError(f"{name!r} is not a submission's hash")
        if not (folder / f"{name}.zip").exists():
            with tempfile.NamedTemporaryFile(dir=folder, delete=False) as part:
                part.write(bundle)
            os.replace(part.name, folder / f"{name}.zip")
    done = subprocess.run(
        referee.command("--worker", folder, "--jobs", "1", *referee.bot_flags()),
        input="".join(games),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
    )
    if done.returncode != 0:
        raise ClusterError(f"a worker's referee failed: {done.stderr.strip()[-2000:]}")
    return done.stdout


def _read_plan(client: Any, plan: IO[str], bundles: dict[str, Any]) -> int:
    """Send each submission that `bundles` lacks, under its hash, and count the games."""
    games = 0
    for line in plan:
        entry = json.loads(line)
        if entry.get("format", LINE_FORMAT) > LINE_FORMAT:
            raise ClusterError("the tileyard program is newer than this package")
        if entry["type"] == "bot" and entry["hash"] not in bundles:
            key = f"tileyard-bundle-{entry['hash']}"
            bundles[entry["hash"]] = client.submit(_hold, _pack(Path(entry["path"])), key=key)
        games += entry["type"] == "game"
    return games


def _results(
    client: Any, referee: Referee, plan: IO[str], bundles: dict[str, Any]
) -> Iterator[str]:
    from distributed import KilledWorker, as_completed

    games = (line for line in plan if json.loads(line)["type"] == "game")
    running: Any = as_completed(loop=client.loop)  # type: ignore[no-untyped-call]
    while True:
        while running.count() < TASKS_IN_FLIGHT and (some := list(islice(games, GAMES_A_TASK))):
            needs = {name: bundles[name] for line in some for name in json.loads(line)["needs"]}
            running.add(client.submit(_play, referee, some, needs, retries=RETRIES, pure=False))
        if running.is_empty():
            return
        try:
            yield next(running).result()
        except KilledWorker as error:
            raise ClusterError(f"workers kept dying: {error}") from error


def _store(
    referee: Referee, db: str | os.PathLike[str], results: Iterator[str]
) -> Generator[int, None, None]:
    """Hand each task's results to the program to commit, and yield how many they were."""
    with subprocess.Popen(
        referee.command("--db", db, "--store"),
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        bufsize=0,
    ) as store:
        assert store.stdin is not None
        for lines in results:
            try:
                store.stdin.write(lines.encode())
            except BrokenPipeError:
                break
            yield lines.count("\n")
    if store.returncode != 0:
        raise ClusterError(f"the results could not be stored in {os.fspath(db)}")


def run_tournament(
    client: Any,
    game: str,
    folder: str | os.PathLike[str],
    db: str | os.PathLike[str],
    flags: Sequence[str] = (),
    *,
    referee: Referee | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> int:
    """Play the games that `db` lacks on a `distributed.Client`, and return how many there were.

    `flags` are those of `tileyard tournament`. Each result is committed as it arrives, so the same
    call resumes after any failure. `progress` gets the games played so far, and the total planned
    so far: marks, a budget and a final are planned in batches, each from the results of the last.
    """
    referee = referee or Referee()
    command = referee.command(game, folder, "--db", db, *flags, *referee.bot_flags(), "--plan")
    bundles: dict[str, Any] = {}
    played = 0
    while True:
        with tempfile.TemporaryFile("w+", encoding="utf-8") as plan:
            # Each later plan would only repeat what the first one said.
            done = subprocess.run(command, stdout=plan, stderr=subprocess.PIPE if played else None)
            if done.returncode != 0:
                sys.stderr.write((done.stderr or b"").decode(errors="replace"))
                raise ClusterError("the tournament could not be planned", done.returncode)
            plan.seek(0)
            total = played + _read_plan(client, plan, bundles)
            if total == played:
                return played
            plan.seek(0)
            with closing(_store(referee, db, _results(client, referee, plan, bundles))) as stored:
                for count in stored:
                    played += count
                    if progress:
                        progress(played, total)
        if played != total:
            raise ClusterError(f"the workers returned only {played} of {total} results")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tileyard-cluster",
        description="Play `tileyard tournament` on a Dask cluster. Flags that are not listed here, "
        "such as --games and --seed, are passed on to it; put them after GAME and DIR.",
        allow_abbrev=False,
    )
    parser.add_argument("game", metavar="GAME")
    parser.add_argument("folder", metavar="DIR")
    parser.add_argument("--db", metavar="FILE", required=True, help="the results, in SQLite")
    parser.add_argument("--scheduler", metavar="ADDRESS", required=True, help="tcp://HOST:PORT")
    parser.add_argument("--program", default="tileyard", help="its name or path, on every machine")
    parser.add_argument("--runtime", metavar="DIR", action="append", default=[], help="for bots")
    parser.add_argument("--no-sandbox", action="store_true", help="trust the submissions")
    for name, value in OUTPUT_FLAGS.items():
        parser.add_argument(f"--{name}", dest=name, metavar=value, help="as in a local run")
    for flag in ("--json", "--anonymous"):
        parser.add_argument(flag, action="store_true", help="as in a local run")
    return parser


def _output_flags(arguments: argparse.Namespace) -> list[str]:
    flags = [f"--{name}" for name in ("json", "anonymous") if getattr(arguments, name)]
    for name in OUTPUT_FLAGS:
        if getattr(arguments, name) is not None:
            flags += [f"--{name}", getattr(arguments, name)]
    return flags


def _print_standings(referee: Referee, arguments: argparse.Namespace, played: int) -> int:
    """To the program, the games that the workers have just played were all stored earlier."""
    command = referee.command("--db", arguments.db, *_output_flags(arguments))
    done = subprocess.run(command, stdout=subprocess.PIPE, encoding="utf-8")
    if not arguments.json:
        counts = re.compile(r"^Games: 0 played now, (\d+)", re.MULTILINE)
        text = counts.sub(
            lambda m: f"Games: {played} played now, {int(m[1]) - played}", done.stdout
        )
        print(text, end="")
    elif done.returncode == 0:
        summary = json.loads(done.stdout.splitlines()[-1])
        print(json.dumps(summary | {"played": played, "cached": summary["cached"] - played}))
    return done.returncode


def _show_progress(played: int, total: int) -> None:
    if sys.stderr.isatty():
        print(f"\r{played} of {total} games", end="\n" * (played == total), file=sys.stderr)
    elif played * 20 // total != (played - GAMES_A_TASK) * 20 // total:
        print(f"{played} of {total} games", file=sys.stderr)


def main(words: Sequence[str] | None = None) -> int:
    arguments, flags = _parser().parse_known_args(words)
    try:
        from distributed import Client
    except ImportError:
        print('this needs Dask: pip install "tileyard[cluster]"', file=sys.stderr)
        return 1
    # The workers run in other folders.
    program = (
        os.path.abspath(arguments.program) if os.sep in arguments.program else arguments.program
    )
    runtimes = tuple(map(os.path.abspath, arguments.runtime))
    referee = Referee(program, runtimes, not arguments.no_sandbox)
    try:
        with Client(arguments.scheduler) as client:  # type: ignore[no-untyped-call]
            if not client.nthreads():
                print("the cluster has no workers yet; waiting for one", file=sys.stderr)
            where = (arguments.game, arguments.folder, arguments.db)
            flags += _output_flags(arguments)  # so that a bad one is refused before any game
            played = run_tournament(client, *where, flags, referee=referee, progress=_show_progress)
        return _print_standings(referee, arguments, played)
    except (ClusterError, OSError, ValueError) as error:
        print(f"tileyard-cluster: {error}", file=sys.stderr)
        return getattr(error, "exit_code", 1)
    except KeyboardInterrupt:
        print("interrupted; the same command resumes", file=sys.stderr)
        return 130


if __name__ == "__main__":
    sys.exit(main())
