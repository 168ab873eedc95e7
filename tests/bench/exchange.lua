-- Sends an engine the lines of the file `questions` through the pipe `to`, and waits on `from` for each move.
local to, from = assert(io.open("to", "w")), assert(io.open("from"))
for line in io.lines("questions") do
  to:write(line, "\n")
  if line:find("^go") then assert(to:flush() and from:read():find("^bestmove")) end
end
