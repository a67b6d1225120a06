"""runtime/live/outline.js, which follows a cell from one version of a page to the next."""

import json
import subprocess

import pytest

from tools.paths import ROOT, VENV

FOLLOW = """
import { follow, wordsOf } from "./_extensions/basisnet/runtime/live/outline.js";
const outline = (cells) => cells.map((cell) => ({ ...cell, words: wordsOf(cell.code) }));
const changes = JSON.parse(process.argv[1]);
console.log(JSON.stringify(changes.map((pages) => follow(...pages.map(outline)))));
"""


def cell(code, section="a", kind="code", **label):
    return {"code": code, "section": section, "kind": kind, **label}


DATA = "rng = np.random.default_rng(seed)\nX = rng.normal(size=(100, 2))"
FIT = "net = train(start, X, y, solver='adam').network"
SCORE = "print('error', np.mean((net(X) - y)**2))"
STARTER = "def slope(x, y):\n    return ..."
data, fit, score = map(cell, (DATA, FIT, SCORE))
similar = cell(FIT.replace("adam", "lm"))

# The page before, the page after, and where each cell has gone.
CHANGES = {
    "added ahead": ([fit, score], [data, fit, score], [1, 2]),
    "a similar one added ahead": ([fit], [similar, fit], [1]),
    "swapped": ([fit, similar], [similar, fit], [1, 0]),
    "the same names swapped": (
        [cell("a - b"), cell("b - a")],
        [cell("b - a"), cell("a - b")],
        [1, 0],
    ),
    "reworded and moved": (
        [fit, score],
        [score, cell(f"# Now fit.\n{FIT}\nprint(net.sizes)")],
        [1, 0],
    ),
    "its heading renamed": ([fit], [cell(FIT, "b")], [0]),
    "twins stay apart": ([fit, fit, cell(FIT, "b")], [cell(FIT, "b"), fit, fit], [1, 2, 0]),
    "split": ([cell(f"{DATA}\n{FIT}\n{SCORE}")], [cell("other"), data, fit, score], [1]),
    "deleted beside a similar one": ([fit, similar], [similar], [-1, 0]),
    "replaced": ([fit], [score], [-1]),
    "only like one in another section": ([fit], [cell("net = train(X, y).network", "b")], [-1]),
    "a starter is not its solution": ([cell(STARTER, kind="answer")], [cell(STARTER)], [-1]),
    "labelled": ([cell(FIT, label="fit")], [fit, cell(SCORE, "b", label="fit")], [1]),
}


@pytest.fixture(scope="module")
def followed():
    pages = json.dumps([change[:2] for change in CHANGES.values()])
    command = [VENV / "bin/node", "--input-type=module", "--eval", FOLLOW, pages]
    return dict(zip(CHANGES, json.loads(subprocess.check_output(command, cwd=ROOT)), strict=True))


@pytest.mark.parametrize("change", CHANGES)
def test_a_cell_is_followed_or_given_up(followed, change):
    assert followed[change] == CHANGES[change][2]
