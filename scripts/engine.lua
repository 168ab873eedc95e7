#!/usr/bin/env stolb
-- An example engine, which captures if it can. stolb-engine(7) defines the protocol. Copy its shape:
--   stolb -r duel -c 'engine mine stolb engine.lua' -c 'match 100 mine greedy'
local stolb = require "stolb"

local USAGE = "usage: stolb engine.lua\nSpeaks the protocol of stolb-engine(7) on standard input and output."
if arg[1] == "--help" then return print(USAGE) end
if arg[1] then error(USAGE, 0) end

local rules, position = "kremlin", stolb.position(nil, "kremlin")

---@return stolb.Move
local function choose()
  local moves, captures = position:moves(), {}
  for _, move in ipairs(moves) do captures[#captures + 1] = move.capture and move or nil end
  local choices = #captures > 0 and captures or moves
  return choices[math.random(#choices)]
end

---@param depth string
local function divide(depth)
  local divided = position:run("divide " .. depth)
  for move, count in pairs(divided.moves) do io.write(move, ": ", count, "\n") end
  io.write("\nNodes searched: ", divided.nodes, "\n")
end

for line in io.lines() do
  if line == "uci" then
    io.write("id name example\ninfo string answers d\nuciok\n")
  elseif line == "isready" then
    io.write("readyok\n")
  elseif line:find("^setoption name Rules value ") then
    rules = line:match(" value (.*)")
  elseif line:find("^position fen ") then
    position = stolb.position(line:match("^position fen (.-) moves ") or line:match("^position fen (.*)"), rules)
    for move in (line:match(" moves (.*)") or ""):gmatch("%S+") do position = position:play(move) end
  elseif line == "d" then
    io.write("Fen: ", tostring(position), "\n")
  elseif line:find("^go perft ") then
    divide(line:match("%d+"))
  elseif line:find("^go") then
    io.write("bestmove ", tostring(choose()), "\n")
  elseif line == "quit" then
    break
  end
  -- Without this, the answer would wait in a buffer, and stolb would wait for it.
  io.flush()
end
