-- A thread for one contender, so that it has its own compiled code and collects only its own garbage.

local orders, times, mode, scene = ...
require "love.filesystem"
jit[mode]()
local frame, batch = require "scenes"[scene](select(5, ...)), 1

while true do
  local window = orders:demand()
  if not window then break end
  local began, frames = os.clock(), 0
  repeat
    for _ = 1, batch do frame() end
    frames = frames + batch
  until os.clock() - began >= window
  times:push((os.clock() - began) / frames)
  -- Reading the clock takes longer than some frames do.
  batch = math.ceil(frames / 20)
end
