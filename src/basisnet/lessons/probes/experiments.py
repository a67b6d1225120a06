"""What a network learns from handwritten digits, and how much a linear model gains by it."""

from dataclasses import dataclass

import numpy as np

from basisnet._arrays import Array
from basisnet.datasets import Labels, digits
from basisnet.lessons.common.digits import DigitSplit, network_without_biases
from basisnet.lessons.common.pca import pca
from basisnet.network import Network
from basisnet.site.cache import cached
from basisnet.training import initial_network, train

WIDTHS = (2, 4, 8, 32, 256)
CONFUSABLE = (3, 8, 9)
SNAPSHOTS = (0, 1, 2, 3, 5, 8, 12, 20, 50)


def _untrained_and_trained(split: DigitSplit, M: int, seed: int) -> tuple[Network, Network]:
    start = network_without_biases((split.X.shape[1], M, 10), seed)
    fit = train(
        start, split.X, split.y, loss="cross-entropy", alpha=0.3, solver="lbfgs", max_iter=100
    )
    return start, fit.network


@dataclass(frozen=True)
class ProbeAccuracies:
    """Test accuracies, of shape (seeds, widths), except for the pixels' (seeds,)."""

    widths: tuple[int, ...]
    pca: Array  # NaN where the width exceeds the number of pixels
    lda: Array  # NaN where the width reaches the number of classes
    random: Array
    learned: Array
    pixels: Array


@cached
def probe_accuracies(seeds: range = range(5)) -> ProbeAccuracies:
    """The same linear model on four kinds of feature, with half of the digits held out."""
    from sklearn.discriminant_analysis import LinearDiscriminantAnalysis

    splits = [DigitSplit.of(*digits(), 0.5, seed).centred() for seed in seeds]

    def compare(split: DigitSplit, M: int, seed: int) -> list[float]:
        X, y, lda = split.X, split.y, LinearDiscriminantAnalysis(n_components=M)
        return [
            split.probe(pca(X, M).project) if X.shape[1] >= M else np.nan,
            split.probe(lda.fit(X, y).transform) if len(set(y)) > M else np.nan,
            *(split.probe(net.features) for net in _untrained_and_trained(split, M, seed)),
        ]

    table = [[compare(s, M, seed) for M in WIDTHS] for s, seed in zip(splits, seeds, strict=True)]
    components, lda, random, learned = np.moveaxis(np.array(table), 2, 0)
    pixels = np.array([split.probe() for split in splits])
    return ProbeAccuracies(WIDTHS, components, lda, random, learned, pixels)


@dataclass(frozen=True)
class Templates:
    """Each hidden unit's incoming weights as a picture: (M, 8, 8)."""

    before: Array
    after: Array


@cached
def templates(seed: int = 0, M: int = 8) -> Templates:
    """The first layer of the network whose features `probe_accuracies` tests."""
    nets = _untrained_and_trained(DigitSplit.of(*digits(), 0.5, seed).centred(), M, seed)
    before, after = (net.weights[0].T.reshape(M, 8, 8) for net in nets)
    return Templates(before, after)


@dataclass(frozen=True)
class HiddenSpace:
    """Held-out digits in the plane of a two-unit hidden layer, at moments during training."""

    classes: tuple[int, ...]
    y: Labels  # (N,), as positions in `classes`
    steps: tuple[int, ...]
    networks: tuple[Network, ...]
    features: Array  # (steps, N, 2)
    probes: Array  # (steps,): the accuracy of a linear model fitted afresh to the features


@cached
def hidden_space(seed: int = 0) -> HiddenSpace:
    """Tell three digits apart through two tanh units, whose features can be drawn as they are."""
    images, labels = digits()
    kept = np.isin(labels, CONFUSABLE)
    split = DigitSplit.of(
        images[kept], np.searchsorted(CONFUSABLE, labels[kept]), 0.7, seed
    ).centred()
    start = initial_network((split.X.shape[1], 2, len(CONFUSABLE)), "tanh", seed)

    history: list[Network] = []
    train(
        start,
        split.X,
        split.y,
        loss="cross-entropy",
        alpha=3.0,
        solver="lbfgs",
        max_iter=SNAPSHOTS[-1],
        tol=0,
        on_step=lambda _, net, __: history.append(net),
    )
    nets = tuple(history[step] for step in SNAPSHOTS)
    return HiddenSpace(
        CONFUSABLE,
        split.y_test,
        SNAPSHOTS,
        nets,
        np.array([net.features(split.X_test) for net in nets]),
        np.array([split.probe(net.features) for net in nets]),
    )
