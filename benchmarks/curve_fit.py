"""The post's 1-6-6-1 network: `NetworkRegressor` against SciPy's optimisers.

Run with `python -m benchmarks.curve_fit`. Every rival starts from the regressor's own starting
weights on the same standardised data, and has its derivatives written out for this one network.
Those with exact derivatives are stopped as soon as they match the regressor's error on that seed.
"""

import time
from collections.abc import Callable
from functools import partial
from typing import Literal

import numpy as np
from scipy.optimize import OptimizeResult, least_squares, minimize
from sklearn.utils import check_random_state
from threadpoolctl import threadpool_limits

import basisnet as bn
from basisnet._arrays import Array
from basisnet.derivatives import flatten
from basisnet.targets import two_bumps
from basisnet.training import initial_network

SEEDS = range(15)
X = np.linspace(-np.pi, np.pi, 200)[:, None]
y = two_bumps(X[:, 0])
U, v = X / X.std(), (y - y.mean()) / y.std()  # standardised
ONES, SCALE = np.ones(len(y)), float(y.var()) / len(y)
MOST_STEPS = 5000


def forward(p: Array) -> tuple[Array, Array, Array]:
    """Both hidden layers and the residuals, with no generality to pay for."""
    G = np.tanh(U * p[:6] + p[6:12])
    H = np.tanh(G @ p[12:48].reshape(6, 6) + p[48:54])
    return G, H, H @ p[54:60] + p[60] - v


def mse(p: Array) -> float:
    """In the units of y."""
    residual = forward(p)[2]
    return float(residual @ residual) * SCALE


def mse_and_gradient(p: Array) -> tuple[float, Array]:
    G, H, residual = forward(p)
    second = residual[:, None] * p[54:60] * (1 - H * H)
    first = second @ p[12:48].reshape(6, 6).T * (1 - G * G)
    by_layer = U.T @ first, ONES @ first, G.T @ second, ONES @ second, residual @ H, residual.sum()
    return float(residual @ residual) * SCALE, 2 * SCALE * np.concatenate(by_layer, axis=None)


def jacobian(p: Array) -> Array:
    G, H, _ = forward(p)
    second = p[54:60] * (1 - H * H)
    first = second @ p[12:48].reshape(6, 6).T * (1 - G * G)
    between = (G[:, :, None] * second[:, None, :]).reshape(-1, 36)
    return np.column_stack([U * first, first, between, second, H, ONES])


def bfgs(start: Array, goal: float) -> float:
    def stop_at_goal(intermediate_result: OptimizeResult) -> None:
        if intermediate_result.fun <= goal:
            raise StopIteration

    fit = minimize(
        mse_and_gradient, start, jac=True, method="BFGS", callback=stop_at_goal,
        options={"gtol": 0, "maxiter": MOST_STEPS},
    )  # fmt: skip
    return float(fit.fun)


def bfgs_by_differences(start: Array, goal: float) -> float:
    """At SciPy's defaults, as a newcomer would call it."""
    return float(minimize(mse, start, method="BFGS").fun)


def with_jacobian(method: Literal["lm", "trf"], start: Array, goal: float) -> float:
    def residuals(p: Array) -> Array:
        residual = forward(p)[2]
        if (error := float(residual @ residual) * SCALE) <= goal:
            raise StopIteration(error)  # "lm" takes no callback
        return residual

    try:
        # Scaling by the Jacobian, which is the default of "lm", is slower here.
        fit = least_squares(
            residuals, start, jacobian, method=method, x_scale=1.0, gtol=1e-15, max_nfev=MOST_STEPS
        )
    except StopIteration as reached:
        return float(reached.value)
    return mse(fit.x)


def regressor(seed: int) -> float:
    model = bn.NetworkRegressor((6, 6), activation="tanh", alpha=0, random_state=seed).fit(X, y)
    return 2 * model.loss_ * float(y.var())


def starting_weights(seed: int) -> Array:
    """Those that the regressor draws for this `random_state`."""
    start = initial_network((1, 6, 6, 1), "tanh", check_random_state(seed).randint(2**31 - 1))
    return flatten(list(zip(start.weights, start.biases, strict=True)))


def timed(fit: Callable[[], float]) -> tuple[float, float]:
    start = time.process_time()
    error = fit()
    return time.process_time() - start, error


RIVALS: dict[str, Callable[[Array, float], float]] = {
    "BFGS, exact gradients": bfgs,
    "BFGS, finite differences": bfgs_by_differences,
    "least_squares, lm": partial(with_jacobian, "lm"),
    "least_squares, trf": partial(with_jacobian, "trf"),
}


def main() -> None:
    runs = []
    for seed in SEEDS:
        ours, start = timed(partial(regressor, seed)), starting_weights(seed)
        runs.append([ours, *(timed(partial(rival, start, ours[1])) for rival in RIVALS.values())])
    medians = np.median(runs, axis=0)
    for name, (seconds, error) in zip(["NetworkRegressor", *RIVALS], medians, strict=True):
        ratio = seconds / medians[0, 0]
        print(f"{name:>24} {1e3 * seconds:6.0f} ms  ratio {ratio:5.1f}  MSE {error:.1e}")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
