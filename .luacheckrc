std = "lua54"
max_line_length = 120
files["scripts/types"] = { globals = { "stolb" }, max_line_length = false }
files["src"] = { read_globals = { "refuse" } }
files["tests"] = { read_globals = { "stolb" }, max_line_length = 160 }
