"""A new post or lecture is tested like the others, with no change to any test."""

import re
import shutil
import sys

from tests.environments import run
from tools.paths import ROOT

SUITES = {
    *("pages", "phone", "exercise_pages", "notebooks"),
    *("pdf", "deck", "other_browsers", "live_cells"),
}


def test_the_sites_tests_find_a_new_post_and_a_new_lecture(tmp_path):
    for name in ("tests", "tools"):
        shutil.copytree(ROOT / name, tmp_path / name)
    for name in ("pyproject.toml", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    for kind in ("posts", "lectures"):
        shutil.copytree(ROOT / "tests/extension/fixtures/course" / kind, tmp_path / kind)
    files = [f"tests/site/test_{suite}.py" for suite in SUITES]
    tests = run(sys.executable, "-m", "pytest", "--collect-only", "-q", *files, cwd=tmp_path)
    for piece, left_out in [
        ("posts/square-wave", {"deck"}),
        ("lectures/jumps", {"exercise_pages", "live_cells"}),
    ]:
        assert set(re.findall(rf"test_(\w+)\.py::.*{piece}", tests)) == SUITES - left_out
