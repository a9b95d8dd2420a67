-- A guard walks its round until its view cone finds you, and then gives chase. The arrows move.

local carom = require "carom"
local down = love.keyboard.isDown

local world = carom.newWorld {unit = 24}
world:addFixed(carom.polyline(20, 20, 780, 20, 780, 580, 20, 580, 20, 20))
world:addFixed(200, 200, 120, 70)
world:addFixed(carom.circle(470, 290, 24))
local hero, guard = world:addTopDown(carom.circle(60, 340, 10)), world:addActor(carom.circle(700, 340, 12))
local round, walls = carom.newRoute({400, 340, 400, 120, 700, 120, 700, 340}, 20, true), {excluding = {guard, hero}}
local vx, vy, chase = -60, 0, 0
local cone = carom.newViewCone(700, 340, vx, vy, 0.6, 280)

function love.update(dt)
  hero:control {left = down "left", right = down "right", up = down "up", down = down "down"}
  world:update(dt)
  local x, y = guard:getPosition()
  if vx ~= 0 or vy ~= 0 then cone = carom.newViewCone(x, y, vx, vy, 0.6, 280) end
  chase = cone:seesBody(hero, walls) and 2 or math.max(0, chase - dt)
  local agent = carom.newAgent(x, y, vx, vy, chase > 0 and 150 or 70, 400)
  local ax, ay = agent:followRoute(round)
  if chase > 0 then ax, ay = agent:seek(hero:getPosition()) end
  vx, vy = vx + ax * dt, vy + ay * dt
  guard:move(vx * dt, vy * dt)
end

function love.draw()
  local fan = cone:visibleRegion(world, walls)
  love.graphics.setColor(1, chase > 0 and 0.2 or 1, 0.2, 0.3)
  for at = 3, #fan - 3, 2 do love.graphics.polygon("fill", fan[1], fan[2], unpack(fan, at, at + 3)) end
  love.graphics.setColor(1, 1, 1)
  world:draw()
  love.graphics.print(chase > 0 and "Seen!" or "Unseen", 30, 30)
end
