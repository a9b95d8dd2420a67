-- A plug-in for Simple Tiled Implementation: what is marked `collidable` becomes bodies.

local root = (...):match "^(.*)%.sti$"
local carom, errors, objects = require(root), require(root .. ".errors"), require(root .. ".objects")

local plugin = {}
local FLIP = 2 ^ 29

local function marked(thing)
  return thing.properties ~= nil and thing.properties.collidable == true
end

--- The first of the things that has a property decides it.
local function material(things)
  local options = {}
  for _, name in ipairs {"oneWay", "friction", "conveyor", "sensor"} do
    for _, thing in ipairs(things) do
      if options[name] == nil and thing.properties then options[name] = thing.properties[name] end
    end
  end
  return options
end

--- From an object's own coordinates, through its rotation and position, and then through `place`.
local function within(object, place)
  local turn = math.rad(object.rotation or 0)
  local cos, sin = math.cos(turn), math.sin(turn)
  return function(x, y) return place(object.x + x * cos - y * sin, object.y + x * sin + y * cos) end
end

--- Tiled lets a polygon be flat or cross itself. Such a one is only its edges.
local function polygon(points)
  local valid, shape = pcall(carom.polygon, points)
  if valid then return shape end
  points[#points + 1], points[#points + 2] = points[1], points[2]
  return carom.polyline(points)
end

--- An object's shape, with each corner put through `place`.
local function shapeOf(object, place)
  local width, height, points = object.width or 0, object.height or 0, {}
  local function add(x, y) points[#points + 1], points[#points + 2] = place(x, y) end
  if object.polygon or object.polyline then
    for _, point in ipairs(object.polygon or object.polyline) do add(point.x, point.y) end
    return #points == 2 and carom.point(points[1], points[2]) or (object.polygon and polygon or carom.polyline)(points)
  end
  for corner = 0, 3 do add(corner % 3 > 0 and width or 0, corner > 1 and height or 0) end
  local ax, ay, bx, by, cx, cy = unpack(points)
  local across, down = math.sqrt((bx - ax) ^ 2 + (by - ay) ^ 2), math.sqrt((cx - bx) ^ 2 + (cy - by) ^ 2)
  if across == 0 or down == 0 then return across == down and carom.point(ax, ay) or carom.segment(ax, ay, cx, cy) end
  if object.shape == "ellipse" then
    if math.abs(across - down) < 1e-6 then return carom.circle((ax + cx) / 2, (ay + cy) / 2, across / 2) end
    points = {}
    for step = 0, 15 do add(width / 2 * (1 + math.cos(step * math.pi / 8)), height / 2 * (1 + math.sin(step * math.pi / 8))) end
  elseif math.min(math.abs(bx - ax), math.abs(by - ay)) < 1e-6 then
    return carom.rectFromCorners(ax, ay, cx, cy)
  end
  return polygon(points)
end

--- The shape and options of a tile, or nothing if it is not solid. `place` is given points of its flipped picture,
--- from the bottom left, and that picture's size. `owners` are the object, if any, and the layer that it is in.
local function tileShape(map, gid, owners, place)
  -- STI's flipped copy of a tile lacks its shapes.
  local tile, flips = map.tiles[gid % FLIP], math.floor(gid / FLIP)
  local function flipped(x, y)
    local width, height = tile.width, tile.height
    if flips % 2 == 1 then x, y, width, height = y, x, height, width end
    if flips >= 4 then x = width - x end
    if flips % 4 >= 2 then y = height - y end
    return place(x, y - height, tile)
  end
  local whole, parts, things = marked(tile), {}, {unpack(owners)}
  for _, owner in ipairs(owners) do whole = whole or marked(owner) end
  for _, object in ipairs(tile.objectGroup and tile.objectGroup.objects or {}) do
    if whole or marked(object) then
      parts[#parts + 1] = shapeOf(object, within(object, flipped))
      table.insert(things, #things, object)
    end
  end
  if #parts == 0 and not whole then return nil end
  table.insert(things, #things, tile)
  return #parts > 0 and carom.compound(unpack(parts)) or shapeOf(tile, flipped), material(things)
end

--- A sensor is a whole body, so a layer has one grid for its solid tiles and one for its sensors.
local function addTiles(map, layer, add)
  local function newGrid() return carom.newTileGrid(layer.x, layer.y, map.tilewidth, map.tileheight) end
  local solids, sensors, kinds = newGrid(), newGrid(), {}
  local function inCell(x, y, tile) return x + tile.offset.x, y + tile.offset.y + map.tileheight end
  local function define(gid)
    local shape, options = tileShape(map, gid, {layer}, inCell)
    if not (shape and options) then return {grid = solids, number = 0} end
    local grid = options.sensor and sensors or solids
    options.sensor = nil
    local full = table.concat(shape[1] == "rect" and shape or {}, " ") == ("rect 0 0 %s %s"):format(map.tilewidth, map.tileheight)
    return {grid = grid, number = grid:define(not full and shape or nil, options)}
  end
  for _, chunk in ipairs(layer.chunks or {{x = 0, y = 0, data = layer.data}}) do
    for row = 1, chunk.height or layer.height do
      for column = 1, chunk.width or layer.width do
        local tile = chunk.data[row][column]
        if tile then
          kinds[tile.gid] = kinds[tile.gid] or define(tile.gid)
          kinds[tile.gid].grid:set(chunk.x + column - 1, chunk.y + row - 1, kinds[tile.gid].number)
        end
      end
    end
  end
  if solids:getRect() then add("addTiles", solids, {}, layer) end
  if sensors:getRect() then add("addTiles", sensors, {sensor = true}, layer) end
end

local function addObject(map, layer, object, add)
  local place = within(object, function(x, y) return x + layer.x, y + layer.y end)
  local shape, options
  if object.gid then
    shape, options = tileShape(map, object.gid, {object, layer}, function(x, y, tile)
      return place(x * object.width / tile.width + tile.offset.x, y * object.height / tile.height + tile.offset.y)
    end)
  elseif marked(layer) or marked(object) then
    -- STI has already placed the corners of a layer's lines.
    if object.polygon or object.polyline then place = function(x, y) return x, y end end
    shape, options = shapeOf(object, place), material {object, layer}
  end
  if shape then add("addFixed", shape, options, object) end
end

local function addLayer(map, layer, add)
  if layer.type == "tilelayer" then
    addTiles(map, layer, add)
  elseif layer.type == "imagelayer" and marked(layer) and layer.width then
    add("addFixed", carom.rect(layer.x, layer.y, layer.width, layer.height), material {layer}, layer)
  elseif layer.type == "objectgroup" then
    for _, object in ipairs(layer.objects) do addObject(map, layer, object, add) end
  end
end

--- Adds one body for each layer of tiles and for each object, and returns them. On an error it adds none.
function plugin.carom_init(map, world)
  if type(map) ~= "table" or type(map.layers) ~= "table" then errors.notSelf("carom_init", "Map") end
  if getmetatable(world) ~= objects.class "World" then errors.mismatch("carom_init", "world", "a world", world) end
  if map.orientation ~= "orthogonal" then errors.raise "carom_init: the map must be orthogonal" end
  local plans, trial = {}, carom.newWorld {unit = world:getUnit()}
  for _, layer in ipairs(map.layers) do
    local passed, cause = pcall(addLayer, map, layer, function(method, shape, options, data)
      trial[method](trial, shape, options)
      options.data = data
      plans[#plans + 1] = {method = method, shape = shape, options = options, layer = layer}
    end)
    if not passed then
      errors.raise(("carom_init: in the layer %q: %s"):format(tostring(layer.name), (tostring(cause):gsub("^.-:%d+: %w+: ", ""))))
    end
  end
  trial:release()
  map.carom_bodies, map.carom_layers = {}, {}
  for place, plan in ipairs(plans) do
    local body = world[plan.method](world, plan.shape, plan.options)
    map.carom_bodies[place], map.carom_layers[body] = body, plan.layer
  end
  return map.carom_bodies
end

--- Removes the bodies of a layer, by its name or number.
function plugin.carom_removeLayer(map, index)
  if type(map) ~= "table" or type(map.layers) ~= "table" then errors.notSelf("carom_removeLayer", "Map") end
  local layer = map.layers[index] or errors.raise("carom_removeLayer: there is no layer " .. tostring(index))
  for place = #(map.carom_bodies or {}), 1, -1 do
    local body = map.carom_bodies[place]
    if map.carom_layers[body] == layer then
      body:remove()
      map.carom_layers[body] = nil
      table.remove(map.carom_bodies, place)
    end
  end
end

return plugin
