"""A right answer to Capture the Flag's exercise. It is for the tests alone."""

import sys

WAYS = {"up": (0, -1), "down": (0, 1), "left": (-1, 0), "right": (1, 0)}
ENEMY = {"red": "blue", "blue": "red"}


def square(text):
    x, y = text.split(",")
    return int(x), int(y)


def show(at):
    return "-" if at is None else f"{at[0]},{at[1]}"


def beside(at, way):
    return at[0] + WAYS[way][0], at[1] + WAYS[way][1]


class Player:
    def __init__(self, name, team, spawn, lives):
        self.name, self.team, self.spawn = name, team, spawn
        self.at = spawn
        self.lives = lives
        self.charge = {"gun": 0, "mine": 0}
        self.returns = None


class Game:
    def __init__(self, level):
        self.rows = level[level.index("map:") + 1 :]
        self.keys = dict(line.split(": ") for line in level if ": " in line)
        self.players = {}
        for team in ENEMY:
            for number, spawn in enumerate(self.squares(f"{team}_spawns"), start=1):
                name = f"{team}{number}"
                self.players[name] = Player(name, team, spawn, self.option("lives"))
        self.flags = {team: square(self.keys[f"{team}_flag"]) for team in ENEMY}
        self.carriers = dict.fromkeys(ENEMY)
        self.mines = set(self.squares("mines"))
        self.food = set(self.squares("food"))
        self.tick = 0
        self.result = "playing"

    def option(self, key):
        return int(self.keys[key])

    def squares(self, key):
        return [square(word) for word in self.keys.get(key, "").split()]

    def tile(self, x, y):
        inside = 0 <= y < len(self.rows) and 0 <= x < len(self.rows[0])
        return self.rows[y][x] if inside else "#"

    def player_on(self, at):
        return next((p for p in self.players.values() if p.at == at), None)

    def is_full(self, player, weapon):
        return player.charge[weapon] == self.option(f"{weapon}_charge")

    def has_path(self, at, to):
        if self.tile(*at) == "#":
            return False
        (x, y), steps = at, []
        if x != to[0]:
            steps.append((x + (1 if to[0] > x else -1), y))
        if y != to[1]:
            steps.append((x, y + (1 if to[1] > y else -1)))
        return at == to or any(self.has_path(step, to) for step in steps)

    def may_shoot(self, player, at):
        if not self.is_full(player, "gun"):
            return False
        if abs(at[0] - player.at[0]) + abs(at[1] - player.at[1]) > self.option("gun_range"):
            return False
        if self.keys["walls_block_shots"] == "on" and not self.has_path(player.at, at):
            return False
        return at in self.mines or self.player_on(at) not in (None, player)

    def is_legal(self, player, verb, rest):
        prize = ENEMY[player.team]
        if verb in WAYS:
            return self.tile(*beside(player.at, verb)) in (".", player.team[0])
        if verb == "shoot":
            return self.may_shoot(player, square(rest))
        if verb == "mine":
            return self.is_full(player, "mine") and player.at not in self.mines
        if verb == "take":
            return self.flags[prize] == player.at
        if verb == "drop":
            return self.carriers[prize] is player
        return True

    def read_orders(self, line):
        orders = []
        for order in [] if line == "wait" else line.split("|"):
            name, text = order.split(None, 1)
            player = self.players[name]
            if player.at is None:
                continue
            for pick in text.split(";"):
                verb, _, rest = pick.strip().partition(" ")
                if self.is_legal(player, verb, rest):
                    orders.append((player, verb, rest))
        return orders

    def hurt(self, at, damage):
        victim = self.player_on(at)
        if victim:
            victim.lives -= damage

    def blast(self, at):
        if at not in self.mines:
            return
        self.mines.remove(at)
        self.hurt(at, 2)
        for way in WAYS:
            self.hurt(beside(at, way), 1)
            if self.keys["chain_mines"] == "on":
                self.blast(beside(at, way))

    def remove_dead(self):
        for player in self.players.values():
            if player.at is not None and player.lives <= 0:
                if self.carriers[ENEMY[player.team]] is player:
                    self.carriers[ENEMY[player.team]] = None
                player.at = None
                player.lives = 0
                player.charge = dict.fromkeys(player.charge, 0)
                player.returns = self.tick + self.option("respawn")

    def use_weapons(self, orders):
        for player, verb, rest in orders:
            if verb == "shoot":
                player.charge["gun"] = 0
                if square(rest) != player.at:
                    self.hurt(square(rest), 1)
                self.blast(square(rest))
        for player, verb, _ in orders:
            if verb == "mine":
                player.charge["mine"] = 0
                self.mines.add(player.at)
        self.remove_dead()

    def use_flags(self, orders):
        for player, verb, _ in orders:
            if verb == "take" and player.at:
                self.carriers[ENEMY[player.team]] = player
            if verb == "drop" and player.at:
                self.carriers[ENEMY[player.team]] = None
                if self.tile(*player.at) == player.team[0]:
                    self.result = player.team
                    return

    def move(self, orders):
        entered = []
        for player, verb, _ in orders:
            if verb in WAYS and player.at and not self.player_on(beside(player.at, verb)):
                player.at = beside(player.at, verb)
                entered.append(player.at)
        for team, carrier in self.carriers.items():
            if carrier:
                self.flags[team] = carrier.at
        for at in entered:
            self.blast(at)
        self.remove_dead()

    def eat(self):
        for player in self.players.values():
            if player.at in self.food:
                self.food.remove(player.at)
                player.lives += 1

    def charge(self, orders):
        for player, verb, weapon in orders:
            if verb == "charge" and player.at and not self.is_full(player, weapon):
                player.charge[weapon] += 1

    def respawn(self):
        for player in self.players.values():
            is_due = player.at is None and self.tick >= player.returns
            if is_due and not self.player_on(player.spawn):
                player.at = player.spawn
                player.lives = self.option("lives")

    def play(self, line):
        if line.startswith("food"):
            self.food.add(square(line.split()[1]))
            return
        self.tick += 1
        orders = self.read_orders(line)
        self.use_weapons(orders)
        self.use_flags(orders)
        if self.result != "playing":
            return
        self.move(orders)
        self.eat()
        self.charge(orders)
        self.respawn()
        if self.tick == self.option("max_ticks"):
            self.result = "draw"

    def fields(self):
        for name, p in self.players.items():
            yield f"{name}.at={show(p.at)} {name}.lives={p.lives}"
            yield f"{name}.gun={p.charge['gun']} {name}.mine={p.charge['mine']}"
        for team, carrier in self.carriers.items():
            yield f"{team}.flag={show(self.flags[team])}"
            yield f"{team}.carrier={carrier.name if carrier else '-'}"
        yield "mines=" + (";".join(map(show, self.mines)) or "-")
        yield "food=" + (";".join(map(show, self.food)) or "-")
        yield f"result={self.result}"


def answer(text):
    level, script = text.split("\nplay\n")
    game = Game(level.split("\n"))
    for line in script.splitlines():
        game.play(line)
        yield "state " + " ".join(game.fields())


if __name__ == "__main__":
    for state in answer(sys.stdin.read()):
        print(state)
