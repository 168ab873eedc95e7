-- For each agent: its mean loss a move against perfect play, in points of the chance to win. The
-- positions are those of seeded games that open at random and go on perfectly.
local GAMES, rng, positions = 1000, stolb.rng(stolb.seed), {}
stolb.run("hint perfect")
for _ = 1, GAMES do
  local position = stolb.current()
  while not position:result() and position.turns < 60 do
    position = position:throw(rng)
    positions[#positions + 1] = position
    position = position:play(position:choose(position.turns < 4 and "random" or "perfect", rng))
  end
end

for _, agent in ipairs(arg) do
  local sum, squares = 0, 0
  for _, position in ipairs(positions) do
    local move = tostring(position:choose(agent, rng))
    for _, rated in ipairs(position:run("hint perfect").moves) do
      if rated.move == move then sum, squares = sum + 100 * rated.loss, squares + (100 * rated.loss) ^ 2 end
    end
  end
  local mean = sum / #positions
  local reach = 1.96 * math.sqrt((squares / #positions - mean ^ 2) / #positions)
  print(("%-88s %9.3f +- %.3f"):format(agent .. ": loss a move against perfect, points", mean, reach))
end
