-- Tavreli through the commands that every game has.
local check = require "check"
local mates = require "mates"
local same, fails, run, write, read = check.same, check.fails, check.run, check.write, check.read

local START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0"
local SHUFFLE = "g1-f3 g8-f6 f3-g1 f6-g8 "

local function test(name, body)
  check.test(name, function()
    run("rules tavreli")
    body()
  end)
end

local function at(text) return stolb.position(text, "tavreli") end

test("a file of bare moves loads as it was typed, and saves as a game of Tavreli", function()
  run("load " .. write("bare", "c1-d2 d8 - e7 d2-c3! e7-E5 Bc3(1)xe5+? g8f6 g1-f3 f8-e7 f1-e2 O-O e1-g1x\n"))
  local reached = stolb.current()
  same(reached:tower("e5"), "p=hqB")
  same({ reached:tower("f1"), reached:tower("g8"), reached.turns }, { "R", "k", 11 })
  run("save game.stolb")
  assert(read("game.stolb"):find('[Rules "tavreli"]', 1, true))
  assert(read("game.stolb"):find("1. c1-d2 d8-e7 2. d2-c3! e7-e5 3. c3(1)-e5", 1, true))
  run("rules kremlin", "load game.stolb")
  same(stolb.current(), reached)
end)

test("games with no tags part where the numbers start again, or the error says what is missing", function()
  write("two", "1. e2-e4 e7-e5 2. g1-f3 (2. b1-c3\n1. a7-a6)\n1. d2-d4 d7-d5 2. c2-c4\n")
  same(run("load two 2").entries, 2)
  same(stolb.current().turns, 3)
  fails("end the last with a result", run, "load " .. write("bare", "e2-e4 e7-e5\ne2-e3\n"))
  same(run("load " .. write("checkers", '[Position "2b/3/w2"]\nQa1-c3\n')).rules, "kremlin")
  fails("set the rules tavreli", run, "load two")
end)

test("a lone letter is a file or a piece, and a ratnik turns only into its own second piece", function()
  local function played(text, move) return tostring(stolb.game(at(text)):play(move):move()) end
  same(played("4k3/8/8/2p5/1P6/8/8/4K3", "bc5"), "b4-c5")
  fails("ambiguous", played, "4k3/8/8/2p5/1P6/4B3/8/4K3", "bc5")
  same(played("4k3/8/8/2p5/1P6/4B3/8/4K3", "Bc5"), "e3-c5")
  same(played("4k3/8/8/8/8/6H1/8/K6R", "Hh3"), "g3-h3")
  fails("illegal", played, "4k3/8/8/8/8/7R/8/4K3", "Hg3")
  for _, move in ipairs { "d8=Q", "d7-d8=q+", "d7d8q" } do same(played("7k/3P4/8/8/8/8/8/K7", move), "d7-d8") end
  fails("turns into a knyaz", played, "7k/3P4/8/8/8/8/8/K7", "d8=N")
  fails("only a ratnik", played, "7k/3R4/8/8/8/8/8/K7", "d7-d8=Q")
  fails("with no choice after =", stolb.position(nil, "duel").play, stolb.position(nil, "duel"), "Pa2-a3=Q")
end)

test("a drawn board tells what each lone ratnik is", function()
  assert(at("4k3/8/8/8/1P=H6/8/8/R~3K2R"):draw():find("a1 (R~)  b4 (P=H)\n", 1, true))
end)

test("an illegal move says why", function()
  fails("check from e8", at("4r2k/8/8/8/8/8/4N3/4K3").play, at("4r2k/8/8/8/8/8/4N3/4K3"), "e2-c3")
  fails("check from e2", at("7k/8/8/8/8/8/4(rN)3/4K3").play, at("7k/8/8/8/8/8/4(rN)3/4K3"), "e2(1)-c3")
  fails("has moved before", run, "play e2-e3 a7-a6 e3-e5")
  fails("pass over the tower on f3", run, "play g1-f3 a7-a6 f2-f4")
  fails("volkhv", run, "play d1-e1")
  same(stolb.current(), START)
end)

test("a position file keeps the passed square, which may look like a field", function()
  for _, file in ipairs { "b", "d" } do
    run("position 4k3/1p1p4/8/2P5/8/8/8/4K3 b", ("play %s7-%s5"):format(file, file))
    local position = stolb.current()
    assert(tostring(position):find(file .. "6"))
    run("save passed.epd", "new", "load passed.epd")
    same(stolb.current(), position)
  end
end)

test("edits pass through illegal positions, which only what needs moves refuses", function()
  run("clear", "put e1 K")
  for _, command in ipairs { "moves", "perft 2", "divide 1", "stats 1", "hint", "odds 1", "rollout 1",
    "match 2 greedy greedy", "versus", "play e1-e2", "save bad.epd", "compare 1 engine=true", "lua stolb.current():evaluate()" } do
    fails("black needs exactly one volkhv", run, command)
  end
  assert(run("show"))
  run("put e8 k", "put a1 (NR)")
  same(run("perft 1").nodes, 5 + 2 * 10)
  fails("8x8", run, "board 6x6")
  fails("no dice", run, "roll")
end)

test("the third repetition ends a game, which may still go on", function()
  run("play " .. SHUFFLE)
  same(run("status").over, false)
  run("play " .. SHUFFLE)
  local status = run("status")
  same({ status.over, status.reason, status.winners }, { true, "repetition", { "w", "b" } })
  same(run("perft 1").nodes, 39)
  run("save drawn.stolb")
  assert(read("drawn.stolb"):find('[Termination "repetition"]', 1, true))
  run("play e2-e4")
  same(run("status").over, false)
end)

test("a playout claims a repetition, and one that is cut is shared", function()
  same(at("k7/8/8/8/8/8/8/K7"):run("rollout 10 seed=1 turns=100000").endings.repetition, 10)
  same(at("k7/8/8/8/8/8/8/KQ6"):run("rollout 4 seed=1 turns=1").seats.b.share, 0.5)
end)

test("the search takes a repetition when it is losing, and avoids it when it is winning", function()
  run("position 6k1/8/8/8/8/8/q7/4K1N1 b", "play g8-h8 g1-f3 h8-g8 f3-g1 g8-h8 g1-f3 h8-g8")
  local best = run("hint").moves[1]
  same({ best.move, best.value }, { "f3-g1", 0.5 })
  run("position 6k1/8/8/8/8/8/q7/4K1N1 w", "play g1-f3 g8-h8 f3-g1 h8-g8 g1-f3 g8-h8 f3-g1")
  for _, rated in ipairs(run("hint").moves) do same(rated.value == 0.5, rated.move == "h8-g8") end
end)

test("hint and odds find each mate in three that a full-width search confirms", function()
  for position in mates.in_three(1, 3) do
    local hint = position:run("hint search,depth=5")
    same({ hint.mate, hint.moves[1].value, #hint.line }, { 3, 1.0, 5 })
    assert(mates.forces(position, hint.moves[1].move, 3))
    same(position:play(table.unpack(hint.line)):result().reason, "mate")
    same({ position:run("odds 4").probability, position:run("odds 5").probability }, { 0.0, 1.0 })
  end
end)

test("a slower mate is no blunder, a repetition is no mate, and a stalemate is seen at the horizon", function()
  run("position 7k/8/6K1/8/8/8/8/R7 w", "play a1-b1 h8-g8 b1-b8")
  same(run("review search,depth=5").moves[1].loss, 0.0)
  run("position 6k1/8/6K1/8/8/8/8/R7 w", "play g6-f6 g8-h8 f6-g6 h8-g8 g6-f6 g8-h8")
  local function value_of(move, agent)
    for _, rated in ipairs(run("hint " .. agent).moves) do
      if rated.move == move then return rated.value end
    end
  end
  same(value_of("f6-g6", "depth=3"), 0.5)
  run("position 7k/8/8/6Q1/8/8/8/K7 w")
  same(value_of("g5-g6", "depth=1"), 0.5)
end)

test("a crowded board does not overrun a budget by much", function()
  assert(at("kr6/rr6/2HhHh2/3HhHhH/2HhHhHh/2hHhHh1/6RR/6RK w"):run("hint nodes=100").nodes < 2000)
end)

test("review marks the move that allowed a mate", function()
  run("rules split=off,stack=off", "play f2-f3 e7-e5 g2-g4 d8-h4")
  same(run("status").reason, "mate")
  same(run("review search,depth=2").moves[3].mark, "??")
end)

test("versus replies, and undo takes back both moves", function()
  run("versus search,depth=1", "e2-e4")
  same(stolb.current().turns, 2)
  run("undo", "versus off")
  same(stolb.current(), START)
end)

test("a generated suite passes, and a diagram names every piece", function()
  run("generate made.epd positions=30 depth=2")
  same(run("suite made.epd").passed, 30)
  run("position 4k3/8/8/3(p=qP=HN)4/8/8/8/4K3", "save tower.svg")
  assert(read("tower.svg"):find("d5 (p=qP=HN)", 1, true))
end)

test("a rules table goes round, and a user's preset hides this one", function()
  local rules = at():rules()
  same({ rules[1], rules.leap }, { "tavreli", false })
  run("rules kremlin")
  rules.split = false
  same(stolb.position(nil, rules):rules(), "tavreli,split=off")
  stolb.preset("tavreli", "duel")
  same(run("rules tavreli").rules, "duel")
end)
