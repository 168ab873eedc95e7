local check = require "check"
local test, same, fails, run = check.test, check.same, check.fails, check.run

test("options keep the board, side and counter, and a preset starts again", function()
  run("rules duel", "Ra2-a5", "roll Q")
  same(run("Rules Dice=2, play=all").position, "bbbbbb/(bw)bbbbb/6/6/1wwwww/wwwwww b - 1")
  same(run("rules").rules, "duel,dice=2,play=all")
  same(run("history").moves, {})
  same(run("rules duel").position, "bbbbbb/bbbbbb/6/6/wwwwww/wwwwww w - 0")
  same(run("rules start=2/wb").position, "2/wb w - 0")
end)

test("position takes startpos, fen and moves", function()
  same(run("position fen 2/wb b moves Kb1-b2").position, "1b/w1 w - 1")
  same(run("rules duel", "position startpos moves 1. Ra2-a5 2.Ka6-a5").position, "1bbbbb/(bwb)bbbbb/6/6/1wwwww/wwwwww w - 2")
  same(run("position moves Pb2-b3").position, "1bbbbb/(bwb)bbbbb/6/1w4/2wwww/wwwwww b - 3")
end)

test("edits remember the side, and keep the roll and the counter", function()
  same(run("board 3x2", "side b", "put a1 w").position, "3/w2 w - 0")
  same(run("put c2 (wb) b1 *").position, "2(wb)/w*1 b - 0")
  same(run("position 3/wb1 b N 7", "put c1 g", "clear a1").position, "3/1bg b N 7")
  same(run("put a1 *", "clear").position, "3/3 b N 7")
  same(run("board 2x2").position, "2/2 b - 0")
end)

test("carry, mirror and rotate", function()
  same(run("position r*1/(wbw)1b w", "carry a1 c1 2").position, "r*1/w1(bbw) w - 0")
  same(run("mirror").position, "1*g/(bbw)1w w - 0")
  same(run("mirror ranks").position, "(wwb)1b/1*g b - 0")
  same(run("rotate").position, "1(rrg)/*1/wg g - 0")
  fails("is a wall", run, "carry a1 a2")
end)

test("moves of a square, and status", function()
  same(run("moves b1").moves[1], "Bb1-a2")
  same(run("roll n", "moves B1").moves, { "Nb1-a3", "Nb1-c3", "Nb1-d2" })
  local status = run("rules limit=2", "position 3b/4/4/w3 w - 2", "status")
  same({ status.over, status.winners, status.reason, status.scores }, { true, { "w", "b" }, "limit", { w = 1, b = 1 } })
end)

test("a roll is part of the game, and one that no throw could give is an edit", function()
  run("rules duel,dice=2,play=all", "QN:Nb2-c4 Qa2-a5", "roll rk")
  same(run("history").moves, { "QN:Nb2-c4", "Qa2-a5" })
  same(run("roll -").position:match("b %- 1$"), "b - 1")
  same(run("roll q", "history").moves, {})
  fails("dice=2", run, "roll KKK")
  fails("not on the die", run, "rules duel,die=KQ", "roll N")
end)

test("a failed command changes nothing", function()
  run("rules duel", "Ra2-a5", "back", "Nb1-c3", "comment kept", "roll Q")
  local before = check.state()
  for _, line in ipairs { "play Qa5-a4 Nb1-b3", "put a1 w a9 w", "rules duel,dice=9", "position 2/wx", "position startpos moves Qa1-a6",
    "clear a1 z9", "load missing.stolb", "board 9x9", "roll QQ", "perft -1", "perft 101", "back 5", "undo 20000", "mark x", "versus b=nobody",
    "put a3 " .. ("w"):rep(41), "rules citadel=on,start=3/wb1" } do
    assert(not pcall(run, line), line)
    same(check.state(), before)
  end
end)

test("a failure after an undo does not spoil the redo", function()
  run("rules duel", "Ra2-a5", "Ka6-a5")
  local whole = check.state()
  run("undo 2")
  fails("illegal move", run, "play Nb1-c3 Nb6-c4 Nb1-b3")
  run("redo 2")
  same(check.state(), whole)
end)

test("variations are listed, entered and promoted, and nothing is lost", function()
  run("rules duel", "play Ra2-a5 Ka6-a5 Nb1-c3", "back 2", "play Bb6-a5 Pf2-f3")
  local listed = run("variations")
  same({ listed.after, listed.variations[1].moves, listed.variations[2].current }, { 1, { "Ka6-a5", "Nb1-c3" }, true })
  same(run("goto 0", "forward 3", "history").moves, { "Ra2-a5", "Bb6-a5", "Pf2-f3" })
  same(run("enter 1", "forward", "history").moves, { "Ra2-a5", "Ka6-a5", "Nb1-c3" })
  run("enter 2", "promote", 'comment it is, after all, "best"', "mark !?", "tag Event Club night")
  same(tostring(stolb.current_game()):match("%[Event.*"),
    '[Event "Club night"]\n\n1. Ra2-a5 2. Bb6-a5!? {it is, after all, "best"} (2. Ka6-a5 3. Nb1-c3)\n3. Pf2-f3 *\n\n')
  fails("1 move after here", run, "forward 2")
end)

test("undo reaches 10,000 commands back, and no further", function()
  run("position w*b/***")
  for _ = 1, 10050 do run("K:pass") end
  fails("only 10000", run, "undo 10001")
  same(run("undo 10000").position, "w*b/*** w - 50")
  same(run("redo 10000").position, "w*b/*** w - 10050")
  fails("nothing to redo", run, "redo")
end)

test("any run of commands can be undone to its start, and redone", function()
  local rng = stolb.rng(1)
  local others = { "roll", "roll -", "back", "back 2", "forward", "goto 1", "promote", "enter 2", "comment x", "mark ?", "tag A b",
    "put a3 wb", "clear b2", "rotate", "mirror", "side b", "rules dice=2,play=all", "rules duel", "new", "save u.stolb", "load u.stolb",
    "review search,depth=1", "versus greedy", "versus off", "play Qa1-a9" }
  for _ = 1, 25 do
    run("rules duel")
    local states = { check.state() }
    for _ = 1, 60 do
      local moves = stolb.current():moves()
      local line = #moves > 0 and rng:random(2) == 1 and tostring(moves[rng:random(#moves)]) or others[rng:random(#others)]
      if pcall(run, line) and not line:find("^save") then states[#states + 1] = check.state() end
      same(check.state(), states[#states])
    end
    for i = #states - 1, 1, -1 do same(run("undo") and check.state(), states[i]) end
    for i = 2, #states do same(run("redo") and check.state(), states[i]) end
  end
end)

test("misspelt words get the nearest name", function()
  fails("did you mean 'perft'", run, "preft 3")
  fails("did you mean 'hash'", run, "perft 3 hsah=1")
  fails("did you mean 'citadel'", run, "rules citadle")
  fails("did you mean 'notation'", run, "help notaton")
  fails("usage: perft DEPTH", run, "perft")
  fails("not closed", run, 'load "open')
end)

test("help has the other game's rules, and knows the agents by name", function()
  local page = run("help tavreli").text
  assert(run("rules tavreli", "help rules").text:find(page, 1, true))
  same(run("help classic").text, run("help agents").text)
end)

test("quotes, commas and comments in a line", function()
  for _, text in ipairs { "my game #3", "#3", "don't # go on", [["a" and "b"]], "'tis,  so", [["a" # b]], "x=1" } do
    same({ run("comment  " .. text .. " ").comments[1], run("tag Round " .. text).tags.Round }, { text, text })
  end
  same({ run('comment ""').comments, run('tag Round ""').tags }, { {}, {} })
  same({ run([[echo don't  "go" # on]]).echo, run([[echo "a # b" # c]]).echo }, { [[don't  "go"]], "a # b" })
  same(run([[comment "# \"a\""]]).comments, { [[# "a"]] })
  same(run([[comment “d  e”]]).comments, { "d  e" })
  same(run([[tag Event Турнир «Кремль»,  "2" # note]]).tags, { Event = [[Турнир «Кремль»,  "2" # note]] })
  same(run("perft\u{a0}1 # 2").nodes, 222)
  same(run("# nothing"), {})
end)

test("presets of your own are spelt out in files", function()
  stolb.preset("blitz", { "duel", dice = 2, limit = 40 })
  same(run("rules Blitz, split=no").rules, "duel,dice=2,split=off,limit=40")
  run("save own.stolb")
  assert(check.read("own.stolb"):find('[Rules "duel,dice=2,split=off,limit=40"]', 1, true))
end)

test("any place of a long game can be reached from any other", function()
  local rng, positions = stolb.rng(5), { [0] = run("position 2b1/****/****/w3", "position").position }
  for ply = 1, 300 do
    local moves = stolb.current():moves()
    positions[ply] = run(tostring(moves[rng:random(#moves)])).position
  end
  local ply = 300
  for _ = 1, 300 do
    local target = rng:random(0, 300)
    local command = rng:random(3) == 1 and "goto " .. target or target < ply and "back " .. ply - target or "forward " .. target - ply
    same(run(command).position, positions[target])
    ply = target
  end
end)
