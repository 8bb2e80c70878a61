import pickle
from itertools import permutations

from solutions import module_of

from models import Model, written

solution = module_of("pipes")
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


class Game(Model, solution.Game):
    """The level is mostly small, but now and then near a size limit."""

    def __init__(self, rng):
        self.options = random_options(rng)
        size, pipes = rng.randint(2, 6), rng.randint(1, 8)
        if rng.random() < 0.15:
            size, pipes = rng.choice([(MAX_ELEMENTS - 1, MAX_ELEMENTS), (48, MAX_PIPES - 1)])
            self.options.update(rounds=3, actions=4, ports=8, pipe_every=1, pump_every=1)
        self.elements, self.pipes, self.places = {}, {}, {}
        self.lay_elements(rng, size)
        self.lay_pipes(rng, pipes)
        lines = [
            f"{e.kind}: {name} at {written([self.places[name]])}"
            + self.details(self.describe(name))
            for name, e in self.elements.items()
        ]
        lines += [
            f"pipe: {name} {p.ends[0]} {p.ends[1] or '-'}" + self.details(vars(p))
            for name, p in self.pipes.items()
        ]
        for team, starts in {"plumbers": self.of_kind("cistern"), "saboteurs": self.places}.items():
            picked = [rng.choice(list(starts)) for _ in range(rng.randint(2, 4))]
            lines.append(f"{team}: " + " ".join(picked))
        self.begin(lines)

    def details(self, thing):
        """Each figure that equals its option is left to the default."""
        keys = ("ports", "tank", "in", "out", "capacity")
        given = [key for key in keys if thing.get(key) not in (None, self.options.get(key))]
        return "".join(f" {key} {thing[key]}" for key in given)

    def lay_elements(self, rng, size):
        kinds = rng.choices(["spring", "cistern", "pump"], [1, 1, 3], k=size - 2)
        kinds = rng.sample(["spring", "cistern", *kinds], size)
        places = rng.sample([(x, y) for x in range(12) for y in range(12)], size)
        for number, (kind, at) in enumerate(zip(kinds, places, strict=True), 1):
            # Some names are those that new things would get, even things of another kind.
            name = rng.choice([f"E{number}", f"pump{number}", f"pipe{2 * number}"])
            ports = self.options["ports"] if size > 6 else rng.randint(2, 5)
            tank = rng.randint(1, 6) if kind == "pump" else 0
            self.elements[name] = solution.Element(kind, {"ports": ports, "tank": tank})
            self.places[name] = at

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
            self.pipes[name] = solution.Pipe(*ends, rng.randint(1, 4))
        for name, pump in self.of_kind("pump").items():
            choices = [*self.attached(name), *([None, None] if rng.random() < 0.2 else [None])]
            pump.input, pump.output = rng.sample(choices, 2)

    def candidates(self):
        here = self.player.on
        near = self.attached(here)
        ends = self.pipes[here].ends if here in self.pipes else []
        return [
            *(f"move {name}" for name in near + ends if name),
            *(f"direct {a} {b}" for a, b in permutations(near, 2)),
            *("repair", "take", "attach"),
            *(f"{verb} {name}" for name in near for verb in ("grab", "detach")),
            *("puncture", "insert", "drop", "end"),
        ]

    def legal(self):
        """The solution passes over an illegal line, so each is tried on a copy."""
        saved, self.actions = pickle.dumps(self), []
        for line in self.candidates():
            trial = pickle.loads(saved)
            trial.play(line)
            if (trial.index, trial.steps_left) != (self.index, self.steps_left):
                self.actions.append(line)
        return {self.player.name: [self.actions]}

    def choose(self, rng):
        verbs = [action.split()[0] for action in self.actions]
        return rng.choices(self.actions, [APPETITE.get(v, 1) / verbs.count(v) for v in verbs])[0]

    def illegal_lines(self):
        lines = ["puncture", "repair", "attach", "drop", "take", "insert", "end", "glue", "grease"]
        near = self.attached(self.player.on) or list(self.elements)[:3]
        lines += [f"{verb} {name}" for verb in ("move", "detach", "grab") for name in near]
        lines += [f"direct {near[0]} {near[0]}", f"move {self.player.on}"]
        return [line for line in lines if line not in self.actions]

    def step(self, line, shown):
        me, round_before = self.player, self.round
        verb, *names = line.split()
        self.seen[verb] += 1
        self.seen["forced off a pipe"] += me.on == self.camp and self.steps_left == 1
        self.seen["kept from stepping back"] += self.camp in self.attached(me.on)
        self.seen["insert at the limit"] += self.is_full() and self.could_insert(me)
        self.seen["detached under someone"] += verb == "detach" and any(
            player.on in names for player in self.players
        )
        self.seen["kept connected"] += any(
            self.may_take_end(me, p) and None not in self.pipes[p].ends
            for p in self.attached(me.on)
            if f"detach {p}" not in self.actions
        )
        self.play(line)
        for name, pump in self.of_kind("pump").items():
            if self.round > round_before and not pump.broken:
                pump.broken = shown["elements"][name]["broken"]
                assert self.options["break_percent"] != (0 if pump.broken else 100)
                self.seen["pump broke"] += pump.broken

    def is_full(self):
        return len(self.elements) == MAX_ELEMENTS or len(self.pipes) == MAX_PIPES

    def could_insert(self, me):
        return me.pump and me.on in self.pipes and None not in self.pipes[me.on].ends

    def insert(self, me):
        if self.is_full() or not self.could_insert(me):
            return False
        old, (first, second) = me.on, (self.places[end] for end in self.pipes[me.on].ends)
        super().insert(me)
        self.places[me.on] = [(a + b) // 2 for a, b in zip(first, second, strict=True)]
        self.seen["inserted backwards"] += self.elements[me.on].output == old
        return True

    def supply(self):
        before = len(self.pipes)
        super().supply()
        while len(self.pipes) > MAX_PIPES:
            self.pipes.popitem()
            self.seen["no pipe made at the limit"] += 1
        self.seen["pipe made"] += len(self.pipes) - before

    def describe(self, name):
        e = self.elements[name]
        pump = {
            "tank": e.tank,
            "water": e.water,
            "broken": e.broken,
            "in": e.input,
            "out": e.output,
        }
        extras = {"spring": {}, "cistern": {"pumps": e.stock}, "pump": pump}
        return {"kind": e.kind, "at": self.places[name], "ports": e.ports} | extras[e.kind]

    def observation(self):
        held = sum(thing.water for thing in (self.elements | self.pipes).values())
        return {
            "round": self.round,
            "actions_left": self.steps_left,
            "produced": self.delivered + self.spilled + held,
            "delivered": self.delivered,
            "spilled": self.spilled,
            "elements": {name: self.describe(name) for name in self.elements},
            "pipes": {name: vars(pipe) for name, pipe in self.pipes.items()},
            "players": {
                p.name: {"team": p.name[:-1] + "s", "on": p.on, "end": p.end, "pump": p.pump}
                for p in self.players
            },
        }
