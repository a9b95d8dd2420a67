local carom, t = require "carom", require "support"

t.test("a path and a flow field go round a wall, until a door shuts", function()
  local world = carom.newWorld()
  local wall = world:addFixed(160, 0, 16, 192)
  world:addFixed(64, 0, 32, 240, {sensor = true, layers = 2})
  local grid = carom.newNavGrid(world, 0, 0, 320, 240, carom.circle(0, 0, 6))
  local path, field = grid:findPath(24, 24, 296, 24), carom.newFlowField(grid, 296, 24)
  t.same({path.reach, path.points[1], path.points[#path.points - 1], field:cost(24, 24)}, {"goal", 24, 296, path.gridCost})
  local x, y = field:nextPoint(24, 24)
  assert(x and y and y > 24 and path.length > 400 and grid:isClear(24, 24, x, y) and not field:nextPoint(168, 24))
  t.same(field:nextPoints {24, 24, 168, 24}, {x, y, 168, 24})

  local muddy = carom.newNavGrid(world, 0, 0, 320, 240, 0, 0, 12, 12, {costs = {2, 3}, excluding = wall, cellSize = 16})
  t.same({muddy:findPath(24, 24, 296, 24).gridCost}, {272 + 2 * 32})
  grid:update(world, world:addFixed(160, 192, 16, 48):getRect())
  t.same(grid:findPath(24, 24, 296, 24).points, {24, 24, 152, 24})
  t.same({grid:findPath(168, 24, 0, 0).reach, field:aim(164, 24)}, {"stuck", 152, 24})
end)

t.test("a platformer follows a body or a point, until it is controlled", function()
  local world = carom.newWorld()
  world:addFixed(0, 160, 160, 16)
  world:addFixed(224, 96, 64, 16)
  local hunter, prey = world:addPlatformer(16, 146, 12, 14), world:addFixed(250, 82, 12, 14, {sensor = true})
  local graph = carom.newPlatformGraph(hunter, {area = {0, 0, 320, 240}})
  local route = assert(graph:route(22, 153, 256, 89))
  t.same({route[1].kind, route[#route].finish.x, #graph:reachable(22, 153)}, {"walk", 256, #graph:getPlaces()})
  local function arrival()
    for _ = 1, 240 do world:step(1 / 60) end
    local x, y = hunter:getPosition()
    return {hunter:getProgress(), math.floor(x + 0.5), y, #hunter:getRoute()}
  end
  hunter:follow(graph, prey)
  t.same(arrival(), {"arrived", 256, 89, 0})
  hunter:follow(graph, 40, 153)
  t.same(arrival(), {"arrived", 40, 153, 0})
  hunter:follow(graph, 900, 0)
  t.same(arrival(), {"no_way", 40, 153, 0})
  hunter:control {}
  assert(hunter:getProgress() == nil)
end)
