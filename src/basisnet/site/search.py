"""Index every section of a page for search. Quarto stops at level 2, and repeats formulas."""

import html
import json
from dataclasses import dataclass
from html.parser import HTMLParser
from pathlib import Path

HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
NOT_TEXT = {"script", "style", "annotation", "svg", "form", "nav", "summary"}
# Quarto's search ranks shorter texts higher. Lists of references are padded with zero-width words,
# so that they rank last.
PADDING = " \u200b" * 2000


@dataclass
class Section:
    anchor: str = ""
    heading: str = ""
    text: str = ""
    has_references: bool = False


class Sections(HTMLParser):
    """The text of a page's `main`, with each section's apart from that of those inside it."""

    def __init__(self, page: str) -> None:
        super().__init__()
        self.sections: list[Section] = []
        self.open: list[Section] = []
        self.skipping: list[str] = []  # The skipped tag, repeated to the depth of its nesting.
        self.in_heading = False
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = dict(attrs)
        is_decoration = "aria-hidden" in attributes or attributes.get("class") == "live-bar"
        if self.skipping:
            self.skipping += [tag] * (tag == self.skipping[0])
        elif tag in NOT_TEXT or (tag in ("span", "div") and is_decoration):
            self.skipping = [tag]
        elif tag == "main" or (tag == "section" and self.open):
            self.open.append(Section(attributes.get("id") or "" if self.open else ""))
            self.sections.append(self.open[-1])
        elif tag in HEADINGS and self.open:
            self.in_heading = not self.open[-1].heading
        elif attributes.get("id") == "refs" and len(self.open) > 1:
            self.open[-1].has_references = True

    def handle_data(self, data: str) -> None:
        if self.open and not self.skipping:
            if self.in_heading:
                self.open[-1].heading += data
            else:
                self.open[-1].text += data

    def handle_endtag(self, tag: str) -> None:
        if self.skipping:
            self.skipping = self.skipping[tag == self.skipping[0] :]
        elif tag in ("main", "section") and self.open:
            self.open.pop()
        elif tag in HEADINGS:
            self.in_heading = False


def index_sections(site: Path, pages: list[Path]) -> None:
    index = site / "search.json"
    if not index.exists():  # A first render of one page may write no index.
        return
    by_page: dict[str, list[dict[str, str]]] = {}
    for entry in json.loads(index.read_text(encoding="utf-8")):
        by_page.setdefault(entry["href"].partition("#")[0], []).append(entry)
    for page in pages:
        address = page.resolve().relative_to(site.resolve()).as_posix()
        if address not in by_page:
            continue
        if not (sections := Sections(page.read_text(encoding="utf-8")).sections):
            continue  # A page with no <main>, such as a custom layout, keeps Quarto's own entries.
        entry, by_page[address] = by_page[address][0], []
        for section in sections:
            href = f"{address}#{section.anchor}".removesuffix("#")
            text = html.escape(" ".join(section.text.split()), quote=False)  # It is shown as HTML.
            text += PADDING * section.has_references
            heading = section.heading if section.anchor else ""
            by_page[address].append(
                entry | {"objectID": href, "href": href, "section": heading, "text": text}
            )
    entries = [one for page in by_page.values() for one in page]
    index.write_text(json.dumps(entries, ensure_ascii=False), encoding="utf-8")
