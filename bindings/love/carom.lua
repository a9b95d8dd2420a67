-- Carom is in the folder beside this file. LÖVE would find it there, but plain LuaJIT does not look for init.lua.
---@type carom
local carom = require((...) .. ".init")
return carom
