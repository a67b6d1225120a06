"""Quarto's own engine runs the cells, so nothing is stale unless the author opts in."""

import os
import re
import shutil
import signal
import socket
import time
from urllib.request import urlopen

import nbformat
import pytest
from playwright.sync_api import expect

from basisnet.site.browser import serve
from tests.environments import Environment, run
from tests.extension.project import Project, cell, page
from tests.site.conftest import visiting
from tests.site.driving import Figure

pytestmark = pytest.mark.slow
EXPERIMENT = """
from basisnet.site.cache import cached

@cached
def answer():
    print("Experimenting")
    return {}
"""
READ_EVERY_WAY = """import os, subprocess, trial
from_a_program = subprocess.check_output(["cat", "n.txt"], text=True)
print(from_a_program, open(".data/n.txt").read(), os.environ["N"], trial.answer())
print("For", os.environ.get("QUARTO_PROFILE") or "teachers")"""
PLOT = cell("import basisnet as bn\nbn.plot([0, 1], [0, 5])")


@pytest.fixture
def project(author, tmp_path):
    return Project(author, tmp_path, "project: {type: basisnet}")


def test_a_page_follows_all_that_it_reads_and_only_a_cached_function_is_skipped(project):
    def render(word, *arguments):
        for name in ("n.txt", ".data/n.txt"):
            project.write(name, word)
        # Quarto keeps a kernel between renders for someone who works in an editor.
        project.render("index.qmd", *arguments, N=word, TERM_PROGRAM="vscode")
        return " ".join(re.search(r"(?s)<code>(.*?)</code>", project.read("index.html"))[1].split())

    project.write("trial.py", EXPERIMENT.format(41))
    project.write("index.qmd", page(cell(READ_EVERY_WAY)))
    assert render("one").startswith("Experimenting one one one 41 For teachers")
    assert render("one", "--profile", "students") == "one one one 41 For students"
    clear = [project.author.environment.python, "-m", "basisnet.site.cache", "clear"]
    assert "Removed 1 cached" in run(*clear, cwd=project.folder)
    assert render("two") == "Experimenting two two two 41 For teachers"


def test_an_author_can_opt_in_to_the_kernel_daemon(project):
    code = cell("import os\nprint('Kernel', os.getpid())")
    kernels = []
    for source in (code, code + PLOT):
        project.write("index.qmd", page(source, "execute: {daemon: 60}"))
        project.render("index.qmd")
        kernels += re.findall(r"Kernel (\d+)", project.read("index.html"))
    os.kill(int(kernels[0]), signal.SIGTERM)
    assert kernels[0] == kernels[1]
    assert 'class="bn-figure"' in project.read("index.html")


def test_a_committed_freeze_renders_on_a_host_with_no_python_packages(project, tmp_path, browser):
    plotly = cell("import plotly.graph_objects as go\ngo.Figure(go.Scatter(y=[2, 1]))")
    visible = cell("#| echo: true\nprint(6 * 7)")
    text = f"## Ours {{#ours}}\n\n$x^2$\n\n{PLOT}{visible}\n## Theirs {{#theirs}}\n\n{plotly}"
    project.write("posts/one/index.qmd", page(text, "execute: {freeze: auto}"))
    project.render()
    for made in ("_site", ".quarto"):
        shutil.rmtree(project.folder / made)

    bare = Environment(tmp_path / "bare", []).python
    messages = project.render(QUARTO_PYTHON=str(bare), PATH=f"{bare.parent}:{os.defpath}")
    assert "Executing" not in messages
    assert f'"{bare}" -m pip install' in messages
    with serve(project.site) as url, visiting(browser, url) as visit:
        opened = visit("posts/one/index.html")
        assert Figure(opened, "#ours").traces(0)[0]["y"] == [0, 5]
        assert Figure(opened, "#theirs").traces(0)[0]["y"] == [2, 1]
        expect(opened.locator(".katex")).to_be_visible()
        expect(opened.locator(".cell-output-stdout")).to_have_text("42")
        expect(opened.locator(".live-bar")).to_contain_text("without the basisnet package")
        expect(opened.get_by_role("link", name="Jupyter notebook")).to_have_count(0)


def test_a_notebooks_prose_can_be_edited_without_its_libraries(project):
    cells = [
        nbformat.v4.new_raw_cell(page("")),
        nbformat.v4.new_code_cell("from heavy import N"),
        nbformat.v4.new_markdown_cell("It has `{python} N` features."),
    ]
    kernel = {"name": "python3", "language": "python", "display_name": "Python 3"}
    notebook = nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel})
    project.write("posts/one/index.ipynb", nbformat.writes(notebook))
    project.write("posts/one/heavy.py", "N = 576")
    project.render("posts/one/index.ipynb", "--execute")

    (project.folder / "posts/one/heavy.py").unlink()
    source = project.folder / "posts/one/index.ipynb"
    source.write_text(source.read_text().replace("It has", "We count"))
    project.render()
    assert "We count 576 features." in project.read("posts/one/index.html")
    assert (project.site / "posts/one/one.ipynb").is_file()


def test_a_preview_shows_each_change_to_a_watched_file(project, browser):
    cells = cell("import drawing, trial\nprint(drawing.WORD, trial.answer(), open('n.csv').read())")
    project.write("index.qmd", page("{{< include _acts.qmd >}}"))
    files = {
        "_acts.qmd": f"Early words.\n\n{cells}",
        "trial.py": EXPERIMENT.format(41),
        "drawing.py": "WORD = 'red'",
        "n.csv": "one",
    }
    for name, text in files.items():
        project.write(name, text)
    project.write("_quarto.yml", f"project: {{type: basisnet}}\nwatch: {list(files)}")
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]

    # The word "Experimenting" is in the page only if the cached function ran.
    changes = [
        ("_acts.qmd", "Early", "Later", "Later words. red 41 one"),
        ("drawing.py", "red", "green", "Later words. green 41 one"),
        ("trial.py", "41", "420", "Later words. Experimenting green 420 one"),
        ("n.csv", "one", "two", "Later words. green 420 two"),
    ]
    with project.start("preview", "--no-browser", "--port", str(port)) as quarto:
        try:
            next(line for line in quarto.stdout if "Browse at" in line)
            with browser.new_page() as opened:
                opened.goto(served(port), timeout=120_000)
                for name, old, new, shown in changes:
                    opened.wait_for_load_state("networkidle")
                    project.write(name, files[name].replace(old, new))
                    expect(opened.locator("main")).to_contain_text(shown, timeout=120_000)
        finally:
            os.killpg(quarto.pid, signal.SIGTERM)


def served(port):
    """Wait for the preview, because Quarto prints its address a moment before it listens."""
    for _ in range(100):
        try:
            with urlopen(f"http://127.0.0.1:{port}/") as answer:
                return answer.url
        except OSError:
            time.sleep(0.1)
    raise TimeoutError("the preview did not start")
