"""Pipes in the Desert without `extended`, written from its rule sheet alone."""

from collections import Counter
from itertools import count, permutations, zip_longest

MAX_ELEMENTS = 64
MAX_PIPES = 128
RARE = [
    "plumbers",
    "saboteurs",
    "draw",
    *("direct", "puncture", "repair", "detach", "grab", "attach", "drop", "take", "insert"),
    "inserted backwards",
    "detached under someone",
    "forced off a pipe",
    "kept from stepping back",
    "kept connected",
    "pump broke",
    "pipe made",
    "insert at the limit",
    "no pipe made at the limit",
]
# How much the random player likes each verb; the rest count 1.
APPETITE = {"take": 30, "insert": 30, "move": 6, "attach": 5, "grab": 2, "end": 0.3}


def random_options(rng):
    return {
        "rounds": rng.choice([1, 1, 6, 6, 12]),
        "actions": rng.choice([2, 2, 3, 5]),
        "no_camping": rng.choice(["on", "on", "off"]),
        "keep_connected": rng.choice(["on", "off"]),
        "capacity": rng.randint(1, 4),
        "tank": rng.randint(1, 6),
        "ports": rng.choice([2, 3, 4, 8]),
        "break_percent": rng.choice([0, 10, 30, 100]),
        "pipe_every": rng.choice([0, 1, 3]),
        "pump_every": rng.choice([0, 1, 1, 2]),
    }


class Game:
    """A random level, mostly small but now and then near a size limit, and the game on it."""

    def __init__(self, rng):
        self.options = random_options(rng)
        size, pipes = rng.randint(2, 6), rng.randint(1, 8)
        if rng.random() < 0.15:
            size, pipes = rng.choice([(MAX_ELEMENTS - 1, MAX_ELEMENTS), (48, MAX_PIPES - 1)])
            self.options.update(rounds=3, actions=4, ports=8, pipe_every=1, pump_every=1)
        self.elements, self.pipes = {}, {}
        self.lay_elements(rng, size)
        self.lay_pipes(rng, pipes)
        cisterns = list(self.of_kind("cistern"))
        teams = [
            [(f"{role}{n + 1}", role, rng.choice(places)) for n in range(rng.randint(2, 4))]
            for role, places in (("plumber", cisterns), ("saboteur", list(self.elements)))
        ]
        self.players = {
            seat: {"team": role + "s", "on": place, "end": None, "pump": False}
            for pair in zip_longest(*teams)
            for seat, role, place in filter(None, pair)
        }
        self.round = 1
        self.produced = self.delivered = self.spilled = 0
        self.result = None
        self.seen = Counter()
        self.begin_turn(0)

    def lay_elements(self, rng, size):
        kinds = rng.choices(["spring", "cistern", "pump"], [1, 1, 3], k=size - 2)
        kinds = rng.sample(["spring", "cistern", *kinds], size)
        places = rng.sample([(x, y) for x in range(12) for y in range(12)], size)
        for number, (kind, at) in enumerate(zip(kinds, places, strict=True), 1):
            # Some names are those that new things would get, even things of another kind.
            name = rng.choice([f"E{number}", f"pump{number}", f"pipe{2 * number}"])
            ports = self.options["ports"] if size > 6 else rng.randint(2, 5)
            element = self.elements[name] = {"kind": kind, "at": at, "ports": ports}
            if kind == "pump":
                element |= {"tank": rng.randint(1, 6), "water": 0, "broken": False}
            if kind == "cistern":
                element["pumps"] = 0

    def lay_pipes(self, rng, wanted):
        names = list(self.elements)
        while len(self.pipes) < max(wanted, len(names) - 1):
            number = len(self.pipes) + 1
            free = [name for name in names if self.has_free_port(name)]
            if number < len(names):  # A tree first, so that the network is connected.
                ends = [names[number], rng.choice([n for n in names[:number] if n in free])]
                rng.shuffle(ends)
            elif len(free) > 1:
                ends = rng.sample(free, 2)
                ends[1] = None if rng.random() < 0.15 else ends[1]
            else:
                break
            name = rng.choice([f"p{number}", f"pipe{2 * number - 1}"])
            self.add_pipe(name, ends, rng.randint(1, 4))
        for name, pump in self.of_kind("pump").items():
            choices = [*self.attached(name), *([None, None] if rng.random() < 0.2 else [None])]
            pump["in"], pump["out"] = rng.sample(choices, 2)

    def level(self):
        """The level's lines, with each figure that equals its option left to the default."""

        def details(thing, *keys):
            given = [key for key in keys if thing.get(key) not in (None, self.options.get(key))]
            return "".join(f" {key} {thing[key]}" for key in given)

        lines = [
            f"{e['kind']}: {name} at {e['at'][0]},{e['at'][1]}"
            + details(e, "ports", "tank", "in", "out")
            for name, e in self.elements.items()
        ]
        lines += [
            f"pipe: {name} {p['ends'][0]} {p['ends'][1] or '-'}" + details(p, "capacity")
            for name, p in self.pipes.items()
        ]
        for team in ("plumbers", "saboteurs"):
            places = [player["on"] for player in self.players.values() if player["team"] == team]
            lines.append(f"{team}: " + " ".join(places))
        return lines

    def is_valid(self):
        return True

    def start(self, shown):
        """Nothing is drawn before the first round ends."""

    def of_kind(self, kind):
        return {name: e for name, e in self.elements.items() if e["kind"] == kind}

    def attached(self, element):
        return [name for name, pipe in self.pipes.items() if element in pipe["ends"]]

    def has_free_port(self, element):
        return len(self.attached(element)) < self.elements[element]["ports"]

    def add_pipe(self, name, ends, capacity):
        self.pipes[name] = {"ends": ends, "capacity": capacity, "water": 0, "leaking": False}

    def new_name(self, stem):
        names = (f"{stem}{number}" for number in count(1))
        return next(n for n in names if n not in self.pipes and n not in self.elements)

    def has_other_route(self, pipe):
        first, second = self.pipes[pipe]["ends"]
        found = [first]
        for element in found:
            for name in self.attached(element):
                if name != pipe:
                    found += [end for end in self.pipes[name]["ends"] if end and end not in found]
            if second in found:
                return True
        return False

    def anyone(self, key, value):
        return any(player[key] == value for player in self.players.values())

    def begin_turn(self, turn):
        self.turn = turn
        self.seat, self.me = list(self.players.items())[turn]
        self.actions_left = self.options["actions"]
        must_leave = self.options["no_camping"] == "on" and self.me["on"] in self.pipes
        self.camp = self.me["on"] if must_leave else None

    def actions_on_pipe(self, pipe):
        actions = [f"move {end}" for end in pipe["ends"] if end]
        if self.me["team"] == "saboteurs":
            return actions + ([] if pipe["leaking"] else ["puncture"])
        if pipe["leaking"]:
            actions.append("repair")
        if self.me["pump"] and None not in pipe["ends"]:
            if len(self.elements) < MAX_ELEMENTS and len(self.pipes) < MAX_PIPES:
                actions.append("insert")
            else:
                self.seen["insert at the limit"] += 1
        return actions

    def actions_on_element(self, here):
        pipes = self.attached(here)
        barred = (self.me["end"], self.camp)
        self.seen["kept from stepping back"] += self.camp in pipes
        actions = [f"move {p}" for p in pipes if not self.anyone("on", p) and p not in barred]
        if self.elements[here]["kind"] == "pump":
            actions += [f"direct {a} {b}" for a, b in permutations(pipes, 2)]
        return actions + (self.plumbing(here) if self.me["team"] == "plumbers" else [])

    def plumbing(self, here):
        element = self.elements[here]
        actions = ["repair"] if element.get("broken") else []
        if element.get("pumps") and not self.me["pump"]:
            actions.append("take")
        if self.me["end"]:
            fits = self.has_free_port(here) and here not in self.pipes[self.me["end"]]["ends"]
            return actions + (["attach"] if fits else [])
        for pipe in self.attached(here):
            if None in self.pipes[pipe]["ends"]:
                actions += [] if self.anyone("end", pipe) else [f"grab {pipe}"]
            elif self.options["keep_connected"] == "off" or self.has_other_route(pipe):
                actions.append(f"detach {pipe}")
            else:
                self.seen["kept connected"] += 1
        return actions

    def actions(self):
        here = self.me["on"]
        on_pipe = self.pipes.get(here)
        actions = self.actions_on_pipe(on_pipe) if on_pipe else self.actions_on_element(here)
        if self.me["end"]:
            actions.append("drop")
        if here != self.camp:
            return [*actions, "end"]
        if self.actions_left > 1:
            return actions
        self.seen["forced off a pipe"] += 1
        return [action for action in actions if action.split()[0] in ("move", "insert")]

    def legal(self):
        return {} if self.result else {self.seat: [self.actions()]}

    def choose(self, rng):
        actions = self.actions()
        verbs = [action.split()[0] for action in actions]
        return rng.choices(actions, [APPETITE.get(v, 1) / verbs.count(v) for v in verbs])[0]

    def illegal_lines(self):
        lines = ["puncture", "repair", "attach", "drop", "take", "insert", "end", "glue", "grease"]
        near = self.attached(self.me["on"]) or list(self.elements)[:3]
        lines += [f"{verb} {name}" for verb in ("move", "detach", "grab") for name in near]
        lines += [f"direct {near[0]} {near[0]}", f"move {self.me['on']}"]
        legal = self.actions()
        return [line for line in lines if line not in legal]

    def step(self, line, shown):
        verb, *names = line.split()
        self.seen[verb] += 1
        self.act(verb, names)
        self.actions_left -= 1
        if verb != "end" and self.actions_left:
            return
        self.move_water()
        if self.turn + 1 < len(self.players):
            self.begin_turn(self.turn + 1)
        elif self.round < self.options["rounds"]:
            self.end_round(shown)
            self.round += 1
            self.begin_turn(0)
        else:
            self.actions_left = 0
            lead = self.delivered - self.spilled
            self.result = "plumbers" if lead > 0 else "saboteurs" if lead < 0 else "draw"

    def act(self, verb, names):
        me, here = self.me, self.me["on"]
        place = self.pipes.get(here) or self.elements[here]
        if verb == "move":
            me["on"] = names[0]
        elif verb == "direct":
            place["in"], place["out"] = names
        elif verb == "puncture":
            place["leaking"] = True
        elif verb == "repair":
            place["leaking" if here in self.pipes else "broken"] = False
        elif verb == "detach":
            ends = self.pipes[names[0]]["ends"]
            ends[ends.index(here)] = None
            me["end"] = names[0]
            place.update({key: None for key in ("in", "out") if place.get(key) == names[0]})
            self.seen["detached under someone"] += self.anyone("on", names[0])
        elif verb == "grab":
            me["end"] = names[0]
        elif verb == "attach":
            ends = self.pipes[me["end"]]["ends"]
            ends[ends.index(None)] = here
            me["end"] = None
        elif verb == "drop":
            me["end"] = None
        elif verb == "take":
            place["pumps"] -= 1
            me["pump"] = True
        elif verb == "insert":
            self.insert(here)

    def insert(self, old):
        pipe = self.pipes[old]
        first, second = (self.elements[end] for end in pipe["ends"])
        feeds = [end["kind"] == "spring" or end.get("out") == old for end in (first, second)]
        backwards = feeds == [False, True]
        self.seen["inserted backwards"] += backwards
        pump, new = self.new_name("pump"), self.new_name("pipe")
        self.add_pipe(new, [pump, pipe["ends"][1]], pipe["capacity"])
        pipe["ends"][1] = pump
        second.update({key: new for key in ("in", "out") if second.get(key) == old})
        self.elements[pump] = {
            "kind": "pump",
            "at": [(a + b) // 2 for a, b in zip(first["at"], second["at"], strict=True)],
            "ports": self.options["ports"],
            "tank": self.options["tank"],
            "water": 0,
            "in": new if backwards else old,
            "out": old if backwards else new,
            "broken": False,
        }
        self.me.update(on=pump, pump=False)

    def move_water(self):
        cisterns, springs = self.of_kind("cistern"), self.of_kind("spring")
        for pipe in self.pipes.values():
            if pipe["leaking"] or None in pipe["ends"]:
                self.spilled += pipe["water"]
                pipe["water"] = 0
            elif any(end in cisterns for end in pipe["ends"]):
                self.delivered += pipe["water"]
                pipe["water"] = 0
        working = [pump for pump in self.of_kind("pump").values() if not pump["broken"]]
        for pump in working:
            if pump["in"]:
                pour(self.pipes[pump["in"]], pump, pump["tank"])
        for pump in working:
            if pump["out"]:
                pour(pump, self.pipes[pump["out"]], self.pipes[pump["out"]]["capacity"])
        for pipe in self.pipes.values():
            if any(end in springs for end in pipe["ends"]):
                self.produced += pipe["capacity"] - pipe["water"]
                pipe["water"] = pipe["capacity"]

    def is_due(self, option):
        return self.options[option] > 0 and self.round % self.options[option] == 0

    def end_round(self, shown):
        for name, pump in self.of_kind("pump").items():
            if not pump["broken"]:
                pump["broken"] = shown["elements"][name]["broken"]
                assert self.options["break_percent"] != (0 if pump["broken"] else 100)
                self.seen["pump broke"] += pump["broken"]
        for name, cistern in self.of_kind("cistern").items():
            has_loose = any(None in self.pipes[pipe]["ends"] for pipe in self.attached(name))
            if self.is_due("pipe_every") and self.has_free_port(name) and not has_loose:
                if len(self.pipes) < MAX_PIPES:
                    self.add_pipe(self.new_name("pipe"), [name, None], self.options["capacity"])
                    self.seen["pipe made"] += 1
                else:
                    self.seen["no pipe made at the limit"] += 1
            if self.is_due("pump_every"):
                cistern["pumps"] = 1

    def observation(self):
        names = [
            "round",
            "actions_left",
            "produced",
            "delivered",
            "spilled",
            "elements",
            "pipes",
            "players",
        ]
        return {name: getattr(self, name) for name in names}


def pour(source, target, capacity):
    amount = min(source["water"], capacity - target["water"])
    source["water"] -= amount
    target["water"] += amount
