// Starts Pyodide from the files that the page has downloaded, and then runs cells in it.

import { info } from "../../../../node_modules/pyodide/pyodide-lock.json";

/** @type {(cells: string, target: number) => void} */
let run;

/** @param {Record<string, Blob>} files */
async function start(files) {
  /** @param {string} name */
  const load = (name) => import(URL.createObjectURL(files[name]));
  // Pyodide fetches its parts by name. It has no other use for the network.
  Object.assign(self, {
    /** @param {string | URL} address */
    async fetch(address) {
      const file = files[`${address}`.split("/").pop() ?? ""];
      if (!file) throw new TypeError("a live cell has no network");
      return new Response(file);
    },
  });
  // If its WebAssembly is refused, Pyodide only warns, and waits for ever.
  const refused = new Promise((_, reject) => {
    const { instantiateStreaming } = WebAssembly;
    WebAssembly.instantiateStreaming = (...given) => {
      const instance = instantiateStreaming(...given);
      instance.catch(reject);
      return instance;
    };
  });
  /** @type {[typeof import("pyodide"), any]} */
  const [{ loadPyodide }, core] = await Promise.all([load("pyodide.mjs"), load("pyodide.asm.mjs")]);
  const starting = loadPyodide({
    indexURL: `${location.origin}/`,
    createPyodideModule: core.default,
    lockFileContents: JSON.stringify({ info, packages: {} }),
  });
  await Promise.race([starting, refused]);
  const pyodide = await starting;
  pyodide.setStdin({ stdin: () => null });
  // WebKit can end a worker only while it runs JavaScript. Python's loops call some to read this.
  pyodide.setInterruptBuffer(new Int32Array(1));
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of ["numpy.zip", "basisnet.zip"]) {
    pyodide.unpackArchive(await files[name].arrayBuffer(), "zip", { extractDir });
  }
  const { Session } = pyodide.pyimport("basisnet.live.session");
  const session = Session((/** @type {unknown[]} */ ...told) => postMessage({ told }));
  run = (cells, target) => session.run_json(cells, target);
}

addEventListener("message", async ({ data }) => {
  try {
    if (data.files) await start(data.files);
    else run(data.cells, data.target);
    postMessage({});
  } catch (error) {
    postMessage({ failure: `${error}`.trim().split("\n").at(-1)?.slice(0, 200) });
  }
});
