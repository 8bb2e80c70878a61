"""Real touches in Chromium, several at once, through its debugging protocol.

fingers = Fingers(page)
fingers.down("left", spot(page, "Stick", across=0.9))
fingers.tap(spot(page, "Shoot"))
fingers.up("left")
"""

import time

from waiting import wait_until

UPRIGHT, SIDEWAYS = (
    {"viewport": {"width": width, "height": height}, "is_mobile": True, "has_touch": True}
    for width, height in [(390, 844), (844, 390)]
)

BOXES = """nodes => Object.fromEntries(
  nodes.map((node) => [node.dataset.label, node.getBoundingClientRect().toJSON()]))"""


def spots(page):
    """The boxes of the game's touch controls, by their labels."""
    return page.locator("#spots > *").evaluate_all(BOXES)


def spot(page, label, across=0.5, down=0.5):
    """A point within one of them, given in fractions of it."""
    box = wait_until(lambda: spots(page).get(label), lambda: f"no {label} in {list(spots(page))}")
    return box["x"] + across * box["width"], box["y"] + down * box["height"]


class Fingers:
    """Each touch carries its own time, so a busy machine can't part or join a double tap."""

    def __init__(self, page):
        self._page = page
        self._session = page.context.new_cdp_session(page)
        self._ids = {}
        self._points = {}
        self._time = 0

    def _send(self, kind, names, soon=False):
        if not soon and kind == "touchStart" and not self._points.keys() - names:
            time.sleep(max(0, self._time + 0.5 - time.time()))
        self._time = self._time + 0.03 if soon else time.time()
        points = [
            {"x": x, "y": y, "id": self._ids.setdefault(name, len(self._ids))}
            for name in names
            for x, y in [self._points[name]]
        ]
        event = {"type": kind, "touchPoints": points, "timestamp": self._time}
        self._session.send("Input.dispatchTouchEvent", event)
        self._page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")

    def down(self, name, point, soon=False):
        self._points[name] = point
        self._send("touchStart", [name], soon)

    def move(self, steps=4, **goals):
        starts = dict(self._points)
        for step in range(1, steps + 1):
            for name, goal in goals.items():
                ends = zip(starts[name], goal, strict=True)
                self._points[name] = tuple(a + (b - a) * step / steps for a, b in ends)
            self._send("touchMove", list(self._points))

    def up(self, name, soon=False):
        self._send("touchEnd", [name], soon)
        del self._points[name]

    def tap(self, point, soon=False):
        self.down("tap", point, soon)
        self.up("tap", soon=True)

    def double_tap(self, point):
        self.tap(point)
        self.tap(point, soon=True)

    def drag(self, start, end):
        self.down("drag", start)
        self.move(drag=end)
        self.up("drag")
