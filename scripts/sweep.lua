#!/usr/bin/env stolb
-- balance.lua over a grid of rule options. It resumes from a record in JSON lines, one for each rule set,
-- which only grows. The CSV file is made from that, and never read for its figures.
local stolb = require "stolb"
local lab = require "lab"
local tr = stolb.translate
local balance = require "balance"

local settings = lab.options(arg, [[
sweep.lua [options] [PRESET] KEY=VALUE,VALUE... ...
   as in: stolb sweep.lua duel dice=1,2,3 split=on,off]], {
  { "csv", "sweep.csv", lab.mark "the results; rule sets in the .record.jsonl beside it are not played again" },
  { "chart", "", lab.mark "an .svg or .png drawn by gnuplot; by default, an .svg beside the CSV" },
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
settings.agent = balance.fair_agent(starts, settings.agent)
local STEM = settings.csv:gsub("%.csv$", "")
local RECORD = STEM .. ".record.jsonl"

---@alias Estimates table<string, lab.Estimate>

---@class Row
---@field rules string
---@field agent string
---@field games integer
---@field turns integer
---@field seed stolb.Seed
---@field version string of stolb, and of the source of a game in Lua; another may play otherwise
---@field estimates Estimates

---@param row Row
---@return string key what the estimates depend on
local function job_key(row)
  return ("%s %s %d %d %s %s"):format(row.rules, row.agent:lower(), row.games, row.turns, row.seed, row.version)
end

---@param name string
---@return string text empty if there is no such file
local function read_file(name)
  local file <close> = io.open(name, "rb")
  if not file then return "" end
  local text, cause = file:read("a")
  return text or lab.refuse("cannot read %s: %s", name, cause)
end

---@param text string
---@return string
local function quoted(text)
  return '"' .. text:gsub('"', '""') .. '"'
end

---@param row Row
---@return string[] columns
---@return table<string, string> cells by column; a seat that is empty has none
local function csv_cells(row)
  local columns = { "rules", "agent", "games", "cut_after", "seed" }
  local cells = { rules = quoted(row.rules), agent = quoted(row.agent), games = row.games, cut_after = row.turns }
  cells.seed = row.seed
  for _, column in ipairs(balance.columns(stolb.position(nil, row.rules))) do
    local estimate = row.estimates[column[1]]
    for _, part in ipairs { "value", "low", "high" } do
      local name = part == "value" and column[1] or column[1] .. "_" .. part
      columns[#columns + 1], cells[name] = name, estimate and ("%.2f"):format(estimate[part])
    end
  end
  columns[#columns + 1], cells.version = "version", quoted(row.version)
  return columns, cells
end

---@param line string
---@return Row row that has all its parts
local function read_row(line)
  local row = stolb.decode(line)
  assert(not row.rules:lower():find(".lua", 1, true), "reading a file never runs Lua")
  row.seed = assert(lab.seed(tostring(row.seed)))
  for _, estimate in pairs(row.estimates) do
    assert(math.type(estimate.value) and math.type(estimate.low) and math.type(estimate.high))
  end
  assert(job_key(row) and csv_cells(row) and balance.describe(stolb.position(nil, row.rules), row, row.estimates))
  return row
end

---A line that a kill cut off is passed over, and so its rule set is played again.
---@return Row[] rows
---@return integer[] unread the numbers of such lines
local function read_record()
  local rows, unread, number = {}, {}, 0
  for line in read_file(RECORD):gsub("\u{FEFF}", ""):gsub("\r\n?", "\n"):gmatch("([^\n]*)\n?") do
    local read, row = pcall(read_row, line)
    number = number + 1
    if read then
      rows[#rows + 1] = row
    elseif line:find("%S") then
      unread[#unread + 1] = number
    end
  end
  return rows, unread
end

---@param text string
local function add_to_record(text)
  local ended = not read_file(RECORD):find("[^\n]", -1)
  local file, cause = io.open(RECORD, "ab")
  if not file then return lab.refuse("cannot write %s", cause) end
  local written, write_cause = file:write(ended and "" or "\n", text)
  local closed, close_cause = file:close()
  if not (written and closed) then lab.refuse("cannot write %s: %s", RECORD, write_cause or close_cause) end
end

---The table has all the record's rows. One that only gains rows loses nothing, so it needs no copy.
local function write_csv()
  local header, known, rows = {}, {}, {}
  for i, row in ipairs((read_record())) do
    local columns, cells = csv_cells(row)
    for _, name in ipairs(columns) do
      if not known[name] then header[#header + 1], known[name] = name, true end
    end
    rows[i] = cells
  end
  local lines = { table.concat(header, ",") }
  for i, cells in ipairs(rows) do
    local line = {}
    for place, name in ipairs(header) do line[place] = cells[name] or "" end
    lines[i + 1] = table.concat(line, ",")
  end
  local text, old = table.concat(lines, "\n") .. "\n", read_file(settings.csv)
  local written, cause = pcall(stolb.write, settings.csv, text, { replace = text:sub(1, #old) == old })
  if not written then lab.refuse("%s", cause) end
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
  local gnuplot, cause = assert(io.popen("gnuplot " .. name .. " 2>&1 </dev/null")), tr "it gave no reason"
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
    io.stderr:write(tr "no chart: gnuplot is not installed (Debian's package is gnuplot-nox)\n")
    return nil
  end
  local name = settings.chart ~= "" and settings.chart or STEM .. ".svg"
  if name:find("%c") then return nil, tr "the chart's name has a control character" end
  local cause = run_gnuplot(chart_script(name, rows))
  if cause then return nil, tr("gnuplot could not draw %s: %s"):format(name, cause) end
  return name
end

---@param rows Estimates[]
---@param chart string?
local function print_text(rows, chart)
  local printed = {
    { tr "rules", tr "first wins, %", tr "turns", tr "branching", tr "lead changes", tr "tallest", tr "cut, %" },
  }
  for i, row in ipairs(rows) do
    printed[i + 1] = { tostring(starts[i]:rules()), lab.format(row[lab.NAMES[starts[i].side]]) }
    for _, name in ipairs { "turns", "branching", "lead_changes", "tallest", "cut" } do
      table.insert(printed[i + 1], ("%.2f"):format(row[name].value))
    end
  end
  print(tr("%d games of %s each (seed %s)"):format(settings.games, settings.agent, settings.seed))
  lab.print_table(printed)
  for i, row in ipairs(rows) do balance.warn_of_endless_games(starts[i], settings, row) end
  print(tr "table: " .. settings.csv)
  if chart then print(tr "chart: " .. chart) end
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

local rows, played, recorded, unread = {}, {}, read_record()
for _, line in ipairs(unread) do
  io.stderr:write(tr("%s:%d: this line is damaged, and not used\n"):format(RECORD, line))
end
for _, row in ipairs(recorded) do played[job_key(row)] = row.estimates end
-- A sweep that is resumed goes on with its own seed, unless another is given.
if #recorded > 0 and settings.seed_drawn then settings.seed = recorded[#recorded].seed end
-- A record that cannot be written is refused before any work is done for it.
add_to_record("")
for i, start in ipairs(starts) do
  local row = { rules = tostring(start:rules()), agent = settings.agent, games = settings.games }
  row.turns, row.seed, row.version = settings.turns, settings.seed, stolb.version
  local source = start:run("rules").source
  if source then row.version = row.version .. " " .. source end
  local key = job_key(row)
  if not played[key] then
    row.estimates = balance.measure(start, settings, function(done) stolb.progress((i - 1 + done) / #starts) end)
    played[key] = row.estimates
    add_to_record(stolb.encode(row) .. "\n")
    write_csv()
  end
  rows[i] = played[key]
end
write_csv()
local chart, failure = draw_chart(rows)
if settings.json then print_json(rows, chart) else print_text(rows, chart) end
if failure then lab.refuse("%s", failure) end
