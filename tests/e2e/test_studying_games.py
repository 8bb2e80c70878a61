"""What a student uses to search, and to find out why a game was lost."""

import json

import pytest
from conftest import GAMES, ROOT
from outside_bots import LOOK_AHEAD, PATIENT, WANDER, lane, last_json, runner, source, write
from tmux import Terminal


def found_by(tileyard, step, *flags, game="ctf", start=""):
    """What a bot prints after FOUND in one game."""
    bot = write(tileyard, "a.py", source(step, start=start))
    done = tileyard("match", game, bot, *["random"] * (game == "ctf"), "--log", "--json", *flags)
    assert last_json(done)["faults"] == [0, 0], done.stderr
    return [json.loads(part.splitlines()[0]) for part in done.stderr.split("FOUND ")[1:]]


def test_a_what_if_gives_what_the_script_would_less_the_map(tileyard):
    lines = ["red1 right | blue1 left; charge gun", "wait", "red2 up"]
    flags = [*lane(tileyard), "--set", "food_min=0", "--set", "food_max=0"]
    ask = f"if step == 0: what_if('red1 down'); print('FOUND', json.dumps(what_if(*{lines})))"
    (would,) = found_by(tileyard, ask, *flags)
    flags = flags[:4] + flags[6:]
    real = last_json(
        tileyard("run", "ctf", "--script", "-", "--json", *flags, stdin="\n".join(lines))
    )
    del real["map"]
    assert would == {"type": "would", "error": None, **real}


def test_a_wrong_what_if_is_no_fault_and_stops_before_the_illegal_line(tileyard):
    ask = """
        if step == 1:
            print('FOUND', json.dumps(what_if('red1 right', 'red1 up', 'wait')))
            print('FOUND', json.dumps(what_if(7)))
            say({'type': 'what-if'}); print('FOUND', input())
    """
    early = "print('FOUND', json.dumps(what_if('wait')))"
    before, illegal, number, empty = found_by(tileyard, ask, *lane(tileyard), start=early)
    assert (
        "no step" in before["error"] and "string" in number["error"] and "lines" in empty["error"]
    )
    assert (illegal["step"], illegal["error_line"]) == (2, 2) and "red1" in illegal["error"]
    assert illegal["players"]["red1"]["at"] == [1, 0]


def test_a_what_if_makes_up_its_chance_afresh_and_the_same_in_a_repeated_game(tileyard):
    ask = """
        if step == 0:
            print('FOUND', json.dumps([what_if(*['wait'] * 13)['food'] for _ in range(20)]))
        if step == 13: print('FOUND', json.dumps(seen['food']))
    """
    bot = write(tileyard, "a.py", source(ask))
    flags = [*lane(tileyard), "--log"]
    command = ["match", "ctf", bot, write(tileyard, "idle.py", source()), *flags]
    said = tileyard(*command).stderr
    guesses, real = (json.loads(part.splitlines()[0]) for part in said.split("FOUND ")[1:])
    assert real and guesses.count(real) < 5 and len(set(map(str, guesses))) > 10
    assert tileyard(*command).stderr == said


def test_the_referees_work_on_a_what_if_is_the_bots_time(tileyard):
    level = write(tileyard, "l.level", "game: maze\nmap:\nS.....G\n")
    ask = """
        request = json.dumps({'type': 'what-if', 'lines': ['right', 'left'] * 20000})
        began = time.process_time()
        for _ in range(40):
            print(request, flush=True)
            input()
        actions['player'] = 'fly'
        print('FOUND', 1000 * (time.process_time() - began))
    """
    flags = ["--level", level, "--max-faults", 1, "--clock", "cpu", "--log", *PATIENT]
    done = tileyard("bot", "check", "maze", write(tileyard, "a.py", source(ask)), *flags, code=1)
    own_ms = float(done.stderr.split("FOUND ")[1].split()[0])
    charged_ms = float(done.stdout.split("answers took ")[1].split()[0])
    assert "illegal action" in done.stdout and charged_ms > 2 * own_ms


def test_a_bot_in_live_play_may_look_ahead(tileyard):
    write(tileyard, "a.py", source(LOOK_AHEAD + "actions['player'] = 'right'"))
    write(tileyard, "l.level", "game: maze\nitems: 2,0 3,0 4,0\nmap:\nS.....G\n")
    flags = ["--level", "l.level", "--seat", "player=a.py", "--ui", "terminal"]
    with Terminal(tileyard, "play", "maze", *flags) as terminal:
        terminal.wait_for("The bot won")


def test_the_searching_example_beats_rookie_from_either_side(tileyard):
    flags = ["--games", 2, "--seed", 1, "--json", *PATIENT]
    done = tileyard("match", "pipes", ROOT / "examples/bots/searcher.js", "rookie", *flags)
    assert last_json(done) == {"games": 2, "wins": [2, 0], "draws": 0, "faults": [0, 0]}


@pytest.mark.parametrize("game", GAMES)
def test_a_games_line_has_its_score(tileyard, game):
    done = tileyard("match", game, "rookie", "--seed", 1, "--json", "--record", "m.replay")
    line = json.loads(done.stdout.splitlines()[0])
    seen = last_json(tileyard("replay", "m.replay", "--step", line["steps"], "--json"))
    score = {
        "maze": lambda: [len(seen["holding"])],
        "botmod": lambda: [seen["rescued"]],
        "ctf": lambda: [
            sum(player["lives"] for player in seen["players"].values() if player["team"] == team)
            for team in ["red", "blue"]
        ],
        "pipes": lambda: [seen["delivered"], seen["spilled"]],
    }
    assert line["score"] == score[game]()


def test_a_folder_keeps_every_game_and_the_summary_names_the_lost_ones(tileyard):
    idle_as_red = write(tileyard, "a.py", runner(also="if start['team'] == 'red': actions.clear()"))
    command = ["match", "ctf", idle_as_red, *lane(tileyard), "--games", 4, "--record", "all/games/"]
    *games, totals = map(json.loads, tileyard(*command, "--json").stdout.splitlines())
    kept = {f"all/games/{path.name}" for path in (tileyard.folder / "all/games").iterdir()}
    assert kept == {game["replay"] for game in games} and len(kept) == 4
    assert totals["lost"] == [games[0]["replay"], games[2]["replay"]]
    assert tileyard(*command).stdout.split("lost these:")[1].split() == totals["lost"]
    assert "blue" in tileyard("replay", totals["lost"][0], "--verify").stdout

    mine = write(tileyard, games[3]["replay"], "my notes")
    refused = tileyard(*command, code=2)
    assert mine.name in refused.stderr and not refused.stdout and mine.read_text() == "my notes"
    tileyard("match", "maze", "random", "--record", "a.py/", code=2)


def test_a_step_prints_what_the_bot_was_told(tileyard):
    told = found_by(tileyard, "print('FOUND', line)", *lane(tileyard), "--record", "m.replay")
    printed = tileyard("replay", "m.replay", "--json", "--team", "red").stdout.splitlines()
    assert list(map(json.loads, printed[:-1])) == told
    seen = last_json(tileyard("replay", "m.replay", "--step", 5, "--json"))
    assert list(seen["legal"]) == ["red1", "red2", "blue1", "blue2"]
    assert seen | {"type": "step", "legal": told[5]["legal"]} == told[5]
    assert "Played at step 5: " in tileyard("replay", "m.replay", "--step", 5).stdout
    assert "14" in tileyard("replay", "m.replay", "--step", 15, "--json", code=2).stderr
    assert "blue" in tileyard("replay", "m.replay", "--json", "--team", "bleu", code=2).stderr


def test_the_viewer_copies_the_observation(tileyard):
    tileyard("match", "maze", "master", "--record", "m.replay")
    with Terminal(tileyard, "replay", "m.replay", "--ui", "terminal") as terminal:
        terminal.tmux("set-option", "-s", "set-clipboard", "on")
        terminal.wait_for("Copy")
        terminal.press("Home", "Right", "c")
        terminal.wait_for("clipboard")
        copied = terminal.tmux("show-buffer")
    assert copied.strip() == tileyard("replay", "m.replay", "--step", 1, "--json").stdout.strip()


def test_a_game_fed_to_its_bot_shows_the_log_and_the_first_answer_that_differs(tileyard):
    write(tileyard, "a.py", source(WANDER))
    tileyard("match", "ctf", "random", "a.py", *lane(tileyard), "--record", "m.replay")
    write(tileyard, "a.py", source(WANDER + "if step == 2: print('at two'); time.sleep(0.3)"))
    same = tileyard("replay", "m.replay", "--bot", "./a.py")
    assert "answers are the same" in same.stdout and "a.py| at two" in same.stderr
    assert "blue1 blue2" in same.stderr

    other = (
        "if step >= 3: actions['blue2'] = 'wait' if 'charge' in actions['blue2'] else 'charge gun'"
    )
    write(tileyard, "b.py", source(WANDER + other))
    said = tileyard("replay", "m.replay", "--bot", "b.py", code=1).stdout
    assert "differs is at step 3" in said and "blue2 played" in said and "blue1" not in said
    tileyard("replay", "m.replay", "--bot", "random", "--team", "red")
    tileyard("replay", "m.replay", "--bot", "a.py", "--team", "red", code=1)
    tileyard("replay", "m.replay", "--bot", "missing.py", code=2)


def test_feeding_a_forfeited_game_brings_the_crash_back(tileyard):
    write(tileyard, "a.py", source("1 / (4 - step)"))
    tileyard("match", "ctf", "a.py", "random", *lane(tileyard), "--record", "m.replay")
    said = tileyard("replay", "m.replay", "--bot", "a.py", code=1).stdout
    assert "step 4: crashed" in said and "ZeroDivisionError" in said
