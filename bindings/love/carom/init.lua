-- Carom: 2D game physics. Most methods are made here from the library's own list of calls.

local root = (...):gsub("%.init$", "")
local C, errors = require(root .. ".library"), require(root .. ".errors")
local objects, values = require(root .. ".objects"), require(root .. ".values")

---@type carom
local carom = {vector = {}} ---@diagnostic disable-line: missing-fields

for _, call in ipairs(require(root .. ".listing").call) do
  local name, method, owner = call.name, call.method, call.owner
  if owner and owner ~= "vector" then
    local class = objects.class(owner)
    class[method] = function(self, ...)
      if getmetatable(self) ~= class then errors.notSelf(method, owner) end
      return values.call(name, method, nil, self, ...)
    end
  else
    local home = owner and carom.vector or carom ---@type table
    home[method] = function(...) return values.call(name, method, nil, ...) end
  end
end

local functions = carom ---@type table
for _, kind in ipairs {"rect", "circle", "capsule", "segment", "point", "polygon", "polyline", "compound"} do
  functions[kind] = function(...) return values.call("new_shape", kind, nil, kind, ...) end
end

objects.class "Snapshot"
for name, class in pairs(objects.classes) do
  if name ~= "Body" and name ~= "Shape" then
    function class:release()
      if getmetatable(self) ~= class then errors.notSelf("release", name) end
      return C.carom_free(self._handle) == 0
    end
  end
end

for _, part in ipairs {"frame", "move", "bodies", "draw", "art"} do require(root .. "." .. part) end
for name, loader in pairs((require(root .. ".levels"))) do functions[name] = loader end

for _, home in ipairs {functions, functions.vector} do
  for name, run in pairs(home) do
    if type(run) == "function" then
      home[name] = function(...)
        if rawequal((...), home) then errors.raise(name .. ": it is not a method; call it with `.`, not `:`") end
        return run(...)
      end
    end
  end
end

-- STI looks for a plug-in in its own folder, wherever that is.
table.insert(package.loaders, function(name)
  if name:find "plugins%.carom$" then return function() return require(root .. ".sti") end end
end)

return carom
