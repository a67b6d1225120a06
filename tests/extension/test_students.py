"""What a build withholds is in none of its files."""

import base64
import contextlib
import re
import zipfile
import zlib
from textwrap import indent

import nbformat
import pytest
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output

from basisnet.site.browser import serve
from tests.extension.project import Project, cell, page
from tests.site.conftest import visiting
from tests.site.live_driving import Cell

pytestmark = pytest.mark.slow
CHECK = "from basisnet.live.checking import compare\ncompare(f, lambda x: x + 90210, [(1,)])"
DRAWINGS = """import basisnet as bn, matplotlib.pyplot as plt
plt.plot([0, 1]); plt.show()
bn.plot([0, 1], SECRET=[0, 1])"""
HIDDEN = "#| echo: false\nSECRET_name = 1"
BY_PROFILE = """#| echo: false
import os
if "students" not in os.environ.get("QUARTO_PROFILE", ""):
    print("SECRET from a hidden cell")"""
BY_CLASS = "#| classes: .solution\nSECRET_by_class = 1"
IN_A_LIST = f"::: attempt\n{cell('def g(x): ...')}{cell(CHECK.replace('(f,', '(g,'))}:::\n"
SHEET = f"""
## The task

::: attempt
{cell("def f(x): ...")}{cell(CHECK)}:::

::: solution
SECRET words.

{cell("def f(x): return 90210 + x  # SECRET code")}
{cell(DRAWINGS)}:::

::: {{#sol-one}}
SECRET in Quarto's own solution. ![](answer.svg) ![](shared.svg)
:::

::: Solution
SECRET with a capital.
:::

::: solutions
{cell(HIDDEN)}:::

### Worked out {{.solution}}

SECRET under a heading.

#### More

SECRET under its subheading.

### Next

See @sol-one. ![](shared.svg)

{cell(BY_PROFILE)}
{cell(BY_CLASS)}
1. A task in a list.

{indent(IN_A_LIST, "   ")}
{cell("print(1)")}
::: {{.content-hidden when-profile="students"}}
{cell("print('SECRET by profile')")}:::

::: {{.content-visible when-meta="marking.open"}}
SECRET by setting.
:::

[SECRET in a line]{{.content-visible unless-format="html"}}
[It is open.]{{.content-visible when-profile="students"}}
"""


@pytest.fixture(scope="module")
def project(author, tmp_path_factory):
    project = Project(author, tmp_path_factory.mktemp("students"))
    slides = page("## Homework\n\n[The sheet](exercises.qmd)", "format: basisnet-revealjs")
    project.write("lectures/one/index.qmd", slides)
    project.write("lectures/one/exercises.qmd", page(SHEET, "execute: {echo: true}"))
    for name in ("answer", "shared"):
        project.write(f"lectures/one/{name}.svg", '<svg xmlns="http://www.w3.org/2000/svg"/>')
    project.render()
    project.teachers = everything_in(project.site)
    project.render("lectures/one/exercises.qmd", "--profile", "students")
    project.after_one_page = everything_in(project.site)
    project.render("--profile", "students")
    return project


def everything_in(site):
    files = {path.name: path.read_bytes() for path in site.rglob("*") if path.is_file()}
    for path in [*site.rglob("one.zip"), *site.rglob("basisnet.zip"), *site.rglob("*.whl")]:
        with zipfile.ZipFile(path) as archive:
            files |= {name: archive.read(name) for name in archive.namelist()}
    return files


def decoded(content):
    """The content, and all that can be unpacked from it as base64, compressed or not."""
    parts = [content]
    for text in re.findall(rb"[A-Za-z0-9+/]{40,}=*", content):
        with contextlib.suppress(ValueError, zlib.error):
            parts.append(decoded(data := base64.b64decode(text)))
            parts.append(zlib.decompress(data))
    return b"\n".join(parts)


def having(text, files):
    return {name for name, content in files.items() if text.encode() in content}


def test_no_file_has_a_solution_or_the_checks_answer(project):
    students = everything_in(project.site)
    everywhere = {"exercises.html", "one-exercises.ipynb", "search.json"}
    everywhere.add("one/site/lectures/one/exercises.html")
    assert having("SECRET words", project.teachers) >= everywhere
    assert having("It is open.", students) >= everywhere
    assert having("SECRET", students) == set()
    sheets = {name: decoded(students[name]) for name in students if "exercises" in name}
    assert having("replay(f,", sheets) >= everywhere - {"search.json"}
    assert having("90210", sheets) == having("SECRET", sheets) == set()
    assert having("def count_votes", students) == having("x + 90210", students) == set()
    builds = project.teachers, students
    pictures = [sum(bool(re.search(r"-output-\d+.png", name)) for name in one) for one in builds]
    assert pictures == [2, 0]


def test_one_page_rendered_for_students_leaves_no_picture_or_data_behind(project):
    left = project.after_one_page
    assert "answer.svg" in project.teachers and "shared.svg" in left
    assert [name for name in left if re.search(r"answer|-output-\d|states-", name)] == []
    assert having("SECRET", left) == set()


def test_a_page_that_would_publish_its_source_is_refused(project):
    project.write("open.qmd", page("::: solution\nSECRET\n:::", "code-tools: true"))
    assert "code-tools" in project.render("open.qmd", "--profile", "students", succeeds=False)
    (project.folder / "open.qmd").unlink()


def test_quartos_conditions_hold_in_the_notebook(project):
    assert "one-exercises.ipynb" in having("SECRET by profile", project.teachers)
    for hidden in ("SECRET by setting", "SECRET in a line", "It is open"):
        assert having(hidden, project.teachers) == set()


def test_check_works_in_the_page_and_in_the_notebook(project, browser):
    right = "def f(x): return x + 90210"
    with serve(project.site) as url, visiting(browser, url) as visit:
        answer = Cell.at(visit("lectures/one/exercises.html"), 1)
        assert answer.write(right).run("Check").startswith("Right")
        with answer.element.page.expect_download() as download:
            answer.button("Download").click()
        notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    _, edited, check, *_ = [one.source for one in notebook.cells if one.cell_type == "code"]
    assert edited == right
    with capture_output() as shown:
        for code in (edited, check):
            InteractiveShell.instance().run_cell(code).raise_error()
    InteractiveShell.clear_instance()
    assert "Right" in shown.stdout + "".join(str(one.data) for one in shown.outputs)
