"""Cells that use Quarto's own options stay live, and their notebook reads like the page."""

import json
import zipfile

import pytest
from playwright.sync_api import expect

from basisnet.site.browser import serve
from tests.extension.project import Project, cell, page
from tests.site.conftest import visiting
from tests.site.live_driving import Cell

TABLE = "#| label: tbl-b\n#| tbl-cap: Second\nimport pandas as pd\npd.DataFrame({'b': [2]})"
OPTIONS = f"""
## Part {{#sec-a}}

| a |
|---|
| 1 |

: First {{#tbl-a}}

{cell(TABLE)}
See @sec-a, @tbl-a and @tbl-b.

{cell("n = 1  # <1>")}
1. An annotation.

""" + "\n".join(
    cell(f"#| {option}\nn += 1\nprint([n, -3])")
    for option in [
        "code-fold: true",
        "lst-label: lst-a\n#| lst-cap: A listing",
        "filename: model.py",
        "echo: fenced",
        "output: asis",
        "output: false",
        "column: margin",
        "layout-ncol: 2",
        "code-line-numbers: true",
    ]
)
SLIDES = "\n".join(
    f"## {name} {{#{name}}}\n\n" + cell(f"#| {option}\n{code}")
    for name, option, code in [
        ("next", "output-location: slide", "n = 3\nprint(n)"),
        ("beside", "output-location: column", "n += 1\nprint(n)"),
        ("steps", 'code-line-numbers: "1|2|3"', "a = 1\nb = a + n\nprint(b)"),
    ]
)
CHECK = "from basisnet.live.checking import compare\ncompare(f, lambda x: x + 90210, [(1,)])"
ATTEMPT = f"::: attempt\n{cell('def f(starter): ...')}{cell(CHECK)}:::\n"


@pytest.fixture(scope="module")
def project(author, tmp_path_factory):
    project = Project(author, tmp_path_factory.mktemp("markup"))
    echo = "execute: {echo: true}"
    project.write("posts/one/index.qmd", page(OPTIONS, f"{echo}\ndir: rtl"))
    project.write("talk.qmd", page(SLIDES, f"{echo}\nformat: basisnet-revealjs"))
    project.write("handout.qmd", page(ATTEMPT, f"{echo}\nformat: docx"))
    project.write("shown/_metadata.yml", "execute: {echo: true, eval: false}")
    project.write("shown/index.qmd", page(cell("never_run()") + cell("#| eval: true\n1")))
    project.render()
    return project


@pytest.fixture(scope="module")
def visit(project, browser):
    with serve(project.site) as url, visiting(browser, url) as open_page:
        yield open_page


def test_every_option_leaves_the_cell_live_and_its_names_defined(visit):
    opened = visit("posts/one/index.html")
    bars = opened.locator(".live-bar")
    expect(bars).to_have_count(11)
    expect(bars.first).to_contain_text("needs pandas")
    last = Cell.at(opened, 11)
    assert last.run() == "[10, -3]\n"
    expect(last.status).to_have_text("Done.")
    expect(last.output).to_have_css("direction", "ltr")
    expect(Cell.at(opened, 8).output).to_be_empty()  # Its author hid its output.
    for number in range(3, 11):
        one = Cell.at(opened, number)
        assert one.write("n += 1\nn").run() == f"{number - 1}\n"
    one = Cell.at(opened, 2)
    one.button("Edit").click()
    expect(one.editor).to_have_text("n = 1  # <1>")


def test_the_notebook_has_the_pages_own_numbers(project):
    cells = json.loads(project.read("posts/one/one.ipynb"))["cells"]
    prose = " ".join(" ".join(one["source"] for one in cells).split())
    assert "See Section 1, Table 1 and Table 2." in prose
    assert "**Table 1.** First" in prose and "**Table 2.** Second" in prose


def test_cells_run_on_slides_whatever_becomes_of_their_output(visit):
    opened = visit("talk.html#/steps")
    opened.wait_for_function("window.Reveal?.isReady()")
    for name, printed in [("steps", "5\n"), ("beside", "4\n"), ("next", "3\n")]:
        opened.evaluate(
            "(id) => Reveal.slide(Reveal.getIndices(document.getElementById(id)).h)", name
        )
        assert Cell(opened.locator(f"#{name} .live")).run() == printed


def test_a_folders_default_of_not_running_cells_is_obeyed(project):
    assert project.read("shown/index.html").count('class="live-bar"') == 1


def test_a_handout_has_the_starter_and_nothing_of_its_check(project):
    text = zipfile.ZipFile(project.site / "handout.docx").read("word/document.xml").decode()
    assert "starter" in text
    assert not any(part in text for part in ("90210", "compare", "Not yet"))
