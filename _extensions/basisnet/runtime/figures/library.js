// Loads what figures need, after the page's text. Classic scripts, so that it works from disk.

const runtime = /** @type {HTMLScriptElement} */ (document.currentScript);

/** @type {Map<string, Promise<unknown>>} */
const scripts = new Map();

/**
 * Returns the addresses of the scripts that filters/figures.lua left for the runtime to load.
 * @param {string} part
 */
function addressesOf(part) {
  return [...document.scripts]
    .filter(({ dataset }) => dataset.basisnet === part)
    .map((tag) => {
      // Under `embed-resources`, the script's text is inside its tag.
      tag.src ||= URL.createObjectURL(new Blob([tag.text], { type: "text/javascript" }));
      return tag.src;
    });
}

/** @param {string} address */
function loadScript(address) {
  const loading =
    scripts.get(address) ??
    new Promise((resolve, reject) => {
      const script = document.createElement("script");
      script.src = address;
      script.onload = resolve;
      script.onerror = () => {
        scripts.delete(address);
        reject(new Error(`could not load ${address}`));
      };
      document.head.append(script);
    });
  scripts.set(address, loading);
  return loading;
}

/** One plotly.js serves a page: the site's own cut of it, unless some figure there needs more. */
export async function loadPlotly() {
  const addresses = addressesOf("plotly");
  // A live cell may draw the first figure of a page, and then the build is beside this script.
  if (!addresses.length) addresses.push(new URL("plotly.js", runtime.src).href);
  for (const address of addresses) await loadScript(address);
}

// Plotly's maps start a module worker, which Chromium refuses on a page read from disk.
if (location.protocol === "file:") {
  window.Worker = class extends Worker {
    /** @param {string | URL} address @param {WorkerOptions} [options] */
    constructor(address, options) {
      super(options?.type === "module" ? asClassicScript(address) : address);
    }
  };
}

/**
 * @param {string | URL} blob The address of a bundled module, or of one line that imports it.
 * @returns {string}
 */
function asClassicScript(blob) {
  const request = new XMLHttpRequest();
  request.open("GET", blob, false);
  request.send();
  const [, imported] = /^import "(blob:.*)"$/.exec(request.responseText) ?? [];
  if (imported) return asClassicScript(imported);
  return URL.createObjectURL(new Blob([request.responseText.replace(/export\{[^}]*\}/, "")]));
}

/** Loads the data of the page's figures, once the page's text is there. */
export async function loadStates() {
  const [address] = addressesOf("states");
  if (!address) return window.figureStates ?? [];
  if (document.readyState !== "complete") {
    await new Promise((resolve) => addEventListener("load", resolve));
  }
  await loadScript(address);
  return window.figureStates;
}

/**
 * A browser keeps only a few WebGL contexts, and then blanks the oldest.
 * @param {HTMLCanvasElement} canvas
 */
export function loseContext(canvas) {
  const context = canvas.getContext("webgl");
  context?.getExtension("WEBGL_lose_context")?.loseContext();
  return Boolean(context);
}

/** @type {boolean | undefined} */
let webgl;

export function hasWebGL() {
  webgl ??= loseContext(document.createElement("canvas"));
  return webgl;
}
