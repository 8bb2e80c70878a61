"""The program in a real window: an Xvfb display of the test's own, driven by xdotool.

with Window(tileyard, "play", "maze") as window:
    window.press("Down", "ctrl+z", "Escape")
    window.choose("Resume")
    window.screenshot().save("maze.png")
"""

import json
import os
import re
import subprocess
import tempfile

from PIL import ImageGrab
from waiting import PATIENCE, wait_until

SOFTWARE = {"SDL_RENDER_DRIVER": "software", "SDL_FRAMEBUFFER_ACCELERATION": "0"}


def written_to(file):
    """Reads without seeking: the program shares the file's position, and would write there next."""
    return os.pread(file.fileno(), os.fstat(file.fileno()).st_size, 0).decode(errors="replace")


class Display:
    def __init__(self, size=(1920, 1080)):
        ready, writer = os.pipe()
        screen = ["-screen", "0", f"{size[0]}x{size[1]}x24"]
        options = ["-displayfd", str(writer), "-nolisten", "tcp", "-noreset", "-extension", "GLX"]
        self._server = subprocess.Popen(
            ["Xvfb", *options, *screen], pass_fds=[writer], stderr=subprocess.DEVNULL
        )
        os.close(writer)
        with open(ready) as stream:
            number = stream.readline().strip()
        assert number, "Xvfb did not start"
        self.name = f":{number}"

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self._server.terminate()
        self._server.wait()

    def env(self, tileyard):
        """The environment for a program on this display. LeakSanitizer would blame SDL's D-Bus."""
        leaks = {"ASAN_OPTIONS": tileyard.env["ASAN_OPTIONS"] + ":detect_leaks=0"}
        return tileyard.env | SOFTWARE | leaks | {"DISPLAY": self.name}


class Window:
    def __init__(self, tileyard, *arguments, size=None, env=None):
        self.display = Display()
        self._env = self.display.env(tileyard) | {"TILEYARD_LIST_CONTROLS": "1"} | (env or {})
        self._frames = tempfile.TemporaryFile()  # noqa: SIM115
        self._errors = tempfile.TemporaryFile()  # noqa: SIM115
        self.process = tileyard.start(
            *arguments,
            env=self._env,
            stdin=subprocess.DEVNULL,
            stdout=self._frames,
            stderr=self._errors,
        )
        try:
            self.id = wait_until(self._find, lambda: self.errors).split()[0]
            self.wait_for_picture()  # until then SDL may still put it back in the middle
            self.xdotool("windowmove", self.id, 0, 0, "windowfocus", self.id)
            if size:
                self.resize(*size)
            self.wait_for_picture()
        except BaseException:
            self.close()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.process.kill()
        self.process.wait()
        self.display.close()
        self._errors.close()
        self._frames.close()

    def _find(self):
        assert self.process.poll() is None, f"exit {self.process.returncode}\n{self.errors}"
        return self.xdotool("search", "--onlyvisible", "--pid", self.process.pid, check=False)

    def xdotool(self, *words, check=True):
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=self._env, check=check, capture_output=True, text=True, timeout=PATIENCE
        ).stdout

    @property
    def errors(self):
        """What the program has written to standard error."""
        return written_to(self._errors)

    @property
    def title(self):
        return self.xdotool("getwindowname", self.id).strip()

    def _geometry(self):
        lines = self.xdotool("getwindowgeometry", "--shell", self.id).split()
        facts = dict(line.split("=") for line in lines)
        return [int(facts[key]) for key in ("X", "Y", "WIDTH", "HEIGHT")]

    @property
    def size(self):
        return tuple(self._geometry()[2:])

    def resize(self, width, height):
        self.xdotool("windowsize", self.id, width, height)

    def press(self, *keys):
        """Keys by X's names: Up, Return, Escape, space, Tab, shift+Tab, F1, ctrl+s, a."""
        self.xdotool("key", *keys)

    def type(self, text):
        self.xdotool("type", "--", text)

    def click(self, x, y, button=1):
        self.xdotool("mousemove", "--window", self.id, x, y, "click", button)

    @property
    def controls(self):
        """The controls of the latest frame, each with "label", "at" and "focused"."""
        *lines, _unfinished = written_to(self._frames).split("\n")
        return json.loads(lines[-1]) if lines else []

    def _frame_with(self, pattern):
        """Wait for a frame with the control; return all of its controls, and that one."""

        def look():
            controls = self.controls
            return next(((controls, c) for c in controls if re.match(pattern, c["label"])), None)

        return wait_until(
            look,
            lambda: f"no {pattern!r} in {[c['label'] for c in self.controls]}\n{self.errors}",
        )

    def control(self, pattern):
        """Wait for a control whose label starts with a match of the regular expression."""
        return self._frame_with(pattern)[1]

    def focus(self, pattern):
        """Press Tab until the control has the focus."""

        def focused(controls):
            return [index for index, control in enumerate(controls) if control["focused"]]

        passed = []
        while True:
            controls, wanted = self._frame_with(pattern)
            if wanted["focused"]:
                return
            passed.append(focused(controls))
            assert passed.count(passed[-1]) < 3, f"Tab never reaches {pattern!r}"
            self.press("Tab")
            wait_until(
                lambda: focused(self.controls) != passed[-1],
                lambda: f"Tab is stuck in {self.controls}",
            )

    def choose(self, pattern):
        """Press a control with the keyboard alone."""
        self.focus(pattern)
        self.press("Return")

    def click_on(self, pattern):
        self.click(*self.control(pattern)["at"])

    def screenshot(self):
        """The window as it is now, as a Pillow image."""
        x, y, width, height = self._geometry()
        whole = ImageGrab.grab(xdisplay=self.display.name)
        return whole.crop((x, y, x + width, y + height)).convert("RGB")

    def wait_for_picture(self, wanted=lambda image: True):
        """Wait until the whole window is painted and `wanted(image)` holds; return the image."""

        def look():
            assert self.process.poll() is None, f"exit {self.process.returncode}\n{self.errors}"
            image = self.screenshot()
            painted = image.getcolors(maxcolors=8) is None
            return [image] if painted and wanted(image) else None

        return wait_until(look, lambda: self.errors)[0]

    def wait_for_title(self, text):
        wait_until(lambda: text in self.title, lambda: f"the title is {self.title}\n{self.errors}")

    def exit_code(self):
        """Wait for the program to end."""
        return self.process.wait(PATIENCE)
