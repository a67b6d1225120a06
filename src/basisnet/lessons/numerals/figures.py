"""The spectrum of a language model's weights for numbers."""

import numpy as np

from basisnet.figures import plots
from basisnet.figures.interactive import Choice, Interactive, View
from basisnet.figures.palette import MUTED, TEAL
from basisnet.figures.text import percent
from basisnet.lessons.numerals.readings import NUMBERS, Numerals

PERIODS = {"10": 10, "5": 5, "3⅓": 10 / 3, "2½": 2.5, "2": 2}


def spectrum(numerals: Numerals) -> Interactive:
    cycles = np.arange(1, len(numerals.in_order) + 1)
    shares = [0.001, 0.01, 0.1]

    def draw(order: str) -> View:
        in_order = order == "In order"
        traces = [
            plots.line(cycles, numerals.shuffled, colour=MUTED, name="shuffled", width=1.5),
            plots.line(cycles, numerals.in_order, colour=TEAL, name="in order", visible=in_order),
        ]
        x = plots.axis(
            "period of the wave, in numbers",
            (-1, cycles[-1] + 3),
            tickvals=[1, *(NUMBERS / period for period in PERIODS.values())],
            ticktext=[str(NUMBERS), *PERIODS],
        )
        y = plots.axis("", (0.0008, 0.32), type="log", tickvals=shares)
        y["ticktext"] = ["0.1%", "1%", "10%"]
        fives = (numerals.in_order if in_order else numerals.shuffled)[NUMBERS // 5 - 1]
        return View(
            plots.panel("Share of power", traces, x, y),
            readout=f"The wave of period 5 has {percent(fives, 1)} of the power.",
        )

    return Interactive(
        draw,
        [Choice("order", "The numbers", ["In order", "Shuffled"])],
        description="The spectrum of distilgpt2's weights for the numbers 0 to 299. It is high for "
        "the slowest waves, and has sharp peaks at periods of 10, 5, 3⅓, 2½ and 2. With the "
        "numbers shuffled it is flat.",
        stages=[{"order": "Shuffled"}, {"order": "In order"}],
    )
