"""The site at its own address. test_authoring.py tries a domain, and test_cold_build.py a fork."""

import pytest

from basisnet.site.address import built_for
from tests.site.publishing import check_404_page_at_depth, check_publishing
from tools.paths import SITE


def test_all_that_needs_the_address_has_it(browser):
    check_publishing(browser, SITE, built_for(SITE))


@pytest.mark.publishing
def test_it_is_served_at_that_address(browser):
    check_404_page_at_depth(browser, SITE, built_for(SITE))
