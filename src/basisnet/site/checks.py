"""Verify a page's checks against its starters and solutions, and seal them."""

import base64
import contextlib
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

from basisnet.live.syntax import names_read, tree_of
from basisnet.site.page_cells import Cell, PageError, assigned_by, name_of, segments, steps_of
from basisnet.site.resources import Resources
from basisnet.site.sandbox import Ended, Result, run_in_place, run_in_sandbox

MOST_SECONDS = 3600  # Quarto has just run these cells, so only a check that hangs takes so long.
ENCODED = """\
# This checks your answer. It is encoded, so that it does not give the answer away.
import base64

_ = get_ipython().run_cell(base64.b64decode("{}").decode())"""

Grades = dict[tuple[int, int], Result]  # By the index of a check, and of the cell that it followed.


class Exercise:
    def __init__(self, cells: Sequence[Cell], at: int) -> None:
        """`at` is the position of its check among the cells."""
        self.check = cells[at]
        self.starter = next(one for one in reversed(cells[:at]) if one["kind"] == "answer")
        asked = assigned_by(self.starter) & names_read(tree_of(self.check["source"]))
        # A solution defines a name that the check tests. With none, the section's next is used.
        solutions = _solutions_before(cells[at:], lambda starter: asked & assigned_by(starter))
        defining = [cell for cell in solutions if asked & assigned_by(cell)]
        section = [cell for cell in cells[at:] if cell.get("section") == self.check.get("section")]
        self.solutions = defining or _solutions_before(section, lambda starter: True)

    def grades(self, grades: Grades) -> list[Result]:
        """The starter's, and then those of the solution's cells."""
        keys = [(self.check["index"], cell["index"]) for cell in [self.check, *self.solutions]]
        return [grades[key] for key in keys if key in grades]

    def fault(self, grades: Grades) -> str | None:
        starter, *solutions = self.grades(grades)
        if starter["passed"]:
            return f"the starter in {name_of(self.starter)} passes its own check"
        if self.solutions and not any(one["passed"] for one in solutions):
            said = solutions[0]["message"] if solutions else ""
            return f"the solution in {name_of(self.solutions[0])} fails its own check. {said}"
        return None


def _solutions_before(cells: Sequence[Cell], is_last: Callable[[Cell], object]) -> list[Cell]:
    """The solutions' cells, as far as the first starter for which `is_last` holds."""
    ends = [i for i, cell in enumerate(cells) if cell["kind"] == "answer" and is_last(cell)]
    return [cell for cell in cells[: ends[0] if ends else None] if cell["inSolution"]]


def _grade(
    cells: Sequence[Cell],
    left_out: dict[int, str],
    exercises: list[Exercise],
    run: Callable[[list[Any]], list[Result]],
) -> Grades:
    """Run the cells in order, with each check in its own place and again after its solution."""
    by_checks = {name for cell in cells if cell["kind"] == "check" for name in assigned_by(cell)}
    by_others = {name for cell in cells if cell["kind"] != "check" for name in assigned_by(cell)}
    ordinary, steps, keys = steps_of(cells, left_out), list[Any](), {}
    for cell in cells:
        index = cell["index"]
        if index in ordinary and cell["kind"] != "check":
            steps.append({**ordinary[index], "name": f"{index}", "hidden": True, "partial": True})
        for one in exercises:
            if one.check in cells and cell in [one.check, *one.solutions]:
                keys[len(steps)] = one.check["index"], index
                check = {"check": one.check["index"], "source": one.check["source"]}
                steps.append(check | {"checksOwn": sorted(by_checks - by_others)})
    results = run(steps[: max(keys) + 1]) if keys else []
    return {key: results[position] for position, key in keys.items()}


def _grade_page(
    cells: Sequence[Cell], exercises: list[Exercise], resources: Resources, package: str
) -> Grades:
    """Grade in the cached sandbox. If anything fails there, run every cell in the page's folder."""
    left_out = {cell["index"]: "needs {}" for cell in cells if cell["mark"] == "false"}
    grades: Grades = {}

    def in_sandbox(steps: list[Any]) -> list[Result]:
        return run_in_sandbox(steps, resources, package, seconds=MOST_SECONDS)

    def in_place(steps: list[Any]) -> list[Result]:
        return run_in_place({"steps": steps, "seconds": MOST_SECONDS}, resources.page_folder)

    with contextlib.suppress(Ended):
        for part in segments(cells):
            grades |= _grade(part, left_out, exercises, in_sandbox)
        has_raised = any("cause" in grade for grade in grades.values())
        if not has_raised and not any(one.fault(grades) for one in exercises):
            return grades
    try:
        return _grade(cells, {}, exercises, in_place)
    except Ended as ended:
        raise PageError(f"its checks could not be tried, because a cell {ended.cause}") from None


def verified_checks(
    cells: Sequence[Cell], resources: Resources, package: str, for_students: bool
) -> dict[int, tuple[str, str]]:
    """By each check's index, the code that the browser runs for it, and the notebook's cell."""
    places = [i for i, cell in enumerate(cells) if cell["kind"] == "check" and not cell["withheld"]]
    exercises = [Exercise(cells, at) for at in places]
    grades = _grade_page(cells, exercises, resources, package) if exercises else {}
    published = {
        f"<{cell['index']}>"
        for cell in cells
        if not cell["withheld"] and (cell["inNotebook"] or cell["mark"] != "false")
    }
    hidden = published & {f"<{cell['index']}>" for cell in cells if cell["hidden"]}
    checks = {}
    for exercise in exercises:
        own, source = exercise.grades(grades), exercise.check["source"]
        which = f"the check of {name_of(exercise.starter)}"
        # A page with stored outputs may be rendered where its libraries are not installed.
        if cause := next(filter(None, (grade.get("cause") for grade in own)), None):
            print(f"Here {which} cannot be verified: it {cause}.", file=sys.stderr)
        elif fault := exercise.fault(grades):
            raise PageError(fault)
        sealed = next((grade for grade in own if grade.get("sealed")), None)
        reasons = [one["unsealed"] for one in own if "unsealed" in one and "cause" not in one]
        if not sealed:
            reasons += [f"it fails with {one['message']}" for one in own[-1:] if "cause" in one]
        elif for_students:
            files = sealed["definedIn"]
            is_a_resource = any(Path(one).match(name) for one in files for name in resources.files)
            # The right function may call a visible cell's functions, which students have anyway.
            if is_a_resource or published.intersection(files[:1]) or hidden.intersection(files):
                reasons.append(
                    "its right function is defined in a published cell or file, or calls one"
                )
        if reasons and for_students:
            raise PageError(
                f"{which} could give students its answer: {reasons[0]}. End it with one call "
                "of `compare` or `judge`, and define the right function inside the check."
            )
        if sealed and not reasons:
            checks[exercise.check["index"]] = sealed["sealed"], sealed["sealed"]
        else:
            encoded = ENCODED.format(base64.b64encode(source.encode()).decode())
            checks[exercise.check["index"]] = source, encoded if for_students else source
    return checks
