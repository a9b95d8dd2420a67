local carom, t = require "carom", require "support"

t.test("the reference scene has Rust's hash and save, and Rust's save opens", function()
  local world, grid, balls = carom.newWorld {unit = 20}, carom.newTileGrid(0, 200, 20, 20), {}
  local ramp = grid:define(carom.polygon(0, 20, 20, 20, 20, 0))
  for column = 0, 29 do grid:set(column, 0, 1) end
  grid:set(12, -1, ramp)
  world:addTiles(grid)
  world:addFixed(590, 0, 10, 200, {restitution = 0.5})
  world:addFixed(carom.circle(150, 190, 12), {sensor = true, tag = 7})
  world:addMover(300, 150, 60, 8, {oneWay = true, velocity = {10, -5}})
  for i = 0, 7 do balls[i + 1] = world:addDynamic(carom.circle(310 + 15 * i, 20, 6), {restitution = 0.7, mass = 1 + i}) end
  local drone = world:addActor(carom.capsule(500, 50, 500, 60, 5))
  local hero = world:addPlatformer(30, 170, 14, 20, {airJumps = 2})
  for step = 0, 239 do
    balls[1]:applyForce(50, 0)
    drone:move(0.5, 1.25)
    hero:control {right = true, jump = step % 50 > 40}
    world:step(1 / 60)
  end
  local hash, save = t.read "reference.txt":match "(%x+)\n([^\n]+)"
  t.same({world:stateHash(), carom.loadWorld(save):stateHash()}, {hash, hash})
  assert(world:save():sub(1, #save - 1) == save:sub(1, -2))
  local copy = carom.loadWorld(world:save())
  for _ = 1, 30 do world:update(0.02); copy:update(0.02) end
  t.same({copy:stateHash(), copy:getBody(hero:getId()):getType()}, {world:stateHash(), "platformer"})
end)

t.test("a tap between steps jumps, and the landing is reported", function()
  local world = carom.newWorld()
  local floor, hero = world:addFixed(0, 100, 99, 9), world:addPlatformer(0, 90, 10, 10, {jumpHeight = 30})
  world:update(0.05)
  assert(hero:isOnFloor() and hero:getTouching().floor.other == floor)
  hero:control {jump = true}
  hero:control {}
  world:update(0.05)
  t.same({hero:jumped(), hero:isOnFloor(), hero:getTuning().jumpHeight}, {"ground", false, 30})
  for _ = 1, 99 do if not hero:landed() then world:update(0.05) end end
  assert(hero:landed() > 0 and hero:hits()[1].other == floor)
  hero:setTuning {runSpeed = 5}
  t.same({hero:getTuning().runSpeed, hero:getTuning().jumpHeight}, {5, 30})
end)

t.test("a half-tilted stick walks at half speed, also after a restore", function()
  local world = carom.newWorld()
  world:addFixed(0, 100, 999, 9)
  local hero = world:addPlatformer(0, 90, 10, 10, {runSpeed = 100})
  local drone = world:addTopDown(0, -900, 10, 10, {runSpeed = 100})
  hero:control {horizontal = 0.5}
  drone:control {vertical = 0.25}
  local saved = world:snapshot()
  hero:control {}
  world:restore(saved)
  for _ = 1, 60 do world:step(1 / 60) end
  t.same({hero:getVelocity()}, {50, 0})
  t.same({drone:getVelocity()}, {0, -25})
  t.same({hero:getControl().horizontal, drone:getControl().vertical}, {0.5, 0.25})
end)

t.test("a removed body arrives in its exit event with its data, though its place is taken", function()
  local world = carom.newWorld()
  local zone, actor = world:addFixed(0, 0, 50, 50, {sensor = true}), world:addActor(5, 5, 5, 5, {data = "first"})
  world:step(0.01)
  t.same({world:events()[1].kind, world:events()[1].body, world:events()[1].other}, {"entered", actor, zone})
  actor:remove()
  world:addActor(99, 99, 5, 5, {data = "second"})
  world:update(0)
  world:step(0.01)
  local event = world:events()[1]
  t.same({event.kind, event.body.data, event.body:isRemoved()}, {"exited", "first", true})
end)

t.test("a restore brings back removed bodies and takes away later ones for good", function()
  local world = carom.newWorld()
  local old = world:addDynamic(0, 0, 5, 5, {data = "old"})
  local snapshot, hash = world:snapshot(), world:stateHash()
  local later = world:addActor(20, 0, 5, 5)
  old:remove()
  world:step(0.1)
  assert(not pcall(world.getPositions, world, {old}) and world:getPositions {later})
  world:restore(snapshot)
  t.same({world:stateHash(), world:getBodies()[1], old:getRect()}, {hash, old, 0, 0, 5, 5})
  assert(world:addActor(20, 0, 5, 5) ~= later and later:isRemoved() and not pcall(later.getRect, later))
  assert(not pcall(world.getPositions, world, {later}) and world:getPositions {old})
end)

t.test("queries take filters, and properties read back", function()
  local world = carom.newWorld()
  local near, far = world:addFixed(10, 0, 10, 10, {layers = 2}), world:addActor(30, 0, 10, 10, {tag = 0xfedcba9876543210ULL})
  local zone = world:addFixed(0, 0, 99, 9, {sensor = true})
  local hit = assert(world:raycast(0, 5, 99, 5))
  t.same({hit.other, hit.point.x, hit.normal.x, #world:raycastAll(0, 5, 99, 5)}, {near, 10, -1, 2})
  t.same({world:raycast(0, 5, 99, 5, {excluding = near}).other, world:raycast(0, 5, 99, 5, {excluding = {near, far}})}, {far})
  t.same(world:overlapping(0, 0, 99, 9, {mask = 2}), {near})
  t.same(world:atPoint(15, 5, {sensorsOnly = true}), {zone})
  t.same({world:nearest(26, 5, 50).body, world:sweep(carom.circle(0, 5, 1), 18, 0).fraction}, {far, 0.5})
  near:setFriction(0.25)
  near:setOneWay(true)
  t.same({near:getFriction(), near:isOneWay(), far:getTag()}, {0.25, true, 0xfedcba9876543210ULL})
  world:setPositions({far}, {1, 2})
  t.same(world:getPositions({near, far}, {0, 0, 0, 0, 0, 0}), {15, 5, 1, 2})
end)

if love then
  t.test("draw paints bodies through a camera, and leaves the colour alone", function()
    local world, camera, canvas = carom.newWorld(), carom.newCamera(64, 64), love.graphics.newCanvas(64, 64)
    world:addActor(1000, 1000, 8, 8)
    camera:setZoom(2)
    camera:jumpTo(1000, 1000)
    canvas:renderTo(function() camera:attach(); world:draw(); camera:detach() end)
    local pixels = canvas:newImageData()
    assert(pixels:getPixel(44, 44) > 0.2 and pixels:getPixel(20, 20) == 0 and pixels:getPixel(52, 52) == 0)
    t.same({love.graphics.getColor()}, {1, 1, 1, 1})
  end)
end

t.test("`remove` says whether the body was still there", function()
  local world = carom.newWorld()
  local body = world:addActor(0, 0, 1, 1)
  t.same({body:remove(), world:addActor(0, 0, 1, 1) ~= body, body:remove(), #world:getBodies()}, {true, true, false, 1})
end)

t.test("a body stands for its shape in a query, and does not find itself", function()
  local world = carom.newWorld()
  local hero, wall = world:addActor(0, 0, 10, 10), world:addFixed(10, 0, 10, 10)
  local coin = world:addFixed(2, 2, 2, 2, {sensor = true})
  t.same(world:overlapping(hero, {withSensors = true}), {coin})
  t.same({world:overlapsAny(hero), world:sweep(hero, 5, 0).other}, {false, wall})
  t.same({carom.overlaps(hero, wall), carom.touches(hero, wall)}, {false, true})
end)

t.test("a shot passes its shooter, whose layer its mask leaves out", function()
  local world, HERO, SHOT = carom.newWorld {gravity = {0, 0}}, 2, 4
  local hero, wall = world:addTopDown(0, 0, 20, 20, {layers = HERO}), world:addFixed(50, 0, 10, 20)
  local x, y = hero:getPosition()
  world:addDynamic(carom.circle(x, y, 3), {velocity = {600, 0}, bullet = true, layers = SHOT, mask = bit.bnot(HERO + SHOT)})
  world:update(0.1)
  t.same({#world:events(), world:events()[1].other, hero:getPosition()}, {1, wall, 10, 10})
end)
