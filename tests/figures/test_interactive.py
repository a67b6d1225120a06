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


@pytest.mark.parametrize(
    ("values", "tolerance"),
    [
        (np.random.default_rng(0).normal(size=300), {"atol": 5e-3}),
        (np.where(np.arange(200) % 7, X, np.nan), {"atol": 1e-3}),
        (np.geomspace(1e-12, 1, 100), {"rtol": 1e-4}),
        (np.append(X, 50), {"atol": 3e-3}),
        (1e6 + X**2, {"atol": 1e-3, "rtol": 0}),
        (np.arange(100) ** 3, {"atol": 0, "rtol": 0}),
        (np.outer(X[:20], X[:30]), {"atol": 2e-5}),
        (np.full((8, 8), 0.25), {"atol": 1e-9}),
        (np.pi * X, {"atol": 1e-14}),
    ],
    ids=["noise", "gaps", "decades", "outlier", "offset", "whole", "grid", "constant", "even"],
)
def test_arrays_survive_packing(values, tolerance):
    data = packed(still(plots.panel("", [plots.heatmap(values)]), description="Values."))
    [z] = unpack_in_javascript(data, data["panels"][0]["traces"][0]["z"], [[]])
    assert_allclose(np.array(z, dtype=float), values, **tolerance)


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
