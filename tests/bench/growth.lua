-- usage: stolb growth.lua JOB SIZE
local jobs, size = {}, tonumber(arg[2])

local function play_long_game()
  stolb.run("position w*b/***")
  for _ = 1, size do stolb.run("K:pass") end
end

function jobs.walk()
  play_long_game()
  for _ = 1, size do stolb.run("back") end
  for _ = 1, size do stolb.run("forward") end
end

function jobs.run()
  play_long_game()
  for place in stolb.current_game():first():line() do place:run("position") end
end

function jobs.each()
  play_long_game()
  assert(io.open("rows.epd", "w")):write(("2/wb\n"):rep(size)):close()
  stolb.run("each rows.epd position")
end

function jobs.tag()
  for i = 1, size do stolb.run(("tag T%d %d"):format(i % 100, i)) end
end

function jobs.comment()
  for _ = 1, size do stolb.run("comment " .. ("x"):rep(1000)) end
end

function jobs.games()
  local large = {}
  for i = 1, 500000 do large[i] = { i } end
  for _ in stolb.games(size .. ".stolb") do large[1] = {} end
  return large
end

jobs[arg[1]]()
