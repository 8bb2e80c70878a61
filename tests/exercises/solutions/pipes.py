"""A right answer to Pipes' exercise. It is for the tests alone."""

import itertools
import sys


def yes(value):
    return "yes" if value else "no"


class Element:
    def __init__(self, kind, details):
        self.kind = kind
        self.ports = int(details["ports"])
        self.tank = int(details["tank"])
        self.input = details.get("in")
        self.output = details.get("out")
        self.water = 0
        self.broken = False
        self.stock = 0


class Pipe:
    def __init__(self, first, second, capacity):
        self.ends = [first, second]
        self.capacity = int(capacity)
        self.water = 0
        self.leaking = False


class Player:
    def __init__(self, team, number, on):
        self.name = f"{team}{number}"
        self.is_plumber = team == "plumber"
        self.on = on
        self.end = None
        self.pump = False


class Game:
    def __init__(self, level):
        lines = [line.split(": ") for line in level]
        self.keys = dict(lines)
        self.elements, self.pipes, self.players = {}, {}, []
        for key, value in lines:
            name, *words = value.split()
            details = self.keys | dict(zip(words[::2], words[1::2], strict=False))
            if key in ("spring", "pump", "cistern"):
                self.elements[name] = Element(key, details)
            if key == "pipe":
                second = None if words[1] == "-" else words[1]
                self.pipes[name] = Pipe(words[0], second, details["capacity"])
        for index in range(4):
            for team in ("plumber", "saboteur"):
                starts = self.keys[team + "s"].split()
                if index < len(starts):
                    self.players.append(Player(team, index + 1, starts[index]))
        self.round = 1
        self.delivered = 0
        self.spilled = 0
        self.result = "playing"
        self.begin_turn(0)

    def option(self, key):
        return int(self.keys[key])

    def begin_turn(self, index):
        self.index = index
        self.player = self.players[index]
        self.steps_left = self.option("actions")
        must_leave = self.keys["no_camping"] == "on" and self.player.on in self.pipes
        self.camp = self.player.on if must_leave else None

    def attached(self, element):
        return [name for name, pipe in self.pipes.items() if element in pipe.ends]

    def of_kind(self, kind):
        return {name: e for name, e in self.elements.items() if e.kind == kind}

    def new_name(self, stem):
        names = (f"{stem}{number}" for number in itertools.count(1))
        return next(n for n in names if n not in self.pipes and n not in self.elements)

    def has_other_route(self, name):
        start, goal = self.pipes[name].ends
        reached = [start]
        for element in reached:
            for other in self.attached(element):
                if other != name and None not in self.pipes[other].ends:
                    reached += [end for end in self.pipes[other].ends if end not in reached]
        return goal in reached

    def move(self, me, to):
        if me.on in self.pipes:
            if to not in self.pipes[me.on].ends:
                return False
        elif to not in self.attached(me.on) or any(p.on == to for p in self.players):
            return False
        if to in (me.end, self.camp):
            return False
        me.on = to
        return True

    def direct(self, me, first, second):
        pipes = self.attached(me.on)
        if me.on not in self.of_kind("pump") or first == second:
            return False
        if first not in pipes or second not in pipes:
            return False
        self.elements[me.on].input, self.elements[me.on].output = first, second
        return True

    def puncture(self, me):
        if me.is_plumber or me.on not in self.pipes or self.pipes[me.on].leaking:
            return False
        self.pipes[me.on].leaking = True
        return True

    def repair(self, me):
        if not me.is_plumber:
            return False
        if me.on in self.pipes and self.pipes[me.on].leaking:
            self.pipes[me.on].leaking = False
            return True
        if me.on in self.elements and self.elements[me.on].broken:
            self.elements[me.on].broken = False
            return True
        return False

    def may_take_end(self, me, name):
        return me.is_plumber and me.end is None and name in self.attached(me.on)

    def replace_in(self, element, old, new):
        if element.input == old:
            element.input = new
        if element.output == old:
            element.output = new

    def detach(self, me, name):
        ends = self.pipes[name].ends
        if not self.may_take_end(me, name) or None in ends:
            return False
        if self.keys["keep_connected"] == "on" and not self.has_other_route(name):
            return False
        ends[ends.index(me.on)] = None
        self.replace_in(self.elements[me.on], name, None)
        me.end = name
        return True

    def grab(self, me, name):
        if not self.may_take_end(me, name) or None not in self.pipes[name].ends:
            return False
        if any(p.end == name for p in self.players):
            return False
        me.end = name
        return True

    def has_free_port(self, name):
        return len(self.attached(name)) < self.elements[name].ports

    def attach(self, me):
        if me.end is None or me.on not in self.elements:
            return False
        ends = self.pipes[me.end].ends
        if me.on in ends or not self.has_free_port(me.on):
            return False
        ends[ends.index(None)] = me.on
        me.end = None
        return True

    def drop(self, me):
        had_end, me.end = me.end is not None, None
        return had_end

    def take(self, me):
        cistern = self.elements.get(me.on)
        if not me.is_plumber or me.pump or not cistern or not cistern.stock:
            return False
        cistern.stock = 0
        me.pump = True
        return True

    def feeds(self, element, pipe):
        return self.elements[element].kind == "spring" or self.elements[element].output == pipe

    def insert(self, me):
        if not me.pump or me.on not in self.pipes or None in self.pipes[me.on].ends:
            return False
        old, new, name = me.on, self.new_name("pipe"), self.new_name("pump")
        first, second = self.pipes[old].ends
        backwards = self.feeds(second, old) and not self.feeds(first, old)
        pump = self.elements[name] = Element("pump", self.keys)
        pump.input, pump.output = (new, old) if backwards else (old, new)
        self.pipes[new] = Pipe(name, second, self.pipes[old].capacity)
        self.pipes[old].ends[1] = name
        self.replace_in(self.elements[second], old, new)
        me.on = name
        me.pump = False
        return True

    def end(self, me):
        self.steps_left = 1
        return True

    def drain(self, pumps):
        for pipe in self.pipes.values():
            if pipe.leaking or None in pipe.ends:
                self.spilled += pipe.water
                pipe.water = 0
        for cistern in self.of_kind("cistern"):
            for name in self.attached(cistern):
                self.delivered += self.pipes[name].water
                self.pipes[name].water = 0
        for pump in pumps:
            if pump.input:
                amount = min(self.pipes[pump.input].water, pump.tank - pump.water)
                self.pipes[pump.input].water -= amount
                pump.water += amount

    def fill(self, pumps):
        for pump in pumps:
            if pump.output:
                pipe = self.pipes[pump.output]
                amount = min(pump.water, pipe.capacity - pipe.water)
                pump.water -= amount
                pipe.water += amount
        for spring in self.of_kind("spring"):
            for name in self.attached(spring):
                self.pipes[name].water = self.pipes[name].capacity

    def is_due(self, key):
        return self.option(key) != 0 and self.round % self.option(key) == 0

    def supply(self):
        for name, cistern in self.of_kind("cistern").items():
            has_free_end = any(None in self.pipes[pipe].ends for pipe in self.attached(name))
            if self.is_due("pipe_every") and self.has_free_port(name) and not has_free_end:
                self.pipes[self.new_name("pipe")] = Pipe(name, None, self.keys["capacity"])
            if self.is_due("pump_every"):
                cistern.stock = 1

    def end_turn(self):
        pumps = [pump for pump in self.of_kind("pump").values() if not pump.broken]
        self.drain(pumps)
        self.fill(pumps)
        if self.index + 1 < len(self.players):
            self.begin_turn(self.index + 1)
        elif self.round < self.option("rounds"):
            self.supply()
            self.round += 1
            self.begin_turn(0)
        elif self.delivered == self.spilled:
            self.result = "draw"
        else:
            self.result = "plumbers" if self.delivered > self.spilled else "saboteurs"

    def play(self, line):
        verb, *names = line.split()
        if verb == "break":
            self.elements[names[0]].broken = True
            return
        ends_turn = verb == "end" or self.steps_left == 1
        if self.player.on == self.camp and ends_turn and verb not in ("move", "insert"):
            return
        if getattr(self, verb)(self.player, *names):
            self.steps_left -= 1
        if self.steps_left == 0:
            self.end_turn()

    def fields(self):
        yield f"turn={self.player.name if self.result == 'playing' else '-'} round={self.round}"
        yield f"delivered={self.delivered} spilled={self.spilled} result={self.result}"
        for p in self.players:
            yield f"{p.name}.on={p.on} {p.name}.end={p.end or '-'} {p.name}.pump={yes(p.pump)}"
        for name, pipe in self.pipes.items():
            yield f"{name}.ends=" + ",".join(end or "-" for end in pipe.ends)
            yield f"{name}.water={pipe.water} {name}.leaking={yes(pipe.leaking)}"
        for name, pump in self.of_kind("pump").items():
            yield f"{name}.water={pump.water} {name}.broken={yes(pump.broken)}"
            yield f"{name}.in={pump.input or '-'} {name}.out={pump.output or '-'}"
        for name, cistern in self.of_kind("cistern").items():
            yield f"{name}.pumps={cistern.stock}"


def answer(text):
    level, script = text.split("\nplay\n")
    game = Game(level.split("\n"))
    for line in script.splitlines():
        game.play(line)
        yield "state " + " ".join(game.fields())


if __name__ == "__main__":
    for state in answer(sys.stdin.read()):
        print(state)
