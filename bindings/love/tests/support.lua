local t = {cases = {}}

function t.test(name, run)
  t.cases[#t.cases + 1] = {name = name, run = run}
end

local function show(values)
  local shown = {}
  for place = 1, table.maxn(values) do shown[place] = tostring(values[place]) end
  return table.concat(shown, ", ")
end

--- Compares lists, whose numbers may differ by a thousandth.
function t.same(found, expected)
  for place = 1, math.max(table.maxn(found), table.maxn(expected)) do
    local a, b = found[place], expected[place]
    if a ~= b and not (type(a) == "number" and type(b) == "number" and math.abs(a - b) < 1e-3) then
      error(("expected %s, found %s"):format(show(expected), show(found)), 2)
    end
  end
end

function t.read(path)
  if love then return (assert(love.filesystem.read(path))) end
  local file = assert(io.open(path, "rb"))
  local bytes = file:read "*a"
  file:close()
  return bytes
end

return t
