"""The parts of the report that measure the model: a sentence, then its picture or table."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from basisnet._arrays import Array
from basisnet.adapters.adapted import INPUTS, PREPARED
from basisnet.figures import plots
from basisnet.figures.interactive import plotly_figure
from basisnet.figures.palette import GOLD, MUTED, PURPLE, TEAL
from basisnet.figures.text import percent, signed
from basisnet.views import marks
from basisnet.views.gaps import Gap
from basisnet.views.inputs import ModelWithData
from basisnet.views.last_layer import SMALL
from basisnet.views.probes import FEATURES, RANDOM
from basisnet.views.report_page import Part
from basisnet.views.space import space_of
from basisnet.views.units import Units

MOST_LISTED, MOST_RECALLS = 40, 12


def quoted(name: object) -> str:
    return f"“{name}”"


def listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _first(names: Sequence[object], count: int) -> str:
    more = [f"{len(names) - count:,} more"] * (len(names) > count)
    return listed([*map(quoted, names[:count]), *more])


def _score(test: ModelWithData, score: float) -> str:
    return percent(score, 1) if test.classes else signed(score, 3)


def _measure(test: ModelWithData) -> str:
    return "accuracy" if test.classes else "R²"


def _interval(test: ModelWithData, gap: Gap) -> str:
    size, low, high = (signed(100 * one, 1) if test.classes else signed(one, 3) for one in gap)
    return f"a gap of {size}{' points' * bool(test.classes)}; 95% interval {low} to {high}"


def summary(train: ModelWithData, test: ModelWithData, trained_score: float) -> Part:
    return Part(
        "Inside the model",
        f"The model's {_measure(test)} is {_score(test, test.score(test.S))} on {len(test.Y):,} "
        f"held-out rows, and {_score(train, trained_score)} on {len(train.Y):,} training rows.",
        f"It is a linear model on {len(test.parts.weights):,} features. Every figure below is for "
        "the held-out rows. An interval allows for the luck of those rows, if they are "
        "independent, and not for the luck of training."
        + " Losses and probes weight the classes as the model's class_weight does."
        * (test.class_weights is not None),
    )


def guessing(test: ModelWithData, baseline: float, gap: Gap) -> Part:
    verdict = gap.worded(
        "The model beats that", "The model does worse", "The model is not clearly better"
    )
    title, verdict = "Against guessing", f"{verdict} ({_interval(test, gap)})."
    if not test.classes:
        return Part(title, f"Always answering the mean gets an R² of 0. {verdict}")
    counts, caught = np.bincount(test.labels), np.bincount(test.labels, test.row_scores(test.S))
    present = np.flatnonzero(counts)
    recalls = caught[present] / counts[present]
    order = present[np.lexsort([-counts[present], recalls])]
    lowest, shown = order[0], order[:MOST_RECALLS]
    rows = [
        [
            str(test.classes[k]),
            f"{counts[k]:,}",
            f"{caught[k]:,.0f}",
            percent(caught[k] / counts[k]),
        ]
        for k in shown
    ]
    return Part(
        title,
        f"Always answering {quoted(test.classes[counts.argmax()])} gets {percent(baseline, 1)}. "
        f"{verdict} Its recall is lowest on {quoted(test.classes[lowest])}, where it catches "
        f"{caught[lowest]:,.0f} of {counts[lowest]:,}.",
        "A class's recall is the share of its rows that the model gets right. The mean over the "
        f"classes is {percent(recalls.mean(), 1)}, where a guess gets {percent(1 / len(order), 1)}."
        + f" These are the lowest {len(shown)} of {len(order):,}."
        * (len(shown) < len(order)),
        table=[["Class", "Rows", "Caught", "Recall"], *rows],
    )


def layers(test: ModelWithData, scores: dict[str, NDArray[Any]], unseen: Sequence[object]) -> Part:
    """`scores` are each probe's for each row, and `unseen` the classes whose rows are left out."""
    probes = {name: float(rows.mean()) for name, rows in scores.items()}
    said, kinds = {name: _score(test, score) for name, score in probes.items()}, test.parts.kinds
    called = {name: f"{name} ({kinds[name]})" if name in kinds else name for name in probes}
    finding = f"A linear probe's {_measure(test)} is {said[FEATURES]} on the last features"
    if inputs := [name for name in probes if name in INPUTS]:
        finding += "".join(f", {said[name]} on the {name}" for name in inputs)
        finding += f" and {said[RANDOM]} on random features"
    for name in inputs:
        gap = Gap.between(scores[FEATURES], scores[name])
        verdict = gap.worded(
            "The last features beat",
            "The last features do worse than",
            "These rows cannot tell the last features from",
        )
        finding += f". {verdict} the {name} ({_interval(test, gap)})"
    if others := [name for name in probes if name not in (*INPUTS, FEATURES)]:
        best = max(others, key=probes.__getitem__)
        if (gap := Gap.between(scores[best], scores[FEATURES], len(others))).low > 0:
            finding += (
                f". It is higher on {quoted(called[best])} than on the last features, at "
                f"{said[best]} ({_interval(test, gap)})"
            )
    if unseen:
        finding += (
            f". No training row is of {_first(unseen, 3)}, so the probes and the refit are judged "
            f"on the {len(scores[FEATURES]):,} rows of the other classes"
        )
    colours = [PURPLE if name in INPUTS else GOLD if name == RANDOM else TEAL for name in probes]
    places = list(range(len(probes)))
    bars = plots.bars(
        list(probes.values()), places, colours, orientation="h", text=list(said.values())
    )
    # A long name keeps its end, which is the part that tells one layer from the next.
    names = [
        marks.text(name if len(name) < 20 else f"…{name[-18:]}")
        + f"<br>{marks.text(kinds.get(name, '')[-19:])}" * (name in kinds)
        for name in probes
    ]
    x = plots.axis(f"held-out {_measure(test)}", tickformat=".0%" if test.classes else "")
    y = plots.axis(tickvals=places, ticktext=names, autorange="reversed", zeroline=False)
    return Part(
        "What each layer adds",
        f"{finding}.",
        "A probe is a linear model fitted to one layer's output. It shows what can be read there, "
        "not what the model uses. The random features are as many untrained ReLU units as the "
        "model has features. A module that runs in a loop is not probed."
        + " The prepared inputs are what the pipeline gives the network."
        * (PREPARED in probes),
        plotly_figure(plots.panel("A linear probe", [bars], x, y, height=38 * len(probes) + 20)),
    )


def spare_units(train: ModelWithData, units: Units) -> Part:
    def numbers(found: NDArray[np.intp]) -> str:
        more = f" and {len(found) - MOST_LISTED:,} more" * (len(found) > MOST_LISTED)
        return ", ".join(map(str, found[:MOST_LISTED])) + more or "none"

    N, M = len(train.Y), len(train.parts.weights)
    dead, redundant = len(units.dead), len(units.redundant)
    return Part(
        "Dead and redundant units",
        f"Of the {M:,} last features, {dead:,} {'is' if dead == 1 else 'are'} dead and "
        f"{redundant:,} more {'is' if redundant == 1 else 'are'} redundant."
        + " With no more rows than features, some are bound to look so."
        * (N <= M),
        "A dead unit is constant on every row. The redundant ones can go together: the rest "
        "explain 99.9% of each one's variance on the training rows. Units are numbered from 0.",
        table=[
            ["Kind", "Units"],
            ["Dead", numbers(units.dead)],
            ["Redundant", numbers(units.redundant)],
        ],
    )


def switching_off(test: ModelWithData, units: Units) -> Part:
    loss, order = test.loss(test.S), np.argsort(-units.switched_off, kind="stable")
    j, ranks = order[0], np.arange(1, len(order) + 1)
    traces = [plots.line(ranks[[0, -1]], [loss, loss], colour=MUTED, name="all on", dash="dot")]
    for name, losses, colour, symbol in [
        ("no refit", units.switched_off, PURPLE, "circle"),
        ("others refitted", units.switched_off_refitted, TEAL, "diamond"),
    ]:
        hover = {"hoverinfo": "text+y", "hovertext": [f"unit {unit}" for unit in order]}
        traces.append(
            plots.points(ranks, losses[order], colour=colour, name=name, symbol=symbol, **hover)
        )
    last, aside = order[-1], ""
    if loss - units.switched_off[last] > max(units.switched_off[j] - loss, SMALL * loss):
        lower = f"{units.switched_off[last]:.3g}"
        aside = f" Unit {last} has a larger effect: without it the loss falls, to {lower}."
    axes = plots.axis("units, the most missed first"), plots.axis(test.loss_name)
    return Part(
        "Each unit switched off",
        f"Unit {j} is missed most: without it the {test.loss_name} goes from {loss:.3g} to "
        f"{units.switched_off[j]:.3g}, or to {units.switched_off_refitted[j]:.3g} if the others "
        f"are refitted to stand in for it.{aside}",
        "A unit is switched off by holding it at its mean. In the refit, least squares changes the "
        "other weights to give the old scores as nearly as they can.",
        plotly_figure(plots.panel("The loss with one unit off", traces, *axes)),
    )


def refit(test: ModelWithData, own: Array, new: Array, gap: Gap) -> Part:
    """`own` and `new` are the two heads' scores, and `gap` is the change in the loss."""
    effect = gap.worded("raises the loss", "lowers the loss", "makes no clear difference")
    if abs(gap.size) <= SMALL * test.loss(own) and gap.low * gap.high > 0:
        effect += " a little"
    low, high = (f"{end:.2g}".replace("-", "−") for end in gap[1:])
    before, after = (_score(test, test.score(S)) for S in (own, new))
    return Part(
        "Refitting the head",
        f"Refitting the head {effect}: the {test.loss_name} goes from {test.loss(own):.3g} to "
        f"{test.loss(new):.3g} (95% interval for the change, {low} to {high}), and the "
        f"{_measure(test)} from {before} to {after}.",
        f"The new head is {'logistic' if test.classes else 'ridge'} regression on the same "
        "features, with its penalty chosen on part of the training rows.",
    )


def space(test: ModelWithData) -> Part:
    if not test.classes:
        finding = f"The root mean square error of a prediction is {test.loss(test.S) ** 0.5:.3g}."
    elif (wrong := test.predicted(test.S) != test.labels).any():
        pairs = np.column_stack([test.labels, test.predicted(test.S)])[wrong]
        kinds, counts = np.unique(pairs, axis=0, return_counts=True)
        truth, guess = (test.classes[k] for k in kinds[counts.argmax()])
        finding = f"The model gets {wrong.sum():,} of the rows wrong." + (
            f" Its commonest mistake is to take “{truth}” for “{guess}”, in {counts.max():,} of "
            "them."
        ) * int(counts.max() > 1)
    else:
        finding = "Every held-out row is on the right side of the boundary."
    method = "The plane is the widest that the last layer reads. Point at a mark to name its row."
    method += " Classes that overlap here may be apart elsewhere." * (len(test.classes) > 3)
    return Part("The feature space", finding, method, space_of(test))
