---@diagnostic disable: param-type-mismatch, missing-parameter, assign-type-mismatch, redundant-parameter, return-type-mismatch
local carom, t = require "carom", require "support"

t.test("bad input is refused at the caller's line, by its cause, and changes nothing", function()
  local world, freed, loop = carom.newWorld(), carom.newCamera(1, 1), {}
  local actor, gone, stranger = world:addActor(0, 0, 5, 5), world:addActor(9, 9, 1, 1), carom.newWorld():addActor(0, 0, 1, 1)
  local hero = world:addPlatformer(20, 0, 5, 5)
  gone:remove()
  freed:release()
  loop.loop = loop
  local hash = world:stateHash()
  for words, call in pairs {
    ["`dx` must be a number, not string"] = function() actor:move("1", 0) end,
    ["`options` must be a table, not cdata"] = function() actor:slide(1, 0, require "ffi".new "void *") end,
    ["`delta`"] = function() actor:move(0 / 0, 0) end,
    ["not NaN"] = function() world:addFixed(0 / 0, 0, 1, 1) end,
    ["not negative"] = function() world:addFixed(0, 0, -1, 1) end,
    ["4 numbers, not 3"] = function() world:addFixed(0, 0, 1) end,
    ["2 numbers, not 1 and a table (Lua keeps only"] = function() world:atPoint(hero:getPosition(), {}) end,
    ["a number, not nothing (Lua keeps only"] = function() carom.newCamera(9, 9):update(hero:getPosition(), 0.1) end,
    ["`velocity` is not an option of an actor"] = function() world:addActor(0, 0, 1, 1, {velocity = {1, 0}}) end,
    ["`maxSpeed` is not an option of a top-down"] = function() world:addTopDown(0, 0, 1, 1, {maxSpeed = 1}) end,
    ["`drag` is not an option of an actor: it is for dynamic bodies"] = function() actor:setDrag(1) end,
    ["did you mean `runSpeed`"] = function() world:addTopDown(0, 0, 1, 1, {speed = 1}) end,
    ["did you mean `drag`"] = function() world:addDynamic(0, 0, 1, 1, {linearDamping = 1}) end,
    ["`color` (one of data, tag, layers, mask, sensor, oneWay"] = function() world:addFixed(0, 0, 1, 1, {color = {1, 0, 0}}) end,
    ["is thrown by `knockBack`"] = function() hero:moveTo(1, 0) end,
    ["`shape` belongs to another world"] = function() world:overlapping(stranger) end,
    ["did you mean `airJumps`"] = function() world:addPlatformer(0, 0, 1, 1, {airJump = 1}) end,
    ["unknown option `dtaa`"] = function() world:addActor(0, 0, 1, 1, {dtaa = loop}) end,
    ["`oneWay` must be true or false"] = function() world:addFixed(0, 0, 1, 1, {oneWay = "yes"}) end,
    ["unknown button `jmup`"] = function() hero:control {jmup = true} end,
    ["`horizontal` must be a number"] = function() hero:control {horizontal = true} end,
    ["`vertical` must be"] = function() hero:control {vertical = 0 / 0} end,
    ["must be a platformer"] = function() actor:control {} end,
    ["getRect: the body has been removed"] = function() gone:getRect() end,
    ["overlapping: the body has been removed"] = function() world:overlapping(gone) end,
    ["update: `self` must be of the class World; call it with `:`"] = function() world.update(0.1) end,
    ["newWorld: it is not a method"] = function() carom:newWorld() end,
    ["setMass: `self`"] = function() actor.setMass(1) end,
    ["`excluding` belongs to another world"] = function() world:atPoint(0, 0, {excluding = stranger}) end,
    ["`bodies` belongs to another world"] = function() world:getPositions {stranger} end,
    ["`snapshot` belongs to another world"] = function() world:restore(stranger:getWorld():snapshot()) end,
    ["`respond` must return"] = function() actor:move(30, 0, {respond = function() return "touch" end}) end,
    ["has been released"] = function() freed:getZoom() end,
    ["too many"] = function() actor:setPosition(1, 2, 3) end,
    ["none.tmx: there is no such file"] = function() carom.loadLevel "none.tmx" end,
    ["cannot be read"] = function() carom.loadWorld "{" end,
  } do
    local passed, message = pcall(call)
    message = tostring(message)
    local place = "refusals.lua:" .. debug.getinfo(call, "S").linedefined .. ":"
    assert(not passed and message:find(words, 1, true) and message:find(place, 1, true), words .. " <> " .. message)
  end
  assert(world:stateHash() == hash)
end)
