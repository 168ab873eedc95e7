-- Lasca, which Emanuel Lasker published in 1911. stolb-games(7) explains how a game is written.
local stolb = require "stolb"

-- Each direction is so many squares to the right and so many forward, from the mover's seat.
local FORWARD = { { -1, 1 }, { 1, 1 } }

-- Room to work in, which saves making new tables for each position: the squares that the jumping
-- tower has stood on, the towers that it has jumped, and the quiet moves in pairs of squares.
local route, jumped, steps = {}, {}, {}

---Jumps from the end of the route, and adds every complete run that goes on from there.
---@param owner table<string, string?>
---@param rays table<string, string[][]>
---@param over string
---@param to string
---@param add stolb.Add
local function jump(owner, rays, over, to, add)
  local size, enemy, onward, goes_on = #route + 1, owner[over], rays[to], false
  route[size], jumped[over] = to, true
  -- A soldier has no ray on the far rank, so its promotion ends the move.
  for i = 1, #onward do
    local victim, behind = onward[i][1], onward[i][2]
    if behind and owner[victim] == enemy and not jumped[victim] and (not owner[behind] or behind == route[1]) then
      jump(owner, rays, victim, behind, add)
      goes_on = true
    end
  end
  if not goes_on then add(route) end
  route[size], jumped[over] = nil, nil
end

---@param p stolb.RulePosition
---@param add stolb.Add
local function moves(p, add)
  local side, owner, kind = p.side, p.owner, p.kind
  local towers, forward, diagonal = p:towers(side), p:rays(FORWARD), p:rays("bishop")
  local size, must_jump = 0, false
  for i = 1, #towers do
    local from = towers[i]
    local rays = kind[from] == "officer" and diagonal or forward
    local own = rays[from]
    for j = 1, #own do
      local near, far = own[j][1], own[j][2]
      local neighbour = owner[near]
      if not neighbour then
        steps[size + 1], steps[size + 2], size = from, near, size + 2
      elseif neighbour ~= side and far and not owner[far] then
        route[1], must_jump = from, true
        jump(owner, rays, near, far, add)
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

A jump passes over an adjacent tower of the other side, to the empty square
behind it, and takes that tower's top piece to the bottom of the jumping one.
You must jump if you can, and go on jumping, but may choose among the runs. No
tower is jumped twice in one move.

A soldier on top that reaches the far rank becomes an officer, which ends the
move. A side with no move loses. There is no draw, but limit= ends a game as
shared.
]],
}
