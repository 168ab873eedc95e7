-- Games that are written in Lua: the two that come with stolb, and every tool on them.
local check = require "check"
local test, same, fails, run = check.test, check.same, check.fails, check.run
local ROOT = os.getenv("ROOT") .. "/"

local function texts(moves)
  local list = {}
  for i, move in ipairs(moves) do list[i] = tostring(move) end
  return list
end

test("Lasca has the published counts", function()
  local suite = run(("suite %stests/data/lasca.epd depth=9"):format(ROOT))
  same({ suite.passed, suite.failed }, { 41, 0 })
  same(run("rules lasca", "perft 11 hash=4").nodes, 37124)
end)

local function random_options(rng)
  local function pick(...) return (select(rng:random(select("#", ...)), ...)) end
  return ("start=%s,die=%s,dice=%d,play=%s,pawn=%s,split=%s,stack=%s,citadel=%s,score=%s,limit=%d,capture=%s"):format(
    pick("b2g/4/4/w2r", "1bb*/4/r3/ww2", "bb/2/2/ww", "w5/6/6/5b"), pick("KQRBNP", "PPN", "QR", "KBP"), pick(1, 1, 2, 3),
    pick("one", "all"), pick("forward", "any"), pick("on", "on", "off"), pick("on", "off"), pick("on", "off", "off"),
    pick("free", "held", "towers"), pick(0, 0, 5), pick("free", "must"))
end

test("kremlin.lua is the built-in game, under random positions and options", function()
  local rng, compared, ended = stolb.rng(21), 0, 0
  for number = 1, 25 do
    local options = random_options(rng)
    run("rules kremlin," .. options, ("generate %d.epd positions=6 depth=1"):format(number))
    for built_in in stolb.positions(number .. ".epd") do
      local written = stolb.position(tostring(built_in), "kremlin-lua," .. options)
      local moves = built_in:moves()
      same({ tostring(written), texts(written:moves()), written:result(), written:scores() },
        { tostring(built_in), texts(moves), built_in:result(), built_in:scores() })
      for _ = 1, math.min(#moves, 4) do
        local move = tostring(moves[rng:random(#moves)])
        same(tostring(written:play(move)), tostring(built_in:play(move)))
      end
      if #moves > 0 and #moves < 60 then
        same(written:run("stats 2").depths, built_in:run("stats 2").depths)
        same(written:run("odds 2").fraction, built_in:run("odds 2").fraction)
        compared = compared + 1
      end
      ended = ended + (built_in:result() and 1 or 0)
    end
  end
  assert(compared > 40 and ended > 0, compared)
end)

test("solve and perfect agree with the built-in game", function()
  for _, options in ipairs { "start=2b/3/w2", "start=1b/2/w1,dice=2,play=all" } do
    local own, built_in = run("rules kremlin-lua," .. options, "solve"), run("rules kremlin," .. options, "solve")
    assert(math.abs(own.probability - built_in.probability) < 1e-5)
  end
  same(run("rules lasca,start=7/7/b6/7/7/7/2W1W2", "hint perfect").moves[1].value, 1.0)
end)

test("a route is read however it is typed", function()
  local position = stolb.position("7/3b3/7/1b1b3/7/1b1b3/w1W4 w", "lasca")
  same(texts(position:moves()), { "a1-c3-a5", "a1-c3-e5-c7", "c1-a3-c5-e3-c1", "c1-a3-c5-e7", "c1-e3-c5-a3-c1", "c1-e3-c5-e7" })
  for typed, meant in pairs { ["a1:c3:a5"] = "a1-c3-a5", A1xC3xE5xC7 = "a1-c3-e5-c7", ["a1-c7"] = "a1-c3-e5-c7",
    c7 = "a1-c3-e5-c7", ["c1 - e3 - e7!"] = "c1-e3-c5-e7", ["с1-а3-е7"] = "c1-a3-c5-e7" } do
    same(tostring(position:play(typed)), tostring(position:play(meant)))
  end
  fails("it could be c1-a3-c5-e7, c1-e3-c5-e7", position.play, position, "c1-e7")
  fails("capturing is compulsory", position.play, position, "a1-c3")
  same(tostring(position:play("a1-c7")), "2(bbbW)4/7/7/1b5/7/3b3/2W4 b - 1")
end)

check.write("big.lua", [[
local stolb = require "stolb"
stolb.variant {
  name = "big", start = "11b/12/12/12/12/5**5/12/12/12/12/12/(www)11", die = "1233", dice = 2,
  pieces = { man = { w = "w", b = "b" }, lord = { w = "L", b = "l" } }, options = { far = { 4, 1 }, crown = true },
  moves = function(p, add, face)
    for _, from in ipairs(p:towers(p.side)) do
      for _, ray in ipairs(p:rays("queen")[from]) do
        local to = ray[tonumber(face) * p.options.far - 1]
        if to then add(from, to, 1) end
        if to and p.options.crown and p:to_go(to) == 0 then add(from, to, 1, "L") end
      end
    end
    if #p:towers() == 2 and p.height.f1 == 0 then add { "f1" } end
  end,
  play = function(p, move)
    if #move == 1 then return p:put(move.to, p.side) end
    p:carry(move.from, move.to, move.count)
    if move.choice then p:promote(move.to, "lord") end
  end,
}]])

test("a large board, numbered dice, choices and drops survive a file", function()
  run("rules big.lua", "play 13:3a1(1)-a12=L 11:1l12-l9 12:2a1(1)-h1", "save big.stolb", "save big.epd", "save big.svg", "save big.html")
  local position = "L11/12/12/11b/12/5**5/12/12/12/12/12/w6w4 b - 3"
  same(run("rules duel", "load big.stolb", "goto end").position, position)
  same(run("load big.epd").position, position)
  same(run("new", "play 22:2f1").position, "11b/12/12/12/12/5**5/12/12/12/12/12/(www)4w6 b - 1")
  same(run("rules far=1,crown=off").rules, "big,crown=off,far=1")
  assert(stolb.current():draw():find("12 |", 1, true))
  same(run("rules big.lua", "conform positions=10").fault, nil)
  same(run("board 10x11", "put j11 bL a1 b", "mirror ranks").position, "w9/10/10/10/10/10/10/10/10/10/9(wl) b - 0")
end)

check.write("tour.lua", [[
local stolb = require "stolb"
local function tour(from, rank)
  local route = { from }
  for file in ("bcdefghijkl"):gmatch(".") do table.move({ file .. rank, file .. rank + 1 }, 1, 2, #route + 1, route) end
  return route
end
stolb.variant {
  name = "tour", start = "b11/12/w11/12/12/12/12/12/12/12/12/12", endings = { "arrival" },
  moves = function(p, add)
    local from = p:towers(p.side)[1] or "a1"
    if from == "a10" then add(tour(from, 10)) end
    if from:find("^a") and from ~= "a1" then add(from, "a1") end
  end,
  result = function(p) return p.owner.l11 end,
}]])

test("the longest routes survive a file, and a second review", function()
  local tour = tostring(run("rules tour.lua") and stolb.current():moves()[2])
  assert(#tour > 90, tour)
  local position = run("play " .. tour, "save tour.stolb", "goto end").position
  same(run("new", "load tour.stolb", "goto end").position, position)
  run("new", "play a10-a1", "review depth=2")
  local reviewed = tostring(stolb.current_game())
  assert(reviewed:find("worse than", 1, true), reviewed)
  run("review depth=2")
  same(tostring(stolb.current_game()), reviewed)
  same(run("quiz", "quiz skip").answers[1].line, { tour })
  run("new", "puzzles tour.epd from=tour.stolb judge=search,depth=2", "quiz tour.epd")
  same(run("play " .. tour).quiz.right, 1)
end)

test("the search proves wins, and analysis, review and matches work", function()
  local keys = run("rules lasca", "position 7/7/b6/7/7/7/2W1W2 w", "mate 3").keys
  same(run("odds " .. 2 * keys[1].mate - 1).probability, 1.0)
  same(run("odds " .. 2 * keys[1].mate - 2).probability, 0.0)
  same(run("hint depth=6").moves[1].mate, keys[1].mate)
  same(stolb.current():play(table.unpack(keys[1].line)):result(), { reason = "stuck", winners = { "w" } })
  same(#run("new", "analyse depth=4 lines=2").lines, 2)
  local match = run("match 10 search,depth=3 random seed=1 save=lasca.stolb")
  same({ match.agents[1].share, match.endings.stuck }, { 1.0, 10 })
  assert(run("load lasca.stolb 1", "review depth=3").players.b.mistakes > 0)
  same(#run("new", "book lasca.stolb").moves > 1, true)
end)

test("alpha-beta gives the value of a plain minimax", function()
  local function minimax(position, depth)
    local moves, quiet = position:moves(), false
    for _, move in ipairs(moves) do quiet = quiet or not move.capture end
    if #moves == 0 or (depth <= 0 and quiet and #moves > 1) then return position:evaluate("classic")[position.side] end
    local best = 0
    for _, move in ipairs(moves) do
      best = math.max(best, 1 - minimax(position:play(move), depth - ((#moves > 1 or depth <= 0) and 1 or 0)))
    end
    return best
  end
  for position in stolb.positions(ROOT .. "tests/data/lasca.epd") do
    for _, row in ipairs(position:run("hint classic,depth=2").moves) do
      assert(math.abs(row.value - (1 - minimax(position:play(row.move), 1))) < 1e-3, tostring(position))
    end
  end
end)

test("teams win together, and share their chances", function()
  check.write("teams.lua", 'local game = require "kremlin" game.name, game.teams = "teams", { "wb", "rg" } stolb.variant(game)')
  same(run("rules teams.lua", "position b2/3/wr1", "odds 1").fraction, "1/2")
  local chances = run("position b2g/4/4/w2r", "hint depth=2").chances
  same({ chances.w, chances.r }, { chances.b, chances.g })
  same(run("rollout 4 agent=random").shared, 4)
end)

test("generate covers the cases, and a repetition shares a game that asks for it", function()
  run("rules lasca", "generate own.epd positions=12 depth=2")
  same(run("suite own.epd").failed, 0)
  check.write("thrice.lua", 'local game = require "lasca" game.name, game.repetition = "thrice", true stolb.variant(game)')
  run("rules thrice.lua", "position 6B/7/7/7/7/7/W6 w", "play" .. (" a1-b2 g7-f6 b2-a1 f6-g7"):rep(2))
  same(run("status").reason, "repetition")
end)

test("conform passes every game that comes with stolb, and finds a move that breaks the game's own check", function()
  for _, rules in ipairs { "kremlin", "siege", "tavreli", "lasca", "kremlin-lua,start=b2g/4/4/w2r" } do
    local report = run("rules " .. rules, "conform positions=8 seed=1")
    assert(report.fault == nil and report.moves > 0, rules)
  end
  check.write("tall.lua", [[local game = require "lasca" game.name = "tall"
    function game.check(p) return p.height.d4 > 1 and "too tall" end stolb.variant(game)]])
  same(run("rules tall.lua", "conform seed=1").fault.message:match("cannot be set up"), "cannot be set up")
end)
