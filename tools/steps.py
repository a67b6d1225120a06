"""Run the steps of set-up. An interrupted step is done again, and a finished one is skipped."""

import hashlib
import os
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from tools.paths import ROOT, VENV


def run(*command: str | Path, **variables: str) -> None:
    path = os.pathsep.join([str(VENV / "bin"), os.environ.get("PATH", "")])
    subprocess.run(command, cwd=ROOT, env={**os.environ, "PATH": path, **variables}, check=True)


def write_if_changed(path: Path, text: str) -> None:
    """Leave an unchanged file alone, because a preview would render again after a write."""
    if not path.exists() or path.read_text() != text:
        path.write_text(text)


def once(folder: Path, pins: str, install: Callable[[], None]) -> None:
    """Install into an emptied `folder`, unless it was finished from the same pins."""
    stamp, digest = folder / ".installed", hashlib.sha256(pins.encode()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    print(f"Making {folder.relative_to(ROOT)}", flush=True)
    stamp.unlink(missing_ok=True)
    shutil.rmtree(folder.resolve(), ignore_errors=True)
    folder.resolve().mkdir(parents=True)
    install()
    stamp.write_text(digest)


def text_of(*patterns: str) -> str:
    """The joined text of the source files that match."""
    paths = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
    return "".join(path.read_text("utf-8") for path in paths if "built" not in path.parts[-2:])
