import numpy as np
import pytest
from scipy.optimize import brentq

from basisnet import Network
from basisnet.bases import random_steps
from basisnet.lessons.common.bumps import Y
from basisnet.lessons.learned_bases import experiments as learned_bases
from basisnet.lessons.learned_bases import figures
from basisnet.lessons.learned_bases.experiments import WIDTHS, _learn
from basisnet.targets import two_bumps
from tests.lessons.limits import clipped


@pytest.fixture(scope="module", params=[0, 7, 14])
def seed(request):
    return request.param


@pytest.fixture(scope="module")
def three(seed):
    return learned_bases.three_bases(range(seed, seed + 7))


def assert_one_step_on_each_flank(net):
    """A flank runs from a bump's top to where it has fallen to a tenth of the lower bump."""
    feet = [brentq(lambda x: two_bumps(x) - 0.06, *ends) for ends in [(-3, -1.5), (-1.5, -0.5)]]
    feet += [brentq(lambda x: two_bumps(x) - 0.06, *ends) for ends in [(-0.5, 1), (1, 3)]]
    flanks = [(feet[0], -1.5), (-1.5, feet[1]), (feet[2], 1), (1, feet[3])]
    centres = np.sort(-net.biases[0] / net.weights[0][0])
    assert all(a < centre < b for centre, (a, b) in zip(centres, flanks, strict=True))


def test_from_six_units_learned_beats_fourier_and_fourier_beats_random(three):
    assert (three.learned.median_mse < three.fourier.median_mse)[1:].all()
    assert (three.fourier.median_mse < three.random.median_mse)[2:].all()


def test_four_learned_steps_sit_on_the_four_flanks(three):
    assert_one_step_on_each_flank(three.learned.typical[WIDTHS.index(4)])
    assert three.learned.mse_at(4) < three.fourier.mse_at(4) / 100


def test_sixteen_random_steps_do_not_match_four_learned_ones(three):
    assert three.random.mse_at(16) > three.learned.mse_at(4)


def test_counted_by_numbers_fitted_the_gap_is_small(three):
    four_steps = three.learned.typical[WIDTHS.index(4)]
    assert four_steps.n_parameters == 12 + 1
    assert 0.1 < three.fourier.mse_at(12) / three.learned.mse_at(4) < 10


def test_the_starting_guess_matters(three):
    spread = three.learned.mse.max(axis=1) / three.learned.mse.min(axis=1)
    assert np.median(spread) > 30


def moves_when_a_unit_is_added(seed, M=3):
    """How far each of a trained network's parameters goes when it trains on with one more unit."""
    before, spare = _learn(random_steps(M, seed), Y), random_steps(M + 1, seed)
    w = np.hstack([before.weights[0], spare.weights[0][:, M:]])
    beta = np.append(before.biases[0], spare.biases[0][M])
    c = np.vstack([before.weights[1], [[0.0]]])
    after = _learn(Network([w, c], [beta, before.biases[1]], "tanh"), Y)
    moves = [after.weights[0] - w, after.biases[0] - beta, after.weights[1] - c]
    return np.abs([move.ravel()[:M] for move in moves]).ravel()


@pytest.mark.parametrize("seed", range(8))
def test_adding_a_unit_moves_every_old_weight(seed):
    moves = moves_when_a_unit_is_added(seed)
    assert moves.min() > 1e-6  # a Fourier coefficient moves by less than 1e-14
    assert moves.max() > 0.1


def test_the_home_page_network_goes_up_down_up_down():
    snapshots = learned_bases.watch_training()
    final = snapshots.networks[-1]
    assert_one_step_on_each_flank(final)
    assert np.sign(final.weights[1][:, 0] * final.weights[0][0]).tolist() == [1, -1, 1, -1]
    assert learned_bases.mse_between_samples(final) < 1e-3


def test_the_figure_of_the_three_bases_shows_every_fit_whole(three):
    assert clipped(figures.three_bases(three)) == []


def test_the_home_page_figure_shows_every_step_whole():
    assert clipped(figures.at_a_glance(learned_bases.watch_training())) == []
