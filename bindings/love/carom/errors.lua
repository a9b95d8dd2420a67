-- Errors, raised at the game's own line and in Lua's spelling.

local root = (...):match "^(.*)%.errors$"
local ffi, C = require "ffi", require(root .. ".library")

local errors = {}
local source = debug.getinfo(1, "S").source
local folder = source:match "^(.*[/\\])" or source

function errors.camel(name)
  return (name:gsub("_(%w)", string.upper))
end

function errors.raise(message)
  local level = 2
  while true do
    local frame = debug.getinfo(level, "S")
    if not frame or (frame.what ~= "C" and frame.source:sub(1, #folder) ~= folder) then break end
    level = level + 1
  end
  error(message, level)
end

--- Raises the library's last error.
function errors.refused(method)
  local message = ffi.string(C.carom_error()):gsub("`[%l_]+`", errors.camel)
  if message:find "^unknown option" then message = message:gsub("%(one of .*", errors.camel) end
  errors.raise(method .. ": " .. message)
end

function errors.mismatch(method, name, expected, value)
  errors.raise(("%s: `%s` must be %s, not %s"):format(method, name, expected, type(value)))
end

function errors.notSelf(method, class)
  errors.raise(("%s: `self` must be of the class %s; call it with `:`, not `.`"):format(method, class))
end

return errors
