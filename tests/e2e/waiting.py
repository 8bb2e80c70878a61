"""Waiting for a condition rather than for a time, so that a busy machine fails nothing."""

import time

PATIENCE = 60


def wait_until(condition, describe=lambda: "", timeout=PATIENCE):
    """Return the first true value of `condition()`; on a time-out, fail with `describe()`."""
    deadline = time.monotonic() + timeout
    pause = 0.01
    while not (value := condition()):
        assert time.monotonic() < deadline, f"still waiting after {timeout} s\n{describe()}"
        time.sleep(pause)
        pause = min(pause * 1.5, 0.2)
    return value
