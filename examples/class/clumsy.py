"""Marches on without looking for walls, to show what faults look like in a report."""

import json
import sys

forward = "right" if json.loads(input())["team"] == "red" else "left"
print(json.dumps({"type": "ready", "map": False}), flush=True)
for seen in map(json.loads, sys.stdin):
    if seen["type"] == "step":
        print("marching", forward, file=sys.stderr)
        answer = {"step": seen["step"], "actions": dict.fromkeys(seen["legal"], forward)}
        print(json.dumps(answer), flush=True)
