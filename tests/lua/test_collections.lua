local check = require "check"
local test, same, fails, run, read = check.test, check.same, check.fails, check.run, check.read

check.write("club.stolb", [[
[Rules "duel"] [Id "one"] [White "Иванов"] [Site "a:b"] 1. Ra2-a5 Ka6-a5 (Bb6-a5 Nb1-c3) Nb1-c3 w
[Rules "duel"] [Id "two"] [White "Petrov"] [Site:a "c"] 1. Nb1-c3 Nb6-c4 Nc3-b1 Nc4-b6 Nb1-c3 Nb6-a4 Nc3-b1 Na4-b6 Qa2-a5 wb
[Rules "duel"] 1. Ra2-a5 Bb6-a5 *
]])

local function found(conditions)
  local places = {}
  for i, match in ipairs(run("find club.stolb " .. conditions).matches) do places[i] = match.entry .. "@" .. match.ply end
  return table.concat(places, " ")
end

test("find: a position on the main line, whatever the roll and the counter", function()
  run("rules duel", "Ra2-a5", "roll P")
  same(found("position=here"), "1@1 2@9 3@1")
  same(found("position='bbbbbb/(bw)bbbbb/6/6/1wwwww/wwwwww w'"), "")
  run("roll -", "Bb6-a5")
  same(found("position=here"), "3@2")
  same(run("find club.stolb tag=id:ONE").matches, { { entry = 1, id = "one", ply = 0 } })
  fails("position=", found, "position=nonsense")
end)

test("find: tags in any letter case, by the longest name", function()
  same({ found("tag=white:ИВАН"), found("tag=Site:a:b"), found("tag=site:a:C"), found("tag=White:") }, { "1@0", "1@0", "2@0", "1@0 2@0" })
  same({ found("tag=Result:w"), found("tag=Result:1-0"), found("tag=Result:w tag=White:pet"), found("tag=Rules:duel tag=Nope:") },
    { "1@0 2@0", "1@0", "2@0", "" })
  fails("NAME:TEXT", found, "tag=White")
end)

test("find: an expression, which may only look", function()
  same({ found("where='p.turns == 3'"), found([[where="tostring(game:move()) == 'Bb6-a5'" tag=Rules:duel]]) }, { "1@3 2@3", "3@2" })
  fails("where:1:", found, "where=p.")
  fails("club.stolb:1: where:1:", found, "where=nope()")
  fails("cannot change", found, [[where="stolb.run('new')"]])
end)

test("find saves games whole, or the positions that fit with their rolls", function()
  found("tag=Id:one save=some.stolb")
  same(tostring(stolb.games("some.stolb")()), tostring(stolb.games("club.stolb")()))
  found("where='p.turns == 1' tag=Id:one save=some.epd")
  same(read("some.epd"), "bbbbbb/(bw)bbbbb/6/6/1wwwww/wwwwww b K 1 ;rules duel ;id one\n")
  same(run("find " .. check.write("own.epd", "2/wb ;bm Ra1-b1\n2/bw ;id x\n") .. " tag=bm:b1 save=own.epd").found, 1)
  same(read("own.epd"), "2/wb w - 0 ;rules kremlin ;bm Ra1-b1\n")
end)

test("book counts a game once for each move, and shares over those with a result", function()
  same(run("rules duel", "book club.stolb").moves,
    { { move = "Ra2-a5", games = 2, share = 1.0 }, { move = "Nb1-c3", games = 1, share = 0.5 }, { move = "Qa2-a5", games = 1, share = 0.5 } })
  same(#run("book club.stolb top=1").moves, 1)
  same(#run("roll N", "book club.stolb").moves, 1)
  same(run("roll -", "Ra2-a5", "book club.stolb").moves, { { move = "Bb6-a5", games = 1 }, { move = "Ka6-a5", games = 1, share = 0.0 } })
end)

test("book counts only the games in which the position has the same moves", function()
  local games = {}
  for i, game in ipairs { "duel Ra2-a5", "duel,limit=40,score=held Ra2-a5", "duel,dice=2 RR:Ra2-a5", "duel,dice=2,play=all RN:Nb1-c3 Ra2-a5",
    "duel,die=RN Ra2-a5", "duel,stack=on Ra2-a5", "duel,stack=on Ra1-a2", "tavreli e2-e4", "tavreli,stack=off e2-e4", "tavreli,limit=9 d2-d4" } do
    games[i] = game:gsub("^(%S+) (.*)", '[Rules "%1"] %2 *\n')
  end
  local function book(...)
    local counts = {}
    run(...)
    for _, row in ipairs(run("book " .. check.write("mixed.stolb", table.concat(games))).moves) do counts[row.move] = row.games end
    return counts
  end
  same(book("rules duel"), { ["Ra2-a5"] = 2 })
  same(book("rules duel", "roll R"), { ["Ra2-a5"] = 2 })
  same(book("rules kremlin", "position bbbbbb/bbbbbb/6/6/wwwwww/wwwwww"), { ["Ra2-a5"] = 2 })
  same(book("rules duel,dice=2"), { ["RR:Ra2-a5"] = 1 })
  same(book("rules duel,dice=2,play=all", "RN:Nb1-c3"), { ["Ra2-a5"] = 1 })
  same(book("rules duel,stack=on"), { ["Ra2-a5"] = 1, ["Ra1-a2"] = 1 })
  same(book("rules tavreli"), { ["e2-e4"] = 1, ["d2-d4"] = 1 })
end)

test("list shows chosen tags", function()
  local rows = run("list club.stolb tags=white,Result from=2 to=2")
  same({ #rows, rows[1].tags }, { 1, { white = "Petrov", Result = "wb" } })
  fails("to must be", run, "list club.stolb from=2 to=1")
end)

test("each saves what the command left, and resumes", function()
  run("each club.stolb save=whole.stolb strip", "each club.stolb to=2 save=parts.stolb strip", "each club.stolb from=3 save=parts.stolb strip")
  same(read("parts.stolb"), read("whole.stolb"))
  assert(not read("whole.stolb"):find("(", 1, true) and #run("list whole.stolb") == 3)
  same(read("parts.stolb"), read("whole.stolb"))
  run("each whole.stolb from=2 to=2 save=whole.stolb replace=on new")
  local rows = run("list whole.stolb")
  same({ #rows, rows[1].moves, rows[2].moves, rows[3].moves }, { 3, 3, 0, 2 })
  run("each club.stolb to=1 save=ends.epd back")
  same(read("ends.epd"), "1bbbbb/(bwb)bbbbb/6/6/1wwwww/wwwwww w - 2 ;rules duel ;id one\n")
  fails("writes a .stolb file", found, "save=page.html")
  fails("must end in .stolb", run, "each club.stolb save=page.html show")
end)

test("a review's chances survive in the file, and apart from the comments", function()
  local review = run("load club.stolb 1", "review depth=1")
  run("save reviewed.stolb", "load reviewed.stolb", "comment ''", "save again.stolb")
  local chances = review.moves[3].chances
  assert(read("again.stolb"):gsub("\n", " "):find(("{[%%chances w=%.3f b=%.3f]}"):format(chances.w, chances.b), 1, true))
  same(run("goto 0", "comment").comments, {})
  run("strip", "save again.stolb")
  assert(not read("again.stolb"):find("[{(?]"))
  same(run("load " .. check.write("odd.stolb", "1. Nb1-c3 {[%chances w=2.000]} *"), "comment").comments, { "[%chances w=2.000]" })
end)

test("goto finds the mistakes, with their rolls", function()
  run("load " .. check.write("bad.stolb", '[Rules "duel"] 1. Ra2-a5?! Ka6-a5! Nb1-c3 $4 Pb5-b4? *'), "goto 0")
  local first = run("goto mistake")
  same({ first.move, stolb.current().roll, run("goto mistake").move, run("goto mistake").move }, { "Ra2-a5", "R", "Nb1-c3", "Pb5-b4" })
  fails("no move after this one", run, "goto mistake")
  same({ run("goto worst").move, stolb.current().turns, stolb.current().roll }, { "Nb1-c3", 2, "N" })
  run("goto end")
  same(stolb.current().turns, 4)
end)

test("walking shows each roll without throwing it, and best plays that roll", function()
  same({ run("load club.stolb 1", "back").recorded_roll, run("back").recorded_roll, stolb.current().roll }, { "N", "K" })
  same(run("best greedy").played[1].move:sub(1, 1), "K")
  run("position 2b/3/w1w w R", "best")
  same(run("status").winners, { "w" })
end)

test("delete and strip can be undone, and leave a place in the game", function()
  run("load club.stolb 1", "goto 1", "enter 2", "forward")
  local before = check.state()
  run("strip")
  same({ stolb.current().turns, #stolb.current_game():variations() }, { 1, 1 })
  run("undo")
  same(check.state(), before)
  run("goto 1", "enter 1", "delete", "goto end")
  same(run("history").moves, { "Ra2-a5", "Bb6-a5", "Nb1-c3" })
  fails("no move before", run, "goto 0", "delete")
end)
