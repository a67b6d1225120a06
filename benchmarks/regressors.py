"""What `NetworkRegressor`'s default search for alpha costs and gains, against `MLPRegressor`.

Run with `python -m benchmarks.regressors`. Every model has 100 ReLUs, and the rivals get
standardised inputs and targets. The run fails if, on the diabetes table, ours takes five times as
long as the MLP at its defaults, or predicts worse.
"""

import sys
import warnings
from collections.abc import Callable
from functools import partial
from typing import Any

from sklearn.compose import TransformedTargetRegressor
from sklearn.datasets import load_diabetes, make_friedman1
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, KFold, train_test_split
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from threadpoolctl import threadpool_limits

import basisnet as bn
from benchmarks.classifiers import race

SEEDS, ALPHAS = range(5), (10, 3, 1, 0.3, 0.1, 0.01)
FRIEDMAN = make_friedman1(2500, noise=1, random_state=0)
TABLES = {  # the data, and how many of its rows to train on
    "diabetes": (load_diabetes(return_X_y=True, scaled=False), 353),
    "Friedman, 500 rows": (FRIEDMAN, 500),
    "Friedman, 40 rows": (FRIEDMAN, 40),
}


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
    results = {}
    for table, (data, N) in TABLES.items():
        splits = [train_test_split(*data, train_size=N, random_state=seed) for seed in SEEDS]
        results[table] = race(splits, *MODELS.values())
        print(table)
        for name, (seconds, score) in zip(MODELS, results[table], strict=True):
            ratio = results[table][-1].seconds / seconds
            print(f"{name:>22} {1e3 * seconds:6.0f} ms  R² {score:.3f}  ours ÷ it {ratio:.1f}")
    rival, *_, ours = results["diabetes"]
    if ours.seconds >= 5 * rival.seconds or ours.accuracy < rival.accuracy:
        sys.exit("The target is under five times the MLP's time on diabetes, and no lower an R².")


if __name__ == "__main__":
    warnings.simplefilter("ignore", ConvergenceWarning)
    with threadpool_limits(1):
        main()
