// A result must never hide a part of itself. One that is a little too wide is set smaller, which
// keeps its lines and columns. One that is wider still wraps, by the rules in figures.css.

const RESULTS = ".cell-output pre, .live-output > pre, .katex-display, main table";
const SMALLEST = 0.72;
const WRAPPED = 0.86;

/**
 * The share of its size at which each would just fit. All are measured in one layout.
 * @param {HTMLElement[]} results
 * @param {"max-content" | "min-content"} width The first breaks no line; the second, all it can.
 */
function sharesThatFit(results, width) {
  /** @param {HTMLElement} result */
  function inner(result) {
    const { paddingLeft, paddingRight } = getComputedStyle(result);
    return result.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
  }
  const room = results.map(inner);
  for (const { style } of results) style.minWidth = width;
  const needed = results.map(inner);
  for (const { style } of results) style.minWidth = "";
  // Letters' widths are rounded, so they do not shrink quite in proportion.
  return room.map((has, i) => (needed[i] > has ? (has - 3) / needed[i] : 1));
}

/** @param {HTMLElement[]} results */
function fit(results) {
  for (const { style } of results) style.fontSize = "";
  const sizes = results.map((result) => parseFloat(getComputedStyle(result).fontSize));
  const whole = sharesThatFit(results, "max-content");
  const broken = sharesThatFit(results, "min-content");
  results.forEach((result, i) => {
    let share = whole[i] >= SMALLEST ? whole[i] : Math.min(WRAPPED, broken[i]);
    // A table's cells are meant to wrap, and one of very many columns can only scroll.
    if (result.matches("table")) share = Math.max(broken[i], SMALLEST);
    if (share < 1) result.style.fontSize = `${sizes[i] * share}px`;
  });
}

export function fitResults() {
  /** @type {WeakMap<Element, number>} */
  const fittedTo = new WeakMap();
  const widths = new ResizeObserver((entries) => {
    const changed = entries.filter(
      ({ target, contentRect: { width } }) => width && width !== fittedTo.get(target),
    );
    for (const { target, contentRect } of changed) fittedTo.set(target, contentRect.width);
    requestAnimationFrame(() =>
      fit(changed.map(({ target }) => /** @type {HTMLElement} */ (target))),
    );
  });
  /** @param {ParentNode} parent */
  function watch(parent) {
    for (const result of parent.querySelectorAll(RESULTS)) {
      fittedTo.delete(result);
      widths.unobserve(result);
      widths.observe(result);
    }
  }
  watch(document);
  // Whatever a reader's own run prints is fitted too.
  const printing = new MutationObserver((changes) => {
    const outputs = changes.map(({ target }) =>
      (target instanceof Element ? target : target.parentElement)?.closest(".live-output"),
    );
    for (const output of new Set(outputs)) if (output) watch(output);
  });
  for (const cell of document.querySelectorAll(".cell.live")) {
    printing.observe(cell, { childList: true, characterData: true, subtree: true });
  }
}
