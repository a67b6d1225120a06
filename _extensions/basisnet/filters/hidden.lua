-- Takes out of the page what only the notebook and the live cells need: the code that the author hid,
-- an exercise's check, and what its starter gave in the build.

local cells, place = require("cells"), require("place")

local function drop_if_hidden(block)
  return block.classes:includes("hidden") and {} or nil
end

local function without_hidden_parts(div)
  if div.classes:includes("cell") then
    div.content = div.content:walk({ Div = drop_if_hidden })
    return drop_if_hidden(div) or (#div.content == 0 and {} or div)
  end
end

local function without_checks(div)
  local code = div.classes:includes("cell") and div.content:find_if(cells.of)
  local kind = code and cells.of(code).kind
  if kind == "answer" then
    div.content = { code }
    return div
  end
  return kind == "check" and {} or nil
end

return function(doc)
  doc = doc:walk({ Div = without_checks })
  if not (place.is_site or place.is_slides) then
    return doc -- Here `keep-hidden` would be the author's own choice.
  end
  -- A cell with `output: asis` has no div around its code.
  return doc:walk({ CodeBlock = drop_if_hidden, Div = without_hidden_parts })
end
