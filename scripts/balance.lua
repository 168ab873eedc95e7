#!/usr/bin/env stolb
-- Is this rule set any good? Self-play tells who wins, how long it takes, and how lively it is.
local stolb = require "stolb"
local lab = require "lab"
local tr = stolb.translate

---@param game stolb.Game at its start
---@return table<string, number> figures
local function observe(game)
  local start = game:position()
  local position, moves, choices, tallest, leader, lead_changes = start, 0, 0, 0, nil, 0
  for _, tower in pairs(start:towers()) do tallest = math.max(tallest, lab.height(tower)) end
  for place in game:line() do
    local move = place:move()
    moves, choices = moves + 1, choices + #position:with_roll(move.roll):moves()
    position = place:position()
    local leaders = lab.leaders(position)
    if #leaders == 1 and leaders[1] ~= leader then
      leader, lead_changes = leaders[1], lead_changes + (leader and 1 or 0)
    end
    if move.to then tallest = math.max(tallest, lab.height(position:tower(move.to) or "")) end
  end
  local turns, branching = position.turns - start.turns, choices / math.max(moves, 1)
  return { turns = turns, branching = branching, lead_changes = lead_changes, tallest = tallest }
end

local FIGURES = { "turns", "branching", "lead_changes", "tallest" }

---@param start stolb.Position
---@return string[]
local function endings(start)
  local names = {}
  for name in pairs(lab.try(start.run, start, "rollout 1 turns=1 agent=random").endings) do
    if name ~= "limit" and name ~= "cut" then names[#names + 1] = name end
  end
  table.sort(names)
  return table.move({ "limit", "cut" }, 1, 2, #names + 1, names)
end

local HEADINGS = { limit = tr "at the limit, %", cut = tr "cut short, %" }

---@param ... stolb.Position
---@return string[][] columns the name and the heading of each estimate that one of these starts has
local function columns(...)
  local list = {
    { "white", tr "white wins, %" }, { "red", tr "red wins, %" },
    { "black", tr "black wins, %" }, { "green", tr "green wins, %" },
    { "turns", tr "turns" }, { "branching", tr "branching" },
    { "lead_changes", tr "lead changes" }, { "tallest", tr "tallest tower" },
  }
  local listed = {}
  for _, start in ipairs { ... } do
    for _, name in ipairs(endings(start)) do
      local manner = "by " .. name
      if not listed[name] then list[#list + 1] = { name, HEADINGS[name] or tr(manner) .. ", %" } end
      listed[name] = true
    end
  end
  list[#list + 1] = { "shared", tr "shared, %" }
  return list
end

---@param start stolb.Position
---@param settings {games: integer, agent: string, seed: stolb.Seed, turns: integer}
---@param progress fun(done: number)
---@return table<string, lab.Estimate> estimates by seat, ending and figure; shares are percentages
local function measure(start, settings, progress)
  local file = os.tmpname()
  local _ <close> = setmetatable({}, { __close = function() os.remove(file) end })
  local rollout = lab.try(start.run, start, ('rollout %d agent=%s turns=%d seed=%s save="%s" replace=on'):format(
    settings.games, lab.quote(settings.agent), settings.turns, settings.seed, file))
  local samples, estimates = {}, { shared = lab.share(rollout.shared, settings.games) }
  for _, name in ipairs(FIGURES) do samples[name] = {} end
  for game in stolb.games(file) do
    progress(#samples.turns / settings.games)
    for name, figure in pairs(observe(game:first())) do table.insert(samples[name], figure) end
  end
  for _, name in ipairs(FIGURES) do estimates[name] = lab.mean(samples[name]) end
  for _, name in ipairs(endings(start)) do estimates[name] = lab.share(rollout.endings[name], settings.games) end
  for colour, seat in pairs(rollout.seats) do
    estimates[lab.NAMES[colour]] = lab.share(seat.share * settings.games, settings.games)
  end
  return estimates
end

---A built-in net plays the preset that it learned better than other rules. So where rule sets are
---compared, search keeps its nets only if each set has its own, and otherwise becomes classic.
---@param starts stolb.Position[]
---@param agent string empty for the default player
---@return string agent
local function fair_agent(starts, agent)
  agent = lab.player(starts[1], agent).agent
  if #starts == 1 or agent:find(",net=") or agent:find(",eval=") then return agent end
  for _, start in ipairs(starts) do
    if lab.player(start, agent).eval ~= tostring(start:rules()) then
      return (agent:gsub("^search%f[,\0]", "classic"))
    end
  end
  return agent
end

---@param start stolb.Position
---@param settings {turns: integer}
---@param estimates table<string, lab.Estimate>
local function warn_of_endless_games(start, settings, estimates)
  if estimates.cut.value == 0 then return end
  print(tr("%s: %.3g%% of the games did not end. They were cut at %d turns, so real games last longer."):format(
    start:rules(), estimates.cut.value, settings.turns))
end

---@param start stolb.Position
---@param settings table
---@param estimates table<string, lab.Estimate>
---@return table object for --json
local function describe(start, settings, estimates)
  local object = {
    rules = tostring(start:rules()), position = start, agent = settings.agent, games = settings.games,
    cut_after = settings.turns, seed = settings.seed, seats = {}, endings = {},
    eval = lab.player(start, settings.agent).eval,
    shared = math.floor(estimates.shared.value * settings.games / 100 + 0.5),
  }
  for _, colour in ipairs(start.players) do object.seats[colour] = lab.json_share(estimates[lab.NAMES[colour]]) end
  for _, name in ipairs(endings(start)) do object.endings[name] = lab.json_share(estimates[name]) end
  for _, name in ipairs(FIGURES) do
    object[name] = { mean = estimates[name].value, low = estimates[name].low, high = estimates[name].high }
  end
  return object
end

local balance = {
  measure = measure,
  describe = describe,
  columns = columns,
  fair_agent = fair_agent,
  warn_of_endless_games = warn_of_endless_games,
  OPTIONS = {
    { "games", 1000, lab.mark "games to play" },
    { "agent", "", lab.mark "who plays every seat; by default, as in a rollout" },
    { "turns", 1000, lab.mark "turns after which a game is cut" },
  },
}
if ... == "balance" and not lab.is_main() then return balance end

local options = { table.unpack(balance.OPTIONS) }
table.insert(options,
  { "skill", "", lab.mark "a stronger agent, to play alone against --agent: does skill beat luck?" })
local settings = lab.options(arg, "balance.lua [options] [RULES...]", options)
if not settings then return end

---The stronger agent's share is set on a scale from an even share, 0, to all the wins, 100.
---@param start stolb.Position
---@return lab.Estimate share
---@return lab.Estimate edge
local function measure_skill(start)
  local players = #start.players
  local agents = lab.quote(settings.skill) .. (" " .. lab.quote(settings.agent)):rep(players - 1)
  local command = ("match %d %s turns=%d seed=%s"):format(settings.games, agents, settings.turns, settings.seed)
  local strong, share, edge = lab.try(start.run, start, command).agents[1], {}, {}
  for key, field in pairs { value = "share", low = "low", high = "high" } do
    share[key], edge[key] = 100 * strong[field], 100 * (players * strong[field] - 1) / (players - 1)
  end
  return share, edge
end

---@param word string
---@return string? key the option that the word starts with
local function first_key(word)
  return word:lower():match("^(%a+)=")
end

---A word that starts with an option goes with the rule set before it, unless that starts with the same option.
---@return stolb.Position[]
local function read_starts()
  local sets, starts = {}, {}
  for word in table.concat(settings, " "):gmatch("%S+") do
    local set, key = sets[#sets], first_key(word)
    if set and key and key ~= first_key(set[1]) then table.insert(set, word) else sets[#sets + 1] = { word } end
  end
  for i, set in ipairs(sets) do
    local key = lab.repeated_key(set)
    if key then
      lab.refuse("'%s' sets %s twice; start each rule set with its preset, as in: duel,dice=1 duel,dice=2",
        table.concat(set, " "), key)
    end
    starts[i] = lab.start(set)
  end
  return #starts > 0 and starts or { stolb.current() }
end

---Two versions of a game in Lua may have one name, so such a game is headed by its file.
---@param start stolb.Position
---@return string
local function heading(start)
  local source, rules = start:run("rules").source, tostring(start:rules())
  if source then return source:match("^(.*) ") .. rules:match("^[^,]*(.*)") end
  return start == stolb.position(nil, rules) and rules or tostring(start)
end

local starts, rows = read_starts(), { { "" } }
settings.agent = fair_agent(starts, settings.agent)
local shown, results, evaluations = columns(table.unpack(starts)), {}, { tr "evaluation" }
if settings.skill ~= "" then
  settings.skill = fair_agent(starts, settings.skill)
  shown[#shown + 1] = { "skill", tr("%s wins, %%"):format(settings.skill) }
  shown[#shown + 1] = { "edge", tr "skill over luck, %" }
end
for i, start in ipairs(starts) do
  local estimates = measure(start, settings, function(done) stolb.progress((i - 1 + done) / #starts) end)
  local object = describe(start, settings, estimates)
  if settings.skill ~= "" then
    estimates.skill, estimates.edge = measure_skill(start)
    object.skill = lab.json_share(estimates.skill)
    object.skill.agent, object.skill.edge = settings.skill, lab.json_share(estimates.edge)
  end
  if settings.json then lab.print_json(object) end
  results[i], evaluations[i + 1] = estimates, object.eval or "-"
  table.insert(rows[1], heading(start))
end
if settings.json then return end
print(tr("%d games of %s, with 95%% intervals (seed %s)"):format(settings.games, settings.agent, settings.seed))
rows[2] = evaluations
for _, column in ipairs(shown) do
  local row, applies = { column[2] }, false
  for i, estimates in ipairs(results) do
    row[i + 1], applies = lab.format(estimates[column[1]]), applies or estimates[column[1]]
  end
  rows[#rows + 1] = applies and row or nil
end
lab.print_table(rows)
for i, start in ipairs(starts) do warn_of_endless_games(start, settings, results[i]) end
