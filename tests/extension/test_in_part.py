"""Use the filter in an ordinary site and in a one-file page, and the deck in no project."""

import re
import shutil
import zipfile

import pytest
from playwright.sync_api import expect

from basisnet.figures import palette
from basisnet.site.browser import serve
from basisnet.site.links import Page
from tests.extension.project import Project, cell, page
from tests.site.auditing import serious_violations
from tests.site.conftest import visiting
from tests.site.driving import Figure
from tests.site.live_driving import Cell

FIGURE = cell("""#| echo: false
from basisnet.figures import palette, plots
from basisnet.figures.interactive import Interactive, Slider, View

def draw(slope):
    line = plots.line([0, 1], [0, slope], colour=palette.TEAL)
    return View(plots.panel("A line", [line]), readout=f"It rises by {slope}.")

stages = [{"slope": 1}, {"slope": 3}]
Interactive(draw, [Slider("slope", "Slope", [1, 20, 3])], "A line.", stages)""")
CHECK = "from basisnet.live.checking import compare\ncompare(double, lambda x: 2 * x, [(4,)])"
LESSON = f"""
## Slope {{#slope}}

{FIGURE}
{cell("print(6 * 7)")}
::: attempt
{cell("def double(x): ...")}{cell(CHECK)}:::

::: hint
Add it to itself.
:::
"""
OURS = re.compile(r"logo\.svg|<svg viewBox=.0 0 560|Lectures|Take it home|lessons|\.\./index\.html")


@pytest.fixture(scope="module")
def theirs(author, tmp_path_factory):
    project = Project(author, tmp_path_factory.mktemp("theirs"), "project: {type: website}")
    project.write("index.qmd", page(LESSON, "filters: [basisnet]"))
    project.write("dark/_metadata.yml", "filters:\n  - basisnet\ntheme: darkly\n")
    project.write("dark/index.qmd", page(LESSON))
    project.write("untouched.qmd", page(cell("import sys\n'basisnet' in sys.modules")))
    project.render()
    return project


@pytest.fixture(scope="module")
def visit(theirs, browser):
    with serve(theirs.site) as url, visiting(browser, url) as open_page:
        yield open_page


@pytest.fixture(scope="module")
def loose(author, tmp_path_factory):
    return Project(author, tmp_path_factory.mktemp("loose"), settings=None)


def test_a_figure_a_cell_and_an_exercise_work_under_quartos_default_theme(visit):
    opened = visit("index.html")
    assert Figure(opened, "#slope").press("Slope", "End").readout == "It rises by 3."
    expect(opened.get_by_text("It rises by").filter(visible=True)).to_have_count(1)
    assert Cell.at(opened, 1).write("print(6 * 8)").run() == "48\n"
    assert Cell.at(opened, 2).write("def double(x): return x + x").run("Check").startswith("Right")
    expect(opened.get_by_text("Add it to itself.")).to_be_hidden()
    assert serious_violations(opened, ".bn-figure, .live-bar, .cm-editor, .fold") == []


def test_figures_and_cells_follow_an_authors_dark_theme(theirs, visit):
    # The theme's own font comes from another host, which is its author's choice.
    for sheet in theirs.site.glob("site_libs/bootstrap/*.css"):
        sheet.write_text(re.sub(r'@import ?"https.*?";', "", sheet.read_text("utf-8")), "utf-8")
    opened = visit("dark/index.html")
    assert Figure(opened, "#slope").traces(0)[0]["line"]["color"] == palette.DARK["teal"]
    assert serious_violations(opened, ".bn-figure, .live-bar, .fold") == []


def test_a_page_gets_nothing_of_our_course_and_one_that_did_not_ask_gets_nothing(theirs):
    assert OURS.findall(theirs.read("index.html")) == []
    assert "<code>False</code>" in theirs.read("untouched.html")
    assert [one for one in Page(theirs.site / "untouched.html").addresses if "basis" in one] == []


def test_every_script_has_its_contents_in_its_address(theirs):
    ours = [one for one in Page(theirs.site / "index.html").addresses if "basisnet" in one]
    assert len(ours) >= 4
    assert [one for one in ours if not re.search(r"basisnet[\w-]*-[0-9a-f]{10}/", one)] == []


@pytest.mark.slow
def test_a_page_can_be_one_file_whose_cells_say_why_they_do_not_run(loose, visit, tmp_path):
    loose.write("one.qmd", page(LESSON, "filters: [basisnet]\nembed-resources: true"))
    loose.render("one.qmd")
    opened = visit(shutil.copy(loose.folder / "one.html", tmp_path / "handed on.html").as_uri())
    assert Figure(opened, "#slope").press("Slope", "End").traces(0)[0]["y"] == [0, 3]
    Cell.at(opened, 1).button("Run").click(force=True)
    expect(Cell.at(opened, 1).status).to_contain_text("made as one file")


def test_a_deck_needs_no_project(loose, visit):
    slides = f"## Slope {{#slope}}\n\n$x^2$\n\n{FIGURE}"
    loose.write("talk.qmd", page(slides, "format: basisnet-revealjs"))
    loose.render("talk.qmd")
    assert OURS.findall((loose.folder / "talk.html").read_text("utf-8")) == []
    opened = visit((loose.folder / "talk.html").as_uri() + "#/slope")
    figure = Figure(opened, "#slope")
    expect(opened.locator("#slope .katex")).to_be_visible()
    opened.keyboard.press("PageDown")
    expect(figure.element.get_by_role("status")).to_have_text("It rises by 3.")


def test_the_archive_has_the_licences_of_what_it_bundles(author):
    with zipfile.ZipFile(author.archive) as archive:
        licences = archive.read("_extensions/basisnet/built/LICENCES.txt").decode()
    for package in ("plotly.js", "katex", "pyodide", "@codemirror/view", "@fontsource/source-s"):
        assert f"==== {package}" in licences


@pytest.mark.slow
def test_a_wrong_version_or_a_missing_bundle_stops_the_render_with_its_remedy(author, tmp_path):
    project = Project(author, tmp_path, settings=None)
    project.write("a.qmd", page(cell("1"), "filters: [basisnet]"))
    extension = project.folder / "_extensions/basisnet"

    settings = (extension / "_extension.yml").read_text("utf-8")
    (extension / "_extension.yml").write_text(
        re.sub(r"\nversion: .*", "\nversion: 9.9.9", settings)
    )
    messages = project.render("a.qmd", succeeds=False)
    assert "is version 9.9.9" in messages
    assert 'pip install "basisnet-9.9.9-py3-none-any.whl"' in messages

    shutil.rmtree(extension / "built")
    assert "quarto add basisnet-quarto.zip" in project.render("a.qmd", succeeds=False)
