"""What the tests under Wine share."""

import os

import pytest
from outside_bots import lane

ODD = "Zoë's 课 folder (100% & more)"
# Under Wine, a program that waits for a core looks asleep, and is charged for it.
SLOW_START = ["--start-ms", 60000]


def on_windows(path):
    return "Z:" + str(path).replace("/", "\\")


@pytest.fixture(autouse=True)
def windows_home(tileyard):
    tileyard.env["WINEPATH"] = on_windows(os.environ["WINDOWS_PYTHON"])
    for kind in ["CONFIG", "DATA", "STATE", "CACHE"]:
        tileyard.env[f"XDG_{kind}_HOME"] = on_windows(tileyard.home / "Zoë Ö" / kind)


def play(tileyard, bot, *flags, **limits):
    flags = [*lane(tileyard, **limits), *SLOW_START, "--games", 1, *flags]
    return tileyard("match", "ctf", bot, "random", *flags, code=None)
