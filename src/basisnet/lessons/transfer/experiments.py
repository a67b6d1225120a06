"""Features learned on the digits 0 to 4, reused for 5 to 9."""

from dataclasses import dataclass

import numpy as np

from basisnet._arrays import Array
from basisnet.datasets import digits
from basisnet.lessons.common.digits import DigitSplit, network_without_biases
from basisnet.site.cache import cached
from basisnet.training import train

WIDTH = 128
EXAMPLES_PER_CLASS = 20
CANVAS = 12
COPIES = 10


@dataclass(frozen=True)
class Transfer:
    """Test accuracy on the new digits, of shape (seeds,), for each representation."""

    pixels: Array
    random: Array  # the source network's features before it was trained
    transferred: Array
    examples: Array  # (6, size, size): some of the new digits, as the models see it


@cached
def transfer(shifted: bool, seeds: range = range(5)) -> Transfer:
    """With `shifted`, all digits sit at random offsets, and the old ones come in many copies."""
    images, labels = digits()
    old = labels < 5
    accuracies = []
    for seed in seeds:
        source, y, target = images[old], labels[old], images[~old]
        if shifted:
            source = at_random_offsets(np.repeat(source, COPIES, axis=0), CANVAS, 2 * seed)
            y = np.repeat(y, COPIES)
            target = at_random_offsets(target, CANVAS, 2 * seed + 1)
        mean = source.mean(axis=0)
        X = (source - mean).reshape(len(source), -1)
        start = network_without_biases((X.shape[1], WIDTH, 5), seed)
        fit = train(
            start, X, y, loss="cross-entropy", alpha=0.1, solver="adam", max_iter=20, seed=seed
        )
        split = DigitSplit.of(target - mean, labels[~old], 5 * EXAMPLES_PER_CLASS, seed)
        accuracies.append([split.probe(), *(split.probe(n.features) for n in (start, fit.network))])
    pixels, random, transferred = np.transpose(accuracies)
    examples = target[:6]
    return Transfer(pixels, random, transferred, examples)


def at_random_offsets(images: Array, size: int, seed: int = 0) -> Array:
    """Each of `images`, shape (N, rows, columns), somewhere on its own blank square canvas."""
    N, height, width = images.shape
    corners = np.random.default_rng(seed).integers(
        [size - height + 1, size - width + 1], size=(N, 2)
    )
    canvases = np.zeros((N, size, size))
    for canvas, image, (top, left) in zip(canvases, images, corners, strict=True):
        canvas[top : top + height, left : left + width] = image
    return canvases
