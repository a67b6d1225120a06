"""Render with a copy of Quarto's templates that has the changes of release 1.11.

The workflow "Latest Quarto" runs test_authoring.py on the real release.
"""

import re
import shutil

import pytest
from playwright.sync_api import expect

from basisnet.site.browser import serve
from tests.extension.project import Project, cell, page
from tests.site.auditing import serious_violations
from tests.site.conftest import visiting
from tests.site.deck import Deck
from tests.site.driving import Figure
from tests.site.live_driving import Cell
from tools.paths import CONDA, VENV

pytestmark = pytest.mark.slow
SHARE = CONDA / "share/quarto"
SWITCH = """<button type="button" role="switch" aria-checked="false" aria-label="Dark mode"
    class="quarto-color-scheme-toggle <%= classes %>"
    onclick="quartoToggleColorScheme()"><i class="bi"></i></button>"""
# Quarto 1.11 inserts this link once the page is assembled, and so it comes first in the body.
SKIP_LINK = """<script>window.quartoScrollableRegionsLabels = {};
document.body.insertAdjacentHTML("afterbegin", `<a id="quarto-skip-link"
    class="visually-hidden-focusable" href="#quarto-document-content">Skip to main content</a>`);
document.querySelector("main").tabIndex = -1;</script></body>"""
SCROLLING = """addEventListener("load", () => setTimeout(() => {
    for (const code of document.querySelectorAll("div.sourceCode:not([tabindex])")) {
        if (code.scrollWidth <= code.clientWidth) continue;
        Object.assign(code, {tabIndex: 0, role: "group", ariaLabel: "Scrollable code"});
    }
}, 500));"""
SEARCH_BOX = r"(?s)(<% partial\('navsearch.ejs'.*?%>)(.*?)(</div> <!-- /container-fluid)"
# Each file has a pattern, and its replacement.
CHANGES = {
    "projects/website/templates/navtoggle.ejs": (' role="menu"', ""),
    "projects/website/templates/navdarktoggle.ejs": (r"(?s).+", SWITCH),
    "projects/website/templates/nav-before-body.ejs": (SEARCH_BOX, r"\2\1\3"),
    "formats/html/pandoc/template.html": ("</body>", SKIP_LINK),
    "formats/html/quarto.js": ("^", SCROLLING),
    "formats/revealjs/pandoc/template.html": (", maximum-scale=1.0, user-scalable=no", ""),
}
PLOT = cell("import basisnet as bn\nbn.plot([0, 1], [0, 5])")
WIDE = cell("#| echo: true\nprint(6 * 7)  # " + "wide " * 40)
LESSON = f"## Slope {{#slope}}\n\n$x^2$\n\n{PLOT}\n{WIDE}"


@pytest.fixture(scope="module")
def visit(author, browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("newer")
    share = shutil.copytree(SHARE, folder / "share")
    for name, (pattern, replacement) in CHANGES.items():
        text, count = re.subn(pattern, replacement, (SHARE / name).read_text("utf-8"), count=1)
        assert count == 1, name
        (share / name).write_text(text, "utf-8")
    launcher = shutil.copy(VENV / "bin/quarto", folder / "quarto")
    launcher.write_text(launcher.read_text().replace(str(SHARE), str(share)))

    project = Project(author, folder)
    project.program = launcher
    project.write("posts/one/index.qmd", page(LESSON))
    project.write("talk.qmd", page(LESSON, "format: basisnet-revealjs"))
    project.render()
    with serve(project.site) as url, visiting(browser, url) as open_page:
        yield open_page


def test_a_page_has_its_figure_maths_and_live_cell(visit):
    opened = visit("posts/one/index.html")
    assert Figure(opened, "#slope").traces(0)[0]["y"] == [0, 5]
    expect(opened.locator(".katex")).to_be_visible()
    assert Cell.at(opened, 1).run() == "42\n"
    opened.get_by_role("switch", name="Dark mode").click()
    expect(opened.locator("body")).to_contain_class("quarto-dark")
    assert serious_violations(opened) == []


def test_we_add_no_second_skip_link_and_leave_scrolling_code_to_quarto(visit):
    opened = visit("posts/one/index.html")
    expect(opened.get_by_role("link", name="Skip to")).to_have_count(1)
    expect(opened.get_by_role("group", name="Scrollable code")).to_have_count(1)
    address = opened.url
    opened.keyboard.press("Tab")
    opened.keyboard.press("Enter")
    expect(opened.locator("main")).to_be_focused()
    assert opened.url == address


def test_a_deck_draws_and_has_one_viewport_tag(visit):
    deck = Deck(visit, "talk.html").press("PageDown")
    assert Figure(deck.page, "#slope").traces(0)[0]["y"] == [0, 5]
    expect(deck.page.locator("meta[name=viewport]")).to_have_count(1)
