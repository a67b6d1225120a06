"""Finish the notebooks whose cells filters/notebook.lua saved while their pages rendered."""

import json
import re
import sys
from importlib import metadata
from pathlib import Path
from typing import Any

from basisnet.live.needs import imports_in
from basisnet.site.wheel import wheel_name

DRAFTS = Path(".quarto/basisnet/notebooks")
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
SITE = "SITE-URL/"  # how a draft starts each link into the site
LINK_TO_SITE = re.compile(rf"!?\[((?:[^][]|\[[^][]*\])*)\]\({SITE}[^)]*\)")
MODELS = {"torch", "transformers", "mnist1d"}
COME_WITH_US = {
    *("basisnet", "numpy", "scipy", "sklearn", "matplotlib", "plotly", "skimage", "threadpoolctl"),
    *("IPython", "ipywidgets", "yaml", *MODELS),
}
FIRST_CELL = """\
# {title}

This is [a page of the site]({page}) as a notebook. It needs Python 3.11 or later and the
`basisnet` package, which is not on PyPI. {install}

{others}Run all the cells to draw the figures. If an import fails just after an installation,
restart the kernel. If the figures' controls do not appear, restart Jupyter itself. Numbers in the
text come from the site's own run, and do not follow changes that you make here."""
FROM_THE_SITE = """\
The next cell does nothing if you have all that it needs. Otherwise it runs this:

```
%pip install "basisnet[{extras}] @ {wheel}"
```

If it cannot reach the site, [download the wheel]({wheel}) into this notebook's folder, and run:

```
%pip install "./{name}[{extras}]"
```"""
FROM_A_FILE = """\
The next cell does nothing if you have all that it needs. If you do not, first follow
**Python wheel** at the top of that page, and save the file in this notebook's folder. The cell then
runs this:

```
%pip install "./{name}[{extras}]"
```"""
OTHERS = "This notebook also imports {}, which you must install yourself.\n\n"
INSTALLER = """\
from importlib.metadata import distributions
from packaging.requirements import Requirement

def lacking():
    for wanted in map(Requirement, {wanted}):
        versions = [found.version for found in distributions(name=wanted.name)]
        if not any(wanted.specifier.filter(versions, prereleases=True)):
            yield str(wanted)

if any(lacking()):
    %pip install "{source}"
if any(lacking()):
    raise ImportError(f"Could not install {{', '.join(lacking())}}. See the text above.")"""


def opening(title: str, page: str, code: list[str], published: str | None) -> list[tuple[str, str]]:
    """The cells that say what a notebook with this code needs, and install it."""
    imported = {module for cell in code for _, module in imports_in(cell)}
    extras = ["images", *["models"] * bool(imported & MODELS), "notebook"]
    wanted = [f"basisnet>={metadata.version('basisnet')}"]
    for line in metadata.requires("basisnet") or []:
        requirement, _, marker = line.partition(";")
        if any(extra in marker for extra in extras):
            wanted.append(requirement)
    name, listed = wheel_name(), ",".join(extras)
    wheel = f"{published}downloads/{name}"
    how = FROM_THE_SITE if published else FROM_A_FILE
    source = f"basisnet[{listed}] @ {wheel}" if published else f"./{name}[{listed}]"
    # Not installed for the reader, since PyPI may have a stranger's package of the same name.
    others = ", ".join(
        f"`{one}`" for one in sorted(imported - COME_WITH_US - sys.stdlib_module_names)
    )
    text = FIRST_CELL.format(
        title=title,
        page=page,
        install=how.format(wheel=wheel, name=name, extras=listed),
        others=OTHERS.format(others) if others else "",
    )
    installer = INSTALLER.format(wanted=json.dumps(wanted), source=source)
    return [("markdown", text), ("code", installer)]


def write_notebooks(site: Path, published: str | None) -> None:
    """With no `published` address, a link into the site could lead nowhere, so it stays as text."""

    def addressed(text: str) -> str:
        return text.replace(SITE, published) if published else LINK_TO_SITE.sub(r"\1", text)

    for path in sorted(DRAFTS.rglob("*.ipynb")):
        draft = json.loads(path.read_text(encoding="utf-8"))
        code = [text for kind, text in draft["cells"] if kind == "code"]
        first = opening(draft["title"], draft["page"], code, published)
        unrun: dict[str, Any] = {"outputs": [], "execution_count": None}
        cells: list[dict[str, Any]] = [
            {"cell_type": kind, "id": f"cell-{i}", "metadata": {}}
            | ({"source": text, **unrun} if kind == "code" else {"source": addressed(text).strip()})
            for i, (kind, text) in enumerate([*first, *draft["cells"]])
        ]
        about = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
        notebook = {"cells": cells, "metadata": about, "nbformat": 4, "nbformat_minor": 5}
        target = site / path.relative_to(DRAFTS)
        # A render that failed can leave the draft of a page that has since been removed.
        if target.parent.is_dir():
            target.write_text(json.dumps(notebook, indent=1, ensure_ascii=False), "utf-8")
        path.unlink()
