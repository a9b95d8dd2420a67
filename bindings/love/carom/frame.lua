-- What a game calls in every frame: stepping, buttons and reading bodies. None of it makes garbage.

local root = (...):match "^(.*)%.frame$"
local ffi, C = require "ffi", require(root .. ".library")
local errors, objects = require(root .. ".errors"), require(root .. ".objects")

local World, Body = objects.class "World", objects.class "Body"
local getmetatable, type, next = getmetatable, type, next
local read, control = C.carom_read, C.carom_control

local function stepper(method, argument, advance)
  return function(self, seconds)
    if getmetatable(self) ~= World then errors.notSelf(method, "World") end
    if type(seconds) ~= "number" then errors.mismatch(method, argument, "a number", seconds) end
    local steps = advance(self._handle, seconds)
    if steps < 0 then errors.refused(method) end
    if steps > 0 then objects.stepped(self) end
    return steps
  end
end

World.step, World.update = stepper("step", "dt", C.carom_step), stepper("update", "seconds", C.carom_update)

local BUTTONS = {}
for _, name in ipairs {"left", "right", "up", "down", "jump", "dash"} do
  BUTTONS[name] = C["CAROM_BUTTON_" .. name:upper()]
end

function Body:control(buttons)
  if getmetatable(self) ~= Body then errors.notSelf("control", "Body") end
  if type(buttons) ~= "table" then errors.mismatch("control", "buttons", "a table", buttons) end
  local bits = 0
  for name, held in next, buttons do
    local button = BUTTONS[name]
    if button then
      if type(held) ~= "boolean" then errors.mismatch("control", name, "true or false", held) end
      if held then bits = bits + button end
    elseif name == "horizontal" or name == "vertical" then
      if type(held) ~= "number" then errors.mismatch("control", name, "a number", held) end
    else
      local shown = type(name) == "string" and name or type(name)
      local known = "left, right, up, down, jump, dash, or a stick's horizontal and vertical"
      errors.raise(("control: unknown button `%s` (one of %s)"):format(shown, known))
    end
  end
  local status = control(self._handle, self._id, bits, buttons.horizontal or 0, buttons.vertical or 0)
  if status < 0 then errors.refused "control" end
end

local numbers = ffi.new "double[4]"

for method, what in pairs {
  getPosition = C.CAROM_READ_POSITION, getVelocity = C.CAROM_READ_VELOCITY, getDrawPosition = C.CAROM_READ_DRAW_POSITION,
  getRect = C.CAROM_READ_RECT, getDrawRect = C.CAROM_READ_DRAW_RECT, isOnFloor = C.CAROM_READ_ON_FLOOR,
} do
  Body[method] = function(self)
    if getmetatable(self) ~= Body then errors.notSelf(method, "Body") end
    local count = read(self._handle, self._ids, 1, what, numbers)
    if count == 2 then return numbers[0], numbers[1] end
    if count == 4 then return numbers[0], numbers[1], numbers[2], numbers[3] end
    if count < 0 then errors.refused(method) end
    return numbers[0] == 1
  end
end

-- Writing to cdata is slow with the JIT off, so a world keeps the ids of the last list, and `known` says whose they are.
local UNKNOWN = {}

local function newBatch(size)
  local known = {}
  for place = 1, size do known[place] = UNKNOWN end
  return {size = size, used = 0, known = known, ids = ffi.new("CaromBody[?]", size), out = ffi.new("double[?]", 2 * size)}
end

--- A loop of its own, or the JIT would compile it for the first call, in which every body is new.
local function firstChange(bodies, known, count)
  for place = 1, count do
    if bodies[place] ~= known[place] then return place end
  end
  return count + 1
end

for method, what in pairs {getPositions = C.CAROM_READ_DRAW_POSITION, getVelocities = C.CAROM_READ_VELOCITY} do
  World[method] = function(self, bodies, into)
    if getmetatable(self) ~= World then errors.notSelf(method, "World") end
    if type(bodies) ~= "table" or objects.names[getmetatable(bodies)] then errors.mismatch(method, "bodies", "a list of bodies", bodies) end
    if type(into) == "nil" then into = {} elseif type(into) ~= "table" then errors.mismatch(method, "into", "a table", into) end
    local count, batch = #bodies, self._batch
    if not batch or count > batch.size then
      batch = newBatch(2 * count)
      self._batch = batch
    end
    local known, ids, out = batch.known, batch.ids, batch.out
    for place = count + 1, batch.used do known[place] = UNKNOWN end
    batch.used = count
    for place = firstChange(bodies, known, count), count do
      local body = bodies[place]
      if body ~= known[place] then
        if getmetatable(body) ~= Body then errors.mismatch(method, "bodies", "a list of bodies", body) end
        if body._world ~= self then errors.raise(method .. ": one of `bodies` belongs to another world") end
        known[place], ids[place - 1] = body, body._id
      end
    end
    if read(self._handle, ids, count, what, out) < 0 then errors.refused(method) end
    for place = 1, 2 * count, 2 do into[place], into[place + 1] = out[place - 1], out[place] end
    for place = #into, 2 * count + 1, -1 do into[place] = nil end
    return into
  end
end
