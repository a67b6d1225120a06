"""Sets up the browser's Python for runtime/live/worker.js, which then takes snapshots of it."""

import contextlib
import ctypes
import json
import random
import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path

import numpy as np

from basisnet.live import integers, picking
from basisnet.live.session import Session


def start(tell: Callable[[str, str], object], root: str) -> Callable[[str], bool]:
    """Give a function that runs a step, written as JSON, and says whether it ended well."""
    # A snapshot holds memory but not the list of linked libraries, so none may be linked later.
    for library in sorted(Path(np.__file__).parent.rglob("*.so")):
        ctypes.CDLL(str(library))
    integers.install(root)
    session, unseeded = Session(tell), random.getstate()

    def run(text: str) -> bool:
        nonlocal unseeded
        # Until a cell seeds it, a generator should not repeat its draws after a restored snapshot.
        if random.getstate() == unseeded:
            random.seed()
            unseeded = random.getstate()
        step = json.loads(text)
        for module in step.get("imports", []):
            with contextlib.suppress(ImportError):  # The build's NumPy may have other modules.
                import_module(module)
        picking.picked = step.get("picked", {})
        return session.run(step) is None

    # Going back to a snapshot undoes a cell's imports, and bytecode makes them quick to repeat.
    sys.dont_write_bytecode = False
    return run
