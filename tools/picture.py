"""Retake the README's and the social cards' picture from `_site`: `python -m tools.picture`."""

from basisnet.site.browser import chromium, serve
from tools.paths import ROOT, SITE

ONLY_THE_FIGURE = """
#quarto-header, footer, .description, .bn-readout, .ways-in, main > p { display: none !important }
body { padding-top: 36px !important }
"""


def main() -> None:
    with serve(SITE) as url, chromium() as browser:
        page = browser.new_page(viewport={"width": 1200, "height": 630})
        page.goto(url)
        page.add_style_tag(content=ONLY_THE_FIGURE + ".bn-place { height: 290px !important }")
        page.wait_for_function("document.querySelector('.bn-plot')?.layout?.height === 290")
        page.wait_for_selector("[data-state=drawn]")
        page.screenshot(path=ROOT / "assets" / "card.png")


if __name__ == "__main__":
    main()
