"""Builds and runs the program in a Gradescope submission."""

from __future__ import annotations

import contextlib
import os
import resource
import shutil
import signal
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from subprocess import CompletedProcess

from commands import plan_for
from main_file import SubmissionError

NOBODY = 65534
BUILD_SECONDS, BUILD_BYTES, SHOWN_BUILD_LOG = 120, 512 << 20, 4000


@dataclass
class Run:
    output: str
    errors: str
    code: int
    stopped: str  # why, or "" if it ended by itself


class Program:
    """A built copy of a submission. Where we are root, as on Gradescope, it runs as nobody."""

    def __init__(self, submission: Path, scratch: Path) -> None:
        self.user = NOBODY if os.getuid() == 0 else None
        self.work = scratch / "work"
        scratch.chmod(0o711)
        litter = shutil.ignore_patterns(".*", "__MACOSX", "__pycache__")
        shutil.copytree(submission, self.work / "submission", symlinks=True, ignore=litter)
        self.plan = plan_for(self.work / "submission")
        if self.plan.tool and not shutil.which(self.plan.tool):
            raise FileNotFoundError(f"{self.plan.tool} is not installed; see setup.sh")
        for path in [self.work, *self.work.rglob("*")]:
            self.give_away(path)
        if self.plan.build:
            built = self.shell(self.plan.build, "", BUILD_SECONDS, BUILD_BYTES)
            if built.code or built.stopped:
                log = (built.output + built.errors)[:SHOWN_BUILD_LOG]
                raise SubmissionError(f"{self.plan.origin} doesn't build.\n{built.stopped}\n{log}")
        self.built = self.tar("c", ".").stdout

    def give_away(self, path: Path) -> None:
        if self.user:
            os.chown(path, self.user, self.user, follow_symlinks=False)

    def tar(self, action: str, *paths: str, packed: bytes = b"") -> CompletedProcess[bytes]:
        """Copies with the program's rights, since a build may have linked to the answers."""
        return subprocess.run(
            ["tar", f"-{action}f", "-", "-C", str(self.work), *paths],
            input=packed,
            stdout=subprocess.PIPE,
            user=self.user,
            group=self.user,
            extra_groups=[] if self.user else None,
        )

    def run(self, case: str, seconds: float, most_bytes: int) -> Run:
        """Each case starts from the files as they were built, as it does in Tileyard's sandbox."""
        shutil.rmtree(self.work)
        self.work.mkdir()
        self.give_away(self.work)
        self.tar("x", packed=self.built).check_returncode()
        return self.shell(self.plan.run, case, seconds, most_bytes)

    def shell(self, command: str, text: str, seconds: float, most_bytes: int) -> Run:
        def limit() -> None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (most_bytes, most_bytes))
            resource.setrlimit(resource.RLIMIT_CPU, (int(seconds) + 1, int(seconds) + 2))

        home = dict.fromkeys(["HOME", "TMPDIR"], str(self.work))
        with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
            process = subprocess.Popen(
                ["/bin/sh", "-c", command],
                cwd=self.plan.folder,
                env={"PATH": os.environ["PATH"], "LANG": "C.UTF-8", **home},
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
