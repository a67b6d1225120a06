"""scikit-learn's models: a network at the end of any pipeline or search."""

import contextlib
import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
from sklearn.base import is_classifier
from sklearn.compose import ColumnTransformer, TransformedTargetRegressor
from sklearn.feature_selection import RFE
from sklearn.frozen import FrozenEstimator
from sklearn.pipeline import Pipeline

from basisnet.activations import sigmoid
from basisnet.adapters.adapted import PREPARED, agree, refusal
from basisnet.adapters.dense import Dense
from basisnet.losses import probabilities
from basisnet.network import Network, behind_scalers
from basisnet.scaling import for_raw_outputs


class ScikitParts(Dense):
    def __init__(self, model: Any) -> None:
        self._model = model
        *self._steps, self.estimator = _steps_of(model)
        net = _network_of(self.estimator)
        super().__init__(net)
        self.columns = list(getattr(model, "feature_names_in_", ()))
        self.task = "classification" if is_classifier(self.estimator) else "regression"
        self.classes = np.asarray(getattr(self.estimator, "classes_", [])).tolist()
        link = getattr(self.estimator, "out_activation_", "identity")
        self.link = {"logistic": "sigmoid"}.get(link, link)
        self.network = None
        with contextlib.suppress(ValueError):  # unless every step is a scaler
            self.network = behind_scalers(net, self._steps)

    def aligned(self, X: Any) -> Any:
        if hasattr(X, "columns"):
            given = set(X.columns)
            missing = [name for name in self.columns if name not in given]
            # A ColumnTransformer can do without the columns that it drops, and names any others.
            if missing and not isinstance(next(iter(self._steps), None), ColumnTransformer):
                raise ValueError(f"X lacks columns that the model was fitted on: {missing}")
            return X[[name for name in self.columns if name in given]] if self.columns else X
        P = getattr(self._model, "n_features_in_", None)
        if P is None:  # as for a list of texts
            return X
        if isinstance(X, list | tuple) and not any(isinstance(row, str) for row in X):
            table = np.asarray(X)
            X = table if table.dtype.kind in "biuf" else np.asarray(X, dtype=object)
        if P == 1 and np.ndim(X) == 1:
            return np.asarray(X)[:, None]
        if np.shape(X)[1:] != (P,):
            raise ValueError(f"X must have shape (N, {P}), but has shape {np.shape(X)}")
        return X

    def inputs(self, X: Any) -> Any:
        X = _copy(self.aligned(X)) if self._steps else self.aligned(X)
        with _names_optional():
            for step in self._steps:
                X = step.transform(X)
        return super().inputs(X)

    def input_forms(self, X: Any, X_test: Any) -> Iterator[tuple[str, Any, Any]]:
        yield from super().input_forms(X, X_test)
        if self._steps:
            yield PREPARED, self.inputs(X), self.inputs(X_test)

    def check(self, X: Any) -> None:
        S, X = self(X), self.aligned(X)
        method = "predict"
        if self.task == "classification":
            has_scores = hasattr(self._model, "decision_function")
            method = "decision_function" if has_scores else "predict_proba"
        if method == "predict_proba" and S.shape[1] > 1 and self.link == "sigmoid":
            S = sigmoid(S)  # several labels for each row
        elif method == "predict_proba":
            S = probabilities(S[:, 0] if S.shape[1] == 1 else S)
        with _names_optional():
            theirs = getattr(self._model, method)(_copy(X))
        if not agree(np.exp(S) if self.link == "exp" else S, theirs):
            raise refusal(
                f"model.{method} does not give its last linear layer's output on X: "
                f"{type(self.estimator).__name__} does something more to the scores"
            )


def _copy(X: Any) -> Any:
    """A step such as `StandardScaler(copy=False)` writes over what it is given."""
    return X.copy() if hasattr(X, "copy") else X


@contextlib.contextmanager
def _names_optional() -> Iterator[None]:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "X (does not have valid|has) feature names")
        yield


def _steps_of(model: Any) -> list[Any]:
    """The transformers that prediction goes through, and then the estimator."""
    if hasattr(model, "best_estimator_"):
        return _steps_of(model.best_estimator_)
    if hasattr(model, "cv_results_") and not getattr(model, "refit", True):
        raise ValueError("model is a search with refit=False, so it has kept no fitted model")
    if isinstance(model, RFE) and hasattr(model, "estimator_"):
        return [model, *_steps_of(model.estimator_)]
    if isinstance(model, FrozenEstimator):
        return _steps_of(model.estimator)
    if isinstance(model, Pipeline):
        steps = [step for _, step in model.steps[:-1] if hasattr(step, "transform")]
        return [*steps, *_steps_of(model.steps[-1][1])]
    if isinstance(model, TransformedTargetRegressor) and hasattr(model, "regressor_"):
        return [*_steps_of(model.regressor_)[:-1], model]
    return [model]


def _network_of(estimator: Any) -> Network:
    if hasattr(estimator, "network_"):
        return estimator.network_
    if hasattr(estimator, "coefs_"):
        return Network.from_sklearn(estimator)
    if isinstance(estimator, TransformedTargetRegressor) and hasattr(estimator, "regressor_"):
        # Right if the targets were only shifted and scaled. The check refuses anything else.
        net = _network_of(_steps_of(estimator.regressor_)[-1])
        ends = np.outer([0.0, 1.0], np.ones(net.sizes[-1]))
        with _names_optional():
            zero, one = np.asarray(estimator.transformer_.inverse_transform(ends))
        return for_raw_outputs(net, zero, one - zero)
    classes = getattr(estimator, "classes_", ())
    if getattr(estimator, "decision_function_shape", "") == "ovo" and np.size(classes) > 2:
        raise refusal("model scores each pair of classes, where a head has a score for each class")
    if hasattr(estimator, "coef_") and hasattr(estimator, "intercept_"):
        c = np.atleast_2d(estimator.coef_).T
        return Network([c], [np.broadcast_to(estimator.intercept_, c.shape[1])])
    raise refusal(
        "model must be a Network, a fitted scikit-learn model that ends in a linear layer, or a "
        f"PyTorch module: this {type(estimator).__name__} is not fitted, or has no such layer"
    )
