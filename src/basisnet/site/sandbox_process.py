"""The process that sandbox.py starts. It runs steps in order, and writes a line of JSON for each.

The request has the `steps`, and the `seconds` that each may take. With a `root`, no file of the
author's outside that folder can be read. With `asBrowser`, all else that a browser lacks is barred.
"""

import faulthandler
import json
import os
import re
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from basisnet.live import picking
from basisnet.live.errors import Unavailable, cause_of, summary
from basisnet.live.session import Session
from basisnet.site.digests import LIBRARIES, PACKAGE
from basisnet.site.grader import Grader

IN_A_BROWSER = {*sys.stdlib_module_names, "numpy", "basisnet"}
BARRED_EVENTS = {
    "needs the network": ("socket.connect", "socket.getaddrinfo", "urllib.Request"),
    "starts another program": ("subprocess.Popen", "os.system", "os.fork", "os.posix_spawn"),
    "starts a thread": ("threading.Thread.start",),
}
# Importing these early changes no result. With numpy.random, every Run would draw alike.
PRELOADED = re.compile(r"basisnet\.[\w.]+|numpy\.(?!random)[a-z]+")


class Sandbox:
    """An audit hook and an import hook, which bar what is outside and note the files opened."""

    def __init__(self, root: Path, as_browser: bool) -> None:
        self.root = root
        self.opened: set[str] = set()
        self.causes = {event: cause for cause, events in BARRED_EVENTS.items() for event in events}
        tempfile.tempdir = tempfile.mkdtemp(dir=root)
        installed = [one for one in sys.path if one.endswith(("-packages", ".zip"))]
        self.readable = [str(PACKAGE), sys.prefix, sys.base_prefix, "/dev", *LIBRARIES, *installed]
        os.environ.clear()
        if as_browser:
            for name in list(sys.modules):
                if not name.startswith("_") and name.partition(".")[0] not in IN_A_BROWSER:
                    del sys.modules[name]
            sys.meta_path.insert(0, self)
            self.pillow: dict[str, Any] = {}
            picking.decoded_by_pillow = partial(self.with_pillow, picking.decoded_by_pillow)
            # Not every version of Python raises an audit event for a new thread.
            threading.Thread.start = lambda self: sys.audit("threading.Thread.start")  # type: ignore[method-assign]
        else:
            self.causes.clear()
        sys.addaudithook(self.audit)

    def with_pillow(self, decode: Callable[[str], Any], path: str) -> Any:
        """Pillow stands in for the browser's own decoder, but a cell still cannot import it."""
        before = set(sys.modules)
        sys.modules.update(self.pillow)
        sys.meta_path.remove(self)
        try:
            return decode(path)
        finally:
            sys.meta_path.insert(0, self)
            added = [name for name in sys.modules.keys() - before if name.startswith("PIL")]
            self.pillow = {name: sys.modules.pop(name) for name in added}

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        top = name.partition(".")[0]
        folders = [Path(one).absolute() for one in sys.path]
        own = [folder / top for folder in folders if folder.is_relative_to(self.root)]
        is_own = any(one.is_dir() or one.with_suffix(".py").is_file() for one in own)
        if top not in IN_A_BROWSER and not top.startswith("_sysconfigdata") and not is_own:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)

    def audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event in self.causes:
            raise Unavailable(self.causes[event])
        if event == "open" and not isinstance(arguments[0], int):
            name = os.fsdecode(arguments[0])
            path = Path(os.path.normpath(Path(name).absolute()))
            if path.is_relative_to(self.root):
                self.opened.add(path.relative_to(self.root).as_posix())
            elif not any(map(path.is_relative_to, self.readable)):
                raise FileNotFoundError(2, "No such file or directory", name)


def failure_of(error: BaseException, session: Session) -> dict[str, Any]:
    missing = None
    if isinstance(error, FileNotFoundError):  # NumPy gives the name in its message alone.
        missing = str(error.filename or str(error).removesuffix(" not found."))
    return {
        "error": summary(error),
        "cause": cause_of(error, session.undefined),
        "missing": missing,
    }


def main(results_path: str, timed_out_path: str) -> None:
    request = json.load(sys.stdin)
    with Path(results_path).open("w") as results, Path(timed_out_path).open("w") as timed_out:
        sys.path.insert(0, "")
        sys.dont_write_bytecode = True
        session = Session(lambda kind, text: None)
        grader = Grader(session) if any("check" in step for step in request["steps"]) else None
        sandbox = "root" in request and Sandbox(Path(request["root"]), "asBrowser" in request)
        for step in request["steps"]:
            faulthandler.dump_traceback_later(request["seconds"], exit=True, file=timed_out)
            picking.asked.clear()
            started, modules = time.thread_time(), set(sys.modules)
            if grader and "check" in step:
                result = grader.grade(step)
            else:
                error = session.run(step)
                result = {
                    "outputs": session.outputs,
                    **(failure_of(error, session) if error else {}),
                }
            result["seconds"] = time.thread_time() - started
            result["imports"] = sorted(filter(PRELOADED.fullmatch, sys.modules.keys() - modules))
            result["pickers"] = list({one["key"]: one for one in picking.asked}.values())
            result["opened"] = sorted(sandbox.opened) if sandbox else []
            print(json.dumps(result), file=results, flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
