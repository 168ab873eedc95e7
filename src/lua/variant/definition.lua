-- Checks the table that an author gave to stolb.variant, and describes the game for definition.c.
local definition, FILE, SOURCES, TEXT = ...

local COLOURS, RULES = { "w", "r", "b", "g" }, { "moves", "play", "result", "score", "evaluate", "check" }

---@param holds any
---@param format string
---@param ... any
local function expect(holds, format, ...)
  if not holds then error(format:format(...), 0) end
end

---@param map table
---@return string[]
local function sorted_names(map, what)
  local keys = {}
  for key in pairs(map) do
    expect(type(key) == "string" and key:find("^%l[%l%d_]*$") and #key <= 15,
      "'%s' cannot name %s: use up to 15 lower-case letters, digits and _", tostring(key), what)
    keys[#keys + 1] = key
  end
  table.sort(keys)
  return keys
end

local FIELDS = {
  name = "string", title = "string", help = "string", start = "string", pieces = "table", teams = "table",
  die = "string", dice = "number", play_all = "boolean", limit = "number", options = "table", endings = "table",
  stuck = "string", repetition = "boolean",
}
for _, rule in ipairs(RULES) do FIELDS[rule] = "function" end
for key, value in pairs(definition) do
  expect(FIELDS[key], "a game has no field '%s'; it has %s", tostring(key), table.concat(sorted_names(FIELDS), ", "))
  expect(type(value) == FIELDS[key], "%s must be a %s, not a %s", key, FIELDS[key], type(value))
end
expect(definition.start and definition.moves, "a game needs a start, and the rule moves")
expect(not (definition.title or ""):find("[%c]") and #(definition.title or "") <= 60, "a title is one short line")

local game = {
  name = definition.name, title = definition.title or definition.name, file = FILE, repetition = definition.repetition and 1,
  help = (definition.help or ("The rules are in " .. FILE .. ".")):gsub("%s*$", "\n", 1),
  sources = SOURCES, text = TEXT, kinds = {}, pieces = {}, options = {},
  endings = { { name = "" } }, teammates = { 0, 0, 0, 0 },
}
game.sources_size, game.text_size = #game.sources, #game.text
local defaults = { "start=" .. definition.start, ("limit=%s"):format(definition.limit or 0) }

do -- The dice. Digits come first among the faces, so that no roll looks like a square.
  local die, faces = definition.die or "", ""
  expect(die:find("^[%dA-WYZ]*$"), "a die's faces are digits and capitals other than X, as in KQRBNP or 123456")
  expect(die ~= "" or not (definition.dice or definition.play_all), "dice and play_all need a die")
  for face in (die:gsub("%a", "") .. die:gsub("%d", "")):gmatch(".") do faces = faces .. (faces:find(face) and "" or face) end
  expect(#faces <= 8, "a die may have 8 different faces, and this has %d", #faces)
  game.faces = faces
  if die ~= "" then
    defaults[#defaults + 1] = ("die=%s,dice=%s,play=%s"):format(die, definition.dice or 1, definition.play_all and "all" or "one")
  end
end

do -- The pieces.
  local pieces, taken = definition.pieces or { checker = { w = "w", r = "r", b = "b", g = "g" } }, {}
  local kinds, number_of = sorted_names(pieces, "a piece"), {}
  expect(#kinds >= 1 and #kinds <= 8, "a game has 1 to 8 kinds of piece")
  for i, name in ipairs(kinds) do number_of[name] = i - 1 end
  for i, name in ipairs(kinds) do
    local piece = pieces[name]
    expect(type(piece) == "table", "the piece %s needs a letter for each colour, as in { w = \"w\", b = \"b\" }", name)
    for key in pairs(piece) do
      expect(key == "promotes" or tostring(key):find("^[wrbg]$"), "a piece has w, r, b, g and promotes, not '%s'", tostring(key))
    end
    local promoted = piece.promotes or name
    expect(number_of[promoted], "the piece %s promotes to '%s', which is no piece", name, tostring(promoted))
    game.kinds[i] = { name = name, promotion = number_of[promoted] }
    for seat, colour in ipairs(COLOURS) do
      local letter = piece[colour]
      if letter then
        expect(tostring(letter):find("^[A-Za-z]$") and not taken[letter], "each piece needs a letter of its own, not '%s'", tostring(letter))
        expect(type(pieces[promoted]) == "table" and pieces[promoted][colour], "the piece %s has no letter for %s", promoted, colour)
        taken[letter] = true
        table.insert(game.pieces, { letter = letter, colour = seat - 1, kind = i - 1 })
      end
    end
  end
end

game.team = { w = "w", r = "r", b = "b", g = "g" }
for _, members in pairs(definition.teams or {}) do
  expect(tostring(members):find("^[wrbg]+$"), "a team is the letters of its colours, as in { \"wb\", \"rg\" }")
  for seat, colour in ipairs(COLOURS) do
    if members:find(colour) then
      expect(game.teammates[seat] == 0, "%s is in two teams", colour)
      game.team[colour] = members
      for other, letter in ipairs(COLOURS) do game.teammates[seat] = game.teammates[seat] | (members:find(letter) and 1 << other - 1 or 0) end
    end
  end
end

game.meanings = {}
for _, name in ipairs(sorted_names(definition.options or {}, "an option")) do
  local option = definition.options[name]
  option = type(option) == "boolean" and { option } or option
  expect(not (" start die dice play limit "):find(" " .. name .. " "), "stolb has the option %s already", name)
  expect(type(option) == "table" and #option >= 1 and #option <= 15, "the option %s must be true, false, or a list of 1 to 15 values", name)
  local is_switch, words = type(option[1]) == "boolean", {}
  game.meanings[name] = {}
  for i, value in ipairs(is_switch and { false, true } or option) do
    words[i] = is_switch and (value and "on" or "off") or tostring(value)
    expect(words[i]:find("^[%l%d_]+$") and #words[i] <= 15, "a value of %s is a short lower-case word or a whole number, not '%s'", name, words[i])
    game.meanings[name][words[i]] = value
  end
  if is_switch then defaults[#defaults + 1] = name .. (option[1] and "=on" or "=off") end
  table.insert(game.options, { name = name, words = words, help = tostring(option.help or "") })
end
expect(#game.options <= 12, "a game may have 12 options of its own")
game.defaults = table.concat(defaults, ",")

do -- The endings.
  local stuck, own = definition.stuck or (game.faces ~= "" and "passes" or "loses"), definition.endings or {}
  game.stuck = ({ passes = 0, loses = 1, shares = 2 })[stuck]
  expect(game.stuck, "stuck must be \"loses\", \"shares\" or \"passes\", not '%s'", stuck)
  expect(game.faces == "" or stuck == "passes", "with dice, a side that is stuck passes")
  if definition.result and #own == 0 then own = { "goal" } end
  expect(#own <= 5, "a game may have 5 endings of its own")
  local taken = { stuck = true, limit = true, repetition = true, cut = true, time = true, forfeit = true, shared = true }
  for _, name in ipairs(own) do
    sorted_names({ [name] = true }, "an ending")
    expect(not taken[name], "there is an ending called '%s' already", name)
    taken[name] = true
    table.insert(game.endings, { name = name, manner = "by " .. name:gsub("_", " ") })
  end
  game.own_endings = #own
  if stuck ~= "passes" then table.insert(game.endings, { name = "stuck", manner = "as there is no move" }) end
  table.insert(game.endings, { name = "limit", manner = "at the turn limit" })
  if definition.repetition then table.insert(game.endings, { name = "repetition", manner = "by repetition" }) end
end

game.rules = {}
for i, rule in ipairs(RULES) do game.rules[i] = definition[rule] or false end
return game
