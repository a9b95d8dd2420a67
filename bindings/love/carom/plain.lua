-- love.filesystem refuses "." and "..", which maps use to name their tilesets.
return function(path)
  local parts = {}
  for part in path:gmatch "[^/\\]+" do
    if part == ".." and #parts > 0 then parts[#parts] = nil elseif part ~= "." then parts[#parts + 1] = part end
  end
  return table.concat(parts, "/")
end
