-- Prints a figure of Tavreli's search, in percent.
package.path = arg[0]:gsub("[^/]*$", "../lua/?.lua;") .. package.path
local mates = require "mates"

local SEED, figures = 20261225, {}

function figures.mates(count)
  local found = 0
  for position in mates.in_three(SEED, count) do
    local hint = position:run("hint search,time=1")
    if hint.mate == 3 and mates.forces(position, hint.moves[1].move, 3) then found = found + 1 end
  end
  return found / count
end

-- Each opening is four random moves, and is played from both sides.
function figures.greedy(games)
  local rng, wins = stolb.rng(SEED), 0
  for opening = 1, games // 2 do
    local position = stolb.position(nil, "tavreli")
    for _ = 1, 4 do position = position:play(position:choose("random", rng)) end
    wins = wins + 2 * position:run("match 2 search,nodes=20000 greedy seed=" .. opening).agents[1].share
  end
  return wins / games
end

function figures.distinct(file)
  local seen, distinct, games = {}, 0, 0
  for game in stolb.games(file) do
    local moves = tostring(game):gsub("%b[]", "")
    distinct, games, seen[moves] = distinct + (seen[moves] and 0 or 1), games + 1, true
  end
  return distinct / games
end

print(100 * figures[arg[1]](tonumber(arg[2]) or arg[2]))
