"""Networks as scikit-learn estimators, for data in its own units."""

import time
import warnings
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any, Literal, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import (
    BaseEstimator,
    ClassifierMixin,
    ClassNamePrefixFeaturesOutMixin,
    RegressorMixin,
    TransformerMixin,
)
from sklearn.exceptions import ConvergenceWarning
from sklearn.utils import Tags, check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data
from threadpoolctl import ThreadpoolController

from basisnet._arrays import Array, by_blocks, real_number, rows, sample_weights, whole_number
from basisnet.losses import probabilities
from basisnet.network import Network
from basisnet.scaling import centre_and_spread, for_raw_inputs, for_raw_outputs, standardised
from basisnet.training import (
    MOST_FULL_BATCH_ROWS,
    Fit,
    OnStep,
    choose_solver,
    initial_network,
    train,
)
from basisnet.tuning import choose_alpha, constant_loss

Auto = Literal["auto"]
ClassWeight = Mapping[Any, float] | Literal["balanced"] | None

MOST_CLASSES = 2000

_thread_pools = cache(ThreadpoolController)


class _NetworkEstimator(ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Trains on standardised inputs, then folds the scaling into the first layer."""

    def __init__(
        self,
        hidden_layer_sizes: int | Sequence[int] = (100,),
        *,
        activation: str = "relu",
        alpha: float | Auto = "auto",
        solver: str = "auto",
        max_iter: int = 2000,
        tol: float | Auto = "auto",
        verbose: bool = False,
        random_state: int | np.random.RandomState | None = None,
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.activation = activation
        self.alpha = alpha
        self.solver = solver
        self.max_iter = max_iter
        self.tol = tol
        self.verbose = verbose
        self.random_state = random_state

    def transform(self, X: ArrayLike) -> Array:
        """The last hidden layer's features, shape (N, M)."""
        X = self._checked(X)
        return self.network_.features(X)

    @property
    def _n_features_out(self) -> int:
        return self.network_.sizes[-2]

    def _checked(self, X: ArrayLike) -> Array:
        check_is_fitted(self, "network_")
        return validate_data(self, X, reset=False)

    def _rows_that_count(self, X: Array, y: Any, weights: Array) -> tuple[Array, Any, Array, Any]:
        """The rows with some weight, their weights, and how many copies each stands for."""
        counts = slice(None) if weights.all() else weights > 0  # a slice makes no copy
        X, y, weights = X[counts], y[counts], weights[counts]
        # Larger tables train on batches, where one heavy merged row would unsettle the steps.
        if self.alpha != "auto" or len(X) > MOST_FULL_BATCH_ROWS:
            return X, y, weights, 1
        # With copies merged and rows sorted, their order cannot change the penalty or the fit.
        _, first, which = np.unique(np.c_[X, y], axis=0, return_index=True, return_inverse=True)
        totals = np.bincount(which.ravel(), weights).astype(float)
        return X[first], y[first], totals, np.bincount(which.ravel())

    def _train(
        self, X: Array, y: Any, weights: Array, copies: Any, n_outputs: int, loss: str
    ) -> Network:
        widths = np.atleast_1d(np.array(self.hidden_layer_sizes, dtype=object))
        sizes = [X.shape[1], *(whole_number("hidden_layer_sizes", M, 1) for M in widths), n_outputs]
        seed = int(check_random_state(self.random_state).randint(2**31 - 1))
        start = initial_network(sizes, self.activation, seed)
        if self.activation == "relu":  # standardised data reaches ±2, so creases should too
            start = Network(start.weights, [2 * start.biases[0], *start.biases[1:]], "relu")
        centre, spread = centre_and_spread(X, weights)
        X = standardised(X, centre, spread)

        solver = choose_solver(start, len(X)) if self.solver == "auto" else self.solver
        rough = _rough_tolerance(y, weights, loss)
        # Levenberg–Marquardt gains digits cheaply; the others would pay for them in time.
        usual_tol = 1e-8 if solver == "lm" else rough
        tol = usual_tol if self.tol == "auto" else real_number("tol", self.tol)
        max_iter = whole_number("max_iter", self.max_iter, 1)
        settings: dict[str, Any] = {"loss": loss, "solver": solver, "max_iter": max_iter}
        settings |= {"sample_weight": weights, "seed": seed}
        with _threads_for(solver, len(X) * start.n_parameters):
            if self.alpha == "auto":
                alpha = choose_alpha(start, X, y, copies=copies, tol=3 * rough, **settings)
            else:
                alpha = real_number("alpha", self.alpha)
            printer = _progress_printer(solver, alpha) if self.verbose else None
            fit = train(start, X, y, alpha=alpha, tol=tol, on_step=printer, **settings)
            if solver == "adam" and fit.converged:
                # Adam's steps leave it jittering round the minimum, and smaller ones settle it.
                settings |= {"learning_rate": 0.001, "max_iter": min(10, max_iter - fit.n_iter)}
                last = train(fit.network, X, y, alpha=alpha, tol=0, **settings)
                fit = Fit(last.network, last.loss, fit.n_iter + last.n_iter, converged=True)

        if self.verbose:
            print(f"Stopped after {fit.n_iter} iterations: loss {fit.loss:.4g}")
        if not fit.converged:
            warnings.warn(
                f"The loss ({fit.loss:.3g}) was still falling after max_iter={max_iter} iterations "
                f"of {solver}. Raise max_iter, tol or alpha.",
                ConvergenceWarning,
                stacklevel=3,
            )
        elif fit.loss > 0.999 * constant_loss(y, weights, loss) > 0:
            warnings.warn(
                f"With alpha={alpha:g}, the network does no better than a constant. If y does "
                "depend on X, lower alpha, or add rows or units.",
                ConvergenceWarning,
                stacklevel=3,
            )
        self.alpha_, self.solver_, self.loss_, self.n_iter_ = alpha, solver, fit.loss, fit.n_iter
        return for_raw_inputs(fit.network, centre, spread)


class NetworkRegressor(RegressorMixin, _NetworkEstimator):  # type: ignore[misc]
    """A network fitted by squared error, with scikit-learn's interface.

    Inputs and targets are standardised for training, so the data can stay in its own units. A
    column that is constant in training gets no weight. A fit that does no better than a constant
    gives a `ConvergenceWarning`.

    Parameters
    ----------
    hidden_layer_sizes : int or sequence of int
        The width of each hidden layer. With `()`, the model is linear. The limit is 20 million
        parameters.
    activation : {"relu", "tanh", "sigmoid", "cos", "identity"}
    alpha : float or "auto"
        The strength of the penalty on weights, in standardised units. "auto" chooses it by
        cross-validation, from 0.0001 to 100, times the power of ten of the mean `sample_weight`.
        That takes several times as long as one fit: to skip it, pass an earlier fit's `alpha_`.
    solver : {"auto", "lm", "lbfgs", "adam"}
        Levenberg–Marquardt, L-BFGS or Adam; "auto" chooses by the problem's size.
    max_iter : int
        The most iterations to take. Running out of them gives a `ConvergenceWarning`.
    tol : float or "auto"
        Training ends when ten iterations lower the loss by less than this. "auto" is 1e-8 for
        Levenberg–Marquardt, and otherwise 1e-4 for a regressor and 1e-3 for a classifier, or a
        fiftieth of its rarest class's share of the rows if that is less.
    verbose : bool
        Print the loss about once a second.
    random_state : int, RandomState or None
        Sets the starting weights and the order of the samples.

    Attributes
    ----------
    network_ : Network
        The fitted network, in the units of `X` and `y`.
    alpha_ : float
        The penalty used.
    solver_ : str
        The solver used.
    loss_ : float
        The final loss, in standardised units and with the penalty.
    n_iter_ : int
        The iterations taken.

    Examples
    --------
    >>> import numpy as np
    >>> import basisnet as bn
    >>> kelvin = np.linspace(300, 900, 60)[:, None]
    >>> rate = 5e4 * np.exp(-2000 / kelvin[:, 0])
    >>> model = bn.NetworkRegressor((4,), activation="tanh", alpha=0, random_state=0)
    >>> model.fit(kelvin, rate).predict([[500]]).round(-1)
    array([920.])
    >>> model.transform(kelvin).shape
    (60, 4)
    """

    def fit(self, X: Any, y: Any, sample_weight: ArrayLike | None = None) -> Self:
        """Train on `X` of shape (N, P) and `y` of shape (N,) or (N, outputs).

        A row with a `sample_weight` of k counts as k rows.
        """
        X, y = validate_data(self, X, y, dtype=np.float64, multi_output=True, y_numeric=True)
        weights = sample_weights(sample_weight, len(X))
        X, Y, weights, copies = self._rows_that_count(X, rows("y", y), weights)
        centre, spread = centre_and_spread(Y, weights)
        Y = standardised(Y, centre, spread)
        net = self._train(X, Y, weights, copies, Y.shape[1], "squared")
        self.network_ = for_raw_outputs(net, centre, spread)
        return self

    def predict(self, X: ArrayLike) -> Array:
        """Predictions in the units of `y`: shape (N,), or (N, outputs) if there are several."""
        X = self._checked(X)
        return self.network_(X)

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = True
        return tags


class NetworkClassifier(ClassifierMixin, _NetworkEstimator):  # type: ignore[misc]
    """A network fitted by cross-entropy, with scikit-learn's interface.

    The parameters and attributes are those of `NetworkRegressor`. There may be at most 2,000
    classes.

    Parameters
    ----------
    class_weight : dict from label to number, "balanced" or None
        How many times each class's rows count. "balanced" gives every class the same total.

    Attributes
    ----------
    classes_ : array of shape (classes,)
        The labels, sorted. They may be text.
    network_ : Network
        Its output is one logit for each class or, with two classes, the logit of the second.

    Examples
    --------
    >>> import basisnet as bn
    >>> corners = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> model = bn.NetworkClassifier((8,), random_state=0)
    >>> model.fit(corners, ["same", "differ", "differ", "same"]).predict(corners).tolist()
    ['same', 'differ', 'differ', 'same']
    """

    class_weight: ClassWeight = None  # for models pickled by version 0.1, which lack it

    def __init__(
        self,
        hidden_layer_sizes: int | Sequence[int] = (100,),
        *,
        activation: str = "relu",
        alpha: float | Auto = "auto",
        solver: str = "auto",
        max_iter: int = 2000,
        tol: float | Auto = "auto",
        verbose: bool = False,
        random_state: int | np.random.RandomState | None = None,
        class_weight: ClassWeight = None,
    ) -> None:
        super().__init__(
            hidden_layer_sizes,
            activation=activation,
            alpha=alpha,
            solver=solver,
            max_iter=max_iter,
            tol=tol,
            verbose=verbose,
            random_state=random_state,
        )
        self.class_weight = class_weight

    def fit(self, X: Any, y: Any, sample_weight: ArrayLike | None = None) -> Self:
        """Train on `X` of shape (N, P) and labels `y` of shape (N,).

        A row with a `sample_weight` of k counts as k rows, times its class's weight.
        """
        X, y = validate_data(self, X, y, dtype=np.float64)
        check_classification_targets(y)
        classes, labels = np.unique(y, return_inverse=True)
        if len(classes) > MOST_CLASSES:
            raise ValueError(
                f"y has {len(classes):,} distinct labels, and the limit is {MOST_CLASSES:,} "
                "classes: if they are quantities, use NetworkRegressor"
            )
        weights = sample_weights(sample_weight, len(X))
        weights *= class_weights(self.class_weight, classes, np.bincount(labels, weights))[labels]
        X, labels, weights, copies = self._rows_that_count(X, labels, weights)
        if len(present := np.unique(labels)) < 2:
            has = f"one class: {classes[present[0]]}" if len(present) else "none"
            raise ValueError(f"y must hold at least two classes with some weight, but has {has}")
        n_outputs = 1 if len(classes) == 2 else len(classes)
        self.network_ = self._train(X, labels, weights, copies, n_outputs, "cross-entropy")
        self.classes_ = classes
        return self

    def decision_function(self, X: ArrayLike) -> Array:
        """The logits: shape (N, classes), or (N,) for two classes."""
        X = self._checked(X)
        return self.network_(X)

    def predict_proba(self, X: ArrayLike) -> Array:
        """The probability of each of `classes_`, shape (N, classes)."""
        X, net = self._checked(X), self.network_
        return by_blocks(lambda block: probabilities(net(block)), X, max(net.sizes))

    def predict(self, X: ArrayLike) -> Any:
        """The most probable label for each row."""
        X, net = self._checked(X), self.network_
        best = by_blocks(lambda block: probabilities(net(block)).argmax(axis=1), X, max(net.sizes))
        return self.classes_[best]


def _rough_tolerance(y: Any, weights: Array, loss: str) -> float:
    """A fall in the loss that is too small to matter for prediction."""
    if loss == "squared":
        return 1e-4
    shares = np.bincount(y, weights) / weights.sum()
    # Overlooking a rare class costs little loss, so a smaller gain has to count as progress.
    return min(1e-3, shares[shares > 0].min() / 50)


def _threads_for(solver: str, work: int) -> AbstractContextManager[Any]:
    # L-BFGS alternates between NumPy's BLAS and SciPy's. Unless each call is long, their two sets
    # of threads fight over the cores, and the fit takes several times as long as on one.
    if solver == "lbfgs" and work < 1e8:
        return _thread_pools().limit(limits=1, user_api="blas")
    return nullcontext()


def class_weights(class_weight: ClassWeight, classes: Any, totals: Any) -> Array:
    """The weight of each of `classes`, given the total `sample_weight` of its rows."""
    if isinstance(class_weight, str) and class_weight == "balanced":
        return totals.sum() / np.count_nonzero(totals) / np.where(totals > 0, totals, np.inf)
    if not isinstance(class_weight, Mapping | None):
        raise ValueError(f'class_weight must be a dict, "balanced" or None, not {class_weight!r}')
    given, labels = class_weight or {}, np.asarray(classes).tolist()
    # A fold of cross-validation may lack a class, so a spare key alone is no mistake.
    if (spare := set(given) - set(labels)) and set(labels) - set(given):
        raise ValueError(f"class_weight must have labels of y as its keys, not {spare.pop()!r}")
    return np.array([real_number(f"class_weight[{k!r}]", given.get(k, 1)) for k in labels])


def _progress_printer(solver: str, alpha: float) -> OnStep:
    due = time.monotonic()

    def report(iteration: int, network: Network, loss: float) -> None:
        nonlocal due
        if iteration == 0:
            print(f"Training {network} with {solver}, alpha {alpha:g}")
        if time.monotonic() >= due:
            print(f"Iteration {iteration}: loss {loss:.4g}", flush=True)
            due = time.monotonic() + 1

    return report
