"""`NetworkClassifier` at its defaults against `MLPClassifier`, with and without a search for alpha.

Run with `python -m benchmarks.classifiers`. Every model has 100 ReLUs, and the rivals get
standardised inputs.
"""

import time
import warnings
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import numpy as np
from sklearn.datasets import load_digits, make_moons
from sklearn.exceptions import ConvergenceWarning
from sklearn.metrics import accuracy_score, log_loss
from sklearn.model_selection import GridSearchCV, train_test_split
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import basisnet as bn
from basisnet.datasets import spirals

ALPHAS = (10, 3, 1, 0.3, 0.1, 0.01)  # for the rival's grid search


def logistic(P: int) -> tuple[Any, Any]:
    rng = np.random.default_rng(0)
    X = rng.normal(size=(2500, P))
    return X, 1.5 * X.sum(axis=1) / P**0.5 + rng.logistic(size=2500) > 0


def mlp(**settings: Any) -> Any:
    return make_pipeline(StandardScaler(), MLPClassifier(**settings))


def searching_mlp(random_state: int) -> Any:
    model = MLPClassifier(solver="lbfgs", random_state=random_state)
    search = GridSearchCV(model, {"alpha": ALPHAS}, scoring="neg_log_loss", cv=3)
    return make_pipeline(StandardScaler(), search)


def accuracy_and_log_loss(model: Any, X: Any, y: Any) -> list[float]:
    return [accuracy_score(y, model.predict(X)), log_loss(y, model.predict_proba(X))]


def race(
    splits: list[Any], models: Mapping[str, Callable[..., Any]], judge: Callable[..., list[float]]
) -> None:
    """Print each model's median time and mean scores.

    The models take turns on each split, so that a busy machine slows all alike.
    """
    runs: dict[str, list[list[float]]] = {name: [] for name in models}
    for seed, (X, X_test, y, y_test) in enumerate(splits):
        for name, make in models.items():
            start = time.process_time()
            model = make(random_state=seed).fit(X, y)
            runs[name].append([time.process_time() - start, *judge(model, X_test, y_test)])
    seconds = {name: np.median(run, axis=0)[0] for name, run in runs.items()}
    for name, run in runs.items():
        scores = "  ".join(f"{score:.3f}" for score in np.mean(run, axis=0)[1:])
        ratio = seconds["ours"] / seconds[name]
        print(f"{name:>22} {1e3 * seconds[name]:6.0f} ms  {scores}  ours ÷ it {ratio:.1f}")


def main() -> None:
    models: dict[str, Callable[..., Any]] = {
        "MLP, defaults": mlp,
        "MLP, L-BFGS": partial(mlp, solver="lbfgs"),
        "MLP, grid search": searching_mlp,
        "ours, alpha=0.1": partial(bn.NetworkClassifier, alpha=0.1),
        "ours": bn.NetworkClassifier,
    }
    for table, data, N, seeds in [
        ("Digits", load_digits(return_X_y=True), 1257, 5),
        ("Spirals", spirals(2500, seed=0), 500, 5),
        ("Logistic in 8 columns", logistic(8), 500, 5),
        ("Logistic in 2 columns", logistic(2), 12, 20),
        ("Moons", make_moons(2500, noise=0.1, random_state=0), 14, 20),
    ]:
        print(f"{table}, {N} rows: time, accuracy and log loss")
        split = partial(train_test_split, *data, train_size=N, stratify=data[1])
        race([split(random_state=seed) for seed in range(seeds)], models, accuracy_and_log_loss)


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)
    with threadpool_limits(1):
        main()
