"""Whether one predictor's lead over another could be the luck of the rows."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit


class Gap(NamedTuple):
    size: float
    low: float
    high: float

    @classmethod
    def between(cls, ours: NDArray[Any], theirs: NDArray[Any], picked_from: int = 1) -> "Gap":
        """The mean of ours − theirs on the same rows, with a 95% interval.

        It is wider if this is the largest of several gaps, by Bonferroni's rule.
        """
        differences, N, level = 1.0 * ours - theirs, len(ours), 1 - 0.025 / picked_from
        size = centre = float(differences.mean())
        if ours.dtype == bool:
            # Half a row is added to each cell of the 2 × 2 table, or a few rows would seem enough.
            centre, disagreeing = size * N / (N + 2), (np.count_nonzero(differences) + 1) / (N + 2)
            reach = ndtri(level) * np.sqrt((disagreeing - centre**2) / (N + 2))
        else:
            reach = stdtrit(N - 1, level) * differences.std(ddof=1) / N**0.5 if N > 1 else np.inf
        return cls(size, float(centre - reach), float(centre + reach))

    def worded(self, above: str, below: str, unclear: str) -> str:
        return above if self.low > 0 else below if self.high < 0 else unclear
