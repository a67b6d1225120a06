import itertools
import json
import re
import subprocess

import numpy as np
import plotly.graph_objects as go
import pytest
from numpy.testing import assert_allclose

from basisnet.figures import plots
from basisnet.figures.interactive import Choice, Interactive, Slider, Toggle, Toggles, View, still
from tools.paths import ROOT, VENV

X = np.linspace(0, 1, 200)


def packed(figure):
    return json.loads(re.search(r'json">(.*?)</script>', figure.to_markdown())[1])


def unpack_in_javascript(data, table, states):
    script = f"""
        import {{ valueAt }} from "./_extensions/basisnet/runtime/figures/unpack.js";
        const [data, table, states] = {json.dumps([data, table, states])};
        console.log(JSON.stringify(states.map((state) => valueAt(data, table, state))));
    """
    node = [VENV / "bin" / "node", "--input-type=module"]
    return json.loads(subprocess.check_output(node, input=script, text=True, cwd=ROOT))


def wave(w, flip, ignored):
    return View(plots.panel("", [plots.line(X, (-1) ** flip * np.sin(w * X))]))


WAVE = Interactive(
    wave,
    [Slider("w", "w", [1, 5, 9]), Toggle("flip", "Flip"), Choice("ignored", "Other", ["a", "b"])],
    "A wave.",
)


def test_the_browser_reads_back_every_state():
    data = packed(WAVE)
    states = list(itertools.product(range(3), range(2), range(2)))
    values = unpack_in_javascript(data, data["panels"][0]["traces"][0]["y"], states)
    for (i, flip, _), y in zip(states, values, strict=True):
        assert_allclose(y, (-1) ** flip * np.sin([1, 5, 9][i] * X), atol=1e-3)


def test_an_attribute_is_stored_only_over_the_controls_that_it_depends_on():
    trace = packed(WAVE)["panels"][0]["traces"][0]
    assert trace["y"]["by"] == [0, 1]
    assert isinstance(trace["x"], int)


def test_a_graph_objects_figure_works_too():
    data = packed(still(go.Figure(go.Bar(y=np.array([1.5, 2]))), description="Two bars."))
    assert data["pool"][data["panels"][0]["traces"][0]["y"]] == [1.5, 2]


def test_text_stays_text():
    text = '</script><img src=x> & "quotes"'

    def draw(choice):
        return View(plots.panel(text, [plots.line([0], [0], name=text)]), readout=text + choice)

    markdown = Interactive(draw, [Choice("choice", text, [text, "b"])], text).to_markdown()
    assert "<img" not in markdown
    assert markdown.count("</script>") == 1


def test_each_stage_changes_the_one_before():
    stages = [{}, {"w": 9}, {"flip": True}]
    figure = Interactive(wave, WAVE.controls, "A wave.", stages=stages)
    assert packed(figure)["stages"] == [[0, 0, 0], [2, 0, 0], [2, 1, 0]]
    assert figure.to_markdown().count("bn-stage") == 2


def test_a_row_of_toggles_counts_in_binary():
    toggles = Toggles("on", "On", "abc")
    assert toggles.values[toggles.start] == (True, True, True)
    assert toggles.index((False, True, True)) == 2 + 4


@pytest.mark.parametrize(
    ("values", "texts"),
    [
        (np.logspace(-1.5, 0, 3), ["0.0316", "0.178", "1"]),
        (np.arange(-0.3, 0.15, 0.1), ["−0.3", "−0.2", "−0.1", "0", "0.1"]),
        (101325 + np.arange(3) / 3, ["101325", "101325.33", "101325.67"]),
        (np.float32([0.1, 0.2]), ["0.1", "0.2"]),
        ([1e-20, 0.03125, 1000.5, np.inf], ["1e−20", "0.03125", "1000.5", "inf"]),
        ([20240101, None, "auto"], ["20240101", "None", "auto"]),
    ],
)
def test_a_slider_shows_the_digits_that_matter(values, texts):
    assert Slider("v", "v", values).texts == texts


def test_a_value_is_found_despite_rounding_errors_and_no_other_is():
    assert Slider("lam", "λ", np.linspace(0, 1, 11)).index(0.3) == 3
    assert Slider("lam", "λ", np.arange(-1, 1, 0.1), start=0).start == 10
    with pytest.raises(ValueError, match="no value 2e-12"):
        Slider("lam", "λ", np.logspace(-12, 0, 13), start=2e-12)


def test_forgetting_the_view_is_named():
    with pytest.raises(TypeError, match=r"gave a dict: return View\("):
        Interactive(lambda: plots.panel("", []), [], "Text.").to_html()
    with pytest.raises(TypeError, match="one figure, not a list"):
        View([plots.panel("", [])])


def growing(n):
    return View(plots.panel("", [plots.line([0], [0])] * n))


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: Interactive(wave, WAVE.controls, " "), "description is empty"),
        (lambda: Interactive(wave, [Toggle("a", "A")] * 2, "Text."), "different names"),
        (lambda: Interactive(wave, [Toggles("a", "A", "x" * 13)], "Text."), "limit is 5,000"),
        (lambda: Interactive(growing, [Slider("n", "n", [1, 2])], "Text."), "different traces"),
        (lambda: Interactive(wave, WAVE.controls, "Text.", [{"v": 1}]), "does not have"),
        (lambda: Interactive(wave, WAVE.controls, "Text.", [{"w": 2}]), "no value 2"),
        (lambda: still(go.Figure(go.Pie()), description="Text."), "but not {'pie'}"),
        (lambda: still(plots.panel("", [plots.line([0], [0], wide=1)]), description="A"), "wide"),
    ],
)
def test_an_authors_mistake_is_named(make, message):
    with pytest.raises(ValueError, match=message):
        make().to_markdown()


def test_the_markdown_is_the_html_in_a_raw_block():
    html = WAVE.to_html()
    assert html.startswith('<div class="bn-figure"')
    assert WAVE.to_markdown() == f"```{{=html}}\n{html}\n```"
