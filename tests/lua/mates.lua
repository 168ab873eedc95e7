-- Forced mates of Tavreli, by a full-width search that shares nothing with stolb's own.
local mates = {}

local function is_mate(position)
  local result = position:result()
  return result ~= nil and result.reason == "mate"
end

-- Whether the move mates within so many moves of its side, itself included.
function mates.forces(position, move, moves)
  local after = position:play(move)
  if moves == 1 or after:result() then return is_mate(after) end
  for _, reply in ipairs(after:moves()) do
    if not mates.within(after:play(reply), moves - 1) then return false end
  end
  return true
end

function mates.within(position, moves)
  for _, move in ipairs(position:moves()) do
    if mates.forces(position, move, moves) then return true end
  end
  return false
end

-- Iterates over mates in exactly three. They come from the last moves of seeded games that ended in mate.
function mates.in_three(seed, count)
  local rng, found = stolb.rng(seed), 0
  return function()
    while found < count do
      local line = { stolb.position(nil, "tavreli") }
      while #line < 200 and not line[#line]:result() do
        local position = line[#line]
        local agent = #line <= 8 and "random" or position.side == "w" and "search,depth=2" or "search,depth=1"
        line[#line + 1] = position:play(position:choose(agent, rng))
      end
      local position = line[#line - 5]
      if is_mate(line[#line]) and #line > 14 and not mates.within(position, 2) and mates.within(position, 3) then
        found = found + 1
        return position
      end
    end
  end
end

return mates
