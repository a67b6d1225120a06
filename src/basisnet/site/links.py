"""Find broken cross-references and dead internal links."""

import functools
from collections.abc import Iterator
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    """A page's ids, the addresses that it names, and its unresolved cross-references."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        self.ids = {"top"}  # A browser knows this anchor on every page.
        self.addresses: list[str] = []
        self.unresolved: list[str] = []
        self.in_unresolved = False
        self.feed(path.read_text(encoding="utf-8", errors="replace"))

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.in_unresolved = tag == "strong"  # Quarto shows a broken reference as a bold "?@name".
        for name, value in attrs:
            if value and name in ("id", "name"):
                self.ids.add(value)
            elif value and name in ("href", "src", "data-src"):
                self.addresses.append(value)

    def handle_data(self, data: str) -> None:
        if self.in_unresolved and data.startswith("?@"):
            self.unresolved.append(data[1:])


_parsed = functools.cache(lambda path, version: Page(path))


def read(path: Path) -> Page:
    return _parsed(path.resolve(), path.stat().st_mtime_ns)


def broken_references(pages: list[Path]) -> Iterator[str]:
    for path in pages:
        for name in read(path).unresolved:
            yield f"{path}: the cross-reference {name} matches nothing"


def dead_links(site: Path, site_path: str = "/") -> Iterator[str]:
    """`site_path` is where the site is served: the 404 page's addresses start with it."""
    site = site.resolve()
    pages = {path: read(path) for path in site.rglob("*.html") if "site_libs" not in path.parts}
    for path, page in pages.items():
        for address in dict.fromkeys(page.addresses):
            url = urlsplit(address)
            if url.scheme or url.netloc:
                continue
            if url.path.startswith("/"):
                target = site / unquote(url.path).removeprefix(site_path).lstrip("/")
            else:
                target = (path.parent / unquote(url.path)).resolve() if url.path else path
            if target.is_dir():
                target /= "index.html"
            # A deck's anchor may be a slide's number or end in a stage. The Lab's are settings.
            anchor = unquote(url.fragment).lstrip("/").partition("/")[0]
            names_an_id = anchor and "=" not in anchor and not anchor.isdigit()
            if not (target.is_file() and target.is_relative_to(site)):
                yield f"{path.relative_to(site)}: the link {address} leads to no file"
            elif names_an_id and target in pages and anchor not in pages[target].ids:
                yield f"{path.relative_to(site)}: the link {address} leads to no such anchor"
