#!/usr/bin/env stolb
-- Finds positions in self-play where one move is clearly best, and draws them.
local stolb = require "stolb"
local lab = require "lab"
local tr = stolb.translate

local settings = lab.options(arg, "puzzles.lua [options] [RULES]", {
  { "count", 10, lab.mark "puzzles to find, at most one in a game" },
  { "out", "puzzles", lab.mark "writes OUT.epd, and the diagrams OUT-1.svg, OUT-2.svg..." },
  { "margin", 0.08, lab.mark "by how much the best move's chance to win must beat every other's" },
  { "judge", "search", lab.mark "who confirms a puzzle" },
  { "agent", "", lab.mark "who plays the games; by default, a search that errs" },
  { "games", 2000, lab.mark "games after which to give up" },
})
if not settings then return end
local start = lab.start(settings)
local file = settings.out .. ".epd"
local command = ("puzzles %s count=%d margin=%s games=%d seed=%s judge=%s"):format(
  lab.quote(file), settings.count, settings.margin, settings.games, settings.seed, lab.quote(settings.judge))
if settings.agent ~= "" then command = command .. " agent=" .. lab.quote(settings.agent) end

local found, rows = {}, { { tr "puzzle", tr "game", tr "answer", tr "lead, %" } }
for number, puzzle in ipairs(lab.try(start.run, start, command).puzzles) do
  local name, diagram = ("puzzle %d"):format(number), ("%s-%d.svg"):format(settings.out, number)
  local position = stolb.position(puzzle.position, start:rules())
  position:save(diagram, { id = name })
  found[number] = { position = position, game = puzzle.game, move = puzzle.move, lead = puzzle.lead, diagram = diagram }
  rows[number + 1] = {
    tr("puzzle %d"):format(number), tostring(puzzle.game), puzzle.move, ("%.1f"):format(100 * puzzle.lead),
  }
end
if #found == 0 then lab.refuse("no puzzle in %d games; try more --games, or a smaller --margin", settings.games) end
if settings.json then
  return lab.print_json {
    rules = tostring(start:rules()), file = file, seed = settings.seed, puzzles = found,
  }
end
print(tr("%s: %d puzzles in %s.epd (seed %s)"):format(start:rules(), #found, settings.out, settings.seed))
lab.print_table(rows)
