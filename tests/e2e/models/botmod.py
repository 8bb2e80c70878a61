from solutions import module_of

from models import Model, written

solution = module_of("botmod")
TRACTION_PRICES = {"wheels": (1, 2, 3), "tracks": (3, 3, 3), "skis": (3, 3, 1)}
PRICES = ["small_bay: 0", "medium_bay: 1", "large_bay: 2"] + [
    f"{traction}_{terrain}: {price}"
    for traction, prices in TRACTION_PRICES.items()
    for terrain, price in zip(["grass", "rocks", "ice"], prices, strict=True)
]
BUILDS = [f"build {traction} {bay}" for traction in TRACTION_PRICES for bay in solution.SEATS]
RARE = ["won", "lost", "bay full", "overdrawn", "won with no power", "unloaded several"]


class Game(Model, solution.Game):
    def __init__(self, rng):
        width, height = rng.choice([(1, 3), (4, 1), (2, 2), (3, 2), (3, 3), (2, 5)])
        rows = ["".join(rng.choices("GRI", k=width)) for _ in range(height)]
        self.squares = [(x, y) for y in range(height) for x in range(width)]
        robot, base, *rest = rng.sample(self.squares, len(self.squares))
        places = {"robot": [robot], "base": [base], "people": sorted(rest[: rng.randint(1, 5)])}
        self.options = {"power": rng.choice([rng.randint(1, 16), rng.randint(1, 16), 150])}
        lines = [f"{key}: {written(at)}" for key, at in places.items()]
        self.begin([*lines, "map:", *rows], PRICES)

    def moves(self):
        ahead = {way: (self.at[0] + dx, self.at[1] + dy) for way, (dx, dy) in solution.WAYS.items()}
        return {way: square for way, square in ahead.items() if square in self.squares}

    def legal(self):
        return {"player": [list(self.moves()) if self.bay else BUILDS]}

    def choose(self, rng):
        if not self.bay:
            return rng.choice(BUILDS)
        wanted = self.waiting + ([self.base] if self.passengers else [])
        moves = self.moves()
        return rng.choices(list(moves), [5 if s in wanted else 1 for s in moves.values()])[0]

    def illegal_lines(self):
        return [
            line for line in [*solution.WAYS, BUILDS[0]] if line not in self.legal()["player"][0]
        ]

    def step(self, line, shown):
        power, rescued = self.power, self.rescued
        self.play(line)
        self.seen["overdrawn"] += line in solution.WAYS and self.price(*self.at) > power
        self.seen["bay full"] += self.at in self.waiting
        self.seen["unloaded several"] += self.rescued > rescued + 1
        self.seen["won with no power"] += self.result == "won" and self.power == 0

    def observation(self):
        names = ["base", "traction", "bay", "power", "passengers", "rescued"]
        places = {"map": self.rows, "robot": self.at, "people": set(self.waiting)}
        return places | {name: getattr(self, name) for name in names}
