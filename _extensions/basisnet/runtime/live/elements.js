/**
 * An element with these contents. Strings go in as text, never as HTML.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {...(string | Node)} contents
 */
export function make(tag, ...contents) {
  const element = document.createElement(tag);
  element.append(...contents);
  return element;
}
