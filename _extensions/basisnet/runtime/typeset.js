// Typesets a page's formulas during the build. filters/maths.lua runs this in Quarto's own Deno.

import katex from "katex";

/** All formulas share these, so that a macro defined in one carries to the next, as in MathJax. */
const macros = {
  // MathJax, which is Quarto's default, knows these three commands, and KaTeX does not.
  "\\mbox": "\\text{#1}",
  "\\label": "\\@firstoftwo{}{#1}",
  "\\DeclareMathOperator": "\\def#1{\\operatorname{#2}}",
};

/**
 * Lets `\newcommand` replace a macro that KaTeX defines already, such as `\R`.
 * @param {string} tex
 */
const allowRedefinitions = (tex) =>
  tex.replace(
    /\\(?:re)?newcommand\*?\s*(\{\\\w+\}|\\\w+)/g,
    "\\providecommand$1{}\\renewcommand$1",
  );

/**
 * Quarto numbers equations itself, so KaTeX must not number the lines of an environment too.
 * @param {string} tex
 */
const withoutNumbers = (tex) =>
  tex.replace(/\\(begin|end)\{(align|alignat|equation|gather)\}/g, "\\$1{$2*}");

/** @param {{tex: string, displayMode: boolean}[]} formulas */
function typeset(formulas) {
  const html = [];
  for (const { tex, displayMode } of formulas) {
    const options = { displayMode, macros, globalGroup: true, strict: false };
    try {
      html.push(katex.renderToString(withoutNumbers(allowRedefinitions(tex)), options));
    } catch (error) {
      return { tex, error: error instanceof katex.ParseError ? error.rawMessage : `${error}` };
    }
  }
  return { html };
}

const [requestFile, answerFile] = Deno.args;
const formulas = JSON.parse(Deno.readTextFileSync(requestFile));
Deno.writeTextFileSync(answerFile, JSON.stringify(typeset(formulas)));
