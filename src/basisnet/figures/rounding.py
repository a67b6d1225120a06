"""Round a trace's numbers where that moves nothing by a pixel. All others are kept exactly."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from basisnet._arrays import Array

# The ends of the linear axis or colour scale that an array is drawn on.
Limits = tuple[float, float]
AUTOMATIC = (-math.inf, math.inf)
# Half of one level is under a pixel on any axis of up to 2,000 pixels.
LEVELS = 1000
# With any of these, an axis may magnify its data by more than its range says.
MAGNIFYING = {"matches", "minallowed", "maxallowed", "rangebreaks", "autorangeoptions"}


def limits_of(path: str, trace: Mapping[str, Any], layout: Mapping[str, Any]) -> Limits | None:
    """None unless the attribute only places or colours marks. `trace` has dotted keys."""
    if path not in ("x", "y", "z", "intensity"):
        return None
    kind, hover = trace.get("type", "scatter"), str(trace.get("hoverinfo", "all"))
    shown = {"all", path} & set(hover.split("+")) or {"hovertemplate", "texttemplate"} & set(trace)
    # Errors add up in a stack, and a contour's place on a gentle slope hangs on the last digits.
    stacked = "stackgroup" in trace or (kind == "bar" and {"barmode", "barnorm"} & set(layout))
    coloured_apart = "coloraxis" in trace or (kind == "surface" and "cmin" in trace)
    if shown or stacked or coloured_apart or (kind, path) == ("contour", "z"):
        return None
    if path == "intensity" or (kind, path) == ("heatmap", "z"):
        return _colour_limits(trace, "z" if path == "z" else "c")
    if kind in ("scatter3d", "mesh3d", "surface"):
        axis = layout.get(trace.get("scene", "scene"), {}).get(f"{path}axis", {})
    else:
        axis = layout.get(f"{path}axis" + trace.get(f"{path}axis", path)[1:], {})
    ends = np.asarray(axis.get("range", AUTOMATIC))
    is_plain = axis.get("type", "linear") == "linear" and not MAGNIFYING & set(axis)
    return (ends.min(), ends.max()) if is_plain and ends.dtype.kind in "fi" else None


def _colour_limits(trace: Mapping[str, Any], letter: str) -> Limits | None:
    stops = [stop[0] for stop in trace.get("colorscale", "") if not isinstance(stop, str)]
    if (np.diff(stops) < 0.05).any():
        return None  # a sharp change of colour shows the smallest error
    return trace.get(f"{letter}min", -math.inf), trace.get(f"{letter}max", math.inf)


def rounded(values: Array, limits: Limits) -> Array:
    """Finite `values`, in as few decimals as give a thousand levels between the `limits`."""
    # An automatic axis spans at least its data.
    step = min(limits[1] - limits[0], np.ptp(values)) / LEVELS
    if not 1e-300 < step < 1e300:
        return values
    result = values.round(-math.floor(math.log10(step)))
    # In 3-D, a point that was rounded past a limit would vanish.
    result = np.where(values == values.clip(*limits), result.clip(*limits), result)
    return np.where(np.abs(result - values) <= step / 2, result, values)
