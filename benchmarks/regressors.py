"""What `NetworkRegressor`'s default search for alpha costs and gains, against `MLPRegressor`.

Run with `python -m benchmarks.regressors`. Every model has 100 ReLUs, and the rivals get
standardised inputs and targets.
"""

import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
from sklearn.compose import TransformedTargetRegressor
from sklearn.datasets import load_diabetes, make_friedman1
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, KFold, train_test_split
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import basisnet as bn
from benchmarks.classifiers import ALPHAS, race

FRIEDMAN = make_friedman1(2500, noise=1, random_state=0)
x, noise = np.random.default_rng(0).uniform(-2, 2, 2500), np.random.default_rng(1).normal(size=2500)
TABLES = [  # Each has a name, the data, the rows to train on, and the number of splits.
    ("Diabetes", load_diabetes(return_X_y=True, scaled=False), 353, 5),
    ("Friedman's first", FRIEDMAN, 500, 5),
    ("Friedman's first", FRIEDMAN, 40, 5),
    ("A noisy line", (x[:, None], x + noise / 2), 12, 20),
]


def scaled(model: Any) -> Any:
    pipeline = make_pipeline(StandardScaler(), model)
    return TransformedTargetRegressor(pipeline, transformer=StandardScaler())


def mlp(**settings: Any) -> Any:
    return scaled(MLPRegressor(**settings))


def searching_mlp(random_state: int) -> Any:
    model = MLPRegressor(solver="lbfgs", random_state=random_state)
    folds = KFold(3, shuffle=True, random_state=random_state)
    return scaled(GridSearchCV(model, {"alpha": ALPHAS}, cv=folds))


MODELS: dict[str, Callable[..., Any]] = {
    "MLP, defaults": mlp,
    "MLP, early stopping": partial(mlp, early_stopping=True),
    "MLP, grid search": searching_mlp,
    "ours": bn.NetworkRegressor,
}


def main() -> None:
    for table, data, N, seeds in TABLES:
        print(f"{table}, {N} rows: time and R²")
        splits = [train_test_split(*data, train_size=N, random_state=seed) for seed in range(seeds)]
        race(splits, MODELS, lambda model, X, y: [model.score(X, y)])


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)
    with threadpool_limits(1):
        main()
