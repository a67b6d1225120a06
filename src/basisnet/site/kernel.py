"""The IPython extension that a page's kernel starts with.

It keeps outputs from loading scripts from a CDN. Plotly's own output does that, and Quarto does it
for any HTML output, such as a DataFrame's. Both become raw HTML inside a Markdown output.
"""

import json
import math
import os
import re
import sys
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

import plotly.io

from basisnet import progress
from basisnet.figures.markup import as_markdown
from basisnet.figures.ordinary import SITE_TEMPLATE, as_html
from basisnet.site import inputs

PLOTLY = "application/vnd.plotly.v1+json"
SLOW_SETUP = re.compile(r"(?ms)^try:\n  import (matplotlib|pandas)\b.*?^  pass\n")


def for_the_site(message: dict[str, Any]) -> dict[str, Any]:
    outputs = message["content"].get("data", {})
    html = as_html(outputs[PLOTLY]) if PLOTLY in outputs else outputs.get("text/html")
    if html is not None and "ojs_define" not in message["content"].get("metadata", {}):
        message["content"]["data"] = {"text/markdown": as_markdown(html)}
    return message


def on_import(library: str, code: str, names: dict[str, Any]) -> None:
    """Run `code`, with the `names` as they are now, as soon as `library` has been imported."""
    names = dict(names)

    class Finder:
        def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
            spec = PathFinder.find_spec(name, path) if name == library else None
            if spec and spec.loader:
                load = spec.loader.exec_module

                def load_and_run(module: ModuleType) -> None:
                    load(module)
                    exec(code, names)

                spec.loader.exec_module = load_and_run  # type: ignore[method-assign]
            return spec

    if library in sys.modules:
        exec(code, names)
    sys.meta_path.insert(0, Finder())


def without_slow_imports(lines: list[str]) -> list[str]:
    """Quarto's first cell imports two libraries just to configure them. That can wait."""
    if "kernel_deps = dict()\n" not in lines:
        return lines
    later = f"from {__name__} import on_import; on_import({{1!r}}, {{0!r}}, globals())\n"
    source = SLOW_SETUP.sub(lambda part: later.format(part[0], part[1]), "".join(lines))
    return source.splitlines(keepends=True)


def load_ipython_extension(shell: Any) -> None:
    os.environ["BASISNET_FIGURES"] = "site"
    progress.QUIET_SECONDS = math.inf  # or a page would depend on the machine's speed
    shell.input_transformers_cleanup.append(without_slow_imports)
    shell.display_pub.register_hook(for_the_site)
    shell.displayhook.register_hook(for_the_site)
    # Quarto goes on to choose one of these two by name.
    for name in ("notebook", "notebook_connected"):
        plotly.io.renderers[name] = plotly.io.renderers["plotly_mimetype"]
    plotly.io.templates["basisnet"] = SITE_TEMPLATE
    plotly.io.templates.default = "basisnet"

    if report := os.environ.get("BASISNET_READS"):
        reads = inputs.reads()

        def tell_what_was_read() -> None:
            read = {"paths": list(map(str, reads.paths())), "network": reads.used_network}
            Path(report).write_text(json.dumps(read), encoding="utf-8")

        shell.events.register("post_execute", tell_what_was_read)
