"""A command whose screen is the page in a browser."""

import re
import subprocess
from contextlib import contextmanager


@contextmanager
def serving(tileyard, *arguments):
    """The running process, with the link that it printed as `.link`."""
    command = [tileyard.path, *map(str, arguments)]
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=tileyard.folder, env=tileyard.env, **quiet) as process:
        try:
            said = b""
            while b"http://" not in said and (line := process.stderr.readline()):
                said += line
            link = re.search(rb"http://127\.0\.0\.1:\d+/\S+", said)
            assert link, said
            process.link = link[0].decode()
            yield process
        finally:
            process.kill()
