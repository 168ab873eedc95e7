#!/usr/bin/env stolb
-- Fits the classic evaluation's weights to the winners of its own games, by multinomial logistic regression,
-- and prints src/variants/kremlin/search/weights.c. The games are played with the weights that stolb has now.
local stolb = require "stolb"
local lab = require "lab"

local settings = lab.options(arg, "fit.lua [options] > weights.c", {
  { "games", 10000, lab.mark "games of two players; three times as many have more" },
})
if not settings then return end
if settings[1] then lab.refuse("fit.lua plays its own rule sets, and cannot take '%s'", settings[1]) end

-- Each table is a rule set, and the share of its moves that are left to greedy, so that lopsided
-- positions occur. Among three or four, pure self-play teaches that the leader is ganged up on, and
-- the fit then gives checkers away. So that set has mostly greedy, and only the plainest features.
local DUEL, KREMLIN = { "duel", 0.1 }, { "kremlin", 1 }
local SETS = {
  {
    games = settings.games, agent = "classic,depth=2", left_out = {},
    tables = { DUEL, DUEL, DUEL, DUEL, DUEL, { "duel,citadel=on", 0.1 }, { "duel,limit=20", 0.1 }, DUEL },
  },
  {
    games = 3 * settings.games, agent = "classic,depth=1",
    left_out = { "^free", "^buried", "^prisoners", "^captive", "^guarded", "^bunched", "^takes", "^loses_[sl]",
      "^log_towers", "^log_exposed", "^log_loses", "^lead_bunched", "^lead_at_stake" },
    tables = { KREMLIN, KREMLIN, KREMLIN, KREMLIN, KREMLIN, KREMLIN, KREMLIN, { "citadel", 0.5 },
      { "kremlin,limit=32", 1 }, { "kremlin,start=1bbbbb1/r6/r6/r6/r6/r6/1wwwww1", 1 } },
  },
}
local KEPT_SHARE, RIDGE, NEWTON_STEPS = 0.15, 1.0, 7

local _, NAMES = stolb.position(nil, "kremlin"):features()
local SIZE = #NAMES

---@alias Sample {rows: number[][], shares: number[]} each player's features, and share of the win

---@param index integer
---@return Sample[]
local function collect(index)
  local set, samples, rng = SETS[index], {}, stolb.rng(settings.seed, -index)
  for number = 1, set.games do
    stolb.progress((index - 1 + (number - 1) / set.games) / #SETS)
    local rules, greedy_share = table.unpack(set.tables[number % #set.tables + 1])
    local start, shares = stolb.position(nil, rules), {}
    local _, result = lab.play(start, { agent = "greedy", seed = settings.seed }, number, function(position, move)
      if rng:random() < KEPT_SHARE then
        local features, rows = position:with_roll(nil):features(), {}
        for i, colour in ipairs(start.players) do rows[i] = features[colour] end
        samples[#samples + 1] = { rows = rows, shares = shares }
      end
      return rng:random() >= greedy_share and position:choose(set.agent, rng) or move
    end)
    for i, colour in ipairs(start.players) do
      shares[i] = table.concat(result.winners):find(colour) and 1 / #result.winners or 0
    end
  end
  return samples
end

---Adds a sample to the system: the lower half of the loss's Hessian, and minus its gradient as a last column.
---@param system number[][]
---@param weights number[]
---@param sample Sample
local function accumulate(system, weights, sample)
  local chances, total, mean = {}, 0, {}
  for player, row in ipairs(sample.rows) do
    local strength = 0
    for i = 1, SIZE do strength = strength + weights[i] * row[i] end
    chances[player] = math.exp(strength)
    total = total + chances[player]
  end
  for i = 1, SIZE do
    mean[i] = 0
    for player, row in ipairs(sample.rows) do mean[i] = mean[i] + chances[player] / total * row[i] end
  end
  for player, row in ipairs(sample.rows) do
    local chance = chances[player] / total
    for i = 1, SIZE do
      local line, spread = system[i], chance * (row[i] - mean[i])
      for j = 1, i do line[j] = line[j] + spread * (row[j] - mean[j]) end
      line[SIZE + 1] = line[SIZE + 1] + (sample.shares[player] - chance) * row[i]
    end
  end
end

---Gauss-Jordan elimination. The ridge keeps the matrix positive definite, so no pivot is zero.
---@param system number[][]
local function eliminate(system)
  for pivot = 1, SIZE do
    for i = 1, SIZE do
      local factor = i == pivot and 0 or system[i][pivot] / system[pivot][pivot]
      for j = pivot, SIZE + 1 do system[i][j] = system[i][j] - factor * system[pivot][j] end
    end
  end
end

---A feature that is left out gets a ridge so steep that its weight stays 0.
---@param index integer
---@return number[]
local function fit(index)
  local samples, ridges = collect(index), {}
  for i, name in ipairs(NAMES) do
    ridges[i] = RIDGE
    for _, pattern in ipairs(SETS[index].left_out) do ridges[i] = name:find(pattern) and 1e12 or ridges[i] end
  end
  local weights = {}
  for i = 1, SIZE do weights[i] = 0 end
  for _ = 1, NEWTON_STEPS do
    local system = {}
    for i = 1, SIZE do
      system[i] = { [SIZE + 1] = -ridges[i] * weights[i] }
      for j = 1, SIZE do system[i][j] = i == j and ridges[i] or 0 end
    end
    for _, sample in ipairs(samples) do accumulate(system, weights, sample) end
    for i = 1, SIZE do
      for j = i + 1, SIZE do system[i][j] = system[j][i] end
    end
    eliminate(system)
    for i = 1, SIZE do weights[i] = weights[i] + system[i][SIZE + 1] / system[i][i] end
  end
  return weights
end

local pair, crowd = fit(1), fit(2)
if settings.json then
  local weights = {}
  for i, name in ipairs(NAMES) do weights[i] = { feature = name, two_players = pair[i], more_players = crowd[i] } end
  return lab.print_json { games = settings.games, seed = settings.seed, weights = weights }
end
print(("/* Made by: stolb fit.lua --seed %s --games %d */"):format(settings.seed, settings.games))
print('#include "variants/kremlin/search/evaluate.h"\n\nconst Feature FEATURES[FEATURE_COUNT] = {')
for i, name in ipairs(NAMES) do
  print((('    {"%s", {%.4f, %.4f}},'):format(name, pair[i], crowd[i]):gsub("%-?0%.0000", "0")))
end
print("};")
