"""Half of BotMod's exercise, with a slip: the power goes below 0."""

import sys

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
TERRAINS = {"G": "grass", "R": "rocks", "I": "ice"}

level, script = sys.stdin.read().split("\nplay\n")
settings, picture = level.split("map:\n")
keys = dict(line.split(": ") for line in settings.splitlines())
rows = picture.split()
x, y = map(int, keys["robot"].split(","))
power = int(keys["power"])
build: list[str] = []

for line in script.splitlines():
    if line not in WAYS:
        build = build or line.split()[1:]
    elif build and 0 <= x + WAYS[line][0] < len(rows[0]) and 0 <= y + WAYS[line][1] < len(rows):
        x, y = x + WAYS[line][0], y + WAYS[line][1]
        price = int(keys[f"{build[0]}_{TERRAINS[rows[y][x]]}"]) + int(keys[f"{build[1]}_bay"])
        print("that move costs", price)
        power -= price
    print(f"state at={x},{y} power={power}")
