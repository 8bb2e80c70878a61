"""A room server of the test's own, and callers that speak the room protocol to it."""

import contextlib
import json
import re
import signal
import subprocess
import tempfile
import urllib.request
from pathlib import Path

from waiting import PATIENCE
from websockets.sync.client import connect

# Too few ticks for a capture, so it ends in a draw.
QUICK = {"game": "ctf", "level": "classic", "options": {"tick_ms": 50, "max_ticks": 20}}
# A path that winds so far between the flags that no capture comes within a test's patience.
BENDS = ["#" * 39 + ".", "." * 40, "." + "#" * 39, "." * 40] * 8
ENDLESS = {
    "game": "ctf",
    "level_text": "\n".join(
        [
            "game: ctf",
            "red_spawns: 0,0 1,0 2,0",
            "blue_spawns: 39,35 38,35 37,35",
            "red_flag: 5,0",
            "blue_flag: 34,35",
            "map:",
            *["rrr".ljust(40, ".")] * 2,
            *BENDS,
            *["bbb".rjust(40, ".")] * 2,
        ]
    ),
    "options": {"tick_ms": 50, "max_ticks": 10000},
}
# A test's requests go straight to its own server, whatever the environment says about proxies.
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Caller:
    def __init__(self, socket):
        self.socket = socket
        self.last = {}

    def send(self, kind, **fields):
        self.socket.send(json.dumps({"type": kind, **fields}))

    def receive(self):
        message = json.loads(self.socket.recv(timeout=PATIENCE))
        self.last[message["type"]] = message
        return message

    def wait_for(self, kind, condition=lambda _: True):
        while True:
            message = self.receive()
            if message["type"] == kind and condition(message):
                return message
            assert not message.get("fatal"), message

    def wait_for_step(self, step):
        return self.wait_for("step", lambda m: m["observation"]["step"] >= step)["observation"]

    def room_where(self, condition):
        """The room as it is now, or once it meets the condition."""
        room = self.last["room"]
        return room if condition(room) else self.wait_for("room", condition)

    def wait_for_seat(self, seat):
        return self.room_where(lambda room: room["seats"][seat]["member"])

    def wait_for_end(self):
        return self.room_where(lambda room: room["phase"] == "over")

    def enter(self, kind, **fields):
        self.send(kind, protocol=1, **fields)
        welcome = self.wait_for("welcome")
        self.room, self.token, self.id = welcome["room"], welcome["token"], welcome["you"]
        self.wait_for("room")
        return self

    def sit(self, *seats):
        self.send("sit", seats=seats)
        self.wait_for("room", lambda room: room["seats"][seats[0]]["member"] == self.id)
        return self

    def replay(self):
        self.send("replay")
        return self.wait_for("replay")["text"]


class Server:
    """`tileyard serve` on a free loopback port. It must stop cleanly, so leaks fail the test."""

    def __init__(self, tileyard, *flags):
        self.tileyard, self.flags = tileyard, flags
        self.log = tileyard.folder / "server.log"
        self.port = 0
        self.exits = contextlib.ExitStack()
        self.start()

    def start(self):
        with self.log.open("a") as log:
            self.process = self.tileyard.start(
                "serve", "--port", self.port, *self.flags, stderr=log
            )
        self.printed = ""
        while not (found := re.search(r"http://127\.0\.0\.1:(\d+)/rooms", self.printed)):
            line = self.process.stdout.readline()
            assert line, self.log.read_text()
            self.printed += line
        self.process.stdout.close()
        self.port, self.url = int(found[1]), found[0]

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        return self.process.wait(PATIENCE)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            code = self.stop()
        finally:
            self.process.kill()
            self.exits.close()
        assert code == 0, self.log.read_text()

    def get(self, path):
        return DIRECT.open(f"http://127.0.0.1:{self.port}{path}", timeout=PATIENCE)

    def status(self):
        with self.get("/status") as reply:
            return json.load(reply)

    def call(self, **options):
        usual = {"proxy": None, "max_size": None, "max_queue": None, "open_timeout": PATIENCE}
        socket = connect(f"ws://127.0.0.1:{self.port}/socket", close_timeout=1, **usual | options)
        return Caller(self.exits.enter_context(socket))

    def create(self, setup=QUICK, name="Host"):
        return self.call().enter("create", name=name, **setup)

    def join(self, host, **fields):
        return self.call().enter("join", room=host.room, **fields)

    def link(self, caller):
        return f"{self.url}/{caller.room}"


class Visitor:
    """`tileyard join` in the background, with its output in files."""

    def __init__(self, tileyard, *arguments):
        self.notes = Path(tempfile.mkdtemp(dir=tileyard.folder))
        with (self.notes / "out").open("w") as out, (self.notes / "errors").open("w") as errors:
            self.process = tileyard.start(
                "join", *arguments, stdin=subprocess.DEVNULL, stdout=out, stderr=errors
            )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        print(self.errors)

    @property
    def output(self):
        return (self.notes / "out").read_text()

    @property
    def errors(self):
        return (self.notes / "errors").read_text()

    def exit_code(self):
        return self.process.wait(PATIENCE)


BOT = """
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    with open({heard!r}, "a") as heard:
        print(message["type"], file=heard)
    if message["type"] == "start":
        print(json.dumps({{"type": "ready"}}), flush=True)
    elif message["type"] == "step":
        actions = {{s: "; ".join(m[-1] for m in slots) for s, slots in message["legal"].items()}}
        print("thinking aloud")
        print(json.dumps({{"step": message["step"], "actions": actions}}), flush=True)
"""


def write_bot(tileyard):
    """A bot for any game, which notes the type of each message in the file `heard`."""
    (tileyard.folder / "mybot.py").write_text(BOT.format(heard=str(tileyard.folder / "heard")))
    return "mybot.py"
