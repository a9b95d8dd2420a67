-- Drawing with love.graphics: a world for debugging, and a camera's view.

local root = (...):match "^(.*)%.draw$"
local errors, objects, values = require(root .. ".errors"), require(root .. ".objects"), require(root .. ".values")

local World, Camera = objects.class "World", objects.class "Camera"

local draw = {}

local function graphics(method, self, class)
  if getmetatable(self) ~= class then errors.notSelf(method, objects.names[class]) end
  return love and love.graphics or errors.raise(method .. ": it needs love.graphics")
end

--- The box of the world that is on the screen, or on the canvas.
local function view(g)
  local width, height = (g.getCanvas() or g).getDimensions(g.getCanvas())
  local left, top, right, bottom = 1e6, 1e6, -1e6, -1e6
  for corner = 0, 3 do
    local x, y = g.inverseTransformPoint(corner % 2 * width, corner > 1 and height or 0)
    left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
  end
  left, top = math.max(left, -1e6), math.max(top, -1e6)
  return left, top, math.min(right, 1e6) - left, math.min(bottom, 1e6) - top
end

draw.graphics, draw.view = graphics, view

local function capsule(radius, ax, ay, bx, by)
  local points, heading = {}, math.atan2(by - ay, bx - ax)
  for step = 0, 17 do
    local x, y, angle = bx, by, heading + (step / 8 - 0.5) * math.pi
    if step > 8 then x, y, angle = ax, ay, angle - math.pi / 8 end
    points[2 * step + 1], points[2 * step + 2] = x + radius * math.cos(angle), y + radius * math.sin(angle)
  end
  return points
end

local function drawPart(g, mode, pixel, radius, corners, ...)
  if corners == 1 then
    local x, y = ...
    g.circle(mode, x, y, radius > 0 and radius or pixel, 24)
  elseif radius > 0 then
    g.polygon(mode, capsule(radius, ...))
  elseif corners == 2 then
    g.line(...)
  else
    g.polygon(mode, ...)
  end
end

function World:draw()
  local g = graphics("draw", self, World)
  local numbers, at = values.call("world.get_drawing", "draw", nil, self, view(g)), 1
  local ax, ay = g.inverseTransformPoint(0, 0)
  local bx, by = g.inverseTransformPoint(100, 0)
  local pixel = math.sqrt((bx - ax) ^ 2 + (by - ay) ^ 2) / 100
  g.push "all"
  g.setLineWidth(pixel)
  g.setLineStyle "rough"
  while at < #numbers do
    local red, green, blue, last = numbers[at], numbers[at + 1], numbers[at + 2], at + 4 + 2 * numbers[at + 4]
    g.setColor(red, green, blue, 0.35)
    drawPart(g, "fill", pixel, unpack(numbers, at + 3, last))
    g.setColor(red, green, blue)
    drawPart(g, "line", pixel, unpack(numbers, at + 3, last))
    at = last + 1
  end
  g.pop()
end

function Camera:attach()
  local g = graphics("attach", self, Camera)
  local x, y = self:toScreen(0, 0)
  local _, below = self:toScreen(0, 1024)
  g.push()
  g.translate(x, y)
  g.scale(self:getZoom(), below > y and self:getZoom() or -self:getZoom())
end

function Camera:detach()
  graphics("detach", self, Camera).pop()
end

return draw
