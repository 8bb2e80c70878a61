"""What a submission can and can't do under bubblewrap. Each bot only reaches for what its test set
up, and each probe is first shown to succeed where nothing stops it."""

import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import textwrap

import pytest
from outside_bots import AMPLE_MS, lane, last_json, runner, source, write

ATTEMPT = """
def attempt(action):
    try:
        action()
    except (OSError, MemoryError):
        return False
    return True
"""


def probe(tileyard, expression, *flags, setup=""):
    """What a bot finds an expression to be."""
    report = f"print('FOUND', json.dumps({expression}), flush=True)"
    bot = write(tileyard, "probe/bot.py", source(start=ATTEMPT + textwrap.dedent(setup) + report))
    done = tileyard("match", "ctf", bot.parent, "random", *lane(tileyard), "--log", *flags)
    assert "FOUND " in done.stderr, done.stderr
    return json.loads(done.stderr.split("FOUND ")[1].splitlines()[0])


def test_a_bot_cannot_read_the_home_folder_or_other_files(tileyard):
    secrets = [str(write(tileyard, name, "secret")) for name in ["home/notes", "other/bot.py"]]
    reads = f"[attempt(lambda: open(path).read()) for path in {secrets}]"
    assert probe(tileyard, reads) == [True, True]
    assert probe(tileyard, reads, "--sandbox") == [False, False]


def test_a_bot_cannot_reach_a_loopback_port(tileyard):
    with socket.create_server(("127.0.0.1", 0)) as server:
        connects = f"attempt(lambda: socket.create_connection({server.getsockname()}, 5))"
        assert probe(tileyard, connects, setup="import socket\n") is True
        assert probe(tileyard, connects, "--sandbox", setup="import socket\n") is False


def test_only_a_small_private_scratch_folder_is_writable(tileyard):
    writes = "[attempt(lambda: open(p + '/x', 'w')) for p in ['/tmp', '.', '/', '/dev', '/usr']]"
    fills = "attempt(lambda: [open(f'/tmp/{n}', 'wb').write(bytes(1 << 20)) for n in range(100)])"
    for _ in range(2):
        found = probe(tileyard, f"[os.listdir('/tmp'), {writes}, {fills}]", "--sandbox")
        assert found == [[], [True, False, False, False, False], False]


def test_a_bot_sees_no_seed_in_any_process_and_none_of_the_organisers_variables(tileyard):
    tileyard.env["ORGANISERS_VARIABLE"] = "private"
    setup = """
        told = str(os.environ)
        for pid in filter(str.isdigit, os.listdir("/proc")):
            told += open(f"/proc/{pid}/cmdline").read()
    """
    finds = f"['{2**40}' in told, 'ORGANISERS' in told, os.getuid() == 0]"
    assert probe(tileyard, finds, "--sandbox", setup=setup) == [False, False, False]
    assert probe(tileyard, "'ORGANISERS_VARIABLE' in os.environ") is True


def test_processes_are_capped_for_each_bot(tileyard):
    setup = "def fork(): os.fork() or (time.sleep(90), os._exit(0))\n"
    assert (
        50
        < probe(tileyard, "sum(attempt(fork) for _ in range(100))", "--sandbox", setup=setup)
        < 64
    )


def test_memory_is_capped_however_it_is_asked_for(tileyard):
    asks = "[attempt(lambda: bytes(400 << 20)), attempt(lambda: os.memfd_create('m'))]"
    assert probe(tileyard, asks) == [True, True]
    assert probe(tileyard, asks, "--sandbox", "--memory", 64) == [False, False]


def test_memory_that_forked_processes_share_is_counted_once(tileyard):
    share = (
        "kept = b'x' * (30 << 20)\nfor _ in range(4): os.fork() or (time.sleep(90), os._exit(0))"
    )
    bot = write(tileyard, "a.py", source("time.sleep(0.3 * (step == 0))", start=share))
    flags = ["--sandbox", "--memory", 64, "--json"]
    done = tileyard("match", "ctf", bot, "random", *lane(tileyard), *flags)
    assert last_json(done)["faults"] == [0, 0]


MISCHIEF = {
    "loop": ("burn(20)", "too slow"),
    "flood stdout": ("for _ in range(400): print('x' * 100000, end='')", "flooded"),
    "flood stderr": ("for _ in range(400): print('x' * 100000, file=sys.stderr)", "flooded"),
    "eat memory": ("kept = b'x' * (100 << 20); time.sleep(90)", "more than 64 MB"),
    "eat shared memory": (
        "import mmap; kept = mmap.mmap(-1, 100 << 20); kept[::4096] = bytes(25600); time.sleep(90)",
        "more than 64 MB",
    ),
}


@pytest.mark.parametrize("case", MISCHIEF)
def test_mischief_forfeits_the_game(tileyard, case):
    step, reason = MISCHIEF[case]
    bot = write(tileyard, "a.py", source(step))
    flags = ["--sandbox", "--memory", 64, "--max-faults", 2, "--json"]
    step_ms = 100 if reason == "too slow" else AMPLE_MS
    done = tileyard("match", "ctf", bot, "random", *lane(tileyard, step_ms), *flags)
    assert last_json(done)["wins"] == [0, 1] and reason in done.stderr


def test_the_build_is_sandboxed_too(tileyard):
    header = write(tileyard, "home/secret.h", "int main(void) { return 0; }\n")
    bot = write(tileyard, "a.c", f'#include "{header}"\n')
    assert "didn't start" in tileyard("bot", "check", "ctf", bot, code=1).stdout
    assert "didn't build" in tileyard("bot", "check", "ctf", bot, "--sandbox", code=1).stdout


@pytest.mark.parametrize(
    ("manifest", "said"),
    [("build: chmod 000 .\nrun: python3 bot.py", "OK"), ("run: echo " + "x" * 200000, "too long")],
    ids=["locked folder", "endless command"],
)
def test_what_a_submission_spoils_is_not_blamed_on_the_machine(tileyard, manifest, said):
    write(tileyard, "m/bot.py", source())
    write(tileyard, "m/bot.conf", manifest)
    done = tileyard("bot", "check", "ctf", "m", "--sandbox", *lane(tileyard), code=None)
    assert said in done.stdout and "this machine" not in done.stderr


def test_a_runtime_is_there_and_read_only(tileyard):
    runtime = tileyard.home / "course env"
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", runtime], check=True)
    write(tileyard, next(runtime.glob("lib/*/site-packages")) / "course.py", "ANSWER = 42")
    found = f"[__import__('course').ANSWER, attempt(lambda: open('{runtime}/x', 'w'))]"
    assert probe(tileyard, found, "--sandbox", "--runtime", runtime) == [42, False]


def test_a_tournament_hides_the_results_and_rivals_even_inside_a_runtime(tileyard):
    shown, *hidden = (
        str(tileyard.folder / "course" / name) for name in ["data", "db/r.sqlite", "class/b.py"]
    )
    write(tileyard, shown, "for everyone")
    check = f"assert os.path.exists('{shown}') and not any(map(os.path.exists, {hidden}))"
    write(tileyard, "course/class/a.py", runner(start=check))
    write(tileyard, "course/class/b.py", source())
    (tileyard.folder / "course/class/c").mkdir()
    (tileyard.folder / "course/class/c/bot.py").symlink_to(hidden[1])
    command = [
        "tournament",
        "ctf",
        "course/class",
        *lane(tileyard),
        "--runtime",
        "course",
        "--json",
    ]
    result = last_json(tileyard(*command, "--db", hidden[0], "--games", 2))
    assert [row["name"] for row in result["standings"]] == ["a", "b"]
    assert "must not see" in tileyard(*command, "--db", "course/r.sqlite", code=2).stderr


CONTAINER = "chown dac_override fowner fsetid kill setgid setuid setpcap setfcap sys_chroot mknod"


def test_the_sandbox_works_for_root_with_a_containers_capabilities(tileyard):
    bot = write(tileyard, "a.py", source(start="assert os.getuid() and os.getcwd() == '/bot'"))
    kept = ",+".join(["-all", *CONTAINER.split()])
    container = ["setpriv", "--bounding-set", kept] if os.geteuid() == 0 else []
    command = [*container, tileyard.path, "bot", "check", "ctf", bot, "--sandbox", *lane(tileyard)]
    done = subprocess.run(list(map(str, command)), env=tileyard.env, capture_output=True, text=True)
    assert "OK" in done.stdout, done.stdout + done.stderr


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("echo 'bwrap: setting up uid map: Permission denied' >&2; exit 1", "Ubuntu 24.04"),
        ('case "$*" in *" /bot "*) echo no mounts >&2; exit 1;; esac; exec {} "$@"', "no mounts"),
    ],
    ids=["AppArmor", "only a bot's folder fails"],
)
def test_the_probe_names_what_would_stop_every_bot(tileyard, script, cause):
    bot = write(tileyard, "a.py", source())
    fake = write(tileyard, "tools/bwrap", "#!/bin/sh\n" + script.format(shutil.which("bwrap")))
    fake.chmod(0o755)
    # Root's bubblewrap starts as nobody, and with another /tmp.
    with tempfile.TemporaryDirectory(dir="/var/tmp") as tools:
        os.chmod(tools, 0o755)
        shutil.copy(fake, tools)
        path = {"PATH": f"{tools}:{os.environ['PATH']}"}
        said = tileyard("match", "ctf", bot, "--sandbox", env=path, code=2).stderr
    assert "sandbox is unavailable" in said and cause in said


@pytest.mark.parametrize("bwrap", [None, "#!/bin/sh\necho 'no namespaces here' >&2\nexit 1\n"])
def test_without_bubblewrap_a_tournament_says_so_and_requires_the_flag(tileyard, bwrap):
    tools = tileyard.folder / "tools"
    tools.mkdir()
    (tools / "python3").symlink_to(sys.executable)
    if bwrap:
        write(tileyard, "tools/bwrap", bwrap).chmod(0o755)
    for name in "ab":
        write(tileyard, f"class/{name}.py", source())
    command = ["tournament", "ctf", "class", "--db", "r.sqlite", *lane(tileyard), "--games", 2]
    said = tileyard(*command, env={"PATH": str(tools)}, code=2).stderr
    assert "bubblewrap" in said and "--no-sandbox" in said
    done = tileyard(*command, "--no-sandbox", "--json", env={"PATH": str(tools)})
    assert last_json(done)["played"] == 2
