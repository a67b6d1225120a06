"""Finish the notebooks whose cells filters/notebook.lua saved while their pages rendered."""

import html
import json
import re
import sys
from collections.abc import Collection
from importlib import metadata
from pathlib import Path
from typing import Any

from basisnet.live.syntax import modules_imported
from basisnet.site.wheel import wheel_name, write_zip

DRAFTS = Path(".quarto/basisnet/notebooks")
KERNEL = {"name": "python3", "display_name": "Python 3", "language": "python"}
SITE = "SITE-URL/"  # A draft starts each link into the site with this.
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
FILES = "It reads files that come with it in a zip, so keep it at its place among them.\n\n"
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


def opening(
    title: str, page: str, code: list[str], published: str | None, files: Collection[str] = ()
) -> list[tuple[str, str]]:
    """The cells that say what a notebook with this code needs, and install it."""
    own_modules = {part for file in files for part in Path(file).with_suffix("").parts}
    imported = set[str]().union(*map(modules_imported, code)) - own_modules
    extras = ["images", "models", "notebook"] if imported & MODELS else ["images", "notebook"]
    wanted = [f"basisnet>={metadata.version('basisnet')}"]
    for line in metadata.requires("basisnet") or []:
        requirement, _, marker = line.partition(";")
        if any(extra in marker for extra in extras):
            wanted.append(requirement)
    name, listed = wheel_name(), ",".join(extras)
    wheel = f"{published}downloads/{name}"
    how = FROM_THE_SITE if published else FROM_A_FILE
    source = f"basisnet[{listed}] @ {wheel}" if published else f"./{name}[{listed}]"
    # These are not installed for the reader, since a name on PyPI may be a stranger's.
    others = ", ".join(
        f"`{one}`" for one in sorted(imported - COME_WITH_US - sys.stdlib_module_names)
    )
    text = FIRST_CELL.format(
        title=title,
        page=page,
        install=how.format(wheel=wheel, name=name, extras=listed),
        others=(OTHERS.format(others) if others else "") + (FILES if files else ""),
    )
    installer = INSTALLER.format(wanted=json.dumps(wanted), source=source)
    return [("markdown", text), ("code", installer)]


def _with_numbers(text: str, page: str) -> str:
    """Give each cross-reference the name that Quarto gave it in the page, such as "Table 2"."""

    def name(reference: re.Match[str]) -> str:
        label = re.escape(reference[1])
        in_caption = re.findall(rf'id="{label}-caption[^>]*>\s*([^:<]*\d[^:<]*):', page)
        links = re.findall(rf'(?s)<a [^>]*href="#/?{label}"[^>]*>.*?</a>', page)
        names = [*in_caption, *(link for link in links if "quarto-xref" in link)]
        plain = [html.unescape(re.sub("<.*?>", "", one)) for one in names]
        return max(plain, key=len, default=reference[1])

    return re.sub(r"`XREF:([^`]+)`", name, text)


def _notebook(draft: dict[str, Any], page: str, published: str | None) -> str:
    """With no `published` address, a link into the site could lead nowhere, so it stays as text."""
    code = [text for kind, text, _ in draft["cells"] if kind == "code"]
    first = opening(draft["title"], draft["page"], code, published, draft.get("files", ()))
    cells: list[dict[str, Any]] = []
    for i, (kind, text, numbers) in enumerate([*((*one, []) for one in first), *draft["cells"]]):
        # runtime/live/edited-notebook.js finds the place of a reader's edit by these numbers.
        about: dict[str, Any] = {"basisnet": {"cells": numbers}} if numbers else {}
        cell = {"cell_type": kind, "id": f"cell-{i}", "metadata": about}
        if kind == "code":
            cells.append(cell | {"source": text, "outputs": [], "execution_count": None})
        else:
            text = text.replace(SITE, published) if published else LINK_TO_SITE.sub(r"\1", text)
            cells.append(cell | {"source": _with_numbers(text, page).strip()})
    about = {"kernelspec": KERNEL, "language_info": {"name": "python"}}
    notebook = {"cells": cells, "metadata": about, "nbformat": 4, "nbformat_minor": 5}
    return json.dumps(notebook, indent=1, ensure_ascii=False)


def write_notebooks(site: Path, rendered: list[Path], published: str | None) -> None:
    pages = {page.resolve() for page in rendered}
    for path in sorted(DRAFTS.rglob("*.ipynb")):
        draft = json.loads(path.read_text(encoding="utf-8"))
        path.unlink()
        target, page = site / path.relative_to(DRAFTS), site / draft["page"].removeprefix(SITE)
        if page.resolve() not in pages:  # A failed render left this draft, solutions and all.
            continue
        text = _notebook(draft, page.read_text("utf-8"), published)
        target.write_text(text, "utf-8")
        archive = target.with_name(f"{target.stem}-notebook.zip")
        archive.unlink(missing_ok=True)
        if "files" in draft:
            contents = {name: Path(file).read_bytes() for name, file in draft["files"].items()}
            contents[Path(draft["folder"], target.name).as_posix()] = text.encode()
            write_zip(archive, {f"{target.stem}/{name}": data for name, data in contents.items()})
