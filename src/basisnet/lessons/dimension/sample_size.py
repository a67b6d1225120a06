"""Stone's minimax rate: how much data it takes to learn a function known only to be smooth.

The rate holds up to a constant, taken here as 1, and for the worst function of that smoothness.
"""

import numpy as np
from numpy.typing import ArrayLike

from basisnet._arrays import Array, finite_array


def log10_samples_needed(error: ArrayLike, P: ArrayLike, S: ArrayLike) -> Array:
    """Stone's rate, MSE = N^(−2S/(2S+P)), solved for log₁₀ N, since N soon overflows a float.

    Parameters
    ----------
    error : float or array
        The mean squared error wanted, at most 1.
    P, S : float or array
        The number of inputs, and of bounded derivatives.

    Returns
    -------
    array

    Examples
    --------
    >>> from basisnet.lessons.helpers import log10_samples_needed
    >>> log10_samples_needed(0.01, [10, 100], 1)
    array([ 12., 102.])
    """
    error, P, S = _positive("error", error), _positive("P", P), _positive("S", S)
    if (error > 1).any():
        raise ValueError("error must be at most 1, which the rate gives for a single sample")
    return -(2 * S + P) / (2 * S) * np.log10(error)


def _positive(name: str, values: ArrayLike) -> Array:
    array = finite_array(name, values)
    if (array <= 0).any():
        raise ValueError(f"{name} must be positive, but contains {array.min():g}")
    return array
