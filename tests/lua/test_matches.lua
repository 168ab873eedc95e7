local check = require "check"
local test, same, near, fails, run = check.test, check.same, check.near, check.fails, check.run

local function games_of(file)
  local games = {}
  for game in stolb.games(file) do games[#games + 1] = game end
  return games
end

test("Elo comes from whole rounds", function()
  local match, wins = run("position bb1/3/1ww", "match 41 greedy random save=elo.stolb"), 0
  for number, game in ipairs(games_of("elo.stolb")) do
    if number <= 40 and game:last():result().winners[1] == (number % 2 == 1 and "w" or "b") then wins = wins + 1 end
  end
  near(match.elo, 400 * math.log(wins / (40 - wins), 10))
  assert(match.elo_low < match.elo and match.elo < match.elo_high and match.los > 0.5)
  same({ match.games, match.verdict, run("match 1 greedy random").elo }, { 41 })
end)

test("among three and four, one agent is rated against copies of another", function()
  for seats, position in pairs { [3] = "1bb/r2/rww", [4] = "b1gg/b3/3w/rr1w" } do
    local job = "greedy" .. (" random"):rep(seats - 1)
    local match = run("position " .. position, "match 120 " .. job)
    local share = match.agents[1].share
    near(match.elo, 400 * math.log((seats - 1) * share / (1 - share), 10))
    assert(0 < match.elo_low and match.elo_low < match.elo and match.elo < match.elo_high and match.los > 0.975)
    match = run(("match 9999 %s sprt=0:50"):format(job))
    same({ match.verdict, match.games % seats }, { "H1", 0 })
  end
  same(run("match 4000 random random random random sprt=0:100").verdict, "H0")
  same(run("match 4 random greedy random random").elo, nil)
  fails("copies of another", run, "match 4 random greedy random random sprt=0:5")
end)

test("a test stops at the end of a round, and saves just its games", function()
  local match = run("rules duel", "match 999 random greedy sprt=-5:5.5 save=sprt.stolb")
  same({ match.verdict, match.games % 2, #games_of("sprt.stolb") }, { "H0", 0, match.games })
  same(run(("match %d random greedy sprt=-5:5.5"):format(match.games - 1)).verdict, nil)
  for _, bounds in ipairs { "5", "5:5", "a:1", "0:1e9", ":5", "1:2:3" } do fails("sprt must be", run, "match 9 random random sprt=" .. bounds) end
  fails("cannot be sharded", run, "match 9 random random sprt=0:5 shard=1/2")
  fails("needs sprt=", run, "match 9 random random require=H1")
  fails("must be H1 or H0", run, "match 9 random random sprt=0:5 require=H2")
  fails("two agents", run, "tournament 9 random random random sprt=0:5")
end)

test("each round starts from the next opening, under its own rules", function()
  check.write("openings.epd", "bb1/3/1ww w\nb2/3/1ww b ;rules die=KQ\n")
  run("match 5 greedy random openings=openings.epd save=opened.stolb")
  local starts = {}
  for number, game in ipairs(games_of("opened.stolb")) do starts[number] = game:position().side .. game:position():rules().die end
  same(starts, { "wKQRBNP", "wKQRBNP", "bKQ", "bKQ", "wKQRBNP" })
  fails("bad.epd:2: this opening has another game or other players", run, "match 9 random random openings=" .. check.write("bad.epd", "b1/1w\nr1/1w\n"))
  fails("bad.epd:1: the game is over", run, "match 9 random random openings=" .. check.write("bad.epd", "2/1(bw)\n"))
  fails("holds no position", run, "match 9 random random openings=" .. check.write("bad.epd", ""))
end)

test("a tournament is a match for each pair, ranked", function()
  local agents = { "random", "search,depth=1", "greedy" }
  local result = run("position bb1/3/1ww", "tournament 30 " .. table.concat(agents, " ") .. " seed=5 save=all.stolb")
  same({ result.games, result.ranking[1].agent, result.ranking[3].agent }, { 90, agents[2], agents[1] })
  near(result.table[3][1], run("match 30 random search,depth=1 seed=5").agents[1].share)
  local last = games_of("all.stolb")[90]:tags()
  near(result.table[1][2], run("match 30 search,depth=1 greedy seed=" .. last.Id:match("%d+")).agents[1].share)
  near(result.ranking[2].share, (result.table[2][1] + result.table[2][3]) / 2)
  near(result.ranking[1].elo + result.ranking[2].elo + result.ranking[3].elo, 0, 1e-6)
  local pair = run("tournament 30 greedy random").ranking
  near(pair[1].elo - pair[2].elo, run("match 30 greedy random").elo, 1e-6)
  assert(result.ranking[1].elo_low > 0 and result.ranking[3].elo_high < 0)
  run("rules kremlin", "tournament 2 greedy random turns=1 save=four.stolb")
  local tags = games_of("four.stolb")[2]:tags()
  same({ tags.White, tags.Red, tags.Black, tags.Green }, { "random", "greedy", "random", "greedy" })
end)

test("shards hold whole rounds, and add up to the whole", function()
  run("position bb1/3/1ww")
  for _, job in ipairs { "match 21 greedy random", "tournament 7 greedy random greedy random=1" } do
    local lines = {}
    for i = 1, 5 do lines[i] = stolb.encode(run(("%s shard=%d/5"):format(job, i))) end
    local merged, whole = run("merge " .. check.write("shards", table.concat(lines, "\n"))), run(job)
    same(check.untimed(merged), check.untimed(whole))
  end
end)

test("the games with several winners are counted", function()
  local result, shared = run("rollout 40 agent=random turns=9 save=shared.stolb"), 0
  for _, game in ipairs(games_of("shared.stolb")) do
    if #game:last():result().winners > 1 then shared = shared + 1 end
  end
  assert(0 < shared and shared < 40)
  same(result.shared, shared)
end)

test("each agent has its time for a move, and its late moves", function()
  stolb.agent("slow", function(position)
    os.execute("sleep 0.03")
    return position:moves()[1]
  end)
  local agents = run("rules duel", "match 2 slow,time=0.005 slow,time=1000 turns=4").agents
  same({ agents[1].late, agents[2].late }, { 4, 0 })
  assert(agents[1].seconds >= 0.03 and agents[2].seconds >= 0.03)
  local seats = run("rollout 1 turns=1").seats
  same({ seats.w.seconds > 0, seats.b.late, seats.b.seconds }, { true, 0 })
end)

test("a seat's interval covers 95 in 100, though the games of a round are twins", function()
  local seats, mean, covered = {}, 0, 0
  run("position bb1/3/1ww")
  for seed = 1, 300 do
    seats[seed] = run("match 40 classic,depth=1 classic,depth=1 seed=" .. seed).seats.w
    mean = mean + seats[seed].share / 300
  end
  for _, seat in ipairs(seats) do
    if seat.low <= mean and mean <= seat.high then covered = covered + 1 end
  end
  near(covered / 300, 0.95, 0.03)
end)
