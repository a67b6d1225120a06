"""The claims of "The same idea in real networks", from its own cells, with the seed changed."""

import os
import sys
from types import ModuleType

import numpy as np
import pytest
import torch
from numpy.testing import assert_allclose

from basisnet.lessons.convolution.experiments import _convolving_by_matrices, rivals
from basisnet.lessons.pretrained import readings
from tests.cells import cells_in, source_of
from tests.environments import run
from tests.mnist1d_claims import check_the_probes, check_the_table
from tools.paths import ROOT

pytestmark = pytest.mark.slow

TEXT = source_of(ROOT / "posts/the-same-idea-in-real-networks/index.ipynb")


def after(first, last, seed=0, page=None):
    """The variables after the visible cells from one heading to another."""
    page = page or ModuleType("page")
    vars(page).update(np=np, torch=torch, bn=sys.modules["basisnet"], seed=seed)
    for cell in cells_in(TEXT[TEXT.index(f"\n## {first}") : TEXT.index(f"\n## {last}")]):
        if not cell.startswith("#|"):
            exec(cell, vars(page))
    return page


# tests/site/test_third_post.py holds seed 0 to the same claims, by the numbers on the page.
@pytest.mark.parametrize("seed", [1])
def test_the_architecture_wins_and_each_trained_layer_helps(seed):
    page = after("A convolution", "An image classifier", seed)
    check_the_table(rivals(page.convolutional, page.data, seed) | {"convolutional": page.accuracy})
    layers = ["raw inputs", "2", "4", "last features"]
    guesses = page.untrained(torch.tensor(page.X_test).float()).argmax(1).numpy()
    untrained, trained = ([probes[name] for name in layers] for probes in (page.before, page.after))
    check_the_probes(untrained, trained, np.mean(guesses == page.y_test))


THREE_CALLS = """
import numpy as np, pathlib
from torch import nn
from basisnet.lessons.convolution import experiments

experiments.EPOCHS = 1
x = np.random.default_rng(0).normal(size=(560, 40))
data = {"x": x, "y": np.arange(560) % 2, "x_test": x[:9], "y_test": np.arange(9) % 2}
for slope in (0.1, 0.1, 0.2):
    for experiment in (experiments.trained, experiments.rivals):
        experiment(lambda: nn.Sequential(nn.Linear(40, 2), nn.LeakyReLU(slope)), data)
    print(*sorted(path.stat().st_mtime_ns for path in pathlib.Path("results").iterdir()))
"""


def test_a_result_is_cached_by_the_network_that_a_pages_function_builds(tmp_path):
    variables = os.environ | {"BASISNET_RESULTS": "results"}
    printed = run(sys.executable, "-c", THREE_CALLS, cwd=tmp_path, env=variables)
    first, same, other = (set(line.split()) for line in printed.splitlines())
    assert len(first) >= 2 and first == same < other


@pytest.mark.parametrize(
    "options", [{}, {"stride": 2, "padding": 2}, {"padding": "same"}, {"dilation": 2, "groups": 2}]
)
def test_the_quicker_convolution_is_pytorchs(options):
    torch.manual_seed(0)
    layer, signals = torch.nn.Conv1d(4, 6, 5, **options), torch.randn(3, 4, 20)
    with _convolving_by_matrices(layer):
        ours = layer(signals)
    assert "forward" not in vars(layer)
    torch.testing.assert_close(ours, layer(signals))


def test_the_maps_average_to_the_scores_and_show_where_the_rocket_goes_wrong():
    page = after("An image classifier", "A language model")
    assert_allclose(page.maps.mean(axis=(1, 2)), page.own, atol=1e-4)
    names = page.resnet.config.id2label
    cat, coffee, rocket = readings.seen(
        page.pictures["pixel_values"], page.processor, page.maps, names
    )
    assert "cat" in cat.classes[0]
    assert (coffee.classes[0], rocket.classes[0]) == ("espresso", "obelisk")
    row, column = np.unravel_index(rocket.maps[0].argmax(), (7, 7))
    assert row >= 3
    assert column == 1, "the left tower stands in the second column, and the rocket in the fourth"


@pytest.fixture(scope="module")
def language():
    return after("A language model", "Counting")


def test_the_next_token_is_the_models_own(language):
    with torch.no_grad():
        logits = language.lm(**language.text).logits[0, -1].double()
    assert_allclose(language.p, logits.softmax(0), atol=1e-5)
    assert not language.language.biases.any()
    step = readings.steps(language.language, language.tokenizer, "Water freezes at zero degrees")[
        -1
    ]
    assert step.tokens[0] == " Celsius"
    for T, p in step.probabilities.items():
        assert_allclose(p, (logits / T).softmax(0).topk(len(p)).values, atol=1e-4)


@pytest.mark.parametrize("seed", [0, 1])
def test_the_cliff_is_at_the_width_in_the_models_own_settings(language, seed):
    page = after("Counting", "Where the claim stops", seed, language)
    assert page.falls.argmax() + 1 == page.lm.config.hidden_size
    assert page.falls.max() > 1000
    bent = np.linalg.svdvals(torch.tanh(page.outputs / 10).double().numpy())
    assert (bent[:-1] / bent[1:])[100:].max() < 2
