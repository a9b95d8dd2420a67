local carom, t = require "carom", require "support"

t.test("a body keeps its world alive, and then the library's world is freed", function()
  local C, data = require "carom.library", {}
  local kept = {carom.newWorld():addActor(0, 0, 2, 2, {data = data})}
  local handle = rawget(kept[1], "_handle")
  data.body, data = kept[1], nil ---@diagnostic disable-line: cast-local-type
  for _ = 1, 3 do collectgarbage() end
  assert(not data and kept[1]:getPosition() == 1 and C.carom_step(handle, 0) == 1)
  kept[1] = nil
  jit.flush()
  for _ = 1, 3 do collectgarbage() end
  assert(C.carom_step(handle, 0) == C.CAROM_ERROR_STALE)
end)

t.test("reading, stepping and moving without hits make no garbage", function()
  local world = carom.newWorld()
  local actor, hero = world:addActor(0, 0, 5, 5), world:addTopDown(99, 99, 5, 5)
  world:addFixed(0, 5, 9, 9)
  local bodies, into, buttons = {actor, hero}, {}, {left = false}
  local options = {respond = function() return "slide" end, throughOneWay = true}
  local least = math.huge
  -- The compiler's own work counts as memory, so the best round is taken.
  for _ = 1, 8 do
    collectgarbage "stop"
    local before = collectgarbage "count"
    for _ = 1, 300 do
      assert(#actor:move(1, 0) == 0 and #actor:move(-1, 0, options) == 0)
      assert(select(3, actor:slide(0, 1)))
      assert(actor:getPosition() and actor:getRect() and actor:getVelocity() and actor:isOnFloor())
      hero:control(buttons)
      world:update(1 / 60)
      world:getPositions(bodies, into)
    end
    least = math.min(least, collectgarbage "count" - before)
    collectgarbage "restart"
  end
  t.same({least}, {0})
end)

t.test("a finalizer that calls Carom harms no other call", function()
  local world, ran = carom.newWorld(), 0
  for place = 1, 50 do world:addFixed(10 * place, 0, 5, 5, {data = place}) end
  for _ = 1, 300 do
    getmetatable(newproxy(true)).__gc = function()
      local passed, cause = pcall(world.getGravity, world)
      if passed or tostring(cause):find "from a finalizer" then ran = ran + 1 end
    end
    for place, hit in ipairs(world:raycastAll(0, 1, 999, 1)) do assert(hit.other.data == place) end
  end
  collectgarbage()
  t.same({ran}, {300})
end)

t.test("an error in the middle of a call leaves Carom usable", function()
  local world = carom.newWorld()
  local forged = setmetatable({_handle = 1, _id = require "ffi".new "void *"}, getmetatable(world:addActor(0, 0, 1, 1)))
  assert(not pcall(world.atPoint, world, 0, 0, {excluding = forged}) and #world:getBodies() == 1)
end)
