-- For each set of rules: hint's chances beside long rollouts, in positions from all stages of self-play.
-- usage: truth.lua POSITIONS GAMES RULES...
local lab = require "lab"
local POSITIONS, GAMES = tonumber(arg[1]), tonumber(arg[2])

-- Leads grow towards a game's end, so that is sampled more, to fill the upper tenths.
local function sample(start, number)
  local positions = {}
  lab.play(start, { agent = "search,depth=1", seed = stolb.seed }, number, function(position)
    positions[#positions + 1] = position:with_roll(nil)
  end)
  return positions[math.ceil(#positions * math.sqrt(number / (POSITIONS + 1)))]
end

local rows = { { "rollout less hint, points" }, { "root mean square" } }
for tenth = 0, 9 do rows[tenth + 3] = { ("rated %d to %d%%"):format(10 * tenth, 10 * tenth + 10) } end
for _, rules in ipairs { table.unpack(arg, 3) } do
  local tenths, squares, count = {}, 0, 0
  for tenth = 0, 9 do tenths[tenth] = {} end
  for number = 1, POSITIONS do
    local position = sample(stolb.position(nil, rules), number)
    local seats = position:run(("rollout %d agent=search,depth=1 luck=off seed=%d"):format(GAMES, number)).seats
    for colour, chance in pairs(position:run("hint").chances) do
      local miss = 100 * (seats[colour].share - chance)
      table.insert(tenths[math.min(math.floor(10 * chance), 9)], miss)
      squares, count = squares + miss ^ 2, count + 1
    end
  end
  table.insert(rows[1], rules)
  table.insert(rows[2], ("%.1f"):format(math.sqrt(squares / count)))
  for tenth = 0, 9 do
    local mean = lab.mean(tenths[tenth])
    table.insert(rows[tenth + 3], #tenths[tenth] == 0 and "-"
      or ("%+.1f +- %.1f (%d)"):format(mean.value, mean.high - mean.value, #tenths[tenth]))
  end
end
lab.print_table(rows)
