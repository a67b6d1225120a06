"""When a linear model can split two classes, and when that is worth anything."""

from dataclasses import dataclass
from itertools import count, product

import numpy as np
from numpy.typing import ArrayLike

from basisnet._arrays import Array
from basisnet.datasets import Labels
from basisnet.lessons.common.pca import pca
from basisnet.lessons.common.two_classes import PlaneSplit, accuracy, fit_classifier, sample
from basisnet.lessons.separability.lifts import (
    own_axis_lift,
    polynomial_lift,
    radial_lift,
    separating_plane,
)
from basisnet.losses import LOGISTIC
from basisnet.network import Network
from basisnet.site.cache import cached

POINT_SETS = {
    "triangle": [(-0.8, -0.6), (0.8, -0.6), (0, 0.8)],
    "line": [(-0.9, -0.4), (0, 0), (0.9, 0.4)],
    "square": [(-0.7, -0.7), (0.7, -0.7), (0.7, 0.7), (-0.7, 0.7)],
    "tetrahedron": [(-0.7, -0.7, 0), (0.7, -0.7, 0), (0.7, 0.7, 1), (-0.7, 0.7, 0)],
}


@dataclass(frozen=True)
class Projection:
    """One direction kept of two, and logistic regression on the position along it."""

    direction: Array
    variance_kept: float
    test_accuracy: float


@dataclass(frozen=True)
class TwoProjections:
    data: PlaneSplit
    pca: Projection
    task: Projection


@cached
def pca_against_task(seed: int = 0) -> TwoProjections:
    """The direction that PCA keeps, and the one found by training map and classifier together."""
    from sklearn.linear_model import LogisticRegression

    data = sample("stripes", seed)

    def project(w: Array) -> Projection:
        direction = w / np.linalg.norm(w) * np.sign(w[1])
        kept, kept_test = data.X @ direction[:, None], data.X_test @ direction[:, None]
        score = LogisticRegression().fit(kept, data.y).score(kept_test, data.y_test)
        return Projection(direction, float(kept.var() / data.X.var(axis=0).sum()), score)

    together = fit_classifier(data, (1,), seed, activation="identity").network
    principal = pca(data.X, 1).axes[:, 0]
    return TwoProjections(data, project(principal), project(together.weights[0][:, 0]))


@dataclass(frozen=True)
class WeightSweep:
    """The mean cross-entropy of the score s = c·x, for each weight c."""

    x: Array
    y: Labels
    weights: Array
    losses: Array


@cached
def weight_sweep(separable: bool, seed: int = 0) -> WeightSweep:
    """Two classes on a line, with a gap at zero or with a few points on the wrong side of it."""
    y = np.arange(24) % 2
    distance = np.random.default_rng(seed).uniform(0.2, 2, len(y))
    if not separable:
        distance[:4] *= -0.5
    x = (2 * y - 1) * distance
    weights = 0.25 * np.sqrt(2) ** np.arange(15)
    Y, counts = y.astype(float), np.ones(len(y))
    losses = [LOGISTIC.value_and_slope(c * x, Y, counts)[0] / len(y) for c in weights]
    return WeightSweep(x, y, weights, np.array(losses))


@dataclass(frozen=True)
class Labellings:
    """Every way to give the points two labels, each with a plane that splits it, or None."""

    points: Array
    labels: Array
    planes: tuple[Network | None, ...]

    @property
    def n_split(self) -> int:
        return sum(plane is not None for plane in self.planes)


@cached
def every_labelling(points: ArrayLike) -> Labellings:
    X = np.asarray(points, dtype=float)
    labels = np.array(list(product((0.0, 1.0), repeat=len(X))))
    return Labellings(X, labels, tuple(separating_plane(X, y) for y in labels))


@dataclass(frozen=True)
class Memorisation:
    """Accuracies are (train, test)."""

    data: PlaneSplit
    line: Network
    line_accuracy: tuple[float, float]
    own_axis_accuracy: tuple[float, float]


@cached
def memorisation(seed: int = 0) -> Memorisation:
    """Overlapping classes: logistic regression, against a plane with one axis for each point."""
    data = sample("stripes", seed, n_samples=80, noise=0.3)
    line = fit_classifier(data, (), seed).network
    H, H_test = own_axis_lift(data.X, data.X), own_axis_lift(data.X_test, data.X)
    c = 2.0 * data.y - 1  # each axis's weight is its point's label
    return Memorisation(
        data,
        line,
        (data.train_accuracy(line), data.test_accuracy(line)),
        (accuracy(H @ c, data.y), accuracy(H_test @ c, data.y_test)),
    )


@dataclass(frozen=True)
class RadialLift:
    data: PlaneSplit
    level: float
    test_accuracy: float


@cached
def radial_lift_of_circles(seed: int = 0) -> RadialLift:
    """The level plane midway between the two lifted circles."""
    data = sample("circles", seed)
    height = radial_lift(data.X)[:, 2]
    level = (height[data.y == 1].max() + height[data.y == 0].min()) / 2
    return RadialLift(data, level, accuracy(level - radial_lift(data.X_test)[:, 2], data.y_test))


@cached
def least_separating_degree(pattern: str, seed: int = 0) -> int:
    """The lowest degree of polynomial features in which a plane splits the training points."""
    data = sample(pattern, seed)
    return next(d for d in count(1) if separating_plane(polynomial_lift(data.X, d), data.y))
