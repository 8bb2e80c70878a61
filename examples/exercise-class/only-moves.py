"""A start on BotMod's exercise: the robot moves, and nothing else is written yet."""

import sys

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}

level, script = sys.stdin.read().split("\nplay\n")
rows = level.split("map:\n")[1].split()
x, y = map(int, level.split("robot: ")[1].split()[0].split(","))

for line in script.splitlines():
    dx, dy = WAYS.get(line, (0, 0))
    if 0 <= x + dx < len(rows[0]) and 0 <= y + dy < len(rows):
        x, y = x + dx, y + dy
    print(f"state at={x},{y}")
