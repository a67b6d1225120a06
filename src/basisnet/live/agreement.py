"""Whether a run of a cell gave what the page shows, apart from rounding."""

import math
import re
from collections.abc import Sequence

# Each is a kind and its text. The kinds that count are "text" for what was printed, "value" for
# what was displayed, "figure" for a description, and "error" for the name of an exception.
Outputs = Sequence[Sequence[str]]

NUMBER = r"[-+]?\d+\.?\d*(?:e[-+]?\d+)?"
TOKEN = re.compile(rf"{NUMBER}|[^\W\d_]+")
# Timings, addresses and the names of NumPy's types depend on where a cell runs.
INCIDENTAL = re.compile(
    r"(?m)^(CPU times|Wall time): .*|0x[\da-fA-F]+"
    r"|dtype=\w+|np\.(\w+(?=\()|(?=True|False))|Ellipsis"
)
# A browser has no BLAS, so it rounds differently, and training magnifies that.
RELATIVE, NEARLY_ZERO = 0.02, 1e-9


def agree(ours: Outputs, theirs: Outputs) -> bool:
    """Words and whole numbers must be equal, and others within 2% or 1 in the last digit.

    If either side has an output that is not text, only the printed text and errors are compared.
    If either was cut short, only as much as both have is compared.
    """
    present = {kind for kind, _ in [*ours, *theirs]}
    for kind in ["text", "error"] if "rich" in present else ["text", "error", "value", "figure"]:
        first, second = _tokens(ours, kind), _tokens(theirs, kind)
        if "cut" in present:
            shared = max(0, min(len(first), len(second)) - 1)
            first, second = first[:shared], second[:shared]
        if len(first) != len(second) or not all(map(_same, first, second)):
            return False
    return True


def _tokens(outputs: Outputs, kind: str) -> list[str]:
    joint = "" if kind == "text" else " "
    text = joint.join(text for its_kind, text in outputs if its_kind == kind)
    tokens = TOKEN.findall(INCIDENTAL.sub("", text))
    if kind == "value":  # IPython words a value in its own way, as `int` for `<class 'int'>`.
        return [one for one in tokens if re.fullmatch(f"{NUMBER}|True|False|nan|inf", one)]
    return tokens


def _same(first: str, second: str) -> bool:
    if first == second:
        return True
    if not (re.fullmatch(NUMBER, first) and re.fullmatch(NUMBER, second)):
        return False
    places = [_last_place(one) for one in (first, second) if re.search("[.e]", one)]
    if not places:
        return int(first) == int(second)
    slack = max(1.01 * min(places), NEARLY_ZERO)
    return math.isclose(float(first), float(second), rel_tol=RELATIVE, abs_tol=slack)


def _last_place(number: str) -> float:
    """The value of 1 in its last decimal. NumPy's `3.` has none, and stands for exactly 3."""
    digits, _, power = number.partition("e")
    decimals = digits.partition(".")[2]
    return float(f"1e{int(power or 0) - len(decimals)}") if decimals or power else 0.0
