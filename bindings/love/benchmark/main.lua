-- Carom against bump.lua and love.physics: love bindings/love/benchmark PATH/TO/bump.lua
-- Contenders take turns in short windows of CPU time, and each ratio is the median over the rounds.

local carom = require "carom"
local DT, ROUNDS, WINDOW = 1 / 60, 21, 0.015

--- Calls `visit` with each solid cell of 256 × 64: floors with gaps and posts, inside a border.
local function eachTile(visit)
  for row = 0, 63 do
    for column = 0, 255 do
      local border = column == 0 or column == 255 or row == 0 or row == 63
      if border or row % 8 == 7 and (column + row) % 32 > 2 or row % 8 == 6 and column % 41 == 0 then visit(column, row) end
    end
  end
end

local function start(index) return 16 * (2 + index * 41 % 246) + 2, 128 * (index % 8) + 40 end

--- Boxes of 12 × 14 that walk, turn at walls and jump. `add` returns a function that moves one.
local function walkers(count, add)
  local all = {}
  for index = 1, count do all[index] = {vx = 90, vy = 0, age = index, move = add(start(index))} end
  return function()
    for index = 1, count do
      local walker = all[index]
      walker.age, walker.vy = walker.age + 1, walker.vy + 900 * DT
      local floor, ceiling, wall = walker.move(walker.vx * DT, walker.vy * DT)
      if wall then walker.vx = -walker.vx end
      if floor or ceiling then walker.vy = floor and walker.age % 40 == 0 and -300 or 0 end
    end
  end
end

local function tiledWorld()
  local world, grid = carom.newWorld(), carom.newTileGrid(0, 0, 16, 16)
  eachTile(function(column, row) grid:set(column, row, 1) end)
  world:addTiles(grid)
  return world
end

local function caromMoves(count)
  local world = tiledWorld()
  return walkers(count, function(x, y)
    local body, sprite = world:addActor(x, y, 12, 14, {layers = 2, mask = 1}), {}
    return function(dx, dy)
      local hits, floor, ceiling, wall = body:move(dx, dy), false, false, false
      for place = 1, #hits do
        local side = hits[place].side
        if side == "bottom" then floor = true elseif side == "top" then ceiling = true else wall = true end
      end
      sprite.x, sprite.y = body:getPosition()
      return floor, ceiling, wall
    end
  end)
end

local function caromPlatformers(count)
  local world, all, age, buttons = tiledWorld(), {}, 0, {}
  for index = 1, count do
    local x, y = start(index)
    all[index] = {body = world:addPlatformer(x, y, 12, 14, {layers = 2, mask = 1, runSpeed = 90})}
  end
  return function()
    age = age + 1
    for index = 1, count do
      local right = (age + index) % 600 < 300
      buttons.left, buttons.right, buttons.jump = not right, right, (age + index) % 80 < 20
      all[index].body:control(buttons)
    end
    world:step(DT)
    for index = 1, count do all[index].x, all[index].y = all[index].body:getPosition() end
  end
end

local function bumpMoves(bump, cell, count)
  local world = bump.newWorld(cell)
  local function filter(_, other) return other.solid and "slide" end
  eachTile(function(column, row) world:add({solid = true}, 16 * column, 16 * row, 16, 16) end)
  return walkers(count, function(x, y)
    local sprite = {x = x, y = y}
    world:add(sprite, x, y, 12, 14)
    return function(dx, dy)
      local floor, ceiling, wall = false, false, false
      local left, top, hits, length = world:move(sprite, sprite.x + dx, sprite.y + dy, filter)
      sprite.x, sprite.y = left, top
      for place = 1, length do
        local up = hits[place].normal.y
        if up < 0 then floor = true elseif up > 0 then ceiling = true else wall = true end
      end
      return floor, ceiling, wall
    end
  end)
end

local WALLS = {{-20, -20, 1640, 20}, {-20, 1280, 1640, 20}, {-20, 0, 20, 1280}, {1600, 0, 20, 1280}}

local function ball(index)
  return 16 + index % 50 * 32, 16 + math.floor((index - 1) / 50) * 32, 100 * math.cos(index * index), 100 * math.sin(index * index)
end

local function caromBalls(inBulk)
  local world, balls, read = carom.newWorld {gravity = {0, 0}}, {}, {}
  for _, wall in ipairs(WALLS) do world:addFixed(carom.rect(unpack(wall))) end
  for index = 1, 2000 do
    local x, y, vx, vy = ball(index)
    balls[index] = world:addDynamic(carom.circle(x, y, 4), {velocity = {vx, vy}, restitution = 1, friction = 0})
  end
  return function()
    world:step(DT)
    if inBulk then world:getPositions(balls, read) return end
    for index = 1, 2000 do read[2 * index - 1], read[2 * index] = balls[index]:getPosition() end
  end
end

local function physicsBalls()
  local physics = love.physics
  local world, balls, read = physics.newWorld(0, 0), {}, {}
  for _, wall in ipairs(WALLS) do
    local body = physics.newBody(world, wall[1] + wall[3] / 2, wall[2] + wall[4] / 2)
    physics.newFixture(body, physics.newRectangleShape(wall[3], wall[4]))
  end
  for index = 1, 2000 do
    local x, y, vx, vy = ball(index)
    balls[index] = physics.newBody(world, x, y, "dynamic")
    local fixture = physics.newFixture(balls[index], physics.newCircleShape(4))
    fixture:setRestitution(1)
    fixture:setFriction(0)
    balls[index]:setLinearVelocity(vx, vy)
  end
  return function()
    world:update(DT)
    for index = 1, 2000 do read[2 * index - 1], read[2 * index] = balls[index]:getPosition() end
  end
end

local function secondsPerFrame(frame, batch)
  local began, frames = os.clock(), 0
  repeat
    for _ = 1, batch do frame() end
    frames = frames + batch
  until os.clock() - began >= WINDOW
  return (os.clock() - began) / frames
end

--- Prints how many times faster each of ours is than the best of theirs.
local function race(title, batch, ours, theirs)
  local all, times = {ours[1][2], ours[2][2], unpack(theirs)}, {}
  for round = 0, ROUNDS do
    times[round] = {}
    for place, frame in ipairs(all) do times[round][place] = secondsPerFrame(frame, batch) end
  end
  for mine, entry in ipairs(ours) do
    local least = math.huge
    for other = #ours + 1, #all do
      local ratios = {}
      for round = 1, ROUNDS do ratios[round] = times[round][other] / times[round][mine] end
      table.sort(ratios)
      least = math.min(least, ratios[(ROUNDS + 1) / 2])
    end
    print(("JIT %-3s  %-14s %-12s %5.1f×"):format(jit.status() and "on" or "off", title, entry[1], least))
  end
end

function love.load(args)
  local bump = dofile((assert(args[1], "give the path of bump.lua")))
  for _, mode in ipairs {"on", "off"} do
    jit[mode]()
    for _, count in ipairs {1, 100} do
      jit.flush()
      collectgarbage()
      race(count .. " characters", count == 1 and 200 or 2, {{"move", caromMoves(count)}, {"platformer", caromPlatformers(count)}},
        {bumpMoves(bump, 16, count), bumpMoves(bump, 32, count), bumpMoves(bump, 64, count)})
    end
    jit.flush()
    collectgarbage()
    race("2,000 balls", 1, {{"getPosition", caromBalls(false)}, {"getPositions", caromBalls(true)}}, {physicsBalls()})
  end
  love.event.quit()
end
