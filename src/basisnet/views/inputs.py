"""Any kind of model with its data, as features, a head and plain arrays."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from basisnet._arrays import Array, rows, same_length
from basisnet.activations import sigmoid
from basisnet.adapters import adapt
from basisnet.adapters.adapted import Adapted, plain
from basisnet.feature_model import FeatureModel
from basisnet.views.labels import classes_of, holds_zero, numbered


@dataclass(frozen=True)
class ModelWithData:
    parts: Adapted
    X: Any
    H: Array
    Y: Array  # shape (N, outputs) for a regressor; one column of class numbers for a classifier
    classes: list[Any]  # empty for a regressor
    targets: list[str]  # what each output is
    from_zero: bool = False  # whether y showed that class numbers start at 0
    places: list[Any] | None = None  # of a shuffled loader's rows in its data set
    class_weights: Array | None = None  # in the loss

    @classmethod
    def of(
        cls, model: Any, X: Any, y: Any, task: str | None, classes: Any, most_classes: int = 0
    ) -> "ModelWithData":
        parts = adapt(model, X)
        if parts.network is not None and not parts.layers:
            raise ValueError("model has no hidden layer, so its features are just its inputs")
        X, y, places = parts.labelled(parts.aligned(X), y, "")
        classes, from_zero = classes_of(parts, y, task, classes), holds_zero(y)
        if most_classes and len(classes) > most_classes:
            raise ValueError(f"model has {len(classes):,} classes; the limit is {most_classes:,}")
        Y, H = _targets("y", y, classes, parts, from_zero), parts.features(X)
        same_length(X=H, y=Y)
        # PyTorch's parts have checked every batch already, and the other kinds are cheap to run.
        if parts.estimator is not None and not isinstance(model, FeatureModel):
            parts.check(X)
        targets = _target_names(y, classes, len(parts.biases))
        return cls(parts, X, H, Y, classes, targets, from_zero, places)

    def on(self, X_test: Any, y_test: Any) -> "ModelWithData":
        """The same model and classes, on held-out rows."""
        if X_test is None:
            raise ValueError("X_test and y_test must be given together")
        X = _with_columns_of(self.X, self.parts.aligned(X_test), self.parts)
        X, y, places = self.parts.labelled(X, y_test, "_test")
        Y = _targets("y_test", y, self.classes, self.parts, self.from_zero or holds_zero(y))
        H = self.parts.features(X)
        same_length(X_test=H, y_test=Y)
        return replace(self, X=X, H=H, Y=Y, places=places)

    @cached_property
    def S(self) -> Array:
        return self.H @ self.parts.weights + self.parts.biases

    @cached_property
    def predictions(self) -> Array:
        """A regressor's outputs, which are its scores after any exponential or sigmoid."""
        if self.parts.link == "exp":
            return np.exp(self.S)
        return sigmoid(self.S) if self.parts.link == "sigmoid" else self.S

    @cached_property
    def labels(self) -> NDArray[np.intp]:
        return self.Y[:, 0].astype(np.intp)

    @cached_property
    def names(self) -> list[Any]:
        """What each row is called."""
        if hasattr(self.X, "iloc"):
            return self.X.index.tolist()
        has_places = self.places and len(self.places) == len(self.Y)  # not if rows are tokens
        return list(self.places or ()) if has_places else list(range(len(self.Y)))

    @cached_property
    def row_weights(self) -> Array | None:
        """How much each row counts in the loss, if they differ. The mean is 1."""
        if self.class_weights is None:
            return None
        w = self.class_weights[self.labels]
        return w / (w.mean() or 1)

    def predicted(self, S: Array) -> NDArray[np.intp]:
        return S.argmax(axis=1) if S.shape[1] > 1 else (S[:, 0] > 0).astype(np.intp)

    @property
    def loss_name(self) -> str:
        if not self.classes:
            return "mean squared error"
        return "cross-entropy" if self.class_weights is None else "weighted cross-entropy"

    def row_losses(self, S: Array) -> Array:
        if not self.classes:
            return ((S - self.Y) ** 2).mean(axis=1)
        if S.shape[1] == 1:
            losses = np.logaddexp(0, (1 - 2 * self.labels) * S[:, 0])
        else:
            S = S.copy(order="F" if S.shape[1] < 50 else "C")  # whichever NumPy sums faster
            S -= S.max(axis=1, keepdims=True)
            for_truth = S[np.arange(len(S)), self.labels]
            losses = np.log(np.exp(S, out=S).sum(axis=1)) - for_truth
        return losses if self.row_weights is None else self.row_weights * losses

    def loss(self, S: Array) -> float:
        """The mean loss of these scores, with no penalty."""
        return float(self.row_losses(S).mean())

    def row_scores(self, S: Array) -> NDArray[Any]:
        """Whether each row is right, or else numbers whose mean is R²."""
        if self.classes:
            return self.predicted(S) == self.labels
        # R² is a ratio of two means. By the delta method, these allow for the luck of both.
        errors, spreads = self.row_losses(S), self.row_losses(self.Y.mean(axis=0))
        spread = spreads.mean() or np.nan
        unexplained = errors.mean() / spread
        return 1 - unexplained - (errors - unexplained * spreads) / spread

    def score(self, S: Array) -> float:
        """Accuracy, or R²."""
        return float(self.row_scores(S).mean())

    def must_be_refittable(self) -> None:
        link = self.parts.link
        if link == "exp" or (link == "sigmoid" and not self.classes):
            raise ValueError(
                "model puts each score through an exponential or a sigmoid, as for a Poisson or "
                "multilabel loss, which cannot be refitted here"
            )


def _targets(name: str, y: Any, classes: list[Any], parts: Adapted, from_zero: bool) -> Array:
    if classes:
        return rows(name, numbered(name, y, classes, parts, from_zero))
    return rows(name, plain(y), len(parts.biases))


def _target_names(y: Any, classes: list[Any], K: int) -> list[str]:
    if classes:
        return [f"score for {label}" for label in classes[-K:]]
    names = [getattr(y, "name", None) or "y"] if K == 1 else [f"y{k + 1}" for k in range(K)]
    return [str(name) for name in getattr(y, "columns", names)]


def _with_columns_of(X: Any, X_test: Any, parts: Adapted) -> Any:
    """A model that knows no names reads columns by position, so they must be in X's order."""
    ours, theirs = (list(getattr(one, "columns", ())) for one in (X, X_test))
    if parts.columns or ours == theirs or not (ours and theirs):
        return X_test
    if missing := [name for name in ours if name not in theirs]:
        raise ValueError(f"X_test lacks columns that X has: {missing}")
    return X_test[ours]
