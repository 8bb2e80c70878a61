"""Playing the page with real touches, on a phone held upright and on its side."""

import pytest
from browser import PAGE, PHONE, open_page, press, wait_for_words, words
from fingers import SIDEWAYS, UPRIGHT, Fingers, spot, spots
from waiting import wait_until

SAVED = """() => Object.entries(localStorage)
  .filter(([name]) => /saves\\/.*replay$/.test(name)).map(([, text]) => text).join("")"""

# A phone that needs a second to deal with a tap. It counts the clicks that it is through with.
SLOW = """() => {
  window.clicks = 0;
  addEventListener("click", () => requestAnimationFrame(() => window.clicks++));
  addEventListener("pointerup", () => {
    for (const end = performance.now() + 1000; performance.now() < end; );
  });
}"""


@pytest.fixture(params=[UPRIGHT, SIDEWAYS], ids=["390x844", "844x390"])
def play(browser, request):
    pages = []

    def start(address):
        pages.append(open_page(browser, f"{PAGE.as_uri()}#seed=1&play={address}", request.param))
        return pages[-1], Fingers(pages[-1])

    yield start
    for page in pages:
        assert page.errors == []
        assert page.evaluate("visualViewport.scale") == 1, "the browser took two fingers to zoom"
        page.close()


def steps(page):
    lines = page.evaluate(SAVED).splitlines()
    return [line.removeprefix("step: ") for line in lines if line.startswith("step:")]


def wait_for_steps(page, condition):
    wait_until(lambda: condition(steps(page)), lambda: "\n".join(steps(page)) + words(page))


def test_a_slow_tap_presses_nothing_on_the_screen_that_it_opens(browser):
    page = open_page(browser, PAGE.as_uri(), PHONE)
    wait_for_words(page, "Capture the Flag")
    page.evaluate(SLOW)
    page.get_by_role("button", name="Capture the Flag.").tap(force=True)
    page.wait_for_function("window.clicks > 0")
    assert "Level editor" in words(page)
    assert page.errors == []
    page.close()


def test_two_thumbs_run_and_shoot_in_the_same_tick(play):
    page, fingers = play("ctf&seat=all=human&set=gun_range=40&set=lives=50&set=max_ticks=9000")
    fingers.down("right", spot(page, "Shoot"))
    wait_for_steps(page, lambda done: sum("shoot" in step for step in done) >= 2)
    fingers.down("left", spot(page, "Stick", across=0.9))
    wait_for_steps(page, lambda done: sum("shoot" in s and "right" in s for s in done) >= 2)
    fingers.up("right")
    # There may be only two squares to go back, so the last shot must not use one up.
    wait_for_steps(page, lambda done: "shoot" not in done[-1])
    fingers.move(left=spot(page, "Stick", across=0.1), steps=1)
    wait_for_steps(page, lambda done: sum("left" in s and "shoot" not in s for s in done) >= 2)


def test_the_maze_takes_a_swipe_and_shows_a_walk_before_it_is_confirmed(play):
    page, fingers = play("maze")
    x, y = spot(page, "Board")
    fingers.drag((x, y), (x + 120, y))
    wait_for_steps(page, lambda done: len(done) == 1)
    fingers.double_tap(spot(page, "Board", 3.5 / 15, 3.5 / 15))
    go = spot(page, "Go")
    assert len(steps(page)) == 1
    fingers.double_tap(go)
    wait_for_words(page, "at 3,3")
    assert [step.split()[0] for step in steps(page)] == ["right", "right", "down", "down"]


def test_the_robot_drives_to_a_tapped_person(play):
    page, fingers = play("botmod")
    press(page, "^Play")
    fingers.tap(spot(page, "Board", 0.25, 0.05))
    fingers.tap(spot(page, "Go"))
    wait_for_words(page, "1 on board")


def test_pipes_is_played_on_the_network(play):
    page, fingers = play("pipes&seat=all=human&set=actions=20&set=keep_connected=off")
    fingers.drag(spot(page, "End of x3 at P3"), spot(page, "C1"))
    fingers.double_tap(spot(page, "Confirm"))
    wait_for_steps(page, lambda done: done and "attach" in done[-1])
    fingers.tap(spot(page, "P4"))
    fingers.tap(spot(page, "Confirm"))
    wait_for_words(page, "is on P4")
    spot(page, "Turn pump")
    for label in ["P4", "Arrow on x3", "Confirm"]:
        fingers.tap(spot(page, label))
    wait_for_steps(page, lambda done: "direct s4 x3" in done[-1])

    before, done = spots(page)["P4"]["width"], steps(page)
    x, y = spot(page, "P4")
    fingers.down("one", (x - 20, y))
    fingers.down("other", (x + 20, y))
    fingers.move(one=(x - 60, y), other=(x + 60, y))
    fingers.up("one")
    fingers.up("other")
    wait_until(lambda: spots(page)["P4"]["width"] > 2 * before)
    assert steps(page) == done
