"""The controls of an interactive figure. Each has a list of values and is a native input."""

import html
import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from numbers import Real
from typing import Any

import numpy as np

from basisnet._arrays import Array
from basisnet.figures.text import as_html


def short_text(value: Any, among: Array) -> str:
    """A float in three digits, or in as many more as tell it well from those that it is `among`."""
    if not isinstance(value, float | np.floating) or not np.isfinite(value):
        return str(value)
    value = float(value)
    gap = np.nanmin(np.abs(among[among != value] - value), initial=np.inf)
    # A range that steps through zero misses it by a rounding error.
    if among.min() < 0 < among.max() and abs(value) < 1e-12 * gap:
        return "0"
    forms = [float(f"{value:.{digits}g}") for digits in range(3, 18)]
    # A value that was typed, such as 0.03125, is shown whole.
    fewest = 3 if abs(forms[3] - value) <= 1e-12 * abs(value) else 0
    form = next(form for form in forms[fewest:] if abs(form - value) <= gap / 20)
    return repr(form).removesuffix(".0")


class Control(ABC):
    """`name` is the keyword under which the figure's `draw` function receives the value."""

    def __init__(self, name: str, label: str, values: Iterable[Any], start: Any) -> None:
        self.name, self.label, self.values = name, label, list(values)
        if len(self.values) < 2:
            raise ValueError(f"control {name!r} needs at least two values")
        self._numbers = np.array([v if isinstance(v, Real) else np.nan for v in self.values], float)
        self.start = 0 if start is None else self.index(start)

    def index(self, value: Any) -> int:
        """Where `value` is in `values`, allowing for the rounding errors of `np.linspace`."""
        if value in self.values:
            return self.values.index(value)
        if isinstance(value, Real):
            distances = np.abs(self._numbers - float(value))
            nearest, second = np.argsort(distances)[:2]
            if distances[nearest] < 1e-5 * distances[second] < np.inf:
                return int(nearest)
        raise ValueError(f"control {self.name!r} has no value {value!r}: {self.values}")

    @abstractmethod
    def html(self) -> str:
        """The input. Its position in `values` is a slider's value, or the sum of ticked boxes'."""

    def _box(self, kind: str, value: int, checked: bool, text: str, role: str = "") -> str:
        attributes = f'type="{kind}" name="{self.name}" value="{value}"{role}{" checked" * checked}'
        return f"<label><input {attributes}><span>{as_html(text)}</span></label>"

    def _group(self, boxes: Iterable[str]) -> str:
        label = html.escape(self.label)
        return (
            f'<div class="bn-control bn-boxes" role="group" aria-label="{label}">'
            f'<span aria-hidden="true">{as_html(self.label)}</span>'
            f"<div>{''.join(boxes)}</div></div>"
        )


class Slider(Control):
    """One of an ordered list of values, each shown as `text(value)`.

    Parameters
    ----------
    name : str
        The keyword under which `draw` receives the value.
    label : str
    values : at least two
    start : one of `values`; by default the first
    text : function from a value to a string; by default, a few digits
    play : bool
        Adds a button that moves the slider through its values.
    """

    def __init__(
        self,
        name: str,
        label: str,
        values: Iterable[Any],
        start: Any = None,
        text: Callable[[Any], str] | None = None,
        play: bool = False,
    ) -> None:
        super().__init__(name, label, values, start)
        self.play = play
        text = text or (lambda value: short_text(value, self._numbers))
        self.texts = [text(value).replace("-", "−") for value in self.values]

    def html(self) -> str:
        texts = html.escape(json.dumps(self.texts, ensure_ascii=False))
        shown = html.escape(self.texts[self.start])
        return '<button type="button" class="bn-play">Play</button>' * self.play + (
            f'<label class="bn-control bn-slider"><span>{as_html(self.label)}</span>'
            f'<input type="range" name="{self.name}" min="0" max="{len(self.values) - 1}" '
            f'value="{self.start}" aria-valuetext="{shown}" data-texts="{texts}">'
            f'<span class="bn-value" aria-hidden="true" '
            f'style="min-width:{max(map(len, self.texts))}ch">{shown}</span></label>'
        )


class Choice(Control):
    """One of a few options: their labels, or a mapping from label to value."""

    def __init__(
        self, name: str, label: str, options: Mapping[str, Any] | Iterable[str], start: Any = None
    ) -> None:
        labelled = options if isinstance(options, Mapping) else {text: text for text in options}
        super().__init__(name, label, labelled.values(), start)
        self.texts = list(labelled)

    def html(self) -> str:
        texts = enumerate(self.texts)
        return self._group(self._box("radio", i, i == self.start, text) for i, text in texts)


class Toggle(Control):
    """A switch, whose value is True or False."""

    def __init__(self, name: str, label: str, start: bool = False) -> None:
        super().__init__(name, label, [False, True], start)

    def html(self) -> str:
        box = self._box("checkbox", 1, bool(self.start), self.label, ' role="switch"')
        return f'<div class="bn-control bn-switch">{box}</div>'


class Toggles(Control):
    """A row of tick boxes, all ticked unless `start` says. Its value is a tuple of booleans."""

    def __init__(
        self, name: str, label: str, options: Iterable[str], start: tuple[bool, ...] | None = None
    ) -> None:
        self.texts = list(options)
        bits = range(len(self.texts))
        values = [tuple(bool(i >> bit & 1) for bit in bits) for i in range(2 ** len(bits))]
        super().__init__(name, label, values, start or values[-1])

    def html(self) -> str:
        ticked = self.values[self.start]
        texts = enumerate(self.texts)
        return self._group(self._box("checkbox", 1 << i, ticked[i], text) for i, text in texts)
