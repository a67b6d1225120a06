"""What the build finds of a page's cells: which can run, whether its marks hold, and its checks."""

import json

import pytest

from basisnet.live.session import Session
from basisnet.site import resources, trial
from basisnet.site.live_cells import prepare

COMPARE = "from basisnet.live.checking import compare\n"
CHECK = COMPARE + "compare(f, lambda x: x + 90210, [(1,), (2,)], {'Add.': lambda x: x})"
STARTER, RIGHT = "def f(x): ...", "def f(x): return 90210 + x"


def cell(source, printed=None, **fields):
    built = {} if printed is None else {"built": [["text", printed]]}
    flags = dict.fromkeys(["hidden", "withheld", "inSolution", "mayFail", "muted"], False)
    return (
        {"source": source, "kind": "code", "mark": "", "inNotebook": True} | flags | built | fields
    )


def exercise(starter=STARTER, check=CHECK, solution=RIGHT):
    attempt = [cell(starter, kind="answer"), cell(check, kind="check")]
    return [*attempt, cell(solution, inSolution=True, withheld=True)]


@pytest.fixture
def prepared(tmp_path):
    def prepare_page(*cells, **settings):
        request = {
            "cells": [one | {"index": i} for i, one in enumerate(cells)],
            "name": "page.qmd",
            "page": str(tmp_path / "page.qmd"),
            "temp": str(tmp_path / "temp"),
        }
        return prepare(request | {"resources": [], "live": "true", "forStudents": False} | settings)

    return prepare_page


def causes(answer):
    return [bar.get("why") for bar in answer["bars"].values()]


def test_each_cell_that_cannot_run_gives_its_own_cause_once(prepared, tmp_path, capsys):
    for name in ("data.csv", "helper.py"):
        (tmp_path / name).write_text("1")
    page = {
        "import numpy as np, pandas as pd\na = np.ones(2)": None,
        "frame = pd.DataFrame(a)\nb = 2": "needs pandas",
        "frame.sum()": "needs pandas",
        "a.sum() + b": None,
        "__import__('sklearn')": "needs scikit-learn",
        "np.loadtxt('data.csv')": "data.csv, which is not among",
        f"open({str(tmp_path / 'data.csv')!r})": "data.csv, which is not among",
        "from helper import g\ng()": "helper.py, which is not among",
        "import subprocess\nsubprocess.run(['true'])": "another program",
        "import threading\nthreading.Thread().start()": "a thread",
        "import os\nos.environ['HOME']": "KeyError: 'HOME'",
        "gone = os._exit(0)": "ends Python",
        "gone": "from cell 12, which ends Python",
        "b": None,
    }
    found = causes(prepared(*map(cell, page)))
    for why, expected in zip(found, page.values(), strict=True):
        assert why is None if expected is None else expected in why
    assert len(capsys.readouterr().err.splitlines()) == sum(map(bool, page.values()))


def test_a_cell_that_takes_too_long_is_switched_off_alone(prepared, monkeypatch):
    monkeypatch.setattr(trial, "MOST_SECONDS", 2)
    found = causes(prepared(cell("while True: pass"), cell("print(1)", "1")))
    assert found == ["takes over 2 seconds", None]


def test_a_cell_whose_result_depends_on_one_that_cannot_run_is_switched_off(prepared):
    shuffling = "import scipy\nscipy.shuffle(a)"
    found = causes(prepared(cell("a = [1, 2]"), cell(shuffling), cell("print(a)", "[2, 1]")))
    assert "cell 2, which needs SciPy" in found[2]


@pytest.mark.parametrize(
    ("above", "below", "printed"),
    [
        ("n = 1", "print(n)", "1"),
        ("open('f', 'w').write('1')", "print(open('f').read())", "1"),
        ("import math\nmath.pi = 3", "import math\nprint(math.pi)", "3"),
    ],
)
@pytest.mark.parametrize("marks", [("", "afresh"), ("false", "")])
def test_a_wrong_mark_stops_the_render(prepared, above, below, printed, marks):
    with pytest.raises(SystemExit, match=r"page\.qmd.*`live`"):
        prepared(cell(above, mark=marks[0]), cell(below, printed, mark=marks[1]))


def test_a_right_mark_leaves_only_setup_cells_to_run_and_no_hidden_code_to_publish(prepared):
    cells = [cell("n = 1", mark="setup"), cell("SECRET = 2", hidden=True)]
    answer = prepared(*cells, cell("print(n)", "1", mark="afresh"))
    assert [entry["before"] for entry in json.loads(answer["data"])["program"]] == [[], [0]]
    assert "SECRET" not in answer["data"]


def test_a_name_that_left_out_code_assigns_does_not_keep_its_older_value(prepared):
    cells = [cell("rate = 0.5"), cell("rate = 0.01", hidden=True), cell("x = rate")]
    assert causes(prepared(*cells)) == [None, None]
    assert "needs rate" in causes(prepared(*cells, live="visible"))[1]


def test_unseeded_draws_do_not_count_against_a_mark(prepared):
    drawing = cell("import random\nprint(random.getrandbits(60))", "1", mark="afresh")
    assert json.loads(prepared(drawing)["data"])["program"][0]["varies"]


def test_an_unknown_mark_is_refused(prepared):
    with pytest.raises(SystemExit, match="'fresh'"):
        prepared(cell("1", mark="fresh"))


def test_a_file_over_the_limit_is_refused_only_if_a_cell_opens_it(prepared, tmp_path):
    with (tmp_path / "film.bin").open("wb") as file:
        file.truncate(resources.MOST_BYTES + 1)
    assert prepared(cell("1"), resources=["*.bin"])["files"] == {}
    with pytest.raises(SystemExit, match=r"film\.bin is too large"):
        prepared(cell("open('film.bin')"), resources=["*.bin"])


def test_a_projects_resource_is_there_if_the_code_names_it(prepared, tmp_path):
    (tmp_path / "_quarto.yml").write_text("project: {resources: ['*.txt']}")
    for name in ("named.txt", "other.txt"):
        (tmp_path / name).write_text("7")
    answer = prepared(cell("open('named.txt').read()"), project=str(tmp_path))
    assert (list(answer["files"]), causes(answer)) == (["named.txt"], [None])


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (exercise(starter=RIGHT), "passes its own check"),
        (exercise(solution="def f(x): return x"), "fails its own check.*Add"),
        (exercise(solution="def g(x): return 90210 + x"), "fails its own check"),
        (exercise(check="import pandas\nassert f(1) == 0"), "fails its own check"),
    ],
    ids=["starter", "solution", "misnamed", "assertion"],
)
def test_a_check_that_disagrees_with_its_exercise_stops_the_render(prepared, cells, message):
    with pytest.raises(SystemExit, match=message):
        prepared(*cells, live="false")


def test_the_solution_of_a_later_section_is_not_held_to_an_earlier_check(prepared):
    other = cell("print(2)", inSolution=True, section=2)
    assert prepared(*exercise()[:2], other, live="false")["checks"]


def test_solutions_may_all_come_at_the_end(prepared):
    first = exercise()
    second = exercise("def g(): ...", COMPARE + "compare(g, int, [()])", "def g(): return 0")
    assert len(prepared(*first[:2], *second[:2], first[2], second[2], live="false")["checks"]) == 2


def test_a_sealed_check_needs_none_of_the_authors_private_code(prepared, tmp_path):
    (tmp_path / "private.py").write_text("def right(x): return x + 90210")
    check = COMPARE + "from private import right\ncompare(f, right, [(1,)], {'Add.': abs})"
    answer = prepared(*exercise(check=check), forStudents=True)
    assert causes(answer) == [None]
    session = Session(lambda kind, text: None)
    for code, said in [(RIGHT, "Right"), ("f = abs", "should return 90211. Add.")]:
        session.run({"name": "Cell", "source": f"{code}\n{answer['checks'][1]}"})
        assert said in session.outputs[0][1]
    assert "private" not in answer["checks"][1]


@pytest.mark.parametrize(
    ("above", "check"),
    [
        ("", "assert f(1) == 1 + 90210"),
        ("", COMPARE + "compare(lambda g: f(g()), lambda g: 90211, [(lambda: 1,)])"),
        ("def right(x): return x + 90210", COMPARE + "compare(f, right, [(1,)])"),
        ("", COMPARE + "def g(x): return x + 90210\ncompare(lambda g: f(g), g, [(1,)])"),
    ],
    ids=["no compare", "a function among the cases", "the answer in a hidden cell", "shared code"],
)
def test_a_check_that_would_publish_its_answer_is_refused_for_students_alone(
    prepared, above, check
):
    cells = [cell(above, hidden=True), *exercise(check=check)]
    assert prepared(*cells, live="false")["checks"]
    with pytest.raises(SystemExit, match="could give students its answer"):
        prepared(*cells, live="false", forStudents=True)


@pytest.mark.parametrize("right", ["lambda x: right(x)", "functools.partial(right)"])
def test_a_right_function_reached_through_a_hidden_cell_is_refused_for_students(prepared, right):
    hidden = cell("import functools\ndef right(x): return x + 90210", hidden=True)
    check = f"{COMPARE}compare(f, {right}, [(1,)])"
    with pytest.raises(SystemExit, match="published cell"):
        prepared(hidden, *exercise(check=check), forStudents=True)


def test_a_check_is_sealed_when_an_earlier_cell_imports_compare(prepared):
    answer = prepared(cell(COMPARE), *exercise(check=CHECK.removeprefix(COMPARE)), forStudents=True)
    [sealed] = answer["checks"].values()
    assert "replay(f," in sealed and "90210" not in sealed
