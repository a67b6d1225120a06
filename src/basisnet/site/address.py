"""Find where a rendered site will be served, which its downloads and its 404 page need to know."""

import html
import re
from pathlib import Path
from urllib.parse import urlsplit


def built_for(site: Path) -> str | None:
    """The site's `site-url`, if it has one. Quarto's sitemap has that before each page's path."""
    sitemap = site / "sitemap.xml"
    text = sitemap.read_text("utf-8") if sitemap.is_file() else ""
    urls = [html.unescape(url) for url in re.findall(r"<loc>(.*?)</loc>", text)]
    if not urls:
        return None

    def pages_found(prefix: str) -> int:
        paths = [site / url.removeprefix(prefix) for url in urls if url.startswith(prefix)]
        return sum(path.is_file() or (path / "index.html").is_file() for path in paths)

    prefixes = [urls[-1][: slash.end()] for slash in re.finditer("(?<![:/])/", urls[-1])]
    return max(prefixes, key=pages_found, default=None)


def site_path(site: Path) -> str:
    return urlsplit(built_for(site) or "/").path


def published_url(site: Path) -> str | None:
    """Where a download's links should lead, if the site has an address that others can reach."""
    url = built_for(site)
    return None if urlsplit(url or "").hostname == "localhost" else url
