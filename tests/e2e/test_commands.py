"""The command line in general, and run, list, solve and generate."""

import json
import re
import signal
import subprocess

import pytest
from conftest import GAMES, ROOT

COMMANDS = "play list run solve generate convert edit match bot tournament compare replay render"
COMMANDS += " serve join bench"


def test_help_has_an_example_for_every_command(tileyard):
    overview = tileyard("--help").stdout
    for command in COMMANDS.split():
        assert re.search(rf"\$ .*tileyard {command}\b", overview)
        assert f"tileyard {command}" in tileyard(command, "--help").stdout.split("Example:")[1]
    assert re.fullmatch(r"tileyard \d+\.\d+\.\d+\n", tileyard("--version").stdout)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("lsit", 'did you mean "list"'),
        ("maze", "tileyard play maze"),
        ("--frobnicate", "unknown flag"),
        ("list chess", "use maze, botmod, ctf"),
        ("list maze ctf", "one word too many"),
        ("solve", "tileyard solve GAME"),
        ("solve ctf", "no solver"),
        ("solve maze --sed 1", 'did you mean "--seed"'),
        ("solve maze --seed", "needs a value"),
        ("solve maze --seed -1", "whole number"),
        ("solve maze --seed 1 --seed 2", "repeated"),
        ("solve maze --json=yes", "takes no value"),
        ("solve maze --level celar", "cellar"),
        ("solve botmod --set pwer=3", 'did you mean "power"'),
        ("solve botmod --set power=0", "from 1 to"),
        ("run maze", "--script"),
        ("run maze --script nowhere.txt", "nowhere.txt: can't read"),
        ("run maze --script .", "can't read"),
        ("solve maze --level=", "needs a value"),
        ("match ctf random --step-ms soon", "--step-ms"),
        ("generate maze --size 9", "as in 21x15"),
        ("generate maze --size 2000x9", "from 5 to 1024"),
        ("generate maze --difficulty 6", "from 1 to 5"),
    ],
)
def test_bad_usage_says_what_would_be_right(tileyard, line, advice):
    done = tileyard(*line.split(), code=2)
    assert advice in done.stderr
    assert done.stdout == ""


def test_an_empty_argument_is_refused(tileyard):
    assert "is empty" in tileyard("bot", "check", "ctf", "", code=2).stderr
    assert "needs a value" in tileyard("tournament", "--db", "r", "--report", "", code=2).stderr


def test_an_illegal_line_is_named_and_the_steps_before_it_are_kept(tileyard):
    (tileyard.folder / "moves.txt").write_text("; a comment\nbuild wheels small\n\nright\nup\n")
    done = tileyard("run", "botmod", "--script", "moves.txt", "--json", "--record", "r", code=2)
    assert 'moves.txt:5: "up" is illegal: that is off the grid' in done.stderr
    assert [json.loads(line)["step"] for line in done.stdout.splitlines()] == [0, 1, 2]
    tileyard("replay", "r", "--verify")


@pytest.mark.parametrize("game", GAMES)
def test_run_answers_each_line_before_the_next_is_sent(tileyard, game):
    command = [tileyard.path, "run", game, "--script", "-", "--json", "--seed", "1"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen(command, env=tileyard.env, text=True, bufsize=1, **pipes) as process:
        for step in range(6):
            seen = json.loads(process.stdout.readline())
            assert (seen["game"], seen["step"]) == (game, step)
            seat, slots = next(iter(seen["legal"].items()))
            action = "; ".join(slot[-1] for slot in slots)
            process.stdin.write(f"{seat} {action}\n" if game == "ctf" else f"{action}\n")
        process.stdin.close()
        assert json.loads(process.stdout.read())["step"] == 6
    assert process.returncode == 0


def test_a_fresh_seed_is_reported_and_repeats_the_game(tileyard):
    first = tileyard("run", "maze", "--script", "-", "--json")
    seed = re.fullmatch(r"seed: (\d+)\n", first.stderr)[1]
    assert seed not in first.stdout
    assert tileyard("run", "maze", "--script", "-", "--json", "--seed", seed).stdout == first.stdout


@pytest.mark.parametrize("game", ["maze", "botmod"])
def test_a_solution_is_a_script_that_wins(tileyard, game):
    script = tileyard("solve", game, "--seed", 3).stdout
    assert "result: won" in tileyard("run", game, "--seed", 3, "--script", "-", stdin=script).stdout
    late = tileyard("run", game, "--seed", 3, "--script", "-", stdin=script + "up\n", code=2)
    assert "the game is over" in late.stderr


def test_solve_gives_every_build_its_price_even_where_none_can_win(tileyard):
    solved = json.loads(tileyard("solve", "botmod", "--json").stdout)
    assert (solved["cost"], solved["proven"], solved["bound"]) == (42, True, 42)
    assert solved["actions"][0] == "build wheels small"
    hopeless = json.loads(tileyard("solve", "botmod", "--json", "--set", "power=41").stdout)
    assert (hopeless["cost"], hopeless["winnable"], hopeless["actions"]) == (None, False, [])
    assert hopeless["builds"] == solved["builds"]


def test_a_long_solve_shows_progress_and_stops_on_ctrl_c(tileyard):
    people = " ".join(f"{5 * i + 2},{i * 37 % 128}" for i in range(22))
    rows = "\n".join(["GRI" * 42 + "GG"] * 128)
    level = f"game: botmod\npower: 99999\nbase: 1,1\npeople: {people}\nmap:\n{rows}\n"
    (tileyard.folder / "big.level").write_text(level)
    command = [tileyard.path, "solve", "botmod", "--level", "big.level", "--seed", "1", "--json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tileyard.folder, env=tileyard.env, text=True, **pipes) as p:
        assert "solving" in p.stderr.readline()
        p.send_signal(signal.SIGINT)
        assert json.loads(p.stdout.read())["proven"] is False
    assert p.returncode == 130


def test_a_long_match_shows_progress_and_gives_its_totals_on_ctrl_c(tileyard):
    with tileyard.start("match", "maze", "rookie", "--games", 1000000, "--seed", 1) as process:
        assert "playing" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        played, won = re.fullmatch(
            r"(\d+) games: rookie won (\d+)\n", process.stdout.read()
        ).groups()
    assert process.returncode == 130
    assert 0 < int(played) == int(won) < 1000000


@pytest.mark.parametrize("game", GAMES)
def test_a_generated_level_repeats_and_can_be_played(tileyard, game):
    level = tileyard("generate", game, "--seed", 5, "--size", "20x14", "--difficulty", 2).stdout
    tileyard("generate", game, "--seed=5", "--size=20x14", "--difficulty=2", "-o", "a.level")
    assert (tileyard.folder / "a.level").read_text() == level
    tileyard("run", game, "--level", "a.level", "--script", "-")


def test_a_dash_for_the_output_file_is_standard_output(tileyard):
    assert "game: maze" in tileyard("generate", "maze", "-o", "-").stdout


@pytest.mark.parametrize("game", GAMES)
def test_list_shows_every_shipped_level_and_bot(tileyard, game):
    listing = tileyard("list", game).stdout
    assert "can't be played" not in listing
    for name in [path.stem for path in (ROOT / "levels" / game).glob("*.level")]:
        assert f"\n    {name} " in listing
    assert all(f"\n    {bot} " in listing for bot in ["random", "rookie", "veteran", "master"])


def test_a_level_in_the_folder_that_list_names_replaces_the_shipped_one(tileyard):
    folder = tileyard.home / re.search(r"your own levels: (.*)", tileyard("list", "maze").stdout)[1]
    folder.mkdir(parents=True)
    (folder / "cellar.level").write_text("game: maze\nname: Mine\033[2J\nmap:\nS.....G\n")
    (folder / "broken.level").write_text("game: maze\nmap:\nS\n")
    listing = tileyard("list", "maze").stdout
    assert f"Mine?[2J, 7x1 (the default), from {folder}/cellar.level" in listing
    assert "broken.level:2: the map has no guard" in listing
    assert json.loads(tileyard("run", "maze", "--script", "-", "--json").stdout)["guard"] == [6, 0]


def test_a_full_disk_is_a_failure(tileyard):
    done = tileyard("run", "maze", "--script", "-", "--record", "/dev/full", code=1)
    assert "No space left" in done.stderr
