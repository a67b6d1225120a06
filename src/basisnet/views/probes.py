"""Linear probes: how well a linear model does on some features, with its penalty tuned."""

import warnings
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.preprocessing import StandardScaler

from basisnet._arrays import Array, blocks
from basisnet.views.inputs import ModelWithData

ALPHAS = (1000.0, 100.0, 10.0, 1.0, 0.1, 0.01, 0.001)
MOST_TUNING_ROWS = 5000
FEATURES, RANDOM = "last features", "random features"


def earlier_layers(train: ModelWithData, test: ModelWithData) -> Iterator[tuple[str, Any, Any]]:
    """What else there is to probe, on the training and held-out rows: one at a time, for memory."""
    parts = train.parts
    pair: list[Any] = []
    for name, *given in parts.input_forms(train.X, test.X):
        earlier, pair = pair, _standardised(*given)
        del given
        if not (earlier and all(map(_are_equal, earlier, pair))):
            yield name, pair[0], pair[1]
        del earlier
    if pair:  # The random features stand in for the network, so they read what it reads.
        rng, P, M = np.random.default_rng(0), pair[0].shape[1], len(parts.weights)
        W, beta = rng.normal(0, P**-0.5, (P, M)), rng.normal(0, 0.5, M)
        for i in range(2):
            pair[i] = pair[i] @ W
            pair[i] += beta
            np.maximum(pair[i], 0, out=pair[i])
        yield RANDOM, *scaled(pair[0], pair[1], overwrite=True)
    del pair
    for layer in parts.layers:
        held_out = parts.flat(test.X, layer)
        if layer != parts.layers[-1] or not np.array_equal(held_out, test.H):
            yield layer, *scaled(parts.flat(train.X, layer), held_out, parts.makes_new_arrays)


def _standardised(X: Any, X_test: Any) -> list[Any]:
    """A gap gets its column's training mean, and a column with gaps gets another to flag them."""
    pair, is_sparse = [X, X_test], hasattr(X, "tocsr")
    if is_sparse:  # Here a gap gets the usual value, which is 0.
        pair = [one.astype(float) for one in pair]
        for one in pair:
            one.data[~np.isfinite(one.data)] = 0
    elif not all(np.isfinite(one).all() for one in pair):
        known = np.isfinite(X)
        usual, gappy = X.sum(axis=0, where=known) / known.sum(axis=0).clip(1), ~known.all(axis=0)
        gaps = [~np.isfinite(one) for one in pair]
        pair = [np.c_[np.where(gaps[i], usual, pair[i]), gaps[i][:, gappy]] for i in range(2)]
    scaler = StandardScaler(with_mean=not is_sparse).set_output(transform="default").fit(pair[0])
    return [scaler.transform(one) for one in pair]


def _are_equal(A: Any, B: Any) -> bool:
    is_alike = A.shape == B.shape and hasattr(A, "tocsr") == hasattr(B, "tocsr")
    return is_alike and abs(A - B).max() < 1e-4


def scaled(H: Array, H_test: Array, overwrite: bool) -> tuple[Array, Array]:
    # One scale for a whole layer: a scale for each unit would blow up those that rarely fire.
    variances = [H[:, units].var(axis=0) for units in blocks(H.shape[1], len(H), 2**23)]
    centre, spread = H.mean(axis=0), np.sqrt(np.concatenate(variances).mean()) or 1
    H = np.subtract(H, centre, out=H if overwrite else None)
    H /= spread
    return H, (H_test - centre) / spread


def probe(train: ModelWithData, H: Any, H_test: Any) -> Array:
    """A linear model's scores for the held-out rows, which play no part in choosing its penalty."""
    y, K = train.labels if train.classes else train.Y, len(train.parts.biases)
    order = np.random.default_rng(0).permutation(len(y))[:MOST_TUNING_ROWS]
    checking, fitting = np.split(order, [max(len(order) // 5, 1)])
    if train.classes:  # however rare a class is, the fit must meet it
        fitting = np.union1d(fitting, np.unique(y, return_index=True)[1])
    weights = np.ones(len(y)) if train.row_weights is None else train.row_weights
    validation = replace(train, H=H[checking], Y=train.Y[checking])

    def scores(alpha: float, rows: Any, H_new: Any) -> Array:
        if not train.classes:  # H is centred already, or sparse, so Ridge need not copy it
            return Ridge(alpha, copy_X=False).fit(H[rows], y[rows]).predict(H_new).reshape(-1, K)
        # The rows' weights set the penalty, whose own argument has changed name in scikit-learn.
        model = LogisticRegression(max_iter=500).fit(H[rows], y[rows], weights[rows] / alpha)
        S = np.full((H_new.shape[0], len(train.classes)), -30.0)  # for a class that y lacks
        S[:, model.classes_] = np.log(model.predict_proba(H_new).clip(1e-300))
        return S if K > 1 else S[:, 1:] - S[:, :1]

    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.filterwarnings("ignore", "The number of unique classes")
        best, least = ALPHAS[0], np.inf
        for alpha in ALPHAS:
            loss = validation.loss(scores(alpha, fitting, validation.H))
            if loss >= least:
                break
            best, least = alpha, loss
        return scores(best, slice(None), H_test)
