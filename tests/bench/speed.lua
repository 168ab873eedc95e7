-- Prints how many times a second the named piece of work is done.
local work = {}

function work.perft()
  local function perft(position, depth)
    if depth == 0 then return 1 end
    local nodes = 0
    for _, move in ipairs(position:moves()) do nodes = nodes + perft(position:play(move), depth - 1) end
    return nodes
  end
  local nodes = perft(stolb.position(nil, "duel"), 3)
  assert(nodes == 2804708)
  return nodes
end

function work.calls()
  local object = setmetatable({}, { __index = { method = function() end } })
  for _ = 1, 30000000 do object:method() end
  return 30000000
end

function work.playouts()
  local rng, played = stolb.rng(1), 0
  for _ = 1, 500 do
    local position = stolb.position()
    while not position:result() and position.turns < 1000 do
      position = position:throw(rng)
      local moves = position:moves()
      position, played = position:play(moves[rng:random(#moves)]), played + 1
    end
  end
  return played
end

function work.positions()
  local start = stolb.position()
  for _ = 1, 1000000 do start:play("Nb1-c3") end
  return 1000000
end

local started = os.clock()
print(work[arg[1]]() / (os.clock() - started))
