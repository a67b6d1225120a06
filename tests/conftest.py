import gc
import os

import pytest

# As in a render (see `_environment`): one thread is quicker here, and gives the pages' numbers.
os.environ |= {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
gc.set_threshold(20_000)  # Looking for cycles is otherwise a quarter of importing scikit-learn.


@pytest.fixture(scope="session")
def browser():
    from basisnet.site.browser import chromium  # which the package's own tests do without

    # A page is closed before V8's last compiler, or its collecting of garbage, has repaid its time.
    thrifty = "--js-flags=--max-opt=2,--single-threaded,--initial-old-space-size=512"
    with chromium(thrifty) as browser:
        yield browser


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A test with a parameter named `seed` is slow on every seed but its first."""
    # The site's tests are the longest, so the workers end together if those come first.
    items.sort(key=lambda item: "site" not in item.path.parts[-2:])
    first_seeds = {}
    for item in items:
        parameters = item.callspec.params if hasattr(item, "callspec") else {}
        if "seed" in parameters:
            first = first_seeds.setdefault(item.function, parameters["seed"])
            if parameters["seed"] != first:
                item.add_marker("slow")
