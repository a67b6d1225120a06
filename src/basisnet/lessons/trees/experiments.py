"""Trees and a kernel machine against a network, on a box that may not follow the axes."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from basisnet._arrays import Array
from basisnet.network import Network
from basisnet.site.cache import cached
from basisnet.training import initial_network, train

MODELS = ("tree", "forest", "network", "kernel")
N_TRAIN, N_TEST = 500, 4000
N_VALIDATION = 500
WIDTH, N_TREES = 32, 100
HALF_SIDE = np.sqrt(0.5)  # the box holds half of the points
REACH = 1.45  # the turned square's corners stay within this


def turn(degrees: float) -> Array:
    """The matrix that turns row vectors anticlockwise in the plane."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return np.array([[cos, sin], [-sin, cos]])


def box_data(rotation: Array, seed: int) -> tuple[Array, Array]:
    """Points in a cube, labelled 1 inside a box in the first two coordinates, and then turned."""
    X = np.random.default_rng(seed).uniform(-1, 1, (N_TRAIN + N_VALIDATION + N_TEST, len(rotation)))
    return X @ rotation, (np.abs(X[:, :2]).max(axis=1) < HALF_SIDE).astype(float)


def _contest(X: Array, y: Array, seed: int) -> tuple[list[Any], Array]:
    """The fitted models and their test errors, both in the order of MODELS.

    Each model's settings are chosen on some more rows, drawn apart from those for testing.
    """
    from sklearn.ensemble import RandomForestClassifier
    from sklearn.svm import SVC
    from sklearn.tree import DecisionTreeClassifier

    seen, P = (X[:N_TRAIN], y[:N_TRAIN]), X.shape[1]
    validation, test = np.split(np.arange(N_TRAIN, len(X)), [N_VALIDATION])

    def error(model: Any, rows: Any) -> float:
        guesses = model(X[rows]) > 0 if isinstance(model, Network) else model.predict(X[rows])
        return float(np.mean(guesses != y[rows]))

    def network(alpha: float) -> Network:
        start = initial_network((P, WIDTH, 1), "relu", seed)
        return train(
            start, *seen, loss="cross-entropy", alpha=alpha, solver="lbfgs", max_iter=300
        ).network

    trees = [DecisionTreeClassifier(min_samples_leaf=n, random_state=seed) for n in (1, 3, 10)]
    forests = [
        RandomForestClassifier(N_TREES, max_features=n, random_state=seed) for n in ("sqrt", None)
    ]
    kernels = [SVC(C=C, gamma=g / P) for C in (1, 10, 100, 1000) for g in (0.1, 0.3, 1, 3, 10)]
    candidates: list[list[Any]] = [
        [model.fit(*seen) for model in trees],
        [model.fit(*seen) for model in forests],
        [network(alpha) for alpha in (0.01, 0.1, 1)],
        [model.fit(*seen) for model in kernels],
    ]
    best = [min(models, key=lambda model: error(model, validation)) for models in candidates]
    return best, np.array([error(model, test) for model in best])


@dataclass(frozen=True)
class TurnedBox:
    """One run in the plane."""

    degrees: float
    X: Array  # the training points
    y: Array
    grid: Array  # the positions along each axis at which the trees were asked
    tree: Array  # (grid, grid): the predicted class; rows run along the second axis
    forest: Array  # likewise, the share of trees that vote for the inside
    network: Network
    errors: Array  # test error, in the order of MODELS
    kernel: Array  # like `tree`, the kernel machine's score plus a half

    @property
    def rotation(self) -> Array:
        return turn(self.degrees)


@cached
def turned_box(degrees: float, seed: int = 0) -> TurnedBox:
    """Turn the same points by `degrees`, and fit every model afresh."""
    X, y = box_data(turn(degrees), seed)
    (tree, forest, network, kernel), errors = _contest(X, y, seed)
    grid = np.linspace(-REACH, REACH, 200)
    points = np.stack(np.meshgrid(grid, grid), axis=-1).reshape(-1, 2)
    classes, votes = (
        model.predict_proba(points)[:, 1].reshape(len(grid), -1) for model in (tree, forest)
    )
    scores = 0.5 + kernel.decision_function(points).reshape(len(grid), -1)
    seen = X[:N_TRAIN], y[:N_TRAIN]
    return TurnedBox(degrees, *seen, grid, classes, votes, network, errors, scores)


@cached
def box_errors(P: int, turned: bool, seeds: range = range(5)) -> dict[str, Array]:
    """Each model's test error for each seed, all on the same samples.

    In the plane the turn is 45°. With more coordinates it is a random rotation that mixes them all.
    """
    from scipy.stats import special_ortho_group

    errors = []
    for seed in seeds:
        if not turned:
            rotation = np.eye(P)
        else:
            rotation = turn(45) if P == 2 else special_ortho_group.rvs(P, random_state=seed)
        _, of_this_seed = _contest(*box_data(rotation, seed), seed)
        errors.append(of_this_seed)
    return dict(zip(MODELS, np.transpose(errors), strict=True))
