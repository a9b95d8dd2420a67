local carom, t = require "carom", require "support"

local function ground(world, x)
  local hit = world:raycast(x, -99, x, 99)
  return hit and hit.point.y
end

t.test("a level finds its tileset and its carom.toml, and leaves a world as it came", function()
  local level, world = carom.loadLevel "levels/rooms/first.tmx", carom.newWorld()
  local coin = level:getThings "coin"[1]
  t.same({coin.class, coin.rect.height, coin.properties.star_value, #level:getCells(1)}, {"Pear", 5, 7, 2})
  t.same(level:getImages(), {"levels/tiles.png"})
  local room = level:addTo(world, {offset = {100, 0}, layers = {solid = 4}})
  local body = room.bodies[1]
  t.same({ground(world, 108), ground(world, 124), room.roles[body], body:getLayers()}, {16, 24, "solid", 4})
  room:remove()
  assert(#world:getBodies() == 0)
end)

t.test("the STI plug-in takes layers, tiles, flipped shapes and objects", function()
  local solid, zero = {collidable = true}, {x = 0, y = 0}
  local function tile(gid, properties, objects)
    return {gid = gid, width = 16, height = 16, offset = zero, properties = properties, objectGroup = {objects = objects or {}}}
  end
  local ramp = {x = 0, y = 16, properties = solid, polygon = {zero, {x = 16, y = 0}, {x = 16, y = -16}}}
  local tiles = {tile(1, {}), tile(2, solid), tile(3, {}, {ramp})}
  local coin = {x = 96, y = 0, width = 8, height = 8, shape = "ellipse", properties = solid}
  local map = {orientation = "orthogonal", tilewidth = 16, tileheight = 16, tiles = tiles, layers = {
    {type = "tilelayer", x = 0, y = 0, width = 4, height = 1, properties = {}, data = {{tiles[1], tiles[2], tiles[3], {gid = 3 + 2 ^ 31}}}},
    {type = "tilelayer", x = 64, y = 5, width = 1, height = 1, properties = solid, data = {{tiles[1]}}},
    {type = "objectgroup", x = 0, y = 2, properties = {}, objects = {coin, {x = 0, y = 0, width = 9, height = 9, properties = {}}}},
  }}
  local world, plugin = carom.newWorld(), require "any.plugins.carom"
  assert(plugin.carom_init(map, world)[3].data == coin)
  t.same({ground(world, 4), ground(world, 20), ground(world, 36), ground(world, 52), ground(world, 70), ground(world, 100)}, {nil, 0, 12, 4, 5, 2})
  plugin.carom_removeLayer(map, 2)
  assert(not ground(world, 70) and #map.carom_bodies == 2)
end)

t.test("the STI plug-in gives a tile object its tile's shapes, makes sensors of tiles, and names a bad layer", function()
  local zero = {x = 0, y = 0}
  local ramp = {x = 0, y = 16, properties = {collidable = true, oneWay = true}, polygon = {zero, {x = 16, y = 0}, {x = 16, y = -16}}}
  local tiles = {
    {gid = 1, width = 16, height = 16, offset = zero, properties = {}, objectGroup = {objects = {ramp}}},
    {gid = 2, width = 16, height = 16, offset = zero, properties = {collidable = true, sensor = true}},
  }
  local flat = {x = 0, y = 0, properties = {collidable = true}, polygon = {{x = 70, y = 9}, {x = 80, y = 9}, {x = 90, y = 9}}}
  local map = {orientation = "orthogonal", tilewidth = 16, tileheight = 16, tiles = tiles, layers = {
    {type = "tilelayer", x = 0, y = 0, width = 1, height = 1, properties = {}, data = {{tiles[2]}}},
    {type = "objectgroup", name = "Things", x = 0, y = 0, properties = {}, objects = {
      {x = 32, y = 32, width = 32, height = 32, gid = 1 + 2 ^ 31, properties = {}}, flat,
    }},
  }}
  local world, plugin = carom.newWorld(), require "any.plugins.carom"
  local bodies = plugin.carom_init(map, world)
  t.same({bodies[1]:isSensor(), bodies[2]:isOneWay(), ground(world, 8), ground(world, 40), ground(world, 75)}, {true, true, nil, 8, 9})
  flat.properties.friction = "icy"
  assert(select(2, pcall(plugin.carom_init, map, world)):find 'layer "Things": `friction`' and #world:getBodies() == 3)
end)

t.test("objects are given properties by selector", function()
  local level = carom.loadLevel("levels/rooms/first.tmx", {objects = {["class:Pear"] = {star_value = 9, isRipe = true}}})
  local coin = level:getThings "coin"[1]
  t.same({coin.properties.star_value, coin.properties.isRipe, coin.guessed, #coin.links}, {9, true, false, 0})
end)

t.test("a level says which part of which image goes where, and LÖVE draws it", function()
  local level = carom.loadLevel "levels/art/drawn.lua"
  local turned, coin = unpack(level:artIn(0, 0, 8, 2, 0))
  t.same({level:getTextures()[1].path, turned.rotation, turned.flipY, coin.source.x, coin.thing}, {"levels/art/t.png", math.pi / 2, true, 2, 1})
  t.same({level:artOf(1, 0)[1].rect.x, pcall(level.artOf, level, 2, 0) == false}, {2, true})
  if not (love and love.graphics) then return end
  assert(level:getThings()[1].properties.worth == 5, "the project was not found")
  local canvas = love.graphics.newCanvas(6, 2)
  canvas:renderTo(function()
    level:draw(0, {true})
    level:drawThing(1, 2, 0)
  end)
  local pixels, letters = canvas:newImageData(), ""
  for place = 0, 11 do
    local red, green, blue = pixels:getPixel(place % 6, math.floor(place / 6))
    letters = letters .. (red > 0 and "r" or green > 0 and "g" or blue > 0 and "b" or ".")
  end
  t.same({letters}, {"r...bb" .. "gr..bb"})
end)
