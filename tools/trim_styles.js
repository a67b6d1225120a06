// Reads {styles, words} as JSON on standard input, and writes a JSON list of those style sheets
// without the rules whose selectors need a name that is not among the words.
import { text } from "node:stream/consumers";
import { PurgeCSS } from "purgecss";

/** @type {{styles: string[], words: string}} */
const { styles, words } = JSON.parse(await text(process.stdin));
const trimmed = await new PurgeCSS().purge({
  css: styles.map((raw) => ({ raw })),
  content: [{ raw: words, extension: "txt" }],
  // Scripts put these names together from pieces, and attributes change as a page is used.
  safelist: {
    greedy: [/^aa-/, /^search-/, /^collaps/, /^tippy/, /^bs-/, /^(headroom|cm-|tok-|live-)/],
  },
  dynamicAttributes: [
    "data-state",
    "data-bs-theme",
    "aria-checked",
    "aria-expanded",
    "aria-selected",
    "open",
  ],
});
process.stdout.write(JSON.stringify(trimmed.map(({ css }) => css)));
