"""The room server, over real sockets."""

import contextlib
import json
import signal
import socket
import stat
import urllib.error
from pathlib import Path

import pytest
from rooms import ENDLESS, QUICK, Server
from waiting import PATIENCE, wait_until
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.frames import Frame, Opcode

SEATS = ["red1", "red2", "red3", "blue1", "blue2", "blue3"]
PLUMBERS = ["plumber1", "plumber2"]


def bound_addresses(port):
    """Where the kernel says that something listens on a port."""
    tables = [path for name in ("tcp", "tcp6") if (path := Path("/proc/net") / name).exists()]
    rows = [line.split() for path in tables for line in path.read_text().splitlines()[1:]]
    return [r[1].split(":")[0] for r in rows if r[3] == "0A" and r[1].endswith(f":{port:04X}")]


def last_words(caller):
    with pytest.raises(ConnectionClosed):
        while True:
            caller.receive()
    return caller.last


def send_at_once(caller, frames):
    """One write, since a later one may find the connection cut and lose the server's reason."""
    caller.socket.socket.sendall(b"".join(frame.serialize(mask=True) for frame in frames))


def test_it_listens_on_loopback_alone_unless_asked(tileyard):
    with Server(tileyard) as server:
        assert bound_addresses(server.port) == ["0100007F"]
    with Server(tileyard, "--lan") as server:
        assert bound_addresses(server.port) == ["00000000"]
        assert server.create().last["room"]["phase"] == "lobby"


def test_a_taken_port_or_journal_folder_is_explained(tileyard):
    with Server(tileyard, "--journals", "kept") as server:
        assert "in use" in tileyard("serve", "--port", server.port, code=1).stderr
        assert (
            "another server" in tileyard("serve", "--port", 0, "--journals", "kept", code=1).stderr
        )
    assert "--origin" in tileyard("serve", "--origin", "games", code=2).stderr


def test_the_page_is_served_for_every_room_link_and_nothing_else_is(tileyard):
    page = "<!doctype html>" + "é" * 700_000
    (tileyard.folder / "page.html").write_text(page)
    with Server(tileyard, "--page", "page.html") as server:
        for path in ("/", "/rooms", "/rooms/0123456789abcdefghjk"):
            with server.get(path) as reply:
                assert reply.read().decode() == page
                assert reply.headers["Content-Type"] == "text/html; charset=utf-8"
                assert reply.headers["Referrer-Policy"] == "no-referrer"
        for path in ("/page.html", "/../page.html", "/roomsx"):
            with pytest.raises(urllib.error.HTTPError, match=r"40[34]"):
                server.get(path)


def test_without_a_page_it_still_hosts_and_says_how_to_get_one(tileyard):
    (tileyard.folder / "none.html").touch()
    with Server(tileyard, "--page", "none.html") as server:
        with server.get("/rooms") as reply:
            assert "make web" in reply.read().decode()
        assert server.create().room
        assert "make web" in server.log.read_text()


def test_a_game_is_played_to_a_replay_that_verifies_and_then_played_again(tileyard, server):
    turns = {"game": "pipes", "bot_pause_ms": 0, "options": {"rounds": 2}}
    host = server.create(turns, name="Zoë <b>\x1b[2J\n; x").sit(*PLUMBERS)
    host.send("start")
    orders = []
    while not (seen := host.wait_for_step(0))["result"]:
        for seat in seen["legal"].keys() & PLUMBERS:
            orders.append(seen["legal"][seat][0][-1])
            host.send("order", actions={seat: orders[-1]})
            assert host.wait_for("ack")["actions"] == {seat: orders[-1]}
    replay = host.replay()
    assert "Zoë <b>[2J; x" in replay
    assert orders and all(f"step: {order} #" in replay for order in orders)
    (tileyard.folder / "game.replay").write_text(replay)
    tileyard("replay", "game.replay", "--verify")
    host.send("start")
    assert host.wait_for("step", lambda m: m["match"] == 2)["observation"]["step"] == 0


def test_tokens_differ_from_room_to_room_and_from_start_to_start(tileyard):
    tokens = []
    for _ in range(2):
        with Server(tileyard) as server:
            callers = [server.create() for _ in range(5)]
            tokens += [token for caller in callers for token in (caller.room, caller.token)]
    assert len({token[:8] for token in tokens}) == len({token[-8:] for token in tokens}) == 20


def test_a_dropped_player_is_covered_and_gets_the_seat_back(server):
    host = server.create(ENDLESS).sit("red1", "red2", "red3")
    guest = server.join(host).sit("blue1", "blue2", "blue3")
    host.send("start")
    spawn = guest.wait_for_step(1)["players"]["blue3"]["at"]
    guest.socket.socket.shutdown(socket.SHUT_RDWR)
    host.wait_for("room", lambda room: room["seats"]["blue3"]["covered"])
    host.wait_for("step", lambda m: m["observation"]["players"]["blue3"]["at"] != spawn)
    back = server.join(host, token=guest.token)
    assert back.last["room"]["seats"]["blue3"]["member"] == back.id == guest.id
    back.send("order", actions={"blue3": "wait"})
    back.wait_for("ack")


def test_after_kill_9_the_game_goes_on_from_the_last_step_seen(tileyard, server):
    host = server.create(ENDLESS).sit(*SEATS[:3])
    guest = server.join(host).sit(*SEATS[3:])
    waiting = server.create({"game": "pipes", "turn_seconds": 30})
    host.send("start")
    host.wait_for_step(1)
    host.send("order", actions={"red1": "down"})
    host.wait_for_step(host.wait_for("ack")["step"] + 5)
    server.stop(signal.SIGKILL)
    seen = max(
        (last_words(c)["step"]["observation"] for c in (host, guest)), key=lambda o: o["step"]
    )

    server.start()
    back = server.join(host, token=host.token)
    resumed = back.wait_for_step(0)
    assert back.last["room"]["seats"]["red1"]["member"] == host.id
    # The kill may fall between journalling a step and sending it, and the clock is running again.
    assert resumed == seen or resumed["step"] > seen["step"]
    assert resumed["players"]["red1"]["at"] == [0, 1]
    back.wait_for_step(resumed["step"] + 2)
    assert server.join(waiting).last["setup"]["turn_seconds"] == 30


def test_journals_are_private_and_a_damaged_one_is_reported_and_kept(tileyard):
    with Server(tileyard, "--journals", "kept") as server:
        good, bad = server.create(), server.create()
    folder = tileyard.folder / "kept"
    damaged = folder / f"{bad.room}.journal"
    assert [stat.S_IMODE(path.stat().st_mode) for path in (folder, damaged)] == [0o700, 0o600]
    damaged.write_text('{"format":99}\n')
    with Server(tileyard, "--journals", "kept") as server:
        assert server.join(good, token=good.token).id == good.id
        assert f"{damaged.name}:1: this journal has format 99" in server.log.read_text()
    assert damaged.read_text() == '{"format":99}\n'


def test_an_empty_room_expires_with_its_journal(tileyard):
    with Server(tileyard, "--idle", 1, "--journals", "kept") as server:
        server.create().socket.close()
        wait_until(lambda: server.status()["rooms"] == 0)
    assert not list((tileyard.folder / "kept").iterdir())


def test_a_client_that_stops_reading_skips_ahead_and_holds_up_nobody(server):
    mines = " ".join(f"{x},{y}" for x in range(40) for y in range(3, 40))
    rows = "\n".join(["r" + "." * 38 + "b"] + ["." * 40] * 39)
    level = (
        "game: ctf\ntick_ms: 50\nred_spawns: 0,0\nblue_spawns: 39,0\nred_flag: 1,1\n"
        f"blue_flag: 38,1\nmines: {mines}\nmap:\n{rows}\n"
    )
    host = server.create({"game": "ctf", "level_text": level}).sit("red1")
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", server.port))
    slow = server.call(sock=narrow, max_queue=1).enter("join", room=host.room).sit("blue1")
    host.send("start")
    host.wait_for_step(40)
    steps = [slow.wait_for_step(0)["step"]]
    while steps[-1] < 40:
        steps.append(slow.wait_for_step(0)["step"])
    assert len(steps) < 20


def test_fragments_are_joined_even_inside_a_character(server):
    caller = server.call()
    message = json.dumps(
        {"type": "create", "protocol": 1, "name": "é", **QUICK}, ensure_ascii=False
    )
    data = message.encode()
    caller.socket.send([data[i : i + 1] for i in range(len(data))], text=True)
    assert caller.wait_for("room")["members"][0]["name"] == "é"


def test_a_message_at_the_size_limit_is_taken(server):
    caller = server.call()
    caller.socket.send(json.dumps({"type": "create", "protocol": 1, **QUICK}).ljust(65536))
    caller.wait_for("welcome")


@pytest.mark.parametrize(
    ("frames", "code"),
    [
        ([Frame(Opcode.TEXT, b" " * 65537)], "too_long"),
        ([Frame(Opcode.TEXT, b" " * 33000, False), Frame(Opcode.CONT, b" " * 33000)], "too_long"),
        ([Frame(Opcode.BINARY, b"{}")], "malformed"),
    ],
    ids=["oversized", "oversized in fragments", "binary"],
)
def test_an_unfit_message_ends_only_its_own_connection(server, frames, code):
    host = server.create()
    caller = server.join(host)
    send_at_once(caller, frames)
    assert last_words(caller)["error"]["code"] == code
    host.wait_for("room", lambda room: len(room["members"]) == 1)


def test_malformed_messages_and_requests_leave_the_server_well(server):
    host = server.create()
    for text in ["", "{", "[" * 5000, '{"type":"sit","seats":{}}', '{"type":"\\u0000"}', "\0"]:
        host.socket.send(text)
        assert not host.wait_for("error")["fatal"]
    broken = server.call()
    broken.socket.send(b"\xff\xfe", text=True)
    last_words(broken)
    for request in [
        b"\x16\x03\x01junk\r\n\r\n",
        b"POST / HTTP/1.1\r\n\r\n",
        b"GET /" + b"a" * 40000,
    ]:
        raw = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
        with raw, contextlib.suppress(ConnectionError):
            raw.sendall(request)
            assert b" 200 " not in raw.recv(100)
    host.sit("red1")
    wait_until(lambda: server.status()["connections"] == 1)


def test_a_flood_is_cut_off(server):
    host = server.create()
    send_at_once(host, [Frame(Opcode.TEXT, b'{"type":"seen","steps":1}')] * 1000)
    assert last_words(host)["error"]["code"] == "too_fast"


def test_only_pages_from_the_server_or_a_named_proxy_may_connect(tileyard):
    with Server(tileyard, "--origin", "https://games.test") as server:
        assert "https://games.test/rooms" in server.printed
        for origin in (f"http://127.0.0.1:{server.port}", "https://games.test", None):
            assert server.call(origin=origin).enter("create", **QUICK).room
        for origin in ("http://other.test", "http://127.0.0.1:1", "null", "http://" + "a" * 999):
            with pytest.raises(InvalidStatus, match="403"):
                server.call(origin=origin)
        assert "http://other.test" in server.log.read_text()


def test_a_class_of_60_gets_in_from_one_address_with_a_room_each_and_one_together(server):
    teacher = server.create()
    for number in range(60):
        server.create(name=f"Pupil {number}")
        server.join(teacher, name=f"Pupil {number}")
    teacher.wait_for("room", lambda room: len(room["members"]) == 61)
    assert server.status() == {"protocol": 1, "rooms": 61, "games": 0, "connections": 121}


def test_past_a_cap_callers_are_told_why_and_get_in_once_there_is_space(tileyard):
    with Server(tileyard, "--address-connections", 2, "--max-rooms", 1) as server:
        host, second = server.create(), server.call()
        second.send("create", protocol=1, **QUICK)
        assert second.wait_for("error")["code"] == "full"
        assert last_words(server.call())["error"]["code"] == "busy"
        second.socket.close()
        wait_until(lambda: server.status()["connections"] == 1)
        server.join(host)


def close_code(caller):
    """The status in the server's Close frame, or None if it just hung up."""
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            caller.receive()
    return closed.value.rcvd and closed.value.rcvd.code


def test_every_ending_of_a_connection_has_its_close_frame(tileyard):
    with Server(tileyard) as server:
        leaver, refused, closer, stayer = [server.create() for _ in range(4)]
        leaver.send("leave")
        assert close_code(leaver) == 1000
        refused.socket.send(b"not text")
        assert close_code(refused) == 1008
        closer.socket.close()
        assert close_code(closer) == 1000
        server.stop()
        assert close_code(stayer) == 1001
