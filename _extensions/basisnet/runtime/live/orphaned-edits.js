// Shows the saved edits that no cell can take, near to where they were made.

import { make } from "./elements.js";
import { codeUnder } from "./saved-edit.js";

/** @type {Map<string, HTMLElement>} */
const shown = new Map();

/**
 * @param {import("./saved-edit.js").SavedEdits} saved
 * @param {HTMLElement[]} cells
 */
export function showOrphanedEdits(saved, cells) {
  for (const [key, fold] of shown) if (!saved.orphans.has(key)) fold.remove();
  for (const [key, { section, at }] of saved.orphans) {
    const code = codeUnder(key);
    if (shown.get(key)?.isConnected || !code.length) continue;
    const discard = make("button", "Discard this edit");
    const fold = make(
      "details",
      make("summary", "This page has changed, and an edit of yours has no cell. See your code"),
      ...code.map((text) => make("pre", text)),
      discard,
    );
    fold.className = "live-orphan";
    discard.addEventListener("click", () => {
      localStorage.removeItem(key);
      fold.remove();
    });
    shown.set(key, fold);
    const heading = document.getElementById(section)?.querySelector(":scope > :is(h1, h2, h3, h4)");
    const cell = cells[at] ?? cells.find((one) => one.isConnected);
    if (heading && !cells[at]) heading.after(fold);
    else (cell?.closest("details") ?? cell)?.before(fold);
  }
}
