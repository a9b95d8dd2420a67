-- Zones, paths, turning, ropes, followers, hanging and ignored pairs.

local carom, t = require "carom", require "support"

local function play(world, seconds, eachFrame)
  for _ = 1, seconds * 60 do
    if eachFrame then eachFrame() end
    world:step(1 / 60)
  end
end

local function ground()
  local world = carom.newWorld()
  return world, world:addFixed(-500, 100, 1000, 20)
end

t.test("a crate floats by its mass, and sinks once the zone is taken away", function()
  local world = ground()
  local pool, crate = world:addFixed(-99, 0, 200, 100, {zone = {buoyancy = 4}}), world:addDynamic(0, -30, 16, 16)
  play(world, 12)
  assert(math.abs(select(2, crate:getRect()) + 12) < 0.1)
  t.same({pool:getZone().buoyancy, pool:isSensor()}, {4, true})
  pool:setZone(pool:getZone())
  pool:setZone(nil)
  play(world, 2)
  t.same({pool:getZone(), crate:isOnFloor()}, {nil, true})
end)

t.test("a mover on a path carries one who hangs from it", function()
  local world = carom.newWorld()
  local path = carom.newMoverPath({0, 0, 60, 0, 60, 80}, 60, {repeats = "loop", pauses = {0, 0.5, 0}})
  local bar, hero = world:addMover(0, 0, 40, 4, {path = path}), world:addPlatformer(-6, 2, 12, 16)
  hero:setHanging(bar)
  play(world, 2)
  t.same({path:getDuration(), select(2, bar:getPath()), path:positionAt(2)}, {4.5, 2, 60, 30})
  t.same({hero:isHanging(), hero:getLeader(), hero:getPosition()}, {true, bar, 60, 40})
  hero:setHanging(nil)
  bar:setPath(nil)
  play(world, 0.5)
  t.same({hero:isHanging(), bar:getPath(), bar:getPosition()}, {false, nil, 60, 30})
end)

t.test("a flipper throws a ball, and a bumper adds its speed", function()
  local world = carom.newWorld {gravity = {0, 0}}
  local flipper = world:addMover(0, 0, 100, 4, {pivot = {0, 2}, angularVelocity = -6, restitutionMix = "min"})
  local ball = world:addDynamic(carom.circle(80, -4, 4), {restitution = 1})
  world:addFixed(300, 0, 10, 10, {bumper = 200})
  local puck = world:addDynamic(carom.circle(290, 5, 4), {velocity = {60, 0}})
  play(world, 0.25)
  assert(select(2, ball:getVelocity()) < -400)
  t.same({flipper:getAngle(), flipper:getRestitutionMix(), puck:getVelocity()}, {-1.5, "min", -200, 0})
end)

t.test("a rope is tied to a point or a body, reeled in and released", function()
  local world, floor = ground()
  local bob = world:addDynamic(carom.circle(0, 0, 4))
  bob:tether(0, -50, 50)
  bob:setTetherLength(20)
  play(world, 1)
  assert(math.abs(select(2, bob:getPosition()) + 30) < 0.02)
  bob:tetherTo(floor, 500, 0, -10)
  local rope = assert(bob:getTether())
  t.same({rope.anchor, rope.point.x, rope.point.y, rope.length}, {floor, 0, 100, 500})
  bob:untether()
  assert(not bob:getTether())
end)

t.test("a sword follows and flips, and an ignored floor is fallen through", function()
  local world, floor = ground()
  local hero, sword = world:addPlatformer(-6, 84, 12, 16), world:addActor(0, 0, 16, 4, {sensor = true})
  sword:attachTo(hero, 14, 0)
  sword:setFlipped(true)
  world:ignorePair(hero, floor)
  play(world, 1)
  local x, y = hero:getPosition()
  t.same({y > 200, world:isPairIgnored(floor, hero), sword:getPosition()}, {true, true, x - 14, y})
end)

t.test("wind blows a character along, with what it carries, and its own up takes it to the ceiling", function()
  local world = ground()
  world:addFixed(-500, -20, 1000, 20)
  local hero, rider = world:addPlatformer(0, 84, 12, 16, {carriesRiders = true}), world:addPlatformer(0, 68, 12, 16)
  play(world, 2, function() hero:applyForce(400, 0) end)
  assert(math.abs(hero:getVelocity() - 50) < 0.01 and math.abs(hero:getPosition() - rider:getPosition()) < 1)
  rider:setUp "positive_y"
  play(world, 1)
  t.same({rider:getUp(), rider:isOnFloor(), (select(2, rider:getRect()))}, {"positive_y", true, 0})
end)
