-- Files written with the habits of chess and draughts programs.
local check = require "check"
local test, same, fails, run, write, read = check.test, check.same, check.fails, check.run, check.write, check.read

local DUEL = '[Rules "duel"]\n'

local function reloaded(text, entry)
  run(("load %s %s"):format(write("in.stolb", text), entry or ""))
  local saved = tostring(stolb.current_game())
  run("load " .. write("again.stolb", saved))
  same(tostring(stolb.current_game()), saved)
  return saved
end

local function moves_of(text, entry)
  return (reloaded(text, entry):match("\n\n(.*)\n\n"):gsub("\n", " "))
end

local function listed(text)
  local ids = {}
  for i, row in ipairs(run("list " .. write("in.stolb", text))) do ids[i] = row.error and "bad" or row.id or "?" end
  return table.concat(ids, " ")
end

test("other names for the start", function()
  assert(reloaded('[Variant "duel"]\n1. Kb2-b3'):find(DUEL, 1, true))
  for _, tags in ipairs { DUEL .. '[FEN "2/wb b"]', '[SetUp "1"][fen "2/wb b"]', '[Setup "2/wb b"]', '[Position "2/wb b"][FEN "2/bw"]' } do
    assert(reloaded(tags):find('[Position "2/wb b - 0"]', 1, true), tags)
  end
  assert(reloaded(DUEL .. '[Variant "Standard"]\n[SetUp "0"]'):find('[Variant "Standard"]', 1, true))
  fails("in.stolb:2: the Variant tag: unknown preset", reloaded, '[A "b"]\n[Variant "Standard"]')
  fails("chess FEN", reloaded, DUEL .. '[FEN "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"]')
  fails("no FEN or Position tag", reloaded, DUEL .. '[SetUp "1"]')
end)

test("chess scores", function()
  for score, letters in pairs { ["1-0"] = "w", ["0-1"] = "b", ["1/2-1/2"] = "wb", ["½-½"] = "wb", ["0–1"] = "b", ["2-0"] = "w", ["1 : 1"] = "wb" } do
    for _, text in ipairs { '[Result "%s"]\nRa2-a5', "1. Ra2-a5 %s", '[Result "%s"]\nRa2-a5 %s' } do
      same(moves_of(DUEL .. text:format(score, score)), "1. Ra2-a5 " .. letters)
    end
  end
  same(moves_of('[Position "2/gr"]\n1-0'), "r")
  fails("is for two players", reloaded, '[Rules "kremlin"]\nNb1-c3 1-0')
  fails("not that of the Result tag", reloaded, DUEL .. '[Result "1-0"]\n0-1')
  fails("the moves end with w winning", reloaded, '[Position "2/wb"]\nKa1-b1 0-1')
end)

test("marks that stand apart", function()
  same(moves_of(DUEL .. "1. Ra2-a5 (!?) N 2. Ka6-a5 RR ($142 2. Bb6-a5 ±) ( ! ) 3. N b1-c3 □"),
    "1. Ra2-a5!? N 2. Ka6-a5 RR ! (2. Bb6-a5 $142 ±) 3. Nb1-c3 □ *")
  same(run("new", "play 1. Ra2-a5 (!?) N 2. Ka6-a5 $1", "history").moves, { "Ra2-a5", "Ka6-a5" })
end)

test("spaces and line breaks inside a move, in files, at the prompt and in Lua", function()
  for _, move in ipairs { "Ra2- a5", "Ra2 - a5", "Ra2 x a5", "Ra2 -a5", "Ra2 : a5", "Лa2 — a5", "R a2-a5", "Ra2 (1) - a5", "Ra2\u{a0}-\u{a0}a5" } do
    same(moves_of(DUEL .. "1. " .. move .. " - 2. Ka6-a5"), "1. Ra2-a5 - 2. Ka6-a5 *")
    same(run("new", move .. " Ka6 - a5", "history").moves, { "Ra2-a5", "Ka6-a5" })
    same(stolb.position():play(move), stolb.position():play("Ra2-a5"))
  end
  for _, move in ipairs { "Ra2-\na5", "Ra2 -\na5", "Ra2\n- a5" } do same(moves_of(DUEL .. move .. "\nKa6-a5"), "1. Ra2-a5 2. Ka6-a5 *") end
  same(moves_of(DUEL .. "Pa3\nPa4"), "1. Pa2-a3 2. Pa5-a4 *")
end)

local function tavreli(position) return '[Rules "tavreli"]' .. (position and ('[Position "%s"]'):format(position) or "") .. "\n" end

-- A space, or in a file a line break, at each place between two characters, and spaces at all of them.
local function spacings(move, space)
  local texts = { (move:gsub(utf8.charpattern, "%0 ")) }
  for place in utf8.codes(move) do
    if place > 1 then
      texts[#texts + 1] = move:sub(1, place - 1) .. space .. move:sub(place)
      texts[#texts + 1] = move:sub(1, place - 1):gsub(utf8.charpattern, "%0 ") .. space .. move:sub(place)
    end
  end
  return texts
end

test("the first part of a move is never taken for a whole one", function()
  local start = "4k3/P7/8/8/3(PN)4/8/8/R3K2R w KQ"
  for move, clean in pairs { ["0-0-0"] = "0-0-0", ["O-O-O"] = "0-0-0", ["0—0—0"] = "0-0-0", ["0-0"] = "0-0", ["о-о"] = "0-0",
    ["d4(1)-f3"] = "d4(1)-f3", ["nd4:f3"] = "d4-f3", ["Кd4–f3"] = "d4-f3", ["h1xh5"] = "h1-h5" } do
    local expected = ("1. %s e8-e7 *"):format(clean)
    for _, space in ipairs { " ", "\n" } do
      for _, text in ipairs(spacings(move, space)) do
        local read_well, moves = pcall(moves_of, tavreli(start) .. "1. " .. text .. " e8 - e7")
        -- Only a line break inside a count may be an error.
        if read_well or not text:find("\n") or not move:find("%(") then same({ text, moves }, { text, expected }) end
      end
    end
    for _, text in ipairs(spacings(move, " ")) do
      same(run("rules tavreli", "position " .. start, "play " .. text .. " e8 - e7", "history").moves, { clean, "e8-e7" })
      same(stolb.position(start):play(text), stolb.position(start):play(clean))
    end
  end
  for _, move in ipairs { "a7-a8 =R+", "a7 - a8 = R+", "a8=R+" } do same(moves_of(tavreli(start) .. move .. " e8-e7"), "1. a7-a8+ e8-e7 *") end
  same(moves_of(tavreli(start) .. "a7-a8 = N e8-e7 = b"), "1. a7-a8 = N 1... e8-e7 = b")
  same(moves_of(tavreli() .. "e4 N Be7 D 2 d4"), "1. e2-e4 N 1... f8-e7 D 2. d2-d4 *")
  fails("'0' is not a move", moves_of, tavreli(start) .. "0-0\n-\n0")
  fails("is not a move", run, "play h1-")
end)

test("a game without tags, whatever its first move", function()
  run("rules tavreli")
  for _, first in ipairs { "1. g1-f3", "1. b1-c3", "1. b3", "1.b3", "b3", "1 g1-f3", "1. R a1-a2", "1. g3{1/2/3}", "b1(1) - c3" } do
    same({ first, #run("load " .. write("bare", first .. " g7-g5 2. c1-d2 b8-c6\n"), "history").moves }, { first, 4 })
  end
  run("rules duel")
  for _, position in ipairs { "b2/3/w2 w", "1.b/3/w2 b", "b2(wb)/4 w" } do
    run("load " .. write("bare", position))
    same(stolb.current(), stolb.position(position))
  end
end)

test("a result or a mark may touch the last move", function()
  for ending, clean in pairs { ["*"] = " *", ["1-0"] = " w", ["0-1"] = " b", ["½-½"] = " wb", ["1/2-1/2"] = " wb", ["!*"] = "! *",
    ["+1-0"] = "+ w", ["="] = " = *", ["=*"] = " = *", ["-+"] = " -+ *", ["+–"] = " +– *", ["-/+0-1"] = " -/+ b", ["$2*"] = " $2 *", ["⁇*"] = " ⁇ *" } do
    same(moves_of(tavreli() .. "1. d2-d4 c7-c6 2. c1-f4" .. ending), "1. d2-d4 c7-c6 2. c1-f4" .. clean)
  end
  same(moves_of(tavreli("4k3/8/8/8/8/8/8/R3K2R w KQ") .. "0-0-01-0"), "1. 0-0-0 w")
  for _, ending in ipairs { "*", "=", "-+", "$2", "⁇", "+⩲" } do
    same(run("rules tavreli", "d2-d4" .. ending, "history").moves, { "d2-d4" })
    same(stolb.position():play("d2-d4" .. ending), stolb.current())
  end
end)

test("every spelling of a mark is the same, and a file keeps its own", function()
  local function shown(mark)
    run("load " .. write("in.stolb", tavreli() .. "1. d2-d4 " .. mark), "save page.html")
    local found, mistake = pcall(run, "goto 0", "goto mistake")
    return { run("goto end", "history").text, stolb.current_game():mark(), read("page.html"), found and mistake.loss }
  end
  for spelling, sign in pairs { ["$1"] = "!", ["$2"] = "?", ["$4"] = "??", ["$14"] = "⩲", ["+="] = "⩲", ["⁇"] = "??", ["⁈"] = "?!", ["‼"] = "!!" } do
    same(shown(spelling), shown(sign))
    same(moves_of(tavreli() .. "1. d2-d4" .. spelling), "1. d2-d4 " .. spelling .. " *")
  end
  same({ shown("⁇")[4], shown("⁈")[4], shown("$2")[4], shown("!?")[4] }, { 0.16, 0.04, 0.08, false })
end)

test("a review judges a move that has a check sign, or a mark for the position", function()
  -- White passes over the capture that wins.
  for marks, judged in pairs { ["+"] = "+??", [" ±"] = " ± ??", ["+!"] = "+!", [" $2"] = "?" } do
    run("load " .. write("in.stolb", '[Position "3/3/wb1 w"]\nRa1-a3' .. marks))
    for _ = 1, 2 do
      run("review depth=1", "save in.stolb", "load in.stolb")
      same(run("history").text:match("Ra1%-a3(.-) {"), judged)
    end
  end
end)

test("in Tavreli a square alone means the ratnik, if one fits", function()
  same(run("rules tavreli", "f3 c6 e4 d5 d5", "history").moves, { "f2-f3", "c7-c6", "e2-e4", "d7-d5", "e4-d5" })
  same(run("position 4k3/8/8/8/8/8/8/4K1N1 w", "f3", "history").moves, { "g1-f3" })
  same(run("new", "Nf3", "history").moves, { "g1-f3" })
  fails("ambiguous move d5", run, "position 4k3/8/8/3p4/2P1P3/8/8/4K3 w", "d5")
end)

test("the origin's file or rank alone", function()
  for _, move in ipairs { "QN:axa5", "qn:a-a5", "QN:AXA5", "QN:Qaa5" } do
    same(moves_of('[Rules "duel,dice=2"]\n' .. move), "1. QN:Qa2-a5 *")
  end
  same(moves_of('[Position "b1/w1/w1"]\nR:2xa3'), "1. Ra2-a3 w")
  same(moves_of('[Rules "dice=2"][Position "1b/2/1w"]\nRN:bxb3'), "1. RN:Rb1-b3 w")
end)

test("careless tags", function()
  reloaded(DUEL .. '[Event "The "Big" Cup"] [Club:Board "3"]\n[Site "C:\\"] [Тур "1"]\n[White Elo “2”]')
  same(run("tag").tags, { Event = 'The "Big" Cup', ["Club:Board"] = "3", Site = "C:\\", ["Тур"] = "1", ["White Elo"] = "2" })
end)

test("a backslash before a comment's end", function()
  local game = DUEL .. "1. Ra2-a5 {see C:\\} 2. Ka6-a5 {or D:\\} *\n"
  for _, text in ipairs { game, game .. "\n" .. DUEL .. "{next}", game .. DUEL .. "{next}" } do
    same(moves_of(text), "1. Ra2-a5 {see C:\\\\} 2. Ka6-a5 {or D:\\\\} *")
  end
  same(moves_of(DUEL .. "{a \\} b}"), "{a \\} b} *")
end)

test("a comment above a game's tags belongs to it", function()
  for _, gap in ipairs { "", "\n" } do
    local text = "; Round one\n" .. DUEL .. "Ra2-a5 * {one}\n" .. gap .. "; Round two\n" .. DUEL .. "Nb1-c3\n\n{three}\n"
      .. gap .. DUEL .. "*\n{last}\n\n" .. DUEL
    same({ moves_of(text, 1), moves_of(text, 2), moves_of(text, 3) }, { "{Round one} 1. Ra2-a5 {one} *", "{Round two} 1. Nb1-c3 *", "{three} {last} *" })
  end
end)

test("one bad game costs no other its number", function()
  local function game(id, moves) return ('[Rules "duel"]\n[Id "%s"]\n\n%s\n\n'):format(id, moves or "1. Ra2-a5 {fine} *") end
  for _, moves in ipairs { "1. Qa1-a9 *", "1. Ra2-a5 {cut he", "1. Ra2-a5 (1. Nb1-c3", "1. Ra2-a5 w resigned here *", "1. Ra2-a5 (1. Pa3 * x) *",
    "1. Ra2-a5 {a\0b} *", "1. \x98 *", ("x"):rep(1 << 20) .. "x" } do
    same(listed(game "a" .. game("b", moves) .. game "c"), "a bad c")
    same(run("load in.stolb 3").id, "c")
    fails("in.stolb:9: ", run, "load in.stolb 2")
  end
  same(listed("2/wb ;id a\n2/wx\n2/w\0b\n2/wb ;id d"), "a bad bad d")
end)

test("a game that is cut off anywhere swallows no other", function()
  local whole = '[Rules "duel"]\n[Position "2b/3/w2 w - 0"]\n[Id "a"]\n\n1. Ka1-a2 {a comment} 2. Kc3-c2 (2. Kc3-b3) *'
  for length = 1, #whole - 1 do
    for _, joint in ipairs { "\n", "\n\n" } do
      local next_game = whole:gsub('"a"', '"b"')
      same(reloaded(whole:sub(1, length) .. joint .. next_game, 2), next_game:gsub("%[Id", '[Result "*"]\n[Id') .. "\n\n")
    end
  end
  same(listed(DUEL .. "{cut he" .. DUEL .. '[Id "b"]\n\n{x}'), "bad b")
end)

test("a comment may hold tags and braces", function()
  local rng, words = stolb.rng(3), { '[Rules "duel"]', '[Id "x"]', "{", "}", "\\", "1-0", "%", ";", ("long"):rep(17), "a", "b  c" }
  for _ = 1, 500 do
    local text = {}
    for i = 1, rng:random(30) do text[i] = words[rng:random(#words)] end
    local game = stolb.game()
    game:comment(table.concat(text, " "))
    same(reloaded(tostring(game)), tostring(game))
  end
  same(moves_of(DUEL .. '{as in\n[Id "x"]\nabove}'), '{as in [Id "x"] above} *')
end)

test("free text in Termination survives", function()
  for _, game in ipairs { DUEL .. "Ra2-a5 1-0", DUEL .. "Ra2-a5 *", '[Position "2/wb"]\nKa1-b1' } do
    assert(reloaded('[Termination "Normal, on board 3"]\n' .. game):find('[Termination "Normal, on board 3"]', 1, true))
  end
end)

test("standard EPD, and fields that stolb does not use", function()
  for _, line in ipairs { '2/wb w - 0 bm Ra1-b1; id "one"; c0 "a; b"; D1 11;', '2/wb w bm Ra1-b1;id one ;c0 "a; b" ;D1 11' } do
    run("load " .. write("in.epd", line), "Ka1-a2", "back", "save out.epd")
    same(read("out.epd"), '2/wb w - 0 ;rules kremlin ;id one ;bm Ra1-b1 ;c0 "a; b" ;D1 11\n')
    run("Ka1-a2", "save out.epd")
    same(read("out.epd"), "w1/1b b - 1 ;rules kremlin ;id one\n")
  end
  same(run("suite " .. write("in.epd", '2/wb w - 0 D1 11; id "one";')).passed, 1)
  fails("not a word of faces", run, "load " .. write("in.epd", "2/wb w QX 0;"))
end)

test("stray NULs and Ctrl-Zs", function()
  same(reloaded('[Rules "duel"]\0\r\n1. Ra2-a5 \0\0\n\26'), reloaded(DUEL .. "Ra2-a5"))
  same(listed("2/wb ;id a\26\n\26" .. "2/wb ;id b\0\n\0\0\0"), "a b")
end)

test("mistyped tags, results in variations, and games that have only tags", function()
  for _, tag in ipairs { '[Rules: "duel"]', '[Rules="duel"]', "[Rules “duel”]" } do assert(reloaded(tag):find(DUEL, 1, true), tag) end
  same(moves_of(DUEL .. "1. Ra2-a5 (1. Pa3 1-0) 1/2"), "1. Ra2-a5 (1. Pa2-a3 {1-0}) wb")
  same(listed('[Event "one"]\n[Site "s"]\n\n' .. DUEL .. '[Event "two"]\n\n1. Ra2-a4 *'), "one two")
  same(listed("[Event “a”] * [Event “b”] *"), "a b")
  local cut = DUEL .. "\n1. Ra2-a4 {this is a long comment that was cut off in the middle of a wo"
  assert(reloaded(cut .. reloaded(DUEL), 2):find(DUEL, 1, true))
end)
