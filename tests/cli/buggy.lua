-- A small move generator for one die and two players, with the bug that $BUG names planted in it.
local bug = os.getenv("BUG")
local board_text, side, roll = arg[2]:match("(%S+) (%a) (%S+)")

local cells, files, ranks = {}, 0, select(2, board_text:gsub("/", "")) + 1
local rank = ranks
for row in board_text:gmatch("[^/]+") do
  local file = 0
  for tower, empty in row:gsub("%b()", function(t) return t:sub(2, -2):upper() .. "," end):gsub("[%l*]", "%0,"):gmatch("([^,%d]*)([,%d])") do
    for i = 1, tonumber(empty) or 1 do cells[10 * (file + i) + rank] = tower:lower() end
    file = file + (tonumber(empty) or 1)
  end
  files, rank = file, rank - 1
end

local STRAIGHT, DIAGONAL, JUMPS = { 1, -1, 10, -10 }, { 11, 9, -9, -11 }, { 12, 21, 19, 8, -8, -19, -21, -12 }
local EVERY = { 1, -1, 10, -10, 11, 9, -9, -11 }
local WAYS = { K = EVERY, Q = EVERY, R = STRAIGHT, B = DIAGONAL, N = JUMPS }

local function owner(square) return (cells[square] or "*"):sub(-1) end
local function name(square) return string.char(96 + square // 10) .. square % 10 end

local function targets(face, from)
  local found, ahead = {}, (side == "w" or bug == "pawn_direction") and 1 or -1
  for _, way in ipairs(WAYS[face] or { ahead, ahead + 10, ahead - 10 }) do
    for distance = 1, ("QRB"):find(face) and 7 or 1 do
      local to = from + way * distance
      local open = owner(to) ~= "*" and owner(to) ~= side
      if face == "P" then open = open and (way == ahead) == (owner(to) == "") end
      if face == "N" and bug == "knight_walls" and cells[from + (way > 0 and 1 or -1)] == "*" then open = false end
      if open then found[#found + 1] = to end
      if open and bug == "twice" and face == "K" and #cells[to] > 1 then found[#found + 1] = to end
      if owner(to) ~= "" and not (bug == "slides_through" and open) then break end
    end
  end
  return found
end

local function owners()
  local on_top, present = {}, {}
  for _, tower in pairs(cells) do
    on_top[tower:sub(-1)] = true
    for colour in tower:gmatch("%a") do present[colour] = true end
  end
  return on_top, present
end

local function is_over()
  local on_top, present = owners()
  return present.w and present.b and not (on_top.w and on_top.b)
end

local function list_moves()
  local moves = {}
  if is_over() and bug ~= "plays_on" then return moves end
  for face in (roll == "-" and "KQRBNP" or roll):gmatch(".") do
    local before = #moves
    for from = 11, 10 * files + ranks do
      for _, to in ipairs(owner(from) == side and targets(face, from) or {}) do
        for count = 1, #cells[from] do
          local text = face .. name(from) .. (count < #cells[from] and "(" .. count .. ")" or "") .. "-" .. name(to)
          if not (bug == "split_height" and count == 2 and #cells[from] > 2) then moves[#moves + 1] = { from, to, count, text = text } end
        end
      end
    end
    if #moves == before and bug ~= "no_pass" then moves[#moves + 1] = { text = roll == "-" and face .. ":pass" or "pass" } end
  end
  return moves
end

-- Returns the function that unmakes it.
local function make(move)
  local from, to, count = table.unpack(move)
  local old_side, old_roll, lifted, covered = side, roll, cells[from], cells[to]
  if from then
    local part, rest = lifted:sub(-count), lifted:sub(1, -count - 1)
    if bug == "split_bottom" then part, rest = lifted:sub(1, count), lifted:sub(count + 1) end
    cells[from], cells[to] = rest, (bug == "removes" and "" or covered) .. part
    if bug == "reverses_buried" then cells[to] = covered:reverse() .. part end
    if bug == "reverses_deep" then cells[to] = covered:sub(1, -2):reverse() .. covered:sub(-1) .. part end
    if bug == "reverses" and covered ~= "" then cells[to] = cells[to]:reverse() end
  end
  local other = side == "w" and "b" or "w"
  side, roll = owners()[other] and other or side, "-"
  return function()
    side, roll = old_side, old_roll
    if from then cells[from], cells[to] = lifted, bug == "forgets_buried" and covered:sub(-1) or covered end
  end
end

local remembered = {}
local function perft(depth)
  if depth == 0 or bug == "finished_leaf" and is_over() then return 1 end
  local key, total = side .. depth, 0
  for square = 11, 10 * files + ranks do key = key .. (owner(square) == "" and "." or owner(square)) end
  if bug == "weak_hash" and remembered[key] then return remembered[key] end
  for _, move in ipairs(list_moves()) do
    local unmake = make(move)
    total = total + perft(depth - 1)
    unmake()
  end
  remembered[key] = total
  return total
end

for text in (arg[3] or ""):gmatch("%S+") do
  for _, move in ipairs(list_moves()) do
    if move.text == text then make(move) end
  end
end
local depth = tonumber(arg[1])
local total = (depth == 0 or bug == "finished_leaf" and is_over()) and 1 or 0
for _, move in ipairs(depth > 0 and list_moves() or {}) do
  local unmake = make(move)
  local count = perft(depth - 1)
  unmake()
  print(move.text .. " " .. count)
  if not (bug == "total_skips_pass" and not move[1]) then total = total + count end
end
print("\n" .. total)
