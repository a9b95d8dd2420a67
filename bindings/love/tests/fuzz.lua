local carom, t, ffi = require "carom", require "support", require "ffi"
local objects, listing = require "carom.objects", require "carom.listing"

t.test("no value crashes any function, and a refusal changes nothing", function()
  math.randomseed(tonumber(os.getenv "CAROM_SEED") or 1)
  local function pick(list) return list[math.random(#list)] end
  local targets, types, loop = {}, {}, {}
  loop[1], loop.x = loop, loop
  local function gather(owner, functions)
    for name, run in pairs(functions) do
      if type(run) == "function" and not name:find "^__" and name ~= "attach" and name ~= "detach" then
        targets[#targets + 1] = {owner = owner, run = run, key = (owner or "") .. "." .. name}
      end
    end
  end
  gather(nil, carom)
  gather("vector", carom.vector)
  for name, class in pairs(objects.classes) do gather(name, class) end
  table.sort(targets, function(a, b) return a.key < b.key end)
  for _, call in ipairs(listing.call) do types[(call.owner or "") .. "." .. call.method] = call end
  local widths = {Vector = 2, Vector3 = 3, Cell = 2, Box = 4, number = 1, integer = 1}
  local wild = {
    0, -1, 0.5, 1e6, 1e39, -1e300, 1e-40, 0 / 0, 1 / 0, 2 ^ 53, true, false, "", "slide", "coin", "\255\0", "top_down", type,
    {}, {1, 2}, {0 / 0, 1}, {[2] = 1}, {[true] = 1}, loop, _G, io.stdout, coroutine.create(type), 1ULL, -1LL, ffi.new "void *",
    {sensor = true}, {mass = -1}, {velocity = {1e6, 0}}, {respond = type}, {respond = 1}, {left = true}, {smooth = true},
  }
  local accepted = 0
  collectgarbage("setpause", 100)
  for _ = 1, 20 do
    local world, grid = carom.newWorld(), carom.newTileGrid(0, 0, 8, 8)
    local pool = {
      world, carom.newWorld():addActor(0, 0, 1, 1), world:addPlatformer(0, 0, 9, 9), world:addDynamic(20, 0, 9, 9), grid,
      world:addMover(0, 20, 40, 4), world:addTiles(grid), world:snapshot(), carom.circle(1, 2, 3), carom.newCamera(9, 9),
      carom.newAgent(0, 0, 1, 1, 5, 5), carom.newViewCone(0, 0, 1, 0, 1, 50), carom.loadLevel "levels/rooms/first.tmx",
    }
    local function ofClass(name)
      for _ = 1, 30 do
        local found = pick(pool)
        if objects.names[getmetatable(found)] == name then return found end
      end
    end
    for _ = 1, 1000 do
      local target, args, count = pick(targets), {}, 0
      for _, parameter in ipairs(types[target.key] or {{type = target.owner}, {type = pick {"number", "Vector", "Box"}}}) do
        for _ = 1, widths[parameter.type] or 1 do
          count = count + 1
          args[count] = widths[parameter.type] and math.random(0, 40) or ofClass(parameter.type)
        end
      end
      for _ = 1, math.random(0, 2) do args[math.random(count + 1)] = pick(math.random(4) == 1 and pool or wild) end
      local alive, before = pcall(world.stateHash, world)
      local passed, result = pcall(target.run, unpack(args, 1, count + 1))
      if passed then
        accepted = accepted + 1
        if type(result) == "table" and objects.names[getmetatable(result)] then pool[#pool + 1] = result end
      else
        assert(result:find "fuzz.lua:%d+: " and not result:find "a fault in Carom" and not result:find "finalizer", result)
        assert(not alive or world:stateHash() == before, result)
      end
    end
  end
  collectgarbage("setpause", 200)
  assert(accepted > 3000, "too few calls got past the checks")
end)
