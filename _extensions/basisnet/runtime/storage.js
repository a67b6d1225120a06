// A browser may refuse storage, as in a frame on another site. Then even reading `localStorage`
// throws, which stops Quarto's own scripts and leaves the page in a mix of its two themes.

/** Gives Quarto's settings a store that lasts as long as the page, if the real one is refused. */
export function replaceRefusedStorage() {
  try {
    localStorage.getItem("");
  } catch (refusal) {
    /** @type {Map<string, string>} */
    const items = new Map();
    const substitute = {
      getItem: (/** @type {string} */ key) => items.get(key) ?? null,
      removeItem: (/** @type {string} */ key) => items.delete(key),
      /** @param {string} key @param {unknown} value */
      setItem(key, value) {
        // A reader's edits must still fail to save, so that the page can tell them so.
        if (!key.startsWith("quarto-")) throw refusal;
        items.set(key, `${value}`);
      },
    };
    Object.defineProperty(window, "localStorage", { value: substitute, configurable: true });
  }
}
