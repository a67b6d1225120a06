"""Choosing the strength of the penalty, by the loss on held-out rows."""

from math import ceil, log, log10, prod
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.spatial.distance import pdist

from basisnet._arrays import Array
from basisnet.network import Network
from basisnet.objective import Objective
from basisnet.training import train

# The search tries 1, then heavier and heavier penalties, and then lighter and lighter ones.
HEAVIER, LIGHTER = (2.0, 5.0, 10.0, 30.0, 100.0), (0.3, 0.1, 0.01, 1e-3, 1e-4)
# The prior on log alpha peaks at 1, which suits most small tables, and falls 18-fold a decade.
PRIOR_SLOPE = 1.25
FOLDS = 5
ENOUGH_HELD_OUT = 200  # Once this many rows have judged, the other folds are skipped.
HOPELESS = 4.0  # A log likelihood this far below the best ends the search in that direction.
MOST_GRID_POINTS, STEEPEST = 50, 3.0  # These bound the tables that are followed exactly.


def choose_alpha(
    start: Network,
    X: Array,
    y: Array,
    *,
    loss: str,
    seed: int,
    sample_weight: Array,
    copies: NDArray[np.intp] | int,
    **settings: Any,
) -> float:
    """A penalty for training from `start`, on standardised data. `settings` go to `train`.

    Each row stands for its number of `copies`, whose weights it sums.

    On few rows, the penalty with the least held-out loss often has it by luck. So the answer is
    the mean of log alpha, weighted by the held-out likelihood and by a prior that peaks at 1.
    """
    is_smooth_grid = _is_a_smooth_grid(X, y, loss)
    X, y, w = (np.repeat(one, copies, axis=0) for one in (X, y, sample_weight / copies))
    # The penalty competes with the sum of the weights, so it follows their order of magnitude.
    unit = 10.0 ** int(log10(w.mean()))
    folds, count = _folds(X, y, seed)
    if count < 2:
        return unit
    held_weight = sum(w[held].sum() for held in folds)

    def cost(total: float) -> float:
        """Minus the log likelihood. For squared error, the noise is normal and of unknown size."""
        mean = total / held_weight
        return count * (log(mean + 1e-12) / 2 if loss == "squared" else mean)

    def held_out_loss(alpha: float, hopeless: float) -> float:
        """The sum over the folds, but only until its cost passes `hopeless`."""
        total = 0.0
        for held in folds:
            fit = train(
                start, X[~held], y[~held], sample_weight=w[~held],
                loss=loss, alpha=unit * alpha, seed=seed, **settings,
            )  # fmt: skip
            judge = Objective(fit.network, X[held], y[held], loss, 0, w[held])
            total += judge.value(judge.start) * judge.total_weight
            if cost(total) > hopeless:
                return np.inf
        return total

    totals = {1.0: held_out_loss(1, np.inf)}
    # No corner of XOR can be told from the other three, and yet the table has no noise.
    if is_smooth_grid and totals[1] > held_weight * constant_loss(y, w, loss) / 2:
        return unit * LIGHTER[-1]
    for direction in (HEAVIER, LIGHTER):
        for alpha in direction:
            hopeless = cost(min(totals.values())) + HOPELESS
            totals[alpha] = held_out_loss(alpha, hopeless)
            if totals[alpha] == np.inf:
                break
        if cost(totals[1]) > cost(min(totals.values())) + HOPELESS:
            break  # A penalty of 1 overfits, so the lighter ones need no trial.
    logs = np.log(list(totals))
    costs = np.array([cost(total) for total in totals.values()])
    costs += PRIOR_SLOPE * abs(logs)
    mean = np.average(logs, weights=np.exp(costs.min() - costs))
    return float(f"{unit * np.exp(mean):.1g}")


def constant_loss(y: Array, weights: Array, loss: str) -> float:
    """The mean loss of the best constant. For squared error, y must be centred."""
    if loss == "squared":
        return 0.5 * float(np.average(y**2, axis=0, weights=weights).sum())
    shares = np.bincount(y, weights) / weights.sum()
    return float(-shares[shares > 0] @ np.log(shares[shares > 0]))


def _folds(X: Array, y: Array, seed: int) -> tuple[list[NDArray[np.bool_]], int]:
    """A mask of each fold's held-out rows, and how many separate samples they hold in all."""
    # Rows with the same inputs are held out together, or copies would vouch for each other.
    _, first, group = np.unique(X, axis=0, return_index=True, return_inverse=True)
    # But a table of categories repeats its rows by nature, and new rows will repeat them too.
    if len(X) >= 2 * len(first) and 2 * max(_levels(X)) <= len(first):
        first = group = np.arange(len(X))
    # The groups are dealt out in the order of y, so that each fold gets its share of every class.
    order = np.random.default_rng(seed).permutation(len(first))
    order = order[np.argsort(y.reshape(len(y), -1)[first[order], 0], kind="stable")]
    fold = np.argsort(order) % FOLDS
    used = min(FOLDS, len(first), ceil(FOLDS * ENOUGH_HELD_OUT / len(first)))
    return [fold[group.ravel()] == k for k in range(used)], int((fold < used).sum())


def _is_a_smooth_grid(X: Array, y: Array, loss: str) -> bool:
    """Whether a few points hold every combination of their inputs' values, with no steep step.

    Noise shows as a steep step between neighbours. Among scattered points in several dimensions
    there are no near neighbours, so there it would not show.
    """
    if len(X) > MOST_GRID_POINTS or prod(_levels(X)) != len(X):
        return False
    y = y.reshape(len(y), -1)
    # Two even classes, standardised, would be 2 apart.
    rises = pdist(y, "chebyshev") if loss == "squared" else 2 * pdist(y, "hamming")
    return bool((rises <= STEEPEST * pdist(X) / np.sqrt(X.shape[1])).all())


def _levels(X: Array) -> list[int]:
    return [len(np.unique(column)) for column in X.T]
