-- Prints the LuaLS annotations of all that the library lists. With the argument "calls", prints the list itself.

require "carom"
local listing = require "carom.listing"
if arg[1] == "calls" then return io.write(listing.text) end

-- Written in Lua, and annotated in types.lua.
local IN_LUA = {["body.remove"] = true}
-- Records that can be given back as options.
local PARENTS = {Zone = ": carom.ZoneOptions", Held = ": carom.Buttons"}
local SPREAD = {
  Vector = {"X", "Y"}, Vector3 = {"X", "Y", "Z"}, Cell = {"Column", "Row"}, Box = {"X", "Y", "Width", "Height"},
}
local EXTRA = {MoveOptions = "respond? carom.Respond"}
for _, kind in ipairs {"Fixed", "Mover", "Actor", "Dynamic", "Platformer", "TopDown"} do EXTRA[kind .. "Options"] = "data? any" end

local function typed(shown)
  return (shown:gsub("%u%w*", "carom.%0"))
end

--- A vector is several numbers, unless it is in a table.
local function spread(name, shown, into)
  local base, optional = shown:match "^(.-)(%??)$"
  for _, suffix in ipairs(SPREAD[base] or {""}) do
    local flat = (SPREAD[base] and "number" or base == "Vector[]" and "number[]" or typed(base)) .. optional
    into[#into + 1] = {name = name .. suffix, type = flat}
  end
  return into
end

--- What four numbers or two can stand for.
local function asNumbers(shown)
  return shown:find "^Shape" and "Box" or shown == "Vector|Body" and "Vector"
end

--- With `numbers`, each shape is given as a box's four, and a target as a point's two.
local function signature(call, numbers)
  local parameters, returns = {}, {}
  for place, parameter in ipairs(call) do
    local isSelf = place == 1 and parameter.type == call.owner
    local shown = numbers and not isSelf and asNumbers(parameter.type) or parameter.type:gsub("^Vector|", "")
    spread(isSelf and "self" or parameter.name, shown, parameters)
  end
  for shown in (call.returns or ""):gmatch "[^, ]+" do spread("", shown, returns) end
  for place, parameter in ipairs(parameters) do parameters[place] = parameter.name .. ": " .. parameter.type end
  for place, result in ipairs(returns) do returns[place] = result.type end
  return ("fun(%s)%s"):format(table.concat(parameters, ", "), #returns > 0 and ": " .. table.concat(returns, ", ") or "")
end

print "---@meta\n-- Made from the library's list of calls; do not edit it."
local owner, released = "", {}
for _, call in ipairs(listing.call) do
  if not IN_LUA[call.name] then
    if call.owner ~= owner then
      owner = call.owner
      print("\n---@class " .. (owner and "carom." .. owner or "carom"))
      local class = owner and require "carom.objects".classes[owner]
      if class and class.release and not released[owner] then
        released[owner] = true
        print(("--- Frees it now, without waiting for the collector.\n---@field release fun(self: carom.%s): boolean"):format(owner))
      end
    end
    local plain, boxed = signature(call, false), signature(call, true)
    for _, shown in ipairs(plain == boxed and {plain} or {plain, boxed}) do
      if call.about then print("--- " .. call.about) end
      print(("---@field %s %s"):format(call.method, shown))
    end
  end
end
for _, heading in ipairs {"options", "record"} do
  for _, entry in ipairs(listing[heading]) do
    print("\n---@class carom." .. entry.name .. (PARENTS[entry.name] or ""))
    for _, field in ipairs(entry) do
      print(("---@field %s%s %s"):format(field.name, heading == "options" and "?" or "", typed(field.type)))
    end
    if EXTRA[entry.name] then print("---@field " .. EXTRA[entry.name]) end
  end
end
for _, entry in ipairs(listing.words) do
  local words = entry.name == "Edge" and {"number"} or {}
  for _, word in ipairs(entry) do words[#words + 1] = ("%q"):format(word.name) end
  print(("\n---@alias carom.%s %s"):format(entry.name, table.concat(words, "|")))
end
