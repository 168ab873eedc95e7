#!/usr/bin/env stolb
-- What is an alliance worth to its members? Each pair plays the same dice with a pact and without.
local stolb = require "stolb"
local lab = require "lab"
local tr = stolb.translate

local settings = lab.options(arg, "pacts.lua [options] [RULES]", {
  { "games", 2000, lab.mark "games for each pair" },
  { "agent", "", lab.mark "who plays every seat; by default, as in a rollout" },
})
if not settings then return end
local start = lab.start(settings)
local players = start.players
if #players < 3 then lab.refuse("a pact needs three players or four, and these rules have %d", #players) end
settings.agent = lab.player(start, settings.agent).agent

---@param seat_options string
---@return table<stolb.Colour, {share: number}>
local function roll_out(seat_options)
  local command = 'rollout %d seed=%s agent="%s" %s'
  return start:run(command:format(settings.games, settings.seed, settings.agent, seat_options)).seats
end

---@param seats table<stolb.Colour, {share: number}>
---@param a stolb.Colour
---@param b stolb.Colour
---@return lab.Estimate
local function pair_share(seats, a, b)
  return lab.share((seats[a].share + seats[b].share) * settings.games, settings.games)
end

local runs = 1 + #players * (#players - 1) // 2
local alone, pacts = roll_out(""), {}
local rows = {
  { tr "pair", tr "alone, %", tr "allied, %", tr "gain", tr "95% interval", tr "first gains", tr "second gains" },
}
for i, a in ipairs(players) do
  for _, b in ipairs { table.unpack(players, i + 1) } do
    stolb.progress(#rows / runs)
    local allied = roll_out(('%s="%s,ally=%s" %s="%s,ally=%s"'):format(a, settings.agent, b, b, settings.agent, a))
    local before, after = pair_share(alone, a, b), pair_share(allied, a, b)
    local gain = after.value - before.value
    local reach = math.sqrt((before.high - before.low) ^ 2 + (after.high - after.low) ^ 2) / 2
    local gains = { [a] = allied[a].share - alone[a].share, [b] = allied[b].share - alone[b].share }
    pacts[#pacts + 1] = {
      pair = { a, b }, alone = lab.json_share(before), allied = lab.json_share(after), gains = gains,
      gain = lab.json_share { value = gain, low = gain - reach, high = gain + reach },
    }
    rows[#rows + 1] = {
      lab.colour(a) .. tr " and " .. lab.colour(b), ("%.1f"):format(before.value), ("%.1f"):format(after.value),
      ("%+.1f"):format(gain), tr("%+.1f to %+.1f"):format(gain - reach, gain + reach),
      ("%+.1f"):format(100 * gains[a]), ("%+.1f"):format(100 * gains[b]),
    }
  end
end
if settings.json then
  return lab.print_json {
    rules = tostring(start:rules()), agent = settings.agent, games = settings.games, seed = settings.seed,
    pacts = pacts,
  }
end
print(tr("%s: %d games of %s each (seed %s)"):format(start:rules(), settings.games, settings.agent, settings.seed))
lab.print_table(rows)
