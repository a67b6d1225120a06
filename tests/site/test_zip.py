"""The zip that a lecturer carries. test_deck.py presents from it."""

import shutil
import zipfile

import pytest

from basisnet.site.links import Page, dead_links
from basisnet.site.offline import zip_deck
from tests.site.contents import LECTURES, each
from tools.paths import SITE


@pytest.mark.publishing
@each(LECTURES)
def test_a_zip_is_offered_and_no_link_inside_it_is_dead(material, tmp_path):
    file = SITE / material.download(".zip")
    for page in (SITE / "lectures/index.html", SITE / material.text):
        assert file in [page.parent / address for address in Page(page).addresses]
    with zipfile.ZipFile(file) as archive:
        archive.extractall(tmp_path)
    assert (site := tmp_path / file.stem / "site").is_dir()
    assert list(site.rglob("*.wasm")) == []
    assert list(dead_links(site)) == []


def test_the_same_pages_give_the_same_bytes_whenever_they_were_written(tmp_path):
    old = shutil.copytree(SITE, tmp_path / "old")
    new = shutil.copytree(SITE, tmp_path / "new", copy_function=shutil.copyfile)
    name = LECTURES[0].download(".zip")
    for site in (old, new):
        (site / name).unlink()
        zip_deck(site, LECTURES[0])
    assert (old / name).read_bytes() == (new / name).read_bytes()
