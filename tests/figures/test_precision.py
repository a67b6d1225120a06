"""What the browser draws is within a pixel of the data, and what hovering shows is the data."""

import datetime
import json
import subprocess

import numpy as np
import plotly.graph_objects as go
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import basisnet as bn
from basisnet.figures import plane, plots
from basisnet.figures.interactive import still
from tests.figures.test_interactive import packed
from tools.paths import ROOT, VENV

PIXELS = 1920


def as_drawn(*panels):
    """Each panel's first trace and its layout, as the page's own script reads them."""
    script = f"""
        import {{ nest, valueAt }} from "./_extensions/basisnet/runtime/figures/unpack.js";
        const data = {json.dumps(packed(still(*panels, description="Numbers.")))};
        const read = (tables) => nest(Object.fromEntries(
            Object.entries(tables).map(([path, table]) => [path, valueAt(data, table, [])])));
        const first = (panel) => ({{ ...read(panel.traces[0]), ...read(panel.layout) }});
        console.log(JSON.stringify(data.panels.map(first)));
    """
    node = [VENV / "bin" / "node", "--input-type=module"]
    return json.loads(subprocess.check_output(node, input=script, text=True, cwd=ROOT))


def random_case(rng):
    """Some heights, the limits that are asked for if any, and whether the axis is a log."""
    t = np.linspace(0, 1, rng.choice([2, 24, 47, 48, 200]))
    shape = [t, np.sin(9 * t), rng.normal(size=t.size), np.exp(-30 * t), (30 * t).round()]
    y = shape[rng.integers(5)]
    if is_log := rng.random() < 0.35:
        y = 10 ** (y / np.ptp(y) * rng.choice([1e-4, 0.1, 3, 40]) + rng.uniform(-30, 30))
    else:
        scale = rng.choice([1, 10 ** rng.uniform(-30, 30)])
        y = scale * (y + rng.choice([0, -101325, 1.7e9]))
    limits = np.quantile(y, np.sort(rng.random(2))) if rng.random() < 0.5 else None
    for odd in (0, np.nan, -999999, 1e40):
        if rng.random() < 0.15:
            y = np.insert(y, rng.integers(len(y)), odd)
    return y, None if limits is None or limits[0] == limits[1] else limits, is_log


@pytest.mark.parametrize("seed", range(3))
def test_marks_are_within_a_pixel_and_hovering_shows_the_data(seed):
    rng = np.random.default_rng(seed)
    cases = [random_case(rng) for _ in range(150)]
    hovers = rng.choice(["skip", "skip", "x+text", "y", "all"], len(cases)).tolist()
    panels = []
    for (y, limits, is_log), hover in zip(cases, hovers, strict=True):
        axis = plots.axis("", limits, type="log" if is_log else "linear")
        trace = {"y": y.tolist() if rng.random() < 0.3 else y, "hoverinfo": hover}
        panels.append(plots.panel("", [trace], y=axis))

    for (y, limits, is_log), hover, drawn in zip(cases, hovers, as_drawn(*panels), strict=True):
        got = np.array(drawn["y"], float)
        if hover in ("y", "all"):
            assert_array_equal(got, y)
        if is_log:
            assert_array_equal(got > 0, y > 0)
            got, y = np.log10(got[y > 0]), np.log10(y[y > 0])
        low, high = np.nanmin(y), np.nanmax(y)
        if limits is not None:
            low, high = np.log10(limits) if is_log else limits
            assert_allclose(np.array(drawn["yaxis"]["range"], float), [low, high], rtol=1e-15)
        assert_allclose(got, y, rtol=0, atol=(high - low) / PIXELS)


def test_numbers_that_only_place_a_mark_are_rounded():
    y = np.random.default_rng(0).normal(size=2000)
    assert len(bn.plot(range(2000), y).to_html()) < 5 * len(y) + 3000


NOISE = np.random.default_rng(0).normal(size=(8, 8))
STEPPED = [[0, "red"], [0.5, "red"], [0.5, "blue"], [1, "blue"]]


@pytest.mark.parametrize(
    ("trace", "layout", "path"),
    [
        (plots.heatmap(NOISE, hovertemplate="%{z:.9f}"), {}, "z"),
        (plots.heatmap(NOISE, colorscale=STEPPED), {}, "z"),
        ({"type": "contour", "z": NOISE, "hoverinfo": "skip"}, {}, "z"),
        (plots.bars(range(64), NOISE.ravel()), {"barmode": "stack"}, "y"),
        (plots.bars(range(64), NOISE.ravel(), texttemplate="%{y}"), {}, "y"),
        (plots.bars(NOISE.ravel(), range(64)), {"x": plots.axis(type="category")}, "x"),
        (plots.line(range(64), NOISE.ravel()), {"y": plots.axis(maxallowed=-2.3)}, "y"),
        (plots.points(range(64), range(64), customdata=NOISE.ravel()), {}, "customdata"),
    ],
)
def test_where_a_small_error_would_show_there_is_none(trace, layout, path):
    [drawn] = as_drawn(plots.panel("", [trace], **layout))
    assert_array_equal(drawn[path], trace[path])


def test_second_axes_solids_and_colours_keep_to_their_own_limits():
    wide = np.append(np.pi * np.sin(np.arange(60)), [np.pi, -999999])
    limits = plots.axis("", (-np.pi, np.pi))
    second, solid, grid, objects = as_drawn(
        plots.panel("", [plots.line(wide, wide, yaxis="y2")], yaxis2=limits),
        plots.panel_3d("", [plots.points(wide, wide, wide)], {}, {}, limits),
        plots.panel("", [plots.heatmap([wide], np.pi)]),
        go.Figure(go.Scatter(y=wide, hoverinfo="skip"), {"yaxis_range": (-np.pi, np.pi)}),
    )
    for got in (second["y"], solid["z"], grid["z"][0], objects["y"]):
        assert_allclose(got, wide, rtol=0, atol=2 * np.pi / PIXELS)
    assert max(solid["z"]) <= solid["scene"]["zaxis"]["range"][1]


def test_a_heatmaps_colours_reach_all_its_values_by_default():
    assert plots.heatmap([[0.5, np.nan]])["zmax"] == 1
    assert plots.heatmap([[-70, 3, np.inf]])["zmin"] == -70


def test_pressures_times_ids_and_huge_numbers_by_the_quick_plot():
    t = np.arange(40.0)
    given = [101325 + 4 * np.sin(t / 3), 1.7e9 + 3600 * t, 20240101 + t, 6e23 * (1 + np.sin(t) / 9)]
    panels = [bn.plot(y, points=list(y)).view().panels[0] for y in given]
    for y, drawn in zip(given, as_drawn(*panels), strict=True):
        assert_allclose(
            np.array([drawn["x"], drawn["y"]], float), [y, y], rtol=0, atol=np.ptp(y) / PIXELS
        )
    assert bn.plot(t, given[0]).description.endswith("from 101321 to 101329.")


DAYS = ["2024-02-28", "2024-02-29", "2024-03-01"]
EAST = datetime.timezone(datetime.timedelta(hours=9))


@pytest.mark.parametrize(
    "dates",
    [
        np.array(DAYS, "datetime64[D]"),
        np.array(DAYS, "datetime64[ns]"),
        [datetime.date.fromisoformat(day) for day in DAYS],
        [datetime.datetime.fromisoformat(day).replace(tzinfo=EAST) for day in DAYS],
    ],
)
def test_dates_are_drawn_as_dates(dates):
    quick = bn.plot(dates[::-1], [3, 2, 1])
    by_hand = plots.panel("", [plots.line(dates, [1, 2, 3])], plots.axis("", dates[::2]))
    drawn = as_drawn(quick.view().panels[0], by_hand)
    for one in drawn:
        assert ([day[:10] for day in one["x"]], one["y"]) == (DAYS, [1, 2, 3])
    assert [day[:10] for day in drawn[1]["xaxis"]["range"]] == DAYS[::2]
    assert "from 2024-02-28 to 2024-03-01" in quick.description


def test_what_is_masked_or_missing_is_a_gap():
    y = np.ma.masked_equal([1, -999, 3], -999)
    dates = np.array([DAYS[0], "NaT", DAYS[2]], "datetime64[D]")
    panels = [plots.panel("", [trace]) for trace in (plots.bars(dates, y), {"y": y})]
    drawn = as_drawn(*panels, bn.plot(dates, points=y).view().panels[0])
    assert [one["y"] for one in drawn] == [[1, None, 3]] * 3
    assert drawn[0]["x"][1] is drawn[2]["x"][1] is None


def test_limits_and_labels_on_a_log_axis_are_in_the_datas_units():
    notes = [plots.label(100, 5, "here"), plots.label(0.5, 5, "middle", xref="paper")]
    panel = plots.panel("", [], plots.axis("λ", (0.1, 1000), type="log"), annotations=notes)
    assert panel["layout"]["xaxis"]["range"] == pytest.approx([-1, 3])
    assert [(note["x"], note["y"]) for note in panel["layout"]["annotations"]] == [(2, 5), (0.5, 5)]
    assert notes[0]["x"] == 100


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: plots.axis("", (-3, 0), type="log"), "not its exponent"),
        (lambda: plots.line([0], np.array([1], "timedelta64[ns]")), "cannot draw timedelta"),
        (lambda: bn.plot([0], np.array([1j])), "curve 1 must hold numbers that are real"),
        (lambda: bn.plot([0], np.array(DAYS[:1], "datetime64[ns]")), "curve 1 must hold numbers"),
        (lambda: bn.plot([0], points=[0], labels=np.ma.masked_all(1)), "labels has masked"),
        (lambda: plane.class_points(np.eye(2), [-1, 1]), "must be 0 and 1"),
    ],
)
def test_what_cannot_be_drawn_truly_is_refused(make, message):
    with pytest.raises(ValueError, match=message):
        make()
