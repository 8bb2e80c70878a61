"""`bot new` and `bot check`, and how a bot is found, built and run."""

import subprocess
import sys
import zipfile

import pytest
from conftest import GAMES, ROOT
from outside_bots import AMPLE_MS, PATIENT, lane, last_json, source, write

FILES = {"python": "bot.py", "javascript": "bot.js", "c": "bot.c", "java": "Bot.java"}


def check(tileyard, bot, *flags, code=1, step_ms=AMPLE_MS):
    return tileyard("bot", "check", "ctf", bot, *lane(tileyard, step_ms), *flags, code=code).stdout


def lint(language, path):
    command = {
        "python": [sys.executable, "-m", "ruff", "check", "--config", ROOT / "ruff.toml"],
        "javascript": ["node", "--check"],
        "c": ["cc", "-std=c17", "-Wall", "-Wextra", "-Wpedantic", "-Werror", "-fsyntax-only"],
        "java": None,  # its build is its check, and takes a second
    }[language]
    if command:
        subprocess.run([*command, path], check=True, cwd=path.parent)
    assert max(map(len, path.read_text().splitlines())) <= 100


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("language", FILES)
def test_every_starter_is_clean_and_beats_random_in_the_sandbox(tileyard, language, game):
    tileyard("bot", "new", language, game, "my bot")
    lint(language, tileyard.folder / "my bot" / FILES[language])
    said = tileyard("bot", "check", game, "my bot", "--sandbox", "--seed", 1, *PATIENT).stdout
    assert "OK" in said and "won after" in said


@pytest.mark.parametrize("language", FILES)
def test_the_starter_for_a_game_without_a_template_plays_legally(tileyard, language):
    folder = ROOT / "starters" / language
    text = (folder / "frame.in").read_text()
    for name, template in [("strategy", "any"), ("json", "json")]:
        if f"@include {name}\n" in text:
            text = text.replace(f"@include {name}\n", (folder / f"{template}.in").read_text())
    path = write(tileyard, FILES[language], text)
    lint(language, path)
    assert "OK" in check(tileyard, path, code=0)


def test_new_never_overwrites_and_names_the_languages(tileyard):
    mine = write(tileyard, "mine/bot.py", "my work")
    assert "already there" in tileyard("bot", "new", "python", "ctf", "mine", code=2).stderr
    assert mine.read_text() == "my work"
    assert "python" in tileyard("bot", "new", "pyton", "ctf", "x", code=2).stderr
    assert "bot check GAME BOT" in tileyard("bot", "chek", "ctf", "x", code=2).stderr


NO_FLUSH = "def say(value): print(json.dumps(value))"
TROUBLES = {
    "compiler error": ("b.c", "int main(void) { return flag; }", "didn't build", "undeclared"),
    "syntax error": ("b.py", "def (", "didn't start", "SyntaxError"),
    "silence": ("b.py", source(start="time.sleep(90)"), "didn't start", "within"),
    "exception": ("b.py", source("1 / (2 - step)"), "crashed", "ZeroDivisionError"),
    "signal": ("b.py", source("os.kill(os.getpid(), 11)"), "crashed", "Segmentation fault"),
    "early exit": ("b.py", source("sys.exit()"), "crashed", "exited in mid-game"),
    "sleep": ("b.py", source("print('hm', flush=True); time.sleep(0.6)"), "too slow", "100 ms"),
    "hang": ("b.py", source("time.sleep(90)"), "too slow", "no answer"),
    "no flush at all": ("b.py", source(start=NO_FLUSH), "forgot to flush", "flush=True"),
    "no flush later": ("b.py", source(NO_FLUSH), "forgot to flush", "buffer"),
    "no line end": (
        "b.py",
        source("print(json.dumps(answer), end='', flush=True); continue"),
        "forgot to flush",
        "line end",
    ),
    "not JSON": (
        "b.py",
        source("print(answer, flush=True); continue"),
        "malformed answer",
        "'step'",
    ),
    "bare action": (
        "b.py",
        source("print('up', flush=True); continue"),
        "malformed answer",
        "`up`",
    ),
    "no actions": ("b.py", source("del answer['actions']"), "malformed answer", '"actions"'),
    "stuck step": ("b.py", source("answer['step'] = 0"), "malformed answer", "number of this step"),
    "off the map": (
        "b.py",
        source("actions['red1'] = 'up'"),
        "illegal action",
        'red1 can\'t "up": ',
    ),
    "another's seat": ("b.py", source("actions['blue1'] = 'wait'"), "illegal action", "blue1"),
}


@pytest.mark.parametrize("case", TROUBLES)
def test_check_tells_each_kind_of_trouble_apart(tileyard, case):
    name, text, verdict, detail = TROUBLES[case]
    bot = write(tileyard, name, text)
    said = check(tileyard, bot, "--start-ms", 2000, "--max-faults", 4, step_ms=None)
    assert f"Problem: {verdict}" in said and detail in said


def test_start_up_has_its_own_budget_and_stray_prints_are_only_log(tileyard):
    chatter = (
        "print('thinking', [1], '{\"plan\": 1}', sep='\\n'); print(line); os.write(1, b'\\xff\\n')"
    )
    bot = write(tileyard, "b.py", source(chatter, start="print('hello'); time.sleep(2)"))
    said = check(tileyard, bot, code=0, step_ms=1000)
    assert "OK" in said and "thinking" in said


def test_debug_stops_every_clock_and_names_the_process(tileyard):
    slow = source("time.sleep(0.1 * (step == 0))", start="print(os.getpid()); time.sleep(0.1)")
    flags = [*lane(tileyard, step_ms=10), "--start-ms", 10, "--debug"]
    done = tileyard("bot", "check", "ctf", write(tileyard, "b.py", slow), *flags)
    pid = done.stderr.split("(process ")[1].split(";")[0]
    assert f"b.py| {pid}\n" in done.stderr


def test_a_bots_text_cannot_control_the_terminal(tileyard):
    said = check(tileyard, write(tileyard, "b.py", source("sys.exit('\\x1b[2Jgone')")))
    assert "gone" in said and "\x1b" not in said


def plays(tileyard, bot):
    done = tileyard("match", "ctf", bot, "random", *lane(tileyard), "--json")
    return last_json(done)["faults"] == [0, 0]


def test_a_folder_a_zip_a_script_and_a_command_line_all_run(tileyard):
    write(tileyard, "folder/main.py", "import helper")
    helper = write(tileyard, "folder/helper.py", source())
    with zipfile.ZipFile(tileyard.folder / "packed.zip", "w") as packed:
        packed.writestr("wrapper/player.py", source())
    write(tileyard, "script", "#!/usr/bin/env python3\n" + source()).chmod(0o755)
    for bot in ["folder", "packed.zip", "script", f"'{sys.executable}' '{helper}'"]:
        assert plays(tileyard, bot), bot


def test_a_manifest_overrides_the_kind_and_its_errors_have_a_line(tileyard):
    write(tileyard, "m/bot.py", "raise SystemExit('not this one')")
    write(tileyard, "m/recipe.txt", source())
    write(tileyard, "m/bot.conf", "\ufeffbuild: cp recipe.txt made.py\r\nrun: python3 made.py\r\n")
    assert plays(tileyard, "m")
    assert not (tileyard.folder / "m/made.py").exists()
    for text, message in [
        ("; hi\nrnu: x\n", "m/bot.conf:2: unknown key"),
        ("format: 2", "format 1"),
    ]:
        write(tileyard, "m/bot.conf", text)
        assert message in tileyard("match", "ctf", "m", code=2).stderr


def test_a_bot_is_built_once_and_again_when_it_changes(tileyard):
    counter = tileyard.folder / "builds"
    write(tileyard, "m/bot.conf", f"build: echo >> {counter}\nrun: python3 bot.py\n")
    for text, builds in [(source(), 1), (source(), 1), (source("pass"), 2)]:
        write(tileyard, "m/bot.py", text)
        assert plays(tileyard, "m") and counter.read_text().count("\n") == builds


def test_a_java_file_that_a_course_site_renamed_still_builds(tileyard):
    tileyard("bot", "new", "java", "ctf", "j")
    text = "package course.bots;\n// café\n" + (tileyard.folder / "j/Bot.java").read_text()
    assert plays(tileyard, write(tileyard, "Équipe 7_1234.java", text.encode("cp1252")))


def test_what_is_no_bot_is_refused_with_the_reason(tileyard):
    write(tileyard, "two/a.py", source())
    write(tileyard, "two/b.py", source())
    write(tileyard, "versions/v2/bot.py", source())
    write(tileyard, "versions/v1/bot.py", source())
    write(tileyard, "essay.txt", "words")
    for bot, message in [
        ("rokie", "rookie"),
        ("missing.py", "missing.py"),
        ("no-such-tool --fast", 'no program called "no-such-tool"'),
        ("two", "both a.py and b.py"),
        ("versions", "main: v2/bot.py"),
        ("essay.txt", "holds no program, only essay.txt"),
    ]:
        assert message in tileyard("match", "ctf", bot, code=2).stderr
