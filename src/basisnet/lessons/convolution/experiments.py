"""Five models on MNIST-1D, each tuned on the same validation rows."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import deepcopy
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from basisnet._arrays import Array
from basisnet.site.cache import cached

Signals = Mapping[str, Any]  # as the mnist1d package gives them: x, y, x_test and y_test

VALIDATION_ROWS, EPOCHS, WEIGHT_DECAYS = 500, 40, (0.03, 0.3)


def _best(candidates: Iterable[Any], data: Signals, seed: int) -> Any:
    """Each candidate is fitted and scored as in scikit-learn. The test rows play no part."""
    order = np.random.default_rng(seed).permutation(len(data["y"]))
    checking, fitting = ((data["x"][i], data["y"][i]) for i in np.split(order, [VALIDATION_ROWS]))
    return max((one.fit(*fitting) for one in candidates), key=lambda one: one.score(*checking))


@contextmanager
def _convolving_by_matrices(net: Any) -> Iterator[None]:
    """In double precision PyTorch convolves one signal at a time, at nearly twice the cost."""
    import torch
    from torch.nn.functional import linear, pad

    def forward(layer: Any, signals: Any) -> Any:
        places = pad(signals.mT, (0, 0, *layer.padding * 2))
        windows = torch.arange(places.shape[1]).unfold(0, *layer.kernel_size, *layer.stride)
        seen = places.index_select(1, windows.flatten()).view(len(signals), len(windows), -1)
        return linear(seen, layer.weight.mT.flatten(1), layer.bias).mT

    layers = [
        one
        for one in net.modules()
        if type(one) is torch.nn.Conv1d
        and (one.groups, one.dilation, one.padding_mode) == (1, (1,), "zeros")
        and not isinstance(one.padding, str)
    ]
    for layer in layers:
        vars(layer)["forward"] = partial(forward, layer)
    yield
    for layer in layers:
        del layer.forward


class _Start(NamedTuple):
    """What a page's function built. Unlike the function, this can tell one result from another."""

    net: Any
    random_state: Any


def _start(make: Callable[[], Any], seed: int) -> _Start:
    import torch

    torch.manual_seed(seed)
    # In single precision, rounding would send each kind of processor to a different network.
    return _Start(make().double(), torch.get_rng_state())


class _Trainer:
    def __init__(self, start: _Start, weight_decay: float) -> None:
        self.start, self.weight_decay = start, weight_decay

    def fit(self, X: Array, y: Any) -> "_Trainer":
        import torch

        torch.set_rng_state(self.start.random_state)
        self.net, inputs, labels = deepcopy(self.start.net), torch.tensor(X), torch.tensor(y)
        adam = torch.optim.AdamW(
            self.net.parameters(), 0.02, weight_decay=self.weight_decay, fused=True
        )
        schedule = torch.optim.lr_scheduler.CosineAnnealingLR(adam, EPOCHS)
        with _convolving_by_matrices(self.net):
            for _ in range(EPOCHS):
                for batch in torch.randperm(len(X)).split(100):
                    adam.zero_grad()
                    scores = self.net(inputs[batch])
                    torch.nn.functional.cross_entropy(scores, labels[batch]).backward()
                    adam.step()
                schedule.step()
        return self

    def score(self, X: Array, y: Any) -> float:
        import torch

        return float(np.mean(self.net(torch.tensor(X)).argmax(1).numpy() == y))


@cached
def _tuned(start: _Start, data: Signals, seed: int) -> _Trainer:
    return _best((_Trainer(start, decay) for decay in WEIGHT_DECAYS), data, seed)


def trained(make: Callable[[], Any], data: Signals, seed: int = 0) -> Any:
    """The PyTorch network that `make` builds, trained with the better of two weight decays."""
    return _tuned(_start(make, seed), data, seed).net


def rivals(make: Callable[[], Any], data: Signals, seed: int = 0) -> dict[str, float]:
    """Test accuracies of three other models, and of `make`'s network on shuffled positions."""
    return _rivals(_start(make, seed), data, seed)


@cached
def _rivals(start: _Start, data: Signals, seed: int) -> dict[str, float]:
    from sklearn.linear_model import LogisticRegression
    from sklearn.svm import SVC
    from torch import nn

    def fully_connected() -> Any:
        hidden = nn.Linear(40, 100), nn.ReLU(), nn.Linear(100, 100), nn.ReLU()
        return nn.Sequential(*hidden, nn.Linear(100, 10))

    # From version 1.10, scikit-learn calls the penalty alpha, which is 1 / C.
    has_alpha = "alpha" in LogisticRegression().get_params()
    penalties = [{"alpha": 1 / C} if has_alpha else {"C": C} for C in (0.01, 1, 100)]
    linear = (LogisticRegression(max_iter=1000, **penalty) for penalty in penalties)
    kernel = (SVC(C=C, gamma=gamma) for C in (10, 100) for gamma in (0.01, 0.03, 0.1))
    models = {"linear": _best(linear, data, seed), "kernel": _best(kernel, data, seed)}
    models["fully connected"] = _tuned(_start(fully_connected, seed), data, seed)
    scores = {name: one.score(data["x_test"], data["y_test"]) for name, one in models.items()}
    order = np.random.default_rng(seed).permutation(40)
    mixed = {**data, "x": data["x"][:, order], "x_test": data["x_test"][:, order]}
    return scores | {"shuffled": _tuned(start, mixed, seed).score(mixed["x_test"], data["y_test"])}
