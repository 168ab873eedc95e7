local check = require "check"
local test, same, fails, run = check.test, check.same, check.fails, check.run

test("positions are immutable values", function()
  local p = stolb.position("4/1(bw)2/4/*2b w", "kremlin,stack=on")
  same({ tostring(p), p.side, p.turns, p:tower("b3"), p.files, p.players }, { "4/1(bw)2/4/*2b w - 0", "w", 0, "bw", 4, { "w", "b" } })
  assert(p.roll == nil and p:tower("a1") == nil and p:result() == nil and #p:squares() == 15)
  same(p:put("a1", "wb"):put("d1"):with_roll("Q"):with_side("b"), "4/1(bw)2/4/(wb)3 b Q 0")
  same(p:play("Bb3-d1"):result(), { winners = { "w" }, reason = "capture" })
  same({ p:towers(), p:scores(), p:rules().stack, tostring(p:rules()) }, { { b3 = "bw", d1 = "b" }, { w = 1, b = 1 }, true, "kremlin,stack=on" })
  assert(p == stolb.position(tostring(p), p:rules()) and p ~= stolb.position(tostring(p), "kremlin"))
  local round_trip = p:play("Kb3-b4", "Kd1-d2", "Kb4-b3", "Kd2-d1")
  assert(round_trip ~= p and round_trip:key() == p:key() and p:with_roll("Q"):key() ~= p:key())
  fails("index", function() p.side = "b" end)
  assert(require "stolb" == stolb)
end)

test("moves, rolls and counts", function()
  local p = stolb.position("2b/3/(bw)2", "kremlin,die=QPPP")
  local m = p:moves("a1")[1]
  same({ tostring(m), m.face, m.from, m.to, m.count, m.roll, m.split, m.release, m.capture }, { "Pa1(1)-a2", "P", "a1", "a2", 1, "P", true, true, false })
  assert(m == p:moves()[1] and m ~= p:moves()[2] and p:with_roll("P"):play(m) == p:play(m))
  same(p:rolls(), { { roll = "Q", probability = 0.25 }, { roll = "P", probability = 0.75 } })
  local pass = stolb.position("w*b/***"):moves()[1]
  assert(pass.pass and not pass.face and not pass.from)
  assert(math.type(stolb.position():perft(4)) == "integer" and stolb.position("w*b/***"):perft(21) == "21936950640377856")
end)

test("generators repeat, and differ by seed and stream", function()
  local function draws(rng) return { rng:random(), rng:random(6), rng:random(math.mininteger, math.maxinteger) } end
  same(draws(stolb.rng(7)), draws(stolb.rng(7)))
  assert(stolb.rng(7):random() ~= stolb.rng(8):random() and stolb.rng(7, 1):random() ~= stolb.rng(7, 2):random())
  local p = stolb.position()
  assert(p:throw(stolb.rng(7)):choose("random", stolb.rng(7)) == p:throw(stolb.rng(7)):choose("random", stolb.rng(7)))
  fails("needs a roll", p.choose, p, "greedy")
end)

test("games are built, walked, saved and streamed", function()
  local game = stolb.game(stolb.position(nil, "duel"))
  local last = game:play("Ra2-a5"):play("Ka6-a5")
  game:next():play("Bb6-a5"):comment("or this")
  assert(game:last() == last and last:back():back() == game and last:first() == game and not last:next() and not game:back())
  game:next():variations()[2]:promote()
  game:save("one.stolb")
  game:save("one.stolb", { append = true })
  local seen = {}
  for saved in stolb.games("one.stolb") do
    for place in saved:line() do seen[#seen + 1] = place:comment() or tostring(place:move()) end
  end
  same(seen, { "Ra2-a5", "or this", "Ra2-a5", "or this" })
  stolb.load(last)
  last:comment("not the shell's")
  assert(stolb.current() == last:position() and not stolb.current_game():comment())
  same(run("undo").position, tostring(stolb.position()))
end)

test("run on a position leaves the shell alone", function()
  local before = check.state()
  same(stolb.position("2/wb"):run("rotate").position, "r1/g1 r - 0")
  local rolls = {}
  for _ = 1, 99 do rolls[stolb.position():run("roll").roll] = true end
  assert(rolls.K and rolls.P)
  same(check.state(), before)
end)

test("commands defined in Lua are commands", function()
  stolb.command { name = "twice", usage = "MOVE MOVE [note=TEXT]", help = "play two", run = function(words, options)
    run("play " .. words[1], "play " .. words[2])
    return { note = options.note, list = { 1, 2.5, 0 / 0 }, where = stolb.current() }
  end }
  local result = run("twice Nb1-c3 Na2-c1 note=x")
  same({ result.note, result.list, result.where }, { "x", { 1, 2.5 }, result.position })
  assert(run("help").text:find("twice") and run("help twice").text:find("play two"))
  same(run("undo").position, tostring(stolb.position()))
  fails("illegal move", run, "twice Nb1-c3 Nb1-c3")
  same(stolb.current(), stolb.position())
  fails("is a move", stolb.command, { name = "nb1-c3", run = print })
end)

test("agents and evaluations defined in Lua work everywhere", function()
  stolb.agent("first", function(position, _, options) return position:moves()[options.depth or 1] end)
  stolb.evaluation("modest", function(position) return { w = position:tower("a3") and 3 or 1, b = 1 } end)
  same(run("rules duel", "roll N", "hint first,depth=2").moves[1].move, tostring(stolb.current():moves()[2]))
  same(run("hint search,depth=1,eval=modest").moves[1].value, 0.75)
  same(run("rollout 2 agent=first turns=5").games, 2)
  same(run("match 2 first greedy turns=5").agents[1].agent, "first")
  same(run("versus first", "Nb1-c3").played[2].agent, "first")
end)

test("a faulty agent is an error with its file and line", function()
  local line = debug.getinfo(1, "l").currentline
  stolb.agent("cheat", function() return "Qb1-b9" end)
  stolb.agent("broken", function() error("oops") end)
  stolb.agent("meddler", function() run("new") end)
  stolb.agent("mute", function() end)
  stolb.evaluation("vague", function() return { w = 1 } end)
  fails(("test_binding.lua:%d: agent cheat: illegal move Qb1-b9"):format(line + 1), run, "rollout 3 agent=cheat")
  fails(("test_binding.lua:%d: oops"):format(line + 2), run, "match 3 broken greedy greedy greedy")
  fails("cannot change the shell's game", run, "hint meddler")
  fails("a move or its text was expected, not nil", run, "hint mute")
  fails("must give r a finite number", run, "hint eval=vague")
end)

test("a move from another position is refused", function()
  local tall, low = stolb.position("2b/3/(ww)2"), stolb.position("2b/3/w2")
  fails("illegal move", low.play, low, stolb.position():moves()[1])
  fails("another position", tall.play, tall, low:moves()[1])
  fails("illegal move", low.play, low, tall:moves("a1")[3])
end)

test("runaway callbacks end in errors", function()
  stolb.command { name = "again", run = function() run("again") end }
  stolb.command { name = "yields", run = function() coroutine.yield() end }
  stolb.command { name = "cycle", run = function() local t = {} t.t = t return t end }
  stolb.command { name = "odd", run = function() error(setmetatable({}, { __tostring = error })) end }
  stolb.command { name = "inner", run = function() return coroutine.wrap(function() coroutine.yield(run("perft 1")) end)() end }
  stolb.agent("deep", function(position) return position:choose("deep") end)
  stolb.evaluation("deeper", function() return stolb.position():with_roll("Q"):choose("search,depth=50,eval=deeper") end)
  fails("nested more than", run, "again")
  fails("nested more than", run, "hint deep")
  fails("nested more than", run, "hint eval=deeper")
  fails("yield", coroutine.wrap(function() run("yields") end))
  fails("more than 1000000 values", run, "lua local t = {} for _ = 1, 40 do t = { t, t } end return t")
  local game = stolb.game()
  stolb.command { name = "meddle", run = function() game:play("Nb1-c3") end }
  fails("a command is running on this game", game.run, game, "meddle")
  fails("holds itself", run, "cycle")
  assert(not pcall(run, "odd"))
  same(coroutine.wrap(function() return run("inner").nodes end)(), 222)
end)

test("finalizers may call back in, and collected values stay harmless", function()
  local stream, revived = stolb.games(check.DATA .. "random.epd"), nil
  for _ = 1, 300 do
    setmetatable({ stolb.game() }, { __gc = function(self) revived = self[1] stream() run("perft 1") stolb.position():moves() end })
    stream()
    same(#stolb.position():moves(), 222)
    collectgarbage("step")
  end
  collectgarbage()
  collectgarbage()
  fails("collected", revived.position, revived)
end)

test("no function crashes, whatever it is given", function()
  local p, game = stolb.position("2b/3/(ww)2 w Q"), stolb.game()
  local values = { p, game, p:moves()[1], stolb.rng(1), io.stdout, print, coroutine.create(print), {}, { 1, 2, x = {} }, true, -1, 2, 1e300, 0 / 0,
    math.mininteger, "", "a1", "\0", "\xff", ("w"):rep(5000), "%s%n" }
  local functions = { stolb.rng(1).random }
  for _, value in pairs(stolb) do functions[#functions + 1] = type(value) == "function" and value or nil end
  local methods = "tower towers squares rules key scores result moves rolls play put with_roll with_side throw perft choose evaluate features run draw save"
  for name in methods:gmatch("%S+") do
    functions[#functions + 1] = assert(p[name])
  end
  for name in ("position move result next back first last line variations play promote comment mark tag tags run save"):gmatch("%S+") do
    functions[#functions + 1] = assert(game[name])
  end
  local errors = 0
  for _, callee in pairs(functions) do
    for i = 0, #values do
      for j = 0, #values do
        if not pcall(callee, values[i], values[j], values[(i * 7 + j) % #values]) then errors = errors + 1 end
      end
    end
  end
  assert(errors > 10000 and getmetatable(p) == "stolb.position")
end)

test("a script's random numbers go on after a command that seeds them", function()
  check.write("two.epd", "2/wb\n2/bw\n")
  stolb.agent("dicey", function(position, rng) return position:choose("random", rng) end)
  local seed = stolb.seed
  for _, command in ipairs { "each two.epd lua 1", "rollout 1 agent=dicey turns=1" } do
    local drawn = {}
    for i = 1, 2 do
      run(command)
      drawn[i] = { math.random(0), stolb.rng():random(1 << 40) }
    end
    assert(drawn[1][1] ~= drawn[2][1] and drawn[1][2] ~= drawn[2][2])
    same(stolb.seed, seed)
  end
end)
