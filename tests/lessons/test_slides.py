"""Any slide of any lecture can be deleted or moved: its code needs only itself and the set-up.

The set-up is whatever comes before the first heading.
"""

import ast
import builtins
import re
import symtable

import numpy as np
import pytest

from tests.cells import cells_in
from tools.paths import ROOT

LECTURES = sorted(ROOT.glob("lectures/[!_.]*/index.qmd"))
OURS = ROOT / "lectures/what-neural-networks-learn/index.qmd"
PIECES = re.compile(
    r"^```\{python\}\n(?P<cell>.*?)^```|^```.*?^```|`\{python\} (?P<inline>[^`]+)`"
    r"|^(?P<heading>##? [^\n]*)",
    re.DOTALL | re.MULTILINE,
)


def with_includes(path, folder):
    def included(shortcode):
        name = shortcode[1]
        return with_includes(ROOT / name[1:] if name[0] == "/" else folder / name, folder)

    return re.sub(r"\{\{< include (\S+) >\}\}", included, path.read_text("utf-8"))


def names_in(code):
    """The global names that the code reads, in its functions too, and those that it binds."""
    top = symtable.symtable(code, "a slide", "exec")
    tables, reads = [top], set()
    for table in tables:
        tables += table.get_children()
        symbols = table.get_symbols()
        reads |= {one.get_name() for one in symbols if one.is_referenced() and one.is_global()}
    binds = {one.get_name() for one in top.get_symbols() if one.is_assigned() or one.is_imported()}
    # From Python 3.12, a comprehension's own variables are in the table of the code around it.
    loops = [node.target for node in ast.walk(ast.parse(code)) if type(node) is ast.comprehension]
    inner = {node.id for loop in loops for node in ast.walk(loop) if type(node) is ast.Name}
    return reads - inner, binds - inner


def ties(text):
    """Each name that a slide takes from another, or changes for the others."""
    shared, own, heading, found = set(), set(), None, []
    for piece in PIECES.finditer(text):
        if piece["heading"]:
            heading, own = piece["heading"], set()
        elif code := piece["cell"] or piece["inline"]:
            reads, binds = names_in(code)
            if heading is None:
                shared |= binds
                continue
            own |= binds
            lacking = reads - shared - own - set(dir(builtins))
            found += [f"{heading} needs {name}" for name in sorted(lacking)]
            found += [f"{heading} changes {name}" for name in sorted(binds & shared)]
    return found


@pytest.mark.parametrize("path", LECTURES, ids=lambda path: path.parent.name)
def test_no_slide_depends_on_another(path):
    assert ties(with_includes(path, path.parent)) == []


@pytest.mark.parametrize(
    ("second", "expected"),
    [
        ("```{python}\n# Not a heading\nb = [seed + k for k in range(2)]\n```\n`{python} b`", []),
        ("```{python}\nprint(a)\n```", ["## Two needs a"]),
        ("It is `{python} f'{a:.1f}'`.", ["## Two needs a"]),
        ("```{python}\ndef f():\n    return np.pi\n```", ["## Two needs np"]),
        ("```{python}\nseed += 1\n```", ["## Two changes seed"]),
    ],
)
def test_a_tie_between_slides_is_found(second, expected):
    start = "```{python}\nseed = 0\n```\n## One\n```{python}\nimport numpy as np\na = 1\n```\n"
    assert ties(f"{start}## Two\n{second}\n") == expected


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(("sign", "answer"), [("+", 8), ("-", 3)])
def test_the_network_built_by_hand_adds_and_with_one_change_subtracts(sign, answer, seed):
    [cell] = [one for one in cells_in(with_includes(OURS, OURS.parent)) if "try pa - pb" in one]
    made = {}
    exec(cell.replace("pa + pb", f"pa {sign} pb").replace("rng(0)", f"rng({seed})"), made)
    assert made["scores"].argmax() == answer
    a, b = np.indices((23, 23))
    answers = ((made["Wa"][a] + made["Wb"][b]) ** 2 @ made["C"].T).argmax(axis=-1)
    assert np.mean(answers == (a + b if sign == "+" else a - b) % 23) > 0.98
