"""Never attacks: keeps its team near its own flag, and shoots at intruders."""

import json
import random
import sys
from typing import Any

STEPS = {"wait": (0, 0), "up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def guard(seen: dict[str, Any], seat: str, restlessness: float) -> str:
    weapons, _, moves, _ = seen["legal"][seat]
    me = seen["players"][seat]
    post = seen["flags"][me["team"]]["at"]

    def distance_after(move: str) -> float:
        away: int = sum(abs(post[i] - me["at"][i] - STEPS[move][i]) for i in (0, 1))
        return away + restlessness * random.random()

    intruders = [p["at"] for p in seen["players"].values() if p["at"] and p["team"] != me["team"]]
    shots = [shot for x, y in intruders if (shot := f"shoot {x},{y}") in weapons]
    return "; ".join([*shots[:1], min(moves, key=distance_after), "charge gun"])


for message in map(json.loads, sys.stdin):
    if message["type"] == "start":
        random.seed(message["bot_seed"])
        print('{"type":"ready"}', flush=True)
    elif message["type"] == "step":
        orders = {seat: guard(message, seat, float(sys.argv[1])) for seat in message["legal"]}
        reply = {"step": message["step"], "actions": orders, "note": "holding the line"}
        print(json.dumps(reply), flush=True)
