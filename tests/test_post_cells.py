"""The posts' own cells, as they are and as a reader might change them."""

import contextlib
import io
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import approx_fprime
from sklearn.linear_model import Ridge
from sklearn.metrics.pairwise import rbf_kernel

from basisnet.lessons.descent.experiments import mse_and_gradient
from basisnet.lessons.linear_head.experiments import two_layer_network
from tests.cells import cells_in
from tools.paths import ROOT

FIRST, SECOND = (
    (ROOT / "posts" / post / "index.qmd").read_text(encoding="utf-8")
    for post in ("what-a-neural-network-is", "how-a-network-learns")
)


def visible_cells_up_to(last, *changes, text=FIRST):
    names = {}
    for old, new in changes:
        assert text.count(old) == 1
        text = text.replace(old, new)
    with np.printoptions(), contextlib.redirect_stdout(io.StringIO()):
        for cell in cells_in(text):
            if not cell.startswith(("#| echo: false", "#| include: false")):
                exec(cell, names)
            if last in cell:
                return SimpleNamespace(**names)


@pytest.mark.parametrize("seed", range(5))
def test_the_network_on_the_page_is_the_one_whose_claims_are_tested(seed):
    page = visible_cells_up_to("condition number", ("seed = 0 ", f"seed = {seed} "))
    tested = two_layer_network(seed)
    for shown, expected in zip(page.W + page.beta, tested.weights + tested.biases, strict=True):
        assert_allclose(shown, expected)
    assert page.loss(page.W, page.beta) == pytest.approx(page.fit.loss)
    assert 40 < page.fit.n_iter < 250


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize(
    ("curve", "winner", "loser"),
    [("np.sign(x)", "learned", "waves"), ("np.sin(3 * x)", "waves", "learned")],
)
def test_steps_suit_a_jump_and_waves_a_wave(curve, winner, loser, seed):
    changes = ("seed = 0 ", f"seed = {seed} "), ("return f(x) ", f"return {curve} ")
    page = visible_cells_up_to("def my_f", *changes)
    mse = {name: np.mean((fit - page.my_f(page.u)) ** 2) for name, fit in page.fits.items()}
    assert mse[winner] < mse[loser] / 100


def second_post(last, seed, *changes):
    return visible_cells_up_to(last, ("seed = 0 ", f"seed = {seed} "), *changes, text=SECOND)


def final_mse(page):
    return np.mean((page.frames[10_000][1] - page.y) ** 2)


@pytest.mark.parametrize("seed", range(5))
def test_the_trainer_fits_by_moving_the_features_and_diverges_at_a_rate_of_one(seed):
    page = second_post("by_nudging", seed)
    assert final_mse(page) < page.y.var() / 50
    assert np.abs(page.frames[10_000][0] - page.frames[0][0]).max() > 0.5
    ours = page.gradient(page.w, page.beta, page.c, 0)
    assert_allclose(ours[0], page.by_nudging, atol=1e-7)
    parameters = np.hstack([page.w, page.beta, page.c, 0])[None]
    assert_allclose(np.hstack(ours), mse_and_gradient(parameters, page.x, page.y)[1][0])

    frozen = second_post("frames", seed, ("D = np.outer", "D = 0 * np.outer"))
    assert final_mse(frozen) > 5 * final_mse(page)
    with np.errstate(all="ignore"):
        hasty = second_post("frames", seed, ("rate = 0.4", "rate = 1"))
        assert not final_mse(hasty) < 1e6


@cache
def part_two(seed):
    return second_post("by_stretching", seed, ("range(10_001)", "range(31)"))


@pytest.mark.parametrize("seed", range(3))
def test_ridge_regression_needs_only_inner_products(seed):
    page = second_post("equations", seed, ("range(10_001)", "range(31)"))
    ridge = Ridge(page.alpha, fit_intercept=False).fit(page.H, page.targets)
    ours = [page.h @ page.c, page.a @ (page.H @ page.h)]
    assert_allclose(ours, ridge.predict([page.h])[0])


@pytest.mark.parametrize("seed", range(3))
def test_random_cosines_make_a_gaussian_and_the_network_beats_its_kernel(seed):
    page = part_two(seed)
    few, many = (abs(one - np.exp(-(page.x**2) / 2)).max() for one in page.products.values())
    assert many < 0.04 < few
    assert_allclose(page.K, rbf_kernel(page.X, gamma=0.01))
    assert page.error(page.by_kernel) > 15 * page.error(page.fit.network(page.new))


@pytest.mark.parametrize("seed", range(3))
def test_one_round_of_stretching_removes_most_of_the_error_but_not_along_the_axes(seed):
    page = part_two(seed)
    slope = approx_fprime(page.X[0], lambda x: page.kernel(x[None], page.X, 0.01)[0] @ page.a, 1e-6)
    assert_allclose(2 * 0.01 * page.slopes[0], slope, atol=1e-5)
    assert page.shares[-2] > 10 * page.shares[-3]
    assert np.linalg.svdvals(page.plane.T @ page.directions[:, -2:]).min() > 0.9
    assert page.error(page.by_stretching) < page.error(page.by_kernel) / 5

    [cell] = (cell for cell in cells_in(SECOND) if "by_stretching" in cell)
    control = dict(vars(page))
    exec(cell.replace("= directions *", "= np.eye(P) *"), control)
    assert page.error(control["by_stretching"]) > page.error(page.by_kernel)
