#!/usr/bin/env stolb
-- The best first move for each roll: search ranks the moves, and a rollout checks the winner.
local stolb = require "stolb"
local lab = require "lab"

local settings = lab.options(arg, "openings.lua [options] [RULES]", {
  { "agent", "search,depth=3", "who ranks the moves" },
  { "games", 1000, "games of greedy to play out after each best move" },
})
if not settings then return end
local start = lab.start(settings)

local rolls = start:rolls()
local rows = { { "roll", "chance, %", "best", "value", "next best", "value", "rollout wins, %" } }
for i, throw in ipairs(rolls) do
  stolb.progress((i - 1) / #rolls)
  local position = start:with_roll(throw.roll)
  local best, second = table.unpack(position:run("hint " .. settings.agent).moves, 1, 2)
  local after, wins = position:play(best.move), "game over"
  if not after:result() then
    local seat = after:run(("rollout %d seed=%d"):format(settings.games, settings.seed)).seats[start.side]
    wins = lab.format(lab.share(seat.share * settings.games, settings.games))
  end
  rows[i + 1] = {
    throw.roll, ("%.1f"):format(100 * throw.probability), best.move, ("%.3f"):format(best.value),
    second and second.move or "-", second and ("%.3f"):format(second.value) or "-", wins,
  }
end
print(("%s: %s by %s (seed %d)"):format(start:rules(), lab.NAMES[start.side], settings.agent, settings.seed))
lab.print_table(rows)
