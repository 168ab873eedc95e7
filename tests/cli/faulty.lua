-- An engine that makes the first legal move, but goes wrong at its third in the way that arg[1] names.
local fault, rules, position, moves = arg[1], nil, nil, 0
local log = assert(io.open("heard", "a"))

local FAULTS = {
  lies = function() return "bestmove a1-a1" end,
  mumbles = function() return "bestmove" end,
  dies = function() io.stderr:write("Traceback\n  here\nout of cheese\n") os.exit(3) end,
  hangs = function() os.execute("setsid sleep 987654 & sleep 987654") end,
  floods = function() while true do io.write("info string ", ("x"):rep(1000), "\n") end end,
  floods_a_line = function() while true do io.write(("x"):rep(1000)) end end,
  is_late = function(answer) os.execute("sleep 5") return answer end,
  repeats = function(answer) return answer .. "\nbestmove a1-a1" end,
  chatters = function(answer)
    for _ = 1, 20000 do io.stderr:write(("x"):rep(1000), "\n") io.write("info ", ("\0"):rep(1000), "\n") end
    return answer .. " ponder a1-a1\r"
  end,
}

for line in io.lines() do
  log:write(line, "\n"):flush()
  rules = line:match("^setoption name Rules value (.*)") or rules
  if line:find("^position fen ") then
    position = stolb.position(line:match("fen (.-) moves ") or line:match("fen (.*)"), rules)
    for move in (line:match(" moves (.*)") or ""):gmatch("%S+") do position = position:play(move) end
  elseif line:find("^go") then
    local answer = "bestmove " .. tostring(position:moves()[1])
    moves = moves + 1
    print(moves == 3 and FAULTS[fault] and FAULTS[fault](answer) or answer)
  elseif line == "uci" or line == "isready" then
    print(line == "uci" and "uciok" or "readyok")
  elseif line == "quit" and fault == "stays" then
    FAULTS.hangs()
  end
end
