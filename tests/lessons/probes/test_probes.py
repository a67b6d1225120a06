import numpy as np
import pytest

from basisnet.datasets import digits
from basisnet.lessons.common.digits import DigitSplit
from basisnet.lessons.probes.experiments import hidden_space, probe_accuracies, templates


@pytest.fixture(scope="module", params=range(8))
def seed(request):
    return request.param


@pytest.fixture(scope="module")
def table(seed):
    return probe_accuracies(range(seed, seed + 1))


@pytest.mark.parametrize("M", [2, 4, 8])
def test_a_few_learned_features_beat_pca_which_beats_random_ones(table, M):
    j = table.widths.index(M)
    assert (table.learned[:, j] > table.pca[:, j]).all()
    assert (table.pca[:, j] > table.random[:, j] + 0.15).all()


def test_at_eight_features_most_of_the_lead_over_pca_comes_from_the_labels(table):
    pca, lda, learned = (a[:, table.widths.index(8)] for a in (table.pca, table.lda, table.learned))
    assert (lda - pca > learned - lda).all()
    assert (learned > lda).all()


def test_eight_learned_features_are_worth_about_all_the_pixels_and_fewer_are_not(table):
    assert np.abs(table.learned[:, table.widths.index(8)] - table.pixels).max() < 0.02
    assert (table.learned[:, table.widths.index(4)] < table.pixels - 0.03).all()


def test_with_many_features_learning_them_gains_almost_nothing(table):
    assert np.abs(table.learned[:, -1] - table.random[:, -1]).max() < 0.015
    assert np.abs(table.learned[:, -1] - table.pixels).max() < 0.03


def test_the_probe_does_not_care_about_the_size_of_features():
    split = DigitSplit.of(*digits(), 0.1, 0)
    assert split.probe(lambda X: 1024 * X) == split.probe()


@pytest.mark.parametrize("seed", range(10))
def test_training_makes_the_hidden_plane_one_where_a_linear_model_works(seed):
    space = hidden_space(seed)
    assert space.probes[0] < 0.8
    trained = space.networks[-1]
    scores = space.features[-1] @ trained.weights[-1] + trained.biases[-1]
    assert min(space.probes[-1], np.mean(scores.argmax(axis=1) == space.y)) > 0.95

    def share_of_variance_within_classes(H):
        return np.mean([H[space.y == k].var(axis=0).sum() for k in range(3)]) / H.var(axis=0).sum()

    before, after = map(share_of_variance_within_classes, space.features[[0, -1]])
    assert after < before / 2


@pytest.mark.parametrize("seed", range(5))
def test_weights_turn_from_noise_into_patches_and_leave_the_blank_margin(seed):
    def likeness_to_pixel_below(pictures):
        return np.corrcoef(pictures[:, :-1].ravel(), pictures[:, 1:].ravel())[0, 1]

    weights = templates(seed)
    assert abs(likeness_to_pixel_below(weights.before)) < 0.15
    assert likeness_to_pixel_below(weights.after) > 0.2
    assert np.abs(weights.after[:, :, 0]).mean() < 0.2 * np.abs(weights.after[:, :, 2:6]).mean()
