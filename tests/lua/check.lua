local check = {}

check.DATA = os.getenv("ROOT") .. "/tests/data/"

function check.test(name, body)
  if stolb and stolb.run then stolb.run("rules kremlin") end
  local ok, message = xpcall(body, debug.traceback)
  print(ok and "ok - " .. name or "not ok - " .. name .. "\n" .. tostring(message))
end

local function show(value)
  if type(value) == "number" then return "#" .. value end
  if type(value) ~= "table" or getmetatable(value) then return tostring(value) end
  local parts = {}
  for key, item in pairs(value) do parts[#parts + 1] = ("%s=%s"):format(key, show(item)) end
  table.sort(parts)
  return "{" .. table.concat(parts, ", ") .. "}"
end

-- Tables are compared by content, numbers as numbers, and other values by their text.
function check.same(actual, expected)
  if show(actual) ~= show(expected) then error(("got      %s\nexpected %s"):format(show(actual), show(expected)), 2) end
end

function check.near(actual, expected, tolerance)
  local close = math.abs(actual - expected) <= (tolerance or 1e-9)
  if not close then error(("got %s, expected %s"):format(actual, expected), 2) end
end

function check.fails(part, body, ...)
  local ok, message = pcall(body, ...)
  if ok then error(("no error; expected '%s'"):format(part), 2) end
  if not tostring(message):find(part, 1, true) then error(("got '%s', expected '%s'"):format(message, part), 2) end
end

-- Takes every time out of a result, which leaves what a seed fixes.
function check.untimed(result)
  result.seconds = nil
  for _, field in pairs(result) do
    if type(field) == "table" then check.untimed(field) end
  end
  return result
end

-- Runs each command, and gives the last one's result.
function check.run(...)
  local result
  for _, command in ipairs { ... } do result = stolb.run(command) end
  return result
end

function check.write(name, text)
  local file = assert(io.open(name, "wb"))
  assert(file:write(text))
  file:close()
  return name
end

function check.read(name)
  local file <close> = assert(io.open(name, "rb"))
  return file:read("a")
end

-- The shell's game, and its place in it.
function check.state()
  return table.concat({ tostring(stolb.current()), stolb.run("history").text, tostring(stolb.current_game()) }, "\n")
end

return check
