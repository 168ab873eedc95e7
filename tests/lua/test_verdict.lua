-- status, list, save and Lua agree on a game's result.
local check = require "check"
local test, same, fails, run, write, read = check.test, check.same, check.fails, check.run, check.write, check.read

local function agree(winners, reason)
  run("save v.stolb replace=on")
  for _, result in ipairs { run("status"), run("list v.stolb")[1], stolb.games("v.stolb")():last():run("status") } do
    same({ result.over, table.concat(result.winners), result.reason }, { reason ~= nil, winners, reason })
  end
  local result = stolb.current_game():result()
  same(result and { table.concat(result.winners), result.reason }, reason and { winners, reason })
end

local function load(tags, moves) run("load " .. write("in.stolb", '[Rules "duel"]\n' .. tags .. "\n" .. (moves or "Ra2-a5"))) end

test("results that only the record gives", function()
  for tags, expected in pairs {
    ['[Result "b"]'] = { "b", "recorded" }, ['[Result "0-1"][Termination "Normal, on board 3"]'] = { "b", "Normal, on board 3" },
    ['[Result "draw"]'] = { "wb", "recorded" }, ['[Termination "time"]'] = { "w", "time" }, ['[Result "b"][Termination "Time"]'] = { "b", "Time" },
    ['[Termination "adjourned"]'] = { "" }, ['[Result "?"]'] = { "" }, ['[Result "void"]'] = { "", "recorded" },
  } do
    load(tags)
    agree(expected[1], expected[2])
  end
  load('[Position "2/wb"][Termination "Normal"]', "Ka1-b1")
  agree("w", "capture")
end)

test("such a result stops no analysis, and one that is played on from stays as a comment", function()
  load('[Result "w"][Termination "time"]')
  run("hint depth=1", "roll", "roll -", "rollout 1", "perft 1")
  stolb.current_game():play("Ka6-a5")
  run("Ka6-a5")
  agree("")
  assert(read("v.stolb"):find("Ra2-a5 {white wins on time} 2.", 1, true))
  same(run("back", "status").summary, "white wins on time")
end)

test("resign", function()
  same(run("rules duel", "Ra2-a5", "resign").ending, "white wins by resignation")
  agree("w", "resignation")
  fails("the game is over", run, "resign w")
  run("undo", "back", "Nb1-c3", "resign white")
  agree("b", "resignation")
  fails("go 'forward' first", run, "back", "resign")
  fails("red has nothing on the board", run, "resign r")
  fails("only a game of two players", run, "rules kremlin", "resign")
end)

test("a result that the running versus reached is final, until it is undone or switched off", function()
  run("rules duel", "versus greedy b=person", "resign")
  agree("w", "resignation")
  local move = tostring(stolb.current():moves()[1])
  for _, command in ipairs { move, "hint", "versus" } do fails("the game is over: white wins by resignation", run, command) end
  run("versus off", move, "undo 3", move)
end)
