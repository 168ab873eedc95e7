-- Tavreli's analysis: analyse, follow, mate, what is known for certain, and the review.
local check = require "check"
local test, same, near, fails, run = check.test, check.same, check.near, check.fails, check.run

local function at(text, options) return stolb.position(text, "tavreli" .. (options or "")) end

local function firsts(rows)
  local moves = {}
  for i, row in ipairs(rows) do moves[i] = row.move end
  return moves
end

test("analyse gives the best lines in order, each of legal moves", function()
  local result = run("rules tavreli", "analyse depth=5 lines=4")
  same({ result.depth, #result.lines, result.chances }, { 5, 4, result.lines[1].chances })
  local seen = {}
  for i, row in ipairs(result.lines) do
    assert(not seen[row.move] and row.line[1] == row.move and #row.line > 1)
    assert(i == 1 or row.chances.w <= result.lines[i - 1].chances.w)
    near(row.chances.w + row.chances.b, 1)
    seen[row.move] = stolb.current():play(table.unpack(row.line))
  end
  same(run("analyze depth=5 lines=4").lines, result.lines)
  same(#run("analyse depth=2").lines, 3)
  same(#run("analyse depth=1 lines=999").lines, #stolb.current():moves())
  assert(run("analyse depth=6 lines=1").nodes < run("hint depth=6").nodes / 3)
  fails("lines must be", run, "analyse lines=0")
  fails("needs search or classic", run, "analyse greedy")
end)

test("analyse ends by itself without a terminal, and works with dice", function()
  local mate = run("rules tavreli", "position k7/8/2K5/8/8/8/8/7R w", "analyse").lines
  same({ mate[1].mate, mate[2].mate, mate[3].mate, #mate[3].line }, { 2, 2, 3, 5 })
  local hint, result = run("rules duel", "hint depth=2"), run("analyse depth=2 lines=6")
  same({ firsts(result.lines), result.chances }, { firsts(hint.moves), hint.chances })
  same(firsts(run("roll N", "analyse depth=2").lines), firsts(run("hint depth=2 top=3").moves))
end)

test("follow adds a line as a variation, and makes its first move", function()
  local lines = run("rules tavreli", "play a2-a3 a7-a6", "goto 0", "analyse depth=4").lines
  same(run("follow 2").position, tostring(at():play(lines[2].move)))
  same(run("forward " .. #lines[2].line - 1).position, tostring(at():play(table.unpack(lines[2].line))))
  same(run("follow").position, tostring(at():play(lines[1].move)))
  same(#run("goto 0", "variations").variations, 3)
  fails("from 1 to 3", run, "follow 4")
  fails("another position", run, "position 7k/8/8/8/8/8/8/KQ6 w", "follow")
  local hint = run("rules duel", "hint depth=1")
  same(run("follow 3").position, tostring(stolb.position(nil, "duel"):play(hint.moves[3].move)))
  same(run("follow 1").position, tostring(stolb.position(nil, "duel"):play(hint.moves[1].move)))
  same(run("undo", "undo", "history").moves, {})
end)

test("mate lists every key with its shortest distance", function()
  local keys = run("rules tavreli", "position k7/8/2K5/8/8/8/8/7R w", "mate 3").keys
  same({ #keys, keys[1].mate, keys[2].mate, keys[3].mate }, { 12, 2, 2, 3 })
  same(firsts(run("mate 2").keys), { "c6-b6", "c6-c7" })
  same(run("follow 2", "forward 2", "status").reason, "mate")
  same(run("goto 0", "mate 1").keys, {})
  fails("no line to follow", run, "follow")
  same(at("k7/8/2K5/8/8/8/8/7R w", ",limit=2"):run("mate 2").keys, {})
  same(#at("k7/8/2K5/8/8/8/8/7R w", ",limit=3"):run("mate 2").keys, 2)
  fails("number of moves", run, "mate 0")
  fails("without dice", run, "rules duel", "mate 1")
end)

test("hint and explain give the true distance to being mated", function()
  local position = at "8/8/(P=QRQ)7/8/8/4K3/8/k7 b"
  for _, result in ipairs { position:run("hint").moves[2], position:run("explain a1-b2") } do
    same({ result.move, result.mate, #result.line }, { "a1-b2", -2, 4 })
    same(position:play(table.unpack(result.line)):result().reason, "mate")
  end
end)

test("a position in which nobody can mate is rated at a half", function()
  for _, position in ipairs {
    at "8/8/3k4/8/8/2K5/8/8 w", at "8/8/3k4/8/8/2K5/8/N7 b", at "8/8/3k4/8/8/2(BK)5/8/n7 w", at "8/8/3k4/8/8/2K5/P=N7/8 w",
    at("8/8/3k4/8/8/2(QRK)5/8/8 w", ",split=off"), at("8/8/3k4/8/7b/2K5/8/B1B5 w", ",split=off,stack=off"),
  } do
    for _, agent in ipairs { "search", "classic" } do
      same(position:evaluate(agent), { w = 0.5, b = 0.5 })
      for _, rated in ipairs(position:run("hint " .. agent .. ",depth=3").moves) do same(rated.value, 0.5) end
    end
  end
  assert(at("8/8/3k4/8/8/2(QK)5/8/8 w"):run("hint depth=3").value > 0.9)
  same(at("kb6/8/1K6/8/8/8/8/5B2 w", ",stack=off"):run("mate 1").keys[1].move, "f1-g2")
end)

test("a bare volkhv is lost to a ratoborets, and the default player mates it", function()
  for _, position in ipairs { at "8/8/3k4/8/8/2K5/8/R7 w", at "8/8/3K4/8/8/2k5/8/q7 w" } do
    local chances = position:run("hint depth=2").chances
    assert(math.max(chances.w, chances.b) > 0.99)
    same(position:run("rollout 4 agent=search seed=1 turns=120").endings.mate, 4)
  end
end)

test("explain searches its move as deep as the best, and names a mate that it misses", function()
  local explained = at("4k3/8/8/8/8/8/8/R3K2R w KQ"):run("explain h1-h2 nodes=20000")
  same(explained.best_mate, 2)
  assert(#at():run("explain a2-a3 nodes=50000").line >= at():run("explain nodes=50000").depth - 1)
end)

test("a lead is worth less as the limit comes near", function()
  local function chance(options) return at("4k3/8/8/8/8/8/8/Q3K3 w", options):run("hint depth=3").value end
  near(chance ",limit=10", 0.5, 0.03)
  assert(chance ",limit=10" < chance ",limit=30" and chance ",limit=30" < chance ",limit=100")
  near(chance ",limit=1000", chance "", 0.005)
  near(at("4k3/8/8/8/8/8/8/Q3K3 w", ",limit=4"):evaluate().w, 0.5, 0.01)
end)

test("the games of a rollout differ, and a seed repeats them", function()
  local result, games = run("rules tavreli", "rollout 100 agent=search,depth=2 seed=1 turns=30 save=varied.stolb"), {}
  local distinct = 0
  for game in stolb.games("varied.stolb") do
    local moves = tostring(game):gsub("%b[]", "")
    distinct, games[moves] = distinct + (games[moves] and 0 or 1), true
  end
  assert(distinct >= 95, distinct)
  same(run("rollout 100 agent=search,depth=2 seed=1 turns=30").turns, result.turns)
end)

local GAME = "play e2-e4 e7-e5 g1-f3 d8-h4 f3-h4 b8-c6 a2-a3 a7-a6 d1-g4 d7-d6 h2-h3 c8-g4"

test("a review's losses are what its chances fall by, and a mistake has its lines", function()
  local review = run("rules tavreli", GAME, "review nodes=5000")
  local before, marked = review.chances, 0
  for i, row in ipairs(review.moves) do
    near(before[row.side] - row.chances[row.side], row.loss, 1e-9)
    same({ row.number, row.luck, row.line ~= nil, row.refutation ~= nil }, { (i + 1) // 2, 0.0, row.mark ~= nil, row.mark ~= nil })
    if row.mark then
      marked = marked + 1
      same(row.line[1], row.best)
      assert(at(row.position):play(table.unpack(row.line)))
      assert(at(row.position):play(row.move, table.unpack(row.refutation)))
    end
    before = row.chances
  end
  assert(marked >= 2)
  same({ review.moves[4].mark, review.moves[4].refutation[1] }, { "??", "f3-h4" })
  run("save reviewed.stolb")
  local text = check.read("reviewed.stolb"):gsub("%s+", " ")
  assert(text:find("better line " .. table.concat(review.moves[4].line, " ") .. "; refutation f3-h4", 1, true))
  assert(text:find("(2... " .. review.moves[4].best .. " 3. " .. review.moves[4].line[2], 1, true))
end)

test("a second review replaces the first one's lines, and keeps the user's", function()
  run("rules tavreli", GAME, "review depth=2", "save direct.stolb")
  run("new", GAME, "review nodes=5000", "save first.stolb", "load first.stolb", "review depth=2", "save again.stolb")
  same(check.read("again.stolb"), check.read("direct.stolb"))
  local line = run("new", GAME, "review nodes=5000").moves[4].line
  run("goto 3", "play " .. table.concat(line, " "), "comment mine", "goto 3", "play d8-h4", "review depth=1", "save kept.stolb")
  assert(check.read("kept.stolb"):find("{mine}", 1, true))
  local own = run("new", GAME, "goto 3", "play " .. table.concat(line, " "), "goto 3", "play d8-h4", "review nodes=5000")
  same(own.moves[4].line, line)
  run("review nodes=50", "goto 3")
  for _, move in ipairs(line) do
    assert(#run("variations").variations > 0)
    run("play " .. move)
  end
end)

test("the user's mark replaces a review's", function()
  same(run("rules tavreli", GAME, "review depth=1").moves[4].mark, "??")
  run("goto 4", "mark !")
  same(stolb.current_game():mark(), "!")
end)

test("a missed mate is marked, however little it loses", function()
  run("rules tavreli", "position 7k/8/6K1/8/8/8/8/R7 w", "play a1-b1 h8-g8 b1-b8")
  for _ = 1, 2 do
    local rows = run("review nodes=2000").moves
    same({ rows[1].mark, rows[1].mate, rows[1].line, rows[1].loss, rows[3].mark }, { "?!", 1, { "a1-a8" }, 0.0, nil })
    run("save missed.stolb replace=on", "load missed.stolb")
    same(select(2, check.read("missed.stolb"):gsub("%?!", "")), 1)
  end
end)

test("with dice, a mistake's refutation is the best move of the next roll", function()
  local rows = run("rules duel", "play Qa2-a4 Nb6-a4 Pb2-b3", "review depth=1").moves
  same({ rows[1].line, rows[1].refutation }, { { rows[1].best }, { rows[2].best } })
end)
