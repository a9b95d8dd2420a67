-- Runs the tests: `luajit main.lua`, or as a LÖVE game. .ci/love puts the package and the files beside it.

local t = require "support"
local failed = 0

for _, file in ipairs {"world", "moves", "mechanics", "tools", "navigation", "maps", "memory", "refusals", "fuzz", "coverage"} do require(file) end

for _, mode in ipairs {"on", "off"} do
  jit[mode]()
  jit.flush()
  for _, case in ipairs(t.cases) do
    local passed, cause = xpcall(case.run, debug.traceback)
    if not passed then
      failed = failed + 1
      print(("FAILED with the JIT %s: %s\n%s"):format(mode, case.name, cause))
    end
  end
end
print(("%d tests, with the JIT on and off: %d failed"):format(#t.cases, failed))
if love then love.event.quit(math.min(failed, 1)) else os.exit(math.min(failed, 1), true) end
