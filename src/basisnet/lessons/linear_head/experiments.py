"""The last layer of a trained network is the linear model that its features call for."""

from __future__ import annotations

import itertools
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from basisnet._arrays import Array
from basisnet.bases import least_squares
from basisnet.datasets import digit_split
from basisnet.last_layer import refit_last_layer
from basisnet.lessons.common.bumps import Target, X
from basisnet.network import Network
from basisnet.site.cache import cached
from basisnet.targets import two_bumps
from basisnet.training import initial_network, train

if TYPE_CHECKING:
    from basisnet.estimators import NetworkClassifier

MOST_SWITCHES = 8
ADAM_PASSES = 200


def two_layer_network(seed: int = 0, width: int = 6, target: Target = two_bumps) -> Network:
    """The post's network, started and trained as its visible cells do it."""
    return train(_two_layer_start(seed, width), X, target(X), solver="lm").network


def _two_layer_start(seed: int, width: int) -> Network:
    rng = np.random.default_rng(seed)
    shapes = [(1, width), (width, width), (width, 1)]
    W = [rng.normal(0, 0.5, shape) for shape in shapes]
    beta = [rng.normal(0, 0.5, shape[1]) for shape in shapes]
    return Network(W, beta, "tanh")


def _with_constant(net: Network) -> tuple[Array, Array]:
    """The feature matrix with a first column of ones, and the output weights to match."""
    H = np.column_stack([np.ones(len(X)), net.features(X)])
    return H, np.append(net.biases[-1], net.weights[-1])


@dataclass(frozen=True, eq=False)
class Comparison:
    """A network's own output weights beside those of least squares. Both start with c₀."""

    own: Array
    refitted: Array
    prediction_gap: float  # root mean square
    condition_number: float

    @property
    def weight_gap(self) -> float:
        return float(np.abs(self.own - self.refitted).max())


def compare_with_least_squares(net: Network, target: Target = two_bumps) -> Comparison:
    H, own = _with_constant(net)
    refitted = least_squares(H, target(X))
    gap = np.sqrt(np.mean((H @ (own - refitted)) ** 2))
    return Comparison(own, refitted, float(gap), float(np.linalg.cond(H)))


@dataclass(frozen=True)
class StoppedShort:
    comparison: Comparison
    refit_gain: float  # the MSE, over that with the last layer refitted


@cached
def by_adam(seed: int = 0, width: int = 6, target: Target = two_bumps) -> StoppedShort:
    """The same start, after `ADAM_PASSES` passes of Adam in small batches."""
    y, start = target(X), _two_layer_start(seed, width)
    net = train(start, X, y, solver="adam", max_iter=ADAM_PASSES, batch_size=32, tol=0).network
    mse = [np.mean((one(X) - y) ** 2) for one in (net, refit_last_layer(net, X, y))]
    return StoppedShort(compare_with_least_squares(net, target), float(mse[0] / mse[1]))


def _with_a_twin(net: Network) -> Network:
    """The same function, with its weightiest unit copied and the copy given no weight."""
    (*earlier, W, c), (*biases, beta, c0) = net.weights, net.biases
    units = [*range(len(c)), int(np.abs(c).argmax())]
    weights = [*earlier, W[:, units], np.vstack([c, [0]])]
    return Network(weights, [*biases, beta[units], c0], net.activation)


@dataclass(frozen=True)
class Conditions:
    """The check on a trained network, then with each of its three conditions broken."""

    trained: Comparison
    untrained: Comparison
    penalised: Comparison
    twinned: Comparison


@cached
def conditions(seed: int, net: Network, target: Target = two_bumps) -> Conditions:
    """`net` was trained on `target`."""
    untrained = initial_network(net.sizes, net.activation, seed)
    networks = net, untrained, refit_last_layer(net, X, target(X), alpha=10), _with_a_twin(net)
    return Conditions(*(compare_with_least_squares(one, target) for one in networks))


@cached
def across_seeds(
    seeds: range = range(30), width: int = 6, target: Target = two_bumps
) -> tuple[Comparison, ...]:
    networks = (two_layer_network(seed, width, target) for seed in seeds)
    return tuple(compare_with_least_squares(net, target) for net in networks)


Switches = tuple[bool, ...]


@dataclass(frozen=True)
class SwitchedOff:
    """Every choice of last-layer units to keep, with the rest of the weights refitted or not.

    In a wide layer, the units after the first `MOST_SWITCHES` go off only one at a time.
    """

    x: Array
    y: Array
    H: Array  # its first column is the constant, which is always on
    weights: dict[tuple[Switches, bool], Array]

    def mse(self, on: Switches, refit: bool) -> float:
        return float(np.mean((self.H @ self.weights[on, refit] - self.y) ** 2))

    def mse_without_each(self, refit: bool) -> Array:
        M = self.H.shape[1] - 1
        return np.array([self.mse(tuple(j != off for j in range(M)), refit) for off in range(M)])

    @property
    def cancellation(self) -> float:
        """The weighted features' ranges, added up, as a multiple of their sum's range."""
        weighted = self.H * self.weights[(True,) * (self.H.shape[1] - 1), False]
        return float(np.ptp(weighted, axis=0).sum() / np.ptp(weighted.sum(axis=1)))


@cached
def switch_off(net: Network, target: Target = two_bumps) -> SwitchedOff:
    H, own = _with_constant(net)
    y, M, weights = target(X), net.sizes[-2], {}
    free = min(M, MOST_SWITCHES)
    choices = [on + (True,) * (M - free) for on in itertools.product([False, True], repeat=free)]
    for on in choices + [tuple(j != off for j in range(M)) for off in range(free, M)]:
        kept = np.array([True, *on])
        refitted = np.zeros(len(own))
        refitted[kept] = least_squares(H[:, kept], y)
        weights[on, False], weights[on, True] = own * kept, refitted
    return SwitchedOff(X, y, H, weights)


@dataclass(frozen=True)
class DigitHeads:
    """A digit classifier's last layer, and scikit-learn's logistic regression on its features."""

    own: Array  # (features, classes)
    refitted: Array
    probability_gap: float  # the largest, over held-out images and classes
    agreement: float
    accuracy: float
    n_held_out: int


@cached
def compare_with_logistic_regression(model: NetworkClassifier, seed: int = 0) -> DigitHeads:
    from sklearn.linear_model import LogisticRegression

    images, held_out, labels, truth = digit_split(seed)
    head = LogisticRegression(tol=1e-8, max_iter=1000)
    # Weighting the rows sets the penalty, whose own argument has changed name in scikit-learn.
    head.fit(model.transform(images), labels, sample_weight=np.full(len(labels), 1 / model.alpha_))
    own, refitted = model.predict_proba(held_out), head.predict_proba(model.transform(held_out))
    return DigitHeads(
        model.network_.weights[-1],
        head.coef_.T,
        float(np.abs(own - refitted).max()),
        float(np.mean(own.argmax(axis=1) == refitted.argmax(axis=1))),
        float(np.mean(own.argmax(axis=1) == truth)),
        len(truth),
    )
