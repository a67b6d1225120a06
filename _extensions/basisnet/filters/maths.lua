-- Typesets maths with KaTeX while the site builds, so that a page needs no script to show it.

local bundles, place, scripts = require("bundles"), require("place"), require("scripts")

local SHORT = 40 -- This many characters of TeX fit on a line of a phone.
local LISTING_PLACEHOLDER = quarto.base64.encode("quarto-enable-math-inline")
-- Pandoc reads these environments as raw TeX, and shows them as formulas.
local ENVIRONMENTS = pandoc.List({
  "align", "alignat", "aligned", "alignedat", "array", "cases", "dcases", "equation", "gather", "gathered", "split",
  "displaymath", "eqnarray", "flalign", "math", "multline",
  "matrix", "bmatrix", "Bmatrix", "pmatrix", "smallmatrix", "vmatrix", "Vmatrix",
})

-- An author who names another method, or a copy of KaTeX of their own, gets that instead.
local function is_wanted()
  local method = PANDOC_WRITER_OPTIONS.html_math_method
  if type(method) == "string" then
    return method == "katex"
  end
  return method.method == "katex" and (method.url == "" or method.url:find("/npm/katex@latest/", 1, true))
end

local function as_formula(raw)
  local environment = raw.format:match("tex$") and raw.text:match("^\\begin{(%a+)%*?}")
  return ENVIRONMENTS:includes(environment or "") and pandoc.Math("DisplayMath", raw.text) or nil
end

local function as_paragraph(raw)
  local formula = as_formula(raw)
  return formula and pandoc.Para(formula)
end

local function typeset(formulas)
  local answer = scripts.run(bundles.path("typeset.js"), formulas) or { error = "it did not start", tex = "" }
  if answer.error then
    local advice = "Mend it, or set `html-math-method: mathjax` if it is written for MathJax."
    quarto.log.error(("%s: KaTeX cannot typeset this formula (%s):\n\n%s\n\n%s"):format(place.name, answer.error, answer.tex, advice))
    os.exit(1)
  end
  return answer.html
end

-- Without this, a browser would break a line inside "j = 1", or between a formula and its full stop.
local function keep_together(inlines)
  for i = #inlines, 1, -1 do
    local math, after = inlines[i], inlines[i + 1]
    if math.t == "Math" and math.mathtype == "InlineMath" and #math.text <= SHORT then
      local whole = { math }
      if after and after.t == "Str" then
        table.insert(whole, inlines:remove(i + 1))
      end
      inlines[i] = pandoc.Span(whole, { class = "bn-unbroken" })
    end
  end
  return inlines
end

-- Quarto hides a formula in every page with a listing, which would load KaTeX for nothing.
local function drop_placeholder(span)
  return span.attributes["render-id"] == LISTING_PLACEHOLDER and {} or nil
end

return function(doc)
  if not is_wanted() then
    return doc
  end
  doc = doc:walk({ Span = drop_placeholder, RawInline = as_formula, RawBlock = as_paragraph })
  local formulas = pandoc.List()
  doc:walk({
    Math = function(math)
      formulas:insert({ tex = math.text, displayMode = math.mathtype == "DisplayMath" })
    end,
  })
  if #formulas == 0 then
    return doc
  end
  local html = typeset(formulas)
  bundles.add({ name = "basisnet-maths", stylesheets = { bundles.path("maths.css") } })
  -- A slide needs no such care, because its lines break in the same places on every screen.
  if not quarto.doc.is_format("revealjs") then
    doc = doc:walk({ Inlines = keep_together })
  end
  return doc:walk({
    Math = function()
      return pandoc.RawInline("html", html:remove(1))
    end,
  })
end
