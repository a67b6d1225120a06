"""Inputs for the checks of the exercises."""

import numpy as np

from basisnet._arrays import Array


def drawn(*shapes: int | tuple[int, ...]) -> list[tuple[Array, ...]]:
    """Five cases, each with an array of every shape, in numbers short enough to work by hand."""
    rng = np.random.default_rng(7)
    return [tuple(rng.uniform(-3, 3, shape).round(1) for shape in shapes) for _ in range(5)]
