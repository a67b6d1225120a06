"""Find the visible cells that a browser can run, by trying them with NumPy alone."""

import _thread
import contextlib
import faulthandler
import os
import signal
import sys
import tempfile
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypedDict

from basisnet.live.needs import Cell, Names, imports_in, names_in, needs
from basisnet.site.digests import digest
from basisnet.site.wheel import build_wheel

MOST_SECONDS = 60  # for one cell
IN_A_BROWSER = {*sys.stdlib_module_names, "numpy", "basisnet"}


class Request(TypedDict):
    """From filters/live.lua."""

    cells: list[Cell]
    temp: str


def prepare(request: Request) -> dict[str, Any]:
    """What was found of each cell, and the package as the browser gets it."""
    wheel = build_wheel(Path(request["temp"]))
    found = try_cells(request["cells"])
    return {"cells": found, "wheel": str(wheel), "digest": digest(wheel.read_bytes())}


class _OnlyNumPy:
    def find_spec(self, name: str, path: object, target: object = None) -> None:
        if name.partition(".")[0] not in IN_A_BROWSER:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def try_cells(cells: Sequence[Cell], seconds: float = MOST_SECONDS) -> list[dict[str, Any]]:
    """`why` says what keeps a cell from running. It leaves this process with NumPy alone."""
    from basisnet.live.session import LIBRARIES, Session, missing_library

    os.environ["BASISNET_RESULTS"] = ""  # A cached result would hide what making it needs.
    finder = _OnlyNumPy()
    for name in list(sys.modules):
        try:
            finder.find_spec(name, None)
        except ModuleNotFoundError:
            if not name.startswith("_"):
                del sys.modules[name]
    sys.meta_path.insert(0, finder)
    session, graph = Session(lambda *told: None), needs(cells)
    found: list[dict[str, Any]] = []
    with tempfile.TemporaryDirectory() as empty, contextlib.chdir(empty):
        for i, before in enumerate(graph):
            blocked = [j for j in before if not found[j]["live"]]
            error = None if blocked else _within(seconds, session.run, cells, i)
            found.append({"needs": " ".join(map(str, before)), "live": not (blocked or error)})
            if found[i]["live"]:
                continue
            modules = _modules_used(cells[i], [cells[j] for j in before])
            libraries = {LIBRARIES.get(one, one) for one in modules - IN_A_BROWSER}
            libraries.update(filter(None, [missing_library(error)]))
            if isinstance(error, KeyboardInterrupt):
                found[i] |= {"slow": f"{seconds:g}", "why": f"takes over {seconds:g} seconds"}
            elif isinstance(error, NameError):
                found[i] |= {"hidden": error.name, "why": "needs code that the page does not show"}
            elif libraries:
                found[i]["why"] = f"needs {_listed(sorted(libraries, key=str.lower))}"
            elif blocked:
                cause = found[i]["cause"] = found[blocked[-1]].get("cause", blocked[-1])
                number = sum(cell["kind"] != "check" for cell in cells[: cause + 1])
                found[i]["why"] = f"needs cell {number}, which {found[cause]['why']}"
            else:
                found[i]["why"] = "needs more than the page has"
    return found


def _modules_used(cell: Cell, earlier: Sequence[Cell]) -> set[str]:
    """Those that it imports itself, and those whose names it reads from an earlier import."""
    imported = {name: module for one in earlier for name, module in imports_in(one["source"])}
    read = names_in(cell["source"]) or Names()
    own = {module for _, module in imports_in(cell["source"])}
    return own | {imported[name] for name in read.reads & imported.keys()}


def _listed(names: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _within(seconds: float, run: Any, *arguments: Any) -> BaseException | None:
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    timer = threading.Timer(seconds, _thread.interrupt_main)
    faulthandler.dump_traceback_later(2 * seconds + 5, exit=True)  # if the cell ignores that
    timer.start()
    try:
        return run(*arguments)
    finally:
        timer.cancel()
        faulthandler.cancel_dump_traceback_later()
