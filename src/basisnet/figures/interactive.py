"""Plotly figures with native controls, declared in Python and embedded in pages and slides."""

from __future__ import annotations

import contextlib
import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from basisnet.figures import markup
from basisnet.figures.controls import Choice, Control, Slider, Toggle, Toggles
from basisnet.figures.packing import Pool
from basisnet.figures.plots import TEMPLATE, Attributes
from basisnet.figures.text import as_html

if TYPE_CHECKING:
    import plotly.graph_objects as go

__all__ = ["Choice", "Interactive", "Slider", "Toggle", "Toggles", "View", "still"]

# The trace types in _extensions/basisnet/runtime/figures/plotly.js.
TRACE_TYPES = {"scatter", "bar", "heatmap", "contour", "scatter3d", "surface", "mesh3d"}
MOST_STATES = 5000
DEFAULT_HEIGHT = 260


def _as_dictionary(figure: go.Figure | Attributes) -> Attributes:
    if isinstance(figure, dict):
        return {"layout": {}, **figure}
    if not hasattr(figure, "layout"):
        raise TypeError(f"each panel must be one figure, not a {type(figure).__name__}")
    layout = figure.layout.to_plotly_json()
    layout.pop("template", None)
    return {"data": [trace.to_plotly_json() for trace in figure.data], "layout": layout}


class View:
    """What a figure shows for one setting of its controls.

    Parameters
    ----------
    *panels : from `plots.panel`, or Plotly figures
    readout : str
        A line of plain text with the values that matter, which screen readers announce.
    """

    def __init__(self, *panels: go.Figure | Attributes, readout: str = "") -> None:
        self.panels = [_as_dictionary(panel) for panel in panels]
        self.readout = readout

    def figures(self) -> list[go.Figure]:
        """The panels as ordinary Plotly figures, in the site's style."""
        return [plotly_figure(panel) for panel in self.panels]

    def _trace_types(self) -> list[list[str]]:
        return [[trace.get("type", "scatter") for trace in panel["data"]] for panel in self.panels]


def plotly_figure(panel: Attributes) -> go.Figure:
    """A panel that stands alone, with Plotly's own title and legend."""
    import plotly.graph_objects as go

    figure = go.Figure(panel["data"], {**panel["layout"], "template": TEMPLATE})
    height = (figure.layout.height or DEFAULT_HEIGHT) + 80
    return figure.update_layout(height=height, margin_t=40, paper_bgcolor="white")


@dataclass(frozen=True)
class Interactive:
    """A figure. Leave one as the last line of a cell to show it.

    Parameters
    ----------
    draw : function from the controls' values, as keywords, to a `View`
        Called for every combination at build time. Each call must give the same traces in the
        same order; hide one with `visible=False`.
    controls : sliders, choices and toggles
    description : what the figure shows, for a reader who cannot see it
    stages : settings that a clicker steps through on a slide, each a change from the one before
    columns : relative widths of the columns of panels; by default, all panels share one row
    """

    draw: Callable[..., View]
    controls: Sequence[Control]
    description: str
    stages: Sequence[Mapping[str, Any]] = ()
    columns: Sequence[float] = ()

    def __post_init__(self) -> None:
        if not self.description.strip():
            raise ValueError("description is empty: say what the figure shows")
        if len({control.name for control in self.controls}) < len(self.controls):
            raise ValueError("controls must have different names")
        if (count := math.prod(self._shape)) > MOST_STATES:
            raise ValueError(f"controls have {count:,} combinations; the limit is {MOST_STATES:,}")

    def view(self, **settings: Any) -> View:
        """The figure with some controls moved from where they start."""
        start = {control.name: control.values[control.start] for control in self.controls}
        view = self.draw(**{**start, **settings})
        if not isinstance(view, View):
            raise TypeError(f"draw gave a {type(view).__name__}: return View(panel, ...) instead")
        return view

    @property
    def _shape(self) -> list[int]:
        return [len(control.values) for control in self.controls]

    def _every_view(self, start: View) -> list[View]:
        names = [control.name for control in self.controls]
        types = start._trace_types()
        if unknown := set(itertools.chain(*types)) - TRACE_TYPES:
            raise ValueError(f"the site's plotly.js has {sorted(TRACE_TYPES)}, but not {unknown}")
        views = []
        for values in itertools.product(*(control.values for control in self.controls)):
            settings = dict(zip(names, values, strict=True))
            views.append(self.view(**settings))
            if views[-1]._trace_types() != types:
                raise ValueError(f"draw gives different traces at {settings}: use visible=False")
        return views

    def _stage_positions(self) -> list[list[int]]:
        controls = {control.name: control for control in self.controls}
        current = {control.name: control.start for control in self.controls}
        positions = []
        for stage in self.stages:
            if unknown := set(stage) - set(controls):
                raise ValueError(f"stages name controls that the figure does not have: {unknown}")
            current |= {name: controls[name].index(value) for name, value in stage.items()}
            positions.append(list(current.values()))
        return positions

    def to_markdown(self) -> str:
        """The figure's HTML as a raw block, for a page or a slide."""
        return markup.as_markdown(self.to_html())

    def to_html(self) -> str:
        """The figure with all its states, as one element for the site's script to draw."""
        start = self.view()
        with contextlib.suppress(ModuleNotFoundError):
            start.figures()  # Plotly, if it is there, checks the attributes' names and values
        return _write_figure(self, start, self._every_view(start))

    def _ipython_display_(self) -> None:
        from IPython.display import display_markdown

        from basisnet.figures import notebook

        if markup.rendering_site():
            display_markdown(self.to_markdown(), raw=True)
        else:
            notebook.show(self.view, self.controls)


def _write_figure(figure: Interactive, start: View, views: list[View]) -> str:
    """A figure's markup, with all its views in the form that the runtime reads."""
    pool = Pool(figure._shape)
    tables, boxes = [], []
    for i, first in enumerate(start.panels):
        table, box = _pack_panel(pool, first, [view.panels[i] for view in views])
        tables.append(table)
        boxes.append(box)
    readouts = [as_html(view.readout) for view in views]
    packed = pool.to_json(
        panels=tables,
        template=pool.table([TEMPLATE] * len(views)),
        readout=pool.table(readouts),
        stages=figure._stage_positions(),
    )
    inputs = "".join(control.html() for control in figure.controls)
    readout = markup.text_that_keeps_its_size(
        "bn-readout", as_html(start.readout), readouts, ' role="status"'
    )
    columns = " ".join(f"minmax(0,{width:g}fr)" for width in figure.columns or [1] * len(boxes))
    parts = [
        f'<form class="bn-controls" autocomplete="off">{inputs}</form>' if inputs else "",
        readout if any(readouts) else "",
        f'<div class="bn-panels" style="--bn-columns:{columns}">{"".join(boxes)}</div>',
        '<span class="fragment bn-stage"></span>' * (len(figure.stages) - 1),
        f'<script type="application/json">{packed}</script>',
    ]
    return markup.figure_html("".join(parts), figure.description, "bn-figure")


def _pack_panel(pool: Pool, first: Attributes, states: list[Attributes]) -> tuple[Attributes, str]:
    """A panel's tables, and the HTML that holds its place."""
    left_out = ["height", "title"]
    headings = list(map(markup.heading, states))
    layouts = [
        {key: value for key, value in state["layout"].items() if key not in left_out}
        for state in states
    ]
    traces = zip(*(state["data"] for state in states), strict=True)
    table = {
        "heading": pool.table(headings),
        "layout": pool.tables(layouts),
        "traces": [pool.tables(trace_in_each_state, layouts) for trace_in_each_state in traces],
    }
    height = first["layout"].get("height", DEFAULT_HEIGHT)
    heading = markup.text_that_keeps_its_size("bn-heading", markup.heading(first), headings)
    plot = f'<div class="bn-place" style="--bn-height:{height}px"></div>'
    return table, f'<div class="bn-panel">{heading}{plot}</div>'


def still(
    *panels: go.Figure | Attributes, description: str, columns: Sequence[float] = ()
) -> Interactive:
    """A figure with no controls."""
    return Interactive(lambda: View(*panels), (), description, columns=columns)
