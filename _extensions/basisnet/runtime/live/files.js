// Fetches the editor and Python, from the site itself and only when they are asked for.

const { src, dataset } = /** @type {HTMLScriptElement} */ (document.currentScript);

/** @param {string} name */
const addressOf = (name) => new URL(`../${dataset.folder}/${name}`, src).href;

/** Under `embed-resources` this script is inside the page, with no folder of Python beside it. */
export const hasPython = Boolean(src) && !src.startsWith("data:");

/** @type {Map<string, Promise<unknown>>} */
const scripts = new Map();

/** @param {string} name @param {Record<string, string>} [data] */
export function loadScript(name, data) {
  const loading =
    scripts.get(name) ??
    new Promise((resolve, reject) => {
      const script = Object.assign(document.createElement("script"), {
        src: addressOf(name),
        onload: resolve,
        onerror: reject,
      });
      Object.assign(script.dataset, data);
      script.addEventListener("error", () => scripts.delete(name));
      document.head.append(script);
    });
  scripts.set(name, loading);
  return loading;
}

/** @type {Record<string, Blob>} Kept, so that Python starts again after Stop with no network. */
const downloaded = {};

/**
 * @param {AbortSignal} signal
 * @param {(share: number) => void} onProgress
 */
export async function downloadPython(signal, onProgress) {
  let bytes = 0;
  /** @param {number} more */
  const count = (more) => {
    bytes += more;
    if (!signal.aborted) onProgress(bytes / Number(dataset.bytes));
  };
  const downloads = (dataset.files ?? "").split(" ").map(async (name) => {
    if (downloaded[name]) return count(downloaded[name].size);
    const response = await fetch(addressOf(name), { signal });
    if (!response.ok || !response.body) throw new Error(`${name}: ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    for (let next = await reader.read(); !next.done; next = await reader.read()) {
      chunks.push(next.value);
      count(next.value.length);
    }
    const type = name.endsWith(".wasm") ? "application/wasm" : "text/javascript";
    downloaded[name] = new Blob(chunks, { type });
  });
  await Promise.all(downloads);
  return downloaded;
}

export function forgetPython() {
  for (const name of Object.keys(downloaded)) delete downloaded[name];
}
