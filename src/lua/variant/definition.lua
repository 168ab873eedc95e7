-- Checks the table that an author gave to stolb.variant, and describes the game for definition.c.
local definition, FILE, SOURCES, TEXT = ...

local COLOURS, RULES = { "w", "r", "b", "g" }, { "moves", "play", "result", "score", "evaluate", "check" }
local FIELDS = {
  name = "string", title = "string", help = "string", start = "string", pieces = "table", teams = "table",
  die = "string", dice = "number", play_all = "boolean", limit = "number", options = "table", endings = "table",
  stuck = "string", repetition = "boolean",
}
for _, rule in ipairs(RULES) do FIELDS[rule] = "function" end

---@param holds any
---@param format string
---@param ... any
local function expect(holds, format, ...)
  if not holds then refuse(format, ...) end
end

---@param name any
local function check_name(name)
  expect(type(name) == "string" and name:find("^%l[%l%d_]*$") and #name <= 15,
    "'%s' cannot be a name: use up to 15 lower-case letters, digits and _", name)
end

---@param map table
---@return string[]
local function sorted_names(map)
  local names = {}
  for name in pairs(map) do
    check_name(name)
    names[#names + 1] = name
  end
  table.sort(names)
  return names
end

---Digits come first among the faces, so that no roll looks like a square.
---@param game table
local function describe_dice(game)
  local die = definition.die or ""
  expect(die:find("^[%dA-WYZ]*$"), "a die's faces are digits and capitals other than X, as in KQRBNP or 123456")
  expect(die ~= "" or not (definition.dice or definition.play_all), "dice and play_all need a die")
  game.faces = ""
  for face in (die:gsub("%a", "") .. die:gsub("%d", "")):gmatch(".") do
    if not game.faces:find(face) then game.faces = game.faces .. face end
  end
  expect(#game.faces <= 8, "a die may have 8 different faces, and this has %d", #game.faces)
  if die == "" then return end
  local play = definition.play_all and "all" or "one"
  game.defaults = ("%s,die=%s,dice=%s,play=%s"):format(game.defaults, die, definition.dice or 1, play)
end

---@param game table
local function describe_pieces(game)
  local pieces = definition.pieces or { checker = { w = "w", r = "r", b = "b", g = "g" } }
  local kinds, number_of, taken = sorted_names(pieces), {}, {}
  expect(#kinds >= 1 and #kinds <= 8, "a game has 1 to 8 kinds of piece")
  for i, name in ipairs(kinds) do
    expect(type(pieces[name]) == "table", 'the piece %s needs its letters, as in { w = "w", b = "b" }', name)
    number_of[name] = i - 1
  end
  game.kinds, game.pieces = {}, {}
  for i, name in ipairs(kinds) do
    local promoted = pieces[name].promotes or name
    expect(number_of[promoted], "the piece %s promotes to '%s', which is no piece", name, promoted)
    game.kinds[i] = { name = name, promotion = number_of[promoted] }
    for key in pairs(pieces[name]) do
      expect(key == "promotes" or tostring(key):find("^[wrbg]$"), "a piece has w, r, b, g and promotes, not '%s'", key)
    end
    for seat, colour in ipairs(COLOURS) do
      local letter = pieces[name][colour]
      if letter then
        expect(type(letter) == "string" and letter:find("^[A-Za-z]$") and not taken[letter],
          "each piece needs a letter of its own, not '%s'", letter)
        expect(pieces[promoted][colour], "the piece %s has no letter for %s", promoted, colour)
        taken[letter] = true
        table.insert(game.pieces, { letter = letter, colour = seat - 1, kind = i - 1 })
      end
    end
  end
end

---@param game table
local function describe_teams(game)
  game.team, game.teammates = { w = "w", r = "r", b = "b", g = "g" }, { 0, 0, 0, 0 }
  for _, members in pairs(definition.teams or {}) do
    expect(type(members) == "string" and members:find("^[wrbg]+$"), 'teams are written as in { "wb", "rg" }')
    local seats = 0
    for seat, colour in ipairs(COLOURS) do seats = seats | (members:find(colour) and 1 << seat - 1 or 0) end
    for seat, colour in ipairs(COLOURS) do
      if members:find(colour) then
        expect(game.teammates[seat] == 0, "%s is in two teams", colour)
        game.team[colour], game.teammates[seat] = members, seats
      end
    end
  end
end

---@param game table
---@param name string
---@param option any
local function describe_option(game, name, option)
  option = type(option) == "boolean" and { option } or option
  expect(not (" start die dice play limit "):find(" " .. name .. " "), "stolb has the option %s already", name)
  expect(type(option) == "table" and #option >= 1 and #option <= 15,
    "the option %s must be true, false, or a list of 1 to 15 values", name)
  local is_switch, words, meanings = type(option[1]) == "boolean", {}, {}
  for i, value in ipairs(is_switch and { false, true } or option) do
    words[i] = is_switch and (value and "on" or "off") or tostring(value)
    expect(words[i]:find("^[%l%d_]+$") and #words[i] <= 15,
      "a value of %s is a short lower-case word or a whole number, not '%s'", name, value)
    meanings[words[i]] = value
  end
  if is_switch then game.defaults = ("%s,%s=%s"):format(game.defaults, name, option[1] and "on" or "off") end
  game.meanings[name] = meanings
  table.insert(game.options, { name = name, words = words, help = tostring(option.help or "") })
end

---@param game table
local function describe_endings(game)
  local stuck, own = definition.stuck or (game.faces ~= "" and "passes" or "loses"), definition.endings or {}
  game.stuck = ({ passes = 0, loses = 1, shares = 2 })[stuck]
  expect(game.stuck, [[stuck must be "loses", "shares" or "passes", not '%s']], stuck)
  expect(game.faces == "" or stuck == "passes", "with dice, a side that is stuck passes")
  if definition.result and #own == 0 then own = { "goal" } end
  local taken = { stuck = true, limit = true, repetition = true, cut = true, time = true, forfeit = true }
  game.endings = { { name = "" } }
  for _, name in ipairs(own) do
    check_name(name)
    expect(not taken[name], "there is an ending called '%s' already", name)
    taken[name] = true
    table.insert(game.endings, { name = name, manner = "by " .. name:gsub("_", " ") })
  end
  game.own_endings = #game.endings - 1
  expect(game.own_endings <= 5, "a game may have 5 endings of its own")
  if stuck ~= "passes" then table.insert(game.endings, { name = "stuck", manner = "as there is no move" }) end
  table.insert(game.endings, { name = "limit", manner = "at the turn limit" })
  if definition.repetition then table.insert(game.endings, { name = "repetition", manner = "by repetition" }) end
end

for key, value in pairs(definition) do
  expect(FIELDS[key], "a game has no field '%s'; it has %s", key, table.concat(sorted_names(FIELDS), ", "))
  expect(type(value) == FIELDS[key], "%s must be a %s, not a %s", key, FIELDS[key], type(value))
end
expect(definition.start and definition.moves, "a game needs a start, and the rule moves")

local game = {
  name = definition.name, title = definition.title or definition.name, file = FILE,
  help = (definition.help or "The rules are in " .. FILE .. "."):gsub("%s*$", "\n", 1),
  sources = SOURCES, text = TEXT,
  defaults = ("start=%s,limit=%s"):format(definition.start, definition.limit or 0),
  repetition = definition.repetition and 1, counts_turns = TEXT:find("%.turns%f[^%w_]") and 1,
  options = {}, meanings = {}, rules = {},
}
expect(not game.title:find("%c") and #game.title <= 60, "a title is one short line")
describe_dice(game)
describe_pieces(game)
describe_teams(game)
for _, name in ipairs(sorted_names(definition.options or {})) do
  describe_option(game, name, definition.options[name])
end
expect(#game.options <= 12, "a game may have 12 options of its own")
describe_endings(game)
for i, rule in ipairs(RULES) do game.rules[i] = definition[rule] or false end
return game
