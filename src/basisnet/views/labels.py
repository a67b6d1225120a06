"""What the head's outputs mean: quantities or classes, and which label belongs to which output.

The answer comes from the model or from the call. How well a reading fits is never consulted.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from basisnet.adapters.adapted import Adapted, plain

TASKS = ("classification", "regression")


def classes_of(parts: Adapted, y: Any, task: str | None, classes: Any) -> list[Any]:
    """The labels in the order of the head's outputs. For a regressor the list is empty."""
    if task is not None and task not in TASKS:
        raise ValueError(f"task must be one of {TASKS}, not {task!r}")
    if task and parts.task and task != parts.task:
        raise ValueError(f"task is {task!r}, but the model was made for {parts.task}")
    task, K, labels = task or parts.task, max(len(parts.biases), 2), plain(y)
    if classes is not None and task == "regression":
        raise ValueError("classes is given, but the task is regression")
    if task == "regression":
        return []
    if labels.ndim == 0 or labels.size != len(labels):  # Each row has several targets or labels.
        if classes is not None or (task and parts.link != "sigmoid"):
            raise ValueError(f"y must hold one label for each row, but has shape {labels.shape}")
        if parts.link != "sigmoid" and np.isin(labels, (0, 1)).all():
            raise ValueError(
                "y has several columns of 0s and 1s, and the model does not say what its outputs "
                "are. If each row has one class, pass one column of labels. If the outputs were "
                'fitted to y by squared error, pass task="regression". The logits of a multilabel '
                "loss are not supported"
            )
        return []
    if classes is not None or parts.classes:
        return list(parts.classes) if classes is None else _checked(classes, parts)
    try:
        distinct = np.unique(labels).tolist()
    except TypeError:
        raise ValueError("y mixes text with numbers or missing values") from None
    if len(parts.biases) == 1 and not task and not _are_text(distinct):
        if len(distinct) > 2:
            return []
        if parts.link != "sigmoid":
            raise ValueError(
                f"y holds only {distinct}, and the model does not say what its one output is. If "
                'it was fitted to y by squared error, pass task="regression". If it is a logit, '
                "pass classes=[the label for a negative output, the label for a positive one]"
            )
    if not (holds_zero(y) and set(distinct) <= set(range(K))):
        raise ValueError(
            f"y holds {_shown(distinct)}, and the model does not say which of its outputs is for "
            f"which label. Pass classes={_wanted(parts)}"
        )
    return distinct if len(distinct) == K else list(range(K))


def holds_zero(y: Any) -> bool:
    """Only a 0 among the labels shows that they count the outputs from 0, and not from 1."""
    return 0 in plain(y).ravel().tolist()


def numbered(
    name: str, y: Any, classes: list[Any], parts: Adapted, from_zero: bool
) -> NDArray[np.intp]:
    """Each label's place among the classes.

    Classes that are text may be names for numbers in y: an estimator's own, or the outputs'
    positions if `from_zero`.
    """
    number = {label: k for k, label in enumerate(classes)}
    if _are_text(classes) and parts.estimator is not None:
        number |= {label: k for k, label in enumerate(parts.classes) if not isinstance(label, str)}
    elif _are_text(classes) and from_zero:
        number |= {k: k for k in range(len(classes))}
    labels = plain(y).ravel().tolist()
    if unknown := [label for label in labels if label not in number]:
        message = f"{name} holds {unknown[0]!r}, but the model's classes are {_shown(classes)}"
        if parts.estimator is None:
            message += f". Pass classes={_wanted(parts)}"
        raise ValueError(message)
    return np.array([number[label] for label in labels], np.intp)


def _checked(classes: Any, parts: Adapted) -> list[Any]:
    K, is_flat = max(len(parts.biases), 2), np.ndim(classes) == 1
    names = [one.item() if hasattr(one, "item") else one for one in classes] if is_flat else []
    if len(names) != K or len(set(names)) != K:
        raise ValueError(f"classes must be {_wanted(parts)}")
    if parts.estimator is not None and set(names) == set(parts.classes) and names != parts.classes:
        raise ValueError(f"classes is {names}, but the model's own order is {parts.classes}")
    return names


def _wanted(parts: Adapted) -> str:
    """What `classes` must be, for an error message."""
    if (K := len(parts.biases)) == 1:
        return "[the label for a negative logit, the label for a positive one]"
    return f"[{K:,} different labels, written as in y, in the order of the outputs]"


def _shown(labels: list[Any]) -> str:
    return str(labels) if len(labels) <= 20 else f"{labels[:20]} and more"


def _are_text(labels: Sequence[Any]) -> bool:
    return all(isinstance(label, str) for label in labels)
