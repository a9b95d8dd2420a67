-- Calls every function with arguments that suit it, some of them then spoilt, while the collector never rests.
-- CAROM_SEED picks another run.

local carom, t, ffi = require "carom", require "support", require "ffi"
local objects, listing, values = require "carom.objects", require "carom.listing", require "carom.values"

local random = math.random
local function pick(list) return list[random(#list)] end

-- The parameters of what is written in Lua. The library lists the rest.
local PARAMETERS = {
  [".rect"] = "Box", [".circle"] = "Vector number", [".capsule"] = "Box number", [".segment"] = "Box", [".point"] = "Vector",
  [".polygon"] = "Points", [".polyline"] = "Points", [".compound"] = "Outline Outline", [".newShape"] = "Word Vector",
  [".loadLevel"] = "Path LevelOptions?", [".loadLevels"] = "Path LevelOptions?", ["Level.addTo"] = "Level World Placement?",
  ["World.step"] = "World Seconds", ["World.update"] = "World Seconds", ["Body.control"] = "Body Buttons",
  ["World.getPositions"] = "World Body[]", ["World.getVelocities"] = "World Body[]", ["World.getBody"] = "World Id",
  ["Body.move"] = "Body Vector Move?", ["Body.previewMove"] = "Body Vector Move?", ["Body.slide"] = "Body Vector Move?",
  ["Level.draw"] = "Level Seconds? table?", ["Level.drawThing"] = "Level integer Vector Seconds?",
  ["Body.attachTo"] = "Sensor Body Vector?",
  [".openLevel"] = "Path", [".openLevels"] = "Path", [".readLevels"] = "Path Empty boolean",
}
local WIDTHS = {Vector = 2, Vector3 = 3, Cell = 2, Box = 4}
-- They are fuzzed too, but need a window, or files outside the game, to succeed.
local MAY_ALWAYS_FAIL = {["World.draw"] = true, ["Level.draw"] = true, ["Level.drawThing"] = true, [".openLevel"] = true, [".openLevels"] = true}

local function allTargets()
  local targets, listed = {}, {}
  for _, calls in ipairs {listing.call, listing.internal} do
    for _, call in ipairs(calls) do listed[(call.owner or "") .. "." .. call.method] = call end
  end
  local function gather(owner, functions)
    for name, run in pairs(functions) do
      local key, types = owner .. "." .. name, {}
      -- A camera's pair would unbalance love.graphics' stack.
      if type(run) == "function" and not name:find "^__" and key ~= "Camera.attach" and key ~= "Camera.detach" then
        for shown in (PARAMETERS[key] or listed[key] and "" or owner):gmatch "%S+" do types[#types + 1] = shown end
        for place, parameter in ipairs(not PARAMETERS[key] and listed[key] or {}) do
          types[place] = parameter.name == "save" and "Save" or parameter.type
        end
        targets[#targets + 1] = {key = key, run = run, types = types, accepted = 0}
      end
    end
  end
  gather("", carom)
  gather("vector", carom.vector)
  for name, class in pairs(objects.classes) do gather(name, class) end
  for _, call in ipairs(listing.internal) do
    gather(call.owner or "", {[call.method] = function(...) return values.call(call.name, call.method, nil, ...) end})
  end
  table.sort(targets, function(a, b) return a.key < b.key end)
  return targets
end

local loop = {}
loop[1], loop.x = loop, loop
local WILD = {
  0, -1, 0.5, 1e6, 1e39, -1e300, 1e-40, 0 / 0, 1 / 0, 2 ^ 53, true, false, "", "slide", "coin", "\255\0", "top_down", type,
  {}, {1, 2}, {0 / 0, 1}, {[2] = 1}, {[true] = 1}, loop, _G, io.stdout, coroutine.create(type), 1ULL, -1LL, ffi.new "void *",
  {sensor = true}, {mass = -1}, {velocity = {1e6, 0}}, {respond = type}, {respond = 1}, {left = true}, {smooth = true},
  setmetatable({}, {__metatable = 0 / 0}), newproxy(false), {["\0"] = 1}, {excluding = loop},
}

--- Objects by class. Each list is short, so what falls off it is collected while the calls go on.
local pool = {}

local function keep(object)
  local class = type(object) == "table" and objects.names[getmetatable(object)]
  if not class then return end
  pool[class] = pool[class] or {}
  pool[class][math.min(#pool[class] + 1, random(class == "Body" and 12 or 2))] = object
end

local function fill()
  local world, grid = carom.newWorld(), carom.newTileGrid(0, 0, 8, 8)
  local level = carom.loadLevel "levels/rooms/first.tmx"
  grid:define(nil, {oneWay = true})
  pool = {Body = {
    world:addPlatformer(0, 0, 9, 9), world:addTopDown(0, 30, 9, 9), world:addDynamic(20, 0, 9, 9), world:addActor(30, 30, 5, 5),
    world:addMover(0, 20, 40, 4), world:addTiles(grid), world:addFixed(9, 9, 20, 20, {sensor = true}),
    world:addTiles(grid, {oneWay = true}), carom.newWorld():addActor(0, 0, 1, 1), world:addActor(0, 0, 9, 2, {sensor = true}),
  }}
  pool.Sensor = {pool.Body[10]}
  pool.Body[10]:attachTo(pool.Body[1])
  pool.Body[3]:tether(20, -20, 30)
  local ways = carom.newNavGrid(world, -40, -40, 120, 120, 0, 0, 4, 4)
  for _, object in ipairs {
    ways, carom.newFlowField(ways, 0, 0), carom.newPlatformGraph(pool.Body[1]),
    world, grid, level, level:addTo(world), world:snapshot(), carom.circle(1, 2, 3), carom.newCamera(9, 9), carom.newWander(1),
    carom.newAgent(0, 0, 1, 1, 5, 5), carom.newViewCone(0, 0, 1, 0, 1, 50), carom.newPointMass(0, 0), carom.newSpring(1, 1, 1),
    carom.newBounds(0, 0, 99, 99), carom.newFixedStep(60), carom.newBox3(0, 0, 0, 1, 1, 1), carom.newRoute({0, 0, 9, 9}, 1),
    carom.newMoverPath({0, 0, 9, 9}, 5), level:getThings "mover"[1].motion,
  } do keep(object) end
  return world
end

local suitable
local function number() return random(2) == 1 and random(0, 2) or random(0, 40) end
local function several(count, make)
  local list = {}
  for place = 1, count do list[place] = make() end
  return list
end

local MAKERS = {
  number = number, integer = function() return random(0, 2) end, boolean = function() return random(2) == 1 end,
  string = function() return pick {"slide", "bounce", "cross", "positive_y", "min", "solid=layer:Walls"} end,
  Seconds = function() return random() / 10 end, Path = function() return "levels/rooms/first.tmx" end,
  Word = function() return "point" end, Empty = function() return {} end, table = function() return {solid = 2} end,
  Id = function() return pick {"0000000000000001", "0000000100000001"} end, Pair = function() return {number(), number()} end,
  Points = function() return several(2 * random(3, 5), number) end, Outline = function() return pick(pool.Shape) end,
  Buttons = function()
    return {[pick {"left", "right", "up", "down", "jump", "dash"}] = true, [pick {"horizontal", "vertical"}] = pick {-0.4, 0, 2}}
  end,
  Shape = function() return random(2) == 1 and pick(pool.Shape) or carom.rect(number(), number(), 1 + number(), 1 + number()) end,
  Save = function(key)
    local object = pick(pool[key:sub(#".load" + 1)])
    local passed, save = pcall(object.save, object)
    if not passed then return "" end
    local at = random(#save)
    return random(2) == 1 and save or save:sub(1, at - 1) .. pick {"0", "9", "-", "e9", ""} .. save:sub(at + 1)
  end,
}
MAKERS["Body|Body"] = function() return pick(pool.Body) end
MAKERS["Vector|Body"] = MAKERS["Body|Body"]
MAKERS["Shape|Body"] = function() return suitable(pick {"Shape", "Body"}) end

--- Options whose `respond` may collect garbage and move other bodies.
function MAKERS.Move()
  local options = suitable "MoveOptions"
  options.respond = function(other)
    collectgarbage "step"
    pcall(other.move, other, 1, 1)
    return pick {"slide", "stop", "bounce", "cross", "ignore"}
  end
  return options
end

for _, entry in ipairs(listing.words) do MAKERS[entry.name] = function() return pick(entry).name end end
for _, entry in ipairs(listing.options) do
  MAKERS[entry.name] = function()
    local options = {}
    for _ = 1, random(0, 2) do
      local field = pick(entry)
      options[field.name] = random(8) == 1 and pick(WILD) or suitable(field.type)
    end
    return options
  end
end

function suitable(shown, key)
  local item = shown:match "(.*)%[%]$"
  if item then return several(item == "number" and 12 or (WIDTHS[item] or 1) * random(0, 2), function() return suitable(item) end) end
  if WIDTHS[shown] or shown == "any" then return number() end
  return (MAKERS[shown] or function() return pick(assert(pool[shown], shown)) end)(key)
end

local function arguments(target)
  local args, count = {}, 0
  for _, shown in ipairs(target.types) do
    local base, optional = shown:match "^(.-)(%??)$"
    local omitted = optional ~= "" and random(2) == 1
    for _ = 1, not omitted and WIDTHS[base] or 1 do
      count = count + 1
      if not omitted then args[count] = suitable(base, target.key) end
    end
  end
  return args, count
end

local function attempt(target, world)
  local args, count = arguments(target)
  for _ = 1, random(-1, 2) do args[random(count + 1)] = random(4) == 1 and suitable(pick {"Body", "World", "Shape"}) or pick(WILD) end
  local hasNaN = false
  for place = 1, count do hasNaN = hasNaN or args[place] ~= args[place] end
  local alive, before = pcall(world.stateHash, world)
  local passed, result = pcall(target.run, unpack(args, 1, count + random(0, 1)))
  if passed then
    assert(not hasNaN, target.key .. " took NaN")
    target.accepted = target.accepted + 1
    keep(result)
  else
    assert(result:find "fuzz.lua:%d+: %w+: " and not result:find "a fault in Carom" and not result:find "finalizer", target.key .. ": " .. result)
    -- What `respond` did before the move was refused stays done.
    local options = args[4]
    assert(not alive or type(options) == "table" and options.respond or world:stateHash() == before, result)
  end
end

t.test("no value crashes any function, and a refusal changes nothing", function()
  math.randomseed(tonumber(os.getenv "CAROM_SEED") or 1)
  local targets, cycles, running = allTargets(), 0, true
  local function countCycles()
    getmetatable(newproxy(true)).__gc = function()
      cycles = cycles + 1
      if running then countCycles() end
    end
  end
  countCycles()
  local pause = collectgarbage("setpause", 100)
  collectgarbage()
  local passed, cause = xpcall(function()
    for _ = 1, 120 do
      local world = fill()
      for _ = 1, 500 do attempt(pick(targets), world) end
    end
  end, debug.traceback)
  running = false
  collectgarbage("setpause", pause)
  assert(passed, cause)
  assert(cycles > 50, "the collector hardly ran")
  local refused = {}
  for _, target in ipairs(targets) do
    if target.accepted == 0 and not MAY_ALWAYS_FAIL[target.key] then refused[#refused + 1] = target.key end
  end
  t.same(refused, {})
end)
