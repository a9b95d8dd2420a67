-- Bouncing balls of many masses. The arrows blow a wind, which moves the light ones most.

local carom = require "carom"
local down = love.keyboard.isDown

local world, balls, bounces = carom.newWorld {gravity = {0, 500}}, {}, 0
world:addFixed(carom.polyline(20, 20, 780, 20, 780, 580, 20, 580, 20, 20))
world:addFixed(carom.capsule(150, 330, 330, 390, 10))
world:addFixed(carom.circle(540, 380, 45))
for index = 0, 39 do
  local radius = 6 + index % 5 * 3
  local shape = carom.circle(80 + index % 10 * 65, 60 + math.floor(index / 10) * 50, radius)
  balls[index + 1] = world:addDynamic(shape, {mass = radius * radius / 100, restitution = 0.85})
end

function love.update(dt)
  local wind = (down "right" and 150 or 0) - (down "left" and 150 or 0)
  for _, ball in ipairs(balls) do ball:applyForce(wind, 0) end
  world:update(dt)
  bounces = bounces + #world:events()
end

function love.draw()
  world:draw()
  love.graphics.print("Bounces: " .. bounces, 30, 30)
end
