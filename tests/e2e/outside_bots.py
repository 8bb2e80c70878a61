"""Outside bots for the tests, good and bad. Every misbehaviour is bounded."""

import json
import os
import sys
import textwrap
from pathlib import Path

# A bot's time for each answer, wherever the clock isn't what a test is about.
AMPLE_MS = 20000
PATIENT = ["--step-ms", AMPLE_MS]

# So small that a runner wins within ten steps, and other games are soon drawn.
LANE = """game: ctf
name: Lane
max_ticks: 14
food_min: 2
food_max: 3
red_spawns: 0,0 0,2
blue_spawns: 6,2 6,0
red_flag: 2,2
blue_flag: 4,0
map:
r.....b
r.....b
r.....b
"""

FRAME = """import json, os, random, sys, time

def burn(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass

def say(value):
    print(json.dumps(value), flush=True)

def what_if(*lines):
    say({{"type": "what-if", "lines": lines}})
    return json.loads(sys.stdin.readline())

first_line = sys.stdin.readline()
start = json.loads(first_line)
random.seed(start["bot_seed"])
ready = {{"type": "ready"}}
{start}
say(ready)
for line in sys.stdin:
    seen = json.loads(line)
    if seen["type"] == "end":
{end}
        break
    step = seen["step"]
    actions = {{seat: ";".join(slot[0] for slot in slots) for seat, slots in seen["legal"].items()}}
    answer = {{"step": step, "actions": actions}}
{step}
    say(answer)
"""

WANDER = """
for seat, slots in seen["legal"].items():
    actions[seat] = "; ".join(map(random.choice, slots))
"""

# Fetches the flag, dawdling on some share of the steps.
RUN = """
for seat, (_, flags, moves, _) in seen["legal"].items():
    me = seen["players"][seat]
    x, y = me["at"]
    flag = seen["flags"]["blue" if me["team"] == "red" else "red"]
    gx, gy = (me["spawn"][0], y) if flag["carrier"] == seat else flag["at"]
    way = "right" if gx > x else "left" if gx < x else "down" if gy > y else "up"
    way = way if way in moves else random.choice(moves)
    actions[seat] = "take" if "take" in flags else "drop" if "drop" in flags and gx == x else way
    if seat.endswith("2") or random.random() < {dawdle}:
        actions[seat] = "wait"
"""


# Plays the first legal move for each seat, but only once the referee has said where it leads.
LOOK_AHEAD = """
for seat in actions:
    move = seen["legal"][seat][0][0]
    would = what_if(f"{seat} {move}")
    assert (would["type"], would["error"], would["step"]) == ("would", None, step + 1), would
"""


def source(step="", start="", end=""):
    """A bot that waits, with code to run before it is ready, before each answer and at the end."""
    return FRAME.format(
        start=textwrap.dedent(start),
        step=textwrap.indent(textwrap.dedent(step), " " * 4),
        end=textwrap.indent(textwrap.dedent(end), " " * 8),
    )


def runner(dawdle=0.0, also="", **parts):
    return source(RUN.format(dawdle=dawdle) + textwrap.dedent(also), **parts)


def write(tileyard, name, text):
    # Bots get this very Python, since a version manager's shim is several times slower to start.
    tileyard.env["PATH"] = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    path = tileyard.folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return path


def lane(tileyard, step_ms=AMPLE_MS):
    """The flags for a game on the small level, with a fixed seed. None keeps the usual clock."""
    clock = ["--step-ms", step_ms] if step_ms else []
    return ["--level", write(tileyard, "lane.level", LANE), "--seed", 2**40, *clock]


def last_json(done):
    return json.loads(done.stdout.splitlines()[-1])


def processes_with(word):
    """The living processes that have this word in their command line."""
    found = []
    for entry in Path("/proc").glob("[0-9]*"):
        try:
            if word.encode() in (entry / "cmdline").read_bytes():
                found.append(int(entry.name))
        except OSError:
            continue
    return found
