"""A very short game of each kind, and the keys that play it to its end in any front end."""

from dataclasses import dataclass

from waiting import wait_until


@dataclass
class ShortGame:
    name: str
    level: str
    keys: list
    actions: list  # what each key must do
    ending: str
    real_time: bool = False

    def arguments(self, tileyard):
        (tileyard.folder / "short.level").write_text(self.level)
        return ["play", self.name, "--level", "short.level", "--seed", 1, "--seat", "all=human"]

    def play(self, press, recorded):
        """Press the keys, each when the last has shown up in `recorded()`, the game's replay."""

        def steps():
            return [line for line in recorded().splitlines() if line.startswith("step:")]

        def actions_done():
            lines = iter(steps())
            return sum(any(action in line for line in lines) for action in self.actions)

        if self.real_time:
            wait_until(steps, recorded)  # the countdown is over
        # On a busy machine a key may stay down long enough to repeat, and so do the next one's job.
        while (done := actions_done()) < len(self.keys):
            press(self.keys[done])
            wait_until(lambda: actions_done() > done, recorded)


def recorded_by(tileyard):
    """The game in hand, or once it is over its replay."""
    try:
        files = sorted(tileyard.home.glob(".local/share/tileyard/*/*.replay"))
        return files[0].read_text() if files else ""
    except FileNotFoundError:
        return recorded_by(tileyard)  # the save has just made way for the replay


MAZE = ShortGame(
    "maze",
    "game: maze\nname: Corridor\nitems: 2,1 3,1 4,1\nmap:\n#########\n#S.....GE\n#########\n",
    ["Right"] * 7,
    ["right"] * 7,
    "You won",
)
LOST_MAZE = ShortGame(
    "maze",
    "game: maze\nname: Trap\nitems: 1,1 2,1 3,1\nmap:\n#########\n#...S..GE\n#########\n",
    ["Right"] * 2,
    ["right"] * 2,
    "You lost",
)
BOTMOD = ShortGame(
    "botmod",
    "game: botmod\nname: Lawn\nbase: 1,1\npeople: 1,0\nmap:\nGR\nIG\n",
    ["Right", "Down"],
    ["right", "down"],
    "You won",
)
CTF = ShortGame(
    "ctf",
    "game: ctf\nname: Yard\ntick_ms: 100\nmax_ticks: 5000\nfood_min: 0\nfood_max: 0\n"
    "red_spawns: 0,0\nblue_spawns: 3,1\nred_flag: 2,1\nblue_flag: 1,0\nmap:\nr.#.\n...b\n",
    ["Right", ",", "Left", ","],
    ["right", "take", "left", "drop"],
    "Red won",
    real_time=True,
)
PIPES = ShortGame(
    "pipes",
    "game: pipes\nname: Ditch\nrounds: 1\nspring: S at 0,0\ncistern: C at 3,0\n"
    "pipe: a S C\npipe: b S C\nplumbers: C C\nsaboteurs: S S\n",
    ["Enter"] * 8,
    ["move", "move", "move", "puncture", "move", "move", "move", "puncture"],
    "Saboteurs won",
)
SHORT_GAMES = [MAZE, LOST_MAZE, BOTMOD, CTF, PIPES]
