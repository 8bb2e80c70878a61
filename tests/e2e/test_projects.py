"""A project runs as its student laid it out and packed it (docs/students/projects.md)."""

import shutil
import subprocess

import pytest
from archives import rarred, seven_zipped, tarred, zipped
from conftest import ROOT
from outside_bots import lane, last_json, source, write

GOOD = source()
# It looks just as much like a bot, so only the right choice of file passes.
BAD = source(start="sys.exit('the wrong file was run')")
THINKER = "def choose():\n    return {}\n"
CALLABLE = "import sys\ndef play():\n" + "".join(f"    {line}\n" for line in GOOD.splitlines())

C_LOOP = r"""
#include <stdio.h>
#include <string.h>
#include "route.h"
static char line[1 << 16];
int main(void) {
    fgets(line, sizeof line, stdin);
    puts("{\"type\":\"ready\"}");
    for (int step = first_step(); fflush(stdout), fgets(line, sizeof line, stdin); step++)
        printf("{\"step\":%d,\"actions\":{}}\n", step);
}
"""
ROUTE_H = "int first_step(void);\n"
ROUTE_C = "/* Called by main(). */\nint first_step(void) { return 0; }\n"
JS_LOOP = """
let step = -1;
readline.createInterface({ input: process.stdin }).on("line", () => {
  console.log(JSON.stringify(step < 0 ? { type: "ready" } : { step, actions: {} }));
  step++;
});
"""

LAYOUTS = {
    "main.py reads, and imports bot.py": {"bot.py": THINKER, "main.py": "import bot\n" + GOOD},
    "bot.py has a self-test": {
        "bot.py": THINKER + "if __name__ == '__main__':\n    print(choose())\n",
        "play.py": "from bot import choose\n" + GOOD,
    },
    "main.py calls bot.py's loop": {"bot.py": CALLABLE, "main.py": "import bot\nbot.play()\n"},
    "main.py only trains": {"bot.py": GOOD, "main.py": "print('training')\n"},
    "a tool imports the bot": {"bot.py": GOOD, "debug.py": "import bot\n" + BAD},
    "python tests": {"agent.py": GOOD, "tests/test_agent.py": BAD, "setup.py": "print(1)"},
    "a package": {
        "README.md": "",
        "mybot/__init__.py": "",
        "mybot/__main__.py": "from .brain import choose\n" + GOOD,
        "mybot/brain.py": THINKER,
    },
    "a package that is the whole zip": {
        "b.zip": zipped(
            {
                "mybot/__init__.py": "",
                "mybot/main.py": "from . import brain\nfrom mybot.brain import choose\n" + GOOD,
                "mybot/brain.py": THINKER,
            }
        )
    },
    "a package under src": {
        "pyproject.toml": "",
        "src/mybot/__init__.py": "",
        "src/mybot/cli.py": "from mybot.brain import choose\n" + GOOD,
        "src/mybot/brain.py": THINKER,
    },
    "relative imports and no __init__.py": {
        "bot.py": "from .brain import choose\n" + GOOD,
        "brain.py": THINKER,
    },
    "data beside the bot, and a report outside": {
        "report.pdf": "%PDF",
        "code/bot.py": "open('weights.txt')\n" + GOOD,
        "code/weights.txt": "1",
    },
    "bot.conf in a folder": {"report.pdf": "", "p/bot.conf": "run: python3 x.txt", "p/x.txt": GOOD},
    "bot.conf from Notepad": {"bot.conf.txt": "main: b.py\r\n", "a.py": BAD, "b.py": GOOD},
    "an environment at the top": {
        "pyvenv.cfg": "",
        "bin/bot.py": BAD,
        "lib/python3/site-packages/pip/__main__.py": BAD,
        "agent.py": GOOD,
    },
    "run.sh with CRLF": {
        "run.sh": "#!/bin/bash\r\nexec python3 agent.py --fast\r\n",
        "agent.py": "import sys\nassert sys.argv[1] == '--fast'\n" + GOOD,
    },
    "bot.conf runs a script with CRLF": {
        "bot.conf": "run: ./go\r\n",
        "go": "#!/bin/sh\r\npython3 a.py\r\n",
        "a.py": GOOD,
    },
    "run.sh starts a match": {"run.sh": "tileyard match ctf 'python3 a.py'", "a.py": GOOD},
    "old beside new": {"old/bot.py": BAD, "new/bot.py": GOOD},
    "a copy beside the file": {"agent.py": GOOD, "agent - Copy.py": BAD, "agent_old.py": BAD},
    "a second download": {
        "bot.zip": zipped({"bot.py": BAD}),
        "bot (1).zip": zipped({"bot.py": GOOD}),
    },
    "a zip beside a spreadsheet": {"bot.zip": zipped({"bot.py": GOOD}), "hours.xlsx": "PK"},
    "a zip of the report too": {"a.zip": zipped({"r.pdf": ""}), "b.zip": zipped({"x.py": GOOD})},
    "bot.conf chooses a zip": {
        "a.zip": zipped({"bot.py": GOOD}),
        "b.zip": zipped({"bot.py": BAD}),
        "bot.conf": "main: a.zip",
    },
    "tar.gz": {"bot.tar.gz": tarred({"p/bot.py": GOOD, "p/._bot.py": "junk"})},
    "tar.xz in a zip": {"b.zip": zipped({"b.tar.xz": tarred({"bot.py": GOOD}, "xz")})},
    "rar": {"bot.rar": rarred({"bot.py": GOOD})},
    "a prefixed zip": {"b.zip": b"#!/bin/sh\nexit 1\n" + zipped({"bot.py": GOOD})},
    "a zip that was added to": {"b.zip": zipped([("bot.py", BAD), ("bot.py", GOOD)])},
    "C with tests, headers and CMake's leavings": {
        "src/player.c": C_LOOP,
        "src/path/route.c": ROUTE_C + "#ifdef TEST\nint main(void) {}\n#endif\n",
        "src/headers/route.h": ROUTE_H,
        "tests/main.c": "int main(void) { return 1; }",
        "tests/check_route.c": "#include <missing.h>",
        "cmake-build-debug/CMakeFiles/CMakeCCompilerId.c": "int main(void) { return 1; }",
    },
    "C in two versions": {
        "notes.txt": "",
        "bot.conf": "main: v2/bot.c",
        **{
            f"{v}/{n}": t
            for v in ["v1", "v2"]
            for n, t in [("bot.c", C_LOOP), ("route.c", ROUTE_C)]
        },
        "v2/route.h": ROUTE_H,
    },
    "C that includes a source": {"bot.c": C_LOOP, "route.h": '#include "r.c"', "r.c": ROUTE_C},
    "C that needs a file named like a leftover": {
        "bot.c": C_LOOP.replace("route.h", "deep_copy.h"),
        "deep_copy.h": ROUTE_H,
        "deep_copy.c": ROUTE_C,
    },
    "C++ with a helper in C": {
        "main.cpp": C_LOOP,
        "route.h": 'extern "C" ' + ROUTE_H,
        "route.c": ROUTE_C + "int class;\n",
    },
    "a JavaScript module": {"bot.js": 'import readline from "node:readline";' + JS_LOOP},
    "JavaScript with a package": {
        "agent.js": 'const readline = require("lines");' + JS_LOOP,
        "node_modules/lines/index.js": 'module.exports = require("readline"); process.stdin;',
    },
}


def lay_out(tileyard, files):
    for name, text in files.items():
        write(tileyard, f"project/{name}", text)


def assert_plays(tileyard, *flags, bot="project"):
    done = tileyard("match", "ctf", bot, "random", *lane(tileyard), "--json", *flags)
    assert last_json(done)["faults"] == [0, 0], done.stderr


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_project_runs_as_it_is_laid_out(tileyard, layout):
    lay_out(tileyard, LAYOUTS[layout])
    assert_plays(tileyard)


@pytest.mark.parametrize(
    "layout", ["a package", "a package that is the whole zip", "run.sh with CRLF"]
)
def test_it_runs_the_same_in_the_sandbox(tileyard, layout):
    lay_out(tileyard, LAYOUTS[layout])
    assert_plays(tileyard, "--sandbox")


RUN_AS_THE_AUTOGRADER = """
import pathlib, sys, tempfile
from submission import Program
with tempfile.TemporaryDirectory() as scratch:
    program = Program(pathlib.Path(sys.argv[1]), pathlib.Path(scratch))
    print(program.run('{"bot_seed": 1}\\n', 60, 1 << 20))
"""


def run_as_the_autograder(tileyard):
    command = ["python3", "-B", "-c", RUN_AS_THE_AUTOGRADER, tileyard.folder / "project"]
    folder = ROOT / "src/course/exercise/gradescope"
    done = subprocess.run(
        command, cwd=folder, env={"PATH": "/usr/bin:/bin"}, capture_output=True, text=True
    )
    return done.stdout + done.stderr


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_autograder_finds_the_same_program(tileyard, layout):
    lay_out(tileyard, LAYOUTS[layout])
    said = run_as_the_autograder(tileyard)
    if any(isinstance(content, bytes) for content in LAYOUTS[layout].values()):
        assert "is not unpacked" in said  # Gradescope itself unpacks the outermost zip
    else:
        assert '"ready"' in said, said


def test_a_7z_runs(tileyard):
    lay_out(tileyard, {"bot.7z": seven_zipped({"bot.py": GOOD})})
    assert_plays(tileyard)


def test_a_maven_project_builds_with_its_jars_and_resources_and_without_its_tests(tileyard):
    library = write(tileyard, "Steps.java", "package aid; public class Steps { public int next; }")
    subprocess.run(["javac", "-d", tileyard.folder, library], check=True)
    player = r"""package edu.course;
        class Helper {}
        public final class Player {
            public static void main(String[] arguments) throws Exception {
                var in = new java.util.Scanner(System.in);
                var steps = new aid.Steps();
                in.nextLine();
                Player.class.getResourceAsStream("/r.txt").transferTo(System.out);
                for (new DeepCopy(); in.hasNextLine(); in.nextLine())
                    System.out.println("{\"step\":" + steps.next++ + ",\"actions\":{}}");
            }
        }"""
    files = {
        "pom.xml": "<project/>",
        "lib/aid.jar": zipped(
            {"aid/Steps.class": (tileyard.folder / "aid/Steps.class").read_bytes()}
        ),
        "src/main/java/module-info.java": "module course { requires missing; }",
        "src/main/java/edu/course/Player.java": player,
        "src/main/java/edu/course/DeepCopy.java": "package edu.course; class DeepCopy {}",
        "src/main/java/edu/course/Checks.java": "import org.junit.Test; class Checks {}",
        "src/main/resources/r.txt": '{"type":"ready"}\n',
        "src/test/java/edu/course/PlayerTest.java": "class PlayerTest { Missing main() {} }",
        "target/player-1.0.jar": zipped({"stale": ""}),
    }
    lay_out(tileyard, files)
    assert_plays(tileyard)
    assert '"ready"' in run_as_the_autograder(tileyard)


def test_an_open_choice_names_the_candidates_and_the_line_that_settles_it(tileyard):
    lay_out(tileyard, {"fast.py": BAD, "safe.py": GOOD, "sly.py": BAD, "util.py": THINKER})
    said = tileyard("match", "ctf", "project", code=2).stderr
    assert "fast.py, safe.py and sly.py" in said and '"main: sly.py"' in said
    assert '"main: sly.py"' in run_as_the_autograder(tileyard)
    lay_out(tileyard, {"bot.conf": "main: save.py"})
    assert "no such file" in tileyard("match", "ctf", "project", code=2).stderr
    lay_out(tileyard, {"bot.conf": "main: safe.py"})
    assert_plays(tileyard)
    for name in "ab":
        write(tileyard, f"zips/{name}.zip", zipped({"bot.py": GOOD}))
    assert "both a.zip and b.zip" in tileyard("match", "ctf", "zips", code=2).stderr


def test_a_copy_of_the_program_alone_builds_a_bot_on_libtileyard(tileyard):
    tileyard.path = shutil.copy(tileyard.path, tileyard.folder)
    assert_plays(tileyard, bot=ROOT / "examples/class/borrower.c")
