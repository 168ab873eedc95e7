#!/usr/bin/env stolb
-- balance.lua over a grid of rule options. The CSV file is also the record that it resumes from.
local stolb = require "stolb"
local lab = require "lab"
local balance = require "balance"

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

---@return stolb.Position[] starts one for each combination of the values
local function grid()
  local texts = { "" }
  for word in table.concat(settings, " "):gsub(",(%a+=)", " %1"):gmatch("%S+") do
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

local HEADER = "rules,agent,games,cut_after,seed"
for _, column in ipairs(balance.COLUMNS) do HEADER = HEADER .. (",%s,%s_low,%s_high"):gsub("%%s", column[1]) end

---@return string[] lines the whole ones: a kill may have cut the last short
local function read_lines()
  local file, lines = io.open(settings.csv), {}
  if not file then return lines end
  for line in file:read("a"):gmatch("(.-)\r?\n") do lines[#lines + 1] = line end
  local size = file:seek("end")
  file:close()
  if size > 0 and lines[1] ~= HEADER then lab.refuse("%s is not a table that sweep.lua wrote", settings.csv) end
  return lines
end

---@param lines string[]
local function write_lines(lines)
  local draft = io.open(settings.csv .. ".new", "w") or lab.refuse("cannot write %s", settings.csv)
  assert(draft:write(table.concat(lines, "\n"), "\n"))
  assert(draft:close())
  assert(os.rename(settings.csv .. ".new", settings.csv))
end

---@param start stolb.Position
---@param lines string[]
---@param progress fun(done: number)
---@return table<string, string[]> cells by column: the value, and its interval's ends
local function row_for(start, lines, progress)
  local job = ('"%s","%s",%d,%d,%d,'):format(
    start:rules(), settings.agent, settings.games, settings.turns, settings.seed)
  local found
  for _, line in ipairs(lines) do found = line:sub(1, #job) == job and line or found end
  if not found then
    local estimates, cells = balance.measure(start, settings, progress), {}
    for i, column in ipairs(balance.COLUMNS) do
      local estimate = estimates[column[1]]
      cells[i] = estimate and ("%.2f,%.2f,%.2f"):format(estimate.value, estimate.low, estimate.high) or ",,"
    end
    found = job .. table.concat(cells, ",")
    lines[#lines + 1] = found
    write_lines(lines)
  end
  local row, next_cell = {}, (found:sub(#job + 1) .. ","):gmatch("(.-),(.-),(.-),")
  for _, column in ipairs(balance.COLUMNS) do row[column[1]] = { next_cell() } end
  return row
end

---@param starts stolb.Position[]
---@param rows table<string, string[]>[]
local function draw_chart(starts, rows)
  if not os.execute("command -v gnuplot >/dev/null") then
    return io.stderr:write("no chart: gnuplot is not installed (Debian's package is gnuplot-nox)\n")
  end
  local name = settings.chart ~= "" and settings.chart or settings.csv:gsub("%.csv$", "") .. ".svg"
  if name:find("%c") then lab.refuse("the chart's name has a control character") end
  local lines = { "$rows << END" }
  for i, row in ipairs(rows) do
    local first = row[lab.NAMES[starts[i].side]]
    lines[#lines + 1] = ('"%s" %s %s %f'):format(
      starts[i]:rules(), table.concat(first, " "), table.concat(row.turns, " "), 100 / #starts[i].players)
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
  local gnuplot = assert(io.popen("gnuplot", "w"))
  gnuplot:write(table.concat(lines, "\n"), "\n")
  if not gnuplot:close() then lab.refuse("gnuplot could not draw %s", name) end
  print("chart: " .. name)
end

local starts, lines, rows = grid(), read_lines(), {}
lines[1] = HEADER
write_lines(lines)
-- A sweep that is resumed goes on with its own seed, unless another is given.
local earlier_seed = lines[2] and math.tointeger(tonumber(lines[#lines]:match('",%d+,%d+,(%-?%d+),') or ""))
if earlier_seed and stolb.seed_drawn and not table.concat(arg, " "):find("%-%-seed") then
  settings.seed = earlier_seed
end

local printed = { { "rules", "first wins, %", "turns", "branching", "lead changes", "tallest", "cut, %" } }
for i, start in ipairs(starts) do
  local row = row_for(start, lines, function(done) stolb.progress((i - 1 + done) / #starts) end)
  local first = row[lab.NAMES[start.side]]
  rows[i] = row
  printed[i + 1] = { tostring(start:rules()), lab.format { value = first[1], low = first[2], high = first[3] },
    row.turns[1], row.branching[1], row.lead_changes[1], row.tallest[1], row.cut[1] }
end
print(("%d games of %s each (seed %d)"):format(settings.games, settings.agent, settings.seed))
lab.print_table(printed)
print("table: " .. settings.csv)
draw_chart(starts, rows)
