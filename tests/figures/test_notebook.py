"""A figure in Jupyter. The site's tests run whole notebooks in a real kernel."""

import sys

import pytest

from basisnet.figures import notebook, plots
from basisnet.figures.interactive import Choice, Interactive, Slider, Toggle, Toggles, View

PLOTLY = "application/vnd.plotly.v1+json"


def draw(n, word, flag, boxes):
    panel = plots.panel(f"n is {n}", [plots.line([0, 1], [0, n])])
    return View(panel, readout=f"{n} <{word}> {flag} {boxes}")


FIGURE = Interactive(
    draw,
    [
        Slider("n", "Count", [10, 20, 30], start=20),
        Choice("word", "Word", {"First": "a", "Second": "b"}),
        Toggle("flag", "Flag"),
        Toggles("boxes", "Boxes", ["1", "2", "3"], start=(True, True, False)),
    ],
    description="A line.",
)


@pytest.fixture
def shown(monkeypatch):
    """The cell's outputs, as they are now."""
    outputs = []

    class Handle:
        def __init__(self):
            self.place = len(outputs) - 1

        def update(self, output, raw):
            outputs[self.place] = output

    def display(*things, **options):
        outputs.extend(things)
        return Handle()

    monkeypatch.setattr(notebook, "display", display)
    monkeypatch.setattr("plotly.io.renderers.default", "plotly_mimetype")
    return outputs


def test_each_kind_of_control_redraws_with_its_own_values(shown):
    FIGURE._ipython_display_()
    assert shown[1]["text/plain"] == "20 <a> False (True, True, False)"
    (slider,), (choice,), (switch,), (_, first, _, third) = (r.children for r in shown[0].children)
    slider.label, choice.label, switch.value = "30", "Second", True
    first.value, third.value = False, True
    assert shown[1]["text/html"] == "<p>30 &lt;b&gt; True (False, True, True)</p>"
    assert shown[2][PLOTLY]["layout"]["title"]["text"] == "n is 30"


def test_without_ipywidgets_it_shows_the_starting_state(shown, monkeypatch):
    monkeypatch.setitem(sys.modules, "ipywidgets", None)
    FIGURE._ipython_display_()
    readout, plot = shown
    assert readout["text/plain"] == "20 <a> False (True, True, False)"
    assert plot[PLOTLY]["layout"]["title"]["text"] == "n is 20"
