"""Capture the Flag, written from its rule sheet alone, with no thought for speed."""

from collections import Counter
from dataclasses import dataclass

MOVES = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
ENEMY = {"red": "blue", "blue": "red"}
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


@dataclass
class Player:
    team: str
    spawn: tuple
    at: tuple | None
    lives: int
    gun: int = 0
    mine: int = 0
    respawn_in: int = 0


def beside(square):
    return {name: (square[0] + dx, square[1] + dy) for name, (dx, dy) in MOVES.items()}


def distance(a, b):
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def written(squares):
    return " ".join(f"{x},{y}" for x, y in squares)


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


class Game:
    """A random small level, and the game on it."""

    def __init__(self, rng):
        self.options = random_options(rng)
        self.width, self.height = rng.choice([(1, 9), (9, 1), (4, 3), (4, 4), (5, 4), (3, 6)])
        squares = [(x, y) for y in range(self.height) for x in range(self.width)]
        size = rng.randint(1, len(squares) // 4)
        bases = {"red": squares[:size], "blue": squares[-size:]}
        ground = rng.sample(squares[size:-size], len(squares) - 2 * size)
        self.flags = {team: {"at": ground.pop(), "carrier": None} for team in ENEMY}
        self.tiles = dict.fromkeys(squares, ".")
        self.mines, self.food = set(), set()
        for square in ground:
            what = rng.choice(["wall", "mine", "food", "", ""])
            if what == "wall":
                self.tiles[square] = "#"
            elif what:
                (self.mines if what == "mine" else self.food).add(square)
        self.players = {}
        seats = rng.randint(1, size)
        for team, base in bases.items():
            self.tiles.update(dict.fromkeys(base, team[0]))
            for number, spawn in enumerate(rng.sample(base, seats), 1):
                self.players[f"{team}{number}"] = Player(team, spawn, spawn, self.options["lives"])
        self.violence = rng.choice([0.2, 0.9])
        self.ambition = rng.choice([0.05, 0.05, 0.6])
        self.tick = 0
        self.food_due = self.next_food_ticks()
        self.result = None
        self.seen = Counter()

    def rows(self):
        return ["".join(self.tiles[x, y] for x in range(self.width)) for y in range(self.height)]

    def level(self):
        places = {"mines": sorted(self.mines), "food": sorted(self.food)}
        for team in ENEMY:
            places[f"{team}_spawns"] = [p.spawn for p in self.players.values() if p.team == team]
            places[f"{team}_flag"] = [self.flags[team]["at"]]
        return [
            *(f"{key}: {written(at)}" for key, at in places.items() if at),
            "map:",
            *self.rows(),
        ]

    def moves(self, team, square):
        open_tiles = (".", team[0])
        return {name: s for name, s in beside(square).items() if self.tiles.get(s) in open_tiles}

    def steps_from(self, team, starts):
        steps = dict.fromkeys(starts, 0)
        queue = list(starts)
        for square in queue:
            for ahead in self.moves(team, square).values():
                if ahead not in steps:
                    steps[ahead] = steps[square] + 1
                    queue.append(ahead)
        return steps

    def is_valid(self):
        return all(
            self.flags[ENEMY[player.team]]["at"] in self.steps_from(player.team, [player.spawn])
            for player in self.players.values()
        )

    def start(self, shown):
        """Nothing is drawn before the first tick."""

    def living(self):
        return {seat: player for seat, player in self.players.items() if player.at}

    def occupied(self):
        return {player.at for player in self.living().values()}

    def clear_path(self, source, target):
        return source == target or any(
            self.tiles[s] != "#" and self.clear_path(s, target)
            for s in beside(source).values()
            if distance(s, target) < distance(source, target)
        )

    def weapons(self, player):
        actions = []
        if player.gun == self.options["gun_charge"]:
            for target in sorted(self.occupied() - {player.at} | self.mines):
                if distance(player.at, target) > self.options["gun_range"]:
                    continue
                if self.options["walls_block_shots"] == "off" or self.clear_path(player.at, target):
                    actions.append(f"shoot {written([target])}")
                else:
                    self.seen["shot blocked by a wall"] += 1
        if player.mine == self.options["mine_charge"] and player.at not in self.mines:
            actions.append("mine")
        return actions

    def slots(self, seat):
        player = self.players[seat]
        flag = self.flags[ENEMY[player.team]]
        handling = ["take"] if flag == {"at": player.at, "carrier": None} else []
        handling += ["drop"] if flag["carrier"] == seat else []
        moves = self.moves(player.team, player.at)
        charges = ["charge gun", "charge mine"]
        return [["wait", *slot] for slot in (self.weapons(player), handling, moves, charges)]

    def legal(self):
        return {} if self.result else {seat: self.slots(seat) for seat in self.living()}

    def choose_order(self, rng, seat):
        """Lean towards fetching the flag, or no game would ever be won."""
        player = self.players[seat]
        weapon, flag, move, charge = self.slots(seat)
        carrying = "drop" in flag
        home = [square for square, tile in self.tiles.items() if tile == player.team[0]]
        goals = home if carrying else [self.flags[ENEMY[player.team]]["at"]]
        steps = self.steps_from(player.team, goals)
        ahead = {"wait": player.at} | self.moves(player.team, player.at)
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
        return f"{seat} " + "; ".join(rng.sample(picks, len(picks)))

    def choose(self, rng):
        seats = [seat for seat in self.living() if rng.random() < 0.9]
        rng.shuffle(seats)
        return " | ".join(self.choose_order(rng, seat) for seat in seats) or "wait"

    def illegal_lines(self):
        lines = [f"{seat} wait" for seat, player in self.players.items() if not player.at]
        for seat, slots in self.legal().items():
            targets = [f"shoot {written([s])}" for s in sorted(self.occupied() | self.mines)]
            actions = [*MOVES, "mine", "take", "drop", *targets]
            lines += [f"{seat} {a}" for a in actions if not any(a in slot for slot in slots)]
            lines += [f"{seat} wait | {seat} wait", f"{seat} charge gun; charge mine"]
        return lines

    def step(self, line, shown):
        self.tick += 1
        orders = {}
        for order in [] if line == "wait" else line.split(" | "):
            seat, actions = order.split(" ", 1)
            orders[seat] = actions.split("; ")
        dead_before = [player for player in self.players.values() if not player.at]
        self.fire(orders)
        self.handle_flags(orders)
        if self.result:
            return
        entered = self.move(orders)
        self.seen["stepped on a mine"] += len(entered & self.mines)
        self.explode(entered & self.mines)
        self.remove_dead()
        self.eat_and_charge(orders)
        self.respawn(dead_before)
        self.adopt_new_food({tuple(square) for square in shown["food"]} - self.food)
        if self.tick == self.options["max_ticks"]:
            self.result = "draw"

    def orders_of_living(self, orders):
        living = self.living()
        return [(seat, living[seat], order) for seat, order in orders.items() if seat in living]

    def fire(self, orders):
        targets, layers = set(), []
        for _, player, order in self.orders_of_living(orders):
            if "mine" in order:
                player.mine = 0
                layers.append(player)
            for shot in (action for action in order if action.startswith("shoot")):
                target = tuple(map(int, shot.split()[1].split(",")))
                player.gun = 0
                targets.add(target)
                self.seen["shot underfoot"] += target == player.at
                for other in self.living().values():
                    if other is not player and other.at == target:
                        other.lives -= 1
        blasts = self.explode(targets & self.mines)
        for player in layers:
            self.mines.add(player.at)
            self.seen["mine laid while dying"] += player.lives <= 0
            self.seen["new mine in a blast"] += any(distance(b, player.at) == 1 for b in blasts)
        self.remove_dead()

    def explode(self, mines):
        blasts = list(mines)
        for blast in blasts:
            self.mines.remove(blast)
            for player in self.living().values():
                player.lives -= {0: 2, 1: 1}.get(distance(blast, player.at), 0)
            if self.options["chain_mines"] == "on":
                caught = set(beside(blast).values()) & self.mines - set(blasts)
                self.seen["chain"] += len(caught)
                blasts += caught
        return blasts

    def remove_dead(self):
        for seat, player in self.living().items():
            if player.lives <= 0:
                flag = self.flags[ENEMY[player.team]]
                if flag["carrier"] == seat:
                    flag["carrier"] = None
                    self.seen["carrier died"] += 1
                player.at = None
                player.lives = player.gun = player.mine = 0
                player.respawn_in = self.options["respawn"]

    def handle_flags(self, orders):
        for seat, player, order in self.orders_of_living(orders):
            flag = self.flags[ENEMY[player.team]]
            if "take" in order:
                flag["carrier"] = seat
            if "drop" in order:
                flag["carrier"] = None
                if self.tiles[player.at] == player.team[0]:
                    self.result = player.team
                    return
                self.seen["flag dropped in the field"] += 1

    def move(self, orders):
        entered = set()
        for seat, player, order in self.orders_of_living(orders):
            for target in [s for name, s in beside(player.at).items() if name in order]:
                if target in self.occupied():
                    self.seen["move blocked"] += 1
                    continue
                player.at = target
                entered.add(target)
                flag = self.flags[ENEMY[player.team]]
                if flag["carrier"] == seat:
                    flag["at"] = target
        return entered

    def eat_and_charge(self, orders):
        for seat, player in self.living().items():
            if player.at in self.food:
                self.food.remove(player.at)
                player.lives += 1
                self.seen["ate"] += 1
            if "charge gun" in orders.get(seat, []):
                player.gun = min(player.gun + 1, self.options["gun_charge"])
            if "charge mine" in orders.get(seat, []):
                player.mine = min(player.mine + 1, self.options["mine_charge"])

    def respawn(self, dead):
        for player in dead:
            if player.respawn_in > 1:
                player.respawn_in -= 1
            elif player.spawn in self.occupied():
                self.seen["respawn blocked"] += 1
            else:
                player.at, player.lives, player.respawn_in = player.spawn, self.options["lives"], 0
                self.seen["respawned on a mine"] += player.at in self.mines

    def next_food_ticks(self):
        low, high = self.options["food_min"], self.options["food_max"]
        return {self.tick + gap for gap in range(low, high + 1) if gap}

    def adopt_new_food(self, new):
        """`food_due` holds every tick in which the hidden timer could run out."""
        taken = self.occupied() | self.mines | self.food | {f["at"] for f in self.flags.values()}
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

    def observation(self):
        return {
            "map": self.rows(),
            "players": {seat: vars(player) for seat, player in self.players.items()},
            "flags": self.flags,
            "mines": self.mines,
            "food": self.food,
        }
