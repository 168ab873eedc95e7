#!/usr/bin/env stolb
-- Finds positions in self-play where one move is clearly best, and it is not the greedy one.
local stolb = require "stolb"
local lab = require "lab"

local settings = lab.options(arg, "puzzles.lua [options] [RULES]", {
  { "count", 10, "puzzles to find, at most one in a game" },
  { "out", "puzzles", "writes OUT.epd, and the diagrams OUT-1.svg, OUT-2.svg..." },
  { "margin", 0.08, "by how much the best move's chance to win must beat every other's" },
  { "judge", "search,depth=3", "who confirms a puzzle" },
  { "agent", "", "who plays the games; by default, as in a rollout" },
  { "games", 2000, "games after which to give up" },
})
if not settings then return end
local start = lab.start(settings)
settings.agent = lab.player(start, settings.agent).agent

---@param position stolb.Position
---@param agent string
---@return string? move the one that leads by the margin; two faces that make one step count as one
---@return number? lead
local function clear_best(position, agent)
  local ranked = position:run("hint " .. agent).moves
  local after = position:play(ranked[1].move)
  for _, other in ipairs(ranked) do
    if position:play(other.move) ~= after then
      return other.loss >= settings.margin and ranked[1].move or nil, other.loss
    end
  end
end

---@param position stolb.Position
---@param move string
---@return boolean
local function is_obvious(position, move)
  for _, rated in ipairs(position:run("hint greedy").moves) do
    if rated.move == move then return rated.loss == 0 end
  end
  return false
end

local file, text = settings.out .. ".epd", ""
local old = io.open(file, "rb")
local earlier = old and old:read("a") or ""
if old then old:close() end

local found, rows = {}, { { "puzzle", "game", "answer", "lead, %" } }
for number = 1, settings.games do
  if #found == settings.count then break end
  stolb.progress(math.max(#found / settings.count, (number - 1) / settings.games))
  local before = #found
  lab.play(start, settings, number, function(position)
    local guess = #found == before and clear_best(position, "search,depth=2")
    if not guess or is_obvious(position, guess) then return end
    local move, lead = clear_best(position, settings.judge)
    if move ~= guess then return end
    local name, diagram = ("puzzle %d"):format(#found + 1), ("%s-%d.svg"):format(settings.out, #found + 1)
    found[#found + 1] = { position = position, game = number, move = move, lead = lead, diagram = diagram }
    text = ("%s%s ;rules %s ;id %s, answer %s\n"):format(text, position, position:rules(), name, move)
    -- A run that is repeated leaves the file alone for as long as it agrees, and so makes no copy.
    if earlier:sub(1, #text) ~= text then stolb.write(file, text) end
    position:save(diagram, { id = name })
    rows[#rows + 1] = { name, tostring(number), move, ("%.1f"):format(100 * lead) }
  end)
end
if #found == 0 then lab.refuse("no puzzle in %d games; try more --games, or a smaller --margin", settings.games) end
stolb.write(file, text)
if settings.json then
  return lab.print_json {
    rules = tostring(start:rules()), file = file, seed = settings.seed, puzzles = found,
  }
end
print(("%s: %d puzzles in %s.epd (seed %s)"):format(start:rules(), #found, settings.out, settings.seed))
lab.print_table(rows)
