"""The program in a real terminal: a tmux server of the test's own.

with Terminal(tileyard, "play", "maze") as terminal:
    terminal.wait_for("needle")
    terminal.press("Down", "Down", "C-c")
    assert terminal.exit_code() == 130
"""

import os
import re
import shlex
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

from waiting import wait_until

# The shell outlives the program, to note its exit code and the terminal's modes around it.
SCRIPT = """
trap : INT
stty -g > {notes}/before
sh -c 'echo $$ > {notes}/pid; exec "$@" 2> {notes}/errors' sh {command}
code=$?
stty -g > {notes}/after
echo $code > {notes}/code
exec cat > /dev/null
"""


class Terminal:
    def __init__(self, tileyard, *arguments, size=(100, 36), env=None):
        # A socket's path must be short. The dying shell may still write here during the clean-up.
        self._folder = tempfile.TemporaryDirectory(prefix="tmux", ignore_cleanup_errors=True)
        self.notes = Path(self._folder.name)
        self._hung_up = False
        self._env = tileyard.env | {"SHELL": "/bin/sh"}
        settings = [f"{key}={value}" for key, value in (env or {}).items()]
        command = shlex.join(["env", *settings, tileyard.path, *map(str, arguments)])
        (self.notes / "run").write_text(SCRIPT.format(notes=self.notes, command=command))
        (self.notes / "conf").write_text("set -g status off\nset -s escape-time 0\n")
        place = ["-x", size[0], "-y", size[1], "-c", tileyard.folder]
        self.tmux("-f", self.notes / "conf", "new-session", "-d", *place, f"sh {self.notes}/run")

    def __enter__(self):
        return self

    def __exit__(self, *_):
        # A hang-up can leave LeakSanitizer's check at exit spinning for ever.
        if not self._hung_up and not self._note("code"):
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
        self.hang_up()
        self._folder.cleanup()

    def tmux(self, *words, check=True):
        command = ["tmux", "-u", "-S", self.notes / "socket", *words]
        return subprocess.run(
            list(map(str, command)), env=self._env, check=check, capture_output=True, text=True
        ).stdout

    def _note(self, name):
        path = self.notes / name
        return path.read_text(errors="replace") if path.exists() else ""

    @property
    def pid(self):
        return int(wait_until(lambda: self._note("pid")))

    @property
    def errors(self):
        """What the program has written to standard error."""
        return self._note("errors")

    def screen(self, colours=False):
        return self.tmux("capture-pane", "-p", *(["-e"] if colours else []))

    def _describe(self):
        return self.screen() + self.errors

    def wait_for(self, pattern, **options):
        """Wait until the screen matches a regular expression, and return the match."""

        def look():
            ended = self._note("code")
            found = re.search(pattern, self.screen())
            assert found or not ended, f"exit {ended} before {pattern!r}\n{self._describe()}"
            return found

        return wait_until(look, self._describe, **options)

    def press(self, *keys):
        """Keys by tmux's names: Up, Enter, Escape, Space, Tab, BTab, BSpace, F1, C-s, a."""
        for key in keys:
            self.tmux("send-keys", key)

    def type(self, text):
        self.tmux("send-keys", "-l", "--", text)

    def click(self, x, y, button=0):
        """Press and release a mouse button on a cell, counted from 0."""
        self.type(f"\x1b[<{button};{x + 1};{y + 1}M\x1b[<{button};{x + 1};{y + 1}m")

    def click_on(self, text):
        found = self.wait_for(re.escape(text))
        above = found.string[: found.start()]
        self.click(len(above.rpartition("\n")[2]), above.count("\n"))

    def choose(self, label):
        """Press Tab until the control has the focus, which ">" marks, and then Enter."""
        self.wait_for(re.escape(label))
        passed = []
        while not re.search(r">\s*" + re.escape(label), screen := self.screen()):
            passed.append(screen)
            assert passed.count(screen) < 3, f"Tab never reaches {label!r}\n{screen}"
            self.press("Tab")
            wait_until(lambda: self.screen() != passed[-1], self._describe)
        self.press("Enter")

    def resize(self, columns, rows):
        self.tmux("resize-window", "-x", columns, "-y", rows)

    def hang_up(self):
        self._hung_up = True
        self.tmux("kill-server", check=False)

    def exit_code(self):
        """Wait for the program to end."""
        return int(wait_until(lambda: self._note("code"), self._describe))

    def is_restored(self):
        """Whether the ended program left the modes, screen, cursor and mouse as it found them."""
        self.exit_code()
        flags = self.tmux("display", "-p", "#{alternate_on} #{cursor_flag} #{mouse_any_flag}")
        return self._note("before") == self._note("after") and flags.split() == ["0", "1", "0"]
