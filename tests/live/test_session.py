import pytest

from basisnet.live.session import Session

SHOWN_AS = {"value": "text", "stderr": "text", "cut": "notice"}


def run(*sources, **options):
    """The last cell's text, by its kind. All that it prints or displays counts as "text"."""
    told = []
    session = Session(lambda kind, text: told.append((SHOWN_AS.get(kind, kind), text)))
    for number, source in enumerate(sources, 1):
        told.clear()
        session.run({"name": f"Cell {number}", "source": source, **options})
    return {one: "".join(text for kind, text in told if kind == one) for one, _ in told}


@pytest.mark.parametrize(
    ("source", "error"),
    [
        ("\nf(0)", "Cell 2, line 2:\n    f(0)\nCell 1, line 2:\n    return 1 / x\nZeroDivision"),
        ("a = 1\nb = (", "Cell 2, line 2:\n    b = (\nSyntaxError: '(' was never closed"),
        ("def g(): g()\ng()", "Cell 2, line 2:\n    g()\nCell 2, line 1:\n    def g(): g()\nRecur"),
        (
            "import basisnet\nbasisnet.Network([], [])",
            "Cell 2, line 2:\n    basisnet.Network([], [])\nValueError",
        ),
        ("raise SystemExit(3)", "Cell 2, line 1:\n    raise SystemExit(3)\nSystemExit: 3"),
        ("import torch.nowhere\ntorch", "Cell 2, line 2:\n    torch\nThis needs PyTorch"),
        ("%timeit f(1)", "Cell 2, line 1:\n    %timeit f(1)\nThis uses IPython's %timeit"),
        ("a = !ls", "Cell 2, line 1:\n    a = !ls\nThis runs a shell command"),
    ],
)
def test_an_error_shows_the_readers_own_lines_and_no_others(source, error):
    assert run("def f(x):\n    return 1 / x", source)["error"].startswith(error)


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("for i in range(10**5): print(i)", "".join(f"{i}\n" for i in range(200))),
        ("print('x' * 10**7)", "x" * 10_000),
        ("'x' * 10**7", "'" + "x" * 9_999),
    ],
    ids=["lines", "printed", "value"],
)
def test_a_flood_is_cut_with_one_notice(source, shown):
    told = run(source)
    assert told["text"] == shown
    assert told["notice"].count("cut") == 1


def test_only_a_figure_is_html_and_its_words_are_escaped():
    fake = "class A:\n    to_html = _repr_html_ = __repr__ = lambda self: '<b>'\nA()"
    assert run(fake) == {"text": "<b>\n"}
    [(kind, html)] = run("import basisnet\nbasisnet.plot([0, 1], **{'<img>': [1, 2]})").items()
    assert kind == "figure"
    assert "<img" not in html and "&lt;img&gt;" in html


def test_print_without_a_new_line_and_a_semicolon_work_as_in_a_notebook():
    assert run("print(1, end='')\n2;") == {"text": "1"}


@pytest.mark.parametrize(
    ("source", "text"),
    [
        ("np.float64(3) + 1e-15, np.int64(2), np.True_", "(3.0, 2, True)"),
        ("print('a', [np.float32(0.1)], {1: np.float64(1e-20)}, sep='|')", "a|[0.1]|{1: 1e-20}"),
        ("..., ...", "(..., ...)"),
        ("print(1, ...)", "1 ..."),
        ("0.1 + 0.2", "0.30000000000000004"),
        ("np.float64('nan'), np.arange(2)", "(nan, array([0, 1]))"),
    ],
)
def test_numpys_numbers_and_a_starters_blanks_are_shown_plainly(source, text):
    assert run("import numpy as np", source) == {"text": text + "\n"}


def test_a_percent_sign_is_a_magic_only_where_python_rejects_it():
    code = "%time a = (7\n%time)\nprint(a, '''\n%matplotlib''')"
    assert run("time = 4", code.replace("%time a", "a")) == {"text": "3 \n%matplotlib\n"}
    assert run("%time a = 2", "%load_ext autoreload\na") == {"text": "2\n"}


def test_what_a_failed_statement_would_have_assigned_is_not_left_at_its_old_value():
    cells = ["a, b = [1], 1", "import absent_library as lib\na[0] = lib.value\nb = 2"]
    assert run(*cells, "b", partial=True) == {"text": "2\n"}
    assert "needs absent_library" in run(*cells, "a", partial=True)["error"]


def test_a_cells_own_classes_pickle():
    code = "import pickle\nclass A: size = 3\npickle.loads(pickle.dumps(A())).size"
    assert run(code) == {"text": "3\n"}


@pytest.mark.parametrize(
    ("source", "built", "differs"),
    [
        ("print(704982704)", [("text", "4999950000")], True),
        ("print(1001)", [("text", "1000")], True),
        ("print(0.5)", [("text", "0.01")], True),
        ("print(True)", [("text", "False")], True),
        ("print(1.0, 2.0)", [("text", "1.0")], True),
        ("print(-1.0)", [("text", "1.0")], True),
        ("np.array([3.0])", [("value", "array([4.])")], True),
        ("1 / 0", [("error", "KeyError")], True),
        ("print('a', 0.1251, 1e-16)", [("text", "a  0.1250 -3e-17")], False),
        ("np.float64(3), np.True_, int", [("value", "(np.float64(3.0), np.True_, int)")], False),
        ("%%time\nprint(1)", [("text", "1\nCPU times: user 3 ms\nWall time: 4 ms\n")], False),
        ("1 / 0", [("error", "ZeroDivisionError")], False),
        ("print(1)\n5", [("text", "1"), ("rich", "")], False),
    ],
)
def test_a_result_differs_from_the_page_only_by_more_than_rounding(source, built, differs):
    assert ("differs" in run("import numpy as np", source, built=built)) == differs
