-- How wide the intervals of luck=off are beside plain ones, and how often they cover the truth.
local RUNS, GAMES = 100, 50

for _, agent in ipairs { "greedy", "search,depth=1" } do
  local function white(games, options)
    return stolb.run(("rollout %d agent=%s %s"):format(games, agent, options)).seats.w
  end
  local truth = agent == "greedy" and white(200000, "").share or white(5000, "luck=off").share
  local plain, luckless, covered = white(1000, ""), white(1000, "luck=off"), 0
  for seed = 1, RUNS do
    local seat = white(GAMES, "luck=off seed=" .. seed)
    covered = covered + (seat.low <= truth and truth <= seat.high and 1 or 0)
  end
  print(("luck=off with %s: %.2f as wide (target <= 0.5), and %d of %d intervals cover")
    :format(agent, (luckless.high - luckless.low) / (plain.high - plain.low), covered, RUNS))
end
