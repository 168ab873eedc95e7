-- What the experiments share: options, self-play, averages and tables.
local stolb = require "stolb"

local lab = {}
local tr = stolb.translate

lab.NAMES = { w = "white", r = "red", b = "black", g = "green" }

---@class lab.Option
---@field [1] string its name
---@field [2] string|number its default, whose type the value must have
---@field [3] string its help

---Ends the script with a message, and no place in the code: the fault is the user's input.
---@param format string
---@param ... any
function lab.refuse(format, ...)
  error(tr(format):format(...), 0)
end

---Marks a message for the catalogue. It is translated where it is shown.
---@param message string
---@return string
function lab.mark(message) return message end

---@param colour string its letter
---@return string name for people
function lab.colour(colour)
  return ({ w = tr "white", r = tr "red", b = tr "black", g = tr "green" })[colour]
end

---Calls a function of stolb's on the user's input, so that an error names no place in the code.
---@generic T
---@param action fun(...): T
---@return T
function lab.try(action, ...)
  local ok, result = pcall(action, ...)
  return ok and result or lab.refuse("%s", result)
end

---@param object table
function lab.print_json(object)
  print(stolb.encode(object))
end

---@param usage string
---@param options lab.Option[]
---@param json boolean
local function print_help(usage, options, json)
  local say = json and tostring or tr
  local lines = { say("usage: stolb %s\n"):format(say(usage)) }
  for _, option in ipairs(options) do
    local default = option[2] == "" and "" or (" (%s)"):format(option[2])
    lines[#lines + 1] = ("  --%-10s %s%s"):format(option[1], say(option[3]), default)
  end
  lines[#lines + 1] = say "  --seed       fixes the dice (stolb's own --seed)"
  local text = table.concat(lines, "\n")
  print(json and stolb.encode { text = text } or text)
end

local LARGEST_SEED = "18446744073709551615"

---@param text string
---@return stolb.Seed?
function lab.seed(text)
  local digits = text:match("^0*(%d+)$")
  local number = math.tointeger(tonumber(text))
  if number then return number >= 0 and number or nil end
  return digits and (#digits < #LARGEST_SEED or #digits == #LARGEST_SEED and digits <= LARGEST_SEED) and digits or nil
end

---@param name string
---@param text string
---@param default string|number
---@return string|number
local function convert(name, text, default)
  local ungrouped = text:gsub("[,_](%d%d%d)%f[%D]", "%1")
  if name == "seed" then
    return lab.seed(ungrouped) or lab.refuse("--seed must be a whole number from 0 to %s, not '%s'", LARGEST_SEED, text)
  end
  if type(default) == "string" then return text end
  local whole = math.type(default) == "integer"
  local number = tonumber(whole and ungrouped or (text:gsub(",", ".")))
  local least = whole and 1 or 0
  number = number and whole and math.tointeger(number) or not whole and number
  if not number or number < least then
    if whole then lab.refuse("--%s must be a whole number from %d up, not '%s'", name, least, text) end
    lab.refuse("--%s must be a number from %d up, not '%s'", name, least, text)
  end
  return number
end

---@param settings table
local function check_agents(settings)
  local rolled = stolb.position("2/wb w K", "kremlin")
  for _, name in ipairs { "agent", "judge", "against", "skill" } do
    local agent = settings[name] or ""
    -- A net can be checked only on the real board, once its game is loaded.
    if agent ~= "" and not agent:lower():find("net%s*=") then lab.try(rolled.choose, rolled, agent) end
  end
end

---Reads `--name value`, `--name=value` and `--json`. The other words become the result's list.
---@param words string[]
---@param usage string
---@param options lab.Option[]
---@return table<string|integer, any>? settings nil if the help was asked for, and printed
function lab.options(words, usage, options)
  local settings, defaults = { json = stolb.json, seed_drawn = stolb.seed_drawn }, { seed = stolb.seed }
  for _, option in ipairs(options) do defaults[option[1]] = option[2] end
  for name, default in pairs(defaults) do settings[name] = default end
  for _, word in ipairs(words) do settings.json = settings.json or word == "--json" end
  local i = 1
  while words[i] do
    local word = words[i]
    if word == "--help" or word == "-h" then return print_help(usage, options, settings.json) end
    local name, equals, text = word:match("^%-%-([^=]*)(=?)(.*)")
    if not name then
      settings[#settings + 1] = word
    elseif defaults[name] then
      if equals == "" then i, text = i + 1, words[i + 1] or lab.refuse("--%s needs a value", name) end
      settings[name] = convert(name, text, defaults[name])
      settings.seed_drawn = settings.seed_drawn and name ~= "seed"
    elseif word ~= "--json" then
      if name == "json" then lab.refuse("--%s takes no value", name) end
      lab.refuse("unknown option --%s; --help lists them", name)
    end
    i = i + 1
  end
  check_agents(settings)
  return settings
end

---@param words string[]
---@return string? key the first rule option that two words set, of which stolb would keep only the last
function lab.repeated_key(words)
  local set_by = {}
  for at, word in table.concat(words, " "):lower():gsub("%s*=", "="):gmatch("()(%S+)") do
    for key in word:gmatch("(%a+)=") do
      if (set_by[key] or at) ~= at then return key end
      set_by[key] = at
    end
  end
end

---The start of the rules that the words name; with none, the shell's position.
---@param words string[]
---@return stolb.Position
function lab.start(words)
  if #words == 0 then return stolb.current() end
  local text, key = table.concat(words, " "), lab.repeated_key(words)
  if key then lab.refuse("'%s' sets %s twice; give one rule set", text, key) end
  return lab.try(stolb.position, nil, text)
end

---@param position stolb.Position
---@return boolean
function lab.is_tavreli(position)
  return position:rules()[1] == "tavreli"
end

---@param tower string
---@return integer
function lab.height(tower)
  return #tower:gsub("=%a", ""):gsub("~", "")
end

---An agent as one word of a command.
---@param agent string
---@return string
function lab.quote(agent)
  return (agent:find('"') and "'%s'" or '"%s"'):format(agent)
end

---What a rollout makes of an agent: its full text, and its evaluation if it has one.
---@param start stolb.Position
---@param agent string empty for the default player
---@return {agent: string, eval: string?}
function lab.player(start, agent)
  local option = agent == "" and "" or " agent=" .. lab.quote(agent)
  return lab.try(start.run, start, "rollout 1 turns=1" .. option).seats[start.side]
end

---Plays one game, whose dice depend only on the seed and its number.
---@param position stolb.Position
---@param settings {agent: string, seed: stolb.Seed, turns: integer?}
---@param number integer
---@param watch? fun(rolled: stolb.Position, move: stolb.Move): stolb.Move? may swap the move
---@return stolb.Position last
---@return stolb.Result result whose reason is "cut" if the turns ran out
function lab.play(position, settings, number, watch)
  local dice, choices = stolb.rng(settings.seed, 2 * number), stolb.rng(settings.seed, 2 * number + 1)
  local last_turn = position.turns + (settings.turns or 1000)
  local tavreli, times_seen = lab.is_tavreli(position), {}
  while not position:result() and position.turns < last_turn do
    if tavreli then
      local without_counter = tostring(position):match("(.*) ")
      times_seen[without_counter] = (times_seen[without_counter] or 0) + 1
      if times_seen[without_counter] == 3 then
        return position, { winners = position.players, reason = "repetition" }
      end
    end
    position = position:throw(dice)
    local move = position:choose(settings.agent, choices)
    position = position:play(watch and watch(position, move) or move)
  end
  local cut = { winners = tavreli and position.players or lab.leaders(position), reason = "cut" }
  return position, position:result() or cut
end

---@param position stolb.Position
---@return stolb.Colour[] leaders the players with the highest score
function lab.leaders(position)
  local scores, leaders, best = position:scores(), {}, -1
  for _, colour in ipairs(position.players) do
    if scores[colour] > best then leaders, best = {}, scores[colour] end
    if scores[colour] == best then leaders[#leaders + 1] = colour end
  end
  return leaders
end

---@class lab.Estimate
---@field value number
---@field low number the ends of a 95% interval
---@field high number

---@param samples number[]
---@return lab.Estimate
function lab.mean(samples)
  local sum, squares = 0, 0
  for _, sample in ipairs(samples) do sum = sum + sample end
  local mean = sum / #samples
  for _, sample in ipairs(samples) do squares = squares + (sample - mean) ^ 2 end
  local reach = 1.96 * math.sqrt(squares / math.max(#samples - 1, 1) / #samples)
  return { value = mean, low = mean - reach, high = mean + reach }
end

---@param wins number
---@param games integer
---@return lab.Estimate percent
function lab.share(wins, games)
  local share, low, high = stolb.interval(math.min(wins, games), games)
  return { value = 100 * share, low = 100 * low, high = 100 * high }
end

---As in stolb's own JSON, a share is from 0 to 1. The rounding keeps 11.76% from getting a tail of digits.
---@param percent lab.Estimate
---@return {share: number, low: number, high: number}
function lab.json_share(percent)
  local function share(value) return tonumber(("%.12f"):format(value / 100)) end
  return { share = share(percent.value), low = share(percent.low), high = share(percent.high) }
end

---@param estimate lab.Estimate?
---@return string
function lab.format(estimate)
  if not estimate then return "-" end
  local form = estimate.high < 0 and tr "%.1f (%.1f to %.1f)" or "%.1f (%.1f-%.1f)"
  return form:format(estimate.value, estimate.low, estimate.high)
end

---Prints rows of text in aligned columns: the first to the left, the others to the right.
---@param rows string[][]
function lab.print_table(rows)
  local widths = {}
  for _, row in ipairs(rows) do
    for i, cell in ipairs(row) do widths[i] = math.max(widths[i] or 0, utf8.len(cell) or #cell) end
  end
  for _, row in ipairs(rows) do
    local cells = {}
    for i, cell in ipairs(row) do
      local padding = (" "):rep(widths[i] - (utf8.len(cell) or #cell))
      cells[i] = i == 1 and cell .. padding or padding .. cell
    end
    print(table.concat(cells, "  "))
  end
end

---Whether the calling script is the program, rather than sourced or required.
---@return boolean
function lab.is_main()
  return arg ~= nil and arg[-1] ~= nil and debug.getinfo(2, "S").source == "@" .. arg[0]
end

return lab
