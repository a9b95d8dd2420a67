-- Loading levels, through love.filesystem where there is one, and adding them to worlds.

local root = (...):match "^(.*)%.levels$"
local errors, objects, values = require(root .. ".errors"), require(root .. ".objects"), require(root .. ".values")
local plain = require(root .. ".plain")

local levels = {}
local Level, Room = objects.class "Level", objects.class "Room"

local function read(path)
  if love and love.filesystem then return (love.filesystem.read(plain(path))) end
  local file = io.open(path, "rb")
  if not file then return nil end
  local bytes = file:read "*a"
  file:close()
  return bytes
end

--- With the files of the level's folder and of those above it, among which it finds its project.
local function withListing(options, path)
  if not (love and love.filesystem) or type(path) ~= "string" or type(options or {}) ~= "table" then return options end
  local all, folder = {listing = {}}, path
  repeat
    folder = folder:gsub("[^/\\]*[/\\]?$", "", 1)
    for _, name in ipairs(love.filesystem.getDirectoryItems(plain(folder))) do table.insert(all.listing, folder .. name) end
  until folder == ""
  for name, value in pairs(options or {}) do all[name] = value end
  return all
end

local function load(method, path, each, options)
  local files = {}
  options = withListing(options, path)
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
