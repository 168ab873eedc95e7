#!/usr/bin/env stolb
-- The best first move for each roll: search ranks the moves, and a rollout checks the winner.
local stolb = require "stolb"
local lab = require "lab"
local tr = stolb.translate

local settings = lab.options(arg, "openings.lua [options] [RULES]", {
  { "agent", "search,depth=3", lab.mark "who ranks the moves" },
  { "games", 1000, lab.mark "games to play out after each best move" },
})
if not settings then return end
local start = lab.start(settings)

---@param after stolb.Position
---@return lab.Estimate? wins nil if the game is over
local function roll_out(after)
  if after:result() then return nil end
  local seat = after:run(("rollout %d seed=%s"):format(settings.games, settings.seed)).seats[start.side]
  return lab.share(seat.share * settings.games, settings.games)
end

local rolls, openings = start:rolls(), {}
local rows = {
  { tr "roll", tr "chance, %", tr "best", tr "value", tr "next best", tr "value", tr "rollout wins, %" },
}
for i, throw in ipairs(rolls) do
  stolb.progress((i - 1) / #rolls)
  local position = start:with_roll(throw.roll)
  local best, second = table.unpack(position:run("hint " .. settings.agent).moves, 1, 2)
  local wins = roll_out(position:play(best.move))
  openings[i] = {
    roll = throw.roll, probability = throw.probability, move = best.move, value = best.value,
    next_best = second and { move = second.move, value = second.value }, rollout = wins and lab.json_share(wins),
  }
  rows[i + 1] = {
    throw.roll or "-", ("%.1f"):format(100 * throw.probability), best.move, ("%.3f"):format(best.value),
    second and second.move or "-", second and ("%.3f"):format(second.value) or "-",
    wins and lab.format(wins) or tr "game over",
  }
end
if settings.json then
  return lab.print_json {
    rules = tostring(start:rules()), position = start, side = start.side, agent = settings.agent,
    games = settings.games, seed = settings.seed, rolls = openings,
  }
end
print(tr("%s: %s by %s (seed %s)"):format(start:rules(), lab.colour(start.side), settings.agent, settings.seed))
lab.print_table(rows)
