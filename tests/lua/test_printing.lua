local check = require "check"
local test, same, fails, run = check.test, check.same, check.fails, check.run

local function printed_time(text)
  return run("new", "versus search,depth=1,time=" .. text).seats.b:match("time=(.*)")
end

test("a time is printed so that it reads back as the same", function()
  run("rules duel")
  for _, text in ipairs { "0.0000000001", "0.1", "100", "1000000", "0.1234567890123", "999999.9999999999", "0." .. ("0"):rep(99) .. "1" } do
    same(printed_time(text), text)
  end
  same({ printed_time("0,50"), printed_time(".5"), printed_time("2."), printed_time("1." .. ("0"):rep(400)) }, { "0.5", "0.5", "2", "1" })
  for _ = 1, 200 do
    local text = ("%.60f"):format(math.random() * 10 ^ math.random(-30, 5))
    same(("%a"):format(tonumber(printed_time(text))), ("%a"):format(tonumber(text)))
  end
  fails("too small", printed_time, "0." .. ("0"):rep(200) .. "1")
  for _, text in ipairs { "0", ".", "1e3", "0x1", "nan", "1.2.3", "-1" } do fails("above 0", printed_time, text) end
end)

test("help wraps only between words", function()
  local words = { "see", ("x"):rep(100), "and", ("ж"):rep(45), ("я"):rep(45), "https://example.org/" .. ("long/"):rep(20), "end" }
  stolb.command { name = "wordy", help = table.concat(words, " "), run = function() end }
  local lines = { "wordy", words[1], words[2], words[3] .. " " .. words[4], words[5], words[6], words[7] }
  same(run("help wordy").text, table.concat(lines, "\n    ") .. "\n")
end)
