"""Each `render` is a fresh interpreter that calls experiments in a copy of the package."""

import os
import shutil
import subprocess
import sys

import pytest

from basisnet.site import digests

EXPERIMENT = """
from basisnet.site.cache import cached

@cached
def answer(offset=0):
    print(__name__.split(".")[2])
    {}
"""
LESSONS = {
    "one/experiments.py": EXPERIMENT.format("import basisnet.training as _; return SIZE")
    + "SIZE = 1\nWAYS = [lambda: 0]",
    "one/figures.py": "",
    "two/experiments.py": EXPERIMENT.format("from .helper import TWO; return TWO"),
    "two/helper.py": "from pathlib import Path\n"
    "TWO = int(Path(__file__).with_name('data.csv').read_text()[2])",
    "two/data.csv": "1,2",
    "three/experiments.py": EXPERIMENT.format("from basisnet.lessons.two import helper; return 3"),
}
PAGE = """
from basisnet.lessons.one.experiments import answer as one
from basisnet.lessons.two.experiments import answer as two
from basisnet.lessons.three.experiments import answer as three
print(one(), two(), three())
"""
NUMBERS = ["1", "2", "3"]


class Project:
    def __init__(self, folder):
        self.folder, self.results = folder, folder / "results"

    def append(self, name, text="\n# edited"):
        path = self.folder / "basisnet" / name
        path.parent.mkdir(exist_ok=True)
        with path.open("a") as file:
            file.write(text)

    def render(self, page=PAGE):
        """The lessons that ran, and then the page's numbers."""
        variables = os.environ | {"BASISNET_RESULTS": "results", "PYTHONPATH": str(self.folder)}
        command = [sys.executable, "-c", page]
        return subprocess.check_output(command, cwd=self.folder, env=variables, text=True).split()


@pytest.fixture(scope="module")
def rendered_once(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("rendered"))
    shutil.copytree(digests.PACKAGE, project.folder / "basisnet")
    for name, text in LESSONS.items():
        project.append(f"lessons/{name}", text)
    assert project.render() == ["one", "two", "three", *NUMBERS]
    return project.folder


@pytest.fixture
def project(rendered_once, tmp_path):
    return Project(shutil.copytree(rendered_once, tmp_path / "moved elsewhere"))


def test_an_edit_to_prose_to_drawing_or_to_an_adapter_runs_no_experiment(project):
    project.append("lessons/one/figures.py")
    project.append("figures/plots.py")
    project.append("adapters/pytorch.py")
    assert project.render(f"{PAGE}\n# new prose") == NUMBERS


@pytest.mark.parametrize(
    ("edited", "run_again"),
    [
        ("lessons/one/experiments.py", ["one"]),
        ("lessons/two/experiments.py", ["two"]),
        ("lessons/two/helper.py", ["two", "three"]),
        ("lessons/two/data.csv", ["two", "three"]),
        ("solvers.py", ["one"]),
        ("../some_library-2.0.dist-info/METADATA", ["one", "two", "three"]),
    ],
)
def test_an_edit_runs_just_what_it_can_reach_and_leaves_nothing_stale(project, edited, run_again):
    project.append(edited)
    assert project.render() == run_again + NUMBERS
    assert len(list(project.results.iterdir())) == (6 if "library" in edited else 3)


def test_a_result_cut_short_by_an_interrupt_is_made_again(project):
    for lesson, length in [("one", 0), ("two", 3)]:
        [path] = project.results.glob(f"*.{lesson}.*")
        path.write_bytes(path.read_bytes()[:length])
    assert project.render() == ["one", "two", *NUMBERS]
    assert project.render() == NUMBERS


def test_code_in_an_argument_is_never_stale(project):
    page = """
from basisnet.lessons.one.experiments import answer
from basisnet.lessons.two.experiments import answer as from_a_lesson
def from_the_page(): pass
for _ in range(2):
    answer(from_the_page), answer(lambda: 0), answer(from_a_lesson)
"""
    assert len(project.render(page)) == 2 + 2 + 1
    project.append("lessons/two/helper.py")
    assert len(project.render(page)) == 2 + 2 + 1


def test_closures_that_differ_only_in_what_they_captured_are_told_apart(project):
    source = """
from basisnet.site.cache import cached

def times(k):
    @cached
    def scaled(x):
        return k * x
    return scaled

@cached
def at_one(function):
    return function(1)
"""
    project.append("lessons/closures.py", source)
    calls = "times(2)(5), times(3)(5), at_one(times(2)), at_one(times(3))"
    page = f"from basisnet.lessons.closures import *; print({calls})"
    assert project.render(page) == project.render(page) == ["10", "15", "2", "3"]


def test_a_constant_that_the_page_sets_counts(project):
    page = "from basisnet.lessons.one import experiments as e; e.SIZE = 7; print(e.answer())"
    assert project.render(page) == ["one", "7"]


def test_an_experiment_that_uses_an_adapter_follows_it(project):
    project.append("lessons/four/a.py", EXPERIMENT.format("from basisnet import take_apart"))
    page = "from basisnet.lessons.four.a import answer; answer()"
    assert [project.render(page), project.render(page)] == [["four"], []]
    project.append("adapters/pytorch.py")
    assert project.render(page) == ["four"]


def test_a_path_argument_counts_by_its_contents_however_the_file_is_read(project):
    reading = "import subprocess; return subprocess.check_output(['cat', offset], text=True)"
    project.append("lessons/four/a.py", EXPERIMENT.format(reading))
    page = "import pathlib; from basisnet.lessons.four.a import *; print(answer(pathlib.Path('n')))"
    project.append("../n", "7")
    assert [project.render(page), project.render(page)] == [["four", "7"], ["7"]]
    project.append("../n", "8")
    assert project.render(page) == ["four", "78"]


def test_a_file_in_a_hidden_folder_counts_even_through_another_cached_function(project):
    outer = "\n@cached\ndef outer():\n    return answer()"
    project.append("lessons/four/a.py", EXPERIMENT.format("return open('.data/n').read()") + outer)
    project.append("../.data/n", "7")
    project.render("from basisnet.lessons.four.a import answer; answer()")
    page = "from basisnet.lessons.four.a import outer; print(outer())"
    assert project.render(page) == ["7"]
    project.append("../.data/n", "8")
    assert project.render(page) == ["four", "78"]


@pytest.mark.parametrize(("results", "runs"), [("cache", 2), ("", 4)])
def test_only_a_build_runs_equal_calls_once(project, results, runs):
    page = f"""import os; os.environ["BASISNET_RESULTS"] = {results!r}
from basisnet.lessons.one.experiments import answer
answer(), answer(0), answer(offset=0), answer(4)"""
    assert project.render(page) == ["one"] * runs
