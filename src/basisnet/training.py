"""Starting weights, and training from them."""

from collections.abc import Callable, Sequence, Sized
from dataclasses import dataclass
from itertools import pairwise
from math import ceil

import numpy as np
from numpy.typing import ArrayLike

from basisnet import solvers
from basisnet._arrays import Array, real_number, whole_number
from basisnet.activations import activation_named
from basisnet.network import Network
from basisnet.objective import Objective

__all__ = ["Fit", "initial_network", "train"]

MOMENTUM = {"gd": 0.0, "momentum": 0.9}
SOLVERS = ("auto", "lm", "lbfgs", "adam", *MOMENTUM)
# Levenberg–Marquardt's curvature matrix then takes 128 MB, and the others about 2 GB in all.
MOST_PARAMETERS = {"lm": 4000, "lbfgs": 5_000_000, "adam": 20_000_000}
MOST_FULL_BATCH_ROWS = 1000  # With more, "auto" prefers Adam to L-BFGS.
PATIENCE = 10  # iterations over which progress is judged
BATCH_PATIENCE = 100  # and at least this many steps on batches, as momentum can carry it uphill

OnStep = Callable[[int, Network, float], object]


@dataclass(frozen=True)
class Fit:
    """A trained network, its loss E, the iterations taken, and whether E had stopped falling."""

    network: Network
    loss: float
    n_iter: int
    converged: bool


def initial_network(sizes: Sequence[int], activation: str = "tanh", seed: int = 0) -> Network:
    """Random starting weights, for inputs of about unit size.

    Each unit's z then covers the range where its activation bends, and the biases put the bends
    in different places.

    Parameters
    ----------
    sizes : sequence of int
        The number of inputs, of units in each hidden layer, and of outputs. They may make at most
        20 million parameters.
    activation : {"tanh", "relu", "sigmoid", "cos", "identity"}
    seed : int

    Examples
    --------
    >>> from basisnet.training import initial_network
    >>> initial_network((1, 6, 6, 1), "tanh", seed=0).n_parameters
    61
    """
    if not isinstance(sizes, Sized) or len(sizes) < 2:
        raise ValueError(f"sizes must be (inputs, any hidden widths, outputs), not {sizes!r}")
    sizes = [whole_number(f"sizes[{i}]", size, 1) for i, size in enumerate(sizes)]
    n_parameters = sum((n_in + 1) * n_out for n_in, n_out in pairwise(sizes))
    if n_parameters > (most := max(MOST_PARAMETERS.values())):
        raise ValueError(
            f"layers of sizes {tuple(sizes)} have {n_parameters:,} parameters, "
            f"and training takes at most {most:,}"
        )
    gain = activation_named(activation).gain
    rng = np.random.default_rng(whole_number("seed", seed))
    weights, biases = [], []
    for n_in, n_out in pairwise(sizes[:-1]):
        weights.append(rng.normal(0, gain / np.sqrt(n_in), (n_in, n_out)))
        biases.append(rng.uniform(-gain / 2, gain / 2, n_out))
    weights.append(rng.normal(0, 0.5 / np.sqrt(sizes[-2]), sizes[-2:]))
    biases.append(np.zeros(sizes[-1]))
    return Network(weights, biases, activation)


def choose_solver(net: Network, N: int) -> str:
    """The solver that "auto" means for this network on N samples."""
    # A step of Levenberg–Marquardt costs N × outputs × parameters², and its quadratic model
    # does not see ReLU's creases coming, so it stalls on them.
    is_small = net.n_parameters <= 300 and N * net.sizes[-1] * net.n_parameters**2 <= 2e8
    if is_small and (net.activation != "relu" or len(net.weights) == 1):
        return "lm"
    suits_lbfgs = N <= MOST_FULL_BATCH_ROWS and net.n_parameters <= MOST_PARAMETERS["lbfgs"]
    return "lbfgs" if suits_lbfgs else "adam"


def train(
    net: Network,
    X: ArrayLike,
    y: ArrayLike,
    *,
    loss: str = "squared",
    alpha: float = 0.0,
    solver: str = "auto",
    max_iter: int = 500,
    tol: float = 1e-8,
    seed: int = 0,
    on_step: OnStep | None = None,
    learning_rate: float = 0.01,
    batch_size: int = 128,
    sample_weight: ArrayLike | None = None,
    l1: float = 0.0,
) -> Fit:
    """Minimise E = (Σ loss + ½ α Σ W² + α₁ Σ |W|) / N, starting from `net`. Nothing is rescaled.

    Parameters
    ----------
    net : Network
    X : array of shape (N, P), or (N,) for one input
    y : array of shape (N,) or (N, outputs)
        For cross-entropy, class numbers from 0. Two classes need only one output.
    loss : {"squared", "cross-entropy"}
        Half the squared error, or minus the log of the right class's probability.
    alpha : float
        The strength of the penalty on weights. Biases are free.
    solver : {"auto", "lm", "lbfgs", "adam", "gd", "momentum"}
        Levenberg–Marquardt, L-BFGS or Adam, among which "auto" chooses by the problem's size; or
        gradient descent, plain or with a momentum of 0.9. The first takes at most 4,000
        parameters, the second 5 million and the rest 20 million. The last three work on batches.
    max_iter : int
        The most iterations to take. On batches, one iteration is one pass through the samples.
    tol : float
        Training has converged when ten iterations (on batches, at least 100 steps) lower E by less
        than this, or when no step lowers it at all. With 0, only the second can end it early.
        A run of "gd" or "momentum" that ends above its start has not converged.
    seed : int
        Sets the order of the batches.
    on_step : callable, optional
        Called as `on_step(iteration, network, loss)` at the start (0) and after each iteration.
        On batches, the loss is the mean over that pass.
    learning_rate : float
        η, the step size on batches.
    batch_size : int
        The most samples in a batch.
    sample_weight : array of shape (N,), optional
        A sample of weight k counts as k samples, in the sum and in N.
    l1 : float
        α₁, the strength of the L1 penalty, which sets some weights to zero. Not for "lm".

    Examples
    --------
    >>> import numpy as np
    >>> from basisnet.training import initial_network, train
    >>> x = np.linspace(-2, 2, 50)
    >>> fit = train(initial_network((1, 4, 1), "tanh", seed=0), x, np.sin(x))
    >>> fit.converged, fit.loss < 1e-6
    (True, True)
    """
    objective = Objective(net, X, y, loss, alpha, sample_weight, l1)
    if not isinstance(solver, str) or solver not in SOLVERS:
        raise ValueError(f"solver must be one of {', '.join(SOLVERS)}, not {solver!r}")
    if solver == "auto":
        solver = choose_solver(net, objective.N)
        if solver == "lm" and objective.has_l1:
            solver = "lbfgs"
    if solver == "lm" and objective.has_l1:
        raise ValueError('solver "lm" needs a smooth loss, so l1 must be 0: use "lbfgs"')
    if net.n_parameters > (limit := MOST_PARAMETERS.get(solver, MOST_PARAMETERS["adam"])):
        able = [f'"{name}"' for name, most in MOST_PARAMETERS.items() if net.n_parameters <= most]
        raise ValueError(
            f'solver "{solver}" takes at most {limit:,} parameters, and this '
            f"network has {net.n_parameters:,}: use {' or '.join(able) or 'a smaller one'}"
        )
    rng = np.random.default_rng(whole_number("seed", seed))
    learning_rate = real_number("learning_rate", learning_rate, positive=True)
    batch_size = whole_number("batch_size", batch_size, 1)
    patience = PATIENCE
    if solver not in ("lm", "lbfgs"):
        patience = max(PATIENCE, BATCH_PATIENCE // ceil(objective.N / batch_size))
    progress = _Progress(
        objective, whole_number("max_iter", max_iter), real_number("tol", tol), patience, on_step
    )

    # A trial step may overflow. Solvers reject such steps, and _Progress refuses what remains.
    with np.errstate(over="ignore", invalid="ignore"):
        if not progress.should_stop(objective.start, objective.value(objective.start)):
            if solver == "lm":
                solvers.levenberg_marquardt(objective, progress.should_stop)
            elif solver == "lbfgs":
                solvers.lbfgs(objective, progress.should_stop)
            else:
                move = (
                    solvers.adam(learning_rate, net.n_parameters)
                    if solver == "adam"
                    else solvers.descent(learning_rate, MOMENTUM[solver])
                )
                solvers.by_batches(objective, progress.should_stop, move, rng, batch_size)
        end, E = progress.parameters, objective.value(progress.parameters)
    # A run that diverges has also stopped falling.
    has_risen = solver in MOMENTUM and not progress.lowest[0] >= E
    return Fit(objective.network(end), E, progress.n_iter, progress.converged and not has_risen)


class _Progress:
    """One stopping rule for every solver."""

    def __init__(
        self, objective: Objective, max_iter: int, tol: float, patience: int, on_step: OnStep | None
    ) -> None:
        self.objective, self.max_iter, self.tol, self.on_step = objective, max_iter, tol, on_step
        self.patience = patience
        self.parameters = objective.start
        self.n_iter = -1
        self.lowest: list[float] = []  # the lowest E so far, at each iteration
        self.converged = True  # unless the iterations run out first

    def should_stop(self, parameters: Array, E: float) -> bool:
        self.parameters = parameters
        self.n_iter += 1
        if not np.isfinite(E):
            raise ValueError(
                f"the loss overflowed at iteration {self.n_iter}: "
                "rescale X and y, or lower learning_rate"
            )
        if self.on_step:
            self.on_step(self.n_iter, self.objective.network(parameters), E)
        self.lowest.append(min([E, *self.lowest[-1:]]))
        recent = self.lowest[-1 - self.patience :]
        if len(recent) > self.patience and recent[0] - recent[-1] < self.tol:
            return True
        self.converged = self.n_iter < self.max_iter
        return not self.converged
