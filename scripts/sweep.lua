#!/usr/bin/env stolb
-- balance.lua over a grid of rule options. The CSV file is also the record that it resumes from.
local stolb = require "stolb"
local lab = require "lab"
local balance = require "balance"
local sheet = require "sheet"

local settings = lab.options(arg, [[
sweep.lua [options] [PRESET] KEY=VALUE,VALUE... ...
   as in: stolb sweep.lua duel dice=1,2,3 split=on,off]], {
  { "csv", "sweep.csv", "the results; rule sets that it has already are not played again" },
  { "chart", "", "an .svg or .png drawn by gnuplot; by default, an .svg beside the CSV" },
  table.unpack(balance.OPTIONS),
})
if not settings then return end
if not (settings.chart == "" or settings.chart:find("%.svg$") or settings.chart:find("%.png$")) then
  lab.refuse("--chart must end in .svg or .png")
end
if settings.chart == settings.csv then lab.refuse("--chart and --csv name the same file") end

---@return stolb.Position[] starts one for each combination of the values
local function grid()
  local texts, words = { "" }, table.concat(settings, " "):gsub(",(%a+=)", " %1")
  local repeated = lab.repeated_key { words }
  if repeated then lab.refuse("%s is set twice; list its values once, as in %s=A,B", repeated, repeated) end
  for word in words:gmatch("%S+") do
    local key, values = word:match("^([%w_]+=)([^=]*)$")
    local longer = {}
    for _, text in ipairs(texts) do
      for value in (values or word):gmatch(key and "[^,]+" or ".+") do
        longer[#longer + 1] = text .. " " .. (key or "") .. value
      end
    end
    texts = longer
  end
  if #settings == 0 or #texts == 0 then lab.refuse("give a grid, such as: duel dice=1,2 split=on,off") end
  for i, text in ipairs(texts) do texts[i] = lab.start { text } end
  return texts
end

local starts = grid()
local ESTIMATES = balance.columns(starts[1])
local COLUMNS, SUFFIXES = { "rules", "agent", "games", "cut_after", "seed" }, { "", "_low", "_high" }
for _, column in ipairs(ESTIMATES) do
  for _, suffix in ipairs(SUFFIXES) do COLUMNS[#COLUMNS + 1] = column[1] .. suffix end
end

local csv = sheet.open(settings.csv, COLUMNS) or lab.refuse("%s is not a table that sweep.lua wrote", settings.csv)

---@alias Estimates table<string, lab.Estimate>

---@param rules stolb.Rules
---@param job {agent: string, games: integer, turns: integer, seed: stolb.Seed}
---@return string
local function job_key(rules, job)
  return ("%s %s %d %d %s"):format(rules, job.agent:lower(), job.games, job.turns, job.seed)
end

---@param figure fun(column: string): number
---@param start stolb.Position
---@return Estimates estimates without the seats that are empty
local function gather(start, figure)
  local estimates, absent = {}, { white = true, red = true, black = true, green = true }
  for _, colour in ipairs(start.players) do absent[lab.NAMES[colour]] = nil end
  for _, column in ipairs(ESTIMATES) do
    local name = column[1]
    if not absent[name] then
      estimates[name] = { value = figure(name), low = figure(name .. "_low"), high = figure(name .. "_high") }
    end
  end
  return estimates
end

---@param row sheet.Row
---@param column string
---@return string plain
local function number_in(row, column)
  local cell = row.cells[column] or ""
  return csv:number(cell) or lab.refuse("%s is '%s', not a number", column, (cell:gsub("%c", " ")))
end

---@param row sheet.Row
---@param column string
---@return integer
local function count_in(row, column)
  return math.tointeger(tonumber(number_in(row, column))) or lab.refuse("%s is not a whole number", column)
end

---@param row sheet.Row
---@return stolb.Seed? seed nil if a spreadsheet has cut its digits
local function seed_in(row)
  local plain = number_in(row, "seed"):gsub("%.0*$", "")
  local fraction, exponent = plain:match("(%d*)[eE](.*)")
  if exponent and #(plain:find("%.") and fraction or "") < tonumber(exponent) then return nil end
  -- Release 1.0 wrote a seed from 2^63 up as a negative number.
  local wrapped = plain:find("^%-") and count_in(row, "seed")
  local tens = wrapped and (wrapped >> 1) // 5
  return lab.seed(wrapped and tens .. (wrapped - 10 * tens) or plain) or lab.refuse("%s is not a seed", plain)
end

---@param row sheet.Row
---@return {rules: stolb.Rules, job: table, estimates: Estimates}
local function read_row(row)
  local start = lab.try(stolb.position, nil, row.cells.rules)
  local estimates = gather(start, function(column) return tonumber(number_in(row, column)) + 0.0 end)
  local job = { agent = row.cells.agent, games = count_in(row, "games"), turns = count_in(row, "cut_after") }
  job.seed = seed_in(row)
  return { rules = start:rules(), job = job, estimates = estimates }
end

---A last row without a line end is cut if it lacks cells, or if only its last figure lacks a decimal.
---One that names no rules is the user's own.
---@param row sheet.Row
---@return boolean
local function is_cut(row)
  if not next(row.cells) then return true end
  if row.ended or not pcall(stolb.rules, row.cells.rules or "") then return false end
  local last = row.cells[COLUMNS[#COLUMNS]] or ""
  if csv.columns[#csv.columns] ~= COLUMNS[#COLUMNS] or last == "" then return last == "" end
  for i = #COLUMNS - 5, #COLUMNS - 1 do
    if not (row.cells[COLUMNS[i]] or ""):find("[.,]%d%d$") then return false end
  end
  return not last:find("[.,]%d%d$")
end

---A row without an agent is the user's own, such as a total.
---@return table<string, Estimates> played by job
---@return stolb.Seed? seed the last row's
local function read_played()
  local played, seed, last = {}, nil, csv.rows[#csv.rows]
  if last and is_cut(last) then csv:drop(last) end
  for _, row in ipairs(csv.rows) do
    local read, found = pcall(read_row, row)
    if read and row.cells.agent then
      seed = found.job.seed or lab.refuse("%s:%d: the seed '%s' was rounded, as a spreadsheet does; "
        .. "it needs all its digits", settings.csv, row.line, row.cells.seed)
      played[job_key(found.rules, found.job)] = found.estimates
    elseif (row.cells.agent or "") ~= "" then
      io.stderr:write(("%s:%d: this row is not used: %s\n"):format(settings.csv, row.line, found))
    end
  end
  return played, seed
end

---A spreadsheet keeps fifteen digits of a number, and writes zeros for the rest.
---@param seed stolb.Seed
---@return stolb.Seed
local function unrounded(seed)
  if not tostring(seed):find("^0+$", 16) then return seed end
  return lab.refuse("%s: a spreadsheet may have rounded the seed %s; give the right one with --seed", csv.name, seed)
end

---@param start stolb.Position
---@param progress fun(done: number)
---@return Estimates estimates as the file has them, so that a resumed sweep prints the same
local function play(start, progress)
  local numbers = { games = tostring(settings.games), cut_after = tostring(settings.turns) }
  numbers.seed = tostring(settings.seed)
  for name, estimate in pairs(balance.measure(start, settings, progress)) do
    for i, value in ipairs { estimate.value, estimate.low, estimate.high } do
      numbers[name .. SUFFIXES[i]] = ("%.2f"):format(value)
    end
  end
  csv:add({ rules = tostring(start:rules()), agent = settings.agent }, numbers)
  return gather(start, function(column) return tonumber(numbers[column]) end)
end

---@param name string
---@param rows Estimates[]
---@return string
local function chart_script(name, rows)
  local lines = { "$rows << END" }
  for i, row in ipairs(rows) do
    local first, turns = row[lab.NAMES[starts[i].side]], row.turns
    lines[#lines + 1] = ('"%s" %f %f %f %f %f %f %f'):format(starts[i]:rules(),
      first.value, first.low, first.high, turns.value, turns.low, turns.high, 100 / #starts[i].players)
  end
  -- "./" keeps gnuplot from running a name that starts with "|".
  lines[#lines + 1] = ([[END
set terminal %s size 900,%d noenhanced background "white"
set output '%s'
set multiplot layout 1,2; set grid; set yrange [%f:-0.5]; unset key
set title "first mover's wins, %% (x is an even share)"
plot $rows using 2:0:3:4:ytic(1) with xerrorbars pt 7, $rows using 8:0 with points pt 2
set title "turns"; set format y ""; set ytics 1
plot $rows using 5:0:6:7 with xerrorbars pt 7]]):format(name:match("%.png$") and "pngcairo" or "svg",
    140 + 28 * #rows, (name:gsub("^([^/])", "./%1"):gsub("'", "''")), #rows - 0.5)
  return table.concat(lines, "\n") .. "\n"
end

---@param script string
---@return string? cause gnuplot's last words, if it failed
local function run_gnuplot(script)
  local name = os.tmpname()
  local file = assert(io.open(name, "w"))
  assert(file:write(script))
  assert(file:close())
  local gnuplot, cause = assert(io.popen("gnuplot " .. name .. " 2>&1 </dev/null")), "it gave no reason"
  for line in gnuplot:lines() do cause = line:match("line %d+: (.*%S)") or line:match("%S.*") or cause end
  local drawn = gnuplot:close()
  os.remove(name)
  return not drawn and cause or nil
end

---@param rows Estimates[]
---@return string? name
---@return string? failure
local function draw_chart(rows)
  if not os.execute("command -v gnuplot >/dev/null") then
    io.stderr:write("no chart: gnuplot is not installed (Debian's package is gnuplot-nox)\n")
    return nil
  end
  local name = settings.chart ~= "" and settings.chart or settings.csv:gsub("%.csv$", "") .. ".svg"
  if name:find("%c") then return nil, "the chart's name has a control character" end
  local cause = run_gnuplot(chart_script(name, rows))
  if cause then return nil, ("gnuplot could not draw %s: %s"):format(name, cause) end
  return name
end

---@param rows Estimates[]
---@param chart string?
local function print_text(rows, chart)
  local printed = { { "rules", "first wins, %", "turns", "branching", "lead changes", "tallest", "cut, %" } }
  for i, row in ipairs(rows) do
    printed[i + 1] = { tostring(starts[i]:rules()), lab.format(row[lab.NAMES[starts[i].side]]) }
    for _, name in ipairs { "turns", "branching", "lead_changes", "tallest", "cut" } do
      table.insert(printed[i + 1], ("%.2f"):format(row[name].value))
    end
  end
  print(("%d games of %s each (seed %s)"):format(settings.games, settings.agent, settings.seed))
  lab.print_table(printed)
  print("table: " .. settings.csv)
  if chart then print("chart: " .. chart) end
end

---@param rows Estimates[]
---@param chart string?
local function print_json(rows, chart)
  for i, row in ipairs(rows) do
    local object = balance.describe(starts[i], settings, row)
    object.csv, object.chart = settings.csv, chart
    lab.print_json(object)
  end
end

local rows, played, earlier_seed = {}, read_played()
-- A sweep that is resumed goes on with its own seed, unless another is given.
if earlier_seed and settings.seed_drawn then settings.seed = unrounded(earlier_seed) end
for i, start in ipairs(starts) do
  local key = job_key(start:rules(), settings)
  played[key] = played[key] or play(start, function(done) stolb.progress((i - 1 + done) / #starts) end)
  rows[i] = played[key]
end
local chart, failure = draw_chart(rows)
if settings.json then print_json(rows, chart) else print_text(rows, chart) end
if failure then lab.refuse("%s", failure) end
