"""The claims of Part 1 of "Reading the features"."""

from functools import cache

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.spatial.distance import pdist

from basisnet.lessons.clock import experiments, figures, waves
from tests.lessons.limits import clipped

grokking = cache(experiments.grokking)
each_seed = pytest.mark.parametrize("seed", range(3))
KEEP, GUESSING = "All but the wave", 0.1  # a guess is right 1 time in 23, on about 160 pairs


def test_a_known_wave_is_read_off_exactly():
    angles = 2 * np.pi * np.arange(23)[:, None] / 23
    phases = np.array([0.3, -1, 2])[:, None, None]
    strong, weak = 2 * np.cos(4 * angles + phases), np.sin(7 * angles + 0 * phases)
    weights = 5 + strong + weak
    assert waves.frequencies(weights) == [4]
    assert waves.purity(weights) == pytest.approx(4 / 5)
    assert_allclose(waves.phases(weights), phases[:, 0])
    assert_allclose(waves.EDITS[KEEP](weights), strong, atol=1e-12)
    assert_allclose(waves.EDITS["The wave"](weights), 5 + weak)
    assert_allclose(waves.EDITS["The runner-up"](weights), 5 + strong)


@each_seed
def test_it_memorises_and_much_later_generalises(seed):
    run = grokking("sum", seed)
    assert run.train_accuracy(50) == 1
    assert run.test_accuracy(50) < 1 / 23
    assert run.test_accuracy(100) < 0.3
    assert run.test_accuracy() > 0.99


@each_seed
def test_a_fixed_kernel_fails_and_one_that_learns_does_not(seed):
    run = grokking("sum", seed)
    rivals = experiments.rivals(run.table, run.known)
    assert rivals["fixed"] < 0.01 and rivals["recursive"] > 0.75


@each_seed
def test_the_units_become_waves_whose_phases_add(seed):
    run = grokking("sum", seed)
    assert run.purity(0) < 0.25 < run.purity(50) < 0.45 and run.purity() > 0.85
    assert np.bincount(waves.frequencies(run.weights()), minlength=12)[1:].min() >= 3
    assert run.phase_gap < 5
    # A square wave's next harmonic is its third.
    n, runner_up = (waves.frequencies(run.weights(), rank) for rank in (1, 2))
    assert np.mean(runner_up == np.minimum(3 * n % 23, -3 * n % 23)) > 0.7


@each_seed
def test_the_scores_are_roughly_the_sum_of_eleven_cosines(seed):
    Wa, Wb, C = grokking("sum", seed).weights()
    scores = (Wa[:, None] + Wb) ** 2 @ C.T
    a, b, k = np.indices(scores.shape)
    formula = sum(np.cos(2 * np.pi * n * (a + b - k) / 23) for n in range(1, 12))
    assert_allclose(formula, np.where((a + b) % 23 == k, 11, -0.5))
    scores -= scores.mean(axis=-1, keepdims=True)
    assert np.corrcoef(scores.ravel(), formula.ravel())[0, 1] > 0.8


@each_seed
def test_each_change_does_what_the_reading_predicts(seed):
    run = grokking("sum", seed)
    assert run.test_accuracy(delete=KEEP) > 0.99
    assert run.test_accuracy(delete="The runner-up") > 0.98
    assert max(run.test_accuracy(step, "The wave") for step in figures.SHOWN[1:]) < GUESSING
    assert run.shifted_accuracy(1, -1) > 0.95
    assert run.shifted_accuracy(1, 1) < GUESSING
    assert np.mean(waves.shifted(run.weights(), (1, -1))[:2] != run.weights()[:2]) > 0.9


@each_seed
def test_the_waves_are_there_early_and_the_filter_does_not_invent_them(seed):
    run, no_decay = grokking("sum", seed), grokking("sum", seed, 0)
    assert run.test_accuracy(50, KEEP) > 0.95
    assert no_decay.test_accuracy() < GUESSING and no_decay.test_accuracy(delete=KEEP) > 0.95
    no_rule = grokking("random", seed)
    assert no_rule.train_accuracy() == 1
    assert max(run.test_accuracy(0, KEEP), no_rule.test_accuracy(delete=KEEP)) < GUESSING


@each_seed
def test_a_product_groks_and_its_waves_show_in_the_order_of_powers(seed):
    run, order = grokking("product", seed), waves.powers_of(5, 23)
    assert order[:6] == [1, 5, 2, 10, 4, 20] and sorted(order) == list(range(1, 23))
    assert run.train_accuracy(50) > 0.98 and run.test_accuracy(50) < 0.2
    assert run.test_accuracy() > 0.97
    assert waves.purity(run.weights()[:, 1:]) < run.purity(0) + 0.05
    assert waves.purity(run.weights()[:, order]) > 0.85


@each_seed
def test_each_clock_face_counts_n_places_at_a_time_and_the_votes_pick_the_answer(seed):
    figure = figures.votes(grokking("sum", seed))
    for n in range(1, 12):
        numbers = figure.view(n=n).panels[0]["data"][-1]
        clockwise = np.arctan2(numbers["x"], numbers["y"])
        agreement = np.exp(1j * (clockwise - 2 * np.pi * n * np.arange(23) / 23)).mean()
        assert abs(agreement) > 0.95
        labels = np.array([numbers["x"], numbers["y"]], dtype=float).T
        assert pdist(labels).min() > 0.25
    answer, highest = (part.split()[-1] for part in figure.view(n=11).readout[:-1].split(". "))
    assert answer == highest


def test_no_figure_cuts_off_what_it_draws():
    run = grokking("sum", 0)
    for figure in (figures.votes(run), figures.unit_waves(run)):
        assert clipped(figure) == []
