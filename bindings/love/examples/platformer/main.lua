-- Slopes, lifts, a double jump, coins and a camera. The arrows run, and space jumps.

local carom = require "carom"
local down = love.keyboard.isDown

local world = carom.newWorld {unit = 32, smooth = true}
world:addFixed(0, 500, 900, 140)
world:addFixed(carom.polygon(300, 500, 460, 420, 600, 420, 760, 500))
world:addFixed(1300, 500, 700, 140)
world:addFixed(480, 310, 110, 8, {oneWay = true})
world:addFixed(1700, 220, 300, 16)
local ferry, lift = world:addMover(900, 500, 120, 14), world:addMover(1580, 480, 110, 14, {oneWay = true})
local hero = world:addPlatformer(60, 440, 24, 40, {airJumps = 1})
for _, coin in ipairs {{220, 470}, {380, 430}, {535, 280}, {820, 470}, {1100, 440}, {1850, 190}} do
  world:addFixed(carom.circle(coin[1], coin[2], 9), {sensor = true, data = "coin"})
end

local camera, time, coins = carom.newCamera(love.graphics.getDimensions()), 0, 0
camera:setLimits(0, 0, 2000, 640)
camera:followLag(0.1)
camera:jumpTo(hero:getPosition())

function love.update(dt)
  time = time + dt
  ferry:moveTo(1100 - 140 * math.cos(time), 507)
  lift:moveTo(1635, 357 + 130 * math.cos(time))
  hero:control {left = down "left", right = down "right", jump = down "space"}
  world:update(dt)
  for _, event in ipairs(world:events()) do
    if event.kind == "entered" and event.body == hero and event.other.data == "coin" then
      event.other:remove()
      coins = coins + 1
    end
  end
  local x, y = hero:getDrawPosition()
  if y > 800 then
    hero:setPosition(72, 460)
    hero:reset()
  end
  camera:update(x, y, dt)
end

function love.draw()
  camera:attach()
  world:draw()
  camera:detach()
  love.graphics.print("Coins: " .. coins .. "\nThe arrows run. Space jumps, and again in the air.", 10, 10)
end
