"""Class activation maps, the next token, and the cliff in a language model's scores."""

import base64
import io
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from basisnet._arrays import Array
from basisnet.figures import plots
from basisnet.figures.interactive import Choice, Interactive, Slider, View, still
from basisnet.figures.palette import GOLD, MUTED, TEAL
from basisnet.figures.text import number, percent, power_of_ten, signed
from basisnet.lessons.pretrained.readings import TEMPERATURES, Seen, Step, width_in


def _jpeg(pixels: Any) -> str:
    from PIL import Image  # which Matplotlib brings

    file = io.BytesIO()
    Image.fromarray(pixels).save(file, "JPEG", quality=75)
    return f"data:image/jpeg;base64,{base64.b64encode(file.getvalue()).decode()}"


def _on_picture(title: str, source: str, trace: plots.Attributes, side: int) -> plots.Attributes:
    place = {"x": -0.5, "y": -0.5, "sizex": side, "sizey": side, "xref": "x", "yref": "y"}
    ends = (-0.5, side - 0.5)
    return plots.panel(
        title,
        [trace],
        plots.axis("", ends, visible=False, constraintoward="left"),
        plots.axis("", ends[::-1], visible=False),
        height=270,
        equal=True,
        images=[{"source": source, "layer": "below", "sizing": "stretch", **place}],
        margin={"l": 0, "r": 0, "t": 4, "b": 4},
    )


def class_maps(pictures: Mapping[str, Seen]) -> Interactive:
    sources = {
        name: (_jpeg(one.pixels), _jpeg(one.pixels.mean(axis=2).astype(np.uint8)))
        for name, one in pictures.items()
    }

    def draw(name: str, rank: int) -> View:
        one, (colour, grey) = pictures[name], sources[name]
        scores = one.maps[rank]
        excess = scores - scores.mean()
        hover = {"hoverinfo": "all", "hovertemplate": "%{z:+.1f} from the mean<extra></extra>"}
        overlay = plots.heatmap(
            excess.astype(float).round(1), float(abs(excess).max()), opacity=0.6, **hover
        )
        return View(
            _on_picture("What the network is given", colour, plots.points([], []), len(scores)),
            _on_picture(f"Scores for “{one.classes[rank]}”", grey, overlay, len(scores)),
            readout=f"The map's mean is {signed(scores.mean(), 1)}, which gives "
            f"“{one.classes[rank]}” a probability of {percent(one.probabilities[rank])}.",
        )

    return Interactive(
        draw,
        [
            Choice("name", "Picture", list(pictures)),
            Choice("rank", "Class", {"likeliest": 0, "second": 1, "third": 2}),
        ],
        description="A photograph, beside a seven by seven map of one class's score laid over it. "
        "The score is well above its mean in a few squares.",
    )


def _visible(token: str) -> str:
    return token.replace(" ", "␣").replace("\n", "↵")


def next_token(steps: Sequence[Step], start: int) -> Interactive:
    highest = max(step.scores.max() for step in steps)

    def draw(position: int, T: float) -> View:
        step = steps[position]
        names = list(map(_visible, step.tokens))
        places, p = np.arange(len(names)), step.probabilities[T]

        def bars(title: str, values: Array, colour: str, x: plots.Attributes) -> plots.Attributes:
            y = plots.axis("", (len(names) - 0.5, -0.5), tickvals=places, ticktext=names, ticks="")
            trace = plots.bars(values, places, colour, orientation="h")
            y |= {"zeroline": False, "automargin": False}
            return plots.panel(title, [trace], x, y, height=150, margin={"l": 88})

        # A high temperature leaves even the favourite well under 1%, and a low one rounds to 100%.
        chance = "over 99%" if p[0] > 0.99 else f"{number(100 * p[0])}%"
        grid = plots.heatmap(step.features.reshape(24, -1).round(1), 3)
        bare = plots.axis(visible=False), plots.axis(visible=False)
        return View(
            plots.panel(f"The {len(step.features)} features", [grid], *bare, height=130),
            bars("The highest scores", step.scores, MUTED, plots.axis("", (0, 1.05 * highest))),
            bars("Probabilities", p, TEAL, plots.axis("", (0, 1), tickformat=".0%", dtick=0.5)),
            readout=f"“{step.text}” → “{names[0]}”, {chance}",
        )

    return Interactive(
        draw,
        [
            Slider("position", "Tokens read", range(len(steps)), start, lambda i: str(i + 1)),
            Slider("T", "Temperature", TEMPERATURES, 1),
        ],
        description="A sentence, read one token at a time: the features of the text so far, the "
        "six highest scores for the next token, and their probabilities. Temperature changes the "
        "probabilities, and neither the features nor the scores.",
        columns=[2, 3, 3],
    )


def cliff(values: Array) -> Interactive:
    logs, places = np.log10(values), np.arange(1, len(values) + 1)
    M = width_in(values)
    powers = list(range(-6, 7, 2))
    y = plots.axis("singular value", tickvals=powers, ticktext=list(map(power_of_ten, powers)))
    traces = [
        plots.line(places, logs, colour=TEAL, width=3),
        plots.points([M], [logs[M - 1]], colour=GOLD, size=12, name=f"number {M}"),
    ]
    title = f"The scores for {len(values):,} texts"
    return still(
        plots.panel(title, traces, plots.axis("direction, largest first"), y | {"zeroline": False}),
        description="Singular values on a logarithmic scale. They decline gently up to number "
        f"{M}, and then drop at once by several powers of ten, to the level of rounding error.",
    )
