-- What a save does to the rest of a file.
local check = require "check"
local test, same, fails, run, write, read = check.test, check.same, check.fails, check.run, check.write, check.read

local GAMES = { '[Rules "duel"]\n[Id "a"]\n1.Ra2-a5 *', '[Rules "duel"]  [Id "b"]\n1.Nb1-c3 {ход} *', '[Rules "duel"]\n[Id "c"]\n\n1. Pa3' }
local CLUB = table.concat(GAMES, "\n\n") .. "\n"

local function current() return (tostring(stolb.current_game()):gsub("\n+$", "")) end
local function with_second(text) return table.concat({ GAMES[1], text, GAMES[3] }, "\n\n") .. "\n" end

local function club(...)
  os.remove("club.stolb~")
  run("load " .. write("club.stolb", CLUB) .. " 2", ...)
end

test("a loaded game goes back to its entry, through moves, edits, undo and other saves", function()
  club()
  for _, command in ipairs { "comment one", "Nb6-c4", "save other.stolb", "put a3 w", "rules dice=2", "roll QQ", "undo 3", "position moves Pa3" } do
    same(run(command, "save ./club.stolb").entry, 2)
    same(read("club.stolb"), with_second(current()))
    same(os.remove("club.stolb~"), command == "put a3 w" or nil)
  end
end)

test("a new game ends the link, and then the old file is kept", function()
  for _, command in ipairs { "new", "position 2/wb", "board 3x3", "rules duel", "load other.stolb" } do
    club("save other.stolb", command, "save club.stolb")
    same({ read("club.stolb"), read("club.stolb~") }, { current() .. "\n\n", CLUB })
  end
  club("new", "undo", "save club.stolb")
  same(read("club.stolb"), with_second(current()))
  for _, command in ipairs { "rollout 1 save=club.stolb", "match 1 random random save=club.stolb" } do
    club(command)
    same(read("club.stolb~"), CLUB)
    club(command .. " replace=on")
    assert(not io.open("club.stolb~") and run("load club.stolb").entries == 1)
  end
  run("generate " .. write("two.epd", "2/wb\n2/bw\n") .. " positions=1 depth=1")
  same(read("two.epd~"), "2/wb\n2/bw\n")
  club("save club.stolb replace=on", "comment again", "save club.stolb")
  assert(read("club.stolb") == current() .. "\n\n" and not io.open("club.stolb~"))
end)

test("entry=N, and what it refuses", function()
  club("new", "save club.stolb entry=2")
  local saved = with_second(current())
  same(read("club.stolb"), saved)
  fails("there is no entry 4, as the file has 3", run, "save club.stolb entry=4")
  fails("only one of", run, "save club.stolb entry=1 append=on")
  fails("cannot write", run, "save missing.stolb entry=1")
  fails("holds games", run, "save " .. write("games.epd", CLUB) .. " append=on")
  same(read("club.stolb"), saved)
end)

test("another program's change to the entry is an error, and to the others is kept", function()
  club("comment mine")
  local theirs = CLUB:gsub("ход", "theirs")
  write("club.stolb", theirs)
  fails("entry 2 has changed since it was loaded", run, "save club.stolb")
  same(read("club.stolb"), theirs)
  write("club.stolb", "Title\n" .. CLUB)
  run("save club.stolb")
  same(read("club.stolb"), "Title\n" .. with_second(current()))
end)

test("each and Lua save to the entries that they read", function()
  club("each club.stolb lua stolb.run('tag Seen 1') stolb.run('save club.stolb') stolb.run('tag Seen 2') stolb.run('save club.stolb')")
  same(select(2, read("club.stolb"):gsub('%[Seen "2"%]', "")), 3)
  for game in stolb.games("club.stolb") do
    game:tag("Seen", "3")
    game:save("club.stolb")
  end
  same(select(2, read("club.stolb"):gsub('%[Seen "3"%]', "")), 3)
  write("some.epd", "# head\n2/wb ;D1 11\n2/bw ;id b\n2/wx\n")
  fails("some.epd:4", run, "each some.epd save some.epd")
  local saved = "# head\n2/wb w - 0 ;rules duel ;D1 11\n2/bw w - 0 ;rules duel ;id b\n2/wx\n"
  same(read("some.epd"), saved)
  stolb.positions("some.epd")():save("some.epd", { id = "a" })
  run("load some.epd 2", "put a2 w", "save some.epd")
  same(read("some.epd"), saved:gsub(" ;D1", " ;id a ;D1"):gsub("2/bw", "w1/bw"))
end)

local function utf16(text)
  local units = {}
  for _, code in utf8.codes(text) do units[#units + 1] = string.pack("<I2", code) end
  return table.concat(units)
end

local function cp1251(text)
  return (text:gsub(utf8.charpattern, function(c) return #c > 1 and string.char(utf8.codepoint(c) - 0x350) or c end))
end

test("replacing one entry of a random collection leaves every other byte as it was", function()
  local rng = stolb.rng(4)
  local function pick(list) return list[rng:random(#list)] end
  local kinds = {
    { "c.stolb", { GAMES[1], GAMES[2], '[Rules "duel"]\n1. Qa1-a9 {плохо} *', '[Rules "citadel"] {x\ny} w' }, { "\n", "\n\n\n", " ", "\n%skip\n", " \0\n" } },
    { "c.epd", { "2/wb ;id да", "2/bw w - 0 bm Ka1-a2;", "2/wx" }, { "\n", "\n\n# note\n", "\n;;\n" } },
  }
  for _ = 1, 300 do
    local name, entries, gaps = table.unpack(pick(kinds))
    local encode, mark, encoding = table.unpack(pick {
      { tostring, "", "utf-8" }, { tostring, "\u{FEFF}", "utf-8" }, { utf16, "\xFF\xFE", "utf-16" }, { cp1251, "", "cp1251" } })
    local line_end, parts = pick { "\n", "\r\n" }, { pick { "", "Клуб\n\n" } }
    for _ = 1, rng:random(2, 6) do table.move({ pick(entries), pick(gaps) }, 1, 2, #parts + 1, parts) end
    parts[#parts] = pick { "", "\n", "\n\26" }
    local function bytes(first, last) return encode((table.concat(parts, "", first, last):gsub("\n", line_end))) end
    local entry = rng:random(#parts // 2)
    write(name, mark .. bytes(1, #parts))
    run("rules duel", "tag Id новая", ("save %s entry=%d replace=on encoding=%s"):format(name, entry, encoding))
    local before, after, now = mark .. bytes(1, 2 * entry - 1), bytes(2 * entry + 1, #parts), read(name)
    same({ now:sub(1, #before), now:sub(#now - #after + 1) }, { before, after })
    local loaded = run(("load %s %d encoding=%s"):format(name, entry, encoding))
    same({ loaded.id, loaded.entries }, { "новая", #parts // 2 })
  end
end)

test("what is appended can be loaded, wherever the file was cut off", function()
  run("rules duel", "tag Id new", "comment a } b { c")
  local game = stolb.current_game()
  local foreign = '[Event "Кубок"]\n[Site "x"]\n\n1. Nb1-c3 {see \\} (it)} *\n\n' .. GAMES[2]
  for encoding, whole in pairs { ["utf-8"] = foreign, ["utf-16"] = "\xFF\xFE" .. utf16(foreign), cp1251 = cp1251(foreign) } do
    for length = #whole:match("^.-%]"), #whole do
      write("cut.stolb", whole:sub(1, length))
      game:save("cut.stolb", { append = true, encoding = encoding })
      local kept = encoding == "utf-16" and length // 2 * 2 or length
      same(read("cut.stolb"):sub(1, kept), whole:sub(1, kept))
      run(("load cut.stolb %d encoding=%s"):format(#run("list cut.stolb encoding=" .. encoding), encoding))
      same(tostring(stolb.current_game()), tostring(game))
    end
  end
end)

test("a file in another encoding takes any text, or stays as it is", function()
  for encoding, text in pairs { cp1251 = cp1251(CLUB), ["utf-16"] = "\xFF\xFE" .. utf16(CLUB) } do
    local load = "load e.stolb %d encoding=" .. encoding
    write("e.stolb", text)
    run(load:format(1), "tag Id конь ♞", "comment да", "save e.stolb", "save e.stolb append=on", "tag Id Её", "save e.stolb")
    run(("each e.stolb save=e.stolb encoding=%s tag Seen é"):format(encoding))
    same({ run(load:format(1)).id, run(load:format(4)).id, run("tag").tags.Seen }, { "Её", "конь ♞", "é" })
    same(run(load:format(2), "comment").comments, { "ход" })
  end
  local wide = read(write("e.stolb", "\xFF\xFE" .. utf16(CLUB)))
  fails("add encoding=", run, "new", "save e.stolb append=on")
  fails("has no entry", run, ("save %s append=on encoding=utf-16"):format(write("narrow.stolb", GAMES[1])))
  same({ read("e.stolb"), read("narrow.stolb") }, { wide, GAMES[1] })
end)

test("a second review replaces the first, in a saved game too", function()
  local function reviewed(...)
    run("rules duel", "play Ra2-a4 Pf5-f4 Pb2-b3 Pe5-e4 Kb3-b4", "comment review: my own", "back 2", "mark ?!", "goto 5", ...)
    return tostring(stolb.current_game())
  end
  local once = reviewed("review depth=2")
  assert(once:find("worse%sthan") and once:find("review:%smy%sown") and once ~= reviewed("review depth=1"))
  for _, first in ipairs { "review depth=1", "review depth=2" } do
    same(reviewed(first, "review depth=2"), once)
    same(reviewed(first, "save r.stolb", "load r.stolb", "review depth=2"), once)
  end
end)

test("a preset names the board that was set up", function()
  same(run("rules duel", "put a3 wb", "Pb2-b3", "preset mine", "rules mine").position, "bbbbbb/bbbbbb/6/(wb)5/wwwwww/wwwwww w - 0")
  same(run("rules duel", "Ra2-a5", "preset plain", "rules plain").rules, "duel")
end)

test("a replaced entry stays apart from its neighbours, and keeps its text", function()
  write("a.stolb", '[Rules "duel"]\n{cut he\n' .. GAMES[2] .. "\n" .. GAMES[3])
  same(run("load a.stolb 2", "tag Event :-}", "save a.stolb", "load a.stolb 3").id, "c")
  same(run("load " .. write("b.stolb", "1. Kd1-d2 * {note}1. Ke1-e2 *"), "save b.stolb", "load b.stolb 2", "history").moves, { "Ke1-e2" })
  same(run("load " .. write("c.stolb", cp1251(GAMES[2])) .. " encoding=cp1251", "tag Id Её", "save c.stolb", "load c.stolb encoding=cp1251").id, "Её")
  write("d.epd", "2/wb\n2/bw\n")
  run("load d.epd 2", "lua stolb.current():save('d.epd')")
  same(read("d.epd"), "2/wb\n2/bw w - 0 ;rules duel\n")
end)

test("each does not save one kind of entry over another, whatever the file is called", function()
  for name, text in pairs { ["games.epd"] = CLUB, ["positions.stolb"] = "2/wb ;D1 11\n2/bw\n" } do
    fails("the file holds", run, ("each %s save=%s status"):format(write(name, text), name))
    same(read(name), text)
  end
end)

test("an entry that changes under each costs only its own save", function()
  club()
  stolb.command { name = "meddle", run = function()
    run("tag Seen 1")
    if not current():find('[Id "c"]', 1, true) then return end
    local file <close> = assert(io.open("club.stolb", "r+"))
    file:seek("set", CLUB:find('"b"'))
    file:write("B")
  end }
  fails("entry 2 has changed since it was loaded; 2 of 3 entries were saved", run, "each club.stolb save=club.stolb meddle")
  same(select(2, read("club.stolb"):gsub('%[Seen "1"%]', "")), 2)
  assert(read("club.stolb"):find('[Id "B"]\n1.Nb1-c3 {ход} *', 1, true))
end)

test("each keeps a position's name through an edit", function()
  run(("each %s save=mirrored.epd mirror"):format(write("named.epd", "2/wb ;id one\n")))
  same(run("load mirrored.epd").id, "one")
end)

test("a file that is written while a job runs is kept, as is one that a search of it would empty", function()
  stolb.agent("writer", function(position, rng)
    write("shared.stolb", GAMES[1])
    return position:choose("random", rng)
  end)
  run("rollout 1 agent=writer turns=1 save=shared.stolb")
  same(read("shared.stolb~"), GAMES[1])
  run(("find %s tag=Id:none save=one.stolb"):format(write("one.stolb", GAMES[1])))
  same(read("one.stolb~"), GAMES[1])
end)

test("Lua's replace is true or false", function()
  club()
  fails("true or false", stolb.game(stolb.position()).save, stolb.game(stolb.position()), "club.stolb", { replace = "off" })
  same(read("club.stolb"), CLUB)
end)
