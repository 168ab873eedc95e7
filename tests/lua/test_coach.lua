local check = require "check"
local test, same, fails, run = check.test, check.same, check.fails, check.run

local CHESS = "rules tavreli,split=off,stack=off"
local MATE_IN_ONE = "6k1/5ppp/8/8/8/8/8/R3K3 w - - 0 1"
local FOOLS_MATE = "f2-f3 e7-e5 g2-g4 d8-h4"

test("a level is named, bounded and only for a search", function()
  same(run("rules duel", "hint level=3").agent, "search,level=3")
  fails("from 1 to 8", run, "best search,level=9")
  fails("from 1 to 8", run, "best search,level=0")
  fails("is for search", run, "best greedy,level=2")
end)

test("a level varies by the seed, and by nothing else", function()
  for _, rules in ipairs { "tavreli", "duel", "lasca" } do
    local function first_move(seed)
      local position = stolb.position(rules == "duel" and "bbbb/4/4/wwww w Q" or nil, rules)
      return tostring(position:choose("search,level=1", stolb.rng(seed)))
    end
    local differs = false
    for seed = 2, 8 do differs = differs or first_move(seed) ~= first_move(1) end
    assert(differs, rules)
    same(first_move(3), first_move(3))
  end
end)

test("every level takes a mate in one", function()
  for level = 1, 8 do
    same(run(CHESS, "position " .. MATE_IN_ONE, "best search,level=" .. level).played[1].move, "a1-a8")
  end
end)

test("the tutor explains a blunder, and undo takes it back", function()
  run(CHESS, "play f2-f3 e7-e5", "versus w=person b=person tutor=on")
  local before = tostring(stolb.current())
  local lesson = run("g2-g4").tutor[1]
  same({ lesson.mark, lesson.refutation }, { "??", { "d8-h4" } })
  assert(lesson.reason:find("loses the game to d8-h4", 1, true), lesson.reason)
  run("undo")
  same(tostring(stolb.current()), before)
  same(run("play " .. lesson.best).tutor, nil)
  same(run("undo", "versus tutor=off", "g2-g4").tutor, nil)
end)

test("the tutor shows the mate that was missed", function()
  local lesson = run(CHESS, "position " .. MATE_IN_ONE, "versus w=person b=person tutor=on", "a1-a7").tutor[1]
  same({ lesson.reason, lesson.cost }, { "a1-a7 misses a mate in 1: a1-a8." })
end)

test("with dice, the tutor names the worst roll", function()
  local lesson = run("position 2b/3/w2 w Q 0", "versus b=person w=person tutor=on", "Qa1-b2").tutor[1]
  same(lesson.best, "Qa1-c3")
  assert(lesson.refutation[1]:find("c3-b2", 1, true), lesson.reason)
end)

test("with several dice, the tutor tells your own next move from the reply", function()
  run("rules duel,dice=2,play=all", "position 3b/4/4/w2w w KQ 0", "versus b=person w=person tutor=on")
  local lesson = run("Qa1-a2").tutor[1]
  same(#lesson.refutation, 2)
  assert(not lesson.reason:find("strongest answer"), lesson.reason)
end)

test("a move that was marked by hand is right in a quiz if it is the best", function()
  run(CHESS, "position " .. MATE_IN_ONE, "a1-a8", "mark ?", "save marked.stolb", "quiz marked.stolb")
  same(run("a1-a8").answers[1].right, true)
end)

test("a typed line answers only the question that is set", function()
  check.write("two.epd", (MATE_IN_ONE .. " ;bm a1-a8\n"):rep(2))
  same(run(CHESS, "quiz two.epd", "play a1-a7 g8-f8").quiz.answered, 1)
end)

test("a quiz takes moves, keeps the score and can be undone", function()
  check.write("three.epd", (MATE_IN_ONE .. " ;bm a1-a8\n"):rep(3))
  same(run(CHESS, "quiz three.epd").quiz, { questions = 3, answered = 0, right = 0, number = 1, over = false })
  fails("a1", run, "a1-b2")
  same(run("a1-a8").answers[1].right, true)
  local wrong = run("a1-a2")
  same({ wrong.answers[1].right, wrong.answers[1].line, wrong.quiz.right }, { false, { "a1-a8" }, 1 })
  same(run("undo", "a1-a8").quiz.right, 2)
  same(run("quiz skip").quiz, { questions = 3, answered = 3, right = 2, over = true })
  fails("no quiz is running", run, "quiz skip")
  same(run("quiz three.epd", "new", "e2-e4").answers, nil)
end)

test("a quiz asks about a reviewed game's mistakes", function()
  run(CHESS, "play " .. FOOLS_MATE, "save fool.stolb replace=on")
  fails("'review' marks", run, "quiz fool.stolb")
  local best = run("review search,depth=2").moves[3].best
  local own = run("save fool.stolb", "quiz side=w").quiz
  local quiz = run("quiz fool.stolb side=w").quiz
  same(own, quiz)
  fails("red has no puzzle", run, "quiz fool.stolb side=r")
  for _ = 2, quiz.questions do quiz = run("quiz skip").quiz end
  same(quiz.mistake, "g2-g4")
  same(run("g2-g4").answers[1].right, false)
  same(run("undo", "play " .. best).answers[1].right, true)
end)

test("a quiz names the line of an answer that is not legal", function()
  check.write("bad.epd", MATE_IN_ONE .. " ;bm a1-a8\n" .. MATE_IN_ONE .. " ;bm a1-b8\n")
  fails("bad.epd:2", run, CHESS, "quiz bad.epd")
end)

test("puzzles from games are distinct, and hold their answers", function()
  run(CHESS, "play " .. FOOLS_MATE, "save twice.stolb")
  check.write("twice.stolb", (check.read("twice.stolb") .. "\n"):rep(2))
  local found = run("puzzles mate.epd from=twice.stolb margin=0.2 judge=search,depth=2").puzzles
  same({ #found, found[1].move, found[1].line }, { 1, "d8-h4", { "d8-h4" } })
  assert(check.read("mate.epd"):find(";bm d8-h4 ;pv d8-h4\n", 1, true))
  run("puzzles mate.html from=mate.epd judge=search,depth=2")
  assert(check.read("mate.html"):find("<details><summary>Answer</summary>d8-h4</details>", 1, true))
  fails("mate.pdf: the name must end in .epd", run, "puzzles mate.pdf from=mate.epd")
end)

test("a recapture is no puzzle, and nor is an only move", function()
  local command = "puzzles some.epd judge=search,depth=2 replace=on from="
  run(CHESS, "position 3qk3/7p/8/8/8/8/7P/3QK3 w - - 0 1", "d1-d8", "save trade.stolb", "save trade.epd")
  same(run(command .. "trade.epd").puzzles[1].move, "e8-d8")
  for _, puzzle in ipairs(run(command .. "trade.stolb").puzzles) do assert(puzzle.move ~= "e8-d8") end
  run("position 7k/6Q1/8/8/8/8/r7/4K3 b - - 0 1", "save only.epd")
  same(run(command .. "only.epd").puzzles, {})
end)

test("self-play gives distinct puzzles that a quiz accepts, in any game", function()
  for _, rules in ipairs { "duel", "lasca" } do
    local found = run("rules " .. rules, "puzzles own.epd seed=1 count=2 judge=search,depth=2 replace=on").puzzles
    assert(found[1].position ~= found[2].position and found[1].lead >= 0.08 and found[2].lead >= 0.08)
    same(run("quiz own.epd", "play " .. found[1].move, "play " .. found[2].move).quiz.right, 2)
  end
end)
