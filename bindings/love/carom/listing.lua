-- The library's own list of its calls, options, records and words.

local root = (...):match "^(.*)%.listing$"
local camel, values = require(root .. ".errors").camel, require(root .. ".values")

-- The package's own functions stand in for these.
local INTERNAL = {
  describe = true, new_shape = true, read_levels = true, ["level.place"] = true,
  ["world.get_drawing"] = true, ["level.get_drawing"] = true, ["level.get_thing_drawing"] = true,
}

local listing = {text = values.call("describe", "describe"), call = {}, internal = {}, options = {}, record = {}, words = {}}

for heading, name, inside, rest in listing.text:gmatch "(%a+) ([%w_.]+)%((.-)%)([^\n]*)" do
  local entry = {name = name, returns = rest:match "^ %-> ([^#]*[^# ])", about = rest:match "# (.*)"}
  for item in inside:gmatch "[^, ][^,]*" do
    local field, shown = item:match "(.*): (.*)"
    entry[#entry + 1] = {name = field and camel(field) or item, type = shown}
  end
  local owner, method = name:match "(.*)%.(.*)"
  entry.method = camel(method or name)
  entry.owner = owner == "vector" and owner or owner and camel("_" .. owner)
  table.insert(INTERNAL[name] and listing.internal or listing[heading], entry)
end

return listing
