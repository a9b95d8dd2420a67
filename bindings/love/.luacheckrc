std = "luajit+love"
max_line_length = 160
-- Copies of the package, which `build` puts there.
exclude_files = {"benchmark/carom*", "benchmark/carom/*", "examples/*/carom*", "examples/*/carom/*"}
-- It is generated.
files["carom/api.lua"] = {max_line_length = false}
-- It stores positions as a game would, and never reads them.
files["benchmark"] = {ignore = {"241"}}
