"""Install Quarto, Node and the other programs from conda-forge, and write their launchers."""

import os
import platform
import shlex
import shutil
import sys
from pathlib import Path

from tools.paths import CONDA, PYTHON, ROOT, VENV
from tools.steps import once, run, write_if_changed

# Quarto's recipe leaves dart-sass and esbuild open, so they are pinned here.
QUARTO_PINS = ["quarto ==1.9.38", "dart-sass ==1.100.0", "esbuild ==0.28.0"]
OTHER_PINS = ["nodejs ==22.22.3", "actionlint ==1.7.12", "geckodriver ==0.37.1"]
# V8's defaults suit a program that runs for longer. These take a tenth off Quarto's own time.
V8_OPTIONS = (
    "--max-opt=2,--single-threaded-gc,--initial-old-space-size=512,--min-semi-space-size=16"
)


def install_programs(own_quarto: str | None) -> None:
    # The pinned Quarto stays once it is installed, even while the user's own is in use.
    needs_quarto = (CONDA / "bin" / "quarto").exists() or not own_quarto
    pins = [*OTHER_PINS, *QUARTO_PINS] if needs_quarto else OTHER_PINS
    conda: list[str | Path] = [PYTHON, "tools/install_conda.py", CONDA.resolve(), *pins]
    once(CONDA, " ".join(pins), lambda: run(*conda))
    write_launchers(own_quarto)


def write_launchers(own_quarto: str | None) -> None:
    """Put the conda programs in `.venv/bin`, so that activating one environment is enough.

    conda's own activation scripts leave paths unquoted, and so break on a path with a space.
    """
    library_suffix = "dylib" if sys.platform == "darwin" else "so"
    quarto_parts = {
        "QUARTO_DENO": "bin/deno",
        "QUARTO_DENO_DOM": f"lib/deno_dom.{library_suffix}",
        "QUARTO_PANDOC": "bin/pandoc",
        "QUARTO_ESBUILD": "bin/esbuild",
        "QUARTO_TYPST": "bin/typst",
        "QUARTO_DART_SASS": "bin/sass",
        "QUARTO_SHARE_PATH": "share/quarto",
    }
    for program in ["quarto", "node", "npm", "actionlint"]:
        own = own_quarto if program == "quarto" else None
        parts = quarto_parts if program == "quarto" and not own else {}
        lines = [f"export {name}={shlex.quote(str(CONDA / part))}" for name, part in parts.items()]
        if parts:
            lines.append(f"export QUARTO_DENO_V8_OPTIONS=${{QUARTO_DENO_V8_OPTIONS-{V8_OPTIONS}}}")
        lines.append(f'exec {shlex.quote(own or str(CONDA / "bin" / program))} "$@"')
        launcher = VENV / "bin" / program
        write_if_changed(launcher, "\n".join(["#!/bin/sh", *lines, ""]))
        launcher.chmod(0o755)
    # Any Quarto reads this file, so a user's own finds the project's Python too.
    write_if_changed(ROOT / "_environment.local", f"QUARTO_PYTHON='{PYTHON}'\n")


def own_quarto() -> str | None:
    """The Quarto that `$QUARTO` names or, where conda-forge has none, the user's own."""
    chosen = os.environ.get("QUARTO")
    if chosen:
        found = shutil.which(chosen) or sys.exit(f"QUARTO is {chosen!r}, which is not a program")
        return str(Path(found).absolute())
    if platform.system() == "Darwin" or platform.machine() == "x86_64":
        return None
    # The first is set when Quarto itself is running this. The project's launcher does not count.
    folders = [os.environ.get("QUARTO_BIN_PATH", ""), *os.get_exec_path()]
    path = os.pathsep.join(one for one in folders if Path(one).resolve() != VENV.resolve() / "bin")
    return shutil.which("quarto", path=path) or sys.exit(
        f"conda-forge has no Quarto for Linux on {platform.machine()}. Install Quarto 1.9 or later "
        "yourself, and put it on the PATH or name it in QUARTO."
    )
