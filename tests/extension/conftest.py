import pytest

from basisnet.site.browser import serve
from tests.extension.project import Author
from tests.extension.talk import rendered
from tests.site.conftest import visiting


@pytest.fixture(scope="session")
def author(tmp_path_factory):
    return Author(tmp_path_factory.mktemp("author"))


# The small talk, which test_slides.py and test_presenting.py share.
@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return rendered(tmp_path_factory)


@pytest.fixture(scope="module")
def url(folder):
    with serve(folder) as url:
        yield url


@pytest.fixture
def visit(browser, url):
    with visiting(browser, url) as open_page:
        yield open_page
