-- The position that rules see: the board's geometry, around the tables and the functions of view.c.
local game, native = ...
local owner, kind, height, names = table.unpack(native, 1, 4)

local COLOURS = { "w", "r", "b", "g" }
table.move(COLOURS, 1, #COLOURS, 1, names)
for i, piece in ipairs(game.kinds) do names[#COLOURS + i] = piece.name end

---@generic T: table
---@param contents T
---@return T view
local function read_only(contents)
  return setmetatable({}, {
    __index = contents,
    __newindex = function() refuse("a rule cannot change the position; only play does, by its methods") end,
    __len = function() return #contents end,
    __pairs = function() return pairs(contents) end,
    __tostring = rawget(contents, "towers") and native.text,
    __metatable = false,
  })
end

local fields = {
  owner = read_only(owner), kind = read_only(kind), height = read_only(height), team = read_only(game.team),
  towers = native.towers, piece = native.piece, play = native.play, carry = native.carry, tuck = native.tuck,
  promote = native.promote, put = native.put, again = native.again,
}
setmetatable(fields, {
  __index = function(_, key)
    if key == "turns" then return game.counts_turns and native.turns() or refuse("write it as p.turns") end
    if key ~= "roll" then refuse("a position has no field '%s'", tostring(key)) end
  end,
})

local grid, file_of, rank_of, known_rays

---@param files integer
---@param cells string for each square, along the ranks: * for a wall
---@param players string
---@param rules string all the options
function game.set_up(files, cells, players, rules)
  for square in pairs(height) do owner[square], kind[square], height[square] = nil, nil, nil end
  grid, file_of, rank_of, known_rays = {}, {}, {}, {}
  for _, colour in ipairs(COLOURS) do known_rays[colour] = setmetatable({}, { __mode = "k" }) end
  local squares, seats, options = {}, {}, {}
  for cell = 0, #cells - 1 do
    local file, rank = cell % files + 1, cell // files + 1
    local square = string.char(96 + file) .. rank
    grid[file] = grid[file] or {}
    if cells:sub(cell + 1, cell + 1) ~= "*" then
      grid[file][rank], file_of[square], rank_of[square], height[square] = square, file, rank, 0
      squares[#squares + 1] = square
    end
  end
  for colour in players:gmatch(".") do seats[#seats + 1] = colour end
  for name, word in rules:gmatch("([%w_]+)=([^,]*)") do
    options[name] = (name == "dice" or name == "limit") and tonumber(word) or word
    if game.meanings[name] then options[name] = game.meanings[name][word] end
  end
  setmetatable(options, { __index = function(_, key) refuse("the game has no option '%s'", tostring(key)) end })
  fields.files, fields.ranks, fields.file, fields.rank = files, #cells // files, read_only(file_of), read_only(rank_of)
  fields.squares, fields.players, fields.options = read_only(squares), read_only(seats), read_only(options)
end

---@param file integer
---@param rank integer
---@return string? square nil off the board, and on a wall
function fields.square(_, file, rank)
  if not rank then refuse("a square needs a file and a rank, as in p:square(1, 2)") end
  return grid[file] and grid[file][rank]
end

-- For each seat, the files and the ranks that a step forward crosses.
local FORWARD = { w = { 0, 1 }, r = { 1, 0 }, b = { 0, -1 }, g = { -1, 0 } }
local DIRECTIONS = {
  rook = { { 0, 1 }, { 1, 0 }, { 0, -1 }, { -1, 0 } },
  bishop = { { 1, 1 }, { 1, -1 }, { -1, -1 }, { -1, 1 } },
  knight = { { 1, 2 }, { 2, 1 }, { 2, -1 }, { 1, -2 }, { -1, -2 }, { -2, -1 }, { -2, 1 }, { -1, 2 } },
}
DIRECTIONS.queen = table.move(DIRECTIONS.bishop, 1, 4, 5, { table.unpack(DIRECTIONS.rook) })

---@param directions string|integer[][]
---@param colour string
---@return table<string, string[][]>
local function trace_rays(directions, colour)
  local by_square, forward = {}, FORWARD[colour]
  directions = DIRECTIONS[directions] or directions
  if type(directions) ~= "table" then
    refuse("directions are rook, bishop, queen, knight, or a list such as { { 1, 1 }, { -1, 1 } }")
  end
  for square, file in pairs(file_of) do
    by_square[square] = {}
    for _, direction in ipairs(directions) do
      local right, ahead = direction[1], direction[2]
      if right == 0 and ahead == 0 then refuse("{ 0, 0 } is no direction") end
      local across, up, ray = right * forward[2] + ahead * forward[1], ahead * forward[2] - right * forward[1], {}
      repeat
        local next_square = fields:square(file + (#ray + 1) * across, rank_of[square] + (#ray + 1) * up)
        ray[#ray + 1] = next_square
      until not next_square
      if ray[1] then table.insert(by_square[square], ray) end
    end
  end
  return by_square
end

---@param directions string|integer[][] each as steps to the right and steps forward
---@param colour string? whose seat they are seen from; by default the side to move
---@return table<string, string[][]> rays by square: the squares in each direction, up to an edge or a wall
function fields.rays(_, directions, colour)
  local known = known_rays[colour or fields.side] or refuse("'%s' is not w, r, b or g", tostring(colour))
  local rays = known[directions]
  if not rays then
    rays = trace_rays(directions, colour or fields.side)
    known[directions] = rays
  end
  return rays
end

---@param square string
---@param colour string? by default the side to move
---@return integer steps forward to the far edge
function fields.to_go(_, square, colour)
  colour = colour or fields.side
  local file, rank = file_of[square] or refuse("%s is not a square of the board", tostring(square)), rank_of[square]
  if colour == "w" then return fields.ranks - rank end
  return colour == "r" and fields.files - file or colour == "b" and rank - 1 or file - 1
end

return game, read_only(fields), fields, owner, kind, height, names, native.add, table.unpack(game.rules)
