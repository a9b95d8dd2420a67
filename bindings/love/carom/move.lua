-- Moving an actor. A move that hits nothing makes no garbage.

local root = (...):match "^(.*)%.move$"
local ffi, C = require "ffi", require(root .. ".library")
local errors, objects, values = require(root .. ".errors"), require(root .. ".objects"), require(root .. ".values")

local Body, find = objects.class "Body", objects.body
local getmetatable, setmetatable, type = getmetatable, setmetatable, type
local carom_move, carom_reach = C.carom_move, C.carom_reach

local SIZE, byte = ffi.sizeof "CaromHit", string.byte
local HITS = ffi.typeof "const CaromHit *"
assert(ffi.abi "le", "Carom needs a little-endian processor")
local function offset(field) return ffi.offsetof("CaromHit", field) + 1 end
local OTHER, SIDE, BLOCKED, AT_START = offset "other", offset "side", offset "blocked", offset "at_start"
local SIDES = {
  [C.CAROM_SIDE_TOP] = "top", [C.CAROM_SIDE_BOTTOM] = "bottom",
  [C.CAROM_SIDE_LEFT] = "left", [C.CAROM_SIDE_RIGHT] = "right",
}
local RESPONSES = {slide = true, stop = true, bounce = true, cross = true, ignore = true}

local function newSpace(item, size)
  local items = ffi.new(item .. "[?]", size)
  return {size = size, items = items, words = ffi.cast("uint32_t *", items)}
end

local hitSpace, bodySpace = newSpace("CaromHit", 16), newSpace("CaromBody", 16)

-- Each read of cdata is slow with the JIT off. So hits are copied in one string, and most fields wait until asked for.
local function raw(hit)
  assert(#hit[1] >= (hit[2] + 1) * SIZE and hit[2] >= 0 and type(hit[1]) == "string", "the hit has been changed")
  return ffi.cast(HITS, hit[1])[hit[2]]
end

local Hit = {__index = function(hit, name)
  if name == "fraction" or name == "depth" then return raw(hit)[name] end
  if name == "normal" or name == "point" or name == "position" then
    local pair = raw(hit)[name]
    return {x = pair[0], y = pair[1]}
  elseif name == "cell" then
    local fields = raw(hit)
    return fields.has_cell ~= 0 and {column = fields.cell[0], row = fields.cell[1]} or nil
  end
end}

local none = {}

local function hitAt(world, bytes, place)
  local at = place * SIZE
  local a, b, c, d, e, f, g, h = byte(bytes, at + OTHER, at + OTHER + 7)
  return setmetatable({
    bytes, place,
    other = find(world, e + 256 * (f + 256 * (g + 256 * h)), a + 256 * (b + 256 * (c + 256 * d))),
    side = SIDES[byte(bytes, at + SIDE)], blocked = byte(bytes, at + BLOCKED) == 1,
  }, Hit)
end

local function collect(world, space, count)
  local bytes = ffi.string(space.items, count * SIZE)
  -- One hit is the usual case, and with no loop the game's own loop can be compiled whole.
  if count == 1 and byte(bytes, AT_START) == 0 then return {hitAt(world, bytes, 0)}, none end
  local hits, overlapped = {}, {}
  for place = 0, count - 1 do
    local hit = hitAt(world, bytes, place)
    if byte(bytes, place * SIZE + AT_START) == 0 then
      hits[#hits + 1] = hit
    else
      overlapped[#overlapped + 1] = {other = hit.other, normal = hit.normal, depth = hit.depth, cell = hit.cell}
    end
  end
  return hits, overlapped
end

--- Fills `extra` with each body in reach and the game's response to it, and returns its length.
local function ask(method, self, dx, dy, options, extra)
  local respond, space = options.respond, bodySpace
  if type(respond) ~= "function" then errors.mismatch(method, "respond", "a function", respond) end
  local count = values.move(carom_reach, method, self, dx, dy, options, extra, 0, space.items, space.size)
  if count < 0 then errors.refused(method, nil, "respond") end
  if count > space.size then
    bodySpace = newSpace("CaromBody", 2 * count)
    return ask(method, self, dx, dy, options, extra)
  end
  -- All are read before the game is asked, since it may move something itself.
  for place = 1, count do
    extra[2 * place] = find(self._world, space.words[2 * place - 1], space.words[2 * place - 2])
  end
  for place = 1, count do
    local response = respond(extra[2 * place], self) or "ignore"
    if not RESPONSES[response] then
      errors.raise(method .. ': `respond` must return "slide", "stop", "bounce", "cross", "ignore" or nothing')
    end
    extra[2 * place - 1] = response
  end
  -- The game may have removed some meanwhile. An option with no value is passed over.
  for place = 2, 2 * count, 2 do
    if extra[place]:isRemoved() then extra[place] = nil end
  end
  return 2 * count
end

-- Taken while it is in use, so that a move inside `respond` gets its own.
local spare = {}

local function moveWith(method, self, dx, dy, options, preview, space)
  -- A null pointer equals nil, so the types are compared.
  if type(options) ~= "nil" and type(options) ~= "table" then errors.mismatch(method, "options", "a table", options) end
  local extra = spare or {}
  spare = nil
  local length = options and type(options.respond) ~= "nil" and ask(method, self, dx, dy, options, extra) or 0
  if preview then length, extra[length + 1], extra[length + 2] = length + 2, "preview", true end
  local count = values.move(carom_move, method, self, dx, dy, options, extra, length, space.items, space.size)
  for place = 2, length, 2 do extra[place] = false end
  spare = extra
  return count
end

local function mover(method, preview)
  return function(self, dx, dy, options)
    if getmetatable(self) ~= Body then errors.notSelf(method, "Body") end
    if type(dx) ~= "number" then errors.mismatch(method, "dx", "a number", dx) end
    if type(dy) ~= "number" then errors.mismatch(method, "dy", "a number", dy) end
    local space = hitSpace
    local count
    if not options and options ~= false and not preview then
      count = carom_move(self._handle, self._id, dx, dy, nil, 0, space.items, space.size)
    else
      count = moveWith(method, self, dx, dy, options, preview, space)
    end
    if count < 0 then errors.refused(method, nil, "respond") end
    -- The one empty list is given up if a game has added to it.
    if none[1] ~= nil then none = {} end
    if count == 0 then return none, none end
    if count > space.size then
      space = newSpace("CaromHit", 2 * count)
      hitSpace, count = space, math.min(space.size, C.carom_hits(self._handle, space.items, space.size))
    end
    return collect(self._world, space, count)
  end
end

Body.move, Body.previewMove = mover("move", false), mover("previewMove", true)

-- What each set of `carom_slide`'s bits says.
local FLOOR, CEILING, WALL = {}, {}, {}
for sides = 0, 15 do
  local function has(side) return bit.band(sides, bit.lshift(1, side)) ~= 0 end
  FLOOR[sides], CEILING[sides] = has(C.CAROM_SIDE_BOTTOM), has(C.CAROM_SIDE_TOP)
  WALL[sides] = has(C.CAROM_SIDE_LEFT) and "left" or has(C.CAROM_SIDE_RIGHT) and "right"
end

local carom_slide, corner, slideMove = C.carom_slide, ffi.new "double[2]", mover("slide", false)
-- With the JIT off, a pointer is quicker to pass than an array.
local toCorner = ffi.cast("double *", corner)

local function slideWith(self, dx, dy, options)
  local blocked = {}
  for _, hit in ipairs((slideMove(self, dx, dy, options))) do blocked[hit.side] = blocked[hit.side] or hit.blocked end
  local left, top = self:getRect()
  return left, top, blocked.bottom or false, blocked.top or false, blocked.left and "left" or blocked.right and "right" or false
end

function Body:slide(dx, dy, options)
  if options or options == false or getmetatable(self) ~= Body or type(dx) ~= "number" or type(dy) ~= "number" then
    return slideWith(self, dx, dy, options)
  end
  local sides = carom_slide(self._handle, self._id, dx, dy, toCorner)
  if sides == 0 then return corner[0], corner[1], false, false, false end
  if sides < 0 then errors.refused "slide" end
  return corner[0], corner[1], FLOOR[sides], CEILING[sides], WALL[sides]
end
