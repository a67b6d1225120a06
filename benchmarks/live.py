"""A live cell's first Run, against bare Pyodide with NumPy; and its second Run.

Run with `python -m benchmarks.live`, after `make site`.

Both sides start with an empty cache and fetch the same files from this machine. The bare side is
the least that gives a worker NumPy, with the WebAssembly compiled as it streams in.
"""

import numpy as np

from basisnet.site.browser import chromium, serve
from tools.paths import NODE_MODULES, SITE

POST = "posts/what-a-neural-network-is/index.html"
LOCK = NODE_MODULES / "pyodide/pyodide-lock.json"
PYTHON = next(SITE.glob("site_libs/quarto-contrib/basisnet-python-*"))
ROUNDS = 7

BARE = """async (folder) => {
    const start = performance.now();
    const script = `
        import { loadPyodide } from "${folder}pyodide.mjs";
        const numpy = fetch("${folder}numpy.zip").then((response) => response.arrayBuffer());
        const info = ${JSON.stringify(info)};
        const pyodide = await loadPyodide({ lockFileContents: { info, packages: {} } });
        pyodide.unpackArchive(await numpy, "zip");
        postMessage(pyodide.runPython("import numpy; int(numpy.arange(4).sum())"));`;
    const blob = new Blob([script], { type: "text/javascript" });
    const worker = new Worker(URL.createObjectURL(blob), { type: "module" });
    await new Promise((onmessage, onerror) => Object.assign(worker, { onmessage, onerror }));
    return performance.now() - start;
}"""
RUN = """async (cell) => {
    const start = performance.now();
    cell.querySelector("[data-do=run]").click();
    await new Promise((resolve) => {
        const watcher = new MutationObserver(() => "busy" in cell.dataset || resolve());
        watcher.observe(cell, { attributeFilter: ["data-busy"] });
    });
    if (!cell.querySelector(".live-text")) throw new Error("the cell printed nothing");
    return performance.now() - start;
}"""


def main() -> None:
    times = []
    with serve(SITE) as url, chromium() as browser:
        for _ in range(ROUNDS):
            with browser.new_page() as page:
                page.goto(url + "404.html")
                page.evaluate("lock => { window.info = JSON.parse(lock).info }", LOCK.read_text())
                bare = page.evaluate(BARE, f"{url}{PYTHON.relative_to(SITE)}/")
            with browser.new_page() as page:
                page.goto(url + POST, wait_until="networkidle")
                series = page.locator(".cell.live").nth(1)
                times.append([bare, series.evaluate(RUN), series.evaluate(RUN)])
    bare, first, second = np.median(times, axis=0)
    print(f"Bare Pyodide {bare:.0f} ms, first Run {first:.0f} ms: ratio {first / bare:.2f}")
    print(f"Second Run {second:.0f} ms")


if __name__ == "__main__":
    main()
