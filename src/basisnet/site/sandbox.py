"""Run cells in a new Python process, in a folder that holds nothing but the page's resources."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from basisnet.site.cache import cached
from basisnet.site.resources import Resources

Result = dict[str, Any]  # What sandbox_process.py found of one step.


class Ended(Exception):
    """A step ended the process, or ran out of time. That is never cached: it may not recur."""

    def __init__(self, position: int, cause: str) -> None:
        self.position, self.cause = position, cause


def run_in_place(request: Mapping[str, Any], folder: Path) -> list[Result]:
    """Run a request of sandbox_process.py in this very folder."""
    with tempfile.TemporaryDirectory() as temp:
        results, timed_out = Path(temp, "results"), Path(temp, "timed out")
        process = subprocess.run(
            [sys.executable, "-P", "-m", "basisnet.site.sandbox_process", results, timed_out],
            input=json.dumps(request).encode(),
            capture_output=True,
            cwd=folder,
        )
        if not results.exists():
            raise RuntimeError(process.stderr.decode(errors="replace"))
        found = [json.loads(line) for line in results.read_text("utf-8").splitlines()]
        if len(found) < len(request["steps"]):
            slow = f"takes over {request['seconds']:g} seconds"
            raise Ended(len(found), slow if timed_out.stat().st_size else "ends Python")
    return found


def run_in_sandbox(
    steps: Sequence[Mapping[str, Any]], resources: Resources, package: str, **settings: Any
) -> list[Result]:
    """`package` is a digest of basisnet, on which the results depend as they do on the files."""
    return _run(
        json.dumps({"steps": steps, **settings}), resources.folder, resources.files, package
    )


@cached
def _run(request: str, folder: str, files: dict[str, Path], package: str) -> list[Result]:
    with tempfile.TemporaryDirectory() as temp:
        root = Path(temp).resolve()
        for name, path in files.items():  # They are copied, since a cell may write to them.
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(path, root / name)
        (root / folder).mkdir(parents=True, exist_ok=True)
        return run_in_place({**json.loads(request), "root": str(root)}, root / folder)
