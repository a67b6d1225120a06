"""Running a notebook as a student would, and what must hold of every one."""

import copy
import os
import re

import nbformat
from jupyter_client import AsyncKernelManager
from nbclient import NotebookClient

PLOTLY = "application/vnd.plotly.v1+json"
WIDGET = "application/vnd.jupyter.widget-view+json"
MOVE_EVERY_CONTROL = """
import gc, ipywidgets
for one in [thing for thing in gc.get_objects() if ipywidgets.Widget in type(thing).__mro__]:
    if isinstance(one, ipywidgets.Checkbox):
        one.value = not one.value
    elif isinstance(one, ipywidgets.Dropdown | ipywidgets.SelectionSlider):
        one.index = 0 if one.index else len(one.options) - 1
import basisnet
basisnet.__file__
"""
PROGRESS = re.compile(r"\r(Probe|Batch) [\d,]+( of [\d,]+)?")  # shown if the machine is slow


def outputs(cell, kind):
    return [
        output.data[kind] for output in cell.get("outputs", []) if kind in output.get("data", {})
    ]


def run_notebook(path, python, home, changes=(), **variables):
    """Its cells after a run, and after every control has then been moved."""
    notebook = nbformat.read(path, as_version=4)
    code = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for old, new in changes:
        cell = next(cell for cell in code[:3] if old in cell.source)
        cell.source = cell.source.replace(old, new)
    threads = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1"}
    variables = {"HOME": str(home), "PATH": os.defpath, **threads, **variables}
    kernel = AsyncKernelManager()
    kernel.kernel_spec.argv = [str(python), "-Im", "ipykernel", "-f", "{connection_file}"]
    client = NotebookClient(notebook, km=kernel, timeout=900)
    client.reset_execution_trackers()
    with client.setup_kernel(cwd=home, env=variables, cleanup_kc=True):
        for i, cell in enumerate(notebook.cells):
            client.execute_cell(cell, i)
        ran = copy.deepcopy(notebook.cells)
        notebook.cells.append(nbformat.v4.new_code_cell(MOVE_EVERY_CONTROL))
        client.execute_cell(notebook.cells[-1], len(ran))
    printed = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert [one for one in printed if "ename" in one] == []
    warned = "".join(one.text for one in printed if one.get("name") == "stderr")
    assert PROGRESS.sub("", warned).strip() == ""
    return ran, notebook.cells


def assert_all_is_there(ran, moved, page):
    """The notebook has every check, figure and control of its page, whose HTML is `page`."""
    verdicts = [one for cell in ran for one in outputs(cell, "text/plain") if "Not yet." in one]
    assert len(verdicts) == page.count('data-do="check"')
    plots = [plot for cell in ran for plot in outputs(cell, PLOTLY)]
    assert len(plots) == page.count('class="bn-place"')
    assert all(plot["data"] for plot in plots)
    assert sum(bool(outputs(cell, "image/png")) for cell in ran) == page.count('class="bn-diagram"')
    controlled = [i for i, cell in enumerate(ran) if outputs(cell, WIDGET)]
    assert len(controlled) == page.count('class="bn-controls"')
    for i in controlled:
        assert outputs(moved[i], PLOTLY) != outputs(ran[i], PLOTLY), ran[i].source
