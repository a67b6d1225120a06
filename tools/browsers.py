"""Install the browsers that the tests and the PDFs need."""

import os
import platform
import shutil
import subprocess
import sys

from tools.paths import PYTHON
from tools.steps import run

# Each of Debian's packages is listed with the programs that show it to be installed.
OTHER_BROWSERS = {
    "firefox-esr": ["firefox-esr", "firefox"],
    "webkit2gtk-driver": ["WebKitWebDriver"],
    "xvfb": ["Xvfb"],
}


def is_root_on_debian() -> bool:
    if sys.platform != "linux" or os.geteuid() != 0 or not shutil.which("apt-get"):
        return False
    return platform.freedesktop_os_release()["ID"] == "debian"


def install_from_debian(packages: list[str]) -> None:
    run("apt-get", "update", "-qq")
    install = ["apt-get", "install", "-y", "-qq", "--no-install-recommends"]
    run(*install, *packages, DEBIAN_FRONTEND="noninteractive")


def install_chromium() -> None:
    find = "from basisnet.site.browser import find_chromium; print(find_chromium() or '')"
    if subprocess.check_output([PYTHON, "-c", find]).strip():
        return
    if is_root_on_debian():
        install_from_debian(["chromium-headless-shell", "fonts-dejavu-core"])
        return
    libraries = ["--with-deps"] if os.geteuid() == 0 and shutil.which("apt-get") else []
    run(PYTHON, "-m", "playwright", "install", *libraries, "--only-shell", "chromium")


def install_other_browsers() -> None:
    missing = [one for one, names in OTHER_BROWSERS.items() if not any(map(shutil.which, names))]
    if missing and not is_root_on_debian():
        sys.exit(
            "The slow tests drive Firefox and WebKitGTK, on Linux. Install what these packages of "
            f"Debian's hold, and run this again: {' '.join(missing)}"
        )
    if missing:
        install_from_debian([*missing, "libgl1-mesa-dri", "libegl1", "libgles2"])


def install_browsers(chromium: bool, others: bool) -> None:
    if chromium:
        install_chromium()
    if others:
        install_other_browsers()
