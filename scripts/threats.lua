#!/usr/bin/env stolb
-- An example of a command. Source this file, or require it in your init.lua, to get `threats`.
local stolb = require "stolb"
local lab = require "lab"
local tr = stolb.translate

---The chance that the attacker's next throw can capture on each square.
---@param position stolb.Position
---@param attacker stolb.Colour
---@return table<string, number>
local function capture_chances(position, attacker)
  local chances, turn = {}, position:with_roll(nil):with_side(attacker)
  if turn.side ~= attacker then return chances end
  for _, throw in ipairs(turn:rolls()) do
    local hit = {}
    for _, move in ipairs(turn:with_roll(throw.roll):moves()) do
      if move.capture then hit[move.to] = true end
    end
    for square in pairs(hit) do chances[square] = (chances[square] or 0) + throw.probability end
  end
  return chances
end

---@param words string[]
---@return table result
local function list_threats(words)
  local position = stolb.current()
  local side = words[1] and position:with_side(words[1]).side or position.side
  if words[1] and side ~= words[1]:sub(1, 1):lower() then lab.refuse("%s owns no tower", words[1]) end
  local threats, lines = {}, {}
  for _, attacker in ipairs(position.players) do
    local chances = capture_chances(position, attacker)
    for _, square in ipairs(position:squares()) do
      if chances[square] and position:owner(square) == side then
        threats[#threats + 1] = { square = square, by = attacker, probability = chances[square] }
        lines[#lines + 1] = tr("%s  %3.0f%% by %s"):format(square, 100 * chances[square], lab.colour(attacker))
      end
    end
  end
  -- `text` is what the prompt shows; the other fields are for --json and stolb.run.
  return { side = side, threats = threats, text = #lines > 0 and table.concat(lines, "\n") or tr "none" }
end

stolb.command {
  name = "threats",
  usage = "[COLOUR]",
  help = lab.mark "list a side's towers that can be captured, with the chances",
  examples = "threats\nthreats b",
  run = list_threats,
}

local settings = lab.is_main() and lab.options(arg, "[-r RULES] [-p POSITION] threats.lua", {})
if not settings then return end
if settings[1] then lab.refuse("threats.lua cannot take '%s'; give -r and -p before its name", settings[1]) end
print(settings.json and stolb.encode(stolb.run("threats")) or list_threats({}).text)
