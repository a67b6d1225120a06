-- Returns the page's bibliography if `content` cites anything, since Pandoc is slow to read one.

return function(content, meta)
  local cites = false
  content:walk({
    Cite = function()
      cites = true
    end,
  })
  return cites and meta.bibliography or nil
end
