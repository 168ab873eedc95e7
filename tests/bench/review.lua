-- How well the marks of the default review stand, in the games of a file. The judge reviews each move
-- by itself. A ? or ?? gets 20 times the default's nodes. Another move gets 5 times, which its deeper
-- look makes 20 if it seems to lose.
local lab = require "lab"

local DEFAULT_NODES = 108000
local marked, upheld, mistakes, missed, plies, seconds = 0, 0, 0, 0, 0, 0

local function judged_loss(row)
  local nodes = DEFAULT_NODES * (row.loss >= 0.08 and 20 or 5)
  return stolb.game(stolb.position(row.position, "tavreli")):play(row.move):run("review nodes=" .. nodes).moves[1].loss
end

for game in stolb.games(arg[1]) do
  local review = game:run("review")
  plies, seconds = plies + #review.moves, seconds + review.seconds
  for _, row in ipairs(review.moves) do
    -- A side that has lost already has nothing to lose.
    local loss = row.value + row.loss > 0.01 and judged_loss(row) or 0
    if row.loss >= 0.08 then marked, upheld = marked + 1, upheld + (loss >= 0.04 and 1 or 0) end
    if loss >= 0.08 then mistakes, missed = mistakes + 1, missed + (row.mark and 0 or 1) end
  end
end

local function counted(part, whole)
  local share = lab.share(part, whole)
  return ("%d of %d, %.1f%% (%.1f to %.1f)"):format(part, whole, share.value, share.low, share.high)
end

print("? and ?? that still lose 4 points (target 97%): " .. counted(upheld, marked))
print("moves that lose 8 points, and have no mark: " .. counted(missed, mistakes))
print(("seconds for 40 moves a side (target about 10): %.1f"):format(80 * seconds / plies))
