"""A stranger's Quarto project: outside the checkout, made from the built wheel and archive."""

import os
import subprocess
import tomllib

from tests.environments import Environment
from tools.paths import ROOT, VENV
from tools.pre_render import write_extension

DEPENDENCIES = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
SITE_SETTINGS = """
project: {type: basisnet}
website:
  title: My course
  navbar: {left: [{text: Home, href: index.qmd}]}
"""


def page(text, settings=""):
    return f"---\ntitle: Trial\n{settings}\n---\n\n{text}\n"


def cell(code):
    return f"```{{python}}\n{code}\n```\n"


class Author:
    """An author has Quarto, the archive, and a Python with the wheel in it, but no Node."""

    def __init__(self, home):
        self.home = home
        self.archive = write_extension(home / "downloads")
        [self.wheel] = self.archive.parent.glob("*.whl")
        self.environment = Environment(
            home / "their python", [*DEPENDENCIES, "pandas", "ipywidgets"]
        )
        self.environment.install(self.wheel, cwd=home)
        programs = self.environment.python.parent
        (programs / "node").write_text("#!/bin/sh\nexit 1\n")
        (programs / "node").chmod(0o755)
        self.variables = {"HOME": str(home), "PATH": f"{programs}:{os.defpath}", "LANG": "C.UTF-8"}


class Project:
    program = VENV / "bin/quarto"

    def __init__(self, author, folder, settings=SITE_SETTINGS):
        """With no `settings` it is just a folder, and no project."""
        self.author, self.folder = author, folder / "mon cours d’été"
        self.site = self.folder / "_site"
        self.folder.mkdir()
        self.quarto("add", author.archive, "--no-prompt")
        if settings:
            self.write("_quarto.yml", settings)
            self.write("index.qmd", page("Welcome."))

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8")

    def read(self, address):
        return (self.site / address).read_text("utf-8")

    def start(self, *arguments, **variables):
        return subprocess.Popen(
            [self.program, *arguments],
            cwd=self.folder,
            env=self.author.variables | variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            process_group=0,
        )

    def quarto(self, *arguments, succeeds=True, **variables):
        """Run Quarto, and give its messages."""
        with self.start(*arguments, **variables) as quarto:
            messages = quarto.stdout.read()
        assert (quarto.returncode == 0) == succeeds, messages
        return messages

    def render(self, *arguments, **options):
        return self.quarto("render", *arguments, **options)
