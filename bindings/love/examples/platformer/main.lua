-- A Tiled map with slopes, lifts and coins, a double jump and a camera. The arrows run, and space jumps.

local carom = require "carom"
local down = love.keyboard.isDown

local level = carom.loadLevel "hills.tmx"
local world = carom.newWorld {unit = level:getUnit(), smooth = true}
level:addTo(world)

local start, movers, shown = level:getPlayer().feet, {}, {}
local bottom = select(4, level:getRect())
local hero = world:addPlatformer(start.x - 12, start.y - 40, 24, 40, {airJumps = 1})
shown[hero] = {0.25, 0.4, 0.9}
for _, thing in ipairs(level:getThings "mover") do
  local mover = world:addMover(thing.shape, {oneWay = true})
  table.insert(movers, {body = mover, motion = thing.motion, mover:getPosition()})
  shown[mover] = {0.55, 0.35, 0.2}
end
for _, coin in ipairs(level:getThings "coin") do
  shown[world:addFixed(carom.circle(coin.feet.x, coin.feet.y, 9), {sensor = true, data = "coin"})] = {1, 0.8, 0}
end

local camera, time, coins = carom.newCamera(love.graphics.getDimensions()), 0, 0
camera:setLimits(level:getRect())
camera:followLag(0.1)
camera:jumpTo(hero:getPosition())

function love.update(dt)
  time = time + dt
  for _, mover in ipairs(movers) do
    local dx, dy = mover.motion:offsetAt(time)
    mover.body:moveTo(mover[1] + dx, mover[2] + dy)
  end
  hero:control {left = down "left", right = down "right", jump = down "space"}
  world:update(dt)
  for _, event in ipairs(world:events()) do
    if event.kind == "entered" and event.body == hero and event.other.data == "coin" then
      event.other:remove()
      coins, shown[event.other] = coins + 1, nil
    end
  end
  local x, y = hero:getDrawPosition()
  if y > bottom + 160 then
    hero:setPosition(start.x, start.y - 20)
    hero:reset()
  end
  camera:update(x, y, dt)
end

function love.draw()
  love.graphics.clear(0.35, 0.6, 0.85)
  camera:attach()
  level:draw(time)
  for body, color in pairs(shown) do
    local left, top, width, height = body:getDrawRect()
    love.graphics.setColor(color)
    love.graphics.rectangle("fill", left, top, width, height, 9)
  end
  love.graphics.setColor(1, 1, 1)
  camera:detach()
  love.graphics.print("Coins: " .. coins .. "\nThe arrows run. Space jumps, and again in the air.", 10, 10)
end
