"""The Chromium that is installed on this machine, driven by Playwright."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from tests.harness.errors import UnavailableError

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
WINDOW = ViewportSize(width=1440, height=1000)


@contextmanager
def chromium() -> Iterator[Browser]:
    if not (program := next(filter(None, map(shutil.which, BROWSERS)), None)):
        raise UnavailableError(f"none of {', '.join(BROWSERS)} is on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)
