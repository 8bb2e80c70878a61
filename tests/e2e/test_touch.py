"""Taps on a phone, which the browser follows with a click of its own."""

from browser import PAGE, PHONE, chromium, open_page, wait_for_words, words

# A phone that needs a second to deal with a tap. It counts the clicks that it is through with.
SLOW = """() => {
  window.clicks = 0;
  addEventListener("click", () => requestAnimationFrame(() => window.clicks++));
  addEventListener("pointerup", () => {
    for (const end = performance.now() + 1000; performance.now() < end; );
  });
}"""


def test_a_slow_tap_presses_nothing_on_the_screen_that_it_opens():
    with chromium() as browser:
        page = open_page(browser, PAGE.as_uri(), PHONE)
        wait_for_words(page, "Capture the Flag")
        page.evaluate(SLOW)
        page.get_by_role("button", name="Capture the Flag").tap(force=True)
        page.wait_for_function("window.clicks > 0")
        assert "Level editor" in words(page)
        assert page.errors == []
