"""How often training finds a solution that is known to exist."""

from dataclasses import dataclass

import numpy as np

from basisnet._arrays import Array
from basisnet.lessons.common.two_classes import (
    Classifier,
    PlaneSplit,
    fit_classifier,
    sample,
    start_seeds,
)
from basisnet.network import Network
from basisnet.site.cache import cached

SOLVED = 0.98  # the test accuracy at which a run counts as a success


WIDTHS = {"xor": (2, 3, 4, 8), "circles": (2, 3, 4, 8), "spirals": (8, 16, 32, 64)}


@dataclass(frozen=True)
class Restarts:
    """Runs that differ only in their starting weights."""

    data: PlaneSplit
    networks: tuple[Network, ...]
    test_accuracies: Array

    @property
    def n_solved(self) -> int:
        return int((self.test_accuracies >= SOLVED).sum())

    @property
    def rate(self) -> float:
        return self.n_solved / len(self.networks)

    @property
    def typical(self) -> Classifier:
        """The run with the median test accuracy."""
        middle = np.argsort(self.test_accuracies, kind="stable")[len(self.networks) // 2]
        return Classifier(self.data, self.networks[middle])

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the chance that a run succeeds."""
        from scipy.stats import binomtest

        return binomtest(self.n_solved, len(self.networks)).proportion_ci(method="wilson")


@cached
def restarts(pattern: str, width: int, seed: int = 0, runs: int = 40) -> Restarts:
    """That many runs on one sample, or half as many on the spirals, which take longer."""
    data = sample(pattern, seed)
    starts = start_seeds(seed, runs // 2 if pattern == "spirals" else runs)
    networks = tuple(fit_classifier(data, (width,), start).network for start in starts)
    return Restarts(data, networks, np.array([data.test_accuracy(net) for net in networks]))
