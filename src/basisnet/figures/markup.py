"""The HTML around a figure: its frame, and each panel's title and key."""

import functools
import json
import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from basisnet.figures.palette import INK, with_css_variables
from basisnet.figures.text import as_html

_DASHES = {"dash": "6 3", "dot": "2 3", "dashdot": "6 2 2 2", "longdash": "9 3"}
_SYMBOLS = {
    "circle": "M6 6a4 4 0 1 0 8 0a4 4 0 1 0-8 0",
    "square": "M6 2h8v8h-8z",
    "diamond": "M10 1l5 5l-5 5l-5-5z",
    "triangle-up": "M10 1l5 9h-10z",
    "triangle-down": "M10 11l5-9h-10z",
    "cross": "M9 1h2v4h4v2h-4v4h-2v-4h-4v-2h4z",
    "x": "M7 1l3 3l3-3l2 2l-3 3l3 3l-2 2l-3-3l-3 3l-2-2l3-3l-3-3z",
}


@functools.cache
def rendering_site() -> bool:
    """Whether Quarto is rendering a page that uses our filter. Otherwise this is a notebook."""
    if not (info := os.environ.get("QUARTO_EXECUTE_INFO")):
        return False
    if not Path(info).exists():  # The kernel daemon has outlived the render that started it.
        return True
    page = json.loads(Path(info).read_bytes())["format"]
    # Quarto makes a notebook of a page to embed its cells, and then keeps the cells' structure.
    is_for_embedding = page["render"].get("notebook-preserve-cells")
    is_notebook = page["identifier"]["base-format"] == "ipynb" and not is_for_embedding
    return "basisnet" in json.dumps(page["pandoc"].get("filters")) and not is_notebook


def figure_html(body: str, description: str, kind: str) -> str:
    """A whole figure, as HTML."""
    text = f'<p class="bn-description">{as_html(description)}</p>'
    return f'<div class="{kind}" data-prevent-swipe>{text}{body}</div>'


def as_markdown(html: str) -> str:
    """Wrap HTML in a raw block. For an HTML output, Quarto would load scripts from a CDN."""
    fence = "`````" if "```" in html else "```"
    return f"{fence}{{=html}}\n{html}\n{fence}"


def frame(body: str, description: str, kind: str) -> str:
    """A whole figure, as Markdown."""
    return as_markdown(figure_html(body, description, kind))


def text_that_keeps_its_size(
    css_class: str, shown: str, alternatives: Sequence[str], role: str = ""
) -> str:
    """Changing text, over an invisible copy of its longest form, so that nothing below it moves."""
    longest = max(alternatives, key=len)
    spacer = f'<div aria-hidden="true">{longest}</div>' if len(set(alternatives)) > 1 else ""
    return f'<div class="{css_class} bn-steady"><div{role}>{shown}</div>{spacer}</div>'


def _single(value: Any, default: Any) -> Any:
    return value if isinstance(value, str | int | float) else default


def _swatch(trace: dict[str, Any]) -> str:
    marker, stroke = trace.get("marker", {}), trace.get("line", {})
    mode = "" if trace.get("fillcolor") else trace.get("mode", "")
    colour = _single(marker.get("color", trace.get("color", stroke.get("color"))), INK)
    shapes = {}
    if "lines" in mode:
        dashes = _DASHES.get(stroke.get("dash"), "none")
        width = min(stroke.get("width", 2), 3)
        style = f"stroke:{stroke.get('color', INK)};stroke-width:{width};stroke-dasharray:{dashes}"
        shapes["M0 6h20"] = style
    if "markers" in mode:
        symbol = str(_single(marker.get("symbol"), "circle"))
        shape = _SYMBOLS.get(symbol.removesuffix("-open"), _SYMBOLS["circle"])
        shapes[shape] = f"fill:{'none' if symbol.endswith('-open') else colour};stroke:{colour}"
    if not shapes:
        outline = marker.get("line", stroke).get("color", "none")
        shapes["M4 1h12v10h-12z"] = f"fill:{trace.get('fillcolor', colour)};stroke:{outline}"
    paths = "".join(f'<path d="{shape}" style="{style}"/>' for shape, style in shapes.items())
    return f'<svg viewBox="0 0 20 12" aria-hidden="true">{with_css_variables(paths)}</svg>'


def heading(figure: dict[str, Any]) -> str:
    """A panel's title and key. As HTML they wrap on a phone, which Plotly's own do not."""
    title = figure["layout"].get("title", {}).get("text", "")
    keyed = [t for t in figure["data"] if t.get("showlegend") and t.get("visible", True)]
    entries = [f"<span>{_swatch(trace)}{as_html(trace['name'])}</span>" for trace in keyed]
    return " ".join([f"<b>{as_html(title)}</b>"] * bool(title) + entries)
