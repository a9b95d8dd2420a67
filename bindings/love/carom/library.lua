-- Finds the C library beside this file, and loads it.

local ffi = require "ffi"
local root = (...):match "^(.*)%.library$"

if not pcall(ffi.typeof, "CaromValue") then ffi.cdef((require(root .. ".declarations"))) end

local extension = ({Windows = "dll", OSX = "dylib"})[ffi.os] or "so"
local name = ("carom-%s-%s.%s"):format(ffi.os:lower(), ffi.arch, extension)
-- Stripped bytecode has no file name.
local folder = debug.getinfo(1, "S").source:match "^@(.*)[/\\]" or root:gsub("%.", "/")
local path = folder .. "/" .. name
local files = love and love.filesystem

local function exists(file)
  local handle = io.open(file, "rb")
  return handle and handle:close()
end

-- The system cannot load from an archive, so a packed game copies it out, under a name that other versions lack.
local function unpacked()
  local data = require "love.data"
  local bytes = assert(files.read(path))
  local copy = data.encode("string", "hex", data.hash("md5", bytes)) .. "-" .. name
  if (files.getInfo(copy) or {}).size ~= #bytes then
    local written, cause = files.write(copy, bytes)
    if not written then error("Carom cannot unpack its library to the save directory: " .. tostring(cause), 0) end
  end
  return files.getSaveDirectory() .. "/" .. copy
end

if files and files.getInfo(path) then
  local on_disk = files.getRealDirectory(path) .. "/" .. path
  return ffi.load(exists(on_disk) and on_disk or unpacked())
end
if not exists(path) then error(("Carom has no library for this system: %s is missing"):format(path), 0) end
return ffi.load(path)
