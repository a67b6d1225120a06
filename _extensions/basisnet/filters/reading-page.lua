-- Makes a page to read from a lecture's source. The speaker notes become its text.

local bundles, course, place = require("bundles"), require("course"), require("place")

local function html(text)
  return pandoc.RawBlock("html", text)
end

-- Lists each act, with its slides folded under it. A phone shows this in place of the margin's contents.
local function contents(blocks)
  local groups = pandoc.List()
  for _, block in ipairs(blocks) do
    if block.t == "Header" and block.level <= 2 then
      local link = pandoc.Plain(pandoc.Link(block.content, "#" .. block.identifier))
      if block.level == 1 or #groups == 0 then
        groups:insert({ act = block.level == 1 and link or nil, slides = pandoc.List() })
      end
      groups[#groups].slides:extend({ block.level == 2 and link or nil })
    end
  end
  local nav = pandoc.Blocks(html('<nav class="lecture-contents" aria-label="Contents"><b>Contents</b>'))
  for _, group in ipairs(groups) do
    nav:extend({ group.act })
    if #group.slides > 0 then
      local opening = string.format("<details><summary>Sections (%d)</summary>", #group.slides)
      nav:extend({ html(opening), pandoc.BulletList(group.slides), html("</details>") })
    end
  end
  return #groups > 0 and nav .. { html("</nav>") } or pandoc.Blocks({})
end

return function(doc)
  if not place.is_reading or place.is_slides then
    return doc
  end
  local nav = contents(doc.blocks)
  doc.blocks = doc.blocks:walk({
    Header = function(header)
      header.level = header.level + 1
      return header
    end,
    Div = function(div)
      if div.classes:includes("cue") then
        return {}
      elseif div.classes:includes("notes") then
        return div.content
      elseif div.classes:includes("answer") then
        local opening = html('<details class="answer"><summary>Think, then see the answer</summary>')
        return pandoc.Blocks({ opening }) .. div.content .. pandoc.Blocks({ html("</details>") })
      end
    end,
  })
  local about = pandoc.Blocks(course.values(course.line(doc.meta)):map(pandoc.Para))
  about:insert(pandoc.Para({
    pandoc.Str("This is the lecture written out, with its figures working. "),
    pandoc.RawInline("html", '<a href="index.html">Open the slides</a>.'),
  }))
  about:extend(course.values(doc.meta.credit):map(pandoc.Para))
  doc.blocks = pandoc.Blocks(pandoc.Div(about, { class = "about-lecture" })) .. nav .. doc.blocks
  if place.has_file("exercises.qmd") then
    doc.blocks:insert(html('<p class="after-lecture">Now try <a href="exercises.html">the exercises</a>.</p>'))
  end
  bundles.add({ name = "basisnet-reading", stylesheets = { bundles.path("reading.css") } })
  return doc
end
