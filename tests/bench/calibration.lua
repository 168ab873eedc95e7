-- For each preset and number of games of self-play: of the positions that the net rated within a tenth
-- of the scale for a player, by how many points that player won more than it was rated. With dice the
-- games are at depth 1, and in Tavreli at the default depth, as depth 1 does not see a mate coming.
local lab = require "lab"

local rows = { { "rated" } }
for tenth = 0, 9 do rows[tenth + 2] = { ("%d to %d%%"):format(10 * tenth, 10 * tenth + 10) } end

-- A game's positions share its result, so the interval takes the game as the unit.
local function estimate(games)
  local rated, surplus, squares = 0, 0, 0
  for _, game in pairs(games) do rated, surplus = rated + game.rated, surplus + game.surplus end
  for _, game in pairs(games) do squares = squares + (game.surplus - game.rated * surplus / rated) ^ 2 end
  return rated == 0 and "-" or ("%+.1f +- %.1f"):format(100 * surplus / rated, 196 * math.sqrt(squares) / rated)
end

local function add_game(tenths, start, number)
  local rng, ratings, shares = stolb.rng(stolb.seed, number), {}, {}
  for _ = 1, lab.is_tavreli(start) and 4 or 0 do start = start:play(start:choose("random", rng)) end
  local agent = lab.is_tavreli(start) and "search" or "search,depth=1"
  local _, result = lab.play(start, { agent = agent, seed = stolb.seed }, number, function(position, move)
    local after = position:play(move)
    ratings[#ratings + 1] = not after:result() and after:evaluate() or nil
  end)
  for _, colour in ipairs(result.winners) do shares[colour] = 1 / #result.winners end
  for _, chances in ipairs(ratings) do
    for colour, chance in pairs(chances) do
      local games = tenths[math.min(math.floor(10 * chance), 9)]
      local sums = games[number] or { rated = 0, surplus = 0 }
      games[number], sums.rated, sums.surplus = sums, sums.rated + 1, sums.surplus + (shares[colour] or 0) - chance
    end
  end
end

for i = 1, #arg, 2 do
  local tenths = {}
  for tenth = 0, 9 do tenths[tenth] = {} end
  for number = 1, tonumber(arg[i + 1]) do add_game(tenths, stolb.position(nil, arg[i]), number) end
  table.insert(rows[1], arg[i])
  for tenth = 0, 9 do table.insert(rows[tenth + 2], estimate(tenths[tenth])) end
end
lab.print_table(rows)
