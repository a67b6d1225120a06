-- For any HTML output, even a table, Quarto loads require.js and jQuery from a CDN, and Plotly adds itself.
-- This removes those scripts from a page that has no script left to use them.

local UNUSED = { "/requirejs@", "/jquery@", "define('jquery'", "window.PlotlyConfig", "cdn.plot.ly", "* plotly.js v" }

local function has_others_scripts(doc)
  local found = false
  local function look(raw)
    for tag, code in raw.text:gmatch("(<script[^>]*>)(.-)</script>") do
      local is_data = tag:find('type="application/json"', 1, true)
      found = found or not (is_data or code:find("^basisnet"))
    end
  end
  doc.blocks:walk({ RawBlock = look, RawInline = look })
  return found
end

local function without_unused(raw)
  raw.text = raw.text:gsub("<script.-</script>", function(script)
    return pandoc.List(UNUSED):find_if(function(sign)
      return script:find(sign, 1, true)
    end) and ""
  end)
  return raw
end

return function(doc)
  local includes = doc.meta["header-includes"]
  if pandoc.utils.type(includes) ~= "List" or has_others_scripts(doc) then
    return doc
  end
  doc.meta["header-includes"] = includes:map(function(include)
    local first = pandoc.utils.type(include) == "Blocks" and include[1]
    -- Only the block that Quarto wrote for the outputs is changed, and never the author's own.
    local is_quartos = first and first.t == "RawBlock" and first.text:find("define('jquery'", 1, true)
    return is_quartos and include:walk({ RawBlock = without_unused }) or include
  end)
  return doc
end
