"""The Lab by keyboard, screen reader and phone."""

import re
from functools import cache

import numpy as np
import pytest
from playwright.sync_api import expect

from tests.site.auditing import serious_violations
from tests.site.driving import swipe
from tests.site.lab_driving import ADDRESS, FIXTURES, LITTLE_PAINT, Lab

COUNT_REPORTS = """() => {
    window.reports = 0;
    const observer = new MutationObserver(() => window.reports++);
    for (const live of document.querySelectorAll("[role=status], [role=alert], [aria-live]")) {
        observer.observe(live, {childList: true, subtree: true});
    }
}"""


@pytest.fixture(scope="module")
def lab(visit_once):
    return Lab(visit_once(ADDRESS, **LITTLE_PAINT))


@pytest.fixture(scope="module")
def unfolded(visit_once):
    """A page for each colour scheme, opened when it is first wanted."""

    @cache
    def in_scheme(scheme):
        lab = Lab(visit_once(ADDRESS, color_scheme=scheme, **LITTLE_PAINT))
        return lab.unfold("network", "training", "diagram", "weights", "share")

    return in_scheme


@pytest.mark.parametrize(
    ("scheme", "width", "data"),
    [
        ("dark", 360, "placed"),
        pytest.param("dark", 1280, "drawn", marks=pytest.mark.slow),
        ("light", 1280, "drawn"),
        pytest.param("light", 360, "placed", marks=pytest.mark.slow),
    ],
)
def test_unfolded_page_passes_axe_and_fits(unfolded, scheme, width, data):
    lab = unfolded(scheme)
    lab.page.set_viewport_size({"width": width, "height": 900})
    lab.go(f"data={data}&layers=12-5&optimiser=gd&scale=0")
    lab["csv"].set_input_files(FIXTURES / "birds.csv")
    lab.page.get_by_role("switch").first.click()
    expect(lab.click("step")["explanation"]).to_be_visible()
    lab.page.evaluate("scrollTo(0, 0)")
    assert serious_violations(lab.page) == []
    assert lab.page.evaluate("document.documentElement.scrollWidth") <= width


def tab_to(lab, name):
    for _ in range(60):
        lab.page.keyboard.press("Tab")
        if lab.page.evaluate("document.activeElement.id") == f"lab-{name}":
            return expect(lab[name]).to_have_css("outline-style", "solid")
    pytest.fail(f"Tab never reached {name}")


def press(lab, *keys):
    for key in keys:
        lab.page.keyboard.press(key)
    return lab.wait()


def test_placing_points_and_turning_the_view_by_keyboard(lab):
    lab.go("v=1&data=placed&points=&holdout=0")
    expect(lab["play"]).to_be_disabled()
    lab["reset"].focus()
    tab_to(lab, "fit-overlay")
    press(lab, "Enter", "ArrowRight", "ArrowRight", "1", *["ArrowUp"] * 2, "0", "Delete")
    expect(lab["sketch-status"]).to_have_text("Erased: 2 points.")
    tab_to(lab, "space")
    home = lab.picture("space")
    assert press(lab, "ArrowLeft", "ArrowUp").picture("space") != home
    assert press(lab, "Home").picture("space") == home
    assert lab.click("edge-on").picture("space") != home
    assert lab.save("data").splitlines()[1:] == ["0,0,class 0,train", "0.5,0,class 1,train"]


def test_drawing_by_keyboard(lab):
    lab.go("v=1&data=drawn&noise=0").click("clear")
    lab["play"].focus()
    tab_to(lab, "fit-overlay")
    press(lab, *["ArrowUp"] * 5, *["Shift+ArrowRight"] * 8)
    expect(lab["sketch-status"]).to_have_text("Pen at x 1, y 0.5")
    rows = [[float(v) for v in line.split(",")[:2]] for line in lab.save("data").splitlines()[1:]]
    assert {y for x, y in rows if 0 < x < 1} == {0.5}
    assert {y for x, y in rows if not -0.2 < x < 1.2} == {0}


def test_a_screen_reader_hears_the_result_but_not_every_frame(lab):
    lab.go("v=1")
    lab.page.emulate_media(reduced_motion="no-preference")
    lab["speed"].select_option("normal")
    expect(lab["announcer"]).not_to_contain_text("Done")
    lab.page.evaluate(COUNT_REPORTS)
    # The Lab paces its steps and its reports by this clock, so both go four times as fast.
    lab.page.evaluate(
        "() => { performance.now = () => 4 * Performance.prototype.now.call(performance); }"
    )
    lab["play"].click()
    lab.wait("done").page.evaluate("delete performance.now")
    lab.page.emulate_media(reduced_motion="reduce")
    expect(lab["announcer"]).to_have_text(re.compile(r"Done.* 0.0% in training.* 7 regions"))
    assert lab.page.evaluate("window.reports") <= 6
    expect(lab["fit"]).to_have_accessible_name(re.compile("300 points.* 0.0% in the test"))
    expect(lab["space"]).to_have_accessible_description(re.compile("flat plane"))


def test_a_finger_draws_a_curve_in_any_direction_and_scrolls_past_other_plots(visit):
    lab = Lab(visit(f"{ADDRESS}#v=1&data=placed", width=360, height=740, has_touch=True))
    for name in ["fit-overlay", "space"]:
        lab[name].evaluate("plot => plot.scrollIntoView({block: 'center'})")
        top = lab.page.evaluate("scrollY")
        swipe(lab.page, lab[name], 0, -125)
        lab.page.wait_for_function("top => scrollY > top", arg=top)
    lab["space"].hover()
    top = lab.page.evaluate("scrollY")
    lab.page.mouse.wheel(0, -400)
    lab.page.wait_for_function("top => scrollY < top", arg=top)
    expect(lab["data-summary"]).to_have_text("Your points, 24 points")
    expect(lab["sketch-status"]).to_contain_text("That stroke scrolled the page")
    assert "starts up or down scrolls" in lab["sketch-points"].inner_text()

    lab.go("v=1&data=drawn&noise=0").click("clear")
    lab["fit"].evaluate("plot => plot.scrollIntoView({block: 'center', behavior: 'instant'})")
    swipe(lab.page, lab["fit-overlay"], 20, -120)
    assert max(float(row.split(",")[1]) for row in lab.wait().save("data").splitlines()[1:]) > 0.8


@pytest.mark.parametrize(("width", "height"), [(360, 740), (740, 360)])
def test_on_a_phone_a_ruined_run_is_explained_on_screen_and_that_folds_away(lab, width, height):
    size = lab.page.viewport_size
    lab.page.set_viewport_size({"width": width, "height": height})
    lab.go("v=2&data=bumps&optimiser=gd&rate=0.001&scale=10&layers=8-8-8").train()
    lab["share-fold"].evaluate("fold => fold.scrollIntoView({behavior: 'instant'})")
    expect(lab["story"]).not_to_be_in_viewport()
    expect(lab["explanation"]).to_be_in_viewport(ratio=1)
    lab["trouble"].locator("summary").click()
    expect(lab.wait()["explanation"]).to_be_hidden()
    lab.page.set_viewport_size(size)


@pytest.mark.parametrize("width", [360, 800, 1280])
def test_no_message_moves_the_plot(lab, width):
    size = lab.page.viewport_size
    lab.page.set_viewport_size({"width": width, "height": 800})

    def place():
        return lab["fit"].evaluate("plot => plot.getBoundingClientRect().top + scrollY")

    lab.go("preset=two-creases")
    at_first = place()
    expect(lab.go("v=2&data=xor&inputs=x1&samples=100").train()["explanation"]).to_be_visible()
    assert place() == pytest.approx(at_first, abs=0.5)
    assert lab["state"].bounding_box()["height"] < 38  # at most two lines
    expect(lab.click("reset").go("v=7")["notice"]).to_be_in_viewport()
    assert place() == pytest.approx(at_first, abs=0.5)
    expect(lab.click("dismiss")["notice"]).to_be_empty()
    lab.page.set_viewport_size(size)


def test_a_cleared_drawing_is_no_ruin_and_a_stroke_is_kept_as_drawn(lab):
    lab.go("v=1&data=drawn&samples=60").click("clear").train()
    expect(lab["trouble"]).to_be_hidden()
    expect(lab.go("v=2&data=drawn&samples=60&noise=0&scale=0").train()["trouble"]).to_be_visible()
    lab.page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    box, mouse = lab["fit"].bounding_box(), lab.page.mouse
    mouse.move(box["x"] + 2, box["y"] + 80)
    mouse.down()
    mouse.move(box["x"] + box["width"], box["y"] + 80, steps=8)
    mouse.up()
    heights = {row.split(",")[1] for row in lab.wait().save("data").splitlines()[1:]}
    assert np.ptp([float(y) for y in heights]) < 1e-9
    expect(lab["trouble"]).to_be_hidden()


def test_reduced_motion_skips_the_animation(unfolded):
    lab = unfolded("light").go("v=1")
    lab["steps"].evaluate(
        """steps => {
            window.changes = 0;
            new MutationObserver(() => window.changes++).observe(steps, {childList: true});
        }"""
    )
    lab["play"].click()
    assert 1 <= lab.wait("done").page.evaluate("window.changes") <= 4


def test_without_javascript_the_page_says_why_it_is_empty(visit):
    page = visit(ADDRESS, java_script_enabled=False)
    expect(page.locator(".lab-no-script")).to_be_visible()
    assert "needs JavaScript" in page.locator(".lab-no-script").inner_text()
    expect(page.locator("#lab-play")).to_be_hidden()
