"""Read a page's cells from its source."""

import json
import re

ATTEMPT = re.compile(r"^::: attempt\n(.*?)^:::$", re.DOTALL | re.MULTILINE)


def cells_in(text):
    return re.findall(r"```\{python\}\n(.*?)```", text, re.DOTALL)


def source_of(page):
    """A page's Markdown. A notebook is given in the form of a .qmd file."""
    if page.suffix != ".ipynb":
        return page.read_text("utf-8")
    forms = {"code": "```{{python}}\n{}\n```"}
    cells = json.loads(page.read_bytes())["cells"]
    return "\n\n".join(
        forms.get(one["cell_type"], "{}").format("".join(one["source"])) for one in cells
    )
