-- How well the marks of the default review stand, in the games of a file. With its deeper looks, the
-- review takes some 200,000 nodes a move. The judge explains each move by itself: a ? or ?? with 20
-- times that, and another with 4 times, or 20 if it then seems to lose.
local lab = require "lab"

local NODES_A_MOVE = 200000
local marked, upheld, mistakes, missed, plies, seconds = 0, 0, 0, 0, 0, 0

local function judged_loss(row)
  local function loss_with(times)
    return stolb.position(row.position, "tavreli"):run(("explain %s nodes=%d"):format(row.move, times * NODES_A_MOVE)).loss
  end
  local loss = row.loss < 0.08 and loss_with(4)
  return loss and loss < 0.06 and loss or loss_with(20)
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
