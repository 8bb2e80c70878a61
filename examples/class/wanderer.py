"""The shortest bot there is: a random legal action for each seat, in any game."""

import json
import random
import sys

random.seed(json.loads(input())["bot_seed"])
print(json.dumps({"type": "ready"}), flush=True)
for seen in map(json.loads, sys.stdin):
    actions = {seat: ";".join(map(random.choice, slots)) for seat, slots in seen["legal"].items()}
    if actions:
        print(json.dumps({"step": seen["step"], "actions": actions}), flush=True)
