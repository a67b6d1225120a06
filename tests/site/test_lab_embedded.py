"""The Lab in a frame on somebody else's page."""

import pytest
from playwright.sync_api import expect

from tests.site.auditing import serious_violations
from tests.site.lab_driving import ADDRESS, LITTLE_PAINT, Lab


@pytest.fixture(scope="module")
def course(visit_once, tmp_path_factory):
    """A page of another origin, made from the snippet that the Lab copies."""
    permissions = ["clipboard-read", "clipboard-write"]
    whole = Lab(visit_once(f"{ADDRESS}#preset=xor&seed=4", permissions=permissions, **LITTLE_PAINT))
    whole.unfold("share")["copy-snippet"].click()
    expect(whole["share-notice"]).to_have_text("Snippet copied.")
    snippet = whole.page.evaluate("navigator.clipboard.readText()")
    file = tmp_path_factory.mktemp("course") / "week-3.html"
    file.write_text(f'<!doctype html><body style="margin: 0">{snippet}', encoding="utf-8")
    whole.page.goto(file.as_uri())
    return Lab(whole.page.locator("iframe").element_handle().content_frame())


def test_the_snippet_opens_its_run_and_leads_back_to_the_whole_lab(course):
    expect(course["seed"]).to_have_value("4")
    assert serious_violations(course.page, ".lab-commentary") == []
    course.go("preset=xor").train()
    course["sequel"].click()
    assert 20 < course.wait("done").error("train") < 30
    course.page.wait_for_url("**/index.html?embed#*seed=3*")
    whole = course.page.url.replace("?embed", "")
    expect(course["link"]).to_have_value(whole)
    expect(course["open-whole"]).to_have_attribute("href", whole)
    expect(course["app"].locator("a[href]:not([target=_blank], pre a)")).to_have_count(0)


NATURAL_WIDTH = """menu => {
    const copy = document.body.appendChild(menu.cloneNode(true));
    copy.style.cssText = `position: absolute; font: ${getComputedStyle(menu).font}; padding: 0`;
    const width = copy.offsetWidth;
    copy.remove();
    return width;
}"""


@pytest.mark.parametrize(
    ("link", "plot"),
    [
        ("preset=deep-or-wide", "tiles"),
        ("preset=rate-too-high", "errors"),
        ("preset=squares&data=xor", "space"),
    ],
)
def test_an_experiment_its_plots_and_an_explanation_fit_in_600_px(course, link, plot):
    expect(course.go(link).train()["explanation"]).to_contain_text("A trial with")
    for width in [360, 480, 660, 800, 930, 1100]:
        course.page.page.set_viewport_size({"width": width, "height": 900})
        course.wait().page.evaluate("scrollTo(0, 0)")
        size = course.page.evaluate("[innerHeight, document.documentElement.scrollWidth]")
        assert size == [600, width]
        for name in ["story", "sequel", "play", "explanation"]:
            expect(course[name]).to_be_in_viewport(ratio=0.99)
        for name in ["fit", plot]:
            box = course[name].bounding_box()
            assert box["y"] + box["height"] <= course["trouble"].bounding_box()["y"], (name, width)
        for menu in (course["preset-menu"], course["speed"]):
            assert menu.bounding_box()["width"] >= menu.evaluate(NATURAL_WIDTH), width
    for part in ("#quarto-header", "h1", "footer"):
        expect(course.page.locator(part)).to_be_hidden()
