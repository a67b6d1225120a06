"""Matplotlib drawings, embedded as SVG that takes the page's font and follows its theme."""

from __future__ import annotations

import io
import re
from typing import TYPE_CHECKING

from basisnet.figures import markup
from basisnet.figures.palette import with_css_variables

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

__all__ = ["Diagram", "canvas"]


def canvas(width: float, height: float) -> tuple[Figure, Axes]:
    """A blank drawing, measured in points from its lower left corner, as its font sizes are."""
    from matplotlib.figure import Figure

    figure = Figure(figsize=(width / 72, height / 72))
    axes = figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(0, height))
    axes.set_axis_off()
    return figure, axes


def _svg(figure: Figure) -> str:
    import matplotlib as mpl

    text = io.StringIO()
    metadata = dict.fromkeys(["Creator", "Date", "Format", "Type"])
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": "basisnet"}):
        figure.savefig(text, format="svg", transparent=True, metadata=metadata)
    svg = text.getvalue()
    # Inline, Matplotlib's style sheet would apply to the whole page and its group ids would repeat.
    svg = re.sub(r"<style.*?</style>", "", svg[svg.index("<svg") :], flags=re.DOTALL)
    svg = re.sub(r'<g id="[^"]*"', "<g", svg).replace("<svg", '<svg aria-hidden="true"', 1)
    return with_css_variables(re.sub(r"\s*\n\s*", " ", svg))


class Diagram:
    """Drawings that sit side by side, and stack where there is no room.

    Give every line and text a palette colour. Write text a line at a time, without `$maths$`:
    only then does it stay aligned in the page's font.
    """

    def __init__(self, *figures: Figure, description: str) -> None:
        self.figures, self.description = figures, description

    def to_markdown(self) -> str:
        drawings = "".join(map(_svg, self.figures))
        return markup.frame(f"<div>{drawings}</div>", self.description, "bn-diagram")

    def _ipython_display_(self) -> None:
        from IPython.display import display_markdown, display_png

        if markup.rendering_site():
            display_markdown(self.to_markdown(), raw=True)
            return
        for figure in self.figures:
            picture = io.BytesIO()
            figure.savefig(picture, format="png", dpi=110)
            display_png(picture.getvalue(), raw=True)
