-- The contenders. Each builds its scene, and returns a function that plays one frame.

local carom = require "carom"
local scenes, DT = {}, 1 / 60

--- 256 × 64 cells: floors with gaps and posts, inside a border.
local function isSolid(column, row)
  local border = column == 0 or column == 255 or row == 0 or row == 63
  return column < 256 and (border or row % 8 == 7 and (column + row) % 32 > 2 or row % 8 == 6 and column % 41 == 0)
end

--- Calls `visit` with the column, row and length of each run of solid cells, cut at `longest`.
local function eachRun(longest, visit)
  for row = 0, 63 do
    local column = 0
    while column < 256 do
      local length = 0
      while length < longest and isSolid(column + length, row) do length = length + 1 end
      if length > 0 then visit(column, row, length) end
      column = column + math.max(1, length)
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
  eachRun(1, function(column, row) grid:set(column, row, 1) end)
  world:addTiles(grid)
  return world
end

function scenes.slides(count)
  local world = tiledWorld()
  return walkers(count, function(x, y)
    local body, sprite = world:addActor(x, y, 12, 14, {layers = 2, mask = 1}), {x = x, y = y}
    return function(dx, dy)
      local left, top, floor, ceiling, wall = body:slide(dx, dy)
      sprite.x, sprite.y = left, top
      return floor, ceiling, wall
    end
  end)
end

function scenes.moves(count)
  local world = tiledWorld()
  return walkers(count, function(x, y)
    local body, sprite = world:addActor(x, y, 12, 14, {layers = 2, mask = 1}), {x = x, y = y}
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

function scenes.platformers(count)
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

function scenes.bump(count, path, cell, longest)
  local world = dofile(path).newWorld(cell)
  local function filter(_, other) return other.solid and "slide" end
  eachRun(longest, function(column, row, length) world:add({solid = true}, 16 * column, 16 * row, 16 * length, 16) end)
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

function scenes.balls(inBulk)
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

--- As in Carom, the balls do not spin.
function scenes.physics(velocityIterations, positionIterations)
  local physics = require "love.physics"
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
    balls[index]:setFixedRotation(true)
    balls[index]:setLinearVelocity(vx, vy)
  end
  return function()
    world:update(DT, velocityIterations, positionIterations)
    for index = 1, 2000 do read[2 * index - 1], read[2 * index] = balls[index]:getPosition() end
  end
end

return scenes
