local check = require "check"
local test, same, fails, run, write, read = check.test, check.same, check.fails, check.run, check.write, check.read

local GAME = '[Rules "duel"]\n[Event "Шашки"]\n\n1. Ra2-a5 {сразу} 2. Ka6-a5 (2. Bb6-a5) 3. Nb1-c3 Q:\n'
local SUITE = "2/wb w - 0 ;id первая ;D1 11 ;D2 88\n2/1(bw) ;rules duel ;D1 0\n"

local function utf16(text, order)
  local units = { string.pack(order, 0xFEFF) }
  for _, code in utf8.codes(text) do units[#units + 1] = string.pack(order, code) end
  return table.concat(units)
end

local function cp1251(text)
  return (text:gsub(utf8.charpattern, function(c) return #c > 1 and string.char(utf8.codepoint(c) - 0x350) or c end))
end

local FORMS = {
  function(text) return "\u{FEFF}" .. text end,
  function(text) return (text:gsub("\n", "\r\n")) end,
  function(text) return (text:gsub("\n", "\r")) end,
  function(text) return (text:gsub("\n", " \t\n\n"):gsub("%s+$", "")) end,
  function(text) return "My collection\n\n" .. text end,
}

local function reloaded(text, options)
  run(("load %s %s"):format(write("in.txt", text), options or ""))
  return tostring(stolb.current_game())
end

test("games and suites as people save them", function()
  local clean = reloaded(GAME)
  for _, form in ipairs(FORMS) do
    same(reloaded(form(GAME)), clean)
    same(run("suite " .. write("IN.EPD", form(SUITE))).passed, 2)
    same(run("load IN.EPD").id, "первая")
  end
  same(run("suite " .. write("joined", "\u{FEFF}" .. SUITE:sub(1, -2) .. "\u{FEFF}" .. SUITE)).passed, 4)
  same(run('save "~/моя партия.stolb"', 'load "моя партия.stolb"').entries, 1)
end)

test("no encoding is guessed, and any that is named gives the same", function()
  local clean = reloaded(GAME)
  for _, form in ipairs {
    { "cp1251", cp1251 },
    { "utf-16", function(text) return utf16(text:gsub("\n", "\r\n"), "<I2") end },
    { "utf-16", function(text) return utf16(text, ">I2") end },
    { "UTF-16LE", function(text) return utf16(text, "<I2"):sub(3) end },
  } do
    local option, encode = " encoding=" .. form[1], form[2]
    fails("add encoding=", reloaded, encode(GAME))
    fails("in.epd:1: ", run, "suite " .. write("in.epd", encode(SUITE)))
    same({ reloaded(encode(GAME), option), run("suite in.epd" .. option).passed }, { clean, 2 })
  end
  assert(reloaded('[Event "Caf\xE9"]', "encoding=latin1"):find("Café"))
  assert(reloaded('[Event "\x93\x83"]', "encoding=shift_jis"):find("塔"))
  same({ reloaded(GAME, "encoding=koi8-r"), reloaded(GAME, "encoding=utf8") }, { clean, clean })
  fails("unknown encoding", reloaded, GAME, "encoding=klingon")
end)

test("a file in Windows-1251, to which release 2.0 added UTF-8, opens whole", function()
  local notes = {}
  for game in stolb.games(check.DATA .. "saved/2.0-cp1251.stolb", "cp1251") do
    notes[#notes + 1] = game:tag("Event") .. ": " .. game:last():comment()
  end
  same(notes, { "Кубок: сразу", "Турнир ♞: ход" })
end)

test("suite fields in any order and spelling", function()
  local line = "bbbbbb/bbbbbb/6/6/wwwwww/wwwwww; perft 2 17,488 ;note x; d1 134; RULES Duel;;\n"
  same(run("suite " .. write("a.epd", line .. '"' .. line:gsub("\n", '"\n'))).passed, 2)
  same(run("suite " .. write("a.epd", line:gsub("17,488", "17 489"))).failures[1].expected, 17489)
  fails("a.epd:1: the count '1.87E+09' was rounded", run, "suite " .. write("a.epd", "2/wb ;D4 1.87E+09"))
  local odd = run("load " .. write("a.epd", '12/25/2026 suite\n2/wb ;c0 "old; rules duel" ;id first ;id2 x ;d-day x ;rules2 y ;D1 11 # ok'))
  same({ odd.rules, odd.id }, { "kremlin", "first" })
  fails("two different counts", run, "suite " .. write("a.epd", "2/wb ;D1 11 ;D1 12"))
  fails("nothing to check", run, "suite " .. write("a.epd", "2/wb\n"))
  fails("nothing to check", run, "suite depth=1 " .. write("a.epd", "2/wb ;D2 88"))
end)

test("a broken first line is no title, and a later one is an error", function()
  for _, text in ipairs { "2/wx w\n" .. SUITE, "junk ;D1 3\n" .. SUITE, "fen 2/wb\n" .. SUITE, '[Rules duel]\n' .. GAME, "1. Qa1-a9\n" .. GAME } do
    fails("bad:1: ", run, "load " .. write("bad", text))
  end
  fails("bad:3: ", run, "suite " .. write("bad", SUITE .. "The end\n"))
end)

test("files of other kinds say what they are", function()
  fails("gzip", run, "load " .. write("x", "\31\139\8\0"))
  fails("binary", run, "load " .. write("x", "\127ELF\2\1\0\0"))
  fails("directory", run, "load .")
  fails("chess PGN", run, "load " .. write("x", '[White "A"]\n[Result "1-0"]\n\n1. e4 e5 1-0\n'))
  fails("chess PGN", run, "load " .. write("x", '[White "A"]\n[Result "*"]\n\n1. Nf3 Nf6 *\n'))
  fails("no position and no game", run, "load " .. write("x", ""))
  fails("neither a position nor a game", run, "load " .. write("x", "os.exit(3)\n"))
  fails("must end in .stolb", run, "save game.txt")
end)

test("game text as PGN allows it", function()
  local text = '%skipped\n[Rules "duel"][Odd "a \\"b\\" \\\\"]\n{first} 1.Ra2-a5 $1 ; rest {of line\n2... Ka6xa5?! {two\n  lines \\} \\\\}\n' ..
    "({why} 2.Bb6-a5(2.Qb5-a5)3.Nb1-c3 N:)3.Nb1-c3 4.Qa5(2)-a4(4.Qa5(1)-a3)*\n"
  same(reloaded(text):match("%[Odd.*"):gsub("\n", " "), '[Odd "a \\"b\\" \\\\"]  {first} 1. Ra2-a5 $1 {rest {of line} 2. Ka6-a5?! {two lines \\} \\\\} ' ..
    "({why} 2. Bb6-a5 3. Nb1-c3 N:) (2. Qb5-a5) 3. Nb1-c3 4. Qa5(2)-a4 (4. Qa5(1)-a3) *  ")
end)

test("broken games name their line", function()
  for cause, moves in pairs { ["illegal move Nb1-b3"] = "Nb1-b3", ["} is missing"] = "Nb1-c3 {", [") is missing"] = "Nb1-c3 (Nb1-a3",
    ["closes no variation"] = "Nb1-c3 )", ["must follow"] = "(Nb1-c3)", ["has no move"] = "Nb1-c3 ()", ["ambiguous"] = "a2-a3",
    ["not a move"] = "Ra2-a5 2. R", ["not playing"] = "Ra2-a5 g", ["thrown already"] = "Q: R: Ra2-a5" } do
    fails("bad:3: ", run, "load " .. write("bad", '[Rules "duel"]\n\n' .. moves .. "\n"))
    fails(cause, run, "load bad")
  end
  fails("given as 'b'", run, "load " .. write("bad", '[Position "2/wb"]\n[Result "b"]\nKa1-b1'))
end)

test("variations nest 200 deep, and no deeper", function()
  local function nested(depth) return '[Position "w*b/***"]\nK:pass' .. (" (Q:pass K:pass"):rep(depth) .. (")"):rep(depth) end
  same(reloaded(reloaded(nested(200))), reloaded(nested(200)))
  fails("more than 200 deep", reloaded, nested(201))
end)

test("collections: appending, counting and picking", function()
  os.remove("many.stolb")
  run("rules duel", "save many.stolb append=on", "Ra2-a5", "save many.stolb append=on", "rules citadel", "save many.stolb append=yes")
  local loaded = run("load many.stolb 2")
  same({ loaded.entries, loaded.rules, run("history").moves }, { 3, "duel", { "Ra2-a5" } })
  fails("the file has 3", run, "load many.stolb 4")
  same(run("list many.stolb")[3].rules, "citadel")
  same(run("load " .. write("bare", '[Rules "duel"]\n[Rules "duel"]\nNb1-c3\n[Rules "citadel"]')).entries, 3)
  same(run("load " .. write("twice", '[Rules "duel"]\n[By "A"]\n[By "B"]\nRa2-a5±')).entries, 1)
  fails("not that of the Result tag", run, "load " .. write("twice", '[Result "b"]\nNb1-c3 w'))
  fails("writes a .epd file", run, "generate many.stolb")
  write("open.epd", "2/wb")
  same(run("position 2/bw", "save open.epd append=on", "load open.epd 2").position, "2/bw w - 0")
end)

test("results that the board does not show are kept", function()
  local timed = reloaded('[Rules "duel"]\n[Termination "time"]\nRa2-a5')
  assert(timed:find('[Result "w"]\n[Termination "time"]', 1, true))
  same(run("status").reason, "time")
  local foreign = reloaded('[Rules "duel"]\n[Result "g"]\n')
  same(reloaded(foreign), foreign)
  assert(reloaded('[Result "b"]\n[Termination "resignation"]\nNb1-c3'):find('[Result "b"]\n[Termination "resignation"]', 1, true))
end)

local TEXTS = { 'say "hi" } {', "<b>&amp;", "=1+1", "\27[2J\u{9b}", "back\\slash\\", "% [x] ; (y)",
  "two  spaces\nand a break", "\\u001b", "ё ♞", ("long "):rep(40) .. "end" }

test("a random game tree saves, loads and saves to the same bytes", function()
  local rng = stolb.rng(2)
  local function pick(list) return list[rng:random(#list)] end
  for _ = 1, 200 do
    local rules = { "kremlin", start = pick { "b1b/r2/(wg)*w", "2/wb", "bbb/3/www" }, die = pick { "KQRBNP", "PPN", "Q" }, dice = rng:random(3),
      play = pick { "one", "all" }, stack = pick { true, false }, limit = pick { 0, 6 } }
    local start = stolb.position(nil, rules)
    stolb.load(rng:random(4) == 1 and start:throw(rng) or start)
    for _ = 1, rng:random(60) do
      local moves = stolb.current():moves()
      pcall(run, #moves > 0 and rng:random(3) > 1 and tostring(pick(moves)) or pick { "back", "back 3", "roll", "promote", "mark !?", "mark $14", "mark +-" })
      if rng:random(6) == 1 then
        local place = stolb.current_game()
        place:comment(pick(TEXTS))
        place:tag(pick { "A", "Id" }, pick(TEXTS))
        stolb.load(place)
      end
    end
    run("save first.stolb", "load first.stolb", "save second.stolb")
    same(read("second.stolb"), read("first.stolb"))
  end
end)

test("text stays text in games, positions, CSV and SVG", function()
  for _, text in ipairs(TEXTS) do
    local game = stolb.game()
    game:tag("Id", text)
    game:comment(text)
    for _, name in ipairs { "t.stolb", "t.epd", "t.svg" } do game:save(name) end
    run("each t.epd csv=t.csv perft 1")
    for _, name in ipairs { "t.stolb", "t.epd", "t.svg", "t.csv" } do assert(not read(name):find("\27") and not read(name):find("\u{9b}"), name) end
    same({ run("load t.stolb").id, run("comment").comments[1], run("load t.epd").id }, { text, text, text })
    assert(os.execute("xmllint --noout t.svg") and not read("t.svg"):find("<b>"))
    assert(not read("t.csv"):find("\n1,\"?=") and select(2, read("t.csv"):gsub("\n", "")) == 2)
  end
end)

test("each gives rows with their own seeds, resumes, and leaves the game alone", function()
  write("three.epd", ("2b/3/w2\n"):rep(3))
  local before = check.state()
  local rows, resumed = run("each three.epd csv=r.csv rollout 9 agent=random"), run("each three.epd from=3 csv=r.csv rollout 9 agent=random")
  assert(rows[1].seed ~= rows[2].seed)
  same({ #resumed, resumed[1].entry, resumed[1].turns }, { 1, 3, rows[3].turns })
  same(select(2, read("r.csv"):gsub("entry,id,games", "")), 1)
  same(select(2, read("r.csv"):gsub("\n3,,9,", "")), 2)
  same(run("each three.epd lua #stolb.current():moves()")[2].values, { 18 })
  same(check.state(), before)
  local kept = read("r.csv")
  fails("did you mean 'perft'", run, "each three.epd csv=r.csv preft 1")
  fails("depth must be", run, "each three.epd csv=r.csv perft x")
  same(read("r.csv"), kept)
  run("each three.epd from=3 csv=r.csv perft 1")
  assert(read("r.csv"):find('""nodes"": 18', 1, true))
  same(#run("each three.epd save three.epd append=on"), 3)
  fails("would overwrite", run, "each three.epd csv=./three.epd perft 1")
  fails("inside another command", run, "each three.epd undo")
end)

test("what the first release saved still opens whole", function()
  local saved = check.DATA .. "saved/1.0"
  local games = {}
  for game in stolb.games(saved .. ".stolb") do games[#games + 1] = tostring(game) end
  same(table.concat(games), read(saved .. ".stolb"))
  same(run("load " .. saved .. ".epd").id, 'a; "quoted" name')
  same(run("suite " .. saved .. ".epd").failed, 0)
  same(run("merge " .. saved .. "-perft.jsonl").nodes, 2804708)
  same(run("merge " .. saved .. "-match.jsonl").games, 10)
end)

test("a line that ends inside a move may end in any amount of space", function()
  for _, spaces in ipairs { 0, 200 } do
    run("load " .. write("wrapped.stolb", '[Rules "duel"]\n1. Ra2 -' .. (" "):rep(spaces) .. "\na5 *\n"))
    same(run("history").moves, { "Ra2-a5" })
  end
end)

test("a Result tag that names a colour that is not playing is saved so that it loads", function()
  run("load " .. write("extra.stolb", '[Rules "duel"]\n[Result "wrb"]\n\n*\n'), "save again.stolb", "load again.stolb")
  assert(check.read("again.stolb"):find('[Result "wrb"]', 1, true))
end)

test("a count with odd spaces in it is saved so that it loads", function()
  for _, space in ipairs { "\t", "\v", "\f" } do
    run("load " .. write("spaced.epd", ("2/wb ;D4%s5%s707\n"):format(space, space)), "save spaced.epd")
    same(select(3, stolb.positions("spaced.epd")())[4], 5707)
  end
end)
