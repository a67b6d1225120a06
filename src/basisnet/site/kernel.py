"""The IPython extension that a page's kernel starts with.

It keeps outputs from loading scripts from a CDN. Plotly's own output does that, and Quarto does it
for any HTML output, such as a DataFrame's. Both become raw HTML inside a Markdown output.

Importing libraries just to configure them would be most of a small page's time, so each is
configured when a cell first imports it.
"""

import gc
import json
import math
import os
import re
import sys
from collections.abc import Callable
from functools import partial
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from basisnet import progress
from basisnet.site import inputs

PLOTLY = "application/vnd.plotly.v1+json"
QUARTOS_SETTINGS = re.compile(r"(?ms)^try:\n  import (matplotlib|pandas|plotly)\b.*?^  pass\n")


class _AfterImport:
    def __init__(self) -> None:
        self.steps: dict[str, list[Callable[[], object]]] = {}

    def add(self, library: str, step: Callable[[], object]) -> None:
        if library in sys.modules:
            step()
        else:
            self.steps.setdefault(library, []).append(step)

    def add_code(self, library: str, code: str, names: dict[str, Any]) -> None:
        self.add(library, partial(exec, code, dict(names)))

    def find_spec(self, name: str, path: Any, target: object = None) -> ModuleSpec | None:
        spec = PathFinder.find_spec(name, path) if name in self.steps else None
        if spec and spec.loader:
            load = spec.loader.exec_module

            def load_and_configure(module: ModuleType) -> None:
                load(module)
                for step in self.steps[name]:
                    step()

            spec.loader.exec_module = load_and_configure  # type: ignore[method-assign]
        return spec


after_import = _AfterImport()


def with_settings_deferred(lines: list[str]) -> list[str]:
    if "kernel_deps = dict()\n" not in lines:  # it is not Quarto's first cell
        return lines
    later = "after_import.add_code({0[1]!r}, {0[0]!r}, globals())\n"
    source = QUARTOS_SETTINGS.sub(later.format, "".join(lines))
    return [f"from {__name__} import after_import\n", *source.splitlines(keepends=True)]


def configure_plotly() -> None:
    import plotly.io

    from basisnet.figures.ordinary import SITE_TEMPLATE

    # Quarto goes on to choose one of these two by name.
    for name in ("notebook", "notebook_connected"):
        plotly.io.renderers[name] = plotly.io.renderers["plotly_mimetype"]
    plotly.io.templates["basisnet"] = SITE_TEMPLATE
    plotly.io.templates.default = "basisnet"


def for_the_site(message: dict[str, Any]) -> dict[str, Any]:
    outputs, about = (message["content"].get(part, {}) for part in ("data", "metadata"))
    if {PLOTLY, "text/html"} & outputs.keys() and "ojs_define" not in about:
        from basisnet.figures.markup import as_markdown
        from basisnet.figures.ordinary import as_html

        html = as_html(outputs[PLOTLY]) if PLOTLY in outputs else outputs["text/html"]
        message["content"]["data"] = {"text/markdown": as_markdown(html)}
    return message


def load_ipython_extension(shell: Any) -> None:
    os.environ["BASISNET_FIGURES"] = "site"
    gc.set_threshold(20_000)  # or looking for cycles is a quarter of importing scikit-learn
    progress.QUIET_SECONDS = math.inf  # or a page would depend on the machine's speed
    shell.display_pub.register_hook(for_the_site)
    shell.displayhook.register_hook(for_the_site)
    shell.input_transformers_cleanup.append(with_settings_deferred)
    sys.meta_path.insert(0, after_import)
    after_import.add("plotly", configure_plotly)

    if report := os.environ.get("BASISNET_READS"):
        reads = inputs.reads()

        def tell_what_was_read() -> None:
            read = {"paths": list(map(str, reads.paths())), "network": reads.used_network}
            Path(report).write_text(json.dumps(read), encoding="utf-8")

        shell.events.register("post_execute", tell_what_was_read)
