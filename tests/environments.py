"""A Python environment outside the checkout, holding only what a test lends it."""

import subprocess
import sys
import sysconfig
import venv
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement


def run(*command, cwd, **options):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


class Environment:
    def __init__(self, home, requirements):
        venv.create(home, symlinks=True)
        self.python = home / "bin" / "python"
        self.site_packages = Path(sysconfig.get_path("purelib", "venv", {"base": home}))
        self.lend(requirements)

    def lend(self, requirements):
        """Link these installed packages and all that they need, with no download."""
        for requirement in map(Requirement, requirements):
            if requirement.marker and not requirement.marker.evaluate({"extra": ""}):
                continue
            package = distribution(requirement.name)
            for name in {file.parts[0] for file in package.files} - {"..", "__pycache__"}:
                if not (self.site_packages / name).exists():
                    (self.site_packages / name).symlink_to(package.locate_file(name))
            self.lend(package.requires or [])

    def install(self, package, cwd):
        pip = [sys.executable, "-m", "pip", "--python", self.python]
        options = ["--no-index", "--no-build-isolation", "--no-compile"]
        run(*pip, "install", *options, package, cwd=cwd)
