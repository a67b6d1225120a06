"""A PyTorch module as features and a head. Only this and `torch_*` import PyTorch."""

import contextlib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn
from torch.utils.data import DataLoader, Dataset

from basisnet._arrays import Array
from basisnet.adapters import torch_loading
from basisnet.adapters.adapted import AVERAGED, FIRST, RAW, TOKENS, Adapted, agree, plain, refusal
from basisnet.adapters.torch_head import Head, watching
from basisnet.adapters.torch_layers import run_until, stages_of
from basisnet.adapters.torch_running import Batch, batches, evaluating, output_of, tensors_in
from basisnet.network import Network

WIDEST = 2048  # a layer with more numbers for each row is averaged over places, to be probed
LOOKUPS = {"embedding", "embedding_bag", "one_hot"}


class TorchParts(Adapted):
    makes_new_arrays = True

    def __init__(self, model: Any, X: Any, batch_size: int | None) -> None:
        # Layers are named as in `named_modules()`, but run without a parallel wrapper's threads.
        self._named = getattr(model, "_orig_mod", model)  # from torch.compile
        model = _unwrapped(model)
        if any(isinstance(one, torch.jit.ScriptModule) for one in model.modules()):
            raise refusal("model is TorchScript, whose steps cannot be watched: use the original")
        if any(map(nn.parameter.is_lazy, model.parameters())):
            raise ValueError("model has lazy layers with no weights yet: train or load it first")
        if not any(one.is_floating_point() for one in model.parameters()):
            raise refusal("model has no floating-point weights, so no linear layer")
        self._model, self._batch_size = model, batch_size
        self._modules = {name: module for name, module in self._named.named_modules() if name}
        batch = self._first_batch(X)
        with evaluating(model):
            self._head = Head.find(model, batch)
            H = self._head.features(model, batch)
            self._by_token = H.ndim == 3 and H.shape[1] > 1
            # An encoder and a decoder each have their own tokens. The head reads the decoder's.
            is_pair = getattr(getattr(model, "config", None), "is_encoder_decoder", False)
            self._side = "decoder_" if is_pair and self._by_token else ""
            self._encoder = set(model.get_encoder().modules()) if self._side else set()
            self._calls, self._looks_up, stages = self._trace(batch)
        named = {
            name if self._calls[name] == 1 else f"{name}, call {call}": (name, call)
            for name, call in stages
        }
        self._places = {name: (name, 1) for name in self._modules} | named
        self.kinds = {key: type(self._modules[name]).__name__ for key, (name, _) in named.items()}
        layers = {key: partial(self._output, key) for key in named}
        weights, biases = _numbers(self._head.weight).T, _numbers(self._head.bias)
        super().__init__(self._last, weights, biases, layers=layers)
        self.link = self._head.link
        self.task = "classification" if "softmax" in self.link else None
        names = getattr(getattr(model, "config", None), "id2label", None) or {}
        if len(names) == len(biases) > 1:
            self.classes = [names[k] for k in sorted(names)]

    def labelled(self, X: Any, y: Any, ending: str) -> tuple[Any, Any, list[Any] | None]:
        if isinstance(X, Dataset):
            X = DataLoader(X, batch_size=self._batch_size or 32)
        if isinstance(X, DataLoader):
            return torch_loading.labelled(self._model, X, y, ending)
        return super().labelled(X, y, ending)

    def rows_of(self, X: Any, rows: NDArray[np.intp]) -> Any:
        first, *others = tensors_in(batch := self._first_batch(X))
        is_table = isinstance(batch, tuple) and not others and not self.takes_tokens(X)
        if self._by_token or not (is_table or first.ndim > 2):
            return None
        if hasattr(X, "__array__"):
            return super().rows_of(X, rows)
        found, start = dict[int, Any](), 0
        for batch in batches(self._model, X, self._batch_size):
            first = tensors_in(batch)[0]
            stop = start + len(first)
            found |= {i: plain(first[i - start]).copy() for i in rows if start <= i < stop}
            if (start := stop) > rows.max():
                break
        return np.array([found[i] for i in rows])

    def takes_tokens(self, X: Any) -> bool:
        return self._looks_up and not tensors_in(self._first_batch(X))[0].is_floating_point()

    def input_forms(self, X: Any, X_test: Any) -> Iterator[tuple[str, Any, Any]]:
        def first_of(batch: Batch) -> Any:
            first = batch.get(f"{self._side}input_ids") if isinstance(batch, dict) else None
            return tensors_in(batch)[0] if first is None else first

        def numbers(batch: Batch) -> Any:
            first = first_of(batch).cpu()  # MPS has no doubles
            if not are_tokens:
                return self._pooled(first.double(), batch, channels_first=True)
            # This is a bag of words, in which tokens share WIDEST columns.
            return self._pooled(nn.functional.one_hot(first.long() % WIDEST, WIDEST).float(), batch)

        first = first_of(batch := self._first_batch(X))
        are_tokens = first.ndim == 2 and not first.is_floating_point() and self._looks_up
        matrix, matrix_test = self._collect(X, numbers), self._collect(X_test, numbers)
        if are_tokens:
            name = TOKENS
        elif sum(one.dtype != torch.bool for one in tensors_in(batch)) > 1:
            name = FIRST
        else:
            name = RAW if self._by_token or matrix.shape[1] == first[0].numel() else AVERAGED
        yield name, matrix, matrix_test

    def flat(self, X: Any, layer: str) -> Array:
        return self._output(layer, X, self._pooled)

    def dense(self, X: Any) -> tuple[Callable[[Any], Any], Network] | None:
        batch, weights, biases = self._first_batch(X), [], []

        def note(H: Any, weight: Any, bias: Any) -> None:
            weights.append(_numbers(weight).T)
            biases.append(np.zeros(len(weight)) if bias is None else _numbers(bias))

        with evaluating(self._model), watching(self._model, note):
            output_of(self._model, batch)
        with contextlib.suppress(ValueError):  # if the layers do not even fit together
            net = Network(weights, biases, "relu")
            if agree(net(X), self(X)):
                return np.asarray, net
        return None

    def _first_batch(self, X: Any) -> Batch:
        for batch in batches(self._model, X, self._batch_size):
            return batch
        raise ValueError("X is empty")

    def _trace(self, batch: Batch) -> tuple[Counter[str], bool, list[tuple[str, int]]]:
        """How often each submodule runs, whether any looks tokens up, and the layers' calls."""
        calls: Counter[str] = Counter()
        finished: list[tuple[str, int]] = []
        marks, N = [], len(tensors_in(batch)[0])

        def finish(name: str, module: Any, inputs: Any, output: Any) -> None:
            calls[name] += 1
            fits = any(H.size(0) == N and H.is_floating_point() for H in tensors_in(output)[:1])
            if fits and module not in self._encoder:
                finished.append((name, calls[name]))

        def mark(H: Any, weight: Any, bias: Any) -> None:
            if weight.shape == self._head.weight.shape:
                marks.append(len(finished))

        with contextlib.ExitStack() as undo, watching(self._model, mark) as steps:
            for name, module in self._modules.items():
                undo.enter_context(module.register_forward_hook(partial(finish, name)))
            output_of(self._model, batch)
        before = finished[: marks[-self._head.from_end]]
        return calls, not LOOKUPS.isdisjoint(steps), stages_of(self._named, before, calls)

    def _collect(self, X: Any, compute: Callable[[Batch], Any]) -> Array:
        with evaluating(self._model):
            parts = [plain(compute(one)) for one in batches(self._model, X, self._batch_size)]
        if len(shapes := {part.shape[1:] for part in parts}) != 1:
            raise ValueError(f"X must give batches of one shape, not {sorted(shapes)}: pad alike")
        return np.concatenate(parts, dtype=np.float64)

    def _last(self, X: Any) -> Array:
        def compute(batch: Batch) -> Any:
            return _rows(self._head.features(self._model, batch), batch, self._side)

        return self._collect(X, compute)

    def _layer(self, layer: int | str) -> Callable[[Any], Any]:
        if isinstance(layer, str) and layer in self._modules:
            if (count := self._calls[layer]) != 1:
                raise ValueError(
                    f"layer {layer!r} runs {count} times, so it has no single output: the layers "
                    f"are {self.layers}"
                )
            return partial(self._output, layer)
        return super()._layer(layer)

    def _output(self, layer: str, X: Any, reduce: Callable[..., Any] | None = None) -> Array:
        name, call = self._places[layer]
        side = "" if self._modules[name] in self._encoder else self._side

        def compute(batch: Batch) -> Any:
            if (H := run_until(self._model, batch, self._modules[name], call)) is None:
                raise ValueError(f"layer {layer!r} gives no tensor on these inputs")
            if reduce:
                return reduce(H, batch)
            return _rows(H, batch, side) if self._by_token else H

        return self._collect(X, compute)

    def _pooled(self, H: Any, batch: Batch, channels_first: bool = False) -> Any:
        """One vector for each row, no longer than WIDEST unless the channels alone are."""
        if self._by_token:
            return _rows(H, batch, self._side)
        if (mask := _mask(H, batch)) is not None:
            return (H * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
        if H.ndim <= 2 or H[0].numel() <= WIDEST:
            return H.reshape(len(H), -1)
        channels_first |= any(isinstance(one, nn.Conv1d) for one in self._modules.values())
        if H.ndim == 3 and not channels_first:
            return H.mean(1)
        places = H.ndim - 2
        side = max(int((WIDEST / H.shape[1]) ** (1 / places)), 1)
        return getattr(nn.functional, f"adaptive_avg_pool{places}d")(H, side).flatten(1)


def _unwrapped(model: Any) -> Any:
    """Without what torch.compile or a parallel wrapper has put round it."""
    if isinstance(model, nn.DataParallel | nn.parallel.DistributedDataParallel):
        return _unwrapped(model.module)
    return _unwrapped(model._orig_mod) if hasattr(model, "_orig_mod") else model


def _numbers(tensor: Any) -> Array:
    return tensor.detach().cpu().double().numpy()


def _mask(H: Any, batch: Batch, side: str = "") -> Any:
    """Which of H's tokens are not padding, if it has tokens and the batch says."""
    mask = batch.get(f"{side}attention_mask") if isinstance(batch, dict) else None
    return mask.bool().to(H.device) if mask is not None and mask.shape == H.shape[:-1] else None


def _rows(H: Any, batch: Batch, side: str) -> Any:
    mask = _mask(H, batch, side)
    return H.reshape(-1, H.shape[-1]) if mask is None else H[mask]
