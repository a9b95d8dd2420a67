-- The Lua tables that stand for the library's objects and bodies.

local root = (...):match "^(.*)%.objects$"
local ffi, C = require "ffi", require(root .. ".library")

local objects = {}

--- Each class by its name, and each name by its class.
local classes, names = {}, {}
objects.classes, objects.names = classes, names

function objects.class(name)
  if not classes[name] then
    local class = {__tostring = function(self) return ("carom.%s: %p"):format(name, self) end}
    class.__index = class
    classes[name] = class
    names[class] = name
  end
  return classes[name]
end

local Body = objects.class "Body"

--- The id of a removed body. Its own could come to name another body after a restore.
objects.REMOVED = 0xffffffffffffffffULL

function objects.wrap(name, handle)
  -- Userdata is finalized before the library is unloaded, and cdata only after.
  local guard = newproxy(true)
  getmetatable(guard).__gc = function() C.carom_free(handle) end
  local object = setmetatable({_handle = handle, _guard = guard}, objects.class(name))
  if name == "World" then object._bodies, object._leaving, object._left = {}, {}, {} end
  return object
end

local numbers = ffi.new "double[4]"

--- The one table for a body, whose id comes in halves because it does not fit a number.
function objects.body(world, slot, generation)
  local body = world._bodies[slot]
  if body and body._generation == generation then return body end
  local key = slot .. ":" .. generation
  body = world._leaving[key] or world._left[key]
  if body then return body end
  local id = 0x100000000ULL * slot + generation
  body = {_world = world, _handle = world._handle, _id = id, _ids = ffi.new("CaromBody[1]", id)}
  body._slot, body._generation = slot, generation
  if C.carom_read(world._handle, body._ids, 1, C.CAROM_READ_POSITION, numbers) >= 0 then
    world._bodies[slot] = body
  else
    objects.mark(body, false)
  end
  return setmetatable(body, Body)
end

function objects.mark(body, present)
  body._id = present and 0x100000000ULL * body._slot + body._generation or objects.REMOVED
  body._ids[0] = body._id
end

--- Keeps a removed body for the events that will name it.
function objects.retire(body)
  local world = body._world
  world._bodies[body._slot] = nil
  objects.mark(body, false)
  world._removals = (world._removals or 0) + 1
  -- A game that only moves actors never steps, and so has no events to keep them for.
  if not world._stepped and world._removals % 1024 == 0 then world._leaving = {} end
  world._leaving[body._slot .. ":" .. body._generation] = body
end

function objects.stepped(world)
  world._stepped = true
  if world._removals or world._hasLeft then
    world._left, world._leaving, world._hasLeft, world._removals = world._leaving, {}, world._removals, nil
  end
end

return objects
