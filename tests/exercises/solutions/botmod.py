"""A right answer to BotMod's exercise. It is for the tests alone."""

import sys

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
TERRAINS = {"G": "grass", "R": "rocks", "I": "ice"}
SEATS = {"small": 1, "medium": 2, "large": 3}


def square(text):
    x, y = text.split(",")
    return int(x), int(y)


class Game:
    def __init__(self, level):
        self.rows = level[level.index("map:") + 1 :]
        self.keys = dict(line.split(": ") for line in level if ": " in line)
        self.at = square(self.keys["robot"])
        self.base = square(self.keys["base"])
        self.waiting = [square(word) for word in self.keys["people"].split()]
        self.power = int(self.keys["power"])
        self.traction = self.bay = None
        self.passengers = 0
        self.rescued = 0
        self.result = "playing"

    def price(self, x, y):
        terrain = TERRAINS[self.rows[y][x]]
        return int(self.keys[f"{self.traction}_{terrain}"]) + int(self.keys[f"{self.bay}_bay"])

    def move(self, way):
        x, y = self.at[0] + WAYS[way][0], self.at[1] + WAYS[way][1]
        if not 0 <= x < len(self.rows[0]):
            return
        if not 0 <= y < len(self.rows):
            return
        self.power = max(0, self.power - self.price(x, y))
        self.at = (x, y)
        if self.at in self.waiting and self.passengers < SEATS[self.bay]:
            self.waiting.remove(self.at)
            self.passengers += 1
        if self.at == self.base:
            self.rescued += self.passengers
            self.passengers = 0
        if not self.waiting and self.passengers == 0:
            self.result = "won"
        elif self.power == 0:
            self.result = "lost"

    def play(self, line):
        words = line.split()
        if words[0] == "build":
            if self.traction is None:
                self.traction, self.bay = words[1], words[2]
        elif self.traction is not None:
            self.move(line)
        people = f"passengers={self.passengers} rescued={self.rescued}"
        return f"at={self.at[0]},{self.at[1]} power={self.power} {people} result={self.result}"


def answer(text):
    level, script = text.split("\nplay\n")
    game = Game(level.split("\n"))
    for line in script.splitlines():
        yield "state " + game.play(line)


if __name__ == "__main__":
    for state in answer(sys.stdin.read()):
        print(state)
