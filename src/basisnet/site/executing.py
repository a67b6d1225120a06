"""Give a page's cells their outputs: those that were kept, or else those of Quarto's own runner."""

import functools
import json
import os
import shutil
import sys
import time
from pathlib import Path
from typing import Any, TypedDict

from basisnet.site import inputs, outputs

KEPT = Path(".quarto/basisnet")
FROZEN = Path("_frozen")
VERSIONS_KEPT = 8  # of the pages in one folder
NEEDS_FREEZING = """\
The code of {page} is not that whose outputs are kept in {folder},
and it failed to run here. Undo the change to its cells and inline expressions, or render the page
with the libraries that it needs (in basisnet's own site: `make frozen`), and commit that folder."""


class Request(TypedDict):
    """From engine.js."""

    notebook: outputs.Notebook
    options: dict[str, Any]  # as Quarto gives them to its runner
    source: str
    root: str
    temp: str
    is_html: bool
    keep: bool
    frozen: bool
    refresh: bool


def execute(request: Request) -> dict[str, Any]:
    """The notebook with its outputs, and the files whose change would change those."""
    notebook, execution = request["notebook"], request["options"]["format"]["execute"]
    for cell in outputs.code_cells(notebook):
        own = outputs.option(cell, "eval")
        if not (execution["eval"] if own is None else own):
            cell["metadata"]["evaluated"] = "false"  # for filters/live.lua
    if request["options"].get("params"):  # which add a cell
        return {"notebook": _run(request)[0], "files": []}
    kept, files = _frozen(request) if request["frozen"] else _kept(request)
    return {"notebook": kept, "files": list(map(str, files))}


def _frozen(request: Request) -> tuple[outputs.Notebook | None, list[Path]]:
    page = Path(request["source"]).relative_to(request["root"])
    folder = request["root"] / FROZEN / page.with_suffix("")
    steps = None if request["refresh"] else outputs.read(folder)
    if not (steps and outputs.with_outputs(request["notebook"], steps)):
        advice = NEEDS_FREEZING.format(page=page, folder=FROZEN / page.with_suffix(""))
        steps = outputs.steps_of(_run(request, advice if steps else "")[0])
        outputs.write(folder, steps)
    return outputs.with_outputs(request["notebook"], steps), []


def _kept(request: Request) -> tuple[outputs.Notebook | None, list[Path]]:
    """By its code and not its name, so that a lecture's slides and reading page share one run."""
    notebook, options, root = request["notebook"], request["options"], Path(request["root"])
    execution = options["format"]["execute"]
    settings = [(name, execution.get(name)) for name in sorted(execution) if name[:4] == "fig-"]
    settings += [(name, execution.get(name)) for name in ("eval", "error")]
    code = list(map(outputs.code_digest, outputs.code_cells(notebook)))
    versions = root / KEPT / "pages" / inputs.digest(os.path.relpath(options["cwd"], root))
    kernel = notebook["metadata"]["kernelspec"]["name"]
    key = inputs.digest(code, settings, kernel, request["is_html"], inputs.environment(root))
    folder = versions / key
    record = folder / "inputs.json"

    if request["keep"] and not request["refresh"] and record.exists():
        read, steps = json.loads(record.read_bytes()), outputs.read(folder)
        filled = steps and outputs.with_outputs(notebook, steps)
        if filled and inputs.unchanged(read, root):
            folder.touch()
            return filled, list(inputs.located(read, root).values())

    started = time.time()
    executed, paths = _run(request)
    steps = outputs.steps_of(executed)
    if paths is not None and (read := inputs.digests(paths, root, started)) is not None:
        record.unlink(missing_ok=True)
        outputs.write(folder, steps)
        record.write_text(json.dumps(read))
        for old in sorted(versions.iterdir(), key=os.path.getmtime)[:-VERSIONS_KEPT]:
            shutil.rmtree(old, ignore_errors=True)
    return outputs.with_outputs(notebook, steps), paths or []


def _run(request: Request, advice: str = "") -> tuple[outputs.Notebook, list[Path] | None]:
    """The executed notebook, and what it read, if that is known."""
    options, temp = request["options"], Path(request["temp"])
    runner = _quartos_runner(options["resourceDir"], request["is_html"])
    report = temp / ".reads.json"  # hidden, so that it does not count among what was read
    file = temp / f"{Path(request['source']).stem}.ipynb"
    os.environ["MPLBACKEND"] = "module://matplotlib_inline.backend_inline"
    os.environ["PYDEVD_DISABLE_FILE_VALIDATION"] = "1"
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")  # over a user's own "python3" kernel
    if request["keep"]:
        os.environ["BASISNET_READS"] = str(report)
        os.environ.setdefault("BASISNET_RESULTS", str(request["root"] / KEPT / "results"))
    file.write_text(json.dumps(request["notebook"]))
    try:
        status = functools.partial(print, end="", file=sys.stderr, flush=True)
        runner.notebook_execute(options | {"target": {"input": str(file)}}, status)
    except Exception as error:  # a cell's, which the message shows
        sys.exit(f"\n\n{error}\n{advice}")
    read = json.loads(report.read_bytes()) if report.exists() else None
    paths = list(map(Path, read["paths"])) if read and not read["network"] else None
    return json.loads(file.read_bytes()), paths


def _quartos_runner(resources: str, is_html: bool) -> Any:
    sys.path.insert(0, str(Path(resources, "jupyter")))
    import notebook as runner
    from jupyter_client.asynchronous.client import AsyncKernelClient
    from traitlets.config import Config

    # Quarto passes a kernel no settings, and a new one warns if its sockets are not encrypted.
    can_encrypt = hasattr(runner.KernelManager, "transport_encryption")
    runner.NotebookClient = functools.partial(
        runner.NotebookClient,
        shutdown_kernel="immediate",
        extra_arguments=["--ext=basisnet.site.kernel"] * is_html,
        config=Config({"KernelManager": {"transport_encryption": "auto"} if can_encrypt else {}}),
    )
    runner.nb_cleanup_cell = lambda *_: None  # it readies a kernel to be used again
    patient_wait = AsyncKernelClient.wait_for_ready

    async def wait_for_ready(client: Any, timeout: float | None = None) -> None:
        """The original ends by listening to silence for 0.2 s, and nothing here needs that."""
        listen = client.iopub_channel.get_msg
        client.iopub_channel.get_msg = lambda timeout: listen(timeout=timeout / 10)
        await patient_wait(client, timeout)
        del client.iopub_channel.get_msg

    AsyncKernelClient.wait_for_ready = wait_for_ready  # type: ignore[assignment]
    return runner
