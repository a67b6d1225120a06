-- Puts each figure's description in its place, for formats that run no scripts, such as Typst and Word.

local function description(raw)
  local text = raw.text:match('^%s*<div class="bn%-%a+"[^>]*>(<p class="bn%-description">.-</p>)')
  return text and pandoc.Para(pandoc.Emph(pandoc.utils.blocks_to_inlines(pandoc.read(text, "html").blocks)))
end

return function(doc)
  -- Quarto makes a notebook of a page in order to embed its cells in another, which needs the figure.
  return quarto.doc.is_format("ipynb") and doc or doc:walk({ RawBlock = description })
end
