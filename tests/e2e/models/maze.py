from solutions import module_of

from models import Model, written

solution = module_of("maze")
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


class Game(Model, solution.Game):
    def __init__(self, rng):
        width, height = rng.choice([(1, 8), (8, 1), (3, 3), (4, 3), (5, 4), (4, 5)])
        squares = [(x, y) for y in range(height) for x in range(width)]
        rng.shuffle(squares)
        player, guard, marked_exit, *rest = squares
        marks = {rng.choice([marked_exit, guard]): "E", guard: "G", player: "S"}
        pinned = ["items: " + written(rest[:3])] if rng.random() < 0.5 else []
        marks |= {square: "#" for square in rest[3:] if rng.random() < 0.25}
        self.options = {"guard_reach": rng.choice([0, 1, 1, 2])}
        rows = ["".join(marks.get((x, y), ".") for x in range(width)) for y in range(height)]
        self.begin([*pinned, "map:", *rows])

    def moves(self, square):
        ahead = {way: (square[0] + dx, square[1] + dy) for way, (dx, dy) in solution.WAYS.items()}
        return {way: to for way, to in ahead.items() if self.is_floor(*to)}

    def reachable(self, allowed):
        found = [self.at]
        for square in found:
            found += [s for s in self.moves(square).values() if s not in found and allowed(s)]
        return set(found)

    def safe_squares(self):
        return self.reachable(lambda square: not self.meets_guard(*square))

    def is_valid(self):
        """Whether he starts out of reach and can win."""
        safe = self.safe_squares()
        brink = {s for square in safe for s in self.moves(square).values()} - safe
        if self.meets_guard(*self.at) or not brink:
            return False
        if self.exit not in self.reachable(lambda square: True):
            return False
        if not self.lying:
            return len(safe - {self.at, self.exit}) >= len(ITEMS)
        unsafe = set(self.lying) - safe
        return len(unsafe) <= 1 and unsafe <= brink

    def start(self, shown):
        self.seen["pinned items" if self.lying else "drawn items"] += 1
        if not self.lying:
            self.lying = [tuple(shown["items"][name]) for name in ITEMS]
            assert len(set(self.lying)) == len(ITEMS)
            assert set(self.lying) <= self.safe_squares() - {self.at, self.exit}
        self.items = dict(zip(ITEMS, self.lying, strict=True))

    def legal(self):
        return {"player": [list(self.moves(self.at))]}

    def choose(self, rng):
        moves = self.moves(self.at)
        fatal = [self.meets_guard(*to) and set(self.lying) - {to} for to in moves.values()]
        return rng.choices(list(moves), [0.03 if is_fatal else 1 for is_fatal in fatal])[0]

    def illegal_lines(self):
        return [way for way in solution.WAYS if way not in self.moves(self.at)] + ["wait"]

    def step(self, line, shown):
        held, was_asleep = self.held, self.asleep
        self.move(line)
        if not was_asleep and self.meets_guard(*self.at):
            self.seen[f"met at reach {self.reach}"] += 1
            self.seen["last item within reach"] += self.asleep and self.held > held
        self.seen["on the sleeping guard"] += self.asleep and self.at == self.guard
        self.seen["exit too early"] += self.at == self.exit and not self.asleep

    def observation(self):
        lying = {name: square for name, square in self.items.items() if square in self.lying}
        return {
            "map": [row.translate(str.maketrans("SGE", "...")) for row in self.rows],
            "player": self.at,
            "guard": self.guard,
            "exit": self.exit,
            "asleep": self.asleep,
            "items": lying,
            "holding": set(ITEMS) - set(lying),
        }
