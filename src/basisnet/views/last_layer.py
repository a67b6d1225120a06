"""Is the last layer the best linear model on the features?"""

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from basisnet._arrays import Array, sample_weights
from basisnet.estimators import class_weights
from basisnet.feature_model import FeatureModel
from basisnet.last_layer import refit_last_layer
from basisnet.network import Network
from basisnet.objective import Objective
from basisnet.views.inputs import ModelWithData

SMALL = 0.02  # a relative change below this is called none
ILL_CONDITIONED = 1e4  # from here, what training leaves undone can change every digit of a weight


@dataclass(frozen=True, repr=False)
class LastLayerCheck:
    """A model's last layer beside the best linear model on the same features.

    Attributes
    ----------
    verdict : str
        What the numbers below mean, in words.
    refitted : Network or FeatureModel
        The same features under that best model. It is a `Network` if the model is one, with at
        most scalers before it.
    loss, refitted_loss : float
        The training loss before and after, with the penalty on the last layer's weights only.
    held_out_loss, refitted_held_out_loss : float or None
        Mean cross-entropy or mean squared error on `X_test`, before and after.
    identifiable : bool
        Whether the rows and the penalty pin the weights down. If not, ignore `weight_gap`.
    weight_gap : float
        The largest change in a weight, as a fraction of the largest weight.
    output_gap : float
        The root mean square change in the output, as a fraction of the output's spread.
    """

    refitted: Network | FeatureModel
    loss: float
    refitted_loss: float
    weight_gap: float
    output_gap: float
    held_out_loss: float | None = None
    refitted_held_out_loss: float | None = None
    identifiable: bool = True
    verdict: str = ""

    def __repr__(self) -> str:
        lines = [*textwrap.wrap(self.verdict, 72), "", f"{'':14}{'trained':>10}{'refitted':>10}"]
        lines.append(f"Training loss {self.loss:10.4g}{self.refitted_loss:10.4g}")
        if self.held_out_loss is not None:
            lines.append(
                f"Held-out loss {self.held_out_loss:10.4g}{self.refitted_held_out_loss:10.4g}"
            )
        if self.identifiable:
            lines.append(f"Weights moved:  {self.weight_gap:.2%}")
        return "\n".join([*lines, f"Outputs moved:  {self.output_gap:.2%}"])


def last_layer_check(
    model: Any,
    X: Any,
    y: ArrayLike | None,
    X_test: Any = None,
    y_test: ArrayLike | None = None,
    *,
    alpha: float | None = None,
    sample_weight: ArrayLike | None = None,
    task: str | None = None,
    classes: Sequence[Any] | None = None,
) -> LastLayerCheck:
    """Throw away the last layer, fit a linear model in its place, and compare the two.

    If training reached a minimum, nothing moves. `X` and `y` are the rows that the model was
    trained on. Give it `X_test` and `y_test` too, to learn whether the refit predicts better.

    Parameters
    ----------
    alpha : float, optional
        The penalty used in training. An estimator knows its own, and a bare `Network` gets 0. Any
        other model gets the penalty that best explains the size of its last layer's weights.
    sample_weight : array of shape (N,), optional
        The weights given to `fit`, if any. A classifier knows its own `class_weight`.

    Examples
    --------
    >>> import numpy as np
    >>> import basisnet as bn
    >>> from basisnet import views
    >>> X = np.linspace(-3, 3, 50)[:, None]
    >>> model = bn.NetworkRegressor(4, activation="tanh", alpha=0.01, random_state=0)
    >>> check = views.last_layer_check(model.fit(X, np.sin(X[:, 0])), X, np.sin(X[:, 0]))
    >>> check.weight_gap < 0.001
    True
    """
    given = ModelWithData.of(model, X, y, task, classes)
    given.must_be_refittable()
    held_out = None if X_test is None and y_test is None else given.on(X_test, y_test)
    parts, H = given.parts, given.H
    loss, targets = ("cross-entropy", given.Y[:, 0]) if given.classes else ("squared", given.Y)
    w = sample_weights(sample_weight, len(H))
    if class_weight := getattr(parts.estimator, "class_weight", None):
        totals = np.bincount(given.labels, w, len(given.classes))
        w *= class_weights(class_weight, given.classes, totals)[given.labels]

    def centred(c: Array, c0: Array) -> Network:
        if len(given.classes) > 1 and len(c0) > 1:  # softmax ignores what all classes share
            c, c0 = c - c.mean(axis=1, keepdims=True), c0 - c0.mean()
        return Network([c], [c0])

    old = centred(parts.weights, parts.biases)
    on_penalty = ""
    if alpha is None and parts.estimator is None and parts.network is not None:
        alpha, on_penalty = 0.0, "This is for a loss with no penalty: pass alpha for another."
    if alpha is None and (alpha := _known_penalty(given)) is None:
        alpha = _likeliest_penalty(Objective(old, H, targets, loss, 0, w), old.weights[0])
        on_penalty = f"The penalty, alpha={alpha:.2g}, is estimated from the weights."
    best = refit_last_layer(old, H, targets, loss=loss, alpha=alpha, sample_weight=w)
    new = centred(best.weights[0], best.biases[0])

    def scores(head: Network, rows: ModelWithData) -> Array:
        return rows.H @ head.weights[0] + head.biases[0]

    objectives = [Objective(head, H, targets, loss, alpha, w) for head in (old, new)]
    E, new_E = (one.value(one.start) for one in objectives)
    S, new_S, (c,), (new_c,) = scores(old, given), scores(new, given), old.weights, new.weights
    weight_gap = _fraction(abs(new_c - c).max(), abs(c).max())
    output_gap = _fraction(np.linalg.norm(new_S - S), np.linalg.norm(S - S.mean(axis=0)))
    before, after = (held_out.loss(scores(h, held_out)) if held_out else None for h in (old, new))
    obstacle = _why_not_identifiable(given, new_S, w, alpha)
    verdict = [
        f"As a {'classifier' if given.classes else 'regressor'},",
        _on_training_rows(E, new_E, output_gap),
        _on_held_out_rows(given.loss_name, before, after),
        f"The weights are not identifiable: {obstacle}." if obstacle else "",
        on_penalty,
    ]
    refitted = (
        parts.network.with_last_layer(best.weights[0], best.biases[0])
        if parts.network is not None
        else FeatureModel(parts.features, best.weights[0], best.biases[0])
    )
    words = " ".join(filter(None, verdict))
    return LastLayerCheck(
        refitted, E, new_E, weight_gap, output_gap, before, after, not obstacle, words
    )


def _known_penalty(given: ModelWithData) -> float | None:
    estimator, N = getattr(given.parts.estimator, "regressor_", given.parts.estimator), len(given.H)
    if hasattr(estimator, "network_"):
        return estimator.alpha_
    if not hasattr(estimator, "coefs_"):
        return None
    if estimator.solver == "lbfgs":
        return estimator.alpha
    # scikit-learn's other solvers apply the whole penalty to every batch.
    batch_size = 200 if estimator.batch_size == "auto" else estimator.batch_size
    return estimator.alpha * N / min(batch_size, N)


def _likeliest_penalty(unpenalised: Objective, c: Array) -> float:
    """At a minimum, the loss's gradient in the weights is −alpha c / N. Solve that for alpha."""
    slope = unpenalised.network(unpenalised.value_and_gradient(unpenalised.start)[1]).weights[0]
    return max(0.0, _fraction(-unpenalised.total_weight * np.vdot(slope, c), np.vdot(c, c)))


def _why_not_identifiable(given: ModelWithData, S: Array, w: Array, alpha: float) -> str:
    if given.classes and alpha == 0 and (given.predicted(S) == given.labels)[w > 0].all():
        return "the features separate the classes, so with no penalty larger is always better"
    H = np.sqrt(w[:, None]) * (given.H - w @ given.H / w.sum())
    curvatures = np.linalg.eigvalsh(H.T @ H) + alpha
    if loose := int((curvatures <= curvatures[-1] / ILL_CONDITIONED**2).sum()):
        return (
            f"{loose:,} of the {len(curvatures):,} features are constant or nearly combinations "
            "of the others, so very different weights give the same outputs"
        )
    return ""


def _on_training_rows(before: float, after: float, output_gap: float) -> str:
    if output_gap < SMALL:
        return "the last layer is already the best linear model on its features."
    gain = _fraction(before - after, before)
    if gain < SMALL:
        return "the last layer is close to the best: a refit barely lowers the training loss."
    return f"the last layer is short of the best: a refit lowers the training loss by {gain:.0%}."


def _on_held_out_rows(name: str, before: float | None, after: float | None) -> str:
    if before is None or after is None:
        return "Pass X_test and y_test to see whether a refit predicts better."
    change = _fraction(after - before, before)
    if abs(change) < SMALL:
        return f"On held-out rows, a refit hardly changes the {name}."
    if change < 0:
        return f"On held-out rows it lowers the {name} by {-change:.0%}, so use the refit."
    return f"On held-out rows it raises the {name} by {change:.0%}, so keep the trained layer."


def _fraction(part: Any, whole: Any) -> float:
    if part == 0:
        return 0.0
    return float(part / whole) if whole else np.inf
