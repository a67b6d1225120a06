"""One hidden layer on the running example, with its features fixed, random or learned."""

from dataclasses import dataclass

import numpy as np

from basisnet._arrays import Array
from basisnet.bases import random_steps
from basisnet.fourier import fourier_series
from basisnet.last_layer import refit_last_layer
from basisnet.lessons.common.bumps import FINE_GRID, Target, X, Y
from basisnet.lessons.common.creases import hinges_through
from basisnet.network import Network
from basisnet.site.cache import cached
from basisnet.targets import INTERVAL, two_bumps
from basisnet.training import train

WIDTHS = range(2, 17, 2)


def mse_between_samples(net: Network, target: Target = two_bumps) -> float:
    return float(np.mean((net(FINE_GRID) - target(FINE_GRID)) ** 2))


@dataclass(frozen=True)
class Basis:
    """One kind of basis at each of `WIDTHS`: every seed's MSE, and the median seed's network."""

    mse: Array  # (widths, seeds)
    typical: tuple[Network, ...]

    @property
    def median_mse(self) -> Array:
        return np.median(self.mse, axis=1)

    def mse_at(self, M: int) -> float:
        return float(self.median_mse[WIDTHS.index(M)])


@dataclass(frozen=True)
class ThreeBases:
    fourier: Basis
    random: Basis
    learned: Basis
    target: Target = two_bumps


def _basis(networks: list[list[Network]], target: Target) -> Basis:
    mse = np.array([[mse_between_samples(net, target) for net in row] for row in networks])
    middle = np.argsort(mse, axis=1)[:, mse.shape[1] // 2]
    return Basis(mse, tuple(row[i] for row, i in zip(networks, middle, strict=True)))


def fourier_waves(M: int) -> Network:
    """M waves. The constant becomes the output's bias, as it is for the other two bases."""
    net = fourier_series(two_bumps, M // 2).as_network()
    return Network([net.weights[0][:, 1:], np.zeros((M, 1))], [net.biases[0][1:], [0.0]], "cos")


def _learn(start: Network, y: Array) -> Network:
    return train(start, X, y, solver="lm", max_iter=150, tol=1e-10).network


@cached
def three_bases(seeds: range = range(7), target: Target = two_bumps) -> ThreeBases:
    """All three are fitted to the same samples. Learning starts from the random units."""
    starts = [[random_steps(M, seed) for seed in seeds] for M in WIDTHS]
    y = target(X)
    return ThreeBases(
        _basis([[refit_last_layer(fourier_waves(M), X, y)] for M in WIDTHS], target),
        _basis([[refit_last_layer(net, X, y) for net in row] for row in starts], target),
        _basis([[_learn(net, y) for net in row] for row in starts], target),
        target,
    )


@dataclass(frozen=True)
class Snapshots:
    x: Array
    y: Array
    networks: tuple[Network, ...]  # after 0, 1, 2, … steps


@cached
def watch_training(steps: int = 14) -> Snapshots:
    """Four evenly spaced steps slide to the flanks of the two bumps."""
    x, networks = X[2::5], []
    start = Network([np.full((1, 4), 0.8), np.zeros((4, 1))], [[2.0, 0.7, -0.3, -1.7], [0.0]])
    train(
        start,
        x,
        two_bumps(x),
        solver="lm",
        alpha=0.001,
        max_iter=steps,
        tol=0,
        on_step=lambda _step, net, _loss: networks.append(net),
    )
    return Snapshots(x, two_bumps(x), tuple(networks))


@cached
def waves_and_creases(M: int = 8) -> tuple[Network, Network]:
    """Two networks of M units. The creases start evenly spaced, and training moves them."""
    creases = train(hinges_through(two_bumps, INTERVAL, M), X, Y, solver="lm", max_iter=100).network
    return refit_last_layer(fourier_waves(M), X, Y), creases
