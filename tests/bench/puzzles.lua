-- usage: puzzles.lua COUNT
-- Prints the shares of Tavreli puzzles that are distinct, and that keep their answer under a search
-- with 20 times the 300,000 nodes that confirm every puzzle.
local stolb = require "stolb"

stolb.run("rules tavreli")
local puzzles = stolb.run("puzzles bench.epd replace=on count=" .. arg[1]).puzzles
local seen, distinct, kept = {}, 0, 0
for _, puzzle in ipairs(puzzles) do
  local pose = puzzle.position:match("^%S+ %S+")
  if not seen[pose] then seen[pose], distinct = true, distinct + 1 end
  stolb.run("position " .. puzzle.position)
  if stolb.run("analyse search,nodes=6000000 lines=1").lines[1].move == puzzle.move then kept = kept + 1 end
end
print(stolb.encode { distinct = 100 * distinct / arg[1], kept = 100 * kept / arg[1] })
