-- Keeps each body's table, with its `data`, through adding, removing, snapshots and restores.

local root = (...):match "^(.*)%.bodies$"
local errors, objects, values = require(root .. ".errors"), require(root .. ".objects"), require(root .. ".values")

local World, Body = objects.class "World", objects.class "Body"

for _, kind in ipairs {"fixed", "mover", "actor", "dynamic", "platformer", "top_down", "tiles"} do
  local name, method = "world.add_" .. kind, errors.camel("add_" .. kind)
  World[method] = function(self, ...)
    if getmetatable(self) ~= World then errors.notSelf(method, "World") end
    local body = values.call(name, method, "data", self, ...)
    local options = select(type((...)) == "number" and 5 or 2, ...)
    if type(options) == "table" then body.data = rawget(options, "data") end
    return body
  end
end

local remove, snapshot, restore = Body.remove, World.snapshot, World.restore

function Body:remove()
  if getmetatable(self) == Body and self:isRemoved() then return false end
  remove(self)
  objects.retire(self)
  return true
end

function Body:isRemoved()
  if getmetatable(self) ~= Body then errors.notSelf("isRemoved", "Body") end
  return rawequal(self._id, objects.REMOVED)
end

function Body:getWorld()
  if getmetatable(self) ~= Body then errors.notSelf("getWorld", "Body") end
  return self._world
end

local function copyBodies(from, to)
  for _, field in ipairs {"_bodies", "_leaving", "_left"} do
    to[field] = {}
    for key, body in pairs(from[field]) do to[field][key] = body end
  end
  to._removals, to._hasLeft = from._removals, from._hasLeft
end

function World:snapshot()
  local taken = snapshot(self)
  -- A loaded world's bodies get their tables now, so that those are the ones restored.
  if not self._listed then self._listed = self:getBodies() and true end
  taken._world = self
  copyBodies(self, taken)
  return taken
end

function World:restore(taken)
  if getmetatable(self) == World and getmetatable(taken) == objects.class "Snapshot" and taken._world ~= self then
    errors.raise "restore: `snapshot` belongs to another world"
  end
  restore(self, taken)
  -- The ids that `getPositions` keeps may now name other bodies.
  self._batch = nil
  for slot, body in pairs(self._bodies) do
    if taken._bodies[slot] ~= body then objects.mark(body, false) end
  end
  copyBodies(taken, self)
  for _, body in pairs(self._bodies) do
    if body:isRemoved() then objects.mark(body, true) end
  end
end
