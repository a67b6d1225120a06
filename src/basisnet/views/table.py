"""A model's inputs as named columns, to be cut through one real row."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from basisnet._arrays import Array, whole_number
from basisnet.adapters.scikit_learn import ScikitParts
from basisnet.views import marks
from basisnet.views.inputs import ModelWithData


class Table:
    def __init__(self, given: ModelWithData, row: Any) -> None:
        X = given.X.detach().cpu().double() if hasattr(given.X, "detach") else given.X
        if hasattr(X, "tocsr"):
            X = X.tocsr()
        elif not hasattr(X, "columns"):
            X = np.asarray(X) if hasattr(X, "__array__") or isinstance(X, list) else np.empty(())
            X = X[:, None] if X.ndim == 1 and X.dtype.kind in "biuf" else X
        elif not hasattr(X, "iloc"):
            raise ValueError("X must be an array or a pandas data frame to be sliced: convert it")
        if len(X.shape) != 2:
            raise ValueError("X must be a table, with columns to move along: try feature_space")
        self._parts = given.parts
        self.X, self._is_frame = X, hasattr(X, "iloc")
        unnamed = given.parts.columns or [f"x{p + 1}" for p in range(X.shape[1])]
        self.columns = list(getattr(X, "columns", unnamed))
        if row is not None and row not in given.names:
            raise ValueError(f"row must name a row of X, such as {given.names[0]!r}, not {row!r}")
        self.row = _telling_row(given) if row is None else given.names.index(row)
        self.row_name = marks.text(given.names[self.row])
        if given.parts.takes_tokens(given.X):
            raise ValueError(
                "model takes whole numbers, such as tokens, so there is nothing between two rows "
                "to draw: try feature_space"
            )

    def column(self, argument: str, key: int | str) -> int:
        """The position of a numeric input, given by name or by position."""
        if not isinstance(key, str):
            p = whole_number(argument, key, 0, len(self.columns) - 1)
        elif key in self.columns:
            p = self.columns.index(key)
        else:
            raise ValueError(f"{argument} must be among {self.columns}, not {key!r}")
        if np.isnan(self.values(p)).all():
            raise ValueError(f"{argument} must hold numbers, which {self.columns[p]!r} does not")
        return p

    def numeric(self, count: int) -> list[int]:
        """The first few columns that hold numbers, and that the model reads."""
        found = []
        for p in range(len(self.columns)):
            found += [p] * (not np.isnan(self.values(p)).all() and not self._is_dropped(p))
            if len(found) == count:
                return found
        raise ValueError(f"X must have at least {count} column(s) of numbers to move along")

    def _is_dropped(self, p: int) -> bool:
        """Whether a pipeline gives the same at both ends of the column."""
        ends = np.array([[np.nanmin(self.values(p))], [np.nanmax(self.values(p))]])
        if not isinstance(self._parts, ScikitParts) or not np.ptp(ends):
            return False
        prepared = self._parts.inputs(self.moved([p], ends))
        return not abs(prepared[[0]] - prepared[[1]]).sum()

    def values(self, p: int) -> Array:
        """NaN for a missing value, and for all of a column of text or categories."""
        column = self.X.iloc[:, p] if self._is_frame else self.X[:, [p]]
        if self._is_frame and column.dtype.kind in "biuf":
            return column.to_numpy(float, na_value=np.nan)
        column = column.toarray() if hasattr(column, "toarray") else column
        try:
            if not self._is_frame:
                return column.astype(float).ravel()
        except (TypeError, ValueError):
            pass
        return np.full(self.X.shape[0], np.nan)

    def moved(self, columns: Sequence[int], values: Array) -> Any:
        """Copies of the row, with these columns set to each row of `values` in turn."""
        copies = [self.row] * len(values)
        if self._is_frame:
            frame = self.X.iloc[copies].reset_index(drop=True)
            for p, column in zip(columns, values.T, strict=True):
                frame.isetitem(p, column)
            return frame
        X = self.X[copies]
        X = X if X.dtype == object else X.astype(float)
        is_sparse = hasattr(X, "tolil")
        X = X.tolil() if is_sparse else X
        X[:, list(columns)] = values
        return X.tocsr() if is_sparse else X


def _telling_row(given: ModelWithData) -> int:
    """The row nearest to a classifier's boundary, or with a regressor's median prediction."""
    S = given.S
    if not given.classes:
        return int(np.argsort(S[:, 0])[len(S) // 2])
    if S.shape[1] == 1:
        return int(abs(S[:, 0]).argmin())
    second, first = np.partition(S, -2, axis=1)[:, -2:].T
    return int((first - second).argmin())
