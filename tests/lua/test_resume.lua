local check = require "check"
local test, same, fails, run, read, write = check.test, check.same, check.fails, check.run, check.read, check.write

local function resumed(job, text)
  write("games.stolb", text)
  return check.untimed(run(job .. " save=games.stolb resume=on"))
end

local function unbroken(job)
  return check.untimed(run(job .. " save=whole.stolb replace=on")), read("whole.stolb")
end

test("a file that was cut off at any byte resumes", function()
  local job = "match 2 greedy random turns=8"
  run("rules tavreli")
  local result, text = unbroken(job)
  for length = 0, #text do
    same(resumed(job, text:sub(1, length)), result)
    same(read("games.stolb"), text)
  end
  assert(not io.open("games.stolb~"))
end)

test("every kind of ending is read back", function()
  for _, position in ipairs { "4k3/8/8/8/8/8/8/R3K3 w - -", "k7/8/1K6/8/8/8/8/7R w - -" } do
    run("rules tavreli", "position " .. position)
    local result, text = unbroken("rollout 200 agent=random turns=150")
    assert(result.endings.repetition > 0 and result.endings.cut < 200)
    same(resumed("rollout 200 agent=random turns=150", text), result)
  end
end)

test("a missing file begins the series, and more games extend it", function()
  local result, text = unbroken("rollout 6 turns=9")
  run("rollout 4 turns=9 save=new.stolb resume=on")
  same(check.untimed(run("rollout 6 turns=9 save=new.stolb resume=on")), result)
  same(read("new.stolb"), text)
end)

test("a file that was annotated, or saved by an editor, resumes", function()
  local job = "rollout 6 turns=9"
  local result = unbroken(job)
  local _, text = unbroken("rollout 4 turns=9")
  run("each whole.stolb save=whole.stolb comment seen")
  for _, changed in ipairs {
    read("whole.stolb"), "\u{FEFF}" .. text:gsub("\n", "\r\n"), (text:gsub("\n", "\r")), text .. "\n \n", (text:gsub("%s+$", "")),
  } do
    same(resumed(job, changed), result)
    same(read("games.stolb"):sub(1, #changed), changed)
    same(select(2, read("games.stolb"):gsub("%[Rules", "")), 6)
  end
end)

test("another job's file is refused, and stays as it is", function()
  local job = "match 4 greedy random turns=9"
  run("rules duel")
  local _, text = unbroken(job)
  local function refused(cause, other, content)
    fails(cause, resumed, other, content)
    same(read("games.stolb"), content)
  end
  refused("games.stolb:1: cannot resume: this game is of another job: its Id is 'seed 1 game 1', not 'seed 2 game 1'", job .. " seed=2", text)
  refused("its White is 'greedy', not 'random'", "match 4 random greedy turns=9", text)
  refused("its Job is", "match 4 greedy random turns=10", text)
  refused("its Job is", job .. " random=1", text)
  refused("its Job is", "rollout 4 w=greedy b=random turns=9", text)
  write("openings.epd", tostring(stolb.current()) .. "\nbb1/3/1ww w\n")
  refused("its Position is", job .. " openings=openings.epd", text)
  refused("more games than this job plays", "match 3 greedy random turns=9", text)
  refused("more games than this job plays", "match 3 greedy random turns=9", text:sub(1, -9))
  refused("not 'seed 1 game 1'", job, text:match("\n(%[Rules.*)"))
  refused("does not end as it was played", job, (text:gsub(" 9%. %S+", "", 1)))
  refused("its Id is ''", job, '[Rules "duel"]\r\n1. Nb1-c3 *')
  refused("a position, not a game", job, "2/wb\n")
  refused("neither a position nor a game", job, "my notes\n")
  run("rules dice=2")
  refused("its Rules is", job, text)
  fails("needs save=", run, job .. " resume=on")
  fails("needs a plain file", run, job .. " save=/dev/null resume=on")
end)

test("under each, every entry goes on from its own games", function()
  local job = ("each %s rollout 2 turns=3"):format(write("three.epd", "bb1/3/1ww\nb2/3/1ww\nbbb/3/www\n"))
  run(job .. " save=all.stolb")
  local text = read("all.stolb")
  for length = 0, #text + 36, 37 do
    write("some.stolb", text:sub(1, length))
    run(job .. " save=some.stolb resume=on")
    same(read("some.stolb"), text)
  end
  assert(not io.open("some.stolb~"))
end)

test("an agent that plays by the clock keeps its times", function()
  stolb.agent("slow", function(position)
    os.execute("sleep 0.02")
    return position:moves()[1]
  end)
  local job = "match 2 slow,time=0.001 random turns=4 save=timed.stolb resume=on"
  local played, again = run("rules duel", job).agents[1], run(job).agents[1]
  same({ played.late, again.late }, { 4, 4 })
  check.near(again.seconds, played.seconds, 1e-5)
  job = "match 2 slow random tc=0.01+0 save=flagged.stolb resume=on"
  played = check.untimed(run(job))
  same({ check.untimed(run(job)), played.endings.time }, { played, 2 })
  fails("its TimeControl is '0.01+0', not ''", run, (job:gsub("tc=%S+", "")))
end)
