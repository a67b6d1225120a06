"""No file of this site names another host as a source, even for something that loads late.

The browser tests also block every outside request, but see only what loads while they look.
"""

import re
from html.parser import HTMLParser

import pytest

from tools.paths import SITE

OUTSIDE = r"(?:https?:|wss?:)?//[\w-]+\.[^\s'\"`),]+"
IN_STYLE = re.compile(rf"(?:url\(|@import)\s*['\"]?({OUTSIDE})")
# Neither an XML namespace, nor the comments service that Quarto's theme switch names, is fetched.
IN_SCRIPT = re.compile(rf"['\"`](?!http://www\.w3\.org/|https://giscus\.app')({OUTSIDE})")
FETCHED = re.compile(r"(data-)?(src|srcset|poster|data|background-(image|video|iframe))")
UNFETCHED_LINKS = {"alternate", "canonical", "next", "prev", "license", "author", "me"}
AWAY = "https://example.org/a"


class OutsideSources(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.found, self.pattern = [], None
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        attributes = {name: value for name, value in attrs if value}
        is_link = tag in ("a", "area") or attributes.get("rel") in UNFETCHED_LINKS
        for name, value in attributes.items():
            if FETCHED.fullmatch(name) or (name.endswith("href") and not is_link):
                self.found += re.findall(rf"(?:^|,\s|,(?=http))\s*({OUTSIDE})", value)
            elif name == "style":
                self.found += IN_STYLE.findall(value)
            elif name == "srcdoc":
                self.found += OutsideSources(value).found
        is_script = tag == "script" and "json" not in attributes.get("type", "")
        self.pattern = IN_SCRIPT if is_script else IN_STYLE if tag == "style" else None

    def handle_endtag(self, tag):
        self.pattern = None

    def handle_data(self, data):
        if self.pattern:
            self.found += self.pattern.findall(data)


@pytest.mark.publishing
def test_no_page_or_style_sheet_loads_anything_from_another_host():
    pages = [path for path in SITE.rglob("*.html") if "site_libs" not in path.parts]
    assert len(pages) > 20
    found = {path: OutsideSources(path.read_text("utf-8")).found for path in pages}
    found |= {path: IN_STYLE.findall(path.read_text("utf-8")) for path in SITE.rglob("*.css")}
    assert {path: sources for path, sources in found.items() if sources} == {}


@pytest.mark.parametrize(
    "markup",
    [
        f'<script src="{AWAY}"></script>',
        '<img src="//example.org/a">',
        f'<img src="a.png" srcset="a.png 1x, {AWAY} 2x">',
        f'<link rel="stylesheet" href="{AWAY}">',
        f'<iframe data-src="{AWAY}"></iframe>',
        f'<section data-background-image="{AWAY}">',
        f'<p style="background: url({AWAY})">',
        f"<style>@import '{AWAY}';</style>",
        f'<script type="module">import "{AWAY}"</script>',
        f"<iframe srcdoc='<script src=\"{AWAY}\"></script>'></iframe>",
    ],
    ids=range(10),
)
def test_a_source_on_another_host_is_found(markup):
    [source] = OutsideSources(markup).found
    assert source.endswith("//example.org/a")


def test_a_link_to_another_host_is_not_a_source():
    markup = f'<a href="{AWAY}">{AWAY}</a><link rel="canonical" href="{AWAY}"><code>"{AWAY}"</code>'
    assert OutsideSources(markup).found == []
