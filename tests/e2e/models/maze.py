"""MacGyver's Escape, written from its rule sheet alone, with no thought for speed."""

from collections import Counter

MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
ITEMS = ["needle", "tube", "ether"]
RARE = [
    "won",
    "lost",
    "pinned items",
    "drawn items",
    "last item within reach",
    "exit too early",
    "on the sleeping guard",
    "met at reach 0",
    "met at reach 1",
    "met at reach 2",
]


class Game:
    """A random small level, and the game on it."""

    def __init__(self, rng):
        self.width, self.height = rng.choice([(1, 8), (8, 1), (3, 3), (4, 3), (5, 4), (4, 5)])
        squares = [(x, y) for y in range(self.height) for x in range(self.width)]
        rng.shuffle(squares)
        self.player, self.guard, marked_exit, *rest = squares
        self.exit = rng.choice([marked_exit, self.guard])
        self.items = dict(zip(ITEMS, rest, strict=False)) if rng.random() < 0.5 else {}
        self.walls = {square for square in rest[3:] if rng.random() < 0.25}
        self.options = {"guard_reach": rng.choice([0, 1, 1, 2])}
        self.holding = []
        self.asleep = False
        self.result = None
        self.seen = Counter()

    def rows(self, marks):
        return [
            "".join(
                marks.get((x, y), "#" if (x, y) in self.walls else ".") for x in range(self.width)
            )
            for y in range(self.height)
        ]

    def level(self):
        pinned = ["items: " + " ".join(f"{x},{y}" for x, y in self.items.values())]
        marks = {self.exit: "E", self.guard: "G", self.player: "S"}
        return [*(pinned if self.items else []), "map:", *self.rows(marks)]

    def moves(self, square):
        ahead = {name: (square[0] + dx, square[1] + dy) for name, (dx, dy) in MOVES.items()}
        return {
            name: (x, y)
            for name, (x, y) in ahead.items()
            if 0 <= x < self.width and 0 <= y < self.height and (x, y) not in self.walls
        }

    def meets_guard(self, square):
        distance = abs(square[0] - self.guard[0]) + abs(square[1] - self.guard[1])
        return distance <= self.options["guard_reach"]

    def reachable(self, allowed):
        found = [self.player]
        for square in found:
            found += [s for s in self.moves(square).values() if s not in found and allowed(s)]
        return set(found)

    def safe_squares(self):
        return self.reachable(lambda square: not self.meets_guard(square))

    def is_valid(self):
        """Whether he starts out of reach and can win."""
        safe = self.safe_squares()
        brink = {s for square in safe for s in self.moves(square).values()} - safe
        if self.meets_guard(self.player) or not brink:
            return False
        if self.exit not in self.reachable(lambda square: True):
            return False
        if not self.items:
            return len(safe - {self.player, self.exit}) >= len(ITEMS)
        unsafe = set(self.items.values()) - safe
        return len(unsafe) <= 1 and unsafe <= brink

    def start(self, shown):
        self.seen["pinned items" if self.items else "drawn items"] += 1
        if not self.items:
            self.items = {name: tuple(shown["items"][name]) for name in ITEMS}
            assert len(set(self.items.values())) == len(ITEMS)
            assert set(self.items.values()) <= self.safe_squares() - {self.player, self.exit}

    def legal(self):
        return {} if self.result else {"player": [list(self.moves(self.player))]}

    def choose(self, rng):
        moves = self.moves(self.player)
        fatal = [
            name
            for name, square in moves.items()
            if self.meets_guard(square) and set(self.items.values()) - {square}
        ]
        return rng.choices(list(moves), [0.03 if name in fatal else 1 for name in moves])[0]

    def illegal_lines(self):
        return [name for name in MOVES if name not in self.moves(self.player)] + ["wait"]

    def step(self, line, shown):
        self.player = self.moves(self.player)[line]
        found = [name for name, square in self.items.items() if square == self.player]
        for name in found:
            del self.items[name]
            self.holding.append(name)
        if not self.asleep and self.meets_guard(self.player):
            self.seen[f"met at reach {self.options['guard_reach']}"] += 1
            if self.items:
                self.result = "lost"
            else:
                self.asleep = True
                self.seen["last item within reach"] += len(found)
        self.seen["on the sleeping guard"] += self.asleep and self.player == self.guard
        if self.player == self.exit:
            if self.asleep:
                self.result = "won"
            else:
                self.seen["exit too early"] += 1

    def observation(self):
        return {
            "map": self.rows({}),
            "player": self.player,
            "guard": self.guard,
            "exit": self.exit,
            "asleep": self.asleep,
            "items": self.items,
            "holding": set(self.holding),
        }
