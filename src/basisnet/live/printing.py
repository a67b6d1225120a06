"""What a cell prints and displays, passed on as plain text within limits."""

import io
from collections.abc import Callable
from typing import Any

import numpy as np

MOST_CHARACTERS, MOST_LINES = 10_000, 200


class Output:
    """One cell's output. `tell(kind, text)` gets it a line at a time, until there is too much."""

    def __init__(self, tell: Callable[[str, str], object]) -> None:
        self.tell = tell
        self.kind, self.waiting = "text", ""
        self.characters, self.lines, self.is_cut = MOST_CHARACTERS, MOST_LINES, False

    def write(self, kind: str, text: str) -> None:
        if self.is_cut:
            return
        if kind != self.kind:
            self.flush()
        allowed = "".join(text[: self.characters].splitlines(keepends=True)[: self.lines])
        self.characters -= len(allowed)
        self.lines -= allowed.count("\n")
        self.kind, self.waiting, self.is_cut = kind, self.waiting + allowed, allowed != text
        if self.is_cut or "\n" in allowed:
            self.flush()
        if self.is_cut:
            limit = f"{MOST_LINES} lines or {MOST_CHARACTERS:,} characters"
            self.tell("cut", f"The output is cut here, at its limit of {limit}.")

    def flush(self) -> None:
        if self.waiting:
            self.tell(self.kind, self.waiting)
            self.waiting = ""


class Stream(io.TextIOBase):
    """Stands in for stdout or stderr. It outlives a cell, since a logger may keep hold of it."""

    def __init__(self, kind: str, output: Callable[[], Output]) -> None:
        self.kind, self.output = kind, output

    def write(self, text: str) -> int:
        self.output().write(self.kind, text)
        return len(text)

    def flush(self) -> None:
        self.output().flush()


class _Blank:
    def __repr__(self) -> str:
        return "..."


def plain(value: Any, depth: int = 3) -> Any:
    """A value as it is shown: `3.0` for `np.float64(3.000000000000001)`, `...` for `Ellipsis`."""
    if type(value) in (str, int, float):
        return value
    if value is ...:
        return _Blank()
    if isinstance(value, np.floating):
        return float(f"{value:.{min(12, np.finfo(value.dtype).precision)}g}")
    if isinstance(value, np.number | np.bool_ | np.str_):
        return value.item()
    if depth and type(value) in (tuple, list) and len(value) < MOST_CHARACTERS:
        return type(value)(plain(part, depth - 1) for part in value)
    if depth and type(value) is dict:
        return {key: plain(part, depth - 1) for key, part in value.items()}
    return value


def print_plainly(*values: Any, **options: Any) -> None:
    # What goes to a file may be read back, so it keeps every digit.
    print(*(values if options.get("file") else map(plain, values)), **options)
