"""The standalone page in the system's Chromium, driven by Playwright.

with chromium() as browser:
    page = open_page(browser, PAGE.as_uri() + "#play=maze")
    page.keyboard.press("ArrowDown")
    wait_for_words(page, "needle")
"""

import os
import re
import shutil
from contextlib import contextmanager
from pathlib import Path

from conftest import PROGRAM
from playwright.sync_api import sync_playwright
from waiting import PATIENCE, wait_until

PAGE = Path(os.environ.get("TILEYARD_PAGE", PROGRAM.parent / "tileyard.html")).resolve()
DESKTOP = {"viewport": {"width": 1000, "height": 720}}
PHONE = {
    "viewport": {"width": 390, "height": 760},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}


@contextmanager
def chromium():
    program = next(filter(None, map(shutil.which, ["chromium", "chromium-browser"])), None)
    assert program, "the browser tests need Chromium on the PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=["--disable-gpu"])
        yield browser
        browser.close()


def wait_for_start(page):
    wait_until(lambda: page.evaluate("!!window.tileyard"), lambda: notice(page))


def open_page(browser, url, device=DESKTOP, **options):
    """A started page with storage of its own. Uncaught errors gather in `page.errors`."""
    page = browser.new_page(**device, **options)
    page.set_default_timeout(PATIENCE * 1000)
    page.errors = []
    page.on("pageerror", lambda error: page.errors.append(error))
    page.goto(url)
    wait_for_start(page)
    return page


def words(page):
    """All that a screen reader finds in the app, a region a line."""
    script = "nodes => nodes.map((node) => node.ariaLabel ?? node.textContent)"
    return "\n".join(page.locator("#regions > *").evaluate_all(script))


def control(page, pattern):
    """The app's first button whose label matches a regular expression."""
    return page.locator("#regions").get_by_role("button", name=re.compile(pattern)).first


def press(page, pattern):
    """Press a button as a screen reader does, which works wherever it has scrolled to."""
    control(page, pattern).dispatch_event("click")


def notice(page):
    return page.locator("#notice").text_content()


def wait_for_words(page, pattern):
    return wait_until(lambda: re.search(pattern, words(page)), lambda: words(page) + notice(page))
