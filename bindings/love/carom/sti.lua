-- A plug-in for Simple Tiled Implementation: what is marked `collidable` becomes bodies.

local root = (...):match "^(.*)%.sti$"
local carom, errors, objects = require(root), require(root .. ".errors"), require(root .. ".objects")

local plugin = {}
local FLIP = 2 ^ 29

local function marked(thing)
  return thing.properties ~= nil and thing.properties.collidable == true
end

--- The first of the things that has a property decides it.
local function material(...)
  local options = {}
  for _, name in ipairs {"oneWay", "friction", "conveyor"} do
    for _, thing in ipairs {...} do
      if options[name] == nil and thing.properties then options[name] = thing.properties[name] end
    end
  end
  return options
end

--- An object's shape, with each corner put through `place`. STI has already placed the corners of a layer's lines.
local function shapeOf(object, place, placedLines)
  local width, height, turn = object.width or 0, object.height or 0, math.rad(object.rotation or 0)
  local function turned(x, y)
    return place(object.x + x * math.cos(turn) - y * math.sin(turn), object.y + x * math.sin(turn) + y * math.cos(turn))
  end
  local points, line = {}, object.polygon or object.polyline
  local function add(x, y) points[#points + 1], points[#points + 2] = x, y end
  if line then
    for _, point in ipairs(line) do
      if placedLines then add(point.x, point.y) else add(turned(point.x, point.y)) end
    end
    return (object.polygon and carom.polygon or carom.polyline)(points)
  elseif width == 0 or height == 0 then
    local x, y = turned(0, 0)
    return width == height and carom.point(x, y) or carom.segment(x, y, turned(width, height))
  elseif object.shape == "ellipse" then
    for step = 0, 15 do
      add(turned(width / 2 * (1 + math.cos(step * math.pi / 8)), height / 2 * (1 + math.sin(step * math.pi / 8))))
    end
    local x, y = turned(width / 2, height / 2)
    return width == height and carom.circle(x, y, width / 2) or carom.polygon(points)
  end
  local top = object.gid and -height or 0
  for corner = 0, 3 do add(turned(corner % 3 > 0 and width or 0, corner > 1 and top + height or top)) end
  return turn == 0 and carom.rectFromCorners(points[1], points[2], points[5], points[6]) or carom.polygon(points)
end

--- Defines a tile in a grid, and returns its number, or 0 if it is not solid.
local function define(map, layer, grid, gid)
  -- STI's flipped copy of a tile lacks its shapes.
  local tile, flips = map.tiles[gid % FLIP], math.floor(gid / FLIP)
  local function place(x, y)
    local width, height = tile.width, tile.height
    if flips % 2 == 1 then x, y, width, height = y, x, height, width end
    if flips >= 4 then x = width - x end
    if flips % 4 >= 2 then y = height - y end
    return x + tile.offset.x, y + tile.offset.y + map.tileheight - height
  end
  local whole, parts = marked(layer) or marked(tile), {}
  for _, object in ipairs(tile.objectGroup and tile.objectGroup.objects or {}) do
    if whole or marked(object) then parts[#parts + 1] = shapeOf(object, place) end
  end
  if #parts > 0 then return grid:define(carom.compound(unpack(parts)), material(tile, layer)) end
  if not whole then return 0 end
  local fits = tile.width == map.tilewidth and tile.height == map.tileheight and tile.offset.x == 0 and tile.offset.y == 0
  local shape = not fits and shapeOf({x = 0, y = 0, width = tile.width, height = tile.height}, place) or nil
  return grid:define(shape, material(tile, layer))
end

local function gridOf(map, layer)
  local grid, numbers = carom.newTileGrid(layer.x, layer.y, map.tilewidth, map.tileheight), {}
  for _, chunk in ipairs(layer.chunks or {{x = 0, y = 0, data = layer.data}}) do
    for row, tiles in pairs(chunk.data) do
      for column = 1, chunk.width or layer.width do
        local gid = tiles[column] and tiles[column].gid
        if gid then
          numbers[gid] = numbers[gid] or define(map, layer, grid, gid)
          grid:set(chunk.x + column - 1, chunk.y + row - 1, numbers[gid])
        end
      end
    end
  end
  return grid:getRect() and grid
end

local function addLayer(map, layer, add)
  if layer.type == "tilelayer" then
    local grid = gridOf(map, layer)
    if grid then add("addTiles", grid, {data = layer}) end
  elseif layer.type == "imagelayer" and marked(layer) and layer.width then
    add("addFixed", carom.rect(layer.x, layer.y, layer.width, layer.height), {data = layer})
  elseif layer.type == "objectgroup" then
    for _, object in ipairs(layer.objects) do
      local tile = object.gid and map.tiles[object.gid % FLIP] or {}
      if marked(layer) or marked(object) or marked(tile) then
        local options = material(object, tile, layer)
        options.data, options.sensor = object, object.properties.sensor or layer.properties.sensor
        add("addFixed", shapeOf(object, function(x, y) return x + layer.x, y + layer.y end, true), options)
      end
    end
  end
end

--- Adds one body for each layer of tiles and for each object, and returns them. On an error it adds none.
function plugin.carom_init(map, world)
  if getmetatable(world) ~= objects.class "World" then errors.mismatch("carom_init", "world", "a world", world) end
  if map.orientation ~= "orthogonal" then errors.raise "carom_init: the map must be orthogonal" end
  local plans, trial = {}, carom.newWorld()
  for _, layer in ipairs(map.layers) do
    addLayer(map, layer, function(method, shape, options)
      trial[method](trial, shape, options)
      plans[#plans + 1] = {method, shape, options}
    end)
  end
  trial:release()
  map.carom_bodies = {}
  for place, plan in ipairs(plans) do map.carom_bodies[place] = world[plan[1]](world, plan[2], plan[3]) end
  return map.carom_bodies
end

--- Removes the bodies of a layer, by its name or number.
function plugin.carom_removeLayer(map, index)
  local layer = map.layers[index] or errors.raise("carom_removeLayer: there is no layer " .. tostring(index))
  for place = #(map.carom_bodies or {}), 1, -1 do
    local body = map.carom_bodies[place]
    if body.data == layer or body.data.layer == layer then
      if not body:isRemoved() then body:remove() end
      table.remove(map.carom_bodies, place)
    end
  end
end

return plugin
