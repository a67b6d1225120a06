"""Measures of a page: its weight, its steadiness and its accessibility."""

import gzip
from urllib.parse import urlsplit

from basisnet.site.address import site_path
from tools.paths import ROOT, SITE

MOST_SHIFT = 0.02
WATCH_SHIFTS = """
window.shift = 0;
new PerformanceObserver((list) => {
    for (const entry of list.getEntries()) if (!entry.hadRecentInput) window.shift += entry.value;
}).observe({type: "layout-shift", buffered: true});
"""
# An author who draws a pie or a globe has chosen to pay for these.
OUTSIDE_THE_BUDGETS = {"plotly.min.js", "plotly-geo-assets.js"}


def weight(page, until_loaded=False):
    """Gzipped kB that the page has asked for, or only its fonts and what came before `load`."""
    addresses = page.evaluate(
        """async (untilLoaded) => {
            await document.fonts.ready;
            const {loadEventStart} = performance.getEntriesByType("navigation")[0];
            const counts = ({startTime, name}) =>
                !untilLoaded || startTime < loadEventStart || name.endsWith(".woff2");
            return performance.getEntriesByType("resource").filter(counts).map(({name}) => name);
        }""",
        until_loaded,
    )
    paths = {urlsplit(url).path for url in [page.url, *addresses] if url.startswith("http")}
    files = [SITE / path.removeprefix(site_path(SITE)) for path in paths]
    assert any(file.suffix == ".css" for file in files), "the page's requests went unseen"
    counted = [file for file in files if file.name not in OUTSIDE_THE_BUDGETS]
    kilobytes = sum(len(gzip.compress(file.read_bytes(), 6)) for file in counted) / 1000
    print(f"\n{urlsplit(page.url).path}{' until loaded' * until_loaded}: {kilobytes:.0f} kB")
    return kilobytes


def shift(page):
    total = page.evaluate("window.shift")
    print(f"\n{urlsplit(page.url).path} shifts by {total:.4f} at {page.viewport_size['width']} px")
    return total


def serious_violations(page, within="html"):
    """What axe-core finds of serious or critical impact. `within` is a context of axe's."""
    if not page.evaluate("'axe' in window"):
        page.add_script_tag(path=ROOT / "node_modules/axe-core/axe.min.js")
    return page.evaluate(
        """async (within) => {
            const mild = axe._audit.rules.filter(({impact}) => /minor|moderate/.test(impact));
            const rules = Object.fromEntries(mild.map(({id}) => [id, {enabled: false}]));
            // Only a mild rule and an experimental one need it to fetch the style sheets.
            const options = {rules, resultTypes: ["violations"], preload: false};
            return (await axe.run(within, options)).violations
                .map(({id, nodes}) => `${id}: ${nodes.slice(0, 4).map((node) => node.target)}`);
        }""",
        within,
    )
