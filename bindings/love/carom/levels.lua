-- Loading levels, through love.filesystem where there is one, and adding them to worlds.

local root = (...):match "^(.*)%.levels$"
local errors, objects, values = require(root .. ".errors"), require(root .. ".objects"), require(root .. ".values")

local levels = {}
local Level, Room = objects.class "Level", objects.class "Room"

-- love.filesystem refuses "." and "..", which maps use to name their tilesets.
local function plain(path)
  local parts = {}
  for part in path:gmatch "[^/\\]+" do
    if part == ".." and #parts > 0 then parts[#parts] = nil elseif part ~= "." then parts[#parts + 1] = part end
  end
  return table.concat(parts, "/")
end

local function read(path)
  if love and love.filesystem then return (love.filesystem.read(plain(path))) end
  local file = io.open(path, "rb")
  if not file then return nil end
  local bytes = file:read "*a"
  file:close()
  return bytes
end

local function load(method, path, each, options)
  local files = {}
  while true do
    local found, wanted = values.call("read_levels", method, nil, path, files, each, options)
    if #wanted == 0 then return found end
    for _, name in ipairs(wanted) do
      local bytes = read(name)
      files[#files + 1], files[#files + 2], files[#files + 3] = name, bytes ~= nil, bytes or ""
    end
  end
end

function levels.loadLevel(path, options)
  return load("loadLevel", path, false, options)[1]
end

function levels.loadLevels(path, options)
  return load("loadLevels", path, true, options)
end

function Level:addTo(world, placement)
  if getmetatable(self) ~= Level then errors.notSelf("addTo", "Level") end
  local room = setmetatable({bodies = {}, roles = {}}, Room)
  for place, placed in ipairs(values.call("level.place", "addTo", nil, self, world, placement)) do
    room.bodies[place], room.roles[placed.body] = placed.body, placed.role
  end
  return room
end

function Room:remove()
  if getmetatable(self) ~= Room then errors.notSelf("remove", "Room") end
  for _, body in ipairs(self.bodies) do
    body:remove()
  end
end

return levels
