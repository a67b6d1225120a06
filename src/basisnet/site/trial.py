"""Find which cells a browser can run, by running them as it would and comparing with the page."""

import os
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from basisnet.live.agreement import Outputs, agree
from basisnet.live.session import Step
from basisnet.site.page_cells import Cell, PageError, assigned_by, name_of, steps_of
from basisnet.site.resources import MOST_BYTES, MOST_BYTES_A_RUN, Resources
from basisnet.site.sandbox import Ended, Result, run_in_sandbox

MOST_SECONDS = 60  # For one cell.
UNLISTED = "needs {}, which is not among the page's resources"


@dataclass
class Tried:
    cell: Cell
    step: Step
    result: Result
    why: str | None  # Why it cannot run. This completes a sentence that starts "It".
    varies: bool = False  # Two runs of it gave different outputs.


@dataclass
class Trial:
    resources: Resources
    package: str

    def run(self, part: Sequence[Cell], starts_afresh: bool) -> Iterator[Tried]:
        """Try each cell that is not left out, in a part of a page that starts in a new Python."""
        left_out = {
            cell["index"]: "needs {}, which is assigned by code that the page leaves out"
            for cell in part
            if cell["withheld"] or cell["mark"] == "false"
        }
        steps, results, ended = self._run_steps(part, left_out)
        skips_cells, missing_code = starts_afresh, ""
        for cell in part:
            index = cell["index"]
            if index in left_out:
                missing_code = (
                    "the code that this build withholds" if cell["withheld"] else missing_code
                )
                skips_cells |= cell["mark"] == "false"
                continue
            result = results[index]
            why = ended.get(index) or self._cause(result)
            tried = Tried(cell, steps[index], result, why)
            if not why and (problem := _problem(cell, result)):
                # A render is stopped only on a fresh run, since the cell may print today's date.
                again = self._run_steps(part, left_out, time.time_ns() if skips_cells else 2)[1][
                    index
                ]
                tried.varies = not agree(result["outputs"], again["outputs"])
                has_failed = "error" in result and not cell["mayFail"]
                if skips_cells and not missing_code and (has_failed or not tried.varies):
                    raise PageError(
                        f"{name_of(cell)} {problem}, once the cells that `live` leaves out above "
                        "it are skipped. Mark the cells that it needs `live: setup`, move the "
                        "mark, or give this cell `live: false`."
                    )
                if has_failed:
                    tried.why = problem
                elif missing_code and not tried.varies:
                    tried.why = f"gives another result without {missing_code}"
            if tried.why:
                tried.step["partial"] = True
                missing_code = (
                    f"{tried.step['name'].lower()}, which {tried.why.partition(' without ')[0]}"
                )
            yield tried
        self._refuse_too_many_bytes(results)

    def _run_steps(
        self, part: Sequence[Cell], left_out: dict[int, str], repeat: int = 1
    ) -> tuple[dict[int, Step], dict[int, Result], dict[int, str]]:
        """The steps, their results, and why any had to be emptied, each by its cell's index.

        `repeat` only changes the cache's key, to force another run.
        """
        steps = steps_of(part, left_out)
        ended: dict[int, str] = {}
        while True:
            partial = [{**step, "partial": True} for step in steps.values()]
            settings = {"seconds": MOST_SECONDS, "asBrowser": True, "repeat": repeat}
            try:
                results = run_in_sandbox(partial, self.resources, self.package, **settings)
                return steps, dict(zip(steps, results, strict=True)), ended
            except Ended as end:
                index = list(steps)[end.position]
                ended[index] = end.cause
                [cell] = (one for one in part if one["index"] == index)
                cause = f"from {steps[index]['name'].lower()}, which {end.cause}"
                lost = {name: f"needs {name} {cause}" for name in sorted(assigned_by(cell))}
                steps[index]["source"] = ""
                steps[index]["undefines"] = steps[index].get("undefines", {}) | lost

    def _cause(self, result: Result) -> str | None:
        """What a cell lacked, if it failed for want of a library, a file or the like."""
        folder, cause = self.resources.page_folder, result.get("cause")
        if cause and (folder / (module := f"{cause.removeprefix('needs ')}.py")).is_file():
            return UNLISTED.format(module)
        if not result.get("missing"):
            return cause
        path = Path(os.path.normpath(folder / result["missing"]))
        if path in self.resources.too_large:
            size = f"{path.stat().st_size / 1e6:.0f} MB, and the limit is {MOST_BYTES / 1e6:.0f} MB"
            raise PageError(f"{result['missing']} is too large for a live cell: it is {size}")
        is_unlisted = path.is_file() and path not in self.resources.files.values()
        return UNLISTED.format(path.name) if is_unlisted else None

    def _refuse_too_many_bytes(self, results: dict[int, Result]) -> None:
        opened = {name for result in results.values() for name in result["opened"]}
        size = sum(
            path.stat().st_size for name, path in self.resources.files.items() if name in opened
        )
        if size > MOST_BYTES_A_RUN:
            limit = f"the limit is {MOST_BYTES_A_RUN / 1e6:.0f} MB"
            raise PageError(f"one Run would download {size / 1e6:.0f} MB of files, and {limit}")


def is_comparable(cell: Cell) -> bool:
    """Whether the page shows what this cell gave in the build."""
    return "built" in cell and cell["kind"] == "code" and not (cell["hidden"] or cell["muted"])


def _problem(cell: Cell, result: Result) -> str | None:
    if "error" in result and not cell["mayFail"]:
        return f"fails with {result['error'][:200]}"
    if is_comparable(cell) and not agree(result["outputs"], cell["built"]):
        return f"gives {_excerpt(result['outputs'])} where the page has {_excerpt(cell['built'])}"
    return None


def _excerpt(outputs: Outputs) -> str:
    return repr(" ".join(" ".join(text for _, text in outputs).split())[:200])
