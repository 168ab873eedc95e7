local check = require "check"
local test, same, near, fails, run = check.test, check.same, check.near, check.fails, check.run

local function total(chances)
  local sum = 0
  for _, chance in pairs(chances) do sum = sum + chance end
  return sum
end

local function rating(hint, move)
  for _, rated in ipairs(hint.moves) do
    if rated.move == move then return rated end
  end
end

test("every player gets a chance, and they add up", function()
  for _, rules in ipairs { "kremlin", "duel,dice=2,play=all,die=KN", "start=2b1/r3/1w2", "tavreli" } do
    for _, agent in ipairs { "depth=1", "depth=3", "classic,depth=2", "depth=2,ally=b" } do
      local hint = run("rules kremlin", "rules " .. rules, "hint " .. agent)
      near(total(hint.chances), 1)
      for _, rated in ipairs(hint.moves) do
        near(total(rated.chances), 1)
        if #hint.team == 1 then near(rated.chances.w, rated.value) end
      end
    end
  end
end)

test("results name the evaluation", function()
  for _, preset in ipairs { "kremlin", "citadel", "duel", "tavreli" } do
    same(run("rules " .. preset, "hint depth=1").eval, preset)
    same(run("hint classic,depth=1").eval, "classic")
  end
  same(run("rules duel,dice=2,limit=50", "explain depth=1").eval, "duel")
  same(run("match 2 search,depth=1 classic,depth=1 turns=2").agents[1].eval, "duel")
  same(run("position 3b/4/w3", "hint").eval, "classic")
  stolb.evaluation("level", function() return { w = 1, b = 1 } end)
  same(run("hint depth=1,eval=level").eval, "level")
  near(stolb.current():evaluate("eval=level").w, 0.5)
  assert(stolb.position():evaluate().w ~= stolb.position():evaluate("classic").w)
end)

test("top= keeps the first moves", function()
  local all, top = run("roll N", "hint"), run("hint top=3 search")
  same(top.moves, { table.unpack(all.moves, 1, 3) })
  fails("top must be", run, "hint top=0")
end)

test("the quickest win comes first, and the slowest loss", function()
  local hint = run("rules die=Q", "position w1b/3/w1w w Q", "hint depth=3")
  for i, rated in ipairs(hint.moves) do same(stolb.current():play(rated.move):result() ~= nil, i <= 3) end
  same(hint.moves[4].value, 1.0)
  for seed = 1, 20 do assert(stolb.current():play(stolb.current():choose("depth=3", stolb.rng(seed))):result()) end
  for _, agent in ipairs { "depth=6", "perfect" } do
    local lengths = {}
    for i, rated in ipairs(run("position b1b/3/w2 w Q", "hint " .. agent).moves) do
      same(rated.value, 0.0)
      lengths[i] = 1
      while stolb.current():play(rated.move):run("odds " .. lengths[i]).probability < 1 do lengths[i] = lengths[i] + 1 end
      assert(i == 1 or lengths[i] <= lengths[i - 1])
    end
    assert(lengths[1] > lengths[#lengths])
  end
end)

test("the filters hide no forced win in three moves, and claim no loss that is none", function()
  local rng, forced = stolb.rng(7), 0
  for _ = 1, 60 do
    local position = stolb.position("b1b/3/www", "die=R")
    for _ = 1, 2 + rng:random(4) do position = position:result() and position or position:play(position:throw(rng):choose("random", rng)) end
    if not position:result() then
      local value = position:run("hint depth=5").value
      same(value == 1, position:run("odds 5").probability == 1)
      same(value == 0, position:run("odds 5 side=" .. (position.side == "w" and "b" or "w")).probability == 1)
      forced = forced + (value == 1 and 1 or 0)
    end
  end
  assert(forced > 5)
end)

test("greedy takes a win, whatever its score", function()
  local hint = run("rules citadel", "position b3/1ww1/1w2/b1w1 w R", "hint greedy")
  same({ hint.moves[1].move, hint.moves[1].loss }, { "Rc1-c2", 0.0 })
  assert(hint.moves[1].value < hint.moves[2].value)
  same(run("rollout 20").turns.longest, 1)
end)

test("explain ranks a move, and its chances are the mean of the replies'", function()
  local hint = run("roll Q", "hint depth=2")
  for _, depth in ipairs { 2, 3 } do
    local explained, mean, probability = run("explain Qb1-b7 depth=" .. depth), 0, 0
    for _, reply in ipairs(explained.replies) do
      mean, probability = mean + reply.probability * reply.chances.b, probability + reply.probability
      assert(stolb.current():play("Qb1-b7"):with_roll(reply.roll):play(reply.move))
    end
    same({ #explained.replies, explained.line }, { 6, { "Qb1-b7" } })
    near(probability, 1)
    near(explained.chances.b, mean)
  end
  local explained = run("explain Qb1-b7 depth=2")
  same(hint.moves[explained.rank].move, "Qb1-b7")
  near(explained.loss, rating(hint, "Qb1-b7").loss)
  near(explained.chances.w, rating(hint, "Qb1-b7").value)
  explained = run("explain")
  same({ explained.move, explained.loss }, { run("hint").moves[1].move, 0.0 })
end)

test("explain gives the towers that the next move can take", function()
  local threats = run("position 3b/4/4/w1w1", "explain Kc1-d2").threats
  same({ threats[1].square, threats[2].square, #threats }, { "a1", "d2", 2 })
  near(threats[1].probability, 1 / 3)
  near(run("rules dice=2", "explain KK:Kc1-d2").threats[2].probability, 5 / 9)
  same(run("rules play=all", "explain KN:Kc1-d2").threats, {})
  same(run("position 2/wb w KK", "explain Ka1-b1").replies, {})
  local passed = run("rules tavreli", "position 4k3/8/8/8/3p4/8/4P3/4K3 w", "explain e2-e4")
  same({ passed.threats, passed.line[1], passed.line[2] }, { { { square = "e4", probability = 1.0 } }, "e2-e4", passed.replies[1].move })
  local mate = run("position 7k/8/5K2/8/8/8/8/1(NR)6 w", "explain b1-b8 depth=5")
  same({ mate.chances.w, mate.replies[1].chances.w, mate.mate, #mate.line }, { 1.0, 1.0, 3, 5 })
  fails("one move, which comes first", run, "explain classic b1-b8")
  fails("illegal move", run, "explain e2-e5")
  fails("needs chances", run, "explain greedy")
end)

test("rollout plays each move out on the same dice", function()
  local result = run("rules duel", "rollout 30 moves=Qa2-a5,Nb1-c3, Ra2-a5 save=moves.stolb")
  same({ result.games, #result.moves, result.moves[2].move }, { 30, 3, "Nb1-c3" })
  same(result.moves[1].share, result.moves[3].share)
  near(result.moves[2].share, run("play Nb1-c3", "rollout 30 turns=999").seats.w.share)
  same(run("load moves.stolb 2", "history").moves[1], "Nb1-c3")
  same(run("position 2/wb w K", "rollout 5 moves=Ka1-b1").moves[1].share, 1.0)
  fails("twice", run, "rollout 5 moves=Ka1-b1,Ka1-b1")
  fails("illegal move", run, "rollout 5 moves=Ka1-b1,Qa1-b2")
end)

test("luck=off narrows the interval, which still covers the truth", function()
  local function width(seat) return seat.high - seat.low end
  run("rules duel")
  assert(width(run("rollout 100 luck=off").seats.w) < 0.6 * width(run("rollout 100").seats.w))
  run("position 1b1/3/w1w")
  for _, agent in ipairs { "greedy", "random", "classic,depth=1" } do
    local truth, covered, mean = run("rollout 40000 agent=" .. agent).seats.w.share, 0, 0
    for seed = 1, 200 do
      local seat = run(("rollout 60 luck=off agent=%s seed=%d"):format(agent, seed)).seats.w
      covered, mean = covered + (seat.low <= truth and truth <= seat.high and 1 or 0), mean + seat.share / 200
    end
    near(covered, 190, 10)
    near(mean, truth, 0.012)
  end
  fails("no dice", run, "rules tavreli", "rollout 2 luck=off")
end)

test("review rows carry their position, and each player gets an error rate", function()
  local review = run("rules duel", "play Qa2-a4 Nb6-a4 Pb2-b3", "review depth=1")
  same(review.moves[2].position, "bbbbbb/bbbbbb/w5/6/1wwwww/wwwwww b N 1")
  near(review.players.w.error_rate, (review.moves[1].loss + review.moves[3].loss) / 2)
  same(stolb.position(review.moves[2].position, "duel"):run("hint depth=1").moves[1].move, review.moves[2].best)
end)

test("perfect has the values of solve, and wins as often as they say", function()
  local solved = run("position 2b/3/ww1", "solve").probability
  local hint = run("hint perfect")
  near(hint.value, solved, 1e-6)
  near(total(hint.chances), 1)
  near(run("rollout 2000 agent=perfect").seats.w.share, solved, 0.03)
  near(run("explain perfect").chances.w, hint.moves[1].value, 1e-5)
  fails("two players", run, "position r1b/3/w2", "hint perfect")
  fails("do not fit in 1 MB", run, "rules duel", "solve memory=1")
end)

test("a trained net learns a solved board, and training goes on from its file", function()
  local function loss(agent)
    local sum, rng = 0, stolb.rng(9)
    for _ = 1, 100 do
      local position = stolb.current():throw(rng)
      while not position:result() do
        sum = sum + rating(position:run("hint perfect"), tostring(position:choose(agent, rng))).loss
        position = position:play(position:choose("greedy", rng))
        position = position:result() and position or position:throw(rng)
      end
    end
    return sum
  end
  same(run("position bb1/3/1ww", "train 'My Net, 1' games=1").games, 1)
  local before = loss("depth=1,net=My Net, 1")
  local trained = run("position bb1/3/1ww", "train 'My Net, 1' games=4000")
  same({ trained.games, trained.total, trained.file }, { 4000, 4001, "My Net, 1" })
  assert(loss("search,net=My Net, 1,depth=1") < before / 2)
end)

test("a net that is foreign or damaged is refused, and never overwritten", function()
  run("rules duel", "train duel.net games=1")
  local bytes = check.read("duel.net")
  fails("duel (Kremlin checkers on 6x6, players wb), not for this position of kremlin (Kremlin checkers on 8x8",
    run, "rules kremlin", "hint net=duel.net")
  fails("not for this position of tavreli", run, "rules tavreli", "train duel.net games=1")
  fails("the net is for", stolb.current().choose, stolb.current(), "net=duel.net")
  run("rules duel")
  for cause, text in pairs {
    ["not a net"] = "1. Qa2-a5", ["cut off"] = bytes:sub(1, -2), ["checksum"] = bytes:sub(1, 9999) .. "??" .. bytes:sub(10002),
    ["format 3"] = bytes:sub(1, 8) .. "\3" .. bytes:sub(10),
  } do
    fails(cause, run, "hint net=" .. check.write("bad.net", text))
    fails(cause, run, "train bad.net games=1")
    same(check.read("bad.net"), text)
  end
  same(check.read("duel.net"), bytes)
  fails("missing.net", run, "hint net=missing.net")
  fails("net= is for search", run, "hint classic,net=duel.net")
  fails("needs a value", run, "hint search,net=")
  fails("no/such", run, "train no/such/folder.net")
end)

test("a script's agent hides a built-in one that came after release 1.0", function()
  for _, name in ipairs { "classic", "perfect" } do
    stolb.agent(name, function(position) return position:moves()[2] end)
    same(run("roll N", "hint " .. name).moves[1].move, tostring(stolb.current():moves()[2]))
  end
end)

test("hint gives chances for every agent", function()
  for _, agent in ipairs { "greedy", "random" } do
    local hint = run("rules duel", "roll N", "hint " .. agent)
    local best = hint.moves[1]
    check.near(best.chances.w, stolb.current():play(best.move):evaluate().w)
    check.near(hint.chances.w + hint.chances.b, 1)
  end
end)
