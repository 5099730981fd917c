"""Opens pages in the Chromium that is installed, and notes what they should never do."""

import shutil
from contextlib import contextmanager

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
_QUIET = ("--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update")


def chromium_path():
    return next(filter(None, map(shutil.which, _NAMES)), None)


@contextmanager
def chromium():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium_path(), args=_QUIET)
        yield browser
        browser.close()


@contextmanager
def visit(browser, path, width=1440, height=900, **options):
    """The page, once its pictures are drawn. Leaving fails after any console error, dialog or request."""
    page, address, trouble = (
        browser.new_page(viewport={"width": width, "height": height}, **options),
        path.as_uri(),
        [],
    )
    page.set_default_timeout(20_000)
    page.on("console", lambda message: message.type in ("error", "warning") and trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(str(error)))
    page.on("dialog", lambda dialog: (trouble.append(f"dialog {dialog.message}"), dialog.dismiss()))
    page.on("request", lambda request: request.url == address or trouble.append(f"request {request.url[:80]}"))
    try:
        page.goto(address)
        settle(page)
        yield page
    finally:
        page.close()
        assert not trouble, trouble


def settle(page):
    page.locator('[aria-busy="true"]').wait_for(state="detached")
