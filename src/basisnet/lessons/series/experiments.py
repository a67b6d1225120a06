"""Fixed bases on one input: how a series converges, and when its coefficients stay put."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from basisnet import bases
from basisnet._arrays import Array
from basisnet.fourier import FourierSeries, fourier_series
from basisnet.lessons.common.bumps import FINE_GRID, Target
from basisnet.site.cache import cached
from basisnet.targets import two_bumps


@dataclass(frozen=True)
class Convergence:
    """A target's series, and the error of its partial sums. Index n keeps harmonics up to n."""

    target: Target
    series: FourierSeries
    largest_error: Array
    mse: Array
    overshoot: Array  # how far the partial sum rises above the target's top

    def partial_sum(self, harmonics: int) -> FourierSeries:
        kept = slice(harmonics + 1)
        return FourierSeries(self.series.a[kept], self.series.b[kept], self.series.interval)


@cached
def convergence(target: Target = two_bumps, harmonics: int = 24) -> Convergence:
    series = fourier_series(target, harmonics)
    terms = series.as_network()
    weighted = terms.features(FINE_GRID) * terms.weights[-1].T
    sums = np.cumsum(weighted, axis=1)[:, ::2]
    y = target(FINE_GRID)
    errors = sums - y[:, None]
    largest, mse = np.abs(errors).max(axis=0), np.mean(errors**2, axis=0)
    return Convergence(target, series, largest, mse, sums.max(axis=0) - y.max())


@dataclass(frozen=True)
class TwoBases:
    """The same quantity for the Fourier basis and for powers of x."""

    fourier: Array
    monomial: Array


@cached
def overlaps(harmonics: int = 3, N: int = 2000) -> TwoBases:
    """The two Gram matrices, relative to their diagonals, with as many functions in each."""
    x = bases.even_grid(N) + np.pi / N  # midpoints, which stand in for the integral
    both = bases.fourier_basis(x, harmonics), bases.monomial_basis(x, 2 * harmonics)
    return TwoBases(*(bases.overlaps(bases.gram_matrix(H)) for H in both))


ORDERS = range(3, 11)


def _first_four(basis: Callable[[Array, int], Array], x: Array, y: Array, orders: range) -> Array:
    return np.array([bases.least_squares(basis(x, order), y)[:4] for order in orders])


@cached
def growing_bases(N: int = 2000, target: Target = two_bumps) -> TwoBases:
    """The first four coefficients, in a row for each highest harmonic or degree in `ORDERS`."""
    x = bases.even_grid(N)
    both = bases.fourier_basis, bases.monomial_basis
    return TwoBases(*(_first_four(basis, x, target(x), ORDERS) for basis in both))


GRID_HARMONICS = range(2, 9)


@dataclass(frozen=True, eq=False)
class Grid:
    """Fourier least squares on some samples, for each number of harmonics in `GRID_HARMONICS`."""

    x: Array
    first_four: Array
    largest_overlap: float

    @property
    def drift(self) -> float:
        """The furthest that any of the four coefficients moves."""
        return float(np.ptp(self.first_four, axis=0).max())


def fit_on(x: Array, target: Target = two_bumps) -> Grid:
    overlap = bases.overlaps(bases.gram_matrix(bases.fourier_basis(x, GRID_HARMONICS[-1])))
    largest = np.abs(overlap - np.eye(len(overlap))).max()
    return Grid(x, _first_four(bases.fourier_basis, x, target(x), GRID_HARMONICS), float(largest))


@dataclass(frozen=True)
class Grids:
    even: Grid
    uneven: Grid
    paired: Grid  # two even grids, one shifted a little: uneven, and orthogonal all the same
    target: Target = two_bumps


@cached
def grids(N: int = 40, seed: int = 0, target: Target = two_bumps) -> Grids:
    rng = np.random.default_rng(seed)
    even, half = bases.even_grid(N), bases.even_grid(N // 2)
    # Jittered, then squeezed towards x = 1, where the taller bump is.
    jittered = even + rng.uniform(0, 2 * np.pi / N, N)
    uneven = jittered - 0.8 * (np.sin(jittered - 1) - np.sin(np.pi - 1))
    paired = np.sort(np.concatenate([half, half + rng.uniform(0.2, 0.3) * 4 * np.pi / N]))
    return Grids(fit_on(even, target), fit_on(uneven, target), fit_on(paired, target), target)


@dataclass(frozen=True)
class FlatInFeatures:
    """A curve in x, with the plane that least squares finds through it over (cos x, sin x)."""

    x: Array
    y: Array
    c: Array


@cached
def flat_in_features(N: int = 36) -> FlatInFeatures:
    x = bases.even_grid(N)
    y = 0.5 + 0.8 * np.cos(x) - 0.6 * np.sin(x)
    return FlatInFeatures(x, y, bases.least_squares(bases.fourier_basis(x, 1), y))
