"""Small pictures as panels."""

import numpy as np
from numpy.typing import ArrayLike

from basisnet._arrays import Array
from basisnet.figures import plots
from basisnet.figures.palette import DIVERGING, INK, PANEL
from basisnet.figures.plots import Attributes

__all__ = ["picture", "tiled"]

INK_LEVELS = 16  # as many as the eye needs, and small whole numbers are cheap to store


def tiled(pictures: ArrayLike, columns: int) -> Array:
    """Pictures of shape (count, height, width) in rows, with a blank pixel between neighbours."""
    framed = np.pad(np.asarray(pictures, float), [(0, 0), (0, 1), (0, 1)], constant_values=np.nan)
    rows = framed.reshape(-1, columns, *framed.shape[1:])
    return np.block([list(row) for row in rows])[:-1, :-1]


def picture(title: str, pixels: Array, height: int = 220, signed: bool = False) -> Attributes:
    """Ink from 0 to 1 or, if `signed`, red at −1 and blue at 1."""
    trace = plots.heatmap(
        np.round(INK_LEVELS * pixels),
        INK_LEVELS,
        zmin=-INK_LEVELS * signed,
        colorscale=DIVERGING if signed else [[0, PANEL], [1, INK]],
    )
    x, y = {"visible": False}, {"visible": False, "autorange": "reversed"}
    margin = {"l": 0, "r": 0, "t": 4, "b": 4}
    corner = {"constraintoward": "left"}, {"constraintoward": "top"}
    return plots.panel(
        title, [trace], x | corner[0], y | corner[1], height=height, equal=True, margin=margin
    )
