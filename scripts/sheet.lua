-- A CSV file that grows by rows, and that a spreadsheet may have saved again in its own way.
-- New rows follow that way, and whatever the user added stays.
local lab = require "lab"

---@class sheet.Row
---@field line integer
---@field first integer where it starts in the text
---@field cells table<string, string> by column; nil past the row's end
---@field ended boolean a line end follows it

---@class sheet.Sheet
---@field name string
---@field text string in UTF-8, if the file is in UTF-16
---@field unit string? the format of a UTF-16 unit, for string.pack
---@field separator string
---@field point string the decimal mark
---@field columns string[]
---@field rows sheet.Row[]
local Sheet = {}
Sheet.__index = Sheet

local UNITS = { ["\xFF\xFE"] = "<I2", ["\xFE\xFF"] = ">I2" }
local BYTE_ORDER_MARK = "\u{FEFF}"

---Surrogates stay apart, so that every file is written back as it was.
---@param bytes string
---@param unit string?
---@return string
local function decode(bytes, unit)
  if not unit then return bytes end
  return (bytes:gsub("..?", function(pair) return #pair == 2 and utf8.char((unit:unpack(pair))) or "" end))
end

---@param text string
---@param unit string?
---@return string
local function encode(text, unit)
  if not unit then return text end
  return (text:gsub(utf8.charpattern, function(character) return unit:pack(utf8.codepoint(character, 1, 1, true)) end))
end

---@param text string
---@return string
local function trim(text)
  return text:gsub(BYTE_ORDER_MARK, ""):gsub("\u{A0}", " "):gsub("[\0\26]", ""):match("^%s*(.*%S)") or ""
end

---@param text string
---@param at integer
---@param separator string
---@return string? cell nil if its quote is not closed
---@return integer after
local function read_cell(text, at, separator)
  local opening = text:match('^ *()"', at)
  if not opening then return text:match("^([^\r\n" .. separator .. "]*)()", at) end
  local after = opening
  while text:find('^"', after) do
    after = text:match('^"[^"]*"()', after)
    if not after then return nil, at end
  end
  local next_cell = text:match("^ *()[\r\n" .. separator .. "]", after) or text:match("^ *()$", after)
  return next_cell and text:sub(opening + 1, after - 2):gsub('""', '"'), next_cell or at
end

---@param text string
---@param at integer
---@param separator string
---@return string[]? cells nil if a quote is not closed
---@return integer after the place of the next row
local function read_row(text, at, separator)
  local cells = {}
  repeat
    local cell, after = read_cell(text, at, separator)
    if not cell then return nil, at end
    cells[#cells + 1], at = trim(cell), after + 1
  until text:sub(after, after) ~= separator
  return cells, text:sub(at - 1, at) == "\r\n" and at + 1 or at
end

---@param text string
---@return integer
local function count_line_ends(text)
  return select(2, text:gsub("\r\n", "\n"):gsub("[\r\n]", ""))
end

---Reads a number with any grouping of thousands.
---@param text string
---@param point string decides whether 1,000 is one or a thousand
---@return string? plain as Lua writes numbers
---@return string? point the decimal mark, if the text shows it
local function plain_number(text, point)
  text = text:gsub("\u{2212}", "-"):gsub("\u{202F}", " "):gsub("\u{2019}", "'")
  local sign, digits, exponent = text:match("^([+-]?)([%d.,' _]+)(.*)$")
  if not digits or not (exponent == "" or exponent:find("^[eE][+-]?%d%d?%d?$")) then return nil end
  local whole, mark, fraction = digits:match("^(.*)([.,])(%d*)$")
  local may_group = whole and exponent == "" and #fraction == 3 and whole:find("^[1-9]%d?%d?$")
  if not whole or whole:find(mark, 1, true) or may_group and mark ~= point then whole, mark = digits, nil end
  whole = whole:gsub("%D(%d%d%d)%f[%D]", "%1")
  local plain = sign .. whole .. (mark and "." .. fraction or "") .. exponent
  if whole:find("%D") or not tonumber(plain) then return nil end
  return plain, not may_group and mark or nil
end

---@param text string
---@return string? plain as Lua writes numbers; nil if the text is no number
function Sheet:number(text)
  return (plain_number(text, self.point))
end

---Titles may stand above the header, which is the first line that names the first two columns.
---@param wanted string[]
---@return integer? after the place of the first row
function Sheet:find_header(wanted)
  for at, line in self.text:gmatch("()([^\r\n]+)") do
    for separator in (",;\t|"):gmatch(".") do
      local columns, named = read_row(line:gsub(BYTE_ORDER_MARK, ""), 1, separator) or {}, {}
      for i, title in ipairs(columns) do
        columns[i] = title:lower():gsub("%s+", "_")
        named[columns[i]] = true
      end
      if named[wanted[1]] and named[wanted[2]] then
        for _, column in ipairs(wanted) do
          if not named[column] then lab.refuse("%s: the column '%s' is missing", self.name, column) end
        end
        self.columns, self.separator = columns, separator
        return at + #line
      end
    end
  end
end

---A quote that is open on the last line was cut off. That row has no cells.
---@param at integer
function Sheet:read_rows(at)
  local text = self.text
  local line = 1 + count_line_ends(text:sub(1, at - 1))
  while at <= #text do
    local cells, after = read_row(text, at, self.separator)
    local row = { line = line, first = at, cells = {}, ended = cells ~= nil and after <= #text + 1 }
    if not cells and text:find("[\r\n]%S", at) then lab.refuse("%s:%d: a quote is not closed", self.name, line) end
    for i = #self.columns, 1, -1 do row.cells[self.columns[i]] = cells and cells[i] end
    self.rows[#self.rows + 1] = row
    line, at = line + count_line_ends(text:sub(at, after - 1)), cells and after or #text + 1
  end
end

---@param columns string[]
---@return string
function Sheet:find_point(columns)
  for _, row in ipairs(self.rows) do
    for _, column in ipairs(columns) do
      local _, point = plain_number(row.cells[column] or "", ".")
      if point then return point end
    end
  end
  return "."
end

---@param name string
---@param mode string
---@param bytes string
local function write_file(name, mode, bytes)
  local file, cause = io.open(name, mode)
  if not file then return lab.refuse("cannot write %s", cause) end
  local written, write_cause = file:write(bytes)
  local closed, close_cause = file:close()
  if not (written and closed) then lab.refuse("cannot write %s: %s", name, write_cause or close_cause) end
end

---@param text string
function Sheet:append(text)
  write_file(self.name, "ab", encode(text, self.unit))
  self.text = self.text .. text
end

---Lua cannot shorten a file, so a draft replaces it. Renaming a file to itself shows that it exists.
---@param row sheet.Row the last
function Sheet:drop(row)
  local draft = self.name .. ".new"
  while os.rename(draft, draft) do draft = draft .. "~" end
  self.text, self.rows[#self.rows] = self.text:sub(1, row.first - 1), nil
  write_file(draft, "wb", encode(self.text, self.unit))
  assert(os.rename(draft, self.name))
end

---@param texts table<string, string> by column; these are quoted
---@param numbers table<string, string> by column, as Lua writes them
function Sheet:add(texts, numbers)
  local cells, line_end = {}, self.text:match("\r\n?") or "\n"
  for i, column in ipairs(self.columns) do
    local cell = texts[column] or (numbers[column] or ""):gsub("%.", self.point)
    cells[i] = (texts[column] or cell:find(self.separator)) and '"' .. cell:gsub('"', '""') .. '"' or cell
  end
  local ended = self.text:find("[\r\n]", -1)
  self:append((ended and "" or line_end) .. table.concat(cells, self.separator) .. line_end)
end

---@param name string
---@return string bytes none if there is no such file
local function read_file(name)
  local file <close> = io.open(name, "rb")
  if not file then return "" end
  local bytes, cause = file:read("a")
  return bytes or lab.refuse("cannot read %s: %s", name, cause)
end

---Starts the file if it is missing or empty.
---@param name string
---@param columns string[] those that it must have, in any order
---@return sheet.Sheet? sheet nil if the file is something else
local function open(name, columns)
  local bytes = read_file(name)
  local unit = UNITS[bytes:sub(1, 2)]
  local sheet = setmetatable({ name = name, unit = unit, text = decode(bytes, unit), rows = {} }, Sheet)
  if trim(sheet.text) == "" then sheet:append(table.concat(columns, ",") .. "\n") end
  local first_row = sheet:find_header(columns)
  if not first_row then return nil end
  sheet:read_rows(first_row)
  sheet.point = sheet:find_point(columns)
  -- A file that cannot be written is refused before any work is done for it.
  sheet:append("")
  return sheet
end

return { open = open }
