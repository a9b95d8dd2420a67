-- Every public Rust item has a counterpart in Lua, or a reason for having none.

local carom, t = require "carom", require "support"
local objects, listing = require "carom.objects", require "carom.listing"

-- Where a Rust type's members are, if not under its own name.
local HOMES = {
  [""] = "carom", Vec2 = "vector", Body = "World MoverOptions DynamicOptions", BodyRef = "Body", World = "World Body", Settings = "WorldOptions",
  Platformer = "Body", TopDown = "Body", Report = "Body", Input = "Held", Tuning = "Tuning", Outline = "Shape carom",
  Shape = "Shape carom", Rect = "Shape", Tile = "Tile", Bounds = "Bounds BoundsOptions", Loader = "LevelOptions",
  MoverPath = "MoverPathOptions", Cell = "LayerCell", Room = "Room", Follow = "Camera", Circle = "Shape", Capsule = "Shape", Segment = "Shape",
  Polygon = "Shape",
}

-- Counterparts under other names.
local RENAMED = [[
  LIMIT=carom.limit World.new=carom.newWorld World.with_settings=carom.newWorld World.add=World.addFixed
  World.contains=Body.isRemoved World.length_unit=World.unit World.move_by=Body.move World.move_with=Body.move
  World.preview_move_with=Body.previewMove World.next_event=World.events World.retain=Body.remove
  World.set_outline=Body.setShape World.set_tiles=Body.setShape World.set_target=Body.moveTo Settings.length_unit=WorldOptions.unit
  BodyRef.bounds=Body.rect BodyRef.shapes=Body.shape BodyId.to_bits=Body.id BodyId.from_bits=World.body
  Platformer.spawn=World.addPlatformer TopDown.spawn=World.addTopDown Platformer.update=Body.control TopDown.update=Body.control
  Input.stick=Body.control TopDown.update_toward=Body.steer
  Platformer.is_grounded=Body.onFloor Platformer.body=Body.id TopDown.body=Body.id
  Report.moved=Body.hits Tuning.get=Body.tuning Tuning.set=Body.setTuning Tuning.SETTINGS=Body.tuning
  Hit.body=Hit.other Overlap.body=Overlap.other Surface.body=Surface.other Touching.on=Body.touching Interpolator=WorldOptions.smooth
  Neighbor=Body.neighbors NeighborList=Body.neighbors PairList=World.pairs
  Event.sensor=Event.other Event.sensor_tag=Event.otherTag Event.by=Event.other Event.by_tag=Event.otherTag
  Event.Entered=Event.kind Event.Exited=Event.kind Event.Contact=Event.kind Event.Crushed=Event.kind Event.OutOfRange=Event.kind
  Follow.Locked=Camera.followLocked Follow.Lag=Camera.followLag Follow.Spring=Camera.followSpring Follow.lag=Camera.followLag
  Follow.spring=Camera.followSpring Follow.lag_per_tick=Camera.followLagPerTick Camera.set_follow=Camera.followLag
  Follow.half_life=Camera.followLag Follow.stiffness=Camera.followSpring Follow.friction=Camera.followSpring
  Edge.restitution=BoundsOptions.edge Route.looped=carom.newRoute Side.opposite=carom.oppositeSide Side.from_normal=carom.sideFromNormal
  Shape.bounds=Shape.rect Outline.bounds=Shape.rect Outline.from_parts=carom.compound Rect.from_corner=carom.rect
  Rect.from_center=carom.rectFromCenter Rect.from_corners=carom.rectFromCorners Rect.min=Shape.rect Rect.max=Shape.rect
  Rect.width=Shape.rect Rect.height=Shape.rect Rect.size=Shape.rect Box3.from_corner=carom.newBox3 Box3.from_center=carom.box3FromCenter
  Tile.full=TileGrid.define Tile.shaped=TileGrid.define Tile.outline=Tile.shape Tile.conveyor_speed=Tile.conveyor
  Tile.friction_factor=Tile.friction TileGrid.bounds=TileGrid.rect
  Level.open=carom.loadLevel Level.bounds=Level.rect Level.length_unit=Level.unit Level.visit_terrain=Level.terrainIn
  Level.world=Level.addTo Loader.new=carom.loadLevel Loader.open=carom.openLevel Loader.open_all=carom.openLevels
  Loader.read=carom.loadLevel Loader.read_all=carom.loadLevels Loader.read_alone=carom.loadLevel Loader.rule=LevelOptions.rules
  Level.visit_art=Level.artIn
  Loader.shared_rules=LevelOptions.rules Loader.amend=LevelOptions.objects Amendment=LevelOptions.objects
  Loader.default_rules=LevelOptions.rules Rule=LevelOptions.rules Selector=LevelOptions.rules Layer.cells=Level.cells
  Cell.position=LayerCell.cell Object.bounds=Object.rect Object.outline=Object.shape Terrain.outline=Terrain.shape
  Room.bodies=Level.addTo Room.remove_from=Room.remove Role.is_terrain=carom.isTerrain Role.tag=carom.roleTag Role.from_tag=Body.role
  World.attach=Body.attachTo Platformer.attach=Body.makeCharacter TopDown.attach=Body.makeCharacter
  MoverPath.repeat=MoverPathOptions.repeats
  Motion.Constant=Motion.velocity Motion.Shuttle=Motion.offset
  PathFinder=NavGrid.findPath GridOptions.cost=GridOptions.costs GridOptions.filter=GridOptions.mask Link.end=Link.finish
  Follower.new=Body.follow Follower.input=Body.follow Follower.progress=Body.progress Follower.route=Body.route
  Follower.state_hash=Body.stateHash GraphOptions.layers=Body.layers GraphOptions.mask=Body.mask
]]

local REASONS = {
  ["errors are raised as messages"] = "Error ErrorKind Result",
  ["plain Lua values"] = "TuningValue TuningUnit Value Properties TileId Input.from_bits Input.to_bits Input.direction",
  ["a snapshot holds the input, and a table is sent as it is"] = "Input.pack Input.unpack",
  ["an enum is its word"] = "Role.ALL Role.name Adjacency.symbol Up.vector Up.right",
  ["a vector is two numbers"] = "vec2 Vec2.x Vec2.y Vec2.new Vec2.splat Vec2.ZERO Vec2.ONE Vec2.X Vec2.Y Vec2.abs Vec2.min Vec2.max Vec2.is_finite",
  ["a shape is a list of its numbers"] = "Circle.radius Capsule.a Capsule.b Capsule.radius Segment.a Segment.b Polygon.vertices",
  ["every shape is checked when it is made"] = "*.validate",
  ["the body is at hand, with its tag"] = "Hit.tag Overlap.tag Nearest.tag Part.tag Surface.tag",
}

local function key(owner, name) return (owner .. "." .. name:lower():gsub("_", "")) end

local function inventory()
  local known = {}
  for name, class in pairs(objects.classes) do for method in pairs(class) do known[key(name, method)] = true end end
  for name in pairs(carom) do known[key("carom", name)] = true end
  for name in pairs(carom.vector) do known[key("vector", name)] = true end
  for _, heading in ipairs {"options", "record", "words"} do
    for _, entry in ipairs(listing[heading]) do for _, field in ipairs(entry) do known[key(entry.name, field.name)] = true end end
  end
  return function(owner, name)
    for _, verb in ipairs {"", "get", "is", "add"} do
      if known[key(owner, verb .. name)] or known[key(owner, verb .. name:gsub("^is_", ""))] then return true end
    end
    return name == "new" and (known[key("carom", "new" .. owner)] or known[key("carom", owner)])
  end
end

local function eachItem(api, visit)
  local owner = ""
  for line in api:gmatch "[^\n]+" do
    local kind, name, rest = line:match "^[^ ]* ?pub (%a+) ([%w_]+)(.*)"
    if kind == "struct" or kind == "enum" then
      owner = name
      for field in rest:gmatch "([%l_]+): " do visit(owner, field) end
      if kind == "enum" then
        for variant in rest:match "{(.*)}":gsub("%b{}", ""):gsub("%b()", ""):gmatch "%u%w*" do visit(owner, variant) end
      end
    elseif not line:find "^%s*impl" then
      visit(line:find "^ " and owner or "", assert(line:match " fn ([%w_]+)" or line:match "pub %a+ ([%w_]+)", line))
    end
  end
end

local function missingFrom(api)
  local has, excused, missing = inventory(), {}, {}
  for rust, owner, name in RENAMED:gmatch "(%S+)=(%w+)%.(%w+)" do
    excused[rust] = assert(has(owner, name), "no " .. owner .. "." .. name) and "unused"
  end
  for _, items in pairs(REASONS) do for item in items:gmatch "%S+" do excused[item] = "unused" end end
  eachItem(api, function(owner, name)
    local item = owner == "" and name or owner .. "." .. name
    for _, excuse in ipairs {item, owner, "*." .. name} do
      if excused[excuse] then excused[excuse] = "used" return end
    end
    for home in (owner .. " " .. (HOMES[owner] or "")):gmatch "%S+" do if has(home, name) then return end end
    missing[#missing + 1] = item
  end)
  for item, state in pairs(excused) do if state == "unused" then missing[#missing + 1] = "no such item: " .. item end end
  return missing
end

t.test("all of Rust's API is here", function()
  local api = t.read "api/carom.txt" .. t.read "api/carom_levels.txt" .. t.read "api/carom_navigation.txt"
  t.same(missingFrom(api), {})
  t.same(missingFrom(api .. "pub struct Rope { pub slack: f32, }\n    pub fn cut(&self)\n"), {"Rope.slack", "Rope.cut"})
end)
