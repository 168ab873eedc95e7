#!/usr/bin/env stolb
-- stolb as "the other generator", in the convention of the perftree debugger. Copy its shape.
local stolb = require "stolb"

local USAGE = [[
usage: stolb perftree.lua DEPTH POSITION ["MOVE MOVE..."]
Prints 'MOVE COUNT' for each move, an empty line and the total, under $STOLB_RULES.]]

local depth = math.tointeger(tonumber(arg[1] or ""))
if arg[1] == "--help" then return print(USAGE) end
if not depth or depth < 0 or not arg[2] then error(USAGE, 0) end

local position = stolb.position(arg[2], os.getenv("STOLB_RULES"))
for move in (arg[3] or ""):gmatch("%S+") do position = position:play(move) end

-- Lua's integers would wrap without a word, so stolb does the adding.
local divided = position:run("divide " .. depth)
if depth > 0 then
  for _, move in ipairs(position:moves()) do
    io.write(tostring(move), " ", divided.moves[tostring(move)], "\n")
  end
end
io.write("\n", divided.nodes, "\n")
