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

local CUT_SHORT = " (Lua keeps only the first result of a call such as `getPosition()`, unless it is the last argument)"

--- Whether numbers are missing, and one that came could be all that is left of a call's several.
local function seemsCutShort(message, args)
  if not (message:find "numbers?, not nothing$" or message:find "numbers, not %d" or message:find "a number, not a table$") then
    return false
  end
  for place = 1, #args - 1 do
    if type(args[place]) == "number" then return true end
  end
  return false
end

--- Raises the library's last error. `args` are those of the call, and `own` is an option that the library does not see.
function errors.refused(method, args, own)
  local message = ffi.string(C.carom_error()):gsub("`[%l_]+`", errors.camel)
  if message:find "^unknown option" then
    message = message:gsub("%(one of (.*)", function(names) return "(one of " .. (own and own .. ", " or "") .. errors.camel(names) end)
  end
  errors.raise(method .. ": " .. message .. (args and seemsCutShort(message, args) and CUT_SHORT or ""))
end

function errors.mismatch(method, name, expected, value)
  errors.raise(("%s: `%s` must be %s, not %s"):format(method, name, expected, type(value)))
end

function errors.notSelf(method, class)
  errors.raise(("%s: `self` must be of the class %s; call it with `:`, not `.`"):format(method, class))
end

return errors
