-- Puts each figure's description in its place, for formats that run no scripts, such as Typst and Word.

local function description(raw)
  local text = raw.text:match('^%s*<div class="bn%-%a+"[^>]*>(<p class="bn%-description">.-</p>)')
  return text and pandoc.Para(pandoc.Emph(pandoc.utils.blocks_to_inlines(pandoc.read(text, "html").blocks)))
end

-- To embed a page's cells in another, Quarto makes a notebook of it, which keeps only plain outputs.
-- The label and the caption are not lost, since they are also among the cell's options.
local function as_plain_output(div)
  local first = div.content[1]
  if div.classes:includes("cell-output") and first and first.t == "RawBlock" and description(first) then
    return pandoc.Div(first, { class = "cell-output cell-output-display" })
  end
end

return function(doc)
  return doc:walk(quarto.doc.is_format("ipynb") and { Div = as_plain_output } or { RawBlock = description })
end
