-- Carom against bump.lua and love.physics: love bindings/love/benchmark PATH/TO/bump.lua
-- Contenders take turns in short windows of CPU time, and each ratio is the median over the rounds.
-- It prints the rows of the table in docs/love.md, and each contender's time to stderr.

local ROUNDS, WINDOW, WARM_UP = 21, 0.02, 0.2

local function median(list)
  local sorted = {unpack(list)}
  table.sort(sorted)
  return sorted[(#sorted + 1) / 2]
end

local function play(runner, window)
  runner.orders:push(window)
  while true do
    local seconds = runner.results:demand(1)
    if seconds then return seconds end
    assert(runner.thread:isRunning(), runner.thread:getError())
  end
end

--- Returns each contender's seconds a frame, round by round. A contender is the name of a scene and its arguments.
local function race(mode, contenders)
  local runners, times = {}, {}
  for place, contender in ipairs(contenders) do
    local runner = {thread = love.thread.newThread "contender.lua", orders = love.thread.newChannel(), results = love.thread.newChannel()}
    runner.thread:start(runner.orders, runner.results, mode, unpack(contender))
    play(runner, WARM_UP)
    runners[place], times[contender] = runner, {}
  end
  for round = 1, ROUNDS do
    for place, runner in ipairs(runners) do times[contenders[place]][round] = play(runner, WINDOW) end
  end
  for place, runner in ipairs(runners) do
    runner.orders:push(false)
    runner.thread:wait()
    local words = {}
    for at, word in ipairs(contenders[place]) do words[at] = tostring(word) end
    io.stderr:write(("JIT %-3s %10.3f µs  %s\n"):format(mode, 1e6 * median(times[contenders[place]]), table.concat(words, " ")))
  end
  return times
end

--- How many times faster one of ours is than the best of theirs.
local function ratio(times, ours, theirs)
  local least = math.huge
  for _, peer in ipairs(theirs) do
    local ratios = {}
    for round = 1, ROUNDS do ratios[round] = times[peer][round] / times[ours][round] end
    least = math.min(least, median(ratios))
  end
  return least
end

--- Each row is a title, one contender of ours, and the set-ups of a peer.
local function report(rows)
  local contenders, seen = {}, {}
  for _, row in ipairs(rows) do
    for _, contender in ipairs {row[2], unpack(row[3])} do
      if not seen[contender] then contenders[#contenders + 1], seen[contender] = contender, true end
    end
  end
  local on, off = race("on", contenders), race("off", contenders)
  for _, row in ipairs(rows) do
    print(("| %s | %.1f× | %.1f× |"):format(row[1], ratio(on, row[2], row[3]), ratio(off, row[2], row[3])))
  end
end

function love.load(args)
  local path = assert(args[1], "give the path of bump.lua")
  for _, count in ipairs {1, 100} do
    local title, slides, tiles, merged = count == 1 and "1 character" or count .. " characters", {"slides", count}, {}, {}
    for place, cell in ipairs {16, 32, 64, 128} do
      tiles[place], merged[place] = {"bump", count, path, cell, 1}, {"bump", count, path, cell, 256}
    end
    report {
      {title .. " by `slide`, against bump.lua", slides, tiles},
      {title .. " by `slide`, against bump.lua on merged tiles", slides, merged},
      {title .. " by `move`, against bump.lua", {"moves", count}, tiles},
      {title .. " by `addPlatformer`, against bump.lua", {"platformers", count}, tiles},
    }
  end
  local physics = {{"physics", 8, 3}, {"physics", 1, 1}}
  report {
    {"2,000 balls read by `getPositions`, against love.physics", {"balls", true}, physics},
    {"2,000 balls read by `getPosition`, against love.physics", {"balls", false}, physics},
  }
  love.event.quit()
end
