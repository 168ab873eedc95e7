-- Prints the share of seeded mates in three that `hint search,time=1` finds, in percent.
package.path = arg[0]:gsub("[^/]*$", "../lua/?.lua;") .. package.path
local mates = require "mates"

local count, found = tonumber(arg[1]), 0
for position in mates.in_three(20261225, count) do
  local hint = position:run("hint search,time=1")
  if hint.mate == 3 and mates.forces(position, hint.moves[1].move, 3) then found = found + 1 end
end
print(100 * found / count)
