"""Turning the width up: on a known curve, and on data with wrong labels."""

from dataclasses import dataclass, replace

import numpy as np

from basisnet._arrays import Array
from basisnet.datasets import digits, flip_labels
from basisnet.lessons.common.creases import hinges_through
from basisnet.lessons.common.two_classes import PlaneSplit, fit_classifier, sample, start_seeds
from basisnet.network import Network
from basisnet.site.cache import cached
from basisnet.targets import two_bumps

HINGE_WIDTHS = (2, 4, 8, 16, 32, 64)
FLIPPED = 0.15
SWEEP_WIDTHS = (1, 2, 4, 8, 16, 32, 64, 256)
SWEEP_PENALTY = 0.3
DESCENT_WIDTHS = (10, 15, 25, 40, 60, 80, 90, 100, 110, 125, 160, 250, 500, 1000)
DESCENT_SAMPLES = 100
DESCENT_RUNS = 10
DESCENT_PENALTY = 0.1


@dataclass(frozen=True)
class Hinges:
    """The two bumps on a fine grid, and the network of each width that joins points on them."""

    x: Array
    f: Array
    networks: dict[int, Network]

    def largest_error(self, width: int) -> float:
        return float(np.abs(self.networks[width](self.x) - self.f).max())


@cached
def hinges_on_two_bumps() -> Hinges:
    x = np.linspace(-np.pi, np.pi, 8 * max(HINGE_WIDTHS) + 1)
    networks = {M: hinges_through(two_bumps, (-np.pi, np.pi), M) for M in HINGE_WIDTHS}
    return Hinges(x, two_bumps(x), networks)


@dataclass(frozen=True)
class ErrorCurves:
    """The fraction misclassified, shape (widths, runs). Only training labels are flipped."""

    widths: tuple[int, ...]
    train: Array
    test: Array

    def median_train(self, width: int) -> float:
        return float(np.median(self.train[self.widths.index(width)]))

    def median_test(self, width: int) -> float:
        return float(np.median(self.test[self.widths.index(width)]))

    @property
    def typical_run(self) -> int:
        """The run whose test errors are closest to the medians."""
        return int(np.abs(self.test.T - np.median(self.test, axis=1)).sum(axis=1).argmin())


@dataclass(frozen=True)
class WidthSweep:
    """The errors, and for each run its data and its network of each width."""

    errors: ErrorCurves
    samples: tuple[PlaneSplit, ...]
    networks: tuple[tuple[Network, ...], ...]


def noisy_circles(seed: int = 0) -> PlaneSplit:
    clean = sample("circles", seed)
    return replace(clean, y=flip_labels(clean.y, FLIPPED, seed))


@cached
def width_sweep(alpha: float = 0.0, seed: int = 0, n_runs: int = 5) -> WidthSweep:
    """Networks of each width on circles with flipped labels. Each run has its own sample."""
    runs = start_seeds(seed, n_runs)
    samples = tuple(noisy_circles(run) for run in runs)
    networks, accuracies = [], []
    for run, data in zip(runs, samples, strict=True):
        fits = [fit_classifier(data, (M,), run, alpha, max_iter=1000) for M in SWEEP_WIDTHS]
        networks.append(tuple(fit.network for fit in fits))
        accuracies.append([(data.train_accuracy(n), data.test_accuracy(n)) for n in networks[-1]])
    train, test = 1 - np.transpose(accuracies)
    return WidthSweep(ErrorCurves(SWEEP_WIDTHS, train, test), samples, tuple(networks))


@cached
def double_descent(alpha: float = 0.0, seed: int = 0) -> ErrorCurves:
    """Least squares on frozen, random ReLU features of digits, some of them mislabelled.

    With no penalty, of all the weights that fit equally well, it takes the smallest.
    """
    images, truth = digits()
    pixels = images.reshape(len(images), -1)
    errors = []
    for run in start_seeds(seed, DESCENT_RUNS):
        rng = np.random.default_rng(run)
        train, test = np.split(rng.permutation(len(truth)), [DESCENT_SAMPLES])
        labels = flip_labels(truth[train], FLIPPED, run)
        X = pixels - pixels[train].mean(axis=0)  # centred, so that no feature is always 0
        features = np.maximum(X @ rng.normal(0, 1 / 4, (64, max(DESCENT_WIDTHS))), 0)
        for M in DESCENT_WIDTHS:
            H = features[:, :M] / np.sqrt(M)  # so that a penalty means the same at every width
            predicted = (H @ _ridge(H[train], np.eye(10)[labels], alpha)).argmax(axis=1)
            errors += [
                np.mean(predicted[train] != labels),
                np.mean(predicted[test] != truth[test]),
            ]
    return ErrorCurves(DESCENT_WIDTHS, *np.reshape(errors, (DESCENT_RUNS, -1, 2)).T)


def _ridge(H: Array, Y: Array, alpha: float) -> Array:
    """c = Hᵀ(HHᵀ + αI)⁻¹Y, which at α = 0 becomes the least-squares solution of least norm."""
    if alpha == 0:
        return np.linalg.pinv(H) @ Y
    return H.T @ np.linalg.solve(H @ H.T + alpha * np.eye(len(H)), Y)
