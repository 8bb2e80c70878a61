"""Finds, builds and runs the program in a Gradescope submission."""

from __future__ import annotations

import contextlib
import os
import re
import resource
import shlex
import shutil
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

NOBODY = 65534
BUILD_SECONDS, BUILD_BYTES, SHOWN_BUILD_LOG = 120, 512 << 20, 4000
TOOLS = {".py": "python3", ".js": "node", ".mjs": "node", ".cjs": "node"}
COMPILERS = {".c": "cc", ".cpp": "c++", ".cc": "c++"}
STARTS = re.compile(r"\bmain ?\(")
READS_INPUT = re.compile(r"\bstdin\b|\binput\(|__main__|readFileSync\(0")


class SubmissionError(Exception):
    """The student's own fault. Any other exception is the machine's, and leaves no mark."""


@dataclass
class Run:
    output: str
    errors: str
    code: int
    stopped: str  # why, or "" if it ended by itself


def read(path: Path) -> str:
    return path.read_text(encoding="utf-8-sig", errors="replace")


def is_main(path: Path) -> bool:
    return bool((READS_INPUT if path.suffix in TOOLS else STARTS).search(read(path)))


def commands_for(folder: Path, files: list[Path]) -> tuple[str, str]:
    """The shell commands that build and run the sources."""
    sources = [path for path in files if path.suffix in (*TOOLS, *COMPILERS, ".java")]
    if not sources:
        raise SubmissionError("Hand in a .py, .js, .c, .cpp or .java file, or a bot.conf.")
    main = min(sources, key=lambda p: (not is_main(p), p.stem.lower() != "main", len(p.parts)))
    kin = [path for path in sources if path.suffix == main.suffix]

    def quoted(paths: list[Path]) -> str:
        return shlex.join(f"./{path.relative_to(folder)}" for path in paths)

    if main.suffix in TOOLS:
        return "", f"{TOOLS[main.suffix]} {quoted([main])}"
    if main.suffix in COMPILERS:
        parts = quoted([path for path in kin if path == main or not is_main(path)])
        return f"{COMPILERS[main.suffix]} -O2 -I. -Iinclude -o .game {parts} -lm", "./.game"
    package = re.search(r"^package\s+([\w.]+)", read(main), re.MULTILINE)
    named = re.search(r"^public\s+(?:final\s+)?class\s+(\w+)", read(main), re.MULTILINE)
    before_main = read(main).partition("void main")[0]
    name = named[1] if named else [main.stem, *re.findall(r"(?m)^class\s+(\w+)", before_main)][-1]
    text = read(main)
    main.unlink()
    kin[kin.index(main)] = main = main.with_name(f"{name}.java")
    main.write_text(text, encoding="utf-8")
    start = shlex.quote(f"{package[1]}.{name}" if package else name)
    return (
        f"javac -encoding UTF-8 -d .classes {quoted(kin)}",
        f"java -XX:+UseSerialGC -XX:-UsePerfData -cp .classes:. {start}",
    )


class Program:
    """A built copy of a submission. Where we are root, as on Gradescope, it runs as nobody."""

    def __init__(self, submission: Path, scratch: Path) -> None:
        self.folder = scratch / "submission"
        litter = shutil.ignore_patterns(".*", "__MACOSX", "__pycache__")
        shutil.copytree(submission, self.folder, symlinks=True, ignore=litter)
        found = sorted(self.folder.rglob("*"))
        files = [path for path in found if path.is_file() and not path.is_symlink()]
        build, self.command = self.plan([p for p in files if "node_modules" not in p.parts])
        self.user = NOBODY if os.getuid() == 0 else None
        for path in [scratch, *scratch.rglob("*")] if self.user else []:
            os.chown(path, NOBODY, NOBODY, follow_symlinks=False)
        if build:
            built = self.shell(build, "", BUILD_SECONDS, BUILD_BYTES)
            if built.code or built.stopped:
                log = (built.output + built.errors)[:SHOWN_BUILD_LOG]
                raise SubmissionError(f"The submission doesn't build.\n{built.stopped}\n{log}")

    def plan(self, files: list[Path]) -> tuple[str, str]:
        manifests = [path for path in files if path.name == "bot.conf"]
        if not manifests:
            build, run = commands_for(self.folder, files)
            for tool in (command.split()[0] for command in (build, run) if command):
                if not tool.startswith(".") and not shutil.which(tool):
                    raise FileNotFoundError(f"{tool} is not installed; see setup.sh")
            return build, f"exec {run}"
        self.folder = manifests[0].parent
        keys = dict(re.findall(r"(?m)^\s*(build|run)\s*:\s*(.+?)\s*$", read(manifests[0])))
        if "run" not in keys:
            raise SubmissionError('bot.conf needs a line such as "run: python3 main.py".')
        return keys.get("build", ""), keys["run"]

    def run(self, case: str, seconds: float, most_bytes: int) -> Run:
        return self.shell(self.command, case, seconds, most_bytes)

    def shell(self, command: str, text: str, seconds: float, most_bytes: int) -> Run:
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
            resource.setrlimit(resource.RLIMIT_CPU, (int(seconds) + 1, int(seconds) + 2))

        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            process = subprocess.Popen(
                ["/bin/sh", "-c", command],
                cwd=self.folder,
                env={"PATH": os.environ["PATH"], "HOME": str(self.folder), "LANG": "C.UTF-8"},
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=errors,
                user=self.user,
                group=self.user,
                extra_groups=[] if self.user else None,
                start_new_session=True,
                preexec_fn=limit,
            )
            # The clock allows for a busy machine. The limit itself is on the CPU time.
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.communicate(text.encode(), timeout=3 * seconds)
            is_slow = process.returncode in (None, -signal.SIGXCPU)
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            output.seek(0)
            errors.seek(0)
            streams = output.read(), errors.read()
        stopped = f"it took more than {seconds:g} seconds" if is_slow else ""
        if max(map(len, streams)) >= most_bytes:
            stopped = f"it printed more than {most_bytes >> 20} MB"
        printed, complained = (stream.decode(errors="replace") for stream in streams)
        return Run(printed, complained, process.returncode, stopped)
