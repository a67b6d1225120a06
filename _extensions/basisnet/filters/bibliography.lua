-- The page's bibliography, if `content` cites anything. Pandoc is slow to read one, even for nothing.

return function(content, meta)
  local cites = false
  content:walk({
    Cite = function()
      cites = true
    end,
  })
  return cites and meta.bibliography or nil
end
