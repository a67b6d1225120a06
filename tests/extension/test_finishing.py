"""The step after a render copes with any markup that Quarto or an author gives it."""

import pytest

from basisnet.site.address import built_for
from basisnet.site.downloads import link_downloads
from basisnet.site.links import Page, dead_links
from basisnet.site.search import Sections, index_sections


@pytest.mark.parametrize(
    "link",
    [
        '<a hidden data-file="{}" download>',
        '<a data-file="{}" hidden="">',
        '<a class="new" data-file="{0}" href="{0}">',
    ],
)
def test_a_download_is_linked_only_if_its_file_exists(link, tmp_path):
    page = tmp_path / "page.html"
    page.write_text(link.format("here.zip") + link.format("gone.zip"))
    (tmp_path / "here.zip").touch()
    link_downloads(tmp_path)
    assert Page(page).addresses == ["here.zip"]
    assert page.read_text().count("hidden") == 1


def test_a_page_with_no_main_element_keeps_quartos_search_entries(tmp_path):
    (page := tmp_path / "page.html").write_text("<p>Custom</p>")
    entries = '[{"href": "page.html", "text": "Custom"}]'
    (tmp_path / "search.json").write_text(entries)
    index_sections(tmp_path, [page])
    assert (tmp_path / "search.json").read_text() == entries


def test_each_section_is_indexed_with_its_own_visible_text():
    page = """<nav>Bar</nav><main><h1>Title</h1>Before<section id="a"><h2>One</h2>x
        <span aria-hidden="true"><span>twice</span>over</span>y<section id="b"><h3>Two</h3>z
        <script>code</script></section>again</section></main><footer>Foot</footer>"""
    found = [(one.anchor, one.heading, one.text.split()) for one in Sections(page).sections]
    assert found == [("", "Title", ["Before"]), ("a", "One", ["x", "yagain"]), ("b", "Two", ["z"])]


@pytest.mark.parametrize("address", ["https://a.org/", "https://a.org/posts/", "http://a.org/b/c/"])
@pytest.mark.parametrize("home", ["index.html", ""])
def test_the_sites_address_is_read_from_the_sitemap(address, home, tmp_path):
    assert built_for(tmp_path) is None
    (tmp_path / "posts").mkdir()
    for name in ("index.html", "posts/index.html"):
        (tmp_path / name).touch()
    places = [f"<loc>{address}{path}</loc>" for path in (f"posts/{home}", home)]
    (tmp_path / "sitemap.xml").write_text("".join(places))
    assert built_for(tmp_path) == address


def test_links_to_the_top_a_named_anchor_or_a_slides_stage_are_not_dead(tmp_path):
    anchors = ["top", "old", "/3/1", "/slide/2", "gone"]
    links = "".join(f'<a href="#{anchor}"></a>' for anchor in anchors)
    (tmp_path / "a.html").write_text(f'<a name="old"></a><section id="slide">{links}')
    assert list(dead_links(tmp_path)) == ["a.html: the link #gone leads to no such anchor"]
