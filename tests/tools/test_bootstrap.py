import json
import shutil
import subprocess
import sys

import pytest
from plotly.offline import get_plotlyjs_version

from basisnet.site.browser import find_chromium
from tests.environments import run
from tools import bootstrap, paths, programs, steps


def test_a_step_is_repeated_until_it_finishes_and_again_when_its_pins_change(tmp_path, monkeypatch):
    monkeypatch.setattr(steps, "ROOT", tmp_path)
    folder, pins, runs = tmp_path / "installed here", tmp_path / "pins", []
    pins.write_text("one")

    def install():
        (folder / "part").mkdir()  # fails if an earlier attempt's was left
        runs.append(pins.read_text())
        if len(runs) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        steps.once(folder, pins.read_text(), install)
    steps.once(folder, pins.read_text(), install)
    steps.once(folder, pins.read_text(), install)
    pins.write_text("two")
    steps.once(folder, pins.read_text(), install)
    assert runs == ["one", "one", "two"]


def test_a_browser_that_is_named_but_missing_is_an_error(monkeypatch):
    monkeypatch.setenv("CHROMIUM", "no-such-browser")
    with pytest.raises(SystemExit, match="no-such-browser"):
        find_chromium()


def program(folder, name, status=0):
    (folder / name).write_text(f"#!/bin/sh\nexit {status}\n")
    (folder / name).chmod(0o755)
    return str(folder / name)


def test_a_stub_that_only_asks_for_a_snap_is_no_browser(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.delenv("CHROMIUM", raising=False)
    program(tmp_path, "chromium", status=1)
    assert find_chromium() is None
    real = program(tmp_path, "chromium-browser")
    assert find_chromium() == real


def test_on_arm_linux_the_users_quarto_serves_or_set_up_says_so(tmp_path, monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "aarch64")
    monkeypatch.setattr("platform.system", lambda: "Linux")
    monkeypatch.setenv("PATH", f"{paths.VENV / 'bin'}:{tmp_path}")
    for name in ("QUARTO", "QUARTO_BIN_PATH"):
        monkeypatch.delenv(name, raising=False)
    with pytest.raises(SystemExit, match="no Quarto for Linux on aarch64"):
        programs.own_quarto()
    own = program(tmp_path, "quarto")
    assert programs.own_quarto() == own


@pytest.mark.parametrize("minor", [9, 15])
def test_an_unsupported_python_is_told_so_before_anything_is_defined(minor):
    pretend = f"import sys; sys.version_info = (3, {minor}, 0); import tools.bootstrap"
    done = subprocess.run(
        [sys.executable, "-c", pretend], cwd=paths.ROOT, capture_output=True, text=True
    )
    assert done.stderr.startswith("basisnet is built with Python 3.11 to 3.14")


def test_plotly_and_plotly_js_are_a_pair():
    pinned = json.loads((paths.ROOT / "package.json").read_text())["devDependencies"]
    assert pinned["plotly.js"] == get_plotlyjs_version()


def test_installs_lie_outside_the_checkout_and_a_copy_gets_its_own(tmp_path, monkeypatch):
    link = tmp_path / ".venv"
    (link / "from an earlier version").mkdir(parents=True)
    monkeypatch.setattr(bootstrap, "LINKS", [link])
    for home in (tmp_path / "first", tmp_path / "second"):
        monkeypatch.setattr(bootstrap, "HOME", home)
        bootstrap.link_to_home()
        assert link.readlink() == home / "venv"
        assert list(link.iterdir()) == []
        (link / "installed").touch()
    assert (tmp_path / "first/venv/installed").exists()


def test_git_for_windows_checks_out_the_same_bytes(tmp_path):
    names = [".gitattributes", "tools/setup.sh", "Makefile", "index.qmd"]
    for name in names:
        (tmp_path / name).parent.mkdir(exist_ok=True)
        shutil.copy(paths.ROOT / name, tmp_path / name)
    for command in ("init", "add .", "checkout-index --all --prefix=clone/"):
        run("git", "-c", "core.autocrlf=true", *command.split(), cwd=tmp_path)
    for name in names:
        assert (tmp_path / "clone" / name).read_bytes() == (paths.ROOT / name).read_bytes()
