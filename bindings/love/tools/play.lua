-- As a game's conf.lua, plays it by script: holds "right" for FRAMES frames of 1/60 s, and saves the last as
-- PICTURE. It fails on an error, on an empty picture, or if the game has not printed the pattern EXPECT.

function love.conf(config)
  config.modules.audio = false
end

function love.errorhandler(message)
  print(debug.traceback(message))
  os.exit(1)
end

local frame, printed = 0, ""
require "love.keyboard".isDown = function(key) return key == "right" or key == "space" and frame % 100 > 80 end

function love.run()
  local canvas = love.graphics.newCanvas()
  rawset(love.graphics, "print", (function(show)
    return function(text, ...) printed = text; show(text, ...) end
  end)(love.graphics.print))
  for number = 1, assert(tonumber(os.getenv "FRAMES")) do
    frame = number
    love.update(1 / 60)
  end
  canvas:renderTo(function()
    love.graphics.clear(0, 0, 0, 1)
    love.draw()
  end)
  local pixels = canvas:newImageData()
  assert(select(2, pixels:getString():gsub("[^%z\255]", "")) > 5000, "the picture is empty")
  assert(printed:find(os.getenv "EXPECT" or ""), "the game printed: " .. printed)
  local file = assert(io.open(assert(os.getenv "PICTURE"), "wb"))
  file:write(pixels:encode "png":getString())
  file:close()
  return function() return 0 end
end
