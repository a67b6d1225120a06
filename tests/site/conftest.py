"""Browser tests drive `_site`, which `make test` renders first."""

import re
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect

from basisnet.site.browser import serve
from tools.paths import SITE

expect.set_options(timeout=30_000)  # Two browsers may share two cores.
QUARTOS_MODULE = re.compile(r"file:\S*/quarto-html/(quarto|tabsets/tabsets)\.js")


@pytest.fixture(scope="session")
def site_url():
    assert SITE.is_dir(), "there is no rendered site: run `make site`"
    with serve(SITE) as url:
        yield url


def outside_of(*prefixes):
    """Match other hosts by a pattern, since Playwright would call a function for every file."""
    return re.compile(f"^(?!{'|'.join(map(re.escape, prefixes))}|blob:|data:)")


@contextmanager
def visiting(browser, site_url):
    """Open a page of the site, or a file:// address, with every other host blocked.

    The test fails if any page asked another host, missed a file or logged an error.
    Keywords are those of Playwright's `new_context`; `before` is a script to run first.
    """
    contexts, problems = [], []

    def block(route):
        problems.append(f"outside request: {route.request.url}")
        route.abort()

    def note_error(message):
        # A page on disk cannot load Quarto's own modules, and does without them.
        about_module = QUARTOS_MODULE.search(f"{message.text} {message.location['url']}")
        if message.type == "error" and not about_module:
            problems.append(f"console: {message.text} ({message.location['url']})")

    def open_page(address, width=1280, height=900, before=None, **options):
        context = browser.new_context(viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.route(outside_of(site_url, "file:"), block)
        if before:
            context.add_init_script(before)
        page = context.new_page()
        page.on("console", note_error)
        page.on("pageerror", lambda error: problems.append(f"exception: {error}"))
        page.goto(address if "://" in address else site_url + address)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert problems == []


@pytest.fixture
def visit(browser, site_url):
    with visiting(browser, site_url) as open_page:
        yield open_page


@pytest.fixture(scope="module")
def visit_once(browser, site_url):
    """`visit`, for a page that the tests of a file share."""
    with visiting(browser, site_url) as open_page:
        yield open_page
