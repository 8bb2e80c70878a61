"""`tileyard doctor`."""

import re


def test_it_names_what_it_finds_and_how_to_get_the_rest(tileyard):
    tools = tileyard.folder / "tools"
    tools.mkdir()
    # One that works, and one that is there but only fails, as the stand-ins of some systems do.
    for name, script in [("python3", "echo Python 3.99"), ("javac", "exit 1")]:
        (tools / name).write_text(f"#!/bin/sh\n{script}\n")
        (tools / name).chmod(0o755)
    said = tileyard("doctor", env={"PATH": str(tools)}).stdout
    assert re.search(r"Python +Python 3\.99\n +JavaScript +missing\n +to get it: .*nodejs", said)
    assert re.search(r"Java +missing\n +to get it: .*jdk", said)
    assert re.search(r"ffmpeg +missing\n +to get it: .*ffmpeg", said)
    assert re.search(r"Display +none", said)
    assert f"{tileyard.home}/.local/share/tileyard" in said
    assert re.search(r"Display +found", tileyard("doctor", env={"DISPLAY": ":99"}).stdout)


def test_it_tries_the_sandbox(tileyard):
    assert re.search(r"Sandbox +works", tileyard("doctor").stdout)
