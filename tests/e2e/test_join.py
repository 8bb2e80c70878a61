"""`join --bot`: a student's bot in a room, with no display and no terminal; also through TLS."""

import contextlib
import signal
import socket
import ssl
import subprocess
import textwrap
import urllib.request

import pytest
from conftest import ROOT
from outside_bots import LOOK_AHEAD, source, write
from rooms import ENDLESS, QUICK, Caller, Server, Visitor, write_bot
from waiting import PATIENCE, wait_until
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

SHORT_TURNS = {"game": "pipes", "bot_pause_ms": 0, "options": {"rounds": 2}}


def test_a_students_bot_plays_a_team_to_the_end_and_hears_the_usual_protocol(tileyard, server):
    host = server.create(SHORT_TURNS)
    bot = write_bot(tileyard)
    with Visitor(
        tileyard, server.link(host), "--bot", bot, "--seat", "saboteurs", "--games", 1
    ) as visitor:
        room = host.wait_for_seat("saboteur2")
        assert room["members"][1] == {"id": 2, "name": bot, "here": True, "is_bot": True}
        host.send("start")
        assert visitor.exit_code() == 0
        assert "Game 1, step" in visitor.output
    heard = (tileyard.folder / "heard").read_text().split()
    assert heard[0] == "start" and heard[-1] == "end" and set(heard[1:-1]) == {"step"}
    assert len(heard) >= 2 + 4


def test_a_bot_in_a_room_may_look_ahead_and_print_what_it_likes(tileyard, server):
    host = server.create(SHORT_TURNS)
    bot = write(tileyard, "a.py", source(LOOK_AHEAD + "print('x', end=' ')")).name
    flags = ["--bot", bot, "--seat", "saboteurs", "--games", 1]
    with Visitor(tileyard, server.link(host), *flags) as visitor:
        host.wait_for_seat("saboteur2")
        host.send("start")
        assert visitor.exit_code() == 0
        assert "fault" not in visitor.errors


def test_two_bots_face_each_other_and_stay_for_the_rematch(tileyard, server):
    host = server.create(QUICK)
    with (
        Visitor(tileyard, server.link(host), "--bot", "random", "--games", 2) as first,
        Visitor(tileyard, server.link(host), "--bot", "random", "--name", "Other") as second,
    ):
        host.wait_for_seat("red1")
        host.wait_for_seat("blue1")
        for game in (1, 2):
            host.send("start")
            host.wait_for("room", lambda room, n=game: room["match"] == n and room["result"])
            wait_until(lambda n=game: f"Game {n}" in first.output and f"Game {n}" in second.output)
        replay = host.replay()
        assert "Other" in replay and "red1 " in replay and "blue1 " in replay
        assert first.exit_code() == 0
        second.process.send_signal(signal.SIGINT)
        assert second.exit_code() == 130
    host.wait_for("room", lambda room: len(room["members"]) == 1)


def test_a_bot_comes_back_by_itself_when_the_server_is_killed_and_restarted(tileyard, server):
    host = server.create(ENDLESS)
    with Visitor(tileyard, server.link(host), "--bot", "random", "--seat", "blue2") as visitor:
        member = host.wait_for_seat("blue2")["seats"]["blue2"]["member"]
        host.send("start")
        host.wait_for_step(2)
        server.stop(signal.SIGKILL)
        wait_until(lambda: "Reconnecting" in visitor.errors)
        server.start()
        wait_until(lambda: server.status()["connections"] == 1)
        back = server.join(host, token=host.token)
        back.room_where(lambda room: not room["seats"]["blue2"]["covered"])
        assert back.last["room"]["seats"]["blue2"]["member"] == member
        at = back.wait_for_step(0)["players"]["blue2"]["at"]
        back.wait_for("step", lambda m: m["observation"]["players"]["blue2"]["at"] != at)


def test_a_bot_that_crashes_is_reported_and_the_game_goes_on(tileyard, server):
    host = server.create(SHORT_TURNS)
    (tileyard.folder / "broken.py").write_text("input()\nraise SystemExit('no luck')\n")
    with Visitor(tileyard, server.link(host), "--bot", "broken.py") as visitor:
        host.wait_for_seat("plumber1")
        host.send("start")
        assert visitor.exit_code() == 1
        assert "stderr: no luck" in visitor.errors
    host.wait_for_end()


def test_what_keeps_a_bot_out_is_explained(tileyard, server):
    host = server.create().sit("red1")
    link = server.link(host)
    cases = [
        (["not a link"], 2, "is not a link"),
        ([link[:-3]], 2, "copy all of it"),
        ([server.url], 2, "make a room first"),
        ([f"{server.url}/{'0' * 20}"], 1, "no such room"),
        ([link, "--seat", "green1"], 2, "no seat"),
        ([link, "--seat", "red1"], 1, "Host has red1"),
        ([link, "--seat", "red2", "--seat", "blue2"], 2, "one team"),
        ([link.replace("http:", "https:")], 1, "can't connect"),
    ]
    for arguments, code, words in cases:
        assert words in tileyard("join", *arguments, "--bot", "random", code=code).stderr
    other_game = tileyard("join", link, "--bot", ROOT / "weights/pipes-lines.weights", code=2)
    assert "are for pipes, not for ctf" in other_game.stderr
    assert "is not a link" in tileyard("join", "nonsense", code=2).stderr
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        nowhere = link.replace(f":{server.port}/", f":{closed.getsockname()[1]}/")
        assert "server running?" in tileyard("join", nowhere, "--bot", "random", code=1).stderr


@contextlib.contextmanager
def nginx(folder, port, upstream):
    """Run the configuration in docs/players/server.md, on loopback with its own certificate."""
    key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key.pem -out cert.pem"
    name = "-subj /CN=localhost -addext subjectAltName=DNS:localhost"
    subprocess.run(
        f"openssl req -x509 {key} {name}".split(), cwd=folder, check=True, capture_output=True
    )
    site = (ROOT / "docs/players/server.md").read_text().split("```nginx\n")[1].split("```")[0]
    for documented, here in {
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/games/": f"{folder}/",
        "127.0.0.1:8642": f"127.0.0.1:{upstream}",
    }.items():
        assert documented in site
        site = site.replace(documented, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = "".join(f"{kind}_temp_path {folder};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        textwrap.dedent(f"""
        daemon off; master_process off; pid {folder}/nginx.pid; events {{}}
        http {{ access_log off; {scratch} {site} }}""")
    )
    process = subprocess.Popen(["/usr/sbin/nginx", "-e", "stderr", "-c", folder / "nginx.conf"])
    try:
        wait_until(lambda: process.poll() is not None or (folder / "nginx.pid").exists())
        yield ssl.create_default_context(cafile=folder / "cert.pem")
    finally:
        process.terminate()
        process.wait(PATIENCE)


@pytest.fixture
def port():
    """A port that nginx may listen on, and that the system gives to nobody else meanwhile."""
    with socket.socket() as holder:
        holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        holder.bind(("127.0.0.1", 0))
        yield holder.getsockname()[1]


def test_a_room_works_behind_nginx_with_tls(tileyard, port):
    site = f"https://localhost:{port}"
    (tileyard.folder / "page.html").write_text("the page")
    with (
        Server(tileyard, "--origin", f"{site}/tileyard", "--page", "page.html") as server,
        nginx(tileyard.folder, port, server.port) as trust,
    ):
        handlers = urllib.request.ProxyHandler({}), urllib.request.HTTPSHandler(context=trust)
        with urllib.request.build_opener(*handlers).open(f"{site}/tileyard/") as reply:
            assert (reply.url, reply.read()) == (f"{site}/tileyard/rooms", b"the page")
        address = f"wss://localhost:{port}/tileyard/socket"
        usual = {"ssl": trust, "proxy": None, "max_queue": None, "open_timeout": PATIENCE}
        with pytest.raises(InvalidStatus, match="403"):
            connect(address, **usual, origin="https://other.test")

        with connect(address, **usual, origin=site) as secure:
            host = Caller(secure).enter("create", **QUICK)
            link = f"{site}/tileyard/rooms/{host.room}"
            assert "certificate" in tileyard("join", link, "--bot", "random", code=1).stderr
            tileyard.env["SSL_CERT_FILE"] = str(tileyard.folder / "cert.pem")
            misnamed = link.replace("localhost", "127.0.0.1")
            assert "certificate" in tileyard("join", misnamed, "--bot", "random", code=1).stderr
            with Visitor(tileyard, link, "--bot", "random", "--games", 1) as visitor:
                host.wait_for_seat("red1")
                host.send("start")
                assert visitor.exit_code() == 0
