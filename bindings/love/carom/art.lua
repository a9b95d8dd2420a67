-- Drawing a level's own art with love.graphics.

local root = (...):match "^(.*)%.art$"
local draw, errors = require(root .. ".draw"), require(root .. ".errors")
local objects, plain, values = require(root .. ".objects"), require(root .. ".plain"), require(root .. ".values")

local Level = objects.class "Level"

-- Of a pixel of an image. Rounding must not take a sample into the next tile of a sheet.
local MARGIN = 1 / 128
local loaded = setmetatable({}, {__mode = "k"})

local function load(method, g, texture)
  local isRead, pixels = pcall(love.image.newImageData, plain(texture.path))
  if not isRead then errors.raise(method .. ": " .. tostring(pixels)) end
  local key = texture.colorKey
  if key then
    pixels:mapPixel(function(_, _, red, green, blue, alpha)
      local difference = math.abs(red - key[1]) + math.abs(green - key[2]) + math.abs(blue - key[3])
      return red, green, blue, difference < 0.002 and 0 or alpha
    end)
  end
  local image = g.newImage(pixels)
  image:setFilter("nearest", "nearest")
  return {image = image, quad = g.newQuad(0, 0, 1, 1, image:getDimensions())}
end

--- `numbers` are as `level.get_drawing` gives them.
local function drawSprites(method, g, level, numbers, skip, dx, dy)
  if not loaded[level] then
    local textures = {}
    for place, texture in ipairs(level:getTextures()) do textures[place] = load(method, g, texture) end
    loaded[level] = textures
  end
  local textures, ownRed, ownGreen, ownBlue, ownAlpha = loaded[level], g.getColor()
  for at = 1, #numbers, 15 do
    local place, thing, left, top, width, height, x, y, across, down, angle, red, green, blue, alpha = unpack(numbers, at, at + 14)
    if not (skip and skip[thing]) then
      local texture = textures[place]
      width, height = width - 2 * MARGIN, height - 2 * MARGIN
      texture.quad:setViewport(left + MARGIN, top + MARGIN, width, height)
      g.setColor(red * ownRed, green * ownGreen, blue * ownBlue, alpha * ownAlpha)
      g.draw(texture.image, texture.quad, x + dx, y + dy, angle, across / width, down / height, width / 2, height / 2)
    end
  end
  g.setColor(ownRed, ownGreen, ownBlue, ownAlpha)
end

function Level:draw(seconds, skip)
  local g = draw.graphics("draw", self, Level)
  local left, top, width, height = draw.view(g)
  if type(skip or {}) ~= "table" then errors.raise "draw: `skip` must be a table" end
  local numbers = values.call("level.get_drawing", "draw", nil, self, left, top, width, height, seconds or 0)
  drawSprites("draw", g, self, numbers, skip, 0, 0)
end

function Level:drawThing(thing, dx, dy, seconds)
  local g = draw.graphics("drawThing", self, Level)
  dx, dy = dx or 0, dy or 0
  if type(dx) ~= "number" or type(dy) ~= "number" or dx ~= dx or dy ~= dy then errors.raise "drawThing: `dx` and `dy` must be numbers" end
  local numbers = values.call("level.get_thing_drawing", "drawThing", nil, self, thing, seconds or 0)
  drawSprites("drawThing", g, self, numbers, nil, dx, dy)
end
