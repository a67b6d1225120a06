"""Store every state of a figure compactly. The runtime's `unpack.js` reads it back.

Each distinct value is kept once, in a pool. An attribute is then a position in the pool or, if it
changes, a table of positions over just those controls that it depends on.
"""

import datetime
import json
import math
import pickle
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import starmap, zip_longest
from typing import Any

import numpy as np

from basisnet.figures.palette import with_css_variables
from basisnet.figures.plots import as_array
from basisnet.figures.rounding import Limits, limits_of, rounded

LONG_ARRAY = 48

Table = int | dict[str, list[int]]


def flatten(attributes: Mapping[str, Any], prefix: str = "") -> dict[str, Any]:
    """{"line": {"width": 2}} becomes {"line.width": 2}, the form that Plotly updates take."""
    flat: dict[str, Any] = {}
    for key, value in attributes.items():
        if isinstance(value, dict) and key not in ("template", "meta", "camera"):
            flat |= flatten(value, f"{prefix}{key}.")
        else:
            flat[prefix + key] = value
    return flat


def _plain(value: Any) -> Any:
    if isinstance(value, str | int | None):
        return value
    if isinstance(value, float | np.floating | Decimal | Fraction):
        return float(value) if math.isfinite(value) else None
    if hasattr(value, "__array__"):
        return _plain(as_array(value).tolist())
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, datetime.date):
        return value.isoformat() if value == value else None  # pandas has a date that is NaN
    raise ValueError(f"a figure takes real numbers, dates and text, but not {value!r}")


@np.errstate(all="ignore")
def encode(value: Any, limits: Limits | None = None) -> Any:
    """`value` as JSON holds it: exactly, unless it is an array that its `limits` let us round.

    A long array of decimals goes in whole steps, differenced `order` times to compress well.
    """
    if isinstance(value, np.ndarray) or (limits and isinstance(value, list | tuple)):
        value = as_array(value)
    if not isinstance(value, np.ndarray) or value.dtype.kind not in "fiu":
        return _plain(value)
    finite = np.isfinite(value)
    known = value[finite].astype(float)
    if limits and value.shape == known.shape and len(known) >= LONG_ARRAY:
        even = np.linspace(known[0], known[-1], len(known))
        if np.abs(known - even).max() <= 1e-12 * np.ptp(known):
            return {"evenly": [known[0], known[-1], len(known)]}
    if limits and (known != known.round()).any():
        value = value.astype(float)
        known = value[finite] = rounded(known, limits)
    units = (10**k for k in range(16) if (np.round(known * 10**k) / 10**k == known).all())
    unit = next(units, math.inf)
    if len(known) < LONG_ARRAY or value.ndim > 2 or not np.abs(known).max() * unit < 2**50:
        return _plain(value)
    # A smooth curve's differences of differences are smallest; scattered points need none.
    differences = [np.round(known * unit).astype(np.int64)]
    for _ in range(2):
        differences.append(np.diff(differences[-1], prepend=0))
    order = int(np.argmin([np.log1p(np.abs(one)).sum() for one in differences]))
    moves = np.full(value.shape, None)
    moves[finite] = differences[order].tolist()
    shape = {"columns": value.shape[1]} if value.ndim == 2 else {}
    return {"step": 1 / unit, "order": order, "moves": moves.ravel().tolist(), **shape}


class Pool:
    """The distinct values of one figure, whose controls have `shape` positions."""

    def __init__(self, shape: Sequence[int]) -> None:
        self.shape = tuple(shape)
        self._position_of_text: dict[str, int] = {}
        self._position_of_value: dict[Any, int] = {}

    def _position(self, value: Any, limits: Limits | None) -> int:
        # Most values recur in every state, and recognising one is far cheaper than encoding it.
        if type(value) is np.ndarray and value.dtype != object:
            key: Any = (value.shape, value.dtype.str, value.tobytes())
        elif isinstance(value, str | int | float | None):
            key = (type(value), value)
        else:
            key = pickle.dumps(value)
        key = (key, limits)
        if key not in self._position_of_value:
            text = json.dumps(encode(value, limits), separators=(",", ":"), ensure_ascii=False)
            position = self._position_of_text.setdefault(text, len(self._position_of_text))
            self._position_of_value[key] = position
        return self._position_of_value[key]

    def table(self, values: Sequence[Any], limits: Sequence[Limits | None] = ()) -> Table:
        """`values` and any `limits` have an entry for each state."""
        picks = np.reshape(list(starmap(self._position, zip_longest(values, limits))), self.shape)
        by = [axis for axis in range(picks.ndim) if np.ptp(picks, axis=axis).any()]
        kept = picks[tuple(slice(None) if axis in by else 0 for axis in range(picks.ndim))]
        return {"by": by, "picks": kept.ravel().tolist()} if by else int(kept)

    def tables(
        self, attributes: Sequence[Mapping[str, Any]], layouts: Sequence[Mapping[str, Any]] = ()
    ) -> dict[str, Table]:
        """Both have an entry for each state. `layouts` is for a trace, to say how it is drawn."""
        states = [flatten(one) for one in attributes]
        paths = dict.fromkeys(path for state in states for path in state)
        return {
            path: self.table(
                [state.get(path) for state in states],
                [limits_of(path, *pair) for pair in zip(states, layouts, strict=False)],
            )
            for path in paths
        }

    def to_json(self, **tables: Any) -> str:
        """The pool and `tables`, as JSON that is safe inside a <script> element."""
        rest = json.dumps({"shape": self.shape, **tables}, separators=(",", ":"))
        text = f'{{"pool":[{",".join(self._position_of_text)}],{rest[1:]}'
        return with_css_variables(text).replace("<", "\\u003c")
