import pytest

from tools.paths import RESULTS


@pytest.fixture(scope="module", autouse=True)
def the_renders_results():
    """A claim is tested on the very result that its page shows, if a render has kept that."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("BASISNET_RESULTS", str(RESULTS))
        yield
