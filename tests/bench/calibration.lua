-- For each file of games: of the positions that the evaluation rated so for a player, how many it won.
local lab = require "lab"

local rows = { { "rated" } }
for tenth = 0, 10 do rows[tenth + 2] = { ("%d%%"):format(10 * tenth) } end
for _, name in ipairs(arg) do
  local rated, won = {}, {}
  for game in stolb.games(name) do
    local winners = game:last():result() and game:last():result().winners or {}
    for place in game:line() do
      for colour, chance in pairs(place:result() and {} or place:position():evaluate()) do
        local tenth = math.floor(10 * chance + 0.5)
        rated[tenth], won[tenth] = (rated[tenth] or 0) + 1, (won[tenth] or 0) + (winners[1] == colour and 1 or 0)
      end
    end
  end
  table.insert(rows[1], (name:gsub("%.stolb$", "")))
  for tenth = 0, 10 do
    table.insert(rows[tenth + 2], rated[tenth] and ("%.0f%% of %d"):format(100 * won[tenth] / rated[tenth], rated[tenth]) or "-")
  end
end
lab.print_table(rows)
