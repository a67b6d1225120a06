"""Run all that needs PyTorch, and store the results for builds without it: `make frozen`."""

import json
import textwrap
from pathlib import Path

import nbformat

from basisnet.lessons.numerals import readings as numerals
from basisnet.lessons.pretrained import readings as pretrained
from basisnet.site.notebooks import KERNEL
from tools.paths import MODELS_PYTHON, ROOT
from tools.steps import run

MEASURED = {pretrained.SPECTRUM: pretrained.measure_spectrum, numerals.SAVED: numerals.measure}


def frozen_pages() -> list[str]:
    """The pages that are notebooks, which Quarto renders from their stored outputs."""
    sources = sorted([*ROOT.glob("docs/*.ipynb"), *ROOT.glob("posts/*/index.ipynb")])
    return [path.relative_to(ROOT).as_posix() for path in sources]


def execute(page: str) -> None:
    run("quarto", "render", page, "--execute", QUARTO_PYTHON=str(MODELS_PYTHON))
    # The kernel adds metadata about this machine, which does not belong in a commit.
    notebook = nbformat.read(ROOT / page, as_version=4)
    notebook.metadata = {"kernelspec": KERNEL}
    nbformat.write(notebook, ROOT / page)


def save(path: Path, value: object) -> None:
    path.write_text(textwrap.fill(json.dumps(value), 100, break_on_hyphens=False) + "\n")


if __name__ == "__main__":
    for path, measure in MEASURED.items():
        save(path, measure())
    for page in frozen_pages():
        execute(page)
