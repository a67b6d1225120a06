"""Features chosen by hand, and an exact test of whether a plane then splits two classes."""

from math import comb

import numpy as np
from numpy.typing import ArrayLike

from basisnet._arrays import Array, finite_array, rows, same_length
from basisnet.network import Network

INFEASIBLE = 2  # linprog's status when no point meets the constraints


def radial_lift(X: ArrayLike) -> Array:
    """The points with one more coordinate: the squared distance from the origin."""
    X = rows("X", X)
    return np.column_stack([X, (X**2).sum(axis=1)])


def polynomial_lift(X: Array, degree: int) -> Array:
    """Every product of at least one and at most `degree` coordinates."""
    from sklearn.preprocessing import PolynomialFeatures

    return PolynomialFeatures(degree, include_bias=False).fit_transform(X)


def n_polynomial_features(P: int, degree: int) -> int:
    """How many columns `polynomial_lift` makes from P coordinates."""
    return comb(P + degree, degree) - 1


def own_axis_lift(X: Array, known: Array) -> Array:
    """One axis for each `known` point. Each row of `X` goes to the axis of the nearest."""
    from scipy.spatial import KDTree

    _, nearest = KDTree(known).query(X)
    return np.equal.outer(nearest, np.arange(len(known))).astype(float)


def separating_plane(H: ArrayLike, y: ArrayLike) -> Network | None:
    """A linear score that is positive on class 1 and negative on class 0, or None if none exists.

    Any such score can be scaled until it is at least 1 in size at every point. The conditions
    ±(c·h + c₀) ≥ 1 are linear in c and c₀, so a linear program settles the question. It takes the
    solution with the least Σ|c|, which keeps the plane well clear of the points.

    Parameters
    ----------
    H : array of shape (N, M)
    y : array of shape (N,), of 0s and 1s

    Returns
    -------
    Network or None

    Examples
    --------
    >>> from basisnet.lessons.separability.lifts import radial_lift
    >>> from basisnet.lessons.helpers import separating_plane
    >>> x, y = [-1, 0, 1], [0, 1, 0]
    >>> separating_plane(x, y) is None
    True
    >>> separating_plane(radial_lift(x), y)(radial_lift(x))
    array([-1.,  1., -1.])
    """
    from scipy.optimize import linprog

    H, y = rows("H", H), finite_array("y", y, 1)
    same_length(H=H, y=y)
    if not np.isin(y, (0, 1)).all():
        raise ValueError("y must hold only the labels 0 and 1")
    # The solver's tolerances are absolute, so give every column the same size.
    centre, spread = H.mean(axis=0), np.where(np.ptp(H, axis=0) > 0, np.ptp(H, axis=0), 1)
    U, (N, M) = (H - centre) / spread, H.shape

    # The unknowns are c's positive part, its negative part, and c₀.
    program = linprog(
        np.append(np.ones(2 * M), 0),
        A_ub=(1 - 2 * y)[:, None] * np.column_stack([U, -U, np.ones(N)]),
        b_ub=-np.ones(N),
        bounds=[(0, None)] * (2 * M) + [(None, None)],
    )
    if program.status == INFEASIBLE:
        return None
    if program.x is None or not program.success:
        raise RuntimeError(f"the linear program was not settled: {program.message}")
    c = (program.x[:M] - program.x[M:-1]) / spread
    return Network([c[:, None]], [[program.x[-1] - centre @ c]], "identity")
