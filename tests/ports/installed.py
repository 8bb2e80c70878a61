"""Run by the Python that has the wheel: a student's first commands, and the package."""

import os
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

import tileyard

SCRIPTS = sysconfig.get_path("scripts")
os.environ["PATH"] = os.pathsep.join([os.path.dirname(sys.executable), os.environ["PATH"]])
PATIENT = ["--step-ms", "20000", "--start-ms", "60000"]

with tempfile.TemporaryDirectory() as folder:

    def run(*arguments):
        command = [os.path.join(SCRIPTS, "tileyard"), *arguments]
        return subprocess.check_output(command, cwd=folder, encoding="utf-8")

    assert run("--version") == f"tileyard {tileyard.__version__}\n"
    findings = run("doctor").split()
    assert findings[findings.index("Browser") + 1] == "in"
    assert "lacks," not in findings
    run("render", "ctf", "-o", "a.png")
    assert Path(folder, "a.png").read_bytes().startswith(b"\x89PNG")
    run("bot", "new", "python", "ctf", "Zoë's bot")
    assert "OK:" in run("bot", "check", "ctf", "Zoë's bot", *PATIENT)
    run("match", "ctf", "Zoë's bot", "random", "--games", "1", "--record", "a.replay", *PATIENT)
    run("replay", "a.replay", "--verify")

games = tileyard.GameVectorEnv("maze", num_envs=4)
games.reset(seed=1)
assert len(games.step(games.action_space.sample())[1]) == 4
print("the wheel works")
