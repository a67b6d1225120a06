-- Typesets maths with KaTeX while the site builds, so that a page needs no script to show it.

local bundles = require("bundles")

local SHORT = 40 -- characters of TeX that fit on a line of a phone
local DECOY = quarto.base64.encode("quarto-enable-math-inline")
local formulas, typeset, used = {}, {}, 0

local function collect(math)
  table.insert(formulas, { math.text, math.mathtype == "DisplayMath" })
end

local function typeset_all()
  local run = { "run", "--no-config", "--no-lock", bundles.path("typeset.js") }
  typeset = pandoc.json.decode(pandoc.pipe(os.getenv("BASISNET_DENO"), run, pandoc.json.encode(formulas)))
  bundles.add({ name = "basisnet-maths", stylesheets = { bundles.path("maths.css") } })
end

local function replace()
  used = used + 1
  return pandoc.RawInline("html", typeset[used])
end

-- A browser would break a line inside "j = 1", or between a formula and its full stop.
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

-- Quarto hides a formula in every page with a listing, in case one of its items needs KaTeX.
local function drop_decoy(span)
  return span.attributes["render-id"] == DECOY and {} or nil
end

return function(doc)
  doc = doc:walk({ Span = drop_decoy })
  doc:walk({ Math = collect })
  if #formulas == 0 then
    return doc
  end
  typeset_all()
  -- A slide's lines break in the same places on every screen.
  if not quarto.doc.is_format("revealjs") then
    doc = doc:walk({ Inlines = keep_together })
  end
  return doc:walk({ Math = replace })
end
