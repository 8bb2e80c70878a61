"""Runs clang-tidy over every C file. Usage: tidy.py JOBS [FILE...]"""

import json
import re
import subprocess
import sys
import sysconfig
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy

ROOT = Path(__file__).resolve().parents[1]
BUILD = ROOT / "build/sanitize"
FOLDERS = ["src", "tests", "bench", "recipes", "examples", "python"]


def command_for(file: Path, built: set[Path]) -> list[str]:
    command = ["clang-tidy", "--quiet", str(file)]
    if file in built:
        return [*command, "-p", str(BUILD)]
    # The browser's, Python's and the fuzzers' files and the starter bots are built elsewhere.
    folders = [ROOT / "include", ROOT / "src", ROOT / "tests"]
    command += ["--", "-std=c17", "-D_GNU_SOURCE", "-isystem", sysconfig.get_path("include")]
    command += ["-isystem", numpy.get_include()]
    return command + [f"-I{folder}" for folder in folders]


def is_clean(command: list[str]) -> bool:
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        # The analyser's notes run to hundreds of lines; run clang-tidy on the file to see them.
        faults = [line for line in done.stdout.splitlines() if " error: " in line]
        print("\n".join(faults) or done.stderr, flush=True)
    return done.returncode == 0


def main(jobs: int, names: list[str]) -> int:
    entries = json.loads((BUILD / "compile_commands.json").read_text())
    built = {Path(entry["file"]).resolve() for entry in entries}
    everything = [file for folder in FOLDERS for file in (ROOT / folder).rglob("*.c")]
    files = [Path(name).resolve() for name in names] or everything
    # These need their systems' headers. Their own builds compile them with every warning on.
    files = [f for f in files if not re.search("windows|macos", str(f.relative_to(ROOT)))]
    with ThreadPoolExecutor(jobs) as pool:
        results = list(pool.map(is_clean, [command_for(file, built) for file in files]))
    print(f"clang-tidy: {sum(results)} of {len(results)} files are clean")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2:]))
