-- Lua values to CaromValues and back, and the general call that is made of them.

local root = (...):match "^(.*)%.values$"
local ffi, C = require "ffi", require(root .. ".library")
local errors, objects = require(root .. ".errors"), require(root .. ".objects")

local values = {}
local Body, Shape, World = objects.class "Body", objects.class "Shape", objects.class "World"
local NOTHING, FLAG, NUMBER, INTEGER = C.CAROM_KIND_NOTHING, C.CAROM_KIND_FLAG, C.CAROM_KIND_NUMBER, C.CAROM_KIND_INTEGER
local TEXT, BODY, OBJECT = C.CAROM_KIND_TEXT, C.CAROM_KIND_BODY, C.CAROM_KIND_OBJECT
local TABLE, SHAPE, FOREIGN = C.CAROM_KIND_TABLE, C.CAROM_KIND_SHAPE, C.CAROM_KIND_FOREIGN
local DEEPEST = 4

local function memo(convert)
  return setmetatable({}, {__index = function(known, key)
    known[key] = convert(key)
    return known[key]
  end})
end

local snake = memo(function(name) return (name:gsub("(%l)(%u)", function(a, b) return a .. "_" .. b:lower() end)) end)
local camel = memo(errors.camel)

-- `slots` has a pointer to each value, since indexing an array of structs makes garbage with the JIT off.
-- `anchors` keeps what they point to from the collector.
local buffer, slots, anchors, capacity, count = nil, {}, {}, 0, 0 -- luacheck: ignore 241
-- A finalizer that called in between would overwrite the buffer, or free the results that are being read.
local busy, world, method = false, nil, ""

local function grow()
  capacity = math.max(64, 2 * capacity)
  local larger = ffi.new("CaromValue[?]", capacity)
  if buffer then ffi.copy(larger, buffer, count * ffi.sizeof "CaromValue") end
  buffer = larger
  for place = 1, capacity do slots[place] = buffer + (place - 1) end
end

local function push(name, kind, anchor)
  if count == capacity then grow() end
  count = count + 1
  local slot = slots[count]
  slot.name, slot.kind, anchors[count] = name, kind, anchor
  return slot
end

local function pushText(name, kind, text)
  local slot = push(name, kind, text)
  slot.text, slot.length = text, #text
end

local function finish()
  for place = 1, count do anchors[place] = false end
  busy, world = false, nil
end

local put

--- Returns false if it is too deep, as one that contains itself is. `verbatim` keys are the user's own names.
local function putItems(items, depth, skip, verbatim)
  local length = 0
  while rawget(items, length + 1) ~= nil do
    length = length + 1
    if not put(nil, items[length], depth) then return false end
  end
  for key, item in next, items do
    if type(key) == "string" then
      local name = verbatim and key or snake[key]
      if key ~= skip and not put(name, item, depth, nil, verbatim or key == "objects") then return false end
    elseif type(key) ~= "number" or not (key >= 1 and key <= length and key % 1 == 0) then
      pushText(nil, FOREIGN, "a table with a gap, or a key that is not a name")
    end
  end
  return true
end

function put(name, value, depth, skip, verbatim)
  local kind = type(value)
  local class = kind == "table" and getmetatable(value)
  if kind == "number" then
    push(name, NUMBER, false).number = value
  elseif kind == "boolean" then
    push(name, FLAG, false).number = value and 1 or 0
  elseif kind == "string" then
    pushText(name, TEXT, value)
  elseif kind == "nil" then
    push(name, NOTHING, false)
  elseif class == Body and type(value._handle) == "number" and type(value._id) == "cdata" then
    if rawequal(value._id, objects.REMOVED) then errors.raise(method .. ": the body has been removed from its world") end
    local slot = push(name, BODY, value)
    slot.handle, slot.integer, world = value._handle, value._id, world or value._world
  elseif objects.names[class] and type(value._handle) == "number" then
    push(name, OBJECT, value).handle = value._handle
    if class == World then world = value end
  elseif kind == "table" then
    if depth == DEEPEST then return false end
    push(name, class == Shape and SHAPE or TABLE, false)
    local place = count
    if putItems(value, depth + 1, skip, verbatim) then
      slots[place].length = count - place
    elseif depth > 1 then
      return false
    else
      for dropped = place, count do anchors[dropped] = false end
      count = place - 1
      pushText(name, FOREIGN, "a deeply nested table")
    end
  elseif kind == "cdata" and ffi.istype("uint64_t", value) then
    push(name, INTEGER, false).integer = value
  else
    pushText(name, FOREIGN, "a " .. kind)
  end
  return true
end

local function begin(name)
  if busy then errors.raise(name .. ": Carom cannot be called from a finalizer") end
  busy, method, count = true, name, 0
end

--- Returns the value at a place, and the place after it.
local function get(results, place)
  local value = results[place]
  local kind = value.kind
  if kind == NUMBER then return value.number, place + 1 end
  if kind == TABLE or kind == SHAPE then
    local items, length, last, verbatim = {}, 0, place + value.length, value.text ~= nil
    place = place + 1
    while place <= last do
      local name = results[place].name
      if name == nil then length = length + 1 end
      local key = name == nil and length or verbatim and ffi.string(name) or camel[ffi.string(name)]
      items[key], place = get(results, place)
    end
    return kind == SHAPE and setmetatable(items, Shape) or items, place
  end
  local result
  if kind == FLAG then
    result = value.number ~= 0
  elseif kind == TEXT then
    result = ffi.string(value.text, value.length)
  elseif kind == INTEGER then
    result = value.integer <= 0x20000000000000ULL and tonumber(value.integer) or value.integer
  elseif kind == BODY then
    result = objects.body(world, tonumber(value.integer / 0x100000000ULL), tonumber(value.integer % 0x100000000ULL))
  elseif kind == OBJECT then
    result = objects.wrap(ffi.string(value.text), tonumber(value.handle))
  end
  return result, place + 1
end

local function getAll(results, place, total)
  if place >= total then return finish() end
  local value, after = get(results, place)
  return value, getAll(results, after, total)
end

local pointer = ffi.new "const CaromValue *[1]"

--- An error in the middle of a call, such as one from a finalizer, must not leave the package busy.
local function settle(passed, ...)
  if passed then return ... end
  finish()
  error((...), 0)
end

local function call(name, shown, skip, ...)
  local args = {...}
  for place = 1, select("#", ...) do put(nil, args[place], 0, skip) end
  local total = C.carom_call(name, buffer, count, pointer)
  if total < 0 then errors.refused(shown, args, skip) end
  return getAll(pointer[0], 0, total)
end

--- Makes a call of the library's. `shown` names it in errors, and the option `skip` is left out.
function values.call(name, shown, skip, ...)
  begin(shown)
  return settle(pcall(call, name, shown, skip, ...))
end

local function move(run, body, dx, dy, options, extra, extras, out, room)
  if options then putItems(options, 1, "respond") end
  for place = 1, extras, 2 do put(extra[place], extra[place + 1], 1) end
  local total = run(body._handle, body._id, dx, dy, buffer, count, out, room)
  finish()
  return total
end

--- Calls `carom_move` or `carom_reach` with options, and then names and values in turn from `extra`.
function values.move(run, shown, body, dx, dy, options, extra, extras, out, room)
  begin(shown)
  return settle(pcall(move, run, body, dx, dy, options, extra, extras, out, room))
end

return values
