"""The pages with figures, loaded on a phone."""

import re

import pytest
from playwright.sync_api import expect

from tests.site.auditing import MOST_SHIFT, WATCH_SHIFTS, shift, weight
from tests.site.contents import MATERIALS, slow_if_a_lecture
from tests.site.driving import draw_every_figure
from tests.site.lab_driving import ADDRESS, Lab

BAR = 70  # the height of the top bar, which may be on show
HEIGHTS = """() => [...document.querySelectorAll(".bn-figure:has(.bn-controls)")].map((figure) => [
    figure.closest("[id]:is(.quarto-float, section, main)").id,
    figure.offsetHeight,
    Math.min(...[...figure.querySelectorAll(".bn-place")].map((place) => place.offsetHeight)),
])"""


@pytest.mark.parametrize(
    "address", slow_if_a_lecture(["index.html", *(one.text for one in MATERIALS)])
)
def test_every_figure_draws_on_one_screen_with_its_controls(visit, address):
    page = visit(address, 360, 844, before=WATCH_SHIFTS)
    draw_every_figure(page)
    assert shift(page) < MOST_SHIFT
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    heights = page.evaluate(HEIGHTS)
    assert [name for name, whole, _ in heights if whole > 844 - BAR] == []
    assert [name for name, _, lowest_plot in heights if lowest_plot < 100] == []


@pytest.mark.parametrize("width", [360, pytest.param(1280, marks=pytest.mark.slow)])
def test_the_labs_first_screen(visit, width):
    lab = Lab(visit(ADDRESS, width=width, height=740, before=WATCH_SHIFTS))
    expect(lab["play"]).to_be_in_viewport(ratio=1)
    expect(lab["fit"]).to_be_in_viewport(ratio=0.9)
    lab["play"].click()
    lab.wait("done")
    assert weight(lab.page) <= 1000
    assert shift(lab.page) < MOST_SHIFT


def test_the_menu_opens(visit):
    page = visit("404.html", width=360)
    page.get_by_role("button", name="Toggle navigation").click()
    page.locator("#navbarCollapse").get_by_role("link", name="Lectures").click()
    expect(page.get_by_role("heading", level=1)).to_have_text("Lectures")


def test_a_wide_result_shrinks_to_keep_its_columns_and_a_wider_one_wraps(visit):
    outputs = "".join(
        f'<div class="cell-output cell-output-stdout"><pre>{"0.125 " * columns}576</pre></div>'
        for columns in (2, 7, 30)
    )
    fill = f"document.querySelector('main').innerHTML = `{outputs}`"
    once_parsed = f"document.addEventListener('readystatechange', () => {fill}, {{once: true}})"
    page = visit("404.html", 360, before=once_parsed)
    measure = """all => all.map((pre) => {
        const {fontSize, lineHeight} = getComputedStyle(pre);
        return [parseFloat(fontSize), Math.floor(pre.clientHeight / parseFloat(lineHeight))];
    })"""
    results = page.locator("main pre")
    expect(results.nth(1)).to_have_attribute("style", re.compile("font-size"))
    (full, _), (smaller, lines), (wrapped, more_lines) = results.evaluate_all(measure)
    assert 10 <= smaller < full and lines == 1
    assert wrapped >= 10 and more_lines > 1
    assert results.evaluate_all("all => all.every((pre) => pre.scrollWidth <= pre.clientWidth)")
    page.set_viewport_size({"width": 1280, "height": 900})
    expect(results.nth(1)).to_have_css("font-size", f"{full}px")
