#!/usr/bin/env stolb
-- An example of an agent: Monte Carlo tree search with chance nodes. Source this file to get the
-- agent `mcts`, whose nodes=N is its number of playouts; run it to measure its strength.
local stolb = require "stolb"
local lab = require "lab"
local tr = stolb.translate

local PLAYOUTS, PLAYOUT_MOVES, EXPLORATION = 300, 4, 0.3
-- A new node tries every move once, bad ones too, so only a well-tried edge grows any.
local VISITS_TO_EXPAND = 50

---@class Node a rolled position
---@field position stolb.Position
---@field visits integer
---@field edges {move: stolb.Move, visits: integer, wins: number, rolls: table<string, Node>}[]

---@param position stolb.Position
---@return Node
local function new_node(position)
  local edges = {}
  for i, move in ipairs(position:moves()) do edges[i] = { move = move, visits = 0, wins = 0, rolls = {} } end
  return { position = position, visits = 0, edges = edges }
end

---A few greedy moves, and then the built-in evaluation, which is exact for a finished game.
---@param position stolb.Position
---@param rng stolb.Rng
---@return table<stolb.Colour, number>
local function playout(position, rng)
  for _ = 1, PLAYOUT_MOVES do
    if position:result() then break end
    position = position:throw(rng)
    position = position:play(position:choose("greedy", rng))
  end
  return position:evaluate("classic")
end

---Takes the edge with the best upper bound (UCB1). Below it, the dice pick the node.
---@param node Node
---@param rng stolb.Rng
---@return table<stolb.Colour, number> shares
local function visit(node, rng)
  local chosen, best = nil, -1
  for _, edge in ipairs(node.edges) do
    local bound = edge.visits == 0 and 9 + rng:random()
      or edge.wins / edge.visits + EXPLORATION * math.sqrt(math.log(node.visits) / edge.visits)
    if bound > best then chosen, best = edge, bound end
  end
  local after = node.position:play(chosen.move)
  local shares
  if chosen.visits < VISITS_TO_EXPAND or after:result() then
    shares = playout(after, rng)
  else
    after = after:throw(rng)
    chosen.rolls[after.roll] = chosen.rolls[after.roll] or new_node(after)
    shares = visit(chosen.rolls[after.roll], rng)
  end
  node.visits = node.visits + 1
  chosen.visits, chosen.wins = chosen.visits + 1, chosen.wins + shares[node.position.side]
  return shares
end

stolb.agent("mcts", function(position, rng, options)
  local root = new_node(position)
  for _ = 1, options.nodes or PLAYOUTS do visit(root, rng) end
  local best = root.edges[1]
  for _, edge in ipairs(root.edges) do
    if edge.visits > best.visits or edge.visits == best.visits and edge.wins > best.wins then best = edge end
  end
  return best.move
end)

if not lab.is_main() then return end
local settings = lab.options(arg, "mcts.lua [options] [RULES]", {
  { "games", 100, lab.mark "games to play" },
  { "nodes", PLAYOUTS, lab.mark "playouts for each move" },
  { "against", "", lab.mark "who plays the other seats; by default, as in a rollout" },
})
if not settings then return end
local start = lab.start(settings)
settings.against = lab.player(start, settings.against).agent
local opponents = (" " .. lab.quote(settings.against)):rep(#start.players - 1)
local command = ("match %d mcts,nodes=%d%s seed=%s"):format(settings.games, settings.nodes, opponents, settings.seed)
local match = start:run(command)
local own = match.agents[1]
if settings.json then
  return lab.print_json {
    rules = tostring(start:rules()), agent = own.agent, against = settings.against, games = match.games,
    seed = settings.seed, share = own.share, low = own.low, high = own.high,
  }
end
print(tr("%s: %s wins %.1f%% (%.1f to %.1f) of %d games against %s (seed %s)"):format(start:rules(), own.agent,
  100 * own.share, 100 * own.low, 100 * own.high, match.games, settings.against, settings.seed))
