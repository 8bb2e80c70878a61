"""How long an installed command takes to start. Usage: start_up.py COMMAND"""

import resource
import subprocess
import sys

RUNS = 50


def cpu_ms(command: list[str]) -> float:
    def spent() -> float:
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        return usage.ru_utime + usage.ru_stime

    before = spent()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return 1000 * (spent() - before)


commands = [[sys.argv[1], "--version"], [sys.executable, "-c", "pass"]]
runs = [[cpu_ms(command) for command in commands] for _ in range(RUNS)]
ours, python = (sum(column) / RUNS for column in zip(*runs, strict=True))
print(f"tileyard {ours:.1f} ms, python {python:.1f} ms, ratio {ours / python:.2f}")
