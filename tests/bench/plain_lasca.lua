-- Counts Lasca's tree from the start in plain Lua, as a careful programmer would without stolb: tables
-- of neighbours, towers as lists, make and unmake, and the last ply counted from its list of moves.
local WHITE, BLACK, OFFICER = 1, 2, 2 -- A piece is its colour, plus OFFICER.
local COLOUR = { WHITE, BLACK, WHITE, BLACK }
local board, squares, ways, is_far = {}, {}, { {}, {}, {}, {} }, { {}, {}, {}, {} }

for square = 1, 49, 2 do
  local file, rank = (square - 1) % 7, (square - 1) // 7
  squares[#squares + 1], board[square] = square, { rank < 3 and WHITE or rank > 3 and BLACK or nil }
  is_far[WHITE][square], is_far[BLACK][square] = rank == 6, rank == 0
  local function at(across, up)
    return math.abs(file + across - 3) <= 3 and math.abs(rank + up - 3) <= 3 and square + across + 7 * up or nil
  end
  for piece = 1, 4 do
    ways[piece][square] = {}
    for _, up in ipairs(piece == WHITE and { 1 } or piece == BLACK and { -1 } or { 1, -1 }) do
      for across = -1, 1, 2 do
        if at(across, up) then table.insert(ways[piece][square], { at(across, up), at(2 * across, 2 * up) }) end
      end
    end
  end
end

local jumped, route = {}, {}

local function add_runs(moves, own_ways, side, size)
  local goes_on, list = false, own_ways[route[size]]
  for i = 1, #list do
    local over, to = list[i][1], list[i][2]
    local victim = board[over]
    if to and COLOUR[victim[#victim]] == 3 - side and not jumped[over] and (not board[to][1] or to == route[1]) then
      jumped[over], route[size + 1], goes_on = true, to, true
      add_runs(moves, own_ways, side, size + 1)
      jumped[over] = nil
    end
  end
  if not goes_on then moves[#moves + 1] = table.move(route, 1, size, 1, {}) end
end

local function list_moves(side)
  local steps, jumps = {}, {}
  for i = 1, #squares do
    local from = squares[i]
    local tower = board[from]
    local piece = tower[#tower]
    if COLOUR[piece] == side then
      local list = ways[piece][from]
      for j = 1, #list do
        local near, far = list[j][1], list[j][2]
        local other = board[near]
        if not other[1] then
          if not jumps[1] then steps[#steps + 1] = { from, near } end
        elseif far and COLOUR[other[#other]] ~= side and not board[far][1] then
          route[1], route[2], jumped[near] = from, far, true
          add_runs(jumps, ways[piece], side, 2)
          jumped[near] = nil
        end
      end
    end
  end
  return jumps[1] and jumps or steps, jumps[1] ~= nil
end

local function perft(side, depth)
  local moves, are_jumps = list_moves(side)
  if depth == 1 then return #moves end
  local nodes = 0
  for i = 1, #moves do
    local move = moves[i]
    local from, to, jumps = move[1], move[#move], are_jumps and #move or 0
    local tower = board[from]
    local piece = tower[#tower]
    for j = 2, jumps do table.insert(tower, 1, table.remove(board[(move[j - 1] + move[j]) // 2])) end
    if is_far[piece][to] then tower[#tower] = piece + OFFICER end
    board[from], board[to] = board[to], tower
    nodes = nodes + perft(3 - side, depth - 1)
    board[to], board[from] = board[from], tower
    tower[#tower] = piece
    for j = jumps, 2, -1 do table.insert(board[(move[j - 1] + move[j]) // 2], table.remove(tower, 1)) end
  end
  return nodes
end

print(perft(WHITE, tonumber(arg[1])))
