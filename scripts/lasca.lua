-- Lasca, which Emanuel Lasker published in 1911. stolb-games(7) explains how a game is written.
local stolb = require "stolb"

-- Each direction is so many squares to the right and so many forward, from the mover's seat.
local FORWARD = { { -1, 1 }, { 1, 1 } }

---Adds every complete run of jumps that goes on from the end of the route.
---@param p stolb.RulePosition
---@param rays table<string, string[][]>
---@param route string[] the squares that the tower has stood on
---@param jumped table<string, boolean>
---@param add stolb.Add
local function add_runs(p, rays, route, jumped, add)
  local owner, size, goes_on = p.owner, #route, false
  for _, ray in ipairs(rays[route[size]]) do
    local over, to = ray[1], ray[2]
    local victim = owner[over]
    if to and victim and victim ~= p.side and not jumped[over] and (not owner[to] or to == route[1]) then
      jumped[over], route[size + 1], goes_on = true, to, true
      add_runs(p, rays, route, jumped, add)
      jumped[over], route[size + 1] = nil, nil
    end
  end
  -- A soldier has no ray on the far rank, so its promotion ends the move.
  if not goes_on then add(route) end
end

---@param p stolb.RulePosition
---@param add stolb.Add
local function moves(p, add)
  local side, owner, kind = p.side, p.owner, p.kind
  local towers, forward, diagonal = p:towers(side), p:rays(FORWARD), p:rays("bishop")
  local steps, size, must_jump = {}, 0, false
  for i = 1, #towers do
    local from = towers[i]
    local rays = kind[from] == "officer" and diagonal or forward
    local own = rays[from]
    for j = 1, #own do
      local ray = own[j]
      local neighbour = owner[ray[1]]
      if not neighbour then
        steps[size + 1], steps[size + 2], size = from, ray[1], size + 2
      elseif neighbour ~= side and ray[2] and not owner[ray[2]] then
        add_runs(p, rays, { from, ray[2] }, { [ray[1]] = true }, add)
        must_jump = true
      end
    end
  end
  for i = 1, must_jump and 0 or size, 2 do add(steps[i], steps[i + 1]) end
end

-- A jump takes the top piece to the bottom of the jumping tower, and a side with no move loses:
-- stolb does both by default.
return stolb.variant {
  name = "lasca",
  title = "Lasca",
  start = "b1b1b1b/1b1b1b1/b1b1b1b/7/w1w1w1w/1w1w1w1/w1w1w1w",
  pieces = {
    soldier = { w = "w", b = "b", promotes = "officer" },
    officer = { w = "W", b = "B" },
  },
  moves = moves,
  help = [[
Lasca. A tower belongs to its top piece, and moves whole: one step diagonally,
forward under a soldier (w, b), and in any direction under an officer (W, B).

A jump passes over an adjacent tower of the other side, to the empty square behind
it, and takes that tower's top piece to the bottom of the jumping one. You must
jump if you can, and go on jumping, but may choose among the runs. No tower is
jumped twice in one move.

A soldier on top that reaches the far rank becomes an officer, which ends the move.
A side with no move loses. There is no draw, but limit= ends a game as shared.]],
}
