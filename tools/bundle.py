"""Fill the extension's `built` folder with what it serves and does not commit."""

import hashlib
import json
import shutil
import zlib

from basisnet.figures import palette
from tools import plotly_theme
from tools.paths import BROWSER_NUMPY, EXTENSION, NODE_MODULES
from tools.steps import run

BUILT = EXTENSION / "built"
PYODIDE = ["pyodide.mjs", "pyodide.asm.mjs", "pyodide.asm.wasm", "python_stdlib.zip"]
# Quarto marks the body only if a page has two themes.
IN_THE_DARK = "body.quarto-dark, head:has(> [data-mode=dark]):not(:has(> [data-mode=light])) + body"


def declared(prefix: str, colours: dict[str, str]) -> str:
    return "".join(f"{prefix}bn-{name}: {value};\n" for name, value in colours.items())


def write_colours() -> None:
    """Write the palette as Sass variables for our themes, and as CSS variables for any theme."""
    themes = {"light": palette.LIGHT, "dark": palette.DARK}
    for name, colours in themes.items():
        (BUILT / f"{name}.scss").write_text(f"/*-- scss:defaults --*/\n{declared('$', colours)}")
    light, dark = (
        declared("--", colours | {"paper": f"var(--bs-body-bg, {colours['paper']})"})
        for colours in themes.values()
    )
    rules = f":root {{\n{light}}}\n{IN_THE_DARK} {{\ncolor-scheme: dark;\n{dark}}}\n"
    (BUILT / "colours.css").write_text(rules)


def main() -> None:
    write_colours()
    (BUILT / "plotly-theme.json").write_text(json.dumps(plotly_theme.theme()))
    run("node", "tools/bundle.js")
    for name in PYODIDE:
        shutil.copy(NODE_MODULES / "pyodide" / name, BUILT)
    shutil.copy(NODE_MODULES / "plotly.js/dist/plotly.min.js", BUILT)
    # The atlas loads under the library's name, and the library looks for it under another.
    atlas = (NODE_MODULES / "plotly.js/dist/plotly-geo-assets.js").read_bytes()
    (BUILT / "plotly-geo-assets.js").write_bytes(atlas + b"\n;window.PlotlyGeoAssets = Plotly;")
    [numpy] = BROWSER_NUMPY.glob("numpy-*.whl")
    shutil.copy(numpy, BUILT / "numpy.zip")

    files = {path.name: path.read_bytes() for path in sorted(BUILT.glob("*.*"))}
    python = [*PYODIDE, "worker.js", "numpy.zip"]
    manifest = {
        # The digest is in the address of every file, so a new page never gets an old file.
        "digest": hashlib.sha256(b"".join(files.values())).hexdigest()[:10],
        "python": python,
        "bytes": sum(len(files[name]) for name in python),
        "megabytes": round(sum(len(zlib.compress(files[name], 2)) for name in python) / 1e6),
    }
    (BUILT / "manifest.json").write_text(json.dumps(manifest))


if __name__ == "__main__":
    main()
