-- Takes what the author hid out of the page, once the notebook has had it.

local place = require("place")

local function drop_if_hidden(block)
  return block.classes:includes("hidden") and {} or nil
end

local function without_hidden_parts(div)
  if div.classes:includes("cell") then
    div.content = div.content:walk({ Div = drop_if_hidden })
    return drop_if_hidden(div) or (#div.content == 0 and {} or div)
  end
end

return function(doc)
  -- A cell whose output goes in as it is has no div around its code.
  return (place.is_site or place.is_slides) and doc:walk({ CodeBlock = drop_if_hidden, Div = without_hidden_parts }) or doc
end
