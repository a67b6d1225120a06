"""In a browser, Run gives what plain Python gives when it runs the page from the top."""

import json
import random
import sys

import nbformat
import pytest
from playwright.sync_api import expect

from basisnet.site.browser import serve
from tests.environments import run
from tests.extension.project import Project, cell, page
from tests.site.conftest import visiting
from tests.site.live_driving import Cell

START = """import os, random, numpy as np
np.random.seed(0); random.seed(0)
rng, A, n = np.random.default_rng(0), np.ones((3, 3)), 1
row, counter = A[0], iter(range(100))
class Box: size = 0
def next_tally(seen=[]):
    seen.append(0)
    return len(seen)
log = open("log.txt", "w")"""
HIDDEN = "n += 100"
# Each changes something that a copy of the variables would miss, or that their names do not show.
CHANGES = [
    "np.fill_diagonal(A, n)",
    "row += 1",
    "for part in A: part *= 2",
    "n += int(rng.integers(9)) + np.random.randint(9) + random.randrange(9)",
    "n += next(counter) + next_tally()",
    "Box.size += 1",
    "np.set_printoptions(sign='+')",
    "np.pi = np.pi + 1",
    "os.environ['MODE'] = str(n)",
    "np.save(f'{n % 3}.npy', A)",
    "os.makedirs('inner', exist_ok=True); os.chdir('inner')",
    "log.write(str(n)); log.flush()",
    "n += int(np.fft.rfft(A[0])[0].real)",
]
REPORT = """print(A.tolist(), row, n, Box.size, np.pi, os.getenv('MODE'), log.tell())
print(sorted(os.listdir()), os.fstat(log.fileno()).st_size, next_tally(), rng.random())"""
PLAINLY = """import contextlib, io, json, sys
*above, last = json.load(sys.stdin)
names = {}
with contextlib.redirect_stdout(io.StringIO()):
    for code in above:
        exec(code, names)
exec(last, names)"""
INTEGERS = """np.arange(10**5).sum()
np.prod(np.arange(1, 14))
np.mean(np.arange(1, 2001)**3)
np.argsort(7**np.arange(22) % 23)
np.prod([10**5, 10**5])
np.power(10, 12)
np.dot([10**5], [10**5])
np.array([10**5])**2
np.ones(2, int) * 10**5 * 10**5
np.full(1, 1e5).astype(int)**2
np.zeros(1, dtype=int).dtype
np.r_[10**5, 1]**2
np.indices((2, 1))[0] * 10**5 * 10**5
np.nonzero([0, 1])[0] * 10**5 * 10**5
np.array([3, 9]).argmax() * 10**5 * 10**5
(np.ones(10**5) > 0).sum()**2
np.full(2 * 10**7, 255, np.uint8).sum()
np.random.RandomState(0).randint(2**40, size=2)
np.random.default_rng(0).binomial(np.array([5, 9]), 0.5)
np.add.reduceat(np.arange(6), np.array([0, 4]))
np.repeat(np.arange(2), np.array([2, 1]))
np.bincount(np.array([0, 2, 2]))
np.unique([4, 4, 5], return_counts=True)[1]
np.array([2**31 - 1], np.int32) + 1
np.arange(2, dtype="int32")"""
SETTINGS = "filters: [basisnet]"
HABITS = {
    "%matplotlib inline\nimport numpy as np, matplotlib.pyplot as plt": None,
    "x = np.arange(4)\nplt.close()": "needs Matplotlib",
    "%%time\ntotal = x.sum()": "Wall time",
    "display([total, 1])": "[6, 1]",
    "#| error: true\nx[9]": "IndexError",
    "import asyncio\nawait asyncio.gather(asyncio.sleep(0.01, 'awake'))": "['awake']",
    "import sys\nprint(sys.maxsize)": "2147483647",
}


@pytest.fixture(scope="module")
def visit(author, tmp_path_factory, browser):
    """Under `filters`, Quarto gives a filter no hidden code."""
    project = Project(author, tmp_path_factory.mktemp("running"), "project: {type: website}")
    cells = [START, "pass", f"#| echo: false\n{HIDDEN}", "pass", "#| eval: false\nn = 0"]
    project.write("index.qmd", page("".join(map(cell, [*cells, "pass", "pass"])), SETTINGS))
    project.write("habits.qmd", page("".join(map(cell, HABITS)), SETTINGS))
    project.render()
    with serve(project.site) as url, visiting(browser, url) as open_page:
        yield open_page


@pytest.fixture(scope="module")
def opened(visit):
    return visit("index.html")


def plainly(sources, folder):
    folder.mkdir()
    return run(sys.executable, "-c", PLAINLY, cwd=folder, input=json.dumps(sources))


@pytest.mark.parametrize("seed", range(2))
def test_random_edits_and_presses_give_what_plain_execution_gives(opened, seed, tmp_path):
    rng = random.Random(seed)
    cells = [Cell.at(opened, number) for number in range(2, 6)]
    sources = [""] * len(cells)

    def edit(i):
        sources[i] = "\n".join([*rng.sample(CHANGES, 4), REPORT])
        cells[i].write(sources[i])

    for i in range(len(cells)):
        edit(i)
    for press in range(14):
        if rng.random() < 0.3:
            edit(rng.randrange(len(cells)))
        i = rng.randrange(len(cells))
        above = [START, *sources[: i + 1]]
        if i > 0:
            above.insert(2, HIDDEN)
        assert cells[i].run() == plainly(above, tmp_path / str(press)), press


def test_a_second_run_does_not_run_the_cells_above_again(opened):
    above, below = Cell.at(opened, 2), Cell.at(opened, 3)
    above.write("import time\nstamp = time.time_ns()")
    assert below.write("stamp").run() == below.write("stamp + 0").run()


def test_integers_are_those_of_a_desktop(opened, tmp_path):
    code = "\n".join(f"print(repr(np.asarray({line})))" for line in INTEGERS.splitlines())
    assert Cell.at(opened, 2).write(code).run() == plainly([START, code], tmp_path / "plain")


def test_an_error_above_is_reported_and_reset_clears_the_message(opened):
    above, below = Cell.at(opened, 2), Cell.at(opened, 3)
    above.write("1 / 0")
    assert "ZeroDivisionError" in below.write("n").run()
    expect(below.status).to_contain_text("cell 2")
    expect(above.status).to_contain_text("error")
    above.button("Reset").click()
    expect(above.status).to_be_empty()
    expect(below.status).to_be_empty()
    assert below.run() == "101\n"


def test_a_page_with_no_notebook_gives_its_code_with_the_edits(opened):
    edited = Cell.at(opened, 3).write("mine = '</script> é'")
    with opened.expect_download() as download:
        edited.button("Download").click()
    notebook = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(notebook)
    sources = [one.source for one in notebook.cells]
    assert (sources[0], sources[2:4]) == (START, [HIDDEN, "mine = '</script> é'"])


def test_notebook_habits_work_and_a_result_that_differs_is_not_called_done(visit):
    opened = visit("habits.html")
    for number, (source, shown) in reversed(list(enumerate(HABITS.items(), 1))):
        one = Cell.at(opened, number)
        if "plt.close" in source:
            expect(one.element.locator(".live-bar")).to_contain_text(shown)
            continue
        assert (shown or "Matplotlib") in one.run()
        assert (one.status.inner_text() == "Done.") == (number not in (5, 7))
    expect(Cell.at(opened, 7).status).to_contain_text("differs")
    expect(Cell.at(opened, 7).output).to_contain_text(str(sys.maxsize))
    Cell.at(opened, 4).write("total").run()
    expect(Cell.at(opened, 4).status).to_contain_text("cell 2")
