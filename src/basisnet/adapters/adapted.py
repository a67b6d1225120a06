"""What every adapter tells the views, beyond features and a head."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from basisnet._arrays import Array, real_array
from basisnet.feature_model import FeatureModel
from basisnet.network import Network

MOST_COLUMNS = 1000  # of a table that is examined column by column
# The forms in which the report can probe a model's inputs.
RAW, PREPARED = "raw inputs", "prepared inputs"
AVERAGED, TOKENS, FIRST = "averaged inputs", "token counts", "first input"
INPUTS = (RAW, PREPARED, AVERAGED, TOKENS, FIRST)
MOST_CATEGORIES = 100  # in a column of text that is probed as it is


def refusal(reason: str) -> ValueError:
    return ValueError(
        f"{reason}. If you know where its linear layer is, build the parts by hand: "
        "bn.FeatureModel(features, weights, biases), where features is a function from N inputs "
        "to an (N, M) array, and weights has a row for each feature."
    )


class Adapted(FeatureModel):
    """The defaults are those of a model built by hand, about which nothing more is known."""

    task: str | None = None  # "classification" or "regression", if the model says
    link = "identity"  # what the model does to its scores, where that matters to its loss
    classes: Sequence[Any] = ()
    columns: Sequence[Any] = ()
    kinds: Mapping[str, str] = {}  # of each layer, such as "ReLU"
    makes_new_arrays = False  # if so, whoever asked for a layer's output may overwrite it
    estimator: Any = None  # the last step of a scikit-learn model
    network: Network | None = None  # the same model on the same inputs, if it is a plain network

    def check(self, X: Any) -> None:
        """Raise a ValueError unless the parts give the model's own output on X."""
        self.features(X)

    def aligned(self, X: Any) -> Any:
        """X as the model expects it."""
        return X

    def labelled(self, X: Any, y: Any, ending: str) -> tuple[Any, Any, list[Any] | None]:
        """X in an order that will not change, its y, and its rows' names if X does not show them.

        `ending` is that of the arguments' names, for an error.
        """
        if y is None:
            raise ValueError(f"y{ending} may be None only if X{ending} is a DataLoader with labels")
        return X, y, None

    def input_forms(self, X: Any, X_test: Any) -> Iterator[tuple[str, Any, Any]]:
        """Each form of the inputs that can be probed: its name, and a matrix for each set of rows.

        The last is the nearest to what the network reads.
        """
        if pair := _as_numbers(X, X_test):
            yield RAW, pair[0], pair[1]

    def rows_of(self, X: Any, rows: NDArray[np.intp]) -> Any:
        """Some rows for a person to read: a data frame or an array, or None if they are neither."""
        if hasattr(X, "columns") and hasattr(X, "iloc"):
            return X.iloc[rows]
        if hasattr(X, "columns"):  # another library's frame, which is picked from in its own way
            return None
        if hasattr(X, "tocsr"):
            return X.tocsr()[rows].toarray() if X.shape[1] <= MOST_COLUMNS else None
        if isinstance(X, list | tuple):
            try:
                picked = np.asarray([X[i] for i in rows], dtype=object)
            except (IndexError, ValueError):  # several inputs, or rows of several shapes
                return None
            with contextlib.suppress(TypeError, ValueError):
                return picked if isinstance(picked.flat[0], str) else picked.astype(float)
            return picked
        return plain(X)[rows] if hasattr(X, "__array__") else None

    def takes_tokens(self, X: Any) -> bool:
        """Whether the model looks its inputs up, so that no input lies between two others."""
        return False

    def flat(self, X: Any, layer: str) -> Array:
        """A layer's output as a matrix that a linear model can be fitted to."""
        output = self.features(X, layer)
        return output.reshape(len(output), -1)

    def dense(self, X: Any) -> tuple[Callable[[Any], Any], Network] | None:
        """The steps that prepare the inputs, and the plain network after them, if there is one."""
        return None


def _as_numbers(X: Any, X_test: Any) -> list[Any] | None:
    """Both as matrices, with a column for each value of a text column, or else None."""
    if hasattr(X, "tocsr") and hasattr(X_test, "tocsr"):
        return [X.tocsr(), X_test.tocsr()]
    X, X_test = (one.toarray() if hasattr(one, "tocsr") else one for one in (X, X_test))
    with contextlib.suppress(TypeError, ValueError):
        pair = [real_array("X", one).reshape(len(one), -1) for one in (X, X_test)]
        if pair[0].shape[1] == pair[1].shape[1]:
            return pair
    if hasattr(X, "iloc") and hasattr(X, "columns") and hasattr(X_test, "columns"):
        # A pipeline can do without held-out columns that it drops.
        shared = [name for name in X.columns if name in X_test.columns]
        X, X_test = (
            one[shared].to_numpy(object, copy=True, na_value=np.nan) for one in (X, X_test)
        )
    try:
        table = np.concatenate([np.asarray(X, object), np.asarray(X_test, object)])
    except ValueError:  # The rows have several shapes, or are not rows at all.
        return None
    if table.ndim != 2 or not table.size:
        return None
    flags, numbers = [], []
    for column in table.T:
        try:
            numbers.append(column.astype(float))
        except (TypeError, ValueError):
            text = np.array([str(value) for value in column])
            if len(values := np.unique(text[: len(X)])) > MOST_CATEGORIES:
                return None
            flags.append(text[:, None] == values)
    return np.split(np.column_stack([*flags, *numbers]).astype(float), [len(X)])


def plain(values: Any) -> NDArray[Any]:
    """As an array, even from a tensor on another device or of a type that NumPy lacks."""
    if hasattr(values, "detach"):
        values = values.detach().cpu()
        values = values.float() if str(values.dtype) == "torch.bfloat16" else values
    return np.asarray(values)


def agree(ours: Array, theirs: Any) -> bool:
    """To within what single precision can lose."""
    theirs = np.asarray(theirs, dtype=np.float64)
    if ours.size != theirs.size:
        return False
    gap = abs(ours - theirs.reshape(ours.shape)).max()
    return bool(gap <= 1e-4 * np.ptp(theirs) + 1e-5 * abs(theirs).max())
