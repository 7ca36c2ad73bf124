"""A real browser, which can reach nothing but this machine."""

import re
import shutil

import pytest
from playwright.sync_api import sync_playwright

from gridwork.gateway.guards import SECURITY_HEADERS

_ELSEWHERE = re.compile(r"^(https?|wss?)://(?!(127\.0\.0\.1|localhost)[:/])")
_NO_OTHER_HOSTS = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1"
_BLANK = (
    '<!doctype html><html lang="en"><meta charset="utf-8"><title>Test</title>'
    '<meta name="viewport" content="width=device-width"><link rel="icon" href="data:,">'
    '<script type="module" src="/player/gridwork-puzzle.js"></script><body>'
)


# While Playwright runs, it holds the thread's event loop. So it must not outlast a test module.
@pytest.fixture(scope="module")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        pytest.skip("no chromium on the PATH: install it with `apt-get install chromium`")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium, args=[_NO_OTHER_HOSTS])
        yield launched
        launched.close()


@pytest.fixture
def console_errors():
    """A test that expects an error, such as a refused request, takes it out of this list."""
    errors = []
    yield errors
    assert not errors


@pytest.fixture
def new_page(browser, console_errors):
    """Opens a page in a profile of its own. It takes the options of Playwright's `new_context`."""
    contexts = []

    def note(message):
        if message.type == "error":
            console_errors.append(message.text)

    def opened(**options):
        context = browser.new_context(**{"viewport": {"width": 1200, "height": 900}, **options})
        contexts.append(context)
        context.set_default_timeout(20_000)
        context.route(_ELSEWHERE, lambda route: route.abort())
        context.on("console", note)
        context.on("weberror", lambda failure: console_errors.append(str(failure.error)))
        context.route(
            re.compile(r"/blank\.html$"),
            lambda route: route.fulfill(
                body=_BLANK, content_type="text/html", headers=SECURITY_HEADERS
            ),
        )
        return context.new_page()

    yield opened
    for context in contexts:
        context.close()


@pytest.fixture
def page(new_page):
    """On any server, `/blank.html` is an empty page with the player and the gateway's policy."""
    return new_page()
