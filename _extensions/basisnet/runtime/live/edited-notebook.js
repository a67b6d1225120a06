// Saves the page's notebook with the reader's edits in it. This loads when they first ask for it.

import { make } from "./elements.js";

const KERNEL = { name: "python3", display_name: "Python 3", language: "python" };

/** @param {string} source @param {number[]} [cells] The page's cells that it holds. */
const codeCell = (source, cells = []) => ({
  cell_type: "code",
  metadata: { basisnet: { cells } },
  source,
  outputs: [],
  execution_count: null,
});

/** @param {import("./steps.js").Entry[]} program */
async function originalNotebook(program) {
  if (basisnetCells.notebook) {
    const response = await fetch(basisnetCells.notebook);
    if (!response.ok) throw new Error(`${response.status}`);
    return response.json();
  }
  // Only posts and lectures have a notebook. Any other page gives its code alone.
  const cells = program.map(({ step, index }) => codeCell(step.source, [index]));
  return { cells, metadata: { kernelspec: KERNEL }, nbformat: 4, nbformat_minor: 5 };
}

/**
 * @param {import("./steps.js").Entry[]} program
 * @param {(import("./cell.js").Cell | undefined)[]} cells
 * @param {string[]} orphans The reader's code that no cell of the page has taken.
 */
export async function downloadEditedNotebook(program, cells, orphans) {
  const notebook = await originalNotebook(program);
  /** @type {ReturnType<typeof codeCell>[]} */
  const all = notebook.cells;
  // From the last, so that cells which are added after one place keep their order.
  for (const cell of [...cells].reverse()) {
    if (!cell || cell.source === cell.original) continue;
    const at = all.findIndex(({ metadata }) => metadata.basisnet?.cells.includes(cell.entry.index));
    const added = codeCell(`# My version of cell ${cell.number}\n${cell.source}`);
    if (at < 0) all.push(added);
    else if (all[at].cell_type === "code") all[at].source = cell.source;
    else all.splice(at + 1, 0, added); // The code of a hint or a solution is folded, as text.
  }
  all.push(...orphans.map((code) => codeCell(`# My edit of a cell that has gone\n${code}`)));
  notebook.cells = all.map((cell, i) => ({ ...cell, id: `cell-${i}` }));

  const file = new Blob([JSON.stringify(notebook, null, 1)], { type: "application/x-ipynb+json" });
  const name = decodeURIComponent(
    basisnetCells.notebook ?? location.pathname.split("/").pop() ?? "",
  );
  const download = `${name.replace(/\.\w+$/, "") || "index"}-edited.ipynb`;
  Object.assign(make("a"), { href: URL.createObjectURL(file), download }).click();
}

window.downloadEditedNotebook = downloadEditedNotebook;
