"""The files that a site offers beside its pages: the wheel, notebooks, zips and PDFs."""

import re
from pathlib import Path
from urllib.parse import unquote

from basisnet.site.address import published_url
from basisnet.site.materials import materials
from basisnet.site.notebooks import write_notebooks
from basisnet.site.offline import zip_deck
from basisnet.site.wheel import build_wheel

DOWNLOAD_LINK = re.compile(r'<a\b[^>]*\sdata-file="([^"]+)"[^>]*>')
LINK_STATE = re.compile(r'\s(?:hidden(?:="")?|href="[^"]*")(?=[\s>])')


def write_downloads(site: Path, rendered: list[Path], whole_site: bool) -> None:
    """Write the downloads. Call this after any change to the pages, since the zips copy them."""
    write_notebooks(site, rendered, published_url(site))
    folders = {page.resolve().parent for page in rendered}
    for material in materials(site):
        if (site / material.folder).resolve() in folders:  # Its zip and PDF are now stale.
            for ending in (".zip", ".pdf"):
                (site / material.download(ending)).unlink(missing_ok=True)
    if whole_site:
        build_wheel(site / "downloads")
        link_downloads(site)
        for material in materials(site):
            if material.is_lecture:
                zip_deck(site, material)
    link_downloads(site)


def link_downloads(site: Path) -> None:
    """Show each link to a download if there is a file for it to lead to, and otherwise hide it."""
    for page in site.rglob("*.html"):
        text = page.read_text("utf-8", "surrogateescape")

        def shown_or_hidden(link: re.Match[str], folder: Path = page.parent) -> str:
            state = f'href="{link[1]}"' if (folder / unquote(link[1])).is_file() else "hidden"
            return LINK_STATE.sub("", link[0]).replace("<a", f"<a {state}", 1)

        if (linked := DOWNLOAD_LINK.sub(shown_or_hidden, text)) != text:
            page.write_text(linked, "utf-8", "surrogateescape")
