"""Every page works where the browser refuses storage, as in a frame on another site."""

import pytest
from playwright.sync_api import expect

from basisnet.figures import palette
from tests.site.contents import PAGES
from tests.site.deck import Deck

REFUSE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, {
        configurable: true,
        get() { throw new DOMException("Access is denied", "SecurityError"); },
    });
}"""
QUICK = ("index.html", "lab/index.html")


def expect_theme(page, theme):
    colours = {"light": palette.LIGHT, "dark": palette.DARK}[theme]
    red, green, blue = bytes.fromhex(colours["paper"][1:])
    expect(page.locator("body")).to_have_css("background-color", f"rgb({red}, {green}, {blue})")
    ink = page.evaluate("getComputedStyle(document.body).getPropertyValue('--bn-ink')")
    assert ink.strip() == colours["ink"]


@pytest.mark.parametrize(
    ("address", "theme"),
    [
        *((address, theme) for address in QUICK for theme in ("light", "dark")),
        *(pytest.param(one, "dark", marks=pytest.mark.slow) for one in PAGES if one not in QUICK),
    ],
)
def test_a_page_opens_in_the_systems_theme_and_switches_both_ways(visit, address, theme):
    page = visit(address, height=300, before=REFUSE, color_scheme=theme)
    expect_theme(page, theme)
    for wanted in ("dark" if theme == "light" else "light", theme):
        page.locator(".quarto-color-scheme-toggle").first.click()
        expect_theme(page, wanted)


def test_the_deck_turns_its_slides_and_switches_theme(visit):
    deck = Deck(visit, before=REFUSE)
    expect_theme(deck.press("d").page, "dark")
    assert deck.press("PageDown").place[0] == deck.ids[1]
    expect_theme(deck.press("d").page, "light")
