from solutions import module_of

from models import Model, written

solution = module_of("ctf")
WAYS, ENEMY, beside = solution.WAYS, solution.ENEMY, solution.beside
RARE = [
    "red",
    "blue",
    "draw",
    "chain",
    "shot blocked by a wall",
    "shot underfoot",
    "new mine in a blast",
    "mine laid while dying",
    "flag dropped in the field",
    "carrier died",
    "move blocked",
    "stepped on a mine",
    "ate",
    "new food",
    "respawn blocked",
    "respawned on a mine",
]


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def random_options(rng):
    food_min = rng.choice([0, 1, 3, 8])
    return {
        "lives": rng.choice([1, 2, 2, 4]),
        "gun_charge": rng.choice([1, 2, 4]),
        "mine_charge": rng.choice([1, 1, 3]),
        "gun_range": rng.choice([1, 2, 3, 5, 5]),
        "respawn": rng.choice([1, 2, 5]),
        "food_min": food_min,
        "food_max": food_min and food_min + rng.randint(0, 3),
        "max_ticks": rng.choice([10, 60, 60]),
        "chain_mines": rng.choice(["on", "off"]),
        "walls_block_shots": rng.choice(["on", "off"]),
    }


class Game(Model, solution.Game):
    def __init__(self, rng):
        self.options = random_options(rng)
        width, height = rng.choice([(1, 9), (9, 1), (4, 3), (4, 4), (5, 4), (3, 6)])
        squares = [(x, y) for y in range(height) for x in range(width)]
        size = rng.randint(1, len(squares) // 4)
        ground = rng.sample(squares[size:-size], len(squares) - 2 * size)
        places = {f"{team}_flag": [ground.pop()] for team in ENEMY}
        self.tiles = dict.fromkeys(squares, ".")
        for square in ground:
            what = rng.choice(["wall", "mines", "food", "", ""])
            if what == "wall":
                self.tiles[square] = "#"
            elif what:
                places.setdefault(what, []).append(square)
        seats = rng.randint(1, size)
        for team, base in {"red": squares[:size], "blue": squares[-size:]}.items():
            self.tiles.update(dict.fromkeys(base, team[0]))
            places[f"{team}_spawns"] = rng.sample(base, seats)
        self.violence = rng.choice([0.2, 0.9])
        self.ambition = rng.choice([0.05, 0.05, 0.6])
        rows = ["".join(self.tiles[x, y] for x in range(width)) for y in range(height)]
        self.begin([*(f"{key}: {written(at)}" for key, at in places.items()), "map:", *rows])
        self.food_due = self.next_food_ticks()

    def steps_from(self, team, starts):
        steps = dict.fromkeys(starts, 0)
        queue = list(starts)
        for square in queue:
            for ahead in (beside(square, way) for way in WAYS):
                if ahead not in steps and self.tile(*ahead) in (".", team[0]):
                    steps[ahead] = steps[square] + 1
                    queue.append(ahead)
        return steps

    def is_valid(self):
        return all(
            self.flags[ENEMY[player.team]] in self.steps_from(player.team, [player.spawn])
            for player in self.players.values()
        )

    def occupied(self):
        return {player.at for player in self.players.values() if player.at}

    def shots(self):
        return [f"shoot {written([target])}" for target in sorted(self.occupied() | self.mines)]

    def slots(self, player):
        handling = ["drop"] if self.carriers[ENEMY[player.team]] else ["take"]
        return [
            ["wait", *(pick for pick in slot if self.is_legal(player, *pick.partition(" ")[::2]))]
            for slot in ([*self.shots(), "mine"], handling, WAYS, ["charge gun", "charge mine"])
        ]

    def legal(self):
        return {seat: self.slots(player) for seat, player in self.players.items() if player.at}

    def choose_order(self, rng, player):
        """Lean towards fetching the flag, or no game would ever be won."""
        weapon, flag, move, charge = self.slots(player)
        carrying = "drop" in flag
        home = [square for square, tile in self.tiles.items() if tile == player.team[0]]
        steps = self.steps_from(player.team, home if carrying else [self.flags[ENEMY[player.team]]])
        ahead = {"wait": player.at} | {way: beside(player.at, way) for way in WAYS}
        best = min(move, key=lambda name: steps.get(ahead[name], len(self.tiles)))
        handle = rng.random() < (0.15 if carrying and player.at not in home else self.ambition)
        picks = [
            rng.choice(weapon) if rng.random() < self.violence else "wait",
            flag[-1] if handle else "wait",
            best if rng.random() < self.ambition else rng.choice(move),
            rng.choice(charge),
        ]
        if rng.random() < 0.5:
            picks = [pick for pick in picks if pick != "wait"] or ["wait"]
        return f"{player.name} " + "; ".join(rng.sample(picks, len(picks)))

    def choose(self, rng):
        players = [player for player in self.players.values() if player.at and rng.random() < 0.9]
        rng.shuffle(players)
        return " | ".join(self.choose_order(rng, player) for player in players) or "wait"

    def illegal_lines(self):
        lines = [f"{seat} wait" for seat, player in self.players.items() if not player.at]
        for seat, slots in self.legal().items():
            actions = [*WAYS, "mine", "take", "drop", *self.shots()]
            lines += [f"{seat} {a}" for a in actions if not any(a in slot for slot in slots)]
            lines += [f"{seat} wait | {seat} wait", f"{seat} charge gun; charge mine"]
        return lines

    def step(self, line, shown):
        food, dead = set(self.food), [player for player in self.players.values() if not player.at]
        self.blasts = []
        self.play(line)
        if self.result in ENEMY:
            return
        self.seen["ate"] += len(food - self.food)
        for player in dead:
            self.seen["respawn blocked"] += not player.at and self.tick >= player.returns
            self.seen["respawned on a mine"] += player.at in self.mines
        self.adopt_new_food({tuple(square) for square in shown["food"]} - self.food)

    def may_shoot(self, player, at):
        allowed = super().may_shoot(player, at)
        is_near = 0 < distance(player.at, at) <= self.options["gun_range"]
        self.seen["shot blocked by a wall"] += (
            is_near and self.is_full(player, "gun") and not allowed
        )
        return allowed

    def blast(self, at):
        if at in self.mines:
            self.blasts.append(at)
            if self.options["chain_mines"] == "on":
                self.seen["chain"] += any(beside(at, way) in self.mines for way in WAYS)
        super().blast(at)

    def remove_dead(self):
        self.seen["carrier died"] += any(p and p.lives <= 0 for p in self.carriers.values())
        super().remove_dead()

    def use_weapons(self, orders):
        self.seen["shot underfoot"] += any(rest == written([p.at]) for p, _, rest in orders)
        layers = [(player, player.at) for player, verb, _ in orders if verb == "mine"]
        super().use_weapons(orders)
        for player, at in layers:
            self.seen["mine laid while dying"] += not player.at
            self.seen["new mine in a blast"] += any(distance(b, at) == 1 for b in self.blasts)

    def move(self, orders):
        self.seen["flag dropped in the field"] += any(p.at and v == "drop" for p, v, _ in orders)
        walkers = [(player, player.at) for player, verb, _ in orders if verb in WAYS and player.at]
        mines = len(self.mines)
        super().move(orders)
        self.seen["move blocked"] += any(player.at == at for player, at in walkers)
        self.seen["stepped on a mine"] += len(self.mines) < mines

    def next_food_ticks(self):
        low, high = self.options["food_min"], self.options["food_max"]
        return {self.tick + gap for gap in range(low, high + 1) if gap}

    def adopt_new_food(self, new):
        """`food_due` holds every tick in which the hidden timer could run out."""
        taken = self.occupied() | self.mines | self.food | set(self.flags.values())
        free = {square for square, tile in self.tiles.items() if tile == "."} - taken
        if new:
            assert self.tick in self.food_due, "food came at the wrong time"
            assert len(new) == 1 and new <= free, "food came in the wrong place"
            self.food |= new
            self.food_due = self.next_food_ticks()
            self.seen["new food"] += 1
        elif self.tick in self.food_due:
            self.food_due.remove(self.tick)
            if not free:
                self.food_due |= self.next_food_ticks()
            assert self.food_due, "food is overdue"

    def describe(self, player):
        fields = {name: getattr(player, name) for name in ("team", "spawn", "at", "lives")}
        # A tick that wins the game stops before the dead count down.
        wait = 0 if player.at else max(1, player.returns - self.tick + (self.result in ENEMY))
        return fields | player.charge | {"respawn_in": min(wait, self.options["respawn"])}

    def observation(self):
        return {
            "map": self.rows,
            "players": {seat: self.describe(player) for seat, player in self.players.items()},
            "flags": {
                team: {"at": self.flags[team], "carrier": carrier and carrier.name}
                for team, carrier in self.carriers.items()
            },
            "mines": self.mines,
            "food": self.food,
        }
