"""A page's cells as filters/cells.lua lists them, and which of them run before which."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict

from basisnet.live.agreement import Outputs
from basisnet.live.session import Step
from basisnet.live.syntax import names_assigned, tree_of

MARKS = {"", "true", "false", "afresh", "setup"}


class Cell(TypedDict):
    index: int  # Its place in the page's source.
    source: str
    kind: str  # "code", or an exercise's "answer", or the "check" that follows that.
    mark: str  # Its `live` option, which is one of MARKS.
    number: NotRequired[int]  # What a reader knows it by, if it has a bar.
    section: NotRequired[int]  # How many headings come before it.
    label: NotRequired[str]
    hidden: bool  # The page does not show its code.
    withheld: bool  # This build must not publish it.
    inSolution: bool
    inNotebook: bool
    mayFail: bool
    muted: bool  # The page does not show its output as a cell's.
    built: NotRequired[Outputs]


class PageError(Exception):
    """The author must change the page before it can be rendered."""


def name_of(cell: Cell) -> str:
    """How a message to the author points to a cell."""
    first_line = cell["source"].partition("\n")[0][:40]
    return f"the cell `{cell['label']}`" if "label" in cell else f"the cell `{first_line}`"


def assigned_by(cell: Cell) -> set[str]:
    return set(names_assigned(tree_of(cell["source"])))


def segments(cells: Sequence[Cell]) -> list[list[Cell]]:
    """The parts of a page that each start in a new Python: after its setup cells, at each mark."""
    parts: list[list[Cell]] = [[]]
    for i, cell in enumerate(cells):
        if cell["mark"] == "afresh":
            parts.append([one for one in cells[:i] if one["mark"] == "setup"])
        parts[-1].append(cell)
    return parts


def steps_of(part: Sequence[Cell], left_out: dict[int, str]) -> dict[int, Step]:
    """What to run, by each cell's index. `left_out` gives a cause for each cell that must not run.

    A name that such a cell assigns is undefined from there on, so its older value is never used.
    """
    steps: dict[int, Step] = {}
    defined: set[str] = set()
    undefines: dict[str, str] = {}
    for cell in part:
        if cause := left_out.get(cell["index"]):
            undefines |= {name: cause.format(name) for name in sorted(assigned_by(cell) & defined)}
            continue
        name = "The check" if cell["kind"] == "check" else "A hidden cell"
        name = f"Cell {cell['number']}" if "number" in cell else name
        step = steps[cell["index"]] = Step(name=name, source=cell["source"])
        if undefines:
            step["undefines"], undefines = undefines, {}
        if cell["hidden"]:
            step["hidden"] = True
        if cell["mayFail"]:
            step["mayFail"] = True
        defined |= assigned_by(cell)
    return steps
