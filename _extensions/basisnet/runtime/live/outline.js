// Follows a cell from one version of a page to another, in which an author may have added, moved,
// reworded or split cells. When in doubt it finds no cell, which is better than the wrong one.

/**
 * What is remembered of each cell of a page, in order.
 * @typedef {{section: string, kind: string, words: string, label?: string}[]} Outline
 */

const IN_ANY_CODE = new Set(
  "and as def else for from if import in lambda np print return".split(" "),
);
// The share of their words that two versions of a cell must have in common.
const IN_ITS_SECTION = 0.55;
const ELSEWHERE = 0.8;
const MOST_PIECES = 4;

/** @param {string} code @returns {string} Its names and numbers, once each, without comments. */
export function wordsOf(code) {
  const words = new Set(code.replace(/#.*/g, "").match(/[\p{L}\p{N}_]+/gu));
  return [...words].filter((word) => !IN_ANY_CODE.has(word)).join(" ");
}

/** @param {Outline[0]} old @param {Outline} pieces @returns {number} 0 if they are not that cell. */
function likeness(old, pieces) {
  const [first] = pieces;
  if (first.kind === old.kind && old.label && old.label === first.label) return 3;
  if (pieces.some((one) => one.kind !== old.kind || one.section !== first.section)) return 0;
  const words = pieces.map((one) => one.words).join(" ");
  const [a, b] = [old.words, words].map((text) => new Set(text.split(" ")));
  const share = (2 * [...a].filter((word) => b.has(word)).length) / (a.size + b.size);
  const stayed = first.section === old.section;
  if (share < (stayed ? IN_ITS_SECTION : ELSEWHERE)) return 0;
  return share + (words === old.words ? 1 : 0) + (stayed ? 0.1 : 0);
}

/**
 * The likeliest pairs are settled first, so a deleted cell cannot take a similar one that was there
 * all along. A cell that was split is followed to its first piece.
 * @param {Outline} before
 * @param {Outline} now
 * @returns {number[]} For each cell before, its place now, or -1.
 */
export function follow(before, now) {
  const pairs = [];
  for (let count = 1; count <= MOST_PIECES; count++) {
    for (const [from, old] of before.entries()) {
      for (let to = 0; to + count <= now.length; to++) {
        const pieces = now.slice(to, to + count);
        const score = likeness(old, pieces);
        if (score) pairs.push({ from, to, pieces, score });
      }
    }
  }
  const [places, taken] = [before.map(() => -1), new Set()];
  for (const { from, to, pieces } of pairs.sort((a, b) => b.score - a.score)) {
    if (places[from] >= 0 || pieces.some((one) => taken.has(one))) continue;
    places[from] = to;
    for (const one of pieces) taken.add(one);
  }
  return places;
}

/**
 * Version 0.2 stored an edit under its section's id and its place among that section's cells.
 * @param {Outline} outline
 */
export const placesIn = (outline) =>
  outline.map(({ section }, i) => {
    const ahead = outline.slice(0, i).filter((other) => other.section === section);
    return `${section} ${ahead.length}`;
  });
