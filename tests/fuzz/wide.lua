-- The largest board, with numbered dice, splits, routes, choices and drops.
local stolb = require "stolb"

stolb.variant {
  name = "wide",
  start = "10b(wb)/12/12/12/12/5**5/12/12/12/12/12/(www)L10",
  die = "1233",
  dice = 2,
  pieces = { man = { w = "w", b = "b" }, lord = { w = "L", b = "l" } },
  options = { far = { 3, 1 } },
  moves = function(p, add, face)
    for _, from in ipairs(p:towers(p.side)) do
      for _, ray in ipairs(p:rays("queen")[from]) do
        local to = ray[tonumber(face) * p.options.far]
        if to then add(from, to, 1) end
        if to then add(from, to, 1, "L") end
        if to and to ~= ray[1] then add { from, ray[1], to } end
      end
    end
    if #p:towers() < 9 and p.height.f1 == 0 and p.owner.a1 then add { "f1" } end
  end,
  play = function(p, move)
    if #move == 1 then return p:put(move.to, p.side) end
    p:carry(move.from, move.to, move.count)
    if move.choice then p:promote(move.to, "lord") end
  end,
}
