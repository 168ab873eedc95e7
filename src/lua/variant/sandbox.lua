-- Runs a game's source in a referee's state, up to the call of stolb.variant that defines the game.
-- It checks that definition, describes it for definition.c, and builds the position that the rules see.
local FILE, NAME, PATH, PACKED, native = ...
local owner, kind, height, names = table.unpack(native, 1, 4)

local COLOURS, RULES = { "w", "r", "b", "g" }, { "moves", "play", "result", "score", "evaluate", "check" }

---@param format string
---@param ... any
local function refuse(format, ...)
  error(format:format(...), 0)
end

---@return string place of the innermost line of the author's that is running; empty if there is none
local function authors_place()
  for level = 2, 200 do
    local frame = debug.getinfo(level, "Sl")
    if not frame then break end
    if frame.source:find("^@") and frame.currentline > 0 then return frame.short_src .. ":" .. frame.currentline end
  end
  return ""
end

---@param message any
---@return string message that starts with a place in the author's code, if there is one
local function locate(message)
  if type(message) ~= "string" then message = ("an error was raised with a %s value"):format(type(message)) end
  message = message:gsub("^sandbox:%d+: ", "")
  local place = authors_place()
  return (place == "" or message:find("^[^\n]-:%d+: ")) and message or place .. ": " .. message
end

---------------------------------------------------------------------------------------------------
-- Running the source. The first referee reads the files, and the others get its copies of them.

local sources, packed, texts = {}, {}, {}
do
  local at = 1
  while at <= #PACKED do
    local key, file, text
    key, file, text, at = string.unpack("s4s4s4", PACKED, at)
    sources[key] = { file, text }
  end
end

local environment = {}

---@param key string a module's name, or the empty text for the game's own file
---@return function chunk
local function load_source(key)
  if not sources[key] then
    local file = key == "" and FILE or package.searchpath(key, PATH) or refuse("module '%s' not found", key)
    local stream <close>, cause = io.open(file, "rb")
    local text = (stream or refuse("cannot read %s", cause)):read("a") or refuse("cannot read %s", file)
    sources[key] = { file, (text:gsub("^\u{FEFF}", ""):gsub("\r\n?", "\n"):gsub("^#[^\n]*", "")) }
  end
  local file, text = table.unpack(sources[key])
  packed[#packed + 1], texts[#texts + 1] = string.pack("s4s4s4", key, file, text), text:match("^(.*%S)") or ""
  local chunk, cause = load(text, "@" .. file, "t", environment)
  return chunk or refuse("%s", cause)
end

local definition, defined_at
local function ignore() end
local modules = {
  stolb = setmetatable({ agent = ignore, command = ignore, evaluation = ignore, preset = ignore }, {
    __index = function(_, key) refuse("stolb.%s cannot be used by rules, or before stolb.variant", key) end,
  }),
}

function modules.stolb.variant(game)
  if game.name ~= NAME then return game end
  definition, defined_at = game, authors_place()
  error(modules)
end

for name in ([[assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen select setmetatable
  tonumber tostring type xpcall io math os string table utf8]]):gmatch("%S+") do
  environment[name] = _G[name]
end
environment._G, environment.stolb, environment.print = environment, modules.stolb, ignore

function environment.require(name)
  if modules[name] == nil then modules[name] = load_source(name)(name) or true end
  return modules[name]
end

math.randomseed(1)
local _, fault = xpcall(function() load_source("")() end, function(cause) return definition or locate(cause) end)
if not definition then refuse("%s", fault or ("%s does not define the game '%s' when it is run again"):format(FILE, NAME)) end

-- From here on, nothing that a rule can reach depends on the machine or the moment.
local function unrepeatable(name)
  return function() refuse("rules must be repeatable, so they cannot use %s", name) end
end
for name, library in pairs { io = io, os = os } do
  environment[name] = setmetatable({}, { __index = unrepeatable(name) })
  for key in pairs(name == "os" and library or {}) do library[key] = unrepeatable(name) end
end
math.random, math.randomseed, environment.require = unrepeatable "math.random", unrepeatable "math.random", nil
setmetatable(environment, { __newindex = function(_, key) refuse("a rule cannot set the global '%s'; make it local", key) end })

function environment.print(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  io.stderr:write(table.concat(words, "\t"), "\n")
end

---------------------------------------------------------------------------------------------------
-- Checking the definition.

---@param holds any
---@param format string
---@param ... any
local function expect(holds, format, ...)
  if not holds then refuse("%s: %s", defined_at, format:format(...)) end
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
  name = NAME, title = definition.title or NAME, file = FILE, place = defined_at, repetition = definition.repetition and 1,
  help = (definition.help or ("The rules are in " .. FILE .. ".")):gsub("%s*$", "\n", 1),
  sources = table.concat(packed), text = table.concat(texts, "\n"), kinds = {}, pieces = {}, options = {},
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
  for i, colour in ipairs(COLOURS) do names[i] = colour end
  for i, name in ipairs(kinds) do
    local piece = pieces[name]
    expect(type(piece) == "table", "the piece %s needs a letter for each colour, as in { w = \"w\", b = \"b\" }", name)
    for key in pairs(piece) do
      expect(key == "promotes" or tostring(key):find("^[wrbg]$"), "a piece has w, r, b, g and promotes, not '%s'", tostring(key))
    end
    local promoted = piece.promotes or name
    expect(number_of[promoted], "the piece %s promotes to '%s', which is no piece", name, tostring(promoted))
    game.kinds[i], names[#COLOURS + i] = { name = name, promotion = number_of[promoted] }, name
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

local team = { w = "w", r = "r", b = "b", g = "g" }
for _, members in pairs(definition.teams or {}) do
  expect(tostring(members):find("^[wrbg]+$"), "a team is the letters of its colours, as in { \"wb\", \"rg\" }")
  for seat, colour in ipairs(COLOURS) do
    if members:find(colour) then
      expect(game.teammates[seat] == 0, "%s is in two teams", colour)
      team[colour] = members
      for other, letter in ipairs(COLOURS) do game.teammates[seat] = game.teammates[seat] | (members:find(letter) and 1 << other - 1 or 0) end
    end
  end
end

local meanings = {}
for _, name in ipairs(sorted_names(definition.options or {}, "an option")) do
  local option = definition.options[name]
  option = type(option) == "boolean" and { option } or option
  expect(not (" start die dice play limit "):find(" " .. name .. " "), "stolb has the option %s already", name)
  expect(type(option) == "table" and #option >= 1 and #option <= 15, "the option %s must be true, false, or a list of 1 to 15 values", name)
  local is_switch, words = type(option[1]) == "boolean", {}
  meanings[name] = {}
  for i, value in ipairs(is_switch and { false, true } or option) do
    words[i] = is_switch and (value and "on" or "off") or tostring(value)
    expect(words[i]:find("^[%l%d_]+$") and #words[i] <= 15, "a value of %s is a short lower-case word or a whole number, not '%s'", name, words[i])
    meanings[name][words[i]] = value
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

---------------------------------------------------------------------------------------------------
-- The position.

---@generic T: table
---@param contents T
---@return T view
local function read_only(contents)
  return setmetatable({}, {
    __index = contents,
    __newindex = function() refuse("a rule cannot change the position that it was given; only play does, by its methods") end,
    __len = function() return #contents end,
    __pairs = function() return next, contents, nil end,
    __tostring = contents.towers and native.text,
    __metatable = false,
  })
end

local fields = {
  owner = read_only(owner), kind = read_only(kind), height = read_only(height), team = read_only(team),
  towers = native.towers, piece = native.piece, play = native.play, carry = native.carry, tuck = native.tuck,
  promote = native.promote, put = native.put, again = native.again,
}
setmetatable(fields, {
  __index = function(_, key)
    if key == "turns" then return native.turns() end
    if key ~= "roll" then refuse("a position has no field '%s'", tostring(key)) end
  end,
})

local grid, file_of, rank_of, known_rays

---@param files integer
---@param cells string for each square, along the ranks: * for a wall
---@param players string
---@param rules string all the options
function game.set_up(files, cells, players, rules)
  for square in pairs(height) do owner[square], kind[square], height[square] = nil, nil, nil end
  grid, file_of, rank_of, known_rays = {}, {}, {}, {}
  for _, colour in ipairs(COLOURS) do known_rays[colour] = setmetatable({}, { __mode = "k" }) end
  local squares, seats, options = {}, {}, {}
  for cell = 0, #cells - 1 do
    local file, rank = cell % files + 1, cell // files + 1
    local square = string.char(96 + file) .. rank
    grid[file] = grid[file] or {}
    if cells:sub(cell + 1, cell + 1) ~= "*" then
      grid[file][rank], file_of[square], rank_of[square], height[square] = square, file, rank, 0
      squares[#squares + 1] = square
    end
  end
  for colour in players:gmatch(".") do seats[#seats + 1] = colour end
  for name, word in rules:gmatch("([%w_]+)=([^,]*)") do
    options[name] = (name == "dice" or name == "limit") and tonumber(word) or word
    if meanings[name] then options[name] = meanings[name][word] end
  end
  setmetatable(options, { __index = function(_, key) refuse("the game has no option '%s'", tostring(key)) end })
  fields.files, fields.ranks, fields.file, fields.rank = files, #cells // files, read_only(file_of), read_only(rank_of)
  fields.squares, fields.players, fields.options = read_only(squares), read_only(seats), read_only(options)
end

---@param file integer
---@param rank integer
---@return string? square nil off the board, and on a wall
function fields.square(_, file, rank)
  return grid[file] and grid[file][rank]
end

-- For each seat, the files and the ranks that a step forward crosses.
local FORWARD = { w = { 0, 1 }, r = { 1, 0 }, b = { 0, -1 }, g = { -1, 0 } }
local DIRECTIONS = {
  rook = { { 0, 1 }, { 1, 0 }, { 0, -1 }, { -1, 0 } },
  bishop = { { 1, 1 }, { 1, -1 }, { -1, -1 }, { -1, 1 } },
  knight = { { 1, 2 }, { 2, 1 }, { 2, -1 }, { 1, -2 }, { -1, -2 }, { -2, -1 }, { -2, 1 }, { -1, 2 } },
}
DIRECTIONS.queen = table.move(DIRECTIONS.bishop, 1, 4, 5, { table.unpack(DIRECTIONS.rook) })

---@param directions string|integer[][]
---@param colour string
---@return table<string, string[][]>
local function trace_rays(directions, colour)
  local by_square, forward = {}, FORWARD[colour]
  directions = DIRECTIONS[directions] or directions
  if type(directions) ~= "table" then refuse("directions are rook, bishop, queen, knight, or a list such as { { 1, 1 }, { -1, 1 } }") end
  for square, file in pairs(file_of) do
    by_square[square] = {}
    for _, direction in ipairs(directions) do
      local right, ahead = direction[1], direction[2]
      if right == 0 and ahead == 0 then refuse("{ 0, 0 } is no direction") end
      local across, up, ray = right * forward[2] + ahead * forward[1], ahead * forward[2] - right * forward[1], {}
      repeat
        local next_square = fields:square(file + (#ray + 1) * across, rank_of[square] + (#ray + 1) * up)
        ray[#ray + 1] = next_square
      until not next_square
      if ray[1] then table.insert(by_square[square], ray) end
    end
  end
  return by_square
end

---@param directions string|integer[][] each as steps to the right and steps forward
---@param colour string? whose seat they are seen from; by default the side to move
---@return table<string, string[][]> rays by square: the squares in each direction, up to an edge or a wall
function fields.rays(_, directions, colour)
  local known = known_rays[colour or fields.side] or refuse("'%s' is not w, r, b or g", tostring(colour))
  local rays = known[directions]
  if not rays then
    rays = trace_rays(directions, colour or fields.side)
    known[directions] = rays
  end
  return rays
end

---@param square string
---@param colour string? by default the side to move
---@return integer steps forward to the far edge
function fields.to_go(_, square, colour)
  colour = colour or fields.side
  local file, rank = file_of[square] or refuse("%s is not a square of the board", tostring(square)), rank_of[square]
  return colour == "w" and fields.ranks - rank or colour == "r" and fields.files - file or colour == "b" and rank - 1 or file - 1
end

local rules = {}
for i, rule in ipairs(RULES) do rules[i] = definition[rule] or false end
return locate, game, read_only(fields), fields, owner, kind, height, names, native.add, table.unpack(rules)
