"""PyTorch modules against their own outputs."""

import contextlib
import copy
import re
import sys

import pandas as pd
import pytest
import torch
from numpy.testing import assert_allclose
from torch import nn
from torch.nn import functional as F
from torch.utils.data import (
    DataLoader,
    DistributedSampler,
    IterableDataset,
    SubsetRandomSampler,
    TensorDataset,
)

import basisnet as bn
from basisnet import views
from basisnet.views.report_page import page
from tests.environments import run

pytestmark = pytest.mark.slow

X = torch.randn(70, 6, generator=torch.Generator().manual_seed(0))
y = (X[:, 0] * X[:, 1] > 0).long() + (X[:, 2] > 1)


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)


def mlp(*ending, K=3, g=nn.GELU):
    hidden = nn.Linear(6, 9), nn.BatchNorm1d(9), g(), nn.Dropout(), nn.Linear(9, 5), g()
    return nn.Sequential(*hidden, nn.Linear(5, K), *ending)


class Custom(nn.Module):
    """Its head is declared first, and has the shape of two other layers."""

    def __init__(self, run):
        super().__init__()
        self.head, self.body, self.spare = (nn.Linear(6, 6) for _ in range(3))
        self.run = run

    def forward(self, x):
        return self.run(self, x)


def own(model, *inputs, **named):
    with torch.no_grad():
        return copy.deepcopy(model).eval()(*inputs, **named)


@pytest.mark.parametrize(
    ("ending", "K"),
    [((), 3), ((nn.Softmax(1),), 3), ((nn.LogSoftmax(1),), 3), ((nn.Sigmoid(), nn.Flatten(0)), 1)],
)
def test_scores_come_before_the_link_and_layers_are_the_activations(ending, K):
    model = mlp(*ending, K=K)
    parts = bn.take_apart(model, X[:4])
    assert_allclose(parts(X), own(model[:7], X), atol=1e-6)
    assert_allclose(parts.features(X), own(model[:6], X), atol=1e-6)
    assert parts.layers == ("2", "5")
    assert_allclose(parts.features(X, layer=0), own(model[:3], X), atol=1e-6)
    assert_allclose(parts.features(X, layer="1"), own(model[:2], X), atol=1e-6)


@pytest.mark.parametrize(
    "forward",
    [
        lambda m, x: m.head(m.body(x).relu()),
        lambda m, x: (m.head(m.body(x).relu()), m.spare(x)),
        lambda m, x: {"extra": m.spare(x), "logits": m.head(m.body(x).relu())},
        lambda m, x: F.linear(m.body(x).relu(), m.head.weight, bias=m.head.bias),
        lambda m, x: m.head(torch.stack([x, m.body(x).relu()], 1))[:, -1],
    ],
    ids=["declared first", "another runs later", "dictionary", "functional", "last of a sequence"],
)
def test_the_head_is_found_by_running(forward):
    model = Custom(forward)
    parts = bn.take_apart(model, X[:4])
    assert_allclose(parts.weights, model.head.weight.detach().T)
    assert_allclose(parts.features(X), own(model.body, X).relu(), atol=1e-6)


@pytest.mark.parametrize("dtype", [torch.float32, torch.float64, torch.bfloat16])
def test_every_form_of_input_in_any_batches(dtype):
    model = mlp().to(dtype)
    expected, sizes = own(model, X.to(dtype)).double(), []
    model.register_forward_pre_hook(lambda _, inputs: sizes.append(len(inputs[0])))
    loader = DataLoader(TensorDataset(X, y), batch_size=16)
    for inputs in (X, X.double().numpy(), X.tolist(), pd.DataFrame(X.numpy()), loader):
        scores = bn.take_apart(model, inputs, batch_size=16)(inputs)
        assert_allclose(scores, expected, atol=4 * torch.finfo(dtype).eps)
    assert max(sizes) == 16


def test_a_model_with_two_inputs_and_a_recurrent_one():
    class Reader(nn.Module):
        def __init__(self):
            super().__init__()
            self.words, self.rnn = nn.Embedding(9, 4), nn.GRU(4, 5, batch_first=True)
            self.out = nn.Linear(11, 2)

        def forward(self, tokens, numbers):
            return self.out(torch.cat([self.rnn(self.words(tokens))[1][0], numbers], 1))

    model, tokens = Reader(), torch.randint(9, (70, 8))
    loader = DataLoader(TensorDataset(tokens, X, y), batch_size=32)
    for inputs in ((tokens.numpy(), X), {"numbers": X, "tokens": tokens, "label": y}, loader):
        assert_allclose(bn.take_apart(model, inputs)(inputs), own(model, tokens, X), atol=1e-6)
    report = views.report(model, loader, y > 0, loader, y > 0)
    assert {"token counts", "rnn", "last features"} <= set(report.probes)


@pytest.mark.parametrize(
    ("model", "message"),
    [
        (mlp(nn.Tanh()), "something else, such as an activation"),
        (Custom(lambda m, x: m.head(x) + m.body(x)), "any of the 2 linear layer"),
        (Custom(lambda m, x: 1.01 * m.head(x)), "a scaling"),
        (Custom(lambda m, x: m.head(x).argmax(1)), "does not come from"),
        (nn.Sequential(nn.Unflatten(1, (1, 6)), nn.Conv1d(1, 2, 6)), "ran no linear layer"),
        (Custom(lambda m, x: m.body(x).relu() @ m.head.weight.T), "after its last matmul"),
        (
            nn.Sequential(nn.Linear(6, 6), nn.Unflatten(1, (6, 1, 1)), nn.Conv2d(6, 2, 1)),
            "after its last conv2d",
        ),
        (Custom(lambda m, x: m.head(x) * (1 + (len(x) < 16))), "not always linear"),
    ],
)
def test_a_model_with_no_linear_head_is_refused(model, message):
    with pytest.raises(ValueError, match=rf"{message}.*bn\.FeatureModel\(features, weights"):
        bn.take_apart(model, X, batch_size=16)


def test_parts_notice_that_the_model_has_moved_on():
    model = mlp()
    parts = bn.take_apart(model, X)
    model[-1].reset_parameters()
    with pytest.raises(ValueError, match="trained since"):
        parts(X)


@pytest.mark.parametrize("case", ["fine", "refused", "crash"])
def test_the_model_and_the_inputs_are_left_as_they_were(case):
    model = nn.Sequential(nn.ReLU(inplace=True), *mlp(*[nn.Tanh()] * (case == "refused")))
    model[4].eval()
    model[1].register_forward_hook(lambda *_: None)
    inputs = X.clone()[:, : 5 if case == "crash" else 6]

    def state():
        modules = [(one.training, list(one._forward_hooks)) for one in model.modules()]
        tensors = [one.tolist() for one in (inputs, *model.state_dict().values())]
        return modules, tensors, [one.grad for one in model.parameters()], torch.is_grad_enabled()

    before = state()
    if case == "fine":
        bn.take_apart(model, inputs).features(inputs, layer=1)
    else:
        with pytest.raises(ValueError if case == "refused" else RuntimeError):
            bn.take_apart(model, inputs)
    assert state() == before


def test_the_views_take_a_module():
    model = mlp()
    p = own(model, X).softmax(1)
    report = views.report(model, X, y, DataLoader(TensorDataset(X, y), batch_size=9), y)
    assert report.loss == pytest.approx(F.nll_loss(p.log(), y).item(), rel=1e-5)
    assert list(report.probes) == ["raw inputs", "random features", "2", "last features"]
    check = views.last_layer_check(model, X, y, X, y)
    assert check.refitted_held_out_loss < check.held_out_loss == pytest.approx(report.loss)
    [output] = views.basis_functions(model, X, y, row=3).select_traces({"name": "output"})
    moved = X[[3] * len(output.x)]
    moved[:, 0] = torch.tensor(output.x)
    assert_allclose(output.y, own(model, moved)[:, 0], atol=1e-5)
    assert report.figures["probes"].layout.yaxis.ticktext[2] == "2<br>GELU"


def test_words_need_classes_and_one_output_needs_a_sigmoid_or_the_call_to_explain_it():
    model, words = mlp(), pd.Series(y.numpy()).map({0: "low", 1: "medium", 2: "high"})
    with pytest.raises(ValueError, match="Pass classes="):
        views.report(model, X, words, X, words)
    report = views.report(model, X, words, X, words, classes=["low", "medium", "high"])
    assert report.score == pytest.approx((own(model, X).argmax(1) == y).double().mean().item())
    model = mlp(nn.Sigmoid(), K=1)
    expected = F.binary_cross_entropy(own(model, X)[:, 0], (y > 0).float()).item()
    assert views.report(model, X, y > 0, X, y > 0).loss == pytest.approx(expected, rel=1e-5)
    with pytest.raises(ValueError, match='pass task="regression"'):
        views.report(model[:-1], X, y > 0, X, y > 0)


def test_inputs_that_are_not_probed_whole_are_not_called_raw():
    class Two(nn.Sequential):
        def forward(self, a, b):
            return super().forward(a * b)

    wide = nn.Sequential(nn.Flatten(), nn.Linear(2500, 4), nn.Tanh(), nn.Linear(4, 3))
    for name, model, inputs in [
        ("averaged inputs", wide, torch.rand(70, 1, 50, 50)),
        ("first input", Two(*mlp()), (X, X)),
    ]:
        report = views.report(model, inputs, y, inputs, y)
        assert list(report.gaps) == ["guessing", name, "refit"]
        assert "raw" not in repr(report)


def test_regions_of_a_relu_module_are_those_of_the_same_network():
    model = nn.Sequential(nn.Linear(6, 9), nn.ReLU(), nn.Linear(9, 3))
    layers = [(one.weight.detach().T, one.bias.detach()) for one in model[::2]]
    net = bn.Network(*zip(*layers, strict=True), "relu")
    assert views.regions(model, X, y).layout.title == views.regions(net, X, y).layout.title
    model[1] = nn.GELU()
    with pytest.raises(ValueError, match="fully connected and use relu"):
        views.regions(model, X, y)


def test_importing_the_package_does_not_load_it(tmp_path):
    script = "import sys, basisnet.views; print('torch' in sys.modules)"
    assert run(sys.executable, "-c", script, cwd=tmp_path) == "False\n"


def test_tokens_cannot_be_moved_along():
    model = nn.Sequential(nn.Embedding(10, 4), nn.Flatten(), nn.Linear(24, 3))
    with pytest.raises(ValueError, match="such as tokens"):
        views.basis_functions(model, torch.randint(10, X.shape), y)


def test_a_fault_in_a_model_is_not_blamed_on_tokens():
    with pytest.raises(RuntimeError, match="shapes cannot be multiplied"):
        views.basis_functions(Custom(lambda m, x: m.head(x if len(x) == 70 else x.T)), X, y)


class Stream(IterableDataset):
    def __iter__(self):
        return ((X[i], y[i]) for i in torch.randperm(len(X)))


ROWS = TensorDataset(X, y)
SHUFFLED = {
    "shuffle": lambda: DataLoader(ROWS, 16, shuffle=True, drop_last=True),
    "distributed": lambda: DataLoader(ROWS, 16, sampler=DistributedSampler(ROWS, 1, 0)),
    "batches": lambda: DataLoader(ROWS, batch_sampler=torch.randperm(70).split(16)),
    "stream": lambda: DataLoader(Stream(), 16),
}


@pytest.mark.parametrize("kind", SHUFFLED)
def test_a_shuffled_loader_is_read_with_its_own_labels(kind):
    model, loader = mlp(), SHUFFLED[kind]()
    report, losses = views.report(model, loader, y, loader, None), -own(model, X).log_softmax(1)
    losses = losses[range(70), y]
    assert report.loss == pytest.approx(losses.mean().item(), rel=1e-5)
    assert report.probes["raw inputs"] > 0.55
    if kind != "stream":  # whose rows have no numbers
        assert report.worst == losses.argsort(descending=True)[:10].tolist()


def test_a_loader_of_part_of_a_data_set_takes_the_labels_of_the_whole():
    part = DataLoader(ROWS, 16, sampler=SubsetRandomSampler(range(30, 70)))
    model = mlp()
    expected = F.cross_entropy(own(model, X[30:]), y[30:]).item()
    assert views.last_layer_check(model, X, y, part, y).held_out_loss == pytest.approx(expected)


@pytest.mark.parametrize(
    ("loader", "labels", "message"),
    [
        (DataLoader(X, 16, sampler=DistributedSampler(X, 1, 0)), y, "shuffles.*not yield one set"),
        (DataLoader(ROWS, 16, shuffle=True), y > 0, "not those in y: pass y=None"),
        (DataLoader(TensorDataset(X, y, y), 16), None, "y is None, but X does not yield one set"),
    ],
)
def test_a_loader_whose_labels_cannot_be_matched_is_refused(loader, labels, message):
    with pytest.raises(ValueError, match=message):
        views.feature_space(mlp(), loader, labels)


def test_a_modules_own_way_of_changing_mode_is_used_and_undone():
    model = Custom(lambda m, x: m.head(m.body(x).relu() + m.noise * torch.randn(x.shape)))

    def train(mode=True):
        model.noise = float(mode)
        return nn.Module.train(model, mode)

    model.noise, model.train = 1.0, train
    scores = bn.take_apart(model, X)(X)
    assert (model.noise, model.training) == (1, True)
    assert_allclose(scores, model.eval()(X).detach(), atol=1e-6)
    with pytest.raises(ValueError, match="different outputs for the same inputs"):
        bn.take_apart(Custom(lambda m, x: m.head(F.dropout(x))), X)


def test_an_activation_that_serves_several_layers_gives_each_of_them():
    g = nn.ReLU()
    model = nn.Sequential(nn.Linear(6, 9), g, nn.Linear(9, 5), g, nn.Linear(5, 3))
    parts = bn.take_apart(model, X)
    assert parts.layers == ("1, call 1", "1, call 2")
    assert_allclose(parts.features(X, layer=0), own(model[:2], X), atol=1e-6)
    assert_allclose(parts.features(X, layer=1), own(model[:4], X), atol=1e-6)
    with pytest.raises(ValueError, match=r"runs 2 times.*'1, call 1'"):
        parts.features(X, layer="1")
    loop = nn.Sequential(*[nn.Linear(6, 6), g] * 30, nn.Linear(6, 3))
    assert bn.take_apart(loop, X).layers == ()


@pytest.mark.filterwarnings("ignore:The PyTorch API of nested tensors")
def test_an_encoder_with_a_padding_mask_gives_the_models_own_scores():
    class Reader(nn.Module):
        def __init__(self):
            super().__init__()
            layer = nn.TransformerEncoderLayer(8, 2, 16, batch_first=True)
            self.words, self.encoder = nn.Embedding(9, 8), nn.TransformerEncoder(layer, 2)
            self.out = nn.Linear(8, 3)

        def forward(self, tokens, padding=None):
            # The mean takes in the padding, which PyTorch's fast path sets to zero.
            return self.out(self.encoder(self.words(tokens), src_key_padding_mask=padding).mean(1))

    model, tokens = Reader(), torch.randint(9, (70, 7))
    padding = torch.arange(7) >= torch.randint(1, 7, (70, 1))
    loader, expected = DataLoader(TensorDataset(tokens, padding, y), 3), own(model, tokens, padding)
    for inputs in ((tokens, padding), loader):
        parts = bn.take_apart(model, inputs)
        assert_allclose(parts(inputs), expected, atol=1e-5)
    assert parts.layers == ("encoder.layers.0", "encoder.layers.1")
    assert_allclose(parts.features(loader, layer=1).mean(1), parts.features(loader), atol=1e-5)
    report = views.report(model, (tokens, padding), y, (tokens, padding), y)
    assert report.loss == pytest.approx(F.cross_entropy(expected, y).item(), rel=1e-5)


def test_a_parallel_wrapper_does_not_hide_what_the_model_takes():
    class Two(nn.Sequential):
        def forward(self, a, b):
            return super().forward(a * b)

    model, loader = Two(*mlp()), DataLoader(TensorDataset(X, X, y), 16)
    parts = bn.take_apart(nn.DataParallel(model), loader)
    assert parts.layers == ("module.2", "module.5")
    assert_allclose(parts(loader), own(model, X, X), atol=1e-6)
    assert_allclose(parts({"a": X, "b": X}), own(model, X, X), atol=1e-6)


@pytest.mark.parametrize("where", ["inside", "outside"])
def test_autocast_inside_the_model_or_round_the_call(where):
    def casting(place):
        return torch.autocast("cpu", torch.bfloat16) if place == where else contextlib.nullcontext()

    def forward(m, x):
        with casting("inside"):
            return m.head(m.body(x).relu()).float()

    model = Custom(forward)
    with casting("outside"):
        report, expected = views.report(model, X, y, X, y), own(model, X)
    assert report.loss == pytest.approx(F.cross_entropy(expected, y).item(), rel=0.002)


def test_gaps_that_the_model_fills_in_itself():
    model, gappy = Custom(lambda m, x: m.head(m.body(x.nan_to_num()).relu())), X.clone()
    gappy[::4, 5] = torch.nan
    report = views.report(model, gappy, y, gappy, y)
    assert report.loss == pytest.approx(F.cross_entropy(own(model, gappy), y).item(), rel=1e-5)
    assert report.probes["raw inputs"] > 0.55


def test_nothing_becomes_double_before_it_reaches_the_cpu(monkeypatch):
    # Apple's MPS has no doubles. Here every tensor stands for one on it, until `cpu` is called.
    cpu, double = torch.Tensor.cpu, torch.Tensor.double

    def arrive(tensor):
        (moved := cpu(tensor).clone()).arrived = True
        return moved

    def widen(tensor):
        assert getattr(tensor, "arrived", False)
        return double(tensor)

    monkeypatch.setattr(torch.Tensor, "cpu", arrive)
    monkeypatch.setattr(torch.Tensor, "double", widen)
    assert "raw inputs" in views.report(mlp(), X, y, X, y).probes


def test_a_loaders_pictures_are_those_of_the_same_array():
    pictures = torch.rand(70, 3, 4, 5)
    model = nn.Sequential(nn.Flatten(), nn.Linear(60, 4), nn.Tanh(), nn.Linear(4, 3))
    loader = DataLoader(TensorDataset(pictures, y), 16, shuffle=True)
    drawn = [
        re.findall("<img [^>]*>", page(views.report(model, one, y, one, y)._parts))
        for one in (loader, pictures.numpy())
    ]
    assert len(drawn[0]) > 30
    assert drawn[0] == drawn[1]
