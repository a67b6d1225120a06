"""Store every state of a figure compactly. The runtime's `unpack.js` reads it back.

Each distinct value is kept once, in a pool. An attribute is then a position in the pool or, if it
changes, a table of positions over just those controls that it depends on.
"""

import json
import math
import pickle
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from basisnet.figures.palette import with_css_variables

SIGNIFICANT_DIGITS = 5
LONG_ARRAY = 48
LEVELS = 1000  # finer than the pixels of any panel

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
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, float):
        return float(f"{value:.{SIGNIFICANT_DIGITS}g}") if math.isfinite(value) else None
    if isinstance(value, list | tuple | range):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value


def _step(values: NDArray[np.float64]) -> float | None:
    """A round step that resolves `values`, or None if they span too many decades for one step."""
    if values.min() > 0 and values.max() > 100 * values.min():
        return None
    if (values == values.round()).all():
        return 1
    # A few far-off values, which a panel's limits cut away, must not coarsen the rest.
    bulk = np.subtract(*np.percentile(values, [90, 10]))
    spread = np.ptp(values) or abs(values[0])
    finest = float(np.clip(4 * bulk, spread / 100, spread)) / LEVELS
    decade = 10.0 ** math.floor(math.log10(max(finest, 1e-300)))
    return max(
        multiple * decade for multiple in (1, 2, 5) if multiple == 1 or multiple * decade <= finest
    )


def encode(value: Any) -> Any:
    """A long numeric array in whole steps, differenced `order` times so that it compresses well."""
    if not isinstance(value, np.ndarray) or value.dtype.kind not in "fiu":
        return _plain(value)
    finite = np.isfinite(value)
    if finite.sum() < LONG_ARRAY or value.ndim > 2:
        return _plain(value)
    known = value[finite].astype(float)
    even = np.linspace(known[0], known[-1], len(known))
    if value.shape == known.shape and np.abs(known - even).max() <= 1e-12 * np.ptp(known):
        return {"evenly": [known[0], known[-1], len(known)]}
    if (step := _step(known)) is None:
        return _plain(value)
    # A smooth curve's differences of differences are smallest; scattered points need none.
    differences = [np.round(known / step).astype(np.int64)]
    for _ in range(2):
        differences.append(np.diff(differences[-1], prepend=0))
    order = int(np.argmin([np.log1p(np.abs(one)).sum() for one in differences]))
    moves = np.full(value.shape, None)
    moves[finite] = differences[order].tolist()
    shape = {"columns": value.shape[1]} if value.ndim == 2 else {}
    return {"step": _plain(step), "order": order, "moves": moves.ravel().tolist(), **shape}


class Pool:
    """The distinct values of one figure, whose controls have `shape` positions."""

    def __init__(self, shape: Sequence[int]) -> None:
        self.shape = tuple(shape)
        self._position_of_text: dict[str, int] = {}
        self._position_of_value: dict[Any, int] = {}

    def _position(self, value: Any) -> int:
        # Most values recur in every state, and recognising one is far cheaper than encoding it.
        if isinstance(value, np.ndarray) and value.dtype != object:
            key: Any = (value.shape, value.dtype.str, value.tobytes())
        elif isinstance(value, str | int | float | None):
            key = (type(value), value)
        else:
            key = pickle.dumps(value)
        if key not in self._position_of_value:
            text = json.dumps(encode(value), separators=(",", ":"), ensure_ascii=False)
            position = self._position_of_text.setdefault(text, len(self._position_of_text))
            self._position_of_value[key] = position
        return self._position_of_value[key]

    def table(self, value_in_each_state: Sequence[Any]) -> Table:
        picks = np.reshape([self._position(value) for value in value_in_each_state], self.shape)
        by = [axis for axis in range(picks.ndim) if np.ptp(picks, axis=axis).any()]
        kept = picks[tuple(slice(None) if axis in by else 0 for axis in range(picks.ndim))]
        return {"by": by, "picks": kept.ravel().tolist()} if by else int(kept)

    def tables(self, attributes_in_each_state: Sequence[Mapping[str, Any]]) -> dict[str, Table]:
        states = [flatten(one) for one in attributes_in_each_state]
        paths = dict.fromkeys(path for state in states for path in state)
        return {path: self.table([state.get(path) for state in states]) for path in paths}

    def to_json(self, **tables: Any) -> str:
        """The pool and `tables`, as JSON that is safe inside a <script> element."""
        rest = json.dumps({"shape": self.shape, **tables}, separators=(",", ":"))
        text = f'{{"pool":[{",".join(self._position_of_text)}],{rest[1:]}'
        return with_css_variables(text).replace("<", "\\u003c")
