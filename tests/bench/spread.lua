-- search against classic, both at depth 1, under so many random sets of rules.
local rng, below, served = stolb.rng(stolb.seed), 0, 0
local OPTIONS = {
  { "dice=2", "dice=3" }, { "play=all" }, { "pawn=any" }, { "stack=on" }, { "score=held", "score=towers" },
  { "limit=12", "limit=40", "limit=100" }, { "limit=24", "limit=60" }, { "capture=must" },
  { "die=P", "die=KNNP", "split=off", "citadel=on" },
}

for _ = 1, tonumber(arg[1]) do
  local text = ({ "duel", "kremlin", "siege", "citadel" })[rng:random(4)]
  for _, values in ipairs(OPTIONS) do text = text .. (rng:random(4) == 1 and "," .. values[rng:random(#values)] or "") end
  local start = stolb.position(nil, text)
  local players = #start.players
  local own = start:run("match 400 search,depth=1" .. (" classic,depth=1"):rep(players - 1) .. " turns=300").agents[1]
  below, served = below + (own.high < 1 / players and 1 or 0), served + (own.eval ~= "classic" and 1 or 0)
  print(("%-64s %-8s %4.1f%% (%.1f to %.1f) of %d"):format(start:rules(), own.eval, 100 * own.share, 100 * own.low, 100 * own.high, players))
end
print(("a net serves %d; clearly below even (target 0): %d"):format(served, below))
