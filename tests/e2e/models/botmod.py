"""BotMod, written from its rule sheet alone, with no thought for speed."""

from collections import Counter

MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
TRACTION_PRICES = {
    "wheels": {"G": 1, "R": 2, "I": 3},
    "tracks": {"G": 3, "R": 3, "I": 3},
    "skis": {"G": 3, "R": 3, "I": 1},
}
BAY_SEATS = {"small": 1, "medium": 2, "large": 3}
BAY_PRICES = {"small": 0, "medium": 1, "large": 2}
BUILDS = [f"build {traction} {bay}" for traction in TRACTION_PRICES for bay in BAY_SEATS]
RARE = ["won", "lost", "bay full", "overdrawn", "won with no power", "unloaded several"]


class Game:
    """A random small level, and the game on it."""

    def __init__(self, rng):
        width, height = rng.choice([(1, 3), (4, 1), (2, 2), (3, 2), (3, 3), (2, 5)])
        self.map = ["".join(rng.choices("GRI", k=width)) for _ in range(height)]
        self.squares = [(x, y) for y in range(height) for x in range(width)]
        self.robot, self.base, *rest = rng.sample(self.squares, len(self.squares))
        self.people = set(rest[: rng.randint(1, 5)])
        self.power = rng.choice([rng.randint(1, 16), rng.randint(1, 16), 150])
        self.options = {"power": self.power}
        self.traction = self.bay = self.result = None
        self.passengers = self.rescued = 0
        self.seen = Counter()

    def level(self):
        places = {"robot": [self.robot], "base": [self.base], "people": sorted(self.people)}
        lines = [f"{key}: " + " ".join(f"{x},{y}" for x, y in at) for key, at in places.items()]
        return [*lines, "map:", *self.map]

    def is_valid(self):
        return True

    def start(self, shown):
        """Nothing is random."""

    def moves(self):
        x, y = self.robot
        ahead = {name: (x + dx, y + dy) for name, (dx, dy) in MOVES.items()}
        return {name: square for name, square in ahead.items() if square in self.squares}

    def legal(self):
        return {} if self.result else {"player": [list(self.moves()) if self.bay else BUILDS]}

    def choose(self, rng):
        if not self.bay:
            return rng.choice(BUILDS)
        wanted = self.people | ({self.base} if self.passengers else set())
        moves = self.moves()
        return rng.choices(list(moves), [5 if s in wanted else 1 for s in moves.values()])[0]

    def illegal_lines(self):
        return [line for line in [*MOVES, BUILDS[0]] if line not in self.legal()["player"][0]]

    def step(self, line, shown):
        if not self.bay:
            _, self.traction, self.bay = line.split()
            return
        x, y = self.robot = self.moves()[line]
        price = TRACTION_PRICES[self.traction][self.map[y][x]] + BAY_PRICES[self.bay]
        self.seen["overdrawn"] += price > self.power
        self.power = max(0, self.power - price)
        if self.robot in self.people:
            if self.passengers < BAY_SEATS[self.bay]:
                self.people.remove(self.robot)
                self.passengers += 1
            else:
                self.seen["bay full"] += 1
        if self.robot == self.base:
            self.seen["unloaded several"] += self.passengers > 1
            self.rescued += self.passengers
            self.passengers = 0
        if not self.people and not self.passengers:
            self.result = "won"
            self.seen["won with no power"] += self.power == 0
        elif self.power == 0:
            self.result = "lost"

    def observation(self):
        names = [
            "map",
            "robot",
            "base",
            "people",
            "traction",
            "bay",
            "power",
            "passengers",
            "rescued",
        ]
        return {name: getattr(self, name) for name in names}
