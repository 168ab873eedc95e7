-- Kremlin checkers, just as stolb has them built in: a template to copy and change.
-- Play it with `stolb -r kremlin.lua`. stolb-games(7) is the guide.
local stolb = require "stolb"

-- Each direction is so many squares to the right and so many forward, from the mover's seat.
local AHEAD, ASLANT = { { 0, 1 } }, { { -1, 1 }, { 1, 1 } }

-- For each face: the directions in which it moves, and whether it slides. The pawn is by itself.
local FACES = {
  K = { "queen" }, Q = { "queen", slides = true }, R = { "rook", slides = true },
  B = { "bishop", slides = true }, N = { "knight" },
}

---Calls `visit` with each tower of the mover's, each square that it bears on, and whether an enemy is there.
---@param p stolb.RulePosition
---@param directions stolb.Directions
---@param slides boolean?
---@param visit fun(from: string, to: string, captures: boolean)
local function each_target(p, directions, slides, visit)
  local owner, team, rays = p.owner, p.team, p:rays(directions)
  for _, from in ipairs(p:towers(p.side)) do
    for _, ray in ipairs(rays[from]) do
      for _, to in ipairs(ray) do
        local holder = owner[to]
        local captures = holder ~= nil and team[holder] ~= team[p.side]
        if captures or not holder or p.options.stack then visit(from, to, captures) end
        if holder or not slides then break end
      end
    end
  end
end

---@param p stolb.RulePosition
---@param add stolb.Add
---@param face string
local function moves(p, add, face)
  local quiet, captures = {}, {}
  local function keep(from, to, is_capture) table.insert(is_capture and captures or quiet, { from, to }) end
  if face == "P" then
    local any = p.options.pawn == "any"
    each_target(p, any and "rook" or AHEAD, false, function(from, to, is_capture)
      if not is_capture then keep(from, to, false) end
    end)
    each_target(p, any and "bishop" or ASLANT, false, function(from, to, is_capture)
      if is_capture then keep(from, to, true) end
    end)
  else
    each_target(p, FACES[face][1], FACES[face].slides, keep)
  end
  if p.options.capture == "must" and #captures > 0 then quiet = {} end
  for _, steps in ipairs { captures, quiet } do
    for _, step in ipairs(steps) do
      local height = p.height[step[1]]
      for count = p.options.split and 1 or height, height do add(step[1], step[2], count) end
    end
  end
end

---@param p stolb.RulePosition
---@return string[] squares fewer than four if a side of the board is odd, or one is a wall
local function centre(p)
  local squares = {}
  for file = p.files / 2, p.files / 2 + 1 do
    for rank = p.ranks / 2, p.ranks / 2 + 1 do squares[#squares + 1] = p:square(file, rank) end
  end
  return squares
end

---@param p stolb.RulePosition
---@param squares string[]
---@return string? team the one that has a tower on each of them
local function holder_of(p, squares)
  local owner, team = p.owner, p.team
  local first = team[owner[squares[1]]]
  for _, square in ipairs(squares) do
    if team[owner[square]] ~= first then return nil end
  end
  return first and owner[squares[1]]
end

---@param p stolb.RulePosition
---@return string? winner
---@return string? ending
local function result(p)
  local captor = holder_of(p, p:towers())
  for _, player in ipairs(captor and p.players or {}) do
    if p.team[player] ~= p.team[captor] then return captor, "capture" end
  end
  return p.options.citadel and holder_of(p, centre(p)), "citadel"
end

---@param p stolb.RulePosition
---@param colour string
---@return integer
local function score(p, colour)
  local way, total = p.options.score, 0
  for _, square in ipairs(p:towers(colour)) do
    for depth = 1, way == "towers" and 1 or p.height[square] do
      if p:piece(square, depth) == colour then
        total = total + 1
      elseif way == "free" then
        break
      end
    end
  end
  return total
end

---@param p stolb.RulePosition
---@return string? complaint
local function check(p)
  if p.options.citadel and #centre(p) < 4 then
    return "citadel=on needs an even number of files and of ranks, and no wall on the four central squares"
  end
end

return stolb.variant {
  name = "kremlin-lua",
  title = "Kremlin checkers, in Lua",
  start = "1bbbbbb1/r6g/r6g/r6g/r6g/r6g/r6g/1wwwwww1",
  die = "KQRBNP",
  options = {
    pawn = { "forward", "any", help = "the directions in which P steps and captures" },
    split = { true, help = "the top part of a tower may move alone" },
    stack = { false, help = "a side may land on its own tower" },
    citadel = { false, help = "the four central squares win the game" },
    score = { "free", "held", "towers", help = "count free checkers, all held, or towers" },
    capture = { "free", "must", help = "whether a face that can capture has to" },
  },
  endings = { "capture", "citadel" },
  moves = moves,
  result = result,
  score = score,
  check = check,
  help = "The rules are those of Kremlin checkers: see 'help kremlin'.\n",
}
