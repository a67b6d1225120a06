"""Data that lie on a curved two-dimensional surface in a larger space."""

import numpy as np

from basisnet._arrays import Array

INNER_ANGLE, OUTER_ANGLE = 1.5 * np.pi, 4.5 * np.pi
ROLL_WIDTH = 28.0


def swiss_roll(N: int, seed: int = 0) -> tuple[Array, Array]:
    """Points spread evenly over a rolled-up strip, (N, 3), and their flat coordinates, (N, 2).

    The flat coordinates are true distances: along the spiral from its inner end, and across it.
    """
    rng = np.random.default_rng(seed)
    # The spiral's length grows nearly as θ², so the outer turn is as crowded as the inner.
    theta = np.sqrt(rng.uniform(INNER_ANGLE**2, OUTER_ANGLE**2, N))
    across = rng.uniform(0, ROLL_WIDTH, N)
    along = _spiral_length(theta) - _spiral_length(np.array(INNER_ANGLE))
    X = np.column_stack([theta * np.cos(theta), across, theta * np.sin(theta)])
    return X, np.column_stack([along, across])


def _spiral_length(theta: Array) -> Array:
    return (theta * np.sqrt(1 + theta**2) + np.arcsinh(theta)) / 2


def curve_into(flat: Array, P: int, seed: int = 0) -> Array:
    """Bend points of shape (N, K) into `P` dimensions: each new coordinate is a slow wave."""
    rng = np.random.default_rng(seed)
    return np.cos(flat @ rng.normal(0, 2, (flat.shape[1], P)) + rng.uniform(0, 2 * np.pi, P))
