"""Every live cell of every page, run in the browser."""

import gzip
import re

import pytest

from tests.site.contents import MATERIALS, notebooks_of
from tests.site.driving import POST
from tests.site.live_driving import (
    EXERCISES,
    NO_OTHER_FIGURES,
    assert_cells_match_the_build,
    assert_same_output,
)
from tools.paths import SITE

PAGES = [page for page in notebooks_of(MATERIALS) if not page.endswith("reading.html")]


# test_live_editing.py runs the cells of the first post and its exercises.
@pytest.mark.parametrize("address", [page for page in PAGES if page not in (POST, EXERCISES)])
@pytest.mark.slow
def test_each_cell_gives_the_builds_output_or_names_the_library_that_it_lacks(visit, address):
    page = visit(address, before=NO_OTHER_FIGURES)
    assert_cells_match_the_build(page)


@pytest.mark.parametrize("live", ["a 1.03 b", "a 1.00 c", "a 1.00 b 2", "a -1.00 b"])
def test_the_comparison_would_notice(live):
    assert_same_output("a  1.01 b\n", "a 1.00 b")
    with pytest.raises(AssertionError):
        assert_same_output(live, "a 1.00 b")


@pytest.mark.parametrize("address", PAGES)
def test_live_cells_add_at_most_10_kb_until_they_are_used(address):
    text = (SITE / address).read_text(encoding="utf-8")
    ours = r'<div class="live-bar".*?</div>| data-files="[^"]*"|<script>basisnetCells.*'
    text = re.sub(' data-check="[^"]*"', "", text)  # An exercise's check is the page's own content.
    without = re.sub(ours, "", text)
    script = re.search(r'src="([^"]*/live\.js)"', text)[1]
    parts = [
        (SITE / address).parent / script,
        SITE.parent / "_extensions/basisnet/theme/live.css",
    ]
    added = sum(len(gzip.compress(part.read_bytes())) for part in parts)
    added += len(gzip.compress(text.encode())) - len(gzip.compress(without.encode()))
    print(f"\n{address}: live cells add {added / 1000:.1f} kB")
    assert added <= 10_000
