"""The docs' commands run, their links lead somewhere, and their tables match the program."""

import os
import re
import shlex
import shutil
import subprocess

import pytest
from conftest import GAMES, PROGRAM, ROOT
from rooms import write_bot
from short_games import MAZE
from tmux import Terminal

PAGES = sorted([*ROOT.glob("*.md"), *(ROOT / "docs").rglob("*.md")])
MARKED = re.compile(r"<!-- test -->\n+```sh\n(.*?)```", re.DOTALL)
ANY_BLOCK = re.compile(r"```sh\n(.*?)```", re.DOTALL)


def unmarked_commands(page):
    """The arguments of each `tileyard` command that can't simply run in a script."""
    blocks = ANY_BLOCK.findall(MARKED.sub("", page.read_text()))
    lines = "".join(blocks).replace("\\\n", "").splitlines()
    return [shlex.split(line, comments=True)[1:] for line in lines if line.startswith("tileyard ")]


def screen_commands(page):
    return [
        arguments
        for arguments in unmarked_commands(page)
        if arguments[0] in ("play", "edit", "replay") or "--watch" in arguments
    ]


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if MARKED.search(page.read_text()) or screen_commands(page)],
    ids=lambda page: str(page.relative_to(ROOT)),
)
def test_the_marked_commands_work_and_the_others_open_a_screen(tileyard, page):
    tileyard.folder /= "work"
    tileyard.folder.mkdir()
    script = "\n".join(MARKED.findall(page.read_text()))
    env = tileyard.env | {"PATH": f"{PROGRAM.parent}:{os.environ['PATH']}"}
    quiet = {"stdin": subprocess.DEVNULL, "capture_output": True, "text": True, "timeout": 300}
    done = subprocess.run(["bash", "-euxc", script], cwd=tileyard.folder, env=env, **quiet)
    assert done.returncode == 0, done.stderr[-3000:]

    # Files that the pages take the reader to have.
    (tileyard.folder / "cellar.level").write_text(MAZE.level)
    shutil.copy(ROOT / "weights/ctf.weights", tileyard.folder / "mine.weights")
    (tileyard.folder / write_bot(tileyard)).rename(tileyard.folder / "my_bot.py")
    for arguments in screen_commands(page):
        with Terminal(tileyard, *arguments) as terminal:
            terminal.wait_for(r"\w")
            terminal.press("C-c")
            assert terminal.exit_code() == 130, f"{arguments}: {terminal.errors}"


def test_the_commands_that_need_a_network_or_a_class_use_flags_that_exist(tileyard):
    commands = [arguments for page in PAGES for arguments in unmarked_commands(page)]
    assert any("--lan" in arguments for arguments in commands)
    for name, *rest in commands:
        known = re.findall(r"--[\w-]+", tileyard(name, "--help").stdout)
        assert [word for word in rest if word.startswith("--") and word not in known] == []


def test_every_link_leads_to_a_file_and_every_page_is_linked():
    linked = set()
    for page in PAGES:
        for target in re.findall(r"\]\((?!\w+:)([^)#]+)", page.read_text()):
            assert (page.parent / target).exists(), f"{page.name} links to {target}"
            linked.add((page.parent / target).resolve())
    assert [page.name for page in PAGES if page not in linked] == ["README.md"]


@pytest.mark.parametrize("game", GAMES)
def test_a_rules_page_has_every_option_with_its_default(tileyard, game):
    page = (ROOT / f"docs/rules/{game}.md").read_text()
    listing = tileyard("list", game).stdout.split("defaults:\n")[1].split("  other keys")[0]
    for key, default, *_ in map(str.split, listing.splitlines()):
        assert f"| `{key}` | {default} |" in page
