-- Random sequences of everything that writes games, each step in stolbs of its own. Every game has
-- an Id of its own, so the files alone show what was lost.
local check = require "check"
local test, same = check.test, check.same

local FILES = { "a.stolb", "b.stolb", "c.stolb" }
local rng, serial

local function pick(list) return list[rng:random(#list)] end

local function fresh()
  serial = serial + 1
  return serial
end

local function folder()
  local files = {}
  local listing <close> = assert(io.popen("ls"))
  for name in listing:lines() do
    if name:find("%.stolb") then files[name] = check.read(name) end
  end
  return files
end

local function ids(text, set)
  set = set or {}
  for id in (text or ""):gmatch('%[Id "(.-)"%]') do set[id] = true end
  return set
end

local function entries(name) return select(2, (folder()[name] or ""):gsub("%[Rules ", "")) end

-- A step is a shell command, with the games that it `makes`. It `replaces` a file on the user's
-- word, or is `harmless`, and then may make no copy.
local function batch(...)
  local words = { "stolb -j1 -r duel --json --seed " .. fresh() }
  for _, command in ipairs { ... } do words[#words + 1] = ("-c '%s'"):format(command) end
  return table.concat(words, " ")
end

local function with_new_game(before, ...)
  local id = "game " .. fresh()
  return { batch(before, "tag Id " .. id, "best random", ...), makes = { id } }
end

local function load_any(file) return ("load %s %d"):format(file, rng:random(entries(file))) end

local function rollout(file, options)
  local command = batch(("rollout 2 turns=3 save=%s %s"):format(file, options or ""))
  return { command, makes = { ("seed %d game 1"):format(serial), ("seed %d game 2"):format(serial) } }
end

local function having(key, value, step)
  step[key] = value
  return step
end

local function all_of(file)
  local list = {}
  for id in pairs(ids(folder()[file])) do list[#list + 1] = id end
  return list
end

local WRITERS = {
  function(file) return with_new_game("new", "save " .. file) end,
  function(file) return with_new_game("new", "save " .. file, "best random", "save " .. file) end,
  function(file) return having("harmless", true, with_new_game("new", ("save %s append=on"):format(file))) end,
  function(file) return with_new_game("new", ("save %s entry=1"):format(file)) end,
  function(file) return with_new_game(load_any(file) .. "\nmirror", "save " .. file) end,
  function(file) return { batch(load_any(file), "comment " .. fresh(), "save " .. file), harmless = true } end,
  function(file) return { batch(("each %s save=%s comment %d"):format(file, file, fresh())), harmless = true } end,
  function(file) return rollout(file) end,
}

local function alone(file, other)
  return pick {
    having("replaces", file, with_new_game("new", ("save %s replace=on"):format(file))),
    having("replaces", file, rollout(file, "replace=on")),
    { batch(("each %s save %s"):format(other, file)), holds = all_of(other) },
    { batch(("each %s save=%s status"):format(other, file)), holds = all_of(other) },
    { batch(("each %s to=3 rollout 1 turns=2 save=%s"):format(other, file)), count = math.min(3, entries(other)) },
    { batch(("each %s save=%s lua stolb.run[[mirror]] stolb.run(\"tag Id %d \" .. stolb.seed)"):format(file, file, fresh())), count = entries(file) },
    with_new_game(("find %s tag=Id:1 save=%s"):format(other, file), ("save %s append=on"):format(file)),
    { ("timeout -s %s 0.%02d env --default-signal %s"):format(pick { "TERM", "HUP", "INT", "KILL" }, rng:random(15),
      batch("rollout 9999999 agent=search,depth=2 turns=6 save=" .. file)), may_fail = true, stopped = true },
  }
end

-- A writer that finds its entry changed is refused, and says so; the other's work must be there.
local function together(file)
  local first, second = pick(WRITERS)(file), pick(WRITERS)(file)
  return { ("{ %s || touch refused1; } & { %s || touch refused2; }; wait"):format(first[1], second[1]), writers = { first, second } }
end

local function check_copies(step, before, after, notices, file)
  local earlier, made = {}, 0
  for name, text in pairs(before) do
    if name:find("~") then earlier[text] = (earlier[text] or 0) + 1 end
  end
  for name, text in pairs(after) do
    if name:find("~") then
      assert(before[name] == text or notices:find(name, 1, true) or step.stopped, name .. " is not named")
      earlier[text] = (earlier[text] or 0) - 1
      if earlier[text] < 0 then
        made = made + 1
        assert(step.stopped or step.writers or after[file]:sub(1, #text) ~= text, name .. " holds nothing that was dropped")
      end
    end
  end
  for _, left in pairs(earlier) do assert(left <= 0, "an earlier copy is gone") end
  assert(made <= (step.writers and 3 or (step.harmless or step.replaces) and 0 or 1), "a needless copy")
  return made
end

local function run_step(step, file)
  local before = folder()
  assert(os.execute(("{ %s; } >out 2>err"):format(step[1])) or step.may_fail, check.read("err"))
  local after, kept = folder(), {}
  for _, text in pairs(after) do ids(text, kept) end
  for name, text in pairs(before) do
    for id in pairs(ids(text)) do assert(kept[id] or name == step.replaces, id .. " is lost") end
  end
  for i, writer in ipairs(step.writers or { step }) do
    local refused = os.remove("refused" .. i)
    for _, id in ipairs(writer.makes or {}) do assert(kept[id] or refused, id .. " was not saved") end
  end
  for _, id in ipairs(step.holds or {}) do assert(ids(after[file])[id], id .. " is not in the file") end
  local count = step.count or step.stopped and tonumber(check.read("out"):match('"games": (%d+)'))
  if count then same(#stolb.run("list " .. file), count) end
  for _, row in ipairs(stolb.run("list " .. file)) do assert(not row.error, "an entry is broken") end
  return check_copies(step, before, after, check.read("err"), file)
end

for seed = 1, tonumber(os.getenv("SEQUENCES") or 4) do
  test("no game is lost and no needless copy is made, in sequence " .. seed, function()
    rng, serial = stolb.rng(seed), 0
    assert(os.execute("rm -f ./*.stolb*"))
    for _, file in ipairs(FILES) do run_step(rollout(file), file) end
    local copies = 0
    for _ = 1, 40 do
      local file, kind = pick(FILES), rng:random(3)
      local step = kind == 1 and pick(WRITERS)(file) or kind == 2 and alone(file, pick(FILES)) or together(file)
      local passed, outcome = pcall(run_step, step, file)
      assert(passed, ("%s\nafter: %s"):format(outcome, step[1]))
      copies = copies + outcome
    end
    assert(copies > 0)
  end)
end
