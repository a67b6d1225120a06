"""What plain Quarto renders, we render: the same pages are built with and without the extension."""

import io
import re
import zipfile
from collections import Counter
from html.parser import HTMLParser
from pathlib import Path

import numpy as np
import pypdfium2 as pdfium
import pytest
from PIL import Image
from playwright.sync_api import expect

from basisnet.site.address import built_for
from basisnet.site.browser import serve
from tests.extension.project import Project, cell, page
from tests.site.conftest import visiting
from tests.site.deck import Deck
from tests.site.driving import Figure
from tests.site.live_driving import Cell

pytestmark = pytest.mark.slow
FEATURES = Path(__file__).with_name("fixtures") / "features"
PAGES = sorted(path.stem for path in FEATURES.glob("*.qmd"))
ADDRESS = "https://example.org/course/"
SETTINGS = "project: {{type: {}}}\nwebsite: {{site-url: '{}'}}\nexecute: {{echo: true}}"
OUR_FIGURE = cell("#| label: fig-ours\nimport basisnet as bn\nbn.plot([0, 1], [0, 5])")
COUNTED = {"h2", "table", "img", "iframe", "figcaption", "li", "strong", "details", "aside"}


class Contents(HTMLParser):
    """A page's words, ids, formulas and main elements. The contents of a formula are left out."""

    def __init__(self, markup):
        super().__init__()
        self.held, self.skipping = Counter(), []
        self.feed(markup[markup.index("<body") :])

    def handle_starttag(self, tag, attrs):
        attributes = dict(attrs)
        classes = (attributes.get("class") or "").split()
        is_formula = bool({"math", "katex"} & set(classes))
        if self.skipping:
            self.skipping += [tag] if tag == self.skipping[0] else []
        elif is_formula or tag in ("script", "style", "nav"):
            self.skipping = [tag]
            self.held["a formula"] += is_formula
        else:
            self.held[f"<{tag}>"] += tag in COUNTED
            self.held.update(
                re.findall(r"^(?:sec|fig|tbl|eq|lst|thm)-[a-z]+$", attributes.get("id") or "")
            )

    def handle_endtag(self, tag):
        if self.skipping[-1:] == [tag]:
            self.skipping.pop()

    def handle_data(self, data):
        if not self.skipping:
            self.held.update(re.findall(r"\w+", data))


def built(author, folder, kind, deck_format):
    project = Project(author, folder, SETTINGS.format(kind, ADDRESS))
    for path in FEATURES.iterdir():
        project.write(path.name, path.read_text("utf-8").replace("revealjs", deck_format))
    if kind == "basisnet":  # Plain Quarto has no output to embed for a figure of ours.
        project.write("ours.qmd", page(OUR_FIGURE))
        project.write("embed-ours.qmd", page("{{< embed ours.qmd#fig-ours >}}"))
    project.render()
    return project


@pytest.fixture(scope="module")
def plain(author, tmp_path_factory):
    return built(author, tmp_path_factory.mktemp("plain"), "website", "revealjs")


@pytest.fixture(scope="module")
def ours(author, tmp_path_factory):
    return built(author, tmp_path_factory.mktemp("ours"), "basisnet", "basisnet-revealjs")


@pytest.fixture(scope="module")
def visit(ours, browser):
    with serve(ours.site) as url, visiting(browser, url) as open_page:
        yield open_page


@pytest.mark.parametrize("name", PAGES)
def test_a_page_holds_all_that_it_does_without_us(plain, ours, name):
    without, with_us = (Contents(one.read(f"{name}.html")).held for one in (plain, ours))
    assert without.total() > 5
    assert without - with_us == Counter()


@pytest.mark.parametrize(("name", "least"), [("cells", 6), ("right-to-left", 1)])
def test_run_prints_what_the_page_shows(visit, name, least):
    opened = visit(f"{name}.html")
    opened.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    cells = [Cell(one) for one in opened.locator(".cell.live:has(.cell-output-stdout)").all()]
    assert len(cells) >= least
    for one in reversed(cells):
        assert one.run().split() == one.built.split()


def test_run_works_on_slides_wherever_the_output_goes(visit):
    deck = Deck(visit, "deck.html", 1280, 720)
    for slide, printed in [("beside", "6"), ("steps", "2"), ("next", "27")]:
        assert Cell(deck.go_to(slide).page.locator(f"#{slide} .cell.live")).run().strip() == printed


def test_macros_carry_from_one_formula_to_the_next(visit):
    opened = visit("prose.html")
    formulas = opened.locator("#sec-maths math semantics > :first-child").all_text_contents()
    assert formulas[:2] == ["L(w)", "R"]
    assert re.fullmatch(r"relu\W*\(w\)=0\sif\snegative", formulas[2])
    assert "a=bc=d" in formulas[3]
    expect(opened.locator("#sec-maths .katex-tag")).to_have_count(1)


def test_an_author_keeps_their_maths_method_widget_video_and_robots_file(plain, ours):
    def outside(project):
        return set(re.findall(r'src="(https:[^"]*)"', project.read("outside.html")))

    assert outside(ours) == outside(plain)
    assert [
        word for word in ("mathjax", "youtube", "widgets") if word not in str(outside(ours))
    ] == []
    assert re.search(r'widget-state\+json.*"Units"', ours.read("outside.html"), re.DOTALL)
    assert "Disallow: /drafts/" in ours.read("robots.txt")
    assert built_for(ours.site) == ADDRESS


def test_an_embedded_figure_of_ours_is_drawn(visit):
    assert Figure(visit("embed-ours.html"), "#fig-ours").traces(0)[0]["y"] == [0, 5]


def test_a_custom_layout_loads_with_no_error(visit):
    expect(visit("custom.html").get_by_text("Words with no grid")).to_be_visible()


def test_output_and_numbers_read_from_the_left_on_a_right_to_left_page(visit):
    opened = visit("right-to-left.html")
    positions = """element => {
        const text = document.createTreeWalker(element, NodeFilter.SHOW_TEXT).nextNode();
        return [...text.data.trim()].map((_, i) => {
            const letter = new Range();
            letter.setStart(text, i);
            letter.setEnd(text, i + 1);
            return letter.getBoundingClientRect().left;
        });
    }"""
    for selector in (".cell-output-stdout code", ".bn-value"):
        lefts = opened.locator(selector).evaluate(positions)
        assert len(lefts) > 1 and lefts == sorted(lefts), selector


@pytest.mark.parametrize("slide", ["columns", "beside"])
def test_columns_stay_side_by_side(visit, slide):
    deck = Deck(visit, "deck.html", 1280, 720).go_to(slide)
    left, right = (one.bounding_box() for one in deck.page.locator(f"#{slide} .column").all())
    assert left["x"] + left["width"] <= right["x"] + 1
    assert abs(left["y"] - right["y"]) < 5
    assert deck.faults == []


def test_a_figure_in_a_tab_shows_only_with_its_tab(visit):
    opened = Deck(visit, "deck.html", 1280, 720).go_to("tabs").page
    expect(opened.get_by_text("It goes down.")).to_be_hidden()
    opened.get_by_role("tab", name="Answer").click()
    expect(opened.locator("#tabs .scatterlayer .point").first).to_be_visible()
    assert opened.locator("#tabs .bn-place").bounding_box()["height"] > 300


def test_each_step_through_code_highlights_only_its_own_line(visit):
    deck = Deck(visit, "deck.html", 1280, 720, reduced_motion="reduce").go_to("steps")
    lines = deck.page.locator("#steps pre > code").first.locator("> span").all()
    for step in range(3):
        pictures = [Image.open(io.BytesIO(line.screenshot())).convert("L") for line in lines]
        darkest = [np.asarray(picture).min() for picture in pictures]
        assert [shade < 80 for shade in darkest] == [line == step for line in range(3)]
        deck.press("PageDown")


def test_typst_and_word_get_a_figures_description_and_nothing_of_a_check(author, tmp_path):
    figure = (FEATURES / "right-to-left.qmd").read_text("utf-8").rpartition("```{python}")[2]
    figure = "```{python}" + figure.replace('"קו.")', '"A line that rises & falls.")')
    check = "from basisnet.live.checking import compare\ncompare(f, lambda x: x + 90210, [(1,)])"
    attempt = f"::: attempt\n{cell('def f(x): return x')}{cell(check)}:::"
    project = Project(author, tmp_path, settings=None)
    formats = "filters: [basisnet]\nformat: {typst: default, docx: default, latex: default}"
    project.write("handout.qmd", page(f"{figure}\n{attempt}", formats))
    project.render("handout.qmd")
    [sheet] = pdfium.PdfDocument(project.folder / "handout.pdf")
    with zipfile.ZipFile(project.folder / "handout.docx") as word:
        texts = [sheet.get_textpage().get_text_range(), word.read("word/document.xml").decode()]
    for text in [*texts, (project.folder / "handout.tex").read_text("utf-8")]:
        assert "A line that rises" in text
        assert re.findall("VBox|9021|Not yet", text) == []
