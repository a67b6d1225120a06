"""The site's look for figures that are written with Plotly alone. filters/plotly.lua applies it."""

import json
from typing import Any

import plotly.io

from basisnet.figures import palette
from basisnet.figures.interactive import TRACE_TYPES
from basisnet.figures.palette import BLUE, FAINT, GOLD, INK, MUTED, PANEL, PAPER, PURPLE, RED, TEAL
from basisnet.figures.plots import TEMPLATE

COLOURWAY = [TEAL, GOLD, PURPLE, BLUE, RED, MUTED, INK]
_LINES = {"gridcolor": FAINT, "linecolor": MUTED}
_GROUND = {"bgcolor": "rgba(0,0,0,0)"}
_CELLS = {"fill": {"color": PANEL}, "line": {"color": PAPER}}
_CARPET = {"gridcolor": MUTED, "startlinecolor": MUTED, "endlinecolor": MUTED, "color": INK}
_RISING = [[0, PURPLE], [0.5, TEAL], [1, GOLD]]
_GROUND_ONLY = {"id": "ground", "type": "background", "paint": {"background-color": PANEL}}
_SITE: dict[str, Any] = TEMPLATE["layout"]  # type: ignore[assignment]
SITE_TEMPLATE = {
    "data": {
        "table": [{"header": {**_CELLS, "fill": {"color": FAINT}}, "cells": _CELLS}],
        "carpet": [{"aaxis": _CARPET, "baxis": _CARPET}],
        "pie": [{"automargin": True}],
        **{
            kind: [{"autocolorscale": True}]
            for kind in ("heatmap", "contour", "surface", "histogram2d", "histogram2dcontour")
        },
    },
    "layout": {
        **_SITE,
        "title": {"x": 0, "font": {"size": 15, "weight": 650}},
        "scene": {**_SITE["scene"], "camera": {"eye": {"x": 1.7, "y": 1.7, "z": 1.0}}},
        "colorway": COLOURWAY,
        "colorscale": {
            "sequential": _RISING,
            "sequentialminus": _RISING,
            "diverging": palette.DIVERGING,
        },
        "annotationdefaults": {"arrowcolor": INK},
        "shapedefaults": {"line": {"color": INK}},
        "updatemenudefaults": {"bgcolor": PANEL, "bordercolor": MUTED},
        "sliderdefaults": {"bgcolor": FAINT, "bordercolor": MUTED, "tickcolor": MUTED},
        "polar": {**_GROUND, "angularaxis": _LINES, "radialaxis": _LINES},
        "smith": {**_GROUND, "realaxis": _LINES, "imaginaryaxis": _LINES},
        "ternary": {**_GROUND, "aaxis": _LINES, "baxis": _LINES, "caxis": _LINES},
        "geo": {**_GROUND, "showland": True, "landcolor": PANEL, "lakecolor": PAPER}
        | {"coastlinecolor": MUTED, "countrycolor": MUTED, "framecolor": FAINT},
        # Every style that has tiles fetches them from somebody's server.
        "map": {"style": {"version": 8, "sources": {}, "layers": [_GROUND_ONLY]}},
    },
}


def theme() -> dict[str, Any]:
    default = plotly.io.templates["plotly"].layout.to_plotly_json()
    plasma = [
        [round(at) if at % 1 == 0 else at, hue] for at, hue in default["colorscale"]["sequential"]
    ]
    scales = [json.dumps(scale, separators=(",", ":")) for scale in (plasma, _RISING)]
    colourways = zip(default["colorway"], COLOURWAY, strict=False)
    # A translucent colour is matched by all of its text before the opacity.
    opaque = list(palette.LIGHT.values())
    colours = [*opaque, *(palette.translucent(one, 0).removesuffix("0)") for one in opaque)]
    return {
        "template": SITE_TEMPLATE,
        "reduced": sorted(TRACE_TYPES),
        # These settings tell Plotly's default template from one that an author chose.
        "default": {key: default[key] for key in ("colorway", "font", "plot_bgcolor")},
        "express": [scales, *((f'"{old}"', f'"{new}"') for old, new in colourways)],
        "variables": [(one, palette.with_css_variables(one)) for one in colours],
    }
