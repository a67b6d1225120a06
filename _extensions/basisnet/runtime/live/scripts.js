// Loads the scripts that a reader needs only once they edit or run a cell.

export const { src, dataset } = /** @type {HTMLScriptElement} */ (document.currentScript);

/** @param {string} name */
export const addressOf = (name) => new URL(`../${dataset.folder}/${name}`, src).href;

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
