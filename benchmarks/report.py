"""The report's time and memory, on a small case and at 100,000 rows by 2,048 features.

Run with `python -m benchmarks.report`; it needs 3 GB.
The rival is a forward pass and scikit-learn's fits of the same probes.
"""

import resource
import sys
import time
from typing import Any
from unittest import mock

import numpy as np
from sklearn.datasets import make_classification
from sklearn.linear_model import LogisticRegression, Ridge
from threadpoolctl import threadpool_limits

import basisnet as bn
from basisnet import views
from basisnet.training import initial_network

INPUTS, CLASSES = 64, 10


def measure(N: int, M: int) -> None:
    X, y = make_classification(
        N + N // 5, INPUTS, n_informative=20, n_classes=CLASSES, random_state=0
    )
    net = initial_network((INPUTS, M, CLASSES), "relu")
    head = Ridge().fit(net.features(X[:5000]), np.eye(CLASSES)[y[:5000]])
    net = net.with_last_layer(head.coef_.T, head.intercept_)
    arguments = net, X[:N], y[:N], X[N:], y[N:]
    fit, fits = LogisticRegression.fit, []

    def timed_fit(model: Any, H: Any, labels: Any, weights: Any) -> Any:
        start = time.process_time()
        fit(model, H, labels, weights)
        fits.append(time.process_time() - start)
        return model

    start = time.process_time()
    bn.take_apart(net, X[:1])(X)
    forward, start = time.process_time() - start, time.process_time()
    with mock.patch.object(LogisticRegression, "fit", timed_fit):
        views.report(*arguments)
    ours = time.process_time() - start
    rival = forward + sum(fits)

    unit = 1 if sys.platform == "darwin" else 1024
    peak, matrix = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit, 8 * N * M
    print(
        f"{N:7,} {M:9,} {ours:9.1f} {rival:8.1f} {ours / rival:6.2f} "
        f"{peak / 1e6:8.0f} {peak / matrix:14.2f}"
    )


if __name__ == "__main__":
    print("   rows  features  report s  rival s  ratio  peak MB  to the matrix")
    with threadpool_limits(1):  # the small case goes first, since the peak never falls
        measure(5_000, 512)
        measure(100_000, 2048)
