-- Runs a game's source in a referee's state, up to the call of stolb.variant that defines the game.
-- The first referee reads the files, and the others get its copies of them.
local FILE, NAME, PATH, PACKED = ...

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
  message = message:gsub("^stolb:%d+: ", "")
  local place = authors_place()
  return (place == "" or message:find("^[^\n]-:%d+: ")) and message or place .. ": " .. message
end

local sources, packed, texts = {}, {}, {}
do
  local at = 1
  while at <= #PACKED do
    local key, file, text
    key, file, text, at = string.unpack("s4s4s4", PACKED, at)
    sources[key] = { file, text }
  end
end

---Each state hashes strings in its own way, so for every thread to see one order, pairs sorts them.
---@param map table
---@return function, any, any
local function pairs_in_order(map)
  local metatable = debug.getmetatable(map)
  if metatable and metatable.__pairs then return metatable.__pairs(map) end
  local keys, names, at = {}, {}, 0
  for key in next, map do table.insert(type(key) == "string" and names or keys, key) end
  table.sort(names)
  table.move(names, 1, #names, #keys + 1, keys)
  return function()
    repeat at = at + 1 until keys[at] == nil or rawget(map, keys[at]) ~= nil
    return keys[at], rawget(map, keys[at])
  end, map, nil
end
pairs = pairs_in_order -- luacheck: ignore 121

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

local definition
local function ignore() end
local modules = {
  stolb = setmetatable({ agent = ignore, command = ignore, evaluation = ignore, preset = ignore }, {
    __index = function(_, key) refuse("stolb.%s cannot be used by rules, or before stolb.variant", key) end,
  }),
}

function modules.stolb.variant(game)
  if game.name ~= NAME then return game end
  definition = game
  error(modules)
end

for name in ([[assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen select setmetatable
  tonumber tostring type xpcall io math os string table utf8]]):gmatch("%S+") do
  environment[name] = type(_G[name]) == "table" and {} or _G[name]
  for key, value in pairs(type(_G[name]) == "table" and _G[name] or {}) do environment[name][key] = value end
end
environment._G, environment.stolb, environment.print = environment, modules.stolb, ignore

function environment.require(name)
  if modules[name] == nil then modules[name] = load_source(name)(name) or true end
  return modules[name]
end

math.randomseed(1)
local _, fault = xpcall(function() load_source("")() end, function(cause) return definition or locate(cause) end)
if not definition then refuse("%s", fault or ("run again, %s does not define the game '%s'"):format(FILE, NAME)) end

-- From here on, nothing that a rule can reach depends on the machine or the moment.
---@param name string
---@return function
local function unrepeatable(name)
  return function() refuse("rules must be repeatable, so they cannot use %s", name) end
end
for _, name in ipairs { "io", "os" } do
  for key in pairs(environment[name]) do environment[name][key] = unrepeatable(name .. "." .. key) end
end
environment.math.random, environment.require = unrepeatable "math.random", unrepeatable "require"
setmetatable(environment, {
  __newindex = function(_, key) refuse("a rule cannot set the global '%s'; make it local", key) end,
})

function environment.print(...)
  local words = table.pack(...)
  for i = 1, words.n do words[i] = tostring(words[i]) end
  io.stderr:write(table.concat(words, "\t"), "\n")
end

return locate, definition, FILE, table.concat(packed), table.concat(texts, "\n")
