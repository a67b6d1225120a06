"""The site at its own address. test_authoring.py tries a domain, and test_cold_build.py a fork."""

import pytest

from basisnet.site.address import built_for
from tests.site.publishing import check_404_page_at_depth, check_publishing
from tools.paths import SITE


def test_the_feed_cards_and_notebooks_have_the_sites_address(browser):
    check_publishing(browser, SITE, built_for(SITE))


@pytest.mark.publishing
def test_the_404_page_works_at_the_sites_address(browser):
    check_404_page_at_depth(browser, SITE, built_for(SITE))
