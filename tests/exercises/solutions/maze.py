"""A right answer to the maze's exercise. It is for the tests alone."""

import random
import sys

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}


def square(text):
    x, y = text.split(",")
    return int(x), int(y)


def show(at):
    return f"{at[0]},{at[1]}"


class Game:
    def __init__(self, level):
        self.rows = level[level.index("map:") + 1 :]
        keys = dict(line.split(": ") for line in level if ": " in line)
        marks = {c: (x, y) for y, row in enumerate(self.rows) for x, c in enumerate(row)}
        self.at = marks["S"]
        self.guard = marks["G"]
        self.exit = marks.get("E", self.guard)
        self.reach = int(keys["guard_reach"])
        self.lying = [square(word) for word in keys.get("items", "").split()]
        self.held = 0
        self.asleep = False
        self.result = "playing"

    def is_floor(self, x, y):
        if not 0 <= y < len(self.rows):
            return False
        if not 0 <= x < len(self.rows[0]):
            return False
        return self.rows[y][x] != "#"

    def meets_guard(self, x, y):
        return abs(x - self.guard[0]) + abs(y - self.guard[1]) <= self.reach

    def move(self, way):
        to = (self.at[0] + WAYS[way][0], self.at[1] + WAYS[way][1])
        if not self.is_floor(*to):
            return
        self.at = to
        if to in self.lying:
            self.lying.remove(to)
            self.held += 1
        if self.meets_guard(*to):
            if self.held == 3:
                self.asleep = True
            else:
                self.result = "lost"
        if to == self.exit and self.asleep:
            self.result = "won"

    def place(self):
        reached = [self.at]
        for x, y in reached:
            for dx, dy in WAYS.values():
                to = (x + dx, y + dy)
                if to not in reached and self.is_floor(*to) and not self.meets_guard(*to):
                    reached.append(to)
        spots = [at for at in reached if at != self.at and at != self.exit]
        needle, tube, ether = random.sample(spots, 3)
        return f"needle={show(needle)} tube={show(tube)} ether={show(ether)}"

    def play(self, line):
        if line == "place":
            return self.place()
        self.move(line)
        asleep = "yes" if self.asleep else "no"
        return f"at={show(self.at)} items={self.held} asleep={asleep} result={self.result}"


def answer(text):
    level, script = text.split("\nplay\n")
    game = Game(level.split("\n"))
    for line in script.splitlines():
        yield "state " + game.play(line)


if __name__ == "__main__":
    for state in answer(sys.stdin.read()):
        print(state)
