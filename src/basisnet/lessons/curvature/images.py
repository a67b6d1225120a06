"""A small picture of a horse, and the same picture turned."""

from collections.abc import Iterable

import numpy as np

from basisnet._arrays import Array


def horse(size: int = 64) -> Array:
    """A horse's silhouette, ink 1 on ground 0, on a square with room for it to turn.

    The drawing is by Andreas Preuss (CC0), and comes with scikit-image.
    """
    try:
        from skimage import data, transform
    except ImportError:
        raise ImportError(
            "the horse comes with scikit-image: install it, or basisnet's `images` extra"
        ) from None
    ink = ~data.horse()
    reach = np.hypot(*(np.argwhere(ink) - np.array(ink.shape) / 2).T).max()
    margins = [int(1.04 * reach - length / 2) for length in ink.shape]
    square = np.pad(ink.astype(float), [(margin, margin) for margin in margins])
    return transform.resize(square, (size, size), anti_aliasing=True)


def rotated(image: Array, degrees: Iterable[float]) -> Array:
    """A copy of `image` turned anticlockwise by each angle: shape (angles, rows, columns)."""
    from scipy import ndimage

    return np.array([ndimage.rotate(image, angle, reshape=False, order=1) for angle in degrees])
