local check = require "check"
local test, same, near, fails, run = check.test, check.same, check.near, check.fails, check.run

test("hint ranks best first, with ties in byte order", function()
  local hint = run("position 3b/4/1(bbb)2/w3 w Q", "hint depth=2")
  same({ hint.moves[1].move, hint.depth, #hint.moves }, { "Qa1-b2", 2, #stolb.current():moves() })
  for i = 2, #hint.moves do
    local better, worse = hint.moves[i - 1], hint.moves[i]
    assert(better.value > worse.value or better.value == worse.value and better.move < worse.move)
    near(worse.loss, hint.moves[1].value - worse.value)
  end
  local greedy = run("hint greedy").moves
  same({ greedy[1].value, greedy[2].value, greedy[2].move }, { 0.0, -3.0, "Qa1-a2" })
end)

test("without a roll, hint gives the best move of each", function()
  local hint = run("rules duel,dice=2", "position 2/wb", "hint depth=1")
  same({ #hint.moves, hint.moves[1].move, hint.moves[1].value, hint.moves[21].roll }, { 21, "KB:Ka1-b1", 1.0, hint.moves[21].move:sub(1, 2) })
  assert(run("hint search,nodes=5000").nodes <= 5000)
end)

test("odds for another side, and deeper than a fraction fits", function()
  same(run("position 2/wb", "odds 2 side=b").fraction, "1/4")
  local deep = run("odds 100")
  same(deep.fraction, nil)
  near(deep.probability + run("odds 100 side=b").probability, 1)
end)

-- The true share of random play, by iterating its Markov chain.
local function true_share(start)
  local positions, values = { start }, { [start:key()] = 0 }
  for _, position in ipairs(positions) do
    for _, move in ipairs(position:moves()) do
      local child = position:play(move)
      if not values[child:key()] then positions[#positions + 1], values[child:key()] = child, 0 end
    end
  end
  for _ = 1, 150 do
    for _, position in ipairs(positions) do
      local result = position:result()
      local value = result and result.winners[1] == "w" and 1 or 0
      for _, throw in ipairs(result and {} or position:rolls()) do
        local moves = position:with_roll(throw.roll):moves()
        for _, move in ipairs(moves) do value = value + throw.probability / #moves * values[position:play(move):key()] end
      end
      values[position:key()] = value
    end
  end
  return values[start:key()]
end

test("the 95% interval covers the true value about 95 times in 100", function()
  run("position 2/wb")
  local truth, covered = true_share(stolb.current()), 0
  for seed = 1, 1000 do
    local seat = run("rollout 300 agent=random seed=" .. seed).seats.w
    if seat.low <= truth and truth <= seat.high then covered = covered + 1 end
  end
  near(covered, 950, 21)
end)

test("cut games are decided by the score, and ties are split", function()
  local result = run("position w*b/***", "rollout 10 turns=7")
  same({ result.endings.cut, result.turns.mean, result.seats.w.share }, { 10, 7.0, 0.5 })
  same(run("rules limit=4", "rollout 10").endings.limit, 10)
end)

test("a match rotates the seats over the same dice, and saves its games", function()
  local result = run("rules duel", "match 4 greedy random turns=6 save=m.stolb")
  near(result.agents[1].share + result.agents[2].share, 1)
  local whites, dice = {}, {}
  for game in stolb.games("m.stolb") do
    whites[#whites + 1], dice[#dice + 1] = game:tag("White"), ""
    for place in game:line() do dice[#dice] = dice[#dice] .. place:move().roll end
  end
  same(stolb.games("m.stolb")():last():result().reason, "cut")
  same(whites, { "greedy", "random", "greedy", "random" })
  assert(#dice[1] == 6 and dice[1] == dice[2] and dice[3] == dice[4] and dice[1] ~= dice[3])
end)

test("requests that make no sense get a clear message", function()
  fails("the number of games must be a whole number from 1", run, "rollout 0")
  fails("4 here, not 2", run, "match 10 greedy random")
  fails("unknown agent 'clever'", run, "hint clever")
  fails("time must be a number above 0", run, "hint search,time=0")
  fails("no moves to review", run, "review")
  run("position 2/1(bw)")
  for _, line in ipairs { "hint", "rollout 5", "match 2 greedy greedy", "versus", "roll" } do fails("the game is over: white wins", run, line) end
end)

test("versus throws the dice and replies, and undo takes back both", function()
  local seats = run("versus greedy r=search,depth=1").seats
  same(seats, { w = "person", r = "search,depth=1", b = "greedy", g = "greedy" })
  local before = stolb.current()
  assert(before.roll)
  local played = run(tostring(before:moves()[1])).played
  same({ #played, played[2].agent, stolb.current().side }, { 4, "search,depth=1", "w" })
  assert(stolb.current().roll)
  run("undo")
  assert(stolb.current() == before)
  same(#run(tostring(before:moves()[1]), "back 4", "Nb1-c3").played, 1)
  same(#run("versus").played, 3)
  assert(run("position w*b/***", "versus").ending:find("paused"))
  same(run("rules duel", "versus w=greedy b=random").reason, "capture")
end)

test("when the clock runs out the score decides, and the record says so", function()
  run("rules duel", "Ra2-a5", "versus w=person b=person clock=0,002")
  os.execute("sleep 0.2")
  same(run(tostring(stolb.current():moves()[1])).reason, "time")
  same(run("undo", "status").over, false)
  local status = run("redo", "save timed.stolb", "load timed.stolb", "status")
  same({ status.winners, status.reason, run("history").moves }, { { "w" }, "time", { "Ra2-a5" } })
end)

test("in Tavreli each player has a clock, and loses when it runs out", function()
  run("rules tavreli", "versus w=person b=person clock=0.03", "b1-c3")
  os.execute("sleep 1.9")
  local status = run("status")
  same({ status.reason, status.winners }, { "time", { "w" } })
  same(run("undo", "status").over, false)
  same(run("redo", "back", "status").turns, 0)
  check.fails("give one", run, "new", "versus clock=1 tc=60")
end)

test("a move adds the increment, and a clock stands still out of turn and in a pause", function()
  local clocks = run("rules kremlin", "versus w=person r=person b=random g=random tc=1000+5000", "best random", "status").clocks
  assert(clocks.w > 5000 and clocks.w < 6000 and clocks.r < 1000)
  same({ clocks.b, run("status").clocks.w }, { 1000.0, clocks.w })
  same(run("back", "status").clocks, run("status").clocks)
  for _, bad in ipairs { "0", "0+1", "+1", "1+", "1+-1", "40/60", "1+1+1", "1:30" } do
    check.fails("tc must be", run, "versus tc=" .. bad)
  end
  for text, tag in pairs { ["60"] = "60+0", ["1,5+0"] = "1.5+0", ["10+0.10"] = "10+0.1" } do
    run("new", "versus w=person tc=" .. text, "save clocked.stolb replace=on")
    assert(check.read("clocked.stolb"):find('[TimeControl "' .. tag .. '"]', 1, true))
  end
end)

test("review marks a blunder, adds the better move, and totals loss and luck", function()
  run("position 3b/4/1(bbbbb)2/w3", "Qa1-a2", "comment mine", "Kb2-a2")
  local review = run("review")
  local first = review.moves[1]
  same({ first.mark, first.best, review.moves[2].loss, review.players.w.mistakes }, { "??", "Qa1-b2", 0.0, 1 })
  assert(first.luck > 0 and review.players.w.loss == first.loss)
  local once = tostring(stolb.current_game())
  assert(once:gsub("\n", " "):find("Qa1%-a2%?%? %b{} {mine} {review: [%d.]+%% worse than Qa1%-b2} %(1%. Qa1%-b2%)"))
  run("review", "save r.stolb", "load r.stolb", "review")
  same(tostring(stolb.current_game()), once)
end)

test("luck averages to nothing over the rolls", function()
  local total = 0
  for _, throw in ipairs(stolb.position(nil, "duel,die=QNPP"):rolls()) do
    run("rules duel,die=QNPP", "roll " .. throw.roll)
    total = total + throw.probability * run(tostring(stolb.current():moves()[1]), "review depth=1").moves[1].luck
  end
  near(total, 0)
end)

test("generate covers every case, the same for the same seed", function()
  local result = run("rules citadel,dice=2,play=all,stack=on,limit=30", "generate g.epd positions=20 depth=2")
  local cases = 0
  for _, positions in pairs(result.coverage) do cases = cases + math.min(positions, 1) end
  same({ cases, result.uncovered, run("suite g.epd").passed }, { 19, {}, 20 })
  local endings = 0
  for position in stolb.positions("g.epd") do endings = endings + position:run("stats 1").depths[1].endings end
  assert(endings > 0)
  run("generate again.epd positions=20 depth=2")
  same(check.read("again.epd"), check.read("g.epd"))
  assert(table.concat(run("rules kremlin", "position wb/2", "generate g.epd").uncovered) == "knight")
end)
