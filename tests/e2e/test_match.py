"""`match` and `compare`: the messages, clocks, faults, and what outlives the referee."""

import hashlib
import json
import re
import signal
import subprocess
import textwrap
import uuid

import pytest
from conftest import GAMES
from outside_bots import (
    AMPLE_MS,
    LANE,
    PATIENT,
    WANDER,
    lane,
    last_json,
    processes_with,
    runner,
    source,
    write,
)
from tmux import Terminal
from waiting import wait_until

SPY = {
    "start": "heard = open('heard-' + start['seats'][0], 'w'); heard.write(first_line)",
    "step": "heard.write(line)",
    "end": "heard.write(line); heard.close()",
}


def heard(tileyard, seat):
    return [
        json.loads(line) for line in (tileyard.folder / f"heard-{seat}").read_text().splitlines()
    ]


def play(tileyard, text, *flags, rival=None, step_ms=AMPLE_MS):
    """One game on the small level, as red; returns its line and the totals."""
    bots = [write(tileyard, "a.py", text), write(tileyard, "b.py", rival or source())]
    done = tileyard("match", "ctf", *bots, *lane(tileyard, step_ms), "--json", *flags)
    return json.loads(done.stdout.splitlines()[0]), last_json(done)


@pytest.mark.parametrize("game", GAMES)
def test_built_in_bots_repeat_by_seed_and_record_a_replay_that_verifies(tileyard, game):
    command = ["match", game, "random", "--seed", 5, "--games", 2, "--json", "--record", "m.replay"]
    first = tileyard(*command)
    assert tileyard(*command).stdout == first.stdout
    assert list(last_json(first)) == ["games", "wins", "draws", "faults"]
    tileyard("replay", "m.replay", "--verify")


def test_games_swap_sides_on_each_seed_and_wins_follow_the_bot(tileyard):
    bots = [write(tileyard, "idle.py", source()).name, write(tileyard, "run.py", runner()).name]
    done = tileyard("match", "ctf", *bots, *lane(tileyard), "--games", 4, "--json")
    *games, totals = map(json.loads, done.stdout.splitlines())
    assert [game["seed"] - 2**40 for game in games] == [0, 0, 1, 1]
    assert [game["bots"] for game in games] == [bots, bots[::-1]] * 2
    assert totals == {"games": 4, "wins": [0, 4], "draws": 0, "faults": [0, 0]}


def test_the_referee_plays_built_in_bots_exactly_as_the_engine_does(tileyard):
    command = ["match", "pipes", "random", "rookie", "--seed", 3, "--record"]
    tileyard(*command, "engine.replay")
    tileyard(*command, "referee.replay", "--sandbox")
    engine, referee = (tileyard.folder / f"{name}.replay" for name in ["engine", "referee"])
    assert engine.read_text() == referee.read_text()


def test_the_messages_are_as_documented(tileyard):
    play(tileyard, source(**SPY), step_ms=None)
    start, *steps, end = heard(tileyard, "red1")
    assert " ".join(start) == "type protocol game team seats options step_ms bot_seed"
    assert [start[key] for key in list(start)[:5]] == ["start", 1, "ctf", "red", ["red1", "red2"]]
    assert start["step_ms"] == 100 and start["options"]["max_ticks"] == 14
    assert [(step["type"], step["step"]) for step in steps] == [("step", n) for n in range(14)]
    assert all(list(step["legal"]) == ["red1", "red2"] and "map" in step for step in steps)
    assert (end["type"], end["result"], end["legal"]) == ("end", "draw", {})


def test_a_bot_may_ask_for_the_map_only_once(tileyard):
    play(tileyard, source(**SPY | {"start": SPY["start"] + "; ready['map'] = False"}))
    assert ["map" in message for message in heard(tileyard, "red1")[1:]] == [True] + [False] * 14


def test_a_bot_is_asked_only_on_its_own_turns(tileyard):
    bot = write(tileyard, "spy.py", source(**SPY))
    tileyard("match", "pipes", "random", bot, "--set", "rounds=2", *PATIENT)
    steps = heard(tileyard, "saboteur1")[1:-1]
    assert steps and all(next(iter(step["legal"])).startswith("saboteur") for step in steps)


def test_a_seat_can_have_a_process_of_its_own(tileyard):
    play(tileyard, source(**SPY), "--seat", f"red2={tileyard.folder / 'a.py'}")
    for seat in ["red1", "red2"]:
        start, step, *_ = heard(tileyard, seat)
        assert start["seats"] == list(step["legal"]) == [seat]


def test_bot_seed_is_a_one_way_hash_of_the_seed(tileyard):
    play(tileyard, source(**SPY))
    digest = hashlib.sha256((2**40).to_bytes(8, "big") + bytes(8) + b"bot_seed").digest()
    messages = heard(tileyard, "red1")
    assert messages[0]["bot_seed"] == (int.from_bytes(digest[:8], "big") >> 11) % 2**31
    assert str(2**40) not in json.dumps(messages)


def test_both_teams_think_at_the_same_time(tileyard):
    meet = """
        open(f"{start['team']}-{step}", "w").close()
        other = f"{'blue' if start['team'] == 'red' else 'red'}-{step}"
        while not os.path.exists(other):
            time.sleep(0.001)
    """
    _, totals = play(tileyard, source(meet), "--max-faults", 1, rival=source(meet))
    assert totals["faults"] == [0, 0]


def replay_after(tileyard, step, **more):
    game, totals = play(tileyard, source(step), "--record", "m.replay", **more)
    assert game["steps"] == 14
    return (tileyard.folder / "m.replay").read_text(), totals["faults"]


def test_a_late_or_illegal_answer_counts_as_waiting(tileyard):
    waited, _ = replay_after(tileyard, "pass")
    late = "if step == 3: actions['red1'] = 'right'; burn(0.8)"
    assert replay_after(tileyard, late, step_ms=500) == (waited, [1, 0])
    assert replay_after(tileyard, "if step == 3: actions['red1'] = 'up'") == (waited, [1, 0])


def test_an_answer_for_an_earlier_step_is_dropped(tileyard):
    stale = "if step: say({'step': step - 1, 'actions': {'red1': 'right'}})"
    assert replay_after(tileyard, stale) == replay_after(tileyard, "pass")


def test_one_seats_illegal_action_leaves_the_others_standing(tileyard):
    game, totals = play(tileyard, runner(also="if step < 3: actions['red2'] = 'fly'"))
    assert (game["result"], totals["faults"]) == ("red", [3, 0])


def test_repeated_faults_forfeit_the_game(tileyard):
    game, totals = play(tileyard, source("actions['red1'] = 'fly'"), rival=source(**SPY))
    assert (game["verdict"], totals["faults"]) == ("red forfeited: illegal action", [10, 0])
    assert heard(tileyard, "blue1")[-1]["result"] == "blue"


def test_a_crash_forfeits_that_game_and_nothing_else(tileyard):
    _, totals = play(tileyard, runner(also="assert start['team'] == 'blue'"), "--games", 4)
    assert totals == {"games": 4, "wins": [2, 2], "draws": 0, "faults": [2, 0]}


def test_in_a_solo_game_a_bad_answer_is_a_fault_and_the_step_is_asked_again(tileyard):
    fumble = "\ntries += 1\nif tries <= 2: actions['player'] = 'fly'"
    spy = SPY | {"start": SPY["start"] + "; tries = 0", "step": SPY["step"] + fumble}
    bot = write(tileyard, "a.py", source(**spy))
    level = write(tileyard, "l.level", "game: maze\nitems: 2,0 3,0 4,0\nmap:\nS.....G\n")
    done = tileyard("match", "maze", bot, "--level", level, "--json", *PATIENT)
    assert last_json(done)["faults"] == [2, 0]
    assert [message["step"] for message in heard(tileyard, "player")[1:5]] == [0, 0, 0, 1]


def test_a_solo_game_is_lost_after_fifty_steps_a_square(tileyard):
    bot = write(tileyard, "a.py", source("actions['player'] = 'left' if step % 2 else 'right'"))
    level = write(tileyard, "l.level", "game: maze\nmap:\nS.....G\n")
    done = tileyard("match", "maze", bot, "--level", level, "--json", *PATIENT)
    game = json.loads(done.stdout.splitlines()[0])
    assert (game["result"], game["steps"]) == ("lost", 50 * 7)


def test_notes_and_marks_reach_the_replay(tileyard):
    remark = "answer.update(note='go\\nleft', marks=[{'at': [1, 2], 'colour': '#ff8800'}, 7])"
    replay, _ = replay_after(tileyard, remark)
    kept = json.loads(re.search("{.*}", replay)[0])
    assert kept == {"note": "go\nleft", "marks": [{"at": [1, 2], "colour": "#ff8800"}]}
    tileyard("replay", "m.replay", "--verify")


@pytest.mark.parametrize(
    ("step", "faults"),
    [
        ("time.sleep(1)", 0),
        ("burn(0.8)", 1),
        ("os.wait() if os.fork() else (burn(0.8), os._exit(0))", 1),
    ],
    ids=["sleep is free", "work is charged", "so is a child's"],
)
def test_the_cpu_clock(tileyard, step, faults):
    _, totals = play(tileyard, source(f"if step == 2: {step}"), "--clock", "cpu", step_ms=500)
    assert totals["faults"] == [faults, 0]


def test_the_cpu_clock_has_a_backstop_for_a_bot_that_sleeps_on(tileyard):
    bot = write(tileyard, "a.py", source("time.sleep(600)"))
    flags = [*lane(tileyard, step_ms=None), "--clock", "cpu", "--max-faults", 1]
    assert "no answer came" in tileyard("match", "ctf", bot, "random", *flags).stderr


def test_on_the_cpu_clock_a_bot_that_sleeps_at_every_step_soon_forfeits(tileyard):
    bot = write(tileyard, "a.py", source("time.sleep(0.7)"))
    flags = [*lane(tileyard, step_ms=None), "--clock", "cpu", "--max-faults", 2]
    done = tileyard("match", "ctf", bot, "random", *flags)
    assert "red forfeited: too slow" in done.stdout and "sleep included" in done.stderr


def test_a_solo_games_whole_time_is_bounded(tileyard):
    bot = write(tileyard, "a.py", source("burn(0.01)"))
    done = tileyard("match", "maze", bot, "--step-ms", 1, "--max-faults", 100000)
    assert "more than the 1.2 seconds that a game may take" in done.stderr


PRINTS = {
    "before the answer": "print('x', {'a': 1}, '{', end=' ')",
    "after the answer": "print(json.dumps(answer), 'sent', flush=True); continue",
    "a debugging object": "say({'step': step}); say({'type': 'plan'}); burn(0.01)",
    "one on the answer's line": "print(json.dumps({'step': step}), end='')",
    "weighed actions": "say({'step': step, 'actions': {'up': 0.5}}); burn(0.01)",
    "a quoted candidate": "print('or', json.dumps({'step': step, 'actions': {}}), flush=True)",
    "marks at no number": "answer['marks'] = [{'at': [float('inf'), float('nan')]}, -1e999]",
}


@pytest.mark.parametrize("case", PRINTS)
def test_a_bot_may_print_what_it_likes(tileyard, case):
    noisy = runner(also=PRINTS[case], start="say({'step': 0}); print('hello', end=' ')")
    assert play(tileyard, noisy) == play(tileyard, runner())


def test_an_answer_among_prints_counts_though_the_bot_never_falls_asleep(tileyard):
    keep_busy = "print('x', end=' '); say(answer); burn(0.7 * (step == 1)); continue"
    _, totals = play(tileyard, source(keep_busy), step_ms=500)
    assert totals["faults"] == [0, 0]


@pytest.mark.parametrize("limit", [6, 32, 40, 100])
def test_a_machine_that_is_short_of_descriptors_never_costs_a_bot_a_fault(tileyard, limit):
    bot = write(tileyard, "a.py", source(start="files = [open(__file__) for _ in range(50)]"))
    command = ["prlimit", f"--nofile={limit}", tileyard.path, "match", "ctf", bot, *lane(tileyard)]
    done = subprocess.run(
        [*map(str, command), "--json"], env=tileyard.env, capture_output=True, text=True
    )
    if limit < 100:
        assert (done.returncode, done.stdout) == (1, "") and "enough files" in done.stderr
    else:
        assert last_json(done)["faults"] == [0, 0]


def test_a_stalled_referee_charges_nothing(tileyard):
    stall = """
        if step == 2:
            referee = int(open(f"/proc/{os.getppid()}/stat").read().split(")")[-1].split()[1])
            assert open(f"/proc/{referee}/comm").read() == "tileyard\\n"
            os.kill(referee, 19)
            time.sleep(1)
            say(answer)
            os.kill(referee, 18)
            continue
    """
    assert play(tileyard, source(stall), step_ms=500)[1]["faults"] == [0, 0]


def spawner(token):
    """Code that leaves a grandchild behind, in a session of its own."""
    return f"""
        if os.fork() == 0:
            os.setsid()
            if os.fork() == 0:
                os.execv("/bin/sleep", ["{token}", "90"])
            os._exit(0)
        os.wait()
    """


@pytest.mark.parametrize("sandbox", [[], ["--sandbox"]], ids=["free", "sandboxed"])
@pytest.mark.parametrize("ending", [signal.SIGKILL, signal.SIGINT])
def test_no_process_outlives_the_referee(tileyard, sandbox, ending):
    token = uuid.uuid4().hex
    bot = write(tileyard, "a.py", source("time.sleep(90)", start=spawner(token)))
    command = [tileyard.path, "match", "ctf", bot, "random", "--step-ms", "80000", *sandbox]
    with subprocess.Popen(command, env=tileyard.env) as referee:
        try:
            wait_until(lambda: processes_with(token))
        finally:
            referee.send_signal(ending)
    wait_until(lambda: not processes_with(token) and not processes_with(str(bot)))


def test_no_process_outlives_its_game(tileyard):
    token = uuid.uuid4().hex
    play(tileyard, source(start=spawner(token), end="time.sleep(90)"))
    assert not processes_with(token)


def test_no_process_outlives_a_supervisor_that_its_bot_has_killed(tileyard):
    token = uuid.uuid4().hex
    kill = "assert open(f'/proc/{os.getppid()}/comm').read() == 'ty-supervisor\\n'\n"
    start = textwrap.dedent(spawner(token)) + kill + "os.kill(os.getppid(), 9); time.sleep(90)"
    game, _ = play(tileyard, source(start=start))
    assert game["verdict"] == "red forfeited: didn't start" and not processes_with(token)


def test_a_bot_that_never_reads_cannot_block_the_referee(tileyard):
    blind = """import time
print('{"type":"ready"}')
for step in range(600):
    print('{"step":%d,"actions":{}}' % step, flush=True)
time.sleep(90)
"""
    bot = write(tileyard, "blind.py", blind)
    flags = ["--level", "classic", "--json", "--clock", "cpu", *PATIENT]
    done = tileyard("match", "ctf", bot, bot, *flags)
    assert last_json(done) == {"games": 1, "wins": [0, 0], "draws": 1, "faults": [0, 0]}


def test_an_outside_bot_can_be_watched(tileyard):
    bot = write(tileyard, "a.py", runner(also="answer['note'] = 'my plan'")).name
    flags = [*lane(tileyard), "--watch", "--ui", "terminal"]
    with Terminal(tileyard, "match", "ctf", bot, "random", *flags) as terminal:
        terminal.wait_for("Save")
        terminal.press("Home")  # the replay plays by itself, and its end has no note
        terminal.wait_for("my plan")


def test_outside_bots_can_take_seats_in_live_play(tileyard):
    write(tileyard, "a.py", runner())
    write(tileyard, "b.py", source())
    seats = [f"--seat={seat}" for seat in ["red1=a.py", "red2=b.py", "blue1=b.py", "blue2=b.py"]]
    # A live game waits for nobody, so the runner gets ticks to spare.
    flags = [*lane(tileyard, step_ms=None), "--set", "max_ticks=600", "--ui", "terminal"]
    with Terminal(tileyard, "play", "ctf", *seats, *flags) as terminal:
        terminal.wait_for("Red won")


def compare(tileyard, *arguments):
    return last_json(tileyard("compare", *arguments, "--json"))


def test_compare_stops_once_it_knows_whichever_is_named_first(tileyard):
    bot = write(tileyard, "run.py", runner())
    ahead = compare(tileyard, "ctf", bot, "random", *lane(tileyard), "--margin", 100)
    assert (
        ahead["verdict"] == "stronger" and 0 < ahead["elo_low"] < ahead["elo"] < ahead["elo_high"]
    )
    assert ahead["games"] == 2 * sum(ahead["pairs"]) < 100 and ahead["llr"] >= ahead["bound"]
    behind = tileyard("compare", "ctf", "random", bot, *lane(tileyard), "--margin", 150).stdout
    assert "is not stronger" in behind and "Elo -" in behind and "95% interval" in behind


def test_compare_gives_one_answer_for_any_jobs_and_finds_equals_equal(tileyard):
    command = ["pipes", "random", "random", "--seed", 1, "--set", "rounds=3"]
    alone = compare(tileyard, *command, "--jobs", 1)
    assert alone == compare(tileyard, *command, "--jobs", 5)
    assert alone["verdict"] == "not stronger" and alone["elo_low"] < 0 < alone["elo_high"]
    assert compare(tileyard, *command, "--games", 4)["verdict"] == "undecided"


def test_compare_takes_levels_in_turn_and_reports_each_side(tileyard):
    write(tileyard, "levels/a.level", LANE)
    write(tileyard, "levels/b.level", LANE.replace("Lane", "Brief").replace("14", "2"))
    bot = write(tileyard, "red.py", runner(also="if start['team'] == 'blue': actions.clear()"))
    command = ["ctf", bot, write(tileyard, "idle.py", source()), "--levels", "levels", *PATIENT]
    found = compare(tileyard, *command, "--games", 8)
    parts = {part.get("team", part.get("name")): part for part in found["sides"] + found["levels"]}
    assert {name: (part["games"], *part["wins"]) for name, part in parts.items()} == {
        "red": (4, 2, 0),
        "blue": (4, 0, 0),
        "Lane": (4, 2, 0),
        "Brief": (4, 0, 0),
    }
    said = tileyard("compare", *command, "--games", 4).stdout
    assert "As red: wins 1 to 0, 1 drawn" in said and "On Brief: wins 0 to 0, 2 drawn" in said


def test_compare_takes_the_cheaper_win_in_a_solo_game(tileyard):
    level = write(tileyard, "l.level", "game: maze\nmap:\nS.....G\n")
    result = compare(tileyard, "maze", "master", "random", "--level", level, "--seed", 1)
    assert result["verdict"] == "stronger" and result["wins"][1] > result["wins"][0] / 2


def test_bad_usage_is_refused(tileyard):
    bot = write(tileyard, "a.py", source(WANDER))
    for arguments, message in [
        (["maze", "random", "random"], "one player"),
        (["ctf", "random", "--games", 0], "--games"),
        (["ctf", "random", "--seat", "green1=random"], "green1"),
        (["ctf", bot, "--clock", "sun"], "cpu"),
        (["ctf", "python3 a.py", "--sandbox"], "bot.conf"),
    ]:
        assert message in tileyard("match", *arguments, code=2).stderr
