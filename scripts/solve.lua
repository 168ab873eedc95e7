#!/usr/bin/env stolb
-- The exact value of a tiny board, by value iteration over every position that can be reached.
-- A player's value is the chance of winning that it can force when all the others resist it.
local stolb = require "stolb"
local lab = require "lab"
local tr = stolb.translate

local settings = lab.options(arg, "solve.lua [options] [RULES]\n   as in: stolb solve.lua start=2b/3/w2", {
  { "position", "", lab.mark "solve this, rather than the start" },
  { "most", 100000, lab.mark "positions after which to give up" },
})
if not settings then return end
local start = lab.start(settings)
if settings.position ~= "" then start = lab.try(stolb.position, settings.position, start:rules()) end

---@class State
---@field side stolb.Colour
---@field result stolb.Result?
---@field throws {probability: number, children: integer[]}[]

---Numbers the positions breadth first, the start being 1.
---@return State[]
local function explore()
  local positions, numbers, states = { start }, { [start:key()] = 1 }, {}
  while #states < #positions do
    stolb.progress(0.5 * #states / #positions)
    local position = positions[#states + 1]
    local state = { side = position.side, result = position:result(), throws = {} }
    for i, throw in ipairs(state.result and {} or position:rolls()) do
      local children = {}
      for j, move in ipairs(position:with_roll(throw.roll):moves()) do
        local child = position:play(move)
        local key = child:key()
        if not numbers[key] then positions[#positions + 1], numbers[key] = child, #positions + 1 end
        children[j] = numbers[key]
      end
      state.throws[i] = { probability = throw.probability, children = children }
    end
    if #positions > settings.most then
      lab.refuse("more than %d positions: try a tiny board, such as start=2b/3/w2", settings.most)
    end
    states[#states + 1] = state
  end
  return states
end

---Starts from 0, so that a game which never ends counts as not won.
---@param states State[]
---@param player stolb.Colour
---@return number
local function iterate(states, player)
  local values = {}
  for i, state in ipairs(states) do
    local winners = state.result and table.concat(state.result.winners) or ""
    values[i] = winners:find(player) and 1 / #winners or 0
  end
  repeat
    local change = 0
    for i = #states, 1, -1 do
      local state, value = states[i], 0
      local better = state.side == player and math.max or math.min
      for _, throw in ipairs(state.throws) do
        local best = values[throw.children[1]] or 0
        for _, child in ipairs(throw.children) do best = better(best, values[child]) end
        value = value + throw.probability * best
      end
      if not state.result then change, values[i] = math.max(change, value - values[i]), value end
    end
    stolb.progress(0.5 + 0.5 * math.max(0, math.min(1, -math.log(change + 1e-14, 10) / 14)))
  until change < 1e-14
  return values[1]
end

local states, values, rows = explore(), {}, { { tr "player", tr "forces a win" } }
for i, player in ipairs(start.players) do
  values[player] = iterate(states, player)
  rows[i + 1] = { lab.colour(player), ("%.10f"):format(values[player]) }
end
if settings.json then
  return lab.print_json { rules = tostring(start:rules()), position = start, positions = #states, values = values }
end
print(tr("%s: %d positions"):format(start, #states))
lab.print_table(rows)
