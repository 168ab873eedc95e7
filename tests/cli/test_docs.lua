-- Runs every example in the README, the manual and `help`, and holds the manual to the commands.
local check = require "check"
local test, same, read = check.test, check.same, check.read
local ROOT = os.getenv("ROOT") .. "/"

-- "..." at the end of a line stands for any output that is left out.
local function fits(printed, expected)
  local pattern = (expected .. "\n"):gsub("%p", "%%%0"):gsub("%%%.%%%.%%%.\n", ".-\n")
  return (printed .. "\n"):find("^" .. pattern .. "$")
end

-- "$ " starts a command, and "> " continues it.
local function run_session(block)
  local found = 0
  local joined = block:gsub(" \\\n> ", " "):gsub("\n> ", " ")
  for command, expected in (joined .. "\0"):gsub("\n%$ ", "\0\n$ "):gsub("^%$ ", "\n$ "):gmatch("\n%$ ([^\n\0]*)\n?(%Z*)") do
    local shell = assert(io.popen("bash " .. check.write("example.sh", command) .. " 2>example.err"))
    local printed = shell:read("a"):gsub("\n$", "")
    local succeeded = shell:close()
    assert(fits(printed, expected), ("$ %s\n%s%s\nexpected\n%s"):format(command, read("example.err"), printed, expected))
    assert(succeeded or expected:find("error"), read("example.err"))
    found = found + 1
  end
  assert(found > 0, "an example of no known kind:\n" .. block)
end

test("the README's examples", function()
  local blocks = 0
  for kind, block in read(ROOT .. "README.md"):gmatch("\n```(%w+)\n(.-)\n```") do
    if kind ~= "sh" then run_session(block) end
    blocks = blocks + 1
  end
  assert(blocks >= 4)
end)

for page in io.popen([[cd "$ROOT/man" && grep -l '^.Bd -literal' *.[1-8] ]]):lines() do
  test("the examples of " .. page, function()
    local blocks = 0
    for before, block in read(ROOT .. "man/" .. page):gsub("\n%.Ed\n", "\n.Ed\n\n"):gmatch("([^\n]*)\n%.Bd %-literal[^\n]*\n(.-)\n%.Ed\n") do
      block, blocks = block:gsub("\\&", ""):gsub("\\e", "\\"), blocks + 1
      if before:find("example file") then
        check.write(before:match(": (.*)"), block)
      elseif before:find("example lua") then
        assert(os.execute("stolb " .. check.write("example.lua", block) .. " >/dev/null"), block)
      else
        run_session(block)
      end
    end
    assert(blocks > 0)
  end)
end

test("the protocol's page spells out the rules as engines get them", function()
  local page = read(ROOT .. "man/stolb-engine.7"):gsub(",\n", ",")
  for _, preset in ipairs { "duel", "tavreli" } do
    pcall(check.run, "rules " .. preset, [[compare 1 engine="sh -c 'echo $STOLB_RULES >rules'"]])
    assert(page:find("\n" .. read("rules"), 1, true), read("rules"))
  end
end)

local commands = stolb.run("help").commands

test("the examples of help", function()
  assert(os.execute("stolb --json -c 'perft 1 shard=1/1' >shards.jsonl"))
  assert(os.execute("mkdir -p .local/state/stolb && stolb -c 'save .local/state/stolb/unsaved-1.stolb'"))
  for _, command in ipairs(commands) do
    local ran = os.execute("stolb --seed 1 -f " .. check.write("example", command.examples) .. " >/dev/null 2>example.err")
    assert(ran, command.name .. ": " .. read("example.err"))
  end
end)

test("help fits 80 columns", function()
  local pages = { "", "commands", "options", "notation", "agents", "engines", "games", "ru" }
  for _, command in ipairs(commands) do pages[#pages + 1] = command.name end
  for _, preset in ipairs { "kremlin", "tavreli", "lasca", "kremlin-lua" } do
    stolb.run("rules " .. preset)
    for _, page in ipairs(pages) do
      for line in stolb.run("help " .. page).text:gmatch("[^\n]+") do assert(utf8.len(line) <= 80, line) end
    end
  end
end)

test("the manual has every command and option, and no others", function()
  local manual, names, documented = read(ROOT .. "man/stolb.1"):match("%.Sh COMMANDS(.-)%.Sh "), {}, {}
  for name in manual:gmatch("\n%.It Ic (%a+)") do documented[name] = true end
  for _, command in ipairs(commands) do
    names[command.name] = true
    for option in command.usage:gmatch("%a+=") do assert(manual:find("Cm " .. option), command.name .. " " .. option) end
  end
  same(documented, names)
  for preset, page in pairs { kremlin = "stolb-rules.6", tavreli = "stolb-tavreli.6" } do
    for option in pairs(stolb.run("rules " .. preset).options) do
      assert(read(ROOT .. "man/" .. page):find(".It Cm " .. option .. "=", 1, true), option)
      assert(read(ROOT .. "scripts/types/stolb.lua"):find("@field " .. option .. "?", 1, true), option)
    end
  end
end)

test("the manual and the annotations have every Lua function, and no others", function()
  local manual, types = read(ROOT .. "man/stolb-lua.3"), read(ROOT .. "scripts/types/stolb.lua")
  for name in pairs(stolb) do assert(manual:find("stolb%." .. name .. "%f[^%w_]") and types:find("@field " .. name .. " "), name) end
  for class, prefix in pairs { Position = "p:", Game = "g:" } do
    for name in types:match("@class stolb." .. class .. "(.-)\n\n"):gmatch("@field ([%w_]+) fun") do
      assert(manual:find(".It Fn " .. prefix .. name .. "%f[^%w_]"), name)
    end
  end
  local values = { ["stolb."] = stolb, ["p:"] = stolb.position(), ["g:"] = stolb.game() }
  for prefix, name in manual:gmatch("%.It Fn (%a+[.:])([%w_]+)") do
    assert(values[prefix][name] and types:find("@field " .. name .. " fun"), name)
  end
end)
