"""Why a cell stopped, in words for its reader."""

import traceback
from collections.abc import Mapping

LIBRARIES = {
    "sklearn": "scikit-learn",
    "scipy": "SciPy",
    "matplotlib": "Matplotlib",
    "plotly": "Plotly",
    "skimage": "scikit-image",
    "torch": "PyTorch",
    "PIL": "Pillow",
}


class Unavailable(Exception):
    """A cell asks for what a browser lacks. The message completes a sentence that starts "It"."""


def cause_of(error: BaseException, undefined: Mapping[str, str]) -> str | None:
    """What the cell lacks, if that is why it failed. `undefined` has a cause for some names."""
    if isinstance(error, Unavailable):
        return str(error)
    if isinstance(error, NameError):
        return undefined.get(error.name or "", undefined.get("*"))
    if isinstance(error, ModuleNotFoundError) and error.name:
        root = error.name.partition(".")[0]
        return None if root in ("basisnet", "numpy") else f"needs {LIBRARIES.get(root, root)}"
    return None


def summary(error: BaseException) -> str:
    if isinstance(error, SyntaxError):
        return f"{type(error).__name__}: {error.msg}"
    return "".join(traceback.format_exception_only(error)).strip()[:1000]


def explained(error: BaseException, cause: str | None) -> str:
    """The last few of the reader's own lines that led to an error, and what it was."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno, frame.line) for frame in frames]
    if isinstance(error, SyntaxError) and error.filename:
        places.append((error.filename, error.lineno, (error.text or "").strip()))
    lines = [
        f"{name.strip('<>')}, line {number}:\n    {(line or '')[:200]}"
        for name, number, line in places
        if name.startswith(("<Cell", "<A hidden"))
    ]
    what = f"This {cause}, so run it in a notebook." if cause else summary(error)
    return "\n".join([*list(dict.fromkeys(lines))[-3:], what])
